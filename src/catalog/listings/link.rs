//! Linking the products that a shop already has to items, by GTIN or SKU.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{as_owner, inbox, items_with_products, listing::Listing, publish, styles::ListedStyle};
use crate::{
    catalog::{ItemKey, Policy, skus::ItemsBySku},
    db::Db,
    model::{Deadline, Gtin, ProductId, Result},
    storefront::{self, Existing, Shop},
};

const BATCH: usize = 300;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// Only these products, or their variations. Naming one also links it again after it was unlisted.
    products: Vec<ProductId>,
    dry_run: bool,
}

#[derive(Serialize)]
pub struct Link {
    product_id: ProductId,
    sku: String,
    gtin: Option<Gtin>,
    /// The stock that becomes the owner's own.
    shelf: u32,
    /// Why the product is not linked, although an offer matches it.
    skipped: Option<&'static str>,
    #[serde(skip)]
    item: ItemKey,
}

/// Gives a row for each product that matches an offer. Those that time ran out for are linked by the next call.
pub async fn link(db: &mut Db, request: &Request, deadline: Deadline) -> Result<Vec<Link>> {
    as_owner(db, deadline, async |db, shop| {
        if !request.dry_run {
            // Sales so far are already in the stock that is about to become the shelf count.
            publish::drain(db, shop, deadline).await?;
        }
        let mut links = Vec::new();
        for products in storefront::existing(db, shop).await?.chunks(2000) {
            links.extend(find_matches(db, products, &request.products).await?);
        }
        refuse_shared_items(&mut links);
        for batch in links.chunks_mut(BATCH).filter(|_| !request.dry_run) {
            if deadline.remaining().is_zero() {
                for link in batch {
                    link.skip("time ran out; run it again");
                }
            } else {
                db.transaction(async |db| store(db, shop, batch).await).await?;
            }
        }
        Ok(links)
    })
    .await
}

async fn find_matches(db: &mut Db, products: &[Existing], named: &[ProductId]) -> Result<Vec<Link>> {
    let by_sku = ItemsBySku::load(db, products.iter().map(|product| &product.sku)).await?;
    let gtins = products.iter().filter_map(Existing::gtin).map(|gtin| gtin.to_string());
    let keys: Vec<ItemKey> = gtins.chain(by_sku.all().cloned()).collect();
    let mut among = async |table: &str| -> Result<HashSet<ItemKey>> {
        Ok(db
            .rows(&format!("SELECT item FROM {table} WHERE item IN (?)"), &[&keys])
            .await?
            .into_iter()
            .collect())
    };
    let (offered, listed, removed) =
        (among("{offers}").await?, among("{listings}").await?, among("{removed}").await?);
    let variations: Vec<ProductId> =
        products.iter().filter(|it| it.parent.is_some()).map(|it| it.id).collect();
    let pooled = storefront::pooled_variations(db, &variations).await?;
    let is_named =
        |product: &Existing| named.iter().any(|id| *id == product.id || Some(*id) == product.parent);

    let link = |product: &Existing| {
        let gtin = product.gtin();
        let by_gtin = gtin.map(|gtin| gtin.to_string()).filter(|key| offered.contains(key));
        let same_sku = by_sku.get(&product.sku);
        let item = by_gtin.clone().or_else(|| same_sku?.first().cloned())?;
        let skipped = if !product.linkable {
            Some("it is in the trash, or is not a simple product or a variation")
        } else if pooled.contains(&product.id) {
            Some("it takes \"any\" for an attribute, or its parent counts the stock of all its variations")
        } else if by_gtin.is_none() && same_sku.is_some_and(|items| items.len() > 1) {
            Some("suppliers use its SKU for different items; give it a GTIN")
        } else if by_gtin.is_none() && gtin.is_some() && Gtin::parse(&item).is_some() {
            Some("the offer with its SKU has a different GTIN")
        } else if listed.contains(&item) {
            Some("another product is already listed for this item")
        } else if removed.contains(&item) && !is_named(product) {
            Some("you unlisted this item; name the product to link it again")
        } else {
            None
        };
        Some(Link {
            product_id: product.id,
            sku: product.sku.clone(),
            gtin,
            shelf: shelf(product.stock),
            skipped,
            item,
        })
    };
    Ok(products.iter().filter(|product| named.is_empty() || is_named(product)).filter_map(link).collect())
}

/// A new gun and a used one often share a UPC. Which of them the supplier's stock belongs to is not a guess to make.
fn refuse_shared_items(links: &mut [Link]) {
    let mut claims: HashMap<ItemKey, usize> = HashMap::new();
    for link in links.iter().filter(|link| link.skipped.is_none()) {
        *claims.entry(link.item.clone()).or_default() += 1;
    }
    for link in links.iter_mut().filter(|link| claims.get(&link.item) > Some(&1)) {
        link.skip("several products match this item; name the one to link");
    }
}

async fn store(db: &mut Db, shop: &Shop, links: &mut [Link]) -> Result<()> {
    let ids: Vec<ProductId> =
        links.iter().filter(|link| link.skipped.is_none()).map(|link| link.product_id).collect();
    let locked = storefront::lock(db, shop, &ids).await?;
    let (mut listings, mut parents) = (Vec::new(), HashMap::new());
    for link in links.iter_mut().filter(|link| link.skipped.is_none()) {
        let Some(product) = locked.products.get(&link.product_id) else {
            link.skip("it was being changed just then; run it again");
            continue;
        };
        link.shelf = shelf(product.stock);
        parents.extend(product.parent.map(|parent| (link.item.clone(), parent)));
        listings.push(Listing {
            product_id: product.id,
            item: link.item.clone(),
            shelf: link.shelf,
            price_locked: product.regular_price.is_some(),
            last_price: product.regular_price,
            last_stock: product.stock.unwrap_or(0),
            ..Listing::default()
        });
    }
    Listing::add(db, &listings).await?;
    adopt_parents(db, &parents).await?;
    inbox::mark_products(db, &ids).await
}

/// So that listing the rest of a style adds to the owner's product, and does not make a second.
async fn adopt_parents(db: &mut Db, parents: &HashMap<ItemKey, ProductId>) -> Result<()> {
    if parents.is_empty() {
        return Ok(());
    }
    let policy = Policy::load(db).await?;
    let items = items_with_products(db, &policy, &parents.keys().cloned().collect::<Vec<_>>()).await?;
    let variations: Vec<_> = items.iter().filter_map(|item| Some((item, *parents.get(&item.key)?))).collect();
    ListedStyle::adopt(db, &variations).await
}

fn shelf(stock: Option<i64>) -> u32 {
    stock.and_then(|stock| u32::try_from(stock).ok()).unwrap_or(0)
}

impl Link {
    fn skip(&mut self, reason: &'static str) {
        self.skipped = self.skipped.or(Some(reason));
    }
}
