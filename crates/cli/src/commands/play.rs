//! The commands that play a game: `games`, `numbers`, `gladiators`, `duel` and `resume`.

use std::path::PathBuf;

use lanista::dice::Listed;
use lanista::duel::Bout;
use lanista::play::{DuelSetup, Game, NumbersSetup, Phase, Setup};

use crate::failure::{Failure, Result};
use crate::front::{self, Style};
use crate::inputs::RulesFlag;
use crate::saves::{self, SaveFile};
use crate::{console, files, runs};

/// What every game takes.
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
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // A run's seed is passed on to friends, so it is kept short.
            let seed = console::fresh_seed() % 1_000_000_000;
            console::notice(format!("Seed: {seed}"));
            seed
        })
    }

    fn seeded(&self, setup: Setup) -> lanista::Result<Game> {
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

/// Play The Games: seven bouts, from a trainer to a champion who has learnt your ways
///
/// Each foe has a tell, and after each win you choose your equipment. One loss ends the run.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  lanista games\n  lanista games --daily\n  lanista games --best")]
pub struct Games {
    /// Play the run that everyone has today, by UTC, or go on with it
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// List your best runs
    #[arg(long, conflicts_with_all = ["daily", "seed", "record"])]
    best: bool,
    #[command(flatten)]
    common: Common,
}

impl Games {
    pub fn new(daily: bool, style: Style) -> Self {
        Self { daily, common: Common { style, ..Common::default() }, ..Self::default() }
    }

    pub fn run(self) -> Result {
        if self.best {
            return console::print(&runs::best_table(&runs::best()?));
        }
        let today = self.daily.then(runs::today);
        if today.as_deref().is_some_and(|today| runs::days().is_ok_and(|days| days.result_of(today).is_some())) {
            console::notice("Today's result stands, so this run is practice.");
        }
        let as_asked = |game: Game| if self.common.no_hints { game.without_hints() } else { game };
        let is_saved_anyway = self.common.record.is_none() && console::is_a_terminal();
        if let Some((reading, game)) = today.as_deref().filter(|_| is_saved_anyway).and_then(runs::left_unfinished) {
            console::notice("Going on with today's run.");
            return front::play_saved(as_asked(game), self.common.style, Some(SaveFile::continuing(reading)));
        }
        self.common.play(as_asked(today.map_or_else(|| Game::run(self.common.seed()), |day| Game::daily_run(&day))?))
    }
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
    /// How every foe chooses: published, random, perfect (unexploitable), learner, a manoeuvre, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Your strength/constitution/dexterity, such as 5/10/10 [default: rolled]
    #[arg(long, value_name = "FIGHTER")]
    you: Option<String>,
    /// The first foe's, who then has the rules' usual habit [default: rolled]
    #[arg(long, value_name = "FIGHTER")]
    foe: Option<String>,
    #[command(flatten)]
    options: FightOptions,
}

// `Gladiators` repeats the flags of `Duel` only to word their help in its own terms. It is played as a `Duel`.
impl Gladiators {
    pub fn run(self) -> Result {
        let Self { rules, opponent, you, foe, options } = self;
        Duel { name: None, rules, opponent, you, foe, options }.run()
    }
}

/// Play any duel: built-in rules, or your own rule file
///
/// `lanista rules` lists the built-in ones, and copies one for you to change.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista duel d20\n  lanista duel beasts --seed 7\n  lanista duel boss --foe wolf\n  lanista duel standoff --you lives=3 --opponent perfect"
)]
pub struct Duel {
    /// The same as --rules
    #[arg(id = "chosen", value_name = "RULES", conflicts_with = "name")]
    name: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlag,
    /// How every foe chooses: random, perfect (unexploitable), learner, a move, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Your fighter: a name, changes such as hp=30,potions=2, or both as in ogre,hp=14 [default: the rules' own]
    #[arg(long, value_name = "FIGHTER")]
    you: Option<String>,
    /// The first foe, in the same way [default: the rules' own]
    #[arg(long, value_name = "FIGHTER")]
    foe: Option<String>,
    #[command(flatten)]
    options: FightOptions,
}

/// What every fight takes.
#[derive(clap::Args)]
struct FightOptions {
    /// In Gladiators: after a win, share the recovery points among constitution, strength and dexterity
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

impl Duel {
    pub fn run(self) -> Result {
        let flag = RulesFlag { name: self.name.as_ref().unwrap_or(&self.rules.name).clone(), set: self.rules.set };
        let (mut setup, common) = (DuelSetup::career(&flag.load()?), &self.options.common);
        (setup.you.fighter, setup.foe.fighter) = (self.you.map(Into::into), self.foe.map(Into::into));
        (setup.foe.driver, setup.turn_limit) = (self.opponent, self.options.turn_limit);
        (setup.training, setup.no_hints) = (self.options.train, common.no_hints);
        let game = match &self.options.dice {
            Some(path) => Game::with_draws(setup, files::parse(path, Listed::MOST_BYTES, Listed::parse)?),
            None => common.seeded(setup.into()),
        };
        common.play(game.map_err(|error| flag.blame(error))?)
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
        console::notice(format!("That game is over. To see how you played: lanista review {}", files::as_typed(path)));
        return Ok(());
    }
    front::play_saved(game, style, Some(SaveFile::continuing(reading)))
}
