//! What a foe gives away: the move that he announces, and his tell.

use super::drivers::Driver;
use super::encounter::{Encounter, Reads};
use super::{Event, Told};
use crate::Side;
use crate::coach::Forecaster;
use crate::dice::Dice;
use crate::duel::{Happening, Player, Tell};

/// Dice that only note whether they were asked.
struct WatchedDice {
    was_drawn: bool,
}

impl Dice for WatchedDice {
    fn draw(&mut self) -> f64 {
        self.was_drawn = true;
        0.5
    }
}

impl Encounter {
    /// Whether he is one who announces his moves.
    pub(super) fn telegraphs(&self) -> bool {
        self.bout.rules().outline().telegraph.is_some_and(|attribute| self.bout.fighters.foe.full[attribute] != 0)
    }

    /// What his habit is going to say as it chooses, if he telegraphs and chance has no part in the choice.
    /// It comes from the very script that chooses, so he cannot break his word.
    pub(super) fn announcement(&self) -> Option<Vec<Told>> {
        let habit =
            self.drivers.foe.player()?.habit().filter(|_| self.telegraphs() && !self.available.foe.is_empty())?;
        let mut dice = WatchedDice { was_drawn: false };
        let (_, said) = self.bout.choose_aloud(habit, Side::Foe, &mut dice).ok()?;
        let told = |happening| match happening {
            Happening::Said { side, text } => Some(Told::new(Event::Said { side }, text)),
            _ => None,
        };
        (!dice.was_drawn).then(|| said.into_iter().filter_map(told).collect())
    }

    pub(super) fn banner(&self) -> String {
        if !self.telegraphs() || self.bout.played == 0 {
            return self.intro();
        }
        self.announcement().into_iter().flatten().map(|told| told.text).collect::<Vec<_>>().join(" ")
    }

    fn tell(&self) -> Option<&Tell> {
        let (rules, drivers) = (self.bout.rules(), self.drivers);
        let is_his = |tell: &&Tell| {
            rules.habit(&tell.habit).is_ok_and(|habit| drivers.foe == Driver::Player(Player::Habit(habit)))
        };
        rules.outline().tells.iter().find(is_his)
    }

    /// The move that his tell foretells for the coming turn.
    fn foretold(&self) -> Option<usize> {
        let shows = |test: &str| {
            let value = self.bout.rules().duel().formula(test, &self.bout.situation());
            value.is_ok_and(|value| value.chances().all(|(value, _)| value.is_true()))
        };
        let sign =
            self.tell()?.signs.iter().find(|(foretold, test)| self.available.foe.contains(*foretold) && shows(test));
        sign.map(|&(foretold, _)| foretold)
    }

    /// Counts whether his tell gave you a chance in the coming turn, and whether the `chosen` move takes it. It must be
    /// called before that turn is played.
    pub(super) fn note_read(&mut self, chosen: Option<usize>) {
        let Some(foretold) = self.foretold() else { return };
        let mut forecaster = Forecaster::new(&self.bout, &self.narrator, Side::You);
        let answers: Vec<_> =
            self.available.you.iter().filter(|&yours| forecaster.better(yours, foretold) == Some(Side::You)).collect();
        self.reads.chances += u32::from(!answers.is_empty());
        self.reads.taken += u32::from(chosen.is_some_and(|chosen| answers.contains(&chosen)));
    }

    /// Once the bout is over, his tell and what you made of it.
    pub(super) fn tell_in_words(&self) -> String {
        let Some(tell) = self.tell().filter(|_| self.bout.outcome().is_some()) else { return String::new() };
        let Reads { chances, taken } = self.reads;
        let blanks = [("tell", tell.says.clone()), ("read", taken.to_string()), ("chances", chances.to_string())];
        self.narrator.sentence(if chances == 0 { "tell_unseen" } else { "tell_read" }, &blanks)
    }
}

#[cfg(test)]
mod tests {
    use crate::Side;
    use crate::dice::{Seeded, roll};
    use crate::duel::Rules;
    use crate::play::game::State;
    use crate::play::{Command, DuelSetup, Entrant, Game, Phase};

    #[test]
    fn every_tell_of_the_games_is_right_at_least_half_of_the_time_wherever_it_shows() {
        let (rules, mut dice) = (Rules::built_in("games").unwrap(), Seeded::new(1));
        assert_eq!(rules.outline().tells.len(), 15);
        for tell in &rules.outline().tells {
            let (habit, mut shown) = (rules.habit(&tell.habit).unwrap(), 0);
            for seed in 0..60 {
                let foe = Entrant { fighter: Some(tell.habit.as_str().into()), ..Entrant::default() };
                let mut game = Game::start(DuelSetup::bout(&rules, Entrant::default(), foe), seed).unwrap();
                while let (Phase::Playing, State::Fight(career)) = (game.phase(), &game.state) {
                    let (encounter, at) = (&career.encounter, career.encounter.bout.situation());
                    if let Some(foretold) = encounter.foretold() {
                        let share = rules.mix(habit, &at, Side::Foe, encounter.available.foe).unwrap()[foretold];
                        assert!(share > 0.499, "{}: {share} {}", tell.habit, rules.outline().describe(&at));
                        shown += 1;
                    }
                    let yours: Vec<_> = encounter.available.you.iter().collect();
                    let chosen = &rules.outline().moves[yours[roll(&mut dice, yours.len() as u64) as usize]];
                    game.play(Command::turn(&chosen.name)).unwrap();
                }
            }
            assert!(shown >= 10, "{} showed {shown} times", tell.habit);
        }
    }
}
