//! Adding, changing and removing accounts.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Account, Channel, StoredConnection, Terms, Vault};
use crate::{
    catalog::listings::inbox,
    db::{Binary, Db, Json},
    model::{Error, Lane, Options, Result},
    suppliers::{KINDS, Kind},
};

/// An account as it may be shown. Secrets are not in it, only the names of those that are set.
#[derive(Serialize)]
pub struct Summary {
    name: String,
    kind: &'static str,
    secrets: Vec<&'static str>,
    #[serde(flatten)]
    connection: BTreeMap<String, String>,
    #[serde(flatten)]
    terms: Terms,
}

pub async fn list(db: &mut Db, vault: &Vault) -> Result<Vec<Summary>> {
    let summary = |account: Account| Summary {
        secrets: vault.secrets_set(&account),
        name: account.name,
        kind: account.kind.name,
        connection: account.stored.plain,
        terms: account.terms,
    };
    Ok(Account::all(db).await?.into_iter().map(summary).collect())
}

/// What a form for each kind of account must ask.
pub fn kinds() -> Vec<Value> {
    let describe = |kind: &Kind| {
        let fields: Vec<Value> =
            kind.fields.iter().map(|it| json!({ "name": it.name, "secret": it.secret })).collect();
        let feeds: Vec<&str> = kind.feeds.iter().map(|feed| feed.name).collect();
        let Kind { name, is_own_stock, is_crawled, .. } = kind;
        json!({
            "name": name, "is_own_stock": is_own_stock, "is_crawled": is_crawled, "fields": fields, "feeds": feeds,
        })
    };
    KINDS.map(describe).into()
}

/// The kind defaults to the name, so that the first RSR account can simply be called `rsr`.
pub async fn add(db: &mut Db, vault: &Vault, name: &str, mut options: Options) -> Result<()> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    if !(1..=32).contains(&name.len()) || !name.bytes().all(is_plain) {
        return Err(Error::Input(
            "a supplier's name is 1 to 32 lower-case letters, digits and hyphens".into(),
        ));
    }
    if Account::all(db).await?.iter().any(|account| account.name == name) {
        return Err(Error::Input(format!("there is already a supplier called \"{name}\"")));
    }
    let kind = Kind::named(options.take::<String>("kind")?.as_deref().unwrap_or(name))?;
    db.transaction(async |db| {
        let insert =
            "INSERT INTO {suppliers} (name, kind, terms, connection, created_at) VALUES (?, ?, ?, ?, ?)";
        let mut terms = Terms::default();
        terms.lanes.extend(kind.ordering.is_addressed.then_some(Lane::Buyer));
        let id = db.insert(insert, &[&name, &kind.name, &Json(&terms), &"{}", &db.now()]).await?;
        for feed in kind.feeds {
            db.execute("INSERT INTO {feeds} (supplier_id, name) VALUES (?, ?)", &[&id, &feed.name]).await?;
        }
        let mut known = vault.servers(&Account::named(db, name).await?);
        let given = given_fields(&options);
        apply(db, vault, name, options).await?;
        let Some(former) = db.recall::<BTreeSet<String>>(&former_servers(name)).await? else { return Ok(()) };
        known.extend(former);
        check_passwords_stay(vault, &known, &Account::named(db, name).await?, &given)
    })
    .await
}

pub async fn update(db: &mut Db, vault: &Vault, name: &str, options: Options) -> Result<()> {
    let lock = Account::named(db, name).await?.lock_name();
    db.exclusively(&lock, "a sync of this supplier", async |db| {
        let known = vault.servers(&Account::named(db, name).await?);
        let given = given_fields(&options);
        apply(db, vault, name, options).await?;
        check_passwords_stay(vault, &known, &Account::named(db, name).await?, &given)?;
        inbox::mark_everything(db).await
    })
    .await
}

fn given_fields(options: &Options) -> Vec<String> {
    options.0.iter().filter(|(_, it)| !it.is_null()).map(|(name, _)| name.clone()).collect()
}

/// A configured password outlives its account, and would serve the next account of that name.
fn former_servers(name: &str) -> String {
    format!("servers.{name}")
}

/// Someone who does not know a password must not be able to have it sent to a server of their own.
fn check_passwords_stay(
    vault: &Vault,
    known: &BTreeSet<String>,
    after: &Account,
    given: &[String],
) -> Result<()> {
    let configured = vault.configured.get(&after.name);
    let is_unproven = |name: &&str| {
        after.kind.fields.iter().any(|field| field.name == *name && !field.is_address)
            && (given.iter().all(|it| it != name) || configured.is_some_and(|it| it.contains_key(*name)))
    };
    let unproven: Vec<&str> = vault.secrets_set(after).into_iter().filter(is_unproven).collect();
    match vault.servers(after).difference(known).next() {
        Some(server) if !unproven.is_empty() => Err(Error::Input(format!(
            "{server} is a new server for this account, so give these again with it: {}. \
             If they are in the site's configuration, put the address there too",
            unproven.join(", ")
        ))),
        _ => Ok(()),
    }
}

/// Its listings stay, and fall back on other suppliers' offers or go out of stock.
pub async fn remove(db: &mut Db, vault: &Vault, name: &str) -> Result<()> {
    let account = Account::named(db, name).await?;
    let feeds: Vec<_> = account.feeds.iter().map(|feed| feed.id).collect();
    db.exclusively(&account.lock_name(), "a sync of this supplier", async |db| {
        if vault.configured.contains_key(name) {
            db.remember(&former_servers(name), &vault.servers(&account)).await?;
        }
        inbox::mark_supplier(db, account.id).await?;
        for table in ["{digests}", "{staging}", "{crawl}"] {
            db.execute(&format!("DELETE FROM {table} WHERE feed_id IN (?)"), &[&feeds]).await?;
        }
        for table in [
            "{restrictions}",
            "{supplements}",
            "{parts}",
            "{transfers}",
            "{turns}",
            "{calls}",
            "{stock}",
            "{locations}",
            "{live_stock}",
            "{quarantine}",
            "{figures}",
            "{offers}",
            "{feeds}",
        ] {
            db.execute(&format!("DELETE FROM {table} WHERE supplier_id = ?"), &[&account.id]).await?;
        }
        db.execute("DELETE FROM {suppliers} WHERE id = ?", &[&account.id]).await.map(drop)
    })
    .await
}

async fn apply(db: &mut Db, vault: &Vault, name: &str, mut options: Options) -> Result<()> {
    let mut account = Account::named(db, name).await?;
    if take_connection(&mut account, vault, &mut options)? {
        // A new password deserves a try now, and a new address or mapping a fresh reading of the file.
        let retry_now = "
            UPDATE {feeds} SET progress = JSON_REMOVE(progress, '$.schedule.next_check_at', '$.schedule.modified')
            WHERE supplier_id = ?";
        db.execute(retry_now, &[&account.id]).await?;
        let failing = "
            UPDATE {crawl} SET due_at = 0
            WHERE failures > 0 AND feed_id IN (SELECT id FROM {feeds} WHERE supplier_id = ?)";
        db.execute(failing, &[&account.id]).await?;
    }
    let terms = options.applied_to(&account.terms)?;
    if terms.enabled {
        Channel::open(vault, &account)?;
    }
    let StoredConnection { plain, secrets, .. } = &account.stored;
    db.execute(
        "UPDATE {suppliers} SET terms = ?, connection = ?, secrets = ?, session = NULL WHERE id = ?",
        &[&Json(&terms), &Json(plain), &secrets.as_deref().map(Binary), &account.id],
    )
    .await
    .map(drop)
}

/// Moves the connection's fields from `options` to `account`, and returns whether there were any.
fn take_connection(account: &mut Account, vault: &Vault, options: &mut Options) -> Result<bool> {
    let mut secrets = BTreeMap::new();
    let mut changed = false;
    for field in account.kind.fields {
        if let Some(number) = options.0.get_mut(field.name).filter(|value| !field.secret && value.is_number())
        {
            *number = number.to_string().into();
        }
        let Some(value) = options.take_secret::<String>(field.name)? else { continue };
        if field.secret { &mut secrets } else { &mut account.stored.plain }
            .insert(field.name.to_owned(), value);
        changed = true;
    }
    if !secrets.is_empty() {
        // Secrets under a lost key are gone already; entering them again is the remedy.
        let mut all = vault.secrets(account).unwrap_or_default();
        all.extend(secrets);
        account.stored.secrets = Some(vault.seal(json!(all).to_string().as_bytes())?);
    }
    Ok(changed)
}
