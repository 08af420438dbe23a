//! Sharing the points that a win earned.

use crossterm::event::KeyCode;
use lanista::play::{Command, Game, TrainingRow, TrainingView};
use ratatui::text::{Line, Span};

use crate::screen::canvas::{ACCENT, BAD, FAINT, PLAIN, STRONG, chip, column, width};

pub struct Trainer {
    game: Game,
    plan: TrainingView,
    /// A place among the rows that a plan can name.
    selected: usize,
}

impl Trainer {
    pub fn new(game: &Game, plan: TrainingView) -> Self {
        let selected = plan.rows.iter().position(|row| row.most > 0 && !row.takes_the_rest).unwrap_or(0);
        Self { game: game.clone(), plan, selected }
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Command> {
        let (&TrainingRow { spent, most, .. }, count) = (&self.plan.rows[self.selected], self.plan.plan.len());
        let wanted = match key {
            KeyCode::Enter => return Some(self.plan.command()),
            KeyCode::Up | KeyCode::Down => {
                self.selected = (self.selected + if key == KeyCode::Down { 1 } else { count - 1 }) % count;
                return None;
            }
            KeyCode::Right | KeyCode::Char('+' | '=') => spent + 1,
            KeyCode::Left | KeyCode::Char('-') => spent.saturating_sub(1),
            KeyCode::Backspace => spent / 10,
            KeyCode::Char(digit) => {
                let digit = digit.to_digit(10)?;
                if 10 * spent + digit <= self.plan.points { 10 * spent + digit } else { digit }
            }
            _ => return None,
        };
        let rows = self.plan.plan.iter().enumerate();
        let plan =
            rows.map(|(index, (name, &spent))| (name, if index == self.selected { wanted.min(most) } else { spent }));
        self.plan = self.game.training(&plan.collect()).ok()?;
        None
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let TrainingView { rows, wasted, confirm, .. } = &self.plan;
        let label_width = rows.iter().map(|row| width(&row.label)).fold(0, u16::max).min(24) + 2;
        let line = |(index, row): (usize, &TrainingRow)| {
            let (pointer, style) = if index == self.selected { ('>', ACCENT) } else { (' ', PLAIN) };
            let (label, gain) = (column(&row.label, label_width), format!("+{}", row.spent));
            let remark = match (row.takes_the_rest, wasted) {
                (false, _) => Span::styled(format!("   (0 to {})", row.most), FAINT),
                (true, 0) => Span::raw(""),
                (true, wasted) => Span::styled(format!("   (full: {wasted} wasted)"), BAD),
            };
            let sum = Span::styled(format!("{pointer} {label}{gain:>3}   {:>2} → {:<2}", row.now, row.after), style);
            Line::from(vec![sum, remark])
        };
        rows.iter().enumerate().map(line).chain([chip("Enter", confirm, STRONG).into_iter().collect()]).collect()
    }
}
