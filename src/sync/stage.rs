//! Fills the staging table with what has changed. Download, parsing and loading all run at once.

use std::io::{self, Read};

use bytes::Bytes;
use tokio::sync::mpsc;

use super::{
    digests::{self, Entry, Stored},
    scan::{self, Scan},
};
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        item_key,
    },
    db::{Db, Json, Param, Rows, Syntax},
    model::{Deadline, Error, FeedId, Result, Row, SupplierId},
    suppliers::{Connector, Edition, Feed, Role},
    transport::Downstream,
};

const FIGURE_COLUMNS: &str = "feed_id, line, sku, sku_hash, cost, map, quantity, allocated, discontinued";
const DESCRIPTION_COLUMNS: &str = "item, name, brand, category, ffl_required, nfa, drop_ships, approval_to_buy, approval_to_drop_ship, details";

/// Vanished rows are staged on lines from here up, which no feed reaches.
const FIRST_VANISHED_LINE: u32 = 1 << 31;

/// Call inside a transaction, and commit only if the scan passes its guards.
pub async fn stage(
    db: &mut Db,
    connector: &mut dyn Connector,
    (account, feed): (&Account, &FeedState),
    edition: Edition,
    deadline: Deadline,
) -> Result<(Scan, Stored)> {
    let (mut downstream, pieces) = Downstream::channel();
    let download = async move {
        let result = within(deadline, connector.download(feed.spec, edition, &mut downstream)).await;
        if downstream.is_abandoned() { Ok(()) } else { result }
    };
    let (downloaded, scanned) = tokio::join!(download, load(db, account.id, feed, pieces));
    // A download that broke off explains whatever the reader made of the stump.
    let (scan, stored) = downloaded.and(scanned)?;

    let difference = &scan.difference;
    for lines in difference.repeats.chunks(5000).chain(difference.conflicts.chunks(5000)) {
        db.execute("DELETE FROM {staging} WHERE feed_id = ? AND line IN (?)", &[&feed.id, &lines]).await?;
    }
    Ok((scan, stored))
}

pub async fn within<T>(deadline: Deadline, fetch: impl Future<Output = Result<T>>) -> Result<T> {
    let late =
        |_| Error::Supplier("the download did not finish within the time budget; it will start again".into());
    tokio::time::timeout(deadline.remaining(), fetch).await.map_err(late)?
}

async fn load(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    pieces: mpsc::Receiver<Bytes>,
) -> Result<(Scan, Stored)> {
    let (known, stored) = digests::load(db, feed.id).await?;
    let (sender, mut batches) = mpsc::channel(2);
    let stager =
        Stager { supplier, feed_id: feed.id, feed: feed.spec, syntax: db.bulk_syntax(), batches: sender };
    let scanning =
        tokio::task::spawn_blocking(move || stager.run(Pieces { pieces, current: Bytes::new() }, known));

    let columns = match feed.spec.role {
        Role::Catalog => format!("{FIGURE_COLUMNS}, {DESCRIPTION_COLUMNS}"),
        Role::Stock | Role::Deletions => FIGURE_COLUMNS.into(),
    };
    while let Some(rows) = db.keeping_alive(batches.recv()).await? {
        db.load("{staging}", &columns, rows).await?;
    }
    Ok((scanning.await.map_err(|panic| Error::Internal(panic.to_string()))??, stored))
}

/// Stages the rows that left the feed, as no longer present.
pub async fn stage_vanished(
    db: &mut Db,
    supplier: SupplierId,
    feed: FeedId,
    sku_hashes: &[u64],
) -> Result<()> {
    let mut lines = FIRST_VANISHED_LINE..;
    for hashes in sku_hashes.chunks(30_000) {
        let select =
            "SELECT sku, sku_hash FROM {figures} WHERE supplier_id = ? AND feed_id = ? AND sku_hash IN (?)";
        let vanished: Vec<(String, u64)> = db.rows(select, &[&supplier, &feed, &hashes]).await?;
        let mut rows = Rows::new(db.bulk_syntax());
        for ((sku, hash), line) in vanished.iter().zip(&mut lines) {
            rows.push(&[&feed, &line, sku, hash, &false]);
        }
        db.load("{staging}", "feed_id, line, sku, sku_hash, present", rows).await?;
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
    fn run(self, mut input: Pieces, known: Vec<Entry>) -> Result<Scan> {
        let send = |rows| {
            self.batches.blocking_send(rows).map_err(|_| Error::Database("staging was stopped".into()))
        };
        let mut rows = Rows::new(self.syntax);
        let scan = scan::scan(self.feed, &mut input, known, |line, row| {
            self.write(&mut rows, line, &row);
            if rows.is_full() { send(rows.take()) } else { Ok(()) }
        })?;
        send(rows).map(|()| scan)
    }

    fn write(&self, rows: &mut Rows, line: u32, row: &Row) {
        let (sku, hash, figures) = (row.sku.as_str(), scan::sku_hash(&row.sku), &row.figures);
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
        rows.push(&[&figures[..], &description].concat());
    }
}

/// The download as a blocking reader.
struct Pieces {
    pieces: mpsc::Receiver<Bytes>,
    current: Bytes,
}

impl io::BufRead for Pieces {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.current.is_empty()
            && let Some(piece) = self.pieces.blocking_recv()
        {
            self.current = piece;
        }
        Ok(&self.current)
    }

    fn consume(&mut self, amount: usize) {
        bytes::Buf::advance(&mut self.current, amount);
    }
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = io::BufRead::fill_buf(self)?.read(buffer)?;
        io::BufRead::consume(self, length);
        Ok(length)
    }
}
