//! Puts one style's reading through staging, quarantine and the merge, like a small edition of its feed.

use std::collections::HashSet;

use mysql_async::Deserialized;
use xxhash_rust::xxh3::xxh3_64;

use super::queue::Entry;
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        listings::inbox,
    },
    db::{Db, Json, Rows, outbox},
    model::{Figures, Part, Place, ProductId, Result, Row, Sku},
    suppliers::{Reading, Role},
    sync::{merge, scan::sku_hash, stage},
};

pub struct Stored {
    pub digest: u64,
    pub quarantined: usize,
    pub has_new_parts: bool,
}

/// A style's parts, each under its offer's SKU.
struct Parts(Vec<(Sku, Part)>);

/// Call inside a transaction.
pub async fn store(
    db: &mut Db,
    (account, feed): (&Account, &FeedState),
    entry: &Entry,
    reading: &Reading,
) -> Result<Stored> {
    let style = &entry.style;
    let digest = xxh3_64(format!("{} {:?} {:?}", feed.spec.version, reading.flag, reading.rows).as_bytes());
    if digest == entry.digest {
        // Its newer time alone can release a hold, or end its staleness.
        let items = "SELECT item FROM {parts} JOIN {offers} USING (supplier_id, sku) WHERE supplier_id = ? AND style = ?";
        inbox::mark_items(db, items, &[&account.id, style]).await?;
        return Ok(Stored { digest, quarantined: 0, has_new_parts: false });
    }
    let mut parts = Parts::load(db, account, &[style]).await?;
    let before = parts.0.clone();
    let has_new_parts = feed.spec.role == Role::Catalog
        && (parts.admit(db, account, style, &reading.rows).await? || entry.digest == 0);
    let mut rows = parts.take_in(feed.spec.role, reading);
    if feed.spec.role == Role::Catalog {
        drop_shared_barcodes(db, (account, feed), &mut rows).await?;
        tell_of_new_labels(db, account, &before, &parts).await?;
    } else if feed.spec.role == Role::Stock {
        rows.extend(parts.uncounted(&rows));
    }
    if feed.spec.role != Role::Stock {
        parts.save(db, account).await?;
    }
    let quarantined = replace(db, (account, feed), &parts, &rows).await?;
    Ok(Stored { digest, quarantined, has_new_parts })
}

/// Call inside a transaction.
pub async fn withdraw(db: &mut Db, account: &Account, catalog: &FeedState, styles: &[&String]) -> Result<()> {
    let parts = Parts::load(db, account, styles).await?;
    replace(db, (account, catalog), &parts, &[]).await.map(drop)
}

/// Makes `rows` all that the feed says of these parts. Returns how many prices are newly in quarantine.
async fn replace(
    db: &mut Db,
    (account, feed): (&Account, &FeedState),
    parts: &Parts,
    rows: &[Row],
) -> Result<usize> {
    let skus: Vec<&str> = parts.0.iter().map(|(sku, _)| sku.as_str()).collect();
    let mut vanished = stage::present(db, account.id, feed, &skus).await?;
    let kept: HashSet<u64> = rows.iter().map(sku_hash).collect();
    vanished.retain(|(_, hash, _)| !kept.contains(hash));
    stage::stage_few(db, account.id, feed, rows, &vanished).await?;
    merge::all_staged(db, account, feed).await
}

/// Parts with one barcode would be one item, and a buyer could be sent the other size. Only a withdrawn part of the
/// same colour and size hands its barcode on.
async fn drop_shared_barcodes(
    db: &mut Db,
    (account, catalog): (&Account, &FeedState),
    rows: &mut [Row],
) -> Result<()> {
    let barcode = |row: &Row| Some(row.description.as_ref()?.gtin?.to_string());
    let (own, skus): (Vec<String>, Vec<&str>) =
        (rows.iter().filter_map(barcode).collect(), rows.iter().map(|row| row.sku.as_str()).collect());
    let select = "
        SELECT STRAIGHT_JOIN item, part, present
        FROM {offers} FORCE INDEX (item) JOIN {parts} USING (supplier_id, sku) JOIN {figures} USING (supplier_id, sku)
        WHERE item IN (?) AND supplier_id = ? AND sku NOT IN (?) AND feed_id = ?";
    let others: Vec<(String, Deserialized<Part>, bool)> =
        db.rows(select, &[&own, &account.id, &skus, &catalog.id]).await?;
    let mut seen = HashSet::new();
    let shared: HashSet<&String> = own.iter().filter(|barcode| !seen.insert(*barcode)).collect();
    for about in rows.iter_mut().filter_map(|row| row.description.as_mut()) {
        let Some((barcode, part)) = about.gtin.map(|it| it.to_string()).zip(about.part.as_deref()) else {
            continue;
        };
        let has_it = |(item, other, is_present): &(String, Deserialized<Part>, bool)| {
            *item == barcode && (*is_present || !other.0.looks_like(part))
        };
        if shared.contains(&barcode) || others.iter().any(has_it) {
            about.gtin = None;
        }
    }
    Ok(())
}

/// Only a person can tell a new name for a colour or size from a correction of it.
async fn tell_of_new_labels(
    db: &mut Db,
    account: &Account,
    before: &[(Sku, Part)],
    parts: &Parts,
) -> Result<()> {
    let mut changes = Vec::new();
    for ((sku, old), (_, new)) in before.iter().zip(&parts.0).filter(|(old, new)| !old.1.looks_like(&new.1)) {
        let select =
            "SELECT product_id FROM {offers} JOIN {listings} USING (item) WHERE supplier_id = ? AND sku = ?";
        if let Some(product) = db.row::<ProductId>(select, &[&account.id, &sku.as_str()]).await? {
            changes.push(format!("product {product} was {} and is {}", old.label(), new.label()));
        }
    }
    if changes.is_empty() {
        return Ok(());
    }
    let body = format!(
        "{} now gives another colour or size for these: {}. The shop still shows the old ones. Correct any that would \
         mislead a buyer.",
        account.name,
        changes.join("; ")
    );
    outbox::alert(db, "A supplier has changed colours or sizes", &body).await
}

impl Parts {
    async fn load(db: &mut Db, account: &Account, styles: &[&String]) -> Result<Self> {
        let select =
            "SELECT sku, part FROM {parts} FORCE INDEX (style) WHERE supplier_id = ? AND style IN (?)";
        let rows: Vec<(String, Deserialized<Part>)> = db.rows(select, &[&account.id, &styles]).await?;
        Ok(Self(rows.into_iter().filter_map(|(sku, part)| Some((Sku::parse(&sku).ok()?, part.0))).collect()))
    }

    async fn save(&self, db: &mut Db, account: &Account) -> Result<()> {
        const REPLACE: &str = "REPLACE INTO {parts} (supplier_id, sku, style, part) VALUES ?";
        let mut rows = Rows::default();
        for (sku, part) in &self.0 {
            rows.push(&[&account.id, &sku.as_str(), &part.style, &Json(part)]);
            if rows.is_full() {
                db.write_rows(REPLACE, &rows.take()).await?;
            }
        }
        db.write_rows(REPLACE, &rows).await
    }

    /// Adds the parts that are new, and returns whether there were any.
    async fn admit(&mut self, db: &mut Db, account: &Account, style: &str, rows: &[Row]) -> Result<bool> {
        let has_renumbered = self.renumber(rows);
        let mut ids: Vec<&str> = rows.iter().map(|row| row.sku.as_str()).collect();
        let known: HashSet<&str> = self.0.iter().map(|(_, part)| part.id.as_str()).collect();
        let mut seen = HashSet::new();
        ids.retain(|id| !known.contains(id) && seen.insert(*id));
        let select = "SELECT sku FROM {parts} WHERE supplier_id = ? AND sku IN (?)";
        let taken: Vec<String> = db.rows(select, &[&account.id, &ids]).await?;
        for id in &ids {
            // Some suppliers number their parts afresh in each style.
            let sku =
                if taken.iter().any(|sku| sku == id) { format!("{style}:{id}") } else { (*id).to_owned() };
            let part = Part { style: style.into(), id: (*id).into(), ..Part::default() };
            self.0.extend(Sku::parse(&sku).ok().map(|sku| (sku, part)));
        }
        Ok(has_renumbered || !ids.is_empty())
    }

    /// A new id in the colour and size of one that has gone is the same part, and keeps its SKU and its listing.
    fn renumber(&mut self, rows: &[Row]) -> bool {
        let given: HashSet<&str> = rows.iter().map(|row| row.sku.as_str()).collect();
        let known: HashSet<String> = self.0.iter().map(|(_, part)| part.id.clone()).collect();
        let mut gone: Vec<&mut Part> = self.0.iter_mut().map(|(_, part)| part).collect();
        gone.retain(|part| !given.contains(part.id.as_str()) && !part.label().is_empty());
        let vacancies = gone.len();
        for new in rows.iter().filter_map(|row| row.description.as_ref()?.part.as_deref()) {
            if let Some(at) = gone.iter().position(|old| old.looks_like(new) && !known.contains(&new.id)) {
                gone.swap_remove(at).id.clone_from(&new.id);
            }
        }
        gone.len() < vacancies
    }

    /// Notes what the feed knows of each part, and returns its rows under the offers' SKUs.
    fn take_in(&mut self, role: Role, reading: &Reading) -> Vec<Row> {
        if role == Role::Prices {
            self.0.iter_mut().for_each(|(_, part)| part.flag = reading.flag);
        }
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for row in &reading.rows {
            let ids = self.0.iter().map(|(_, part)| part.id.as_str());
            let Some((sku, part)) = Part::position(ids, row.sku.as_str()).and_then(|at| self.0.get_mut(at))
            else {
                continue;
            };
            let row = Row { sku: sku.clone(), ..row.clone() };
            if !seen.insert(sku_hash(&row)) {
                continue;
            }
            let said =
                row.description.as_ref().and_then(|about| about.part.as_deref()).cloned().unwrap_or_default();
            match role {
                Role::Catalog => (part.colour, part.size) = (said.colour, said.size),
                Role::Prices => {
                    (part.breaks, part.unit, part.flag) = (said.breaks, said.unit, said.flag.or(part.flag));
                }
                Role::Stock | Role::Deletions | Role::Restrictions | Role::Details => {}
            }
            if role != Role::Prices || row.figures.cost.is_some() {
                rows.push(row);
            }
        }
        rows
    }

    /// A part that left an ordinary stock feed has sold out. One that a reply leaves out is only unknown.
    fn uncounted(&self, rows: &[Row]) -> Vec<Row> {
        let counted: HashSet<&str> = rows.iter().map(|row| row.sku.as_str()).collect();
        let unknown = |sku: &Sku| Row {
            sku: sku.clone(),
            figures: Figures::default(),
            place: Place::default(),
            description: None,
        };
        self.0.iter().map(|(sku, _)| sku).filter(|sku| !counted.contains(sku.as_str())).map(unknown).collect()
    }
}
