use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::VERSION;
use super::about::{About, BuiltIn};
use super::messages::{Reply, Request, Seed};
use super::reading::read;
use super::reported::Reported;
use crate::design::{self, HeatMap, Report, Roster, Sheet, SweepQuestion, Table, TableQuestion};
use crate::dice::Seeded;
use crate::duel::{LEARNER, Rules};
use crate::error::unreadable;
use crate::odds::{Accuracy, Meter, Method, Watch, unwatched};
use crate::play::{BestRuns, Days, Game, RunScore, RunSummary, Teletype, Told, View};
use crate::rules::classic::lesson::{Lesson, LessonRound};
use crate::rules::file::Ordered;
use crate::story::Host;
use crate::{Error, ErrorKind, PerSide, Result, Side};

/// Of games, and of stories.
pub(super) const MOST_OPEN: usize = 10_000;

/// Holds the open games and stories, and answers requests about them.
#[derive(Debug)]
pub struct Engine {
    games: HashMap<u32, (Game, Teletype)>,
    last_game: u32,
    pub(super) stories: HashMap<u32, Host>,
    pub(super) last_story: u32,
    seeds: Seeded,
}

#[derive(Serialize)]
struct Envelope<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    reply: Reply<'a>,
}

pub(super) fn too_many(things: &str, request: &str) -> Error {
    Error::new(ErrorKind::TooLarge, format!("{MOST_OPEN} {things} are open, which is the limit"))
        .suggest(format!("`{request}` those that are finished"))
}

impl Engine {
    /// The largest request.
    pub const MOST_REQUEST_BYTES: usize = super::reading::MOST_BYTES;

    /// `entropy` gives the seeds of games that are started without one.
    pub fn new(entropy: u64) -> Self {
        Self {
            games: HashMap::new(),
            last_game: 0,
            stories: HashMap::new(),
            last_story: 0,
            seeds: Seeded::new(entropy),
        }
    }

    /// The reply to one request, on one line. A request that fails changes nothing.
    pub fn answer(&mut self, request: &[u8]) -> String {
        self.answer_watched(request, &unwatched)
    }

    /// [`Engine::answer`], for a watcher who may cancel a long question.
    pub fn answer_watched(&mut self, request: &[u8], watch: Watch<'_>) -> String {
        let mut id = None;
        let reply = read(request, &mut id).and_then(|request| self.obey(request, watch)).unwrap_or_else(Reply::Error);
        serde_json::to_string(&Envelope { id, reply }).expect("a reply has only text keys")
    }

    fn obey(&mut self, request: Request, watch: Watch<'_>) -> Result<Reply<'_>> {
        Ok(match request {
            Request::Hello {} => Reply::Hello { version: VERSION, release: env!("CARGO_PKG_VERSION") },
            Request::Start { setup, seed } => self.open(seed, |seed| Game::start(setup, seed))?,
            Request::StartRun { day: Some(_), seed: Some(_) } => {
                return Err(unreadable("a run has a `day` or a `seed`, but not both"));
            }
            Request::StartRun { day: Some(day), .. } => self.open(None, |_| Game::daily_run(&day))?,
            Request::StartRun { seed, .. } => self.open(seed, Game::run)?,
            Request::Run { game, best } => {
                let summary = game.map(|game| self.game(game).map(|(game, _)| game.run_summary())).transpose()?;
                among_the_best(summary.flatten(), best)?
            }
            Request::Days { today, kept, game } => {
                let summary = game.map(|game| self.game(game).map(|(game, _)| game.run_summary())).transpose()?;
                among_the_days(summary.flatten(), &kept, &today)?
            }
            Request::Hinted { game } => {
                self.game(game)?.0.note_hint();
                Reply::Done {}
            }
            Request::Sign { game, player } => self.game(game)?.0.sign(&player).map(|()| Reply::Done {})?,
            Request::Prepare { game } => {
                self.game(game)?.0.prepare();
                Reply::Done {}
            }
            Request::Fight { setup, seed } => self.open(seed, |seed| Game::fight(setup.0, seed))?,
            Request::Load { record, like } => {
                let mut game = match record {
                    Value::String(text) => Game::from_record(text.as_bytes())?,
                    record => Game::from_value(record)?,
                };
                like.map(|like| self.game(like)).transpose()?.inspect(|(other, _)| game.reuse_tables_of(other));
                self.open(None, |_| Ok(game))?
            }
            Request::Branch { game, at, seed } => {
                let trunk = self.game(game)?.0.clone();
                self.open(seed, |seed| trunk.branch(at, seed))?
            }
            Request::Play { game: number, command } => {
                let (game, teletype) = self.game(number)?;
                let events = game.play(command)?;
                *teletype = Teletype::default();
                shown(number, game, events)
            }
            Request::View { game: number } => {
                let game = &self.game(number)?.0;
                shown(number, game, game.events().to_vec())
            }
            Request::Hint { game, step } => {
                let game = &mut self.game(game)?.0;
                let hint = game.hint(step.unwrap_or_default())?;
                game.note_hint();
                Reply::Hint(Box::new(hint))
            }
            Request::Training { game, plan } => Reply::Training(self.game(game)?.0.training(&plan)?),
            Request::SafeNumbers { game, from, to } => safe_numbers(&self.game(game)?.0, from, to)?,
            Request::Review { game, bout } => reviewed(&self.game(game)?.0, bout, watch)?,
            Request::ReviewLatest { game } => {
                let game = &self.game(game)?.0;
                reviewed(game, Some(game.reviewable().pop().unwrap_or(0)), watch)?
            }
            Request::Save { game } => Reply::Saved { record: &self.game(game)?.0 },
            Request::Close { game } => {
                self.game(game)?;
                self.games.remove(&game);
                Reply::Closed {}
            }
            Request::Teletype { game, line } => {
                let (game, teletype) = self.game(game)?;
                Reply::Printout(match line {
                    Some(line) => teletype.enter(game, &line)?,
                    None => {
                        let printout;
                        (*teletype, printout) = Teletype::open(game)?;
                        printout
                    }
                })
            }
            Request::Odds { question, report } => {
                Reply::Odds(Reported::new(question.odds_with(watch)?, report, |odds| Report::of_odds(&question, odds))?)
            }
            Request::Career { question, bouts, report } => {
                let career = question.career_with(bouts, watch)?;
                Reply::Career(Reported::new(career, report, |career| Report::of_career(&question, career))?)
            }
            Request::Sweep { question, vary, target, bouts, audit, report } => {
                let asked = SweepQuestion { question: question.unwrap_or_default(), vary, target, bouts, audit };
                Reply::Sweep(Reported::new(design::sweep(&asked, watch)?, report, |sweep| {
                    Report::of_sweep(&asked, sweep)
                })?)
            }
            Request::Dice { formula, rules } => Reply::Dice(design::dice(&formula, rules.as_ref())?),
            Request::Rules { rules } => {
                let rules = Rules::from_value(&rules)?;
                let (opponents, default_opponent) =
                    (rules.opponents().map(str::to_owned).collect(), rules.default_opponent().to_owned());
                let (version, about) = (rules.version(), Box::new(About::of(&rules)));
                let unsolved_opponents = rules.is_the_learner(LEARNER).then_some(LEARNER).into_iter().collect();
                let warnings = rules.warnings();
                Reply::Rules { version, about, opponents, unsolved_opponents, default_opponent, warnings, rules }
            }
            Request::BuiltIn {} => {
                Reply::BuiltIn { rules: Rules::built_in_names().map(BuiltIn::named).collect::<Result<_>>()? }
            }
            Request::Roster { roster: csv, rules } => {
                let any_habits = || Roster::parse_with_any_habits(csv.as_bytes(), &Rules::default());
                let roster = rules.map_or_else(any_habits, |rules| Roster::parse(csv.as_bytes(), &rules))?;
                Reply::Roster { characters: roster.characters().to_vec(), notices: roster.notices().to_vec() }
            }
            Request::Sheet { text, rules, pasted: true } => Reply::Sheet(Sheet::pasted(&text, rules.as_ref())?),
            Request::Sheet { text, rules, .. } => Reply::Sheet(Sheet::read(text.as_bytes(), rules.as_ref())?),
            Request::Csv { rows } => Reply::Csv { csv: design::write_sheet(rows) },
            Request::Publishable { rules, roster } => publishable(rules, roster)?,
            Request::Balance {
                roster: csv,
                rules,
                heroes,
                tactic,
                slips,
                opponent,
                detail,
                report,
                method,
                margin,
                seed,
            } => {
                let roster = Roster::parse(csv.as_bytes(), &rules.unwrap_or_default())?;
                let (heroes, accuracy) = (heroes.unwrap_or_default(), accuracy(method, margin, seed));
                let table =
                    Table::asked(&roster, &TableQuestion { heroes, tactic, slips, opponent, detail, accuracy }, watch)?;
                Reply::Balance(Reported::new(table, report, |table| Ok(table.report()))?)
            }
            Request::Audit { rules, matches, method, margin, seed } => {
                let rules = rules.unwrap_or_default();
                let matches = matches
                    .into_iter()
                    .flatten()
                    .map(|written| rules.fighter_for(Side::You, written))
                    .collect::<Result<Vec<_>>>()?;
                Reply::Audit(design::audit_with(&rules, &matches, accuracy(method, margin, seed), watch)?)
            }
            Request::HeatMap { rules, you, foe, opponent, tactic, rows, columns } => {
                let rules = rules.unwrap_or_default();
                let fighters =
                    PerSide { you: rules.fighter_for(Side::You, you)?, foe: rules.fighter_for(Side::Foe, foe)? };
                let you = rules.tactic(tactic.as_deref().unwrap_or("best"))?;
                let players =
                    PerSide { you, foe: rules.opponent(opponent.as_deref().unwrap_or(rules.default_opponent()))? };
                Reply::HeatMap(HeatMap::new(&rules, fighters, players, &[rows, columns], &Meter::new(watch))?)
            }
            Request::Grade { habit, question } => {
                Reply::Grade(design::grade(&question.unwrap_or_default(), &habit, watch)?)
            }
            Request::Policy { question } => Reply::Policy(design::policy(&question, watch)?),
            Request::TuneRoster { roster: csv, rules, hero, aim } => {
                let roster = Roster::parse(csv.as_bytes(), &rules.unwrap_or_default())?;
                Reply::TunedRoster(design::tune_roster(&roster, &hero, &aim.unwrap_or_default(), watch)?)
            }
            Request::TuneFoes { rules, hero, opponent, aim } => {
                let rules = rules.unwrap_or_default();
                Reply::TunedFoes(design::tune_foes(
                    &rules,
                    &rules.fighter_for(Side::You, hero)?,
                    opponent.as_deref(),
                    &aim,
                    watch,
                )?)
            }
            Request::TuneFight { question, roster, aim } => {
                let roster = roster.map(|csv| Roster::parse(csv.as_bytes(), &question.rules)).transpose()?;
                Reply::TunedFight(design::tune_fight(&question, roster.as_ref(), &aim, watch)?.into())
            }
            Request::TuneRecovery { question, bouts, aim } => {
                Reply::TunedRecovery(design::tune_recovery(&question, bouts, &aim, watch)?)
            }
            Request::Lesson { bash_share } => Reply::Lesson(Lesson::new(bash_share)?),
            Request::LessonRound { blows } => Reply::LessonRound(LessonRound::play(&blows, &mut self.seeds)?),
            Request::StoryStart { rules, roster, seed } => {
                let rules = rules.unwrap_or_default();
                let roster = roster.map(|csv| Roster::parse(csv.as_bytes(), &rules)).transpose()?;
                let host = Host::new(&rules, roster.as_ref(), self.seed(seed))?;
                self.open_story(host, None)?
            }
            Request::StoryCall { story, name, arguments } => {
                let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
                Reply::StoryAnswer { answer: self.story(story)?.call(&name, &arguments)? }
            }
            Request::StoryLine { story, text, tags } => self.story_line(story, &text, &tags)?,
            Request::StoryFinish { story, game } => {
                let game = self.game(game)?.0.clone();
                self.story(story)?.finish(&game)?;
                Reply::Story { story, externals: Host::EXTERNALS, saved: None }
            }
            Request::StorySave { story, saved } => self.save_story(story, saved)?,
            Request::StoryLoad { save } => self.load_story(&save)?,
            Request::StoryClose { story } => {
                self.story(story)?;
                self.stories.remove(&story);
                Reply::Closed {}
            }
        })
    }

    pub(super) fn game(&mut self, number: u32) -> Result<&mut (Game, Teletype)> {
        self.games.get_mut(&number).ok_or_else(|| unreadable(format!("no game {number} is open")))
    }

    fn seed(&mut self, given: Option<Seed>) -> u64 {
        given.map_or_else(|| self.seeds.next_seed(), |seed| seed.0)
    }

    fn open(&mut self, seed: Option<Seed>, start: impl FnOnce(u64) -> Result<Game>) -> Result<Reply<'static>> {
        let game = start(self.seed(seed))?;
        let number = self.keep(game)?;
        let game = &self.game(number)?.0;
        Ok(shown(number, game, game.events().to_vec()))
    }

    /// Gives a game its number.
    pub(super) fn keep(&mut self, game: Game) -> Result<u32> {
        if self.games.len() >= MOST_OPEN {
            return Err(too_many("games", "close"));
        }
        self.last_game = self.last_game.wrapping_add(1);
        self.games.insert(self.last_game, (game, Teletype::default()));
        Ok(self.last_game)
    }
}

fn publishable(written: Option<Value>, roster: Option<String>) -> Result<Reply<'static>> {
    let rules = written.as_ref().map(Rules::from_value).transpose()?.unwrap_or_default();
    let roster = roster.map(|csv| Roster::parse(csv.as_bytes(), &rules)).transpose()?;
    let bare = |written: Value| match written {
        Value::String(name) if Rules::built_in_file(&name).is_ok() => Ok(name),
        Value::String(file) => rules.without_comments(&file),
        object => Ok(Ordered::of(&object).to_toml()),
    };
    Ok(Reply::Publishable { rules: written.map(bare).transpose()?, roster: roster.as_ref().map(Roster::publishable) })
}

fn safe_numbers(game: &Game, from: u32, to: u32) -> Result<Reply<'static>> {
    let View::Numbers(view) = game.view() else {
        return Err(Error::illegal("only Battle of Numbers has safe numbers"));
    };
    if to.saturating_sub(from) >= 10_000 {
        return Err(Error::new(ErrorKind::TooLarge, "at most 10,000 numbers can be asked about at once"));
    }
    Ok(Reply::SafeNumbers { numbers: (from..=to).filter(|&number| view.safe.contains(number.into())).collect() })
}

fn among_the_best(summary: Option<RunSummary>, stored: Option<String>) -> Result<Reply<'static>> {
    let mut best = stored.map_or(Ok(BestRuns::default()), |stored| BestRuns::parse(stored.as_bytes()))?;
    let place = summary.as_ref().filter(|run| run.is_over).and_then(|run| best.add(run.score.clone()));
    let (runs, headlines) = (best.runs().to_vec(), best.runs().iter().map(RunScore::headline).collect());
    let last_bouts = best.runs().iter().map(RunScore::last_bout).collect();
    Ok(Reply::Run { summary, best: best.to_json(), runs, headlines, place, last_bouts, order: BestRuns::ORDER })
}

fn among_the_days(summary: Option<RunSummary>, kept: &[String], today: &str) -> Result<Reply<'static>> {
    let mut days = Days::default();
    kept.iter().try_for_each(|text| days.read(text.as_bytes()))?;
    summary.iter().try_for_each(|run| days.add(run, today).map(drop))?;
    Ok(Reply::Days {
        text: days.to_json(),
        results: days.results().cloned().collect(),
        streak: days.streak(today)?,
        is_practice: summary.is_some_and(|run| days.is_practice(&run.score)),
    })
}

fn reviewed(game: &Game, bout: Option<u32>, watch: Watch<'_>) -> Result<Reply<'static>> {
    let review = game.review_of(bout.map_or(0..=u32::MAX, |bout| bout..=bout), watch)?;
    Ok(Reply::Review { review, reviewable: game.reviewable() })
}

fn shown(number: u32, game: &Game, events: Vec<Told>) -> Reply<'static> {
    Reply::Game { game: number, seed: game.seed(), events, view: game.view() }
}

fn accuracy(method: Option<Method>, margin: Option<f64>, seed: Option<Seed>) -> Accuracy {
    Accuracy::new(method, margin, seed.map(|seed| seed.0))
}
