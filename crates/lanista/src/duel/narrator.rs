//! The words of a duel under any rules.

use super::{Outcome, Rules, usual_label};
use crate::{PerSide, Side, text};

/// Gives the lines and labels of some rules, for a bout with one foe.
#[derive(Clone, Debug)]
pub(crate) struct Narrator {
    rules: Rules,
    pub(crate) names: PerSide<String>,
}

impl Narrator {
    pub(crate) fn new(rules: &Rules, you: Option<&str>, foe: &str) -> Self {
        let you = text::printable(you.unwrap_or(rules.outline().wording.line("you", foe)));
        Self { rules: rules.clone(), names: PerSide { you, foe: text::printable(foe) } }
    }

    /// Fills the blanks in one pass, so that a name with braces in it stays a name.
    pub(crate) fn fill(&self, template: &str, blanks: &[(&str, String)]) -> String {
        let value = |blank: &str| match blank {
            "you" => Some(&self.names.you),
            "foe" => Some(&self.names.foe),
            _ => blanks.iter().find(|(name, _)| *name == blank).map(|(_, value)| value),
        };
        let mut parts = template.split('{');
        let mut told = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(blank, rest)| Some((value(blank)?, rest))) {
                Some((value, rest)) => told.extend([value, rest]),
                None => told.extend(["{", part]),
            }
        }
        told.trim_end().to_owned()
    }

    /// A line just as it is written, with no blank filled and no space trimmed.
    pub(crate) fn verbatim(&self, key: &str) -> &str {
        self.rules.outline().wording.line(key, &self.names.foe)
    }

    pub(crate) fn say(&self, key: &str, blanks: &[(&str, String)]) -> String {
        self.fill(self.verbatim(key), blanks)
    }

    /// The first of `keys` for you, and the second for the foe.
    pub(crate) fn say_of(&self, side: Side, keys: [&str; 2], blanks: &[(&str, String)]) -> String {
        self.say(keys[side as usize], blanks)
    }

    /// A line on one line.
    pub(crate) fn label(&self, key: &str) -> String {
        text::printable(&self.say(key, &[]))
    }

    /// What the rules call an attribute or a counter.
    pub(crate) fn label_of(&self, name: &str) -> String {
        Some(self.label(&format!("the {name}"))).filter(|label| !label.is_empty()).unwrap_or_else(|| usual_label(name))
    }

    /// A line that is a list of words.
    pub(crate) fn words_of(&self, key: &str) -> Vec<String> {
        self.label(key).split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    }

    /// A line in which `{their}` stands for the foe as an owner, and may come first.
    pub(crate) fn sentence(&self, key: &str, blanks: &[(&str, String)]) -> String {
        let [.., owner] = self.foe_words();
        text::capitalised(&text::printable(&self.say(key, &[blanks, &[("their", owner)]].concat())))
    }

    /// Whether an attribute or a counter is shown by its label alone, and only while it is not 0.
    pub(crate) fn is_a_badge(&self, name: &str) -> bool {
        self.words_of("badges").iter().any(|badge| badge == name)
            || self.rules.outline().gear.iter().any(|gear| gear.name == name && gear.least == 1)
    }

    /// The label of the move in this place.
    pub(crate) fn r#move(&self, index: usize) -> String {
        let action = &self.rules.outline().moves[index];
        Some(self.label(&format!("the {}", action.name)))
            .filter(|label| !label.is_empty())
            .unwrap_or_else(|| action.label.clone())
    }

    pub(crate) fn moves(&self) -> Vec<String> {
        (0..self.rules.outline().moves.len()).map(|index| self.r#move(index)).collect()
    }

    /// The foe as the subject of a sentence, as its object, and as an owner.
    pub(crate) fn foe_words(&self) -> [String; 3] {
        let (given, name) = (self.label("pronouns"), &self.names.foe);
        let words: Vec<_> = given.split('/').map(|word| word.trim().to_owned()).collect();
        words.try_into().unwrap_or_else(|_| [name.clone(), name.clone(), format!("{name}'s")])
    }

    pub(crate) fn cry(&self, damage: u32) -> String {
        self.say("cries", &[]).split('\n').nth((damage as usize).wrapping_sub(1)).unwrap_or_default().to_owned()
    }

    pub(crate) fn ending(&self, outcome: Outcome, yielded: bool, turn: u32) -> String {
        let key = match outcome {
            Outcome::Win if yielded => "foe_yields",
            Outcome::Loss if yielded => "you_yield",
            Outcome::Win => "win",
            Outcome::Loss => "loss",
            Outcome::BothDie => "both_die",
            Outcome::Draw => "draw",
            Outcome::YouEscape => "you_escape",
            Outcome::FoeEscapes => "foe_escapes",
        };
        self.say(key, &[("turns", turn.to_string())])
    }
}
