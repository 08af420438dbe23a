//! Battle of Numbers on the screen.

mod counters;

use std::time::Duration;

use crossterm::event::KeyCode;
use lanista::Side;
use lanista::coach::HintStep;
use lanista::play::{Command, Game, NumbersView, Phase};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub use self::counters::{Counters, Play};
use super::board::{Board, Intent, Overlay, hint_heading};
use super::canvas::{ACCENT, Canvas, FAINT, PLAIN, SIDES, STRONG, column, fit, keys, split, wrap};
use super::repeats::Asking;

/// One more than the digits of the largest play.
const LONGEST_ENTRY: usize = 20;

pub struct Battle {
    view: NumbersView,
    plays: Vec<Play>,
    /// The play as it is being typed.
    entry: String,
    /// Whether the last Enter was on something that is no play.
    refused: bool,
}

impl Battle {
    pub fn new(game: &Game, view: NumbersView) -> Self {
        Self { view, plays: Play::latest(game.events()), entry: String::new(), refused: false }
    }

    fn count(&self) -> Option<u64> {
        self.entry.parse().ok().filter(|count| (self.view.least..=self.view.limit).contains(count))
    }

    fn adjust(&mut self, by: i64) {
        let count = self.count().map_or(self.view.least, |count| count.saturating_add_signed(by));
        self.entry = count.clamp(self.view.least, self.view.limit).to_string();
    }

    fn edit(&mut self, key: KeyCode) -> Option<Intent> {
        self.refused = false;
        match key {
            KeyCode::Enter => {
                let count = self.count();
                self.entry.clear();
                self.refused = count.is_none();
                return count.map(|count| Intent::Play(Command::Take { count }));
            }
            KeyCode::Right | KeyCode::Up => self.adjust(1),
            KeyCode::Left | KeyCode::Down => self.adjust(-1),
            KeyCode::Backspace => _ = self.entry.pop(),
            // All that is typed is kept, so that -3 or 1.2 is refused, and not read as 3 or 12.
            KeyCode::Char(typed) if typed.is_ascii_graphic() && self.entry.len() < LONGEST_ENTRY => {
                self.entry.push(typed);
            }
            _ => {}
        }
        None
    }

    /// The machine's reply, which is played out after a pause.
    fn reply(&self) -> Option<Play> {
        self.plays.last().copied().filter(|play| play.side == Side::Foe && !self.view.two_players)
    }

    fn counters(&self, moment: f64, shows_safe: bool) -> Counters<'_> {
        let (view, plays) = (&self.view, &self.plays[..]);
        match self.reply().filter(|_| moment < 1.0) {
            Some(reply) => {
                let in_hand = (reply.count as f64 * (2.0 * moment - 0.6).clamp(0.0, 1.0)).ceil() as u64;
                Counters { view, goal: reply.goal_before(), plays: &plays[..plays.len() - 1], in_hand, shows_safe }
            }
            None => Counters { view, goal: view.goal, plays, in_hand: self.count().unwrap_or(0), shows_safe },
        }
    }

    fn prompt(&self) -> Vec<Line<'static>> {
        let NumbersView { names, to_move, least, limit, goal, .. } = &self.view;
        if let Some(winner) = self.view.winner {
            let wins = if winner == Side::You && !self.view.two_players { "win" } else { "wins" };
            let again = if self.view.phase == Phase::Between { " Another game?" } else { "" };
            return vec![Line::styled(format!("{} {wins}.{again}", fit(&names[winner], 40)), SIDES[winner].bold())];
        }
        let whose =
            if self.view.two_players { format!("{}, your", fit(&names[*to_move], 40)) } else { "Your".to_owned() };
        let result = match self.count() {
            _ if self.refused => Span::styled(format!("Take a whole number from {least} to {limit}."), ACCENT),
            Some(count) if count < *goal => Span::raw(format!("Enter takes {count}, leaving {}.", goal - count)),
            Some(_) => Span::raw("Enter takes the last one."),
            None => Span::styled(format!("From {least} to {limit}."), FAINT),
        };
        let entry = Span::styled(format!("{}_", self.entry), ACCENT);
        vec![Line::from(vec![Span::styled(format!("{whose} play: "), SIDES[*to_move].bold()), entry]), result.into()]
    }

    fn key_bar(&self) -> Vec<(String, String)> {
        let own: &[_] = match self.view.phase {
            Phase::Playing if self.view.hints => &[("0-9 ←→", "Choose"), ("Enter", "Take"), ("H", "Hint")],
            Phase::Playing => &[("0-9 ←→", "Choose"), ("Enter", "Take")],
            Phase::Between => &[("Y", "Yes"), ("N", "No"), ("V", "Review")],
            _ => &[("Enter", "Done"), ("V", "Review")],
        };
        keys(&[own, &[("?", "Rules"), ("L", "Log"), ("Q", "Quit")]].concat())
    }
}

impl Board for Battle {
    fn paint(&self, canvas: &mut Canvas, area: Rect, Overlay { log, hint, moment }: Overlay<'_>) {
        let (NumbersView { names, winner, .. }, mut score, at_rest) = (&self.view, self.view.score, moment >= 1.0);
        if let Some(winner) = winner.filter(|_| !at_rest) {
            score[winner] -= 1;
        }
        let score = Side::BOTH.map(|side| format!("{}: {}", fit(&names[side], 24), score[side])).join(" · ");
        let key_bar = if at_rest || winner.is_none() { self.key_bar() } else { Vec::new() };
        let body = canvas.frame(area, self.title(), &score, &key_bar);

        let summary = wrap(&self.view.summary, area.width, FAINT);
        let (top, rest) = split(body, summary.len() as u16);
        canvas.lines(top, summary.into_iter().map(Line::centered));
        let (heap, rest) = split(rest, (rest.height - 7).min(18));
        let (prompt, told) = split(rest, 2);
        self.counters(moment, hint.is_some_and(|hint| hint.step > HintStep::Nudge)).paint(canvas, heap);
        match at_rest {
            true => canvas.lines(prompt, self.prompt()),
            false => canvas.line(prompt, Span::styled(format!("{} is playing...", fit(&names.foe, 40)), SIDES.foe)),
        }
        match hint {
            Some(hint) => {
                // The last step's text repeats the one before, and its table is what is new.
                let text = if hint.table.is_empty() { hint.text.clone() } else { hint.table.join(" ") };
                canvas.panel(told, body.y, &hint_heading("Hint", hint), wrap(&text, area.width, PLAIN));
            }
            None => log.paint(canvas, told, "", at_rest),
        }
    }

    fn asking(&self) -> Asking {
        match self.view.phase {
            Phase::Playing => Asking::Number,
            Phase::Between => Asking::WhetherToGoOn,
            _ => Asking::Dismissal,
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Intent> {
        Some(match (self.view.phase, key) {
            (_, KeyCode::Char('?') | KeyCode::F(1)) => Intent::Rules,
            (_, KeyCode::Char('l') | KeyCode::PageUp) => Intent::Log,
            (_, KeyCode::Char('q') | KeyCode::Esc) => Intent::Leave,
            (Phase::Playing, KeyCode::Char('h') | KeyCode::Tab) if self.view.hints => Intent::Hint,
            (Phase::Playing, _) => return self.edit(key),
            (_, KeyCode::Char('v') | KeyCode::Tab) => Intent::Review,
            (Phase::Between, KeyCode::Char('y') | KeyCode::Enter) => Intent::Play(Command::Next),
            (Phase::Between, KeyCode::Char('n' | '.')) => Intent::Play(Command::Stop),
            (Phase::Over, KeyCode::Enter | KeyCode::Char(' ')) => Intent::Leave,
            _ => return None,
        })
    }

    fn animation(&self) -> Duration {
        Duration::from_millis(if self.reply().is_some() { 800 } else { 0 })
    }

    fn title(&self) -> &str {
        "BATTLE OF NUMBERS"
    }

    fn rules(&self, columns: u16) -> Vec<Line<'static>> {
        let table = [
            ("0-9, Backspace", "Type how many counters to take"),
            ("Arrows", "Take one more, or one fewer"),
            ("Enter", "Make the play"),
            ("H, Tab", "A hint: first a nudge, then the play, then every play"),
            ("V, Tab", "After a game, review it"),
            ("L, PgUp", "Every play so far"),
            ("Q, Esc", "Leave"),
        ];
        let table = table.map(|(key, does)| Line::from(vec![Span::styled(column(key, 18), ACCENT), does.into()]));
        let blank = || vec![Line::default()];
        let credit = wrap("Battle of Numbers is by Edward D. Huthnance (1970).", columns, FAINT);
        [blank(), wrap(&self.view.summary, columns, STRONG), blank(), table.to_vec(), blank(), credit].concat()
    }
}
