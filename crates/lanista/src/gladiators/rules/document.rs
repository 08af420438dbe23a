//! From a version 1 rule file to one tree of values, with all that it inherits.

use std::sync::Arc;

use serde_json::Value;

use super::{Rules, knobs};
use crate::Result;
use crate::document::{self, Node, RuleFile, merge};

pub(super) fn built_in(file: &str, base: Option<&Rules>) -> Rules {
    let read = || extend(base, &RuleFile::parse(file)?.value, None);
    read().expect("the tests load every built-in rule file")
}

pub(super) fn from_tree(changes: &Value, source: Option<&RuleFile<'_>>) -> Result<Rules> {
    let root = Node::root(changes, source);
    if document::version(&root)? != 1 {
        return Err(root
            .get("version")
            .fault("is 2, and only the version 1 rules of Gladiators can be used here")
            .suggest("start it as the game `duel` or, in Rust, read it with `lanista::duel::Rules`"));
    }
    let base = match root.optional("extends") {
        Some(name) => Rules::built_in(name.text()?).map_err(|error| name.blame(error))?,
        None => Rules::published(),
    };
    extend(Some(&base), changes, source)
}

pub(super) fn extend(base: Option<&Rules>, changes: &Value, source: Option<&RuleFile<'_>>) -> Result<Rules> {
    let mut document = base.map_or(Value::Null, |base| base.0.document.clone());
    merge(&mut document, changes);
    if let Value::Object(keys) = &mut document {
        keys.remove("extends");
    }
    let mut knobs = knobs::read(&Node::root(&document, source))?;
    knobs.document = document;
    Ok(Rules(Arc::new(knobs)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rules_load_from_a_checkout_with_windows_line_endings() {
        let checked_out = |name| Rules::built_in_file(name).unwrap().lines().collect::<Vec<_>>().join("\r\n");
        let published = built_in(&checked_out("published"), None);
        assert_eq!(built_in(&checked_out("arena"), Some(&published)), Rules::arena());
        assert_eq!(published, Rules::published());
    }
}
