//! An order that cannot be worked on is put off, so that it does not hold up the others.

use serde_json::json;

use crate::{
    db::{
        Db,
        outbox::{self, Topic},
    },
    model::{Error, Result, time::MINUTE},
};

/// The owner is told once. The order's next good review clears the fault.
pub async fn put_off(db: &mut Db, order_id: u64, error: &Error) -> Result<()> {
    db.transaction(async |db| {
        // Whoever holds the row is working on the order already.
        let select = "SELECT fault IS NULL FROM {orders} WHERE id = ? FOR UPDATE SKIP LOCKED";
        let Some(is_first) = db.row::<bool>(select, &[&order_id]).await? else { return Ok(()) };
        let fault = (!matches!(error, Error::Busy(_))).then(|| error.to_string());
        let update = "UPDATE {orders} SET review_at = ?, fault = COALESCE(?, fault) WHERE id = ?";
        db.execute(update, &[&(db.now() + MINUTE), &fault, &order_id]).await?;
        if let Some(fault) = fault.filter(|_| is_first) {
            tell(db, order_id, &describe(order_id, &fault)).await?;
        }
        Ok(())
    })
    .await
}

/// For what needs the owner and belongs to no purchase order.
pub async fn tell(db: &mut Db, order_id: u64, text: &str) -> Result<()> {
    outbox::post(db, Topic::Orders, &[json!({ "order_id": order_id, "note": text })]).await?;
    outbox::alert(db, "An order needs you", text).await
}

pub async fn all(db: &mut Db) -> Result<Vec<String>> {
    let select = "SELECT id, fault FROM {orders} WHERE review_at IS NOT NULL AND fault IS NOT NULL LIMIT 20";
    let faults: Vec<(u64, String)> = db.rows(select, &[]).await?;
    Ok(faults.iter().map(|(order_id, fault)| describe(*order_id, fault)).collect())
}

fn describe(order_id: u64, fault: &str) -> String {
    format!("Order {order_id} cannot be worked on ({fault}). It is tried again each minute.")
}
