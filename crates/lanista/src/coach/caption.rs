//! The words on a move's button: what it does, what it beats and what beats it.
//!
//! Unless the rules give their own, they are worked out by comparing the move with each reply that the other side has.

use super::effect::{Forecaster, SAME, mean, uncapitalised};
use crate::Side;
use crate::duel::{Branch, Forecast, LARGEST, Meaning, Outcome};
use crate::text::{capitalised, listed};

const MOST_NAMED: usize = 3;
const NO_USE: &str = "no use now";

/// What a move does, and the replies against which it does just that.
type Group = (Forecast, Vec<usize>);

#[derive(Default)]
pub(crate) struct Caption {
    pub(crate) forecast: Forecast,
    /// Such as `loses to PARRY, BASH`.
    pub(crate) risk: String,
}

impl Forecaster<'_> {
    /// The caption of a move. It is empty where listing the outcomes would take too long.
    pub(crate) fn caption(&mut self, chosen: usize) -> Caption {
        let (rules, foe) = (self.bout.rules(), &self.narrator.names.foe);
        let own = rules.commentary().forecast(&self.bout.situation(), self.side, chosen, foe);
        let caption = own
            .map(|forecast| Caption { forecast, risk: String::new() })
            .or_else(|| self.derived(chosen))
            .unwrap_or_default();
        match rules.outline().moves[chosen].caption.clone() {
            Some(brief) => Caption { forecast: Forecast { brief, ..caption.forecast }, risk: String::new() },
            None => caption,
        }
    }

    /// A caption worked out from the move's outcomes.
    fn derived(&mut self, chosen: usize) -> Option<Caption> {
        let mut replies: Vec<_> = self.bout.available(!self.side).ok()?.iter().collect();
        replies.retain(|&reply| !self.gives_up(reply));
        if replies.is_empty() {
            return Some(Caption { forecast: self.against(chosen, None)?, risk: String::new() });
        }
        // The replies, in groups against which the move does the same. The largest is first.
        let mut groups = Vec::<Group>::new();
        for &reply in &replies {
            let forecast = self.against(chosen, Some(reply))?;
            match groups.iter_mut().find(|(known, _)| *known == forecast) {
                Some((_, group)) => group.push(reply),
                None => groups.push((forecast, vec![reply])),
            }
        }
        groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.len()));
        let verdicts: Vec<_> = replies.iter().map(|&reply| (reply, self.better(chosen, reply))).collect();
        let won_by = |side: Side| -> Vec<_> {
            verdicts.iter().filter(|(_, better)| *better == Some(side)).map(|&(reply, _)| reply).collect()
        };
        let (beats, mut loses_to) = (won_by(self.side), won_by(!self.side));
        // A guard that lessens a blow is not beaten by it, though some gets through.
        loses_to.retain(|&reply| !self.softens(chosen, reply));
        let summary = self.summary(chosen, &groups, &replies, &beats, &loses_to);
        // If the budget ran out, some replies were never compared, and a caption drawn from the rest would mislead.
        let (brief, risk) = match &groups[..] {
            _ if !self.is_spent() => (summary, self.phrase("loses to", &loses_to)),
            [(only, _)] => (only.brief.clone(), String::new()),
            _ => Default::default(),
        };
        Some(Caption { forecast: Forecast { effect: self.effect(&groups), brief }, risk })
    }

    /// The brief for all replies together. If nothing holds for all of them, it says what holds for more than half.
    fn summary(
        &mut self,
        chosen: usize,
        groups: &[Group],
        replies: &[usize],
        beats: &[usize],
        loses_to: &[usize],
    ) -> String {
        let (usual, against) = &groups[0];
        if groups.len() == 1 && !usual.brief.is_empty() {
            return usual.brief.clone();
        }
        let brief = self.brief(chosen, replies, beats, loses_to);
        let is_mostly_so = brief.is_empty() && !usual.brief.is_empty() && 2 * against.len() > replies.len();
        if is_mostly_so { format!("mostly {}", usual.brief) } else { brief }
    }

    /// Whether a reply takes its maker out of the fight whatever is played, and so says nothing of any move.
    fn gives_up(&mut self, reply: usize) -> bool {
        let (other, lives) = (!self.side, self.bout.position.lives);
        let is_out = |branch: &Branch| {
            branch.wounds[other] >= lives[other] || branch.ending.is_some_and(|ending| ending != Outcome::won_by(other))
        };
        self.listed(None, Some(reply)).is_some_and(|branches| branches.iter().all(is_out))
    }

    fn phrase(&self, verb: &str, moves: &[usize]) -> String {
        let labels: Vec<_> = moves.iter().map(|&index| self.narrator.r#move(index)).collect();
        match labels.len() {
            0 => String::new(),
            1..=MOST_NAMED => format!("{verb} {}", labels.join(", ")),
            count => format!("{verb} {count} moves"),
        }
    }

    /// A sentence for each group. The largest group is the usual case, so its replies are not named.
    fn effect(&self, groups: &[Group]) -> String {
        let sentence = |(place, (forecast, replies)): (usize, &Group)| {
            let named = listed(replies.iter().map(|&reply| self.narrator.r#move(reply)));
            match (place, forecast.effect.is_empty()) {
                (0, true) => None,
                (0, false) => Some(capitalised(&forecast.effect)),
                (_, true) => Some(format!("Against {named}: nothing")),
                (_, false) => Some(format!("Against {named}: {}", uncapitalised(&forecast.effect))),
            }
        };
        groups.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(". ")
    }

    /// The brief of a move whose effect depends on the reply. A blow is described by the harm that it does, leaving out
    /// the replies that both stop it and beat it, since the risk names those. Any other move is described by what it
    /// does unopposed, or else as a guard.
    fn brief(&mut self, chosen: usize, replies: &[usize], beats: &[usize], loses_to: &[usize]) -> String {
        let is_a_blow = self.harm(chosen, None).is_some_and(|[_, most]| (1..LARGEST).contains(&most));
        let mut landing = Vec::new();
        for &reply in replies.iter().filter(|_| is_a_blow) {
            landing.extend(self.harm(chosen, Some(reply)).filter(|[_, most]| *most > 0 || !loses_to.contains(&reply)));
        }
        let span = landing.into_iter().reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]);
        match span {
            Some([0, most @ 1..LARGEST]) => format!("takes up to {most}"),
            Some([least @ 1..LARGEST, most]) if least == most => format!("takes {most}"),
            Some([least @ 1..LARGEST, most @ 1..LARGEST]) => format!("takes {least}–{most}"),
            _ => self
                .of_itself(chosen, replies, loses_to)
                .unwrap_or_else(|| self.as_a_guard(chosen, replies, beats, loses_to)),
        }
    }

    /// What it beats or softens, or that it is of no use.
    fn as_a_guard(&mut self, chosen: usize, replies: &[usize], beats: &[usize], loses_to: &[usize]) -> String {
        let softened: Vec<_> = replies.iter().copied().filter(|&reply| self.softens(chosen, reply)).collect();
        let mut others =
            replies.iter().filter(|reply| !loses_to.contains(reply)).map(|&reply| Some(reply)).chain([None]);
        match () {
            () if !beats.is_empty() => self.phrase("beats", beats),
            () if softened.is_empty() && others.all(|reply| self.is_idle(chosen, reply)) => NO_USE.to_owned(),
            () => self.phrase("softens", &softened),
        }
    }

    /// What the move does unopposed, provided that it does the same against every reply that it does not lose to.
    fn of_itself(&mut self, chosen: usize, replies: &[usize], loses_to: &[usize]) -> Option<String> {
        let own = self.against(chosen, None)?.brief;
        let mut others = replies.iter().filter(|reply| !loses_to.contains(reply));
        let holds =
            |&reply: &usize| self.against(chosen, Some(reply)).is_some_and(|forecast| forecast.brief.starts_with(&own));
        (!own.is_empty() && others.all(holds)).then_some(own)
    }

    /// Whether the reply does less harm against it, on the mean, than against no move.
    fn softens(&mut self, chosen: usize, reply: usize) -> bool {
        let (side, both) = (self.side, self.listed(Some(chosen), Some(reply)).zip(self.listed(None, Some(reply))));
        let harm = |branch: &Branch| branch.wounds[side];
        both.is_some_and(|(with, without)| mean(&with, &harm) < mean(&without, &harm) - SAME)
    }

    /// Whether the turn would go just the same with no move.
    fn is_idle(&mut self, chosen: usize, reply: Option<usize>) -> bool {
        let gauges = &self.bout.rules().outline().gauges;
        let counts = |index: &usize| !matches!(gauges[*index].meaning, Meaning::LastMove { read_by_rules: false });
        let is_alike = |(one, other): (&Branch, &Branch)| {
            (one.chance, one.wounds, one.ending) == (other.chance, other.wounds, other.ending)
                && (0..gauges.len()).filter(counts).all(|index| one.gauges[index] == other.gauges[index])
        };
        let both = self.listed(Some(chosen), reply).zip(self.listed(None, reply));
        both.is_some_and(|(with, without)| with.len() == without.len() && with.iter().zip(without.iter()).all(is_alike))
    }
}
