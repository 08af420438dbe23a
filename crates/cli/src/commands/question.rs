//! The flags that say which fight a question is about.

use lanista::ByName;
use lanista::duel::{Habit, Rules};
use lanista::odds::Question;

use crate::failure::Result;
use crate::inputs::RulesFlag;

#[derive(clap::Args)]
pub struct FightFlags {
    #[command(flatten)]
    pub rules: RulesFlag,
    /// Your fighter: a name, changes such as hp=30,potions=2, or both as in ogre,hp=14 [default: the rules' own, over all their rolls]
    #[arg(long, value_name = "FIGHTER", allow_hyphen_values = true)]
    you: Option<String>,
    /// The first foe, in the same way [default: the first of the ladder, or the rules' own]
    #[arg(long, value_name = "FIGHTER", allow_hyphen_values = true)]
    foe: Option<String>,
    /// The range at which the first bout starts, in rules that have one
    #[arg(long, value_name = "N")]
    range: Option<i32>,
    /// The turn number at which it starts. The published foe steps more as it grows
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// A bout still open after this many turns is a draw
    #[arg(long, value_name = "N")]
    turn_limit: Option<u32>,
}

impl FightFlags {
    pub fn question(&self) -> Result<Question> {
        let mut question = Question::new(&self.rules.load()?);
        (question.you, question.foe) = (self.you.clone().map(Into::into), self.foe.clone().map(Into::into));
        question.range = self.range;
        (question.turn, question.turn_limit) = (self.turn, self.turn_limit);
        Ok(question)
    }
}

/// A tactic in words.
pub fn describe(rules: &Rules, tactic: &str) -> String {
    let tactic = lanista::text::printable(tactic.trim());
    match rules.habit(&tactic) {
        Ok(Habit::Always(index)) => format!("{} every turn", rules.outline().moves[index].name),
        Ok(Habit::Named(_)) => format!("the habit {tactic}"),
        _ => format!("{} play", tactic.to_lowercase()),
    }
}

/// Reads the points for strength and dexterity, as in `1/0`.
pub fn training_plan(written: &str) -> std::result::Result<ByName<u32>, &'static str> {
    let points = |part: &str| part.trim().parse().ok();
    let plan = written
        .split_once('/')
        .and_then(|(strength, dexterity)| Some([("strength", points(strength)?), ("dexterity", points(dexterity)?)]));
    plan.map(ByName::from_iter)
        .ok_or("this is not a training plan; write the points for strength/dexterity after each win, as in 1/0")
}
