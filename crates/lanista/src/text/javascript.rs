//! `tables.rs` for WebAssembly. JavaScript has the tables already, so nobody need fetch them again.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(label: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8], options: &JsValue) -> String;
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;

    type Text;
    #[wasm_bindgen(js_name = String)]
    fn text_of(text: &str) -> Text;
    #[wasm_bindgen(method, js_name = toLowerCase)]
    fn lower(this: &Text) -> String;
    #[wasm_bindgen(method, js_name = toUpperCase)]
    fn upper(this: &Text) -> String;
}

pub(super) fn transcoded(bytes: &[u8], label: &str) -> String {
    // As a stream, half a character at the end is dropped, and Node does not mistake Windows-1252 for Latin-1.
    TextDecoder::new(label).decode(bytes, &parse(r#"{"stream":true}"#))
}

pub(crate) fn lower(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text_of(text).lower() }
}

pub(crate) fn upper(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_uppercase() } else { text_of(text).upper() }
}
