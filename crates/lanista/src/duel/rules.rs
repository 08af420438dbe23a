//! The handle through which everything else calls a [`Duel`].
//!
//! A duel may be anyone's code, so its answers are checked here: that chances add up to 1, that not too many moves are
//! available, and that no one heals past his full life. The callers then take those for granted.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::{Branch, Choices, Commentary, Duel, Fighter, Gauges, Moves, Outline, Situation, Step, Teller};
use crate::{Error, PerSide, Result, Side};

pub(crate) const MOST_ATTRIBUTES: usize = 32;
pub(crate) const MOST_REWARDS: usize = 32;

/// Any rules: built in, from a rule file, or your own [`Duel`]. It is cheap to clone.
#[derive(Clone)]
pub struct Rules {
    duel: Arc<dyn Duel>,
    /// A copy of the duel's outline, so that the solver's inner loops can read it without a dynamic call.
    outline: Arc<Outline>,
    commentary: Arc<dyn Commentary>,
    source: Option<Arc<Source>>,
}

/// The file that some rules were read from.
pub(crate) struct Source {
    /// As a record stores it.
    pub(crate) stored: Value,
    /// Where its scripts have comments.
    pub(crate) comments_in_scripts: Vec<Range<usize>>,
}

impl Rules {
    /// Your own kind of duel. Fails if its outline does not hold together.
    pub fn new(duel: impl Duel) -> Result<Self> {
        let Outline { attributes, life, moves, rewards, gauges, escape_worth, turn_limit, .. } = duel.outline();
        let flaws = [
            (attributes.len() > MOST_ATTRIBUTES, "it has more than 32 attributes"),
            (
                attributes.get(*life).is_none_or(|life| life.least < 1),
                "its life must be an attribute that starts from 1",
            ),
            (!(1..=Moves::MOST).contains(&moves.len()), "it must have from 1 to 256 moves"),
            (rewards.len() > MOST_REWARDS, "it has more than 32 rewards"),
            (
                moves.iter().flat_map(|action| &action.requires).any(|&place| place >= attributes.len()),
                "a move requires no attribute of its own",
            ),
            (
                gauges.iter().any(|gauge| !(gauge.least..=gauge.most).contains(&gauge.start)),
                "a gauge starts out of range",
            ),
            (!(0.0..=1.0).contains(escape_worth), "an escape must be worth from 0 to 1"),
            (*turn_limit == Some(0), "a turn limit starts from 1"),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|(found, _)| *found) {
            return Err(Error::in_rules(format!("the duel's outline is wrong: {flaw}")));
        }
        let rules = Self::unchecked(duel);
        rules.outline.ladder.iter().flatten().try_for_each(|foe| rules.check_opponent(&foe.habit))?;
        Ok(rules)
    }

    pub(crate) fn unchecked(duel: impl Duel) -> Self {
        Self { outline: Arc::new(duel.outline().clone()), duel: Arc::new(duel), commentary: Arc::new(()), source: None }
    }

    /// The same rules, with words of their own for a screen and for the coach.
    pub fn with_commentary(self, commentary: impl Commentary) -> Self {
        Self { commentary: Arc::new(commentary), ..self }
    }

    pub(crate) fn read_from(self, source: Source) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// The same duel, with a change to what only the solver reads of its outline.
    pub(super) fn changed(&self, change: impl FnOnce(&mut Outline)) -> Self {
        let mut rules = self.clone();
        change(Arc::make_mut(&mut rules.outline));
        rules
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    #[inline]
    pub(crate) fn duel(&self) -> &dyn Duel {
        &*self.duel
    }

    pub(crate) fn commentary(&self) -> &dyn Commentary {
        &*self.commentary
    }

    /// It is `None` for rules that are written in Rust.
    pub(crate) fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// What runs but cannot be meant, such as a test that is always true. Each has its line, and the likely meaning.
    pub fn warnings(&self) -> Vec<Error> {
        self.duel().warnings(self, &PerSide::from_fn(|side| self.outline.own_fighters(side)))
    }

    /// The warnings as notices, for a question in which some of these `fighters` meet.
    pub(crate) fn notices_for(&self, fighters: &PerSide<Vec<Fighter>>) -> Vec<String> {
        self.duel().warnings(self, fighters).iter().map(Error::as_warning).collect()
    }

    /// The same rules, for one who plays only to win: he gives nothing for an escape, and the same for every win.
    pub(crate) fn played_to_win(&self) -> Self {
        self.changed(|outline| (outline.escape_worth, outline.has_win_worth) = (0.0, false))
    }

    /// The same rules, for a roster in which the column with this `heading` is an attribute, `name`, `habit` or `moves`.
    pub fn with_column(&self, field: &str, heading: &str) -> Result<Self> {
        let field = self.outline.column_named(field)?;
        Ok(self.changed(|outline| outline.columns.push((field, heading.to_owned()))))
    }

    /// What your win is worth, where `at` is the bout as it ended, on the number of its last turn.
    pub(crate) fn win_worth(&self, at: &Situation<'_>) -> Result<f64> {
        match self.duel.win_worth(at)? {
            worth @ 0.0..=1.0 => Ok(worth),
            worth => {
                Err(Error::in_rules(format!("a win is worth {worth} {}", self.describe(at)))
                    .suggest("keep it from 0 to 1"))
            }
        }
    }

    /// The moves that `side` may choose. Fails if they are more than [`Moves::MOST_AVAILABLE`].
    #[inline]
    pub(crate) fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        let moves = self.duel.available(at, side)?;
        if moves.len() > Moves::MOST_AVAILABLE || moves.end() > self.outline.moves.len() {
            let (count, most) = (moves.len(), Moves::MOST_AVAILABLE);
            return Err(Error::in_rules(format!("{count} moves are available at once {}", self.describe(at)))
                .suggest(format!("keep to {most}, with `when`, `side` or a fighter's own `moves`")));
        }
        Ok(moves)
    }

    /// Replaces `branches` with what can come of a turn.
    pub(crate) fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        branches.clear();
        self.duel.outcomes(at, moves, branches)?;
        self.check_all(at, branches)
    }

    /// Replaces `branches` with what can come of one step of a turn.
    pub(crate) fn step(&self, at: &Situation<'_>, step: &Step, branches: &mut Vec<Branch>) -> Result<()> {
        branches.clear();
        self.duel.step(at, step, branches)?;
        if branches.iter().filter_map(|branch| branch.next.as_ref()).any(|next| next.number <= step.number) {
            return Err(Error::in_rules("a step of a turn leads to one whose number is no higher"));
        }
        self.check_all(at, branches)
    }

    pub(crate) fn openings(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        branches.clear();
        self.duel.openings(at, branches)?;
        self.check_all(at, branches)
    }

    /// Draws the gauges with which a bout begins.
    pub(crate) fn draw_opening(&self, at: &Situation<'_>, teller: &mut Teller<'_>) -> Result<Gauges> {
        let mut openings = Vec::new();
        self.openings(at, &mut openings)?;
        Ok(teller.draw_branch(openings)?.gauges)
    }

    /// Draws what comes of a turn.
    #[inline]
    pub(crate) fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let mut branch = self.duel.play(at, moves, teller)?;
        self.check(at, &mut branch)?;
        Ok(branch)
    }

    fn check_all(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        let total: f64 = branches.iter().map(|branch| if branch.chance < 0.0 { f64::NAN } else { branch.chance }).sum();
        if total.is_nan() || (total - 1.0).abs() > 1e-9 {
            return Err(Error::in_rules(format!("the chances of a turn add up to {total} {}", self.describe(at))));
        }
        branches.retain(|branch| branch.chance > 0.0);
        branches.iter_mut().try_for_each(|branch| self.check(at, branch))
    }

    /// Checks that `branch` has a value for each gauge, and cuts any healing that would pass a fighter's full life.
    pub(crate) fn check(&self, at: &Situation<'_>, branch: &mut Branch) -> Result<()> {
        if branch.gauges.len() != self.outline.gauges.len() {
            return Err(Error::in_rules("a turn does not give a value for each gauge of the outline"));
        }
        let wounds = branch.wounds;
        for side in Side::BOTH.into_iter().filter(|&side| wounds[side] < 0) {
            let full = at.full(side, self.outline.life);
            if at.life_is_at_least(side, full.saturating_add(branch.wounds[side]).saturating_add(1)) {
                branch.wounds[side] = at.life(side) - full;
            }
        }
        Ok(())
    }

    pub(crate) fn describe(&self, at: &Situation<'_>) -> String {
        self.outline.describe(at)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({})", self.source().map_or(&Value::Null, |source| &source.stored))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let is_the_same_duel = Arc::ptr_eq(&self.duel, &other.duel)
            || self.source().zip(other.source()).is_some_and(|(one, other)| one.stored == other.stored);
        let (one, other) = (&self.outline, &other.outline);
        is_the_same_duel
            && (one.escape_worth, one.has_win_worth, &one.recovery)
                == (other.escape_worth, other.has_win_worth, &other.recovery)
    }
}
