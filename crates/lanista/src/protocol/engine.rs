use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::VERSION;
use super::messages::{Reply, Request, Seed};
use crate::balance::{HeatMap, Roster, Table, audit};
use crate::coach::{Lesson, LessonRound};
use crate::dice::Seeded;
use crate::error::check_size;
use crate::gladiators::Rules;
use crate::play::{Game, Teletype, Told};
use crate::solve::{Meter, Progress};
use crate::story::Host;
use crate::{Error, ErrorKind, PerSide, Result};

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

pub(super) fn unreadable(reason: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Request, reason)
}

impl Engine {
    /// The largest request.
    pub const MOST_REQUEST_BYTES: usize = 16 << 20;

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
        self.answer_with(request, &|_| ())
    }

    /// [`Engine::answer`], with reports of progress on a long question.
    pub fn answer_with(&mut self, request: &[u8], progress: Progress<'_>) -> String {
        let mut id = None;
        let reply =
            read(request, &mut id).and_then(|request| self.obey(request, progress)).unwrap_or_else(Reply::Error);
        serde_json::to_string(&Envelope { id, reply }).expect("a reply has only text keys")
    }

    fn obey(&mut self, request: Request, progress: Progress<'_>) -> Result<Reply<'_>> {
        Ok(match request {
            Request::Hello {} => Reply::Hello { version: VERSION, release: env!("CARGO_PKG_VERSION") },
            Request::Start { setup, seed } => self.open(seed, |seed| Game::start(setup, seed))?,
            Request::Fight { setup, seed } => self.open(seed, |seed| Game::fight(setup, seed))?,
            Request::Load { record: Value::String(text) } => self.open(None, |_| Game::from_record(text.as_bytes()))?,
            Request::Load { record } => self.open(None, |_| Game::from_value(record))?,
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
            Request::Hint { game, step } => Reply::Hint(Box::new(self.game(game)?.0.hint(step.unwrap_or_default())?)),
            Request::Review { game } => Reply::Review(self.game(game)?.0.review_with(progress)?),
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
            Request::Odds { question } => Reply::Odds(question.odds_with(progress)?),
            Request::Career { question, bouts } => Reply::Career(question.career_with(bouts, progress)?),
            Request::Rules { rules } => {
                let rules = Rules::from_value(&rules)?;
                let opponents = rules.opponents().map(str::to_owned).collect();
                Reply::Rules { opponents, default_opponent: rules.default_opponent().to_owned(), rules }
            }
            Request::Roster { roster: csv, rules } => {
                let roster = Roster::parse(csv.as_bytes())?;
                rules.map_or(Ok(()), |rules| roster.check(&rules))?;
                Reply::Roster { characters: roster.characters().to_vec(), notices: roster.notices().to_vec() }
            }
            Request::Balance { roster: csv, rules } => Reply::Balance(Table::with_progress(
                &Roster::parse(csv.as_bytes())?,
                &rules.unwrap_or_default(),
                progress,
            )?),
            Request::Audit { rules, matches } => {
                Reply::Audit(audit(&rules.unwrap_or_default(), &matches.unwrap_or_default(), progress)?)
            }
            Request::HeatMap { rules, you, foe, opponent, tactic, rows, columns } => Reply::HeatMap(HeatMap::new(
                &rules.unwrap_or_default(),
                PerSide { you, foe },
                opponent.as_deref(),
                tactic.unwrap_or_default(),
                [rows, columns],
                &Meter::new(progress),
            )?),
            Request::Lesson { bash_share } => Reply::Lesson(Lesson::new(bash_share)?),
            Request::LessonRound { blows } => Reply::LessonRound(LessonRound::play(&blows, &mut self.seeds)?),
            Request::StoryStart { rules, roster, seed } => {
                let roster = roster.map(|csv| Roster::parse(csv.as_bytes())).transpose()?;
                let host = Host::new(&rules.unwrap_or_default(), roster.as_ref(), self.seed(seed))?;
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

fn shown(number: u32, game: &Game, events: Vec<Told>) -> Reply<'static> {
    Reply::Game { game: number, seed: game.seed(), events, view: game.view() }
}

/// Sets `id` as soon as it is known, so that even a refusal can repeat it.
fn read(bytes: &[u8], id: &mut Option<Value>) -> Result<Request> {
    check_size("the request", bytes.len(), Engine::MOST_REQUEST_BYTES)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let value =
        serde_json::from_slice(bytes).map_err(|error| unreadable(format!("the request is not JSON: {error}")))?;
    let Value::Object(mut fields) = value else {
        return Err(unreadable("a request is an object").suggest(r#"try {"type": "hello"}"#));
    };
    *id = fields.remove("id");
    if let Some(version) = fields.remove("version").filter(|version| *version != VERSION) {
        return Err(unreadable(format!("this engine speaks version {VERSION} of the protocol, not {version}")));
    }
    let Some(Value::String(kind)) = fields.remove("type") else {
        return Err(unreadable("the request has no `type`").suggest(r#"try {"type": "hello"}"#));
    };
    let mut request = serde_json::Map::new();
    request.insert(kind, fields.into());
    serde_json::from_value(request.into()).map_err(|error| unreadable(format!("the request cannot be read: {error}")))
}
