use std::path::{Path, PathBuf};

use lanista::balance::{Aim, Candidate, TunedFoes, TunedRecovery, TunedRoster, tune_foes, tune_recovery, tune_roster};
use lanista::gladiators::{Fighter, Rules, Training};
use lanista::solve::{Question, Tactic};
use lanista::text::{chance, percent};

use super::odds::describe;
use super::rules::RulesFlag;
use crate::columns::{row, table};
use crate::failure::Result;
use crate::{console, files};

/// Find the monsters, or the recovery, that give a hero the chance you want
///
/// With a roster, it writes a new one with the smallest changes that meet each monster's target. With --bouts, it
/// finds the recovery for that many wins in a row. With neither, it lists foes that the hero beats that often.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lanista tune cast.csv --hero Marcus --target 70% --out tuned.csv
  lanista tune --hero 5/10/10 --target 70%
  lanista tune --bouts 3 --target 50%")]
pub struct Args {
    /// A roster, as CSV, .xlsx or .ods. A column named `target` gives a monster a target of his own
    #[arg(requires = "hero")]
    roster: Option<PathBuf>,
    /// Which sheet of a workbook is the roster [default: the one with a roster's headings]
    #[arg(long, value_name = "NAME", requires = "roster")]
    sheet: Option<String>,
    /// A name in the roster, or a fighter such as 5/10/10
    #[arg(long, visible_alias = "you", required_unless_present = "bouts")]
    hero: Option<String>,
    /// The hero's chance of winning, as 70% or 0.7
    #[arg(long, value_name = "CHANCE", value_parser = chance, required_unless_present = "roster")]
    target: Option<f64>,
    /// How near to a target is near enough
    #[arg(long, value_name = "CHANCE", value_parser = chance, default_value = "1%")]
    within: f64,
    /// Where to write the new roster, as CSV [default: beside the old, as NAME-tuned.csv, if that is free]
    #[arg(long, value_name = "FILE", requires = "roster")]
    out: Option<PathBuf>,
    /// Tune the recovery, for this many wins in a row
    #[arg(long, value_name = "N", conflicts_with = "roster")]
    bouts: Option<u32>,
    /// With --bouts, the points for strength/dexterity after each win, such as 1/0
    #[arg(long, value_name = "PLAN", requires = "bouts")]
    training: Option<Training>,
    /// How the foes choose, when there is no roster to say
    #[arg(long, value_name = "HABIT", conflicts_with = "roster")]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RulesFlag,
    /// How the hero plays: best, random, or one manoeuvre always
    #[arg(long, default_value = "best")]
    tactic: Tactic,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (rules, mut aim) = (self.rules.load()?, Aim::default());
        (aim.target, aim.within, aim.tactic) = (self.target, self.within, self.tactic);
        if let (Some(roster), Some(hero)) = (&self.roster, &self.hero) {
            return self.roster(roster, hero, &rules, aim);
        }
        match (self.hero.as_deref().map(str::parse::<Fighter>).transpose()?, self.bouts) {
            (Some(hero), None) => {
                let tuned = console::with_progress(|progress| {
                    tune_foes(&rules, hero, self.opponent.as_deref(), aim, progress)
                })?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || foes_report(hero, &tuned))
            }
            (hero, bouts) => {
                let mut question = Question::new(&rules);
                (question.you, question.opponent, question.training) = (hero, self.opponent, self.training);
                let tuned =
                    console::with_progress(|progress| tune_recovery(&question, bouts.unwrap_or(0), aim, progress))?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || recovery_report(&tuned))
            }
        }
    }

    fn roster(&self, path: &Path, hero: &str, rules: &Rules, aim: Aim) -> Result {
        let roster = files::roster(path, self.sheet.as_deref(), rules)?;
        self.out.as_deref().map(files::check_named_for_csv).transpose()?;
        let tuned =
            console::with_progress(|progress| tune_roster(&roster, rules, hero, aim, progress)).map_err(|error| {
                if error.kind() == lanista::ErrorKind::Roster { files::in_roster(path, &error) } else { error.into() }
            })?;
        let out = self.out.clone().unwrap_or_else(|| files::unused_beside(path, "-tuned", "csv".as_ref()));
        files::write_output(&out, &files::for_spreadsheets(&tuned.csv), &[path, &self.rules.name])?;
        console::further_notices(roster.notices(), &tuned.notices);
        console::report(self.json, &tuned, || roster_report(&tuned))?;
        console::notice(format!("Wrote {}", out.display()));
        Ok(())
    }
}

fn roster_report(tuned: &TunedRoster) -> String {
    let mut rows = vec![row!["Monster", "Target", "Was", "Chance", "Now", "Chance"]];
    rows.extend(tuned.monsters.iter().map(|monster| {
        let (target, Candidate { fighter, win, .. }) =
            (monster.target.map(|target| percent(target, 1)), monster.before);
        let (after, remark) = (monster.after, if monster.reached { "" } else { "out of reach" });
        row![
            monster.name,
            target.unwrap_or_default(),
            fighter,
            percent(win, 1),
            after.fighter,
            percent(after.win, 1),
            remark
        ]
    }));
    let advice = match tuned.monsters.iter().all(|monster| monster.reached) {
        true => "",
        false => {
            "\nWhere a target is out of reach, the nearest that was found is given.\n\
                  Try another habit, a wider --within, or tune the new roster again.\n"
        }
    };
    let (name, fighter) = (&tuned.hero.name, tuned.hero.fighter.to_string());
    let hero = if *name == fighter { fighter } else { format!("{name} ({fighter})") };
    format!("The chance that {hero} wins, with {}:\n\n{}{advice}", describe(tuned.tactic), table(&rows, 1))
}

fn foes_report(hero: Fighter, tuned: &TunedFoes) -> String {
    let (target, tactic) = (percent(tuned.target, 1), describe(tuned.tactic));
    let rows: Vec<_> = tuned.foes.iter().map(|foe| row![foe.fighter, percent(foe.win, 1)]).collect();
    let heading = match tuned.reached {
        true => format!("With {tactic}, {hero} beats these foes about {target} of the time"),
        false => format!("For {hero} with {tactic}, {target} is out of reach among the foes tried. The nearest is"),
    };
    format!("{heading}:\n\n{}", table(&rows, 1))
}

fn recovery_report(tuned: &TunedRecovery) -> String {
    let TunedRecovery { bouts, points, .. } = tuned;
    let (target, win, tactic) = (percent(tuned.target, 1), percent(tuned.win, 2), describe(tuned.tactic));
    let verdict = if tuned.reached || !tuned.nearby.is_empty() {
        format!("Nearest to {target}")
    } else {
        format!("{target} is out of reach by recovery alone. Nearest")
    };
    let rows: Vec<_> =
        tuned.nearby.iter().map(|odds| row![format!("recovery {}", odds.points), percent(odds.win, 2)]).collect();
    let nearby =
        if rows.is_empty() { String::new() } else { format!("\nOn either side of the target:\n\n{}", table(&rows, 1)) };
    format!(
        "{verdict}: with recovery.points = \"{points}\", {tactic} wins {bouts} in a row {win} of the time.\n{nearby}"
    )
}
