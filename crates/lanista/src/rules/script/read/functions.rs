//! The `[functions]` of a rule file.

use serde_json::Value;

use super::declarations::Taken;
use crate::Result;
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::language::Definition;
use crate::rules::script::origin::Origin;

const MOST_ARGUMENTS: usize = 16;

/// Each function, and where its text was written.
pub(super) fn read(document: &Document<'_>) -> Result<(Vec<Definition>, Vec<Origin>)> {
    let (mut taken, mut functions) = (Taken::default(), (Vec::new(), Vec::new()));
    for (name, node) in document.entries("functions")? {
        taken.claim(name, "a function", &[], |complaint| node.fault_in_key(complaint))?;
        if !node.value.is_object() {
            return Err(
                node.expected(format!("a table: [functions.{name}], with a script as `does` or a formula as `gives`"))
            );
        }
        let table = node.table(&["takes", "does", "gives"])?;
        let given = |key| table.optional(key).filter(|body| *body.value != false);
        let (body, gives) = match (given("does"), given("gives")) {
            (Some(does), None) => (does, false),
            (None, Some(gives)) => (gives, true),
            (Some(_), Some(gives)) => {
                return Err(gives
                    .fault_in_key("cannot stand beside `does`")
                    .suggest("a function either does something or gives a value: make two"));
            }
            (None, None) => {
                return Err(table
                    .fault_in_key("has neither `does` nor `gives`")
                    .suggest("give it a script as `does`, or a formula as `gives`"));
            }
        };
        let text = match body.value {
            Value::Number(number) if gives => number.to_string(),
            _ => body.text()?.to_owned(),
        };
        functions.1.push(Origin::new(&body, &document.text, &text));
        let takes = table.optional("takes").map_or(Ok(Vec::new()), |takes| arguments(&takes))?;
        functions.0.push(Definition { name: name.to_owned(), takes, text, gives });
    }
    Ok(functions)
}

fn arguments(takes: &Node<'_>) -> Result<Vec<String>> {
    let (items, mut taken) =
        (takes.items().map_err(|_| takes.expected("a list of names, as in `takes = [\"power\"]`"))?, Taken::default());
    if items.len() > MOST_ARGUMENTS {
        return Err(takes.fault(format!("has {} names", items.len())).suggest(format!("keep to {MOST_ARGUMENTS}")));
    }
    let mut names = Vec::new();
    for item in items {
        taken.claim(item.text()?, "an argument", &[], |complaint| item.fault(complaint))?;
        names.push(item.text()?.to_owned());
    }
    Ok(names)
}
