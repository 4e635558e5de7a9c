//! Choosing items by what their offers say.

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::{ItemKey, Policy, accounts::Account, item::Item, supply::Supply};
use crate::{
    db::Db,
    model::{Error, Gtin, Money, Result, excerpt},
};

/// An item passes when one of its offers meets all the conditions on offers, and its best quote the rest.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    supplier: Option<String>,
    brand: Option<String>,
    category: Option<String>,
    sku: Option<String>,
    gtin: Option<String>,
    /// Item keys, as the gap lookup gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Vec<ItemKey>>,
    min_price: Option<Money>,
    max_price: Option<Money>,
    in_stock: bool,
}

impl Filter {
    /// The next `limit` items in key order that meet the conditions on offers.
    pub(super) async fn keys(&self, db: &mut Db, after: &str, limit: usize) -> Result<Vec<ItemKey>> {
        self.select(db, "DISTINCT item", after, limit).await
    }

    /// How many items meet the conditions on offers.
    pub async fn count(&self, db: &mut Db) -> Result<u64> {
        Ok(self.select(db, "COUNT(DISTINCT item)", "", 1).await?.pop().unwrap_or(0))
    }

    async fn select<T>(&self, db: &mut Db, columns: &str, after: &str, limit: usize) -> Result<Vec<T>>
    where
        T: FromRow + Send + 'static,
    {
        let Self { supplier, brand, category, sku, .. } = self;
        let suppliers: Vec<_> =
            Account::select(db, supplier.as_deref()).await?.iter().map(|account| account.id).collect();
        let gtin = self.parsed_gtin()?.map(|gtin| gtin.to_string());
        // Left to itself the server would read a supplier's every offer and sort them, for each page.
        let index = if sku.is_some() { "PRIMARY" } else { "item" };
        db.rows(
            &format!(
                "SELECT {columns}
                 FROM {{offers}} FORCE INDEX ({index})
                 WHERE item > ? AND supplier_id IN (?) AND (? OR item IN (?))
                     AND (? IS NULL OR item = ?) AND (? IS NULL OR sku = ?)
                     AND (? IS NULL OR brand = ?) AND (? IS NULL OR category = ?)
                 ORDER BY 1
                 LIMIT ?"
            ),
            &[
                &after,
                &suppliers,
                &self.items.is_none(),
                &self.items,
                &gtin,
                &gtin,
                sku,
                sku,
                brand,
                brand,
                category,
                category,
                &limit,
            ],
        )
        .await
    }

    /// The conditions that [`Filter::keys`] applies, for an item that is already loaded.
    pub fn admits_offers(&self, item: &Item, policy: &Policy) -> bool {
        let same = |wanted: &Option<String>, text: &str| {
            wanted.as_ref().is_none_or(|w| w.eq_ignore_ascii_case(text))
        };
        self.parsed_gtin().is_ok_and(|gtin| gtin.is_none() || gtin == item.gtin())
            && self.items.as_ref().is_none_or(|items| items.contains(&item.key))
            && item.offers.iter().any(|offer| {
                policy.account(offer.supplier_id).is_some_and(|account| same(&self.supplier, &account.name))
                    && self.sku.as_ref().is_none_or(|sku| *sku == offer.sku)
                    && same(&self.brand, &offer.brand)
                    && same(&self.category, &offer.category)
            })
    }

    pub fn admits_supply(&self, supply: &Supply) -> bool {
        let best = supply.quotes.first();
        (!self.in_stock || supply.stock() > 0)
            && self.min_price.is_none_or(|min| best.is_some_and(|quote| quote.price >= min))
            && self.max_price.is_none_or(|max| best.is_some_and(|quote| quote.price <= max))
    }

    fn parsed_gtin(&self) -> Result<Option<Gtin>> {
        let invalid =
            |text: &str| Error::Input(format!("gtin: \"{}\" is not a valid UPC or EAN", excerpt(text)));
        self.gtin.as_ref().map(|text| Gtin::parse(text).ok_or_else(|| invalid(text))).transpose()
    }
}
