//! What a supplier says beside its data, or in place of it. A code means different things in different services.

use super::{
    services::{Api, Version},
    values::squeezed,
    xml::Element,
};
use crate::{
    model::{Error, Result},
    suppliers::fields::tidy,
};

const WORDS_CHARS: usize = 256;
const MAX_NOTES: usize = 1000;
const NOTES_QUOTED: usize = 3;

/// In rising order: of several notes, the last in this list decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// There is no such product, order or invoice, or there are none to list.
    Nothing,
    /// The supplier does not take this call, or this kind of query.
    Unsupported,
    /// Any other failure, which may pass.
    Trouble,
    /// The account may not come in.
    Denied,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Severity {
    Error,
    Unstated,
    Remark,
}

#[derive(Debug)]
struct Note {
    code: Option<u32>,
    words: String,
    severity: Severity,
}

#[derive(Debug)]
pub struct Notes {
    version: Version,
    list: Vec<Note>,
}

impl Notes {
    pub fn new(version: Version) -> Self {
        Self { version, list: Vec::new() }
    }

    pub fn read_list(&mut self, list: Element) {
        list.collect_up_to(MAX_NOTES, "ServiceMessage", &mut self.list, Note::read);
    }

    pub fn read_one(&mut self, note: Element) {
        if self.list.len() < MAX_NOTES {
            self.list.push(Note::read(note));
        } else {
            note.refuse(format_args!("it has more than {MAX_NOTES} messages"));
        }
    }

    /// For words that a supplier puts in a dummy row.
    pub fn add_remark(&mut self, words: &str) {
        self.list.push(Note { code: None, words: tidy(words, WORDS_CHARS), severity: Severity::Remark });
    }

    pub fn has(&self, code: u32) -> bool {
        self.list.iter().any(|note| note.code == Some(code))
    }

    pub fn has_failure(&self) -> bool {
        self.list.iter().any(Note::is_failure)
    }

    /// Whether a failure is one that the supplier calls an error, or has one of these codes.
    pub fn has_certain_failure(&self, codes: &[u32]) -> bool {
        self.list.iter().filter(|note| note.is_failure()).any(|note| {
            note.severity == Severity::Error || note.code.is_some_and(|code| codes.contains(&code))
        })
    }

    /// Why the call failed. Where no data came, a mere remark may be the reason.
    pub fn verdict(&self, has_data: bool) -> Option<Meaning> {
        let meaning = |note: &Note| match note.meaning(self.version) {
            meaning if note.is_failure() => Some(meaning),
            _ if has_data => None,
            // Of the codes that no table has, only the general error speaks of trouble.
            Meaning::Trouble if !matches!(note.code, Some(115 | 120 | 999)) => None,
            meaning => Some(meaning),
        };
        self.list.iter().filter_map(meaning).max()
    }

    pub fn check(&self, has_data: bool) -> Result<()> {
        self.verdict(has_data).map_or(Ok(()), |meaning| Err(self.error(meaning)))
    }

    pub fn error(&self, meaning: Meaning) -> Error {
        let (service, words) = (self.version.api.name(), self.words());
        let answer = format!("the {service} service answered {words}");
        match meaning {
            Meaning::Denied => {
                Error::Login(format!("{answer}; check the username and password, and that they may use it"))
            }
            Meaning::Nothing | Meaning::Unsupported => Error::BadFeed(answer),
            Meaning::Trouble if self.has(115) => {
                Error::Supplier(format!("{answer}; check {service}_version"))
            }
            Meaning::Trouble => Error::Supplier(answer),
        }
    }

    /// The supplier's own words, in quotes. Failures crowd out remarks.
    pub fn words(&self) -> String {
        let has_failure = self.has_failure();
        let quoted = self.list.iter().filter(|note| note.is_failure() == has_failure).take(NOTES_QUOTED);
        let words: Vec<String> = quoted
            .map(|Note { code, words, .. }| {
                code.map_or_else(|| words.clone(), |code| format!("{code}: {words}"))
            })
            .collect();
        format!("\"{}\"", words.join("; "))
    }
}

impl Note {
    fn read(element: Element) -> Self {
        let (mut code, mut words, mut severity) = (None, String::new(), Severity::Unstated);
        let prose = element.text_or_children(|field| match field.name() {
            "code" => code = field.text().parse().ok(),
            "description" => words = tidy(&field.text(), WORDS_CHARS),
            "severity" => {
                severity = match field.text().to_lowercase().as_str() {
                    "error" => Severity::Error,
                    "information" | "informational" | "info" | "warning" => Severity::Remark,
                    _ => Severity::Unstated,
                }
            }
            _ => {}
        });
        if code.is_none() && words.is_empty() {
            let (start, rest) = prose.split_once([':', ' ', '-']).unwrap_or((&prose, ""));
            code = start.parse().ok();
            words = tidy(code.map_or(&prose, |_| rest.trim_start_matches([':', ' ', '-'])), WORDS_CHARS);
        }
        Self { code, words, severity }
    }

    /// Some suppliers mark success with a note, or with an error element that says nothing.
    fn is_failure(&self) -> bool {
        match (self.severity, self.code) {
            (Severity::Remark, _) | (Severity::Unstated, Some(0 | 299)) => false,
            (Severity::Unstated, None) => {
                !matches!(squeezed(&self.words).as_str(), "" | "na" | "null" | "none" | "ok" | "success")
            }
            _ => true,
        }
    }

    fn meaning(&self, version: Version) -> Meaning {
        use Api::{Inventory, Invoice, Media, Order, Pricing, Product, Shipment, Status};
        let Some(code) = self.code.filter(|code| *code != 0) else {
            return if says_nothing_found(&self.words) { Meaning::Nothing } else { Meaning::Trouble };
        };
        let has_table = !version.is_first_generation();
        match (version.api, code) {
            (_, 100 | 104 | 105 | 110) => Meaning::Denied,
            (Order, _) => Meaning::Trouble,
            (Status, 130 | 200 | 210 | 250) if has_table => Meaning::Unsupported,
            (Status, 220) | (Shipment, 130) if has_table => Meaning::Nothing,
            // 302 and 303 refuse a query by date, mostly for reaching too far back.
            (_, 125) | (Status | Shipment | Invoice, 300 | 302 | 303) | (Invoice, 901 | 902) => {
                Meaning::Unsupported
            }
            // SanMar has one list of codes for all its services.
            (_, 160)
            | (Product | Media | Pricing | Inventory, 130..=150 | 200)
            | (Pricing, 400..=406)
            | (Inventory, 600 | 630)
            | (Status | Shipment | Invoice, 301)
            | (Invoice, 903) => Meaning::Nothing,
            _ => Meaning::Trouble,
        }
    }
}

/// For a note without a code. An order may be sent again on the strength of this, so "user not found" must not pass.
fn says_nothing_found(prose: &str) -> bool {
    const SOUGHT: [&str; 12] = [
        "order",
        "po",
        "reference",
        "referencenumber",
        "purchaseorder",
        "result",
        "record",
        "shipment",
        "invoice",
        "product",
        "productid",
        "inventory",
    ];
    const OTHERS: [&str; 12] = [
        "account",
        "customer",
        "user",
        "login",
        "credential",
        "password",
        "service",
        "server",
        "database",
        "table",
        "exception",
        "timeout",
    ];
    let prose = prose.to_lowercase();
    let words: Vec<&str> = prose
        .split_whitespace()
        .filter(|word| !word.contains(|char: char| char.is_ascii_digit()))
        .map(|word| word.trim_matches(|char: char| !char.is_alphabetic()))
        .filter(|word| {
            !matches!(*word, "" | "was" | "were" | "is" | "number" | "id" | "purchase" | "matching")
        })
        .map(|word| word.strip_suffix('s').unwrap_or(word))
        .collect();
    let denies = |phrase: &[&str]| match phrase {
        ["no", thing, "found" | "match"] | [thing, "not", "found"] => SOUGHT.contains(thing),
        _ => false,
    };
    words.windows(3).any(denies) && !words.iter().any(|word| OTHERS.contains(word))
}
