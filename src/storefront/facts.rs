//! What the shop files a product under.

use std::collections::HashMap;

use mysql_async::prelude::FromRow;

use super::{existing::gtin_of, html};
use crate::{
    db::Db,
    model::{Gtin, ProductId, Result},
};

pub const CATEGORY: &str = "product_cat";
pub const BRAND: &str = "product_brand";

#[derive(Debug, Clone, Default)]
pub struct Filing {
    /// The product, and for a variation its parent.
    pub lineage: Vec<ProductId>,
    pub sku: String,
    pub gtin: Option<Gtin>,
    /// Its categories and brands, with all that stand above them.
    pub labels: Vec<Label>,
}

#[derive(Debug, Clone, FromRow)]
pub struct Label {
    pub term_id: u64,
    pub taxonomy: String,
    pub name: String,
    pub slug: String,
}

impl Label {
    pub fn is_called(&self, text: &str) -> bool {
        [text, &html::escape(text)].iter().any(|name| name.eq_ignore_ascii_case(&self.name))
            || text == self.slug
    }
}

/// An id that is no product or variation has no entry.
pub async fn filings(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, Filing>> {
    if products.is_empty() {
        return Ok(HashMap::new());
    }
    let posts: Vec<(ProductId, Option<ProductId>, String, String)> = db
        .rows(
            "SELECT ID, IF(post_type = 'product_variation', post_parent, NULL),
                    COALESCE(barcode.meta_value, ''), COALESCE(sku.meta_value, '')
             FROM {wp:posts}
             LEFT JOIN {wp:postmeta} AS barcode FORCE INDEX (post_id)
                 ON barcode.post_id = ID AND barcode.meta_key = '_global_unique_id'
             LEFT JOIN {wp:postmeta} AS sku FORCE INDEX (post_id) ON sku.post_id = ID AND sku.meta_key = '_sku'
             WHERE ID IN (?) AND post_type IN ('product', 'product_variation')",
            &[&products],
        )
        .await?;
    let owners: Vec<ProductId> = posts.iter().map(|(id, parent, ..)| parent.unwrap_or(*id)).collect();
    // `UNION` drops repeats, which also ends a tree that loops.
    let labels: Vec<(ProductId, u64, String, String, String)> = db
        .rows(
            "WITH RECURSIVE filed AS (
                 SELECT object_id, term_id, taxonomy, parent
                 FROM {wp:term_relationships} JOIN {wp:term_taxonomy} USING (term_taxonomy_id)
                 WHERE object_id IN (?) AND taxonomy IN (?, ?)
                 UNION
                 SELECT object_id, above.term_id, above.taxonomy, above.parent
                 FROM filed
                 JOIN {wp:term_taxonomy} AS above ON above.term_id = filed.parent AND above.taxonomy = filed.taxonomy
             )
             SELECT object_id, term_id, taxonomy, name, slug
             FROM filed JOIN {wp:terms} USING (term_id)",
            &[&owners, &CATEGORY, &BRAND],
        )
        .await?;
    let mut by_owner: HashMap<ProductId, Vec<Label>> = HashMap::new();
    for (owner, term_id, taxonomy, name, slug) in labels {
        by_owner.entry(owner).or_default().push(Label { term_id, taxonomy, name, slug });
    }
    let filing = |(id, parent, barcode, sku): (ProductId, Option<ProductId>, String, String)| {
        let filing = Filing {
            lineage: [id].into_iter().chain(parent).collect(),
            gtin: gtin_of(&barcode, &sku),
            sku,
            labels: by_owner.get(&parent.unwrap_or(id)).cloned().unwrap_or_default(),
        };
        (id, filing)
    };
    Ok(posts.into_iter().map(filing).collect())
}

/// The ids of the terms with this name or slug. From plain PHP there may be no shop, and so none.
pub async fn terms_called(db: &mut Db, taxonomy: &str, text: &str) -> Result<Vec<u64>> {
    if !db.has_table("term_taxonomy").await? {
        return Ok(Vec::new());
    }
    let select = "
        SELECT term_id, taxonomy, name, slug
        FROM {wp:term_taxonomy} JOIN {wp:terms} USING (term_id)
        WHERE taxonomy = ?";
    let labels: Vec<Label> = db.rows(select, &[&taxonomy]).await?;
    Ok(labels.iter().filter(|label| label.is_called(text)).map(|label| label.term_id).collect())
}
