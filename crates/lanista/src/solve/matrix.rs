//! Zero-sum games of six rows by six columns. The rows want the entry high.
//!
//! These matrices have equal rows and differences near rounding, on which the simplex method can go astray.
//! So no answer is trusted: each is checked against its best replies, and a failure goes to a slower method.

use std::array::from_fn;

use crate::gladiators::Mix;

pub(super) type Matrix = [[f64; 6]; 6];

/// A gap this small is rounding.
const SETTLED: f64 = 2e-14;

/// The rows and the columns that a solution mixes, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Support {
    rows: u8,
    columns: u8,
}

#[derive(Clone, Copy, Debug)]
struct Solution {
    rows: Mix,
    columns: Mix,
}

#[inline]
pub(super) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, |least, value| if value < least { value } else { least })
}

#[inline]
pub(super) fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, |most, value| if value > most { value } else { most })
}

#[inline]
pub(super) fn dot(one: &[f64; 6], other: &[f64; 6]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The first row that is optimal on its own, if the game has a saddle point.
#[inline]
pub(super) fn saddle_row(matrix: &Matrix) -> Option<usize> {
    let ceiling = least(from_fn::<_, 6, _>(|column| most(matrix.map(|row| row[column]))));
    matrix.iter().position(|&row| least(row) >= ceiling - SETTLED)
}

/// An optimal mix of rows. `hint` is a support to try first, and becomes the one that was found.
pub(super) fn optimal_rows(matrix: &Matrix, hint: &mut Support) -> Mix {
    let settled = |solution: &Solution| solution.gap(matrix) <= SETTLED;
    if let Some(solution) = equalise(matrix, *hint).filter(settled) {
        return solution.rows;
    }
    // The simplex method is asked only for a support: solving on that afresh sheds its rounding.
    let found = simplex(matrix);
    let (support, solution) = match equalise(matrix, found).filter(settled) {
        Some(solution) => (found, solution),
        None => exhaust(matrix),
    };
    *hint = support;
    solution.rows
}

impl Solution {
    /// How much the two sides could gain, in all, by their best replies.
    fn gap(&self, matrix: &Matrix) -> f64 {
        let ceiling = most(matrix.iter().map(|row| dot(row, &self.columns)));
        ceiling - least((0..6).map(|column| dot(&matrix.map(|row| row[column]), &self.rows)))
    }
}

/// The best of all square supports. By the theorem of Shapley and Snow, one of them is optimal.
#[cold]
fn exhaust(matrix: &Matrix) -> (Support, Solution) {
    let first = from_fn(|index| if index == 0 { 1.0 } else { 0.0 });
    let mut best = (f64::INFINITY, Support::default(), Solution { rows: first, columns: first });
    let sets = |size| (1..64_u8).filter(move |set| set.count_ones() == size);
    for size in 1..=6 {
        for support in sets(size).flat_map(|rows| sets(size).map(move |columns| Support { rows, columns })) {
            let Some(solution) = equalise(matrix, support) else { continue };
            let gap = solution.gap(matrix);
            if gap <= SETTLED {
                return (support, solution);
            } else if gap < best.0 {
                best = (gap, support, solution);
            }
        }
    }
    (best.1, best.2)
}

/// The mixes on `support` that each leave the other side indifferent within it.
fn equalise(matrix: &Matrix, support: Support) -> Option<Solution> {
    fn of_size<const K: usize>(matrix: &Matrix, support: Support) -> Option<Solution> {
        let members = |mut set: u8| {
            [(); K].map(|()| {
                let lowest = set.trailing_zeros() as usize;
                set &= set - 1;
                lowest
            })
        };
        let (rows, columns) = (members(support.rows), members(support.columns));
        Some(Solution {
            rows: levelling_mix(rows, columns.map(|column| rows.map(|row| matrix[row][column])))?,
            columns: levelling_mix(columns, rows.map(|row| columns.map(|column| matrix[row][column])))?,
        })
    }
    let by_size = [of_size::<1>, of_size::<2>, of_size::<3>, of_size::<4>, of_size::<5>, of_size::<6>];
    by_size.get((support.rows.count_ones() as usize).wrapping_sub(1))?(matrix, support)
}

/// The mix of `members` that gives each of `payoffs` the same value, by Gaussian elimination.
#[inline]
fn levelling_mix<const K: usize>(members: [usize; K], payoffs: [[f64; K]; K]) -> Option<Mix> {
    let mut system: [([f64; K], f64); K] = from_fn(|index| match index {
        0 => ([1.0; K], 1.0),
        _ => (from_fn(|member| payoffs[index][member] - payoffs[0][member]), 0.0),
    });
    for step in 0..K {
        // The first equation, that the shares add up to 1, is already the best pivot.
        let largest = (step..K).max_by(|&a, &b| system[a].0[step].abs().total_cmp(&system[b].0[step].abs()))?;
        system.swap(step, if step == 0 { 0 } else { largest });
        let (pivot, total) = system[step];
        if pivot[step] == 0.0 {
            return None;
        }
        for (_, equation) in system.iter_mut().enumerate().filter(|(index, _)| *index != step) {
            let factor = equation.0[step] / pivot[step];
            *equation = (from_fn(|member| equation.0[member] - factor * pivot[member]), equation.1 - factor * total);
        }
    }
    let shares: [f64; K] = from_fn(|member| (system[member].1 / system[member].0[member]).max(0.0));
    let total: f64 = shares.iter().sum();
    let mut mix = [0.0; 6];
    members.into_iter().zip(shares).for_each(|(member, share)| mix[member] = share / total);
    (total > 0.0 && total.is_finite()).then_some(mix)
}

/// The support at which the simplex method stops, on the columns' linear programme.
fn simplex(matrix: &Matrix) -> Support {
    const MOST_PIVOTS: usize = 30;
    const NEGLIGIBLE: f64 = 1e-15;
    let (floor, ceiling) = (least(matrix.map(least)), most(matrix.map(most)));
    let mut tableau: [[f64; 7]; 7] = from_fn(|row| {
        from_fn(|column| match (row, column) {
            (6, 6) => 0.0,
            (6, _) => -1.0,
            (_, 6) => 1.0,
            _ => 1.0 + (matrix[row][column] - floor) / (ceiling - floor),
        })
    });
    // Labels below 6 are the game's columns, and the rest its rows.
    let (mut across, mut down): ([usize; 6], [usize; 6]) = (from_fn(|column| column), from_fn(|row| row + 6));
    for _ in 0..MOST_PIVOTS {
        let costs = tableau[6];
        let entering =
            (0..6).filter(|&column| costs[column] < -NEGLIGIBLE).min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let Some(column) = entering else { break };
        let ratio = |row: usize| (tableau[row][6].max(0.0) + NEGLIGIBLE) / tableau[row][column];
        let leaving =
            (0..6).filter(|&row| tableau[row][column] > NEGLIGIBLE).min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
        let Some(row) = leaving else { break };
        let inverse = 1.0 / tableau[row][column];
        tableau[row][column] = 1.0;
        let pivot = tableau[row].map(|entry| entry * inverse);
        for line in &mut tableau {
            let factor = std::mem::take(&mut line[column]);
            *line = from_fn(|index| line[index] - factor * pivot[index]);
        }
        tableau[row] = pivot;
        std::mem::swap(&mut across[column], &mut down[row]);
    }
    Support {
        rows: across.iter().filter_map(|label| label.checked_sub(6)).map(|row| 1 << row).sum(),
        columns: down.iter().filter(|&&label| label < 6).map(|column| 1 << column).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Seeded, roll};

    fn floor(matrix: &Matrix) -> f64 {
        let mix = optimal_rows(matrix, &mut Support::default());
        least((0..6).map(|column| dot(&matrix.map(|row| row[column]), &mix)))
    }

    #[test]
    fn a_diagonal_game_mixes_in_inverse_proportion() {
        let matrix = from_fn(|row| from_fn(|column| if row == column { 1.0 / (row + 1) as f64 } else { 0.0 }));
        let mix = optimal_rows(&matrix, &mut Support::default());
        assert!((0..6).all(|row| (mix[row] - (row + 1) as f64 / 21.0).abs() < 1e-14), "{mix:?}");
    }

    #[test]
    fn both_sides_guarantees_meet_on_degenerate_games() {
        let mut dice = Seeded::new(1);
        for case in 0..20_000 {
            let noise = [0.0, 1e-16, 1e-14, 1e-13, 1e-11, 1e-7, 1.0][case % 7];
            let mut matrix: Matrix = from_fn(|_| from_fn(|_| roll(&mut dice, 3) as f64 / 2.0));
            matrix[5] = matrix[roll(&mut dice, 6) as usize];
            matrix = matrix.map(|row| row.map(|entry| entry + noise * dice.draw()));
            let mirrored = from_fn(|row| from_fn(|column| -matrix[column][row]));
            let gap = -floor(&mirrored) - floor(&matrix);
            assert!(gap.abs() < 1e-12, "gap {gap} in {matrix:?}");
        }
    }
}
