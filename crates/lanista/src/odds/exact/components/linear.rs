//! Solves the linear system of one policy directly, where a component is left too seldom for iteration.

use faer::linalg::solvers::Solve;
use faer::sparse::linalg::cholesky::factorize_symbolic_cholesky;
use faer::sparse::{SparseColMat, Triplet};
use faer::{Mat, Side};

use super::component::{Component, Evaluation, Figures, Policy, WORTH, stand_off};
use crate::Result;
use crate::odds::budget::{Meter, check_memory};
use crate::odds::exact::lanes::add_lanes;

/// A factorisation cannot be cancelled, so it may take no more work than this: a few seconds.
const MOST_WORK: f64 = 4e8;
/// The memory of the two factors, for each entry that one would have with no pivoting.
const BYTES_OF_FILL: f64 = 50.0;
const MOST_REFINEMENTS: usize = 30;

/// State elimination, after Grassmann, Taksar and Heyman. It never subtracts, so even the rarest exit keeps all its digits.
pub(super) fn eliminate(component: &Component, policy: &Policy, meter: &Meter<'_>) -> Result<Vec<Figures>> {
    let size = component.len();
    // Each row has the chance of going to each member, and last that of leaving.
    let width = size + 1;
    let (mut matrix, mut figures) = (vec![0.0; size * width], Vec::with_capacity(size));
    for (row, &action) in matrix.chunks_exact_mut(width).zip(policy) {
        component.links(action).for_each(|(other, chance)| row[other] += chance);
        row[size] = component.actions[action].exit;
        figures.push(component.actions[action].reward);
    }
    for member in (0..size).rev() {
        let (earlier, row) = matrix[..(member + 1) * width].split_at_mut(member * width);
        let leaves = row[size] + row[..member].iter().sum::<f64>();
        if leaves > 0.0 {
            row.iter_mut().for_each(|chance| *chance /= leaves);
            figures[member] = figures[member].map(|figure| figure / leaves);
        } else {
            (row[size], figures[member]) = (1.0, stand_off(component.endless));
        }
        for (other, its_row) in earlier.chunks_exact_mut(width).enumerate().filter(|(_, its_row)| its_row[member] > 0.0)
        {
            let through = its_row[member];
            its_row[..member].iter_mut().zip(&*row).for_each(|(chance, onward)| *chance += through * onward);
            its_row[size] += through * row[size];
            figures[other] = add_lanes(figures[other], through, figures[member]);
        }
    }
    for (member, row) in matrix.chunks_exact(width).enumerate() {
        figures[member] = (0..member).fold(figures[member], |sums, other| add_lanes(sums, row[other], figures[other]));
    }
    meter.advance((size * size * size / 50) as f64).map(|()| figures)
}

/// Sparse LU with iterative refinement. It is `None` if the factors would be too large.
///
/// A fight that lasts a billion turns loses nine digits to the factors. Refinement wins them back, and the error
/// that is left is bounded by the residual, summed over the visits that the policy is expected to pay each member.
pub(super) fn factorise(
    component: &Component,
    policy: &Policy,
    can_leave: &[bool],
    meter: &Meter<'_>,
) -> Result<Option<Evaluation>> {
    let system = System { component, policy, can_leave };
    let Some(work) = system.work().filter(|&work| work <= MOST_WORK) else { return Ok(None) };
    meter.advance(work)?;
    let Some(factors) = system.matrix(false).and_then(|matrix| matrix.sp_lu().ok()) else { return Ok(None) };
    let solve = |right: &[Figures]| -> Vec<Figures> {
        let solved = factors.solve(Mat::from_fn(right.len(), right[0].len(), |member, lane| right[member][lane]));
        (0..right.len()).map(|member| std::array::from_fn(|lane| solved[(member, lane)])).collect()
    };
    let rewards: Vec<_> = (0..component.len()).map(|member| system.reward(member)).collect();
    let (mut figures, mut error) = (solve(&rewards), f64::INFINITY);
    for _ in 0..MOST_REFINEMENTS {
        // The correction is held apart until its error is known, since adding it would round away its last digits.
        let (residuals, rounding) = system.residuals(&figures, &rewards);
        let correction = solve(&residuals);
        let (left, _) = system.residuals(&correction, &residuals);
        let doubts: Vec<_> =
            left.iter().zip(rounding).map(|(left, rounding)| [left[WORTH].abs() + rounding; 8]).collect();
        let errors = solve(&doubts).into_iter().map(|errors| 2.0 * errors[WORTH].abs());
        let before =
            std::mem::replace(&mut error, errors.fold(0.0, |most, error| if error <= most { most } else { error }));
        figures
            .iter_mut()
            .zip(correction)
            .for_each(|(figures, correction)| *figures = add_lanes(*figures, 1.0, correction));
        meter.advance(component.link_count() as f64)?;
        if error < 1e-13 || error > before / 2.0 {
            break;
        }
    }
    // Where even refinement fails, nothing is known.
    Ok((error < 1e-3).then_some((figures, error)))
}

/// Each member's figures are his reward, and those of the members that he leads to. One who cannot leave is in a stand-off.
struct System<'a> {
    component: &'a Component,
    policy: &'a Policy,
    can_leave: &'a [bool],
}

impl System<'_> {
    fn links(&self, member: usize) -> impl Iterator<Item = (usize, f64)> {
        self.component.links(self.policy[member]).filter(move |_| self.can_leave[member])
    }

    fn exit(&self, member: usize) -> f64 {
        if self.can_leave[member] { self.component.actions[self.policy[member]].exit } else { 1.0 }
    }

    fn reward(&self, member: usize) -> Figures {
        if self.can_leave[member] {
            self.component.actions[self.policy[member]].reward
        } else {
            stand_off(self.component.endless)
        }
    }

    /// The identity less the chances of the links. If it is `folded`, those above the diagonal are mirrored below it.
    fn matrix(&self, folded: bool) -> Option<SparseColMat<u32, f64>> {
        let (size, mut entries) = (self.component.len(), Vec::new());
        for member in 0..size {
            entries.push(Triplet::new(member as u32, member as u32, 1.0));
            for (other, chance) in self.links(member) {
                let (row, column) = if folded && other > member { (other, member) } else { (member, other) };
                entries.push(Triplet::new(row as u32, column as u32, -chance));
            }
        }
        SparseColMat::try_new_from_triplets(size, size, &entries).ok()
    }

    /// The work of a factorisation, judged by the fill of a symmetric one, unless that would not fit in memory.
    fn work(&self) -> Option<f64> {
        let matrix = self.matrix(true)?;
        let symbolic =
            factorize_symbolic_cholesky(matrix.symbolic(), Side::Lower, Default::default(), Default::default());
        let fill = symbolic.ok()?.len_val() as f64;
        check_memory(fill * BYTES_OF_FILL).ok()?;
        Some(fill * (2.0 + fill / self.component.len() as f64 / 25.0))
    }

    /// By how much `figures` miss each member's equation for these `rewards`, and what rounding may hide of that for his worth.
    fn residuals(&self, figures: &[Figures], rewards: &[Figures]) -> (Vec<Figures>, Vec<f64>) {
        let residual = |member: usize| {
            let own = figures[member];
            let mut sums = add_lanes(rewards[member], -self.exit(member), own);
            let mut size = rewards[member][WORTH].abs() + self.exit(member) * own[WORTH].abs();
            for (other, chance) in self.links(member) {
                let difference = add_lanes(figures[other], -1.0, own);
                (sums, size) = (add_lanes(sums, chance, difference), size + chance * difference[WORTH].abs());
            }
            (sums, 4.0 * f64::EPSILON * size)
        };
        (0..figures.len()).map(residual).unzip()
    }
}
