//! Zero-sum games of up to twelve rows and twelve columns. The rows want the entry high.
//!
//! These matrices have equal rows and differences near rounding, on which the simplex method can go astray.
//! So no answer is trusted: each is checked against its best replies, and a failure is solved again in whole numbers.

mod whole_numbers;

use super::lanes::{add_lanes, greater, lesser};
use crate::duel::Moves;

pub(in crate::odds) const MOST: usize = Moves::MOST_AVAILABLE;

/// A gap this small is rounding.
pub(in crate::odds) const SETTLED: f64 = 2e-14;

/// The chance of each row.
pub(in crate::odds) type Shares = [f64; MOST];

#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct Matrix {
    pub(in crate::odds) rows: usize,
    pub(in crate::odds) columns: usize,
    pub(in crate::odds) entries: [[f64; MOST]; MOST],
}

/// The rows and the columns that a solution mixes, a bit each. There are as many of one as of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::odds) struct Support {
    rows: u16,
    columns: u16,
}

impl Support {
    /// From the labels of a tableau, where those below [`MOST`] are the game's columns, and the rest its rows.
    fn of_tableau(across: &[usize], down: &[usize]) -> Self {
        Self {
            rows: across.iter().filter_map(|label| label.checked_sub(MOST)).map(|row| 1 << row).sum(),
            columns: down.iter().filter(|&&label| label < MOST).map(|column| 1 << column).sum(),
        }
    }
}

#[inline]
pub(in crate::odds) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, lesser)
}

#[inline]
pub(in crate::odds) fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, greater)
}

impl Matrix {
    #[inline]
    pub(in crate::odds) fn lines(&self) -> impl Iterator<Item = &[f64]> + Clone {
        self.entries[..self.rows].iter().map(|row| &row[..self.columns])
    }

    /// An optimal mix of rows, where nothing is known of a like game.
    pub(in crate::odds) fn solve(&self) -> Shares {
        let ceiling = least((0..self.columns).map(|column| most(self.lines().map(|row| row[column]))));
        match self.lines().position(|row| least(row.iter().copied()) >= ceiling - SETTLED) {
            Some(saddle) => std::array::from_fn(|row| f64::from(u8::from(row == saddle))),
            None => self.optimal_rows(&mut Support::default()),
        }
    }

    /// An optimal mix of rows. `hint` is a support to try first, and becomes the one that was found.
    pub(in crate::odds) fn optimal_rows(&self, hint: &mut Support) -> Shares {
        if let Some(shares) = self.equalise(*hint) {
            return shares;
        }
        // The simplex method is asked only for a support: solving on that afresh sheds its rounding.
        *hint = self.simplex();
        self.equalise(*hint).unwrap_or_else(|| {
            let shares;
            (shares, *hint) = self.in_whole_numbers();
            shares
        })
    }

    fn in_whole_numbers(&self) -> (Shares, Support) {
        let optimum =
            whole_numbers::optimal_rows(&self.lines().collect::<Vec<_>>(), least(self.lines().flatten().copied()));
        (optimum.shares, Support::of_tableau(&optimum.across, &optimum.down))
    }

    /// The rows' mix on `support` that leaves the columns indifferent within it, if best replies prove it optimal.
    fn equalise(&self, support: Support) -> Option<Shares> {
        // Most supports are small, and loops of a fixed length unroll.
        match support.rows.count_ones() as usize {
            0 => None,
            2 => self.equalise_within::<2>(support, 2),
            3 => self.equalise_within::<3>(support, 3),
            4 => self.equalise_within::<4>(support, 4),
            size => self.equalise_within::<MOST>(support, size),
        }
    }

    #[inline(always)]
    fn equalise_within<const K: usize>(&self, support: Support, size: usize) -> Option<Shares> {
        let (mut rows, mut columns, mut rest) = ([0; K], [0; K], support);
        for member in 0..size {
            (rows[member], columns[member]) =
                (rest.rows.trailing_zeros() as usize, rest.columns.trailing_zeros() as usize);
            (rest.rows, rest.columns) = (rest.rows & (rest.rows - 1), rest.columns & (rest.columns - 1));
        }
        let (mut by_row, mut by_column) = ([[0.0; K]; K], [[0.0; K]; K]);
        for row in 0..size {
            for column in 0..size {
                by_row[row][column] = self.entries[rows[row]][columns[column]];
                by_column[column][row] = by_row[row][column];
            }
        }
        let (row_shares, column_shares) = (levelling_shares(by_column, size)?, levelling_shares(by_row, size)?);
        let (mut shares, mut column_replies) = ([0.0; MOST], [0.0; MOST]);
        for member in 0..size {
            shares[rows[member]] = row_shares[member];
            column_replies = add_lanes(column_replies, row_shares[member], self.entries[rows[member]]);
        }
        let row_reply = |row: &[f64; MOST]| (0..size).map(|member| column_shares[member] * row[columns[member]]).sum();
        let gap = most(self.entries[..self.rows].iter().map(row_reply))
            - least(column_replies[..self.columns].iter().copied());
        (gap <= SETTLED).then_some(shares)
    }

    /// The support at which the simplex method stops, on the columns' linear programme.
    fn simplex(&self) -> Support {
        const NEGLIGIBLE: f64 = 1e-15;
        let all = || self.lines().flatten().copied();
        let (floor, spread, rows, columns) = (least(all()), most(all()) - least(all()), self.rows, self.columns);
        // The last row has the costs, and the last column the constants.
        let mut tableau = [[0.0; MOST + 1]; MOST + 1];
        for (line, row) in tableau.iter_mut().zip(self.lines()) {
            line.iter_mut().zip(row).for_each(|(scaled, entry)| *scaled = 1.0 + (entry - floor) / spread);
            line[columns] = 1.0;
        }
        tableau[rows][..columns].fill(-1.0);
        let mut across: [usize; MOST] = std::array::from_fn(|column| column);
        let mut down = across.map(|row| row + MOST);
        for _ in 0..5 * rows.max(columns) {
            let costs = tableau[rows];
            let entering = (0..columns)
                .filter(|&column| costs[column] < -NEGLIGIBLE)
                .min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
            let Some(column) = entering else { break };
            let ratio = |row: usize| (tableau[row][columns].max(0.0) + NEGLIGIBLE) / tableau[row][column];
            let leaving = (0..rows)
                .filter(|&row| tableau[row][column] > NEGLIGIBLE)
                .min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
            let Some(row) = leaving else { break };
            let inverse = 1.0 / std::mem::replace(&mut tableau[row][column], 1.0);
            let pivot = tableau[row].map(|entry| entry * inverse);
            for line in &mut tableau[..=rows] {
                let factor = std::mem::take(&mut line[column]);
                *line = add_lanes(*line, -factor, pivot);
            }
            tableau[row] = pivot;
            std::mem::swap(&mut across[column], &mut down[row]);
        }
        Support::of_tableau(&across[..columns], &down[..rows])
    }
}

/// The shares that give each of the first `size` of `payoffs` the same value, with any below 0 raised to it.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "index loops of a fixed length unroll; iterators here do not")]
fn levelling_shares<const K: usize>(payoffs: [[f64; K]; K], size: usize) -> Option<[f64; K]> {
    // The first share is 1 less the others. Each payoff less the first must then come to 0:
    // that is one equation in the other shares, with its constant in place 0.
    let mut system = [[0.0; K]; K];
    for equation in 1..size {
        system[equation][0] = payoffs[equation][0] - payoffs[0][0];
        for member in 1..size {
            system[equation][member] = payoffs[equation][member] - payoffs[0][member] - system[equation][0];
        }
    }
    // Gaussian elimination, with the largest pivot first.
    for step in 1..size {
        for other in step + 1..size {
            if system[other][step].abs() > system[step][step].abs() {
                system.swap(step, other);
            }
        }
        for other in step + 1..size {
            let factor = system[other][step] / system[step][step];
            for member in 0..size {
                system[other][member] -= factor * system[step][member];
            }
        }
    }
    let mut shares = [1.0; K];
    for step in (1..size).rev() {
        let known: f64 = (step + 1..size).map(|member| system[step][member] * shares[member]).sum();
        shares[step] = -(known + system[step][0]) / system[step][step];
        shares[0] -= shares[step];
    }
    shares.iter_mut().for_each(|share| *share = if *share < 0.0 { 0.0 } else { *share });
    let total: f64 = shares[..size].iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    total.is_finite().then_some(shares)
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::dice::{Dice, Seeded, roll};

    fn floor(matrix: &Matrix) -> f64 {
        let shares = matrix.optimal_rows(&mut Support::default());
        least(
            (0..matrix.columns).map(|column| matrix.lines().zip(shares).map(|(row, share)| share * row[column]).sum()),
        )
    }

    #[test]
    fn a_diagonal_game_mixes_in_inverse_proportion() {
        let entries = from_fn(|row| from_fn(|column| if row == column { 1.0 / (row + 1) as f64 } else { 0.0 }));
        let matrix = Matrix { rows: 12, columns: 12, entries };
        for shares in [matrix.optimal_rows(&mut Support::default()), matrix.in_whole_numbers().0] {
            assert!((0..12).all(|row| (shares[row] - (row + 1) as f64 / 78.0).abs() < 1e-14), "{shares:?}");
        }
    }

    #[test]
    fn both_sides_guarantees_meet_on_degenerate_games_of_every_shape() {
        let mut dice = Seeded::new(1);
        for case in 0..20_000 {
            let noise = [0.0, 1e-16, 1e-14, 1e-13, 1e-11, 1e-7, 1.0][case % 7];
            let [rows, columns] = [(); 2].map(|()| if case < 15_000 { 6 } else { 1 + roll(&mut dice, 12) as usize });
            let mut entries: [[f64; MOST]; MOST] = from_fn(|_| from_fn(|_| roll(&mut dice, 3) as f64 / 2.0));
            entries[rows - 1] = entries[roll(&mut dice, rows as u64) as usize];
            entries = entries.map(|row| row.map(|entry| entry + noise * dice.draw()));
            let mirrored = Matrix {
                rows: columns,
                columns: rows,
                entries: from_fn(|row| from_fn(|column| -entries[column][row])),
            };
            let gap = -floor(&mirrored) - floor(&Matrix { rows, columns, entries });
            assert!(gap.abs() < 1e-12, "gap {gap} in {rows} by {columns} of {entries:?}");
        }
    }
}
