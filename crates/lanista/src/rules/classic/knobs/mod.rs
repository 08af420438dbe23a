//! A version 1 rule file as a value. The built-in ones are rule files like any other.

mod habits;
mod phrases;
mod reading;
mod share;

use std::sync::{Arc, LazyLock};

use serde_json::Value;

pub(super) use self::phrases::{Phrase, Phrases};
use self::share::Share;
use super::{Gladiator, Manoeuvre, Policy};
use crate::duel::{Contender, RecoveryPoints, Rolls};
use crate::rules::file::{Node, RuleFile, merge};
use crate::{Error, PerSide, Result, text};

pub(in crate::rules) const BUILT_IN: [(&str, &str); 2] = [
    ("published", include_str!("../../../../rules/published.toml")),
    ("arena", include_str!("../../../../rules/arena.toml")),
];

/// Every knob of Gladiators, checked.
pub(super) struct Knobs {
    /// The file with all that it inherits, as a record stores it.
    pub(super) document: Value,
    pub(super) rolls: PerSide<Rolls>,
    pub(super) foe_names: Vec<String>,
    pub(super) foe_habit: String,
    pub(super) starting_range: u32,
    pub(super) greatest_range: u32,
    /// By range, then by manoeuvre.
    damage: Vec<[Share; 6]>,
    riposte: Vec<Share>,
    dodge_die: f64,
    pub(super) steps: Steps,
    pub(super) turn_limit: Option<u32>,
    pub(super) may_yield: bool,
    pub(super) recovery: RecoveryPoints,
    /// In the order of their names.
    pub(super) habits: Vec<(String, Policy)>,
    pub(super) ladder: Vec<Contender>,
    pub(super) wording: Phrases,
    pub(super) wording_for: Vec<(String, Phrases)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Steps {
    FoeFirst,
    Together,
}

impl Knobs {
    pub(super) fn published() -> Arc<Self> {
        static KNOBS: LazyLock<Arc<Knobs>> = LazyLock::new(|| Knobs::carried(BUILT_IN[0].1, Value::Null));
        KNOBS.clone()
    }

    pub(super) fn arena() -> Arc<Self> {
        static KNOBS: LazyLock<Arc<Knobs>> =
            LazyLock::new(|| Knobs::carried(BUILT_IN[1].1, Knobs::published().document.clone()));
        KNOBS.clone()
    }

    pub(super) fn built_in(name: &str) -> Result<Arc<Self>> {
        let index = BUILT_IN.iter().position(|(known, _)| text::same_word(known, name)).ok_or_else(|| {
            Error::in_rules(format!("there are no built-in rules named {}", text::quoted(name)))
                .suggest(text::suggestion(name, BUILT_IN.map(|(known, _)| known)))
        })?;
        Ok([Self::published, Self::arena][index]())
    }

    fn carried(file: &str, inherited: Value) -> Arc<Self> {
        let read = || Self::extending(inherited, &RuleFile::parse(file)?.value, None);
        read().expect("the tests load every built-in rule file")
    }

    pub(super) fn read(changes: &Value, source: Option<&RuleFile<'_>>) -> Result<Arc<Self>> {
        let base = match Node::root(changes, source).optional("extends") {
            Some(name) => Self::built_in(name.text()?).map_err(|error| name.blame(error))?,
            None => Self::published(),
        };
        Self::extending(base.document.clone(), changes, source)
    }

    fn extending(mut document: Value, changes: &Value, source: Option<&RuleFile<'_>>) -> Result<Arc<Self>> {
        merge(&mut document, changes);
        document.as_object_mut().map(|keys| keys.remove("extends"));
        let knobs = reading::read(&Node::root(&document, source))?;
        Ok(Arc::new(Self { document, ..knobs }))
    }

    /// What `manoeuvre` takes if it lands at `range`: 0 unless it is a blow.
    #[inline]
    pub(super) fn damage(&self, striker: &Gladiator, manoeuvre: Manoeuvre, range: u32) -> u32 {
        let shares = self.damage.get(range.wrapping_sub(1) as usize);
        shares.map_or(0, |shares| shares[manoeuvre as usize].of(striker.strength))
    }

    /// What a successful dodge at `range` takes from the other fighter.
    #[inline]
    pub(super) fn riposte(&self, dodger: &Gladiator, range: u32) -> u32 {
        self.riposte.get(range.wrapping_sub(1) as usize).map_or(0, |share| share.of(dodger.strength))
    }

    /// The chance that the right dodge succeeds.
    #[inline]
    pub(super) fn dodge_chance(&self, dodger: &Gladiator) -> f64 {
        (f64::from(dodger.dexterity) / self.dodge_die).min(1.0)
    }

    /// The most that `striker` can take in one turn.
    pub(super) fn greatest_wound(&self, striker: &Gladiator) -> u32 {
        let shares = self.damage.iter().flatten().chain(&self.riposte);
        shares.map(|share| share.of(striker.strength)).max().unwrap_or(0)
    }

    pub(super) fn wording_against(&self, foe: &str) -> &Phrases {
        let his_own = self.wording_for.iter().find(|(name, _)| text::same_word(name, foe));
        his_own.map_or(&self.wording, |(_, wording)| wording)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rules_load_from_a_checkout_with_windows_line_endings() {
        let [published, arena] = BUILT_IN.map(|(_, file)| file.lines().collect::<Vec<_>>().join("\r\n"));
        let published = Knobs::carried(&published, Value::Null).document.clone();
        assert_eq!(published, Knobs::published().document);
        assert_eq!(Knobs::carried(&arena, published).document, Knobs::arena().document);
    }
}
