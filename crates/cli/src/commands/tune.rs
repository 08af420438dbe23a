use std::path::{Path, PathBuf};

use lanista::ByName;
use lanista::design::{
    Aim, SingleMove, TunedFoes, TunedRecovery, TunedRoster, for_spreadsheets, tune_foes, tune_recovery, tune_roster,
};
use lanista::duel::{Fighter, Rules};
use lanista::odds::{Chance, Question};
use lanista::text::{chance, percent};

use super::accuracy::AccuracyFlags;
use super::question::{describe, training_plan};
use crate::columns::{row, table};
use crate::failure::Result;
use crate::inputs::{RulesFlag, SheetFlags};
use crate::outputs::{Force, Kind, Output};
use crate::{console, files};

/// Find the monsters, or the recovery, that give a hero the chance you want
///
/// With a roster, it writes a new one with the smallest changes that meet each monster's target. With --bouts, it
/// finds the recovery for that many wins in a row. With neither, it lists foes that the hero beats that often.
#[derive(clap::Args)]
#[command(mut_arg("sheet", |sheet| sheet.requires("roster")), mut_arg("column", |column| column.requires("roster")))]
#[command(after_help = "Examples:
  lanista tune cast.csv --hero Marcus --target 70% --out tuned.csv
  lanista tune --hero 5/10/10 --target 70%
  lanista tune --rules d20 --hero hp=24 --target 60% --change hp
  lanista tune --bouts 3 --target 50%")]
pub struct Args {
    /// A roster, as CSV, .xlsx or .ods. A column named `target` gives a monster a target of his own
    #[arg(requires = "hero")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    sheet: SheetFlags,
    /// A name in the roster, or a fighter such as hp=30,potions=2
    #[arg(long, visible_alias = "you", required_unless_present = "bouts", allow_hyphen_values = true)]
    hero: Option<String>,
    /// The hero's chance of winning, as 70% or 0.7
    #[arg(long, value_name = "CHANCE", value_parser = chance, required_unless_present = "roster")]
    target: Option<f64>,
    /// How near to a target is near enough
    #[arg(long, value_name = "CHANCE", value_parser = chance, default_value = "1%")]
    within: f64,
    /// The attributes of a foe that may change, such as hp,armour [default: all that are plain numbers]
    #[arg(long, value_name = "ATTRIBUTES", value_delimiter = ',', conflicts_with = "bouts")]
    change: Vec<String>,
    /// Where to write the new roster, as CSV [default: beside the old, as NAME-tuned.csv, if that is free]
    #[arg(long, value_name = "FILE", requires = "roster")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Tune the recovery, for this many wins in a row
    #[arg(long, value_name = "N", conflicts_with = "roster")]
    bouts: Option<u32>,
    /// With --bouts, the points for strength/dexterity after each win, such as 1/0
    #[arg(long, value_name = "PLAN", value_parser = training_plan, requires = "bouts")]
    training: Option<ByName<u32>>,
    /// How the foes choose, when there is no roster to say
    #[arg(long, value_name = "HABIT", conflicts_with = "roster")]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RulesFlag,
    /// How the hero plays: best, random, a move whenever he can, or a habit that the rules name
    #[arg(long, default_value = "best")]
    tactic: String,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (rules, mut aim) = (self.rules.load()?, Aim::default().with_accuracy(self.accuracy.accuracy()));
        (aim.target, aim.within, aim.tactic, aim.change) =
            (self.target, self.within, self.tactic.clone(), self.change.clone());
        let tactic = way_to_win(&rules, &self.tactic);
        if let (Some(roster), Some(hero)) = (&self.roster, &self.hero) {
            return self.roster(roster, hero, &rules, &aim);
        }
        match (self.hero.as_deref().map(|hero| rules.fighter_for(lanista::Side::You, hero)).transpose()?, self.bouts) {
            (Some(hero), None) => {
                let tuned =
                    console::with_progress(|watch| tune_foes(&rules, &hero, self.opponent.as_deref(), &aim, watch))
                        .map_err(|error| self.rules.blame(error))?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || foes_report(&hero, &tactic, &tuned))
            }
            (hero, bouts) => {
                let mut question = Question::new(&rules);
                (question.you, question.opponent, question.training) =
                    (hero.as_ref().map(Into::into), self.opponent, self.training);
                let tuned = console::with_progress(|watch| tune_recovery(&question, bouts.unwrap_or(0), &aim, watch))
                    .map_err(|error| self.rules.blame(error))?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || recovery_report(&tactic, &tuned))
            }
        }
    }

    fn roster(&self, path: &Path, hero: &str, rules: &Rules, aim: &Aim) -> Result {
        let roster = self.sheet.roster(path, None, rules)?;
        let out = self.out.clone().unwrap_or_else(|| files::unused_beside(path, "-tuned", "csv".as_ref()));
        let output = Output::claim(&out, Kind::TunedRoster, self.force, &[path, &self.rules.name])?;
        let tuned = console::with_progress(|watch| tune_roster(&roster, hero, aim, watch)).map_err(|error| {
            if error.kind() == lanista::ErrorKind::Roster {
                files::in_roster(path, &error)
            } else {
                self.rules.blame(error)
            }
        })?;
        output.write(&for_spreadsheets(&tuned.csv))?;
        console::notices(&tuned.notices);
        console::report(self.json, &tuned, || roster_report(&way_to_win(rules, &self.tactic), &tuned))?;
        console::notice(format!("Wrote {}", out.display()));
        Ok(())
    }
}

const ABOUT_THE_SINGLE_MOVE: &str =
    "Players find the best single move first. Beside it is the chance of a hero who keeps to it.\n";

fn single_move(best: Option<&SingleMove>) -> String {
    best.map_or(String::new(), |best| format!("{} {}", best.name, best.chance()))
}

/// Unlike best play elsewhere, that of a search gives nothing for an escape, and the same for every win.
fn way_to_win(rules: &Rules, tactic: &str) -> String {
    match (rules.outline().may_escape || rules.outline().has_win_worth) && tactic.trim().eq_ignore_ascii_case("best") {
        true => "the play that wins most".to_owned(),
        false => describe(rules, tactic),
    }
}

fn roster_report(tactic: &str, tuned: &TunedRoster) -> String {
    let mut rows = vec![row!["Monster", "Target", "Was", "Chance", "Now", "Chance", "Best single move"]];
    rows.extend(tuned.monsters.iter().map(|monster| {
        let (before, after, remark) =
            (&monster.before, &monster.after, if monster.reached { "" } else { "out of reach" });
        let (target, single) = (
            monster.target.map(|target| percent(target, 1)).unwrap_or_default(),
            single_move(after.best_single_move.as_ref()),
        );
        let (was, now) =
            (before.fighter.differences_from(&after.fighter), after.fighter.differences_from(&before.fighter));
        row![monster.name, target, was, before.chance(), now, after.chance(), single, remark]
    }));
    let advice = match tuned.monsters.iter().all(|monster| monster.reached) {
        true => "",
        false => {
            "Where a target is out of reach, the nearest that was found is given.\n\
             Dice and habits are never changed, so try others, or a wider --within or --change.\n"
        }
    };
    let (name, fighter) = (&tuned.hero.name, tuned.hero.fighter.to_string());
    let hero = if *name == fighter { fighter } else { format!("{name} ({fighter})") };
    format!("The chance that {hero} wins, with {tactic}:\n\n{}\n{ABOUT_THE_SINGLE_MOVE}{advice}", table(&rows, 1))
}

fn foes_report(hero: &Fighter, tactic: &str, tuned: &TunedFoes) -> String {
    let (target, mut rows) = (percent(tuned.target, 1), vec![row!["Foe", "Chance", "Best single move"]]);
    rows.extend(
        tuned.foes.iter().map(|foe| row![foe.fighter, foe.chance(), single_move(foe.best_single_move.as_ref())]),
    );
    let heading = match tuned.reached {
        true => format!("With {tactic}, {hero} beats these foes about {target} of the time"),
        false => format!("For {hero} with {tactic}, {target} is out of reach among the foes tried. The nearest is"),
    };
    format!("{heading}:\n\n{}\n{ABOUT_THE_SINGLE_MOVE}", table(&rows, 1))
}

fn recovery_report(tactic: &str, tuned: &TunedRecovery) -> String {
    let TunedRecovery { bouts, key, points, .. } = tuned;
    let (target, win) = (percent(tuned.target, 1), Chance::of(tuned.win, tuned.error_bound, tuned.margin));
    let verdict = if tuned.reached || !tuned.nearby.is_empty() {
        format!("Nearest to {target}")
    } else {
        format!("{target} is out of reach by recovery alone. Nearest")
    };
    let singly = tuned
        .best_single_move
        .as_ref()
        .map(|best| format!("The best single move, {}, wins them {:.2} of the time.\n", best.name, best.chance()));
    let rows: Vec<_> =
        tuned.nearby.iter().map(|odds| row![format!("recovery {}", odds.points), odds.chance().percent(2)]).collect();
    let nearby =
        if rows.is_empty() { String::new() } else { format!("\nOn either side of the target:\n\n{}", table(&rows, 1)) };
    format!(
        "{verdict}: with {key} = \"{points}\", {tactic} wins {bouts} in a row {win:.2} of the time.\n{}{nearby}",
        singly.unwrap_or_default()
    )
}
