//! Sharing the points that a win earned.

use crossterm::event::KeyCode;
use lanista::gladiators::{Rules, Training, TrainingOffer};
use lanista::play::{Command, GladiatorsView};
use ratatui::text::{Line, Span};

use crate::screen::canvas::{ACCENT, BAD, FAINT, PLAIN, column, width};

pub struct Trainer {
    rules: Rules,
    offer: TrainingOffer,
    plan: Training,
    on_dexterity: bool,
}

impl Trainer {
    pub fn new(rules: &Rules, offer: TrainingOffer) -> Self {
        Self { rules: rules.clone(), offer, plan: Training::default(), on_dexterity: offer.most_strength == 0 }
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Command> {
        let Training { strength, dexterity } = self.plan;
        let now = if self.on_dexterity { dexterity } else { strength };
        let wanted = match key {
            KeyCode::Enter => return Some(Command::Train { strength, dexterity }),
            KeyCode::Up | KeyCode::Down => {
                self.on_dexterity = !self.on_dexterity;
                return None;
            }
            KeyCode::Right | KeyCode::Char('+' | '=') => now + 1,
            KeyCode::Left | KeyCode::Char('-') => now.saturating_sub(1),
            KeyCode::Backspace => now / 10,
            KeyCode::Char(digit) => {
                let digit = digit.to_digit(10)?;
                if 10 * now + digit <= self.offer.points { 10 * now + digit } else { digit }
            }
            _ => return None,
        };
        self.plan = self.offer.follow(match self.on_dexterity {
            true => Training { strength, dexterity: wanted },
            false => Training { strength: wanted, dexterity },
        });
        None
    }

    pub fn lines(&self, view: &GladiatorsView) -> Vec<Line<'static>> {
        let (labels, now) = (&view.labels, view.you.fighter);
        let then = self.rules.recover(now, self.offer.points, self.plan).unwrap_or(now);
        let rows = [
            (&labels.strength, now.strength(), then.strength(), Some((!self.on_dexterity, self.offer.most_strength))),
            (
                &labels.dexterity,
                now.dexterity(),
                then.dexterity(),
                Some((self.on_dexterity, self.offer.most_dexterity)),
            ),
            (&labels.constitution, now.constitution(), then.constitution(), None),
        ];
        let gained: u32 = rows.iter().map(|(_, now, then, _)| then.saturating_sub(*now)).sum();
        let remark = |choice: Option<(bool, u32)>| match (choice, self.offer.points.saturating_sub(gained)) {
            (Some((_, most)), _) => Span::styled(format!("   (0 to {most})"), FAINT),
            (None, 0) => Span::raw(""),
            (None, wasted) => Span::styled(format!("   (full: {wasted} wasted)"), BAD),
        };
        let label_width = rows.iter().map(|(label, ..)| width(label)).fold(0, u16::max).min(24) + 2;
        let line = |(label, now, then, choice): (&String, u32, u32, Option<(bool, u32)>)| {
            let (pointer, style) = if matches!(choice, Some((true, _))) { ('>', ACCENT) } else { (' ', PLAIN) };
            let gain = format!("+{}", then.saturating_sub(now));
            Line::from(vec![
                Span::styled(
                    format!("{pointer} {}{gain:>3}   {now:>2} → {then:<2}", column(label, label_width)),
                    style,
                ),
                remark(choice),
            ])
        };
        rows.map(line).to_vec()
    }
}
