//! What PHP is asked to do after a write.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;

use crate::{
    db::{
        Db,
        outbox::{self, Topic},
    },
    model::{ProductId, Result},
};

/// The taxonomies that may have new terms, each with the term ids whose counts changed.
pub type TouchedTerms = BTreeMap<String, Vec<u64>>;

#[derive(Serialize)]
pub struct Change {
    pub product_id: ProductId,
    /// The variable product whose cached prices and list of variations this outdates.
    #[serde(skip)]
    pub parent: Option<ProductId>,
    pub created: bool,
    /// Named as WooCommerce names a product's properties.
    pub props: Vec<&'static str>,
}

pub async fn announce(db: &mut Db, changes: &[Change], terms: &TouchedTerms) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let products: Vec<ProductId> = changes.iter().map(|change| change.product_id).collect();
    let parents: BTreeSet<ProductId> = changes.iter().filter_map(|change| change.parent).collect();
    let caches = json!({ "products": products, "parents": parents, "terms": terms });
    outbox::post(db, Topic::Caches, &[caches]).await?;
    outbox::post(db, Topic::Hooks, changes).await
}
