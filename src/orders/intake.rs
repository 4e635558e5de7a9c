//! Noticing the orders that need a review. No hook is involved, so none can be missed or delivered twice.

use std::collections::HashSet;

use mysql_async::Deserialized;

use super::restock;
use crate::{
    db::{Db, Json, Rows},
    model::{Error, Order, Result, Seconds, time::DAY},
    storefront::Shop,
};

const BATCH: usize = 2000;
const UNSEEN_FOR: Seconds = 2 * DAY;
const MAX_LINES: usize = 400;
const MAX_QUANTITY: u32 = 1_000_000;

pub async fn notice_changes(db: &mut Db, shop: &Shop, paid_statuses: &[String]) -> Result<()> {
    // Every sale of a listed product makes a hold, and every change to one is news.
    db.transaction(async |db| {
        let select = "SELECT order_id, line_id FROM {holds} WHERE noticed = 0 LIMIT ? FOR UPDATE SKIP LOCKED";
        let (orders, lines): (Vec<u64>, Vec<u64>) =
            db.rows::<(u64, u64)>(select, &[&BATCH]).await?.into_iter().unzip();
        db.execute("UPDATE {holds} SET noticed = 1 WHERE line_id IN (?)", &[&lines]).await?;
        wake(db, orders).await
    })
    .await?;
    let changed = format!(
        "SELECT tracked.id
         FROM {{orders}} AS tracked
         LEFT JOIN {} AS sale ON sale.id = tracked.id
         WHERE is_open AND given IS NULL AND NOT review_at <=> 0 AND stamp <> CAST({} AS BINARY)
         LIMIT ?",
        shop.orders_table(),
        shop.order_stamp()
    );
    let changed = db.rows(&changed, &[&BATCH]).await?;
    wake(db, changed).await?;
    let unseen = unseen_sales(db, shop, paid_statuses).await?;
    wake(db, unseen).await
}

/// A sale of the owner's own products makes no hold, and a rule, or a supplier's word on its barcode, may cover it.
/// So this finds the paid orders with a recent date that are new, or have changed since they were last watched.
async fn unseen_sales(db: &mut Db, shop: &Shop, paid_statuses: &[String]) -> Result<Vec<u64>> {
    let select = format!(
        "SELECT sale.id
         FROM {} AS sale
         LEFT JOIN {{orders}} AS tracked ON tracked.id = sale.id
         WHERE sale.type = 'shop_order' AND sale.status IN (?)
             AND sale.modified > '1970-01-01' + INTERVAL ? SECOND
             AND (tracked.id IS NULL OR (NOT is_open AND NOT review_at <=> 0 AND stamp <> CAST({} AS BINARY)))
         LIMIT ?",
        shop.orders_table(),
        shop.order_stamp()
    );
    let open =
        paid_statuses.iter().filter(|status| *status != "completed").map(|status| format!("wc-{status}"));
    db.rows(&select, &[&open.collect::<Vec<_>>(), &(db.now() - UNSEEN_FOR), &BATCH]).await
}

async fn wake(db: &mut Db, mut orders: Vec<u64>) -> Result<()> {
    orders.sort_unstable();
    orders.dedup();
    let mut rows = Rows::default();
    for id in &orders {
        rows.push(&[id, &0_u32]);
    }
    db.write_rows(
        "INSERT INTO {orders} (id, review_at) VALUES ? ON DUPLICATE KEY UPDATE review_at = 0",
        &rows,
    )
    .await
}

/// Takes an order, or its new state, from a caller that has no WooCommerce.
pub async fn save_given(db: &mut Db, mut order: Order) -> Result<()> {
    let ids: HashSet<u64> = order.lines.iter().map(|line| line.id).collect();
    if Shop::find(db).await?.is_some() {
        return Err(Error::Input("this database has WooCommerce, whose orders are read directly".into()));
    } else if order.restocks.is_some() || order.id >= restock::FIRST_ID {
        return Err(Error::Input(format!(
            "an order's id must be under {}, and only the sweep restocks",
            restock::FIRST_ID
        )));
    } else if order.id == 0 || ids.contains(&0) || ids.len() < order.lines.len() {
        return Err(Error::Input("an order needs an id, and each of its lines an id of its own".into()));
    }
    check_size(&order)?;
    if order.created_at == 0 {
        let known: Option<Deserialized<Order>> =
            db.row("SELECT given FROM {orders} WHERE id = ?", &[&order.id]).await?;
        order.created_at = known.map_or(db.now(), |known| known.0.created_at);
    }
    let save = "
        INSERT INTO {orders} (id, given, review_at) VALUES (?, ?, 0)
        ON DUPLICATE KEY UPDATE given = VALUES(given), review_at = 0";
    db.execute(save, &[&order.id, &Json(&order)]).await.map(drop)
}

pub fn check_size(order: &Order) -> Result<()> {
    if order.lines.len() > MAX_LINES || order.lines.iter().any(|line| line.quantity > MAX_QUANTITY) {
        return Err(Error::Input(format!("an order has at most {MAX_LINES} lines of {MAX_QUANTITY} units")));
    }
    Ok(())
}
