use crate::gladiators::rules::{Phrase, Wording};
use crate::gladiators::{Event, Manoeuvre, Outcome, Rules};
use crate::{PerSide, Side, text};

/// Tells a fight with one foe, in the wording of its rules.
#[derive(Clone, Debug)]
pub struct Narrator {
    pub(crate) wording: Wording,
    names: PerSide<String>,
}

impl Narrator {
    /// If the rules have wording for a foe of this name, it is used.
    pub fn new(rules: &Rules, foe: &str) -> Self {
        let wording = rules.wording(foe).clone();
        let names = PerSide { you: text::printable(wording.get(Phrase::You)), foe: text::printable(foe) };
        Self { wording, names }
    }

    /// Gives your fighter a name.
    pub fn calling_you(mut self, name: &str) -> Self {
        self.names.you = text::printable(name);
        self
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side]
    }

    /// The words for `event`, unless the wording passes over it. They may run to several lines.
    pub fn tell(&self, event: Event) -> Option<String> {
        let of = |side, you, foe| PerSide { you, foe }[side];
        let word = |manoeuvre| ("manoeuvre", self.manoeuvre(manoeuvre));
        let wound = |damage: u32, left: u32| {
            let cry = self.fill(self.wording.cry(damage), &[]);
            vec![("damage", damage.to_string()), ("cry", cry), ("constitution", left.to_string())]
        };
        let (phrase, blanks) = match event {
            Event::Began { .. } => return None,
            Event::Chose { side, manoeuvre } => {
                (of(side, Phrase::YouChoose, Phrase::FoeChooses), vec![word(manoeuvre)])
            }
            Event::Stepped { side, manoeuvre, range } => {
                (of(side, Phrase::YouStep, Phrase::FoeSteps), vec![word(manoeuvre), ("range", range.to_string())])
            }
            Event::Dodged { side, manoeuvre, succeeded } => {
                let told = self.dodge(side, manoeuvre, succeeded).join(" ").trim().to_owned();
                return (!told.is_empty()).then_some(told);
            }
            Event::Hit { side, blow, damage, constitution } => (
                of(side, Phrase::YouAreHit, Phrase::FoeIsHit),
                [wound(damage, constitution), vec![word(blow)]].concat(),
            ),
            Event::Missed { side, blow } => (of(side, Phrase::YouMiss, Phrase::FoeMisses), vec![word(blow)]),
            Event::Riposted { side, damage, constitution } => {
                (of(side, Phrase::YouRiposte, Phrase::FoeRipostes), wound(damage, constitution))
            }
            Event::Ended { outcome, yielded, turn } => (ending(outcome, yielded), vec![("turns", turn.to_string())]),
            Event::Recovered { points } => (Phrase::Recovered, vec![("points", points.to_string())]),
            Event::Earned { points } => (Phrase::Earned, vec![("points", points.to_string())]),
            Event::Trained { you, .. } => {
                let values = you.attributes().map(|value| value.to_string());
                (Phrase::Trained, ["strength", "constitution", "dexterity"].into_iter().zip(values).collect())
            }
            Event::Crowned { .. } => (Phrase::Crowned, Vec::new()),
        };
        Some(self.fill(self.wording.get(phrase), &blanks)).filter(|told| !told.is_empty())
    }

    /// The attempt and its result, which line mode prints with a pause between.
    pub(crate) fn dodge(&self, side: Side, manoeuvre: Manoeuvre, succeeded: bool) -> [String; 2] {
        let [attempt, success, failure] = match (side, manoeuvre) {
            (Side::You, Manoeuvre::Duck) => [Phrase::YouDuck, Phrase::YouDuckSucceeds, Phrase::YouDuckFails],
            (Side::You, _) => [Phrase::YouParry, Phrase::YouParrySucceeds, Phrase::YouParryFails],
            (Side::Foe, Manoeuvre::Duck) => [Phrase::FoeDucks, Phrase::FoeDuckSucceeds, Phrase::FoeDuckFails],
            (Side::Foe, _) => [Phrase::FoeParries, Phrase::FoeParrySucceeds, Phrase::FoeParryFails],
        };
        [self.say(attempt), self.say(if succeeded { success } else { failure })]
    }

    pub(crate) fn manoeuvre(&self, manoeuvre: Manoeuvre) -> String {
        self.label(Phrase::of(manoeuvre))
    }

    pub(crate) fn say(&self, phrase: Phrase) -> String {
        self.fill(self.wording.get(phrase), &[])
    }

    /// A phrase on one line.
    pub(crate) fn label(&self, phrase: Phrase) -> String {
        text::printable(&self.say(phrase))
    }

    pub(crate) fn fill(&self, template: &str, blanks: &[(&str, String)]) -> String {
        super::herald::fill(template, &self.names, blanks)
    }
}

fn ending(outcome: Outcome, yielded: bool) -> Phrase {
    match (outcome, yielded) {
        (Outcome::Win, false) => Phrase::Win,
        (Outcome::Win, true) => Phrase::FoeYields,
        (Outcome::Loss, false) => Phrase::Loss,
        (Outcome::Loss, true) => Phrase::YouYield,
        (Outcome::BothDie, _) => Phrase::BothDie,
        (Outcome::Draw, _) => Phrase::Draw,
    }
}
