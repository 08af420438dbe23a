//! The reader of workbooks. It is a module of its own, so that only those who open a workbook fetch it.

use lanista::design::workbook;
use wasm_bindgen::prelude::wasm_bindgen;

/// JSON: under `Ok` the sheets that could be the roster, or under `Err` why there are none.
#[wasm_bindgen]
pub fn sheets(bytes: &[u8], name: Option<String>, attributes: Vec<String>) -> String {
    let attributes: Vec<_> = attributes.iter().map(String::as_str).collect();
    serde_json::to_string(&workbook::sheets(bytes, name.as_deref(), &attributes)).unwrap_or_default()
}
