//! bladeink, kept from hanging or crashing the program, whatever the story.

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

use super::glue;

/// Why a story cannot be loaded or cannot go on.
pub type Fault = String;

/// What a story may use between one choice or game and the next.
const MOST_STEPS: u32 = 1_000_000;
const MOST_LINES: u32 = 10_000;
const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MEBIBYTES: usize = 128;

/// Few enough that a text which keeps doubling is caught before it fills the machine.
const STEPS_IN_A_SLICE: u32 = 10;
/// A slice counts for no more, so that neither one hard question nor a suspended program looks like a loop.
const LONGEST_SLICE: Duration = Duration::from_secs(1);
const LONGEST_FAULT: usize = 600;

/// Counts the bytes in use, since bladeink cannot say what a story holds.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

pub struct Ink {
    story: Story,
    spent: Spent,
}

#[derive(Default)]
struct Spent {
    steps: u32,
    lines: u32,
    time: Duration,
    bytes: usize,
}

impl Ink {
    pub fn new(source: &str, seed: u64) -> Result<Self, Fault> {
        let padded = glue::padded(check(source)?);
        let source = padded.as_deref().unwrap_or(source);
        // ink adds to its seed in 32 bits, so it must be small.
        let story = guarded(|| Story::new_with_seed(source, (seed % 1_000_000) as i32));
        let mut story = story.map_err(|fault| format!("this is not a story that can be played: {fault}"))?;
        story.set_allow_external_function_fallbacks(true);
        // bladeink reads its clock once a step, so this one turns its limit in milliseconds into a limit in steps.
        let ticks = Cell::new(0);
        story.set_time_source(move || Duration::from_millis(ticks.replace(ticks.get() + 1)));
        Ok(Self { story, spent: Spent::default() })
    }

    pub fn bind(&mut self, host: &Rc<RefCell<Host>>) -> Result<(), Fault> {
        Host::EXTERNALS.iter().try_for_each(|external| {
            let host = Rc::clone(host);
            let call = move |name: &str, arguments: &[ValueType]| answer(&host.borrow(), name, arguments);
            guarded(|| self.story.bind_external_function(external.name, call, external.lookahead_safe))
        })
    }

    /// The value of a tag such as `# roster: cast.csv` at the top of the story.
    pub fn global_tag(&self, key: &str) -> Option<String> {
        let tags = guarded(|| self.story.get_global_tags()).ok()?;
        let mut pairs = tags.iter().filter_map(|tag| tag.split_once(':'));
        pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim().to_owned())
    }

    /// The next line and its tags, or `None` at a choice or the end.
    pub fn line(&mut self) -> Result<Option<(String, Vec<String>)>, Fault> {
        if !self.story.can_continue() {
            return Ok(None);
        }
        self.spent.lines += 1;
        loop {
            let (started, held) = (Instant::now(), MEMORY.allocated());
            guarded(|| self.story.continue_async(STEPS_IN_A_SLICE as f32))?;
            self.spent.steps += STEPS_IN_A_SLICE;
            self.spent.time += started.elapsed().min(LONGEST_SLICE);
            self.spent.bytes = (self.spent.bytes + MEMORY.allocated()).saturating_sub(held);
            let limit = match self.spent {
                Spent { lines, .. } if lines > MOST_LINES => format!("{MOST_LINES} lines"),
                Spent { steps, .. } if steps > MOST_STEPS => format!("{MOST_STEPS} steps"),
                Spent { time, .. } if time > MOST_TIME => format!("{} seconds", MOST_TIME.as_secs()),
                Spent { bytes, .. } if bytes > MOST_MEBIBYTES << 20 => format!("{MOST_MEBIBYTES} MiB of memory"),
                _ if self.story.is_async_continue_active() => continue,
                _ => {
                    return guarded(|| {
                        Ok(Some((glue::unpadded(&self.story.get_current_text()?), self.story.get_current_tags()?)))
                    });
                }
            };
            let place = self.knot().map(|knot| format!(" near `{knot}`")).unwrap_or_default();
            return Err(format!("the story seems to loop without end{place}: it ran through {limit} with no choice"));
        }
    }

    fn knot(&self) -> Option<String> {
        let path = guarded(|| Ok(self.story.get_current_path())).ok()??;
        let knot = path.split('.').next()?;
        (knot.parse::<u32>().is_err() && !knot.starts_with("lanista_")).then(|| printable(knot))
    }

    pub fn can_go_on(&self) -> bool {
        self.story.can_continue()
    }

    pub fn choices(&self) -> Vec<String> {
        self.story
            .get_current_choice_infos()
            .iter()
            .map(|choice| printable(glue::unpadded(&choice.text).trim()))
            .collect()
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
        guarded(|| self.story.save_state()).map(|state| mended(&state))
    }

    pub fn restore(&mut self, state: &str) -> Result<(), Fault> {
        guarded(|| self.story.load_state(&mended(state)))
            .map_err(|fault| format!("the saved story is damaged: {fault}"))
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

/// A state that both runtimes read alike. bladeink needs the `tags` of a choice, which inkjs may leave out. It also
/// forgets that a fallback choice is hidden, so one that can no longer be taken is dropped.
fn mended(state: &str) -> String {
    let Ok(mut state) = serde_json::from_str::<Value>(state) else { return state.to_owned() };
    if let Some(Value::Array(choices)) = state.pointer_mut("/flows/DEFAULT_FLOW/currentChoices") {
        let is_shown = |choice: &Value| choice["text"] != "" || choice["isInvisibleDefault"] == false;
        if choices.iter().any(is_shown) {
            choices.retain(is_shown);
        }
        for choice in choices.iter_mut().filter_map(Value::as_object_mut) {
            if let Some(Value::String(text)) = choice.get_mut("text") {
                *text = glue::unpadded(text);
            }
            choice.entry("tags").or_insert(Value::Array(Vec::new()));
        }
    }
    state.to_string()
}

/// Refuses what bladeink would explain badly, or would run with no limit.
fn check(source: &str) -> Result<Value, Fault> {
    let json: Value = serde_json::from_str(source).map_err(|error| format!("the story's JSON is damaged: {error}"))?;
    let (true, Some(root)) = (json["inkVersion"].is_number(), json["root"].as_array()) else {
        return Err(match json["format"].as_str() {
            Some("lanista-story") => "this is a saved story; give it after --save",
            Some("lanista-record") => "this is a saved game; give it to `lanista resume`",
            _ => "this is JSON, but not a compiled ink story: it lacks `inkVersion` or `root`",
        }
        .to_owned());
    };
    // The declarations run as the story loads. No compiler puts a jump among them.
    if root.last().is_some_and(|named| jumps(&named["global decl"])) {
        return Err("the story is damaged: its variables are not plain declarations".to_owned());
    }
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
        // It puts advice for programmers before the cause.
        Ok(Err(StoryError::InvalidStoryState(message))) => message.rsplit("ERROR: ").next().unwrap_or_default().into(),
        Ok(Err(StoryError::BadJson(message) | StoryError::BadArgument(message))) => message,
        Ok(Err(other)) => other.to_string(),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("the ink runtime gave up on it ({})", cause.unwrap_or("no cause given"))
        }
    };
    Err(printable(&fault.chars().take(LONGEST_FAULT).collect::<String>()))
}
