//! The flags that say whether an answer is to be exact or estimated.

use lanista::odds::{Accuracy, Method};
use lanista::text::chance;

#[derive(clap::Args)]
pub struct AccuracyFlags {
    /// Work on for an exact answer, however long it takes, or refuse [default: exact if that takes about ten seconds]
    #[arg(long, conflicts_with_all = ["estimate", "margin"])]
    exact: bool,
    /// Estimate, by playing bouts
    #[arg(long)]
    estimate: bool,
    /// How close an estimate is to be, as 0.2% or 0.002: half the width of its 95% interval [default: 0.5%]
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    margin: Option<f64>,
    /// The seed of an estimate's dice [default: always the same]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl AccuracyFlags {
    pub fn accuracy(&self) -> Accuracy {
        let method = self.exact.then_some(Method::Exact).or(self.estimate.then_some(Method::Estimate));
        Accuracy::new(method, self.margin, self.seed)
    }
}
