//! From a supplier's feed to the archive: stream, compare, stage, guard, merge.

mod digests;
pub mod download;
mod feed;
mod guards;
pub mod licensees;
mod locations;
mod merge;
pub mod preview;
mod progress;
pub mod quarantine;
pub mod scan;
mod schedule;
mod stage;
mod staleness;
pub mod status;
mod supplier;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use self::progress::{Outcome, Run};
use crate::{
    audit,
    catalog::{
        accounts::{Account, Vault},
        listings::{publish, standing},
        settings::Settings,
    },
    db::{Db, outbox},
    model::{Deadline, Error, Result},
};

/// Each has a connection, a thread and buffers of its own.
const SUPPLIERS_AT_ONCE: usize = 3;

/// The rest of the budget is kept for the shop, so that a slow supplier cannot hold up the others' figures.
const FETCHING_SHARE: f64 = 0.8;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    supplier: Option<String>,
    feed: Option<String>,
    /// Look for a new edition now, whatever the schedule says.
    force: bool,
    /// Take a feed although it is much smaller than the last.
    accept_smaller: bool,
    #[serde(skip)]
    pub upload: Option<download::Upload>,
}

#[derive(Serialize)]
pub struct Report {
    feeds: Vec<FeedReport>,
    written: usize,
    listed: usize,
    /// False if time ran out, and another call would carry on.
    done: bool,
}

#[derive(Serialize)]
struct FeedReport {
    supplier: String,
    feed: &'static str,
    #[serde(flatten)]
    run: Run,
}

/// Fetches the feeds that are due, then brings the shop into line.
pub async fn sync(db: &mut Db, vault: &Vault, request: &Request, deadline: Deadline) -> Result<Report> {
    let accounts = request.accounts(db).await?;
    let (config, fetch_by) = (db.config().clone(), deadline.share(FETCHING_SHARE));
    let mut due = Vec::new();
    for account in accounts {
        if !supplier::due_feeds(db, &account, request).await?.is_empty() {
            due.push(account);
        }
    }
    let feeds: Vec<FeedReport> = if let [account] = &due[..] {
        supplier::run(db, vault, account, request, fetch_by).await?
    } else {
        let runs = stream::iter(&due).map(async |account| {
            let mut db = Db::connect(&config).await?;
            let reports = supplier::run(&mut db, vault, account, request, fetch_by).await;
            db.close().await;
            reports
        });
        db.keeping_alive(runs.buffered(SUPPLIERS_AT_ONCE).try_concat()).await??
    };

    staleness::review(db).await?;
    outbox::prune(db).await?;
    let retention = Settings::load(db).await?.audit_retention();
    audit::log::prune(db, db.now() - retention).await?;
    let published = publish::publish(db, deadline).await?;
    let (listed, all_listed) =
        if published.done { standing::list_arrivals(db, deadline).await? } else { (0, false) };
    let done = all_listed
        && feeds.iter().all(|feed| !matches!(feed.run.outcome, Outcome::Merging | Outcome::Postponed));
    Ok(Report { feeds, written: published.written, listed, done })
}

impl Request {
    async fn accounts(&self, db: &mut Db) -> Result<Vec<Account>> {
        let mut accounts = Account::select(db, self.supplier.as_deref()).await?;
        if let Some(feed) = &self.feed
            && !accounts.iter().flat_map(|account| &account.feeds).any(|state| state.spec.name == feed)
        {
            return Err(Error::Input(format!("there is no feed called \"{feed}\"")));
        }
        let is_one_feed = self.supplier.is_some()
            && accounts.iter().all(|account| self.feed.is_some() || account.feeds.len() == 1);
        if self.upload.is_some() && !is_one_feed {
            return Err(Error::Input("name the supplier and the feed that the file is for".into()));
        }
        accounts.retain(|account| account.terms.enabled);
        match &self.supplier {
            Some(name) if accounts.is_empty() => {
                Err(Error::Input(format!("the supplier \"{name}\" is switched off")))
            }
            _ => Ok(accounts),
        }
    }
}
