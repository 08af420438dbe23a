//! What a rule file gives for the screen: its `[wording]`, and the labels of its moves and rewards.

use std::collections::BTreeMap;

use crate::duel::{Action, LINES, Meaning, Outline};
use crate::rules::file::Node;
use crate::{Result, text};

pub(super) fn action(name: &str, table: &Node<'_>) -> Result<Action> {
    let mut action = Action::new(name);
    if let Some(label) = table.optional("label") {
        action.label = label.name()?;
    }
    if let Some(key) = table.optional("key") {
        let written = key.value.as_str().map_or_else(|| key.value.to_string(), str::to_owned);
        let mut letters = text::folded(written.trim());
        action.key = letters.next().filter(|letter| letter.is_alphanumeric() && letters.next().is_none());
        action.key.ok_or_else(|| key.expected("one letter or digit, as in \"k\""))?;
    }
    action.help = table.optional("help").map_or(Ok(String::new()), |help| paragraph(&help))?;
    let needs = table.optional("needs").map(|needs| needs.line_of_text(&[]).map(text::printable)).transpose()?;
    action.needs = needs.or_else(|| table.value["when"].as_str().map(test_in_words));
    action.caption =
        table.optional("caption").map(|caption| caption.line_of_text(&[]).map(text::printable)).transpose()?;
    action.pose = table.optional("pose").map(|pose| pose.name()).transpose()?;
    Ok(action)
}

/// Text that may be written over several lines, joined into one.
pub(super) fn paragraph(node: &Node<'_>) -> Result<String> {
    node.line_of_text(&[]).map(single_spaced)
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A `when` as a player is shown it, where the file gives no `needs`: `my.breath > 0` is `your breath > 0`.
fn test_in_words(test: &str) -> String {
    let plain = [("my.", "your "), ("their.", "their "), (" == ", " = "), (" != ", " other than "), ("_", " ")];
    let said = plain.iter().fold(single_spaced(test), |test, (written, said)| test.replace(written, said));
    text::printable(&said).chars().take(200).collect()
}

pub(super) fn read(root: &Node<'_>, outline: &mut Outline) -> Result<()> {
    if let Some(wording) = root.optional("wording") {
        outline.wording.for_all = lines(&wording, outline)?;
    }
    for (name, wording) in root.optional("wording_for").map_or(Ok(Vec::new()), |foes| foes.entries())? {
        let name = text::name(name).map_err(|error| wording.blame(error))?;
        outline.wording.for_foes.push((name, lines(&wording, outline)?));
    }
    Ok(())
}

/// Besides the lines, a table may label any attribute, counter or move by its name.
fn lines(table: &Node<'_>, outline: &Outline) -> Result<BTreeMap<String, String>> {
    let counters = outline.gauges.iter().filter(|gauge| gauge.meaning == Meaning::Counter).map(|gauge| &gauge.name);
    let names = outline
        .attributes
        .iter()
        .map(|attribute| &attribute.name)
        .chain(counters)
        .chain(outline.moves.iter().map(|action| &action.name));
    let (labels, mut lines): (Vec<_>, _) = (names.map(String::as_str).collect(), BTreeMap::new());
    for (key, node) in table.entries()? {
        match LINES
            .iter()
            .find(|line| line.key == key && !outline.attributes.iter().any(|attribute| attribute.name == key))
        {
            Some(line) => _ = lines.insert(key.to_owned(), node.line_of_text(line.blanks)?.to_owned()),
            None if labels.contains(&key) => _ = lines.insert(format!("the {key}"), node.line_of_text(&[])?.to_owned()),
            None if key == "cries" => {
                let cries = node
                    .items()?
                    .iter()
                    .map(|cry| cry.line_of_text(&[]).map(text::printable))
                    .collect::<Result<Vec<_>>>()?;
                lines.insert(key.to_owned(), cries.join("\n"));
            }
            // It labels something that this file has removed.
            None if node.is_inherited() => {}
            None => {
                let known = labels.iter().copied().chain(LINES.iter().map(|line| line.key)).chain(["cries"]);
                return Err(node
                    .fault_in_key("is not a line of the wording, or the name of anything")
                    .suggest(text::suggestion(key, known)));
            }
        }
    }
    Ok(lines)
}
