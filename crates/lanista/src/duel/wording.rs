//! The words of a duel, which are data.

use std::collections::BTreeMap;

use super::{Meaning, Outline, Situation};
use crate::{Side, text};

/// The lines that rules give, by their keys in a rule file. The label of a name has the key `the NAME`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub(crate) for_all: BTreeMap<String, String>,
    /// What differs for the foe of each name.
    pub(crate) for_foes: Vec<(String, BTreeMap<String, String>)>,
    /// Whether line mode prints the fight as the listing of Gladiators does, and not as a menu of moves.
    pub(crate) is_the_listings: bool,
}

/// A line of the telling that a version 2 file may reword.
pub(crate) struct Line {
    pub(crate) key: &'static str,
    pub(crate) usual: &'static str,
    /// What it may have in braces, besides `you` and `foe`.
    pub(crate) blanks: &'static [&'static str],
}

const fn line(key: &'static str, usual: &'static str, blanks: &'static [&'static str]) -> Line {
    Line { key, usual, blanks }
}

const OF_A_MOVE: &[&str] = &["move", "manoeuvre"];
const OF_AN_EXCHANGE: &[&str] = &["yours", "theirs", "their"];
const OF_A_TELL: &[&str] = &["tell", "their", "read", "chances"];
const OF_A_WOUND: &[&str] = &["damage", "cry", "life", "constitution", "move", "manoeuvre"];

pub(crate) const LINES: [Line; 58] = [
    line("title", "A DUEL", &[]),
    line("summary", "", &[]),
    line("you", "YOU", &[]),
    line("move", "move", &[]),
    line("pronouns", "", &[]),
    line("turn", "TURN", &[]),
    line("turns_left", "TURNS LEFT", &[]),
    line("bout", "BOUT", &[]),
    line("prompt", "MOVE ?", &[]),
    line("invalid", "VALID COMMANDS ARE", &[]),
    line("yes", "YES", &[]),
    line("no", "NO", &[]),
    line("yield", "YIELD", &[]),
    line("hint", "HINT", &[]),
    line("quit", "QUIT", &[]),
    line("you_start", "You go first.", &[]),
    line("foe_starts", "{foe} goes first.", &[]),
    line("you_choose", "You: {move}.", OF_A_MOVE),
    line("foe_chooses", "{foe}: {move}.", OF_A_MOVE),
    line("you_pass", "You can do nothing.", &[]),
    line("foe_passes", "", &[]),
    line("you_roll", "You roll {dice}: {roll}.", &["dice", "roll"]),
    line("foe_rolls", "{foe} rolls {dice}: {roll}.", &["dice", "roll"]),
    line("you_are_hit", "You lose {damage}. {cry}", OF_A_WOUND),
    line("foe_is_hit", "{foe} loses {damage}. {cry}", OF_A_WOUND),
    line("you_heal", "You regain {points}.", &["points", "life"]),
    line("foe_heals", "{foe} regains {points}.", &["points", "life"]),
    line("you_stop", "Your {yours} stops {their} {theirs}.", OF_AN_EXCHANGE),
    line("foe_stops", "{their} {theirs} stops your {yours}.", OF_AN_EXCHANGE),
    line("you_land", "Your {yours} gets past {their} {theirs}.", OF_AN_EXCHANGE),
    line("foe_lands", "{their} {theirs} gets past your {yours}.", OF_AN_EXCHANGE),
    line("you_hit_harder", "Your {yours} hits harder than {their} {theirs}.", OF_AN_EXCHANGE),
    line("foe_hits_harder", "{their} {theirs} hits harder than your {yours}.", OF_AN_EXCHANGE),
    line("both_land", "Your {yours} and {their} {theirs} both land.", OF_AN_EXCHANGE),
    line("none_lands", "Your {yours}, {their} {theirs}: no blow lands.", OF_AN_EXCHANGE),
    line("tell_read", "{their} tell: {tell} Times that you read it: {read} of {chances}.", OF_A_TELL),
    line("tell_unseen", "{their} tell: {tell} You had no chance to use it.", OF_A_TELL),
    line("you_look", "", &[]),
    line("foe_look", "", &[]),
    line("win", "{foe} is beaten. You win.", &["turns"]),
    line("loss", "You are beaten. {foe} wins.", &["turns"]),
    line("both_die", "You both fall.", &["turns"]),
    line("draw", "The fight is over. It is a draw.", &["turns"]),
    line("you_escape", "You get away.", &["turns"]),
    line("foe_escapes", "{foe} gets away.", &["turns"]),
    line("you_yield", "You yield. You have lost, but you live.", &["turns"]),
    line("foe_yields", "{foe} yields.", &["turns"]),
    line("again", "Fight on?", &[]),
    line("again_prompt", "?", &[]),
    line("recovered", "You recover {points}.", &["points"]),
    line("reward_prompt", "CHOOSE A REWARD", &[]),
    line("rewarded", "You take {reward}.", &["reward"]),
    line("crowned", "You have beaten them all.", &[]),
    line("you_figure", "", &[]),
    line("foe_figure", "", &[]),
    line("figures", "plain", &[]),
    line("badges", "", &[]),
    line("damage", "DAMAGE", &[]),
];

/// What a screen calls something that the rules give no label: `high_guard` is `HIGH GUARD`.
pub(crate) fn usual_label(name: &str) -> String {
    name.replace('_', " ").to_uppercase()
}

impl Wording {
    /// The line of this key, as it stands before its blanks are filled.
    pub(crate) fn line(&self, key: &str, foe: &str) -> &str {
        let his_own =
            self.for_foes.iter().find(|(name, _)| text::same_word(name, foe)).and_then(|(_, lines)| lines.get(key));
        let usual = || LINES.iter().find(|line| line.key == key).map_or("", |line| line.usual);
        his_own.or(self.for_all.get(key)).map_or_else(usual, String::as_str)
    }
}

impl Outline {
    /// Replaces one line of the wording. Its `key` and its blanks are as under `[wording]` in a rule file.
    pub fn reword(&mut self, key: &str, line: &str) {
        let is_a_line = LINES.iter().any(|known| known.key == key) || key == "cries";
        self.wording.for_all.insert(if is_a_line { key.to_owned() } else { format!("the {key}") }, line.to_owned());
    }

    /// Whether lines are whole sentences, which can run on in a paragraph.
    pub fn tells_in_sentences(&self) -> bool {
        !self.wording.is_the_listings
    }

    /// What these rules call a move.
    pub(crate) fn move_word(&self) -> &str {
        self.wording.line("move", "")
    }

    /// What these rules are called, and what they are in a few sentences.
    pub fn about(&self) -> [&str; 2] {
        ["title", "summary"].map(|key| self.wording.line(key, ""))
    }

    /// A position in words, for an error: `in the position your_hp 7, foe_hp 3, range 2`.
    pub(crate) fn describe(&self, at: &Situation<'_>) -> String {
        let life = &self.attributes[self.life].name;
        let lives = Side::BOTH.map(|side| format!("{} {}", side.owning(life), at.lives_unnoted()[side]));
        let shown = self.gauges.iter().zip(at.gauges()).filter(|&(gauge, &value)| match gauge.meaning {
            Meaning::LastMove { .. } => false,
            Meaning::Uses(_) => value != gauge.start,
            _ => true,
        });
        let gauges = shown.map(|(gauge, &value)| format!("{} {}", gauge.full_name(), self.reading(gauge, value)));
        format!("in the position {}", lives.into_iter().chain(gauges).collect::<Vec<_>>().join(", "))
    }

    /// The value of a gauge as a person reads it.
    pub(crate) fn reading(&self, gauge: &super::Gauge, value: i32) -> String {
        match (gauge.meaning, value) {
            (Meaning::LastMove { .. }, 0) => "none".to_owned(),
            (Meaning::LastMove { .. }, _) => self.moves[value as usize - 1].name.clone(),
            (Meaning::Mover, 0) => "you".to_owned(),
            (Meaning::Mover, _) => "foe".to_owned(),
            _ => value.to_string(),
        }
    }
}
