//! The `[gear]` and `[tells]` of a rule file, and its `telegraph`.
//!
//! An inherited entry that no longer fits, because the file has replaced what it names, is left out.

use super::wording::paragraph;
use crate::duel::{Gear, LARGEST, Outline, Tell};
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::language::{self, Purpose};
use crate::rules::script::origin::Origin;
use crate::rules::script::program::Program;
use crate::{Result, text};

pub(in crate::rules::script) fn read(document: &Document<'_>, program: &Program, outline: &mut Outline) -> Result<()> {
    for (name, node) in document.entries("gear")? {
        let found = unless_outdated(&node, gear(name, &node, outline))?;
        outline.gear.extend(found);
    }
    let habits = document.entries("habits")?;
    for (name, node) in document.entries("tells")? {
        let is_replaced = habits.iter().any(|(habit, script)| *habit == name && !script.is_inherited());
        let found = unless_outdated(&node, tell(name, &node, document, program))?;
        outline.tells.extend(found.filter(|_| !(is_replaced && node.is_inherited())));
    }
    let telegraph = document.root.optional("bout").and_then(|bout| bout.optional("telegraph"));
    if let Some(node) = telegraph.filter(|node| *node.value != false) {
        outline.telegraph = unless_outdated(&node, number_named(node.text()?, &node, outline))?;
    }
    Ok(())
}

fn unless_outdated<T>(node: &Node<'_>, entry: Result<T>) -> Result<Option<T>> {
    if node.is_inherited() { Ok(entry.ok()) } else { entry.map(Some) }
}

fn number_named(name: &str, node: &Node<'_>, outline: &Outline) -> Result<usize> {
    outline.number_named(name).map_err(|error| node.blame(error))
}

fn gear(name: &str, node: &Node<'_>, outline: &Outline) -> Result<Gear> {
    let table = node.clone().table(&["attribute", "least", "help"])?;
    Ok(Gear {
        name: text::name(name).map_err(|error| node.blame(error))?,
        attribute: match table.optional("attribute") {
            Some(attribute) => number_named(attribute.text()?, &attribute, outline)?,
            None => number_named(name, node, outline)?,
        },
        least: table.optional("least").map_or(Ok(1), |least| least.whole(0..=LARGEST as u32))? as i32,
        help: table.optional("help").map_or(Ok(String::new()), |help| paragraph(&help))?,
    })
}

fn tell(name: &str, node: &Node<'_>, document: &Document<'_>, program: &Program) -> Result<Tell> {
    let (table, outline) = (node.clone().table(&["says", "when"])?, &program.outline);
    let habits = || outline.habits.iter().map(|habit| habit.name.as_str());
    let habit = habits().find(|habit| text::same_word(habit, name));
    let habit = habit.ok_or_else(|| node.fault_in_key("is not a habit").suggest(text::suggestion(name, habits())))?;
    let sign = |(name, test): (&str, Node<'_>)| {
        let (foretold, written) = (outline.move_named(name).map_err(|error| test.blame(error))?, test.text()?);
        let (formula, facts) = language::formula(written, Purpose::When, &program.words);
        let origin = Origin::new(&test, &document.text, written).calling(&facts.inlined, &program.functions);
        formula.map_err(|flaw| origin.error(&flaw))?;
        Ok((foretold, written.to_owned()))
    };
    let signs = table.get("when").entries()?.into_iter().map(sign).collect::<Result<_>>()?;
    Ok(Tell { habit: habit.to_owned(), says: paragraph(&table.get("says"))?, signs })
}
