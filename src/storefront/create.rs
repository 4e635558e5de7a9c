//! Creating simple products in bulk.
//!
//! A bulk load holds its table's auto-increment lock, which a checkout may need, so each is kept short.

use std::collections::{HashMap, HashSet};

use super::{
    Shop,
    announce::{Change, TouchedTerms, announce},
    html,
    shop::StockStatus,
    terms::Terms,
};
use crate::{
    db::{Db, Rows},
    model::{Details, Error, Gtin, Money, ProductId, Result},
};

pub struct NewProduct {
    pub sku: String,
    pub gtin: Option<Gtin>,
    pub title: String,
    pub brand: String,
    pub category: String,
    pub details: Details,
    pub price: Money,
    pub stock: i64,
}

/// Returns the new ids, in the order of `products`. Call inside a transaction.
pub async fn create(
    db: &mut Db,
    shop: &Shop,
    products: &[NewProduct],
    draft: bool,
) -> Result<Vec<ProductId>> {
    let ids = insert_posts(db, shop, products, draft).await?;
    let created = || ids.iter().copied().zip(products);
    insert_meta(db, shop, created()).await?;
    let terms = insert_terms(db, shop, created(), draft).await?;

    let props = || vec!["regular_price", "stock_quantity", "stock_status"];
    let changes: Vec<Change> =
        ids.iter().map(|id| Change { product_id: *id, created: true, props: props() }).collect();
    announce(db, &changes, &terms).await?;
    Ok(ids)
}

async fn insert_posts(
    db: &mut Db,
    shop: &Shop,
    products: &[NewProduct],
    draft: bool,
) -> Result<Vec<ProductId>> {
    const INSERT: &str = "
        INSERT INTO {wp:posts}
            (post_title, post_name, guid, post_content, post_status, post_date, post_date_gmt, post_modified,
             post_modified_gmt, post_type, comment_status, ping_status, post_excerpt, to_ping, pinged,
             post_content_filtered)
        VALUES ?";
    let slugs = free_slugs(db, products).await?;
    let [local, gmt] = shop.dates(db.now());
    let status = if draft { "draft" } else { "publish" };
    let mut rows = Rows::default();
    for (product, slug) in products.iter().zip(&slugs) {
        let (title, text) = (html::escape(&product.title), html::escape(&product.details.text));
        let guid: String = format!("{}/?product={slug}", shop.option("home")).chars().take(255).collect();
        rows.push(&[
            &title, slug, &guid, &text, &status, &local, &gmt, &local, &gmt, &"product", &"open", &"closed",
            &"", &"", &"", &"",
        ]);
        if rows.is_full() {
            db.write_rows(INSERT, &rows.take()).await?;
        }
    }
    db.write_rows(INSERT, &rows).await?;

    // Ids need not be consecutive, so they are read back.
    let ids = posts_named(db, &slugs).await?;
    let id = |slug| {
        ids.get(slug).copied().ok_or_else(|| Error::Database(format!("the product {slug} was not stored")))
    };
    slugs.iter().map(id).collect()
}

async fn free_slugs(db: &mut Db, products: &[NewProduct]) -> Result<Vec<String>> {
    let bases: Vec<String> =
        products.iter().map(|new| html::slug(&format!("{} {}", new.title, new.sku))).collect();
    let mut slugs = bases.clone();
    for suffix in 2.. {
        let mut taken: HashSet<String> =
            posts_named(db, &slugs).await?.into_keys().chain([String::new()]).collect();
        let mut settled = true;
        for (slug, base) in slugs.iter_mut().zip(&bases) {
            if !taken.insert(slug.clone()) {
                *slug = format!("{base}-{suffix}");
                settled = false;
            }
        }
        if settled {
            break;
        }
    }
    Ok(slugs)
}

async fn posts_named(db: &mut Db, slugs: &[String]) -> Result<HashMap<String, ProductId>> {
    // The cast keeps the server on the name index, and off the one that lists every product.
    let select = "
        SELECT post_name, ID FROM {wp:posts}
        WHERE post_name IN (?) AND CAST(post_type AS BINARY) = 'product'";
    Ok(db.rows(select, &[&slugs]).await?.into_iter().collect())
}

async fn insert_meta<'a>(
    db: &mut Db,
    shop: &Shop,
    products: impl Iterator<Item = (ProductId, &'a NewProduct)>,
) -> Result<()> {
    const META_COLUMNS: &str = "post_id, meta_key, meta_value";
    const PRODUCTS_PER_LOAD: usize = 200;
    let (mut meta, mut lookup) = (Rows::new(db.bulk_syntax()), Rows::new(db.bulk_syntax()));
    for (count, (id, product)) in (1_usize..).zip(products) {
        let (price, stock) = (product.price.to_string(), product.stock.to_string());
        let status = shop.stock_status(product.stock, false).name();
        let barcode = product.gtin.map(Gtin::printed);
        let weight = product.details.ounces.map(|ounces| shop.weight(ounces).to_string());
        let [length, width, height] =
            product.details.inches.map(|size| size.map(|size| shop.length(size).to_string()));
        for (key, value) in [
            ("_sku", product.sku.as_str()),
            ("_regular_price", &price),
            ("_price", &price),
            ("_manage_stock", "yes"),
            ("_stock", &stock),
            ("_stock_status", status),
            ("_backorders", "no"),
            ("total_sales", "0"),
            ("_tax_status", "taxable"),
            ("_tax_class", ""),
            ("_sold_individually", "no"),
            ("_virtual", "no"),
            ("_downloadable", "no"),
            ("_download_limit", "-1"),
            ("_download_expiry", "-1"),
            ("_wc_average_rating", "0"),
            ("_wc_review_count", "0"),
            ("_product_version", shop.option("woocommerce_version")),
        ] {
            meta.push(&[&id, &key, &value]);
        }
        lookup.push(&[&id, &product.sku, &barcode.as_deref().unwrap_or(""), &price, &price, &stock, &status]);
        for (key, value) in [
            ("_global_unique_id", barcode),
            ("_weight", weight),
            ("_length", length),
            ("_width", width),
            ("_height", height),
        ] {
            if value.is_some() {
                meta.push(&[&id, &key, &value]);
            }
        }
        if count.is_multiple_of(PRODUCTS_PER_LOAD) {
            db.load("{wp:postmeta}", META_COLUMNS, meta.take()).await?;
        }
    }
    db.load("{wp:postmeta}", META_COLUMNS, meta).await?;
    let columns = "product_id, sku, global_unique_id, min_price, max_price, stock_quantity, stock_status";
    db.load("{wp:wc_product_meta_lookup}", columns, lookup).await
}

async fn insert_terms<'a>(
    db: &mut Db,
    shop: &Shop,
    products: impl Iterator<Item = (ProductId, &'a NewProduct)>,
    draft: bool,
) -> Result<TouchedTerms> {
    let mut types = Terms::load(db, "product_type").await?;
    let mut visibility = Terms::load(db, "product_visibility").await?;
    let mut categories = Terms::load(db, "product_cat").await?;
    let mut brands = Terms::load(db, "product_brand").await?;
    let uncategorised = categories.with_id(shop.option("default_product_cat"));
    let hides_sold_out = shop.option("woocommerce_hide_out_of_stock_items") == "yes";
    let mut rows = Rows::new(db.bulk_syntax());
    for (id, product) in products {
        let is_out = shop.stock_status(product.stock, false) == StockStatus::OutOfStock;
        for (term, terms) in [
            (types.with_slug("simple"), &mut types),
            (visibility.with_slug("outofstock").filter(|_| is_out), &mut visibility),
            (categories.find_or_create(db, &product.category).await?.or(uncategorised), &mut categories),
            (brands.find_or_create(db, &product.brand).await?, &mut brands),
        ] {
            let Some(term) = term else { continue };
            rows.push(&[&id, &term.term_taxonomy_id]);
            if !draft {
                terms.count(term, !(is_out && hides_sold_out));
            }
        }
    }
    db.load("{wp:term_relationships}", "object_id, term_taxonomy_id", rows).await?;
    let mut touched = TouchedTerms::new();
    for terms in [types, visibility, categories, brands] {
        touched.insert(terms.taxonomy, terms.save_counts(db).await?);
    }
    Ok(touched)
}
