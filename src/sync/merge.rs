//! Moves staged rows into the archive, a slice at a time, and marks the listings that they touch.
//!
//! The feed's time advances only with the last slice. Until then it understates how new the figures are, which
//! is the safe side.

use std::ops::Range;

use super::{
    locations, offers,
    progress::{Outcome, Pending, Progress},
    quarantine, supplements,
};
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        listings::inbox,
        settings::Settings,
    },
    db::{Db, Param, Writer, outbox},
    model::{FeedId, Result, UnixTime},
    suppliers::Role,
};

const SLICE_ROWS: u32 = 10_000;

/// The condition that picks one slice out of `{staging} AS staged`.
///
/// A `DELETE` over a range waits for the row after it, which must not be one that another supplier's download
/// has yet to commit. So a range stops short of the feed's last row, and the last slice is no range at all.
pub struct Slice {
    pub feed: FeedId,
    /// `None` for all that is left.
    lines: Option<Range<u32>>,
}

impl Param for Slice {
    fn write(&self, out: &mut Writer) {
        out.verbatim(format_args!("staged.feed_id = {}", self.feed));
        if let Some(Range { start, end }) = self.lines {
            out.verbatim(format_args!(" AND staged.line >= {start} AND staged.line < {end}"));
        }
    }
}

/// Merges the next slice and saves `progress`. Call inside a transaction.
pub async fn step(db: &mut Db, account: &Account, feed: &FeedState, progress: &mut Progress) -> Result<()> {
    let Some(pending) = &mut progress.pending else { return Ok(()) };
    let select = "SELECT line FROM {staging} WHERE feed_id = ? AND line > ? ORDER BY line LIMIT 1 OFFSET ?";
    let end: Option<u32> = db.row(select, &[&feed.id, &pending.merged_to_line, &SLICE_ROWS]).await?;
    if pending.tally.changed + pending.tally.removed > 0 {
        let slice = Slice { feed: feed.id, lines: end.map(|end| pending.merged_to_line + 1..end) };
        pending.tally.quarantined += merge_slice(db, account, feed, &slice).await?;
    }
    if let Some(line) = end {
        pending.merged_to_line = line - 1;
    } else {
        finish(db, account, feed, pending).await?;
        let tally = progress.pending.take().map(|pending| pending.tally).unwrap_or_default();
        progress.note_run(db.now(), Outcome::Updated, &tally);
        progress.last_edition = Some(tally);
    }
    progress.save(db, feed.id).await
}

/// For rows that are known to be few. Returns how many prices are newly in quarantine.
pub async fn all_staged(db: &mut Db, account: &Account, feed: &FeedState) -> Result<usize> {
    merge_slice(db, account, feed, &Slice { feed: feed.id, lines: None }).await
}

async fn merge_slice(db: &mut Db, account: &Account, feed: &FeedState, slice: &Slice) -> Result<usize> {
    let quarantined = if feed.spec.role.is_supplement() {
        supplements::merge(db, account.id, feed, slice).await.map(|()| 0)?
    } else {
        merge_figures(db, account, feed, slice).await?
    };
    let clear = "DELETE staged FROM {staging} AS staged FORCE INDEX (PRIMARY) WHERE ?";
    db.execute(clear, &[slice]).await.map(|_| quarantined)
}

async fn merge_figures(db: &mut Db, account: &Account, feed: &FeedState, slice: &Slice) -> Result<usize> {
    let quarantined = if feed.spec.priced { quarantine::screen(db, account, feed, slice).await? } else { 0 };
    if feed.spec.role == Role::Catalog {
        offers::merge(db, account, feed, slice).await?;
    }
    // A row that left keeps its prices, so that they can be compared with when it returns.
    db.execute(
        "INSERT INTO {figures} (supplier_id, sku, feed_id, sku_hash, present, cost, map, quantity, allocated, discontinued)
         SELECT ?, sku, feed_id, sku_hash, present, cost, map, quantity, allocated, discontinued
         FROM {staging} AS staged
         WHERE ?
         ON DUPLICATE KEY UPDATE
             present = staged.present, quantity = staged.quantity, allocated = staged.allocated,
             discontinued = staged.discontinued,
             cost = IF(staged.present, staged.cost, {figures}.cost),
             map = IF(staged.present, staged.map, {figures}.map)",
        &[&account.id, slice],
    )
    .await?;

    if feed.spec.located {
        locations::merge(db, account, feed, slice).await?;
    }

    let touched = "
        SELECT offer.item
        FROM {staging} AS staged
        STRAIGHT_JOIN {offers} AS offer FORCE INDEX (PRIMARY) ON offer.supplier_id = ? AND offer.sku = staged.sku
        WHERE ?";
    inbox::mark_items(db, touched, &[&account.id, slice]).await.map(|()| quarantined)
}

/// Advances the feed's time, and marks what time alone has changed.
async fn finish(db: &mut Db, account: &Account, feed: &FeedState, pending: &Pending) -> Result<()> {
    set_time(db, feed, pending.published_at, pending.as_of).await?;
    if feed.spec.role.is_supplement() {
        return Ok(());
    }

    let select =
        "SELECT as_of FROM {feeds} WHERE supplier_id = ? AND id <> ? AND name IN (?) AND as_of IS NOT NULL";
    let with_figures = || account.feeds.iter().filter(|other| other.spec.role.has_figures());
    let names: Vec<&str> = with_figures().map(|other| other.spec.name).collect();
    let rivals: Vec<UnixTime> = db.rows(select, &[&account.id, &feed.id, &names]).await?;
    let has_overtaken = |rival: &UnixTime| (feed.as_of.unwrap_or_default()..=pending.as_of).contains(rival);
    // A product written while the feed was stale lost its stock, whether or not the staleness was reported.
    let was_stale = account.is_stale(feed, db.now());
    if was_stale || (feed.spec.role.has_figures() && rivals.iter().any(has_overtaken)) {
        inbox::mark_supplier(db, account.id).await?;
    }

    let settled_before = pending.as_of - Settings::load(db).await?.margin();
    inbox::mark(
        db,
        "SELECT product_id FROM {holds} JOIN {listings} USING (product_id) WHERE released = 0 AND settled_at < ?",
        &[&settled_before],
    )
    .await?;
    tell_of_quarantine(db, account, feed, pending.tally.quarantined).await
}

pub async fn set_time(db: &mut Db, feed: &FeedState, published_at: UnixTime, as_of: UnixTime) -> Result<()> {
    let update = "UPDATE {feeds} SET published_at = ?, as_of = ? WHERE id = ?";
    db.execute(update, &[&published_at, &as_of, &feed.id]).await.map(drop)
}

pub async fn tell_of_quarantine(
    db: &mut Db,
    account: &Account,
    feed: &FeedState,
    items: usize,
) -> Result<()> {
    if items > 0 {
        let body = format!(
            "The {} feed of {} gave a zero cost or a wild price change for {items} items. They keep their old \
             prices, and are not sold at a loss, until you accept the new ones or the supplier corrects them.",
            feed.spec.name, account.name
        );
        outbox::alert(db, "Supplier prices are in quarantine", &body).await?;
    }
    Ok(())
}
