//! Finds out which picture each listed product should have.
//!
//! One that has none yet is looked at again each day, since suppliers often add a picture after the item.

use std::collections::{HashMap, HashSet};

use mysql_async::Deserialized;
use xxhash_rust::xxh3::xxh3_128;

use super::MAX_ATTEMPTS;
use crate::{
    catalog::accounts::Channel,
    db::{Db, Json, Rows},
    model::{Details, ProductId, Result, SupplierId, time::DAY},
    storefront::thumbnails::{self, AttachmentId},
    suppliers::Picture,
};

const BATCH: usize = 1000;

struct Candidate {
    id: String,
    supplier: SupplierId,
    picture: Picture,
}

/// The next listed products that are due a look.
pub async fn unseen(db: &mut Db, after: ProductId) -> Result<Vec<ProductId>> {
    let select = "
        SELECT product_id FROM {listings} LEFT JOIN {pictured} USING (product_id)
        WHERE product_id > ? AND (settled IS NULL OR (NOT settled AND seen_at < ?))
        ORDER BY product_id LIMIT ?";
    db.rows(select, &[&after, &(db.now() - DAY), &BATCH]).await
}

/// Records what these products, and the parents of those that are variations, are waiting for.
pub async fn look(
    db: &mut Db,
    channels: &HashMap<SupplierId, Channel<'_>>,
    listed: &[ProductId],
) -> Result<()> {
    let parents = thumbnails::parents(db, listed).await?;
    let everyone: Vec<ProductId> = listed.iter().chain(parents.values()).copied().collect();
    let shown = thumbnails::of(db, &everyone).await?;
    let attachments: Vec<_> = shown.values().collect();
    let ours: Vec<AttachmentId> =
        db.rows("SELECT attachment_id FROM {images} WHERE attachment_id IN (?)", &[&attachments]).await?;
    let chosen = choose(db, channels, listed, &parents).await?;

    let (mut images, mut wants) = (Rows::default(), Rows::default());
    let mut seen = HashSet::new();
    for listed_id in listed {
        let parent = parents.get(listed_id);
        // A variation shows its parent's picture, and one of its own would hide the owner's.
        let is_owners = parent.and_then(|parent| shown.get(parent)).is_some_and(|it| !ours.contains(it));
        for product in [listed_id].into_iter().chain(parent).filter(|product| seen.insert(**product)) {
            let settled = is_owners || shown.contains_key(product);
            let image = chosen.get(product).filter(|_| !settled);
            if let Some(Candidate { id, supplier, picture }) = image {
                images.push(&[id, supplier, &Json(picture)]);
            }
            wants.push(&[product, listed_id, &image.map(|image| &image.id), &settled, &db.now()]);
        }
    }
    let add = "
        INSERT INTO {images} (id, supplier_id, source) VALUES ?
        ON DUPLICATE KEY UPDATE supplier_id = VALUES(supplier_id)";
    db.write_rows(add, &images).await?;
    let record = "
        INSERT INTO {pictured} (product_id, listed_id, image_id, settled, seen_at) VALUES ?
        ON DUPLICATE KEY UPDATE
            listed_id = VALUES(listed_id), image_id = COALESCE(VALUES(image_id), image_id),
            settled = settled OR VALUES(settled), seen_at = VALUES(seen_at)";
    db.write_rows(record, &wants).await
}

/// For each product, the first of its offers' pictures that has not been given up.
async fn choose(
    db: &mut Db,
    channels: &HashMap<SupplierId, Channel<'_>>,
    listed: &[ProductId],
    parents: &HashMap<ProductId, ProductId>,
) -> Result<HashMap<ProductId, Candidate>> {
    let offers: Vec<(ProductId, SupplierId, Deserialized<Details>)> = db
        .rows(
            "SELECT product_id, supplier_id, details
             FROM {listings} AS listing
             STRAIGHT_JOIN {offers} AS offer FORCE INDEX (item) ON offer.item = listing.item
             WHERE product_id IN (?)
             ORDER BY product_id, supplier_id",
            &[&listed],
        )
        .await?;
    let mut candidates = Vec::new();
    for (product, supplier, Deserialized(Details { image, style_image, .. })) in &offers {
        let of_parent = parents.get(product).into_iter().flat_map(|id| [(id, style_image), (id, image)]);
        for (product, name) in [(product, image)].into_iter().chain(of_parent) {
            let channel = channels.get(supplier).filter(|_| !name.is_empty());
            if let Some(picture) = channel.and_then(|channel| channel.connector.picture(name)) {
                let (Picture::Url(source) | Picture::File(source)) = &picture;
                let id = format!("{:032x}", xxh3_128(source.as_bytes()));
                candidates.push((*product, Candidate { id, supplier: *supplier, picture }));
            }
        }
    }
    let ids: Vec<&String> = candidates.iter().map(|(_, candidate)| &candidate.id).collect();
    let select = "SELECT id FROM {images} WHERE id IN (?) AND attempts >= ?";
    let given_up: HashSet<String> = db.rows(select, &[&ids, &MAX_ATTEMPTS]).await?.into_iter().collect();
    let mut chosen = HashMap::new();
    for (product, candidate) in candidates.into_iter().filter(|(_, it)| !given_up.contains(&it.id)) {
        chosen.entry(product).or_insert(candidate);
    }
    Ok(chosen)
}
