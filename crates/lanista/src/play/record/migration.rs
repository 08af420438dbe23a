//! Brings a record that an earlier release wrote up to date.

use serde_json::Value;

use super::fields::Record;
use crate::Result;
use crate::play::entry::Entry;
use crate::play::game::State;
use crate::play::{Setup, Told};
use crate::rules::script::AS_IN_0_2;

/// Three things were different in release 0.2: a blow that armour more than stopped would heal, `d00` was 0, and
/// perfect play brought a turn limit even where turns alternate.
///
/// The log is replayed both ways. If the events differ, the game keeps the old behaviour, by a key that is added to its
/// rules, so that it replays as it was played. Otherwise it goes on under the present behaviour.
pub(super) fn from_version_2(mut record: Value) -> Result<Record> {
    // Only the text of a rule file has `=` in it. Any other rules need no change.
    let Some(file) = record["setup"]["rules"].as_str().filter(|file| file.contains('=')) else {
        return Record::read(record);
    };
    let (marked, mended) = (format!("{AS_IN_0_2} = true\n{file}"), Record::read(record.clone()));
    record["setup"]["rules"] = marked.into();
    let Ok(as_played) = Record::read(record) else { return mended };
    let story = |record: &Record| all_events(record.setup.clone(), &record.log).ok();
    Ok(mended.ok().filter(|mended| story(mended) == story(&as_played)).unwrap_or(as_played))
}

fn all_events(setup: Setup, log: &[Entry]) -> Result<Vec<Vec<Told>>> {
    let mut state = State::new(setup)?;
    log.iter().map(|entry| state.apply(&mut entry.clone())).collect()
}
