use std::path::PathBuf;

use lanista::design::{Aim, Summary, TuneQuestion, Tuned, for_spreadsheets, tune};
use lanista::odds::Question;
use lanista::text::chance;
use lanista::{ByName, ErrorKind};

use super::accuracy::AccuracyFlags;
use super::question::{TacticFlags, training_plan};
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
    /// A name in the roster, or a fighter such as hp=30,potions=2 [default with no roster: the rules' own]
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
        let mut question = Question::new(&rules);
        (question.you, question.foe) = (self.hero.clone().map(Into::into), self.foe.clone().map(Into::into));
        (question.opponent, question.training) = (self.opponent.clone(), self.training.clone());
        let mut asked = TuneQuestion::new(question, aim);
        asked.roster = self.roster.as_ref().map(|path| self.sheet.roster(path, None, &rules)).transpose()?;
        asked.bouts = self.bouts;

        let out = self.new_roster(&asked)?;
        let inputs: Vec<_> = self.roster.iter().chain([&self.rules.name]).map(PathBuf::as_path).collect();
        let output =
            out.as_deref().map(|out| Output::claim(out, Kind::TunedRoster, self.force, &inputs)).transpose()?;
        let tuned = console::with_progress(|watch| tune(&asked, watch)).map_err(|error| match &self.roster {
            Some(path) if error.kind() == ErrorKind::Roster => files::in_roster(path, &error),
            _ => self.rules.blame(error),
        })?;
        if let (Some(output), Tuned::Roster(tuned)) = (&output, &tuned) {
            output.write(&for_spreadsheets(&tuned.csv))?;
        }
        console::notices(tuned.notices());
        console::summarise(self.json, &tuned, || Summary::of_tuning(&asked, &tuned))?;
        if let Some(out) = &out {
            console::notice(format!("Wrote {}", out.display()));
        }
        Ok(())
    }

    /// Where to write the roster that is tuned, if one is.
    fn new_roster(&self, asked: &TuneQuestion) -> Result<Option<PathBuf>> {
        match (&self.roster, &self.out) {
            (Some(path), out) if asked.rewrites_the_roster()? => {
                Ok(Some(out.clone().unwrap_or_else(|| files::unused_beside(path, "-tuned", "csv".as_ref()))))
            }
            (_, Some(_)) => Err(Failure::Usage(
                "--out is for a roster whose monsters are tuned, and --change names more than those".to_owned(),
            )),
            (_, None) => Ok(None),
        }
    }
}
