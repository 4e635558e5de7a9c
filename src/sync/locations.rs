//! The part of a merge that keeps stock by location.

use super::merge::Slice;
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        settings::Settings,
    },
    db::Db,
    model::Result,
};

/// Call after the slice's figures are merged. A row that left the feed has sold out, and keeps its sales.
pub async fn merge(db: &mut Db, account: &Account, feed: &FeedState, slice: &Slice) -> Result<()> {
    let now = db.now();
    let recently = now - Settings::load(db).await?.sales_period();
    // Assignments see the ones before them, so the fall is worked out before the quantity changes.
    db.execute(
        "INSERT INTO {stock}
             (supplier_id, sku, location, row_hash, present, quantity, sold, reorder_point, changed_at)
         SELECT ?, sku, location, sku_hash, present, IF(present, quantity, 0), sold, reorder_point, ?
         FROM {staging} AS staged
         WHERE ?
         ON DUPLICATE KEY UPDATE
             fell = IF(fell_since > ?, fell, 0) + COALESCE(
                 {stock}.quantity - LEAST({stock}.quantity, IF(staged.present, staged.quantity, 0)), 0
             ),
             fell_since = IF(fell_since > ? AND {stock}.fell > 0, fell_since, ?),
             quantity = IF(staged.present, staged.quantity, 0),
             sold = IF(staged.present, staged.sold, {stock}.sold),
             reorder_point = IF(staged.present, staged.reorder_point, {stock}.reorder_point),
             present = staged.present,
             changed_at = ?",
        &[&account.id, &now, slice, &recently, &recently, &now, &now],
    )
    .await?;
    let new_names =
        "INSERT IGNORE INTO {locations} SELECT DISTINCT ?, location FROM {staging} AS staged WHERE ?";
    db.execute(new_names, &[&account.id, slice]).await?;
    db.execute(
        "UPDATE (
             SELECT stock.sku, MAX(stock.present) AS present,
                    LEAST(SUM(IF(stock.present, stock.quantity, NULL)), 1000000000) AS quantity
             FROM (SELECT DISTINCT sku FROM {staging} AS staged WHERE ?) AS touched
             STRAIGHT_JOIN {stock} AS stock FORCE INDEX (PRIMARY)
                 ON stock.supplier_id = ? AND stock.sku = touched.sku
             GROUP BY stock.sku
         ) AS total
         STRAIGHT_JOIN {figures} AS figure FORCE INDEX (PRIMARY)
             ON figure.supplier_id = ? AND figure.sku = total.sku AND figure.feed_id = ?
         SET figure.present = total.present, figure.quantity = IF(total.present, total.quantity, 0)",
        &[slice, &account.id, &account.id, &feed.id],
    )
    .await
    .map(drop)
}
