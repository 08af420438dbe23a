//! What the names of one rule file mean, and what its scripts are found to do with them.

use super::lexer::{is_in_a_word, looks_like_dice};
use super::{Flaw, Span};
use crate::duel::{Attribute, Gauge};
use crate::number::Number;
use crate::{PerSide, Side};

pub(super) const FUNCTIONS: [&str; 8] = ["min", "max", "abs", "floor", "ceil", "sum", "chance", "full"];
/// These are called only where a bracket follows, so a file may have them as names of its own.
pub(super) const UNRESERVED_FUNCTIONS: [&str; 4] = ["round", "clamp", "sorted", "theirs"];
pub(super) const KEYWORDS: [&str; 15] =
    ["let", "if", "elif", "else", "say", "end", "play", "and", "or", "not", "in", "my", "their", "none", "turn"];

/// Why `name` cannot be written in a script, and what to do, if that is so.
pub(crate) fn unfit_name(name: &str) -> Option<(&'static str, String)> {
    if name.is_empty()
        || name.starts_with(|first: char| first.is_ascii_digit())
        || !name.chars().all(is_in_a_word)
        || name.len() > 100
    {
        let mended: String =
            name.chars().take(40).map(|letter| if is_in_a_word(letter) { letter } else { '_' }).collect();
        let example = if mended.starts_with(char::is_alphabetic) { &mended } else { "high_guard" };
        return Some((
            "cannot be written in a script",
            format!("use letters, digits and _, with a letter first, as in `{example}`"),
        ));
    }
    let complaint = match name {
        _ if looks_like_dice(name) => "looks like a die",
        _ if KEYWORDS.contains(&name) || FUNCTIONS.contains(&name) || ["you", "foe"].contains(&name) => {
            "is a word of the language"
        }
        _ => return None,
    };
    Some((complaint, format!("give it another name, such as `the_{name}`")))
}

#[derive(Clone, Debug)]
pub(crate) enum Table {
    Number(Number),
    List(Vec<Table>),
}

impl Table {
    /// How many indices it takes.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::List(entries) => 1 + entries.first().map_or(0, Self::depth),
        }
    }

    pub(super) fn has_a_negative(&self) -> bool {
        match self {
            Self::Number(number) => *number < Number::ZERO,
            Self::List(entries) => entries.iter().any(Self::has_a_negative),
        }
    }
}

/// A function that a rule file declares. It is read anew for each call, as a part of its caller.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) takes: Vec<String>,
    pub(crate) text: String,
    /// Whether `text` is a formula, and not a script.
    pub(crate) gives: bool,
}

/// One call of such a function. Its text counts as standing after the script's, from `start`, so each span is of one call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inlined {
    pub(crate) function: usize,
    pub(crate) start: usize,
    pub(crate) call: Span,
}

/// The names that a rule file declares.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) life: usize,
    /// The counters, with those of one name side by side; then the shared ones; then each side's last move;
    /// then the uses that are left of each move that has a limit.
    pub(crate) gauges: Vec<Gauge>,
    pub(crate) last_move: PerSide<usize>,
    pub(crate) tables: Vec<(String, Table)>,
    pub(crate) moves: Vec<String>,
    pub(crate) functions: Vec<Definition>,
    pub(crate) alternates: bool,
    /// Whether the file is that of a stored game which depends on the ways of release 0.2: `-=` could raise a life,
    /// `d00` was 0, and perfect play brought a turn limit even where turns alternate.
    pub(crate) as_in_0_2: bool,
}

impl Vocabulary {
    /// The gauge of this name that is `side`'s own, or with `None` that is shared.
    pub(super) fn counter(&self, name: &str, side: Option<Side>) -> Option<usize> {
        let holder = side.map_or(crate::duel::Holder::Both, crate::duel::Holder::One);
        self.gauges[..self.last_move.you].iter().position(|gauge| gauge.name == name && gauge.holder == holder)
    }

    pub(super) fn counter_names(&self, side: Option<Side>) -> impl Iterator<Item = &str> {
        self.gauges.iter().map(|gauge| gauge.name.as_str()).filter(move |name| self.counter(name, side).is_some())
    }
}

/// What a script or a formula is for, which decides what may be in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A move's `does`, or `upkeep`.
    Turn,
    Clash,
    First,
    When,
    Habit,
    /// `win_worth`.
    Worth,
    /// Recovery, or a reward's `does`.
    Rest,
    /// A reward's `when`.
    Offer,
    /// The value of an attribute.
    Roll,
}

impl Purpose {
    pub(super) fn is_in_a_bout(self) -> bool {
        !matches!(self, Self::Rest | Self::Offer | Self::Roll)
    }

    pub(super) fn described(self) -> &'static str {
        match self {
            Self::Turn | Self::Clash => "a script of the turn",
            Self::First => "`first`",
            Self::When | Self::Offer => "`when`",
            Self::Habit => "a habit",
            Self::Worth => "`win_worth`",
            Self::Rest => "recovery or a reward",
            Self::Roll => "an attribute's value",
        }
    }
}

/// What one script does, as far as other parts of the file need to know.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Its own last move, and the other side's.
    pub(crate) reads_last: [bool; 2],
    /// The attributes that it assigns, those whose full value it assigns, and those that it may lower.
    pub(crate) assigns: Vec<usize>,
    pub(crate) assigns_full: Vec<usize>,
    pub(crate) lowers: Vec<usize>,
    /// Where it can only raise one.
    pub(crate) raises: Vec<(usize, Span)>,
    /// The tables and the gauges of counters that it names, and those of the counters that it assigns.
    pub(crate) tables: Vec<usize>,
    pub(crate) counters: Vec<usize>,
    pub(crate) assigns_counters: Vec<usize>,
    pub(crate) inlined: Vec<Inlined>,
    /// What can be read, but looks like a slip of the pen.
    pub(crate) doubts: Vec<Flaw>,
}
