//! Finds the compiled story among an author's sources.

use std::fs;
use std::path::{Path, PathBuf};

use crate::console;
use crate::failure::{Failure, Result};

const USUAL_STORY: &str = "story.ink.json";
pub const USUAL_RULES: &str = "rules.toml";
pub const USUAL_ROSTER: &str = "cast.csv";

/// The compiled story in a folder, or beside a file of ink source. It is `None` if `path` leads to neither.
pub fn compiled_for(path: &Path) -> Result<Option<PathBuf>> {
    let compiled = match path.with_added_extension("json") {
        _ if path.is_dir() => only_story_in(path)?,
        beside if path.extension().is_some_and(|ending| ending == "ink") && beside.is_file() => beside,
        _ => return Ok(None),
    };
    let changed = |file: &Path| fs::metadata(file).and_then(|about| about.modified()).ok();
    let source = compiled.with_extension("");
    // Unpacking an archive writes its files a moment apart.
    let lead = changed(&source).zip(changed(&compiled)).and_then(|(edited, made)| edited.duration_since(made).ok());
    if lead.is_some_and(|lead| lead.as_secs() > 2) {
        console::notice(format!("{} is newer than {}, which is what plays.", source.display(), compiled.display()));
    }
    Ok(Some(compiled))
}

fn only_story_in(folder: &Path) -> Result<PathBuf> {
    if folder.join(USUAL_STORY).is_file() {
        return Ok(folder.join(USUAL_STORY));
    }
    let files = fs::read_dir(folder).map_err(|error| Failure::in_file(folder, error))?.flatten();
    let mut stories: Vec<_> =
        files.map(|file| file.path()).filter(|path| path.to_string_lossy().ends_with(".ink.json")).collect();
    match (stories.pop(), stories.len()) {
        (Some(story), 0) => Ok(story),
        (Some(_), others) => Err(Failure::in_file(folder, format!("it has {} compiled stories; name one", others + 1))),
        (None, _) => Err(Failure::in_file(folder, format!("it has no compiled story, such as {USUAL_STORY}"))),
    }
}
