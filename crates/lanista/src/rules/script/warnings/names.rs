//! Names that nothing reads, and names that nearly match an inherited one.

use crate::duel::Word;
use crate::rules::script::language::is_in_a_word;
use crate::rules::script::read::scripts::BOUT_KEYS;
use crate::rules::script::scripted::Scripted;
use crate::rules::script::{Document, KEYS};
use crate::{Error, Result, Side, text};

/// Rules that tell fighters apart by a named number, as `compares_kinds` says, may name kinds for a roster's sake.
pub(super) fn unread(document: &Document<'_>, scripted: &Scripted, compares_kinds: bool) -> Result<Vec<Error>> {
    let (program, outline, mut warnings) = (&scripted.program, &scripted.outline, Vec::new());
    let facts = || program.facts.iter().map(|(.., facts)| facts);
    let fighters = Side::BOTH.map(|side| outline.own_fighters(side)).concat();
    let mut words =
        fighters.iter().flat_map(|fighter| (0..outline.attributes.len()).filter_map(|index| fighter.word(index)));
    let has_kinds = compares_kinds || words.any(|word| matches!(word, Word::Name(_)));
    let in_fighters =
        ["you", "foe", "ladder", "defaults", "fighters"].map(|key| document.root.value[key].to_string()).concat();
    let in_fighters: Vec<_> = in_fighters.split(|letter| !is_in_a_word(letter)).collect();
    let moves = document.entries("moves")?;
    for (index, (name, node)) in document.entries("tables")?.into_iter().enumerate() {
        let is_read = facts().any(|facts| facts.tables.contains(&index))
            || in_fighters.contains(&name)
            || moves.iter().any(|(_, action)| action.value["uses"] == name);
        let advice = match name {
            _ if is_read || node.is_inherited() => continue,
            _ if BOUT_KEYS.contains(&name) => "it stands under [tables], so move it under [bout]",
            _ if KEYS.contains(&name) => "it stands under [tables], so move it to the top of the file",
            _ if has_kinds && node.value.is_number() => continue,
            _ => "use it in a script, or take it out",
        };
        warnings.push(node.fault_in_key("is never read").suggest(advice));
    }
    for (name, node) in document.entries("counters")?.into_iter().chain(document.entries("shared")?) {
        let is_it = |&gauge: &usize| outline.gauges[gauge].name == name;
        if !node.is_inherited() && !facts().any(|facts| facts.counters.iter().any(is_it)) {
            warnings.push(node.fault_in_key("is never read or changed").suggest("use it in a script, or take it out"));
        }
    }
    for (index, (name, node)) in document.entries("functions")?.into_iter().enumerate() {
        if !node.is_inherited()
            && !facts().flat_map(|facts| &facts.inlined).any(|call| call.function == index)
            && !in_fighters.contains(&name)
        {
            warnings.push(
                node.fault_in_key("is never called").suggest(format!("call it, as `{name}(...)`, or take it out")),
            );
        }
    }
    Ok(warnings)
}

/// Under `extends`, a misspelt name adds something new, where it was to change what is inherited.
pub(super) fn misspelt(document: &Document<'_>) -> Result<Vec<Error>> {
    let [base, _] = document.layers[..] else { return Ok(Vec::new()) };
    let mut warnings = Vec::new();
    for table in ["moves", "rewards", "habits", "functions", "tables", "counters", "shared"] {
        let (inherited, entries) = (base.keys_of(table), document.entries(table)?);
        let is_kept = |name: &&str| entries.iter().any(|(kept, _)| kept == name);
        for (name, node) in entries.iter().filter(|(name, _)| !inherited.contains(name)) {
            let Some((distance, meant)) = text::nearest(name, inherited.iter().copied().filter(is_kept)) else {
                continue;
            };
            // Short words such as `dash` and `bash` are alike by chance, and `strike2` on purpose.
            let is_a_slip = distance <= 1
                && meant.len() > 4
                && meant.chars().next() == name.chars().next()
                && !name.ends_with(|last: char| last.is_ascii_digit());
            let does_nothing = ["moves", "rewards"].contains(&table) && node.value["does"].is_null();
            if is_a_slip || does_nothing {
                let complaint = format!("is new, and leaves the inherited `{meant}` as it was");
                warnings.push(node.fault_in_key(complaint).suggest(format!("did you mean `{meant}`?")));
            }
        }
    }
    Ok(warnings)
}
