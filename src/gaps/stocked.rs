//! What the archive has at a location, as ids.

use mysql_async::prelude::FromRow;

use super::locations::Location;
use crate::{
    catalog::{Filter, ItemKey, Policy, stock::RECENT_SALES},
    db::Db,
    model::{Page, ProductId, Result},
};

#[derive(FromRow)]
pub struct Stocked {
    pub item: ItemKey,
    pub sku: String,
    pub product_id: Option<ProductId>,
    /// Given where the feed names locations.
    pub quantity: Option<u32>,
    pub sales: Option<u32>,
}

const PRODUCT: &str = "(SELECT product_id FROM {listings} WHERE item = offer.item) AS product_id";

/// The next ids, in item order, that have stock or recent sales at the location and may pass the filter.
pub async fn stocked(
    db: &mut Db,
    (location, filter): (&Location, &Filter),
    policy: &Policy,
    after: &str,
    limit: usize,
) -> Result<Page<Stocked, ItemKey>> {
    let chosen = if filter.picks_offers() { Some(filter.keys(db, after, limit).await?) } else { None };
    let rows = among(db, location, policy, (after, chosen.as_ref().map(|page| &page.rows)), limit).await?;
    let page = Page::of(rows, limit, |row| row.item.clone());
    Ok(Page { next: page.next.or(chosen.and_then(|chosen| chosen.next)), rows: page.rows })
}

async fn among(
    db: &mut Db,
    location: &Location,
    policy: &Policy,
    (after, chosen): (&str, Option<&Vec<ItemKey>>),
    limit: usize,
) -> Result<Vec<Stocked>> {
    let any = chosen.is_none();
    let Location { supplier_id, is_own, place, .. } = location;
    let is_located = policy
        .account(*supplier_id)
        .is_some_and(|account| account.feeds.iter().any(|feed| feed.spec.located));
    if is_located {
        // The `+ 0` keeps the server from dropping that column from the grouping, and so sorting every offer.
        let select = format!(
            "SELECT offer.item, offer.sku, {PRODUCT},
                    LEAST(COALESCE(SUM(stock.quantity), 0), 1000000000) AS quantity,
                    LEAST(SUM(IF(?, {RECENT_SALES}, NULL)), 1000000000) AS sales
             FROM {{offers}} AS offer FORCE INDEX (item)
             STRAIGHT_JOIN {{stock}} AS stock FORCE INDEX (PRIMARY)
                 ON stock.supplier_id = offer.supplier_id AND stock.sku = offer.sku
             WHERE offer.item > ? AND (? OR offer.item IN (?))
                 AND offer.supplier_id + 0 = ? AND (? IS NULL OR location = ?)
             GROUP BY offer.item, offer.supplier_id, offer.sku
             HAVING SUM(stock.quantity) > 0 OR sales > 0
             ORDER BY offer.item, offer.supplier_id, offer.sku
             LIMIT ?"
        );
        let recently = policy.now - policy.settings.sales_period();
        db.rows(&select, &[is_own, &recently, &after, &any, &chosen, supplier_id, place, place, &limit]).await
    } else {
        // Any feed's stock will do here; the newest figure decides once the row is fetched.
        let select = format!(
            "SELECT offer.item, offer.sku, {PRODUCT}, NULL AS quantity, NULL AS sales
             FROM {{offers}} AS offer FORCE INDEX (item)
             WHERE offer.item > ? AND (? OR offer.item IN (?)) AND offer.supplier_id = ? AND (
                 SELECT MAX(quantity)
                 FROM {{figures}}
                 WHERE supplier_id = offer.supplier_id AND sku = offer.sku
             ) > 0
             ORDER BY offer.item
             LIMIT ?"
        );
        db.rows(&select, &[&after, &any, &chosen, supplier_id, &limit]).await
    }
}
