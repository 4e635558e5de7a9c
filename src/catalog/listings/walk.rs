//! The order in which items are listed: those of ordinary suppliers by key, then each crawled supplier's by style.
//!
//! A style's GTINs may lie anywhere among the keys, and a shopper should not meet a product that is half made.

use serde::{Deserialize, Serialize};

use super::items_with_products;
use crate::{
    catalog::{Filter, ItemKey, Policy, item::Item},
    db::Db,
    model::{Error, Result, SupplierId},
};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Position {
    AfterItem(ItemKey),
    /// A supplier, a style and a SKU.
    AfterPart(SupplierId, String, String),
}

impl Position {
    /// No item key begins with a bracket.
    pub fn parse(text: &str) -> Result<Self> {
        if !text.starts_with('[') {
            return Ok(Self::AfterItem(text.into()));
        }
        serde_json::from_str(text).map_err(|_| Error::Input("after: give the last call's next".into()))
    }

    pub fn text(self) -> String {
        match self {
            Self::AfterItem(key) => key,
            Self::AfterPart(..) => serde_json::to_string(&self).unwrap_or_default(),
        }
    }

    /// The next items that meet the filter's conditions on offers, and where the rest begin.
    pub async fn step(
        &self,
        db: &mut Db,
        policy: &Policy,
        filter: &Filter,
        limit: usize,
    ) -> Result<(Vec<Item>, Option<Self>)> {
        let (crawled, ordinary): (Vec<SupplierId>, Vec<SupplierId>) = filter
            .suppliers(db)
            .await?
            .into_iter()
            .partition(|id| policy.account(*id).is_some_and(|account| account.kind.is_crawled));
        let (supplier, keys, last) = match self {
            Self::AfterItem(after) => {
                let keys = filter.keys_among(db, &ordinary, (after, None), limit).await?;
                let last = keys.last().cloned().map(Self::AfterItem);
                (None, keys, last)
            }
            Self::AfterPart(id, style, sku) => {
                let parts = filter.parts(db, *id, (style, sku), limit).await?;
                let last =
                    parts.last().map(|(style, sku, _)| Self::AfterPart(*id, style.clone(), sku.clone()));
                (Some(*id), parts.into_iter().map(|(.., item)| item).collect(), last)
            }
        };
        let mut items = items_with_products(db, policy, &keys).await?;
        // An item that several of them offer is met once, with the first crawled supplier.
        items.retain(|item| {
            let offers = item.offers.iter().filter(|offer| crawled.contains(&offer.supplier_id));
            let first =
                offers.filter(|offer| filter.admits(offer, policy)).map(|offer| offer.supplier_id).min();
            first.is_none() || first == supplier
        });
        let next_supplier = crawled.iter().find(|id| Some(**id) > supplier);
        let next_supplier = next_supplier.map(|id| Self::AfterPart(*id, String::new(), String::new()));
        Ok((items, last.filter(|_| keys.len() == limit).or(next_supplier)))
    }
}
