//! Why a manoeuvre is the best, in the terms of Gladiators.

use super::{Exchange, Gladiator, Knobs, Manoeuvre};
use crate::PerSide;
use crate::duel::Advice;
use crate::text::percent;

/// A share of a mix too small to mention.
const SLIGHT: f64 = 0.005;

const WAITS: &str = "It holds your ground at a range that suits you.";

struct Adviser<'a> {
    knobs: &'a Knobs,
    fighters: PerSide<Gladiator>,
    range: u32,
    foe_mix: &'a [f64],
    labels: &'a [String],
}

pub(super) fn advise(
    knobs: &Knobs,
    fighters: PerSide<Gladiator>,
    range: u32,
    best: Manoeuvre,
    foe_mix: &[f64],
    labels: &[String],
) -> Advice {
    let adviser = Adviser { knobs, fighters, range, foe_mix, labels };
    let (thought, reason) = match best {
        Manoeuvre::Bash | Manoeuvre::Stab => ("Think about which blow he is less ready for.", adviser.for_a_blow(best)),
        Manoeuvre::Parry | Manoeuvre::Duck => ("Think about your guard.", adviser.for_a_dodge(best)),
        Manoeuvre::Retreat | Manoeuvre::Close => ("Think about which range suits you.", adviser.for_a_step(best)),
    };
    Advice { thought: thought.to_owned(), reason }
}

impl Adviser<'_> {
    fn share(&self, manoeuvre: Manoeuvre) -> f64 {
        self.foe_mix[manoeuvre as usize]
    }

    fn for_a_blow(&self, blow: Manoeuvre) -> String {
        let PerSide { you, foe } = self.fighters;
        let effect = match self.knobs.damage(&you, blow, self.range) {
            0 => return self.for_a_blow_out_of_reach(blow),
            damage if damage >= foe.constitution => "At this range it finishes him".to_owned(),
            damage => format!("At this range it takes {damage} of his {}", foe.constitution),
        };
        match blow.guard().map_or(0.0, |guard| self.share(guard)) * self.knobs.dodge_chance(&foe) {
            0.0 => format!("{effect}, and he will not dodge it."),
            dodged => format!("{effect}, and he dodges it {} of the time.", percent(dodged, 0)),
        }
    }

    fn for_a_blow_out_of_reach(&self, blow: Manoeuvre) -> String {
        let damage = |foe| Exchange::new(self.knobs, &self.fighters, self.range, PerSide { you: blow, foe }).blows.you;
        let steps_into_it =
            Manoeuvre::ALL.into_iter().rev().filter(|&step| self.share(step) > SLIGHT && damage(step) > 0);
        steps_into_it.max_by(|&a, &b| self.share(a).total_cmp(&self.share(b))).map_or(WAITS.to_owned(), |step| {
            let (label, taken) = (&self.labels[step as usize], percent(self.share(step), 0));
            format!(
                "It does nothing here, but he plays {label} {taken} of the time, and then it takes {}.",
                damage(step)
            )
        })
    }

    fn for_a_dodge(&self, dodge: Manoeuvre) -> String {
        let met = Manoeuvre::ALL.into_iter().find(|&blow| blow.guard() == Some(dodge) && self.share(blow) > SLIGHT);
        let Some(blow) = met else { return WAITS.to_owned() };
        let riposte = match self.knobs.riposte(&self.fighters.you, self.range) {
            0 => String::new(),
            damage => format!(", to riposte for {damage}"),
        };
        let (label, thrown) = (&self.labels[blow as usize], percent(self.share(blow), 0));
        let stopped = percent(self.knobs.dodge_chance(&self.fighters.you), 0);
        format!("He plays {label} {thrown} of the time here, and you stop {stopped} of those{riposte}.")
    }

    fn for_a_step(&self, step: Manoeuvre) -> String {
        let hardest = |range| {
            let of = |striker: Gladiator| {
                Manoeuvre::ALL.map(|blow| self.knobs.damage(&striker, blow, range)).into_iter().fold(0, u32::max)
            };
            [self.fighters.you, self.fighters.foe].map(of)
        };
        let (range, he_stands) = (self.range, PerSide { you: step, foe: Manoeuvre::Parry });
        let next = Exchange::new(self.knobs, &self.fighters, range, he_stands).range;
        let ([yours, his], [yours_now, his_now]) = (hardest(next), hardest(range));
        match next == range {
            true => {
                format!("It keeps the range at {range} if he steps, where your best blow takes {yours} and his {his}.")
            }
            false => format!(
                "At range {next} your best blow takes {yours} and his {his}, against {yours_now} and {his_now} here."
            ),
        }
    }
}
