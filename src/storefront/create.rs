//! Creating products in bulk.
//!
//! A bulk load holds its table's auto-increment lock, which a checkout may need, so each is kept short.

use super::{
    Advertising, Quantities, Shop,
    announce::{Change, TouchedTerms, announce},
    parents::Summary,
    posts,
    product::Key,
    shop::StockStatus,
    specifications,
    terms::{Term, Terms},
};
use crate::{
    db::{Db, Param, Rows},
    model::{Details, Gtin, Money, ProductId, Result},
};

const PRODUCTS_PER_LOAD: usize = 200;

#[derive(Default)]
pub struct NewProduct {
    pub sku: String,
    pub gtin: Option<Gtin>,
    pub title: String,
    pub brand: String,
    pub category: String,
    pub details: Details,
    pub price: Money,
    pub stock: i64,
    pub quantities: Option<Quantities>,
    pub advertising: Option<Advertising>,
}

/// Makes simple products, and returns their ids in the order of `products`. Call inside a transaction.
pub async fn create(
    db: &mut Db,
    shop: &Shop,
    products: &[&NewProduct],
    draft: bool,
) -> Result<Vec<ProductId>> {
    let ids = posts::insert_products(db, shop, products, draft).await?;
    if ids.is_empty() {
        return Ok(ids);
    }
    let mut creation = Creation::begin(db, shop).await?;
    for (id, product) in ids.iter().zip(products) {
        let status = creation.add_goods(db, *id, product, None).await?;
        if let Some(attributes) = specifications::declaration(&product.details.attributes) {
            creation.add_meta(*id, "_product_attributes", &attributes);
        }
        creation.file(db, *id, product, "simple", status, draft).await?;
    }
    creation.finish(db, TouchedTerms::new()).await.map(|()| ids)
}

/// The rows of new products whose posts are already stored.
pub(super) struct Creation<'a> {
    shop: &'a Shop,
    meta: Rows,
    lookup: Rows,
    relationships: Rows,
    types: Terms,
    visibility: Terms,
    categories: Terms,
    brands: Terms,
    changes: Vec<Change>,
}

impl<'a> Creation<'a> {
    pub async fn begin(db: &mut Db, shop: &'a Shop) -> Result<Self> {
        Ok(Self {
            shop,
            meta: Rows::new(db.bulk_syntax()),
            lookup: Rows::new(db.bulk_syntax()),
            relationships: Rows::new(db.bulk_syntax()),
            types: Terms::load(db, "product_type").await?,
            visibility: Terms::load(db, "product_visibility").await?,
            categories: Terms::load(db, "product_cat").await?,
            brands: Terms::load(db, "product_brand").await?,
            changes: Vec::new(),
        })
    }

    /// Adds what has a price and stock of its own: a simple product, or a variation of `parent`.
    pub async fn add_goods(
        &mut self,
        db: &mut Db,
        id: ProductId,
        product: &NewProduct,
        parent: Option<ProductId>,
    ) -> Result<StockStatus> {
        if self.changes.len().is_multiple_of(PRODUCTS_PER_LOAD) {
            self.load_meta(db).await?;
        }
        let NewProduct { sku, price, stock, details, .. } = product;
        let (shop, price) = (self.shop, price.to_string());
        let status = shop.stock_status(*stock, false);
        let tax_class = if parent.is_some() { "parent" } else { "" };
        self.add_common_meta(id, sku, Some(*stock), status, tax_class);
        self.add_meta(id, "_regular_price", &price);
        self.add_meta(id, "_price", &price);
        let barcode = product.gtin.map(Gtin::printed);
        let printed = barcode.as_deref().unwrap_or("");
        self.lookup.push(&[&id, sku, &printed, &price, &price, stock, &status.name(), &tax_class]);
        let [length, width, height] =
            details.inches.map(|size| size.map(|size| shop.length(size).to_string()));
        for (key, value) in [
            ("_global_unique_id", barcode),
            ("_weight", details.ounces.map(|ounces| shop.weight(ounces).to_string())),
            ("_length", length),
            ("_width", width),
            ("_height", height),
            ("_variation_description", parent.map(|_| String::new())),
            (Key::SupplylineQuantities.into(), product.quantities.as_ref().map(Quantities::stored)),
            (Key::SupplylineMap.into(), product.advertising.as_ref().map(Advertising::stored)),
        ] {
            if value.is_some() {
                self.add_meta(id, key, &value);
            }
        }
        if parent.is_some() {
            self.show_stock(id, status, false);
        }
        let props = vec!["regular_price", "stock_quantity", "stock_status"];
        self.changes.push(Change { product_id: id, parent, created: true, props });
        Ok(status)
    }

    pub fn add_parent(&mut self, id: ProductId, sku: &str, summary: &Summary) {
        self.add_common_meta(id, sku, None, summary.status, "");
        for price in &summary.prices {
            self.add_meta(id, "_price", &price.to_string());
        }
        let [min, max] = summary.range();
        self.lookup.push(&[&id, &sku, &"", &min, &max, &None::<i64>, &summary.status.name(), &""]);
        self.changes.push(Change {
            product_id: id,
            parent: None,
            created: true,
            props: vec!["stock_status"],
        });
    }

    pub fn add_meta(&mut self, id: ProductId, key: &str, value: &dyn Param) {
        self.meta.push(&[&id, &key, value]);
    }

    pub fn add_term(&mut self, id: ProductId, term: Term) {
        self.relationships.push(&[&id, &term.term_taxonomy_id]);
    }

    fn add_common_meta(
        &mut self,
        id: ProductId,
        sku: &str,
        stock: Option<i64>,
        status: StockStatus,
        tax: &str,
    ) {
        self.add_meta(id, "_stock", &stock);
        for (key, value) in [
            ("_sku", sku),
            ("_manage_stock", if stock.is_some() { "yes" } else { "no" }),
            ("_stock_status", status.name()),
            ("_backorders", "no"),
            ("total_sales", "0"),
            ("_tax_status", "taxable"),
            ("_tax_class", tax),
            ("_sold_individually", "no"),
            ("_virtual", "no"),
            ("_downloadable", "no"),
            ("_download_limit", "-1"),
            ("_download_expiry", "-1"),
            ("_wc_average_rating", "0"),
            ("_wc_review_count", "0"),
            ("_product_version", self.shop.option("woocommerce_version")),
        ] {
            self.add_meta(id, key, &value);
        }
    }

    /// Gives a product its type, visibility, category and brand.
    pub async fn file(
        &mut self,
        db: &mut Db,
        id: ProductId,
        product: &NewProduct,
        kind: &str,
        status: StockStatus,
        draft: bool,
    ) -> Result<()> {
        self.show_stock(id, status, draft);
        let uncategorised = self.categories.with_id(self.shop.option("default_product_cat"));
        let category = self.categories.find_or_create(db, &product.category).await?.or(uncategorised);
        for (term, terms) in [
            (self.types.with_slug(kind), &mut self.types),
            (category, &mut self.categories),
            (self.brands.find_or_create(db, &product.brand).await?, &mut self.brands),
        ] {
            let Some(term) = term else { continue };
            self.relationships.push(&[&id, &term.term_taxonomy_id]);
            if !draft {
                terms.count(term, self.shop.shows(status));
            }
        }
        Ok(())
    }

    fn show_stock(&mut self, id: ProductId, status: StockStatus, draft: bool) {
        if let Some(term) =
            self.visibility.with_slug("outofstock").filter(|_| status == StockStatus::OutOfStock)
        {
            self.add_term(id, term);
            if !draft {
                self.visibility.count(term, true);
            }
        }
    }

    async fn load_meta(&mut self, db: &mut Db) -> Result<()> {
        db.load("{wp:postmeta}", "post_id, meta_key, meta_value", self.meta.take()).await
    }

    pub async fn finish(mut self, db: &mut Db, mut touched: TouchedTerms) -> Result<()> {
        self.load_meta(db).await?;
        let columns = "product_id, sku, global_unique_id, min_price, max_price, stock_quantity, stock_status, tax_class";
        db.load("{wp:wc_product_meta_lookup}", columns, self.lookup).await?;
        db.load("{wp:term_relationships}", "object_id, term_taxonomy_id", self.relationships).await?;
        for terms in [self.types, self.visibility, self.categories, self.brands] {
            touched.insert(terms.taxonomy.clone(), terms.save_counts(db).await?);
        }
        announce(db, &self.changes, &touched).await
    }
}
