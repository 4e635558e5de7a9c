//! Suppliers' text is sometimes HTML.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::suppliers::fields::tidy;

const BLOCKS: [&str; 14] =
    ["br", "p", "div", "li", "ul", "ol", "tr", "table", "h1", "h2", "h3", "h4", "h5", "h6"];

/// Plain text, a paragraph a line, at most `limit` characters long.
pub fn paragraphs(html: &str, limit: usize) -> String {
    let lines: Vec<String> = strip(html)
        .lines()
        .map(|line| tidy(line, limit))
        .filter(|line| !line.is_empty())
        .take(limit)
        .collect();
    lines.join("\n").chars().take(limit).collect()
}

pub fn line(html: &str, limit: usize) -> String {
    tidy(&strip(html), limit)
}

fn strip(html: &str) -> std::borrow::Cow<'_, str> {
    if !html.contains(['<', '&']) {
        return html.into();
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut is_code) = (String::new(), false);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match token {
            Token::String(piece) if !is_code => {
                text.push_str(&String::from_utf8_lossy(&piece));
                continue;
            }
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            _ => continue,
        };
        match String::from_utf8_lossy(&name).as_ref() {
            "script" | "style" => is_code = opens,
            "td" | "th" => text.push(' '),
            name if BLOCKS.contains(&name) => text.push('\n'),
            _ => {}
        }
    }
    text.into()
}
