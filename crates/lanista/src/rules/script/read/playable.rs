//! Checks that a fighter can be played with the moves that he has: that he never has too many to choose among, and
//! that his go can end.

use crate::duel::{Moves, Outline};
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::language::{Flaw, always_goes_again};
use crate::rules::script::program::Program;
use crate::{Result, Side};

/// Checks the `moves` of a fighter's own `list`.
pub(super) fn check_list(program: &Program, moves: Moves, list: &Node<'_>) -> Result<()> {
    if one_too_many(program, moves).is_some() {
        let advice = format!("keep to {}, or give some a `when`", Moves::MOST_AVAILABLE);
        return Err(list.fault("makes too many moves available at once").suggest(advice));
    }
    check_goes_end(program, moves)
}

/// Checks the moves of a fighter on `side` who has no list of his own.
///
/// If the file has no fighter for that side, any number of moves is allowed: they may be meant for the fighters of a
/// roster, who each list a few.
pub(super) fn check_seat(document: &Document<'_>, program: &Program, outline: &Outline, side: Side) -> Result<()> {
    let moves = outline.moves_of_seat(side);
    if let Some(index) = one_too_many(program, moves).filter(|_| outline.seat(side).is_some()) {
        let advice = format!(
            "keep to {}, with `when`, `side`, or a list of `moves` under [{}]",
            Moves::MOST_AVAILABLE,
            side.name()
        );
        let (_, table) = &document.entries("moves")?[index];
        return Err(table.fault_in_key("makes too many moves available to a side at once").suggest(advice));
    }
    check_goes_end(program, moves)
}

/// The first of `moves` that passes the limit, among those that have no `when`.
fn one_too_many(program: &Program, moves: Moves) -> Option<usize> {
    moves.iter().filter(|&index| program.moves[index].when.is_none()).nth(Moves::MOST_AVAILABLE)
}

/// Refuses rules in which one who has these `moves` must go `again` for ever, and can hurt no one by it.
fn check_goes_end(program: &Program, moves: Moves) -> Result<()> {
    let actions = || moves.iter().map(|index| &program.moves[index]);
    let scripts = || actions().flat_map(|action| &action.does);
    let each_goes_again = scripts().count() == moves.len()
        && scripts().all(|script| always_goes_again(&script.body.block))
        && actions().any(|action| action.when.is_none() && action.uses.is_none());
    let can_wound = program.facts.iter().any(|(_, origin, facts)| {
        facts.assigns.contains(&program.outline.life) && scripts().any(|script| script.origin == *origin)
    });
    match scripts().next().filter(|_| each_goes_again && !can_wound && program.clash.is_none()) {
        Some(script) => Err(script.origin.error(&Flaw::new(
            &script.body.block[script.body.block.len() - 1].span,
            "this go never ends: every move that the fighter has says `again`",
            "put `again` under an `if`, limit the move with `uses` or `when`, or add one that ends the go",
        ))),
        None => Ok(()),
    }
}
