//! One fighter as a view shows him: his life, attributes, gear and counters, and how he is drawn.

use super::career::Career;
use super::encounter::Encounter;
use super::{Meter, SideView};
use crate::duel::{Fighter, Holder, Meaning};
use crate::{Side, text};

impl Career {
    pub(super) fn side_view(&self, side: Side, driver: &str) -> SideView {
        let (outline, bout) = (self.rules().outline(), &self.encounter.bout);
        let rested = self.choosing.as_ref().filter(|_| side == Side::You).map(|(fighter, _)| fighter.clone());
        // While a reward is being chosen you are shown as you have recovered, and without the counters of the last
        // bout.
        let has_rested = rested.is_some();
        let fighter = rested.unwrap_or_else(|| bout.fighter(side));
        let attribute = |index: usize| {
            let (name, value, full) = (outline.attributes[index].name.clone(), fighter.now[index], fighter.full[index]);
            // Where life has no cap a bout begins with whatever was left, which would always look full.
            let is_uncapped = outline.life_has_no_cap && (side, index) == (Side::You, outline.life);
            let full = if is_uncapped { full.max(self.peak_life) } else { full };
            let can_change = index == outline.life
                || value != full
                || outline.attribute_gauges(side).any(|(_, attribute)| attribute == index);
            let (text, least) =
                if can_change && full > 0 { (format!("{value}/{full}"), 0) } else { (fighter.written(index), full) };
            Meter {
                label: self.encounter.narrator.label_of(&name),
                name,
                text,
                value,
                least,
                most: full,
                is_a_counter: false,
                help: String::new(),
            }
        };
        // These get their meters from `gear`. It is not `is_a_badge`, which also holds for the attributes that the
        // wording lists as badges: those must stay among the others.
        let is_gear = |index: usize| {
            outline.gear.iter().any(|gear| gear.name == outline.attributes[index].name && gear.least == 1)
        };
        let others =
            (0..outline.attributes.len()).filter(|&index| index != outline.life && !is_gear(index)).map(attribute);
        let uses = self.uses(side).map(|(_, meter)| meter);
        let last = bout.last[side].map(|index| &outline.moves[index]);
        SideView {
            name: self.encounter.narrator.names[side].clone(),
            driver: text::printable(driver),
            life: attribute(outline.life),
            meters: self.shown(
                others
                    .chain(self.gear(&fighter))
                    .chain(self.counters(Holder::One(side)).chain(uses).filter(|_| !has_rested)),
            ),
            look: self.look(side, &fighter),
            last: last.map(|action| action.name.clone()),
            pose: last.and_then(|action| action.pose.clone()),
            fighter,
        }
    }

    /// A badge for each piece that he has.
    fn gear(&self, fighter: &Fighter) -> impl Iterator<Item = Meter> {
        self.rules().outline().gear.iter().filter(|gear| gear.is_on(fighter)).map(|gear| Meter {
            name: gear.name.clone(),
            label: self.encounter.narrator.label_of(&gear.name),
            text: String::new(),
            value: 1,
            least: 1,
            most: 1,
            is_a_counter: false,
            help: gear.help.clone(),
        })
    }

    /// The words that tell a front end how to draw him.
    pub(super) fn look(&self, side: Side, fighter: &Fighter) -> Vec<String> {
        let mut words = self.encounter.narrator.words_of(["you_look", "foe_look"][side as usize]);
        // An empty look is drawn as the usual figure, which may carry gear that he lacks. So under rules with gear the
        // look is never left empty.
        if words.is_empty() && !self.rules().outline().gear.is_empty() {
            words.push("sword".to_owned());
        }
        words.extend(self.gear(fighter).map(|gear| gear.name));
        words
    }

    /// The meters as they are displayed: a badge has no figure, and is left out while it is 0.
    pub(super) fn shown(&self, meters: impl Iterator<Item = Meter>) -> Vec<Meter> {
        let shown = |meter: Meter| match self.encounter.narrator.is_a_badge(&meter.name) {
            true => (meter.value != 0).then(|| Meter { text: String::new(), ..meter }),
            false => Some(meter),
        };
        meters.filter_map(shown).collect()
    }

    pub(super) fn counters(&self, holder: Holder) -> impl Iterator<Item = Meter> {
        let all = self.rules().outline().gauges.iter().zip(self.encounter.bout.gauges());
        all.filter(move |(gauge, _)| (gauge.holder, gauge.meaning) == (holder, Meaning::Counter)).map(
            |(gauge, &value)| Meter {
                name: gauge.name.clone(),
                label: self.encounter.narrator.label_of(&gauge.name),
                text: value.to_string(),
                value,
                least: gauge.least,
                most: gauge.most,
                is_a_counter: true,
                help: String::new(),
            },
        )
    }

    /// Each of his moves that has a limit, with the uses that are left.
    pub(super) fn uses(&self, side: Side) -> impl Iterator<Item = (usize, Meter)> {
        let (outline, Encounter { bout, narrator, .. }) = (self.rules().outline(), &self.encounter);
        let his = outline.moves_of(&bout.fighters[side], side);
        outline.gauges.iter().zip(bout.gauges()).filter_map(move |(gauge, &value)| match gauge.meaning {
            Meaning::Uses(index) if gauge.holder == Holder::One(side) && his.contains(index) => {
                let (name, label, text) =
                    (gauge.name.clone(), narrator.r#move(index), format!("{value}/{}", gauge.most));
                Some((
                    index,
                    Meter {
                        name,
                        label,
                        text,
                        value,
                        least: 0,
                        most: gauge.most,
                        is_a_counter: true,
                        help: String::new(),
                    },
                ))
            }
            _ => None,
        })
    }
}
