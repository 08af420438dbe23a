//! The simplex method in whole numbers, for the rare matrix on which rounding leads it astray.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

/// Entries are rounded to this many parts of 1.
const PARTS: f64 = (1_u64 << 54) as f64;

/// An optimal mix of rows, and the labels of the last tableau. Columns are labelled from 0, and rows from `MOST`.
pub(super) struct Optimum<const MOST: usize> {
    pub(super) shares: [f64; MOST],
    pub(super) across: Vec<usize>,
    pub(super) down: Vec<usize>,
}

/// Bland's rule cannot cycle, and each division by the last pivot is exact, so this always ends at an optimum.
#[cold]
pub(super) fn optimal_rows<const MOST: usize>(lines: &[&[f64]], floor: f64) -> Optimum<MOST> {
    let (rows, columns) = (lines.len(), lines[0].len());
    let whole = |entry: &f64| BigInt::from(1 + ((entry - floor) * PARTS) as i64);
    // The last row has the costs, and the last column the constants.
    let mut tableau: Vec<Vec<BigInt>> =
        lines.iter().map(|row| row.iter().map(whole).chain([1.into()]).collect()).collect();
    tableau.push((0..=columns).map(|column| BigInt::from(if column < columns { -1 } else { 0 })).collect());
    let (mut across, mut down): (Vec<_>, Vec<_>) = ((0..columns).collect(), (MOST..MOST + rows).collect());
    let mut divisor = BigInt::from(1);
    while let Some(column) =
        (0..columns).filter(|&column| tableau[rows][column].is_negative()).min_by_key(|&column| across[column])
    {
        let by_ratio = |&a: &usize, &b: &usize| {
            (&tableau[a][columns] * &tableau[b][column])
                .cmp(&(&tableau[b][columns] * &tableau[a][column]))
                .then(down[a].cmp(&down[b]))
        };
        let Some(row) = (0..rows).filter(|&row| tableau[row][column].is_positive()).min_by(by_ratio) else { break };
        let pivot_row = tableau[row].clone();
        for line in tableau.iter_mut().enumerate().filter(|(index, _)| *index != row).map(|(_, line)| line) {
            let factor = line[column].clone();
            line.iter_mut()
                .zip(&pivot_row)
                .for_each(|(entry, above)| *entry = (&*entry * &pivot_row[column] - &factor * above) / &divisor);
            line[column] = -factor;
        }
        divisor = std::mem::replace(&mut tableau[row][column], divisor);
        std::mem::swap(&mut across[column], &mut down[row]);
    }
    let (mut shares, total) = ([0.0; MOST], &tableau[rows][columns]);
    for (label, cost) in across.iter().zip(&tableau[rows]).filter(|(label, _)| **label >= MOST && !total.is_zero()) {
        shares[label - MOST] = (cost * (PARTS as i64) / total).to_i64().unwrap_or(0) as f64 / PARTS;
    }
    Optimum { shares, across, down }
}
