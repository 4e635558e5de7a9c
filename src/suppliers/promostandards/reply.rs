//! Opens a reply's envelope, and sets the supplier's notes apart from what was asked for.

use super::{
    client::Operation,
    notes::Notes,
    services::Version,
    xml::{self, Element},
};
use crate::{
    model::{Error, Result, excerpt},
    suppliers::fields::tidy,
};

const FAULT_CHARS: usize = 300;

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub bytes: &'a [u8],
    pub operation: Operation,
    pub version: Version,
}

impl<'a> Body<'a> {
    /// A reply of unknown origin.
    pub fn saved(bytes: &'a [u8], operation: Operation) -> Self {
        Self { bytes, operation, version: operation.api().newest() }
    }

    /// Gives `visit` each child of the response element, other than the notes.
    pub fn read(self, mut visit: impl FnMut(Element)) -> Result<Notes> {
        let document = xml::decode(self.bytes)?;
        xml::read(&document, |root| {
            if root.name() != "Envelope" {
                return self.read_response(root, &mut visit);
            }
            let mut notes = None;
            root.each("Body", |mut body| {
                while let Some(response) = body.child() {
                    match notes {
                        None => notes = Some(self.read_response(response, &mut visit)),
                        Some(_) => response.refuse("its envelope holds more than one message"),
                    }
                }
            });
            notes.unwrap_or_else(|| Err(xml::unreadable("its envelope is empty")))
        })?
    }

    fn read_response(self, mut response: Element, visit: &mut impl FnMut(Element)) -> Result<Notes> {
        let mut notes = Notes::new(self.version);
        match response.name() {
            "Fault" => return Err(fault(response)),
            root if self.operation.is_answered_by(root) => {}
            root => {
                let (root, operation) = (excerpt(root), self.operation.name());
                let what = if root.eq_ignore_ascii_case("html") {
                    "an HTML page".into()
                } else {
                    format!("<{root}>")
                };
                response.refuse(format_args!("it is {what}, and not an answer to {operation}"));
                return Ok(notes);
            }
        }
        while let Some(child) = response.child() {
            match child.name() {
                "ServiceMessageArray" => notes.read_list(child),
                "ErrorMessage" | "errorMessage" | "ServiceMessage" => notes.read_one(child),
                _ => visit(child),
            }
        }
        Ok(notes)
    }
}

fn fault(fault: Element) -> Error {
    let [code, words] = fault.fields(["faultcode", "faultstring"]).map(|text| tidy(&text, FAULT_CHARS));
    Error::Supplier(format!("the supplier answered with the SOAP fault {code}: \"{words}\""))
}
