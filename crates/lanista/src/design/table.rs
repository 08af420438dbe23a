//! Who beats whom in a roster.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Character, Roster};
use crate::duel::{Fighter, Habit, Player, Rules};
use crate::odds::{Chance, Effort, Meter, TOLERANCE, Watch, escapes, limit_notices, wins};
use crate::{PerSide, Result, text};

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
    /// With the play that wins most: `best[row][column]`.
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
    /// The largest of any cell.
    pub error_bound: f64,
    pub notices: Vec<String>,
}

/// One figure for every cell of a table, with the words that go with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Its name in JSON and CSV.
    pub name: &'static str,
    pub title: &'static str,
    /// What each cell is, in a sentence that needs a full stop or a colon.
    pub meaning: &'static str,
    pub cells: Vec<Vec<Chance>>,
}

impl Table {
    /// Everyone against everyone. Where the rules give the two seats different moves, only the first character has yours.
    pub fn new(roster: &Roster, watch: Watch<'_>) -> Result<Self> {
        Self::of_heroes(roster, &[], watch)
    }

    /// The `heroes` against all the others. With none named, it is [`Table::new`].
    pub fn of_heroes(roster: &Roster, heroes: &[String], watch: Watch<'_>) -> Result<Self> {
        let (rules, characters, opponents) = (roster.rules(), roster.characters(), roster.opponents()?);
        let mut rows = heroes.iter().map(|name| roster.place_of(name)).collect::<Result<Vec<_>>>()?;
        let about_the_seats = (rows.is_empty() && rules.outline().seats_differ() && characters.len() > 1).then(|| {
            rows.push(0);
            format!(
                "These rules give the two sides different moves, so only the first character, {}, has yours. Name other heroes to see theirs.",
                text::quoted(&characters[0].name)
            )
        });
        let everyone = || (0..characters.len()).collect::<Vec<_>>();
        let others: Vec<_> = everyone().into_iter().filter(|place| !rows.contains(place)).collect();
        let [rows, columns] = [rows, others].map(|places| if places.is_empty() { everyone() } else { places });

        let yours: Vec<_> = rows.iter().map(|&place| characters[place].fighter.clone()).collect();
        let foes: Vec<_> = columns.iter().map(|&place| (characters[place].fighter.clone(), opponents[place])).collect();
        let (tactics, may_escape) = ([Player::Best, Player::Habit(Habit::Random)], rules.outline().may_escape);
        let part = |done: f64, share: f64| watch(if may_escape { (done + share) / 2.0 } else { share });
        let chances = wins(rules, &tactics, &yours, &foes, Effort::Show, &Meter::new(&|share| part(0.0, share)))?;
        let escapes = may_escape
            .then(|| escapes(rules, &tactics, &yours, &foes, &Meter::new(&|share| part(1.0, share))))
            .transpose()?;
        let [escapes, random_escapes] =
            [0, 1].map(|tactic| escapes.as_ref().map(|all| figures_and_bounds(&all[tactic]).0));
        let [(best, best_bounds), (random, random_bounds)] = [0, 1].map(|tactic| figures_and_bounds(&chances[tactic]));

        let all = || chances.iter().flatten().flatten().copied();
        let with_habit = |character: &Character| Character {
            habit: Some(roster.habit_of(character).to_owned()),
            ..character.clone()
        };
        let names = |places: &[usize]| places.iter().map(|&place| characters[place].name.clone()).collect();
        let about_the_cast = roster.notices().iter().cloned().chain(about_the_seats).chain(roster.about_the_learner());
        Ok(Self {
            characters: characters.iter().map(with_habit).collect(),
            rows: names(&rows),
            columns: names(&columns),
            best,
            random,
            best_bounds,
            random_bounds,
            escapes,
            random_escapes,
            error_bound: all().map(Chance::error_bound).fold(0.0, f64::max),
            notices: about_the_cast.chain(notices(rules, &yours, &foes, all())).collect(),
        })
    }

    /// One cell of `best`, as far as it is proved.
    pub fn best_chance(&self, row: usize, column: usize) -> Chance {
        Chance::new(self.best[row][column], self.best_bounds[row][column])
    }

    /// One cell of `random`, as far as it is proved.
    pub fn random_chance(&self, row: usize, column: usize) -> Chance {
        Chance::new(self.random[row][column], self.random_bounds[row][column])
    }

    /// The place among `characters` of one of the `rows` or `columns`.
    pub fn place_of(&self, name: &str) -> usize {
        self.characters.iter().position(|character| character.name == name).unwrap_or_default()
    }

    /// All its figures, in the order in which to show them.
    pub fn panels(&self) -> Vec<Panel> {
        let panel = |name, title, meaning, cell: &dyn Fn(usize, usize) -> Chance| {
            let row = |row| (0..self.columns.len()).map(|column| cell(row, column)).collect();
            Panel { name, title, meaning, cells: (0..self.rows.len()).map(row).collect() }
        };
        let mut panels = vec![
            panel("best", "Best play", "With best play, the chance that each row beats each foe", &|row, column| {
                self.best_chance(row, column)
            }),
            panel(
                "random",
                "Random play",
                "With random play, the chance that each row beats each foe",
                &|row, column| self.random_chance(row, column),
            ),
        ];
        if let (Some(escapes), Some(random)) = (&self.escapes, &self.random_escapes) {
            panels[0].meaning = "With the play that wins most, the chance that each row beats each foe";
            let meaning = "How often each row gets away, if he values an escape as the rules do, and so may win less";
            panels
                .insert(1, panel("escapes", "Escapes", meaning, &|row, column| Chance::new(escapes[row][column], 0.0)));
            let meaning = "With random play, how often each row gets away";
            panels.push(panel("random_escapes", "Escapes at random", meaning, &|row, column| {
                Chance::new(random[row][column], 0.0)
            }));
        }
        panels
    }
}

pub(super) fn figures_and_bounds(chances: &[Vec<Chance>]) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
    let each =
        |figure: fn(Chance) -> f64| chances.iter().map(|row| row.iter().copied().map(figure).collect()).collect();
    (each(|chance| chance.low), each(Chance::error_bound))
}

/// What to say along with the `chances` of `yours` against `foes`.
pub(super) fn notices(
    rules: &Rules,
    yours: &[Fighter],
    foes: &[(Fighter, Player)],
    chances: impl Iterator<Item = Chance>,
) -> Vec<String> {
    let about_the_limit = |(foe, opponent): &(Fighter, Player)| {
        limit_notices(rules, &PerSide::from_fn(|_| foe.clone()), *opponent, rules.outline().turn_limit)
    };
    let mut notices =
        rules.notices_for(&PerSide { you: yours.to_vec(), foe: foes.iter().map(|(foe, _)| foe.clone()).collect() });
    notices.extend(foes.iter().map(about_the_limit).max_by_key(Vec::len).unwrap_or_default());
    let loose: Vec<_> = chances.filter(|chance| chance.error_bound() > TOLERANCE).collect();
    notices.extend(match loose.iter().filter(|chance| !chance.is_proved_to(2)).count() {
        0 => crate::odds::bound_notice(loose.iter().map(|chance| chance.error_bound()).fold(0.0, f64::max)),
        1 => Some("One fight can go on for very long, so its chance is proved only to lie in a range.".to_owned()),
        count => {
            Some(format!("{count} fights can go on for very long, so their chances are proved only to lie in a range."))
        }
    });
    notices
}
