use std::path::PathBuf;

use lanista::dice::Listed;
use lanista::gladiators::{Bout, Fighter};
use lanista::play::{Game, GladiatorsSetup, NumbersSetup, Phase, Setup};

use super::rules::RulesFlag;
use crate::failure::{Failure, Result};
use crate::front::{self, Style};
use crate::saves::{self, SaveFile};
use crate::{console, files};

/// What both games take.
#[derive(clap::Args, Default)]
struct Common {
    #[command(flatten)]
    style: Style,
    /// Repeat a game. Left out, the seed is fresh, and is shown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Save the game in this file after every move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Turn the coach's hints off
    #[arg(long)]
    no_hints: bool,
}

impl Common {
    fn seeded(&self, setup: Setup) -> Result<Game> {
        let game = Game::start(setup, self.seed.unwrap_or_else(console::fresh_seed))?;
        if let (None, Some(seed)) = (self.seed, game.seed()) {
            console::notice(format!("Seed: {seed}"));
        }
        Ok(game)
    }

    fn play(&self, game: Game) -> Result {
        let file = self.record.as_ref().map(|path| SaveFile::named(path, |path| files::game(path).map(drop)));
        front::play_saved(game, self.style, file.transpose()?)
    }
}

/// Plays a new game with a fresh seed.
pub fn start(setup: Setup, style: Style) -> Result {
    let common = Common { style, ..Common::default() };
    common.play(common.seeded(setup)?)
}

/// Play Battle of Numbers (Edward D. Huthnance, 1970)
///
/// You and the machine take turns to subtract from the goal. Whoever leaves 1 wins.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "Examples:\n  lanista numbers\n  lanista numbers --goal 21 --limit 3 --last-wins\n  lanista numbers --pdp8 --plain"
)]
pub struct Numbers {
    /// Be the 1970 machine itself, with FOCAL's generator
    #[arg(long, conflicts_with_all = ["goal", "limit", "least", "last_wins", "machine_first", "two_players", "seed"])]
    pdp8: bool,
    /// The number to start from, up to 10^18 [default: rolled, 15 to 114]
    #[arg(long, value_name = "N")]
    goal: Option<u64>,
    /// The largest play [default: rolled, 3 to 12 above the smallest]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// The smallest play [default: 1]
    #[arg(long, value_name = "N")]
    least: Option<u64>,
    /// Whoever takes the last one wins, instead of losing
    #[arg(long)]
    last_wins: bool,
    /// The machine starts
    #[arg(long)]
    machine_first: bool,
    /// A second person takes the machine's place
    #[arg(long)]
    two_players: bool,
    #[command(flatten)]
    common: Common,
}

impl Numbers {
    pub fn run(self) -> Result {
        let mut setup = NumbersSetup::default();
        (setup.goal, setup.limit, setup.least) = (self.goal, self.limit, self.least);
        (setup.last_wins, setup.machine_first, setup.two_players) =
            (self.last_wins, self.machine_first, self.two_players);
        (setup.pdp8, setup.no_hints) = (self.pdp8, self.common.no_hints);
        self.common.play(self.common.seeded(setup.into())?)
    }
}

/// Play Gladiators (Simon Goodwin)
///
/// Each turn you and the foe choose, unseen, one of six manoeuvres: bash, stab, parry, duck, retreat or close.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista gladiators\n  lanista gladiators --rules arena\n  lanista gladiators --you 7/12/10 --foe 7/12/10 --opponent perfect"
)]
pub struct Gladiators {
    #[command(flatten)]
    rules: RulesFlag,
    /// How every foe chooses: published, random, perfect (unexploitable), a manoeuvre, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Your strength/constitution/dexterity, such as 5/10/10 [default: rolled]
    #[arg(long, value_name = "FIGHTER")]
    you: Option<Fighter>,
    /// The first foe's, who then has the rules' usual habit [default: rolled]
    #[arg(long, value_name = "FIGHTER")]
    foe: Option<Fighter>,
    /// After a win, share the recovery points among constitution, strength and dexterity
    #[arg(long)]
    train: bool,
    /// A bout still open after this many turns is a draw
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Bout::MOST_TURNS)))]
    turn_limit: Option<u32>,
    /// Take the draws from a file, one decimal a line
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    dice: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Gladiators {
    pub fn run(self) -> Result {
        let rules = files::gladiators_rules(&self.rules.name)?;
        self.opponent.as_deref().map(|name| rules.opponent(name)).transpose()?;
        let rules = self.turn_limit.map_or(Ok(rules.clone()), |turns| rules.with_turn_limit(turns))?;
        let mut setup = GladiatorsSetup::career(&if self.train { rules.with_training()? } else { rules });
        (setup.you.fighter, setup.foe.fighter, setup.foe.driver) = (self.you, self.foe, self.opponent);
        setup.no_hints = self.common.no_hints;
        self.common.play(match &self.dice {
            Some(path) => Game::with_draws(setup, files::parse(path, Listed::MOST_BYTES, Listed::parse)?)?,
            None => self.common.seeded(setup.into())?,
        })
    }
}

/// Go on with a saved game
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lanista resume\n  lanista resume game.json")]
pub struct Resume {
    /// A record [default: the latest unfinished game]
    file: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

impl Resume {
    pub fn run(self) -> Result {
        resume(self.file, self.style)
    }
}

pub fn resume(file: Option<PathBuf>, style: Style) -> Result {
    let (reading, game) = saves::find_game(file, true)?;
    let path = &reading.path;
    game.check_playable().map_err(|error| Failure::in_file(path, error))?;
    if game.phase() == Phase::Over {
        console::notice(format!("That game is over. To see how you played: lanista review {}", front::as_typed(path)));
        return Ok(());
    }
    front::play_saved(game, style, Some(SaveFile::continuing(reading)))
}
