//! The names that a rule file declares: attributes, counters, tables and moves.

use serde_json::Value;

use crate::duel::{Attribute, Gauge, Holder, LARGEST, MOST_ATTRIBUTES, Meaning, Moves};
use crate::number::Number;
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::language::{Table, Vocabulary, unfit_name};
use crate::{PerSide, Result, Side, text};

const MOST_COUNTERS: usize = 64;

/// What a fighter, or the table of one, has already.
const NOT_FOR_A_FIGHTER: [&str; 5] = ["move", "last", "name", "names", "habit"];
/// Names that mean something wherever a habit can be named.
pub(super) const NOT_FOR_A_HABIT: [&str; 3] = ["random", "best", "perfect"];

/// The names in one space, each with what it is.
#[derive(Default)]
pub(super) struct Taken<'a>(Vec<(&'a str, &'static str)>);

impl<'a> Taken<'a> {
    pub(super) fn claim(
        &mut self,
        name: &'a str,
        what: &'static str,
        reserved: &[&str],
        fault: impl Fn(String) -> crate::Error,
    ) -> Result<()> {
        let quoted = text::quoted(name);
        if let Some((complaint, advice)) = unfit_name(name) {
            return Err(fault(format!("cannot have the name {quoted}, which {complaint}")).suggest(advice));
        } else if reserved.iter().any(|word| text::same_word(word, name)) {
            return Err(fault(format!("cannot have the name {quoted}, which is reserved"))
                .suggest(format!("give {what} another")));
        } else if let Some((_, owner)) =
            self.0.iter().find(|(known, owner)| *known == name || (*owner == what && text::same_word(known, name)))
        {
            return Err(
                fault(format!("has the name {quoted}, which {owner} has already")).suggest("give one of them another")
            );
        }
        self.0.push((name, what));
        Ok(())
    }
}

pub(in crate::rules::script) fn read(document: &Document<'_>) -> Result<Vocabulary> {
    let (mut of_fighters, mut bare) = (Taken::default(), Taken::default());
    let (attributes, life) = attributes(&document.root, &mut of_fighters)?;
    let as_in_0_2 = document.root.optional(crate::rules::script::AS_IN_0_2).map_or(Ok(false), |key| key.truth())?;
    let mut words = Vocabulary { attributes, life, as_in_0_2, ..Vocabulary::default() };
    let (own, shared) = (document.entries("counters")?, document.entries("shared")?);
    if let Some((_, node)) = own.iter().chain(&shared).nth(MOST_COUNTERS) {
        return Err(node
            .fault_in_key("is one counter too many")
            .suggest(format!("keep to {MOST_COUNTERS}, with the shared ones")));
    }
    for (name, node) in own {
        of_fighters.claim(name, "a counter", &NOT_FOR_A_FIGHTER, |complaint| node.fault_in_key(complaint))?;
        let gauge = counter(name, &node)?;
        words.gauges.extend(Side::BOTH.map(|side| Gauge { holder: Holder::One(side), ..gauge.clone() }));
    }
    for (name, node) in shared {
        bare.claim(name, "a shared counter", &NOT_FOR_A_FIGHTER, |complaint| node.fault_in_key(complaint))?;
        words.gauges.push(counter(name, &node)?);
    }
    for (name, node) in document.entries("tables")? {
        bare.claim(name, "a table", &[], |complaint| node.fault_in_key(complaint))?;
        words.tables.push((name.to_owned(), table(&node, 0)?));
    }
    for (name, node) in document.entries("moves")? {
        if words.moves.len() == Moves::MOST {
            return Err(node.fault_in_key("is one move too many").suggest(format!("keep to {}", Moves::MOST)));
        }
        bare.claim(name, "a move", &NOT_FOR_A_HABIT, |complaint| node.fault_in_key(complaint))?;
        words.moves.push(name.to_owned());
    }
    if words.moves.is_empty() {
        return Err(document
            .root
            .fault("have no moves")
            .suggest("add one, as in [moves.strike] with does = \"their.hp -= d6\""));
    }
    words.last_move = PerSide::from_fn(|side| words.gauges.len() + side as usize);
    words.gauges.extend(Side::BOTH.map(|side| Gauge {
        meaning: Meaning::LastMove { read_by_rules: false },
        ..Gauge::new("last", Holder::One(side), 0, 0..=words.moves.len() as i32)
    }));
    for (index, (name, node)) in document.entries("moves")?.into_iter().enumerate() {
        let Some(uses) = node.optional("uses").filter(|uses| *uses.value != false) else { continue };
        let named = |(name, table): &(String, Table)| match table {
            Table::Number(number) if uses.value == name => u32::try_from(number.as_whole()?).ok(),
            _ => None,
        };
        let uses = words.tables.iter().find_map(named).map_or_else(|| uses.whole(0..=LARGEST as u32), Ok)? as i32;
        let gauge = |side| Gauge {
            meaning: Meaning::Uses(index),
            ..Gauge::new(&format!("{name}_uses"), Holder::One(side), uses, 0..=uses)
        };
        words.gauges.extend(Side::BOTH.map(gauge));
    }
    Ok(words)
}

/// The attributes, and which of them is the life.
fn attributes<'a>(root: &Node<'a>, taken: &mut Taken<'a>) -> Result<(Vec<Attribute>, usize)> {
    let list = root.get("attributes");
    let items = list.items().map_err(|_| list.expected("`attributes = [\"hp\", \"strength\"]`, above any [table]"))?;
    if !(1..=MOST_ATTRIBUTES).contains(&items.len()) {
        return Err(list
            .fault(format!("has {} names", items.len()))
            .suggest(format!("give from 1 to {MOST_ATTRIBUTES}")));
    }
    let mut attributes = Vec::new();
    for item in items {
        taken.claim(item.text()?, "an attribute", &NOT_FOR_A_FIGHTER, |complaint| item.fault(complaint))?;
        attributes.push(Attribute::new(item.text()?, -LARGEST));
    }
    let names: Vec<_> = attributes.iter().map(|attribute| attribute.name.clone()).collect();
    let find = |node: &Node<'_>| {
        let name = node
            .text()
            .map_err(|_| node.expected(format!("the name of an attribute, as in `life = \"{}\"`", names[0])))?;
        let unknown = || {
            node.fault(format!("is {}, which is not an attribute", text::quoted(name)))
                .suggest(text::suggestion(name, names.iter().map(String::as_str)))
        };
        names.iter().position(|known| known == name).ok_or_else(unknown)
    };
    let life = find(&root.get("life"))?;
    attributes[life].least = 1;
    for item in root.optional("dice").map_or(Ok(Vec::new()), |dice| dice.items())? {
        match find(&item)? {
            index if index == life => {
                return Err(item
                    .fault("is the life, which must be a number")
                    .suggest("to roll it once, give dice for it under [you] or [foe]"));
            }
            index => attributes[index].dice = true,
        }
    }
    Ok((attributes, life))
}

fn counter(name: &str, node: &Node<'_>) -> Result<Gauge> {
    if !node.value.is_object() {
        return Err(node.expected("its bounds, as in `{ most = 3 }` or `{ start = 2, least = -1, most = 3 }`"));
    }
    let table = node.clone().table(&["start", "least", "most"])?;
    let bound = |key, usual| table.optional(key).map_or(Ok(usual), |bound| whole(&bound));
    let (least, most) = (bound("least", 0)?, whole(&table.get("most"))?);
    if most < least {
        return Err(table
            .get("most")
            .fault(format!("is below `least`, which is {least}"))
            .suggest("raise it, or lower `least`"));
    }
    let start = bound("start", 0)?;
    if !(least..=most).contains(&start) {
        return Err(table
            .get("start")
            .fault(format!("is {start}, outside the counter's bounds"))
            .suggest(format!("give a `start` from {least} to {most}")));
    }
    Ok(Gauge::new(name, Holder::Both, start, least..=most))
}

fn whole(node: &Node<'_>) -> Result<i32> {
    let whole = node.value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() <= LARGEST.into());
    whole.map(|whole| whole as i32).ok_or_else(|| node.expected(format!("a whole number from -{LARGEST} to {LARGEST}")))
}

/// A decimal, read exactly, or text such as `"1/2"`.
pub(super) fn fraction(node: &Node<'_>) -> Option<Number> {
    match node.value {
        Value::Number(number) => Number::parse(&number.to_string()),
        Value::String(written) => Number::parse(&written.replace('−', "-")),
        _ => None,
    }
}

fn table(node: &Node<'_>, depth: usize) -> Result<Table> {
    if !node.value.is_array() || depth == 2 {
        return match fraction(node) {
            Some(number) if depth > 0 => Ok(Table::Number(number)),
            _ if depth > 0 => Err(node.expected("a number, such as 2, 0.5 or \"1/3\"")),
            Some(number) if number.abs() <= LARGEST.into() => Ok(Table::Number(number)),
            _ => Err(node.expected(format!(
                "a list of numbers, a list of such lists, or one number from -{LARGEST} to {LARGEST}"
            ))),
        };
    }
    let items = node.items()?;
    let entries = items.iter().map(|item| table(item, depth + 1)).collect::<Result<Vec<_>>>()?;
    match entries.iter().position(|entry| entry.depth() != entries[0].depth()) {
        _ if entries.is_empty() => Err(node.fault("is empty").suggest("give it at least one number")),
        Some(odd) => {
            Err(items[odd].fault("is not like the first entry").suggest("make them all numbers, or all lists"))
        }
        None => Ok(Table::List(entries)),
    }
}
