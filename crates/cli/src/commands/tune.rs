use std::path::{Path, PathBuf};

use lanista::ByName;
use lanista::design::{Aim, for_spreadsheets, tune_fight, tune_foes, tune_recovery, tune_roster};
use lanista::duel::Rules;
use lanista::odds::Question;
use lanista::text::chance;

use super::accuracy::AccuracyFlags;
use super::question::{TacticFlags, training_plan};
use super::tuned::Words;
use crate::failure::{Failure, Result};
use crate::inputs::{RulesFlag, SheetFlags};
use crate::outputs::{Force, Kind, Output};
use crate::{console, files};

/// Find the monsters, the hero, the numbers or the recovery that give the fight you want
///
/// With a roster, it writes a new one with the smallest changes that meet each monster's target. With --bouts, it
/// finds the recovery for that many wins in a row. With neither, it lists foes that the hero beats that often. If --change
/// names an attribute of the hero or a named number, it finds the least change to those.
#[derive(clap::Args)]
#[command(mut_arg("sheet", |sheet| sheet.requires("roster")), mut_arg("column", |column| column.requires("roster")))]
#[command(after_help = "Examples:
  lanista tune cast.csv --hero Marcus --target 70% --out tuned.csv
  lanista tune --hero 5/10/10 --target 70%
  lanista tune --rules d20 --hero hp=24 --target 60% --change hp
  lanista tune --rules d20 --target 85% --change you.hp
  lanista tune --rules d20 --cost 10 --slips 15%
  lanista tune --bouts 3 --target 50%")]
pub struct Args {
    /// A roster, as CSV, .xlsx or .ods. A column named `target` gives a monster a target of his own
    #[arg(requires = "hero")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    sheet: SheetFlags,
    /// A name in the roster, or a fighter such as hp=30,potions=2 [default: the rules' own]
    #[arg(long, visible_alias = "you", allow_hyphen_values = true)]
    hero: Option<String>,
    /// The one foe to start from, when there is no roster [default: the rules' own]
    #[arg(long, value_name = "FIGHTER", allow_hyphen_values = true, conflicts_with = "roster")]
    foe: Option<String>,
    /// The hero's chance of winning, as 70% or 0.7
    #[arg(long, value_name = "CHANCE", value_parser = chance, required_unless_present_any = ["roster", "cost", "length"])]
    target: Option<f64>,
    /// Aim instead at the life that a win costs
    #[arg(long, value_name = "LIFE", conflicts_with_all = ["target", "length", "bouts"])]
    cost: Option<f64>,
    /// Aim instead at a bout's length
    #[arg(long, value_name = "TURNS", conflicts_with_all = ["target", "bouts"])]
    length: Option<f64>,
    /// How near to a target is near enough [default: 1% for a chance, and 5% of a cost or a length]
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    within: Option<f64>,
    /// What may change: the foe's attributes as hp,armour, the hero's as you.hp, or named numbers [default: all the foe's that are plain numbers]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "bouts")]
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
    #[command(flatten)]
    play: TacticFlags,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (rules, mut aim) = (self.rules.load()?, Aim::default().with_accuracy(self.accuracy.accuracy()));
        (aim.target, aim.cost, aim.length, aim.within) = (self.target, self.cost, self.length, self.within);
        (aim.tactic, aim.slips, aim.change) =
            (self.play.tactic.clone().unwrap_or(aim.tactic), self.play.slips, self.change.clone());
        let (words, blame) = (Words::new(&rules, &aim)?, |error| self.rules.blame(error));
        let mut question = Question::new(&rules);
        (question.you, question.foe) = (self.hero.clone().map(Into::into), self.foe.clone().map(Into::into));
        (question.opponent, question.training) = (self.opponent.clone(), self.training.clone());
        let is_of_foes = !aim.changes_more_than_foes(&rules)? && self.foe.is_none();
        match (self.bouts, &self.roster, &self.hero) {
            (Some(bouts), ..) => {
                let tuned =
                    console::with_progress(|watch| tune_recovery(&question, bouts, &aim, watch)).map_err(blame)?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || words.of_recovery(&tuned))
            }
            (_, Some(path), Some(hero)) if is_of_foes => self.roster(path, hero, &rules, &aim),
            (_, None, Some(hero)) if is_of_foes => {
                let hero = rules.fighter_for(lanista::Side::You, hero.as_str())?;
                let tuned =
                    console::with_progress(|watch| tune_foes(&rules, &hero, self.opponent.as_deref(), &aim, watch))
                        .map_err(blame)?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || words.of_foes(&hero, &tuned))
            }
            _ if self.out.is_some() => Err(Failure::Usage(
                "--out is for a roster whose monsters are tuned, and --change names more than those".to_owned(),
            )),
            (_, path, _) => {
                let roster = path.as_ref().map(|path| self.sheet.roster(path, None, &rules)).transpose()?;
                let tuned = console::with_progress(|watch| tune_fight(&question, roster.as_ref(), &aim, watch))
                    .map_err(blame)?;
                console::notices(&tuned.notices);
                console::report(self.json, &tuned, || words.of_fight(&tuned, roster.is_some()))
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
        let words = Words::new(rules, aim)?;
        console::report(self.json, &tuned, || words.of_roster(&tuned))?;
        console::notice(format!("Wrote {}", out.display()));
        Ok(())
    }
}
