//! Gladiators behind the interface that every fight has.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use super::guide::Guide;
use super::habit::Stance;
use super::rules::{Phrase, Wording};
use super::{Exchange, Fighter, Habit, Manoeuvre, Rules, Training};
use crate::duel::{
    self, Advice, Attribute, Branch, Card, Choices, Duel, Extras, Forecast, Gauge, Holder, Moves, Outline, Pace,
    Situation, Teller,
};
use crate::{ByName, Error, PerSide, Result, Side, text};

pub(super) const STRENGTH: usize = 0;
pub(super) const CONSTITUTION: usize = 1;
pub(super) const DEXTERITY: usize = 2;

pub(super) static ATTRIBUTES: LazyLock<Arc<[Attribute]>> = LazyLock::new(|| {
    Fighter::ATTRIBUTES.iter().map(|(name, allowed)| Attribute::new(name, *allowed.start() as i32)).collect()
});

/// Its one gauge is the range.
pub(crate) struct Gladiators {
    pub(crate) rules: Rules,
    outline: Outline,
    habits: Vec<Habit>,
    /// What a career spends on strength and dexterity after each win.
    plan: Training,
}

impl Gladiators {
    /// `stranger` is a habit that the rules may not have. It comes after theirs.
    pub(super) fn new(rules: &Rules, stranger: Option<&Habit>, plan: Training) -> Self {
        let wording = rules.wording("");
        let card = |manoeuvre: Manoeuvre| Card {
            label: text::printable(wording.get(Phrase::of(manoeuvre))),
            pose: Some(manoeuvre.name().to_owned()),
            ..Card::new(manoeuvre.name())
        };
        let mut outline = Outline::new(ATTRIBUTES.to_vec(), CONSTITUTION, Manoeuvre::ALL.map(card).to_vec());
        outline.gauges.push(Gauge::new(
            "range",
            Holder::Both,
            rules.starting_range() as i32,
            1..=rules.greatest_range() as i32,
        ));
        let habits: Vec<_> = rules.habits().chain(stranger.map(|habit| ("", habit))).collect();
        habits.iter().for_each(|(name, habit)| outline.add_habit(name, habit.changes_with_the_turn()));
        let rung = |foe: &super::Contender| {
            vec![duel::Contender {
                name: foe.name.clone(),
                rolls: foe.rolls.into(),
                habit: foe.habit.clone(),
                intro: foe.intro.clone(),
            }]
        };
        outline.telling.for_all = lines(wording);
        outline.telling.for_foes =
            rules.wordings_for_foes().iter().map(|(foe, his_own)| (foe.clone(), lines(his_own))).collect();
        let outline = Outline {
            turn_limit: rules.turn_limit(),
            may_yield: rules.may_yield(),
            you: Some(rules.rolls().you.into()),
            foe: Some(rules.rolls().foe.into()),
            foe_names: rules.foe_names().to_vec(),
            foe_habit: rules.default_opponent().to_owned(),
            ladder: rules.ladder().iter().map(rung).collect(),
            turn_carries_over: true,
            life_has_no_cap: true,
            training: rules.recovery().training.then(|| plan.into()),
            ..outline
        };
        Self {
            rules: rules.clone(),
            outline,
            habits: habits.into_iter().map(|(_, habit)| habit.clone()).collect(),
            plan,
        }
    }

    /// Only the routine looks at a constitution, so elsewhere it is left unread.
    #[inline(always)]
    fn build(at: &Situation<'_>, side: Side) -> Fighter {
        Fighter {
            strength: at.attribute(side, STRENGTH) as u32,
            constitution: 0,
            dexterity: at.attribute(side, DEXTERITY) as u32,
        }
    }

    #[inline(always)]
    fn stance(&self, habit: &Habit, at: &Situation<'_>, side: Side) -> Stance<'_> {
        let fighter =
            Self::build(at, side).with_constitution(if habit.minds_wounds() { at.life(side) as u32 } else { 0 });
        Stance { rules: &self.rules, fighter, range: at.gauges()[0] as u32, turn: at.turn() }
    }

    #[inline]
    fn exchange(&self, at: &Situation<'_>, moves: Choices) -> Result<Exchange> {
        let (Some(you), Some(foe)) = (moves.you, moves.foe) else {
            return Err(Error::illegal("a gladiator cannot pass"));
        };
        let moves = PerSide { you: Manoeuvre::ALL[you], foe: Manoeuvre::ALL[foe] };
        Ok(Exchange::new(&self.rules, &PerSide::from_fn(|side| Self::build(at, side)), at.gauges()[0] as u32, moves))
    }
}

/// The labels that any fight has. The telling of a turn is the narrator's.
fn lines(wording: &Wording) -> BTreeMap<String, String> {
    use Phrase::*;
    let shared = [
        Title,
        Summary,
        You,
        Turn,
        TurnsLeft,
        Bout,
        Prompt,
        Invalid,
        Yes,
        No,
        Yield,
        Hint,
        Quit,
        Again,
        AgainPrompt,
        Damage,
    ];
    let names = [Strength, Constitution, Dexterity, Range].into_iter().chain(Manoeuvre::ALL.map(Phrase::of));
    let keys = shared
        .into_iter()
        .map(|phrase| (phrase.key().to_owned(), phrase))
        .chain(names.map(|phrase| (format!("the {}", phrase.key()), phrase)));
    let fixed = [("move", "manoeuvre"), ("pronouns", "he/him/his"), ("figures", "gladiators")]
        .map(|(key, line)| (key.to_owned(), line.to_owned()));
    keys.map(|(key, phrase)| (key, wording.get(phrase).to_owned())).chain(fixed).collect()
}

#[inline]
fn branch(exchange: &Exchange, chance: f64, wounds: PerSide<u32>) -> Branch {
    Branch::new(chance, &[exchange.range as i32])
        .wounding(Side::You, wounds.you as i32)
        .wounding(Side::Foe, wounds.foe as i32)
}

impl Duel for Gladiators {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn available(&self, _at: &Situation<'_>, _side: Side) -> Result<Moves> {
        Ok((0..Manoeuvre::ALL.len()).collect())
    }

    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        let exchange = self.exchange(at, moves)?;
        let possible = exchange.outcomes().into_iter().filter(|(chance, _)| *chance > 0.0);
        branches.extend(possible.map(|(chance, wounds)| branch(&exchange, chance, wounds)));
        Ok(())
    }

    fn weigh(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        _available: Moves,
        weights: &mut [f64],
    ) -> Result<()> {
        let habit = &self.habits[habit];
        weights.copy_from_slice(&habit.chances(self.stance(habit, at, side)));
        Ok(())
    }

    fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let exchange = self.exchange(at, moves)?;
        Ok(branch(&exchange, 1.0, exchange.wounds(exchange.is_dodged(teller.dice))))
    }

    fn extras(&self) -> &dyn Extras {
        self
    }
}

impl Extras for Gladiators {
    fn stored(&self) -> Option<Value> {
        Some(self.rules.document().clone()).filter(|_| self.habits.len() == self.rules.habits().count())
    }

    fn choose(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        _available: Moves,
        teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        let habit = &self.habits[habit];
        Some(Ok(habit.draw(self.stance(habit, at, side), teller.dice) as usize))
    }

    fn recoveries(
        &self,
        fighter: &duel::Fighter,
        _teller: Option<&mut Teller<'_>>,
    ) -> Result<Vec<(duel::Fighter, f64)>> {
        let (winner, points) = (Fighter::of(fighter), self.rules.recovery().points);
        let rested = |points| self.rules.recover_by_plan(winner, points, self.plan).into();
        Ok(points.values().map(|rolled| (rested(rolled), 1.0 / f64::from(points.faces()))).collect())
    }

    fn with_training(&self, plan: &ByName<u32>) -> Result<duel::Rules> {
        Ok(duel::Rules::unchecked(Self::new(&self.rules.with_training()?, None, plan.try_into()?)))
    }

    fn recovery_points(&self) -> Option<(u32, u32)> {
        Some(self.rules.recovery().points.values().into_inner())
    }

    fn with_recovery(&self, least: u32, most: u32) -> Result<(duel::Rules, String)> {
        let points = if least == most { most.to_string() } else { format!("{least}-{most}") };
        Ok((duel::Rules::from(&self.rules.changed(&json!({ "recovery": { "points": points } }))?), points))
    }

    fn pace(&self, fighters: &PerSide<duel::Fighter>, striker: Side) -> Option<Pace> {
        let (rules, striker) = (&self.rules, Fighter::of(&fighters[striker]));
        let hardest_at =
            |range| rules.damage(&striker, Manoeuvre::Bash, range).max(rules.damage(&striker, Manoeuvre::Stab, range));
        let usual = (1..=rules.greatest_range()).map(|range| f64::from(hardest_at(range))).sum::<f64>()
            / f64::from(rules.greatest_range());
        Some(Pace { hardest: rules.greatest_wound(&striker), usual, slowest: hardest_at(rules.greatest_range()) })
    }

    fn auditors(&self) -> &'static [&'static str] {
        &["5/10/10", "7/12/10", "8/16/12"]
    }

    fn where_to_find(&self, habit: &str) -> Option<String> {
        Rules::where_to_find(habit)
    }

    fn forecast(&self, at: &Situation<'_>, side: Side, chosen: usize, foe: &str) -> Option<Forecast> {
        let guide = Guide { rules: &self.rules, wording: self.rules.wording(foe) };
        Some(guide.forecast(&Self::build(at, side), at.gauges()[0] as u32, Manoeuvre::ALL[chosen]))
    }

    fn reference(&self, at: &Situation<'_>, names: &PerSide<String>) -> Vec<String> {
        let guide = Guide { rules: &self.rules, wording: self.rules.wording(&names.foe) };
        guide.reference(&PerSide::from_fn(|side| Self::build(at, side)), names)
    }

    fn advise(&self, at: &Situation<'_>, best: usize, foe_mix: &duel::Mix, labels: &[String]) -> Option<Advice> {
        let fighters = PerSide::from_fn(|side| Self::build(at, side).with_constitution(at.life(side) as u32));
        Some(super::advice::advise(&self.rules, fighters, at.gauges()[0] as u32, Manoeuvre::ALL[best], foe_mix, labels))
    }
}
