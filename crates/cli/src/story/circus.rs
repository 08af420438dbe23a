//! The files of Circus Maximus, which the program carries.

use std::fs;
use std::path::Path;

use crate::console;
use crate::failure::{Failure, Result};
use crate::outputs::{Force, Kind, Output};

pub const INCLUDE: &str = include_str!("../../story/lanista.ink");
pub const COMPILED: &str = include_str!("../../story/circus.ink.json");
pub const ROSTER: &str = include_str!("../../story/circus.csv");
pub const RULES: &str = include_str!("../../story/circus.toml");

const COMPILED_NAME: &str = "circus.ink.json";
const FILES: [(&str, &str); 9] = [
    ("circus.ink", include_str!("../../story/circus.ink")),
    ("school.ink", include_str!("../../story/school.ink")),
    ("games.ink", include_str!("../../story/games.ink")),
    ("nights.ink", include_str!("../../story/nights.ink")),
    ("endings.ink", include_str!("../../story/endings.ink")),
    ("lanista.ink", INCLUDE),
    ("circus.csv", ROSTER),
    ("circus.toml", RULES),
    (COMPILED_NAME, COMPILED),
];

/// Writes nothing if it would overwrite anything.
pub fn write_sources(folder: &Path) -> Result {
    if let Some(taken) = FILES.iter().map(|(name, _)| folder.join(name)).find(|path| path.exists()) {
        return Err(Failure::in_file(&taken, "is there already, and is left as it is; name another folder"));
    }
    fs::create_dir_all(folder)
        .map_err(|error| Failure::in_file(folder, format!("cannot be made a folder: {error}")))?;
    for (name, text) in FILES {
        Output::claim(&folder.join(name), Kind::Copy(text), Force::default(), &[])?.write(text)?;
    }
    console::notice(format!(
        "Wrote {} files. Start reading at {}, and play it with: lanista story {}",
        FILES.len(),
        folder.join(FILES[0].0).display(),
        folder.join(COMPILED_NAME).display()
    ));
    Ok(())
}
