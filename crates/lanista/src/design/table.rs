//! Who beats whom in a roster.

use schemars::JsonSchema;
use serde::Serialize;

use super::datum::{Datum, transposed};
use super::seats::{Panel, Seats, Subject};
use super::{Character, Roster};
use crate::duel::{Fighter, Player, Rules, checked_slips};
use crate::odds::{Accuracy, Chance, Meter, Method, Watch, accuracy_notices, limit_notice, turn_limit};
use crate::{Error, PerSide, Result, Side, text};

/// So many pairings that cannot be answered are told of one by one.
const MOST_FAULTS_TOLD: usize = 10;

/// Who meets whom in a table, and how they play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableQuestion {
    /// The characters in your seat, who meet all the others. With none, everyone meets everyone, unless the rules give
    /// the two seats different moves: then only the first has yours.
    pub heroes: Vec<String>,
    /// `best`, which it is if left out, or any habit.
    pub tactic: Option<String>,
    /// The chance, on each of your turns, that you make any available move in place of your tactic's.
    pub slips: Option<f64>,
    /// Takes the place of every foe's habit.
    pub opponent: Option<String>,
    /// Whether to give the life that a win costs, and each bout's length.
    pub detail: bool,
    pub accuracy: Accuracy,
}

/// The chance that each character of a row, played by you, beats each of a column, who plays by his habit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "BalanceTable")]
#[non_exhaustive]
pub struct Table {
    /// The whole roster, each with the habit that was used.
    pub characters: Vec<Character>,
    /// The names of those in your seat, and of those in the foe's.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// How you play in `best`, and in all that follows from it.
    pub tactic: String,
    pub slips: f64,
    /// With that tactic, which unless another is asked for is the play that wins most: `best[row][column]`.
    pub best: Vec<Vec<f64>>,
    /// With random play: `random[row][column]`.
    pub random: Vec<Vec<f64>>,
    /// How much more than each cell of `best` its true chance may be.
    pub best_bounds: Vec<Vec<f64>>,
    /// The same for `random`.
    pub random_bounds: Vec<Vec<f64>>,
    /// Where the rules have an escape: how often you get away, if you value that as they do and play your best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escapes: Option<Vec<Vec<f64>>>,
    /// The same with random play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_escapes: Option<Vec<Vec<f64>>>,
    /// `estimate` if any cell is one.
    pub method: Method,
    /// If any cell of `best` is an estimate: the margin of each, which an exact one does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_margins: Option<Partial>,
    /// The same for `random`, `escapes` and `random_escapes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_margins: Option<Partial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escape_margins: Option<Partial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_escape_margins: Option<Partial>,
    /// With `detail`: the life that a win costs, where one can be had, and the expected turns, where those converged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Partial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Partial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_margins: Option<Partial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_margins: Option<Partial>,
    /// The mean of each row and each column of `best`, less its faults.
    pub row_means: Vec<Option<f64>>,
    pub column_means: Vec<Option<f64>>,
    /// Those who beat all whom they meet more often than not, and those whom all beat so. A lone hero's foes are not named.
    pub beats_all: Vec<String>,
    pub loses_to_all: Vec<String>,
    /// The pairings that cannot be answered. Their cells have 0, with a bound of 1.
    pub faults: Vec<BadPairing>,
    /// The largest of any cell that is not a fault.
    pub error_bound: f64,
    pub notices: Vec<String>,
    /// All its figures, in the order in which to show them.
    #[serde(skip)]
    pub(super) panels: Vec<Panel>,
    /// The name of the rules' life, and your play in words.
    #[serde(skip)]
    pub(super) words: (String, String),
}

/// A figure for some cells of a table.
pub(super) type Partial = Vec<Vec<Option<f64>>>;

/// Two characters whose bout cannot be answered.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BadPairing {
    pub you: String,
    pub foe: String,
    pub reason: String,
}

impl Table {
    /// Everyone against everyone. Where the rules give the two seats different moves, only the first character has yours.
    pub fn new(roster: &Roster, watch: Watch<'_>) -> Result<Self> {
        Self::of_heroes(roster, &[], watch)
    }

    /// The `heroes` against all the others. With none named, it is [`Table::new`].
    pub fn of_heroes(roster: &Roster, heroes: &[String], watch: Watch<'_>) -> Result<Self> {
        Self::asked(roster, &TableQuestion { heroes: heroes.to_vec(), ..TableQuestion::default() }, watch)
    }

    /// The rules' own fighter for your seat against their named fighters, unless other heroes are `asked` for.
    pub fn of_rules(rules: &Rules, asked: &TableQuestion, watch: Watch<'_>) -> Result<Self> {
        let (roster, mut asked) = (Roster::of_rules(rules)?, asked.clone());
        if asked.heroes.is_empty() {
            asked.heroes.push(roster.characters()[0].name.clone());
        }
        Self::asked(&roster, &asked, watch)
    }

    /// It fails only if no pairing at all can be answered.
    pub fn asked(roster: &Roster, asked: &TableQuestion, watch: Watch<'_>) -> Result<Self> {
        let (rules, characters, seats) = (roster.rules(), roster.characters(), Seats::of(roster, asked)?);
        let (tactic, slips) = (rules.tactic(asked.tactic.as_deref().unwrap_or("best"))?, checked_slips(asked.slips)?);
        rules.outline().check_has_move(tactic, Side::You, seats.yours.iter())?;
        let (panels, faults) =
            seats.panels(rules, (tactic, slips), asked.detail, &Meter::asked(asked.accuracy, watch)?)?;
        let each = |subject, figure: fn(&Datum) -> Option<f64>| -> Option<Partial> {
            let panel = panels.iter().find(|panel| panel.subject == subject)?;
            Some(panel.cells.iter().map(|row| row.iter().map(figure).collect()).collect())
        };
        let whole = |subject, figure, at_a_fault: f64| -> Option<Vec<Vec<f64>>> {
            let row = |row: Vec<Option<f64>>| row.into_iter().map(|cell| cell.unwrap_or(at_a_fault)).collect();
            Some(each(subject, figure)?.into_iter().map(row).collect())
        };
        let chances = |subject| whole(subject, |cell| Some(cell.chance()?.low), 0.0);
        let bounds = |subject| whole(subject, |cell| Some(cell.chance()?.error_bound()), 1.0).unwrap_or_default();
        let margins = |subject| each(subject, Datum::margin).filter(|all| all.iter().flatten().any(Option::is_some));
        let wins = panels.iter().filter(|panel| matches!(panel.subject, Subject::Wins | Subject::RandomWins));
        let all = || wins.clone().flat_map(|panel| panel.cells.iter().flatten()).filter_map(Datum::chance);
        let is_estimated =
            panels.iter().flat_map(|panel| panel.cells.iter().flatten()).any(|cell| cell.margin().is_some());

        let with_habit = |character: &Character| Character {
            habit: Some(asked.opponent.as_deref().map_or(roster.habit_of(character), text::trimmed).to_owned()),
            ..character.clone()
        };
        let names = |places: &[usize]| places.iter().map(|&place| characters[place].name.clone()).collect::<Vec<_>>();
        let bad_pairing = |((row, column), error): ((usize, usize), Error)| BadPairing {
            you: characters[seats.rows[row]].name.clone(),
            foe: characters[seats.columns[column]].name.clone(),
            reason: error.to_string(),
        };
        let faults: Vec<_> = faults.into_iter().map(bad_pairing).collect();
        let about_the_learner = roster.about_the_learner().filter(|_| asked.opponent.is_none());
        let about_the_cast = roster.notices().iter().cloned().chain(seats.notice.clone()).chain(about_the_learner);
        let about_the_odds = notices(rules, &seats.yours, &seats.foes, tactic, all())?;
        let (best, mean) = (&panels[0].cells, |cells: Vec<Datum>| Some(Datum::mean(&cells).chance()?.low));
        Ok(Self {
            characters: characters.iter().map(with_habit).collect(),
            rows: names(&seats.rows),
            columns: names(&seats.columns),
            tactic: rules.player_name(tactic).to_owned(),
            slips,
            best: chances(Subject::Wins).unwrap_or_default(),
            random: chances(Subject::RandomWins).unwrap_or_default(),
            best_bounds: bounds(Subject::Wins),
            random_bounds: bounds(Subject::RandomWins),
            escapes: chances(Subject::Escapes),
            random_escapes: chances(Subject::RandomEscapes),
            method: if is_estimated { Method::Estimate } else { Method::Exact },
            best_margins: margins(Subject::Wins),
            random_margins: margins(Subject::RandomWins),
            escape_margins: margins(Subject::Escapes),
            random_escape_margins: margins(Subject::RandomEscapes),
            cost: each(Subject::Cost, Datum::value),
            length: each(Subject::Length, Datum::value),
            cost_margins: margins(Subject::Cost),
            length_margins: margins(Subject::Length),
            row_means: best.iter().cloned().map(mean).collect(),
            column_means: transposed(best).into_iter().map(mean).collect(),
            beats_all: names(&seats.who_always(best, true)),
            loses_to_all: names(&seats.who_always(best, false)),
            error_bound: all().map(Chance::error_bound).fold(0.0, f64::max),
            notices: about_the_cast.chain(fault_notices(&faults)).chain(about_the_odds).collect(),
            faults,
            words: (
                rules.outline().attributes[rules.outline().life].name.clone(),
                rules.play_to_win_in_words(tactic, slips),
            ),
            panels,
        })
    }

    /// One cell of `best`, as far as it is known.
    pub fn best_chance(&self, row: usize, column: usize) -> Chance {
        Chance::of(self.best[row][column], self.best_bounds[row][column], margin(&self.best_margins, row, column))
    }

    /// One cell of `random`, as far as it is known.
    pub fn random_chance(&self, row: usize, column: usize) -> Chance {
        Chance::of(self.random[row][column], self.random_bounds[row][column], margin(&self.random_margins, row, column))
    }
}

fn fault_notices(faults: &[BadPairing]) -> impl Iterator<Item = String> {
    let told = faults.iter().take(MOST_FAULTS_TOLD).map(|BadPairing { you, foe, reason }| {
        format!("{} against {} has no answer: {reason}", text::quoted(you), text::quoted(foe))
    });
    let more = faults.len().checked_sub(MOST_FAULTS_TOLD).filter(|&more| more > 0);
    told.chain(more.map(|more| format!("{more} more pairings have no answer.")))
}

fn margin(margins: &Option<Partial>, row: usize, column: usize) -> Option<f64> {
    margins.as_ref()?[row][column]
}

/// What to say along with the `chances` of `yours`, who play by `tactic`, against `foes`.
pub(super) fn notices(
    rules: &Rules,
    yours: &[Fighter],
    foes: &[(Fighter, Player)],
    tactic: Player,
    chances: impl Iterator<Item = Chance>,
) -> Result<Vec<String>> {
    let mut notices =
        rules.notices_for(&PerSide { you: yours.to_vec(), foe: foes.iter().map(|(foe, _)| foe.clone()).collect() });
    let life = |fighter: &&Fighter| fighter.now[rules.outline().life];
    let perfect = foes.iter().filter(|(_, opponent)| *opponent == Player::Perfect).map(|(foe, _)| foe);
    if let (Some(you), Some(foe)) = (yours.iter().max_by_key(life), perfect.max_by_key(life)) {
        let may_be_longer = turn_limit::may_be_lengthened(rules, &PerSide { you: you.clone(), foe: foe.clone() })?;
        let longer = if may_be_longer {
            " Where most bouts would reach that and a longer limit decides them, it is doubled until few do."
        } else {
            ""
        };
        notices.extend(limit_notice(rules, rules.outline().turn_limit, None).map(|notice| notice + longer));
    }
    notices.extend(accuracy_notices(
        chances,
        &foes.iter().map(|&(_, foe)| PerSide { you: tactic, foe }).collect::<Vec<_>>(),
    ));
    Ok(notices)
}
