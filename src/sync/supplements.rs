//! The part of a merge that keeps what a feed adds to the offers: their restrictions, or their details.
//!
//! No price or stock depends on these, so no listing is marked.

use super::{merge::Slice, scan, stage::RowKey};
use crate::{
    catalog::accounts::FeedState,
    db::Db,
    model::{Result, SupplierId},
    suppliers::Role,
};

pub async fn merge(db: &mut Db, supplier: SupplierId, feed: &FeedState, slice: &Slice) -> Result<()> {
    let [add, remove] = if feed.spec.role == Role::Restrictions {
        [
            "INSERT INTO {restrictions} (supplier_id, sku, restrictions)
             SELECT ?, sku, details FROM {staging} AS staged WHERE ? AND present
             ON DUPLICATE KEY UPDATE restrictions = staged.details",
            "DELETE stored_row
             FROM {staging} AS staged FORCE INDEX (PRIMARY)
             STRAIGHT_JOIN {restrictions} AS stored_row FORCE INDEX (PRIMARY)
                 ON supplier_id = ? AND stored_row.sku = staged.sku
             WHERE ? AND NOT present",
        ]
    } else {
        [
            "INSERT INTO {supplements} (supplier_id, sku, feed_id, row_hash, details)
             SELECT ?, sku, feed_id, sku_hash, details FROM {staging} AS staged WHERE ? AND present
             ON DUPLICATE KEY UPDATE details = staged.details",
            "DELETE stored_row
             FROM {staging} AS staged FORCE INDEX (PRIMARY)
             STRAIGHT_JOIN {supplements} AS stored_row FORCE INDEX (PRIMARY)
                 ON supplier_id = ? AND stored_row.sku = staged.sku AND stored_row.feed_id = staged.feed_id
                 AND row_hash = sku_hash
             WHERE ? AND NOT present",
        ]
    };
    db.execute(add, &[&supplier, slice]).await?;
    db.execute(remove, &[&supplier, slice]).await.map(drop)
}

/// The stored rows that have these hashes, which must be in order.
pub async fn with_hashes(
    db: &mut Db,
    supplier: SupplierId,
    feed: &FeedState,
    hashes: &[u64],
) -> Result<Vec<RowKey>> {
    if feed.spec.role == Role::Restrictions {
        let select = "SELECT sku FROM {restrictions} WHERE supplier_id = ?";
        let skus: Vec<String> = db.rows(select, &[&supplier]).await?;
        let keys = skus.into_iter().map(|sku| (scan::row_hash(&sku, ""), sku));
        let wanted = keys.filter(|(hash, _)| hashes.binary_search(hash).is_ok());
        return Ok(wanted.map(|(hash, sku)| (sku, hash, String::new())).collect());
    }
    let select = "SELECT sku, row_hash, '' FROM {supplements} WHERE supplier_id = ? AND feed_id = ? AND row_hash IN (?)";
    db.rows(select, &[&supplier, &feed.id, &hashes]).await
}
