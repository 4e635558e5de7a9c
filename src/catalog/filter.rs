//! Choosing items by what their offers say.

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::{
    ItemKey, Policy,
    accounts::Account,
    item::{Item, Offer},
    search::Search,
    supply::Supply,
};
use crate::{
    db::{Db, Param},
    model::{Error, Gtin, Money, Page, Result, SupplierId, excerpt},
};

/// Telling whether an item is listed costs a lookup, so a page looks at no more offers than this.
const LISTED_OR_NOT_AT_ONCE: usize = 50_000;

/// An item passes when one of its offers meets all the conditions on offers, and its best quote the rest.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    supplier: Option<String>,
    brand: Option<String>,
    category: Option<String>,
    style: Option<String>,
    sku: Option<String>,
    gtin: Option<String>,
    /// Item keys, as the gap lookup gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Vec<ItemKey>>,
    /// Words in a name, brand or SKU; or a UPC.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    listed: Option<bool>,
    min_price: Option<Money>,
    max_price: Option<Money>,
    in_stock: bool,
}

impl Filter {
    pub(super) fn of_items(items: Vec<ItemKey>) -> Self {
        Self { items: Some(items), ..Self::default() }
    }

    pub(super) fn only_listed(self) -> Self {
        Self { listed: Some(true), ..self }
    }

    /// The next `limit` items in key order that meet the conditions on offers.
    pub async fn keys(&self, db: &mut Db, after: &str, limit: usize) -> Result<Page<ItemKey, ItemKey>> {
        let suppliers = self.suppliers(db).await?;
        let stop: Option<ItemKey> = if self.listed.is_some() {
            let select =
                "SELECT item FROM {offers} FORCE INDEX (item) WHERE item > ? ORDER BY item LIMIT 1 OFFSET ?";
            db.row(select, &[&after, &LISTED_OR_NOT_AT_ONCE]).await?
        } else {
            None
        };
        let keys = self.keys_among(db, &suppliers, (after, stop.as_deref()), limit).await?;
        let page = Page::of(keys, limit, Clone::clone);
        Ok(Page { next: page.next.or(stop), ..page })
    }

    /// Whether it names offers, rather than only their supplier, price or stock.
    pub fn picks_offers(&self) -> bool {
        let Self { brand, category, style, sku, gtin, search, .. } = self;
        self.items.is_some() || [brand, category, style, sku, gtin, search].iter().any(|it| it.is_some())
    }

    pub(super) async fn keys_among(
        &self,
        db: &mut Db,
        suppliers: &[SupplierId],
        (after, stop): (&str, Option<&str>),
        limit: usize,
    ) -> Result<Vec<ItemKey>> {
        let head = format!(
            "SELECT DISTINCT item FROM {} WHERE item > ? AND (? IS NULL OR item <= ?) AND supplier_id IN (?)",
            self.source()
        );
        self.select(db, (&head, &[&after, &stop, &stop, &suppliers]), "1", limit).await
    }

    /// One supplier's next `limit` parts that meet the conditions on offers, each as its style, SKU and item.
    pub(super) async fn parts(
        &self,
        db: &mut Db,
        supplier: SupplierId,
        (style, sku): (&str, &str),
        limit: usize,
    ) -> Result<Vec<(String, String, ItemKey)>> {
        let head = "
            SELECT STRAIGHT_JOIN style, sku, item
            FROM {parts} FORCE INDEX (style) JOIN {offers} FORCE INDEX (PRIMARY) USING (supplier_id, sku)
            WHERE supplier_id = ? AND style >= ? AND (style > ? OR sku > ?)";
        self.select(db, (head, &[&supplier, &style, &style, &sku]), "1, 2", limit).await
    }

    /// How many items meet the conditions on offers.
    pub async fn count(&self, db: &mut Db) -> Result<u64> {
        let suppliers = self.suppliers(db).await?;
        let head = format!("SELECT COUNT(DISTINCT item) FROM {} WHERE supplier_id IN (?)", self.source());
        Ok(self.select(db, (&head, &[&suppliers]), "1", 1).await?.pop().unwrap_or(0))
    }

    /// In id order.
    pub(super) async fn suppliers(&self, db: &mut Db) -> Result<Vec<SupplierId>> {
        Ok(Account::select(db, self.supplier.as_deref()).await?.iter().map(|account| account.id).collect())
    }

    /// Left to itself the server would read a supplier's every offer and sort them, for each page.
    fn source(&self) -> &'static str {
        match self {
            Self { style: Some(_), .. } => {
                "{parts} JOIN {offers} FORCE INDEX (PRIMARY) USING (supplier_id, sku)"
            }
            Self { sku: Some(_), .. } => "{offers} FORCE INDEX (PRIMARY)",
            _ => "{offers} FORCE INDEX (item)",
        }
    }

    /// Adds the conditions on offers to a statement that ends in its own.
    async fn select<T>(
        &self,
        db: &mut Db,
        (head, head_params): (&str, &[&dyn Param]),
        order: &str,
        limit: usize,
    ) -> Result<Vec<T>>
    where
        T: FromRow + Send + 'static,
    {
        let gtin = self.parsed_gtin()?.map(|gtin| gtin.to_string());
        let (mut statement, mut params) = (head.to_owned(), head_params.to_vec());
        let search = self.search.as_deref().map(Search::new).transpose()?;
        let conditions: [(&str, Option<&dyn Param>); 8] = [
            (" AND item IN (?)", self.items.as_ref().map(|items| items as _)),
            (" AND item = ?", gtin.as_ref().map(|gtin| gtin as _)),
            (" AND style = ?", self.style.as_ref().map(|style| style as _)),
            (" AND sku = ?", self.sku.as_ref().map(|sku| sku as _)),
            (" AND brand = ?", self.brand.as_ref().map(|brand| brand as _)),
            (" AND category = ?", self.category.as_ref().map(|category| category as _)),
            (" AND (?)", search.as_ref().map(|search| search as _)),
            (
                " AND EXISTS (SELECT 1 FROM {listings} AS listing WHERE listing.item = {offers}.item) = ?",
                self.listed.as_ref().map(|listed| listed as _),
            ),
        ];
        for (condition, value) in conditions.into_iter().filter_map(|(sql, value)| Some((sql, value?))) {
            statement.push_str(condition);
            params.push(value);
        }
        db.rows(&format!("{statement} ORDER BY {order} LIMIT {limit}"), &params).await
    }

    /// The conditions that [`Filter::keys`] applies, for an item that is already loaded.
    pub fn admits_offers(&self, item: &Item, policy: &Policy) -> bool {
        self.parsed_gtin().is_ok_and(|gtin| gtin.is_none() || gtin == item.gtin())
            && self.items.as_ref().is_none_or(|items| items.contains(&item.key))
            && self.listed.is_none_or(|listed| listed == item.product_id.is_some())
            && self.search.as_deref().is_none_or(|text| Search::new(text).is_ok_and(|it| it.finds(item)))
            && item.offers.iter().any(|offer| self.admits(offer, policy))
    }

    pub(super) fn admits(&self, offer: &Offer, policy: &Policy) -> bool {
        let same = |wanted: &Option<String>, text: &str| {
            wanted.as_ref().is_none_or(|w| w.eq_ignore_ascii_case(text))
        };
        policy.account(offer.supplier_id).is_some_and(|account| same(&self.supplier, &account.name))
            && self
                .style
                .as_ref()
                .is_none_or(|style| offer.part.as_ref().is_some_and(|it| it.style == *style))
            && self.sku.as_ref().is_none_or(|sku| *sku == offer.sku)
            && same(&self.brand, &offer.brand)
            && same(&self.category, &offer.category)
    }

    /// What a style listed through this filter asks of its other parts. `None` if it picked parts out by name.
    pub(super) fn for_later_parts(&self) -> Option<Self> {
        let Self { min_price, max_price, in_stock, .. } = *self;
        (self.sku.is_none() && self.gtin.is_none() && self.items.is_none()).then(|| Self {
            min_price,
            max_price,
            in_stock,
            ..Self::default()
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
