//! The markup of an `.xlsx` file.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::markup::{Block, BySheet, Markup};
use super::unreadable;
use crate::Result;

/// An attribute, whatever its prefix.
pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found =
        element.attributes().with_checks(false).flatten().find(|each| each.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

fn is_set(element: &BytesStart<'_>, name: &str) -> bool {
    attribute(element, name).is_some_and(|value| value == "1" || value == "true")
}

fn events(xml: &str) -> impl Iterator<Item = Result<Event<'_>>> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    std::iter::from_fn(move || match reader.read_event() {
        Ok(Event::Eof) => None,
        read => Some(read.map_err(unreadable)),
    })
}

fn elements<'a>(xml: &'a str, name: &str) -> Result<Vec<BytesStart<'a>>> {
    let is_wanted = |event: Result<Event<'a>>| match event {
        Ok(Event::Start(element)) if element.local_name().as_ref() == name => Some(Ok(element)),
        other => other.err().map(Err),
    };
    events(xml).filter_map(is_wanted).collect()
}

/// `part` gives the text of a file in the archive, and nothing for one that is not there.
pub(super) fn markup(mut part: impl FnMut(&str) -> Result<String>) -> Result<BySheet> {
    let (workbook, relationships) = (part("xl/workbook.xml")?, part("xl/_rels/workbook.xml.rels")?);
    let relationships = elements(&relationships, "Relationship")?;
    let awaits_calculation = elements(&workbook, "calcPr")?.iter().any(|settings| is_set(settings, "fullCalcOnLoad"));
    let mut by_sheet = BySheet::new();
    for sheet in elements(&workbook, "sheet")?.iter().take(super::MOST_SHEETS) {
        let id = attribute(sheet, "id");
        let target =
            relationships.iter().find(|each| attribute(each, "Id") == id).and_then(|each| attribute(each, "Target"));
        let (Some(name), Some(target)) = (attribute(sheet, "name"), target) else { continue };
        let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
        by_sheet.insert(name, sheet_markup(&part(&path)?, awaits_calculation)?);
    }
    Ok(by_sheet)
}

/// The row and the column of an address such as `C3`, each from 1.
fn place(address: &str) -> Option<(usize, usize)> {
    let (letters, row) = address.split_at(address.find(|digit: char| digit.is_ascii_digit()).filter(|&at| at <= 3)?);
    let letter = |column, letter: char| Some(26 * column + letter.to_digit(36)? as usize - 9);
    Some((row.parse::<u32>().ok()? as usize, letters.chars().try_fold(0, letter)?))
}

fn block((top, left): (usize, usize), (bottom, right): (usize, usize)) -> Block {
    Block { rows: top.saturating_sub(1)..bottom, columns: left.saturating_sub(1)..right }
}

/// A script that writes a formula gives it no value, or else gives it 0 and says that the file `awaits_calculation`.
fn sheet_markup(xml: &str, awaits_calculation: bool) -> Result<Markup> {
    let (mut markup, mut at) = (Markup::default(), (0, 0));
    let (mut has_formula, mut is_text, mut is_in_value, mut value) = (false, false, false, String::new());
    for event in events(xml) {
        match event? {
            Event::Start(element) => match element.local_name().as_ref() {
                "row" => {
                    let number = attribute(&element, "r").and_then(|row| row.parse::<u32>().ok());
                    at = (number.map_or(at.0 + 1, |row| row as usize), 0);
                    markup.hidden_rows.extend(is_set(&element, "hidden").then(|| block(at, at).rows));
                }
                "c" => {
                    at = attribute(&element, "r").and_then(|address| place(&address)).unwrap_or((at.0, at.1 + 1));
                    (has_formula, is_text) = (false, attribute(&element, "t").is_some_and(|kind| kind == "str"));
                    value.clear();
                }
                "f" => has_formula = true,
                "v" => is_in_value = true,
                "mergeCell" => {
                    let corners = attribute(&element, "ref").unwrap_or_default();
                    markup.merged.extend(corners.split_once(':').and_then(|(a, b)| Some(block(place(a)?, place(b)?))));
                }
                _ => {}
            },
            Event::Text(text) if is_in_value => value += &text,
            Event::End(element) => {
                is_in_value = false;
                let is_missing = value.is_empty() && !is_text || awaits_calculation && value == "0";
                if element.local_name().as_ref() == "c" && has_formula && is_missing {
                    markup.uncalculated.push(block(at, at));
                }
            }
            _ => {}
        }
    }
    Ok(markup)
}
