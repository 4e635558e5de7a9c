//! Fills the staging table with what has changed. Download, parsing and loading all run at once.

use std::{collections::BTreeMap, ops::RangeFrom};

use tokio::sync::mpsc;

use super::{
    digests::{self, Entry, Stored},
    download::{Origin, Pieces, on_a_thread},
    scan::{self, Scan},
    supplements,
};
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        item_key,
    },
    db::{Db, Json, Param, Rows, Syntax},
    model::{Deadline, Error, Result, Row, SupplierId},
    suppliers::{Dialect, Edition, Feed, Role},
};

const FIGURE_COLUMNS: &str = "feed_id, line, sku, sku_hash, cost, map, quantity, allocated, discontinued";
pub const DESCRIPTION_COLUMNS: &str = "item, name, brand, category, ffl_required, nfa, drop_ships, approval_to_buy, approval_to_drop_ship, details";
const SUPPLEMENT_COLUMNS: &str = "feed_id, line, sku, sku_hash, details";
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
        let delete =
            "DELETE {staging} FROM {staging} FORCE INDEX (PRIMARY) WHERE feed_id = ? AND line IN (?)";
        db.execute(delete, &[&feed.id, &lines]).await?;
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
    let stager = Stager { supplier, feed: feed.clone(), syntax: db.bulk_syntax(), batches: sender };
    let columns = columns(feed.spec);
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
        let column = if feed.spec.located { "row_hash" } else { "sku_hash" };
        let vanished = if feed.spec.role.is_supplement() {
            supplements::with_hashes(db, supplier, feed, hashes).await?
        } else {
            stored(db, supplier, feed, &format!("{column} IN (?)"), &hashes).await?
        };
        stage_absent(db, feed, &vanished, &mut lines).await?;
    }
    Ok(())
}

/// The listed SKUs whose every row has one of these hashes, which are in order.
pub async fn listed_among(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    sku_hashes: &[u64],
) -> Result<Vec<String>> {
    let is_listed =
        "present AND sku IN (SELECT sku FROM {offers} JOIN {listings} USING (item) WHERE supplier_id = ?)";
    let mut is_among = BTreeMap::new();
    for (sku, hash, _) in stored(db, supplier, feed, is_listed, &supplier).await? {
        *is_among.entry(sku).or_insert(true) &= sku_hashes.binary_search(&hash).is_ok();
    }
    Ok(is_among.into_iter().filter_map(|(sku, is_among)| is_among.then_some(sku)).collect())
}

/// A stored row's SKU, its hash and its location.
pub type RowKey = (String, u64, String);

/// The rows that the feed now has for these SKUs.
pub async fn present(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    skus: &[&str],
) -> Result<Vec<RowKey>> {
    stored(db, supplier, feed, "sku IN (?) AND present", &skus).await
}

async fn stored(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    condition: &str,
    values: &dyn Param,
) -> Result<Vec<RowKey>> {
    if feed.spec.located {
        let select =
            format!("SELECT sku, row_hash, location FROM {{stock}} WHERE supplier_id = ? AND {condition}");
        db.rows(&select, &[&supplier, values]).await
    } else {
        let select = format!(
            "SELECT sku, sku_hash, '' FROM {{figures}} WHERE supplier_id = ? AND feed_id = ? AND {condition}"
        );
        db.rows(&select, &[&supplier, &feed.id, values]).await
    }
}

async fn stage_absent(
    db: &mut Db,
    feed: &FeedState,
    absent: &[RowKey],
    lines: &mut RangeFrom<u32>,
) -> Result<()> {
    let mut rows = Rows::new(db.bulk_syntax());
    for ((sku, hash, location), line) in absent.iter().zip(lines) {
        rows.push(&[&feed.id, &line, sku, hash, location, &false]);
    }
    db.load("{staging}", "feed_id, line, sku, sku_hash, location, present", rows).await
}

/// Stages rows that are already decoded, and those that they replace.
pub async fn stage_few(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    present: &[Row],
    vanished: &[RowKey],
) -> Result<()> {
    let (columns, mut rows) = (columns(feed.spec), Rows::new(db.bulk_syntax()));
    for (line, row) in (1..).zip(present) {
        write(&mut rows, (supplier, feed), line, row);
        if rows.is_full() {
            db.load("{staging}", &columns, rows.take()).await?;
        }
    }
    db.load("{staging}", &columns, rows).await?;
    stage_absent(db, feed, vanished, &mut (FIRST_VANISHED_LINE..)).await
}

/// Runs on a thread of its own.
struct Stager {
    supplier: SupplierId,
    feed: FeedState,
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
        let scan = scan::scan((self.feed.spec, dialect), &mut input, known, deadline, |line, row| {
            write(&mut rows, (self.supplier, &self.feed), line, &row);
            if rows.is_full() { send(rows.take()) } else { Ok(()) }
        })?;
        send(rows).map(|()| scan)
    }
}

fn columns(feed: &Feed) -> String {
    if feed.role.is_supplement() {
        return SUPPLEMENT_COLUMNS.into();
    }
    let groups = [
        (true, FIGURE_COLUMNS),
        (feed.located, PLACE_COLUMNS),
        (feed.role == Role::Catalog, DESCRIPTION_COLUMNS),
    ];
    groups.iter().filter(|(has, _)| *has).map(|(_, columns)| *columns).collect::<Vec<_>>().join(", ")
}

fn write(rows: &mut Rows, (supplier, feed): (SupplierId, &FeedState), line: u32, row: &Row) {
    let (sku, hash, Row { figures, place, .. }) = (row.sku.as_str(), scan::sku_hash(row), row);
    if let Some(about) = row.description.as_ref().filter(|_| feed.spec.role.is_supplement()) {
        let (all, restrictions) = (Json(&about.details), Json(&about.details.restrictions));
        let details: &dyn Param = if feed.spec.role == Role::Restrictions { &restrictions } else { &all };
        return rows.push(&[&feed.id, &line, &sku, &hash, details]);
    }
    let with_place: [&dyn Param; 12] = [
        &feed.id,
        &line,
        &sku,
        &hash,
        &figures.cost,
        &figures.map,
        &figures.quantity,
        &figures.allocated,
        &figures.discontinued,
        &place.location,
        &place.sold,
        &place.reorder_point,
    ];
    let figures = if feed.spec.located { &with_place[..] } else { &with_place[..9] };
    let Some(about) = row.description.as_ref().filter(|_| feed.spec.role == Role::Catalog) else {
        return rows.push(figures);
    };
    let description: [&dyn Param; 10] = [
        &item_key(about.gtin, supplier, &row.sku),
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
    rows.push(&[figures, &description].concat());
}
