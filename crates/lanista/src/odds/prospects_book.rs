//! The chance of winning the rest of The Games with each kit, worked out ahead as a chess program's openings are.
//!
//! To solve the whole run takes seconds, and a player who asks about a reward should not wait for that. The test below
//! holds the book to the solver. After a change to `games.toml`, run it with `REWRITE_THE_BOOK=1`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Chance;
use super::terms::Terms;
use crate::duel::{Fighter, Rules};

/// For each bout, the floor and the ceiling of the chance of each fighter who can enter it.
type Book = Vec<BTreeMap<String, [f64; 2]>>;

static GAMES: LazyLock<Option<(Rules, Book)>> = LazyLock::new(|| {
    Rules::built_in("games").ok().zip(serde_json::from_str(include_str!("../../rules/games.prospects.json")).ok())
});

/// The chance that each of `entrants` wins `bouts` more, if the book has them all.
pub(super) fn chances(terms: &Terms, bouts: u32, entrants: &[Fighter]) -> Option<Vec<Chance>> {
    let (rules, book) = GAMES.as_ref()?;
    let is_the_run = terms.rules == *rules && terms.opponent.is_none() && terms.wins + bouts as usize == book.len();
    let page = book.get(terms.wins).filter(|_| is_the_run)?;
    entrants
        .iter()
        .map(|entrant| page.get(&entrant.to_string()).map(|&[low, high]| Chance::between(low, high)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::exact::career::Career;
    use crate::odds::{Effort, Meter};

    #[test]
    fn the_book_is_what_the_solver_finds() {
        let rules = Rules::built_in("games").unwrap();
        let you = rules.outline().your_rolls(None).unwrap().greatest().clone();
        let terms = Terms::of_the_rest(&rules, &you, None, 0);
        let solved = Career::of_each(&terms, &[you], 7, Effort::Show, &Meter::within(1e10)).unwrap();
        if std::env::var_os("REWRITE_THE_BOOK").is_some() {
            let entry = |(fighter, chance): &(Fighter, Chance)| (fighter.to_string(), [chance.low, chance.high]);
            let book: Book = solved.iter().map(|bout| bout.iter().map(entry).collect()).collect();
            let text = serde_json::to_string(&book).unwrap().replace("],", "],\n").replace("},", "},\n");
            return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/games.prospects.json"), text + "\n")
                .unwrap();
        }
        for (wins, bout) in solved.iter().enumerate() {
            let (entrants, found): (Vec<_>, Vec<_>) = bout.iter().cloned().unzip();
            let rest = Terms::of_the_rest(&rules, &entrants[0], None, wins);
            let listed = chances(&rest, 7 - wins as u32, &entrants).expect("the book lacks a fighter");
            assert!(
                listed
                    .iter()
                    .zip(found)
                    .all(|(one, other)| (one.low - other.low).abs() + (one.high - other.high).abs() < 1e-9)
            );
        }
    }
}
