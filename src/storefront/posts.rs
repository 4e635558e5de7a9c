//! Adding the posts of new products and variations.

use std::collections::{HashMap, HashSet};

use super::{NewProduct, Shop, html};
use crate::{
    db::{Db, Rows},
    model::{Details, Error, ProductId, Result},
};

/// Its words are HTML already.
#[derive(Default)]
pub(super) struct Post {
    pub title: String,
    pub slug: String,
    pub content: String,
    pub excerpt: String,
    pub is_draft: bool,
    /// Given for a variation, with its place among the others.
    pub parent: Option<(ProductId, i64)>,
}

/// Returns the new ids, in the order of `products`.
pub(super) async fn insert_products(
    db: &mut Db,
    shop: &Shop,
    products: &[&NewProduct],
    is_draft: bool,
) -> Result<Vec<ProductId>> {
    if products.is_empty() {
        return Ok(Vec::new());
    }
    let slugs = free_slugs(db, products).await?;
    let post = |(product, slug): (&&NewProduct, &String)| Post {
        title: html::escape(&product.title),
        slug: slug.clone(),
        content: content(&product.details),
        is_draft,
        ..Post::default()
    };
    insert(db, shop, &products.iter().zip(&slugs).map(post).collect::<Vec<_>>()).await?;

    // Ids need not be consecutive, so they are read back.
    let ids = products_named(db, &slugs).await?;
    slugs.iter().map(|slug| ids.get(slug).copied().ok_or_else(|| not_stored(slug))).collect()
}

fn content(details: &Details) -> String {
    let text = html::escape(&details.text);
    if details.features.is_empty() {
        return text;
    }
    let features: Vec<String> = details.features.iter().map(|feature| html::escape(feature)).collect();
    format!("{text}\n\n<ul>\n<li>{}</li>\n</ul>", features.join("</li>\n<li>")).trim_start().into()
}

/// Returns the new ids, in the order of `posts`.
pub(super) async fn insert_variations(db: &mut Db, shop: &Shop, posts: &[Post]) -> Result<Vec<ProductId>> {
    let newest: Option<ProductId> = db.row("SELECT COALESCE(MAX(ID), 0) FROM {wp:posts}", &[]).await?;
    insert(db, shop, posts).await?;
    let select = "
        SELECT post_parent, menu_order, ID FROM {wp:posts} FORCE INDEX (PRIMARY)
        WHERE ID > ? AND post_type = 'product_variation'";
    let rows: Vec<(ProductId, i64, ProductId)> = db.rows(select, &[&newest]).await?;
    let ids: HashMap<_, _> =
        rows.into_iter().map(|(parent, place, id)| (Some((parent, place)), id)).collect();
    posts.iter().map(|post| ids.get(&post.parent).copied().ok_or_else(|| not_stored(&post.slug))).collect()
}

async fn insert(db: &mut Db, shop: &Shop, posts: &[Post]) -> Result<()> {
    const INSERT: &str = "
        INSERT INTO {wp:posts}
            (post_title, post_name, guid, post_content, post_excerpt, post_status, post_type, post_parent, menu_order,
             post_date, post_date_gmt, post_modified, post_modified_gmt, comment_status, ping_status, to_ping, pinged,
             post_content_filtered)
        VALUES ?";
    let [local, gmt] = shop.dates(db.now());
    let mut rows = Rows::default();
    for Post { title, slug, content, excerpt, is_draft, parent } in posts {
        let status = if *is_draft { "draft" } else { "publish" };
        let (kind, comments) =
            if parent.is_some() { ("product_variation", "closed") } else { ("product", "open") };
        let (parent, place) = parent.unwrap_or_default();
        let guid: String = format!("{}/?{kind}={slug}", shop.option("home")).chars().take(255).collect();
        rows.push(&[
            title, slug, &guid, content, excerpt, &status, &kind, &parent, &place, &local, &gmt, &local,
            &gmt, &comments, &"closed", &"", &"", &"",
        ]);
        if rows.is_full() {
            db.write_rows(INSERT, &rows.take()).await?;
        }
    }
    db.write_rows(INSERT, &rows).await
}

async fn free_slugs(db: &mut Db, products: &[&NewProduct]) -> Result<Vec<String>> {
    let bases: Vec<String> =
        products.iter().map(|new| html::slug(&format!("{} {}", new.title, new.sku))).collect();
    let mut slugs = bases.clone();
    for suffix in 2.. {
        let mut taken: HashSet<String> =
            products_named(db, &slugs).await?.into_keys().chain([String::new()]).collect();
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

async fn products_named(db: &mut Db, slugs: &[String]) -> Result<HashMap<String, ProductId>> {
    // The cast keeps the server on the name index, and off the one that lists every product.
    let select = "
        SELECT post_name, ID FROM {wp:posts}
        WHERE post_name IN (?) AND CAST(post_type AS BINARY) = 'product'";
    Ok(db.rows(select, &[&slugs]).await?.into_iter().collect())
}

fn not_stored(slug: &str) -> Error {
    Error::Database(format!("the product {slug} was not stored"))
}
