//! The listed products that pass a filter, for unlisting them a batch at a time.

use serde::Serialize;

use super::{create::BATCH, items_with_products, policy};
use crate::{
    catalog::{Filter, ItemKey, supply::Supply},
    db::Db,
    model::{Page, ProductId, Result},
};

#[derive(Serialize)]
pub struct Batch {
    #[serde(skip)]
    pub products: Vec<ProductId>,
    unlisted: usize,
    examined: usize,
    next: Option<ItemKey>,
}

pub async fn next_batch(db: &mut Db, filter: Filter, after: &str) -> Result<Batch> {
    let (filter, policy) = (filter.only_listed(), policy(db).await?);
    let Page { rows: keys, next } = filter.keys(db, after, BATCH).await?;
    let mut items = items_with_products(db, &policy, &keys).await?;
    items.retain(|item| filter.admits_supply(&Supply::of(item, &[], &policy)));
    let products: Vec<ProductId> = items.iter().filter_map(|item| item.product_id).collect();
    Ok(Batch { unlisted: products.len(), products, examined: keys.len(), next })
}
