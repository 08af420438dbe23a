//! The flags that say which fight a question is about.

use lanista::ByName;
use lanista::odds::Question;
use lanista::text::chance;

use super::accuracy::AccuracyFlags;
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

/// How you play.
#[derive(clap::Args)]
pub struct TacticFlags {
    /// How you play: best, random, a move whenever you can, or a habit that the rules name [default: best]
    #[arg(long)]
    pub tactic: Option<String>,
    /// The chance, on each of your turns, that you make any move in place of your tactic's, as 15%
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    pub slips: Option<f64>,
}

/// All that `odds` is asked.
#[derive(clap::Args)]
pub struct OddsFlags {
    #[command(flatten)]
    pub fight: FightFlags,
    /// How the foe chooses: random, perfect, a move, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    #[command(flatten)]
    play: TacticFlags,
    /// The chance of winning this many in a row
    #[arg(long, value_name = "N")]
    pub bouts: Option<u32>,
    /// In Gladiators, the points for strength/dexterity after each win, such as 1/0. The rest go to constitution
    #[arg(long, value_name = "PLAN", value_parser = training_plan, requires = "bouts")]
    training: Option<ByName<u32>>,
    /// Add what is left at the end, how long it lasts and the moves that are made; with --bouts, how far you get
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    accuracy: AccuracyFlags,
}

impl OddsFlags {
    pub fn question(&self) -> Result<Question> {
        let mut question = self.fight.question()?.with_accuracy(self.accuracy.accuracy());
        (question.opponent, question.training) = (self.opponent.clone(), self.training.clone());
        (question.tactic, question.slips, question.detail) = (self.play.tactic.clone(), self.play.slips, self.detail);
        Ok(question)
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
