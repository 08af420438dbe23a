use lanista::design::{Summary, grade};

use super::accuracy::AccuracyFlags;
use super::question::FightFlags;
use crate::console;
use crate::failure::Result;

/// Find how far a habit can be exploited, and the reply that does it
///
/// The habit sits as "you". Its score against the best reply is set beside that of perfect play in the same seat.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "Examples:\n  lanista grade echo --rules standoff\n  lanista grade published --you 8/11/10 --foe 8/11/10"
)]
pub struct Args {
    /// random, a move, or a habit that the rules name
    habit: String,
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with scores as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let question = self.fight.question()?.with_accuracy(self.accuracy.accuracy());
        let grade = self.fight.rules.solve(|watch| grade(&question, &self.habit, watch))?;
        console::notices(&grade.notices);
        console::summarise(self.json, &grade, || Ok(Summary::of_grade(&grade)))
    }
}
