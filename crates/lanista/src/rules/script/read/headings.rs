//! The `[headings]` of a rule file: what else a roster may call its columns.

use crate::duel::Outline;
use crate::rules::script::Document;
use crate::{ByName, Result};

pub(in crate::rules::script) fn read(document: &Document<'_>, outline: &Outline) -> Result<ByName<Vec<String>>> {
    let mut all = Vec::new();
    for (name, node) in document.entries("headings")? {
        match outline.column_named(name) {
            Ok(column) => all.push((column, if node.value.is_string() { vec![node.name()?] } else { node.names()? })),
            // A file that names its own attributes has no use for the inherited ones' headings.
            Err(_) if node.is_inherited() => {}
            Err(error) => {
                return Err(node.fault_in_key("is not an attribute").suggest(error.suggestion().unwrap_or_default()));
            }
        }
    }
    Ok(all.into_iter().collect())
}
