//! Finds what runs but cannot be meant. None of it is refused, since stored rule files must still open.
//!
//! `bounds` and `flow` follow each script with the least and the most that every value can be, which shows the tests
//! that cannot fail and the assignments that change nothing. `dice` and `fighters` look for dice that are not rolled as
//! their author thinks, and `names` for names that nothing reads.

pub(super) mod blows;
mod bounds;
mod dice;
mod fighters;
mod flow;
mod names;

use self::flow::{Findings, Flow};
use super::Document;
use super::language::Flaw;
use super::origin::Origin;
use super::scripted::Scripted;
use crate::{Error, Result, Side};

const MOST_WARNINGS: usize = 100;

/// The warnings that hold whoever fights. There is at most one for a line, and none for what is inherited.
pub(super) fn of_the_file(document: &Document<'_>, scripted: &Scripted) -> Result<Vec<Error>> {
    let program = &scripted.program;
    let mut findings = Flow::of_any_fighters(program, scripted.outline.has_repertoires()).through_all();
    let in_reading =
        program.facts.iter().flat_map(|(_, origin, facts)| facts.doubts.iter().map(move |flaw| (origin, flaw.clone())));
    let doubts = in_reading.chain(std::mem::take(&mut findings.doubts)).chain(idle_raises(scripted, &findings));
    let is_own = |(origin, flaw): &(&Origin, Flaw)| origin.in_file(&flaw.span).is_some();
    let mut warnings: Vec<_> =
        doubts.take(10 * MOST_WARNINGS).filter(is_own).map(|(origin, flaw)| origin.error(&flaw)).collect();
    warnings.extend(fighters::doubtful_dice(document, scripted, findings.fixed_blows)?);
    warnings.extend(
        names::unread(document, scripted, findings.compares_kinds)?.into_iter().chain(names::misspelt(document)?),
    );
    warnings.sort_by_key(Error::line);
    warnings.dedup_by_key(|warning| warning.line());
    warnings.truncate(MOST_WARNINGS);
    Ok(warnings)
}

/// An attribute is held to its full value, so raising it does nothing if it is always there.
fn idle_raises<'a>(scripted: &Scripted, findings: &Findings<'a>) -> Vec<(&'a Origin, Flaw)> {
    let (outline, mut doubts) = (&scripted.outline, Vec::new());
    for raise in &findings.raises {
        let (index, name) = (raise.attribute, &outline.attributes[raise.attribute].name);
        let sides = if raise.is_between_bouts { &Side::BOTH[..1] } else { &Side::BOTH };
        let fighters: Vec<_> = sides.iter().flat_map(|&side| outline.own_fighters(side)).collect();
        let cap_may_rise = scripted.program.facts.iter().any(|(.., facts)| facts.assigns_full.contains(&index));
        let why = if !findings.lowered.contains(&index) {
            "nothing lowers it, so it is already at its cap"
        } else if !cap_may_rise && !fighters.is_empty() && fighters.iter().all(|fighter| fighter.full[index] == 0) {
            "what a fighter starts with is his cap, and that is 0"
        } else {
            continue;
        };
        let advice = match raise.is_between_bouts {
            true => format!("to raise the cap too, write `full(my.{name}) += ...`"),
            false => "keep what grows in a bout in a counter".to_owned(),
        };
        doubts.push((raise.origin, *Flaw::new(&raise.span, format!("this never raises `{name}`: {why}"), advice)));
    }
    doubts
}
