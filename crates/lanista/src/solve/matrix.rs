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
    support: Support,
    rows: Mix,
    /// How much the two sides could gain, in all, by their best replies.
    gap: f64,
}

#[inline]
pub(super) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, |least, value| if least < value { least } else { value })
}

#[inline]
pub(super) fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, |most, value| if most > value { most } else { value })
}

#[inline]
pub(super) fn dot(one: &[f64; 6], other: &[f64; 6]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The first row that is optimal on its own, if the game has a saddle point.
#[inline]
pub(super) fn saddle_row(matrix: &Matrix) -> Option<usize> {
    let mut highest = matrix[0];
    for row in &matrix[1..] {
        highest
            .iter_mut()
            .zip(row)
            .for_each(|(highest, &entry)| *highest = if *highest > entry { *highest } else { entry });
    }
    let ceiling = least(highest);
    matrix.iter().position(|&row| least(row) >= ceiling - SETTLED)
}

/// An optimal mix of rows. `hint` is a support to try first, and becomes the one that was found.
pub(super) fn optimal_rows(matrix: &Matrix, hint: &mut Support) -> Mix {
    let settled = |solution: &Solution| solution.gap <= SETTLED;
    // The simplex method is asked only for a support: solving on that afresh sheds its rounding.
    let solution = (equalise(matrix, *hint).filter(settled))
        .or_else(|| equalise(matrix, simplex(matrix)).filter(settled))
        .unwrap_or_else(|| exhaust(matrix));
    *hint = solution.support;
    solution.rows
}

/// The best of all square supports. By the theorem of Shapley and Snow, one of them is optimal.
#[cold]
fn exhaust(matrix: &Matrix) -> Solution {
    let mut best = Solution { support: Support::default(), rows: [1.0 / 6.0; 6], gap: f64::INFINITY };
    let sets = |size| (1..64_u8).filter(move |set| set.count_ones() == size);
    let supports = (1..=6)
        .flat_map(|size| sets(size).flat_map(move |rows| sets(size).map(move |columns| Support { rows, columns })));
    for solution in supports.filter_map(|support| equalise(matrix, support)) {
        if solution.gap <= SETTLED {
            return solution;
        } else if solution.gap < best.gap {
            best = solution;
        }
    }
    best
}

/// The mixes on `support` that each leave the other side indifferent within it.
fn equalise(matrix: &Matrix, support: Support) -> Option<Solution> {
    let by_size = [of_size::<1>, of_size::<2>, of_size::<3>, of_size::<4>, of_size::<5>, of_size::<6>];
    by_size.get((support.rows.count_ones() as usize).wrapping_sub(1))?(matrix, support)
}

fn of_size<const K: usize>(matrix: &Matrix, support: Support) -> Option<Solution> {
    let (mut rows, mut columns, mut rest) = ([0; K], [0; K], support);
    for member in 0..K {
        (rows[member], columns[member]) = (rest.rows.trailing_zeros() as usize, rest.columns.trailing_zeros() as usize);
        (rest.rows, rest.columns) = (rest.rows & (rest.rows - 1), rest.columns & (rest.columns - 1));
    }
    let (mut by_row, mut by_column) = ([[0.0; K]; K], [[0.0; K]; K]);
    for row in 0..K {
        for column in 0..K {
            by_row[row][column] = matrix[rows[row]][columns[column]];
            by_column[column][row] = by_row[row][column];
        }
    }
    let (row_shares, column_shares) = (levelling_shares(by_column)?, levelling_shares(by_row)?);
    let (mut mix, mut column_replies, mut row_replies) = ([0.0; 6], [0.0; 6], [0.0; 6]);
    for member in 0..K {
        mix[rows[member]] = row_shares[member];
        for reply in 0..6 {
            column_replies[reply] += row_shares[member] * matrix[rows[member]][reply];
            row_replies[reply] += column_shares[member] * matrix[reply][columns[member]];
        }
    }
    Some(Solution { support, rows: mix, gap: most(row_replies) - least(column_replies) })
}

/// The shares that give each of `payoffs` the same value, with any below 0 raised to it.
#[inline]
#[expect(clippy::needless_range_loop, reason = "index loops of a fixed length unroll; iterators here do not")]
fn levelling_shares<const K: usize>(payoffs: [[f64; K]; K]) -> Option<[f64; K]> {
    // The first share is 1 less the others. Each payoff less the first must then come to 0:
    // that is one equation in the other shares, with its constant in place 0.
    let mut system = [[0.0; K]; K];
    for equation in 1..K {
        system[equation][0] = payoffs[equation][0] - payoffs[0][0];
        for member in 1..K {
            system[equation][member] = payoffs[equation][member] - payoffs[0][member] - system[equation][0];
        }
    }
    // Gaussian elimination, with the largest pivot first.
    for step in 1..K {
        for other in step + 1..K {
            if system[other][step].abs() > system[step][step].abs() {
                system.swap(step, other);
            }
        }
        for other in step + 1..K {
            let factor = system[other][step] / system[step][step];
            for member in 0..K {
                system[other][member] -= factor * system[step][member];
            }
        }
    }
    let mut shares = [1.0; K];
    for step in (1..K).rev() {
        let known: f64 = (step + 1..K).map(|member| system[step][member] * shares[member]).sum();
        shares[step] = -(known + system[step][0]) / system[step][step];
        shares[0] -= shares[step];
    }
    shares.iter_mut().for_each(|share| *share = if *share < 0.0 { 0.0 } else { *share });
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    total.is_finite().then_some(shares)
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
