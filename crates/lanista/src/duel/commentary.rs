//! Words about a fight that its outcomes alone cannot give.

use super::Situation;
use crate::{PerSide, Side};

/// What can be said about a move that the solver recommends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What to think about, without giving the move away.
    pub thought: String,
    pub reason: String,
}

/// What a move will do from where a bout stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub effect: String,
    /// The same in about 20 characters.
    pub brief: String,
}

/// Better words for a screen and for the coach than those that are worked out from a duel's outcomes. Give it to
/// [`Rules::with_commentary`](super::Rules::with_commentary).
pub trait Commentary: Send + Sync + 'static {
    /// What a move of `side` will do. `foe` is a name.
    fn forecast(&self, _at: &Situation<'_>, _side: Side, _chosen: usize, _foe: &str) -> Option<Forecast> {
        None
    }

    /// Lines of fixed width for the page of rules.
    fn reference(&self, _at: &Situation<'_>, _names: &PerSide<String>) -> Vec<String> {
        Vec::new()
    }

    /// Why `best` is the move, against a foe who makes each of his so often. `labels` are those of the moves.
    fn advise(&self, _at: &Situation<'_>, _best: usize, _foe_mix: &[f64], _labels: &[String]) -> Option<Advice> {
        None
    }

    /// Advice about a habit that these rules lack.
    fn where_to_find(&self, _habit: &str) -> Option<String> {
        None
    }
}

/// Rules with nothing of their own to say.
impl Commentary for () {}
