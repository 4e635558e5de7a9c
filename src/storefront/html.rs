//! WordPress prints titles, text and term names as HTML, so a supplier's words are escaped before storing.

use std::fmt::Write;

pub fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for char in text.chars() {
        match char {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            // A bracket would run a shortcode, and older tables cannot store what lies past U+FFFF.
            '[' | '\u{10000}'.. => drop(write!(html, "&#{};", u32::from(char))),
            _ => html.push(char),
        }
    }
    html
}

/// WordPress's limit is 200; the rest is room for a suffix.
pub fn slug(text: &str) -> String {
    let mut slug = slug::slugify(text);
    slug.truncate(180);
    slug.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_shortcodes_become_text() {
        assert_eq!(escape("S&W <b>[gallery] 3\" 🎯"), "S&amp;W &lt;b&gt;&#91;gallery] 3\" &#127919;");
    }
}
