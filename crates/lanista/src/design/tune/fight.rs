//! Changes the hero, a named number or the foe of a fight, as little as meets a target.

use schemars::JsonSchema;
use serde::Serialize;

use super::search::{Knob, Search};
use super::{Aim, Candidate, Goal, SingleMove, Steps, WORK_OF_A_TRIAL};
use crate::design::table::notices;
use crate::design::variable::{Variable, in_json, with_numbers};
use crate::design::{Datum, Roster};
use crate::duel::{Change, Fighter, LARGEST, Player, Rolls, Rules};
use crate::number::Number;
use crate::odds::{Cell, Chance, Effort, Figure, Mean, Meter, Pairings, Question, Watch, map_all};
use crate::{Error, Result, Side};

/// Reading the rules again, with other numbers, is counted as this much work.
const WORK_OF_READING_RULES: f64 = 1e5;

/// A fight that has been changed to meet a target.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedFight {
    /// The figure that was aimed at, and the value that it was to have.
    pub goal: Goal,
    pub target: f64,
    pub tactic: String,
    /// It is empty if the fight is best left as it is.
    pub changes: Vec<Alteration>,
    /// Their `fighter` is the hero. Against several foes, their figures are means.
    pub before: Candidate,
    pub after: Candidate,
    /// False if the target is out of reach. `after` is then the nearest that was found.
    pub reached: bool,
    pub notices: Vec<String>,
}

/// A change to one attribute or named number. A rolled attribute keeps its dice, and its middle value is given.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Alteration {
    pub name: String,
    pub before: serde_json::Number,
    pub after: serde_json::Number,
}

/// A hero and his foes.
struct Fight {
    rules: Rules,
    hero: Fighter,
    foes: Vec<(Fighter, Player)>,
}

impl Fight {
    fn of(question: &Question, roster: Option<&Roster>) -> Result<Self> {
        let Some(roster) = roster else {
            let terms = question.terms()?;
            let foes = terms
                .contenders(0)?
                .into_iter()
                .map(|foe| Ok((foe.rolls.unrolled(), terms.rules.stand_in(&foe.habit)?)));
            return Ok(Self {
                foes: foes.collect::<Result<_>>()?,
                hero: terms.you.unrolled(),
                rules: question.rules.clone(),
            });
        };
        let hero =
            roster.hero(question.you.as_ref().ok_or_else(|| Error::invalid("no hero is given to meet the roster"))?)?;
        let others = roster.characters().iter().zip(roster.opponents()?).filter(|(character, _)| **character != hero);
        let foes: Vec<_> = others.map(|(character, opponent)| (character.fighter.clone(), opponent)).collect();
        if foes.is_empty() {
            return Err(Error::invalid("the roster has no one for the hero to meet"));
        }
        Ok(Self { rules: roster.rules().clone(), hero: hero.fighter, foes })
    }

    /// The value of a variable, and the change that one point of its knob makes.
    fn value_and_step(&self, variable: &Variable) -> (Number, Number) {
        let value = match variable {
            Variable::Attribute(Side::You, index) => self.hero.now[*index].into(),
            Variable::Attribute(Side::Foe, index) => self.foes[0].0.now[*index].into(),
            Variable::Number(name) => self.rules.outline().numbers[name],
        };
        (value, value.step())
    }

    fn knob(&self, variable: &Variable) -> Knob {
        let (outline, (value, step)) = (self.rules.outline(), self.value_and_step(variable));
        match *variable {
            Variable::Attribute(Side::You, index) => {
                Knob { helps: true, ..Knob::of_attribute(outline, &self.hero, index) }
            }
            Variable::Attribute(Side::Foe, index) => Knob::of_attribute(outline, &self.foes[0].0, index),
            Variable::Number(_) => {
                let steps = value.over(step).map_or(0, Number::floor).clamp((-LARGEST).into(), LARGEST.into());
                Knob::of_number(steps as i32)
            }
        }
    }

    /// The value of a variable, once its knob has been moved by so many `points`.
    fn moved(&self, variable: &Variable, points: i32) -> Number {
        let (value, step) = self.value_and_step(variable);
        step.times(points.into()).and_then(|change| value.plus(change)).unwrap_or(value)
    }

    /// The same, with each variable moved by so many points. An attribute of the foe's moves in every foe.
    fn changed(&self, moves: &[(&Variable, i32)]) -> Result<Self> {
        let rules = with_numbers(
            &self.rules,
            moves.iter().map(|&(variable, points)| (variable, self.moved(variable, points))),
        )?;
        let changed = |fighter: &Fighter, side: Side| {
            // He may have an attribute by the name of a number, so the new rules read him anew.
            let mut rolls =
                Rolls::from(if rules == self.rules { fighter.clone() } else { rules.fighter(fighter.in_full())? });
            for &(variable, points) in moves {
                if let Variable::Attribute(owner, index) = *variable
                    && owner == side
                {
                    rolls = rolls.changed(index, Change::By(points.into()))?;
                }
            }
            Ok(rolls.unrolled())
        };
        let foes =
            self.foes.iter().map(|(foe, opponent)| Ok((changed(foe, Side::Foe)?, *opponent))).collect::<Result<_>>()?;
        Ok(Self { hero: changed(&self.hero, Side::You)?, foes, rules })
    }

    /// The hero with each of `tactics`, and his mean figures.
    fn judge(
        &self,
        figure: Figure,
        (tactics, slips): (&[Player], f64),
        effort: Effort,
        meter: &Meter<'_>,
    ) -> Result<Vec<Candidate>> {
        let (rules, yours, foes) = (&self.rules, std::slice::from_ref(&self.hero), &self.foes[..]);
        let mean = |cells: Vec<Cell>| {
            let mean = |datum: fn(&Cell) -> Datum| Datum::mean(&cells.iter().map(datum).collect::<Vec<_>>());
            let amount = |mean: Datum| Some(Mean::new(mean.value()?, mean.margin()));
            let chance = mean(|cell| Datum::Chance(cell.chance)).chance().unwrap_or_default();
            let [cost, length] = [mean(|cell| cell.cost.into()), mean(|cell| cell.length.into())].map(amount);
            Candidate::new(self.hero.clone(), Cell { chance, cost, length })
        };
        Ok(Pairings { figure, rules, tactics, slips, yours, foes, effort }
            .all(meter)?
            .into_iter()
            .flatten()
            .map(mean)
            .collect())
    }
}

/// Finds the least change that meets the aim, to whatever that names: attributes of either side, and named numbers.
///
/// Of the `question` it takes the rules, the two fighters and the opponent. With a `roster`, your fighter may be a name
/// in that, and he meets all its other characters.
pub fn tune_fight(question: &Question, roster: Option<&Roster>, aim: &Aim, watch: Watch<'_>) -> Result<TunedFight> {
    let (fight, target, steps) = (Fight::of(question, roster)?, aim.needed_target()?, Steps::new(aim.meter(watch)?));
    let (outline, (tactic, slips), count) = (fight.rules.outline(), aim.player(&fight.rules)?, fight.foes.len());
    let mut variables = aim.variables(outline)?;
    if variables.is_empty() {
        variables.extend(
            aim.changeable(outline, &fight.foes[0].0)?.into_iter().map(|index| Variable::Attribute(Side::Foe, index)),
        );
    }
    let knobs: Vec<_> = variables.iter().map(|variable| fight.knob(variable)).collect();
    let moves = |setting: &[i32]| -> Vec<_> {
        variables.iter().zip(setting.iter().zip(&knobs).map(|(value, knob)| value - knob.value)).collect()
    };
    let figures = |fight: &Fight, effort, meter: &Meter<'_>| {
        Ok(fight.judge(target.goal.figure(), (&[tactic], slips), effort, meter)?.swap_remove(0))
    };
    let judge = |settings: &[Vec<i32>]| {
        let meter = steps.next(settings.len() * count);
        map_all(settings, |setting| {
            let meter = meter.one_of(settings.len(), WORK_OF_A_TRIAL);
            meter.part(0.0).advance(WORK_OF_READING_RULES)?;
            let tried = fight.changed(&moves(setting)).and_then(|fight| figures(&fight, Effort::Search, &meter));
            // Nothing is known of values that the rules cannot take.
            let unknown = Chance { low: f64::MIN, high: f64::MAX, margin: None };
            Ok(Error::unless_cancelled(tried)?.map_or(unknown, |candidate| target.level_of(&candidate)))
        })
    };
    let before = figures(&fight, Effort::Show, &steps.next(count))?;
    let moves = moves(&Search::new(&judge, &steps, &knobs, target.level_of(&before), target).run()?);
    let (tuned, habits) = (fight.changed(&moves)?, SingleMove::habits(outline, &fight.hero));
    let mut after = figures(&tuned, Effort::Show, &steps.next(count))?;
    let singly = tuned.judge(Figure::Win, (&habits, slips), Effort::Search, &steps.next(habits.len() * count))?;
    after.best_single_move =
        SingleMove::best_of(&fight.rules, habits.into_iter().zip(singly.iter().map(Candidate::chance)));
    let alteration = |&(variable, points): &(&Variable, i32)| Alteration {
        name: variable.name(outline),
        before: in_json(fight.moved(variable, 0)),
        after: in_json(fight.moved(variable, points)),
    };
    let chances = [before.chance(), after.chance()].into_iter();
    let notices = notices(&tuned.rules, std::slice::from_ref(&tuned.hero), &tuned.foes, tactic, chances)?;
    Ok(TunedFight {
        goal: target.goal,
        target: target.value,
        tactic: fight.rules.player_name(tactic).to_owned(),
        changes: moves.iter().filter(|(_, points)| *points != 0).map(alteration).collect(),
        reached: target.is_met_by(&after),
        before,
        after,
        notices: [roster.map(Roster::notices).unwrap_or_default(), &notices].concat(),
    })
}
