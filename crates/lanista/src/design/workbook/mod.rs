//! The sheets of an `.xlsx` or `.ods` workbook, as the CSV that [`Roster::parse`] reads.

mod archive;
mod cells;
mod markup;
mod ods;
mod xlsx;

use self::cells::Book;
use super::Roster;
use super::sheet::{Form, most_headings};
use crate::duel::Rules;
use crate::error::check_size;
use crate::text::listed;
use crate::{ByName, Error, ErrorKind, Result, text};

/// The largest workbook, with its pictures. Without them it may unpack to [`Roster::MOST_BYTES`].
pub const MOST_BYTES: usize = 16 << 20;

const MOST_SHEETS: usize = 256;

/// A sheet that could be the roster.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Sheet {
    pub name: String,
    /// Every cell keeps its row and its column, so that an error points into the workbook.
    pub csv: String,
    /// What is passed over in taking this sheet. Show these to its author.
    pub notices: Vec<String>,
}

/// Whether a file is for [`sheets`], and not CSV.
pub fn is_workbook(bytes: &[u8]) -> bool {
    super::sheet::is_workbook(bytes)
}

/// The sheets that could be the roster: at least one. If there are several, the user should pick.
///
/// They are those with the most of a roster's headings for these `attributes`. If that is no more than half it is only the first, so that reading it
/// tells what it lacks. A hidden sheet counts only if no other will do. With a `name`, it is that sheet alone.
pub fn sheets(bytes: &[u8], name: Option<&str>, attributes: &[&str]) -> Result<Vec<Sheet>> {
    sheets_with(bytes, name, attributes, &ByName::default())
}

/// [`sheets`], for the attributes of some `rules` and the other headings that they allow.
pub fn sheets_for(bytes: &[u8], name: Option<&str>, rules: &Rules) -> Result<Vec<Sheet>> {
    let attributes: Vec<_> = rules.outline().attributes.iter().map(|attribute| attribute.name.as_str()).collect();
    sheets_with(bytes, name, &attributes, rules.outline().headings())
}

/// [`sheets`], under rules that have [other headings](crate::duel::Outline::headings) for their columns.
pub fn sheets_with(
    bytes: &[u8],
    name: Option<&str>,
    attributes: &[&str],
    other_headings: &ByName<Vec<String>>,
) -> Result<Vec<Sheet>> {
    check_size("the workbook", bytes.len(), MOST_BYTES)?;
    let mut book = Book::open(bytes)?;
    let tabs = book.tabs();
    if tabs.len() > MOST_SHEETS {
        return Err(Error::new(ErrorKind::TooLarge, format!("the workbook has more than {MOST_SHEETS} sheets")));
    }
    if let Some(name) = name {
        let tab = tabs.iter().find(|tab| text::same_word(text::trimmed(&tab.name), text::trimmed(name)));
        let tab = tab.ok_or_else(|| {
            fault(format!("the workbook has no sheet named {}", text::quoted(name)))
                .suggest(text::suggestion(name, tabs.iter().map(|tab| tab.name.as_str())))
        })?;
        return Ok(vec![Sheet::read(&mut book, &tab.name)?]);
    }

    let (form, mut filled) = (Form::new(attributes.iter().copied(), other_headings), Vec::new());
    for tab in &tabs {
        let sheet = Sheet::read(&mut book, &tab.name)?;
        filled.extend((!sheet.csv.is_empty()).then(|| ((most_headings(&sheet.csv, &form), !tab.is_hidden), sheet)));
    }
    let best = filled.iter().map(|(rank, _)| *rank).max().ok_or_else(|| fault("the workbook is empty"))?;
    let has_most = 2 * best.0 > form.telling().count();
    let likeliest = filled.iter().filter(|(rank, _)| *rank == best).take(if has_most { MOST_SHEETS } else { 1 });
    let among_others = |(_, sheet): &(_, Sheet)| {
        let others = filled.iter().filter(|(_, other)| other.name != sheet.name);
        let others = listed(others.map(|(_, other)| text::quoted(&other.name)));
        let notice =
            (!others.is_empty()).then(|| format!("Sheet {} is read, and not {others}.", text::quoted(&sheet.name)));
        Sheet { notices: notice.into_iter().chain(sheet.notices.iter().cloned()).collect(), ..sheet.clone() }
    };
    Ok(likeliest.map(among_others).collect())
}

impl Sheet {
    fn read(book: &mut Book<'_>, name: &str) -> Result<Self> {
        let (csv, hidden) = book.csv(name)?;
        let rows = listed(hidden.iter().map(|row| format!("row {row}")));
        let notices = (!hidden.is_empty()).then(|| format!("Skipped, as hidden: {rows}.")).into_iter().collect();
        Ok(Self { name: text::printable(name), csv, notices })
    }
}

fn fault(message: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Roster, message)
}

/// The libraries' own words would mean nothing to an author.
fn unreadable<E>(_cause: E) -> Error {
    fault("the file is damaged, or is not an .xlsx or .ods workbook")
        .suggest("open it in a spreadsheet, and save it as .xlsx, .ods or CSV, with no password")
}

fn too_large() -> Error {
    let limit = Roster::MOST_BYTES >> 20;
    Error::new(ErrorKind::TooLarge, format!("unpacked, the workbook is larger than the limit of {limit} MiB"))
        .suggest("copy the roster to a workbook of its own, or save it as CSV")
}
