//! Follows calls of a file's own functions. A function serves all its calls, so a test that can go only one way in one
//! of them is no mistake. Its arguments are therefore marked as tunable, which silences such warnings.

use super::{Flow, Known, Variable};
use crate::rules::script::language::{Block, Formula, Store};
use crate::rules::script::warnings::bounds::Bounds;

fn in_this_call(bounds: Bounds) -> Bounds {
    Bounds { is_tunable: true, ..bounds }
}

fn is_a_let((variable, _): &(Variable, Bounds)) -> bool {
    matches!(variable, Variable::Store(Store::Let(_)))
}

impl Flow<'_> {
    pub(super) fn call(&mut self, arguments: &Block, block: &Block, mut known: Known) -> Option<Known> {
        let given = self.block(arguments, Some(known.clone()))?;
        let lets = given.0.into_iter().filter(is_a_let).map(|(variable, bounds)| (variable, in_this_call(bounds)));
        self.block(block, Some(Known(lets.collect())));
        known.0.retain(|entry| is_a_let(entry) || !matches!(entry.0, Variable::Store(_)));
        Some(known)
    }

    pub(super) fn value_of_a_call(&mut self, arguments: &[(usize, Formula)], gives: &Formula, known: &Known) -> Bounds {
        let mut given = Known::default();
        for (slot, argument) in arguments {
            given.set(Variable::Argument(*slot), in_this_call(self.value(argument, known)));
        }
        self.value(gives, &given)
    }
}
