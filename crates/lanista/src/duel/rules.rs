use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde_json::Value;

use super::{Branch, Choices, Duel, Fighter, Mix, Moves, Outline, Roll, Situation, Teller, Word, Written};
use crate::{ByName, Error, PerSide, Result, Side, text};

const MOST_ATTRIBUTES: usize = 12;

/// Any rules: built in, from a file of either version, or your own [`Duel`]. It is cheap to clone.
#[derive(Clone)]
pub struct Rules {
    duel: Arc<dyn Duel>,
    /// The solver's inner loops read it, and a copy spares them a call.
    outline: Arc<Outline>,
}

// A duel's answers depend only on what it is given, so a panic leaves nothing half changed. Games and rosters hold
// rules, and release 0.1.0 let them cross `catch_unwind`.
impl UnwindSafe for Rules {}
impl RefUnwindSafe for Rules {}

/// The life that one side takes from the other in a turn. It decides how far the solver first looks, and what it
/// warns of, but never what an answer is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) hardest: u32,
    pub(crate) usual: f64,
    /// Against a foe who keeps away.
    pub(crate) slowest: u32,
}

/// What a kind of rules can say about a move that the solver recommends.
pub(crate) struct Advice {
    /// What to think about, without giving the move away.
    pub(crate) thought: String,
    pub(crate) reason: String,
}

/// What a move will do from where a bout stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub(crate) effect: String,
    /// The same in about 20 characters.
    pub(crate) brief: String,
}

/// What the built-in kinds of rules add to [`Duel`].
pub(crate) trait Extras {
    /// The rules in full, as a record stores them.
    fn stored(&self) -> Option<Value> {
        None
    }

    /// Where in the rule file its scripts have comments.
    fn comments_in_scripts(&self) -> Vec<std::ops::Range<usize>> {
        Vec::new()
    }

    /// What runs but cannot be meant, in these `rules` as such or when some of these `fighters` meet.
    fn warnings(&self, _rules: &Rules, _fighters: &PerSide<Vec<Fighter>>) -> Vec<Error> {
        Vec::new()
    }

    /// The attributes without which a side can never make this move.
    fn equipment_for(&self, _index: usize) -> Vec<usize> {
        Vec::new()
    }

    /// Reads the value of an attribute that is dice.
    fn dice(&self, _formula: &str) -> Result<Roll> {
        Err(Error::invalid("these rules read no dice"))
    }

    /// Draws the move of a named habit, where a seed must mean more than one draw among its weights.
    fn choose(
        &self,
        _habit: usize,
        _at: &Situation<'_>,
        _side: Side,
        _available: Moves,
        _teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        None
    }

    /// All that `fighter` can be once he has recovered from a win, with the chance of each. A teller draws one.
    fn recoveries(&self, fighter: &Fighter, _teller: Option<&mut Teller<'_>>) -> Result<Vec<(Fighter, f64)>> {
        Ok(vec![(fighter.clone(), 1.0)])
    }

    /// Whether one of the outline's rewards is on offer to him then.
    fn offers(&self, _reward: usize, _fighter: &Fighter) -> Result<bool> {
        Ok(false)
    }

    /// What that reward can make of him.
    fn rewarded(
        &self,
        _reward: usize,
        fighter: &Fighter,
        _teller: Option<&mut Teller<'_>>,
    ) -> Result<Vec<(Fighter, f64)>> {
        Ok(vec![(fighter.clone(), 1.0)])
    }

    /// These rules, with recovery that follows a plan of training.
    fn with_training(&self, _plan: &ByName<u32>) -> Result<Rules> {
        Err(Error::invalid("these rules have no training").suggest("their rewards, if any, are chosen by the tactic"))
    }

    /// The points of life that a win gives back, where that is a plain roll.
    fn recovery_points(&self) -> Option<(u32, u32)> {
        None
    }

    /// These rules, with a recovery of `least` to `most` points, and how a rule file says so.
    fn with_recovery(&self, _least: u32, _most: u32) -> Result<(Rules, String)> {
        Err(Error::invalid("the recovery of these rules cannot be changed"))
    }

    fn pace(&self, _fighters: &PerSide<Fighter>, _striker: Side) -> Option<Pace> {
        None
    }

    /// The fighters who audit these rules, if not their own.
    fn auditors(&self) -> &'static [&'static str] {
        &[]
    }

    /// Advice about a habit that these rules lack.
    fn where_to_find(&self, _habit: &str) -> Option<String> {
        None
    }

    /// What a move of `side` will do, where the rules have better words than its outcomes give. `foe` is a name.
    fn forecast(&self, _at: &Situation<'_>, _side: Side, _chosen: usize, _foe: &str) -> Option<Forecast> {
        None
    }

    /// Lines of fixed width for the page of rules.
    fn reference(&self, _at: &Situation<'_>, _names: &PerSide<String>) -> Vec<String> {
        Vec::new()
    }

    /// `labels` are those of the moves.
    fn advise(&self, _at: &Situation<'_>, _best: usize, _foe_mix: &Mix, _labels: &[String]) -> Option<Advice> {
        None
    }
}

impl Extras for () {}

impl Rules {
    /// Your own kind of duel. Fails if its outline does not hold together.
    pub fn new(duel: impl Duel) -> Result<Self> {
        let Outline { attributes, life, moves, gauges, escape_worth, turn_limit, .. } = duel.outline();
        let flaws = [
            (attributes.len() > MOST_ATTRIBUTES, "it has more than 12 attributes"),
            (
                attributes.get(*life).is_none_or(|life| life.least < 1),
                "its life must be an attribute that starts from 1",
            ),
            (!(1..=Moves::MOST).contains(&moves.len()), "it must have from 1 to 32 moves"),
            (
                gauges.iter().any(|gauge| !(gauge.least..=gauge.most).contains(&gauge.start)),
                "a gauge starts out of range",
            ),
            (!(0.0..=1.0).contains(escape_worth), "an escape must be worth from 0 to 1"),
            (*turn_limit == Some(0), "a turn limit starts from 1"),
        ];
        match flaws.into_iter().find(|(found, _)| *found) {
            Some((_, flaw)) => Err(Error::in_rules(format!("the duel's outline is wrong: {flaw}"))),
            None => Ok(Self::unchecked(duel)),
        }
    }

    pub(crate) fn unchecked(duel: impl Duel) -> Self {
        Self { outline: Arc::new(duel.outline().clone()), duel: Arc::new(duel) }
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    #[inline]
    pub(crate) fn duel(&self) -> &dyn Duel {
        &*self.duel
    }

    pub(crate) fn extras(&self) -> &dyn Extras {
        self.duel.extras()
    }

    pub(crate) fn kind<T: Duel>(&self) -> Option<&T> {
        (self.duel() as &dyn Any).downcast_ref()
    }

    /// What runs but cannot be meant, such as a test that is always true. Each has its line, and the likely meaning.
    pub fn warnings(&self) -> Vec<Error> {
        self.extras().warnings(self, &PerSide::from_fn(|side| self.outline.own_fighters(side)))
    }

    /// The warnings as notices, for a question in which some of these `fighters` meet.
    pub(crate) fn notices_for(&self, fighters: &PerSide<Vec<Fighter>>) -> Vec<String> {
        self.extras().warnings(self, fighters).iter().map(Error::as_warning).collect()
    }

    /// The same rules, for one who plays only to win and gives nothing for an escape.
    pub(crate) fn played_to_win(&self) -> Self {
        Self { outline: Arc::new(Outline { escape_worth: 0.0, ..self.outline().clone() }), duel: self.duel.clone() }
    }

    /// Checks a fighter, such as `"20/16/5/d8+3/1"`, against these rules. `7 of 20` is a part that is wounded or spent.
    pub fn fighter(&self, written: impl Into<Written>) -> Result<Fighter> {
        let (Written(written), attributes) = (written.into(), &self.outline.attributes);
        let part = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let parts: Vec<String> = match &written {
            Value::Object(named) => attributes.iter().filter_map(|each| named.get(&each.name)).map(part).collect(),
            Value::Array(listed) => listed.iter().map(part).collect(),
            other => part(other).splitn(MOST_ATTRIBUTES + 2, '/').map(str::to_owned).collect(),
        };
        let unreadable = |error: Error| match error.suggestion() {
            Some(_) => error,
            None => error.suggest(self.how_to_write_a_fighter()),
        };
        if parts.len() != attributes.len() {
            return Err(unreadable(Error::invalid(format!("{} is not a fighter", text::quoted(&part(&written))))));
        }
        let values = parts.iter().enumerate().map(|(attribute, part)| {
            self.attribute_value(attribute, part.split_once(" of ").map_or(part, |(_, full)| full))
        });
        let mut fighter = Fighter::new(attributes, values.collect::<Result<Vec<_>>>().map_err(unreadable)?);
        for (attribute, part) in parts.iter().enumerate() {
            let Some((left, _)) = part.split_once(" of ") else { continue };
            fighter.now[attribute] = self.attribute_value(attribute, left)?.0;
            if attributes[attribute].dice || fighter.now[attribute] > fighter.full[attribute] {
                return Err(Error::invalid(format!("{} cannot be {}", attributes[attribute].name, text::quoted(part)))
                    .suggest("write what is left and then the full number, as in 7 of 20"));
            }
        }
        Ok(fighter)
    }

    fn how_to_write_a_fighter(&self) -> String {
        let example = self.outline.you.as_ref().map(|you| format!(", as in {}", you.median()));
        format!("write {}{}", self.outline.fighter_form(), example.unwrap_or_default())
    }

    /// Reads one attribute: a whole number, a name from the rules' tables, or dice if it is dice.
    pub(crate) fn attribute_value(&self, index: usize, written: &str) -> Result<(i32, Option<Word>)> {
        let (attribute, written) = (&self.outline.attributes[index], text::trimmed(written));
        if attribute.dice {
            let roll = self
                .extras()
                .dice(written)
                .map_err(|error| error.within(crate::ErrorKind::Invalid, &attribute.name))?;
            return Ok((0, Some(Word::Dice(roll))));
        }
        if let Some(number) = text::signed_number(written) {
            return Ok((attribute.checked(number)?, None));
        }
        let names = &self.outline.named_numbers;
        match names.iter().find(|(name, _)| text::same_word(name, written)) {
            Some((name, number)) => Ok((attribute.checked((*number).into())?, Some(Word::Name(name.clone())))),
            None => {
                let error =
                    Error::invalid(format!("{} is {}, not a whole number", attribute.name, text::quoted(written)));
                Err(match self.extras().dice(written) {
                    Ok(_) => error.suggest("give a number: only an attribute listed in the rules' `dice` can be dice"),
                    Err(_) if names.is_empty() => error,
                    Err(_) => {
                        let names = text::suggestion(written, names.iter().map(|(name, _)| name.as_str()));
                        error.suggest(format!("write a whole number, or a name from the rules' tables: {names}"))
                    }
                })
            }
        }
    }

    /// The moves of `side`, if they are few enough.
    #[inline]
    pub(crate) fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        let moves = self.duel.available(at, side)?;
        if moves.len() > Moves::MOST_AVAILABLE || moves.end() > self.outline.moves.len() {
            let (count, most) = (moves.len(), Moves::MOST_AVAILABLE);
            return Err(Error::in_rules(format!("{count} moves are available at once {}", self.describe(at)))
                .suggest(format!("keep to {most}, with `when` or `side`")));
        }
        Ok(moves)
    }

    /// Replaces `branches` with what can come of a turn.
    pub(crate) fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        branches.clear();
        self.duel.outcomes(at, moves, branches)?;
        self.check_all(at, branches)
    }

    pub(crate) fn openings(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        branches.clear();
        self.duel.openings(at, branches)?;
        self.check_all(at, branches)
    }

    fn check_all(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        let total: f64 = branches.iter().map(|branch| if branch.chance < 0.0 { f64::NAN } else { branch.chance }).sum();
        if total.is_nan() || (total - 1.0).abs() > 1e-9 {
            return Err(Error::in_rules(format!("the chances of a turn add up to {total} {}", self.describe(at))));
        }
        branches.retain(|branch| branch.chance > 0.0);
        branches.iter_mut().try_for_each(|branch| self.check(at, branch))
    }

    /// Holds healing to a fighter's full life.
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
        write!(f, "Rules({})", self.extras().stored().unwrap_or_default())
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let play = |rules: &Self| (rules.outline.training.clone(), rules.outline.escape_worth);
        let same_file = || self.extras().stored().is_some_and(|stored| Some(stored) == other.extras().stored());
        Arc::ptr_eq(&self.outline, &other.outline) || (play(self) == play(other) && same_file())
    }
}
