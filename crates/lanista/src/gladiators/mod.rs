//! Gladiators, by Simon Goodwin: two fighters choose their manoeuvres unseen, turn after turn.

mod advice;
mod as_duel;
mod bout;
mod career;
mod conversions;
mod event;
mod exchange;
mod fighter;
mod guide;
mod habit;
pub(crate) mod lesson;
mod manoeuvre;
pub(crate) mod rules;

pub(crate) use as_duel::Gladiators;
pub use bout::{Bout, Outcome, Strategy};
pub(crate) use career::Contender;
pub use career::{Training, TrainingOffer};
pub(crate) use conversions::starting_range;
pub use event::{Event, Events, Turn};
pub(crate) use exchange::Exchange;
pub use fighter::Fighter;
pub(crate) use fighter::{Roll, Rolls};
pub use habit::{Habit, Opponent};
pub use manoeuvre::{Manoeuvre, PerManoeuvre};
pub(crate) use manoeuvre::{Mix, pick, pure};
pub use rules::Rules;
