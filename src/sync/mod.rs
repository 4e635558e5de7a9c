//! From a supplier's feed to the archive: stream, compare, stage, guard, merge.

mod crawl;
mod digests;
pub mod download;
mod feed;
mod guards;
pub mod images;
pub mod licensees;
mod locations;
mod merge;
mod offers;
pub mod preview;
pub mod probe;
mod progress;
pub mod quarantine;
pub mod scan;
mod schedule;
mod stage;
mod staleness;
pub mod status;
mod supplements;
mod supplier;
pub mod whole;

use futures_util::{StreamExt, TryStreamExt, future::try_join, stream};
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

/// A crawl mostly waits, and lasts the whole budget, so it takes none of those places.
const CRAWLS_AT_ONCE: usize = 12;

/// The rest of the budget is kept for the shop, so that a slow supplier cannot hold up the others' figures.
const FETCHING_SHARE: f64 = 0.8;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    supplier: Option<String>,
    feed: Option<String>,
    /// Look for a new edition now, whatever the schedule says.
    force: bool,
    /// Take a feed although it is much smaller than the last.
    accept_smaller: bool,
    /// Come back from a crawl after about ten seconds, to show its progress.
    one_spell: bool,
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
        let feeds = supplier::due_feeds(db, &account, request).await?;
        let since = feeds.iter().map(|(_, progress)| progress.schedule.next_check_at).min();
        due.extend(since.map(|since| (since, account)));
    }
    // Crawls that find no place this time are first the next.
    due.sort_by_key(|(since, account)| account.kind.is_crawled.then_some(*since));
    let due: Vec<Account> = due.into_iter().map(|(_, account)| account).collect();
    let feeds: Vec<FeedReport> = if let [account] = &due[..] {
        supplier::run(db, vault, account, request, fetch_by).await?
    } else {
        let run = async |account| {
            let mut db = Db::connect(&config).await?;
            let reports = supplier::run(&mut db, vault, account, request, fetch_by).await;
            db.close().await;
            reports
        };
        let side_by_side = |is_crawled, at_once| {
            let accounts = due.iter().filter(move |account| account.kind.is_crawled == is_crawled);
            stream::iter(accounts).map(&run).buffered(at_once).try_concat()
        };
        let both = try_join(side_by_side(false, SUPPLIERS_AT_ONCE), side_by_side(true, CRAWLS_AT_ONCE));
        let (fetched, crawled) = db.keeping_alive(both).await??;
        fetched.into_iter().chain(crawled).collect()
    };

    staleness::review(db).await?;
    outbox::prune(db).await?;
    let retention = Settings::load(db).await?.audit_retention();
    audit::log::prune(db, db.now() - retention).await?;
    let published = publish::publish(db, deadline).await?;
    let (listed, all_listed) =
        if published.done { standing::list_arrivals(db, deadline).await? } else { (0, false) };
    let done = all_listed
        && feeds.iter().all(|feed| {
            !matches!(feed.run.outcome, Outcome::Merging | Outcome::Crawling | Outcome::Postponed)
        });
    Ok(Report { feeds, written: published.written, listed, done })
}

impl Request {
    async fn accounts(&self, db: &mut Db) -> Result<Vec<Account>> {
        let mut accounts = Account::select(db, self.supplier.as_deref()).await?;
        if Account::gain_feeds(db, &accounts).await? {
            accounts = Account::select(db, self.supplier.as_deref()).await?;
        }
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
        if self.upload.is_some() && accounts.iter().any(|account| account.kind.is_crawled) {
            return Err(Error::Input("this supplier is read a style at a time, and takes no file".into()));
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
