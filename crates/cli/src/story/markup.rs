//! The HTML that authors write in ink, as far as a terminal can show it.

use lanista::text::printable;

/// The elements that mean something in a browser. Anything else in angle brackets is the author's own text.
const ELEMENTS: &str = "a abbr audio b bdi bdo big blockquote br button center cite code dd del details dfn div dl dt em \
    embed figcaption figure font form h1 h2 h3 h4 h5 h6 hr i iframe img input ins kbd li link mark meta object ol p pre q \
    rp rt ruby s samp script small source span strike strong style sub summary sup svg table tbody td tfoot th thead tr \
    tt u ul var video wbr";
/// Those that begin or end a line.
const BLOCKS: &str = "blockquote center dd div dt figcaption h1 h2 h3 h4 h5 h6 hr li p pre summary tr";
/// Those whose content is not for the reader.
const UNSHOWN: &str = "iframe object script style svg";

/// Text with no markup left in it, but for line breaks and the marks of emphasis.
#[derive(Debug, PartialEq)]
pub struct Marked(pub String);

/// Each emphasis: its elements, the marks that start and end it, and what a terminal needs for those.
const EMPHASES: [(&str, [char; 2], [&str; 2]); 3] = [
    ("b strong h1 h2 h3 h4 h5 h6", ['\u{1}', '\u{2}'], ["\x1b[1m", "\x1b[22m"]),
    ("i em cite", ['\u{3}', '\u{4}'], ["\x1b[3m", "\x1b[23m"]),
    ("u ins", ['\u{5}', '\u{6}'], ["\x1b[4m", "\x1b[24m"]),
];

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

struct Tag<'a> {
    name: &'a str,
    closes: bool,
    attributes: &'a str,
}

/// The tag with which `text` starts, and what follows it.
fn tag_at(text: &str) -> Option<(Tag<'_>, &str)> {
    let inside = text.strip_prefix('<')?;
    let (closes, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
    let (name, rest) = inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
    if !is_among(name, ELEMENTS) || !rest.starts_with([' ', '/', '>']) {
        return None;
    }
    let mut quote = None;
    let end = rest.find(|letter| {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(letter, '<' | '>')
    })?;
    Some((Tag { name, closes, attributes: &rest[..end] }, rest[end..].strip_prefix('>')?))
}

impl Tag<'_> {
    fn attribute(&self, name: &str) -> Option<String> {
        let value = self.attributes.split_once(&format!(" {name}="))?.1;
        let value = match value.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(&value[..1]).next(),
            None => value.split(' ').next(),
        };
        value.map(decoded).filter(|value| !value.is_empty())
    }
}

fn decoded(text: &str) -> String {
    printable(&html_escape::decode_html_entities(text))
}

/// What stands in for a picture.
pub fn picture(name: &str) -> String {
    format!("[Picture: {}]", if name.starts_with("data:") { "unnamed" } else { name })
}

impl Marked {
    pub fn read(mut rest: &str) -> Self {
        let (mut text, mut unshown) = (String::new(), None);
        while !rest.is_empty() {
            if let Some(comment) = rest.strip_prefix("<!--") {
                rest = comment.split_once("-->").map_or("", |(_, after)| after);
            } else if let Some((tag, after)) = tag_at(rest) {
                match unshown {
                    Some(name) if tag.closes && tag.name.eq_ignore_ascii_case(name) => unshown = None,
                    Some(_) => {}
                    None if !tag.closes && is_among(tag.name, UNSHOWN) => unshown = Some(tag.name),
                    None => Self::follow(&tag, &mut text),
                }
                rest = after;
            } else {
                let end = rest.match_indices('<').map(|(at, _)| at).find(|&at| at > 0).unwrap_or(rest.len());
                text.extend(unshown.is_none().then(|| decoded(&rest[..end])));
                rest = &rest[end..];
            }
        }
        Self(text.trim_end_matches(['\n', ' ']).to_owned())
    }

    fn follow(tag: &Tag<'_>, text: &mut String) {
        let starts_a_line = text.is_empty() || text.ends_with('\n');
        match tag.name.to_ascii_lowercase().as_str() {
            "br" => text.push('\n'),
            "img" => text.extend(tag.attribute("alt").or_else(|| tag.attribute("src")).map(|name| picture(&name))),
            "td" | "th" => text.push(' '),
            name if is_among(name, BLOCKS) && !starts_a_line => text.push('\n'),
            _ => {}
        }
        let emphasis = EMPHASES.iter().find(|(names, ..)| is_among(tag.name, names));
        text.extend(emphasis.map(|(_, marks, _)| marks[usize::from(tag.closes)]));
    }
}

/// Part of a [`Marked`] text, without its emphasis.
pub fn plain(marked: &str) -> String {
    marked.replace(|letter| EMPHASES.iter().any(|(_, marks, _)| marks.contains(&letter)), "")
}

/// The same for a terminal that shows emphasis. None of it lasts beyond the text.
pub fn emphasised(marked: &str) -> String {
    let mut text = marked.to_owned();
    for (_, [start, end], codes) in EMPHASES {
        if text.rfind(start) > text.rfind(end) {
            text.push(end);
        }
        text = text.replace(start, codes[0]).replace(end, codes[1]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_the_authors_own_brackets_stay() {
        for (written, shown) in [
            ("A <i>very</i> <B>large</B> wolf.<br/>It howls &mdash; &#233;", "A very large wolf.\nIt howls — é"),
            ("1 < 2 > 0, <grin>, a <b and R&D", "1 < 2 > 0, <grin>, a <b and R&D"),
            ("<span title=\"a > b\">x</span><!-- note --><script>alert('<b>')</script>y", "xy"),
            ("<img src='w.png' alt=\"A wolf\"> <img src=den.png>", "[Picture: A wolf] [Picture: den.png]"),
            ("<ul><li>one</li><li>two</li></ul>", "one\ntwo"),
            ("a <b and <i>c</i>", "a <b and c"),
            ("&lt;i&gt;", "<i>"),
        ] {
            assert_eq!(plain(&Marked::read(written).0), shown);
        }
    }

    #[test]
    fn only_emphasis_steers_the_terminal_and_it_is_always_ended() {
        assert_eq!(emphasised(&Marked::read("<b>a</b> <i>b").0), "\x1b[1ma\x1b[22m \x1b[3mb\x1b[23m");
        assert!(!emphasised(&Marked::read("&#27;[2J&#1;\u{1}").0).contains(char::is_control));
    }
}
