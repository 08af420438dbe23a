//! The moves that belong to a fighter.

use std::fmt;

use super::{Fighter, Habit, Moves, Outline, Player};
use crate::{Error, Result, Side, text};

/// A fighter's own list of moves. It goes with him to either seat.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repertoire {
    /// It is `None` if he has every move of the side that he is on.
    pub(crate) only: Option<Moves>,
    names: Vec<String>,
}

impl Repertoire {
    /// Its key in a fighter, and its heading in a roster.
    pub(crate) const KEY: &str = "moves";
    pub(crate) const ANY: Self = Self { only: None, names: Vec::new() };
}

impl fmt::Display for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.only {
            None => f.write_str("*"),
            Some(Moves::NONE) => f.write_str("none"),
            Some(_) => f.write_str(&self.names.join("+")),
        }
    }
}

impl Outline {
    /// Whether `key` stands for a fighter's list of moves. It does not if the rules have an attribute named `moves`.
    pub(crate) fn is_the_key_of_moves(&self, key: &str) -> bool {
        let is_it = |name: &str| text::same_word(name, Repertoire::KEY);
        self.takes_repertoires && is_it(key) && !self.attributes.iter().any(|attribute| is_it(&attribute.name))
    }

    pub(crate) fn repertoire_of(&self, moves: Moves) -> Repertoire {
        Repertoire { only: Some(moves), names: moves.iter().map(|index| self.moves[index].name.clone()).collect() }
    }

    /// Reads a list as people type it, such as `bite+crush` or `Bite, Fire Blast`.
    pub(crate) fn repertoire(&self, written: &str) -> Result<Repertoire> {
        let mut places = Vec::new();
        match text::trimmed(written) {
            "*" => return Ok(Repertoire::ANY),
            none if text::same_word(none, "none") => {}
            more if more.starts_with('+') => {
                let message = format!("{} would be all the moves that he has", text::quoted(more));
                return Err(Error::invalid(message).suggest("list those that he keeps too, with no + at the start"));
            }
            list => {
                for item in list.split([',', ';', '+', '/', '|', '\n']) {
                    let words: Vec<_> = item.split_whitespace().collect();
                    match self.move_named(&words.join("_")) {
                        Ok(place) => places.push(place),
                        Err(_) => {
                            words.iter().try_for_each(|word| self.move_named(word).map(|place| places.push(place)))?
                        }
                    }
                }
            }
        }
        Ok(self.repertoire_of(places.into_iter().collect()))
    }

    /// The moves that are not kept for the other side.
    pub(crate) fn moves_of_side(&self, side: Side) -> Moves {
        (0..self.moves.len()).filter(|&index| self.moves[index].only_for != Some(!side)).collect()
    }

    /// The moves of one who has no list of his own: those of the rules' own fighter in that seat.
    pub(crate) fn moves_of_seat(&self, side: Side) -> Moves {
        let own = self.seat(side).and_then(|rolls| rolls.greatest().repertoire.as_ref()?.only);
        own.unwrap_or_else(|| self.moves_of_side(side))
    }

    /// All that `fighter` may ever make on `side`.
    pub(crate) fn moves_of(&self, fighter: &Fighter, side: Side) -> Moves {
        self.list_of(fighter, side).unwrap_or_else(|| self.moves_of_side(side))
    }

    pub(crate) fn list_of(&self, fighter: &Fighter, side: Side) -> Option<Moves> {
        fighter.repertoire.as_ref().or_else(|| self.seat(side)?.greatest().repertoire.as_ref())?.only
    }

    /// Fails if `player` keeps to a move that a list of moves denies to all of `fighters`.
    pub(crate) fn check_has_move<'a>(
        &self,
        player: Player,
        side: Side,
        fighters: impl Iterator<Item = &'a Fighter>,
    ) -> Result<()> {
        let Player::Habit(Habit::Always(index)) = player else { return Ok(()) };
        let theirs =
            fighters.map(|fighter| self.list_of(fighter, side).unwrap_or(Moves::ALL)).fold(Moves::NONE, Moves::union);
        if theirs.contains(index) {
            return Ok(());
        }
        let (who, name) = (if side == Side::You { "your fighter" } else { "the foe" }, &self.moves[index].name);
        let advice = text::suggestion(name, theirs.iter().map(|index| self.moves[index].name.as_str()));
        Err(Error::invalid(format!("{who} does not have the move `{name}`")).suggest(advice))
    }

    /// Whether any of the rules' own fighters has a list.
    pub(crate) fn has_repertoires(&self) -> bool {
        Side::BOTH.into_iter().flat_map(|side| self.own_fighters(side)).any(|fighter| fighter.repertoire.is_some())
    }

    /// Whether `fighter` would have other moves in the other seat. An escape does not count, and nor does a lone
    /// move that rolls for both sides.
    pub(crate) fn seats_differ_for(&self, fighter: &Fighter) -> bool {
        let fighting: Moves = (0..self.moves.len()).filter(|&index| !self.moves[index].only_escapes).collect();
        let [yours, his] = Side::BOTH.map(|side| self.moves_of(fighter, side).intersection(fighting));
        fighting.len() > 1 && yours != his
    }
}
