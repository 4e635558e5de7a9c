//! When each style is next read, in each feed.

use std::collections::{BTreeSet, HashSet, VecDeque};

use mysql_async::Deserialized;

use crate::{
    catalog::{
        accounts::{Account, FeedState},
        listings::inbox,
    },
    db::{Db, Json, Param, Rows, outbox},
    model::{
        Error, FeedId, Result, Seconds, UnixTime, excerpt,
        time::{DAY, HOUR, MINUTE},
    },
    suppliers::{Plan, Reading, Role},
    sync::{
        guards::Rejection,
        progress::{REJECTIONS_SHOWN, Tally},
    },
};

const KEPT_FOR: Seconds = 7 * DAY;

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub style: String,
    pub digest: u64,
    failures: u32,
    /// For a followed style, which must not go stale while it waits after a failure.
    longest_wait: Option<Seconds>,
}

pub struct Queue {
    /// The styles whose stock is kept fresh, in lower case: those that are listed, or that the owner chose.
    followed: HashSet<String>,
    stock_every: Seconds,
}

impl Queue {
    pub async fn new(db: &mut Db, account: &Account, plan: &Plan) -> Result<Self> {
        let listed = "
            SELECT DISTINCT part.style
            FROM {listings} AS listing
            STRAIGHT_JOIN {offers} AS offer FORCE INDEX (item) ON offer.item = listing.item AND offer.supplier_id = ?
            STRAIGHT_JOIN {parts} AS part ON part.supplier_id = offer.supplier_id AND part.sku = offer.sku";
        let listed: Vec<String> = db.rows(listed, &[&account.id]).await?;
        let followed = listed.iter().chain(&plan.styles).map(|style| style.to_lowercase()).collect();
        Ok(Self { followed, stock_every: plan.stock_every })
    }

    /// Followed styles first, and then those that have waited longest.
    pub async fn due(&self, db: &mut Db, feed: &FeedState) -> Result<VecDeque<Entry>> {
        let now = db.now();
        let counted_before = (feed.spec.role == Role::Stock).then_some(now - self.stock_every);
        let select = "
            SELECT style, digest, failures, due_at <= ?
            FROM {crawl}
            WHERE feed_id = ? AND (due_at <= ? OR (failures = 0 AND read_at <= ?))
            ORDER BY read_at, style";
        let rows: Vec<(String, u64, u32, bool)> =
            db.rows(select, &[&now, &feed.id, &now, &counted_before]).await?;
        let (mut first, mut rest) = (VecDeque::new(), VecDeque::new());
        for (style, digest, failures, is_due) in rows {
            if self.followed.contains(&style.to_lowercase()) {
                first.push_back(Entry { style, digest, failures, longest_wait: Some(self.stock_every) });
            } else if is_due {
                rest.push_back(Entry { style, digest, failures, longest_wait: None });
            }
        }
        first.append(&mut rest);
        Ok(first)
    }

    /// A crawl's rows are its styles.
    pub async fn count(&self, db: &mut Db, feed: &FeedState, tally: &mut Tally) -> Result<()> {
        let count = "SELECT COUNT(*), COUNT(error) FROM {crawl} WHERE feed_id = ?";
        (tally.rows, tally.rejected) = db.row(count, &[&feed.id]).await?.unwrap_or_default();
        let failing = "SELECT style, error FROM {crawl} WHERE feed_id = ? AND error IS NOT NULL LIMIT ?";
        let failing: Vec<(String, String)> = db.rows(failing, &[&feed.id, &REJECTIONS_SHOWN]).await?;
        tally.first_rejections =
            failing.iter().map(|(style, error)| Rejection::of_style(style, error)).collect();
        tally.left = Some(self.due(db, feed).await?.len());
        Ok(())
    }
}

pub async fn styles(db: &mut Db, feed: FeedId) -> Result<BTreeSet<String>> {
    Ok(db.rows("SELECT style FROM {crawl} WHERE feed_id = ?", &[&feed]).await?.into_iter().collect())
}

pub async fn add(db: &mut Db, feed: FeedId, styles: impl Iterator<Item = &String>) -> Result<()> {
    const INSERT: &str = "INSERT INTO {crawl} (feed_id, style) VALUES ?";
    let mut rows = Rows::default();
    for style in styles {
        rows.push(&[&feed, style]);
        if rows.is_full() {
            db.write_rows(INSERT, &rows.take()).await?;
        }
    }
    db.write_rows(INSERT, &rows).await
}

pub async fn forget(db: &mut Db, feeds: &[FeedId], styles: &[&String]) -> Result<()> {
    db.execute("DELETE FROM {crawl} WHERE feed_id IN (?) AND style IN (?)", &[&feeds, &styles])
        .await
        .map(drop)
}

/// Without `styles`, all of them.
pub async fn make_due(db: &mut Db, feeds: &[FeedId], styles: Option<&BTreeSet<String>>) -> Result<()> {
    let named: Vec<&String> = styles.into_iter().flatten().collect();
    let update = "UPDATE {crawl} SET due_at = 0 WHERE feed_id IN (?) AND (? OR style IN (?))";
    db.execute(update, &[&feeds, &styles.is_none(), &named]).await.map(drop)
}

/// For a style with new parts: the same reply as last time now says more.
pub async fn restart(db: &mut Db, feed: FeedId, style: &str) -> Result<Entry> {
    let restart =
        "INSERT INTO {crawl} (feed_id, style) VALUES (?, ?) ON DUPLICATE KEY UPDATE due_at = 0, digest = 0";
    db.execute(restart, &[&feed, &style]).await?;
    Ok(Entry { style: style.into(), ..Entry::default() })
}

/// A style whose parts on sale have changed is read again.
pub async fn note_sellable(
    db: &mut Db,
    catalog: FeedId,
    styles: impl Iterator<Item = (&String, &BTreeSet<u32>)>,
) -> Result<()> {
    const NOTE: &str = "
        INSERT INTO {crawl} (feed_id, style, sellable) VALUES ?
        ON DUPLICATE KEY UPDATE due_at = IF(sellable <=> VALUES(sellable), due_at, 0), sellable = VALUES(sellable)";
    let mut rows = Rows::default();
    for (style, parts) in styles {
        rows.push(&[&catalog, style, &Json(parts)]);
        if rows.is_full() {
            db.write_rows(NOTE, &rows.take()).await?;
        }
    }
    db.write_rows(NOTE, &rows).await
}

pub async fn sellable(db: &mut Db, catalog: FeedId, style: &str) -> Result<HashSet<u32>> {
    let select = "SELECT sellable FROM {crawl} WHERE feed_id = ? AND style = ? AND sellable IS NOT NULL";
    Ok(db.row(select, &[&catalog, &style]).await?.map(|Deserialized(parts)| parts).unwrap_or_default())
}

/// A style has one memo, kept with its catalog entry.
pub async fn memo(db: &mut Db, account: &Account, style: &str) -> Result<String> {
    let select = "SELECT memo FROM {crawl} WHERE feed_id = ? AND style = ?";
    Ok(db.row(select, &[&catalog(account), &style]).await?.unwrap_or_default())
}

pub async fn done(
    db: &mut Db,
    (account, feed): (&Account, &FeedState),
    entry: &Entry,
    reading: &Reading,
    (asked_at, digest): (UnixTime, u64),
) -> Result<()> {
    let update = "
        UPDATE {crawl} SET due_at = ?, read_at = ?, digest = ?, stale = FALSE, failures = 0, error = NULL
        WHERE feed_id = ? AND style = ?";
    let due_at = next_reading(asked_at, reading.expires_at);
    db.execute(update, &[&due_at, &asked_at, &digest, &feed.id, &entry.style]).await?;
    if let Some(memo) = reading.memo.as_ref().filter(|memo| memo.len() < 256) {
        let update = "UPDATE {crawl} SET memo = ? WHERE feed_id = ? AND style = ?";
        db.execute(update, &[memo, &catalog(account), &entry.style]).await?;
    }
    Ok(())
}

/// Waits 5, 20, 80… minutes up to a day; for a style that the supplier says it does not have, from 80.
pub async fn failed(db: &mut Db, feed: &FeedState, entry: &Entry, error: &Error) -> Result<()> {
    let failures = entry.failures.max(if matches!(error, Error::BadFeed(_)) { 2 } else { 0 }).min(5);
    let due_at = db.now() + ((5 * MINUTE) << (2 * failures)).min(entry.longest_wait.unwrap_or(DAY));
    let update =
        "UPDATE {crawl} SET due_at = ?, failures = ?, error = LEFT(?, 500) WHERE feed_id = ? AND style = ?";
    db.execute(update, &[&due_at, &(failures + 1), &error.to_string(), &feed.id, &entry.style])
        .await
        .map(drop)
}

/// Takes off sale the styles that have gone unread for too long, in a feed that is otherwise alive.
pub async fn review_staleness(db: &mut Db, account: &Account, feed: &FeedState) -> Result<()> {
    const OUTDATED: &str = "entry.feed_id = ? AND NOT entry.stale AND entry.read_at < ?";
    let Some(limit) = account.staleness_limit(feed) else { return Ok(()) };
    let outdated: [&dyn Param; 2] = [&feed.id, &(db.now() - limit)];
    db.transaction(async |db| {
        let select = format!("SELECT style FROM {{crawl}} AS entry WHERE {OUTDATED}");
        let styles: Vec<String> = db.rows(&select, &outdated).await?;
        let update = format!("UPDATE {{crawl}} AS entry SET stale = TRUE WHERE {OUTDATED}");
        // Of several processes that notice at once, one changes the rows.
        if styles.is_empty() || db.execute(&update, &outdated).await? == 0 {
            return Ok(());
        }
        inbox::mark(db, &format!("SELECT product_id {LISTED_PARTS}"), &[&account.id, &styles]).await?;
        let listed = listed_among(db, account, &styles).await?;
        if listed.is_empty() || account.is_stale(feed, db.now()) {
            return Ok(());
        }
        let body = format!(
            "The {} feed of {} has had nothing on these styles for over {} hours, so that supplier's stock of them \
             is not being sold: {}",
            feed.spec.name,
            account.name,
            limit / HOUR,
            excerpt(&listed.join(", "))
        );
        outbox::alert(db, "Some styles are stale", &body).await
    })
    .await
}

const LISTED_PARTS: &str = "
    FROM {parts} JOIN {offers} USING (supplier_id, sku) JOIN {listings} USING (item)
    WHERE supplier_id = ? AND style IN (?)";

pub async fn listed_among(db: &mut Db, account: &Account, styles: &[String]) -> Result<Vec<String>> {
    db.rows(&format!("SELECT DISTINCT style {LISTED_PARTS} ORDER BY style"), &[&account.id, &styles]).await
}

fn catalog(account: &Account) -> Option<FeedId> {
    account.feeds.first().map(|feed| feed.id)
}

/// An expiry that has already passed is one that the supplier does not keep up, and is looked at daily.
fn next_reading(now: UnixTime, expires_at: Option<UnixTime>) -> UnixTime {
    match expires_at {
        Some(expiry) if expiry <= now => now + DAY,
        Some(expiry) => (expiry + 1).clamp(now + 10 * MINUTE, now + KEPT_FOR),
        None => now + KEPT_FOR,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_is_kept_for_a_week_or_until_it_expires() {
        let waits =
            [None, Some(30 * DAY), Some(DAY), Some(1), Some(-DAY)].map(|expiry| next_reading(0, expiry));
        assert_eq!(waits, [7 * DAY, 7 * DAY, DAY + 1, 10 * MINUTE, DAY]);
    }
}
