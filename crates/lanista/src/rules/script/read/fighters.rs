//! The fighters of a rule file: `[you]`, `[foe]` and the ladder.

use serde_json::Value;

use crate::Result;
use crate::duel::{Contender, Fighter, Outline, Roll, Rolls, Rules, Word, Written};
use crate::number::Number;
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::origin::Origin;
use crate::rules::script::scripted::Scripted;

/// The outline of `scripted`, with its fighters.
pub(in crate::rules::script) fn with_fighters(document: &Document<'_>, scripted: &Scripted) -> Result<Outline> {
    let (root, rules, mut outline) = (&document.root, Rules::unchecked(scripted.clone()), scripted.outline.clone());
    outline.you = rolls(document, root.optional("you"), &[], scripted, &rules)?;
    outline.foe = rolls(document, root.optional("foe"), &["names", "habit"], scripted, &rules)?;
    let of_the_foe = |key| root.optional("foe").and_then(|foe| foe.optional(key));
    if let Some(names) = of_the_foe("names") {
        outline.foe_names = names.names()?;
    }
    if let Some(habit) = of_the_foe("habit") {
        outline.foe_habit = habit_name(&habit, &rules)?;
    }
    for rung in root.optional("ladder").map_or(Ok(Vec::new()), |ladder| ladder.items())? {
        let foes = match rung.optional("one_of") {
            Some(list) if list.items()?.is_empty() => {
                return Err(list.fault("is empty").suggest("give at least one foe"));
            }
            Some(list) => rung.table(&["one_of"]).and(list.items())?,
            None => vec![rung],
        };
        outline
            .ladder
            .push(foes.into_iter().map(|foe| contender(foe, &outline.foe_habit, &rules)).collect::<Result<_>>()?);
    }
    Ok(outline)
}

/// It is `None` if the table gives no attribute at all: a fighter must then be given with each question.
fn rolls(
    document: &Document<'_>,
    table: Option<Node<'_>>,
    other_keys: &[&str],
    scripted: &Scripted,
    rules: &Rules,
) -> Result<Option<Rolls>> {
    let (Some(table), attributes) = (table, &scripted.outline.attributes) else { return Ok(None) };
    let known: Vec<_> =
        attributes.iter().map(|attribute| attribute.name.as_str()).chain(other_keys.iter().copied()).collect();
    // A file that names its own attributes has no use for the inherited ones' values.
    if let Some((key, node)) =
        table.entries()?.into_iter().find(|(key, node)| !known.contains(key) && !node.is_inherited())
    {
        return Err(node.fault_in_key("is not an attribute").suggest(crate::text::suggestion(key, known)));
    }
    if attributes.iter().all(|attribute| table.value.get(&attribute.name).is_none()) {
        return Ok(None);
    }
    let (mut values, mut rolled) = (Vec::new(), Vec::new());
    for (index, attribute) in attributes.iter().enumerate() {
        let node = table.get(&attribute.name);
        let written = match node.value {
            Value::String(formula) => formula.clone(),
            Value::Number(number) => number.to_string(),
            _ => return Err(node.expected(format!("`{0} = 10`, or dice as in `{0} = \"2d6 + 3\"`", attribute.name))),
        };
        let roll = scripted.roll(&written, Origin::new(&node, &document.text, &written))?;
        if attribute.dice {
            values.push((0, Some(Word::Dice(roll))));
            continue;
        }
        let roll = rounded_down(&roll);
        if let Some(error) = roll.chances().find_map(|(value, _)| attribute.checked(value.floor()).err()) {
            let advice = match crate::duel::dice_for_range(&written) {
                Some(Ok(dice)) => format!("this is a subtraction; write the dice: `{dice}`"),
                Some(Err(several)) => format!("this is a subtraction; {}", several.suggestion().unwrap_or_default()),
                None => "keep it within that, with `max` or `min` if it is rolled".to_owned(),
            };
            return Err(node.blame(error).suggest(advice));
        }
        values.push(rules.attribute_value(index, &written).unwrap_or((attribute.least.max(0), None)));
        rolled.push((index, roll));
    }
    Ok(Some(
        rolled
            .into_iter()
            .fold(Fighter::new(attributes, values).into(), |rolls: Rolls, (index, roll)| rolls.rolling(index, roll)),
    ))
}

fn rounded_down(roll: &Roll) -> Roll {
    let chances: Vec<_> = roll.chances().map(|(value, chance)| (Number::whole(value.floor()), chance)).collect();
    let joined =
        chances.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum()));
    Roll::listed(&roll.to_string(), joined.collect())
}

fn habit_name(node: &Node<'_>, rules: &Rules) -> Result<String> {
    let name = node.name()?;
    rules.check_opponent(&name).map_err(|error| node.blame(error))?;
    Ok(name)
}

fn contender(node: Node<'_>, usual_habit: &str, rules: &Rules) -> Result<Contender> {
    let rung = node.table(&["name", "fighter", "habit", "intro"])?;
    let fighter = rung.get("fighter");
    if fighter.value.is_null() {
        return Err(
            fighter.expected(format!("`fighter = \"{}\"`, with a value for each", rules.outline().fighter_form()))
        );
    }
    Ok(Contender {
        name: rung.get("name").name()?,
        rolls: rules.fighter(Written(fighter.value.clone())).map_err(|error| fighter.blame(error))?.into(),
        habit: rung.optional("habit").map_or(Ok(usual_habit.to_owned()), |habit| habit_name(&habit, rules))?,
        intro: rung.optional("intro").map_or(Ok(""), |intro| intro.line_of_text(&[]))?.to_owned(),
    })
}
