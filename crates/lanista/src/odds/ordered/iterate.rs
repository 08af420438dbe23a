//! A group too large for elimination, as healing without end makes. It is iterated from both bounds.

use super::group::{Exit, Group, SETTLED};
use crate::Result;
use crate::odds::work::Meter;

const ROUNDING: f64 = 1e-15;

/// Jumps to follow, over all its passes, before an iteration is left unsettled: a few seconds.
const PATIENCE: usize = 1_000_000_000;
const PASS_LIMITS: [usize; 2] = [200, 100_000];

impl Group {
    fn most_passes(&self) -> usize {
        (PATIENCE / (self.link_count() + self.choices.len())).clamp(PASS_LIMITS[0], PASS_LIMITS[1])
    }

    /// Gives each member the worth of his best choice, and says by how much any rose.
    fn pass(&self, worths: &mut [f64], meter: &Meter<'_>) -> Result<f64> {
        let mut rise = 0.0_f64;
        // The last members found lie nearest to the exits.
        for member in (0..self.size()).rev() {
            let best = self.choices_of(member).map(|choice| self.worth_of(member, choice, worths)).fold(0.0, f64::max);
            rise = rise.max(best - std::mem::replace(&mut worths[member], best));
        }
        meter.advance((self.link_count() + self.choices.len()) as f64 / 2.0)?;
        Ok(rise)
    }

    /// Finds the worths from below, and a policy that earns them. Gives how much more they may be.
    ///
    /// Any worths that a pass does not raise are a ceiling. Falling from 1 would never pass a place where you can
    /// wait for ever, so a ceiling just above the floor is tried first.
    pub(super) fn iterate_worths(&mut self, meter: &Meter<'_>) -> Result<f64> {
        let (mut floor, mut passes) = (vec![0.0; self.size()], 1);
        while self.pass(&mut floor, meter)? > ROUNDING && passes < self.most_passes() {
            passes += 1;
        }
        let mut ceiling: Vec<f64> = floor.iter().map(|worth| worth + SETTLED / 2.0).collect();
        let mut is_proved = false;
        for _ in 0..passes {
            is_proved = self.pass(&mut ceiling, meter)? <= ROUNDING;
            if is_proved {
                break;
            }
        }
        if !is_proved {
            ceiling.fill(1.0);
            (0..passes).try_for_each(|_| self.pass(&mut ceiling, meter).map(drop))?;
        }
        let gap = ceiling.iter().zip(&floor).map(|(high, low)| high - low).fold(0.0, f64::max);
        self.worths = floor;
        let ways_out = self.ways_out(|member, choice| self.ties(member, choice), meter)?;
        let any_tied = |member| {
            self.choices_of(member).find(|&choice| self.ties(member, choice)).unwrap_or(self.choices_of(member).start)
        };
        self.policy =
            ways_out.into_iter().enumerate().map(|(member, way)| way.unwrap_or_else(|| any_tied(member))).collect();
        Ok(gap)
    }

    /// For each member, an `allowed` choice that can bring him nearer to an exit, if he has one.
    fn ways_out(&self, allowed: impl Fn(usize, usize) -> bool, meter: &Meter<'_>) -> Result<Vec<Option<usize>>> {
        let (mut ways, mut found) = (vec![None; self.size()], Vec::new());
        let mut led_from = vec![Vec::new(); self.size()];
        for (member, way) in ways.iter_mut().enumerate() {
            for choice in self.choices_of(member).filter(|&choice| allowed(member, choice)) {
                self.links(choice).for_each(|(other, _)| led_from[other].push((member as u32, choice as u32)));
                if way.is_none() && self.choices[choice].exit.chance > 0.0 {
                    *way = Some(choice);
                    found.push(member);
                }
            }
        }
        let mut next = 0;
        while let Some(&reached) = found.get(next) {
            for &(member, choice) in &led_from[reached] {
                if ways[member as usize].is_none() {
                    ways[member as usize] = Some(choice as usize);
                    found.push(member as usize);
                }
            }
            next += 1;
        }
        meter.advance(2.0 * self.link_count() as f64)?;
        Ok(ways)
    }

    /// Each member's figures under the policy, from below.
    pub(super) fn iterate_policy<const N: usize>(
        &self,
        own: impl Fn(&Exit) -> [f64; N],
        endless: [f64; N],
        meter: &Meter<'_>,
    ) -> Result<Vec<[f64; N]>> {
        let ways_out = self.ways_out(|member, choice| choice == self.policy[member], meter)?;
        let mut figures: Vec<_> = ways_out.iter().map(|way| if way.is_some() { [0.0; N] } else { endless }).collect();
        for _ in 0..self.most_passes() {
            let mut has_settled = true;
            for (member, &choice) in
                ways_out.iter().enumerate().rev().filter_map(|(member, way)| Some((member, way.as_ref()?)))
            {
                let next =
                    self.look_ahead(member, choice, own(&self.choices[choice].exit), &figures).unwrap_or(endless);
                has_settled &=
                    next.iter().zip(figures[member]).all(|(next, last)| next - last <= ROUNDING * next.max(1.0));
                figures[member] = next;
            }
            meter.advance(self.link_count() as f64 / 4.0)?;
            if has_settled {
                break;
            }
        }
        Ok(figures)
    }
}
