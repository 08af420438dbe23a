//! A chart as a piece of HTML, for the style sheet `charts.css`. Its figures are always there as a table too.

use super::chart::{Chart, Label, Shape};
use super::{escaped, svg};
use crate::design::Datum;

impl Chart {
    /// One `figure` element. It has no script and no inline style, and all names in it are escaped.
    pub fn to_html(&self) -> String {
        let as_a_table = || {
            let table = self.html_table(|row, column| self.plain_cell(row, column));
            format!("<details><summary>As a table</summary>{}</details>", self.scrolling(&table))
        };
        let drawn = match &self.shape {
            Shape::Bars => self.bars(),
            Shape::Histogram { spans } => svg::histogram(self, spans) + &as_a_table(),
            Shape::Curves { places, level } => svg::curves(self, places, *level) + &self.legend() + &as_a_table(),
            Shape::HeatMap { mixed } => self.heat_map(*mixed),
        };
        let kind = if matches!(self.shape, Shape::HeatMap { .. }) { " class=\"whole\"" } else { "" };
        let [name, title, summary] = [&self.name, &self.title, &self.summary].map(|text| escaped(text));
        format!(
            "<figure{kind} data-name=\"{name}\"><figcaption><strong>{title}</strong> <span>{summary}</span></figcaption>\n{drawn}</figure>\n"
        )
    }

    fn legend(&self) -> String {
        let entry = |(column, label): (usize, &Label)| {
            let line = format!(r#"<polyline class="s{}" points="0,5 26,5"/>"#, column % svg::SERIES);
            format!(r#"<li><svg width="26" height="10">{line}</svg>{}</li>"#, escaped(&label.name))
        };
        let entries: String = self.columns.iter().enumerate().map(entry).collect();
        if self.columns.len() > 1 {
            format!(r#"<ul class="legend" aria-hidden="true">{entries}</ul>"#)
        } else {
            String::new()
        }
    }

    fn text_of(&self, row: usize, column: usize) -> String {
        escaped(&self.cells[row][column].text(self.decimals))
    }

    fn plain_cell(&self, row: usize, column: usize) -> String {
        format!("<td>{}</td>", self.text_of(row, column))
    }

    fn html_table(&self, cell: impl Fn(usize, usize) -> String) -> String {
        let heading = |scope: &str, Label { name, note }: &Label| {
            let note = if note.is_empty() { String::new() } else { format!(" <small>{}</small>", escaped(note)) };
            format!("<th scope=\"{scope}\">{}{note}</th>", escaped(name))
        };
        let row = |(row, label): (usize, &Label)| {
            let cells: String = (0..self.columns.len()).map(|column| cell(row, column)).collect();
            format!("<tr>{}{cells}</tr>\n", heading("row", label))
        };
        format!(
            "<table><thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody></table>",
            [&self.axis.as_str().into()]
                .into_iter()
                .chain(&self.columns)
                .map(|label| heading("col", label))
                .collect::<String>(),
            self.rows.iter().enumerate().map(row).collect::<String>()
        )
    }

    fn scrolling(&self, table: &str) -> String {
        format!(r#"<div class="scroll" tabindex="0" role="group" aria-label="{}">{table}</div>"#, escaped(&self.title))
    }

    fn bars(&self) -> String {
        let range = if self.is_of_chances() { (0.0, 1.0) } else { self.range(0..self.columns.len()) };
        let cell = |row: usize, column: usize| {
            let bar = self.cells[row][column].value().map(|value| svg::bar(value, range, usize::from(value < 0.0)));
            format!("<td><div>{}<span>{}</span></div></td>", bar.unwrap_or_default(), self.text_of(row, column))
        };
        format!(
            r#"<div class="bars{}">{}</div>"#,
            if self.columns.len() == 1 { " single" } else { "" },
            self.html_table(cell)
        )
    }

    /// A chance runs from orange through the page's own colour to blue, which colour-blind readers can tell apart.
    fn heat_map(&self, mixed: bool) -> String {
        let all = 0..self.columns.len();
        let greatest: Vec<_> = match mixed {
            true => all.map(|column| self.range(column..column + 1).1).collect(),
            false => vec![self.range(all).1; self.columns.len()],
        };
        let cell = |row: usize, column: usize| {
            let datum = self.cells[row][column];
            let Some(value) = datum.value() else { return self.plain_cell(row, column) };
            let (tint, depth) = match datum {
                Datum::Chance(_) => (if value < 0.5 { "low" } else { "high" }, (2.0 * value - 1.0).abs()),
                _ => ("much", value.max(0.0) / greatest[column].max(1e-9)),
            };
            format!(
                r#"<td class="{tint} d{:.0}" data-value="{value:.6}">{}</td>"#,
                10.0 * depth,
                self.text_of(row, column)
            )
        };
        format!(r#"<div class="heat-map">{}</div>"#, self.scrolling(&self.html_table(cell)))
    }
}
