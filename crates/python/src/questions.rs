//! One function for each of the designer's questions.

use lanista::Side;
use lanista::design::{self, Aim, Report, Summary, SweepQuestion, Table, TableQuestion, TuneQuestion, Tuned};
use lanista::duel::Written;
use lanista::odds::{Accuracy, Question};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::faults::arguments;
use crate::inputs::{Roster, Rules};
use crate::waiting::wait_for;

/// An answer as JSON, and as it is shown.
#[pyclass(frozen, get_all, module = "lanista._native")]
pub struct Answer {
    /// The name of its type in the engine's schema.
    name: &'static str,
    json: String,
    text: String,
    html: String,
}

impl Answer {
    fn new(name: &'static str, answer: &impl Serialize, summary: &Summary) -> Self {
        Self { name, json: to_json(answer), text: summary.to_text(), html: summary.to_html() }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer has only text keys")
}

/// The arguments of any question. Each reads those that its function in Python takes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    question: Question,
    aim: Aim,
    bouts: Option<u32>,
    vary: Vec<String>,
    target: Option<f64>,
    audit: bool,
    heroes: Vec<String>,
    matches: Vec<Written>,
}

impl Asked {
    fn read(rules: &Rules, json: &str) -> PyResult<Self> {
        let mut asked: Self = arguments(json)?;
        asked.question.rules = rules.rules.clone();
        Ok(asked)
    }

    fn accuracy(&self) -> Accuracy {
        Accuracy::new(self.question.method, self.question.margin, self.question.seed)
    }
}

#[pyfunction]
pub fn odds(py: Python<'_>, rules: &Rules, asked: &str) -> PyResult<Answer> {
    let Asked { question, .. } = Asked::read(rules, asked)?;
    wait_for(py, move |watch| {
        let odds = question.odds_with(watch)?;
        Ok(Answer::new("Odds", &odds, &Summary::of_odds(&question, &odds)?))
    })
}

#[pyfunction]
pub fn career(py: Python<'_>, rules: &Rules, asked: &str) -> PyResult<Answer> {
    let Asked { question, bouts, .. } = Asked::read(rules, asked)?;
    wait_for(py, move |watch| {
        let career = question.career_with(bouts.unwrap_or_default(), watch)?;
        Ok(Answer::new("CareerOdds", &career, &Summary::of_career(&question, &career)?))
    })
}

#[pyfunction]
pub fn sweep(py: Python<'_>, rules: &Rules, asked: &str) -> PyResult<Answer> {
    let Asked { question, vary, target, bouts, audit, .. } = Asked::read(rules, asked)?;
    let mut asked = SweepQuestion::new(question, vary);
    (asked.target, asked.bouts, asked.audit) = (target, bouts, audit);
    wait_for(py, move |watch| {
        let sweep = design::sweep(&asked, watch)?;
        Ok(Answer::new("Sweep", &sweep, &Summary::of_sweep(Report::of_sweep(&asked, &sweep)?)))
    })
}

#[pyfunction]
pub fn balance(py: Python<'_>, rules: &Rules, asked: &str, roster: Option<&Roster>) -> PyResult<Answer> {
    let (asked, roster) = (Asked::read(rules, asked)?, roster.map(|read| read.roster.clone()));
    let mut table = TableQuestion::default();
    table.accuracy = asked.accuracy();
    let Question { rules, tactic, slips, opponent, detail, .. } = asked.question;
    (table.heroes, table.tactic, table.slips, table.opponent, table.detail) =
        (asked.heroes, tactic, slips, opponent, detail);
    wait_for(py, move |watch| {
        let table = match &roster {
            Some(roster) => Table::asked(roster, &table, watch)?,
            None => Table::of_rules(&rules, &table, watch)?,
        };
        Ok(Answer::new("BalanceTable", &table, &Summary::of_table(&table)))
    })
}

#[pyfunction]
pub fn tune(py: Python<'_>, rules: &Rules, asked: &str, roster: Option<&Roster>) -> PyResult<Answer> {
    let Asked { question, aim, bouts, .. } = Asked::read(rules, asked)?;
    let mut asked = TuneQuestion::new(question, aim);
    (asked.roster, asked.bouts) = (roster.map(|read| read.roster.clone()), bouts);
    wait_for(py, move |watch| {
        let tuned = design::tune(&asked, watch)?;
        let name = match tuned {
            Tuned::Roster(_) => "TunedRoster",
            Tuned::Foes(_) => "TunedFoes",
            Tuned::Fight(_) => "TunedFight",
            Tuned::Recovery(_) => "TunedRecovery",
        };
        Ok(Answer::new(name, &tuned, &Summary::of_tuning(&asked, &tuned)?))
    })
}

#[pyfunction]
pub fn audit(py: Python<'_>, rules: &Rules, asked: &str) -> PyResult<Answer> {
    let asked = Asked::read(rules, asked)?;
    wait_for(py, move |watch| {
        let rules = &asked.question.rules;
        let matches = asked.matches.iter().map(|written| rules.fighter_for(Side::You, written.clone()));
        let audit = design::audit_with(rules, &matches.collect::<Result<Vec<_>, _>>()?, asked.accuracy(), watch)?;
        Ok(Answer::new("Audit", &audit, &Summary::of_audit(&audit)))
    })
}

#[pyfunction]
pub fn grade(py: Python<'_>, rules: &Rules, asked: &str, habit: String) -> PyResult<Answer> {
    let Asked { question, .. } = Asked::read(rules, asked)?;
    wait_for(py, move |watch| {
        let grade = design::grade(&question, &habit, watch)?;
        Ok(Answer::new("Grade", &grade, &Summary::of_grade(&grade)))
    })
}

#[pyfunction]
pub fn policy(py: Python<'_>, rules: &Rules, asked: &str) -> PyResult<Answer> {
    let Asked { question, .. } = Asked::read(rules, asked)?;
    wait_for(py, move |watch| {
        let policy = design::policy(&question, watch)?;
        Ok(Answer::new("Policy", &policy, &Summary::of_policy(&policy)))
    })
}

#[pyfunction]
pub fn dice(py: Python<'_>, formula: String, rules: Option<&Rules>) -> PyResult<Answer> {
    let rules = rules.map(|read| read.rules.clone());
    wait_for(py, move |_| {
        let chances = design::dice(&formula, rules.as_ref())?;
        Ok(Answer::new("DiceChances", &chances, &Summary::of_dice(&formula, &chances)))
    })
}
