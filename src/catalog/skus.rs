//! The items that suppliers offer under the SKUs of a shop's own products.

use std::collections::{BTreeSet, HashMap};

use super::ItemKey;
use crate::{db::Db, model::Result};

pub struct ItemsBySku(HashMap<String, BTreeSet<ItemKey>>);

impl ItemsBySku {
    pub async fn load(db: &mut Db, skus: impl Iterator<Item = &String>) -> Result<Self> {
        let skus: Vec<String> = skus.filter(|sku| !sku.is_empty()).flat_map(|sku| spellings(sku)).collect();
        let mut items: HashMap<String, BTreeSet<ItemKey>> = HashMap::new();
        if !skus.is_empty() {
            let suppliers: Vec<u32> = db.rows("SELECT id FROM {suppliers}", &[]).await?;
            let select = "SELECT sku, item FROM {offers} WHERE supplier_id IN (?) AND sku IN (?)";
            for (sku, item) in db.rows(select, &[&suppliers, &skus]).await? {
                items.entry(sku).or_default().insert(item);
            }
        }
        Ok(Self(items))
    }

    pub fn get(&self, sku: &str) -> Option<&BTreeSet<ItemKey>> {
        spellings(sku).iter().find_map(|sku| self.0.get(sku))
    }

    pub fn all(&self) -> impl Iterator<Item = &ItemKey> {
        self.0.values().flatten()
    }
}

/// Our SKUs are compared exactly, and WooCommerce's without regard to case.
fn spellings(sku: &str) -> [String; 3] {
    [sku.to_owned(), sku.to_uppercase(), sku.to_lowercase()]
}
