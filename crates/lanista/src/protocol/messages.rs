use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::about::{About, BuiltIn};
use super::reported::Reported;
use crate::coach::{Hint, HintStep, Review};
use crate::decimal::{self, Decimal};
use crate::design::{
    Aim, Audit, Axis, Character, DiceChances, Grade, HeatMap, Policy, Sheet, Sweep, Table, TunedFight, TunedFoes,
    TunedRecovery, TunedRoster,
};
use crate::duel::{Rules, Written};
use crate::odds::{CareerOdds, Method, Odds, Question};
use crate::play::{
    Command, DayResult, DuelSetup, Game, Printout, RunScore, RunSummary, Setup, Told, TrainingView, View,
};
use crate::rules::classic::Manoeuvre;
use crate::rules::classic::lesson::{Lesson, LessonRound};
use crate::story::{Answer, External};
use crate::{ByName, Error};

/// A seed, as a decimal string or a whole number. Left out, it is fresh.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(super) struct Seed(
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub(super) u64,
);

/// The setup of a fight, which need not name its `game`.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "EitherSetup")]
pub(super) struct FightSetup(pub(super) DuelSetup);

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it is only a schema")]
enum EitherSetup {
    Named(Setup),
    Unnamed(DuelSetup),
}

impl TryFrom<Value> for FightSetup {
    type Error = serde_json::Error;

    fn try_from(mut setup: Value) -> serde_json::Result<Self> {
        setup.as_object_mut().map(|fields| fields.entry("game").or_insert("duel".into()));
        match serde_json::from_value(setup)? {
            Setup::Duel(setup) => Ok(Self(setup)),
            Setup::Numbers(_) => Err(serde::de::Error::custom("only a fight can be left to play itself")),
        }
    }
}

/// What the ink runtime's side of a story keeps in a save.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStory {
    /// The compiled story. A save goes on with this one, however the author has edited it since.
    pub(super) source: String,
    /// The ink runtime's own saved state.
    pub(super) ink: String,
    /// The lines since the last choice.
    pub(super) page: Vec<String>,
    /// The open game that the story is waiting for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) game: Option<u32>,
    /// What is shown besides the page, such as pictures, in a form of your own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) scene: String,
}

/// Any request may also have an `id`, which its reply repeats, and the `version` that its host was written for.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    /// Replies `hello`.
    Hello {},
    /// Opens a game. Replies `game`.
    Start { setup: Setup, seed: Option<Seed> },
    /// Opens a run of The Games: that of a `day` in UTC, such as `2026-12-26`, or else that of a seed. Replies `game`.
    StartRun { day: Option<String>, seed: Option<Seed> },
    /// Sums up a run. If it is over, it joins the `best` runs, which are the text that the last reply gave. Replies `run`.
    Run { game: Option<u32>, best: Option<String> },
    /// The first result of each daily run: those in the texts that were `kept`, of which the earlier counts, and then that
    /// of a `game` that is over. `today` is in UTC. Replies `days`.
    Days {
        today: String,
        #[serde(default)]
        kept: Vec<String>,
        game: Option<u32>,
    },
    /// Notes that a choice had help, as `hint` does, when the hint came from a copy of the game. Replies `done`.
    Hinted { game: u32 },
    /// Gives a game the name of whoever plays it, which travels in its record. Replies `done`.
    Sign { game: u32, player: String },
    /// Solves now what hints on rewards and their review will need, for this game and its copies. Replies `done`.
    Prepare { game: u32 },
    /// Opens a game and fights its one bout to the end. Unless you have a driver, you play `best`. Replies `game`.
    Fight { setup: FightSetup, seed: Option<Seed> },
    /// Replies `game`, with the events of this command alone.
    Play { game: u32, command: Command },
    /// Replies `game`, with the events since the bout began.
    View { game: u32 },
    /// Replies `hint`.
    Hint { game: u32, step: Option<HintStep> },
    /// What a plan such as `{"strength": 1}` would do, cut to what is allowed. It changes nothing. Replies `training`.
    Training { game: u32, plan: ByName<u32> },
    /// The safe numbers of a Battle of Numbers among at most 10,000, `from` and `to` included. Replies `safe_numbers`.
    SafeNumbers { game: u32, from: u32, to: u32 },
    /// Replies `review`: of every bout or, which is far quicker in a long career, of the one with this number.
    Review { game: u32, bout: Option<u32> },
    /// Replies `review`, of the latest bout in which you moved.
    ReviewLatest { game: u32 },
    /// Opens a retry, with fresh dice, from a turn that a review gives as `at`, or else from the end. Replies `game`.
    Branch { game: u32, at: Option<usize>, seed: Option<Seed> },
    /// Replies `saved`.
    Save { game: u32 },
    /// Opens a game from a record: the object that `save` gave, or the text of a record file. Replies `game`.
    Load {
        record: Value,
        /// An open game whose opponent's solved tables may serve this one too.
        like: Option<u32>,
    },
    /// Forgets a game. Replies `closed`.
    Close { game: u32 },
    /// Line mode: answers a typed line or, with none, prints where the game stands. Replies `printout`.
    Teletype { game: u32, line: Option<String> },
    /// Replies `odds`.
    Odds {
        question: Question,
        /// Whether to add the answer's charts.
        #[serde(default)]
        report: bool,
    },
    /// Replies `career`.
    Career {
        question: Question,
        bouts: u32,
        #[serde(default)]
        report: bool,
    },
    /// The answer to a question as one or two of its numbers vary. Replies `sweep`.
    Sweep {
        question: Option<Question>,
        /// One or two, such as `you.hp=10..50`, `heavy=10..22:4` or `foe.hp=10,20,40`. With none, each attribute and
        /// named number is tried one point higher and one lower.
        #[serde(default)]
        vary: Vec<String>,
        /// A chance whose first crossing is to be found.
        target: Option<f64>,
        /// Asks for the chance of winning so many in a row.
        bouts: Option<u32>,
        /// Asks for an audit in place of the odds.
        #[serde(default)]
        audit: bool,
        #[serde(default)]
        report: bool,
    },
    /// The chances of a formula, which may read the `rules` and their own fighters. Replies `dice`.
    Dice { formula: String, rules: Option<Rules> },
    /// Checks rules. Replies `rules`.
    Rules { rules: Value },
    /// Reads a roster, and checks its habits against `rules` if they are given. Replies `roster`.
    Roster { roster: String, rules: Option<Rules> },
    /// Reads a sheet cell by cell, whether or not it is a sound roster. Replies `sheet`.
    Sheet {
        text: String,
        rules: Option<Rules>,
        /// Whether it is cells that were copied, and not a file.
        #[serde(default)]
        pasted: bool,
    },
    /// Makes CSV that a spreadsheet opens safely. Replies `csv`.
    Csv { rows: Vec<Vec<String>> },
    /// Leaves of rules and a roster only what a game uses. Replies `publishable`.
    Publishable { rules: Option<Value>, roster: Option<String> },
    /// With `heroes`, those are the rows and all others the columns. Replies `balance`.
    Balance {
        roster: String,
        rules: Option<Rules>,
        heroes: Option<Vec<String>>,
        /// These three are as in a question. The `opponent` takes the place of every foe's habit.
        tactic: Option<String>,
        slips: Option<f64>,
        opponent: Option<String>,
        /// Whether to give the life that a win costs, and each bout's length.
        #[serde(default)]
        detail: bool,
        #[serde(default)]
        report: bool,
        method: Option<Method>,
        margin: Option<f64>,
        seed: Option<Seed>,
    },
    /// Replies `audit`.
    Audit {
        rules: Option<Rules>,
        matches: Option<Vec<Written>>,
        method: Option<Method>,
        margin: Option<f64>,
        seed: Option<Seed>,
    },
    /// How far a habit can be exploited. Replies `grade`.
    Grade { habit: String, question: Option<Question> },
    /// Best play as a table. Replies `policy`.
    Policy { question: Question },
    /// Moves each monster of a roster toward his target. `hero` is a name in it, or a fighter. Replies `tuned_roster`.
    TuneRoster { roster: String, rules: Option<Rules>, hero: String, aim: Option<Aim> },
    /// Finds foes whom `hero` beats about as often as the target says. Replies `tuned_foes`.
    TuneFoes { rules: Option<Rules>, hero: Written, opponent: Option<String>, aim: Aim },
    /// Changes the hero, named numbers or the foe. With a `roster`, the hero meets all of it. Replies `tuned_fight`.
    TuneFight { question: Question, roster: Option<String>, aim: Aim },
    /// Finds the recovery for a chance of winning `bouts` in a row. Replies `tuned_recovery`.
    TuneRecovery { question: Question, bouts: u32, aim: Aim },
    /// Replies `built_in`.
    BuiltIn {},
    /// Replies `heat_map`.
    HeatMap {
        rules: Option<Rules>,
        you: Written,
        foe: Written,
        opponent: Option<String>,
        tactic: Option<String>,
        rows: Axis,
        columns: Axis,
    },
    /// The lesson in mixing, for a share of bashes from 0 to 1. Replies `lesson`.
    Lesson { bash_share: f64 },
    /// Plays the last of `blows` in that lesson, against a foe who has seen the others. Replies `lesson_round`.
    LessonRound { blows: Vec<Manoeuvre> },
    /// Opens the host of an ink story, with the text of a `roster` if it has one. Replies `story`.
    StoryStart { rules: Option<Rules>, roster: Option<String>, seed: Option<Seed> },
    /// Answers one of the story's external functions. Replies `story_answer`.
    StoryCall { story: u32, name: String, arguments: Vec<String> },
    /// Takes one line of the story, and opens any game that it asks for. Replies `story_line`.
    StoryLine { story: u32, text: String, tags: Vec<String> },
    /// Gives the story the result of its game, which stays open. Replies `story`.
    StoryFinish { story: u32, game: u32 },
    /// Replies `story_saved`.
    StorySave { story: u32, saved: SavedStory },
    /// Opens a story, and any game that it is waiting for, from the text of a save. Replies `story`.
    StoryLoad { save: String },
    /// Forgets a story. Replies `closed`.
    StoryClose { story: u32 },
}

/// A reply also repeats its request's `id`. Later releases may add fields and kinds of event: skip those you do not know.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Reply<'a> {
    /// The request changed nothing.
    Error(Error),
    Hello {
        version: u32,
        release: &'static str,
    },
    Game {
        game: u32,
        #[serde(default, with = "decimal::optional", skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<Decimal>")]
        seed: Option<u64>,
        events: Vec<Told>,
        view: View,
    },
    Hint(Box<Hint>),
    Training(TrainingView),
    SafeNumbers {
        /// From the lowest up.
        numbers: Vec<u32>,
    },
    Review {
        #[serde(flatten)]
        review: Review,
        /// The number of every bout of the game in which you moved.
        reviewable: Vec<u32>,
    },
    Saved {
        record: &'a Game,
    },
    Closed {},
    Done {},
    Run {
        /// There if the game is a run.
        #[serde(skip_serializing_if = "Option::is_none")]
        summary: Option<RunSummary>,
        /// The text to keep, the runs in it with their headlines, and the place of this one from 0.
        best: String,
        runs: Vec<RunScore>,
        headlines: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<usize>,
        /// How near the last bout of each was, and how the list is sorted.
        last_bouts: Vec<String>,
        order: &'static str,
    },
    Days {
        /// The text to keep, and the results in it, the earliest first.
        text: String,
        results: Vec<DayResult>,
        streak: u32,
        /// Whether the game is a daily run whose day has another for its result.
        is_practice: bool,
    },
    Printout(Printout),
    Odds(Reported<Odds>),
    Dice(DiceChances),
    Career(Reported<CareerOdds>),
    Sweep(Reported<Sweep>),
    Rules {
        /// Version 1 rules with all that they inherit, or the text of version 2 rules.
        rules: Rules,
        version: u32,
        #[serde(flatten)]
        about: Box<About>,
        opponents: Vec<String>,
        /// Those who can be played against too, though no odds can be given.
        unsolved_opponents: Vec<&'static str>,
        default_opponent: String,
        /// What runs, but cannot be meant.
        warnings: Vec<Error>,
    },
    Sheet(Sheet),
    Csv {
        csv: String,
    },
    Publishable {
        /// A rule file with no comments, or the name of built-in rules.
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<String>,
        /// The characters' names, attributes, habits and moves.
        #[serde(skip_serializing_if = "Option::is_none")]
        roster: Option<String>,
    },
    Roster {
        characters: Vec<Character>,
        /// All that was skipped, guessed or ignored.
        notices: Vec<String>,
    },
    Balance(Reported<Table>),
    Audit(Audit),
    HeatMap(HeatMap),
    Grade(Grade),
    Policy(Policy),
    TunedRoster(TunedRoster),
    TunedFoes(TunedFoes),
    TunedFight(Box<TunedFight>),
    TunedRecovery(TunedRecovery),
    BuiltIn {
        rules: Vec<BuiltIn>,
    },
    Lesson(Lesson),
    LessonRound(LessonRound),
    Story {
        story: u32,
        /// The functions to bind to `story_call`.
        externals: &'static [External],
        /// There in reply to `story_load`.
        #[serde(skip_serializing_if = "Option::is_none")]
        saved: Option<SavedStory>,
    },
    StoryAnswer {
        answer: Answer,
    },
    StoryLine {
        /// What to show. It may be empty.
        text: String,
        /// Play this game to its end and send `story_finish`, before the story goes on.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<u32>,
    },
    StorySaved {
        /// The text of a save, as `lanista story --save` writes it.
        save: String,
    },
}

/// The JSON Schema of the protocol, generated from the types. `$defs` has `request` and `reply`.
pub fn schema() -> String {
    let part = |name: &str, settings: SchemaSettings, root: fn(schemars::SchemaGenerator) -> schemars::Schema| {
        let settings = settings.with(|settings| {
            settings.meta_schema = None;
            settings.inline_subschemas = false;
        });
        let mut schema = root(settings.into_generator()).to_value();
        // Its own `$id` lets each part keep its own `$defs`: some types read more forms than they write.
        schema["$id"] = format!("urn:lanista:engine:{}:{name}", super::VERSION).into();
        // The schema knows nothing of serde's aliases.
        let setups = schema.pointer_mut("/$defs/Setup/oneOf").and_then(Value::as_array_mut).into_iter().flatten();
        for game in setups.map(|setup| &mut setup["properties"]["game"]).filter(|game| game["const"] == "duel") {
            *game = json!({ "type": "string", "enum": ["duel", "gladiators"] });
        }
        for message in schema["oneOf"].as_array_mut().into_iter().flatten() {
            message["properties"]["id"] = json!({ "description": "Any value, which the reply repeats." });
            if name == "request" {
                message["properties"]["version"] = json!({ "type": "integer", "minimum": 1 });
            }
        }
        schema
    };
    let settings = SchemaSettings::draft2020_12;
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Lanista engine protocol, version {}", super::VERSION),
        "anyOf": [{ "$ref": "#/$defs/request" }, { "$ref": "#/$defs/reply" }],
        "$defs": {
            "request": part("request", settings().for_deserialize(), |generator| generator.into_root_schema_for::<Request>()),
            "reply": part("reply", settings().for_serialize(), |generator| generator.into_root_schema_for::<Reply<'_>>()),
        },
    });
    format!("{schema:#}\n")
}
