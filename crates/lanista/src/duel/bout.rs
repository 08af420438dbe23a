//! A fight in progress. It asks the rules which moves are available, has them draw the outcome of each turn, and keeps
//! the position, the turn number and the result.

use std::sync::Arc;

use super::{
    Branch, Choices, Fighter, Habit, Happening, LifeChange, Moves, Outcome, Position, Rolls, Rules, Situation, Teller,
};
use crate::dice::Dice;
use crate::{Error, PerSide, Result, Side, text};

/// One fight between two fighters, under any rules.
#[derive(Clone, Debug)]
pub struct Bout {
    pub(crate) rules: Rules,
    /// The fighters as they entered the bout. What has changed since is in `position`.
    pub(crate) fighters: PerSide<Fighter>,
    pub(crate) position: Position,
    pub(crate) turn: u32,
    /// The turns since it began.
    pub(crate) played: u32,
    pub(crate) turns_left: Option<u32>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) yielded: bool,
    pub(crate) last: Choices,
    /// The life that each side lost and gained in the last turn of [`Bout::play`].
    pub(crate) life_changes: PerSide<LifeChange>,
    names: PerSide<Arc<str>>,
}

impl Bout {
    /// The greatest starting turn, and the greatest turn limit.
    pub const MOST_TURNS: u32 = 1_000_000;

    /// A bout on turn 1. It takes draws only if chance decides how it begins: who has the first go, or a fighter's dice.
    pub fn new(rules: &Rules, you: Fighter, foe: Fighter, dice: &mut dyn Dice) -> Result<Self> {
        let [you, foe] = [you, foe].map(|fighter| Rolls::from(fighter).roll(dice));
        Self::unopened(rules, PerSide { you, foe })?.opened(dice)
    }

    pub(crate) fn opened(mut self, dice: &mut dyn Dice) -> Result<Self> {
        self.position.gauges = self.rules.draw_opening(&self.situation(), &mut self.teller(dice))?;
        Ok(self)
    }

    /// A bout before chance has decided how it begins.
    pub(crate) fn unopened(rules: &Rules, fighters: PerSide<Fighter>) -> Result<Self> {
        let outline = rules.outline();
        outline.check_fits(&fighters.you).and(outline.check_fits(&fighters.foe))?;
        let Position { gauges, lives } = outline.opening_position(&fighters);
        Ok(Self {
            rules: rules.clone(),
            fighters,
            position: Position { gauges, lives },
            turn: 1,
            played: 0,
            turns_left: outline.turn_limit,
            outcome: Outcome::of(lives),
            yielded: false,
            last: PerSide::default(),
            life_changes: PerSide::default(),
            names: PerSide { you: "YOU".into(), foe: outline.foe_names[0].as_str().into() },
        })
    }

    /// The same bout, with these names in its telling.
    pub fn naming(self, you: &str, foe: &str) -> Self {
        Self { names: PerSide { you: text::printable(you).into(), foe: text::printable(foe).into() }, ..self }
    }

    /// The same bout, drawn if it is still open after `turns` more.
    pub fn with_turn_limit(self, turns: u32) -> Result<Self> {
        Ok(Self { turns_left: Some(Self::checked_turns("the turn limit", turns)?), ..self })
    }

    pub(crate) fn checked_turns(what: &str, turns: u32) -> Result<u32> {
        if !(1..=Self::MOST_TURNS).contains(&turns) {
            return Err(Error::invalid(format!("{what} must be from 1 to {}, not {turns}", Self::MOST_TURNS)));
        }
        Ok(turns)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side]
    }

    /// The fighter of `side`, with his wounds.
    pub fn fighter(&self, side: Side) -> Fighter {
        self.rules.outline().as_he_stands(&self.fighters[side], side, &self.position)
    }

    /// The value of each of the outline's gauges.
    pub fn gauges(&self) -> &[i32] {
        &self.position.gauges
    }

    /// The number of the coming turn.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The turns until a draw, if there is a limit.
    pub fn turns_left(&self) -> Option<u32> {
        self.turns_left
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the loser gave up, and so is alive.
    pub fn yielded(&self) -> bool {
        self.yielded
    }

    /// Where turns alternate, the side whose go it is.
    pub fn mover(&self) -> Option<Side> {
        let mover = self.rules.outline().gauges.iter().position(|gauge| gauge.meaning == super::Meaning::Mover)?;
        Some(Side::BOTH[self.position.gauges[mover] as usize])
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        let Position { gauges, lives } = &self.position;
        Situation::new(&self.fighters, self.rules.outline().life, gauges, *lives, self.turn)
    }

    pub(crate) fn teller<'a>(&'a self, dice: &'a mut dyn Dice) -> Teller<'a> {
        Teller::new(dice, PerSide::from_fn(|side| self.name(side)))
    }

    /// The moves that `side` may choose now. With none, he passes.
    pub fn available(&self, side: Side) -> Result<Moves> {
        if self.outcome.is_some() { Ok(Moves::NONE) } else { self.rules.available(&self.situation(), side) }
    }

    /// Draws the move of `side` by `habit`. It is `None` if he must pass.
    pub fn choose(&self, habit: Habit, side: Side, dice: &mut dyn Dice) -> Result<Option<usize>> {
        self.choose_aloud(habit, side, dice).map(|(chosen, _)| chosen)
    }

    /// [`Bout::choose`], with whatever the habit says.
    pub(crate) fn choose_aloud(
        &self,
        habit: Habit,
        side: Side,
        dice: &mut dyn Dice,
    ) -> Result<(Option<usize>, Vec<Happening>)> {
        let mut teller = self.teller(dice);
        Ok((self.draw_move(habit, side, &mut teller)?, teller.told))
    }

    fn draw_move(&self, habit: Habit, side: Side, teller: &mut Teller<'_>) -> Result<Option<usize>> {
        self.rules.draw_move(habit, &self.situation(), side, self.available(side)?, teller)
    }

    /// Plays one turn. After an error the bout is unchanged.
    pub fn play(&mut self, moves: Choices, dice: &mut dyn Dice) -> Result<Vec<Happening>> {
        self.check_open()?;
        Side::BOTH.into_iter().try_for_each(|side| self.check_move(side, moves[side]))?;
        let mut teller = self.teller(dice);
        let branch = self.draw_outcome(moves, &mut teller)?;
        let (Teller { told, mut life_changes, .. }, lives) = (teller, self.position.lives);
        self.follow(moves, branch);
        for side in Side::BOTH {
            if life_changes[side] == LifeChange::default() {
                life_changes[side].add((lives[side] - self.position.lives[side]).into());
            }
        }
        self.life_changes = life_changes;
        Ok(told)
    }

    /// One turn of a simulation: [`Bout::choose`] for you, then for the foe, and [`Bout::play`]. It takes the same draws,
    /// but tells nothing, and so is quicker. Gives the moves.
    pub fn simulate(&mut self, habits: PerSide<Habit>, dice: &mut dyn Dice) -> Result<Choices> {
        self.check_open()?;
        let mut teller = Teller::unheard(dice);
        let you = self.draw_move(habits.you, Side::You, &mut teller)?;
        let moves = PerSide { you, foe: self.draw_move(habits.foe, Side::Foe, &mut teller)? };
        let branch = self.draw_outcome(moves, &mut teller)?;
        self.follow(moves, branch);
        Ok(moves)
    }

    #[inline]
    fn draw_outcome(&self, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        self.rules.play(&self.situation(), moves, teller)
    }

    /// Ends the turn of `moves` with one of their outcomes.
    pub(crate) fn follow(&mut self, moves: Choices, branch: Branch) {
        (self.turn, self.played) = (self.turn.saturating_add(1), self.played.saturating_add(1));
        self.turns_left = self.turns_left.map(|left| left - 1);
        self.outcome = self.position.follow(branch, self.turns_left);
        self.last = moves;
    }

    fn check_move(&self, side: Side, chosen: Option<usize>) -> Result<()> {
        let (available, moves) = (self.available(side)?, &self.rules.outline().moves);
        if available.or_pass().any(|allowed| allowed == chosen) {
            return Ok(());
        }
        let names: Vec<_> = available.iter().map(|index| moves[index].name.as_str()).collect();
        let refusal = match chosen.and_then(|index| moves.get(index)) {
            Some(action) => format!("`{}` is not available to `{}` now", action.name, side.name()),
            None => format!("the turn needs a move for `{}`", side.name()),
        };
        let advice = if names.is_empty() {
            "that side must pass".to_owned()
        } else {
            format!("use one of {}", names.join(", "))
        };
        Err(Error::illegal(refusal).suggest(advice))
    }

    /// `side` gives up: he loses, alive, with his wounds. Fails unless the rules allow it.
    pub fn yield_by(&mut self, side: Side) -> Result<()> {
        self.check_open()?;
        if !self.rules.outline().may_yield {
            return Err(Error::illegal("these rules do not let a fighter yield"));
        }
        (self.outcome, self.yielded) = (Some(Outcome::won_by(!side)), true);
        Ok(())
    }

    pub(crate) fn check_open(&self) -> Result<()> {
        if self.outcome.is_some() { Err(Error::illegal("the bout is over")) } else { Ok(()) }
    }
}
