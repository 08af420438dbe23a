//! What the learner tells you after a bout: the habits in your play that chance is least likely to explain.

use super::memory::{Memory, Seen};
use super::pattern::Success;
use crate::Side;
use crate::duel::{Holder, Meaning, Narrator, Outline};

/// A habit is told only if it makes your moves this many times likelier than random choice does.
const LEAST_SURPRISE: f64 = 150.0;
const MOST_TOLD: usize = 2;
/// The first so many of [`occasions`] name no move or counter. Repeating and copying are looked for only on those.
const GENERAL_OCCASIONS: usize = 3;

type Test<'a> = Box<dyn Fn(&Seen) -> bool + 'a>;

struct Finding {
    occasion: String,
    deed: String,
    sentence: String,
    /// The log likelihood ratio of the habit against random choice.
    surprise: f64,
}

/// The occasions that can be put into words.
fn occasions<'a>(memory: &Memory, outline: &Outline, narrator: &Narrator) -> Vec<(String, Test<'a>)> {
    let mut all: Vec<(String, Test<'a>)> = vec![
        ("when you could".into(), Box::new(|_| true)),
        ("after you drew blood".into(), Box::new(|seen| Success::HurtHim.holds(&seen.context))),
        ("after you were hurt".into(), Box::new(|seen| !Success::StayedWhole.holds(&seen.context))),
    ];
    for (index, label) in narrator.moves().into_iter().enumerate() {
        all.push((format!("after your {label}"), Box::new(move |seen| seen.context.yours[0] == Some(index))));
        all.push((format!("after a foe's {label}"), Box::new(move |seen| seen.context.his_last == Some(index))));
    }
    for (index, gauge) in outline.gauges.iter().enumerate().filter(|(_, gauge)| gauge.meaning == Meaning::Counter) {
        let (label, mut values) = (narrator.label_of(&gauge.name), Vec::new());
        for value in memory.all().map(|seen| seen.context.counters[index]) {
            values.extend((!values.contains(&value)).then_some(value));
        }
        for value in values {
            let owner = match gauge.holder {
                Holder::One(Side::You) => "your",
                Holder::One(Side::Foe) => "a foe's",
                Holder::Both => "the",
            };
            let occasion = match (narrator.is_a_badge(&gauge.name), value) {
                (true, 0) => format!("without {owner} {label}"),
                (true, _) => format!("with {owner} {label}"),
                (false, _) => format!("with {owner} {label} at {value}"),
            };
            all.push((occasion, Box::new(move |seen| seen.context.counters[index] == value)));
        }
    }
    all
}

/// How often you made the move that `expected` gives, on the turns that fit and on which you could have.
fn finding(
    memory: &Memory,
    (occasion, fits): &(String, Test<'_>),
    deed: &str,
    expected: &dyn Fn(&Seen) -> Option<usize>,
) -> Option<Finding> {
    let (mut times, mut held, mut blind) = (0.0, 0.0, 0.0);
    for seen in memory.all().filter(|seen| fits(seen)) {
        if let Some(index) = expected(seen).filter(|&index| seen.context.available.contains(index)) {
            (times, held) = (times + 1.0, held + f64::from(u8::from(seen.chosen == index)));
            blind += 1.0 / seen.context.available.len() as f64;
        }
    }
    let weigh = |count: f64, by_chance: f64| if count > 0.0 { count * libm::log(count / by_chance) } else { 0.0 };
    let surprise = weigh(held, blind) + weigh(times - held, times - blind);
    (held >= 3.0 && 2.0 * held > times && held > blind && surprise > libm::log(LEAST_SURPRISE)).then(|| Finding {
        occasion: occasion.clone(),
        deed: deed.to_owned(),
        sentence: format!("{occasion}, you {deed} {held} times in {times}"),
        surprise,
    })
}

/// The strongest of your habits, in a sentence each.
pub(crate) fn reading(memory: &Memory, outline: &Outline, narrator: &Narrator) -> Vec<String> {
    let mut findings = Vec::new();
    for (number, occasion) in occasions(memory, outline, narrator).iter().enumerate() {
        for (index, label) in narrator.moves().iter().enumerate() {
            findings.extend(finding(memory, occasion, &format!("played {label}"), &|_| Some(index)));
        }
        if number < GENERAL_OCCASIONS {
            findings.extend(finding(memory, occasion, "repeated your move", &|seen| seen.context.yours[0]));
            findings.extend(finding(memory, occasion, "copied your foe", &|seen| seen.context.his_last));
        }
    }
    let (foe, mut told) = (&narrator.names.foe, Vec::new());
    while told.len() < MOST_TOLD {
        let stronger = |best: &'_ Finding, next: &'_ Finding| next.surprise > best.surprise + 1e-9;
        let Some(best) = findings.iter().reduce(|best, next| if stronger(best, next) { next } else { best }) else {
            break;
        };
        told.push(match told.len() {
            0 => format!("{foe} had read you: {}.", best.sentence),
            _ => format!("And {}.", best.sentence),
        });
        // No second finding has the same occasion. Each move is counted only on the turns when it was available, so two
        // counts for one occasion would seem not to add up.
        let (deed, occasion) = (best.deed.clone(), best.occasion.clone());
        findings.retain(|other| other.deed != deed && other.occasion != occasion);
    }
    if told.is_empty() {
        told.push(format!("{foe} could read no habit in your play."));
    }
    told
}
