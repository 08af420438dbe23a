//! Follows a solved career forward: the chance of getting past each bout, and what is left on entering the next.

use std::collections::BTreeMap;

use super::Career;
use super::backward::Settled;
use super::stage::{Stage, meets_limit};
use crate::Result;
use crate::duel::{Gauges, Outcome};
use crate::odds::Measure;
use crate::odds::cores::map_all;
use crate::odds::exact::flow::{Flow, Passage};
use crate::odds::exact::plan::Plan;
use crate::odds::exact::value::Objective;
use crate::odds::exact::victory::Victory;
use crate::odds::ledger::Ledger;
use crate::odds::model::sharing::Group;

/// The chance of each entrant, by the turns that the career has lasted. Where those do not matter, they are 0.
type Entering = BTreeMap<u32, Vec<f64>>;

/// The chance of each way to win: what is left of the attributes and of life, and the turns that the career has lasted.
type Wins = BTreeMap<(Gauges, i32), BTreeMap<u32, f64>>;

impl Career<'_> {
    /// `weights` are the chances of those who enter the first bout.
    pub(super) fn follow(&self, settled: &Settled, weights: &[f64]) -> Result<Ledger> {
        let (outline, tactic) = (self.terms.rules.outline(), self.terms.tactic);
        let (mut ledger, mut entering) = (Ledger::new(outline), Entering::from([(0, weights.to_vec())]));
        for (place, stage) in self.stages.iter().enumerate() {
            let next = self.stages.get(place + 1).zip(settled.planned.get(place + 1));
            let recovered = next.map(|(_, planned)| stage.interludes.worths(planned, planned, tactic));
            let by_group = map_all(stage.groups.iter().enumerate(), |(index, group)| {
                let victory = recovered.as_ref().map(|next| self.victory(group, &stage.wins[index], next));
                self.wins_of(stage, group, victory.as_ref(), &entering, settled.horizon)
            })?;
            let Some((next, planned)) = next else {
                let won = by_group.iter().flat_map(Wins::values).flat_map(BTreeMap::values).sum();
                ledger.pass(outline, place, None, won);
                break;
            };
            let mut rested = BTreeMap::<(u32, usize), f64>::new();
            for (wins, chances) in stage.wins.iter().zip(&by_group) {
                for win in wins {
                    for (&played, chance) in chances.get(&(win.gauges.clone(), win.life)).into_iter().flatten() {
                        let played = if next.is_clocked { played } else { 0 };
                        win.recovered
                            .iter()
                            .for_each(|&(who, own)| *rested.entry((played, who)).or_default() += chance * own);
                    }
                }
            }
            entering.clear();
            for ((played, who), chance) in rested {
                let chances = entering.entry(played).or_insert_with(|| vec![0.0; next.entrants.len()]);
                stage.interludes.send_on((who, chance), planned.row(played), tactic, chances);
            }
            for (index, entrant) in next.entrants.iter().enumerate() {
                ledger.pass(outline, place, Some(entrant), entering.values().map(|chances| chances[index]).sum());
            }
        }
        Ok(ledger)
    }

    fn wins_of(
        &self,
        stage: &Stage,
        group: &Group,
        victory: Option<&Victory>,
        entering: &Entering,
        horizon: u32,
    ) -> Result<Wins> {
        let (outline, mut wins) = (self.terms.rules.outline(), Wins::new());
        let objective = Objective { victory, with_slips: victory, ..Objective::new(Measure::Win, 0.0) };
        for rival in &stage.rivals {
            let (matchup, mut model, openings, queries) = self.opened(stage, group, rival)?;
            for (span, entered) in stage.sweeps(&matchup, horizon) {
                let mut starts = Vec::new();
                for (played, chances) in entering.range(entered.start..entered.end.max(entered.start)) {
                    starts.extend(openings.iter().map(|opening| {
                        let both = chances[group.members[opening.members.you]] * rival.members[opening.members.foe].1;
                        (opening.state, played - span.start, both * opening.chance)
                    }));
                }
                starts.retain(|(.., chance)| *chance > 0.0);
                if starts.is_empty() {
                    continue;
                }
                let plan = if matchup.is_steady() && !stage.is_clocked {
                    Plan::steady(&matchup, &mut model, &queries, objective, self.meter)?
                } else {
                    let turns = (span.clone(), span.len() as u32);
                    Plan::by_turn(&matchup, &mut model, &queries, objective, turns, self.meter)?
                };
                let flow = Flow::new(&matchup, &mut model, &plan, self.meter);
                flow.after(span.start, meets_limit(&matchup, horizon)).run(starts, |passage, chance| {
                    if let Passage::End { gauges, lives, outcome: Some(Outcome::Win), played } = passage {
                        let by_turn = wins.entry((Victory::key(outline, gauges), lives.you)).or_default();
                        *by_turn.entry(span.start + played).or_default() += chance;
                    }
                })?;
            }
        }
        Ok(wins)
    }
}
