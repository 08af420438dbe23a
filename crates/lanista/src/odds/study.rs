//! One position in full: what it is worth, and what each move there is.
//!
//! The exact answer looks one step ahead: it solves the position together with every state that each pair of moves can
//! lead to, and takes the mean over those. An estimate plays out bouts after each pair instead.

use rustc_hash::FxHashMap;

use super::budget::{Meter, check_memory};
use super::chance::clamped;
use super::estimate::{Sampler, Scenario, Simulator, Snapshot, StrongPlay};
use super::exact::{Detail, Matchup, Value};
use super::figures::Figures;
use super::model::{Model, Query};
use super::strategist::strong_play;
use super::{Analysis, Chance, Measure, accuracy_notices};
use crate::duel::{Bout, Choices, Mix, Moves, Outline, Player, pairs};
use crate::{PerSide, Result, Side};

/// In an estimate, the bouts that are played after each of your moves: for one position, and for each of a whole bout's.
const BOUTS_OF_A_MOVE: [f64; 2] = [2500.0, 800.0];
/// A reply that the foe seldom makes is still tried in this share of them.
const LEAST_SHARE: f64 = 0.03;
/// A move whose value is within this of the best counts as just as good, in a hint.
const AS_GOOD: f64 = 1e-7;
const BYTES_OF_A_LEAD: f64 = 250.0;

/// All that the solver knows about one position, by the places of its moves.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(super) figures: Figures,
    pub(crate) measure: Measure,
    opponent: Player,
    pub(crate) available: PerSide<Moves>,
    pub(crate) mixes: PerSide<Mix>,
    /// The measure after each pair of moves that was looked at.
    table: Vec<(Choices, Chance)>,
}

impl Study {
    pub(crate) fn value(&self) -> Chance {
        self.figures.value.clamped()
    }

    /// The measure if you make this move, and then play on as asked.
    pub(crate) fn value_of(&self, chosen: Option<usize>) -> Chance {
        chosen.map_or(self.value(), |index| self.figures.values[index].clamped())
    }

    /// The move that you make most often.
    pub(crate) fn best(&self) -> Option<usize> {
        self.available
            .you
            .iter()
            .reduce(|best, next| if self.mixes.you[next] > self.mixes.you[best] { next } else { best })
    }

    /// Your moves that are as good as any.
    fn equals(&self) -> Moves {
        let most = self.available.you.iter().map(|index| self.value_of(Some(index)).low).fold(0.0, f64::max);
        self.available.you.iter().filter(|&index| self.value_of(Some(index)).low >= most - AS_GOOD).collect()
    }

    /// Against a habit, makes the best move the one among equals that leaves most life at the end, on the mean.
    /// Gives the others that leave less. `bout` is where this study was made.
    pub(crate) fn spare_life(&mut self, bout: &Bout, meter: &Meter<'_>) -> Moves {
        let (equals, players) = (self.equals(), PerSide { you: Player::Best, foe: self.opponent });
        let can_choose = equals.len() > 1 && self.opponent.habit().is_some() && self.value().margin.is_none();
        // Where some wins are worth more than others, the rules have said what matters.
        let is_wanted = can_choose && !bout.rules().outline().has_win_worth;
        // A fight that is too large to solve once more keeps the move that it had.
        let Some(Ok([by_life])) = is_wanted
            .then(|| solve(std::slice::from_ref(bout), players, true, meter).ok())
            .flatten()
            .map(<[Self; 1]>::try_from)
        else {
            return Moves::NONE;
        };
        let life = |index: usize| by_life.value_of(Some(index)).low;
        let most = equals.iter().map(life).fold(0.0, f64::max);
        let sparing: Moves = equals.iter().filter(|&index| life(index) >= most - AS_GOOD).collect();
        // The solver's own choice makes progress, where another that is as good might only wait.
        let chosen =
            by_life.best().into_iter().chain(self.best()).chain(sparing.iter()).find(|&index| sparing.contains(index));
        if let Some(chosen) = chosen.filter(|_| most > 0.0) {
            self.mixes.you = Mix::only(Some(chosen));
        }
        equals.iter().filter(|&index| !sparing.contains(index)).collect()
    }

    pub(crate) fn analysis(&self, outline: &Outline) -> Analysis {
        let mix = |side: Side| outline.by_move(self.available[side], |index| self.mixes[side][index]);
        let entry = |you, foe| {
            let found = self.table.iter().find(|(moves, _)| *moves == PerSide { you: Some(you), foe: Some(foe) });
            found.map_or(0.0, |(_, value)| clamped(value.low))
        };
        let mut odds = self.figures.odds(outline, self.measure);
        odds.notices = accuracy_notices([self.value()], &[PerSide { you: Player::Best, foe: self.opponent }]);
        let table =
            outline.by_move(self.available.you, |you| outline.by_move(self.available.foe, |foe| entry(you, foe)));
        Analysis { odds, mix: mix(Side::You), foe_mix: mix(Side::Foe), table }
    }
}

/// The queries that the studies of some positions need.
#[derive(Default)]
struct Enquiry {
    queries: Vec<Query>,
    numbers: FxHashMap<Query, usize>,
    /// Each pair of moves at each position, with the query that it may lead to and the chance of that.
    leads: Vec<(Choices, usize, f64)>,
}

impl Enquiry {
    fn ask(&mut self, query: Query) -> usize {
        *self.numbers.entry(query).or_insert_with(|| {
            self.queries.push(query);
            self.queries.len() - 1
        })
    }
}

/// Studies each of `asked`, which are open. Unless it is for the `whole_table`, moves that the foe never makes are left out.
pub(super) fn study(
    matchup: &Matchup,
    model: &mut Model,
    asked: &[Query],
    (whole_table, detail): (bool, Detail),
    meter: &Meter<'_>,
) -> Result<Vec<Study>> {
    let (mut enquiry, mut studies) = (Enquiry::default(), Vec::new());
    for &query in asked {
        let at = model.situation(query.state, matchup.setting.first_turn.saturating_add(query.played));
        let known = known_play(matchup, model, &at);
        meter.advance(model.account_for(&at)?)?;
        let (available, mixes) = known?;
        let replies = if whole_table || matchup.players.foe.habit().is_none() {
            available.foe
        } else {
            available.foe.played_by(&mixes.foe)
        };
        let first_lead = enquiry.leads.len();
        // If you have only one move, it is worth what the position is. Listing its outcomes again would only cost time.
        let is_wanted = whole_table || available.you.len() > 1;
        for moves in pairs(PerSide { you: available.you, foe: replies }).filter(|_| is_wanted) {
            for (state, chance) in model.successors(query.state, moves, meter)? {
                let next = enquiry.ask(Query { state, played: query.played + 1, is_asked: false });
                enquiry.leads.push((moves, next, chance));
            }
        }
        check_memory(enquiry.leads.len() as f64 * BYTES_OF_A_LEAD)?;
        let (figures, measure) = (Figures::nothing(matchup.rules().outline()), matchup.measure());
        let study = Study { figures, measure, opponent: matchup.players.foe, available, mixes, table: Vec::new() };
        studies.push((study, enquiry.ask(query), first_lead..enquiry.leads.len()));
    }
    let solved = matchup.solve(model, &enquiry.queries, detail, None, meter)?;
    let complete = |(study, own, leads): (Study, usize, std::ops::Range<usize>)| {
        let figures = Figures::solved(&solved[own], enquiry.queries[own].state.lives.you, detail);
        let figures = Figures { values: study.figures.values, ..figures };
        completed(Study { figures, ..study }, matchup, &solved, own, &enquiry.leads[leads])
    };
    Ok(studies.into_iter().map(complete).collect())
}

/// Each side's moves, and his mix if he has a habit.
fn known_play(
    matchup: &Matchup,
    model: &Model,
    at: &crate::duel::Situation<'_>,
) -> Result<(PerSide<Moves>, PerSide<Mix>)> {
    let available = PerSide { you: model.available(at, Side::You)?, foe: model.available(at, Side::Foe)? };
    let mut mixes = PerSide::<Mix>::default();
    for (side, habit) in Side::BOTH.into_iter().filter_map(|side| Some((side, matchup.players[side].habit()?))) {
        mixes[side] = model.mix(habit, at, side, available[side])?;
    }
    Ok((available, mixes))
}

fn completed(
    mut study: Study,
    matchup: &Matchup,
    solved: &[Value],
    own: usize,
    leads: &[(Choices, usize, f64)],
) -> Study {
    let (found, value_at) = (&solved[own], |query: usize| solved[query].chance());
    for side in Side::BOTH.into_iter().filter(|&side| matchup.players[side].habit().is_none()) {
        match (&found.mixes, found.best) {
            (Some(mixes), _) => study.mixes[side] = mixes[side].clone(),
            (None, Some(best)) if study.available[side].contains(best) => study.mixes[side][best] = 1.0,
            (None, _) => {}
        }
    }
    let mut values = vec![value_at(own); study.figures.values.len()];
    study.available.you.iter().filter(|_| !leads.is_empty()).for_each(|index| values[index] = Chance::default());
    for pair in leads.chunk_by(|a, b| a.0 == b.0) {
        let (moves, mut value) = (pair[0].0, Chance::default());
        pair.iter().for_each(|&(_, next, chance)| value.add(chance, value_at(next)));
        moves.you.inspect(|&yours| values[yours].add(moves.foe.map_or(1.0, |his| study.mixes.foe[his]), value));
        study.table.push((moves, value));
    }
    (study.figures.values, study.figures.offered) = (values, study.available.you);
    study
}

/// The value of every move for you, where `bout` stands, against `perfect` or a habit of its rules.
/// It is an estimate if the fight is large. Fails if it is over.
pub fn analyse(bout: &Bout, opponent: &str) -> Result<Analysis> {
    let studies = study_turns(std::slice::from_ref(bout), bout.rules().opponent(opponent)?, &Meter::silent())?;
    Ok(studies[0].analysis(bout.rules().outline()))
}

/// Studies one bout as it stood at several of its turns, earliest first, all at once.
pub(crate) fn study_turns(turns: &[Bout], opponent: Player, meter: &Meter<'_>) -> Result<Vec<Study>> {
    let Some(last) = turns.last() else { return Ok(Vec::new()) };
    last.check_open()?;
    let players = PerSide { you: Player::Best, foe: opponent };
    let estimate = |meter: &Meter<'_>| {
        let scenario = Scenario::of_bout(last, players);
        let (play, bouts) = (strong_play(&scenario, meter)?, BOUTS_OF_A_MOVE[usize::from(turns.len() > 1)]);
        let each = |bout| sample(&scenario, &play, &Snapshot::of(bout, opponent), (opponent, bouts), &meter.part(0.0));
        turns.iter().map(each).collect()
    };
    meter.exact_or(|meter| solve(turns, players, false, meter), estimate)
}

fn solve(turns: &[Bout], players: PerSide<Player>, spares_life: bool, meter: &Meter<'_>) -> Result<Vec<Study>> {
    let (first, last) = (&turns[0], &turns[turns.len() - 1]);
    let played = |bout: &Bout| bout.turn - first.turn;
    let mut matchup = Matchup::of_bout(first, players);
    if first.turns_left.is_none() {
        // The limit is one that perfect play brings. The real bout had none and may have gone on longer, so it is
        // counted from the last turn that is studied.
        matchup.limit = matchup.limit.map(|brought| brought + played(last));
    }
    meter.take_on(matchup.work()?)?;
    let mut model = matchup.model();
    if spares_life {
        matchup = matchup.sparing_life(model.most.you);
    }
    let query = |bout: &Bout| Query::asked(model.state(&bout.position, played(bout)), played(bout));
    let asked: Vec<_> = turns.iter().map(query).collect();
    study(&matchup, &mut model, &asked, (turns.len() == 1 && !spares_life, Detail::Report), meter)
}

/// Plays on from `snapshot` after each pair of moves, in about so many bouts for each of yours.
fn sample(
    scenario: &Scenario,
    play: &StrongPlay,
    snapshot: &Snapshot,
    (opponent, bouts): (Player, f64),
    meter: &Meter<'_>,
) -> Result<Study> {
    let (outline, available) = (scenario.rules.outline(), Simulator::new(scenario, 0).available(snapshot)?);
    let mixes = PerSide {
        you: play.mix(scenario, snapshot, available, Side::You)?,
        foe: play.mix(scenario, snapshot, available, Side::Foe)?,
    };
    let share = |side: Side, chosen: Option<usize>| chosen.map_or(1.0, |index| mixes[side][index]);
    let (mut figures, mut table) = (Figures::nothing(outline), Vec::new());
    let (mut values, mut variances) = (vec![0.0; outline.moves.len()], vec![0.0; outline.moves.len()]);
    for moves in pairs(available) {
        let his = share(Side::Foe, moves.foe);
        // All your moves get the same dice against one reply, so that luck cancels out of their differences. Each reply
        // gets other dice, so that the variances can be added.
        let (first, sampler) =
            (moves.foe.map_or(0, |index| index as u64 * bouts as u64), Sampler::new(scenario, play, meter));
        let tally = sampler
            .starting_from(snapshot)
            .opening_with(moves)
            .at_most(first..first + (bouts * his.max(LEAST_SHARE)) as u64)?;
        figures.add(share(Side::You, moves.you) * his, &Figures::sampled(&tally, outline));
        table.push((moves, tally.chance()));
        if let (Some(index), Chance { low, margin: Some(margin), .. }) = (moves.you, tally.chance()) {
            (values[index], variances[index]) = (values[index] + his * low, variances[index] + (his * margin).powi(2));
        }
    }
    figures.values =
        values.into_iter().zip(variances).map(|(value, variance)| Chance::estimated(value, variance.sqrt())).collect();
    if !available.you.is_empty() {
        figures.value = Chance::default();
        available.you.iter().for_each(|index| figures.value.add(mixes.you[index], figures.values[index]));
    }
    (figures.offered, figures.life_lost) = (available.you, None);
    Ok(Study { figures, measure: scenario.measure, opponent, available, mixes, table })
}
