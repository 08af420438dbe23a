//! Finds the least change to a foe that gives the hero his target chance.
//!
//! Small changes are all tried. Past what that can afford, a beam search goes on from the nearest foes, a point at a
//! time. Long strides then cross any plateau on which it has stalled, and where those change nothing, as against a
//! foe who is far too strong, an attribute is halved or doubled.
//!
//! Where each foe takes seconds, as an estimate does, it tries only one attribute at a time, by bisection.

use rustc_hash::FxHashSet;

use super::{Candidate, Trial};
use crate::duel::{Fighter, LARGEST};
use crate::odds::Effort;
use crate::{ErrorKind, Result};

/// The points of change, over all attributes, within which every change is tried in turn. Most foes need few.
const REACHES: [u32; 9] = [1, 2, 3, 5, 8, 12, 18, 27, 40];
const MOST_CANDIDATES: usize = 100_000;

/// The solver's work for each of the three stages: about half a second.
const WORK_OF_A_STAGE: f64 = 1.2e8;

/// A foe who takes more work than this is too dear to try by the hundred.
const DEAR: f64 = 1e7;
/// Bisection first moves an attribute by this share of itself.
const FIRST_SHARE: f64 = 0.2;
const MOST_TRIES_OF_AN_ATTRIBUTE: usize = 10;

const BEAM_WIDTH: usize = 4;
const STRIDES: [i32; 7] = [1, 2, 4, 8, 16, 32, 64];
const SCALES: [f64; 8] = [0.0, 1.0 / 32.0, 1.0 / 16.0, 0.125, 0.25, 0.5, 2.0, 4.0];
const MOST_STRIDES_TAKEN: usize = 20;

const ABOUT_AS_NEAR: f64 = 0.001;

pub(super) struct Search<'a> {
    trial: &'a Trial<'a>,
    changeable: &'a [usize],
    target: f64,
    within: f64,
    /// The foe as he was, and then all others so far.
    tried: Vec<Candidate>,
    seen: FxHashSet<Fighter>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        trial: &'a Trial<'a>,
        foe: &Candidate,
        changeable: &'a [usize],
        target: f64,
        within: f64,
    ) -> Self {
        Self {
            trial,
            changeable,
            target,
            within,
            tried: vec![foe.clone()],
            seen: [foe.fighter.clone()].into_iter().collect(),
        }
    }

    /// Of the foes that were tried, the one with the fewest points of change that meets the target, and among those
    /// the nearest. If none does, the fewest that come about as near as any.
    pub(super) fn run(mut self) -> Result<Fighter> {
        if self.tried[0].margin.is_some() || self.trial.steps.cost_of_a_foe() > DEAR {
            self.bisect_each()?;
        } else {
            let reached = self.try_every_change()?;
            self.follow_the_beam(reached)?;
            self.stride_on()?;
        }
        let near_enough = if self.is_met() { self.within } else { self.miss(self.nearest()) + ABOUT_AS_NEAR };
        let cost = |candidate: &Candidate| (self.miss(candidate) > near_enough, self.distance(&candidate.fighter));
        let by_cost =
            |a: &&Candidate, b: &&Candidate| cost(a).cmp(&cost(b)).then(self.miss(a).total_cmp(&self.miss(b)));
        Ok(self.tried.iter().min_by(by_cost).unwrap_or(&self.tried[0]).fighter.clone())
    }

    fn miss(&self, candidate: &Candidate) -> f64 {
        candidate.chance().miss(self.target)
    }

    fn nearest(&self) -> &Candidate {
        self.tried.iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b))).unwrap_or(&self.tried[0])
    }

    fn is_met(&self) -> bool {
        self.miss(self.nearest()) <= self.within
    }

    fn distance(&self, fighter: &Fighter) -> u32 {
        fighter.now.iter().zip(&self.tried[0].fighter.now).map(|(new, old)| new.abs_diff(*old)).sum()
    }

    /// No value changes its sign: an attack of -5 is no mend for one of 3.
    fn moved(&self, fighter: &Fighter, attribute: usize, by: i32) -> Option<Fighter> {
        let value = fighter.attributes()[attribute].checked((fighter.now[attribute] + by).into()).ok()?;
        let keeps_its_sign = if self.tried[0].fighter.now[attribute] < 0 { value <= 0 } else { value >= 0 };
        keeps_its_sign.then(|| fighter.clone().with(attribute, value))
    }

    /// Gives the points of change within which all have been tried.
    fn try_every_change(&mut self) -> Result<u32> {
        let (mut reached, mut cost_of_each, start) = (0, 0.0, self.trial.steps.meter.spent());
        for reach in REACHES {
            let (spent, mut shell) = (self.trial.steps.meter.spent(), Vec::new());
            self.gather(self.tried[0].fighter.clone(), self.changeable, [reached + 1, reach], &mut shell);
            let count = shell.len();
            // Even a wide plateau can have the target beyond it, so only the work ends this.
            let is_too_dear = count > MOST_CANDIDATES || spent - start + cost_of_each * count as f64 > WORK_OF_A_STAGE;
            if self.is_met() || is_too_dear || !self.try_all(shell)? {
                break;
            }
            (reached, cost_of_each) = (reach, (self.trial.steps.meter.spent() - spent) / count.max(1) as f64);
        }
        Ok(reached)
    }

    /// Adds each fighter who is from `least` to `most` points away from `fighter` in these `attributes`.
    fn gather(&self, fighter: Fighter, attributes: &[usize], [least, most]: [u32; 2], found: &mut Vec<Fighter>) {
        let [attribute, others @ ..] = attributes else { return found.extend((least == 0).then_some(fighter)) };
        for by in -(most as i32)..=most as i32 {
            if let Some(moved) = self.moved(&fighter, *attribute, by).filter(|_| found.len() <= MOST_CANDIDATES) {
                self.gather(moved, others, [least.saturating_sub(by.unsigned_abs()), most - by.unsigned_abs()], found);
            }
        }
    }

    /// Says whether they could be solved. If they are too large, what is nearer will have to do.
    fn try_all(&mut self, mut foes: Vec<Fighter>) -> Result<bool> {
        foes.retain(|foe| self.seen.insert(foe.clone()));
        match self.trial.run(foes, Effort::Search) {
            Ok(candidates) => self.tried.extend(candidates),
            // A fault of the rules, with a fighter that the author never gave them.
            Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Rules) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// From the foes at each distance who come nearest, tries one point more of change.
    fn follow_the_beam(&mut self, from: u32) -> Result<()> {
        let start = self.trial.steps.meter.spent();
        for distance in from..REACHES[REACHES.len() - 1] {
            let mut beam: Vec<_> = self.tried.iter().filter(|each| self.distance(&each.fighter) == distance).collect();
            beam.sort_by(|a, b| self.miss(a).total_cmp(&self.miss(b)));
            let mut further = Vec::new();
            for candidate in beam.into_iter().take(BEAM_WIDTH) {
                self.gather(candidate.fighter.clone(), self.changeable, [1, 1], &mut further);
            }
            further.retain(|foe| self.distance(foe) > distance);
            if self.is_met()
                || self.trial.steps.meter.spent() - start > 2.0 * WORK_OF_A_STAGE
                || !self.try_all(further)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Moves each attribute alone toward the target, and then life from wherever that came nearest, since it has the finest steps.
    fn bisect_each(&mut self) -> Result<()> {
        let (life, origin) = (self.trial.rules.outline().life, self.tried[0].clone());
        let (lives, others): (Vec<usize>, Vec<usize>) =
            self.changeable.iter().partition(|&&attribute| attribute == life);
        for &attribute in lives.iter().chain(&others) {
            let met = self.tried.iter().filter(|candidate| self.miss(candidate) <= self.within);
            let reach =
                met.map(|candidate| self.distance(&candidate.fighter)).min().map_or(LARGEST, |least| least as i32 - 1);
            self.bisect(&origin, attribute, reach)?;
        }
        for life in lives.into_iter().filter(|_| !self.is_met()).collect::<Vec<_>>() {
            self.bisect(&self.nearest().clone(), life, LARGEST)?;
        }
        Ok(())
    }

    /// Moves one attribute of `from` by at most `reach`. More of it is taken to make him harder to beat.
    fn bisect(&mut self, from: &Candidate, attribute: usize, reach: i32) -> Result<()> {
        let (value, direction) = (from.fighter.now[attribute], if from.win > self.target { 1 } else { -1 });
        let least = from.fighter.attributes()[attribute].least.max(value.min(0));
        let reach = if direction < 0 { reach.min(value - least) } else { reach };
        // The greatest change that is known to fall short, and the least that is known to go too far.
        let (mut short, mut far) = ((0, from.win), None::<(i32, f64)>);
        for _ in 0..MOST_TRIES_OF_AN_ATTRIBUTE {
            let by = match far {
                None => (2 * short.0).max((f64::from(value.abs()) * FIRST_SHARE).ceil() as i32).max(1).min(reach),
                Some(far) => {
                    let share = ((self.target - short.1) / (far.1 - short.1)).clamp(0.2, 0.8);
                    (short.0 + (share * f64::from(far.0 - short.0)).round() as i32)
                        .clamp(short.0, far.0 - 1)
                        .max(short.0 + 1)
                }
            };
            let is_new = by > short.0 && far.is_none_or(|far| by < far.0) && self.miss(from) > self.within;
            let Some(foe) = self.moved(&from.fighter, attribute, direction * by).filter(|_| is_new) else { break };
            self.try_all(vec![foe.clone()])?;
            let Some(tried) = self.tried.iter().find(|candidate| candidate.fighter == foe) else { break };
            // A figure that has not moved at all shows an attribute that does not matter, unless it is at 0 or 1.
            let is_idle = tried.win == from.win && (0.02..0.98).contains(&from.win);
            if self.miss(tried) <= self.within / 2.0 || is_idle {
                break;
            } else if (tried.win > self.target) == (direction > 0) {
                short = (by, tried.win);
            } else {
                far = Some((by, tried.win));
            }
        }
        Ok(())
    }

    fn scale(&mut self, foe: &Fighter) -> Result<()> {
        for &attribute in self.changeable {
            let (value, least) = (foe.now[attribute], foe.attributes()[attribute].least);
            let changes = SCALES.map(|scale| ((f64::from(value) * scale) as i32).max(least) - value);
            self.try_all(changes.into_iter().filter_map(|by| self.moved(foe, attribute, by)).collect())?;
        }
        Ok(())
    }

    /// Changes one attribute of the nearest foe at a time, for as long as that brings him nearer.
    fn stride_on(&mut self) -> Result<()> {
        let start = self.trial.steps.meter.spent();
        for _ in 0..MOST_STRIDES_TAKEN {
            let (from, miss) = (self.nearest().fighter.clone(), self.miss(self.nearest()));
            if self.is_met() || self.trial.steps.meter.spent() - start > 20.0 * WORK_OF_A_STAGE {
                break;
            }
            for &attribute in self.changeable {
                let strides = STRIDES.into_iter().flat_map(|stride| [-stride, stride]);
                self.try_all(strides.filter_map(|by| self.moved(&from, attribute, by)).collect())?;
            }
            let is_no_nearer = |search: &Self| search.miss(search.nearest()) > miss - ABOUT_AS_NEAR / 10.0;
            if is_no_nearer(self) {
                self.scale(&from)?;
            }
            if is_no_nearer(self) {
                break;
            }
        }
        Ok(())
    }
}
