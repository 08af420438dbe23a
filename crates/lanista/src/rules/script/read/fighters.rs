//! The fighters of a rule file: `[defaults]`, `[fighters]`, `[you]`, `[foe]` and the ladder.

use std::sync::Arc;

use serde_json::Value;

use super::playable;
use crate::duel::{
    Contender, Fighter, Identity, Outline, Repertoire, Rules, Stat, Word, Written, dice_for_range, usual_label,
};
use crate::rules::file::Node;
use crate::rules::script::Document;
use crate::rules::script::origin::Origin;
use crate::rules::script::scripted::Scripted;
use crate::{Result, Side, text};

/// Reads fighters with rules that have only what has been read so far. A new one is made after each part of the file.
struct Reader<'a> {
    document: &'a Document<'a>,
    scripted: &'a Scripted,
    rules: Rules,
}

/// The outline of `scripted`, with its fighters. Each part may build on those before it.
pub(in crate::rules::script) fn with_fighters(document: &Document<'_>, scripted: &Scripted) -> Result<Outline> {
    let (root, mut outline) = (&document.root, scripted.outline.clone());
    let knowing = |outline: &Outline| Reader {
        document,
        scripted,
        rules: Rules::unchecked(scripted.with_outline(outline.clone())),
    };
    outline.attributes = knowing(&outline).attributes_with_defaults()?.into();
    outline.fighters = knowing(&outline).named_fighters()?;

    let reader = knowing(&outline);
    outline.you = reader.seat("you", &[])?.map(Into::into);
    outline.foe = reader.seat("foe", &["names", "habit"])?.map(Into::into);
    let of_the_foe = |key| root.optional("foe").and_then(|foe| foe.optional(key));
    if let Some(identity) = outline.foe.as_ref().and_then(|foe| foe.greatest().identity.clone()) {
        outline.foe_names = vec![identity.label.clone()];
        outline.foe_habit = identity.habit.clone().unwrap_or(outline.foe_habit);
    }
    if let Some(names) = of_the_foe("names") {
        outline.foe_names = names.names()?;
    }
    if let Some(habit) = of_the_foe("habit") {
        outline.foe_habit = reader.habit(&habit)?;
    }

    let reader = knowing(&outline);
    for rung in root.optional("ladder").map_or(Ok(Vec::new()), |ladder| ladder.items())? {
        let foes = match rung.optional("one_of") {
            Some(list) if list.items()?.is_empty() => {
                return Err(list.fault("is empty").suggest("give at least one foe"));
            }
            Some(list) => rung.table(&["one_of"]).and(list.items())?,
            None => vec![rung],
        };
        outline.ladder.push(foes.into_iter().map(|foe| reader.contender(foe)).collect::<Result<_>>()?);
    }
    Side::BOTH
        .into_iter()
        .try_for_each(|side| playable::check_seat(document, &scripted.program, reader.outline(), side))?;
    Ok(outline)
}

/// Whether `[you]` or `[foe]` starts from a named fighter.
fn is_named(seat: &Value) -> bool {
    seat.is_string() || seat.get("name").is_some()
}

impl<'a> Reader<'a> {
    fn outline(&self) -> &Outline {
        self.rules.outline()
    }

    /// Fails unless each key of `table` is an attribute, or one of the `others`.
    fn check_keys(&self, table: &Node<'_>, others: &[&str]) -> Result<()> {
        let known =
            || self.outline().attributes.iter().map(|attribute| attribute.name.as_str()).chain(others.iter().copied());
        // A file that names its own attributes has no use for the inherited ones' values.
        match table
            .entries()?
            .into_iter()
            .find(|(key, node)| !known().any(|known| known == *key) && !node.is_inherited())
        {
            Some((key, node)) => Err(node.fault_in_key("is not an attribute").suggest(text::suggestion(key, known()))),
            None => Ok(()),
        }
    }

    /// The key of a fighter's table that has this meaning, unless an attribute has taken its name.
    fn other_key<'n>(&self, table: &Node<'n>, key: &'n str) -> Option<Node<'n>> {
        table.optional(key).filter(|_| self.outline().attribute_named(key).is_err())
    }

    fn attributes_with_defaults(&self) -> Result<Vec<crate::duel::Attribute>> {
        let (root, mut attributes) = (&self.document.root, self.outline().attributes.to_vec());
        let Some(defaults) = root.optional("defaults") else { return Ok(attributes) };
        self.check_keys(&defaults, &[])?;
        for (index, known) in self.outline().attributes.iter().enumerate() {
            let Some(node) = defaults.optional(&known.name).filter(|node| *node.value != false) else { continue };
            let has_it = |seat: &Value| !is_named(seat) && seat.get(&known.name).is_none_or(|own| own == node.value);
            attributes[index].default = Some(self.stat(&node, index)?);
            attributes[index].default_is_inherited = node.is_inherited();
            attributes[index].default_is_usual =
                index != self.outline().life && has_it(&root.value["you"]) && has_it(&root.value["foe"]);
        }
        Ok(attributes)
    }

    fn stat(&self, node: &Node<'_>, index: usize) -> Result<Stat> {
        let attribute = &self.outline().attributes[index];
        let written = match node.value {
            Value::String(formula) => formula.clone(),
            Value::Number(number) => number.to_string(),
            _ => return Err(node.expected(format!("`{0} = 10`, or dice as in `{0} = \"2d6 + 3\"`", attribute.name))),
        };
        let roll = self.scripted.roll(&written, Origin::new(node, &self.document.text, &written))?;
        if attribute.dice {
            return Ok((0, Some(Word::Dice(roll))));
        }
        let stat = attribute.rolled(&roll).map_err(|error| {
            node.blame(error).suggest(match dice_for_range(&written) {
                Some(Ok(dice)) => format!("this is a subtraction; write the dice: `{dice}`"),
                Some(Err(several)) => format!("this is a subtraction; {}", several.suggestion().unwrap_or_default()),
                None => "keep it within that, with `max` or `min` if it is rolled".to_owned(),
            })
        })?;
        let name = self.outline().whole_numbers().find(|(name, _)| *name == written.trim());
        Ok(name.map_or(stat.clone(), |(name, _)| (stat.0, Some(Word::Name(name.to_owned())))))
    }

    /// A table with each attribute that has no default.
    fn fighter(&self, table: &Node<'_>) -> Result<Fighter> {
        let attributes = &self.outline().attributes;
        let stats = attributes.iter().enumerate().map(|(index, attribute)| match &attribute.default {
            Some(default) if table.value.get(&attribute.name).is_none() => Ok(default.clone()),
            _ => self.stat(&table.get(&attribute.name), index),
        });
        let mut fighter = Fighter::new(attributes, stats.collect::<Result<Vec<_>>>()?);
        let list = self.other_key(table, Repertoire::KEY).filter(|list| *list.value != false);
        fighter.repertoire = list.map(|list| self.repertoire(&list).map(Arc::new)).transpose()?;
        Ok(fighter)
    }

    fn repertoire(&self, list: &Node<'_>) -> Result<Repertoire> {
        let repertoire = match list.value {
            Value::String(written) => self.outline().repertoire(written).map_err(|error| list.blame(error))?,
            _ => {
                let place =
                    |item: &Node<'_>| self.outline().move_named(item.text()?).map_err(|error| item.blame(error));
                self.outline().repertoire_of(list.items()?.iter().map(place).collect::<Result<_>>()?)
            }
        };
        playable::check_list(&self.scripted.program, repertoire.only.unwrap_or_default(), list).map(|()| repertoire)
    }

    fn named_fighters(&self) -> Result<Vec<Fighter>> {
        let mut fighters = Vec::<Fighter>::new();
        for (name, table) in self.document.entries("fighters")? {
            match self.named_fighter(name, &table) {
                // An inherited fighter may not fit the attributes or moves that this file has changed. He is left out.
                Err(_) if table.is_inherited() => {}
                fighter => fighters.push(fighter?),
            }
            let mut earlier = fighters.iter().rev().skip(1).filter_map(|fighter| fighter.identity.as_ref());
            if earlier.any(|identity| text::same_word(&identity.name, name)) {
                return Err(table.fault_in_key("has a name that is taken").suggest("give the fighter another"));
            }
        }
        Ok(fighters)
    }

    fn named_fighter(&self, name: &str, table: &Node<'_>) -> Result<Fighter> {
        let name = text::name(name).map_err(|error| table.blame(error))?;
        if !name.starts_with(char::is_alphabetic) || name.contains([',', '=', '/']) {
            return Err(table
                .fault_in_key("has a name that cannot be written in a flag")
                .suggest("start it with a letter, and leave out , = and /"));
        }
        self.check_keys(table, &[Repertoire::KEY, "habit", "label"])?;
        let mut fighter = self.fighter(table)?;
        // A named fighter with no list of moves has them all. Otherwise he would take on the list of [you] or [foe].
        if fighter.repertoire.is_none()
            && self.outline().is_the_key_of_moves(Repertoire::KEY)
            && self.a_seat_may_have_a_list()
        {
            fighter.repertoire = Some(Arc::new(Repertoire::ANY));
        }
        let label = self.other_key(table, "label").map_or_else(|| Ok(usual_label(&name)), |label| label.name())?;
        let habit = table.optional("habit").map(|habit| self.habit(&habit)).transpose()?;
        // If [foe] is a named fighter, his habit becomes the rules' usual one. The other named fighters should not take
        // it on, so those with no habit of their own play at random.
        let foe = &self.document.root.value["foe"];
        let habit = habit.or_else(|| (is_named(foe) && foe.get("habit").is_none()).then(|| "random".to_owned()));
        fighter.identity = Some(Arc::new(Identity { name, label, habit, original: fighter.clone() }));
        Ok(fighter)
    }

    fn a_seat_may_have_a_list(&self) -> bool {
        ["you", "foe"]
            .map(|key| &self.document.root.value[key])
            .iter()
            .any(|seat| is_named(seat) || seat.get(Repertoire::KEY).is_some())
    }

    /// It is `None` if the file gives him no attribute at all: a fighter must then be given with each question.
    fn seat(&self, key: &'a str, other_keys: &[&str]) -> Result<Option<Fighter>> {
        let (table, attributes) = (self.document.root.get(key), &self.outline().attributes);
        match table.value {
            Value::String(written) => {
                return self.rules.fighter(written.as_str()).map(Some).map_err(|error| table.blame(error));
            }
            Value::Object(_) if table.value.get("name").is_some() => {
                let own = table
                    .entries()?
                    .into_iter()
                    .filter(|(key, node)| !node.is_inherited() && !other_keys.contains(key));
                self.outline().fighter_named(table.get("name").text()?).map_err(|error| {
                    table
                        .get("name")
                        .blame(error)
                        .suggest("name one of [fighters]; names for the screen go under `names` and [wording]")
                })?;
                let changes = Written(own.map(|(key, node)| (key, node.value.clone())).collect());
                let mut fighter = self.rules.fighter(changes).map_err(|error| table.blame(error))?;
                if let Some((habit, identity)) =
                    table.optional("habit").filter(|habit| !habit.is_inherited()).zip(fighter.identity.as_mut())
                {
                    Arc::make_mut(identity).habit = Some(self.habit(&habit)?);
                }
                return Ok(Some(fighter));
            }
            Value::Null => {}
            _ => self.check_keys(&table, &[other_keys, &[Repertoire::KEY]].concat())?,
        }
        let is_given = attributes.iter().any(|attribute| table.value.get(&attribute.name).is_some())
            || attributes.iter().all(|attribute| attribute.default.is_some())
            || self.other_key(&table, Repertoire::KEY).is_some_and(|list| !list.is_inherited());
        is_given.then(|| self.fighter(&table)).transpose()
    }

    fn habit(&self, node: &Node<'_>) -> Result<String> {
        let name = node.name()?;
        self.rules.check_opponent(&name).map_err(|error| node.blame(error))?;
        Ok(name)
    }

    /// A table, or a fighter who has a name already.
    fn contender(&self, rung: Node<'_>) -> Result<Contender> {
        let written = if rung.value.is_string() {
            rung.clone()
        } else {
            rung.clone().table(&["name", "fighter", "habit", "intro"])?.get("fighter")
        };
        if written.value.is_null() {
            return Err(
                written.expected(format!("`fighter = \"{}\"`, or the name of one", self.outline().fighter_form()))
            );
        }
        let fighter =
            self.rules.fighter_for(Side::Foe, Written(written.value.clone())).map_err(|error| written.blame(error))?;
        let has_a_usual_name = fighter.identity.is_some() || rung.value.is_string();
        let usual = Contender::new(fighter.into(), &self.outline().foe_names[0], self.outline());
        Ok(Contender {
            name: match rung.optional("name") {
                None if has_a_usual_name => usual.name,
                _ => rung.get("name").name()?,
            },
            rolls: usual.rolls,
            habit: rung.optional("habit").map_or(Ok(usual.habit), |habit| self.habit(&habit))?,
            intro: rung.optional("intro").map_or(Ok(""), |intro| intro.line_of_text(&[]))?.to_owned(),
        })
    }
}
