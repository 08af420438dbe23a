//! The part of an [ink](https://www.inklestudios.com/ink/) story's host that knows the rules. Bring any ink runtime.
//!
//! Bind each of [`Host::EXTERNALS`] to [`Host::call`], and pass each line of the story to [`Host::line`]. When that
//! gives a game, play it, hand it to [`Host::finish`], and go on with the story.
//!
//! ```
//! use lanista::duel::Rules;
//! use lanista::story::{Answer, Host};
//!
//! let host = Host::new(&Rules::built_in("gamebook")?, None, 7)?;
//! // What `add_character("Ox", "8/12/6", "")` and `attribute_of("Ox", "skill")` do in a story.
//! let Answer::Text(state) = host.call("lanista_do", &["", "add_character", "Ox", "8/12/6", ""])? else { panic!() };
//! assert_eq!(host.call("lanista_ask", &[&state, "attribute_of", "Ox", "skill", ""])?, Answer::Number(8));
//! # Ok::<(), lanista::Error>(())
//! ```

mod calls;
mod cast;
mod host;
mod last;
mod ledger;
mod save;
#[cfg(test)]
mod tests;

pub use host::{Answer, External, Host};
pub use save::Save;
