//! Where an item stands in the shop: its product, and why that is off the menu.

use std::collections::HashSet;

use crate::{
    catalog::{ItemKey, item::Item},
    db::Db,
    model::{Gtin, ProductId, Result},
    storefront::{self, Absence, Placement},
};

/// In the order of `items`. A product that the shop has for an item counts, whether or not it is linked.
pub async fn placements(db: &mut Db, items: &[&Item], has_shop: bool) -> Result<Vec<Placement>> {
    if !has_shop || items.is_empty() {
        return Ok(vec![Placement::without_product(Absence::NeverListed); items.len()]);
    }
    let unlisted: Vec<&&Item> = items.iter().filter(|item| item.product_id.is_none()).collect();
    let gtins: Vec<Gtin> = unlisted.iter().filter_map(|item| item.gtin()).collect();
    let skus: Vec<&str> =
        unlisted.iter().flat_map(|item| &item.offers).map(|offer| offer.sku.as_str()).collect();
    let twins =
        if unlisted.is_empty() { Vec::new() } else { storefront::unlinked_twins(db, &gtins, &skus).await? };
    let keys: Vec<&ItemKey> = unlisted.iter().map(|item| &item.key).collect();
    let removed: HashSet<ItemKey> =
        db.rows("SELECT item FROM {removed} WHERE item IN (?)", &[&keys]).await?.into_iter().collect();
    let products: Vec<ProductId> =
        items.iter().filter_map(|item| item.product_id).chain(twins.iter().map(|(id, ..)| *id)).collect();
    let placed = storefront::placements(db, &products).await?;

    let place = |item: &&Item| {
        let is_twin = |(_, sku, gtin): &&(ProductId, String, Option<Gtin>)| match gtin.zip(item.gtin()) {
            Some((theirs, ours)) => theirs == ours,
            None => item.offers.iter().any(|offer| offer.sku.eq_ignore_ascii_case(sku)),
        };
        let found = if let Some(id) = item.product_id {
            placed.get(&id)
        } else {
            let twins = twins.iter().filter(is_twin).filter_map(|(id, ..)| placed.get(id));
            twins.min_by_key(|twin| twin.absence.is_some())
        };
        let was_listed = item.product_id.is_some() || removed.contains(&item.key);
        let absence = if was_listed { Absence::Removed } else { Absence::NeverListed };
        found.copied().unwrap_or(Placement::without_product(absence))
    };
    Ok(items.iter().map(place).collect())
}
