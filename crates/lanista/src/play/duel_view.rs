//! All that a front end needs to draw a fight under any rules.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Phase, TrainingView};
use crate::coach::Exchange;
use crate::duel::{Fighter, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DuelView {
    pub phase: Phase,
    /// From 1.
    pub bout: u32,
    /// The rungs of the ladder, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bouts: Option<u32>,
    /// The number of the coming turn.
    pub turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns_left: Option<u32>,
    pub you: SideView,
    pub foe: SideView,
    /// The counters that belong to neither side.
    pub shared: Vec<Meter>,
    /// The shared counter named `range`, which is drawn as the gap between the figures. It is in `shared` too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Meter>,
    /// Your moves, in the order of the rules, less those that need a badge which you lack.
    pub moves: Vec<Choice>,
    /// The same for the foe, if the host drives him.
    pub foe_moves: Vec<Choice>,
    /// In the `reward` phase, every reward of the rules, less those unavailable ones that have an empty `needs`.
    pub rewards: Vec<Choice>,
    /// In the `training` phase, what comes of a plan that spends nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<TrainingView>,
    /// The lines that told of the latest recovery, training and reward. A bout's events start after them, so put
    /// these at the head of its log.
    pub interlude: Vec<String>,
    /// The ladder's line about this foe, or nothing.
    pub intro: String,
    /// What to keep in view during the bout: the move that the foe has announced, if he is one who does, or else `intro`.
    pub banner: String,
    /// The last turn at a glance, if both sides made a move in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchange: Option<Exchange>,
    /// Once the bout is over: the foe's tell, if he has one, and how often you read it.
    pub tell: String,
    /// A run of The Games teaches its rules by play, and goes on after a win with no question.
    pub is_a_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Whether the loser gave up, and so is alive.
    pub yielded: bool,
    pub may_yield: bool,
    /// Whether a foe can move as a bout begins, before you are asked for anything.
    pub foe_may_start: bool,
    /// Once the game is over, the whole career in a sentence. It is empty after a single bout.
    pub summing_up: String,
    /// How the rules ask for the fighters to be drawn: `gladiators`, `plain`, `beasts`, `none`, or a word of their own.
    pub figures: String,
    pub labels: DuelLabels,
    /// Lines of fixed width for the page of rules, such as a table of damage. Most rules have none.
    pub reference: Vec<String>,
    /// What the player should be told once, apart from the fight.
    pub notices: Vec<String>,
    pub hints: bool,
}

/// One fighter as he stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SideView {
    pub name: String,
    /// With his wounds.
    pub fighter: Fighter,
    /// `host`, or what else chooses for him.
    pub driver: String,
    pub life: Meter,
    /// His other attributes, and then his counters.
    pub meters: Vec<Meter>,
    /// The words for how he is drawn, and then the names of his gear. With none, he is the usual figure of `figures`.
    pub look: Vec<String>,
    /// The name of his move in the last turn, and its pose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pose: Option<String>,
}

impl SideView {
    /// A line such as `LABEL: what it does` for each piece of his gear that has any help.
    pub fn gear_help(&self) -> impl Iterator<Item = String> {
        self.meters.iter().filter(|gear| !gear.help.is_empty()).map(|gear| format!("{}: {}", gear.label, gear.help))
    }
}

/// An attribute or a counter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Meter {
    pub name: String,
    pub label: String,
    /// As it is to be shown, such as `7`, `7/12`, `d8+3` or `dragon`. It is empty for a badge, whose label says all.
    pub text: String,
    /// It is 0 for dice.
    pub value: i32,
    /// The bounds within which it moves. They are the same for one that cannot change in a bout.
    pub least: i32,
    pub most: i32,
    pub is_a_counter: bool,
    /// For a piece of gear, what it does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub help: String,
}

/// A move or a reward.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    pub name: String,
    pub label: String,
    /// A letter or digit in lower case. It is the same throughout a bout, and no other in the list has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<char>,
    pub available: bool,
    /// What it will do from here or, if it is not available, why not. It may be empty.
    pub effect: String,
    /// The same in about 20 characters, such as `4–11, 65%`. It may be empty.
    pub brief: String,
    /// Which of the moves that the other side has now get the better of it, as in `loses to PARRY, BASH`. It may be empty.
    pub risk: String,
    /// The `brief` of the same move for the foe, where the rules give one.
    pub foe_brief: String,
    /// What the rules say of it.
    pub help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pose: Option<String>,
    /// For a reward, under rules that have gear: your `look` once you have taken it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub look: Vec<String>,
}

/// The words that a fight screen needs. Each is one line, except `summary`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DuelLabels {
    pub title: String,
    /// The rules in a few sentences.
    pub summary: String,
    pub turn: String,
    pub turns_left: String,
    pub bout: String,
    pub prompt: String,
    /// What stands for a wound whose size is hidden.
    pub damage: String,
    /// The question after a win.
    pub again: String,
    pub reward_prompt: String,
    pub yes: String,
    pub no: String,
    pub r#yield: String,
    pub hint: String,
    pub quit: String,
}
