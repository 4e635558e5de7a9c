//! Walks an XML document once, by local name, without building a tree.
//!
//! The first fault ends the walk as if the document had ended there, and [`read`] then reports it. So the code that
//! picks fields out has no errors of its own to pass on.

use std::{borrow::Cow, fmt::Display};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::{
    Reader,
    encoding::detect_encoding,
    errors::{Error as XmlError, SyntaxError},
    escape::resolve_xml_entity,
    events::{BytesRef, BytesStart, Event},
};

use crate::model::{Error, Result, excerpt};

/// The deepest reply that the schemas allow has 16 levels.
const MAX_DEPTH: usize = 32;

/// In any one list that is kept.
const MAX_ITEMS: usize = 50_000;

const CUT_SHORT: &str = "it is cut short";

pub type Text<'a> = Cow<'a, str>;

/// By the byte-order mark, or else the declaration.
pub fn decode(bytes: &[u8]) -> Result<Text<'_>> {
    let mut encoding = detect_encoding(bytes).map_or(UTF_8, |detected| detected.encoding());
    if let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes.trim_ascii_start()).read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        let unknown = || unreadable(format_args!("its encoding \"{}\" is unknown", excerpt(&label)));
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        encoding = Encoding::for_label(label.as_bytes()).ok_or_else(unknown)?.output_encoding();
    }
    Ok(encoding.decode(bytes).0)
}

/// Gives `visit` the root element, and checks the whole document however little of it `visit` reads.
pub fn read<'a, T>(document: &'a str, visit: impl FnOnce(Element<'_, 'a>) -> T) -> Result<T> {
    let mut reader = Reader::from_str(document);
    reader.config_mut().expand_empty_elements = true;
    let mut walk = Walk { document, reader, depth: 0, fault: None };
    let value = walk.child_of(0).map(visit);
    if walk.child_of(0).is_some() {
        walk.fail("it has a second root element");
    }
    walk.fault.map_or(value.ok_or_else(|| unreadable("it is empty")), |fault| Err(unreadable(fault)))
}

pub fn unreadable(cause: impl Display) -> Error {
    Error::Supplier(format!("the reply cannot be read: {cause}"))
}

struct Walk<'a> {
    document: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: usize,
    fault: Option<String>,
}

enum Step<'a> {
    Open(&'a str),
    Text(Text<'a>),
    Close,
    /// A comment, a declaration or a processing instruction.
    Aside,
}

impl<'a> Walk<'a> {
    /// `None` at the end, and after a fault.
    #[inline]
    fn step(&mut self) -> Option<Step<'a>> {
        if self.fault.is_some() {
            return None;
        }
        match self.reader.read_event() {
            Ok(Event::Start(ref tag)) if self.depth < MAX_DEPTH => {
                self.depth += 1;
                Some(Step::Open(self.local_name(tag)))
            }
            Ok(Event::End(_)) => {
                self.depth = self.depth.saturating_sub(1);
                Some(Step::Close)
            }
            Ok(Event::Text(text)) if self.depth > 0 => Some(Step::Text(text.into_inner())),
            event => self.rare_step(event),
        }
    }

    #[cold]
    fn rare_step(&mut self, event: Result<Event<'a>, XmlError>) -> Option<Step<'a>> {
        match event {
            Ok(Event::Start(_)) => self.fail(format_args!("it is nested more than {MAX_DEPTH} deep")),
            Ok(Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) if self.depth == 0 => {
                self.fail("it is not XML, or has text outside its root element");
            }
            Ok(Event::CData(text)) => return Some(Step::Text(text.into_inner())),
            Ok(Event::GeneralRef(reference)) => match resolve(&reference) {
                Some(text) => return Some(Step::Text(text)),
                None => self.fail(format_args!("it uses the entity \"&{};\"", excerpt(&reference))),
            },
            Ok(Event::DocType(_)) => {
                self.fail("it has a DOCTYPE, as an HTML page or a document with entities does");
            }
            Ok(Event::Eof) if self.depth == 0 => {}
            Ok(Event::Eof) => self.fail(CUT_SHORT),
            Ok(_) => return Some(Step::Aside),
            Err(XmlError::Syntax(error)) if error != SyntaxError::InvalidBangMarkup => self.fail(CUT_SHORT),
            Err(error) => {
                self.fail(format_args!("it is not well-formed XML: {}", excerpt(&error.to_string())));
            }
        }
        None
    }

    /// As a part of the document, which outlives the tag.
    #[inline]
    fn local_name(&self, tag: &BytesStart) -> &'a str {
        let name = tag.name().into_inner();
        let start = name.as_ptr().addr().wrapping_sub(self.document.as_ptr().addr());
        let prefix = name.bytes().position(|byte| byte == b':').map_or(0, |colon| colon + 1);
        self.document.get(start + prefix..start + name.len()).unwrap_or_default()
    }

    /// The next child of the element that is open at this depth, past whatever is left of the last.
    fn child_of(&mut self, depth: usize) -> Option<Element<'_, 'a>> {
        self.reader.config_mut().trim_text_start = true;
        while self.depth >= depth {
            if let Step::Open(name) = self.step()?
                && self.depth == depth + 1
            {
                return Some(Element { depth: self.depth, name, walk: self });
            }
        }
        None
    }

    #[cold]
    fn fail(&mut self, cause: impl Display) {
        self.fault.get_or_insert_with(|| cause.to_string());
    }
}

fn resolve(reference: &BytesRef) -> Option<Text<'static>> {
    match reference.resolve_char_ref().ok()? {
        Some(char) => Some(char.to_string().into()),
        None => resolve_xml_entity(reference).map(Into::into),
    }
}

/// An element whose start has just been read. What is not asked for is skipped.
pub struct Element<'w, 'a> {
    walk: &'w mut Walk<'a>,
    name: &'a str,
    depth: usize,
}

impl<'a> Element<'_, 'a> {
    pub fn name(&self) -> &'a str {
        self.name
    }

    pub fn child(&mut self) -> Option<Element<'_, 'a>> {
        self.walk.child_of(self.depth)
    }

    /// Visits each child of this name.
    pub fn each(mut self, name: &str, mut visit: impl FnMut(Element<'_, 'a>)) {
        while let Some(child) = self.child() {
            if child.name() == name {
                visit(child);
            }
        }
    }

    /// Adds each child of this name to a list.
    pub fn collect<T>(self, name: &str, list: &mut Vec<T>, read: impl FnMut(Element<'_, 'a>) -> T) {
        self.collect_up_to(MAX_ITEMS, name, list, read);
    }

    pub fn collect_up_to<T>(
        self,
        limit: usize,
        name: &str,
        list: &mut Vec<T>,
        mut read: impl FnMut(Element<'_, 'a>) -> T,
    ) {
        self.each(name, |child| {
            if list.len() < limit {
                list.push(read(child));
            } else {
                child.refuse(format_args!("it has more than {limit} {name} elements"));
            }
        });
    }

    /// The text of the children of these names. One that is absent or nil is blank.
    pub fn fields<const N: usize>(mut self, names: [&str; N]) -> [Text<'a>; N] {
        let mut fields = [const { Cow::Borrowed("") }; N];
        while let Some(child) = self.child() {
            let name = child.name();
            if let Some((_, field)) = names.iter().zip(&mut fields).find(|(wanted, _)| **wanted == name) {
                *field = child.text();
            }
        }
        fields
    }

    /// Its own text, trimmed.
    pub fn text(self) -> Text<'a> {
        self.text_or_children(|_| {})
    }

    /// For an element that is text in one version and a structure in another.
    pub fn text_or_children(self, mut visit: impl FnMut(Element<'_, 'a>)) -> Text<'a> {
        let mut text = Cow::Borrowed("");
        self.contents(|content| match content {
            Content::Text(piece) if text.is_empty() => text = piece,
            Content::Text(piece) => text.to_mut().push_str(&piece),
            Content::Child(child) => visit(child),
        });
        match text {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    /// Adds all that it holds to `markup`, untrimmed: text that is HTML, and HTML that was left unescaped.
    pub fn add_markup(self, markup: &mut String) {
        self.contents(|content| match content {
            Content::Text(piece) => markup.push_str(&piece),
            Content::Child(child) => {
                let name = child.name();
                markup.extend(["<", name, ">"]);
                child.add_markup(markup);
                markup.extend(["</", name, ">"]);
            }
        });
    }

    /// Makes the whole document unreadable.
    pub fn refuse(self, cause: impl Display) {
        self.walk.fail(cause);
    }

    fn contents(self, mut visit: impl FnMut(Content<'_, 'a>)) {
        let Self { walk, depth, .. } = self;
        while walk.depth >= depth {
            walk.reader.config_mut().trim_text_start = false;
            match walk.step() {
                Some(Step::Text(text)) if walk.depth == depth => visit(Content::Text(text)),
                Some(Step::Open(name)) if walk.depth == depth + 1 => {
                    visit(Content::Child(Element { walk, name, depth: depth + 1 }));
                }
                Some(_) => {}
                None => break,
            }
        }
    }
}

enum Content<'w, 'a> {
    Text(Text<'a>),
    Child(Element<'w, 'a>),
}
