//! The keys of a fight. A rule file can rename anything, so each action also has a key that no word can take from it.

use crossterm::event::KeyCode;
use lanista::Side;
use lanista::play::{Choice, Command, DuelView, Phase};
use unicode_width::UnicodeWidthChar;

use crate::screen::board::Intent;

pub const YIELD: Intent = Intent::Play(Command::Yield { side: Side::You });
pub const RETIRE: Intent = Intent::Play(Command::Stop);

/// The keys of the moves by their places. They are the top row of most keyboards.
const TOP_ROW: &str = "1234567890-=";

/// The moves or the rewards to show. Only twelve have a key in the top row, so those that are not available are left
/// out as far as is needed to keep within that.
pub fn listed(view: &DuelView) -> Vec<&Choice> {
    let all = if view.phase == Phase::Reward { &view.rewards } else { &view.moves };
    let mut spare = TOP_ROW.len().saturating_sub(all.iter().filter(|choice| choice.available).count());
    let mut has_room = || spare.checked_sub(1).map(|left| spare = left).is_some();
    all.iter().filter(|choice| choice.available || has_room()).collect()
}

/// What the keys of a move or a reward ask for.
pub fn intent_of(view: &DuelView, choice: &Choice) -> Intent {
    Intent::Play(if view.phase == Phase::Reward {
        Command::Reward { name: choice.name.clone() }
    } else {
        Command::turn(&choice.name)
    })
}

pub struct Binding {
    pub intent: Intent,
    pub label: String,
    /// The first is the one to show.
    pub keys: Vec<KeyCode>,
}

/// What the keys do just now. Whatever comes first has first claim on its letter.
#[derive(Default)]
pub struct Keys(pub Vec<Binding>);

pub fn name(key: KeyCode) -> String {
    match key {
        KeyCode::Char(letter) if letter.to_uppercase().len() == 1 => letter.to_uppercase().collect(),
        KeyCode::Enter => "Enter".to_owned(),
        KeyCode::PageUp => "PgUp".to_owned(),
        KeyCode::Up => "↑".to_owned(),
        other => other.to_string(),
    }
}

/// The first letter of a label, if it is one that a single key can type.
fn initial(label: &str) -> Option<KeyCode> {
    let letter = label.trim_start().chars().next().filter(|first| first.is_alphabetic() && first.width() == Some(1));
    letter?.to_lowercase().next().map(KeyCode::Char)
}

/// One of our own words, which a rule file cannot replace. It is put in capitals if the file's labels are.
pub fn own_word(view: &DuelView, word: &str) -> String {
    if view.labels.quit.chars().any(char::is_lowercase) { word.to_owned() } else { word.to_uppercase() }
}

impl Keys {
    pub fn of(view: &DuelView) -> Self {
        let (labels, mut keys) = (&view.labels, Self::default());
        let own = |word| own_word(view, word);
        match view.phase {
            Phase::Playing | Phase::Reward => {
                keys.bind_choices(view);
                if view.hints {
                    keys.lettered(Intent::Hint, &labels.hint, &[KeyCode::Tab]);
                }
                if view.may_yield && view.phase == Phase::Playing {
                    keys.lettered(YIELD, &labels.r#yield, &[KeyCode::Char('!')]);
                }
            }
            Phase::Between => {
                keys.lettered(Intent::Play(Command::Next), &labels.yes, &[KeyCode::Enter]);
                keys.lettered(RETIRE, &labels.no, &[KeyCode::Char('.')]);
            }
            Phase::Over => keys.bind(Intent::Leave, &own("Done"), [KeyCode::Enter, KeyCode::Char(' ')]),
            _ => {}
        }
        if view.phase != Phase::Playing {
            keys.bind(Intent::Review, &own("Review"), [KeyCode::Char('v'), KeyCode::Tab]);
        }
        keys.bind(Intent::Rules, &own("Rules"), [KeyCode::Char('?'), KeyCode::F(1)]);
        if view.phase != Phase::Training {
            keys.bind(Intent::Log, &own("Log"), [KeyCode::Up, KeyCode::PageUp]);
        }
        keys.lettered(Intent::Leave, &labels.quit, &[KeyCode::Esc]);
        keys
    }

    /// For a question that has two answers: `yes`, or else nothing.
    pub fn confirming(view: &DuelView, yes: Intent) -> Self {
        let mut keys = Self::default();
        keys.bind(yes, &view.labels.yes, [KeyCode::Enter]);
        keys.bind(Intent::Leave, &view.labels.no, [KeyCode::Esc]);
        keys
    }

    /// The rules' own keys come first, since one of them may be a digit.
    fn bind_choices(&mut self, view: &DuelView) {
        let choices = listed(view);
        for choice in &choices {
            let own = choice.key.filter(|key| key.width() == Some(1));
            self.bind(intent_of(view, choice), &choice.label, own.map(KeyCode::Char));
        }
        for (index, key) in TOP_ROW.chars().map(KeyCode::Char).enumerate().take(choices.len()) {
            if self.intent(key).is_none() {
                self.0[index].keys.push(key);
            }
        }
        // Where a move has lost its digit to another and has no letter, any free key will do.
        for index in 0..choices.len() {
            let free = TOP_ROW.chars().chain('a'..='z').map(KeyCode::Char).find(|&key| self.intent(key).is_none());
            if self.0[index].keys.is_empty() {
                self.0[index].keys.extend(free);
            }
        }
    }

    fn lettered(&mut self, intent: Intent, label: &str, others: &[KeyCode]) {
        self.bind(intent, label, initial(label).into_iter().chain(others.iter().copied()));
    }

    fn bind(&mut self, intent: Intent, label: &str, wanted: impl IntoIterator<Item = KeyCode>) {
        let keys = wanted.into_iter().filter(|&key| self.intent(key).is_none()).collect();
        self.0.push(Binding { intent, label: label.to_owned(), keys });
    }

    pub fn intent(&self, key: KeyCode) -> Option<Intent> {
        self.0.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.intent.clone())
    }

    /// The key to show and the label, for all but the moves and rewards.
    pub fn shown(&self) -> Vec<(String, String)> {
        let wanted =
            |binding: &&Binding| !matches!(binding.intent, Intent::Play(Command::Turn { .. } | Command::Reward { .. }));
        let shown = |binding: &Binding| Some((name(*binding.keys.first()?), binding.label.clone()));
        self.0.iter().filter(wanted).filter_map(shown).collect()
    }
}
