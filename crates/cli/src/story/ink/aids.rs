//! The external functions that a [rewritten](super::rewrite) story calls, where bladeink would depart from ink. They
//! are called aids, to tell them from the external functions of lanista.ink.

use bladeink::value_type::ValueType;

use super::output::Output;

/// What a variable is set to for a moment, to learn whether a reference leads to it.
const PROBE: &str = "\0probe";

/// Declares `Aid` together with `Aid::ALL`, so that no aid can be added and then left unbound.
macro_rules! aids {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Aid {
            $($(#[$doc])* $name,)*
        }

        impl Aid {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

aids! {
    /// Prints a string but for its first character, which is there to keep bladeink from trimming it.
    Print,
    LineBreak,
    Glue,
    BeginString,
    EndString,
    BeginTag,
    /// Gives the tag if it belongs to a choice.
    EndTag,
    EnterFunction,
    LeaveFunction,
    /// Ends the story, and takes away any choices that threads have left.
    End,
    /// Whether its two arguments are equal, even if they are references.
    Same,
    IsReference,
    /// Gives the value [`PROBE`].
    Probe,
    /// Fails if its argument is [`PROBE`], which shows that a reference leads to itself.
    RefuseProbe,
    /// Gives a copy of its first argument, which will know its `LIST`s even if it is emptied, and holds the others.
    KeepOrigins,
    /// Gives the next of those held.
    Release,
    /// The names of a value's `LIST`s.
    Origins,
}

/// Why bladeink must stop stepping.
#[derive(Clone, Copy, PartialEq)]
pub enum StopAt {
    Game,
    End,
}

#[derive(Default)]
pub struct Aids {
    pub output: Output,
    pub stop_at: Option<StopAt>,
    held: Vec<ValueType>,
}

impl Aid {
    /// The name that it is bound under. That has a space in it, so no author's function can have the same.
    pub fn name(self) -> String {
        format!("aid {self:?}")
    }
}

pub fn origins(value: &ValueType) -> Vec<String> {
    let ValueType::List(list) = value else { return Vec::new() };
    let mut names = list.get_origin_names();
    names.sort();
    names.dedup();
    names
}

impl Aids {
    pub fn call(&mut self, aid: Aid, arguments: &[ValueType]) -> Result<Option<ValueType>, &'static str> {
        let text = |text: String| Ok(Some(text.as_str().into()));
        match (aid, arguments) {
            (Aid::Print, [ValueType::String(printed)]) => self.print(printed.string.get(1..).unwrap_or_default()),
            (Aid::LineBreak, _) => self.stop_at = self.output.line_break().then_some(StopAt::Game),
            (Aid::Glue, _) => self.output.glue(),
            (Aid::BeginString, _) => self.output.begin_string(),
            (Aid::EndString, _) => return text(self.output.end_string()),
            (Aid::BeginTag, _) => self.output.begin_tag(),
            (Aid::EndTag, _) => return text(self.output.end_tag().unwrap_or_default()),
            (Aid::EnterFunction, _) => self.output.enter_function(),
            (Aid::LeaveFunction, _) => self.output.leave_function(),
            (Aid::End, _) => {
                self.stop_at = Some(StopAt::End);
                // Only at an error does bladeink drop the choices.
                return Err("the story has ended");
            }
            (Aid::Same, [one, other]) => return Ok(Some((one == other).into())),
            (Aid::IsReference, [value]) => return Ok(Some(matches!(value, ValueType::VariablePointer(_)).into())),
            (Aid::Probe, _) => return Ok(Some(PROBE.into())),
            (Aid::RefuseProbe, [value]) if *value == PROBE.into() => {
                return Err(
                    "a `ref` parameter is given a variable of its own name, and so stands for itself; rename one",
                );
            }
            (Aid::KeepOrigins, [first, others @ ..]) => {
                self.held = others.iter().rev().cloned().collect();
                let first = first.clone();
                if let ValueType::List(list) = &first {
                    list.set_initial_origin_names(origins(&first));
                }
                return Ok(Some(first));
            }
            (Aid::Release, _) => return Ok(self.held.pop()),
            (Aid::Origins, [value]) => return text(origins(value).join(" ")),
            _ => {}
        }
        Ok(None)
    }

    /// A string may hold the line breaks of a function that was called in it. Those at either end become breaks of the
    /// output, and those in the middle are printed as they are.
    fn print(&mut self, text: &str) {
        let white = [' ', '\t', '\n'];
        let (start, end) = (text.len() - text.trim_start_matches(white).len(), text.trim_end_matches(white).len());
        let start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[end..].find('\n').map_or(text.len(), |at| end + at).max(start);
        if start > 0 {
            self.output.line_break();
        }
        self.output.print(&text[start..end]);
        if text[end..].contains('\n') {
            self.output.line_break();
        }
    }
}
