//! Fills the staging table with what has changed. Download, parsing and loading all run at once.

use tokio::sync::mpsc;

use super::{
    digests::{self, Entry, Stored},
    download::{Origin, Pieces, on_a_thread},
    scan::{self, Scan},
};
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        item_key,
    },
    db::{Db, Json, Param, Rows, Syntax},
    model::{Deadline, Error, FeedId, Result, Row, SupplierId},
    suppliers::{Dialect, Edition, Feed, Role},
};

const FIGURE_COLUMNS: &str = "feed_id, line, sku, sku_hash, cost, map, quantity, allocated, discontinued";
const DESCRIPTION_COLUMNS: &str = "item, name, brand, category, ffl_required, nfa, drop_ships, approval_to_buy, approval_to_drop_ship, details";
const PLACE_COLUMNS: &str = "location, sold, reorder_point";

/// Vanished rows are staged on lines from here up, which no feed reaches.
const FIRST_VANISHED_LINE: u32 = 1 << 31;

/// Call inside a transaction, and commit only if the scan passes its guards.
pub async fn stage(
    db: &mut Db,
    origin: &mut Origin<'_>,
    (account, feed): (&Account, &FeedState),
    edition: Edition,
    deadline: Deadline,
) -> Result<(Scan, Stored)> {
    let dialect = origin.connector.dialect();
    let load = async |pieces| load(db, account.id, feed, dialect, pieces).await;
    let (scan, stored) = origin.stream(feed.spec, edition, deadline, load).await?;

    let difference = &scan.difference;
    for lines in difference.repeats.chunks(5000).chain(difference.conflicts.chunks(5000)) {
        db.execute("DELETE FROM {staging} WHERE feed_id = ? AND line IN (?)", &[&feed.id, &lines]).await?;
    }
    Ok((scan, stored))
}

async fn load(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    dialect: Dialect,
    pieces: Pieces,
) -> Result<(Scan, Stored)> {
    let (known, stored) = digests::load(db, feed.id).await?;
    let (sender, mut batches) = mpsc::channel(2);
    let stager =
        Stager { supplier, feed_id: feed.id, feed: feed.spec, syntax: db.bulk_syntax(), batches: sender };
    let columns = match feed.spec.role {
        Role::Catalog if feed.spec.located => {
            format!("{FIGURE_COLUMNS}, {DESCRIPTION_COLUMNS}, {PLACE_COLUMNS}")
        }
        Role::Catalog => format!("{FIGURE_COLUMNS}, {DESCRIPTION_COLUMNS}"),
        Role::Stock | Role::Prices | Role::Deletions => FIGURE_COLUMNS.into(),
    };
    let loading = async move {
        while let Some(rows) = db.keeping_alive(batches.recv()).await? {
            db.load("{staging}", &columns, rows).await?;
        }
        Ok(())
    };
    let (scan, loaded) = tokio::join!(on_a_thread(move || stager.run(&dialect, pieces, known)), loading);
    loaded.and(scan).map(|scan| (scan, stored))
}

/// Stages the rows that left the feed, as no longer present.
pub async fn stage_vanished(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    sku_hashes: &[u64],
) -> Result<()> {
    let mut lines = FIRST_VANISHED_LINE..;
    for hashes in sku_hashes.chunks(30_000) {
        let vanished: Vec<(String, u64, String)> = if feed.spec.located {
            let select =
                "SELECT sku, row_hash, location FROM {stock} WHERE supplier_id = ? AND row_hash IN (?)";
            db.rows(select, &[&supplier, &hashes]).await?
        } else {
            let select = "SELECT sku, sku_hash, '' FROM {figures} WHERE supplier_id = ? AND feed_id = ? AND sku_hash IN (?)";
            db.rows(select, &[&supplier, &feed.id, &hashes]).await?
        };
        let mut rows = Rows::new(db.bulk_syntax());
        for ((sku, hash, location), line) in vanished.iter().zip(&mut lines) {
            rows.push(&[&feed.id, &line, sku, hash, location, &false]);
        }
        db.load("{staging}", "feed_id, line, sku, sku_hash, location, present", rows).await?;
    }
    Ok(())
}

/// Runs on a thread of its own.
struct Stager {
    supplier: SupplierId,
    feed_id: FeedId,
    feed: &'static Feed,
    syntax: Syntax,
    batches: mpsc::Sender<Rows>,
}

impl Stager {
    fn run(self, dialect: &Dialect, mut input: Pieces, known: Vec<Entry>) -> Result<Scan> {
        let send = |rows| {
            self.batches.blocking_send(rows).map_err(|_| Error::Database("staging was stopped".into()))
        };
        let mut rows = Rows::new(self.syntax);
        let deadline = Some(input.deadline);
        let scan = scan::scan((self.feed, dialect), &mut input, known, deadline, |line, row| {
            self.write(&mut rows, line, &row);
            if rows.is_full() { send(rows.take()) } else { Ok(()) }
        })?;
        send(rows).map(|()| scan)
    }

    fn write(&self, rows: &mut Rows, line: u32, row: &Row) {
        let (sku, hash, figures) = (row.sku.as_str(), scan::sku_hash(row), &row.figures);
        let figures: [&dyn Param; 9] = [
            &self.feed_id,
            &line,
            &sku,
            &hash,
            &figures.cost,
            &figures.map,
            &figures.quantity,
            &figures.allocated,
            &figures.discontinued,
        ];
        let Some(about) = row.description.as_ref().filter(|_| self.feed.role == Role::Catalog) else {
            return rows.push(&figures);
        };
        let description: [&dyn Param; 10] = [
            &item_key(about.gtin, self.supplier, &row.sku),
            &about.name,
            &about.brand,
            &about.category,
            &about.traits.ffl_required,
            &about.traits.nfa,
            &about.traits.drop_ships,
            &about.traits.approval_to_buy,
            &about.traits.approval_to_drop_ship,
            &Json(&about.details),
        ];
        let place: [&dyn Param; 3] = [&row.place.location, &row.place.sold, &row.place.reorder_point];
        rows.push(&[&figures[..], &description, if self.feed.located { &place } else { &[] }].concat());
    }
}
