//! A value in a rule file together with its path, so that an error can name its key and point at its line.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

use super::RuleFile;
use crate::{Error, ErrorKind, Result, text};

/// The most habits, foes or items in any one table or list.
const MOST_ENTRIES: usize = 1000;
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy)]
enum Segment<'a> {
    Key(&'a str),
    Item(usize),
}

#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub(crate) value: &'a Value,
    path: Vec<Segment<'a>>,
    source: Option<&'a RuleFile<'a>>,
}

impl<'a> Node<'a> {
    pub(crate) fn root(value: &'a Value, source: Option<&'a RuleFile<'a>>) -> Self {
        Self { value, path: Vec::new(), source }
    }

    fn child(&self, step: Segment<'a>, value: &'a Value) -> Self {
        Self { value, path: [&self.path[..], &[step]].concat(), source: self.source }
    }

    /// The key and the value in the file of each step to here, as far as the file has them.
    fn trail(&self) -> Vec<(Range<usize>, &'a Spanned<DeValue<'a>>)> {
        let mut trail = Vec::new();
        let Some(mut parent) = self.source.map(|file| &file.root) else { return trail };
        for step in &self.path {
            let child = match (*step, parent.get_ref()) {
                (Segment::Key(key), DeValue::Table(table)) => {
                    table.get_key_value(key).map(|(key, value)| (key.span(), value))
                }
                (Segment::Item(index), items) => items.get(index).map(|item| (item.span(), item)),
                _ => None,
            };
            let Some(child) = child else { break };
            parent = child.1;
            trail.push(child);
        }
        trail
    }

    /// The whole file, and where this value is in it. It is `None` for a value that is inherited.
    pub(crate) fn written(&self) -> Option<(&'a str, Range<usize>)> {
        let trail = self.trail();
        Some((self.source?.text, trail.last().filter(|_| trail.len() == self.path.len())?.1.span()))
    }

    pub(crate) fn is_inherited(&self) -> bool {
        self.source.is_some() && self.written().is_none()
    }

    /// Points `error` at this value or, if it is inherited, at the nearest table around it that the file has.
    pub(crate) fn mark(&self, error: Error) -> Error {
        match (self.source, self.trail().pop()) {
            (Some(file), Some((_, value))) => error.marking(file.text, value.span()),
            _ => error.at_line(None),
        }
    }

    pub(crate) fn line(&self) -> Option<usize> {
        self.mark(Error::invalid("")).line()
    }

    pub(crate) fn place(&self) -> String {
        let steps = self.path.iter().enumerate().map(|(depth, step)| match step {
            Segment::Key(key) => {
                format!("{}{}", if depth > 0 { "." } else { "" }, key.chars().take(60).collect::<String>())
            }
            Segment::Item(index) => format!("[{}]", index + 1),
        });
        if self.path.is_empty() { "the rules".to_owned() } else { format!("`{}`", steps.collect::<String>()) }
    }

    pub(crate) fn fault(&self, complaint: impl Display) -> Error {
        self.mark(Error::new(ErrorKind::Rules, format!("{} {complaint}", self.place())))
    }

    /// [`Node::fault`], where it is the key that is wrong.
    pub(crate) fn fault_in_key(&self, complaint: impl Display) -> Error {
        match (self.written(), self.trail().pop()) {
            (Some((file, _)), Some((key, _))) => self.fault(complaint).marking(file, key),
            _ => self.fault(complaint),
        }
    }

    /// Makes an error from elsewhere one about this value: it gains the key, and the place in the file.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.mark(error.within(ErrorKind::Rules, self.place()))
    }

    /// Says what the value is, and what to write instead.
    pub(crate) fn expected(&self, wanted: impl Display) -> Error {
        let found = match self.value {
            Value::Null => "missing, or not a usable value".to_owned(),
            Value::String(written) => format!("the text {}", text::quoted(written)),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a table".to_owned(),
            other => other.to_string(),
        };
        self.fault(format!("is {found}")).suggest(format!("write {wanted}"))
    }

    pub(crate) fn optional(&self, key: &'a str) -> Option<Self> {
        self.value.get(key).map(|value| self.child(Segment::Key(key), value))
    }

    pub(crate) fn get(&self, key: &'a str) -> Self {
        self.child(Segment::Key(key), &self.value[key])
    }

    pub(crate) fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let table = self.value.as_object().ok_or_else(|| self.expected("a table of keys and values"))?;
        self.check_count(table.len())?;
        Ok(table.iter().map(|(key, value)| (key.as_str(), self.child(Segment::Key(key), value))).collect())
    }

    /// This table, if it has no key but the `known` ones.
    pub(crate) fn table(self, known: &[&str]) -> Result<Self> {
        let table = self.value.as_object().ok_or_else(|| self.expected("a table of keys and values"))?;
        match table.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, value)) => {
                let suggestion = text::suggestion(key, known.iter().copied());
                Err(self
                    .child(Segment::Key(key), value)
                    .fault_in_key("is not a key of a rule file")
                    .suggest(suggestion))
            }
            None => Ok(self),
        }
    }

    pub(crate) fn items(&self) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list, in square brackets"))?;
        self.check_count(items.len())?;
        Ok(items.iter().enumerate().map(|(index, item)| self.child(Segment::Item(index), item)).collect())
    }

    fn check_count(&self, count: usize) -> Result<()> {
        if count > MOST_ENTRIES {
            return Err(self.fault(format!("has {count} entries")).suggest(format!("keep to {MOST_ENTRIES}")));
        }
        Ok(())
    }

    /// A value for each range from 1 outward, written as a list, or once for all.
    pub(crate) fn by_range<T>(&self, greatest: u32, read: impl Fn(&Self, u32) -> Result<T>) -> Result<Vec<T>> {
        if !self.value.is_array() {
            return (1..=greatest).map(|range| read(self, range)).collect();
        }
        let mut values: Vec<T> =
            self.items()?.iter().zip(1..).map(|(item, range)| read(item, range)).collect::<Result<_>>()?;
        if values.len() < greatest as usize {
            return Err(self
                .fault(format!("has {} values, and `range.greatest` is {greatest}", values.len()))
                .suggest("give one for each range"));
        }
        values.truncate(greatest as usize);
        Ok(values)
    }

    pub(crate) fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text, in quotes"))
    }

    pub(crate) fn name(&self) -> Result<String> {
        text::name(self.text()?).map_err(|error| self.blame(error))
    }

    /// Text that can be shown, whose blanks are `{you}`, `{foe}` or among `blanks`.
    pub(crate) fn line_of_text(&self, blanks: &[&str]) -> Result<&'a str> {
        let line = self.text()?;
        if line.chars().count() > LONGEST_LINE {
            return Err(self.fault("is too long").suggest(format!("keep to {LONGEST_LINE} characters")));
        }
        if line.chars().any(|character| character != '\n' && text::steers(character)) {
            return Err(self.fault("has a tab or another control character").suggest("take it out"));
        }
        let known = || ["you", "foe"].into_iter().chain(blanks.iter().copied());
        let mut written = line.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        match written.find(|blank| !known().any(|allowed| allowed == *blank)) {
            Some(blank) => Err(self
                .fault(format!("has {} in braces, which this line cannot fill", text::quoted(blank)))
                .suggest(text::suggestion(blank, known()))),
            None => Ok(line),
        }
    }

    pub(crate) fn names(&self) -> Result<Vec<String>> {
        let names: Vec<String> = self.items()?.iter().map(Node::name).collect::<Result<_>>()?;
        if names.is_empty() {
            return Err(self.fault("is empty").suggest("give at least one name"));
        }
        Ok(names)
    }

    pub(crate) fn truth(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub(crate) fn number(&self, allowed: RangeInclusive<f64>) -> Result<f64> {
        let number = self.value.as_f64().filter(|number| allowed.contains(number));
        number.ok_or_else(|| self.expected(format!("a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub(crate) fn whole(&self, allowed: RangeInclusive<u32>) -> Result<u32> {
        self.whole_within(&allowed)
            .ok_or_else(|| self.expected(format!("a whole number from {} to {}", allowed.start(), allowed.end())))
    }

    pub(crate) fn whole_within(&self, allowed: &RangeInclusive<u32>) -> Option<u32> {
        let number = self.value.as_f64()?;
        (f64::from(number as u32) == number && allowed.contains(&(number as u32))).then_some(number as u32)
    }

    pub(crate) fn whole_or_none(&self, allowed: RangeInclusive<u32>) -> Result<Option<u32>> {
        if self.value == "none" {
            return Ok(None);
        }
        let wanted = || format!("a whole number from {} to {}, or \"none\"", allowed.start(), allowed.end());
        self.whole_within(&allowed).map(Some).ok_or_else(|| self.expected(wanted()))
    }
}
