//! Lines of an order that is older than their product's listing. Merely saving such an order takes its stock, and
//! the owner may have bought its goods long ago.

use super::{case::Case, fault};
use crate::{
    catalog::listings::Hold,
    db::Db,
    model::{OrderLine, OrderStatus, Result},
};

#[derive(PartialEq)]
pub enum Age {
    /// Sold while its product was listed.
    Current,
    /// Added to an older order. It may only be an old line typed in again, so the owner is asked.
    Added,
    /// As old as its order, for all we know.
    Older,
}

/// Call on each review of a paid order. Only the first counts.
pub async fn note_first_lines(db: &mut Db, case: &Case) -> Result<()> {
    let Some(last) = case.order.lines.iter().map(|line| line.id).max().filter(|_| !case.is_given) else {
        return Ok(());
    };
    let insert = "INSERT IGNORE INTO {first_lines} (order_id, last_line_id) VALUES (?, ?)";
    db.execute(insert, &[&case.order.id, &last]).await.map(drop)
}

pub async fn of_line(db: &mut Db, case: &Case, line: &OrderLine) -> Result<Age> {
    let select = "
        SELECT ? > last_line_id
        FROM {first_lines}, {listings} AS listing
        WHERE order_id = ? AND listing.product_id = ? AND listing.listed_at > ? AND NOT EXISTS (
            SELECT 1 FROM {past_listings} AS past
            WHERE past.product_id = listing.product_id AND ? BETWEEN past.listed_at AND past.unlisted_at)";
    let sold_at = case.sold_at();
    Ok(match db.row(select, &[&line.id, &case.order.id, &line.product_id, &sold_at, &sold_at]).await? {
        Some(true) => Age::Added,
        Some(false) if case.units(line.id, |it| it.supplier().is_some()) == 0 => Age::Older,
        _ => Age::Current,
    })
}

/// Tells the owner, once, of older lines that have taken suppliers' stock.
pub async fn tell_of_older(db: &mut Db, case: &Case, lines: &[OrderLine]) -> Result<()> {
    let (id, mut units, mut goods) = (case.order.id, 0_u32, Vec::new());
    for line in lines.iter().filter(|_| case.order.status == OrderStatus::Paid) {
        if let Some(hold) =
            Hold::of_line(db, line.id, line.product_id).await?.filter(|it| it.from_supplier > 0)
        {
            units = units.saturating_add(hold.from_supplier);
            goods.push(format!("{} × {}", hold.from_supplier, line.name));
        }
    }
    let update = "UPDATE {first_lines} SET told_units = ? WHERE order_id = ? AND told_units < ?";
    if units == 0 || db.execute(update, &[&units, &id, &units]).await? == 0 {
        return Ok(());
    }
    let text = format!(
        "Order {id} is older than the listing of {}, so that is not being bought. If it is still needed, order it \
         yourself.",
        goods.join(", ")
    );
    fault::tell(db, id, &text).await
}
