use unicode_width::UnicodeWidthStr;

use super::{ASSUMED_PERFECT, Hint, HintStep};
use crate::gladiators::{Bout, Exchange, Manoeuvre, Opponent, PerManoeuvre};
use crate::narrate::Narrator;
use crate::solve::{Analysis, Measure, analyse, check_quick};
use crate::text::{pad, percent};
use crate::{PerSide, Result, Side};

/// A share of a mix, or a difference in value, too small to mention.
const SLIGHT: f64 = 0.005;

const WAITS: &str = "It holds your ground at a range that suits you.";

struct Coach<'a> {
    bout: &'a Bout,
    narrator: &'a Narrator,
    analysis: &'a Analysis,
}

/// `opponent` is `None` for a foe whose habit is not known.
pub(crate) fn bout_hint(bout: &Bout, opponent: Option<&Opponent>, narrator: &Narrator, step: HintStep) -> Result<Hint> {
    let assumed = opponent.unwrap_or(&Opponent::Perfect);
    let analysis = check_quick(bout, assumed).and_then(|()| analyse(bout, assumed))?;
    let coach = Coach { bout, narrator, analysis: &analysis };
    let mut sentences = match step {
        HintStep::Nudge => vec![coach.odds(), coach.nudge()],
        HintStep::Move => vec![coach.advice(), coach.odds()],
        HintStep::Values => vec![coach.odds()],
    };
    sentences.extend(opponent.is_none().then(|| ASSUMED_PERFECT.to_owned()));
    sentences.extend(analysis.odds.notices.iter().cloned());
    let tells_the_move = step > HintStep::Nudge;
    Ok(Hint {
        step,
        text: sentences.join(" "),
        table: if step == HintStep::Values { coach.values() } else { Vec::new() },
        manoeuvre: tells_the_move.then(|| analysis.best()),
        analysis: tells_the_move.then_some(analysis),
        count: None,
    })
}

/// The manoeuvres with more than a slight share, the likeliest first.
fn played(mix: &PerManoeuvre<f64>) -> Vec<Manoeuvre> {
    let mut played: Vec<_> = Manoeuvre::ALL.into_iter().filter(|&manoeuvre| mix[manoeuvre] > SLIGHT).collect();
    played.sort_by(|&a, &b| mix[b].total_cmp(&mix[a]));
    played
}

impl Coach<'_> {
    fn odds(&self) -> String {
        let odds = &self.analysis.odds;
        match odds.measure {
            Measure::Win => format!("With best play you win {} of the time.", percent(odds.win, 1)),
            _ => format!(
                "With best play you score {}: you win {}, and half of a draw or a double death counts.",
                percent(odds.score, 1),
                percent(odds.win, 1)
            ),
        }
    }

    fn shares(&self, mix: &PerManoeuvre<f64>, most: usize) -> String {
        let share = |manoeuvre| format!("{} {}", self.narrator.manoeuvre(manoeuvre), percent(mix[manoeuvre], 0));
        played(mix).into_iter().take(most).map(share).collect::<Vec<_>>().join(", ")
    }

    fn must_mix(&self) -> bool {
        played(&self.analysis.mix).len() > 1
    }

    fn nudge(&self) -> String {
        let odds = &self.analysis.odds;
        let thought = match self.analysis.best() {
            _ if self.must_mix() => "Any one manoeuvre could be punished here, so keep him guessing.",
            _ if odds.values.iter().all(|(_, value)| odds.value() - value < SLIGHT) => "Little hangs on this turn.",
            Manoeuvre::Bash | Manoeuvre::Stab => "Think about which blow he is less ready for.",
            Manoeuvre::Parry | Manoeuvre::Duck => "Think about your guard.",
            Manoeuvre::Retreat | Manoeuvre::Close => "Think about which range suits you.",
        };
        format!("His likeliest moves here: {}. {thought}", self.shares(&self.analysis.foe_mix, 2))
    }

    fn advice(&self) -> String {
        let best = self.analysis.best();
        if self.must_mix() {
            return format!(
                "Mix at random: {}. He has an answer to any one of them, but none to that mix.",
                self.shares(&self.analysis.mix, 6)
            );
        }
        let values = &self.analysis.odds.values;
        let others = Manoeuvre::ALL.into_iter().rev().filter(|&other| other != best);
        let second = others.max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(best);
        let second = match (self.narrator.manoeuvre(second), 100.0 * (values[best] - values[second])) {
            (name, ..0.05) => format!("{name} does as well."),
            (name, points) => format!("Next best is {name}, {points:.1} points lower."),
        };
        format!("{}. {} {second}", self.narrator.manoeuvre(best), self.reason(best))
    }

    fn reason(&self, manoeuvre: Manoeuvre) -> String {
        let (rules, range, his_mix) = (self.bout.rules(), self.bout.range(), &self.analysis.foe_mix);
        let (you, foe) = (self.bout.fighter(Side::You), self.bout.fighter(Side::Foe));
        if let Some(guard) = manoeuvre.guard() {
            let effect = match rules.damage(&you, manoeuvre, range) {
                0 => return self.reason_for_a_blow_out_of_reach(manoeuvre),
                damage if damage >= foe.constitution() => "At this range it finishes him".to_owned(),
                damage => format!("At this range it takes {damage} of his {}", foe.constitution()),
            };
            return match his_mix[guard] * rules.dodge_chance(&foe) {
                0.0 => format!("{effect}, and he will not dodge it."),
                dodged => format!("{effect}, and he dodges it {} of the time.", percent(dodged, 0)),
            };
        }
        if let Some(blow) = Manoeuvre::ALL.into_iter().find(|blow| blow.guard() == Some(manoeuvre)) {
            if his_mix[blow] <= SLIGHT {
                return WAITS.to_owned();
            }
            let riposte = match rules.riposte(&you, range) {
                0 => String::new(),
                damage => format!(", to riposte for {damage}"),
            };
            let (blow, thrown) = (self.narrator.manoeuvre(blow), percent(his_mix[blow], 0));
            let stopped = percent(rules.dodge_chance(&you), 0);
            return format!("He plays {blow} {thrown} of the time here, and you stop {stopped} of those{riposte}.");
        }
        let hardest = |range| {
            [you, foe].map(|striker| {
                Manoeuvre::ALL.map(|blow| rules.damage(&striker, blow, range)).into_iter().fold(0, u32::max)
            })
        };
        let he_stands = PerSide { you: manoeuvre, foe: Manoeuvre::Parry };
        let next = Exchange::new(rules, &PerSide { you, foe }, range, he_stands).range;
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

    fn reason_for_a_blow_out_of_reach(&self, blow: Manoeuvre) -> String {
        let (fighters, his_mix) = (PerSide::from_fn(|side| self.bout.fighter(side)), &self.analysis.foe_mix);
        let walks_into_it = played(his_mix).into_iter().find_map(|foe| {
            let exchange = Exchange::new(self.bout.rules(), &fighters, self.bout.range(), PerSide { you: blow, foe });
            let (step, taken, damage) = (self.narrator.manoeuvre(foe), percent(his_mix[foe], 0), exchange.blows.you);
            (damage > 0).then(|| {
                format!("It does nothing here, but he plays {step} {taken} of the time, and then it takes {damage}.")
            })
        });
        walks_into_it.unwrap_or_else(|| WAITS.to_owned())
    }

    fn values(&self) -> Vec<String> {
        let Analysis { odds, mix, foe_mix, .. } = self.analysis;
        let names = PerManoeuvre::from_fn(|manoeuvre| self.narrator.manoeuvre(manoeuvre));
        let width = names.iter().map(|(_, name)| name.width()).fold(0, usize::max);
        let line = |name: &str, [value, yours, his]: [&str; 3]| {
            format!("{} {value:>7} {yours:>10} {his:>9}", pad(name, width))
        };
        let heading = line("", [if odds.measure == Measure::Win { "win" } else { "score" }, "best play", "he plays"]);
        let rows = names.iter().map(|(manoeuvre, name)| {
            line(
                name,
                [&percent(odds.values[manoeuvre], 1), &percent(mix[manoeuvre], 0), &percent(foe_mix[manoeuvre], 0)],
            )
        });
        std::iter::once(heading).chain(rows).collect()
    }
}
