//! What a move will do against one reply, from where a bout stands, in a few words.
//!
//! The outcomes of the turn are listed twice, with the move and with a pass in its place. The difference is the move's
//! effect, so a poison or the other side's blow is not put down to it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::duel::{Bout, Branch, Forecast, Holder, LARGEST, Meaning, Narrator, Outcome};
use crate::text::{capitalised, percent};
use crate::{PerSide, Side};

/// Listing a turn's outcomes for this is given up after so many steps, since a player waits for it.
const MOST_STEPS: u64 = 500_000;
const LONGEST_BRIEF: usize = 20;
/// Means that differ by less than this are the same.
pub(super) const SAME: f64 = 1e-9;

/// Says what each of a side's moves does.
pub(crate) struct Forecaster<'a> {
    pub(super) bout: &'a Bout,
    pub(super) narrator: &'a Narrator,
    pub(super) side: Side,
    steps: u64,
    /// A caption looks at each pair of moves several times.
    known: FxHashMap<[Option<usize>; 2], Option<Rc<[Branch]>>>,
}

/// What a turn can come to with a move, and without it.
struct Comparison {
    with: Rc<[Branch]>,
    without: Rc<[Branch]>,
}

/// A number that can be read from an outcome, such as a side's wounds.
pub(super) type Quantity<'a> = &'a dyn Fn(&Branch) -> i32;

impl<'a> Forecaster<'a> {
    pub(crate) fn new(bout: &'a Bout, narrator: &'a Narrator, side: Side) -> Self {
        Self { bout, narrator, side, steps: 0, known: FxHashMap::default() }
    }

    /// Whether the budget of [`MOST_STEPS`] is used up, so that no further move will be listed.
    pub(super) fn is_spent(&self) -> bool {
        self.steps >= MOST_STEPS
    }

    /// All that can come of a turn, unless the rules cannot say or it [`is_spent`](Self::is_spent).
    pub(super) fn listed(&mut self, chosen: Option<usize>, reply: Option<usize>) -> Option<Rc<[Branch]>> {
        // A pass is listed even when the budget is used up, since the moves that are already listed are of no use
        // without it to compare them with.
        if !self.known.contains_key(&[chosen, reply]) && (chosen.is_none() || !self.is_spent()) {
            let (at, mut branches) = (self.bout.situation(), Vec::new());
            let moves = PerSide::from_fn(|side| if side == self.side { chosen } else { reply });
            let listed = self.bout.rules().outcomes(&at, moves, &mut branches);
            self.steps += at.work();
            self.known.insert([chosen, reply], listed.ok().map(|()| branches.into()));
        }
        self.known.get(&[chosen, reply])?.clone()
    }

    fn compared(&mut self, chosen: usize, reply: Option<usize>) -> Option<Comparison> {
        Some(Comparison {
            with: self.listed(Some(chosen), reply)?,
            without: self.listed(None, reply).unwrap_or_default(),
        })
    }

    /// What the move adds to all that would happen anyway.
    pub(crate) fn against(&mut self, chosen: usize, reply: Option<usize>) -> Option<Forecast> {
        let (turn, side) = (self.compared(chosen, reply)?, self.side);
        let own_loss = |branch: &Branch| branch.wounds[side];
        // If the reply does a random amount of harm, that would be mixed up with what this move heals. So the healing
        // is then measured against no reply.
        let alone = (reply.is_some() && turn.sure(&own_loss).is_none()).then(|| self.compared(chosen, None)).flatten();
        let alone = alone.filter(|alone| alone.with.iter().any(|branch| own_loss(branch) < 0));
        let wounds = self.wounds(&turn).into_iter().chain(self.healing(alone.as_ref().unwrap_or(&turn))).collect();
        let parts = [self.endings(&turn), wounds, self.gauges(&turn)].concat();
        let mut brief = String::new();
        for part in &parts {
            let longer = if brief.is_empty() { part.brief.clone() } else { format!("{brief}, {}", part.brief) };
            if brief.is_empty() || is_brief(&longer) {
                brief = longer;
            }
        }
        let effects: Vec<_> = parts.into_iter().map(|part| part.effect).collect();
        Some(Forecast { effect: capitalised(&effects.join(", ")), brief })
    }

    fn wounds(&self, turn: &Comparison) -> Vec<Forecast> {
        let (life, side, mut parts) = (self.life(), self.side, Vec::new());
        let (their_loss, own_loss) = (|branch: &Branch| branch.wounds[!side], |branch: &Branch| branch.wounds[side]);
        let mut tell = |verb: &str, short: &str, amount: Quantity<'_>| {
            parts.extend(Amounts::of(&turn.with, amount).map(|amounts| amounts.told(verb, short, &life)));
        };
        if turn.gain(&their_loss) > SAME {
            let usual = turn.sure(&their_loss).unwrap_or(0);
            tell("takes", "", &|branch| their_loss(branch) - usual);
        }
        if let Some(usual) = turn.sure(&own_loss) {
            tell("costs", "costs ", &|branch| own_loss(branch) - usual);
        }
        parts
    }

    /// The life that the move gives back, or saves.
    fn healing(&self, turn: &Comparison) -> Option<Forecast> {
        let own_loss = |branch: &Branch| branch.wounds[self.side];
        if turn.gain(&own_loss) >= -SAME || turn.without.is_empty() {
            return None;
        } else if turn.with.iter().any(|branch| own_loss(branch) < 0) {
            return Some(Amounts::of(&turn.with, &|branch| -own_loss(branch))?.told(
                "gives back",
                "heals ",
                &self.life(),
            ));
        }
        let usual = turn.sure(&own_loss)?;
        Some(Amounts::of(&turn.with, &|branch| usual - own_loss(branch))?.told("saves", "saves ", &self.life()))
    }

    fn life(&self) -> String {
        let outline = self.bout.rules().outline();
        self.narrator.label_of(&outline.attributes[outline.life].name).to_lowercase()
    }

    fn gauges(&self, turn: &Comparison) -> Vec<Forecast> {
        let (mut parts, lives) = (Vec::new(), self.bout.position.lives);
        let is_the_end = |branch: &Branch| {
            branch.ending.is_some() || Side::BOTH.into_iter().any(|side| branch.wounds[side] >= lives[side])
        };
        let surely_ends = turn.with.iter().all(is_the_end);
        for (index, gauge) in self.bout.rules().outline().gauges.iter().enumerate() {
            let value = turn.with[0].gauges[index];
            let usual = turn.sure(&|branch| branch.gauges[index]).unwrap_or(self.bout.gauges()[index]);
            // An attribute outlasts the bout, and a counter does not.
            let is_shown = match gauge.meaning {
                Meaning::Counter => !surely_ends,
                meaning => matches!(meaning, Meaning::Attribute(_)),
            };
            // If the gauge can reach this value without the move, the change is not put down to the move.
            let is_its_doing = value != usual && turn.without.iter().all(|branch| branch.gauges[index] != value);
            if is_shown && is_its_doing && turn.with.iter().all(|branch| branch.gauges[index] == value) {
                let owner = if gauge.holder == Holder::One(!self.side) { "their " } else { "" };
                let name = format!("{owner}{}", self.narrator.label_of(&gauge.name).to_lowercase());
                parts.push(match value - self.bout.gauges()[index] {
                    0 => {
                        Forecast { effect: format!("keeps {name} at {value}"), brief: format!("{name} stays {value}") }
                    }
                    _ if gauge.meaning == Meaning::Counter && (gauge.least, gauge.most) == (0, 1) => {
                        let words = format!("{} {name}", if value == 1 { "sets" } else { "ends" });
                        Forecast { effect: words.clone(), brief: words }
                    }
                    change => {
                        Forecast { effect: format!("sets {name} to {value}"), brief: format!("{name} {change:+}") }
                    }
                });
            }
        }
        parts
    }

    fn endings(&self, turn: &Comparison) -> Vec<Forecast> {
        let escape = PerSide { you: Outcome::YouEscape, foe: Outcome::FoeEscapes }[self.side];
        let endings = [
            (Outcome::won_by(self.side), "wins at once", "wins"),
            (escape, "gets away", "escape"),
            (Outcome::won_by(!self.side), "loses at once", "loses"),
        ];
        let told = |(outcome, words, short): (Outcome, &str, &str)| {
            let ends = |branch: &Branch| i32::from(branch.ending == Some(outcome));
            (turn.gain(&ends) > SAME).then(|| how_often(words, short, mean(&turn.with, &ends)))
        };
        endings.into_iter().filter_map(told).collect()
    }
}

impl Comparison {
    /// What the move adds to a quantity, on average.
    fn gain(&self, quantity: Quantity<'_>) -> f64 {
        mean(&self.with, quantity) - mean(&self.without, quantity)
    }

    /// The quantity without the move, if chance has no part in it.
    fn sure(&self, quantity: Quantity<'_>) -> Option<i32> {
        self.without.first().map(quantity).filter(|&first| self.without.iter().all(|branch| quantity(branch) == first))
    }
}

pub(super) fn mean(branches: &[Branch], quantity: Quantity<'_>) -> f64 {
    branches.iter().map(|branch| branch.chance * f64::from(quantity(branch))).sum()
}

/// The values above 0 that a quantity can have, and the chance of any of them.
struct Amounts {
    least: i32,
    most: i32,
    chance: f64,
}

impl Amounts {
    fn of(branches: &[Branch], amount: Quantity<'_>) -> Option<Self> {
        let some = || branches.iter().filter(|branch| amount(branch) > 0);
        let chance = some().map(|branch| branch.chance).sum();
        Some(Self { least: some().map(amount).min()?, most: some().map(amount).max()?, chance })
    }

    /// Such as `takes 4 to 11 hp 65% of the time`, and `4–11, 65%`.
    fn told(&self, verb: &str, short: &str, unit: &str) -> Forecast {
        let written = |amount: i32| if amount >= LARGEST { "all".to_owned() } else { amount.to_string() };
        let span = |joint: &str| match self.least == self.most {
            true => written(self.most),
            false => format!("{}{joint}{}", self.least, written(self.most)),
        };
        // A lone figure would not say what it counts.
        let short = if short.is_empty() && self.chance > 1.0 - SAME { "takes " } else { short };
        let unit = if self.most == 1 { singular(unit) } else { unit.to_owned() };
        how_often(&format!("{verb} {} {unit}", span(" to ")), &format!("{short}{}", span("–")), self.chance)
    }
}

/// The singular of a unit such as `lives`, `armies` or `hearts`.
fn singular(unit: &str) -> String {
    let endings = [("lives", "life"), ("ies", "y"), ("ss", "ss"), ("us", "us"), ("s", "")];
    let one = endings.iter().find_map(|(many, one)| Some(format!("{}{one}", unit.strip_suffix(many)?)));
    one.unwrap_or_else(|| unit.to_owned())
}

fn how_often(effect: &str, brief: &str, chance: f64) -> Forecast {
    if chance > 1.0 - SAME {
        return Forecast { effect: effect.to_owned(), brief: brief.to_owned() };
    }
    let chance = percent(chance, 0);
    Forecast { effect: format!("{effect} {chance} of the time"), brief: format!("{brief}, {chance}") }
}

fn is_brief(words: &str) -> bool {
    words.chars().count() <= LONGEST_BRIEF
}

pub(super) fn uncapitalised(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_lowercase() + rest
}
