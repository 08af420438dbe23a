//! Why a move hardly matters.

use schemars::JsonSchema;
use serde::Serialize;

use crate::duel::Outline;
use crate::odds::{TOLERANCE, Usage};
use crate::text::percent;

/// A move that is available in less than this share of your turns has little chance to matter.
const SELDOM: f64 = 0.05;
/// One that is made in less than this share of those is as good as never made.
const NEVER: f64 = 0.005;

/// A move that perfect play can nearly do without.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DeadMove {
    /// Why, in a sentence.
    pub reason: String,
    /// A move that is at least as good wherever this one can be made, whatever the foe does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outdone_by: Option<String>,
    /// Under perfect play: the share of your turns in which it is available, and of those in which it is made.
    pub available: f64,
    pub made: f64,
    /// The other move that is made most in those turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
}

impl DeadMove {
    pub(super) fn new(outline: &Outline, index: usize, usage: &Usage) -> Self {
        let ((offered, mix), name_of) = (&usage.offered[index], |index: usize| outline.moves[index].name.clone());
        let share = |part: f64, all: f64| if all > 0.0 { (part / all).min(1.0) } else { 0.0 };
        let (available, made) = (share(*offered, usage.turns), share(mix[index], *offered));
        let commonest = |others: &mut dyn Iterator<Item = usize>| {
            others.filter(|&other| other != index).reduce(|best, next| if mix[next] > mix[best] { next } else { best })
        };
        let instead = commonest(&mut (0..outline.moves.len())).filter(|&other| mix[other] > 0.0).map(name_of);
        let outdone_by =
            commonest(&mut usage.outdone_by[index].iter().filter(|&other| other < outline.moves.len())).map(name_of);
        let (name, about) = (name_of(index), if usage.is_exact { "" } else { "about " });
        let [how_available, how_made] = [available, made].map(|share| format!("{about}{}", percent(share, 0)));
        let reason = match (&outdone_by, &instead) {
            (Some(better), _) => {
                format!("{better} is at least as good as {name} wherever {name} can be made, whatever the foe does.")
            }
            _ if available < TOLERANCE => format!("Perfect play never comes to where {name} can be made."),
            _ if available < SELDOM => {
                format!("{name} can be made in only {how_available} of the turns of perfect play.")
            }
            (_, Some(other)) if made < NEVER => format!(
                "{name} is almost never the best choice. Where it can be made, perfect play most often makes {other}."
            ),
            (_, Some(other)) => format!(
                "Perfect play makes {name} {how_made} of the times that it can, but does nearly as well without. Its commonest other choice there is {other}."
            ),
            _ => format!("Perfect play makes {name} whenever it can, but does nearly as well without."),
        };
        Self { reason, outdone_by, available, made, instead }
    }
}
