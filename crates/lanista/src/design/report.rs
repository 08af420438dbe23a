//! A table of odds for a spreadsheet, and as a page.

use super::{Character, Table, sheet};
use crate::odds::Chance;

/// One cell of a table, by its row and its column.
type Cell = fn(&Table, usize, usize) -> Chance;

impl Table {
    /// One row for each tactic and character, and one column for each foe. The cells are chances of winning, from 0 to 1.
    /// One that is not proved to six decimals is a range, such as `0.063 to 1`.
    pub fn to_csv(&self) -> String {
        let names = || self.characters.iter().map(|character| character.name.clone());
        let header = ["tactic".to_owned(), "you".to_owned()].into_iter().chain(names()).collect();
        let written = |chance: Chance| match chance.is_proved_to(4) {
            true => format!("{:.9}", chance.low),
            false => format!("{:.9} to {:.9}", chance.low, chance.high),
        };
        let rows = [("best", Self::best_chance as Cell), ("random", Self::random_chance)].into_iter().flat_map(
            |(tactic, cell)| {
                names().enumerate().map(move |(you, name)| {
                    [tactic.to_owned(), name]
                        .into_iter()
                        .chain((0..self.characters.len()).map(|foe| written(cell(self, you, foe))))
                        .collect()
                })
            },
        );
        sheet::write(std::iter::once(header).chain(rows), b',')
    }

    /// One self-contained page, with a heat map for each tactic.
    pub fn to_html(&self) -> String {
        let key: String = [0.0, 0.25, 0.5, 0.75, 1.0].map(|win| shaded("span", Chance::new(win, 0.0), 0)).concat();
        let attributes = self.characters.first().map_or(&[][..], |character| character.fighter.attributes());
        let form = escaped(&attributes.iter().map(|attribute| attribute.name.as_str()).collect::<Vec<_>>().join("/"));
        let notices: String = self.notices.iter().map(|notice| format!("<p>{}</p>\n", escaped(notice))).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Balance report</title>\n<style>\n{}</style>\n<main>\n<h1>Balance report</h1>\n\
             <p>Each cell is the exact chance that the character in the row, played by you, beats the one in the column, \
             who plays by his habit. Fighters are {form}.</p>\n\
             <p class=\"key\">{key}</p>\n{notices}{}{}</main>\n</html>\n",
            include_str!("report.css"),
            self.heat_map("Best play", "A player who always finds the best move.", Self::best_chance),
            self.heat_map("Random play", "A player who picks any available move at random.", Self::random_chance),
        )
    }

    fn heat_map(&self, title: &str, meaning: &str, cell: Cell) -> String {
        let column = |Character { name, habit, .. }: &Character| {
            format!(
                "<th scope=\"col\">{}<small>{}</small></th>",
                escaped(name),
                escaped(habit.as_deref().unwrap_or_default())
            )
        };
        let row = |(you, Character { name, fighter, .. }): (usize, &Character)| {
            let cells: String = (0..self.characters.len()).map(|foe| shaded("td", cell(self, you, foe), 1)).collect();
            format!(
                "<tr><th scope=\"row\">{}<small>{}</small></th>{cells}</tr>\n",
                escaped(name),
                escaped(&fighter.to_string())
            )
        };
        format!(
            "<h2>{title}</h2>\n<p>{meaning}</p>\n<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"{title}\"><table>\n\
             <thead><tr><th scope=\"col\">You \\ foe</th>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
            self.characters.iter().map(column).collect::<String>(),
            self.characters.iter().enumerate().map(row).collect::<String>(),
        )
    }
}

/// From orange through white to blue, which colour-blind readers can tell apart.
fn shaded(tag: &str, chance: Chance, decimals: usize) -> String {
    // A colour would suggest a figure, so a wide range has none.
    let win = if chance.is_proved_to(0) { chance.low } else { 0.5 };
    let (hue, lightness) = (if win < 0.5 { 24 } else { 208 }, 96.0 - 62.0 * (win - 0.5).abs());
    format!("<{tag} style=\"background:hsl({hue} 85% {lightness:.0}%)\">{}</{tag}>", escaped(&chance.percent(decimals)))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
