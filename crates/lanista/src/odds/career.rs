//! The chance of winning several bouts in a row.
//!
//! A pass forward finds who can enter each bout. A pass backward then solves each, with a win worth the chance of
//! winning the rest. That depends on what is left of the winner and, if it carries over, on the turn number.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::checked::Terms;
use super::equilibrium::Equilibrium;
use super::family::{Family, Kinship};
use super::finding::{Detail, Probe, Stakes};
use super::horizon::{Attempt, PATIENCE, settle};
use super::lanes::add_lanes;
use super::matchup::{Matchup, Method};
use super::opening::{Opening, openings};
use super::ordered::Ordered;
use super::rest::{self, Rest, Spread};
use super::sweep::{Clock, Sweep};
use super::work::{self, Meter, map_all};
use super::worth::{UNKNOWN, Victory, Worth};
use super::{CareerOdds, Chance, Effort, Measure, bound_notice, limit_notices, reach};
use crate::duel::{Fighter, Gauges, Outcome, Player};
use crate::{Error, ErrorKind, PerSide, Result, Side};

const MOST_BOUTS: u32 = 1000;

/// Bouts are seldom all long, so each further one needs only this share of the horizon that it would alone.
const FURTHER_BOUT: f64 = 0.3;

/// Foes are solved this many at a time, so that their answers never take much memory.
const BATCH: usize = 32;

/// For each bout, all who can enter it and the chance of each from there on. A later bout's chances are given as if
/// no turn had yet been played.
pub(super) type Entrants = Vec<Vec<(Fighter, Chance)>>;

pub(super) struct Career<'a> {
    /// Whether a winner is taken to end with any life, which spares a search for those that he can.
    takes_every_life: bool,
    terms: &'a Terms,
    kinship: &'a Kinship,
    meter: &'a Meter<'a>,
    stages: Vec<Stage>,
}

/// One bout of the career.
struct Stage {
    is_first: bool,
    /// All who can enter it, and their families.
    entrants: Vec<Fighter>,
    families: Vec<Family>,
    rivals: Vec<Rival>,
    /// For each family, how one of them can stand after a win. It is empty in the last bout.
    wins: Vec<Vec<Win>>,
    rest: Rest,
    /// The turns that can have been played before it.
    starts: Range<u32>,
    /// Whether the turns played before it matter, here or later.
    is_clocked: bool,
}

/// A family of foes.
struct Rival {
    family: Family,
    player: Player,
    /// Each member, with the chance that he is the foe.
    members: Vec<(Fighter, f64)>,
}

struct Win {
    /// What is left of the attributes that a bout can change, and of life.
    gauges: Gauges,
    life: i32,
    recovered: Spread,
}

impl<'a> Career<'a> {
    pub(super) fn solve(terms: &Terms, bouts: u32, effort: Effort, meter: &Meter<'_>) -> Result<CareerOdds> {
        terms.check_rolls(PerSide { you: &terms.you, foe: &terms.you.greatest().clone().into() }, 0.0)?;
        let (entrants, weights): (Vec<_>, Vec<_>) = terms.you.all().into_iter().unzip();
        let ((chances, mut notices), mut mean) =
            (Self::of_each(terms, &entrants, bouts, effort, meter)?, Chance::default());
        weights.into_iter().zip(&chances[0]).for_each(|(weight, &(_, chance))| mean.add(weight, chance));
        let chance = Chance::new(mean.low, mean.error_bound());
        notices.extend(bound_notice(chance.error_bound()));
        let training = terms.rules.outline().training.clone();
        Ok(CareerOdds { win: chance.low, error_bound: chance.error_bound(), bouts, training, notices })
    }

    /// The chance of each of `entrants`, and what to say of the turn limit.
    pub(super) fn of_each(
        terms: &Terms,
        entrants: &[Fighter],
        bouts: u32,
        effort: Effort,
        meter: &Meter<'_>,
    ) -> Result<(Entrants, Vec<String>)> {
        if !(1..=MOST_BOUTS).contains(&bouts) {
            return Err(Error::invalid(format!("the number of bouts must be from 1 to {MOST_BOUTS}, not {bouts}")));
        }
        if let Some(rungs) =
            Some(terms.rules.outline().ladder.len()).filter(|rungs| (1..bouts as usize).contains(rungs))
        {
            return Err(Error::invalid(format!(
                "the ladder of these rules has {rungs} foes, so a career cannot have {bouts} bouts"
            )));
        }
        let outline = terms.rules.outline();
        let solve = |takes_every_life| {
            let kinship = Kinship::default();
            kinship.find(|kinship| {
                let mut career = Career { takes_every_life, terms, kinship, meter, stages: Vec::new() };
                career.plan(entrants.to_vec(), bouts as usize)?;
                career.settle(effort)
            })
        };
        let only_life_changes = outline.attribute_gauges(Side::You).next().is_none();
        match solve(only_life_changes) {
            // The cause may be a life with which no one can really win.
            Err(error) if only_life_changes && !outline.life_has_no_cap && error.kind() != ErrorKind::Cancelled => {
                solve(false)
            }
            answer => answer,
        }
    }

    fn plan(&mut self, mut entrants: Vec<Fighter>, bouts: usize) -> Result<()> {
        let (rules, outline) = (&self.terms.rules, self.terms.rules.outline());
        let (mut starts, mut boards, mut least_steps) = (0..1_u32, 0.0, 0.0);
        for wins in 0..bouts {
            // Recovery heals against the full life.
            let families = match wins + 1 < bouts && !outline.life_has_no_cap {
                true => Kinship::by_full_life().families(outline, Side::You, entrants.iter()),
                false => self.kinship.families(outline, Side::You, entrants.iter()),
            };
            let rivals = self.rivals(wins)?;
            let mut stage = Stage {
                is_first: wins == 0,
                entrants,
                families,
                rivals,
                wins: Vec::new(),
                rest: Rest::default(),
                starts,
                is_clocked: false,
            };
            boards += stage.families.len() as f64 * stage.rivals.len() as f64;
            work::check_builds(boards, 0.0)?;
            let (mut soonest, mut latest) = (u32::MAX, 0);
            for (family, rival) in stage.pairs() {
                let matchup = self.matchup(&stage, family, rival);
                // Refused here, a career that is too long never fills memory with its entrants.
                least_steps += matchup.steps()?;
                work::check_steps(least_steps, self.meter.most())?;
                let hardest = rules
                    .extras()
                    .pace(&matchup.setting.fighters, Side::You)
                    .map_or(u32::MAX, |pace| pace.hardest.max(1));
                let weakest =
                    rival.members.iter().map(|(foe, _)| foe.now[outline.life].unsigned_abs()).min().unwrap_or(1);
                (soonest, latest) =
                    (soonest.min(weakest.div_ceil(hardest)), latest.max(matchup.limit.unwrap_or(u32::MAX)));
            }
            if wins + 1 < bouts {
                self.find_wins(&mut stage)?;
            }
            (entrants, starts) =
                (stage.rest.entrants(), stage.starts.start + soonest..stage.starts.end.saturating_add(latest));
            self.stages.push(stage);
            if entrants.is_empty() && wins + 1 < bouts {
                // This bout cannot be won, so there is no other.
                entrants = vec![self.terms.you.greatest().clone()];
            }
        }
        let mut is_clocked = false;
        for stage in self.stages.iter_mut().rev().filter(|_| outline.turn_carries_over) {
            is_clocked |=
                rules.reads_turn(self.terms.tactic) || stage.rivals.iter().any(|rival| rules.reads_turn(rival.player));
            stage.is_clocked = is_clocked;
        }
        Ok(())
    }

    fn rivals(&self, wins: usize) -> Result<Vec<Rival>> {
        let (contenders, mut rivals) = (self.terms.contenders(wins)?, Vec::new());
        for contender in &contenders {
            self.terms.check_rolls(PerSide { you: &self.terms.you, foe: &contender.rolls }, 0.0)?;
            let (player, foes) = (self.terms.rules.stand_in(&contender.habit)?, contender.rolls.all());
            for family in self.kinship.families(self.terms.rules.outline(), Side::Foe, foes.iter().map(|(foe, _)| foe))
            {
                let member = |&index: &usize| (foes[index].0.clone(), foes[index].1 / contenders.len() as f64);
                rivals.push(Rival { members: family.members.iter().map(member).collect(), family, player });
            }
        }
        Ok(rivals)
    }

    fn matchup(&self, stage: &Stage, you: &Family, rival: &Rival) -> Matchup {
        let (terms, players) = (self.terms, PerSide { you: self.terms.tactic, foe: rival.player });
        let turn = if stage.is_first || terms.rules.outline().turn_carries_over { terms.turn } else { 1 };
        Matchup::of_families(&terms.rules, self.kinship, PerSide { you, foe: &rival.family }, players)
            .from_turn(turn)
            .within(terms.limit)
    }

    fn opened(&self, stage: &Stage, you: &Family, rival: &Rival) -> Result<(Matchup, Board, Vec<Opening>, Vec<Probe>)> {
        let matchup = self.matchup(stage, you, rival);
        let (mut board, presets) = (matchup.board()?, if stage.is_first { &self.terms.presets[..] } else { &[] });
        let (yours, foes) =
            (you.members.iter().map(|&index| &stage.entrants[index]), rival.members.iter().map(|(foe, _)| foe));
        let openings = openings(&mut board, yours, foes, presets, self.meter)?;
        let probes = openings.iter().map(Opening::probe).collect();
        Ok((matchup, board, openings, probes))
    }

    /// Finds how each family can stand after a win, and lets them rest.
    fn find_wins(&self, stage: &mut Stage) -> Result<()> {
        let (rules, outline) = (&self.terms.rules, self.terms.rules.outline());
        let all = map_all(&stage.families, |family| match self.takes_every_life {
            true => Ok((1..=family.eldest.full[outline.life]).map(|life| (Gauges::new(), life)).collect()),
            false => self.reach_wins(stage, family),
        })?;
        for (family, standings) in stage.families.iter().zip(all) {
            let mut wins = Vec::new();
            for (gauges, life) in standings {
                let mut winner = family.eldest.clone();
                winner.now[outline.life] = life;
                outline
                    .attribute_gauges(Side::You)
                    .zip(&gauges)
                    .for_each(|((_, attribute), &left)| winner.now[attribute] = left);
                wins.push(Win { gauges, life, recovered: stage.rest.admit(rules, &winner, self.meter)? });
            }
            stage.wins.push(wins);
        }
        Ok(())
    }

    fn reach_wins(&self, stage: &Stage, family: &Family) -> Result<Vec<(Gauges, i32)>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for rival in &stage.rivals {
            let (matchup, mut board, _, probes) = self.opened(stage, family, rival)?;
            // Where each turn has modes of its own, they would never run out.
            let turns = matchup.turns(if board.is_unrolled() { 2 * matchup.first_horizon() } else { u32::MAX });
            for Probe { place, .. } in reach::places(&mut board, &probes, turns, self.meter)? {
                if board.outcome(place) == Some(Outcome::Win) {
                    let standing = (
                        Victory::key(board.rules().outline(), &board.modes[place.mode as usize].gauges),
                        place.lives.you,
                    );
                    found.extend(seen.insert(standing.clone()).then_some(standing));
                }
            }
        }
        Ok(found)
    }

    fn settle(&self, effort: Effort) -> Result<(Entrants, Vec<String>)> {
        let largest = |stage: &Stage| {
            let matchups = stage.pairs().map(|(family, rival)| self.matchup(stage, family, rival));
            matchups.max_by(|a, b| a.positions().total_cmp(&b.positions()))
        };
        let largest: Vec<_> = self.stages.iter().filter_map(largest).collect();
        let alone: Vec<_> = largest.iter().map(|matchup| f64::from(matchup.turns(matchup.first_horizon()))).collect();
        let first = match self.stages[0].is_clocked {
            true => alone[0] + FURTHER_BOUT * alone[1..].iter().sum::<f64>(),
            false => alone.iter().copied().fold(0.0, f64::max),
        } as u32;
        let steps = |horizon| {
            self.stages.iter().zip(&largest).map(|(stage, matchup)| stage.steps(matchup, horizon)).sum::<f64>()
        };
        self.meter.take_on(steps(first))?;
        let chances = settle(first, steps, PATIENCE, self.meter, |horizon| {
            let answer = self.attempt(horizon)?;
            let gap = answer[0].iter().map(|(_, chance)| chance.error_bound()).sum::<f64>() / answer[0].len() as f64;
            Ok(Attempt { answer, gap: if effort == Effort::Show { gap } else { 0.0 }, overrun: 1.0 })
        })?;
        let perfect =
            self.stages.iter().flat_map(|stage| stage.pairs()).find(|(_, rival)| rival.player == Player::Perfect);
        let about_the_limit = |(family, rival): (&Family, &Rival)| {
            let fighters = PerSide { you: family.eldest.clone(), foe: rival.family.eldest.clone() };
            limit_notices(&self.terms.rules, &fighters, Player::Perfect, self.terms.limit)
        };
        Ok((chances, perfect.into_iter().flat_map(about_the_limit).collect()))
    }

    fn attempt(&self, horizon: u32) -> Result<Entrants> {
        let (mut entering, mut answer) = (None::<Worth>, Entrants::new());
        for stage in self.stages.iter().rev() {
            let recovered = entering.map(|next| stage.rest.worths(&next, self.terms.tactic));
            let families: Vec<_> = stage.families.iter().enumerate().collect();
            let by_family = map_all(&families, |&(index, family)| {
                let victory = recovered.as_ref().map(|recovered| self.victory(family, &stage.wins[index], recovered));
                self.against_all(stage, family, victory.as_ref(), horizon)
            })?;
            let mut all = Worth::new(stage.turns(horizon), stage.entrants.len(), [0.0; 2]);
            for (played, row) in all.rows_mut() {
                for (family, worth) in stage.families.iter().zip(&by_family) {
                    family.members.iter().zip(worth.row(played)).for_each(|(&member, &worth)| row[member] = worth);
                }
            }
            let chances = all.row(0).iter().map(|&[low, high]| Chance { low, high });
            answer.insert(0, stage.entrants.iter().cloned().zip(chances).collect());
            entering = Some(all);
        }
        Ok(answer)
    }

    fn victory(&self, family: &Family, wins: &[Win], recovered: &Worth) -> Victory {
        let lives = family.eldest.full[self.terms.rules.outline().life] as usize;
        // All wins that can be reached are known, unless the search for them had to stop at some turn.
        let unreached = if self.terms.rules.outline().reads_turn { UNKNOWN } else { [0.0; 2] };
        let mut known = FxHashMap::default();
        for win in wins {
            let worth = known
                .entry(win.gauges.clone())
                .or_insert_with(|| Worth::new(recovered.turns.clone(), lives, unreached));
            worth.rows_mut().for_each(|(played, row)| {
                row[win.life as usize - 1] = rest::mean(&win.recovered, recovered.row(played))
            });
        }
        Victory { known, unknown: Worth::new(None, lives, unreached) }
    }

    /// What entering the bout is worth to each of `family`, as the mean over its foes.
    fn against_all(&self, stage: &Stage, family: &Family, victory: Option<&Victory>, horizon: u32) -> Result<Worth> {
        let mut sum = Worth::new(stage.turns(horizon), family.members.len(), [0.0; 2]);
        for batch in stage.rivals.chunks(BATCH) {
            for part in map_all(batch, |rival| self.against(stage, family, rival, victory, horizon))? {
                for (played, row) in sum.rows_mut() {
                    row.iter_mut().zip(part.row(played)).for_each(|(sum, &part)| *sum = add_lanes(*sum, 1.0, part));
                }
            }
        }
        Ok(sum)
    }

    /// The part of that worth which comes from one family of foes.
    fn against(
        &self,
        stage: &Stage,
        family: &Family,
        rival: &Rival,
        victory: Option<&Victory>,
        horizon: u32,
    ) -> Result<Worth> {
        let (matchup, mut board, openings, probes) = self.opened(stage, family, rival)?;
        let stakes = Stakes { side: Side::You, measure: Measure::Win, escape_worth: 0.0, victory };
        let mut worth = Worth::new(stage.turns(horizon), family.members.len(), [0.0; 2]);
        let credit = |row: &mut [[f64; 2]], opening: &Opening, bounds| {
            let sum = &mut row[opening.members.you];
            *sum = add_lanes(*sum, opening.chance * rival.members[opening.members.foe].1, bounds);
        };
        if matchup.method() == Method::Ordered && !stage.is_clocked {
            let ordered = Ordered::solve(&mut board, stakes, Detail::Bounds, &probes, self.meter)?;
            for opening in &openings {
                let found = ordered.finding(&board, opening.place);
                credit(worth.row_mut(0), opening, [found.low, found.high]);
            }
            return Ok(worth);
        }
        let (sweeps, meets_limit) = (stage.sweeps(&matchup, horizon), meets_limit(&matchup, horizon));
        let turns = sweeps.first().map_or(0, |(span, _)| span.len() as u32);
        let is_perfect = rival.player == Player::Perfect && turns > 0;
        let perfect =
            is_perfect.then(|| Equilibrium::solve(&mut board, turns, &probes, true, self.meter)).transpose()?;
        matchup.on_course(
            &mut board,
            &probes,
            turns,
            perfect.as_ref().map(|(mixes, _)| mixes),
            stakes,
            self.meter,
            |course| {
                let cells: Vec<_> = openings.iter().map(|opening| course.grid.cell(opening.place)).collect();
                for (span, entered) in sweeps {
                    let mut sweep = Sweep::<2>::new(course, meets_limit);
                    for played_in_all in span.clone().rev() {
                        let (played, turns_left) = (played_in_all - span.start, span.end - played_in_all);
                        let turn = matchup.setting.first_turn.saturating_add(played_in_all);
                        sweep.step_back(Clock { turn, played, played_in_all, turns_left }, self.meter)?;
                        if entered.contains(&played_in_all) {
                            let row = worth.row_mut(played_in_all);
                            openings
                                .iter()
                                .zip(&cells)
                                .for_each(|(opening, &cell)| credit(row, opening, sweep.solved.bounds(cell)));
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(worth)
    }
}

fn meets_limit(matchup: &Matchup, horizon: u32) -> bool {
    matchup.players.foe == Player::Perfect || matchup.limit.is_some_and(|limit| limit <= horizon)
}

impl Stage {
    fn pairs(&self) -> impl Iterator<Item = (&Family, &Rival)> {
        self.families.iter().flat_map(|family| self.rivals.iter().map(move |rival| (family, rival)))
    }

    fn turns(&self, horizon: u32) -> Option<Range<u32>> {
        self.is_clocked.then(|| rest::within_horizon(&self.starts, horizon))
    }

    /// The turns that each sweep covers, and the starting turns that it answers for.
    /// One sweep serves every starting turn, unless the bout's own limit moves with its start.
    fn sweeps(&self, matchup: &Matchup, horizon: u32) -> Vec<(Range<u32>, Range<u32>)> {
        let meets_limit = meets_limit(matchup, horizon);
        let turns_left = matchup.limit.filter(|_| meets_limit).unwrap_or(horizon);
        let own = |start| (start..start + turns_left, start..start + 1);
        match self.turns(horizon) {
            None => vec![own(0)],
            Some(starts) if meets_limit => starts.map(own).collect(),
            Some(starts) => vec![(starts.start..horizon.max(starts.start), starts)],
        }
    }

    /// The work of this bout, if all its boards are as large as that of `largest`.
    fn steps(&self, largest: &Matchup, horizon: u32) -> f64 {
        let swept: f64 = self.sweeps(largest, horizon).iter().map(|(span, _)| span.len() as f64).sum();
        let each_position = match largest.method() {
            Method::Ordered if !self.is_clocked => super::ordered::PLACE_COST,
            _ if largest.players.foe == Player::Perfect => {
                swept + f64::from(largest.limit.unwrap_or(0)) * work::PERFECT_STEP_COST
            }
            _ => swept,
        };
        self.families.len() as f64 * self.rivals.len() as f64 * largest.positions() * each_position
    }
}
