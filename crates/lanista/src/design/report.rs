//! A table of odds for a spreadsheet, and as a page.

use super::{Character, Panel, Table, sheet};
use crate::odds::{Chance, Method};

impl Table {
    /// How every page that [`Table::to_html`] makes begins.
    pub const HTML_START: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Balance report</title>\n";

    /// One row for each panel and character, and one column for each foe. The cells are chances, from 0 to 1.
    /// One that is not proved to six decimals is a range, such as `0.063 to 1`, and an estimate is such as
    /// `about 0.958 (± 0.003)`.
    pub fn to_csv(&self) -> String {
        let mut rows = vec![["tactic", "you"].into_iter().map(str::to_owned).chain(self.columns.clone()).collect()];
        let written = |chance: Chance| match chance.margin {
            Some(margin) => format!("about {:.4} (± {margin:.4})", chance.low),
            None if chance.is_proved_to(4) => format!("{:.9}", chance.low),
            None => format!("{:.9} to {:.9}", chance.low, chance.high),
        };
        for panel in self.panels() {
            for (name, cells) in self.rows.iter().zip(panel.cells) {
                rows.push(
                    [panel.name.to_owned(), name.clone()].into_iter().chain(cells.into_iter().map(written)).collect(),
                );
            }
        }
        sheet::write_with(rows, b',')
    }

    /// One self-contained page, with a heat map for each panel.
    pub fn to_html(&self) -> String {
        let key: String = [0.0, 0.25, 0.5, 0.75, 1.0].map(|win| shaded("span", Chance::new(win, 0.0), 0)).concat();
        let notices: String = self.notices.iter().map(|notice| format!("<p>{}</p>\n", escaped(notice))).collect();
        let kind = if self.method == Method::Exact {
            "an exact chance"
        } else {
            "a chance, which is exact unless it is marked \"about\""
        };
        format!(
            "{}<style>\n{}</style>\n<main>\n<h1>Balance report</h1>\n\
             <p>Each cell is {kind}. The character in the row is played by you, and the one in the column \
             plays by his habit.</p>\n\
             <p class=\"key\">{key}</p>\n{notices}{}</main>\n</html>\n",
            Self::HTML_START,
            include_str!("report.css"),
            self.panels().iter().map(|panel| self.heat_map(panel)).collect::<String>(),
        )
    }

    fn heat_map(&self, Panel { title, meaning, cells, .. }: &Panel) -> String {
        let character = |name: &String| &self.characters[self.place_of(name)];
        let column = |Character { name, habit, .. }: &Character| {
            format!(
                "<th scope=\"col\">{}<small>{}</small></th>",
                escaped(name),
                escaped(habit.as_deref().unwrap_or_default())
            )
        };
        let row = |(Character { name, fighter, .. }, cells): (&Character, &Vec<Chance>)| {
            let cells: String = cells.iter().map(|&cell| shaded("td", cell, 1)).collect();
            format!(
                "<tr><th scope=\"row\">{}<small>{}</small></th>{cells}</tr>\n",
                escaped(name),
                escaped(&format!("{fighter:#}"))
            )
        };
        format!(
            "<h2>{title}</h2>\n<p>{meaning}.</p>\n<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"{title}\"><table>\n\
             <thead><tr><th scope=\"col\">You \\ foe</th>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
            self.columns.iter().map(character).map(column).collect::<String>(),
            self.rows.iter().map(character).zip(cells).map(row).collect::<String>(),
        )
    }
}

/// From orange through white to blue, which colour-blind readers can tell apart.
fn shaded(tag: &str, chance: Chance, decimals: usize) -> String {
    // A colour would suggest a figure, so a wide range has none.
    let win = if chance.is_proved_to(0) || chance.margin.is_some() { chance.low } else { 0.5 };
    let (hue, lightness) = (if win < 0.5 { 24 } else { 208 }, 96.0 - 62.0 * (win - 0.5).abs());
    format!("<{tag} style=\"background:hsl({hue} 85% {lightness:.0}%)\">{}</{tag}>", escaped(&chance.percent(decimals)))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
