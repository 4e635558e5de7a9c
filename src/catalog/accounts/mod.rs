//! The owner's supplier accounts.

mod channel;
pub mod edit;
mod terms;
mod vault;

use std::collections::BTreeMap;

use mysql_async::prelude::FromRow;

pub use channel::Channel;
pub use terms::{Goods, OrderingMode, Terms};
pub use vault::Vault;

use crate::{
    db::{DatabaseConfig, Db},
    model::{Error, FeedId, Result, Seconds, SupplierId, UnixTime, time::MINUTE},
    suppliers::{Feed, Kind, Role},
};

#[derive(Debug, Clone)]
pub struct Account {
    pub id: SupplierId,
    pub name: String,
    pub kind: &'static Kind,
    pub terms: Terms,
    /// In the order that the kind declares them.
    pub feeds: Vec<FeedState>,
    pub(super) created_at: UnixTime,
    pub(super) stored: StoredConnection,
}

#[derive(Debug, Clone)]
pub struct FeedState {
    pub id: FeedId,
    pub spec: &'static Feed,
    pub published_at: Option<UnixTime>,
    /// The earliest time that its figures could date from.
    pub as_of: Option<UnixTime>,
    pub reported_stale: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct StoredConnection {
    plain: BTreeMap<String, String>,
    secrets: Option<Vec<u8>>,
    session: Option<Vec<u8>>,
    /// Where it is stored, and so where its calls take their turns.
    database: DatabaseConfig,
}

#[derive(FromRow)]
struct SupplierRow {
    id: SupplierId,
    name: String,
    kind: String,
    #[mysql(json)]
    terms: Terms,
    #[mysql(json)]
    connection: BTreeMap<String, String>,
    secrets: Option<Vec<u8>>,
    session: Option<Vec<u8>>,
    created_at: UnixTime,
}

#[derive(FromRow)]
struct FeedRow {
    id: FeedId,
    supplier_id: SupplierId,
    name: String,
    published_at: Option<UnixTime>,
    as_of: Option<UnixTime>,
    stale: bool,
}

impl Account {
    pub async fn all(db: &mut Db) -> Result<Vec<Self>> {
        let suppliers: Vec<SupplierRow> = db.rows("SELECT * FROM {suppliers} ORDER BY id", &[]).await?;
        let feeds: Vec<FeedRow> =
            db.rows("SELECT id, supplier_id, name, published_at, as_of, stale FROM {feeds}", &[]).await?;
        suppliers.into_iter().map(|supplier| Self::from_rows(supplier, &feeds, db.config())).collect()
    }

    pub async fn named(db: &mut Db, name: &str) -> Result<Self> {
        Self::all(db)
            .await?
            .into_iter()
            .find(|account| account.name == name)
            .ok_or_else(|| Error::Input(format!("there is no supplier called \"{name}\"")))
    }

    /// The account of that name, or without a name all of them.
    pub async fn select(db: &mut Db, name: Option<&str>) -> Result<Vec<Self>> {
        match name {
            Some(name) => Ok(vec![Self::named(db, name).await?]),
            None => Self::all(db).await,
        }
    }

    /// Gives accounts the feeds that their kind has gained since they were added. Returns whether it had to.
    pub async fn gain_feeds(db: &mut Db, accounts: &[Self]) -> Result<bool> {
        let lacking = || accounts.iter().filter(|account| account.feeds.len() < account.kind.feeds.len());
        for account in lacking() {
            for feed in account.kind.feeds {
                let insert = "INSERT IGNORE INTO {feeds} (supplier_id, name) SELECT id, ? FROM {suppliers} WHERE id = ?";
                db.execute(insert, &[&feed.name, &account.id]).await?;
            }
        }
        Ok(lacking().next().is_some())
    }

    fn from_rows(row: SupplierRow, feeds: &[FeedRow], database: &DatabaseConfig) -> Result<Self> {
        let kind = Kind::named(&row.kind)?;
        let state = |spec: &'static Feed| {
            let feed = feeds.iter().find(|feed| feed.supplier_id == row.id && feed.name == spec.name)?;
            let (published_at, as_of) = (feed.published_at, feed.as_of);
            Some(FeedState { id: feed.id, spec, published_at, as_of, reported_stale: feed.stale })
        };
        Ok(Self {
            feeds: kind.feeds.iter().filter_map(state).collect(),
            id: row.id,
            name: row.name,
            kind,
            terms: row.terms,
            created_at: row.created_at,
            stored: StoredConnection {
                plain: row.connection,
                secrets: row.secrets,
                session: row.session,
                database: database.clone(),
            },
        })
    }

    /// Held while the account's feeds run or its settings change.
    pub fn lock_name(&self) -> String {
        format!("supplier.{}", self.id)
    }

    pub fn staleness_limit(&self, feed: &FeedState) -> Option<Seconds> {
        let minutes = match feed.spec.role {
            Role::Catalog | Role::Prices => self.terms.catalog_stale_after,
            Role::Stock => self.terms.stale_after,
            Role::Deletions | Role::Restrictions | Role::Details => None,
        };
        minutes.map(|minutes| Seconds::from(minutes.get()) * MINUTE).or(feed.spec.stale_after)
    }

    /// Whether its figures are too old to sell by.
    pub fn has_stale_feed(&self, now: UnixTime) -> bool {
        self.feeds.iter().any(|feed| !feed.spec.role.is_supplement() && self.is_stale(feed, now))
    }

    pub fn sends_restrictions(&self) -> bool {
        self.kind.feeds.iter().any(|feed| feed.role == Role::Restrictions)
    }

    /// Whether a whole and recent edition of its restrictions is in, so that a SKU which has none is free.
    pub fn has_current_restrictions(&self, now: UnixTime) -> bool {
        let mut feeds = self.feeds.iter().filter(|feed| feed.spec.role == Role::Restrictions);
        feeds.any(|feed| feed.published_at.is_some() && !self.is_stale(feed, now))
    }

    /// A feed that has never loaded has been silent since the account was added.
    pub fn is_stale(&self, feed: &FeedState, now: UnixTime) -> bool {
        self.staleness_limit(feed)
            .is_some_and(|limit| now - feed.published_at.unwrap_or(self.created_at) > limit)
    }
}
