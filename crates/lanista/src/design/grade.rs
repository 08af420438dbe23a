//! How far a habit can be exploited, and how.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::duel::{Holder, Meaning, Outline, Player};
use crate::odds::{Chance, LEAST_WORK, Method, Question, TOLERANCE, Visit, Watch, accuracy_notices, best_replies};
use crate::text::percent;
use crate::{PerSide, Result, Side};

/// A sign that he goes by must explain this much more of his replies than none does.
const WORTH_TELLING: f64 = 0.05;
const MOST_CASES_TOLD: usize = 5;

/// The habit sits as "you", under the turn limit that perfect play would have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Grade {
    pub habit: String,
    /// The score of perfect play in that seat.
    pub perfect: f64,
    /// The habit's score against the best reply to it.
    pub worst_case: f64,
    /// The first less the second.
    pub exploitability: f64,
    pub method: Method,
    pub error_bound: f64,
    /// For an estimate, half the width of the widest 95% interval of its figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// That best reply, in a few sentences.
    pub reply: Vec<String>,
    pub notices: Vec<String>,
}

/// Grades `habit` between the fighters of `question`. Its tactic and its opponent are not used.
pub fn grade(question: &Question, habit: &str, watch: Watch<'_>) -> Result<Grade> {
    let (mut terms, meter) = (question.terms()?, question.meter(watch)?);
    let (habit, part) = (terms.rules.habit(habit)?, || meter.one_of(3, LEAST_WORK));
    let mut notices: Vec<_> = terms.settle_limit(1, Some(Player::Perfect), &meter)?.into_iter().collect();
    let players =
        [PerSide { you: Player::Best, foe: Player::Perfect }, PerSide { you: Player::Habit(habit), foe: Player::Best }];
    let perfect = terms.score(players[0].you, players[0].foe, &part())?;
    let worst_case = terms.score(players[1].you, players[1].foe, &part())?;
    let mut both = perfect;
    both.add(1.0, worst_case);
    notices.extend(accuracy_notices([both], &players));
    let (fighters, _, typical) = terms.typical_bout()?;
    notices.extend(typical.map(|fighters| {
        format!("The figures are means over all the fighters, and the reply is described for {fighters}.")
    }));
    notices.extend(terms.warnings(1));
    let gain = perfect.low - worst_case.low;
    Ok(Grade {
        habit: terms.rules.player_name(Player::Habit(habit)).to_owned(),
        perfect: perfect.low,
        worst_case: worst_case.low,
        exploitability: if gain < TOLERANCE { 0.0 } else { gain },
        method: both.method(),
        error_bound: both.error_bound(),
        margin: both.margin,
        reply: described(terms.rules.outline(), &best_replies(&terms, fighters, habit, &part())?),
        notices,
    })
}

impl Grade {
    /// One of its figures, as far as it is known.
    pub fn chance_of(&self, figure: f64) -> Chance {
        Chance::of(figure, self.error_bound, self.margin)
    }
}

/// How often each move is made.
#[derive(Clone, Default)]
struct Tally(BTreeMap<usize, f64>);

impl Tally {
    fn of<'a>(visits: impl Iterator<Item = &'a Visit>) -> Self {
        let mut tally = Self::default();
        visits.for_each(|visit| *tally.0.entry(visit.reply).or_default() += visit.frequency);
        tally
    }

    fn total(&self) -> f64 {
        self.0.values().sum()
    }

    fn commonest(&self) -> (usize, f64) {
        self.0
            .iter()
            .fold((0, 0.0), |best, (&index, &frequency)| if frequency > best.1 { (index, frequency) } else { best })
    }

    /// Such as `stab`, or `stab (62%) or parry (31%)`.
    fn in_words(&self, outline: &Outline) -> String {
        let mut shares: Vec<_> =
            self.0.iter().map(|(&index, frequency)| (&outline.moves[index].name, frequency / self.total())).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let told = shares
            .iter()
            .take(4)
            .filter(|(_, share)| *share >= 0.05)
            .map(|(name, share)| format!("{name} ({})", percent(*share, 0)));
        match &shares[..] {
            [(name, 0.995..), ..] => (*name).clone(),
            _ => crate::text::one_or_other(told),
        }
    }
}

/// One way to tell positions apart: the words for each case, and what he does in it.
type Cases = Vec<(String, Tally)>;

fn described(outline: &Outline, visits: &[Visit]) -> Vec<String> {
    let all = Tally::of(visits.iter());
    if all.0.is_empty() {
        return vec!["The foe never has a choice, so all that the habit loses is its own doing.".to_owned()];
    } else if all.0.len() == 1 {
        return vec![format!("Whenever it has a choice, the best reply plays {}.", all.in_words(outline))];
    }
    let first = Tally::of(visits.iter().filter(|visit| visit.is_first));
    let mut sentences = vec![format!("The best reply opens with {}.", first.in_words(outline))];
    sentences.push(format!("Over the whole bout it plays {}.", all.in_words(outline)));
    let explains = |cases: &Cases| cases.iter().map(|(_, tally)| tally.commonest().1).sum::<f64>();
    let signs = (0..outline.gauges.len())
        .map(|gauge| by_gauge(outline, visits, gauge))
        .chain(Side::BOTH.map(|side| by_life(outline, visits, side)));
    let clearest =
        signs.reduce(|best, next| if explains(&next) > explains(&best) { next } else { best }).unwrap_or_default();
    if explains(&clearest) - all.commonest().1 >= WORTH_TELLING * all.total() {
        let common = clearest.iter().filter(|(_, tally)| tally.total() >= 0.02 * all.total()).take(MOST_CASES_TOLD);
        sentences.extend(common.map(|(case, tally)| format!("When {case}, it plays {}.", tally.in_words(outline))));
    }
    sentences
}

/// The reply is the foe's, and is "it".
fn owner(side: Side) -> &'static str {
    PerSide { you: "the habit's", foe: "its own" }[side]
}

/// Values at which he mostly does the same are one case.
fn by_gauge(outline: &Outline, visits: &[Visit], index: usize) -> Cases {
    let (gauge, mut by_value) = (&outline.gauges[index], BTreeMap::<i32, Tally>::new());
    for visit in visits {
        *by_value.entry(visit.position.gauges[index]).or_default().0.entry(visit.reply).or_default() += visit.frequency;
    }
    let mut groups = Vec::<(usize, Vec<i32>)>::new();
    for (&value, tally) in &by_value {
        match groups.iter_mut().find(|(reply, _)| *reply == tally.commonest().0) {
            Some((_, values)) => values.push(value),
            None => groups.push((tally.commonest().0, vec![value])),
        }
    }
    let name = if let Meaning::LastMove { .. } = gauge.meaning {
        format!("last {}", outline.move_word())
    } else {
        gauge.name.clone()
    };
    let subject = if let Holder::One(side) = gauge.holder { format!("{} {name}", owner(side)) } else { name };
    let case = |(_, values): (usize, Vec<i32>)| {
        let read = crate::text::one_or_other(values.iter().take(8).map(|&value| outline.reading(gauge, value)));
        (
            format!("{subject} is {read}"),
            Tally::of(visits.iter().filter(|visit| values.contains(&visit.position.gauges[index]))),
        )
    };
    groups.into_iter().map(case).collect()
}

/// Two cases, parted at the life that tells most.
fn by_life(outline: &Outline, visits: &[Visit], side: Side) -> Cases {
    let mut by_life = BTreeMap::<i32, Tally>::new();
    for visit in visits {
        *by_life.entry(visit.position.lives[side]).or_default().0.entry(visit.reply).or_default() += visit.frequency;
    }
    let (mut below, mut above, mut best) = (Tally::default(), Tally::of(visits.iter()), (0.0, Cases::new()));
    let subject = format!("{} {}", owner(side), outline.attributes[outline.life].name);
    for (life, tally) in by_life {
        for (reply, frequency) in tally.0 {
            *below.0.entry(reply).or_default() += frequency;
            *above.0.entry(reply).or_default() -= frequency;
        }
        above.0.retain(|_, frequency| *frequency > TOLERANCE);
        let explained = below.commonest().1 + above.commonest().1;
        if explained > best.0 + TOLERANCE {
            let at_most = if life == 1 { "1".to_owned() } else { format!("{life} or less") };
            best = (
                explained,
                vec![
                    (format!("{subject} is {at_most}"), below.clone()),
                    (format!("{subject} is more than {life}"), above.clone()),
                ],
            );
        }
    }
    best.1
}
