//! The reader of workbooks. It is a module of its own, so that only those who open a workbook fetch it.

use lanista::design::workbook;
use wasm_bindgen::prelude::wasm_bindgen;

/// JSON: under `Ok` the sheets that could be the roster, or under `Err` why there are none.
#[wasm_bindgen]
pub fn sheets(bytes: &[u8], name: Option<String>, attributes: Vec<String>, other_headings: &str) -> String {
    let other_headings = serde_json::from_str(other_headings).unwrap_or_default();
    let attributes: Vec<_> = attributes.iter().map(String::as_str).collect();
    serde_json::to_string(&workbook::sheets_with(bytes, name.as_deref(), &attributes, &other_headings))
        .unwrap_or_default()
}
