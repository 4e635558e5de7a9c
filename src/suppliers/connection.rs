//! What the owner enters to connect an account.

use std::collections::BTreeMap;

use secrecy::{ExposeSecret, SecretString};

use crate::{
    audit::Journal,
    model::{Error, Lane, Result},
    transport::{Endpoint, pace::Pacer},
};

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub secret: bool,
    /// Passwords are sent there.
    pub is_address: bool,
}

impl Field {
    pub(super) const fn plain(name: &'static str) -> Self {
        Self { name, secret: false, is_address: false }
    }

    pub(super) const fn secret(name: &'static str) -> Self {
        Self { secret: true, ..Self::plain(name) }
    }

    pub(super) const fn address(name: &'static str) -> Self {
        Self { is_address: true, ..Self::plain(name) }
    }
}

/// The values of an account's fields.
#[derive(Debug, Clone, Default)]
pub struct Connection {
    pub values: BTreeMap<String, SecretString>,
    /// What the connector asked to have kept last time, such as a token.
    pub session: Option<SecretString>,
    pub journal: Journal,
    pub pacer: Pacer,
}

impl Connection {
    pub(super) fn optional(&self, field: &str) -> Option<&str> {
        self.values.get(field).map(ExposeSecret::expose_secret).filter(|value| !value.is_empty())
    }

    pub(super) fn login(&self, name: &str, password: &str) -> Result<Login> {
        let required = |field| {
            self.optional(field).ok_or_else(|| Error::Input(format!("the supplier's \"{field}\" is not set")))
        };
        Ok(Login { name: required(name)?.into(), password: required(password)?.into() })
    }

    pub(super) fn endpoint(&self, field: &str, default: &str) -> Result<Endpoint> {
        let (scheme, _) = default.split_once(':').unwrap_or_default();
        Endpoint::new(
            self.optional(field).unwrap_or(default),
            scheme,
            self.optional("ca_file"),
            self.journal.clone(),
        )
    }
}

pub struct Login {
    pub name: String,
    pub password: SecretString,
}

/// Distributors give a dealer one login for the store, and a second for drop-shipping. Either may be unset.
pub struct Logins {
    store: Result<Login>,
    drop_ship: Result<Login>,
}

impl Logins {
    pub(super) fn new(connection: &Connection, store_password: &str) -> Self {
        Self {
            store: connection.login("username", store_password),
            drop_ship: connection.login("dropship_username", "dropship_password"),
        }
    }

    pub(super) fn for_lane(&self, lane: Lane) -> Result<&Login> {
        if lane == Lane::Store { &self.store } else { &self.drop_ship }.as_ref().map_err(Clone::clone)
    }
}
