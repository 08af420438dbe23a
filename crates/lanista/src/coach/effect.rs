//! What a move will do from where a bout stands, in a few words.

use crate::duel::{Bout, Branch, Holder, Meaning, Outcome};
use crate::narrate::Herald;
use crate::text::{one_or_other, percent};
use crate::{PerSide, Side};

/// Listing a turn's outcomes for this is given up after so many steps, since a player waits for it.
const MOST_STEPS: u64 = 500_000;

/// Says what each of a side's moves does.
pub(crate) struct Forecaster<'a> {
    bout: &'a Bout,
    herald: &'a Herald,
    side: Side,
    steps: u64,
}

impl<'a> Forecaster<'a> {
    pub(crate) fn new(bout: &'a Bout, herald: &'a Herald, side: Side) -> Self {
        Self { bout, herald, side, steps: 0 }
    }

    /// What the move usually does, and against which of the other side's it does something else.
    /// It is empty if the move does nothing of itself, or if that would take too long to find.
    pub(crate) fn effect(&mut self, chosen: usize) -> String {
        let mut groups = Vec::<(String, Vec<usize>)>::new();
        for reply in self.bout.available(!self.side).unwrap_or_default().or_pass() {
            let Some(effect) = self.against(chosen, reply) else { return String::new() };
            match groups.iter_mut().find(|(known, _)| *known == effect) {
                Some((_, replies)) => replies.extend(reply),
                None => groups.push((effect, reply.into_iter().collect())),
            }
        }
        groups.sort_by_key(|(effect, replies)| (std::cmp::Reverse(replies.len()), effect.is_empty()));
        let named = |replies: &[usize]| one_or_other(replies.iter().map(|&reply| self.herald.r#move(reply)));
        match &groups[..] {
            [(usual, _)] => usual.clone(),
            [(usual, _), (other, replies)] if usual.is_empty() => {
                format!("Against {}: {}", named(replies), uncapitalised(other))
            }
            [(usual, _), (other, replies)] if other.is_empty() => {
                format!("{usual}, but not against {}", named(replies))
            }
            [(usual, _), others @ ..] if !usual.is_empty() => {
                format!(
                    "{usual}; it differs against {}",
                    named(&others.iter().flat_map(|(_, replies)| replies.clone()).collect::<Vec<_>>())
                )
            }
            [_, others @ ..] => format!(
                "It matters against {}",
                named(&others.iter().flat_map(|(_, replies)| replies.clone()).collect::<Vec<_>>())
            ),
            [] => String::new(),
        }
    }

    fn listed(&mut self, chosen: Option<usize>, reply: Option<usize>) -> Option<Vec<Branch>> {
        let (at, mut branches) = (self.bout.situation(), Vec::new());
        let moves = PerSide::from_fn(|side| if side == self.side { chosen } else { reply });
        let listed = (self.steps < MOST_STEPS).then(|| self.bout.rules().outcomes(&at, moves, &mut branches))?;
        self.steps += at.work();
        listed.ok().map(|()| branches)
    }

    /// What the move adds to all that would happen anyway.
    pub(crate) fn against(&mut self, chosen: usize, reply: Option<usize>) -> Option<String> {
        let (branches, anyway) = (self.listed(Some(chosen), reply)?, self.listed(None, reply).unwrap_or_default());
        let (outline, side) = (self.bout.rules().outline(), self.side);
        let life = self.herald.label_of(&outline.attributes[outline.life].name).to_lowercase();
        let mean = |branches: &[Branch], figure: &dyn Fn(&Branch) -> i32| {
            branches.iter().map(|branch| branch.chance * f64::from(figure(branch))).sum::<f64>()
        };
        let sure = |figure: &dyn Fn(&Branch) -> i32| {
            anyway.first().map(figure).filter(|&first| anyway.iter().all(|branch| figure(branch) == first))
        };
        let mut parts = Vec::new();
        let (his_loss, own_loss) = (|branch: &Branch| branch.wounds[!side], |branch: &Branch| branch.wounds[side]);
        if mean(&branches, &his_loss) > mean(&anyway, &his_loss) + 1e-9 {
            let usual = sure(&his_loss).unwrap_or(0);
            parts.extend(
                amounts(&branches, |branch| his_loss(branch) - usual, &life).map(|amounts| format!("takes {amounts}")),
            );
        }
        if let Some(usual) = sure(&own_loss) {
            parts.extend(
                amounts(&branches, |branch| own_loss(branch) - usual, &life).map(|amounts| format!("costs {amounts}")),
            );
        }
        if mean(&branches, &own_loss) < mean(&anyway, &own_loss) - 1e-9 && !anyway.is_empty() {
            parts.extend(
                amounts(&branches, |branch| -own_loss(branch), &life).map(|amounts| format!("gives back {amounts}")),
            );
        }
        for (index, gauge) in outline
            .gauges
            .iter()
            .enumerate()
            .filter(|(_, gauge)| matches!(gauge.meaning, Meaning::Counter | Meaning::Attribute(_)))
        {
            let (value, usual) =
                (branches[0].gauges[index], sure(&|branch| branch.gauges[index]).unwrap_or(self.bout.gauges()[index]));
            if value != usual && branches.iter().all(|branch| branch.gauges[index] == value) {
                let owner = if gauge.holder == Holder::One(!side) { "their " } else { "" };
                parts.push(format!("{owner}{} to {value}", self.herald.label_of(&gauge.name).to_lowercase()));
            }
        }
        let escape = PerSide { you: Outcome::YouEscape, foe: Outcome::FoeEscapes }[side];
        for (outcome, words) in
            [(Outcome::won_by(side), "wins at once"), (escape, "gets away"), (Outcome::won_by(!side), "loses at once")]
        {
            let ends = |branch: &Branch| i32::from(branch.ending == Some(outcome));
            parts.extend(
                Some(mean(&branches, &ends))
                    .filter(|chance| *chance > mean(&anyway, &ends) + 1e-9)
                    .map(|chance| format!("{words}{}", how_often(chance))),
            );
        }
        Some(capitalised(&parts.join(", ")))
    }
}

/// Such as `4 to 11 hp 65% of the time`, over the branches in which `amount` is above 0.
fn amounts(branches: &[Branch], amount: impl Fn(&Branch) -> i32, unit: &str) -> Option<String> {
    let some = || branches.iter().filter(|branch| amount(branch) > 0);
    let (least, most) = (some().map(&amount).min()?, some().map(&amount).max()?);
    let range = match most {
        crate::duel::LARGEST.. if least == most => "all".to_owned(),
        crate::duel::LARGEST.. => format!("from {least} to all"),
        _ if least == most => least.to_string(),
        _ => format!("{least} to {most}"),
    };
    Some(format!("{range} {unit}{}", how_often(some().map(|branch| branch.chance).sum())))
}

fn how_often(chance: f64) -> String {
    if chance > 1.0 - 1e-9 { String::new() } else { format!(" {} of the time", percent(chance, 0)) }
}

pub(super) fn capitalised(words: &str) -> String {
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
}

pub(super) fn uncapitalised(words: &str) -> String {
    words.chars().take(1).flat_map(char::to_lowercase).chain(words.chars().skip(1)).collect()
}
