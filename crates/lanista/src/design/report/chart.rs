//! A chart, apart from how it is drawn. Each is a table of figures, which is also its text form.

use crate::design::Datum;
use crate::odds::Chance;
use crate::text::plain_number;

/// Values that are together rarer than this, at either end of a long histogram, share a row.
const TAIL: f64 = 5e-4;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// What a program finds it by, such as `left.you.hp`.
    pub name: String,
    pub title: String,
    /// What it shows, in a sentence or two. It may be empty.
    pub summary: String,
    pub shape: Shape,
    /// What the rows are.
    pub axis: String,
    pub rows: Vec<Label>,
    pub columns: Vec<Label>,
    /// `cells[row][column]`
    pub cells: Vec<Vec<Datum>>,
    pub decimals: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A bar for each cell.
    Bars,
    /// The first column has the chance of each row, which covers a span of values.
    Histogram { spans: Vec<(f64, f64)> },
    /// A line for each column, with each row at its place along the axis, and perhaps a `level` to meet.
    Curves { places: Vec<f64>, level: Option<f64> },
    /// With `mixed` columns, each is shaded on a scale of its own.
    HeatMap { mixed: bool },
}

/// The heading of a row or a column.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Label {
    pub name: String,
    /// What goes under it in small letters, where there is room.
    pub note: String,
}

impl<T: Into<String>> From<T> for Label {
    fn from(name: T) -> Self {
        Self { name: name.into(), note: String::new() }
    }
}

impl Chart {
    /// One with no rows yet.
    pub(super) fn new<L: Into<Label>>(
        name: &str,
        title: &str,
        shape: Shape,
        axis: &str,
        columns: impl IntoIterator<Item = L>,
    ) -> Self {
        let (columns, (summary, rows, cells)) = (columns.into_iter().map(Into::into).collect(), Default::default());
        Self {
            name: name.into(),
            title: title.into(),
            summary,
            shape,
            axis: axis.into(),
            rows,
            columns,
            cells,
            decimals: 1,
        }
    }

    pub(super) fn with_rows<L: Into<Label>>(mut self, rows: impl IntoIterator<Item = (L, Vec<Datum>)>) -> Self {
        (self.rows, self.cells) = rows.into_iter().map(|(label, cells)| (label.into(), cells)).unzip();
        self
    }

    pub(super) fn saying(self, summary: String) -> Self {
        Self { summary, ..self }
    }

    /// The `chances` of some values, from the least up, in about the `most` rows. With `samples`, they are the shares
    /// of so many bouts.
    pub(super) fn histogram(
        name: &str,
        title: &str,
        axis: &str,
        chances: &[(f64, f64)],
        most: usize,
        samples: Option<u64>,
    ) -> Self {
        let (bins, all) = (bins(chances, most), chances.iter().map(|(_, chance)| chance).sum::<f64>());
        let spans: Vec<_> = bins.iter().map(|bin| (bin[0].0, bin[bin.len() - 1].0)).collect();
        let shares: Vec<f64> = bins.iter().map(|bin| bin.iter().map(|(_, chance)| chance).sum()).collect();
        let row = |(index, &(least, most)): (usize, &(f64, f64))| {
            let [from, to] = [least, most].map(|value| plain_number(value, 4));
            // Whatever is not listed lies beyond the last value.
            let at_least = (shares[index..].iter().sum::<f64>() + (1.0 - all).max(0.0)).min(1.0);
            let cells = [shares[index], at_least].map(|share| Datum::Chance(Chance::share(share, samples)));
            (if least == most { from } else { format!("{from} to {to}") }, cells.to_vec())
        };
        let rows: Vec<_> = spans.iter().enumerate().map(row).collect();
        Self {
            decimals: 2,
            ..Self::new(name, title, Shape::Histogram { spans }, axis, ["Chance", "At least"]).with_rows(rows)
        }
    }

    /// The least and the greatest figure of some `columns`, with 0 between the two.
    pub fn range(&self, columns: std::ops::Range<usize>) -> (f64, f64) {
        let cells = self.cells.iter().flat_map(|row| &row[columns.clone()]);
        cells.filter_map(Datum::value).fold((0.0, 0.0), |(least, most), value| (value.min(least), value.max(most)))
    }

    /// Whether its figures are chances.
    pub fn is_of_chances(&self) -> bool {
        self.cells.iter().flatten().any(|cell| cell.chance().is_some())
    }

    /// Its text form: the headings, and then each row.
    pub fn table(&self) -> Vec<Vec<String>> {
        let headings = [&self.axis].into_iter().chain(self.columns.iter().map(|label| &label.name)).cloned().collect();
        let row = |(label, cells): (&Label, &Vec<Datum>)| {
            [label.name.clone()].into_iter().chain(cells.iter().map(|cell| cell.text(self.decimals))).collect()
        };
        [headings].into_iter().chain(self.rows.iter().zip(&self.cells).map(row)).collect()
    }
}

/// The values of each row. Where there are too many, the rare ends have a row each, and the rest are in equal ranges
/// that end on round numbers. So 0, which is a fallen fighter, is never in a range with 1.
fn bins(chances: &[(f64, f64)], most: usize) -> Vec<&[(f64, f64)]> {
    if chances.len() <= most {
        return chances.chunks(1).collect();
    }
    let tail = |values: &mut dyn Iterator<Item = &(f64, f64)>| {
        let mut sum = 0.0;
        let is_rare = |(_, chance): &&(f64, f64)| {
            sum += chance;
            sum < TAIL
        };
        values.take_while(is_rare).count()
    };
    let (low, rest) = chances.split_at(tail(&mut chances.iter()).min(chances.len() - 1));
    let (middle, high) = rest.split_at(rest.len() - tail(&mut rest.iter().rev()).min(rest.len() - 1));
    let width = round_step((middle[middle.len() - 1].0 - middle[0].0) / most as f64);
    let ranges = middle.chunk_by(|one, next| middle.len() > most && (one.0 / width).ceil() == (next.0 / width).ceil());
    [low].into_iter().chain(ranges).chain([high]).filter(|values| !values.is_empty()).collect()
}

/// The least of 1, 2 and 5, times a power of ten, that is at least `size`.
pub(super) fn round_step(size: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(size.max(1e-12)).floor());
    [1.0, 2.0, 5.0]
        .map(|step| step * power)
        .into_iter()
        .find(|&step| step >= size * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_histogram_has_round_ranges_and_keeps_the_fallen_apart() {
        let even: Vec<_> = (0..=99).map(|life| (f64::from(life), 0.01)).collect();
        let table = Chart::histogram("", "", "hp", &even, 10, None).table();
        assert_eq!(table[1], ["0", "1.00%", "100.00%"]);
        assert_eq!(table[2], ["1 to 10", "10.00%", "99.00%"]);
        assert_eq!(table[11], ["91 to 99", "9.00%", "9.00%"]);
        assert_eq!(table.len(), 12);
    }
}
