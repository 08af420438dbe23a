//! Finds the least change to some whole numbers, such as a foe's attributes, that meets a target.
//!
//! Small changes are all tried. Past what that can afford, a beam search goes on from the nearest settings, a point at
//! a time. Long strides then cross any plateau on which it has stalled, and where those change nothing, as against a
//! foe who is far too strong, a number is halved or doubled.
//!
//! Where each setting takes seconds, as an estimate does, it tries only one number at a time, by bisection.

use rustc_hash::FxHashSet;

use super::{Steps, Target};
use crate::duel::{Fighter, LARGEST, Outline};
use crate::odds::Chance;
use crate::{ErrorKind, Result};

/// The points of change, over all numbers, within which every change is tried in turn. Most foes need few.
const REACHES: [u32; 9] = [1, 2, 3, 5, 8, 12, 18, 27, 40];
const MOST_SETTINGS: usize = 100_000;

/// The solver's work for each of the three stages: about half a second.
const WORK_OF_A_STAGE: f64 = 1.2e8;

/// A setting that takes more work than this is too dear to try by the hundred.
const DEAR: f64 = 1e7;
/// Bisection first moves a number by this share of itself.
const FIRST_SHARE: f64 = 0.2;
const MOST_TRIES_OF_A_NUMBER: usize = 10;

const BEAM_WIDTH: usize = 4;
const STRIDES: [i32; 7] = [1, 2, 4, 8, 16, 32, 64];
const SCALES: [f64; 8] = [0.0, 1.0 / 32.0, 1.0 / 16.0, 0.125, 0.25, 0.5, 2.0, 4.0];
const MOST_STRIDES_TAKEN: usize = 20;

const ABOUT_AS_NEAR: f64 = 0.001;

/// One number that may change.
pub(super) struct Knob {
    pub(super) value: i32,
    pub(super) least: i32,
    pub(super) most: i32,
    /// A life has the finest steps.
    pub(super) is_a_life: bool,
    /// Whether more of it is first taken to make the fight easier.
    pub(super) helps: bool,
}

impl Knob {
    /// An attribute of a `foe`. It never changes its sign: an attack of -5 is no mend for one of 3.
    pub(super) fn of_attribute(outline: &Outline, foe: &Fighter, index: usize) -> Self {
        let (value, least) = (foe.now[index], outline.attributes[index].least);
        let (least, most) = if value < 0 { (least, 0) } else { (least.max(0), LARGEST) };
        Self { value, least, most, is_a_life: index == outline.life, helps: false }
    }

    /// A named number keeps its sign too, but one of 0, such as a bonus, may go either way.
    pub(super) fn of_number(value: i32) -> Self {
        let (least, most) = (if value > 0 { 0 } else { -LARGEST }, if value < 0 { 0 } else { LARGEST });
        Self { value, least, most, is_a_life: false, helps: false }
    }

    fn allows(&self, value: i32) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

/// A value for each knob.
type Setting = Vec<i32>;

/// Gives the level of each of some settings.
type Judge<'a> = &'a dyn Fn(&[Setting]) -> Result<Vec<Chance>>;

#[derive(Clone)]
struct Tried {
    setting: Setting,
    level: Chance,
}

pub(super) struct Search<'a> {
    judge: Judge<'a>,
    steps: &'a Steps<'a>,
    knobs: &'a [Knob],
    /// The level to meet, and how nearly.
    target: f64,
    within: f64,
    /// The setting as it was, and then all others so far.
    tried: Vec<Tried>,
    seen: FxHashSet<Setting>,
}

impl<'a> Search<'a> {
    /// `level` is that of the `knobs` as they are.
    pub(super) fn new(
        judge: Judge<'a>,
        steps: &'a Steps<'a>,
        knobs: &'a [Knob],
        level: Chance,
        target: Target,
    ) -> Self {
        let setting: Setting = knobs.iter().map(|knob| knob.value).collect();
        let (seen, tried) = ([setting.clone()].into_iter().collect(), vec![Tried { setting, level }]);
        Self { judge, steps, knobs, target: target.level(), within: target.within(), tried, seen }
    }

    /// Of the settings that were tried, the one with the fewest points of change that meets the target, and among those
    /// the nearest. If none does, the fewest that come about as near as any.
    pub(super) fn run(mut self) -> Result<Setting> {
        if self.tried[0].level.margin.is_some() || self.steps.cost_of_a_foe() > DEAR {
            self.bisect_each()?;
        } else {
            let reached = self.try_every_change()?;
            self.follow_the_beam(reached)?;
            self.stride_on()?;
        }
        let near_enough = if self.is_met() { self.within } else { self.miss(self.nearest()) + ABOUT_AS_NEAR };
        let cost = |tried: &Tried| (self.miss(tried) > near_enough, self.distance(&tried.setting));
        let by_cost = |a: &&Tried, b: &&Tried| cost(a).cmp(&cost(b)).then(self.miss(a).total_cmp(&self.miss(b)));
        Ok(self.tried.iter().min_by(by_cost).unwrap_or(&self.tried[0]).setting.clone())
    }

    fn miss(&self, tried: &Tried) -> f64 {
        tried.level.miss(self.target)
    }

    fn nearest(&self) -> &Tried {
        self.tried.iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b))).unwrap_or(&self.tried[0])
    }

    fn is_met(&self) -> bool {
        self.miss(self.nearest()) <= self.within
    }

    fn distance(&self, setting: &[i32]) -> u32 {
        setting.iter().zip(self.knobs).map(|(value, knob)| value.abs_diff(knob.value)).sum()
    }

    fn moved(&self, setting: &[i32], knob: usize, by: i32) -> Option<Setting> {
        let mut moved = setting.to_vec();
        moved[knob] += by;
        self.knobs[knob].allows(moved[knob]).then_some(moved)
    }

    /// Gives the points of change within which all have been tried.
    fn try_every_change(&mut self) -> Result<u32> {
        let (mut reached, mut cost_of_each, start) = (0, 0.0, self.steps.meter.spent());
        for reach in REACHES {
            let (spent, mut shell) = (self.steps.meter.spent(), Vec::new());
            self.gather(self.tried[0].setting.clone(), 0, [reached + 1, reach], &mut shell);
            let count = shell.len();
            // Even a wide plateau can have the target beyond it, so only the work ends this.
            let is_too_dear = count > MOST_SETTINGS || spent - start + cost_of_each * count as f64 > WORK_OF_A_STAGE;
            if self.is_met() || is_too_dear || !self.try_all(shell)? {
                break;
            }
            (reached, cost_of_each) = (reach, (self.steps.meter.spent() - spent) / count.max(1) as f64);
        }
        Ok(reached)
    }

    /// Adds each setting that is from `least` to `most` points away from this one, in the knobs from the `first` on.
    fn gather(&self, setting: Setting, first: usize, [least, most]: [u32; 2], found: &mut Vec<Setting>) {
        if first == self.knobs.len() {
            return found.extend((least == 0).then_some(setting));
        }
        for by in -(most as i32)..=most as i32 {
            if let Some(moved) = self.moved(&setting, first, by).filter(|_| found.len() <= MOST_SETTINGS) {
                self.gather(
                    moved,
                    first + 1,
                    [least.saturating_sub(by.unsigned_abs()), most - by.unsigned_abs()],
                    found,
                );
            }
        }
    }

    /// Says whether they could be solved. If they are too large, what is nearer will have to do.
    fn try_all(&mut self, mut settings: Vec<Setting>) -> Result<bool> {
        settings.retain(|setting| self.seen.insert(setting.clone()));
        match (self.judge)(&settings) {
            Ok(levels) => {
                self.tried.extend(settings.into_iter().zip(levels).map(|(setting, level)| Tried { setting, level }))
            }
            // A fault of the rules, with a fighter that the author never gave them.
            Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Rules) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// From the settings at each distance that come nearest, tries one point more of change.
    fn follow_the_beam(&mut self, from: u32) -> Result<()> {
        let start = self.steps.meter.spent();
        for distance in from..REACHES[REACHES.len() - 1] {
            let mut beam: Vec<_> = self.tried.iter().filter(|each| self.distance(&each.setting) == distance).collect();
            beam.sort_by(|a, b| self.miss(a).total_cmp(&self.miss(b)));
            let mut further = Vec::new();
            for tried in beam.into_iter().take(BEAM_WIDTH) {
                self.gather(tried.setting.clone(), 0, [1, 1], &mut further);
            }
            further.retain(|setting| self.distance(setting) > distance);
            if self.is_met() || self.steps.meter.spent() - start > 2.0 * WORK_OF_A_STAGE || !self.try_all(further)? {
                break;
            }
        }
        Ok(())
    }

    /// Moves each number alone toward the target, and then each life from wherever that came nearest.
    fn bisect_each(&mut self) -> Result<()> {
        let origin = self.tried[0].clone();
        let (lives, others): (Vec<_>, Vec<_>) = (0..self.knobs.len()).partition(|&knob| self.knobs[knob].is_a_life);
        for &knob in lives.iter().chain(&others) {
            let met = self.tried.iter().filter(|tried| self.miss(tried) <= self.within);
            let reach = met.map(|tried| self.distance(&tried.setting)).min().map_or(LARGEST, |least| least as i32 - 1);
            self.bisect(&origin, knob, reach)?;
        }
        for life in lives {
            if !self.is_met() {
                self.bisect(&self.nearest().clone(), life, LARGEST)?;
            }
        }
        Ok(())
    }

    /// Moves one number of `from` by at most `reach`: in the way that should help and, if that does harm, in the other.
    fn bisect(&mut self, from: &Tried, knob: usize, reach: i32) -> Result<()> {
        let direction = if (from.level.low > self.target) != self.knobs[knob].helps { 1 } else { -1 };
        if !self.bisect_toward(from, knob, direction, reach)? {
            self.bisect_toward(from, knob, -direction, reach)?;
        }
        Ok(())
    }

    /// Says whether this `direction` may be the right one.
    fn bisect_toward(&mut self, from: &Tried, knob: usize, direction: i32, reach: i32) -> Result<bool> {
        let (value, start) = (from.setting[knob], from.level.low);
        let reach = if direction < 0 { reach.min(value - self.knobs[knob].least) } else { reach };
        // The greatest change that is known to fall short, and the least that is known to go too far.
        let (mut short, mut far) = ((0, start), None::<(i32, f64)>);
        for _ in 0..MOST_TRIES_OF_A_NUMBER {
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
            let Some(setting) = self.moved(&from.setting, knob, direction * by).filter(|_| is_new) else { break };
            self.try_all(vec![setting.clone()])?;
            let Some(tried) = self.tried.iter().find(|tried| tried.setting == setting) else { break };
            // A figure that has not moved at all shows a number that does not matter, unless it is at 0 or 1.
            let is_idle = tried.level.low == start && (0.02..0.98).contains(&start);
            let [should_be_higher, should_be_lower] = if start > self.target { [from, tried] } else { [tried, from] };
            if self.miss(tried) <= self.within / 2.0 || is_idle {
                break;
            } else if far.is_none() && should_be_lower.level.lead_over(should_be_higher.level) > ABOUT_AS_NEAR {
                return Ok(false);
            } else if (tried.level.low > self.target) == (start > self.target) {
                short = (by, tried.level.low);
            } else {
                far = Some((by, tried.level.low));
            }
        }
        Ok(true)
    }

    fn scale(&mut self, setting: &[i32]) -> Result<()> {
        for (knob, &value) in setting.iter().enumerate() {
            let changes = SCALES.map(|scale| ((f64::from(value) * scale) as i32).max(self.knobs[knob].least) - value);
            self.try_all(changes.into_iter().filter_map(|by| self.moved(setting, knob, by)).collect())?;
        }
        Ok(())
    }

    /// Changes one number of the nearest setting at a time, for as long as that brings it nearer.
    fn stride_on(&mut self) -> Result<()> {
        let start = self.steps.meter.spent();
        for _ in 0..MOST_STRIDES_TAKEN {
            let (from, miss) = (self.nearest().setting.clone(), self.miss(self.nearest()));
            if self.is_met() || self.steps.meter.spent() - start > 20.0 * WORK_OF_A_STAGE {
                break;
            }
            for knob in 0..self.knobs.len() {
                let strides = STRIDES.into_iter().flat_map(|stride| [-stride, stride]);
                self.try_all(strides.filter_map(|by| self.moved(&from, knob, by)).collect())?;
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
