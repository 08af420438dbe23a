//! A compiled story, with the rules and the roster that go with it.

use std::path::{Component, Path, PathBuf};

use lanista::design::Roster;
use lanista::duel::Rules;
use lanista::story::Host;
use lanista::text;

use super::telling::Telling;
use super::{Args, circus, folder, ink, tags};
use crate::failure::{Failure, Result};
use crate::{console, files};

const MOST_BYTES: usize = 8 << 20;

pub struct Script {
    /// `None` for Circus Maximus.
    pub path: Option<PathBuf>,
    pub source: String,
    pub byline: Option<String>,
    rules: Rules,
    roster: Option<Roster>,
}

impl Script {
    /// The rules and the roster that are given take the place of those that the story names.
    pub fn load(Args { file, rules, roster, sheet, set, .. }: &Args) -> Result<Self> {
        let Some(path) = file else {
            let rules =
                set.apply(rules.as_deref().map_or_else(|| Ok(Rules::from_toml(circus::RULES)?), files::rules)?)?;
            let roster = match roster {
                Some(roster) => sheet.roster(roster, None, &rules)?,
                None => Roster::parse(circus::ROSTER.as_bytes(), &rules)?,
            };
            let source = circus::COMPILED.trim().to_owned();
            return Ok(Self { path: None, source, byline: None, rules, roster: Some(roster) });
        };
        let among_sources = folder::compiled_for(path)?;
        let path = among_sources.as_deref().unwrap_or(path);
        let source = compiled(path)?;
        let tags = ink::global_tags(&source).map_err(|fault| Failure::in_file(path, fault))?;
        let named = |key: &str, usual: &str| {
            let (tagged, is_there) = (tags::value(&tags, key), |name: &str| beside(path, name).is_ok());
            match among_sources {
                _ if tagged.as_deref().is_some_and(is_there) || !is_there(usual) => tagged,
                Some(_) => Some(usual.to_owned()),
                None => {
                    console::notice(format!("{usual} is not used. To use it, name the story's folder, not the file."));
                    tagged
                }
            }
        };
        let rules = match rules {
            Some(rules) => files::rules(rules)?,
            None => {
                named("rules", folder::USUAL_RULES).map_or(Ok(Rules::default()), |name| named_rules(path, &name))?
            }
        };
        let rules = set.apply(rules)?;
        let roster = match roster {
            Some(roster) => Some(sheet.roster(roster, None, &rules)?),
            None => {
                let named_sheet = tags::value(&tags, "sheet");
                let read = |name: String| sheet.roster(&beside(path, &name)?, named_sheet.as_deref(), &rules);
                named("roster", folder::USUAL_ROSTER).map(read).transpose()?
            }
        };
        Ok(Self { path: Some(path.to_owned()), source, byline: tags::byline(&tags), rules, roster })
    }

    pub fn host(&self, seed: u64) -> Result<Host> {
        Ok(Host::new(&self.rules, self.roster.as_ref(), seed)?)
    }

    pub fn begin(&self, seed: u64) -> Result<Telling> {
        Telling::begin(&self.source, self.host(seed)?, seed).map_err(|fault| Failure::in_file(self.name(), fault))
    }

    /// What to call the story in an error.
    pub fn name(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("Circus Maximus"))
    }
}

/// An author's own file outranks a built-in name, so that no new built-in rules can change a story.
fn named_rules(story: &Path, name: &str) -> Result<Rules> {
    match (Rules::built_in(name), beside(story, name)) {
        (Ok(rules), Err(_)) => Ok(rules),
        (_, file) => files::parse(&file?, Rules::MOST_BYTES, Rules::parse),
    }
}

/// The JSON in a file that Inky or inkjs wrote.
fn compiled(path: &Path) -> Result<String> {
    let bytes = files::read(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(Failure::in_file(path, format!("the story is larger than the limit of {} MiB", MOST_BYTES >> 20)));
    }
    let text = text::decode(&bytes);
    // Inky's export for the web wraps the JSON in one line of JavaScript.
    let json = text.trim().strip_prefix("var storyContent =").map_or(text.trim(), |js| js.trim_end_matches(';').trim());
    // ink source may open with a brace too, but not with a quoted key after it.
    let is_json = json.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    if is_json || serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok() {
        return Ok(json.to_owned());
    }
    let name = path.display();
    Err(Failure::in_file(
        path,
        match json {
            "" => "the file is empty".to_owned(),
            _ if path
                .extension()
                .is_some_and(|ending| ["csv", "toml", "html"].iter().any(|other| ending == *other)) =>
            {
                "this is not a compiled story".to_owned()
            }
            _ => format!(
                "this is not a compiled story. If it is ink source, use File > Export to JSON in Inky, or run\n  \
                 lanista story --include --out lanista.ink\n  npx inkjs {name}\n  lanista story {name}.json"
            ),
        },
    ))
}

/// A file that a story names. It may not reach outside its own folder, since it may be a stranger's story.
fn beside(story: &Path, name: &str) -> Result<PathBuf> {
    let stays = Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let (path, shown) = (story.with_file_name(name), text::printable(name));
    let fault = match (stays, path.is_file()) {
        (true, true) => return Ok(path),
        (true, false) => format!("it names `{shown}`, and there is no such file beside it"),
        (false, _) => format!("it names `{shown}`, which is outside its folder"),
    };
    Err(Failure::in_file(story, format!("{fault}; put the file beside the story, or give it with --rules or --roster")))
}
