//! The products that a shop had without us.

use std::collections::HashSet;

use mysql_async::prelude::FromRow;

use super::Shop;
use crate::{
    db::Db,
    model::{Gtin, ProductId, Result},
};

#[derive(Debug, FromRow)]
pub struct Existing {
    pub id: ProductId,
    pub sku: String,
    barcode: String,
    /// Given for a variation.
    pub parent: Option<ProductId>,
    /// A simple product or a variation, outside the trash.
    pub linkable: bool,
    /// `None` where the shop does not count it.
    pub stock: Option<i64>,
}

impl Existing {
    pub fn gtin(&self) -> Option<Gtin> {
        gtin_of(&self.barcode, &self.sku)
    }
}

/// Many shops use the UPC as the SKU. A short SKU could pass the check digit by chance.
pub(super) fn gtin_of(barcode: &str, sku: &str) -> Option<Gtin> {
    Gtin::parse(barcode).or_else(|| Gtin::parse(sku).filter(|_| sku.len() >= 12))
}

/// Every product and variation that has a SKU or a GTIN and is neither a listing's nor a style's.
pub async fn existing(db: &mut Db, shop: &Shop) -> Result<Vec<Existing>> {
    db.rows(
        "SELECT post.ID AS id,
                COALESCE(lookup.sku, '') AS sku,
                COALESCE(lookup.global_unique_id, '') AS barcode,
                IF(post.post_type = 'product_variation', post.post_parent, NULL) AS parent,
                post.post_status <> 'trash' AND NOT EXISTS (
                    SELECT 1 FROM {wp:term_relationships} WHERE object_id = post.ID AND term_taxonomy_id IN (?)
                ) AS linkable,
                CAST(lookup.stock_quantity AS SIGNED) AS stock
         FROM {wp:wc_product_meta_lookup} AS lookup
         LEFT JOIN {listings} AS listing USING (product_id)
         STRAIGHT_JOIN {wp:posts} AS post ON post.ID = lookup.product_id
         WHERE listing.product_id IS NULL AND (lookup.sku <> '' OR lookup.global_unique_id <> '')
             AND NOT EXISTS (SELECT 1 FROM {styles} WHERE parent_id = post.ID)
         ORDER BY lookup.product_id",
        &[&shop.other_type_terms],
    )
    .await
}

/// Those of these variations that are not one thing with a stock of its own: they take "any" for an attribute, or
/// their parent counts the stock of all.
pub async fn pooled_variations(db: &mut Db, variations: &[ProductId]) -> Result<HashSet<ProductId>> {
    let select = "
        SELECT ID FROM {wp:posts} FORCE INDEX (PRIMARY)
        WHERE ID IN (?) AND (
            EXISTS (
                SELECT 1 FROM {wp:postmeta}
                WHERE post_id = ID AND CAST(meta_key AS BINARY) LIKE 'attribute\\_%' AND meta_value = ''
            )
            OR EXISTS (
                SELECT 1 FROM {wp:wc_product_meta_lookup} WHERE product_id = post_parent AND stock_quantity IS NOT NULL
            )
        )";
    Ok(db.rows(select, &[&variations]).await?.into_iter().collect())
}

/// Those of `skus` that some product has, in lower case: WooCommerce compares them without regard to case.
pub async fn skus_in_use(db: &mut Db, skus: &[&str]) -> Result<HashSet<String>> {
    let used: Vec<String> =
        db.rows("SELECT sku FROM {wp:wc_product_meta_lookup} WHERE sku IN (?)", &[&skus]).await?;
    Ok(used.iter().map(|sku| sku.to_lowercase()).collect())
}
