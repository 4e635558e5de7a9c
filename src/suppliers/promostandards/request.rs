//! Writes a request. A name that begins `s:` is in the service's shared namespace, and any other in its own.

use std::fmt::{Display, Write};

use quick_xml::escape::escape;

use crate::model::UnixTime;

pub struct Namespaces {
    pub service: String,
    pub shared: String,
}

#[derive(Default)]
pub struct Writer(String);

impl Writer {
    pub fn text(&mut self, name: &str, value: impl Display) -> &mut Self {
        let text = writable(&value.to_string());
        self.markup(format_args!("<{name}>{}</{name}>", escape(text)))
    }

    /// The schemas take an absent element, and never an empty one.
    pub fn unless_blank(&mut self, name: &str, text: &str) -> &mut Self {
        if text.is_empty() { self } else { self.text(name, text) }
    }

    pub fn time(&mut self, name: &str, time: UnixTime) -> &mut Self {
        self.text(name, jiff::Timestamp::from_second(time.max(0)).unwrap_or(jiff::Timestamp::MAX))
    }

    pub fn nil(&mut self, name: &str) -> &mut Self {
        self.markup(format_args!(
            r#"<{name} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"/>"#
        ))
    }

    pub fn nest(&mut self, name: &str, children: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        children(self.markup(format_args!("<{name}>"))).markup(format_args!("</{name}>"))
    }

    pub fn locale(&mut self) -> &mut Self {
        self.text("s:localizationCountry", "US").text("s:localizationLanguage", "en")
    }

    pub fn envelope(&self, root: &str, namespaces: &Namespaces) -> String {
        format!(
            concat!(
                r#"<?xml version="1.0" encoding="UTF-8"?>"#,
                r#"<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"><soap:Body>"#,
                r#"<{root} xmlns="{service}" xmlns:s="{shared}">{fields}</{root}>"#,
                "</soap:Body></soap:Envelope>"
            ),
            root = root,
            service = escape(&namespaces.service),
            shared = escape(&namespaces.shared),
            fields = self.0,
        )
    }

    fn markup(&mut self, markup: std::fmt::Arguments) -> &mut Self {
        let _infallible = self.0.write_fmt(markup);
        self
    }
}

/// Whether XML 1.0 can hold the character at all.
pub fn is_writable(char: char) -> bool {
    matches!(char, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

pub fn writable(text: &str) -> String {
    text.replace(|char| !is_writable(char), "")
}
