//! An answer as charts, for a terminal to draw or as a page.

mod chart;
mod html;
mod of_odds;
mod of_sweep;
mod of_table;
mod plain_text;
mod svg;

pub use self::chart::{Chart, Label, Shape};
pub(super) use self::plain_text::draw_all;

/// The style sheet of every chart.
pub(super) const CHARTS_STYLE: &str = include_str!("charts.css");

/// How every page begins, up to its title.
const START: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>";
const ODDS: &str = "Odds report";
const SWEEP: &str = "Sweep report";
const BALANCE: &str = "Balance report";

/// The charts of one answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub title: &'static str,
    /// What was asked, and any findings, a sentence or two each.
    pub lead: Vec<String>,
    pub charts: Vec<Chart>,
    pub notices: Vec<String>,
}

impl Report {
    /// One self-contained page.
    pub fn to_html(&self) -> String {
        let paragraphs =
            |texts: &[String]| texts.iter().map(|text| format!("<p>{}</p>\n", escaped(text))).collect::<String>();
        format!(
            "{START}{title}</title>\n<style>\n{}{}</style>\n<main>\n<h1>{title}</h1>\n{}<div class=\"charts\">\n{}</div>\n<div class=\"notices\">\n{}</div>\n</main>\n</html>\n",
            include_str!("page.css"),
            CHARTS_STYLE,
            paragraphs(&self.lead),
            self.charts.iter().map(Chart::to_html).collect::<String>(),
            paragraphs(&self.notices),
            title = self.title,
        )
    }

    /// Whether a `page` is one that [`Report::to_html`] made.
    pub fn is_one(page: &str) -> bool {
        let title = page.strip_prefix(START).and_then(|rest| rest.split_once("</title>"));
        title.is_some_and(|(title, _)| [ODDS, SWEEP, BALANCE].contains(&title))
    }
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
