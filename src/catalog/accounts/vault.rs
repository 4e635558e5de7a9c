//! Credentials: encrypted in the database, or given by the site's configuration and never stored.

use std::collections::{BTreeMap, BTreeSet};

use chacha20poly1305::{
    XChaCha20Poly1305, XNonce,
    aead::{Aead, Generate, KeyInit},
};
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};
use url::Url;

use super::Account;
use crate::{
    db::{Binary, Db},
    model::{Error, Result, SupplierId},
    suppliers::{Connection, Field},
    transport::pace::Pacer,
};

const NONCE_BYTES: usize = 24;

pub type Secrets = BTreeMap<String, String>;

#[derive(Debug, Default)]
pub struct Vault {
    pub key: Option<SecretString>,
    /// By supplier name, then field. These win over stored values.
    pub configured: BTreeMap<String, BTreeMap<String, SecretString>>,
}

impl Vault {
    /// Everything that the account's connector needs.
    pub(super) fn connection(&self, account: &Account) -> Result<Connection> {
        let configured = self.configured.get(&account.name).cloned().unwrap_or_default();
        // Secrets under a lost key do not matter to an account whose password is configured.
        let secrets = self
            .secrets(account)
            .or_else(|lost| configured.contains_key("password").then(Secrets::new).ok_or(lost))?;
        let stored = account.stored.plain.clone().into_iter().chain(secrets);
        // A session that cannot be opened only costs a login.
        let session =
            account.stored.session.as_ref().and_then(|sealed| String::from_utf8(self.open(sealed)?).ok());
        let values: BTreeMap<String, SecretString> =
            stored.map(|(field, value)| (field, value.into())).chain(configured).collect();
        for (name, value) in &values {
            if account.kind.fields.iter().all(|field| field.name != name) {
                return Err(Error::Input(format!(
                    "the configured credentials have an unknown field \"{name}\""
                )));
            } else if value.expose_secret().chars().any(char::is_control) {
                return Err(Error::Input(format!(
                    "{name}: it holds a line break or another control character"
                )));
            }
        }
        let pacer = Pacer::new(account.id, &account.stored.database);
        Ok(Connection { values, session: session.map(Into::into), pacer, ..Connection::default() })
    }

    /// Without a key a session is not kept, and the next run logs in again.
    pub(super) async fn keep_session(
        &self,
        db: &mut Db,
        supplier: SupplierId,
        session: &SecretString,
    ) -> Result<()> {
        let sealed = self.seal(session.expose_secret().as_bytes()).ok();
        let update = "UPDATE {suppliers} SET session = ? WHERE id = ?";
        db.execute(update, &[&sealed.as_deref().map(Binary), &supplier]).await.map(drop)
    }

    pub(super) fn secrets(&self, account: &Account) -> Result<Secrets> {
        let Some(sealed) = &account.stored.secrets else { return Ok(Secrets::new()) };
        self.open(sealed).and_then(|json| serde_json::from_slice(&json).ok()).ok_or_else(|| {
            Error::Login(
                "the stored password was encrypted with a key that has since changed; enter it again".into(),
            )
        })
    }

    pub(super) fn secrets_set(&self, account: &Account) -> Vec<&'static str> {
        let connection = self.connection(account).unwrap_or_default();
        let is_set =
            |name: &&str| connection.values.get(*name).is_some_and(|it| !it.expose_secret().is_empty());
        account
            .kind
            .fields
            .iter()
            .filter(|field| field.secret)
            .map(|field| field.name)
            .filter(is_set)
            .collect()
    }

    /// The scheme and host of each address that is set.
    pub(super) fn servers(&self, account: &Account) -> BTreeSet<String> {
        let connection = self.connection(account).unwrap_or_default();
        let server = |field: &Field| {
            let url = Url::parse(connection.values.get(field.name)?.expose_secret()).ok()?;
            Some(format!("{}://{}", url.scheme(), url.host_str()?))
        };
        account.kind.fields.iter().filter(|field| field.is_address).filter_map(server).collect()
    }

    pub(super) fn seal(&self, plain: &[u8]) -> Result<Vec<u8>> {
        let nonce = XNonce::generate();
        let sealed = self.cipher().and_then(|cipher| cipher.encrypt(&nonce, plain).ok());
        let sealed =
            sealed.ok_or(Error::Input("storing a password needs a \"key\" to encrypt it with".into()))?;
        Ok([nonce.as_slice(), &sealed].concat())
    }

    fn open(&self, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, sealed) = sealed.split_at_checked(NONCE_BYTES)?;
        self.cipher()?.decrypt(&XNonce::try_from(nonce).ok()?, sealed).ok()
    }

    fn cipher(&self) -> Option<XChaCha20Poly1305> {
        let key = self.key.as_ref().map(ExposeSecret::expose_secret).filter(|key| !key.is_empty())?;
        Some(XChaCha20Poly1305::new(
            &Sha256::new_with_prefix("supplyline credentials").chain_update(key).finalize(),
        ))
    }
}
