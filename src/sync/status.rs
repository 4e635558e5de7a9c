//! How every feed stands, and what needs the owner.

use serde::Serialize;

use super::{
    images,
    progress::{PastRun, Progress, Tally},
    staleness,
};
use crate::{
    catalog::{accounts::Account, listings::Census},
    db::{Db, outbox},
    model::{About, Problem, Result, UnixTime},
    storefront::Shop,
    suppliers::Role,
};

#[derive(Serialize)]
pub struct Status {
    now: UnixTime,
    feeds: Vec<FeedStatus>,
    listings: u64,
    /// Products waiting to be written.
    dirty: u64,
    /// Messages waiting for the plugin.
    outbox: u64,
    images: images::Backlog,
    problems: Vec<String>,
    /// What each of those is about.
    about: Vec<About>,
}

impl Status {
    pub fn add(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for Problem { about, text } in problems {
            self.problems.push(text);
            self.about.push(about);
        }
    }
}

#[derive(Serialize)]
struct FeedStatus {
    supplier: String,
    feed: &'static str,
    #[serde(skip)]
    role: Role,
    state: State,
    published_at: Option<UnixTime>,
    as_of: Option<UnixTime>,
    next_check_at: UnixTime,
    #[serde(flatten)]
    last_edition: Tally,
    error: Option<String>,
    runs: Vec<PastRun>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Off,
    Stale,
    Failing,
    Merging,
    Crawling,
    New,
    Ok,
}

pub async fn status(db: &mut Db, census: Census) -> Result<Status> {
    let feeds = feeds(db).await?;
    let counts = "
        SELECT (SELECT COUNT(*) FROM {listings}),
               (SELECT COUNT(DISTINCT product_id) FROM {inbox}),
               (SELECT COUNT(*) FROM {listings} WHERE unmet_floor IS NOT NULL),
               (SELECT COUNT(DISTINCT supplier_id, sku) FROM {quarantine})";
    let (listings, dirty, under_floor, quarantined): (u64, u64, u64, u64) =
        db.row(counts, &[]).await?.unwrap_or_default();
    let (outbox, set_aside) = outbox::backlog(db).await?;

    let mut problems: Vec<Problem> = feeds.iter().filter_map(FeedStatus::problem).collect();
    if listings > 0
        && let Some(obstacle) = Shop::load(db).await?.obstacle()
    {
        problems.push(About::Shop.says(format!("No supplier stock is being sold: {obstacle}.")));
    }
    let counted = [
        (
            under_floor,
            About::Floor,
            "Products priced under their floor, whose supplier stock is not being sold",
        ),
        (quarantined, About::Quarantine, "Offers with a price in quarantine"),
        (
            set_aside,
            About::Hooks,
            "Product hooks or emails given up on because PHP died each time (see its error log)",
        ),
    ];
    let counted = counted.into_iter().filter(|(count, ..)| *count > 0);
    problems.extend(counted.map(|(count, about, what)| about.says(format!("{what}: {count}."))));
    let images = census.take(db, "images", images::backlog).await?;
    let mut status = Status {
        now: db.now(),
        feeds,
        listings,
        dirty,
        outbox,
        images,
        problems: Vec::new(),
        about: Vec::new(),
    };
    status.add(problems);
    Ok(status)
}

async fn feeds(db: &mut Db) -> Result<Vec<FeedStatus>> {
    let mut feeds = Vec::new();
    for account in Account::all(db).await? {
        let mut stored = Progress::load(db, account.id).await?;
        for feed in &account.feeds {
            let progress = stored.remove(&feed.id).unwrap_or_default();
            let state = match &progress {
                _ if !account.terms.enabled => State::Off,
                _ if account.is_stale(feed, db.now()) => State::Stale,
                Progress { is_absent: true, .. } => continue,
                Progress { error: Some(_), .. } => State::Failing,
                Progress { pending: Some(_), .. } => State::Merging,
                Progress { last_edition: Some(Tally { left: Some(1..), .. }), .. } => State::Crawling,
                Progress { last_edition: None, .. } => State::New,
                _ => State::Ok,
            };
            feeds.push(FeedStatus {
                supplier: account.name.clone(),
                feed: feed.spec.name,
                role: feed.spec.role,
                state,
                published_at: feed.published_at,
                as_of: feed.as_of,
                next_check_at: progress.schedule.next_check_at,
                last_edition: progress.last_edition.unwrap_or_default(),
                error: progress.error,
                runs: progress.runs,
            });
        }
    }
    Ok(feeds)
}

impl FeedStatus {
    fn problem(&self) -> Option<Problem> {
        let fault = match self.state {
            State::Stale => format!("is stale, so {}", staleness::consequence(self.role)),
            State::Failing => "is failing".into(),
            _ => return None,
        };
        let cause = self.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
        Some(About::Feed.says(format!("The {} feed of {} {fault}{cause}.", self.feed, self.supplier)))
    }
}
