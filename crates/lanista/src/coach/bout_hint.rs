//! The hint on a move in a fight. The solver values each move, and this puts the result into words: first a nudge, then
//! the best move with its reason, and last a table of every move.

use unicode_width::UnicodeWidthStr;

use super::effect::{Forecaster, uncapitalised};
use super::{Hint, HintStep, assumed_perfect};
use crate::duel::{Advice, Bout, Mix, Moves, Narrator, Player};
use crate::odds::{Analysis, Measure, Meter, Study, WORK_OF_A_MOVE, study_turns};
use crate::text::{capitalised, one_or_other, pad, percent};
use crate::{PerSide, Result, Side};

/// A share of a mix, or a difference in value, too small to mention.
const SLIGHT: f64 = 0.005;

struct Coach<'a> {
    bout: &'a Bout,
    narrator: &'a Narrator,
    opponent: Player,
    study: &'a Study,
    analysis: &'a Analysis,
    labels: Vec<String>,
    /// The moves that are as good as the best, but leave less life.
    wasteful: Moves,
}

/// `opponent` is `None` for a foe whose habit is not known.
pub(crate) fn bout_hint(bout: &Bout, opponent: Option<Player>, narrator: &Narrator, step: HintStep) -> Result<Hint> {
    let assumed = opponent.unwrap_or(Player::Perfect);
    let mut study = study_turns(std::slice::from_ref(bout), assumed, &Meter::within(WORK_OF_A_MOVE))?.swap_remove(0);
    let wasteful = study.spare_life(bout, &Meter::within(WORK_OF_A_MOVE / 4.0));
    let analysis = study.analysis(bout.rules().outline());
    let coach = Coach {
        bout,
        narrator,
        opponent: assumed,
        study: &study,
        analysis: &analysis,
        labels: narrator.moves(),
        wasteful,
    };
    let mut sentences = match (step, study.best()) {
        (HintStep::Nudge, Some(best)) => vec![coach.odds(), coach.expectation(best), coach.nudge(best)],
        (HintStep::Move, Some(best)) => vec![coach.advice(best), coach.odds()],
        _ => vec![coach.odds()],
    };
    sentences.extend(opponent.is_none().then(|| assumed_perfect(narrator)));
    match study.value().margin {
        Some(_) => {
            sentences.push("This fight is too large to solve, so this is the strongest play that was found.".to_owned())
        }
        None => sentences.extend(analysis.odds.notices.iter().cloned()),
    }
    sentences.retain(|sentence| !sentence.is_empty());
    let (table, tells_the_move) =
        (if step == HintStep::Values { coach.values() } else { Vec::new() }, step > HintStep::Nudge);
    let best = study.best().filter(|_| tells_the_move).map(|best| bout.rules().outline().moves[best].name.clone());
    Ok(Hint {
        step,
        text: sentences.join(" "),
        table,
        best,
        analysis: tells_the_move.then_some(analysis),
        ..Hint::default()
    })
}

/// The moves with more than a slight share, the likeliest first.
fn played(mix: &Mix) -> Vec<usize> {
    let mut played: Vec<_> = (0..mix.shares().len()).filter(|&index| mix[index] > SLIGHT).collect();
    played.sort_by(|&a, &b| mix[b].total_cmp(&mix[a]));
    played
}

impl Coach<'_> {
    fn word(&self) -> &str {
        self.bout.rules().outline().move_word()
    }

    fn odds(&self) -> String {
        let (odds, chance) = (&self.analysis.odds, self.study.value());
        match odds.measure {
            Measure::Win => format!("With best play you win {chance} of the time."),
            Measure::Worth if self.bout.rules().outline().has_win_worth => {
                let wins = if chance.is_one_figure() {
                    format!(", and you win {} of the time", odds.chance_of(odds.win))
                } else {
                    String::new()
                };
                format!("With best play this is worth {chance} of the best win{wins}.")
            }
            Measure::Worth if odds.escape < 0.0005 && chance.is_one_figure() => {
                format!("With best play you stay and fight, and win {chance} of the time.")
            }
            Measure::Worth => {
                let [win, escape] = [odds.win, odds.escape].map(|figure| odds.chance_of(figure));
                let shares = if chance.is_one_figure() {
                    format!(": you win {win} of the time, and get away {escape}")
                } else {
                    String::new()
                };
                format!("With best play this is worth {chance} of a win{shares}.")
            }
            Measure::Score => {
                format!(
                    "With best play you score {chance}: you win {}, and half of a draw or a double death counts.",
                    odds.chance_of(odds.win)
                )
            }
        }
    }

    fn shares(&self, mix: &Mix, most: usize) -> String {
        let share = |index: usize| format!("{} {}", self.labels[index], percent(mix[index], 0));
        played(mix).into_iter().take(most).map(share).collect::<Vec<_>>().join(", ")
    }

    fn must_mix(&self) -> bool {
        played(&self.study.mixes.you).len() > 1
    }

    /// What the foe is likely to do now or, if it is not his go, after `best`.
    fn expectation(&self, best: usize) -> String {
        let (mix, when) = match self.next_go(best) {
            _ if !self.study.available.foe.is_empty() => (self.study.mixes.foe.clone(), "here"),
            Some(mix) => (mix, "next"),
            None => return String::new(),
        };
        let [subject, _, owner] = self.narrator.foe_words().map(|word| capitalised(&word));
        let likely = played(&mix);
        match likely[..] {
            [] => String::new(),
            [only] if mix[only] > 1.0 - SLIGHT => format!("{subject} will play {} {when}.", self.labels[only]),
            [first, _, .., last] if mix[first] - mix[last] < SLIGHT => {
                let names = one_or_other(likely.iter().map(|&index| self.labels[index].clone()));
                format!("{subject} may play {names} {when}, each as often.")
            }
            _ => format!("{owner} likeliest moves {when}: {}.", self.shares(&mix, 2)),
        }
    }

    /// Where turns alternate: the foe's mix on his next go, averaged over all that can come of your playing `best`.
    fn next_go(&self, best: usize) -> Option<Mix> {
        let (rules, habit, moves) = (self.bout.rules(), self.opponent.habit()?, PerSide { you: Some(best), foe: None });
        let (mut branches, mut sum) = (Vec::new(), Mix::default());
        rules
            .outcomes(&self.bout.situation(), moves, &mut branches)
            .ok()
            .filter(|()| rules.outline().alternates && branches.len() <= 500)?;
        for branch in branches {
            let (chance, mut next) = (branch.chance, self.bout.clone());
            next.follow(moves, branch);
            let mix = rules.mix(habit, &next.situation(), Side::Foe, next.available(Side::Foe).ok()?).ok()?;
            sum.add(chance, &mix);
        }
        let total: f64 = sum.shares().iter().sum();
        (total > 0.0).then(|| sum.scaled(1.0 / total))
    }

    /// Why `best` is best: in the rules' own words if they have any, and otherwise worked out from the move's outcomes.
    fn reasons(&self, best: usize) -> Advice {
        let his: Vec<_> = (0..self.labels.len()).map(|index| self.study.mixes.foe[index]).collect();
        let own = self.bout.rules().commentary().advise(&self.bout.situation(), best, &his, &self.labels);
        own.unwrap_or_else(|| self.plain_reasons(best))
    }

    fn plain_reasons(&self, best: usize) -> Advice {
        let (mut forecaster, replies) =
            (Forecaster::new(self.bout, self.narrator, Side::You), played(&self.study.mixes.foe));
        let mut effect_against = |reply| uncapitalised(&forecaster.against(best, reply).unwrap_or_default().effect);
        let effects: Vec<_> = replies.iter().map(|&reply| (reply, effect_against(Some(reply)))).collect();
        // A guard is explained by the blow that it stops, even if that is not the likeliest move.
        let telling = effects.iter().find(|(_, effect)| !effect.is_empty());
        let effect = match telling {
            Some((_, effect)) => effect.clone(),
            None if replies.is_empty() => effect_against(None),
            None => String::new(),
        };
        let reason = match telling {
            _ if effect.is_empty() => self.bout.rules().outline().moves[best].help.clone(),
            Some(&(reply, _)) if effects.iter().any(|(_, other)| *other != effect) => {
                let (subject, share) =
                    (capitalised(&self.narrator.foe_words()[0]), percent(self.study.mixes.foe[reply], 0));
                format!(
                    "{subject} will play {} {share} of the time here, and against that it {effect}.",
                    self.labels[reply]
                )
            }
            _ => format!("It {effect}."),
        };
        let thought = match effect {
            _ if effect.contains("gets away") => "Think about whether this fight is worth staying for.",
            _ if effect.contains("gives back") => "Think about how much more you can stand.",
            _ if effect.contains("saves") => "Think about your guard.",
            _ if effect.starts_with("takes") => "Think about how to do most harm.",
            _ => "Think about the turns to come, and not only this one.",
        };
        Advice { thought: thought.to_owned(), reason }
    }

    fn nudge(&self, best: usize) -> String {
        let ([_, him, _], value) = (self.narrator.foe_words(), self.study.value());
        match self.study.available.you {
            yours if yours.len() == 1 => format!("You have only one {} here.", self.word()),
            _ if self.must_mix() => format!("Any one {} could be punished here, so keep {him} guessing.", self.word()),
            yours
                if self.wasteful.is_empty()
                    && yours.iter().all(|index| value.high - self.study.value_of(Some(index)).low < SLIGHT) =>
            {
                "Little hangs on this turn.".to_owned()
            }
            _ => self.reasons(best).thought,
        }
    }

    fn advice(&self, best: usize) -> String {
        if self.must_mix() {
            let ([he, ..], shares) = (self.narrator.foe_words(), self.shares(&self.study.mixes.you, Moves::MOST));
            return format!(
                "Mix at random: {shares}. {} has an answer to any one of them, but none to that mix.",
                capitalised(&he)
            );
        }
        let value = |index: usize| self.study.value_of(Some(index));
        let second = self
            .study
            .available
            .you
            .without(best)
            .iter()
            .reduce(|best, next| if value(next).low > value(best).low { next } else { best });
        let second = second.map_or(String::new(), |second| {
            match (&self.labels[second], 100.0 * (value(best).low - value(second).low)) {
                (name, _) if value(best).margin.is_some() && value(best).lead_over(value(second)) <= 0.0 => {
                    format!("{name} does about as well.")
                }
                (name, points) if value(best).margin.is_some() => {
                    format!("Next best is {name}, about {points:.0} points lower.")
                }
                (name, _) if !value(best).is_proved_to(1) || !value(second).is_proved_to(1) => {
                    format!("Next best may be {name}.")
                }
                (name, ..0.05) if self.wasteful.contains(second) => {
                    format!("{name} wins as often, but you would be hurt more.")
                }
                (name, ..0.05) => format!("{name} does as well."),
                (name, points) => format!("Next best is {name}, {points:.1} points lower."),
            }
        });
        let sentences = [format!("{}.", self.labels[best]), self.reasons(best).reason, second];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn values(&self) -> Vec<String> {
        let Study { available, mixes, measure, .. } = self.study;
        let shown = available.you.union(available.foe);
        let value = |index| {
            if available.you.contains(index) { self.study.value_of(Some(index)).percent(1) } else { String::new() }
        };
        let name_width = shown.iter().map(|index| self.labels[index].width()).fold(0, usize::max);
        let value_width = shown.iter().map(|index| value(index).width()).fold(7, usize::max);
        let line = |name: &str, [value, yours, his]: [&str; 3]| {
            format!("{} {value:>value_width$} {yours:>10} {his:>9}", pad(name, name_width)).trim_end().to_owned()
        };
        let [he, ..] = self.narrator.foe_words();
        let his_heading = if available.foe.is_empty() {
            String::new()
        } else {
            format!("{} plays", if he.width() <= 3 && he != self.narrator.names.foe { &he } else { "foe" })
        };
        let share = |side: Side, index| {
            if available[side].contains(index) { percent(mixes[side][index], 0) } else { String::new() }
        };
        let rows = shown.iter().map(|index| {
            line(&self.labels[index], [&value(index), &share(Side::You, index), &share(Side::Foe, index)])
        });
        std::iter::once(line("", [measure.name(), "best play", &his_heading])).chain(rows).collect()
    }
}
