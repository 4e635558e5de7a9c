//! What new products say of themselves.

use std::collections::{HashMap, HashSet};

use mysql_async::Deserialized;
use xxhash_rust::xxh3::xxh3_64;

use super::{decide::advertising, listing::Listing, quantities::quantities, styles::StyleKey};
use crate::{
    catalog::{
        item::{Item, Offer},
        supply::Supply,
    },
    db::Db,
    model::{Details, Result, SupplierId},
    storefront::{self, NewProduct},
};

pub struct Describer {
    details: HashMap<(SupplierId, String), Details>,
    /// In lower case.
    used_skus: HashSet<String>,
}

impl Describer {
    /// For these items, each to be described by that offer.
    pub async fn load(db: &mut Db, chosen: &[(&Item, &Offer)]) -> Result<Self> {
        let keys: Vec<&str> = chosen.iter().map(|(item, _)| item.key.as_str()).collect();
        let select = "SELECT supplier_id, sku, details FROM {offers} FORCE INDEX (item) WHERE item IN (?)";
        let rows: Vec<(SupplierId, String, Deserialized<Details>)> = db.rows(select, &[&keys]).await?;
        let mut details: HashMap<_, Details> =
            rows.into_iter().map(|(id, sku, details)| ((id, sku), details.0)).collect();
        let select = "
            SELECT supplement.supplier_id, supplement.sku, supplement.details
            FROM {offers} AS offer FORCE INDEX (item)
            STRAIGHT_JOIN {supplements} AS supplement
                ON supplement.supplier_id = offer.supplier_id AND supplement.sku = offer.sku
            WHERE item IN (?)";
        for (id, sku, Deserialized(more)) in db.rows(select, &[&keys]).await? {
            details.entry((id, sku)).or_default().supplement(more);
        }
        let styles = chosen.iter().filter_map(|(_, offer)| Some(offer.part.as_ref()?.style.as_str()));
        let styles: HashSet<&str> = styles.collect();
        let skus: Vec<&str> = chosen.iter().map(|(_, offer)| offer.sku.as_str()).chain(styles).collect();
        Ok(Self { details, used_skus: storefront::skus_in_use(db, &skus).await? })
    }

    pub fn product(&mut self, item: &Item, offer: &Offer, supply: &Supply) -> NewProduct {
        let details = self.details.remove(&(offer.supplier_id, offer.sku.clone())).unwrap_or_default();
        let title =
            [&details.title, &offer.name].into_iter().find(|title| !title.is_empty()).unwrap_or(&offer.sku);
        let best = supply.quotes.first();
        NewProduct {
            sku: self.free_sku(&offer.sku, &item.key),
            gtin: item.gtin(),
            title: title.clone(),
            brand: offer.brand.clone(),
            category: offer.category.clone(),
            details,
            price: best.map(|best| best.price).unwrap_or_default(),
            advertising: item.map().map(|map| advertising(map, &Listing::default(), supply)),
            stock: supply.stock().into(),
            quantities: best
                .filter(|best| best.stock > 0)
                .and_then(|best| quantities(best, supply.own, Some(best.price))),
        }
    }

    /// Every part carries its style's title and text.
    pub fn parent(&mut self, (supplier, style): &StyleKey, part: &NewProduct) -> NewProduct {
        NewProduct {
            sku: self.free_sku(style, &format!("{supplier}/{style}")),
            title: part.title.clone(),
            brand: part.brand.clone(),
            category: part.category.clone(),
            details: part.details.clone(),
            ..NewProduct::default()
        }
    }

    /// Two suppliers may use one SKU for different things, and WooCommerce wants it unique.
    fn free_sku(&mut self, sku: &str, identity: &str) -> String {
        if self.used_skus.insert(sku.to_lowercase()) {
            sku.into()
        } else {
            format!("{sku}-{:06x}", xxh3_64(identity.as_bytes()) >> 40)
        }
    }
}
