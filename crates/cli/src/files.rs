//! Reading what users give, within limits, and writing without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use lanista::design::{Roster, workbook};
use lanista::duel::Rules;
use lanista::play::Game;
use lanista::text;
use unicode_width::UnicodeWidthStr;

use crate::failure::{Failure, Result};
use crate::{console, leftovers};

/// Reads `most` bytes and one more, so that the parser can refuse a larger file without our holding it.
pub fn read(path: &Path, most: usize) -> Result<Vec<u8>> {
    if path.is_dir() {
        return Err(Failure::in_file(path, "this is a folder, and not a file"));
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Failure::in_file(path, error))?;
    Ok(bytes)
}

pub fn parse<T>(path: &Path, most: usize, parser: impl FnOnce(&[u8]) -> lanista::Result<T>) -> Result<T> {
    parse_read(path, &read(path, most)?, parser)
}

/// For the `bytes` that have been read from `path`.
pub fn parse_read<T>(path: &Path, bytes: &[u8], parser: impl FnOnce(&[u8]) -> lanista::Result<T>) -> Result<T> {
    parser(bytes).map_err(|error| pointing_into(path, bytes, &error))
}

/// Shows the line at fault, with the text marked.
pub fn pointing_into(path: &Path, bytes: &[u8], error: &lanista::Error) -> Failure {
    const WIDEST: usize = 100;
    let decoded = text::decode(bytes);
    let Some((number, line)) = error.line().and_then(|number| Some((number, decoded.lines().nth(number - 1)?))) else {
        return Failure::in_file(path, error);
    };
    let (line, start): (Vec<char>, _) =
        (text::printable(line).chars().collect(), error.column().map_or(0, |column| column - 1));
    // Of a long line, only the part around the fault is shown.
    let skipped = if line.len() > WIDEST { start.saturating_sub(WIDEST / 2) } else { 0 };
    let part = |from: usize, count: usize| {
        line.iter().skip(from).take(count.min((skipped + WIDEST).saturating_sub(from))).collect::<String>()
    };
    let (column, marks) = error.column().zip(error.length()).map_or_else(Default::default, |(column, length)| {
        let (before, marked) = (part(skipped, start - skipped).width(), part(start, length).width().max(1));
        (format!(", column {column}"), format!("\n{:>5} | {}{}", "", " ".repeat(before), "^".repeat(marked)))
    });
    let help = error.suggestion().map(|suggestion| format!("\nhelp: {suggestion}")).unwrap_or_default();
    Failure::in_file(
        path,
        format!("line {number}{column}: {}\n{number:>5} | {}{marks}{help}", error.message(), part(skipped, WIDEST)),
    )
}

/// A rule file, or built-in rules. A user's own file outranks a built-in name, but no stray file changes a classic.
pub fn rules(name: &Path) -> Result<Rules> {
    let written = name.to_string_lossy();
    let is_a_file = match Rules::built_in_file(&written) {
        Ok(_) => name.is_file() && !["published", "arena"].iter().any(|classic| classic.eq_ignore_ascii_case(&written)),
        Err(_) => name.exists() || name.extension().is_some(),
    };
    if !is_a_file {
        return Rules::built_in(&written).map_err(|unknown| {
            Failure::Usage(format!(
                "{}, and no such file; {}",
                unknown.message(),
                unknown.suggestion().unwrap_or_default()
            ))
        });
    }
    let bytes = read(name, Rules::MOST_BYTES)?;
    let rules = parse_read(name, &bytes, Rules::parse)?;
    if let Some(about) = text::about_encoding(&bytes, text::decode(&bytes).split_whitespace(), "UTF-8") {
        console::notice(format!("{}: {about}", name.display()));
    }
    for warning in rules.warnings() {
        console::notice_once(&warning.as_warning(), format!("warning: {}", pointing_into(name, &bytes, &warning)));
    }
    Ok(rules)
}

/// A roster under `rules`, from CSV or a workbook. Says what was passed over in reading it.
pub fn roster(path: &Path, sheet: Option<&str>, rules: &Rules) -> Result<Roster> {
    let roster = Roster::parse(&roster_csv(path, sheet, rules)?, rules).map_err(|error| in_roster(path, &error))?;
    console::notices(roster.notices());
    Ok(roster)
}

fn roster_csv(path: &Path, sheet: Option<&str>, rules: &Rules) -> Result<Vec<u8>> {
    let bytes = read(path, workbook::MOST_BYTES)?;
    match sheet {
        _ if workbook::is_workbook(&bytes) => sheet_of(path, &bytes, sheet, rules).map(String::into_bytes),
        Some(_) => Err(Failure::Usage(format!("{} is CSV, and has no sheets to pick from", path.display()))),
        None => Ok(bytes),
    }
}

/// The CSV of the sheet that has this `name`, or of the only one that could be the roster.
fn sheet_of(path: &Path, bytes: &[u8], name: Option<&str>, rules: &Rules) -> Result<String> {
    let mut sheets = workbook::sheets_for(bytes, name, rules).map_err(|error| Failure::in_file(path, error))?;
    if sheets.len() > 1 {
        let choices: String = sheets.iter().map(|sheet| format!("\n  --sheet {}", as_typed(&sheet.name))).collect();
        return Err(Failure::in_file(path, format!("{} sheets could be the roster. Pick one:{choices}", sheets.len())));
    }
    Ok(sheets.pop().inspect(|sheet| console::notices(&sheet.notices)).map(|sheet| sheet.csv).unwrap_or_default())
}

/// Where there are several bad cells, each has a line.
pub fn in_roster(path: &Path, error: &lanista::Error) -> Failure {
    match error.message().split_once(": row ").filter(|(_, cells)| cells.contains("; row ")) {
        Some((count, cells)) => {
            let cells = cells.replace("; row ", "\n  row ").replace("; also ", "\n  also ");
            let help = error.suggestion().map(|suggestion| format!("\nhelp: {suggestion}")).unwrap_or_default();
            Failure::in_file(path, format!("{count}:\n  row {cells}{help}"))
        }
        None => Failure::in_file(path, error),
    }
}

pub fn game(path: &Path) -> Result<Game> {
    game_in(path, &read(path, Game::MOST_RECORD_BYTES)?)
}

/// For the `bytes` that have been read from `path`. The library cannot name the flag that opens a story's save.
pub fn game_in(path: &Path, bytes: &[u8]) -> Result<Game> {
    let is_a_story =
        || serde_json::from_slice::<serde_json::Value>(bytes).is_ok_and(|save| save["format"] == "lanista-story");
    Game::from_record(bytes).map_err(|error| match is_a_story() {
        true => Failure::in_file(path, format!("{}; give it to `lanista story` after --save", error.message())),
        false => pointing_into(path, bytes, &error),
    })
}

/// The file that `path` leads to, through any links.
pub fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A free name beside `path`: its own with `suffix` added and, if that is taken, a number too.
pub fn unused_beside(path: &Path, suffix: &str, extension: &std::ffi::OsStr) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { suffix.to_owned() } else { format!("{suffix}-{number}") });
        path.with_file_name(name).with_added_extension(extension)
    };
    (1..).map(numbered).find(|other| other != path && !other.exists()).unwrap_or_else(|| path.to_owned())
}

pub fn check_folder_of(path: &Path) -> io::Result<()> {
    match folder_of(path) {
        folder if folder.is_dir() => Ok(()),
        folder => Err(io::Error::other(format!("there is no folder {}", folder.display()))),
    }
}

/// Replaces a file in one step: whenever the program dies, it has the old text or the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = resolved(path);
    check_folder_of(&path)?;
    let mut builder = tempfile::Builder::new();
    match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => _ = builder.permissions(old.permissions()),
        #[cfg(unix)]
        Err(_) => _ = builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666)),
        #[cfg(not(unix))]
        Err(_) => {}
    }
    // The library's own error would name the temporary file, which means nothing to the user.
    let mut file =
        leftovers::temporary_in(folder_of(&path), &mut builder).map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}

/// A path or a name as a shell needs it: the data folder on macOS has a space in its name.
pub fn as_typed(path: impl AsRef<Path>) -> String {
    let path = path.as_ref().display().to_string();
    let is_simple =
        |letter: char| letter.is_alphanumeric() || "-_./:".contains(letter) || std::path::is_separator(letter);
    match path.chars().all(is_simple) {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
