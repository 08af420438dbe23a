//! bladeink, made to follow ink's reference runtime, and kept from hanging or crashing, whatever the story.

mod aids;
mod output;
mod rewrite;
mod state;

use std::alloc::System;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Once;
use std::time::{Duration, Instant};

use bladeink::story::Story;
use bladeink::story::error::StoryError;
use bladeink::story::external_functions::{ExternalFunctionError, ExternalFunctionResult};
use bladeink::value_type::ValueType;
use cap::Cap;
use lanista::story::{Answer, Host};
use lanista::text::printable;
use serde_json::Value;

use self::aids::{Aid, Aids, StopAt};
use self::output::Line;
use super::tags;

/// Why a story cannot be loaded or cannot go on.
pub type Fault = String;

/// What a story may use between one choice or game and the next. A step of the author's may be several once rewritten.
const MOST_STEPS: u32 = 6_000_000;
const MOST_LINES: u32 = 10_000;
const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MEBIBYTES: usize = 128;

/// Few enough that a text which keeps doubling is caught before it fills the machine.
const STEPS_IN_A_SLICE: u32 = 10;
/// The most time that one slice is charged, so that neither one hard question for the solver nor a suspended program
/// looks like a loop.
const LONGEST_SLICE: Duration = Duration::from_secs(1);
const LONGEST_FAULT: usize = 600;

/// Counts the bytes in use, since bladeink cannot say what a story holds.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

pub struct Choice {
    pub text: String,
    /// It is shown, but cannot be chosen.
    pub is_locked: bool,
}

pub struct Ink {
    story: Story,
    aids: Rc<RefCell<Aids>>,
    spent: Spent,
}

#[derive(Default)]
struct Spent {
    steps: u32,
    lines: u32,
    time: Duration,
    bytes: usize,
}

/// The tags at the top of a story, such as `roster: cast.csv`.
pub fn global_tags(source: &str) -> Result<Vec<String>, Fault> {
    let story = load(checked(source)?, 0)?;
    Ok(guarded(|| story.get_global_tags()).unwrap_or_default())
}

fn load(json: Value, seed: u64) -> Result<Story, Fault> {
    let text = json.to_string();
    // bladeink builds a tree of its own, and a long story's is large.
    drop(json);
    // ink adds to its seed in 32 bits, so it must be small.
    guarded(|| Story::new_with_seed(&text, (seed % 1_000_000) as i32))
        .map_err(|fault| format!("this is not a story that can be played: {fault}"))
}

impl Ink {
    pub fn new(source: &str, seed: u64) -> Result<Self, Fault> {
        let mut json = checked(source)?;
        rewrite::rewrite(&mut json);
        let (mut story, aids) = (load(json, seed)?, Rc::new(RefCell::new(Aids::default())));
        story.set_allow_external_function_fallbacks(true);
        // bladeink reads its clock once a step, so with this one it hands control back after each.
        let ticks = Cell::new(0);
        story.set_time_source(move || Duration::from_secs(ticks.replace(ticks.get() + 1)));
        for &aid in Aid::ALL {
            let aids = Rc::clone(&aids);
            let call = move |_: &str, arguments: &[ValueType]| {
                aids.borrow_mut().call(aid, arguments).map_err(ExternalFunctionError::new)
            };
            guarded(|| story.bind_external_function(&aid.name(), call, true))?;
        }
        Ok(Self { story, aids, spent: Spent::default() })
    }

    pub fn bind(&mut self, host: &Rc<RefCell<Host>>) -> Result<(), Fault> {
        Host::EXTERNALS.iter().try_for_each(|external| {
            let host = Rc::clone(host);
            let call = move |name: &str, arguments: &[ValueType]| answer(&host.borrow(), name, arguments);
            guarded(|| self.story.bind_external_function(external.name, call, external.lookahead_safe))
        })
    }

    /// The next line, or `None` at a choice or the end.
    pub fn line(&mut self) -> Result<Option<Line>, Fault> {
        loop {
            if let Some(line) = self.aids.borrow_mut().output.take_line() {
                self.spent.lines += 1;
                return Ok(Some(line));
            }
            if !self.is_running() {
                return Ok(None);
            }
            let (started, held) = (Instant::now(), MEMORY.allocated());
            self.run_a_slice()?;
            self.spent.steps += STEPS_IN_A_SLICE;
            self.spent.time += started.elapsed().min(LONGEST_SLICE);
            self.spent.bytes = (self.spent.bytes + MEMORY.allocated()).saturating_sub(held);
            let limit = match self.spent {
                Spent { lines, .. } if lines > MOST_LINES => format!("{MOST_LINES} lines"),
                Spent { steps, .. } if steps > MOST_STEPS => "millions of steps".to_owned(),
                Spent { time, .. } if time > MOST_TIME => format!("{} seconds", MOST_TIME.as_secs()),
                Spent { bytes, .. } if bytes > MOST_MEBIBYTES << 20 => format!("{MOST_MEBIBYTES} MiB of memory"),
                _ => continue,
            };
            let place = self.knot().map(|knot| format!(" near `{knot}`")).unwrap_or_default();
            return Err(format!("the story seems to loop without end{place}: it ran through {limit} with no choice"));
        }
    }

    fn is_running(&self) -> bool {
        self.story.can_continue() || self.story.is_async_continue_active()
    }

    fn run_a_slice(&mut self) -> Result<(), Fault> {
        for _ in 0..STEPS_IN_A_SLICE {
            let stepped = self.step();
            let stop_at = self.aids.borrow_mut().stop_at.take();
            match stop_at {
                Some(StopAt::End) => {}
                // The rewritten line break has one step left. Take it, so that a save stands between two of the
                // author's own instructions.
                Some(StopAt::Game) => self.step()?,
                None => stepped?,
            }
            if stop_at.is_some() || !self.is_running() {
                self.aids.borrow_mut().output.finish_line();
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Fault> {
        guarded(|| self.story.continue_async(1.0))
    }

    fn knot(&self) -> Option<String> {
        let path = guarded(|| Ok(self.story.get_current_path())).ok()??;
        let knot = path.split('.').next()?;
        (knot.parse::<u32>().is_err() && !knot.starts_with("lanista_")).then(|| printable(knot))
    }

    pub fn can_go_on(&self) -> bool {
        self.story.can_continue()
    }

    /// The choices on offer. If all are locked, there are none, so that the story ends instead of waiting for ever.
    pub fn choices(&self) -> Vec<Choice> {
        let offered = self.story.get_current_choice_infos();
        let choices: Vec<_> = offered
            .iter()
            .map(|choice| Choice { text: printable(&choice.text), is_locked: tags::has(&choice.tags, "UNCLICKABLE") })
            .collect();
        if choices.iter().all(|choice| choice.is_locked) { Vec::new() } else { choices }
    }

    pub fn choose(&mut self, index: usize) -> Result<(), Fault> {
        self.renew_limits();
        guarded(|| self.story.choose_choice_index(index))
    }

    /// To be called whenever the player has acted.
    pub fn renew_limits(&mut self) {
        self.spent = Spent::default();
    }

    pub fn state(&self) -> Result<String, Fault> {
        let saved = serde_json::from_str(&guarded(|| self.story.save_state())?).map_err(|error| error.to_string())?;
        Ok(state::for_saving(saved, &self.story).to_string())
    }

    pub fn restore(&mut self, saved: &str) -> Result<(), Fault> {
        let damaged = |fault: String| format!("the saved story is damaged: {fault}");
        let saved = serde_json::from_str(saved).map_err(|error| damaged(error.to_string()))?;
        let saved = state::for_restoring(saved, &self.story).to_string();
        guarded(|| self.story.load_state(&saved)).map_err(damaged)
    }
}

fn answer(host: &Host, name: &str, arguments: &[ValueType]) -> ExternalFunctionResult {
    let texts: Result<Vec<&str>, ()> = arguments.iter().map(TryFrom::try_from).collect();
    let texts = texts.map_err(|()| ExternalFunctionError::new(format!("only lanista.ink may call `{name}`")))?;
    match host.call(name, &texts) {
        Ok(Answer::Number(number)) => Ok(Some(number.into())),
        Ok(Answer::Text(text)) => Ok(Some(text.as_str().into())),
        Err(error) => Err(ExternalFunctionError::new(error.to_string())),
    }
}

/// Refuses what bladeink would explain badly, or would run with no limit.
fn checked(source: &str) -> Result<Value, Fault> {
    let mut json: Value =
        serde_json::from_str(source).map_err(|error| format!("the story's JSON is damaged: {error}"))?;
    let (true, Some(root)) = (json["inkVersion"].is_number(), json["root"].as_array()) else {
        return Err(match json["format"].as_str() {
            Some("lanista-story") => "this is a saved story; give it after --save",
            Some("lanista-record") => "this is a saved game; give it to `lanista resume`",
            _ => "this is JSON, but not a compiled ink story: it lacks `inkVersion` or `root`",
        }
        .to_owned());
    };
    // The declarations run as the story loads. No compiler puts a jump among them.
    if root.last().is_some_and(|named| jumps(&named[rewrite::DECLARATIONS])) {
        return Err("the story is damaged: its variables are not plain declarations".to_owned());
    }
    state::fit_numbers(&mut json);
    Ok(json)
}

fn jumps(code: &Value) -> bool {
    match code {
        Value::Array(items) => items.iter().any(jumps),
        Value::Object(fields) => {
            ["->", "f()", "->t->", "x()", "*"].iter().any(|key| fields.contains_key(*key)) || fields.values().any(jumps)
        }
        other => other == "->->",
    }
}

/// Turns both an error and a panic of bladeink into a fault.
fn guarded<T>(work: impl FnOnce() -> Result<T, StoryError>) -> Result<T, Fault> {
    thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !INSIDE.get() {
                report(panic);
            }
        }));
    });
    INSIDE.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    INSIDE.set(false);
    let fault = match result {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(StoryError::ExternalFunctionFailed { error, .. })) => error.to_string(),
        Ok(Err(StoryError::InvalidStoryState(message)))
            if message.ends_with("which are not values.") || message.ends_with("expected a value") =>
        {
            "the story uses the result of a function that returned nothing".to_owned()
        }
        // bladeink puts advice for programmers before the cause, and a reader needs only the cause.
        Ok(Err(StoryError::InvalidStoryState(message))) => message.rsplit("ERROR: ").next().unwrap_or_default().into(),
        Ok(Err(StoryError::BadJson(message) | StoryError::BadArgument(message))) => message,
        Ok(Err(other)) => other.to_string(),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            match cause.unwrap_or("no cause given") {
                cause if cause.ends_with("zero") => "the story divides a whole number by zero".to_owned(),
                "attempt to divide with overflow" | "attempt to calculate the remainder with overflow" => {
                    "the story divides -2147483648 by -1".to_owned()
                }
                cause => format!("the ink runtime gave up on it ({cause})"),
            }
        }
    };
    Err(printable(&fault.chars().take(LONGEST_FAULT).collect::<String>()))
}
