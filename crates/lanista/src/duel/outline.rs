//! All that is known of some rules without playing a turn: their attributes, moves, gauges, habits, fighters and words.
//!
//! The solver and the front ends read this, and never a rule file.

use std::sync::Arc;

use super::{
    Attribute, Contender, Fighter, Gauges, Gear, Habit, Position, RecoveryPoints, Rolls, Tell, TurnCycle, Wording,
    usual_label,
};
use crate::number::Number;
use crate::{ByName, Error, PerSide, Result, Side, text};

/// What a duel is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// In the order in which a fighter is written.
    pub attributes: Arc<[Attribute]>,
    /// The place of the attribute at whose 0 a fighter has fallen.
    pub life: usize,
    /// All that can change in a bout, apart from the two lives and the turn.
    pub gauges: Vec<Gauge>,
    pub moves: Vec<Action>,
    /// What can be taken after a win.
    pub rewards: Vec<Action>,
    pub turn_limit: Option<u32>,
    pub may_yield: bool,
    /// Whether a turn can tell of a dodge.
    pub(crate) may_dodge: bool,
    /// Whether a bout can end in an escape.
    pub may_escape: bool,
    /// What your escape is worth, where a win is worth 1.
    pub escape_worth: f64,
    /// Whether one win may be worth less than another, as [`Duel::win_worth`](super::Duel::win_worth) says.
    pub has_win_worth: bool,
    /// Whether each side's go is a turn of its own.
    pub alternates: bool,
    /// Whether moves, or what comes of them, depend on [`Situation::turn`](super::Situation::turn).
    pub reads_turn: bool,
    /// If they do, the turns that they tell apart. It is `None` if every turn may differ.
    pub turn_cycle: Option<TurnCycle>,
    /// Whether perfect play brings a turn limit even where turns alternate, as it did in the games of release 0.2.
    pub(crate) limits_alternate_turns: bool,
    pub(crate) habits: Vec<NamedHabit>,
    /// The fighters of a bout for which none are given.
    pub(crate) you: Option<Rolls>,
    pub(crate) foe: Option<Rolls>,
    /// Those who have names, with their dice unrolled.
    pub(crate) fighters: Vec<Fighter>,
    /// Whether a fighter may have moves of his own.
    pub(crate) takes_repertoires: bool,
    /// For each column of a roster, the other headings that the rules allow it.
    pub(crate) headings: ByName<Vec<String>>,
    /// Each column for which the user has chosen a heading, with that heading.
    pub(crate) columns: Vec<(String, String)>,
    pub(crate) foe_names: Vec<String>,
    pub(crate) foe_habit: String,
    /// On each rung, the foes of whom one is drawn.
    pub(crate) ladder: Vec<Vec<Contender>>,
    /// Whether the turn number runs on from one bout of a career to the next.
    pub(crate) turn_carries_over: bool,
    /// Whether life can grow without limit between bouts, as in Gladiators. A fighter's full life is then only what he
    /// enters a bout with, and no rule reads it.
    pub(crate) life_has_no_cap: bool,
    /// All the named numbers that can be changed, fractions too.
    pub(crate) numbers: ByName<Number>,
    /// There if recovery is a roll of points, and not the duel's own method.
    pub(crate) recovery: Option<RecoveryPoints>,
    /// The fighters with whom an audit tries these rules. If it is empty, the rules' own are used.
    pub(crate) auditors: Vec<Fighter>,
    pub(crate) wording: Wording,
    pub(crate) gear: Vec<Gear>,
    pub(crate) tells: Vec<Tell>,
    /// A foe who has the attribute in this place speaks the lines of his habit before you choose.
    pub(crate) telegraph: Option<usize>,
}

/// A move or a reward.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// Its name in files, flags and JSON.
    pub name: String,
    /// Its name on a screen.
    pub label: String,
    /// The key that the rules ask for.
    pub key: Option<char>,
    pub help: String,
    /// A few words for its button, in place of those that are worked out.
    pub caption: Option<String>,
    /// What it takes to be available, such as `a potion`.
    pub needs: Option<String>,
    /// How a figure stands to make it.
    pub pose: Option<String>,
    /// The one side that can ever make it, if that is so.
    pub only_for: Option<Side>,
    /// Whether it is an attempt to get away, and nothing else.
    pub only_escapes: bool,
    /// Whether its rule file gives it a `when`.
    pub(crate) is_conditional: bool,
    /// The places of the attributes without which a side can never make it.
    pub requires: Vec<usize>,
}

impl Action {
    pub fn new(name: &str) -> Self {
        let label = usual_label(name);
        Self {
            name: name.to_owned(),
            label,
            key: None,
            help: String::new(),
            caption: None,
            needs: None,
            pose: None,
            only_for: None,
            only_escapes: false,
            is_conditional: false,
            requires: Vec::new(),
        }
    }
}

/// A whole number that changes in a bout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gauge {
    pub name: String,
    pub holder: Holder,
    pub start: i32,
    pub least: i32,
    pub most: i32,
    pub(crate) meaning: Meaning,
}

/// Whose a gauge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    One(Side),
    Both,
}

/// What a gauge keeps count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Counter,
    /// What is left of the attribute in this place. It starts as the fighter has it, and lasts beyond the bout.
    Attribute(usize),
    /// 0, or 1 more than the place of his last move. Often only a habit reads it.
    LastMove {
        read_by_rules: bool,
    },
    /// How often he can yet make the move in this place.
    Uses(usize),
    /// 0 in your go, and 1 in the foe's.
    Mover,
}

impl Gauge {
    /// A counter that starts anew in each bout.
    pub fn new(name: &str, holder: Holder, start: i32, range: std::ops::RangeInclusive<i32>) -> Self {
        let (least, most) = range.into_inner();
        Self { name: name.to_owned(), holder, start, least, most, meaning: Meaning::Counter }
    }

    /// Its name among all the others, such as `your_venom`.
    pub(crate) fn full_name(&self) -> String {
        match self.holder {
            Holder::One(side) => side.owning(&self.name),
            Holder::Both => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedHabit {
    pub(crate) name: String,
    /// It is `None` if every turn may differ.
    pub(crate) turn_cycle: Option<TurnCycle>,
    /// Whether it reads its own last move, and the other side's.
    pub(crate) reads_last: [bool; 2],
}

impl Outline {
    /// A duel with nothing else in it. `life` is a place in `attributes`.
    pub fn new(attributes: Vec<Attribute>, life: usize, moves: Vec<Action>) -> Self {
        Self {
            attributes: attributes.into(),
            life,
            gauges: Vec::new(),
            moves,
            rewards: Vec::new(),
            turn_limit: None,
            may_yield: false,
            may_dodge: false,
            may_escape: false,
            escape_worth: 0.0,
            has_win_worth: false,
            alternates: false,
            reads_turn: false,
            turn_cycle: None,
            limits_alternate_turns: false,
            habits: Vec::new(),
            you: None,
            foe: None,
            fighters: Vec::new(),
            takes_repertoires: false,
            headings: ByName::default(),
            columns: Vec::new(),
            foe_names: vec!["THE FOE".to_owned()],
            foe_habit: "random".to_owned(),
            gear: Vec::new(),
            tells: Vec::new(),
            telegraph: None,
            ladder: Vec::new(),
            turn_carries_over: false,
            life_has_no_cap: false,
            numbers: ByName::default(),
            recovery: None,
            auditors: Vec::new(),
            wording: Wording::default(),
        }
    }

    /// Adds a habit, for [`Duel::weigh`](super::Duel::weigh). Say if it reads the turn number.
    pub fn add_habit(&mut self, name: &str, reads_turn: bool) {
        let turn_cycle = (!reads_turn).then_some(TurnCycle::UNREAD);
        self.habits.push(NamedHabit { name: name.to_owned(), turn_cycle, reads_last: [true; 2] });
    }

    /// An unwounded fighter with these `values`, in the order of the attributes.
    pub fn fighter(&self, values: &[i32]) -> Result<Fighter> {
        if values.len() != self.attributes.len() || self.attributes.iter().any(|attribute| attribute.dice) {
            return Err(Error::invalid(format!(
                "a fighter has the values {}, in that order, and each must be a number here",
                self.fighter_form()
            )));
        }
        let checked =
            self.attributes.iter().zip(values).map(|(attribute, &value)| Ok((attribute.checked(value.into())?, None)));
        Ok(Fighter::new(&self.attributes, checked.collect::<Result<Vec<_>>>()?))
    }

    /// Sets the fighter whom `side` has when none is given.
    pub fn set_fighter(&mut self, side: Side, values: &[i32]) -> Result<()> {
        let rolls = Some(self.fighter(values)?.into());
        *(if side == Side::You { &mut self.you } else { &mut self.foe }) = rolls;
        Ok(())
    }

    /// Adds a rung to the ladder. It has the name, the attributes and the habit of each foe, of whom one is drawn.
    pub fn add_rung(&mut self, foes: &[(&str, &[i32], &str)]) -> Result<()> {
        let contender = |&(name, values, habit): &(&str, &[i32], &str)| {
            let (name, rolls) = (text::name(name)?, self.fighter(values)?.into());
            Ok(Contender { name, rolls, habit: habit.to_owned(), intro: String::new() })
        };
        let rung = foes.iter().map(contender).collect::<Result<Vec<_>>>()?;
        if rung.is_empty() {
            return Err(Error::invalid("a rung needs at least one foe"));
        }
        self.ladder.push(rung);
        Ok(())
    }

    /// Such as `hp=N,armour=N`.
    pub(crate) fn fighter_form(&self) -> String {
        self.attributes.iter().map(|attribute| format!("{}=N", attribute.name)).collect::<Vec<_>>().join(",")
    }

    /// The other headings that the columns of a roster may have.
    pub fn headings(&self) -> &ByName<Vec<String>> {
        &self.headings
    }

    /// Where both choose unseen, perfect play is defined only under a turn limit. It brings this one if the rules have none.
    pub(crate) fn perfect_turn_limit(&self) -> Option<u32> {
        if self.alternates { self.limits_alternate_turns.then_some(60) } else { Some(30) }
    }

    /// The turns that the rules tell apart. It is `None` if every turn may differ.
    pub(crate) fn cycle_of_the_rules(&self) -> Option<TurnCycle> {
        if self.reads_turn { self.turn_cycle } else { Some(TurnCycle::UNREAD) }
    }

    /// The gauges that nothing reads, when each side plays by his `habits` or by none.
    pub(crate) fn unread_gauges(&self, habits: PerSide<&[Habit]>) -> Vec<usize> {
        let is_read_by = |reader: Side, owner: Side| {
            let reads = |index: usize| self.habits[index].reads_last[usize::from(reader != owner)];
            habits[reader].iter().any(|habit| matches!(*habit, Habit::Named(index) if reads(index)))
        };
        let is_unread = |&index: &usize| match (self.gauges[index].meaning, self.gauges[index].holder) {
            (Meaning::LastMove { read_by_rules: false }, Holder::One(owner)) => {
                !is_read_by(Side::You, owner) && !is_read_by(Side::Foe, owner)
            }
            _ => false,
        };
        (0..self.gauges.len()).filter(is_unread).collect()
    }

    /// The gauges as a bout between fighters with these attributes begins.
    pub(crate) fn opening_gauges(&self, now: PerSide<&[i32]>) -> Gauges {
        let start = |gauge: &Gauge| match (gauge.meaning, gauge.holder) {
            (Meaning::Attribute(attribute), Holder::One(side)) => now[side][attribute],
            _ => gauge.start,
        };
        self.gauges.iter().map(start).collect()
    }

    /// Where a bout between `fighters` begins, before chance has decided anything.
    pub(crate) fn opening_position(&self, fighters: &PerSide<Fighter>) -> Position {
        let gauges = self.opening_gauges(PerSide::from_fn(|side| &fighters[side].now[..]));
        Position { gauges, lives: PerSide::from_fn(|side| fighters[side].now[self.life]) }
    }

    /// The fighter who `entered` a bout on `side`, with what is left of him in `position`.
    pub(crate) fn as_he_stands(&self, entered: &Fighter, side: Side, position: &Position) -> Fighter {
        let mut fighter = entered.clone();
        fighter.now[self.life] = position.lives[side];
        self.attribute_gauges(side).for_each(|(gauge, attribute)| fighter.now[attribute] = position.gauges[gauge]);
        fighter
    }

    /// The gauges that are attributes of `side`: the place of each, and of its attribute.
    pub(crate) fn attribute_gauges(&self, side: Side) -> impl Iterator<Item = (usize, usize)> {
        self.gauges.iter().enumerate().filter_map(move |(index, gauge)| match gauge.meaning {
            Meaning::Attribute(attribute) if gauge.holder == Holder::One(side) => Some((index, attribute)),
            _ => None,
        })
    }

    /// Whether a bout can open with a turn in which you have no move, and which therefore plays itself.
    pub(crate) fn foe_may_start(&self) -> bool {
        self.alternates || self.moves_of_seat(Side::You).iter().all(|index| self.moves[index].is_conditional)
    }

    /// The fighters whom the rules have for `side`, with the middle value of each roll.
    pub(crate) fn own_fighters(&self, side: Side) -> Vec<Fighter> {
        match side {
            Side::You => self.you.iter().map(Rolls::median).collect(),
            Side::Foe => {
                let met = self.foe.iter().chain(self.ladder.iter().flatten().map(|foe| &foe.rolls)).map(Rolls::median);
                met.chain(self.fighters.iter().map(|named| Rolls::from(named.clone()).median())).collect()
            }
        }
    }

    pub(crate) fn check_fits(&self, fighter: &Fighter) -> Result<()> {
        if *fighter.attributes() == *self.attributes {
            Ok(())
        } else {
            Err(Error::invalid("a fighter was made for other rules"))
        }
    }

    /// A value for each of `moves`.
    pub(crate) fn by_move<T>(&self, moves: super::Moves, mut value: impl FnMut(usize) -> T) -> ByName<T> {
        moves.iter().map(|index| (self.moves[index].name.as_str(), value(index))).collect()
    }
}
