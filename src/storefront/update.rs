//! Writing price and stock to locked products, a statement for each table.

use std::collections::BTreeSet;

use super::{
    Advertising, Product, Quantities, Shop,
    announce::{Change, TouchedTerms, announce},
    parents::Summary,
    product::{Key, Lookup},
    shop::StockStatus,
};
use crate::{
    db::{Db, Rows},
    model::{Money, ProductId, Result, UnixTime},
};

/// What a product should show.
#[derive(Debug, PartialEq)]
pub struct Target {
    /// `None` leaves the prices as they are.
    pub regular_price: Option<Money>,
    pub stock: i64,
    pub backorders: Option<String>,
    pub quantities: Option<Quantities>,
    pub advertising: Option<Advertising>,
}

pub struct Update<'a> {
    shop: &'a Shop,
    now: UnixTime,
    changed_meta: Rows,
    missing_meta: Rows,
    surplus_meta: Vec<u64>,
    lookup: Rows,
    missing_lookup: Vec<ProductId>,
    sold_out: Vec<ProductId>,
    restocked: Vec<ProductId>,
    changes: Vec<Change>,
}

impl<'a> Update<'a> {
    pub fn new(shop: &'a Shop, now: UnixTime) -> Self {
        Self {
            shop,
            now,
            changed_meta: Rows::default(),
            missing_meta: Rows::default(),
            surplus_meta: Vec::new(),
            lookup: Rows::default(),
            missing_lookup: Vec::new(),
            sold_out: Vec::new(),
            restocked: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Notes whatever differs from the stored rows.
    pub fn set(&mut self, product: &Product, target: &Target) {
        let (stock, mut props) = (target.stock, Vec::new());
        let (charged, sale) = self.set_prices(product, target.regular_price, &mut props);
        let status = self.set_stock(product, target, &mut props);

        let on_sale = sale.and_then(Money::nonzero).is_some() && sale == charged;
        // WooCommerce stores zero for a product that has no price.
        // Shoppers filter and sort by this copy of the price, so it stays at MAP too.
        let price =
            charged.map(|price| target.advertising.map_or(price, |it| price.max(it.map))).unwrap_or_default();
        let lookup_differs = self.set_lookup(product, [price; 2], on_sale, Some(stock), status.name());
        let mut terms_differ = false;
        for (key, value) in [
            (Key::SupplylineQuantities, target.quantities.as_ref().map(Quantities::stored)),
            (Key::SupplylineMap, target.advertising.as_ref().map(Advertising::stored)),
        ] {
            terms_differ |= match value {
                Some(value) => self.set_meta(product, key, &value),
                None => self.delete_meta(product, key),
            };
        }
        if lookup_differs || terms_differ || !props.is_empty() {
            self.changes.push(Change {
                product_id: product.id,
                parent: product.parent,
                created: false,
                props,
            });
        }
    }

    pub(super) fn set_parent(&mut self, parent: &Product, summary: &Summary, is_news: bool) {
        let mut props = Vec::new();
        // WooCommerce takes the first row for the lowest price and the last for the highest.
        let stored = parent.stored.all(Key::Price).map(|(_, price)| price.parse().ok());
        let mut stored: Vec<Option<Money>> = stored.collect();
        stored.dedup();
        if !stored.into_iter().eq(summary.prices.iter().copied().map(Some)) {
            self.delete_meta(parent, Key::Price);
            for price in &summary.prices {
                self.missing_meta.push(&[&parent.id, &"_price", &price.to_string()]);
            }
            props.push("price");
        }
        // One that counts stock for all its variations has a status of its own.
        let own = parent.stock.map(|stock| self.shop.stock_status(stock, parent.backorders.is_some()));
        let status = own.unwrap_or(summary.status);
        self.set_status(parent, status, &mut props);
        if self.set_lookup(parent, summary.range(), false, parent.stock, status.name())
            || is_news
            || !props.is_empty()
        {
            self.changes.push(Change {
                product_id: parent.id,
                parent: Some(parent.id),
                created: false,
                props,
            });
        }
    }

    /// The parents of the variations that have changed so far.
    pub fn parents(&self) -> BTreeSet<ProductId> {
        self.changes.iter().filter_map(|change| change.parent).collect()
    }

    fn set_lookup(
        &mut self,
        product: &Product,
        [min, max]: [Money; 2],
        on_sale: bool,
        stock: Option<i64>,
        status: &str,
    ) -> bool {
        let lookup = Lookup {
            prices: [Some(min), Some(max)],
            on_sale: Some(on_sale),
            stock,
            status: Some(status.into()),
        };
        let differs = product.stored.lookup.as_ref() != Some(&lookup);
        if differs {
            self.lookup.push(&[&product.id, &min, &max, &on_sale, &stock, &status]);
        }
        if product.stored.lookup.is_none() {
            self.missing_lookup.push(product.id);
        }
        differs
    }

    /// Returns the charged price and the sale price that result.
    fn set_prices(
        &mut self,
        product: &Product,
        regular: Option<Money>,
        props: &mut Vec<&'static str>,
    ) -> (Option<Money>, Option<Money>) {
        let is_news =
            |price: &Money| Some(*price) != product.regular_price || product.charged_price.is_none();
        let Some(regular) = regular.filter(is_news) else {
            return (product.charged_price, product.sale.map(|sale| sale.price));
        };
        let sale = product.sale.filter(|sale| sale.price < regular);
        if product.sale.is_some() && sale.is_none() {
            self.set_meta(product, Key::SalePrice, "");
        }
        let running = sale.filter(|sale| sale.has_begun(self.now) && !sale.has_ended(self.now));
        let regular_text = regular.to_string();
        let sale_text = running.and(product.stored.get(Key::SalePrice));
        self.set_meta(product, Key::RegularPrice, &regular_text);
        self.set_meta(product, Key::Price, sale_text.unwrap_or(&regular_text));
        props.push("regular_price");
        (Some(running.map_or(regular, |sale| sale.price)), sale.map(|sale| sale.price))
    }

    fn set_stock(
        &mut self,
        product: &Product,
        target: &Target,
        props: &mut Vec<&'static str>,
    ) -> StockStatus {
        let (stock, status) =
            (target.stock, self.shop.stock_status(target.stock, target.backorders.is_some()));
        if target.backorders != product.backorders {
            self.set_meta(product, Key::Backorders, target.backorders.as_deref().unwrap_or("no"));
            props.push("backorders");
        }
        if self.set_meta(product, Key::ManageStock, "yes") {
            props.push("manage_stock");
        }
        if product.stock != Some(stock) {
            self.set_meta(product, Key::Stock, &stock.to_string());
            props.push("stock_quantity");
        }
        self.set_status(product, status, props);
        status
    }

    fn set_status(&mut self, product: &Product, status: StockStatus, props: &mut Vec<&'static str>) {
        let is_out = status == StockStatus::OutOfStock;
        if self.set_meta(product, Key::StockStatus, status.name())
            || is_out != product.stored.has_out_of_stock_term
        {
            if is_out { &mut self.sold_out } else { &mut self.restocked }.push(product.id);
            props.push("stock_status");
        }
    }

    /// Returns whether there was anything to delete.
    fn delete_meta(&mut self, product: &Product, key: Key) -> bool {
        self.surplus_meta.extend(product.stored.all(key).map(|(id, _)| id));
        product.stored.get(key).is_some()
    }

    /// Sets every row of that key, as `update_post_meta()` does. Returns whether anything changed.
    fn set_meta(&mut self, product: &Product, key: Key, value: &str) -> bool {
        let name: &str = key.into();
        if product.stored.get(key).is_none() {
            self.missing_meta.push(&[&product.id, &name, &value]);
            return true;
        }
        let mut changed = false;
        for (id, _) in product.stored.all(key).filter(|(_, old)| *old != value) {
            self.changed_meta.push(&[&id, &product.id, &name, &value]);
            changed = true;
        }
        changed
    }

    /// Returns the number of products that changed.
    pub async fn write(self, db: &mut Db) -> Result<usize> {
        if self.changes.is_empty() {
            return Ok(0);
        }
        // These rows exist and are locked, so this is an update by primary key with a value for each.
        let update_meta = "
            INSERT INTO {wp:postmeta} (meta_id, post_id, meta_key, meta_value) VALUES ?
            ON DUPLICATE KEY UPDATE meta_value = VALUES(meta_value)";
        db.write_rows(update_meta, &self.changed_meta).await?;
        let add_meta = "INSERT INTO {wp:postmeta} (post_id, meta_key, meta_value) VALUES ?";
        db.write_rows(add_meta, &self.missing_meta).await?;
        if !self.surplus_meta.is_empty() {
            let delete = "DELETE {wp:postmeta} FROM {wp:postmeta} FORCE INDEX (PRIMARY) WHERE meta_id IN (?)";
            db.execute(delete, &[&self.surplus_meta]).await?;
        }
        self.write_lookup(db).await?;
        self.write_availability(db).await?;

        let ids: Vec<ProductId> = self.changes.iter().map(|change| change.product_id).collect();
        let [local, gmt] = self.shop.dates(self.now);
        let touch = "
            UPDATE {wp:posts} FORCE INDEX (PRIMARY) SET post_modified = ?, post_modified_gmt = ?
            WHERE ID IN (?)";
        db.execute(touch, &[&local, &gmt, &ids]).await?;
        announce(db, &self.changes, &TouchedTerms::new()).await?;
        Ok(ids.len())
    }

    async fn write_lookup(&self, db: &mut Db) -> Result<()> {
        if !self.missing_lookup.is_empty() {
            db.execute(
                "INSERT IGNORE INTO {wp:wc_product_meta_lookup}
                     (product_id, sku, global_unique_id, `virtual`, downloadable, rating_count, average_rating,
                      total_sales, tax_status, tax_class)
                 SELECT post_id,
                        MAX(IF(meta_key = '_sku', meta_value, '')),
                        MAX(IF(meta_key = '_global_unique_id', meta_value, '')),
                        MAX(meta_key = '_virtual' AND meta_value = 'yes'),
                        MAX(meta_key = '_downloadable' AND meta_value = 'yes'),
                        MAX(IF(meta_key = '_wc_review_count', meta_value, '0')),
                        MAX(IF(meta_key = '_wc_average_rating', meta_value, '0')),
                        MAX(IF(meta_key = 'total_sales', meta_value, '0')),
                        MAX(IF(meta_key = '_tax_status', meta_value, '')),
                        MAX(IF(meta_key = '_tax_class', meta_value, ''))
                 FROM {wp:postmeta}
                 WHERE post_id IN (?)
                 GROUP BY post_id",
                &[&self.missing_lookup],
            )
            .await?;
        }
        let update = "
            INSERT INTO {wp:wc_product_meta_lookup}
                (product_id, min_price, max_price, onsale, stock_quantity, stock_status)
            VALUES ?
            ON DUPLICATE KEY UPDATE
                min_price = VALUES(min_price), max_price = VALUES(max_price), onsale = VALUES(onsale),
                stock_quantity = VALUES(stock_quantity), stock_status = VALUES(stock_status)";
        db.write_rows(update, &self.lookup).await
    }

    /// The term that hides a product from the catalog, and the column that hides it from attribute filters.
    async fn write_availability(&self, db: &mut Db) -> Result<()> {
        if self.sold_out.is_empty() && self.restocked.is_empty() {
            return Ok(());
        }
        let mut terms = Rows::default();
        for id in &self.sold_out {
            terms.push(&[id, &self.shop.out_of_stock_term]);
        }
        db.write_rows(
            "INSERT IGNORE INTO {wp:term_relationships} (object_id, term_taxonomy_id) VALUES ?",
            &terms,
        )
        .await?;
        db.execute(
            "DELETE {wp:term_relationships} FROM {wp:term_relationships} FORCE INDEX (PRIMARY)
             WHERE object_id IN (?) AND term_taxonomy_id = ?",
            &[&self.restocked, &self.shop.out_of_stock_term],
        )
        .await?;
        let parents: Vec<ProductId> = self.parents().into_iter().collect();
        for (ids, in_stock) in [(&self.sold_out, false), (&self.restocked, true)] {
            let update = "
                UPDATE {wp:wc_product_attributes_lookup} FORCE INDEX (PRIMARY) SET in_stock = ?
                WHERE product_or_parent_id IN (?, ?) AND product_id IN (?)";
            db.execute(update, &[&in_stock, ids, &parents, ids]).await?;
        }
        Ok(())
    }
}
