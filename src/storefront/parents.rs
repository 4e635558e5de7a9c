//! A variable product's price range and stock status, which follow from its variations'.

use std::collections::{BTreeSet, HashMap};

use super::{Product, Shop, Update, shop::StockStatus};
use crate::{
    db::Db,
    model::{Money, ProductId, Result},
};

#[derive(Default)]
pub(super) struct Summary {
    pub prices: BTreeSet<Money>,
    pub status: StockStatus,
}

impl Summary {
    /// A variation that is switched off has no price here, and still counts for stock.
    pub fn add(&mut self, shop: &Shop, price: Option<Money>, status: StockStatus) {
        self.prices.extend(price.filter(|_| shop.shows(status)));
        self.status = self.status.min(status);
    }

    /// WooCommerce stores zero for a product that has no price.
    pub fn range(&self) -> [Money; 2] {
        [self.prices.first(), self.prices.last()].map(|price| price.copied().unwrap_or_default())
    }
}

/// Does for locked parents what `WC_Product_Variable::sync()` does. Those marked true are announced even if their
/// own rows stay the same.
pub async fn refresh_parents(db: &mut Db, shop: &Shop, parents: &[(&Product, bool)]) -> Result<()> {
    let ids: Vec<ProductId> = parents.iter().map(|(parent, _)| parent.id).collect();
    // The lookup row is far quicker to read than the meta, but cannot tell no price from a price of zero.
    let variations: Vec<(ProductId, Option<String>, Option<String>)> = db
        .rows(
            "SELECT DISTINCT post_parent, stock_status, CASE
                 WHEN post_status <> 'publish' THEN NULL
                 WHEN min_price > 0 THEN CAST(min_price AS BINARY)
                 ELSE (
                     SELECT CAST(meta_value AS BINARY) FROM {wp:postmeta}
                     WHERE post_id = ID AND CAST(meta_key AS BINARY) = '_price'
                     LIMIT 1
                 )
             END
             FROM {wp:posts} FORCE INDEX (post_parent)
             LEFT JOIN {wp:wc_product_meta_lookup} ON product_id = ID
             WHERE post_parent IN (?) AND post_type = 'product_variation' AND post_status IN ('publish', 'private')",
            &[&ids],
        )
        .await?;
    let mut summaries: HashMap<ProductId, Summary> = HashMap::new();
    for (parent, status, price) in variations {
        let status = status.and_then(|status| status.parse().ok()).unwrap_or_default();
        summaries.entry(parent).or_default().add(shop, price.and_then(|price| price.parse().ok()), status);
    }
    let mut update = Update::new(shop, db.now());
    for (parent, is_news) in parents {
        update.set_parent(parent, &summaries.remove(&parent.id).unwrap_or_default(), *is_news);
    }
    update.write(db).await.map(drop)
}

/// The listed variations of these products, each as its parent's id and its own.
pub async fn listed_variations(db: &mut Db, parents: &[ProductId]) -> Result<Vec<(ProductId, ProductId)>> {
    if parents.is_empty() {
        return Ok(Vec::new());
    }
    let select = "
        SELECT post_parent, ID
        FROM {wp:posts} FORCE INDEX (post_parent)
        STRAIGHT_JOIN {listings} ON product_id = ID
        WHERE post_parent IN (?) AND post_parent > 0 AND post_type = 'product_variation'";
    db.rows(select, &[&parents]).await
}

/// The parents of those of these products that are variations.
pub async fn parents_of(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, ProductId>> {
    if products.is_empty() {
        return Ok(HashMap::new());
    }
    let select = "
        SELECT ID, post_parent FROM {wp:posts} FORCE INDEX (PRIMARY)
        WHERE ID IN (?) AND post_type = 'product_variation'";
    Ok(db.rows(select, &[&products]).await?.into_iter().collect())
}
