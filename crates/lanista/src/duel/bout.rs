use std::sync::Arc;

use super::{
    Branch, Choices, Fighter, Habit, Happening, Mix, Moves, Outcome, Position, Rules, Situation, Teller, pick,
};
use crate::dice::Dice;
use crate::{Error, PerSide, Result, Side, text};

/// One fight between two fighters, under any rules.
#[derive(Clone, Debug)]
pub struct Bout {
    pub(crate) rules: Rules,
    /// As they entered it.
    pub(crate) fighters: PerSide<Fighter>,
    pub(crate) position: Position,
    pub(crate) turn: u32,
    pub(crate) turns_left: Option<u32>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) yielded: bool,
    pub(crate) last: Choices,
    names: PerSide<Arc<str>>,
}

impl Bout {
    /// The greatest starting turn, and the greatest turn limit.
    pub const MOST_TURNS: u32 = 1_000_000;

    /// A bout on turn 1. It takes a draw only if chance decides how it begins, such as who has the first go.
    pub fn new(rules: &Rules, you: Fighter, foe: Fighter, dice: &mut dyn Dice) -> Result<Self> {
        Self::unopened(rules, PerSide { you, foe })?.opened(dice)
    }

    pub(crate) fn opened(mut self, dice: &mut dyn Dice) -> Result<Self> {
        let mut openings = Vec::new();
        self.rules.openings(&self.situation(), &mut openings)?;
        self.position.gauges = self.teller(dice).draw_branch(openings)?.gauges;
        Ok(self)
    }

    /// A bout before chance has decided how it begins.
    pub(crate) fn unopened(rules: &Rules, fighters: PerSide<Fighter>) -> Result<Self> {
        let outline = rules.outline();
        outline.check_fits(&fighters.you).and(outline.check_fits(&fighters.foe))?;
        let lives = PerSide::from_fn(|side| fighters[side].now[outline.life]);
        let gauges = outline.opening_gauges(PerSide::from_fn(|side| &fighters[side].now[..]));
        Ok(Self {
            rules: rules.clone(),
            fighters,
            position: Position { gauges, lives },
            turn: 1,
            turns_left: outline.turn_limit,
            outcome: Outcome::of(lives),
            yielded: false,
            last: PerSide::default(),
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
        let (outline, mut fighter) = (self.rules.outline(), self.fighters[side].clone());
        fighter.now[outline.life] = self.position.lives[side];
        outline
            .attribute_gauges(side)
            .for_each(|(gauge, attribute)| fighter.now[attribute] = self.position.gauges[gauge]);
        fighter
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
        let (available, at, outline) = (self.available(side)?, self.situation(), self.rules.outline());
        let own_draws = match habit {
            _ if available.is_empty() => return Ok(None),
            Habit::Named(index) if index >= outline.habits.len() => {
                return Err(Error::invalid("the habit belongs to other rules"));
            }
            Habit::Named(index) => self.rules.duel().choose(index, &at, side, available, teller),
            Habit::Random => {
                let evenly = [1.0 / available.len() as f64; Moves::MOST_AVAILABLE];
                return Ok(available.iter().nth(pick(&evenly[..available.len()], teller.draw())));
            }
            Habit::Always(_) => None,
        };
        let by_its_mix = || {
            let mut mix = Mix::default();
            self.rules.set_mix(habit, &at, side, available, &mut mix)?;
            Ok(pick(&mix[..outline.moves.len()], teller.draw()))
        };
        own_draws.unwrap_or_else(by_its_mix).map(Some)
    }

    /// Plays one turn. After an error the bout is unchanged.
    pub fn play(&mut self, moves: Choices, dice: &mut dyn Dice) -> Result<Vec<Happening>> {
        self.check_open()?;
        Side::BOTH.into_iter().try_for_each(|side| self.check_move(side, moves[side]))?;
        let mut teller = self.teller(dice);
        let (branch, told) = (self.draw_outcome(moves, &mut teller)?, teller.told);
        self.follow(moves, branch);
        Ok(told)
    }

    /// One turn of a simulation: [`Bout::choose`] for you, then for the foe, and [`Bout::play`]. It takes the same draws,
    /// but tells nothing, and so is quicker. Gives the moves.
    pub fn simulate(&mut self, habits: PerSide<Habit>, dice: &mut dyn Dice) -> Result<Choices> {
        self.check_open()?;
        let mut teller = Teller { is_heard: false, ..self.teller(dice) };
        let you = self.draw_move(habits.you, Side::You, &mut teller)?;
        let moves = PerSide { you, foe: self.draw_move(habits.foe, Side::Foe, &mut teller)? };
        let branch = self.draw_outcome(moves, &mut teller)?;
        self.follow(moves, branch);
        Ok(moves)
    }

    #[inline]
    fn draw_outcome(&self, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let at = self.situation();
        let mut branch = self.rules.duel().play(&at, moves, teller)?;
        self.rules.check(&at, &mut branch)?;
        Ok(branch)
    }

    /// Ends the turn of `moves` with one of their outcomes.
    pub(crate) fn follow(&mut self, moves: Choices, branch: Branch) {
        let lives = PerSide::from_fn(|side| self.position.lives[side].saturating_sub(branch.wounds[side]).max(0));
        self.position = Position { gauges: branch.gauges, lives };
        self.turn = self.turn.saturating_add(1);
        self.turns_left = self.turns_left.map(|left| left - 1);
        self.outcome = Outcome::of(lives).or(branch.ending).or((self.turns_left == Some(0)).then_some(Outcome::Draw));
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
