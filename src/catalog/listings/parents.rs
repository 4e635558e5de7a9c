//! Variable products. They are no item's listing, but follow their variations, and stand for them all.

use std::collections::HashMap;

use super::inbox::{self, Event};
use crate::{
    catalog::{Policy, rules::Rule},
    db::Db,
    model::{Error, ProductId, Result},
    storefront::{self, Shop},
};

/// Brings these parents into line with their variations. One that is in use keeps its mail for the next call.
///
/// It has a transaction of its own, so that no variation's stock stays locked while its siblings are read.
pub(super) async fn refresh(db: &mut Db, shop: &Shop, parents: &[ProductId]) -> Result<()> {
    if parents.is_empty() {
        return Ok(());
    }
    let refreshed = db.transaction(async |db| {
        let locked = storefront::lock(db, shop, parents).await?;
        let (mut visited, mut read) = (Vec::new(), Vec::new());
        for (id, mail) in inbox::read(db, parents).await? {
            let parent = locked.products.get(&id);
            let is_news = mail.events.iter().any(|(_, event)| *event == Event::VariationsChanged);
            visited
                .extend(parent.filter(|it| !it.is_goods && !it.is_trashed).map(|parent| (parent, is_news)));
            if parent.is_some() || locked.deleted.contains(&id) {
                read.extend(mail.ids);
            }
        }
        storefront::refresh_parents(db, shop, &visited).await?;
        db.delete_by_id("{inbox}", &read).await
    });
    match refreshed.await {
        Err(Error::Busy(_)) => Ok(()),
        other => other,
    }
}

/// The listed variations of those of `products` that have any.
pub(super) async fn variations(
    db: &mut Db,
    products: &[ProductId],
) -> Result<HashMap<ProductId, Vec<ProductId>>> {
    let mut variations: HashMap<ProductId, Vec<ProductId>> = HashMap::new();
    // From plain PHP there may be no shop.
    if !products.is_empty() && db.has_table("wc_product_meta_lookup").await? {
        for (parent, variation) in storefront::listed_variations(db, products).await? {
            variations.entry(parent).or_default().push(variation);
        }
    }
    Ok(variations)
}

/// `products`, with each parent's listed variations in its place.
pub(super) async fn spelt_out(db: &mut Db, products: &[ProductId]) -> Result<Vec<ProductId>> {
    let variations = variations(db, products).await?;
    Ok(products.iter().flat_map(|id| variations.get(id).cloned().unwrap_or_else(|| vec![*id])).collect())
}

/// Makes each rule for a parent a rule for each of its variations, tried after the variation's own.
pub async fn extend_rules(db: &mut Db, mut policy: Policy) -> Result<Policy> {
    let products: Vec<ProductId> = policy.rules.iter().filter_map(|rule| rule.product).collect();
    let variations = variations(db, &products).await?;
    let inherited = policy.rules.iter().flat_map(|rule| {
        let ids = rule.product.and_then(|parent| variations.get(&parent)).into_iter().flatten();
        ids.map(|id| Rule { product: Some(*id), ..rule.clone() })
    });
    let inherited: Vec<Rule> = inherited.collect();
    policy.rules.splice(products.len()..products.len(), inherited);
    Ok(policy)
}
