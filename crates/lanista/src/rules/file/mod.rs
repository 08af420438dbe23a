//! What rule files of both versions share: TOML as a tree of values that knows where each was written.

mod node;
mod ordered;

use std::ops::Range;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

pub(crate) use self::node::Node;
pub(crate) use self::ordered::Ordered;
use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

/// The largest rule file.
pub(crate) const MOST_BYTES: usize = 1 << 20;

const NEWEST_VERSION: u64 = 2;

pub(crate) struct RuleFile<'a> {
    pub(crate) text: &'a str,
    root: Spanned<DeValue<'a>>,
    pub(crate) value: Value,
}

impl<'a> RuleFile<'a> {
    /// Lets `read` have a file in any encoding that editors save, or as it is pasted from a web page.
    pub(crate) fn open<T>(bytes: &[u8], read: impl FnOnce(&RuleFile<'_>) -> Result<T>) -> Result<T> {
        check_size("the rule file", bytes.len(), MOST_BYTES)?;
        let (text, unpasted) = (text::decode(bytes), std::cell::OnceCell::new());
        let file =
            RuleFile::parse(&text).or_else(|_| RuleFile::parse(unpasted.get_or_init(|| text::unpasted(&text))))?;
        if file.value.get("version").is_none() {
            let turns_knobs = ["damage", "range"].iter().any(|key| file.value.get(key).is_some())
                || ["published", "arena"].iter().any(|name| file.value["extends"] == *name);
            let version = if turns_knobs { 1 } else { 2 };
            return Err(Error::new(ErrorKind::Rules, "the rule file has no version")
                .at_line(Some(1))
                .suggest(format!("put `version = {version}` first, above any [table]")));
        }
        read(&file)
    }

    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        let table = DeTable::parse(text).map_err(|error| not_toml(text, &error))?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        Ok(Self { text, value: to_json(root.get_ref()), root })
    }

    /// The keys of one of its tables, in the order in which they are written.
    pub(crate) fn keys_of(&self, table: &str) -> Vec<&str> {
        let table = self.root.get_ref().get(table).and_then(|table| table.get_ref().as_table());
        let mut keys: Vec<_> = table.into_iter().flat_map(|table| table.keys()).collect();
        keys.sort_by_key(|key| key.span().start);
        keys.into_iter().map(|key| key.get_ref().as_ref()).collect()
    }
}

/// The version that rules state. Those that come as JSON need not state one, and are then version 1.
pub(crate) fn version(root: &Node<'_>) -> Result<u64> {
    root.entries()?;
    let Some(version) = root.optional("version") else { return Ok(1) };
    match version.whole_within(&(0..=u32::MAX)).map(u64::from) {
        Some(known @ 1..=NEWEST_VERSION) => Ok(known),
        Some(1..) => Err(version
            .fault(format!("is newer than this release reads ({NEWEST_VERSION})"))
            .suggest("upgrade Lanista")),
        _ => Err(version.expected("1 or 2, without quotes")),
    }
}

/// Tables merge key by key. Anything else, a list too, is replaced whole.
pub(crate) fn merge(base: &mut Value, changes: &Value) {
    match (base, changes) {
        (Value::Object(base), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(base.entry(key).or_insert(Value::Null), change);
            }
        }
        (base, _) => *base = changes.clone(),
    }
}

/// `file` with its comments taken out, and the `others` that stand inside its strings. Every line keeps its number.
pub(crate) fn without_comments(file: &str, others: &[Range<usize>]) -> String {
    let mut others = others.to_vec();
    let comments = toml_parser::Source::new(file).lex().filter(|token| token.kind() == TokenKind::Comment);
    others.extend(comments.map(|token| token.span().start()..token.span().end()));
    others.sort_by_key(|comment| comment.start);
    let (mut kept, mut from) = (String::new(), 0);
    for comment in others {
        kept += file[from..comment.start].trim_end_matches(' ');
        from = comment.end;
    }
    kept + &file[from..]
}

/// Where a script starts that is never closed. The quotes that seem to close it are those that open the next.
fn unclosed_script(text: &str) -> Option<Range<usize>> {
    let is_unclosed = |script: &str| {
        let inside = script.strip_suffix(&script[..3]).filter(|_| script.len() >= 6);
        inside.is_none_or(|inside| inside.contains('\n') && inside.trim_end_matches(' ').ends_with('='))
    };
    let mut scripts = toml_parser::Source::new(text)
        .lex()
        .filter(|token| matches!(token.kind(), TokenKind::MlLiteralString | TokenKind::MlBasicString))
        .map(|token| token.span().start()..token.span().end());
    scripts.find(|script| is_unclosed(&text[script.clone()])).map(|script| script.start..script.start + 3)
}

fn not_toml(text: &str, error: &toml::de::Error) -> Error {
    let is_a_key = |key: &str| key.trim().chars().all(|letter| letter.is_alphanumeric() || "_-.\"“” ".contains(letter));
    if text.contains('\0')
        || !text.lines().any(|line| line.split_once(['=', ':']).is_some_and(|(key, _)| is_a_key(key)))
        || text.trim_start().starts_with(['{', '<'])
    {
        return Error::in_rules("this is not a rule file")
            .suggest("a rule file is text that starts with `version = 2`");
    }
    if let Some(opening) = unclosed_script(text) {
        let advice = format!("end it with {}, on a line of its own", &text[opening.clone()]);
        return Error::in_rules("this script is never closed").marking(text, opening).suggest(advice);
    }
    let mut fault = Error::new(ErrorKind::Rules, format!("this is not TOML: {}", error.message()));
    if let Some(span) = error.span() {
        fault = fault.marking(text, span);
    }
    let written = fault.line().and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    let is_a_script = ["does", "when", "clash", "upkeep"].iter().any(|key| written.trim_start().starts_with(key));
    fault.suggest(if error.message().contains("duplicate") {
        "keep only one of the two"
    } else if written.contains(['“', '”', '„', '‘', '’']) {
        "use straight quotes, as in \"text\""
    } else if is_a_script || error.message().contains("multi-line") {
        "write a script between ''' and '''"
    } else {
        "write `key = value`, with words, fractions and rolls in quotes, as in \"1/2\" or \"2-8\""
    })
}

/// What JSON cannot hold, such as a date or `inf`, becomes null, which no key accepts.
fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        // A file that Git for Windows checked out has its line endings inside the wording too.
        DeValue::String(text) => text.replace("\r\n", "\n").into(),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Value::Null, Value::from),
        DeValue::Float(number) => text::decimal(number.as_str()).map_or(Value::Null, Value::from),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(_) => Value::Null,
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, item)| (key.get_ref().to_string(), to_json(item.get_ref())));
            let mut map = Map::new();
            map.extend(entries);
            map.into()
        }
    }
}
