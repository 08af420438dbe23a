//! The engine's protocol as a function that JavaScript can call. The npm package gives it types and objects.

use std::ops::ControlFlow;

use wasm_bindgen::prelude::wasm_bindgen;

// An import, since the solver's progress must be `Sync` and a JavaScript function that is passed in is not.
#[wasm_bindgen(raw_module = "../progress.js")]
extern "C" {
    /// Says whether to go on.
    fn report(share: f64) -> bool;
}

#[wasm_bindgen]
pub struct Engine(lanista::protocol::Engine);

#[wasm_bindgen]
impl Engine {
    /// `entropy` gives the seeds of games that are started without one.
    #[wasm_bindgen(constructor)]
    pub fn new(entropy: u64) -> Self {
        Self(lanista::protocol::Engine::new(entropy))
    }

    /// The reply to one request. Both are JSON.
    pub fn answer(&mut self, request: &[u8]) -> String {
        self.0.answer_watched(request, &|share| {
            if report(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }
}

/// The text of a file, however it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    lanista::text::decode(bytes)
}

/// A record laid out as the command line writes it, with one move a line. Nothing, if it is not a record.
#[wasm_bindgen]
pub fn record_text(record: &[u8]) -> Option<String> {
    Some(lanista::play::Game::from_record(record).ok()?.to_record())
}

/// What is skipped, guessed or ignored in a roster, its encoding too. Nothing, if it cannot be read.
#[wasm_bindgen]
pub fn roster_notices(file: &[u8]) -> Vec<String> {
    let text = lanista::text::decode(file);
    lanista::text::about_encoding(file, text.split([',', ';', '\t', '|', '\n']).map(str::trim), "CSV UTF-8")
        .into_iter()
        .collect()
}
