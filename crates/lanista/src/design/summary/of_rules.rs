//! The audit of some rules and the grade of a habit, in words.

use super::Summary;
use crate::columns::row;
use crate::design::{Audit, Grade};
use crate::duel::Fighter;

impl Summary {
    pub fn of_audit(audit: &Audit) -> Self {
        let shown = |value: f64| match audit.margin {
            Some(margin) => format!("about {value:.3} (± {margin:.3})"),
            None => format!("{value:.3}"),
        };
        let habit = audit.best_habit.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        let bans = audit.ban_cost.iter().map(|(name, &cost)| row![format!("Cost of banning {name}"), shown(cost)]);
        let others = [
            row![format!("Score of the best one-move habit{habit}"), shown(audit.best_habit_score)],
            row!["Share of perfect fights drawn", shown(audit.draw)],
        ];
        let matches: Vec<_> = audit.matches.iter().map(Fighter::to_string).collect();
        let summary = Self::default()
            .lines(format!("Mirror matches of {}, where free play scores {}:", matches.join(", "), shown(audit.score)))
            .figures(bans.chain(others).collect())
            .lines(audit.verdict.join("\n"));
        let reasons: Vec<_> = audit.dead_moves.iter().map(|(_, dead)| row![dead.reason]).collect();
        if reasons.is_empty() { summary } else { summary.lines("Why they hardly matter:").figures(reasons) }
    }

    pub fn of_grade(grade: &Grade) -> Self {
        let shown = |score| grade.chance_of(score).percent(2);
        let figures = vec![
            row!["Perfect play scores", shown(grade.perfect)],
            row![format!("{} scores, against the best reply", grade.habit), shown(grade.worst_case)],
            row!["So it can be exploited by", shown(grade.exploitability)],
        ];
        Self::default().figures(figures).lines(grade.reply.join("\n"))
    }
}
