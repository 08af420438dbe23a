//! The tags that mean something in a terminal.

use lanista::text::printable;

use super::markup;

/// The value of a tag such as `# roster: cast.csv`.
pub fn value(tags: &[String], key: &str) -> Option<String> {
    let mut pairs = tags.iter().filter_map(|tag| tag.split_once(':'));
    pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim().to_owned())
}

/// Whether one of them is a word such as `RESTART`.
pub fn has(tags: &[String], word: &str) -> bool {
    tags.iter().any(|tag| tag.trim().eq_ignore_ascii_case(word))
}

/// The lines that stand in for what a browser would do with the tags of a line.
pub fn stand_ins(tags: &[String]) -> Vec<String> {
    let stand_in = |tag: &String| {
        let (name, value) = tag.split_once(':')?;
        match name.trim().to_ascii_lowercase().as_str() {
            "image" => Some(markup::picture(value.trim())),
            "link" | "linkopen" => Some(format!("[Link: {}]", value.trim())),
            _ => None,
        }
    };
    tags.iter().filter_map(stand_in).map(|line| printable(&line)).collect()
}

/// Such as `The Bridge, by A. Writer`, for a story that names its author.
pub fn byline(global_tags: &[String]) -> Option<String> {
    let author = value(global_tags, "author")?;
    Some(value(global_tags, "title").map_or(format!("By {author}"), |title| format!("<b>{title}</b>, by {author}")))
}
