//! Rewrites a compiled story so that bladeink runs it as ink's reference runtime would.
//!
//! An instruction only ever becomes a container of several. So every path still means the same place, and a saved
//! state fits the story as its author compiled it.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::aids::Aid;
use super::state::{SCRATCH, origins_variable};

/// The container that declares the global variables. It is not rewritten, since it runs while the story loads, before
/// any aid is bound.
pub const DECLARATIONS: &str = "global decl";

type Code = Vec<Value>;

struct Rewriter {
    has_lists: bool,
    /// The names that are not those of temporary variables.
    globals: HashSet<String>,
    /// The variables that are passed to `ref` parameters.
    referred_to: HashSet<String>,
}

pub fn rewrite(story: &mut Value) {
    let (mut globals, mut referred_to) = (HashSet::new(), HashSet::new());
    if let Some(named) = story["root"].as_array().and_then(|root| root.last()) {
        collect(&named[DECLARATIONS], "VAR=", &mut globals);
    }
    collect(&story["root"], "^var", &mut referred_to);
    let lists = story["listDefs"].as_object().into_iter().flatten();
    for (list, items) in lists.clone() {
        let items = items.as_object().into_iter().flatten();
        globals.extend(items.flat_map(|(item, _)| [item.clone(), format!("{list}.{item}")]));
    }
    Rewriter { has_lists: lists.count() > 0, globals, referred_to }.container(&mut story["root"], false);
}

fn collect(code: &Value, key: &str, names: &mut HashSet<String>) {
    match code {
        Value::Array(items) => items.iter().for_each(|item| collect(item, key, names)),
        Value::Object(fields) => {
            names.extend(code[key].as_str().map(str::to_owned));
            fields.values().for_each(|field| collect(field, key, names));
        }
        _ => {}
    }
}

/// Instructions, and runs of them, as one run.
macro_rules! code {
    ($($part:expr),* $(,)?) => {
        [$(json!($part)),*].into_iter().flat_map(|part| match part {
            Value::Array(run) => run,
            single => vec![single],
        }).collect::<Code>()
    };
}

/// Calls an aid, and leaves its result on the stack.
fn ask(aid: Aid, arguments: usize) -> Value {
    json!({ "x()": aid.name(), "exArgs": arguments })
}

/// Calls an aid, and drops its result.
fn tell(aid: Aid, arguments: usize) -> Code {
    code![ask(aid, arguments), "pop"]
}

/// An `if` with both arms. Its jumps are by index, so it must come first in its container.
fn branch(condition: Code, then: Code, otherwise: Code) -> Code {
    let then_at = condition.len() + otherwise.len() + 2;
    let jump = |index: usize| format!(".^.{index}");
    let (to_then, to_end) = (json!({ "->": jump(then_at), "c": true }), json!({ "->": jump(then_at + then.len()) }));
    code![condition, to_then, otherwise, to_end, then, "nop"]
}

fn read(name: &str) -> Value {
    json!({ "VAR?": name })
}

fn declare(name: &str) -> Value {
    json!({ "temp=": name })
}

fn reference(name: &str) -> Value {
    json!({ "^var": name, "ci": -1 })
}

/// Tests whether a temporary variable has not been declared. bladeink then takes a reference to it for one to a global,
/// so the test compares those two references.
fn is_undeclared(name: &str) -> Code {
    code![reference(name), json!({ "^var": name, "ci": 0 }), ask(Aid::Same, 2)]
}

impl Rewriter {
    fn container(&self, container: &mut Value, mut in_expression: bool) {
        let Some((named, content)) = container.as_array_mut().and_then(|items| items.split_last_mut()) else { return };
        for (_, inner) in named.as_object_mut().into_iter().flatten().filter(|(name, _)| *name != DECLARATIONS) {
            self.container(inner, false);
        }
        // The temporary variables that the expression in hand passes by reference.
        let (mut lent, mut depth) = (Vec::new(), 0);
        for item in content {
            depth += i32::from(*item == "ev") - i32::from(*item == "/ev");
            lent.retain(|_| depth > 0);
            lent.extend(self.temporary(item, "^var").map(str::to_owned));
            self.container(item, in_expression);
            in_expression = match item.as_str() {
                Some("ev" | "/str") => true,
                Some("/ev" | "str") => false,
                _ => in_expression,
            };
            let replacement = match item.as_str() {
                Some(text) if text.starts_with('^') && in_expression => None,
                Some(command) => self.command(command),
                None => self.call(item, &lent).or_else(|| self.reading(item)).or_else(|| self.assignment(item)),
            };
            if let Some(replacement) = replacement {
                *item = code![replacement, Value::Null].into();
            }
        }
    }

    fn command(&self, command: &str) -> Option<Code> {
        let keep_origins = |operands| code![ask(Aid::KeepOrigins, operands), vec![ask(Aid::Release, 0); operands - 1]];
        Some(match command {
            "\n" => tell(Aid::LineBreak, 0),
            "<>" => tell(Aid::Glue, 0),
            // Through a string, since an external function cannot be given the nothing that a function may return.
            "out" => code!["str", "^.", "out", "/str", tell(Aid::Print, 1)],
            "str" => code![tell(Aid::BeginString, 0), "/ev"],
            "/str" => code!["ev", ask(Aid::EndString, 0)],
            "#" => tell(Aid::BeginTag, 0),
            "/#" => {
                let tag_the_choice = code!["ev", "str", "#", "out", "/#", "/str", "pop", "/ev"];
                branch(code![ask(Aid::EndTag, 0), "du"], tag_the_choice, code!["pop"])
            }
            "end" => tell(Aid::End, 0),
            "-" if self.has_lists => code![keep_origins(2), command],
            "range" => code![keep_origins(3), command],
            _ => code!["ev", format!("^.{}", command.strip_prefix('^')?), tell(Aid::Print, 1), "/ev"],
        })
    }

    fn call(&self, instruction: &Value, lent: &[String]) -> Option<Code> {
        let (key, path) = ["f()", "x()"].into_iter().find_map(|key| Some((key, instruction[key].as_str()?)))?;
        let mut call = instruction.clone();
        if path.starts_with('.') {
            call[key] = format!(".^{path}").into();
        }
        let notes: Code = lent.iter().flat_map(|name| self.note_origins(name)).collect();
        Some(code![tell(Aid::EnterFunction, 0), call, tell(Aid::LeaveFunction, 0), notes])
    }

    fn temporary<'a>(&self, instruction: &'a Value, key: &str) -> Option<&'a str> {
        instruction[key].as_str().filter(|name| !self.globals.contains(*name))
    }

    /// ink warns of a variable whose declaration was passed over, and takes it for 0.
    fn reading(&self, instruction: &Value) -> Option<Code> {
        if let Some(name) = self.temporary(instruction, "VAR?") {
            return Some(branch(is_undeclared(name), code![0], code![instruction]));
        }
        let name = self.temporary(instruction, "^var")?;
        Some(code![branch(is_undeclared(name), code![0, declare(name)], Code::new()), instruction])
    }

    fn assignment(&self, instruction: &Value) -> Option<Code> {
        instruction.get("temp=").or(instruction.get("VAR="))?;
        let (name, mut before) = (self.temporary(instruction, "temp="), Code::new());
        if name.is_some_and(|name| instruction["re"].is_null() && self.referred_to.contains(name)) {
            // bladeink would follow a reference to itself until the stack overflowed.
            let probe =
                code![declare(SCRATCH), ask(Aid::Probe, 0), instruction, read(SCRATCH), tell(Aid::RefuseProbe, 1)];
            let checked = code![probe, "ev", reference(SCRATCH), "/ev"];
            before = branch(code!["du", ask(Aid::IsReference, 1)], checked, Code::new());
        }
        // A copy, since an empty list gets new origins here, which must not reach its other holders.
        before.extend(self.has_lists.then(|| ask(Aid::KeepOrigins, 1)));
        (!before.is_empty())
            .then(|| code![before, instruction, name.map_or_else(Code::new, |name| self.note_origins(name))])
    }

    fn note_origins(&self, name: &str) -> Code {
        if self.has_lists {
            code![read(name), ask(Aid::Origins, 1), declare(&origins_variable(name))]
        } else {
            Code::new()
        }
    }
}
