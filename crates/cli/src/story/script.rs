//! A compiled story, with the rules and the roster that go with it.

use std::path::{Component, Path, PathBuf};

use lanista::balance::Roster;
use lanista::gladiators::Rules;
use lanista::story::Host;
use lanista::text;

use super::{circus, ink};
use crate::failure::{Failure, Result};
use crate::files;

const MOST_BYTES: usize = 8 << 20;

pub struct Script {
    /// `None` for Circus Maximus.
    pub path: Option<PathBuf>,
    pub source: String,
    rules: Rules,
    roster: Option<Roster>,
}

impl Script {
    /// `rules` and `roster` take the place of those that the story names.
    pub fn load(path: Option<&Path>, rules: Option<&Path>, roster: Option<&Path>, sheet: Option<&str>) -> Result<Self> {
        let Some(path) = path else {
            let rules = rules.map_or_else(|| Ok(Rules::from_toml(circus::RULES)?), files::gladiators_rules)?;
            let roster = match roster {
                Some(roster) => files::gladiators_roster(roster, sheet, &rules)?,
                None => Roster::parse(circus::ROSTER.as_bytes())?,
            };
            return Ok(Self { path: None, source: circus::COMPILED.trim().to_owned(), rules, roster: Some(roster) });
        };
        let source = compiled(path)?;
        let tags = ink::global_tags(&source).map_err(|fault| Failure::in_file(path, fault))?;
        let rules = match (rules, tagged(&tags, "rules")) {
            (Some(rules), _) => files::gladiators_rules(rules)?,
            (None, Some(name)) => Rules::built_in(&name)
                .or_else(|_| files::parse(&beside(path, &name)?, Rules::MOST_BYTES, Rules::parse))?,
            (None, None) => Rules::published(),
        };
        let roster = match (roster, tagged(&tags, "roster")) {
            (Some(roster), _) => Some(files::gladiators_roster(roster, sheet, &rules)?),
            (None, Some(name)) => {
                let named = tagged(&tags, "sheet");
                Some(files::gladiators_roster(&beside(path, &name)?, sheet.or(named.as_deref()), &rules)?)
            }
            (None, None) => None,
        };
        Ok(Self { path: Some(path.to_owned()), source, rules, roster })
    }

    pub fn host(&self, seed: u64) -> Result<Host> {
        Ok(Host::new(&self.rules, self.roster.as_ref(), seed)?)
    }

    /// What to call the story in an error.
    pub fn name(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("Circus Maximus"))
    }
}

/// The value of a tag such as `# roster: cast.csv`.
fn tagged(tags: &[String], key: &str) -> Option<String> {
    let mut pairs = tags.iter().filter_map(|tag| tag.split_once(':'));
    pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim().to_owned())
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
            _ => format!(
                "this is not a compiled story. If it is ink source, use File > Export to JSON in Inky, or run\n  \
                 npx inkjs {name}\n  lanista story {name}.json"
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
