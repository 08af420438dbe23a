//! One strongly connected component, on its own: its members, their actions, and where those lead.

use std::ops::Range;

use crate::Side;
use crate::odds::TIE;
use crate::odds::exact::lanes::add_lanes;

/// What comes of playing on from a state by some policy. All of them are summed side by side.
pub(super) type Figures = [f64; 8];
pub(super) const WORTH: usize = 0;
/// While a policy is evaluated, the chance of which it is not yet known where it leaves the component.
pub(super) const UNKNOWN: usize = 1;
/// The chance that the bout never ends. Lanes 2 to 5 are those of a win, a loss, a double death and an escape.
pub(super) const NEVER_ENDS: usize = 6;
/// The expected turns, not counting those of a stand-off.
pub(super) const LENGTH: usize = 7;

/// The last six of the [`Figures`].
pub(super) type Report = [f64; 6];

#[inline(always)]
pub(super) fn figures(worth: f64, &[win, loss, both_die, escape, never_ends, length]: &Report) -> Figures {
    [worth, 0.0, win, loss, both_die, escape, never_ends, length]
}

#[inline(always)]
pub(super) fn report(&[_, _, rest @ ..]: &Figures) -> Report {
    rest
}

/// The figures of a bout that never ends, and is worth so much.
pub(super) fn stand_off(worth: f64) -> Figures {
    figures(worth, &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0])
}

/// The figures of an action that is repeated until it `leaves` its state, from the `sums` over where it goes then.
#[inline(always)]
pub(super) fn on_leaving(mut sums: Figures, leaves: f64, turns: f64, endless: f64) -> Figures {
    sums[LENGTH] += turns;
    if leaves == 1.0 {
        sums
    } else if leaves > 0.0 {
        sums.map(|sum| sum / leaves)
    } else {
        stand_off(endless)
    }
}

/// Whether one play is less likely never to end than another, or else is expected to end sooner.
#[inline]
pub(super) fn is_shorter(one: &Figures, other: &Figures) -> bool {
    match other[NEVER_ENDS] - one[NEVER_ENDS] {
        less if less.abs() > TIE => less > 0.0,
        _ => one[LENGTH] < other[LENGTH] * (1.0 - TIE) - TIE,
    }
}

/// One choice in a member's state. A transition back to the same state is divided out, as if the choice were repeated
/// until it leads elsewhere.
#[derive(Clone, Debug)]
pub(super) struct Action {
    /// The chance that it leaves the component.
    pub(super) exit: f64,
    /// Its turns, and the figures of the states that it leaves for, each weighted by its chance.
    pub(super) reward: Figures,
    links: Range<usize>,
}

/// The action of each member.
pub(super) type Policy = Vec<usize>;

/// The figures of each member, and how far any worth may be from the truth.
pub(super) type Evaluation = (Vec<Figures>, f64);

#[derive(Debug, Default)]
pub(super) struct Component {
    /// What a bout that never ends is worth.
    pub(super) endless: f64,
    /// For each member: where his actions end, and who chooses among them. You want the worth high, and the foe low.
    members: Vec<(usize, Side)>,
    pub(super) actions: Vec<Action>,
    /// The transitions to other members: to which, and how likely.
    links: Vec<(u32, f64)>,
}

impl Component {
    pub(super) fn clear(&mut self, endless: f64) {
        self.endless = endless;
        self.members.clear();
        self.actions.clear();
        self.links.clear();
    }

    #[inline(always)]
    pub(super) fn add_link(&mut self, member: usize, chance: f64) {
        self.links.push((member as u32, chance));
    }

    /// Ends an action that takes so many `turns`. It leaves with the chance `exit`, for figures with these weighted `sums`.
    /// Whatever chance it has not been given is that of staying.
    #[inline]
    pub(super) fn end_action(&mut self, exit: f64, sums: Figures, turns: f64) {
        let links = self.actions.last().map_or(0, |action| action.links.end)..self.links.len();
        let leaves = exit + self.links[links.clone()].iter().map(|(_, chance)| chance).sum::<f64>();
        let scale = 1.0 / leaves;
        self.links[links.clone()].iter_mut().for_each(|(_, chance)| *chance *= scale);
        let exit = if leaves > 0.0 { exit / leaves } else { 1.0 };
        self.actions.push(Action { exit, reward: on_leaving(sums, leaves, turns, self.endless), links });
    }

    pub(super) fn end_member(&mut self, chooser: Side) {
        self.members.push((self.actions.len(), chooser));
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub(super) fn actions_of(&self, member: usize) -> Range<usize> {
        member.checked_sub(1).map_or(0, |earlier| self.members[earlier].0)..self.members[member].0
    }

    /// The members in which `side` has a choice.
    pub(super) fn choices_of(&self, side: Side) -> impl Iterator<Item = usize> + '_ {
        (0..self.len()).filter(move |&member| self.chooser(member) == side && self.actions_of(member).len() > 1)
    }

    #[inline(always)]
    pub(super) fn chooser(&self, member: usize) -> Side {
        self.members[member].1
    }

    /// 1 where more worth is better for the chooser, and -1 where less is.
    #[inline(always)]
    pub(super) fn sign(&self, member: usize) -> f64 {
        if self.chooser(member) == Side::You { 1.0 } else { -1.0 }
    }

    #[inline(always)]
    pub(super) fn links(&self, action: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        self.links[self.actions[action].links.clone()].iter().map(|&(member, chance)| (member as usize, chance))
    }

    /// The figures of taking `action` once, and then getting those of the member that it leads to.
    #[inline(always)]
    pub(super) fn look_ahead(&self, action: usize, figures: &[Figures]) -> Figures {
        self.links(action)
            .fold(self.actions[action].reward, |sums, (other, chance)| add_lanes(sums, chance, figures[other]))
    }

    /// How much better `action` is for the chooser than what `member` gets now. It sums differences, which keep
    /// their digits where neighbours are worth nearly the same.
    #[inline]
    pub(super) fn advantage(&self, member: usize, action: usize, figures: &[Figures]) -> f64 {
        let (own, Action { exit, reward, .. }) = (figures[member][WORTH], &self.actions[action]);
        let within: f64 = self.links(action).map(|(other, chance)| chance * (figures[other][WORTH] - own)).sum();
        self.sign(member) * (within + (reward[WORTH] - exit * own))
    }
}
