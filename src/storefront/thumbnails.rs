//! Which products have a picture, and which attachments are still in the media library.

use std::collections::{HashMap, HashSet};

use crate::{
    db::Db,
    model::{ProductId, Result},
};

pub type AttachmentId = u64;

/// Of these products, those that have one.
pub async fn of(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, AttachmentId>> {
    let select = "
        SELECT post_id, meta_value FROM {wp:postmeta}
        WHERE post_id IN (?) AND CAST(meta_key AS BINARY) = '_thumbnail_id' AND meta_value NOT IN ('', '0')";
    let rows: Vec<(ProductId, String)> = db.rows(select, &[&products]).await?;
    Ok(rows.into_iter().map(|(product, attachment)| (product, attachment.parse().unwrap_or(0))).collect())
}

/// The parent of each of these that is a variation.
pub async fn parents(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, ProductId>> {
    let select = "
        SELECT ID, post_parent FROM {wp:posts} FORCE INDEX (PRIMARY)
        WHERE ID IN (?) AND post_type = 'product_variation'";
    Ok(db.rows(select, &[&products]).await?.into_iter().collect())
}

pub async fn in_library(db: &mut Db, attachments: &[AttachmentId]) -> Result<HashSet<AttachmentId>> {
    let select =
        "SELECT ID FROM {wp:posts} FORCE INDEX (PRIMARY) WHERE ID IN (?) AND post_type = 'attachment'";
    Ok(db.rows(select, &[&attachments]).await?.into_iter().collect())
}
