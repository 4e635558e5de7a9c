//! What a shopper can find, and why a product is not among it.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{
    db::Db,
    model::{Gtin, ProductId, Result},
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Absence {
    NeverListed,
    /// The owner deleted or unlisted its product, or put it in the trash.
    Removed,
    Draft,
    Private,
    Hidden,
    OutOfStock,
    /// The caller's own menu leaves it out.
    NotOnMenu,
}

/// The terms that keep a published product from being found and bought, as a join from `term`.
const HIDING_TERMS: &str = "
    {wp:terms} AS term
    JOIN {wp:term_taxonomy} AS taxonomy
        ON taxonomy.term_id = term.term_id AND taxonomy.taxonomy = 'product_visibility'
        AND term.slug IN ('exclude-from-catalog', 'outofstock')
    JOIN {wp:term_relationships} AS relation ON relation.term_taxonomy_id = taxonomy.term_taxonomy_id";

/// Published products that are in the catalog and not shown as out of stock, in id order.
pub async fn menu(db: &mut Db) -> Result<Vec<ProductId>> {
    let published =
        "SELECT GROUP_CONCAT(ID) FROM {wp:posts} WHERE post_type = 'product' AND post_status = 'publish'";
    let mut ids = db.packed_ids(published).await?;
    let hidden = db.packed_ids(&format!("SELECT GROUP_CONCAT(object_id) FROM {HIDING_TERMS}")).await?;
    let hidden: HashSet<ProductId> = hidden.into_iter().collect();
    ids.retain(|id| !hidden.contains(id));
    ids.sort_unstable();
    Ok(ids)
}

/// Why each of these products is off the menu. One that is on it has no entry.
pub async fn absences(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, Absence>> {
    let select = format!(
        "SELECT post.ID, CASE
             WHEN post_status = 'trash' THEN 'removed'
             WHEN post_status = 'private' THEN 'private'
             WHEN post_status <> 'publish' THEN 'draft'
             ELSE (SELECT MIN(IF(slug = 'outofstock', 'out_of_stock', 'hidden')) FROM {HIDING_TERMS} WHERE object_id = post.ID)
         END
         FROM {{wp:posts}} AS post
         WHERE post.ID IN (?)"
    );
    let rows: Vec<(ProductId, Option<String>)> = db.rows(&select, &[&products]).await?;
    Ok(rows.into_iter().filter_map(|(id, absence)| Some((id, absence?.parse().ok()?))).collect())
}

/// Products that are no listing's and carry one of these GTINs or SKUs: each as its product, SKU and GTIN. A
/// variation stands for its parent, which is what the menu shows.
pub async fn unlinked_twins(
    db: &mut Db,
    gtins: &[Gtin],
    skus: &[&str],
) -> Result<Vec<(ProductId, String, Option<Gtin>)>> {
    let spellings = |gtin: &Gtin| [gtin.printed(), format!("{:0>13}", gtin.printed()), gtin.to_string()];
    let barcodes: Vec<String> = gtins.iter().flat_map(spellings).collect();
    let rows: Vec<(ProductId, String, String)> = db
        .rows(
            "SELECT IF(post_type = 'product_variation', post_parent, ID), COALESCE(sku, ''), COALESCE(global_unique_id, '')
             FROM (
                 SELECT product_id FROM {wp:wc_product_meta_lookup} WHERE sku IN (?, ?)
                 UNION
                 SELECT product_id FROM {wp:wc_product_meta_lookup} WHERE CAST(global_unique_id AS BINARY) IN (?)
             ) AS twin
             LEFT JOIN {listings} AS listing USING (product_id)
             STRAIGHT_JOIN {wp:wc_product_meta_lookup} AS lookup ON lookup.product_id = twin.product_id
             STRAIGHT_JOIN {wp:posts} ON ID = twin.product_id
             WHERE listing.product_id IS NULL",
            &[&skus, &barcodes, &barcodes],
        )
        .await?;
    Ok(rows
        .into_iter()
        .map(|(id, sku, barcode)| (id, sku.to_lowercase(), super::existing::gtin_of(&barcode, &sku)))
        .collect())
}
