//! The charts of one bout, of a career, and of some dice.

use super::chart::{Chart, Shape};
use super::{ODDS, Report};
use crate::design::{Datum, DiceChances};
use crate::odds::{BoutPassed, CareerOdds, Mean, Odds, Question, Spread, Turns};
use crate::{Result, Side, text};

/// About the most rows of a spread, and of some dice.
const ROWS_OF_A_SPREAD: usize = 20;
const ROWS_OF_DICE: usize = 60;

impl Report {
    /// How a bout ends and, if they were asked for, its spreads. `odds` are the answer to `question`.
    pub fn of_odds(question: &Question, odds: &Odds) -> Result<Self> {
        let (outline, samples) = (question.rules.outline(), odds.detail_samples);
        let mut charts = vec![outcomes(odds, &outline.attributes[outline.life].name)];
        for side in Side::BOTH {
            let spreads = odds.left.iter().flat_map(|left| left[side].iter());
            // An attribute that he never has any of is not worth a chart.
            charts.extend(
                spreads
                    .filter(|(_, spread)| spread.mean != 0.0 || spread.chances.len() > 1)
                    .map(|(name, spread)| left(side, name, spread, samples)),
            );
        }
        charts.extend(odds.turns.as_ref().map(|turns| length(turns, samples)));
        charts.extend(Side::BOTH.into_iter().filter_map(|side| uses(side, odds)));
        Ok(Self { title: ODDS, lead: vec![question.in_words(None)? + "."], charts, notices: odds.notices.clone() })
    }

    /// How far a career gets, if that was asked for. `career` is the answer to `question`.
    pub fn of_career(question: &Question, career: &CareerOdds) -> Result<Self> {
        let (bouts, numbered) =
            (career.by_bout.as_deref().unwrap_or_default(), |place: usize| format!("Bout {}", place + 1));
        let passed =
            bouts.iter().enumerate().map(|(place, bout)| (numbered(place), vec![Datum::Chance(bout.chance())]));
        let mut charts =
            vec![Chart::new("by_bout", "Getting past each bout", Shape::Bars, "Bout", ["Chance"]).with_rows(passed)];
        charts.retain(|_| !bouts.is_empty());
        for (name, _) in bouts.first().into_iter().flat_map(|bout| bout.left.iter()) {
            let entering = |(place, bout): (usize, &BoutPassed)| {
                let spread = bout.left.get(name)?;
                Some((numbered(place + 1), vec![Datum::Amount(Mean::new(spread.mean, spread.margin))]))
            };
            let chart = Chart::new(
                &format!("by_bout.{name}"),
                &format!("Your {name} on entering each bout"),
                Shape::Bars,
                "Bout",
                ["Mean"],
            );
            charts.push(
                chart
                    .with_rows(bouts.iter().enumerate().filter_map(entering))
                    .saying("The mean, for those who get so far.".to_owned()),
            );
        }
        let lead = format!("{}: {}.", question.in_words(Some(career.bouts))?, career.chance().percent(2));
        Ok(Self { title: ODDS, lead: vec![lead], charts, notices: career.notices.clone() })
    }
}

impl DiceChances {
    pub(in crate::design) fn chart(&self, formula: &str) -> Chart {
        let title = format!("{} has a mean of {}", text::printable(formula), text::plain_number(self.mean, 4));
        Chart::histogram("dice", &title, "Value", &self.chances, ROWS_OF_DICE, None)
    }
}

impl Odds {
    /// Such as `A win costs 7.3 hp on the mean.` `life` is what the rules call that.
    pub(in crate::design) fn cost_in_words(&self, life: &str) -> Option<String> {
        self.mean_cost().map(|cost| format!("A win costs {cost} {life} on the mean."))
    }
}

fn outcomes(odds: &Odds, life: &str) -> Chart {
    let mut rows = vec![("You win", odds.win), ("You lose", odds.loss)];
    let others = [("Both die", odds.both_die), ("You escape", odds.escape), ("Draw", odds.draw - odds.escape)];
    rows.extend(others.into_iter().filter(|(_, chance)| *chance > crate::odds::TOLERANCE));
    let mut rows: Vec<_> =
        rows.into_iter().map(|(name, chance)| (name, vec![Datum::Chance(odds.chance_of(chance))])).collect();
    // The other figures describe a play that may be far from the best.
    if !odds.chance().is_one_figure() {
        rows = vec![(odds.measure.title(), vec![Datum::Chance(odds.chance())])];
    }
    let chart = Chart::new("outcomes", "How it ends", Shape::Bars, "Outcome", ["Chance"]);
    chart.with_rows(rows).saying(odds.cost_in_words(life).unwrap_or_default())
}

fn as_values(chances: &[(i32, f64)]) -> Vec<(f64, f64)> {
    chances.iter().map(|&(value, chance)| (value.into(), chance)).collect()
}

fn whose(side: Side) -> &'static str {
    if side == Side::You { "Your" } else { "The foe's" }
}

fn left(side: Side, name: &str, spread: &Spread, samples: Option<u64>) -> Chart {
    let mean = Mean::new(spread.mean, spread.margin);
    let if_won = spread.mean_if_won.filter(|_| side == Side::You).map(|mean| Mean::new(mean, spread.margin_if_won));
    let if_won = if_won.map(|mean| format!(", and {mean:.2} after a win")).unwrap_or_default();
    let (key, title) = (format!("left.{}.{name}", side.name()), format!("{} {name} at the end", whose(side)));
    Chart::histogram(&key, &title, name, &as_values(&spread.chances), ROWS_OF_A_SPREAD, samples)
        .saying(text::capitalised(&format!("{mean:.2} on the mean{if_won}.")))
}

fn length(turns: &Turns, samples: Option<u64>) -> Chart {
    let summary = match turns.mean {
        Some(mean) => format!("{:.2} turns on the mean.", Mean::new(mean, turns.margin)),
        None => format!("{} of the bouts never end.", crate::odds::Chance::share(turns.endless, samples)),
    };
    Chart::histogram("turns", "How long it lasts", "turns", &as_values(&turns.chances), ROWS_OF_A_SPREAD, samples)
        .saying(text::capitalised(&summary))
}

fn uses(side: Side, odds: &Odds) -> Option<Chart> {
    let (key, whose, uses) = (side.name(), whose(side), &odds.uses.as_ref()?[side]);
    let margin = |name: &str| odds.use_margins.as_ref().map(|margins| margins[side][name]);
    let rows = uses.iter().map(|(name, &times)| (name, vec![Datum::Amount(Mean::new(times, margin(name)))]));
    let chart =
        Chart::new(&format!("uses.{key}"), &format!("{whose} moves"), Shape::Bars, "Move", ["Times"]).with_rows(rows);
    Some(Chart { decimals: 2, ..chart.saying("How often each is made in a bout, on the mean.".to_owned()) })
}
