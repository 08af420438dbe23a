//! The results of `tune`, in words.

use super::Summary;
use crate::Result;
use crate::columns::row;
use crate::design::{Candidate, Goal, TuneQuestion, Tuned, TunedFight, TunedFoes, TunedRecovery, TunedRoster};
use crate::odds::Chance;
use crate::text::{percent, plain_number};

const ABOUT_THE_SINGLE_MOVE: &str =
    "Players find the best single move first. Beside it is the chance of a hero who keeps to it.";

impl Summary {
    /// `tuned` is the answer to `asked`.
    pub fn of_tuning(asked: &TuneQuestion, tuned: &Tuned) -> Result<Self> {
        let (rules, outline) = (&asked.question.rules, asked.question.rules.outline());
        let words = Words { play: asked.aim.play(rules)?, life: outline.attributes[outline.life].name.clone() };
        Ok(match tuned {
            Tuned::Roster(tuned) => words.of_roster(tuned),
            Tuned::Foes(tuned) => words.of_foes(tuned),
            Tuned::Fight(tuned) => words.of_fight(tuned, asked.roster.is_some()),
            Tuned::Recovery(tuned) => words.of_recovery(tuned),
        })
    }
}

fn single_move(candidate: &Candidate) -> String {
    candidate.best_single_move.as_ref().map_or(String::new(), |best| format!("{} {}", best.name, best.chance()))
}

/// The headings of a candidate's figures: the one that was aimed at, and his chance if that is another.
fn headings(goal: Goal) -> Vec<String> {
    match goal {
        Goal::Cost => row!["Cost", "Chance"],
        Goal::Length => row!["Turns", "Chance"],
        _ => row!["Chance"],
    }
}

fn figures(goal: Goal, candidate: &Candidate) -> Vec<String> {
    let amount = match goal {
        Goal::Cost => candidate.mean_cost(),
        Goal::Length => candidate.mean_length(),
        _ => return row![candidate.chance()],
    };
    row![amount.map_or("-".to_owned(), |amount| amount.to_string()), candidate.chance()]
}

fn target(goal: Goal, value: f64) -> String {
    if goal == Goal::Win { percent(value, 1) } else { plain_number(value, 2) }
}

struct Words {
    /// How the hero plays, and what the rules call his life.
    play: String,
    life: String,
}

impl Words {
    /// Such as `a cost of 8 hp for a win`.
    fn aim(&self, goal: Goal, value: f64) -> String {
        match (goal, target(goal, value)) {
            (Goal::Cost, life) => format!("a cost of {life} {} for a win", self.life),
            (Goal::Length, turns) => format!("a bout of {turns} turns"),
            (_, chance) => chance,
        }
    }

    fn of_roster(&self, tuned: &TunedRoster) -> Summary {
        let (goal, play) = (tuned.goal, &self.play);
        let first = &headings(goal)[0];
        let mut rows =
            vec![[row!["Monster", "Target", "Was", first, "Now"], headings(goal), row!["Best single move"]].concat()];
        rows.extend(tuned.monsters.iter().map(|monster| {
            let (before, after) = (&monster.before, &monster.after);
            let target = monster.target.map(|value| target(goal, value)).unwrap_or_default();
            let (was, now) =
                (before.fighter.differences_from(&after.fighter), after.fighter.differences_from(&before.fighter));
            let last = row![single_move(after), if monster.reached { "" } else { "out of reach" }];
            [row![monster.name, target, was, figures(goal, before)[0], now], figures(goal, after), last].concat()
        }));
        let advice = match tuned.monsters.iter().all(|monster| monster.reached) {
            true => "",
            false => {
                "\nWhere a target is out of reach, the nearest that was found is given.\n\
                 Dice and habits are never changed, so try others, or a wider `within` or `change`."
            }
        };
        let (name, fighter) = (&tuned.hero.name, tuned.hero.fighter.to_string());
        let hero = if *name == fighter { fighter } else { format!("{name} ({fighter})") };
        let heading = match goal {
            Goal::Cost => format!("The {} that a win costs {hero}", self.life),
            Goal::Length => format!("The turns of each bout of {hero}"),
            _ => format!("The chance that {hero} wins"),
        };
        Summary::default()
            .lines(format!("{heading}, with {play}:"))
            .headed_figures(rows)
            .lines(format!("{ABOUT_THE_SINGLE_MOVE}{advice}"))
    }

    fn of_foes(&self, tuned: &TunedFoes) -> Summary {
        let hero = &tuned.hero;
        let (goal, play, aim) = (tuned.goal, &self.play, self.aim(tuned.goal, tuned.target));
        let mut rows = vec![[row!["Foe"], headings(goal), row!["Best single move"]].concat()];
        rows.extend(
            tuned.foes.iter().map(|foe| [row![foe.fighter], figures(goal, foe), row![single_move(foe)]].concat()),
        );
        let heading = match (tuned.reached, goal) {
            (true, Goal::Win) => format!("With {play}, {hero} beats these foes about {aim} of the time"),
            (true, _) => format!("For {hero} with {play}, these foes come near to {aim}"),
            (false, _) => format!("For {hero} with {play}, {aim} is out of reach among the foes tried. The nearest is"),
        };
        Summary::default().lines(heading + ":").headed_figures(rows).lines(ABOUT_THE_SINGLE_MOVE)
    }

    fn of_fight(&self, tuned: &TunedFight, is_of_a_roster: bool) -> Summary {
        let (goal, play, aim) = (tuned.goal, &self.play, self.aim(tuned.goal, tuned.target));
        let over = if is_of_a_roster { ", as a mean over the roster" } else { "" };
        let heading = match (tuned.reached, tuned.changes.is_empty()) {
            (true, true) => format!("With {play}, the fight is already near to {aim}{over}"),
            (true, false) => format!("With {play}, the least change that comes near to {aim}{over}"),
            (false, _) => format!("With {play}, {aim}{over} is out of reach of these changes. The nearest is"),
        };
        let mut rows = vec![row!["", "Was", "Now"]];
        let value = |value: &serde_json::Number| plain_number(value.as_f64().unwrap_or_default(), 6);
        rows.extend(tuned.changes.iter().map(|change| row![change.name, value(&change.before), value(&change.after)]));
        let both = figures(goal, &tuned.before).into_iter().zip(figures(goal, &tuned.after));
        rows.extend(headings(goal).into_iter().zip(both).map(|(heading, (was, now))| row![heading, was, now]));
        rows.push(row!["Best single move", "", single_move(&tuned.after)]);
        Summary::default().lines(heading + ":").headed_figures(rows).lines(ABOUT_THE_SINGLE_MOVE)
    }

    fn of_recovery(&self, tuned: &TunedRecovery) -> Summary {
        let tactic = &self.play;
        let TunedRecovery { bouts, key, points, .. } = tuned;
        let (target, win) = (percent(tuned.target, 1), Chance::of(tuned.win, tuned.error_bound, tuned.margin));
        let verdict = if tuned.reached || !tuned.nearby.is_empty() {
            format!("Nearest to {target}")
        } else {
            format!("{target} is out of reach by recovery alone. Nearest")
        };
        let singly = tuned
            .best_single_move
            .as_ref()
            .map(|best| format!("\nThe best single move, {}, wins them {:.2} of the time.", best.name, best.chance()));
        let rows: Vec<_> = tuned
            .nearby
            .iter()
            .map(|odds| row![format!("recovery {}", odds.points), odds.chance().percent(2)])
            .collect();
        let summary = Summary::default().lines(format!(
            "{verdict}: with {key} = \"{points}\", {tactic} wins {bouts} in a row {win:.2} of the time.{}",
            singly.unwrap_or_default()
        ));
        if rows.is_empty() { summary } else { summary.lines("On either side of the target:").figures(rows) }
    }
}
