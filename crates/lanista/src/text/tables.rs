//! The work on text that needs large tables: other encodings, and letter case.

/// Half a character at the end is dropped.
pub(super) fn transcoded(bytes: &[u8], label: &str) -> String {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap_or(encoding_rs::UTF_8);
    let whole = if encoding.is_single_byte() { bytes.len() } else { bytes.len() / 2 * 2 };
    encoding.decode_without_bom_handling(&bytes[..whole]).0.into_owned()
}

pub(crate) fn lower(text: &str) -> String {
    text.to_lowercase()
}

pub(crate) fn upper(text: &str) -> String {
    text.to_uppercase()
}
