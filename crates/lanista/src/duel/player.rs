//! Who chooses a side's moves, and the names by which he is found.

use super::{Mix, Moves, Rules, Situation, Teller, TurnCycle, pick};
use crate::{Error, Result, Side, text};

pub(crate) const LEARNER: &str = "learner";

/// A fixed way of choosing. [`Rules::habit`] finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Habit {
    /// Each available move as likely as the next.
    Random,
    /// The move in this place of the outline. Where it is not available, any other.
    Always(usize),
    /// The habit in this place of the outline.
    Named(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Player {
    /// The best reply to the other side.
    Best,
    /// The equilibrium of the bout: unexploitable, though not unbeatable.
    Perfect,
    Habit(Habit),
}

impl Player {
    pub(crate) fn habit(self) -> Option<Habit> {
        if let Self::Habit(habit) = self { Some(habit) } else { None }
    }
}

/// The chance of a slip, which is 0 if it is left out.
pub(crate) fn checked_slips(chance: Option<f64>) -> Result<f64> {
    match chance.unwrap_or(0.0) {
        chance @ 0.0..=1.0 => Ok(chance),
        other => Err(Error::invalid(format!("the chance of a slip must be from 0 to 1, not {other}"))
            .suggest("0.15 is 15% of your turns")),
    }
}

impl Rules {
    /// `random`, a move to be played always, or a habit that these rules name.
    pub fn habit(&self, name: &str) -> Result<Habit> {
        self.find_habit(name, "habit", &[])
    }

    /// The names of the rules' habits, `random` and `perfect`: the foes that can be solved, less the moves.
    pub fn opponents(&self) -> impl Iterator<Item = &str> {
        self.outline().habits.iter().map(|habit| habit.name.as_str()).chain(["random", "perfect"])
    }

    /// The habit of a foe for whom none is named.
    pub fn default_opponent(&self) -> &str {
        &self.outline().foe_habit
    }

    /// Fails unless a foe can be driven by `name`.
    pub fn check_opponent(&self, name: &str) -> Result<()> {
        self.stand_in(name).map(drop)
    }

    /// A habit or a move of the rules' own outranks him.
    pub(crate) fn is_the_learner(&self, name: &str) -> bool {
        let outline = self.outline();
        let mut own =
            outline.habits.iter().map(|habit| &habit.name).chain(outline.moves.iter().map(|action| &action.name));
        text::same_word(name.trim(), LEARNER) && !own.any(|known| text::same_word(known, LEARNER))
    }

    /// [`Rules::opponent`], with perfect play in place of the learner.
    pub(crate) fn stand_in(&self, name: &str) -> Result<Player> {
        if self.is_the_learner(name) { Ok(Player::Perfect) } else { self.opponent(name) }
    }

    /// A habit, or `perfect`.
    pub(crate) fn opponent(&self, name: &str) -> Result<Player> {
        match self.find_habit(name, "habit", &["perfect", LEARNER]) {
            Err(_) if self.is_the_learner(name) => Err(Error::invalid(
                "the learner cannot be solved: what he does depends on all that you did before, and not only on the position",
            )
            .suggest("ask about `perfect`, from which he starts")),
            Err(_) if text::same_word(name.trim(), "perfect") => Ok(Player::Perfect),
            found => found.map(Player::Habit),
        }
    }

    /// A habit, or `best`.
    pub(crate) fn tactic(&self, name: &str) -> Result<Player> {
        match self.find_habit(name, "tactic", &["best"]) {
            Err(_) if text::same_word(name.trim(), "best") => Ok(Player::Best),
            found => found.map(Player::Habit),
        }
    }

    pub(crate) fn player_name(&self, player: Player) -> &str {
        match player {
            Player::Best => "best",
            Player::Perfect => "perfect",
            Player::Habit(Habit::Random) => "random",
            Player::Habit(Habit::Always(index)) => &self.outline().moves[index].name,
            Player::Habit(Habit::Named(index)) => &self.outline().habits[index].name,
        }
    }

    /// Such as `best play`, or `the habit careful and 15% slips`.
    pub(crate) fn play_in_words(&self, tactic: Player, slips: f64) -> String {
        let name = self.player_name(tactic);
        let play = match tactic {
            Player::Habit(Habit::Always(_)) => format!("{name} every turn"),
            Player::Habit(Habit::Named(_)) => format!("the habit {name}"),
            _ => format!("{name} play"),
        };
        with_slips(play, slips)
    }

    /// The same in a table or a search, where best play gives nothing for an escape, and the same for every win.
    pub(crate) fn play_to_win_in_words(&self, tactic: Player, slips: f64) -> String {
        match tactic {
            Player::Best if self.outline().may_escape || self.outline().has_win_worth => {
                with_slips("the play that wins most".to_owned(), slips)
            }
            _ => self.play_in_words(tactic, slips),
        }
    }

    fn find_habit(&self, name: &str, kind: &str, others: &[&str]) -> Result<Habit> {
        let outline = self.outline();
        let named = outline.habits.iter().enumerate().map(|(index, habit)| (habit.name.as_str(), Habit::Named(index)));
        let always =
            outline.moves.iter().enumerate().map(|(index, action)| (action.name.as_str(), Habit::Always(index)));
        let all = named.chain([("random", Habit::Random)]).chain(always);
        let exact = all.clone().find(|(known, _)| *known == name);
        let found = exact.or_else(|| all.clone().find(|(known, _)| text::same_word(known, name.trim())));
        found.map(|(_, habit)| habit).ok_or_else(|| {
            let nearest = || text::suggestion(name, others.iter().copied().chain(all.map(|(known, _)| known)));
            let refusal = match kind {
                "tactic" => format!("{} is not a tactic under these rules", text::quoted(name)),
                _ => format!("these rules have no {kind} named {}", text::quoted(name)),
            };
            Error::invalid(refusal).suggest(self.commentary().where_to_find(name).unwrap_or_else(nearest))
        })
    }

    /// The turns that `player` tells apart. It is `None` if every turn may differ.
    pub(crate) fn cycle_of(&self, player: Player) -> Option<TurnCycle> {
        match player {
            Player::Habit(Habit::Named(index)) => self.outline().habits[index].turn_cycle,
            _ => Some(TurnCycle::UNREAD),
        }
    }

    pub(crate) fn reads_turn(&self, player: Player) -> bool {
        self.cycle_of(player) != Some(TurnCycle::UNREAD)
    }

    /// The limit of a bout against `player`, where it would otherwise be `usual`.
    pub(crate) fn limit_against(&self, player: Player, usual: Option<u32>) -> Option<u32> {
        usual.or(self.outline().perfect_turn_limit().filter(|_| player.habit().is_none()))
    }

    /// Draws the move of `side` by `habit`. It is `None` if none is `available`.
    #[inline]
    pub(crate) fn draw_move(
        &self,
        habit: Habit,
        at: &Situation<'_>,
        side: Side,
        available: Moves,
        teller: &mut Teller<'_>,
    ) -> Result<Option<usize>> {
        let own_draws = match habit {
            _ if available.is_empty() => return Ok(None),
            Habit::Named(index) if index >= self.outline().habits.len() => {
                return Err(Error::invalid("the habit belongs to other rules"));
            }
            Habit::Named(index) => self.duel().choose(index, at, side, available, teller),
            Habit::Random => {
                let evenly = [1.0 / available.len() as f64; Moves::MOST_AVAILABLE];
                return Ok(available.iter().nth(pick(&evenly[..available.len()], teller.draw())));
            }
            Habit::Always(_) => None,
        };
        let by_its_mix = || {
            let mix = self.mix(habit, at, side, available)?;
            Ok(pick(mix.shares(), teller.draw()))
        };
        own_draws.unwrap_or_else(by_its_mix).map(Some)
    }

    /// The chance that `habit` plays each of the `available` moves.
    pub(crate) fn mix(&self, habit: Habit, at: &Situation<'_>, side: Side, available: Moves) -> Result<Mix> {
        let mut mix = Mix::default();
        self.set_mix(habit, at, side, available, &mut mix)?;
        Ok(mix)
    }

    /// [`Rules::mix`], for the solver's inner loop.
    #[inline(always)]
    pub(crate) fn set_mix(
        &self,
        habit: Habit,
        at: &Situation<'_>,
        side: Side,
        available: Moves,
        mix: &mut Mix,
    ) -> Result<()> {
        let weights = mix.reset(self.outline().moves.len());
        match habit {
            _ if available.is_empty() => return Ok(()),
            Habit::Random => {}
            Habit::Always(index) => weights.get_mut(index).into_iter().for_each(|weight| *weight = 1.0),
            Habit::Named(index) => self.duel().weigh(index, at, side, available, weights)?,
        }
        if available.len() < weights.len() {
            let mut kept = [0.0; Moves::MOST_AVAILABLE];
            available.iter().zip(&mut kept).for_each(|(index, kept)| *kept = weights[index]);
            weights.fill(0.0);
            available.iter().zip(kept).for_each(|(index, kept)| weights[index] = kept);
        }
        let mut total = 0.0;
        for index in available.iter() {
            weights[index] = if weights[index] > 0.0 { weights[index] } else { 0.0 };
            total += weights[index];
        }
        if total == 0.0 {
            available.iter().for_each(|index| weights[index] = 1.0 / available.len() as f64);
        } else if (total - 1.0).abs() > 1e-14 {
            available.iter().for_each(|index| weights[index] /= total);
        }
        Ok(())
    }
}

pub(crate) fn with_slips(play: String, slips: f64) -> String {
    if slips > 0.0 { format!("{play} and {}% slips", text::plain_number(100.0 * slips, 2)) } else { play }
}
