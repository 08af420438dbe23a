//! All the bouts between some rolled fighters, in groups that one model can solve.

use super::budget::{self, Meter};
use super::cores::map_all;
use super::estimate::Opponent;
use super::exact::Matchup;
use super::model::opening::openings;
use super::model::sharing::Sharing;
use super::model::{Model, Query, State};
use super::terms::Terms;
use crate::duel::{Fighter, Player, Rolls};
use crate::{PerSide, Result, Side};

/// A group of your fighters against a group of foes.
pub(super) struct Meeting {
    pub(super) matchup: Matchup,
    pub(super) model: Model,
    pub(super) starts: Vec<Start>,
}

/// One way in which a bout can begin.
pub(super) struct Start {
    pub(super) state: State,
    /// Which of yours against which of the foes it belongs to, counted row by row, and its chance there.
    pub(super) cell: usize,
    pub(super) chance: f64,
}

impl Meeting {
    pub(super) fn queries(&self) -> Vec<Query> {
        self.starts.iter().map(|start| Query::asked(start.state, 0)).collect()
    }
}

/// One roll of a fighter.
struct Rolled {
    fighter: Fighter,
    chance: f64,
    /// His part of a cell's number. Yours gives the start of the row, and the foe's the column.
    cell: usize,
}

impl Terms {
    /// Does the `work` for each meeting of one of `yours` with one of `foes`. Each of those is a list of opponents of
    /// whom one is drawn, and the lists differ only in their fighters.
    pub(super) fn meetings<T: Send>(
        &self,
        yours: &[&Rolls],
        foes: &[&[Opponent]],
        meter: &Meter<'_>,
        work: impl Fn(Meeting) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (drawn, mut done) = (foes[0].len(), Vec::new());
        for place in 0..drawn {
            let (his, players): (Vec<_>, _) = (
                foes.iter().map(|foes| &foes[place].rolls).collect(),
                PerSide { you: self.tactic, foe: foes[0][place].player },
            );
            for (you, foe) in yours.iter().map(|&you| (you, his[0])).chain(his[1..].iter().map(|&foe| (yours[0], foe)))
            {
                let largest =
                    self.matchup(PerSide { you: you.greatest().clone(), foe: foe.greatest().clone() }, players);
                self.check_rolls(PerSide { you, foe }, largest.work()?, meter)?;
            }
            let rolled = PerSide { you: roll_all(yours, foes.len(), 1.0), foe: roll_all(&his, 1, 1.0 / drawn as f64) };
            done.extend(Sharing::default().find(|sharing| self.meet(&rolled, players, sharing, meter, &work))?);
        }
        Ok(done)
    }

    fn meet<T: Send>(
        &self,
        rolled: &PerSide<Vec<Rolled>>,
        players: PerSide<Player>,
        sharing: &Sharing,
        meter: &Meter<'_>,
        work: &(impl Fn(Meeting) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        let outline = self.rules.outline();
        let groups =
            PerSide::from_fn(|side| sharing.groups(outline, side, rolled[side].iter().map(|each| &each.fighter)));
        let count = groups.you.len() as f64 * groups.foe.len() as f64;
        budget::check_bouts(count, meter)?;
        let pairs: Vec<_> =
            groups.you.iter().flat_map(|you| groups.foe.iter().map(move |foe| PerSide { you, foe })).collect();
        let matchup = |pair| {
            let matchup = Matchup::of_groups(&self.rules, sharing, pair, players).with_slips(self.slips);
            matchup.starting_on(self.turn).within(self.limit_against(players.foe)).one_of(count)
        };
        meter.take_on(pairs.iter().map(|&pair| matchup(pair).work()).sum::<Result<f64>>()?)?;
        map_all(pairs, |pair| {
            let (matchup, member) =
                (matchup(pair), |side: Side, index: usize| &rolled[side][pair[side].members[index]]);
            let mut model = matchup.model();
            let fighters = |side: Side| (0..pair[side].members.len()).map(move |index| &member(side, index).fighter);
            let openings = openings(&mut model, fighters(Side::You), fighters(Side::Foe), &self.presets, meter)?;
            let starts = openings.iter().map(|opening| {
                let [you, foe] = Side::BOTH.map(|side| member(side, opening.members[side]));
                Start {
                    state: opening.state,
                    cell: you.cell + foe.cell,
                    chance: you.chance * foe.chance * opening.chance,
                }
            });
            work(Meeting { starts: starts.collect(), matchup, model })
        })
    }
}

/// Every roll of each of `all`, who are a `stride` of cells apart, and are each met with this `chance`.
fn roll_all(all: &[&Rolls], stride: usize, chance: f64) -> Vec<Rolled> {
    let of_one = |(place, rolls): (usize, &&Rolls)| {
        rolls.all().into_iter().map(move |(fighter, own)| Rolled {
            fighter,
            chance: chance * own,
            cell: place * stride,
        })
    };
    all.iter().enumerate().flat_map(of_one).collect()
}
