//! Figures drawn in text.

const WIDEST_BAR: f64 = 40.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A bar that is this `share` of the widest.
pub fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * WIDEST_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
