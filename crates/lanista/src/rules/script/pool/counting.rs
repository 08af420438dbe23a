//! The chances of a pool, by counting how many dice show each face.
//!
//! The faces are taken in turn, from one end. Of the dice that are not yet placed, the number that show the face at
//! hand is binomial, and they take the next places in the sorted row. So the work grows with the dice and the faces,
//! and not with the throws. It is the method of Albert Liu's Icepool.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Explosion, Pool};
use crate::number::Number;

/// Explosions make a long tail, which is cut where its chances no longer show in a sum.
const NEGLIGIBLE: f64 = 1e-20;
const MOST_LISTS: usize = 200_000;
/// The work of one entry of a map, beside that of one multiplication.
const WORK_OF_AN_ENTRY: usize = 60;

/// Each total, from the least up, with its chance.
pub(crate) type Totals = Arc<[(Number, f64)]>;
/// Each row of dice, highest first, with its chance.
pub(crate) type Lists = Arc<[(Arc<[i32]>, f64)]>;

/// The multiplications that may still be made.
pub(crate) struct Budget(pub(crate) u64);

impl Budget {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0.checked_sub(work as u64).map(|left| self.0 = left)
    }
}

/// The values of one die with their chances, highest first.
type Die = Vec<(i64, f64)>;

/// The chances of a run of whole numbers.
#[derive(Clone, Default)]
struct Run {
    least: i64,
    chances: Vec<f64>,
}

impl Run {
    fn zero() -> Self {
        Self { least: 0, chances: vec![1.0] }
    }

    /// Adds the chances of `other` times `weight`, each at a value that is `shift` higher.
    fn add(&mut self, other: &Self, shift: i64, weight: f64, budget: &mut Budget) -> Option<()> {
        if weight == 0.0 || other.chances.is_empty() {
            return Some(());
        }
        budget.spend(8 + other.chances.len())?;
        let least = other.least + shift;
        if self.chances.is_empty() {
            self.least = least;
        } else if least < self.least {
            budget.spend(self.chances.len())?;
            self.chances.splice(..0, (least..self.least).map(|_| 0.0));
            self.least = least;
        }
        let start = (least - self.least) as usize;
        self.chances.resize(self.chances.len().max(start + other.chances.len()), 0.0);
        self.chances[start..].iter_mut().zip(&other.chances).for_each(|(sum, chance)| *sum += weight * chance);
        Some(())
    }

    fn cut_the_tail(&mut self) {
        while self.chances.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
    }
}

/// Each face of `die`, with a table of how many dice show it: `table[n][k]` is the chance that `k` do, of `n` dice that
/// show no earlier face.
fn binomials(die: &Die, dice: usize) -> impl Iterator<Item = (i64, Vec<Vec<f64>>)> {
    // Summed from the far end, so that a small remainder is not the difference of two large numbers.
    let mut later = vec![0.0; die.len() + 1];
    (0..die.len()).rev().for_each(|place| later[place] = later[place + 1] + die[place].1);
    die.iter().enumerate().map(move |(place, &(value, chance))| {
        let (shows, does_not) = (chance / later[place], later[place + 1] / later[place]);
        let with_one_more = |row: &Vec<f64>| {
            let padded = || [0.0].into_iter().chain(row.iter().copied()).chain([0.0]);
            Some(padded().zip(padded().skip(1)).map(|(fewer, as_many)| fewer * shows + as_many * does_not).collect())
        };
        (value, std::iter::successors(Some(vec![1.0]), with_one_more).take(dice + 1).collect())
    })
}

/// How many dice are placed after a face, with the chance of that. All counts that reach `end` are one case.
fn placings(shown: &[f64], placed: usize, end: usize) -> impl Iterator<Item = (usize, f64)> {
    let (fewer, enough) = shown.split_at(end - placed);
    (placed..).zip(fewer.iter().copied().chain([enough.iter().sum()]))
}

fn overlap(one: Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}

fn after(places: &Range<usize>, skipped: usize) -> Range<usize> {
    places.start.saturating_sub(skipped)..places.end.saturating_sub(skipped)
}

impl Pool {
    /// It is `None` if that is more work than the `budget`.
    pub(crate) fn totals(&self, budget: &mut Budget) -> Option<Totals> {
        let (die, mut all, mut known) = (self.ordinary_die(), Run::default(), BTreeMap::new());
        for ((tops, others), chance) in self.explosions(budget)? {
            let kept = self.kept(tops + others);
            let of_the_others = after(&kept, tops);
            let key = (others, of_the_others.start, of_the_others.end);
            let run = known.remove(&key).or_else(|| self.sum(&die, others, of_the_others, budget))?;
            all.add(&run, overlap(0..tops, &kept).len() as i64 * self.score(self.top_face), chance, budget)?;
            known.insert(key, run);
        }
        Some((all.least..).map(Number::whole).zip(all.chances).filter(|(_, chance)| *chance > 0.0).collect())
    }

    /// The dice that are kept. If only some places are `read`, counted from 0, the others hold 0, so that fewer rows differ.
    pub(crate) fn lists(&self, read: Option<&[usize]>, budget: &mut Budget) -> Option<Lists> {
        let (die, mut all) = (self.ordinary_die(), BTreeMap::<Vec<i32>, f64>::new());
        let length = read.map_or(usize::MAX, |read| read.iter().max().map_or(0, |last| last + 1));
        let with = |list: &[i32], value: i64, count: usize| {
            let entry = |place| if read.is_none_or(|read| read.contains(&place)) { value as i32 } else { 0 };
            list.iter().copied().chain((list.len()..list.len() + count).map(entry)).collect::<Vec<_>>()
        };
        for ((tops, others), chance) in self.explosions(budget)? {
            let kept = self.kept(tops + others);
            let kept = kept.start..kept.start + kept.len().min(length);
            let (first, kept) = (with(&[], self.top_face, overlap(0..tops, &kept).len()), after(&kept, tops));
            let mut open = BTreeMap::from([((0, first), chance)]);
            for (value, table) in binomials(&die, others) {
                budget.spend(others * others)?;
                for ((placed, list), chance) in std::mem::take(&mut open) {
                    let cases = placings(&table[others - placed], placed, kept.end);
                    for (now_placed, share) in cases.filter(|(_, share)| *share > 0.0) {
                        budget.spend(WORK_OF_AN_ENTRY + list.len())?;
                        let list = with(&list, value, overlap(placed..now_placed, &kept).len());
                        let sum = match now_placed == kept.end {
                            true => all.entry(list).or_default(),
                            false => open.entry((now_placed, list)).or_default(),
                        };
                        *sum += chance * share;
                    }
                    (all.len() + open.len() <= MOST_LISTS).then_some(())?;
                }
            }
        }
        Some(all.into_iter().map(|(list, chance)| (list.into(), chance)).collect())
    }

    /// One of the dice that [`Pool::explosions`] leaves to chance.
    fn ordinary_die(&self) -> Die {
        if self.is_empty() {
            return vec![(0, 1.0)];
        }
        let (mut values, mut reached) = (BTreeMap::<i64, f64>::new(), 1.0);
        let most = if self.explosion == Some(Explosion::SameDie) { self.most_explosions() as i64 } else { 0 };
        for explosions in 0..=most {
            let ends_on_the_top = explosions == most && self.explosion != Some(Explosion::NewDie);
            for face in self.lowest_face..self.top_face + i64::from(ends_on_the_top) {
                *values.entry(explosions * self.top_face + face).or_default() += reached * self.chance_of(face);
            }
            reached *= self.chance_of(self.top_face);
        }
        let total: f64 = values.values().sum();
        values
            .into_iter()
            .rev()
            .filter(|(_, chance)| *chance > 0.0)
            .map(|(face, chance)| (face, chance / total))
            .collect()
    }

    /// Where explosions add dice: how many show the top face and how many another, with the chance of that.
    /// In any other pool, all dice are of the second kind.
    fn explosions(&self, budget: &mut Budget) -> Option<BTreeMap<(usize, usize), f64>> {
        let count = if self.is_empty() { 0 } else { self.count as usize };
        if self.explosion != Some(Explosion::NewDie) || count == 0 {
            return Some(BTreeMap::from([((0, count), 1.0)]));
        }
        let (top, most) = (self.chance_of(self.top_face), self.most_explosions());
        let mut cases = BTreeMap::from([((0, 0), 1.0)]);
        for _ in 0..count {
            for ((tops, others), mut reached) in std::mem::take(&mut cases) {
                for more in 0..=most + 1 {
                    budget.spend(WORK_OF_AN_ENTRY)?;
                    let (other, share) = if more > most { (0, 1.0) } else { (1, 1.0 - top) };
                    *cases.entry((tops + more, others + other)).or_default() += reached * share;
                    reached *= top;
                    if reached < NEGLIGIBLE {
                        break;
                    }
                }
            }
        }
        Some(cases)
    }

    /// The sum of the scores of the `kept` places, among so many `dice`.
    fn sum(&self, die: &Die, dice: usize, kept: Range<usize>, budget: &mut Budget) -> Option<Run> {
        if kept.len() == dice {
            return self.sum_of_all(die, dice, budget);
        }
        // Nothing beyond the last kept place matters, so it pays to start from the nearer end.
        let (die, kept) = match dice - kept.start < kept.end {
            true => (&die.iter().rev().copied().collect(), dice - kept.end..dice - kept.start),
            false => (die, kept),
        };
        let mut by_placed = vec![Run::default(); kept.end + 1];
        by_placed[0] = Run::zero();
        for (value, table) in binomials(die, dice) {
            budget.spend(dice * dice)?;
            // From the most placed down, so that each run is read before anything is added to it.
            for placed in (0..kept.end).rev() {
                let run = std::mem::take(&mut by_placed[placed]);
                for (now_placed, share) in placings(&table[dice - placed], placed, kept.end) {
                    let gain = overlap(placed..now_placed, &kept).len() as i64 * self.score(value);
                    by_placed[now_placed].add(&run, gain, share, budget)?;
                }
            }
        }
        by_placed.pop()
    }

    fn sum_of_all(&self, die: &Die, dice: usize, budget: &mut Budget) -> Option<Run> {
        (0..dice).try_fold(Run::zero(), |so_far, _| {
            let mut sum = Run::default();
            die.iter().rev().try_for_each(|&(value, chance)| sum.add(&so_far, self.score(value), chance, budget))?;
            if self.explosion.is_some() {
                sum.cut_the_tail();
            }
            Some(sum)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Match, Reroll, Selection, Term};
    use super::*;
    use crate::dice::Seeded;

    fn pool(count: i64, faces: i64, terms: &[(Term, i64)]) -> Pool {
        let plain = Pool::default().with(Term::Count, count).with(Term::Faces, faces);
        terms.iter().fold(plain, |pool, &(term, number)| pool.with(term, number))
    }

    #[test]
    fn the_middle_of_three_dice_is_as_counted_by_hand() {
        let ends = [(Term::Select(Selection::DropHighest), 1), (Term::Select(Selection::DropLowest), 1)];
        let totals = pool(3, 6, &ends).totals(&mut Budget(u64::MAX)).unwrap();
        let ways: Vec<_> = totals.iter().map(|(_, chance)| (216.0 * chance).round()).collect();
        assert_eq!(ways, [16.0, 40.0, 52.0, 52.0, 40.0, 16.0]);
    }

    #[test]
    fn a_list_has_only_the_places_that_are_read() {
        let lists = pool(2, 2, &[]).lists(None, &mut Budget(u64::MAX)).unwrap();
        assert_eq!(*lists, [([1, 1].into(), 0.25), ([2, 1].into(), 0.5), ([2, 2].into(), 0.25)]);
        let seconds = pool(2, 2, &[]).lists(Some(&[1]), &mut Budget(u64::MAX)).unwrap();
        assert_eq!(*seconds, [([0, 1].into(), 0.75), ([0, 2].into(), 0.25)]);
        assert_eq!(pool(40, 20, &[]).lists(Some(&[0, 39]), &mut Budget(20_000_000)).unwrap().len(), 210);
    }

    /// Throwing and counting share no arithmetic but the choice of the kept places.
    #[test]
    fn every_mix_of_terms_falls_as_it_is_counted() {
        const THROWS: usize = 4000;
        let rerolls = [
            (Term::Reroll(Reroll::Once, Match::AtMost), 2),
            (Term::Reroll(Reroll::UntilGone, Match::Exactly), 2),
            (Term::Reroll(Reroll::UntilGone, Match::AtLeast), 4),
            (Term::Fate, 0),
        ];
        let explosions = [Explosion::NewDie, Explosion::SameDie].map(|explosion| (Term::Explode(explosion), 0));
        let selections = super::super::SELECTIONS.map(|(_, selection)| (Term::Select(selection), 2));
        let mut mixes = vec![Vec::new()];
        for terms in [&rerolls[..], &explosions, &selections, &[(Term::Successes(Match::AtLeast), 3)]] {
            let longer = mixes.iter().flat_map(|mix| terms.iter().map(move |term| [&mix[..], &[*term]].concat()));
            mixes.extend(longer.collect::<Vec<_>>());
        }
        let mut dice = Seeded::new(1);
        for pool in mixes.iter().map(|terms| pool(3, 4, terms)) {
            let throws: Vec<_> = (0..THROWS).map(|_| pool.throw(&mut dice)).collect();
            let check = |chance: f64, count: usize| {
                let noise = (chance * (1.0 - chance) * THROWS as f64).abs().sqrt();
                assert!((count as f64 - chance * THROWS as f64).abs() < 4.5 * noise + 2.5, "{pool}: {count}, {chance}");
            };
            let totals = pool.totals(&mut Budget(u64::MAX)).unwrap();
            assert!((totals.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-13, "{pool}");
            for (total, chance) in totals.iter() {
                check(*chance, throws.iter().filter(|throw| throw.total == total.floor()).count());
            }
            for (list, chance) in pool.lists(Some(&[0, 1]), &mut Budget(u64::MAX)).unwrap().iter() {
                check(*chance, throws.iter().filter(|throw| throw.kept[..throw.kept.len().min(2)] == **list).count());
            }
        }
    }
}
