//! One position in full: what it is worth, and what each move there is.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::chance::clamped;
use super::finding::{Chances, Detail, Finding, Probe};
use super::matchup::Matchup;
use super::work::Meter;
use super::{Analysis, Chance, Measure, Odds, bound_notice};
use crate::duel::{Bout, Choices, Mix, Moves, Outline, Player};
use crate::{PerSide, Result, Side};

/// The figures of a position, or their mean over several.
#[derive(Clone, Debug)]
pub(super) struct Figures {
    pub(super) value: Chance,
    pub(super) chances: Chances,
    length: Option<f64>,
    /// If you make each move whenever it is available.
    values: Vec<Chance>,
    offered: Moves,
}

impl Figures {
    pub(super) fn nothing(outline: &Outline) -> Self {
        let values = vec![Chance::default(); outline.moves.len()];
        Self { value: Chance::default(), chances: Chances::default(), length: Some(0.0), values, offered: Moves::NONE }
    }

    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        self.value.add(weight, other.value);
        self.chances.add(weight, &other.chances);
        self.length = self.length.zip(other.length).map(|(sum, length)| sum + weight * length);
        self.values.iter_mut().zip(&other.values).for_each(|(sum, &value)| sum.add(weight, value));
        self.offered = self.offered.and(other.offered);
    }

    pub(super) fn odds(&self, outline: &Outline, measure: Measure) -> Odds {
        let [win, loss, both_die, escape] = self.chances.lanes().map(clamped);
        // What is left over may be no more than the rounding of the others.
        let draw = Some(1.0 - win - loss - both_die).filter(|&draw| draw > 1e-14).unwrap_or(0.0).max(escape);
        Odds {
            win,
            loss,
            both_die,
            draw,
            escape,
            score: clamped(win + (both_die + draw) / 2.0),
            worth: clamped(win + outline.escape_worth * escape),
            measure,
            error_bound: clamped(self.value.error_bound()),
            length: self.length,
            values: outline.by_move(self.offered, |index| clamped(self.values[index].low)),
            value_bounds: outline.by_move(self.offered, |index| clamped(self.values[index].error_bound())),
            notices: Vec::new(),
        }
    }
}

/// All that the solver knows about one position, by the places of its moves.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(super) figures: Figures,
    pub(crate) measure: Measure,
    pub(crate) available: PerSide<Moves>,
    pub(crate) mixes: PerSide<Mix>,
    /// The measure after each pair of moves that was looked at.
    table: Vec<(Choices, Chance)>,
}

impl Study {
    pub(crate) fn value(&self) -> Chance {
        Chance::new(self.figures.value.low, self.figures.value.error_bound())
    }

    /// The measure if you make this move, and then play on as asked.
    pub(crate) fn value_of(&self, chosen: Option<usize>) -> Chance {
        chosen.map_or(self.value(), |index| {
            Chance::new(self.figures.values[index].low, self.figures.values[index].error_bound())
        })
    }

    /// The move that you make most often.
    pub(crate) fn best(&self) -> Option<usize> {
        self.available
            .you
            .iter()
            .reduce(|best, next| if self.mixes.you[next] > self.mixes.you[best] { next } else { best })
    }

    pub(crate) fn analysis(&self, outline: &Outline) -> Analysis {
        let mix = |side: Side| outline.by_move(self.available[side], |index| self.mixes[side][index]);
        let entry = |you, foe| {
            let found = self.table.iter().find(|(moves, _)| *moves == PerSide { you: Some(you), foe: Some(foe) });
            found.map_or(0.0, |(_, value)| clamped(value.low))
        };
        let mut odds = self.figures.odds(outline, self.measure);
        odds.notices.extend(bound_notice(odds.error_bound));
        let table =
            outline.by_move(self.available.you, |you| outline.by_move(self.available.foe, |foe| entry(you, foe)));
        Analysis { odds, mix: mix(Side::You), foe_mix: mix(Side::Foe), table }
    }
}

/// The probes that the studies of some positions need.
#[derive(Default)]
struct Enquiry {
    probes: Vec<Probe>,
    places: FxHashMap<Probe, usize>,
    /// Each pair of moves at each position, with the probe that it may lead to and the chance of that.
    leads: Vec<(Choices, usize, f64)>,
}

impl Enquiry {
    fn ask(&mut self, probe: Probe) -> usize {
        *self.places.entry(probe).or_insert_with(|| {
            self.probes.push(probe);
            self.probes.len() - 1
        })
    }
}

/// Studies each of `asked`, which are open. Unless it is for the `whole_table`, moves that the foe never makes are left out.
pub(super) fn study(
    matchup: &Matchup,
    board: &mut Board,
    asked: &[Probe],
    whole_table: bool,
    meter: &Meter<'_>,
) -> Result<Vec<Study>> {
    let (mut enquiry, mut studies) = (Enquiry::default(), Vec::new());
    for &probe in asked {
        let at = board.situation(probe.place, matchup.setting.first_turn.saturating_add(probe.played));
        let known = known_play(matchup, board, &at);
        meter.advance(board.account_for(&at)?)?;
        let (available, mixes) = known?;
        let replies = if whole_table || matchup.players.foe.habit().is_none() {
            available.foe
        } else {
            available.foe.played_by(&mixes.foe)
        };
        let first_lead = enquiry.leads.len();
        for moves in available.you.or_pass().flat_map(|you| replies.or_pass().map(move |foe| PerSide { you, foe })) {
            for (place, chance) in board.successors(probe.place, moves, meter)? {
                let next = enquiry.ask(Probe::at(place, probe.played + 1));
                enquiry.leads.push((moves, next, chance));
            }
        }
        board.check_jumps_in_hand(2 * enquiry.leads.len())?;
        let (figures, measure) = (Figures::nothing(matchup.rules().outline()), matchup.measure());
        let study = Study { figures, measure, available, mixes, table: Vec::new() };
        studies.push((study, enquiry.ask(probe), first_lead..enquiry.leads.len()));
    }
    let findings = matchup.solve(board, &enquiry.probes, Detail::Report, meter)?;
    let complete = |(study, own, leads): (Study, usize, std::ops::Range<usize>)| {
        completed(study, matchup, &findings, own, &enquiry.leads[leads])
    };
    Ok(studies.into_iter().map(complete).collect())
}

/// Each side's moves, and his mix if he has a habit.
fn known_play(
    matchup: &Matchup,
    board: &Board,
    at: &crate::duel::Situation<'_>,
) -> Result<(PerSide<Moves>, PerSide<Mix>)> {
    let available = PerSide { you: board.available(at, Side::You)?, foe: board.available(at, Side::Foe)? };
    let mut mixes = PerSide::<Mix>::default();
    for (side, habit) in Side::BOTH.into_iter().filter_map(|side| Some((side, matchup.players[side].habit()?))) {
        mixes[side] = board.rules().mix(habit, at, side, available[side])?;
    }
    Ok((available, mixes))
}

fn completed(
    mut study: Study,
    matchup: &Matchup,
    findings: &[Finding],
    own: usize,
    leads: &[(Choices, usize, f64)],
) -> Study {
    let (found, value_at) =
        (&findings[own], |probe: usize| Chance { low: findings[probe].low, high: findings[probe].high });
    for side in Side::BOTH.into_iter().filter(|&side| matchup.players[side].habit().is_none()) {
        match (&found.mixes, found.best) {
            (Some(mixes), _) => study.mixes[side] = mixes[side],
            (None, Some(best)) => study.mixes[side][best] = 1.0,
            (None, None) => {}
        }
    }
    let mut values = vec![value_at(own); study.figures.values.len()];
    study.available.you.iter().for_each(|index| values[index] = Chance::default());
    for pair in leads.chunk_by(|a, b| a.0 == b.0) {
        let (moves, mut value) = (pair[0].0, Chance::default());
        pair.iter().for_each(|&(_, next, chance)| value.add(chance, value_at(next)));
        moves.you.inspect(|&yours| values[yours].add(moves.foe.map_or(1.0, |his| study.mixes.foe[his]), value));
        study.table.push((moves, value));
    }
    let figures = Figures {
        value: value_at(own),
        chances: found.chances,
        length: found.length,
        values,
        offered: study.available.you,
    };
    Study { figures, ..study }
}

/// The value of every move for you, where `bout` stands, against `perfect` or a habit of its rules.
/// Fails if it is over, or too large.
pub fn analyse(bout: &Bout, opponent: &str) -> Result<Analysis> {
    let studies = study_turns(std::slice::from_ref(bout), bout.rules().opponent(opponent)?, &Meter::silent())?;
    Ok(studies[0].analysis(bout.rules().outline()))
}

/// Studies one bout as it stood at several of its turns, earliest first, all at once.
pub(crate) fn study_turns(turns: &[Bout], opponent: Player, meter: &Meter<'_>) -> Result<Vec<Study>> {
    let (Some(first), Some(last)) = (turns.first(), turns.last()) else { return Ok(Vec::new()) };
    last.check_open()?;
    let played = |bout: &Bout| bout.turn - first.turn;
    let mut matchup = Matchup::of_bout(first, PerSide { you: Player::Best, foe: opponent });
    if first.turns_left.is_none() {
        // A limit that the bout did not really have must not cut short the turns that were played.
        matchup.limit = matchup.limit.map(|brought| brought + played(last));
    }
    meter.take_on(matchup.steps()? + matchup.positions() * f64::from(played(last)))?;
    let mut board = matchup.board()?;
    let probe = |bout: &Bout| {
        Ok(Probe { place: board.place(&bout.position, played(bout))?, played: played(bout), is_asked: true })
    };
    let asked = turns.iter().map(probe).collect::<Result<Vec<_>>>()?;
    study(&matchup, &mut board, &asked, turns.len() == 1, meter)
}
