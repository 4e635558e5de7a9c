//! Finds the sales that the plugin did not report, such as those made while it was switched off.

use super::inbox::{self, Event, Movement};
use crate::{
    db::Db,
    model::{
        Result, Seconds,
        time::{DAY, MINUTE},
    },
    storefront::{self, Shop},
};

const LOOK_BACK: Seconds = 30 * DAY;

/// An order is saved a moment before its stock is taken. After this long, it is not going to be.
const PATIENCE: Seconds = 5 * MINUTE;

/// Call as the writer, so that no report turns into a hold between the two reads.
pub async fn recover_sales(db: &mut Db, shop: &Shop) -> Result<()> {
    let now = db.now();
    for line in storefront::unheld_lines(db, shop, now - LOOK_BACK).await? {
        let is_coming = line.taken == 0 && now - line.modified_at < PATIENCE;
        if !is_coming && !inbox::mentions(db, line.product_id, line.line_id).await? {
            let after = if line.taken > 0 { line.taken } else { line.quantity };
            let sale = Movement { order: line.order_id, line: line.line_id, before: 0, after };
            inbox::post(db, line.product_id, Event::Closed(sale)).await?;
        }
    }
    Ok(())
}
