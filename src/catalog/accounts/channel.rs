//! An account's connector, with the journal of its calls.

use secrecy::{ExposeSecret, SecretString};

use super::{Account, Vault};
use crate::{
    audit::{Journal, Purpose},
    db::Db,
    model::{Result, SupplierId},
    suppliers::Connector,
    transport::pace::Pacer,
};

pub struct Channel<'a> {
    pub connector: Box<dyn Connector>,
    pub journal: Journal,
    pub pacer: Pacer,
    vault: &'a Vault,
    supplier: (SupplierId, String),
    kept_session: Option<SecretString>,
}

impl<'a> Channel<'a> {
    /// Sends nothing.
    pub fn open(vault: &'a Vault, account: &Account) -> Result<Self> {
        let connection = vault.connection(account)?;
        for field in account.kind.fields.iter().filter(|field| field.secret) {
            if let Some(secret) = connection.values.get(field.name) {
                connection.journal.add_secret(secret);
            }
        }
        let connector = (account.kind.connect)(&connection)?;
        let supplier = (account.id, account.name.clone());
        Ok(Self {
            kept_session: connector.session(),
            connector,
            journal: connection.journal,
            pacer: connection.pacer,
            vault,
            supplier,
        })
    }

    /// Stores the calls made so far, and any new session. Returns the calls' ids in the audit log.
    pub async fn record(&mut self, db: &mut Db, purpose: &Purpose) -> Result<Vec<u64>> {
        let (id, name) = &self.supplier;
        db.transaction(async |db| {
            if let Some(session) = self.connector.session()
                && self.kept_session.as_ref().map(ExposeSecret::expose_secret)
                    != Some(session.expose_secret())
            {
                self.vault.keep_session(db, *id, &session).await?;
                self.kept_session = Some(session);
            }
            self.journal.store(db, name, purpose).await
        })
        .await
    }
}
