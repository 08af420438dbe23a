//! Reads all the scripts of a rule file, and settles what follows from them taken together.

use serde_json::Value;

use super::declarations::{NOT_FOR_A_HABIT, fraction};
use super::{functions, wording};
use crate::duel::{Action, Bout, Gauge, Holder, LARGEST, MOST_REWARDS, Meaning, NamedHabit, Outline, TurnCycle};
use crate::number::Number;
use crate::rules::file::Node;
use crate::rules::script::language::{
    self, Body, Facts, Flaw, Formula, Purpose, Reading, Store, Table, Vocabulary, Whose,
};
use crate::rules::script::origin::Origin;
use crate::rules::script::program::{ActionRules, First, Program, Script, Turns};
use crate::rules::script::{Document, turn_cycle};
use crate::{PerSide, Result, Side, text};

pub(in crate::rules::script) const BOUT_KEYS: [&str; 9] =
    ["turns", "first", "clash", "upkeep", "turn_limit", "may_yield", "escape_worth", "win_worth", "telegraph"];
/// The most text that all the scripts may come to, with each function written out at each call.
const MOST_BYTES_WRITTEN_OUT: usize = 4_000_000;

struct Reader<'a> {
    document: &'a Document<'a>,
    words: Vocabulary,
    functions: Vec<Origin>,
    bytes_written_out: usize,
    /// What each script so far does.
    facts: Vec<(Purpose, Origin, Facts)>,
}

pub(in crate::rules::script) fn read(document: &Document<'_>, mut words: Vocabulary) -> Result<Program> {
    let bout = document.root.optional("bout");
    let bout = bout.map(|bout| bout.table(&BOUT_KEYS)).transpose()?;
    let setting = |key| bout.as_ref().and_then(|bout| bout.optional(key));
    let turns = match setting("turns").as_ref().map(|turns| (turns.value.as_str(), turns)) {
        None | Some((Some("together"), _)) => Turns::Together,
        Some((Some("in-order"), _)) => Turns::InOrder,
        Some((Some("alternate"), _)) => Turns::Alternate { mover: words.gauges.len() },
        Some((_, turns)) => return Err(turns.expected("\"together\", \"in-order\" or \"alternate\"")),
    };
    words.alternates = matches!(turns, Turns::Alternate { .. });
    let functions;
    (words.functions, functions) = functions::read(document)?;
    let mut reader = Reader { document, words, functions, bytes_written_out: 0, facts: Vec::new() };
    let first = match setting("first") {
        Some(first) if *first.value == "foe" => First::Side(Side::Foe),
        Some(first) if *first.value != "you" => First::Higher(reader.formula(&first, Purpose::First)?.into()),
        _ => First::Side(Side::You),
    };
    let (clash, upkeep) =
        (reader.optional(setting("clash"), Purpose::Clash)?, reader.optional(setting("upkeep"), Purpose::Turn)?);
    let ((move_outlines, moves), (habit_outlines, habits)) = (reader.moves()?, reader.habits()?);
    let recovery = document.root.optional("recovery").map(|recovery| recovery.table(&["does"])).transpose()?;
    let recovery = reader.optional(recovery.and_then(|recovery| recovery.optional("does")), Purpose::Rest)?;
    let (reward_outlines, rewards) = reader.rewards()?;
    let win_worth = setting("win_worth").filter(|worth| *worth.value != false);
    let win_worth = win_worth.map(|worth| reader.formula(&worth, Purpose::Worth)).transpose()?;
    reader.check_uncalled()?;
    reader.check_raises()?;
    let (mut outline, attribute_gauges) = reader.outline(move_outlines);
    (outline.habits, outline.rewards) = (habit_outlines, reward_outlines);
    outline.turn_limit = setting("turn_limit").map_or(Ok(None), |limit| limit.whole_or_none(1..=Bout::MOST_TURNS))?;
    outline.may_yield = setting("may_yield").map_or(Ok(false), |may| may.truth())?;
    outline.escape_worth = setting("escape_worth").map_or(Ok(0.0), |worth| {
        let share = fraction(&worth).filter(|share| (Number::ZERO..=Number::ONE).contains(share));
        share.map(Number::to_f64).ok_or_else(|| worth.expected("a share of a win from 0 to 1, such as 0.3 or \"1/3\""))
    })?;
    wording::read(&document.root, &mut outline)?;
    for (action, rules) in outline.moves.iter_mut().zip(&moves) {
        action.requires =
            required_by(rules).into_iter().filter(|&attribute| attribute_gauges[attribute].is_none()).collect();
    }
    let escapes = |script: &Script<Body>| language::may_escape(&script.body.block);
    let scripts = moves.iter().flat_map(|action| &action.does).chain(&clash).chain(&upkeep);
    outline.may_escape = scripts.clone().any(escapes);
    let order = if let First::Higher(formula) = &first { Some(&**formula) } else { None };
    let tests = moves.iter().flat_map(|action| &action.when).chain(order).map(|test| &test.body);
    outline.turn_cycle =
        turn_cycle::of(scripts.flat_map(|script| script.body.formulas()).chain(tests), &reader.words.tables);
    // A cycle keeps only the earliest turn that is like the coming one. `win_worth` reads the number of the turn
    // before, which cannot be told from that.
    if win_worth.iter().flat_map(|worth| worth.body.all_parts()).any(|part| matches!(part, Formula::Turn)) {
        outline.turn_cycle = None;
    }
    (outline.has_win_worth, outline.takes_repertoires) = (win_worth.is_some(), true);
    outline.reads_turn = outline.turn_cycle != Some(TurnCycle::UNREAD);
    let Reader { words, functions, facts, .. } = reader;
    Ok(Program {
        upkeep_only_counts: win_worth.is_none()
            && upkeep.as_ref().is_some_and(|upkeep| language::only_counts(&upkeep.body.block)),
        outline,
        attribute_gauges,
        words,
        functions,
        win_worth,
        turns,
        first,
        clash,
        upkeep,
        moves,
        habits,
        recovery,
        rewards,
        facts,
    })
}

/// The attributes that a move's `when` needs to be other than 0, as in `my.net and my.breath > 0`.
fn required_by(rules: &ActionRules) -> Vec<usize> {
    let tests = match rules.when.as_ref().map(|when| &when.body) {
        Some(Formula::All(tests)) => tests,
        Some(test) => std::slice::from_ref(test),
        None => &[],
    };
    let attribute =
        |test: &Formula| if let Formula::Read(Store::Attribute(Whose::My, place)) = test { Some(*place) } else { None };
    tests.iter().filter_map(attribute).collect()
}

impl Reader<'_> {
    fn compile<T>(
        &mut self,
        node: &Node<'_>,
        purpose: Purpose,
        parse: fn(&str, Purpose, &Vocabulary) -> Reading<T>,
    ) -> Result<Script<T>> {
        let text = match node.value {
            Value::String(text) => text.clone(),
            Value::Number(_) | Value::Bool(_)
                if !matches!(purpose, Purpose::Turn | Purpose::Clash | Purpose::Habit | Purpose::Rest) =>
            {
                node.value.as_bool().map_or_else(|| node.value.to_string(), |truth| u8::from(truth).to_string())
            }
            _ => return Err(node.expected("it as text, between ''' and '''")),
        };
        let (body, facts) = parse(&text, purpose, &self.words);
        let origin = self.written_out(Origin::new(node, &self.document.text, &text), &facts)?;
        let body = body.map_err(|flaw| origin.error(&flaw))?;
        self.facts.push((purpose, origin.clone(), facts));
        Ok(Script::new(body, origin))
    }

    /// Where a script was written, with the functions that it was found to call.
    fn written_out(&mut self, origin: Origin, facts: &Facts) -> Result<Origin> {
        let origin = origin.calling(&facts.inlined, &self.functions);
        self.bytes_written_out += origin.script().len();
        if let Some(call) = facts.inlined.first().filter(|_| self.bytes_written_out > MOST_BYTES_WRITTEN_OUT) {
            let message =
                format!("the calls of this file come to more than {} MB of text", MOST_BYTES_WRITTEN_OUT / 1_000_000);
            return Err(origin.error(&Flaw::new(
                &call.call,
                message,
                "use `repeat` in place of calling a function many times",
            )));
        }
        Ok(origin)
    }

    /// A function that nothing calls yet must still be one that some script could call.
    fn check_uncalled(&mut self) -> Result<()> {
        let mut is_called = vec![false; self.functions.len()];
        self.facts.iter().flat_map(|(.., facts)| &facts.inlined).for_each(|call| is_called[call.function] = true);
        for (function, (_, node)) in self.document.entries("functions")?.into_iter().enumerate() {
            let mut faults = Vec::new();
            for purpose in [Purpose::Turn, Purpose::Clash, Purpose::Habit, Purpose::Rest] {
                if is_called[function] || node.is_inherited() {
                    break;
                }
                let (read, facts) = language::uncalled(function, purpose, &self.words);
                let origin = self.written_out(self.functions[function].clone(), &facts)?;
                is_called[function] = read.map_err(|flaw| faults.push(origin.error(&flaw))).is_ok();
            }
            if let Some(fault) = faults.into_iter().next().filter(|_| !is_called[function]) {
                return Err(fault);
            }
        }
        Ok(())
    }

    fn formula(&mut self, node: &Node<'_>, purpose: Purpose) -> Result<Script<Formula>> {
        self.compile(node, purpose, language::formula)
    }

    /// A script that is left out, empty or `false` is none.
    fn optional(&mut self, node: Option<Node<'_>>, purpose: Purpose) -> Result<Option<Script<Body>>> {
        let script = node
            .filter(|node| *node.value != false)
            .map(|node| self.compile(&node, purpose, language::script))
            .transpose()?;
        Ok(script.filter(|script| !script.body.block.is_empty()))
    }

    fn action(&mut self, table: &Node<'_>, [when, does]: [Purpose; 2]) -> Result<ActionRules> {
        let side = table.optional("side").map(|side| match side.value.as_str() {
            Some("you") => Ok(Some(Side::You)),
            Some("foe") => Ok(Some(Side::Foe)),
            Some("both") => Ok(None),
            _ => Err(side.expected("\"you\", \"foe\" or \"both\"")),
        });
        let test = table.optional("when").filter(|test| test.value.as_str().is_none_or(|test| !test.trim().is_empty()));
        let when = test.map(|test| self.formula(&test, when)).transpose()?;
        Ok(ActionRules {
            side: side.transpose()?.flatten(),
            uses: None,
            when,
            does: self.optional(table.optional("does"), does)?,
        })
    }

    fn moves(&mut self) -> Result<(Vec<Action>, Vec<ActionRules>)> {
        let (mut actions, mut all_rules) = (Vec::<Action>::new(), Vec::<ActionRules>::new());
        for (name, node) in self.document.entries("moves")? {
            if node.value.is_string() {
                return Err(node.expected(format!("a table: [moves.{name}], with the script as its `does`")));
            }
            let table =
                node.table(&["does", "when", "side", "label", "key", "help", "caption", "needs", "pose", "uses"])?;
            let first = self.words.gauges.iter().position(|gauge| gauge.meaning == Meaning::Uses(actions.len()));
            let uses = first.map(|first| PerSide::from_fn(|side| first + side as usize));
            let action = ActionRules { uses, ..self.action(&table, [Purpose::When, Purpose::Turn])? };
            let only_escapes = action.does.as_ref().is_some_and(|does| language::only_escapes(&does.body.block));
            actions.push(Action {
                only_for: action.side,
                only_escapes,
                is_conditional: action.when.is_some(),
                ..wording::action(name, &table)?
            });
            all_rules.push(action);
        }
        Ok((actions, all_rules))
    }

    fn habits(&mut self) -> Result<(Vec<NamedHabit>, Vec<Script<Body>>)> {
        let (mut named, mut scripts) = (Vec::<NamedHabit>::new(), Vec::new());
        for (name, node) in self.document.entries("habits")? {
            let name = text::name(name).map_err(|error| node.blame(error))?;
            let earlier = named.iter().map(|habit| habit.name.as_str());
            if NOT_FOR_A_HABIT.into_iter().chain(["host"]).chain(earlier).any(|other| text::same_word(other, &name)) {
                return Err(node.fault_in_key("has a name that is taken").suggest("give the habit another"));
            }
            let script = self.compile(&node, Purpose::Habit, language::script)?;
            let turn_cycle = turn_cycle::of(script.body.formulas(), &self.words.tables);
            named.push(NamedHabit { name, turn_cycle, reads_last: self.facts[self.facts.len() - 1].2.reads_last });
            scripts.push(script);
        }
        Ok((named, scripts))
    }

    fn rewards(&mut self) -> Result<(Vec<Action>, Vec<ActionRules>)> {
        let (mut actions, mut all_rules) = (Vec::new(), Vec::new());
        for (name, node) in self.document.entries("rewards")? {
            if actions.len() == MOST_REWARDS {
                return Err(node.fault_in_key("is one reward too many").suggest(format!("keep to {MOST_REWARDS}")));
            }
            let name = text::name(name).map_err(|error| node.blame(error))?;
            let table = node.table(&["does", "when", "label", "key", "help", "needs"])?;
            actions.push(wording::action(&name, &table)?);
            all_rules.push(self.action(&table, [Purpose::Offer, Purpose::Rest])?);
        }
        Ok((actions, all_rules))
    }

    /// An attribute that nothing lowers is always at its cap, so adding to it would never do anything.
    fn check_raises(&self) -> Result<()> {
        let is_lowered = |index: &usize| {
            *index == self.words.life || self.facts.iter().any(|(.., facts)| facts.lowers.contains(index))
        };
        for (purpose, origin, facts) in &self.facts {
            if let Some((index, span)) = facts.raises.iter().find(|(index, _)| !is_lowered(index)) {
                let name = &self.words.attributes[*index].name;
                let advice = match purpose {
                    Purpose::Rest => format!("to raise the cap too, write `full(my.{name}) += ...`"),
                    _ => format!("keep the bonus in a counter, or raise `full(my.{name})` in a reward"),
                };
                return Err(origin.error(&Flaw::new(
                    span,
                    format!("this can never raise `{name}`: nothing lowers it, so it is already at its cap"),
                    advice,
                )));
            }
        }
        Ok(())
    }

    /// The outline as far as the scripts decide it, and the gauges of each attribute that a bout can change.
    fn outline(&self, moves: Vec<Action>) -> (Outline, Vec<Option<PerSide<usize>>>) {
        let of_the_turn = || {
            self.facts
                .iter()
                .filter(|(purpose, ..)| !matches!(purpose, Purpose::Habit | Purpose::Rest | Purpose::Offer))
                .map(|(.., facts)| facts)
        };
        let (mut attributes, mut gauges) = (self.words.attributes.clone(), self.words.gauges.clone());
        let read_by_rules = of_the_turn().any(|facts| facts.reads_last.contains(&true));
        Side::BOTH
            .into_iter()
            .for_each(|side| gauges[self.words.last_move[side]].meaning = Meaning::LastMove { read_by_rules });
        gauges.extend(
            self.words
                .alternates
                .then(|| Gauge { meaning: Meaning::Mover, ..Gauge::new("mover", Holder::Both, 0, 0..=1) }),
        );
        let mut attribute_gauges = vec![None; attributes.len()];
        for (index, attribute) in attributes.iter_mut().enumerate().filter(|(index, _)| *index != self.words.life) {
            if self
                .facts
                .iter()
                .any(|(.., facts)| facts.assigns.contains(&index) || facts.assigns_full.contains(&index))
            {
                attribute.least = 0;
            }
            if of_the_turn().any(|facts| facts.assigns.contains(&index)) {
                attribute_gauges[index] = Some(PerSide::from_fn(|side| gauges.len() + side as usize));
                let gauge = |side| Gauge {
                    meaning: Meaning::Attribute(index),
                    ..Gauge::new(&attribute.name, Holder::One(side), 0, 0..=LARGEST)
                };
                gauges.extend(Side::BOTH.map(gauge));
            }
        }
        let mut outline = Outline::new(attributes, self.words.life, moves);
        (outline.gauges, outline.alternates) = (gauges, self.words.alternates);
        outline.limits_alternate_turns = self.words.as_in_0_2;
        let number = |(name, table): &(String, Table)| {
            if let Table::Number(number) = table { Some((name.clone(), *number)) } else { None }
        };
        outline.numbers = self.words.tables.iter().filter_map(number).collect();
        (outline, attribute_gauges)
    }
}
