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

/// Where an item stands in the shop.
#[derive(Clone, Copy)]
pub struct Placement {
    pub product_id: Option<ProductId>,
    /// `None` if it is on WooCommerce's menu.
    pub absence: Option<Absence>,
}

impl Placement {
    pub fn without_product(absence: Absence) -> Self {
        Self { product_id: None, absence: Some(absence) }
    }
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

/// Where each of these products stands. One that no longer exists has no entry.
pub async fn placements(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, Placement>> {
    let posts = posts(db, products).await?;
    let parents: Vec<ProductId> = posts.values().filter_map(|post| post.parent).collect();
    let parents = if parents.is_empty() { HashMap::new() } else { self::posts(db, &parents).await? };
    let place = |(id, post): (ProductId, Post)| {
        let own = Placement { product_id: Some(id), absence: post.absence };
        let parent = post.parent.map(|parent| Placement {
            product_id: Some(parent),
            absence: parents.get(&parent).map_or(Some(Absence::Removed), |parent| parent.absence),
        });
        // A variation is found through its parent, so it speaks for itself only when it alone is missing.
        (id, parent.filter(|parent| parent.absence.is_some() || own.absence.is_none()).unwrap_or(own))
    };
    Ok(posts.into_iter().map(place).collect())
}

struct Post {
    parent: Option<ProductId>,
    absence: Option<Absence>,
}

async fn posts(db: &mut Db, ids: &[ProductId]) -> Result<HashMap<ProductId, Post>> {
    let select = format!(
        "SELECT post.ID, IF(post_type = 'product_variation', post_parent, NULL), CASE
             WHEN post_status = 'trash' THEN 'removed'
             WHEN post_status = 'private' THEN 'private'
             WHEN post_status <> 'publish' THEN 'draft'
             ELSE (
                 SELECT MIN(IF(slug = 'outofstock', 'out_of_stock', 'hidden'))
                 FROM {HIDING_TERMS}
                 WHERE object_id = post.ID
             )
         END
         FROM {{wp:posts}} AS post
         WHERE post.ID IN (?)"
    );
    let post = |(id, parent, absence): (ProductId, Option<ProductId>, Option<String>)| {
        (id, Post { parent, absence: absence.and_then(|absence| absence.parse().ok()) })
    };
    Ok(db.rows(&select, &[&ids]).await?.into_iter().map(post).collect())
}

/// Products that are no listing's and carry one of these GTINs or SKUs: each as its id, SKU and GTIN.
pub async fn unlinked_twins(
    db: &mut Db,
    gtins: &[Gtin],
    skus: &[&str],
) -> Result<Vec<(ProductId, String, Option<Gtin>)>> {
    let spellings = |gtin: &Gtin| [gtin.printed(), format!("{:0>13}", gtin.printed()), gtin.to_string()];
    let barcodes: Vec<String> = gtins.iter().flat_map(spellings).collect();
    let rows: Vec<(ProductId, String, String)> = db
        .rows(
            "SELECT product_id, COALESCE(sku, ''), COALESCE(global_unique_id, '')
             FROM (
                 SELECT product_id, sku, global_unique_id
                 FROM {wp:wc_product_meta_lookup}
                 WHERE sku IN (?, ?)
                 UNION
                 SELECT product_id, sku, global_unique_id
                 FROM {wp:wc_product_meta_lookup}
                 WHERE CAST(global_unique_id AS BINARY) IN (?)
             ) AS twin
             LEFT JOIN {listings} AS listing USING (product_id)
             WHERE listing.item IS NULL AND NOT EXISTS (SELECT 1 FROM {styles} WHERE parent_id = twin.product_id)",
            &[&skus, &barcodes, &barcodes],
        )
        .await?;
    Ok(rows
        .into_iter()
        .map(|(id, sku, barcode)| (id, sku.to_lowercase(), super::existing::gtin_of(&barcode, &sku)))
        .collect())
}
