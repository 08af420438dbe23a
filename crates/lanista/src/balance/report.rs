//! A table of odds for a spreadsheet, and as a page.

use super::{Character, Table, sheet};
use crate::text::percent;

impl Table {
    /// One row for each tactic and character, and one column for each foe. The cells are chances of winning, from 0 to 1.
    pub fn to_csv(&self) -> String {
        let names = || self.characters.iter().map(|character| character.name.clone());
        let header = ["tactic".to_owned(), "you".to_owned()].into_iter().chain(names()).collect();
        let rows = [("best", &self.best), ("random", &self.random)].into_iter().flat_map(|(tactic, rows)| {
            names().zip(rows).map(move |(name, row)| {
                [tactic.to_owned(), name].into_iter().chain(row.iter().map(|win| format!("{win:.9}"))).collect()
            })
        });
        sheet::write(std::iter::once(header).chain(rows), b',')
    }

    /// One self-contained page, with a heat map for each tactic.
    pub fn to_html(&self) -> String {
        let key: String = [0.0, 0.25, 0.5, 0.75, 1.0].map(|win| shaded("span", win, 0)).concat();
        let notices: String = self.notices.iter().map(|notice| format!("<p>{}</p>\n", escaped(notice))).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Balance report</title>\n<style>\n{}</style>\n<main>\n<h1>Balance report</h1>\n\
             <p>Each cell is the exact chance that the character in the row, played by you, beats the one in the column, \
             who plays by his habit. Fighters are strength/constitution/dexterity.</p>\n\
             <p class=\"key\">{key}</p>\n{notices}{}{}</main>\n</html>\n",
            include_str!("report.css"),
            self.heat_map("Best play", "A player who always finds the best manoeuvre.", &self.best),
            self.heat_map("Random play", "A player who picks any of the six manoeuvres at random.", &self.random),
        )
    }

    fn heat_map(&self, title: &str, meaning: &str, rows: &[Vec<f64>]) -> String {
        let column = |Character { name, habit, .. }: &Character| {
            format!(
                "<th scope=\"col\">{}<small>{}</small></th>",
                escaped(name),
                escaped(habit.as_deref().unwrap_or_default())
            )
        };
        let row = |(Character { name, fighter, .. }, row): (&Character, &Vec<f64>)| {
            let cells: String = row.iter().map(|&win| shaded("td", win, 1)).collect();
            format!("<tr><th scope=\"row\">{}<small>{fighter}</small></th>{cells}</tr>\n", escaped(name))
        };
        format!(
            "<h2>{title}</h2>\n<p>{meaning}</p>\n<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"{title}\"><table>\n\
             <thead><tr><th scope=\"col\">You \\ foe</th>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
            self.characters.iter().map(column).collect::<String>(),
            self.characters.iter().zip(rows).map(row).collect::<String>(),
        )
    }
}

/// From orange through white to blue, which colour-blind readers can tell apart.
fn shaded(tag: &str, win: f64, decimals: usize) -> String {
    let (hue, lightness) = (if win < 0.5 { 24 } else { 208 }, 96.0 - 62.0 * (win - 0.5).abs());
    format!("<{tag} style=\"background:hsl({hue} 85% {lightness:.0}%)\">{}</{tag}>", escaped(&percent(win, decimals)))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
