//! An answer as it is told to a person: sentences, tables and charts, for a terminal or a notebook.

mod of_odds;
mod of_rules;
mod of_tuning;

use super::report::{CHARTS_STYLE, draw_all, escaped};
use super::{Chart, DiceChances, Policy, Report, Table};
use crate::columns::{row, table};

/// A longer cast is not listed before its table.
const MOST_CHARACTERS_LISTED: usize = 30;
const FIRST_POSITIONS: usize = 10;

/// An answer in sentences, tables and charts. Its notices are left to whoever shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary(Vec<Block>);

#[derive(Clone, Debug, PartialEq)]
enum Block {
    Lines(String),
    /// The first `text_columns` have words, and the rest have figures.
    Table {
        rows: Vec<Vec<String>>,
        text_columns: usize,
        has_headings: bool,
    },
    Charts(Vec<Chart>),
}

impl Summary {
    /// The cast, and then who beats whom.
    pub fn of_table(odds: &Table) -> Self {
        let (mut summary, report) = (Self::default(), odds.report());
        if odds.characters.len() <= MOST_CHARACTERS_LISTED {
            let cast = odds.characters.iter();
            let rows = cast.map(|each| row![each.name, each.habit.as_deref().unwrap_or_default(), each.fighter]);
            summary = summary.lines("The cast, with their habits:").with_table(rows.collect(), 3, false);
        }
        summary.lines(report.lead.join("\n")).charts(report.charts)
    }

    /// What was asked, the charts, and what they show. `report` is that of a sweep.
    pub fn of_sweep(report: Report) -> Self {
        let (asked, findings) = report.lead.split_at(1);
        Self::default().lines(asked.concat()).charts(report.charts).lines(findings.join("\n"))
    }

    pub fn of_dice(formula: &str, chances: &DiceChances) -> Self {
        Self::default().charts(vec![chances.chart(formula)])
    }

    /// Its size, and its first rows.
    pub fn of_policy(policy: &Policy) -> Self {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(policy.csv.as_bytes());
        let rows = reader.records().flatten().take(1 + FIRST_POSITIONS);
        Self::default().lines(format!("Best play in {} positions, which begin:", policy.positions)).with_table(
            rows.map(|row| row.iter().map(str::to_owned).collect()).collect(),
            0,
            true,
        )
    }

    fn lines(mut self, lines: impl Into<String>) -> Self {
        self.0.extend(Some(lines.into()).filter(|lines| !lines.is_empty()).map(Block::Lines));
        self
    }

    /// Figures, each after its name.
    fn figures(self, rows: Vec<Vec<String>>) -> Self {
        self.with_table(rows, 1, false)
    }

    /// Figures under the headings of the first row.
    fn headed_figures(self, rows: Vec<Vec<String>>) -> Self {
        self.with_table(rows, 1, true)
    }

    fn with_table(mut self, rows: Vec<Vec<String>>, text_columns: usize, has_headings: bool) -> Self {
        self.0.push(Block::Table { rows, text_columns, has_headings });
        self
    }

    fn charts(mut self, charts: Vec<Chart>) -> Self {
        self.0.extend((!charts.is_empty()).then_some(Block::Charts(charts)));
        self
    }

    /// For a terminal 80 columns wide.
    pub fn to_text(&self) -> String {
        let block = |block: &Block| match block {
            Block::Lines(lines) => format!("{lines}\n"),
            Block::Table { rows, text_columns, .. } => table(rows, *text_columns),
            Block::Charts(charts) => draw_all(charts),
        };
        self.0.iter().map(block).collect::<Vec<_>>().join("\n")
    }

    /// One element, for [`Summary::style`]. It has no script, and all names in it are escaped.
    pub fn to_html(&self) -> String {
        let block = |block: &Block| match block {
            Block::Lines(lines) => format!("<p>{}</p>\n", escaped(lines).replace('\n', "<br>")),
            Block::Table { rows, text_columns, has_headings } => html_table(rows, *text_columns, *has_headings),
            Block::Charts(charts) => {
                format!("<div class=\"charts\">\n{}</div>\n", charts.iter().map(Chart::to_html).collect::<String>())
            }
        };
        // The last two classes keep a notebook from reading what stands between two dollar signs as mathematics.
        let blocks: String = self.0.iter().map(block).collect();
        format!("<div class=\"lanista-summary tex2jax_ignore mathjax_ignore\">\n{blocks}</div>\n")
    }

    /// The style sheet of [`Summary::to_html`], which touches nothing else on a page.
    pub fn style() -> String {
        format!(".lanista-summary {{\n{}{CHARTS_STYLE}}}\n", include_str!("summary.css"))
    }
}

fn html_table(rows: &[Vec<String>], text_columns: usize, has_headings: bool) -> String {
    let cells = |tag: &str, row: &[String]| {
        let cell = |(column, text): (usize, &String)| {
            let class = if column < text_columns { " class=\"words\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escaped(text))
        };
        format!("<tr>{}</tr>\n", row.iter().enumerate().map(cell).collect::<String>())
    };
    let (headings, body) = rows.split_at(usize::from(has_headings).min(rows.len()));
    let headings: String = headings.iter().map(|row| cells("th", row)).collect();
    let body: String = body.iter().map(|row| cells("td", row)).collect();
    format!("<table><thead>{headings}</thead><tbody>\n{body}</tbody></table>\n")
}
