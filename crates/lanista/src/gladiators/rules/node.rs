//! A place in a rule file, which knows how to complain about itself.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

use crate::{Error, ErrorKind, Result, text};

/// The most habits, foes or items in any one table or list.
const MOST_ENTRIES: usize = 1000;

/// The file as it was written, for the line numbers of errors.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) root: &'a Spanned<DeValue<'a>>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Item(usize),
}

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) value: &'a Value,
    path: Vec<Step<'a>>,
    source: Option<Source<'a>>,
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl<'a> Node<'a> {
    pub(super) fn root(value: &'a Value, source: Option<Source<'a>>) -> Self {
        Self { value, path: Vec::new(), source }
    }

    fn child(&self, step: Step<'a>, value: &'a Value) -> Self {
        Self { value, path: [&self.path[..], &[step]].concat(), source: self.source }
    }

    /// The line of this value or, if it is inherited, of the nearest table around it that the file has.
    pub(super) fn line(&self) -> Option<usize> {
        let Source { text, root } = self.source?;
        let mut found = None;
        for step in &self.path {
            let parent = found.unwrap_or(root).get_ref();
            let child = match *step {
                Step::Key(key) => parent.get(key),
                Step::Item(index) => parent.get(index),
            };
            match child {
                Some(child) => found = Some(child),
                None => break,
            }
        }
        found.map(|value| line_at(text, value.span().start))
    }

    fn place(&self) -> String {
        let steps = self.path.iter().enumerate().map(|(depth, step)| match step {
            Step::Key(key) => {
                format!("{}{}", if depth > 0 { "." } else { "" }, key.chars().take(60).collect::<String>())
            }
            Step::Item(index) => format!("[{}]", index + 1),
        });
        if self.path.is_empty() { "the rules".to_owned() } else { format!("`{}`", steps.collect::<String>()) }
    }

    pub(super) fn fault(&self, complaint: impl Display) -> Error {
        Error::new(ErrorKind::Rules, format!("{} {complaint}", self.place())).at_line(self.line())
    }

    /// Lays a fault found elsewhere at this place.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.within(ErrorKind::Rules, self.place()).at_line(self.line())
    }

    /// Says what the value is, and what to write instead.
    pub(super) fn expected(&self, wanted: impl Display) -> Error {
        let found = match self.value {
            Value::Null => "missing, or not a usable value".to_owned(),
            Value::String(written) => format!("the text {}", text::quoted(written)),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a table".to_owned(),
            other => other.to_string(),
        };
        self.fault(format!("is {found}")).suggest(format!("write {wanted}"))
    }

    pub(super) fn optional(&self, key: &'a str) -> Option<Self> {
        self.value.get(key).map(|value| self.child(Step::Key(key), value))
    }

    pub(super) fn get(&self, key: &'a str) -> Self {
        self.child(Step::Key(key), &self.value[key])
    }

    pub(super) fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let table = self.value.as_object().ok_or_else(|| self.expected("a table of keys and values"))?;
        self.check_count(table.len())?;
        Ok(table.iter().map(|(key, value)| (key.as_str(), self.child(Step::Key(key), value))).collect())
    }

    /// This table, if it has no key but the `known` ones.
    pub(super) fn table(self, known: &[&str]) -> Result<Self> {
        let table = self.value.as_object().ok_or_else(|| self.expected("a table of keys and values"))?;
        match table.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, value)) => {
                let suggestion = text::suggestion(key, known.iter().copied());
                Err(self.child(Step::Key(key), value).fault("is not a key of a rule file").suggest(suggestion))
            }
            None => Ok(self),
        }
    }

    pub(super) fn items(&self) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list, in square brackets"))?;
        self.check_count(items.len())?;
        Ok(items.iter().enumerate().map(|(index, item)| self.child(Step::Item(index), item)).collect())
    }

    fn check_count(&self, count: usize) -> Result<()> {
        if count > MOST_ENTRIES {
            return Err(self.fault(format!("has {count} entries")).suggest(format!("keep to {MOST_ENTRIES}")));
        }
        Ok(())
    }

    /// A value for each range from 1 outward, written as a list, or once for all.
    pub(super) fn by_range<T>(&self, greatest: u32, read: impl Fn(&Self, u32) -> Result<T>) -> Result<Vec<T>> {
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

    pub(super) fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text, in quotes"))
    }

    pub(super) fn name(&self) -> Result<String> {
        text::name(self.text()?).map_err(|error| self.blame(error))
    }

    pub(super) fn truth(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub(super) fn number(&self, allowed: RangeInclusive<f64>) -> Result<f64> {
        let number = self.value.as_f64().filter(|number| allowed.contains(number));
        number.ok_or_else(|| self.expected(format!("a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub(super) fn whole(&self, allowed: RangeInclusive<u32>) -> Result<u32> {
        self.whole_within(&allowed)
            .ok_or_else(|| self.expected(format!("a whole number from {} to {}", allowed.start(), allowed.end())))
    }

    pub(super) fn whole_within(&self, allowed: &RangeInclusive<u32>) -> Option<u32> {
        let number = self.value.as_f64()?;
        (f64::from(number as u32) == number && allowed.contains(&(number as u32))).then_some(number as u32)
    }

    pub(super) fn whole_or_none(&self, allowed: RangeInclusive<u32>) -> Result<Option<u32>> {
        if self.value == "none" {
            return Ok(None);
        }
        let wanted = || format!("a whole number from {} to {}, or \"none\"", allowed.start(), allowed.end());
        self.whole_within(&allowed).map(Some).ok_or_else(|| self.expected(wanted()))
    }
}
