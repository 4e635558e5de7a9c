//! Each supplier's wire format, behind one interface. No other module names a supplier.

mod feed;
mod fields;
mod json;
mod lines;
mod lipseys;
mod rsr;

use std::collections::BTreeMap;

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};

pub use feed::{Cadence, Feed, Heading, Role, Sink};

use crate::{
    model::{Error, Result, UnixTime},
    transport::{Downstream, Endpoint},
};

pub static KINDS: [&Kind; 2] = [&rsr::KIND, &lipseys::KIND];

/// What one kind of supplier needs and can do.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// The catalog comes first.
    pub feeds: &'static [Feed],
    /// Checks the connection's fields. Nothing is sent until the connector is used.
    pub connect: fn(&Connection) -> Result<Box<dyn Connector>>,
}

impl Kind {
    pub fn named(name: &str) -> Result<&'static Self> {
        KINDS.into_iter().find(|kind| kind.name == name).ok_or_else(|| {
            let known = KINDS.map(|kind| kind.name).join(", ");
            Error::Input(format!("there is no kind of supplier called \"{name}\"; the kinds are {known}"))
        })
    }
}

/// One thing that the owner enters to connect an account.
#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub secret: bool,
}

impl Field {
    const fn plain(name: &'static str) -> Self {
        Self { name, secret: false }
    }

    const fn secret(name: &'static str) -> Self {
        Self { name, secret: true }
    }
}

/// The values of an account's fields.
#[derive(Debug, Clone, Default)]
pub struct Connection {
    pub values: BTreeMap<String, SecretString>,
    /// What the connector asked to have kept last time, such as a token.
    pub session: Option<SecretString>,
}

impl Connection {
    fn optional(&self, field: &str) -> Option<&str> {
        self.values.get(field).map(ExposeSecret::expose_secret).filter(|value| !value.is_empty())
    }

    fn required(&self, field: &str) -> Result<&str> {
        self.optional(field).ok_or_else(|| Error::Input(format!("the supplier's \"{field}\" is not set")))
    }

    /// A supplier's error text can quote what we sent.
    pub fn redact(&self, kind: &Kind, text: &str) -> String {
        let passwords =
            kind.fields.iter().filter(|field| field.secret).filter_map(|field| self.optional(field.name));
        let secrets = passwords.chain(self.session.as_ref().map(ExposeSecret::expose_secret));
        secrets
            .filter(|secret| !secret.is_empty())
            .fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"))
    }

    fn endpoint(&self, field: &str, default: &str) -> Result<Endpoint> {
        let (scheme, _) = default.split_once(':').unwrap_or_default();
        Endpoint::new(self.optional(field).unwrap_or(default), scheme, self.optional("ca_file"))
    }
}

/// The edition of a feed that the supplier has on offer now.
#[derive(Debug, Clone, Copy, Default)]
pub struct Edition {
    /// Known only where the feed is a file.
    pub modified: Option<UnixTime>,
}

#[async_trait(?Send)]
pub trait Connector {
    /// Looks at what is on offer, at far less cost than downloading it.
    async fn edition(&mut self, _feed: &Feed) -> Result<Edition> {
        Ok(Edition::default())
    }

    /// Streams that edition. Success means that every byte of it arrived.
    async fn download(&mut self, feed: &Feed, edition: Edition, out: &mut Downstream) -> Result<()>;

    /// What is worth keeping for the next run.
    fn session(&self) -> Option<SecretString> {
        None
    }

    async fn close(&mut self) {}
}

#[cfg(test)]
mod tests;
