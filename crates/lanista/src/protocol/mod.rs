//! The games, the solver and the tools as JSON, one request and one reply at a time.
//!
//! `lanista engine` and the npm package are both this, behind a pipe and behind a function.
//!
//! ```
//! let mut engine = lanista::protocol::Engine::new(1);
//! let reply = engine.answer(br#"{"type": "start", "setup": {"game": "numbers", "goal": 21}}"#);
//! assert!(reply.contains(r#""goal":"21""#));
//! ```

mod about;
mod engine;
mod messages;
mod reading;
mod reported;
mod stories;

pub use engine::Engine;
pub use messages::schema;

/// It changes only if a request that once worked would stop working. New requests and fields may come without it.
pub const VERSION: u32 = 1;
