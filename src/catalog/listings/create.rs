//! Making a product, or a variation, for each item that passes a filter.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Instant,
};

use serde::Serialize;

use super::{
    as_owner,
    describe::Describer,
    inbox::{self, Event},
    listing::Listing,
    parents, quantities,
    styles::{Home, REMOVED, Styles},
    walk::Position,
};
use crate::{
    catalog::{
        Filter, ItemKey, Policy,
        browse::part_labels,
        item::{Item, Offer},
        quote,
        supply::Supply,
    },
    db::Db,
    model::{Deadline, Gtin, Money, ProductId, Result},
    storefront::{self, Existing, NewProduct, NewVariation, Shop},
};

pub(super) const BATCH: usize = 1000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Mode {
    pub draft: bool,
    /// Also list items whose product the owner deleted or unlisted.
    pub include_removed: bool,
    pub dry_run: bool,
}

#[derive(Default, Serialize)]
pub struct Report {
    /// Simple products and variations.
    pub listed: usize,
    /// How many items were passed over, by reason.
    skipped: BTreeMap<String, usize>,
    /// In a dry run, the products that would be made.
    rows: Vec<Planned>,
    /// Items looked at in this call.
    examined: usize,
    next: Option<String>,
}

#[derive(Serialize)]
struct Planned {
    sku: String,
    gtin: Option<Gtin>,
    name: String,
    brand: String,
    category: String,
    style: Option<String>,
    colour: Option<String>,
    size: Option<String>,
    price: Money,
    stock: i64,
}

/// A dry run stops after each batch, so that its rows stay few.
pub async fn list(
    db: &mut Db,
    filter: &Filter,
    after: String,
    mode: Mode,
    deadline: Deadline,
) -> Result<Report> {
    as_owner(db, deadline, async |db, shop| {
        let mut lister = Lister::new(db, shop).await?;
        let mut position = Position::parse(&after)?;
        loop {
            let started = Instant::now();
            let policy = Policy::load(db).await?;
            let (items, next) = position.step(db, &policy, filter, BATCH).await?;
            lister.report.examined += items.len();
            let passes = |item: &&Item| filter.admits_supply(&Supply::of(item, &[], &policy));
            let items: Vec<&Item> = items.iter().filter(passes).collect();
            lister.list(db, &policy, &items, Some(filter), mode).await?;
            let has_enough = mode.dry_run && lister.report.examined >= BATCH;
            match next {
                Some(next) if !has_enough && deadline.fits_another(started) => position = next,
                next => return Ok(Report { next: next.map(Position::text), ..lister.report }),
            }
        }
    })
    .await
}

/// An item that is about to be listed.
struct Chosen<'a> {
    item: &'a Item,
    /// The one that describes it.
    offer: &'a Offer,
    supply: Supply<'a>,
    home: Option<Home<'a>>,
}

pub(super) struct Lister<'a> {
    shop: &'a Shop,
    /// The shop's own products, which must be linked and not made a second time.
    own_gtins: HashSet<Gtin>,
    own_skus: HashMap<String, Option<Gtin>>,
    pub report: Report,
}

impl<'a> Lister<'a> {
    pub async fn new(db: &mut Db, shop: &'a Shop) -> Result<Self> {
        let own = storefront::existing(db, shop).await?;
        Ok(Self {
            shop,
            own_gtins: own.iter().filter_map(Existing::gtin).collect(),
            own_skus: own.iter().map(|product| (product.sku.to_lowercase(), product.gtin())).collect(),
            report: Report::default(),
        })
    }

    /// Call as the writer. `filter` is what chose the items, unless they are joining their styles unasked.
    pub async fn list(
        &mut self,
        db: &mut Db,
        policy: &Policy,
        items: &[&Item],
        filter: Option<&Filter>,
        mode: Mode,
    ) -> Result<()> {
        let (chosen, mut styles) = self.choose(db, policy, items, filter, mode).await?;
        if chosen.is_empty() {
            return Ok(());
        }
        self.report.listed += chosen.len();
        let sources: Vec<(&Item, &Offer)> = chosen.iter().map(|it| (it.item, it.offer)).collect();
        let mut describer = Describer::load(db, &sources).await?;
        let mut simple = Vec::new();
        for Chosen { item, offer, supply, home } in chosen {
            let product = describer.product(item, offer, &supply);
            if mode.dry_run {
                self.report.rows.push(Planned::new(product, offer));
            } else if let Some(Home { style: key, choice, .. }) = home
                && let Some(style) = styles.as_mut().and_then(|all| all.styles.get_mut(&key))
            {
                style.brood.variations.push(NewVariation { key: item.key.clone(), product, choice, id: 0 });
            } else {
                simple.push((item, product));
            }
        }
        if mode.dry_run {
            return Ok(());
        }
        // After the parts, which have the better claim to a SKU.
        for (key, style) in styles.iter_mut().flat_map(|all| &mut all.styles) {
            let brood = &mut style.brood;
            brood.variations.sort_by_cached_key(NewVariation::rank);
            let first = brood.variations.first().filter(|_| brood.family.id == 0);
            brood.parent = first.map(|first| describer.parent(key, &first.product));
        }
        let joining = filter.and_then(Filter::for_later_parts);
        let store =
            async |db: &mut Db| self.store(db, &simple, styles.as_mut(), joining.as_ref(), mode.draft).await;
        let joined = db.transaction(store).await?;
        parents::refresh(db, self.shop, &joined).await
    }

    /// Passes over what cannot be listed, and counts the reasons.
    async fn choose<'i>(
        &mut self,
        db: &mut Db,
        policy: &'i Policy,
        items: &[&'i Item],
        filter: Option<&Filter>,
        mode: Mode,
    ) -> Result<(Vec<Chosen<'i>>, Option<Styles>)> {
        let unlisted: Vec<&Item> = items.iter().copied().filter(|item| item.product_id.is_none()).collect();
        let keys: Vec<&str> =
            unlisted.iter().map(|item| item.key.as_str()).filter(|_| !mode.include_removed).collect();
        let removed: Vec<ItemKey> = db.rows("SELECT item FROM {removed} WHERE item IN (?)", &[&keys]).await?;
        let mut styles = Styles::load(db, &unlisted).await?;
        let mut chosen = Vec::new();
        for item in items {
            let choice = self.supply(item, &removed, policy).and_then(|(supply, best)| {
                let place = |all: &mut Styles| all.place(item, (filter, policy), mode.include_removed);
                let home = styles.as_mut().map_or(Ok(None), place)?;
                Ok(Chosen { item, offer: home.as_ref().map_or(best, |home| home.offer), supply, home })
            });
            match choice {
                Ok(choice) => chosen.push(choice),
                Err(reason) => *self.report.skipped.entry(reason).or_default() += 1,
            }
        }
        Ok((chosen, styles))
    }

    /// Returns the parents that were there already and have gained variations.
    async fn store(
        &self,
        db: &mut Db,
        simple: &[(&Item, NewProduct)],
        styles: Option<&mut Styles>,
        joining: Option<&Filter>,
        draft: bool,
    ) -> Result<Vec<ProductId>> {
        let listing = |product_id, item: &ItemKey, product: &NewProduct| Listing {
            product_id,
            item: item.clone(),
            last_price: Some(product.price),
            last_stock: product.stock,
            ..Listing::default()
        };
        let products: Vec<&NewProduct> = simple.iter().map(|(_, product)| product).collect();
        let ids = storefront::create(db, self.shop, &products, draft).await?;
        let mut listings: Vec<Listing> = ids
            .into_iter()
            .zip(simple)
            .map(|(id, (item, product))| listing(id, &item.key, product))
            .collect();
        let mut joined = Vec::new();
        if let Some(all) = styles {
            let broods = all.styles.values_mut().map(|style| &mut style.brood);
            let mut broods: Vec<_> = broods.filter(|brood| !brood.variations.is_empty()).collect();
            storefront::create_variations(db, self.shop, &mut all.attributes, &mut broods, draft).await?;
            for brood in broods {
                listings.extend(brood.variations.iter().map(|new| listing(new.id, &new.key, &new.product)));
                joined.extend(brood.parent.is_none().then_some(brood.family.id));
            }
            all.save(db, joining).await?;
        }
        Listing::add(db, &listings).await?;
        inbox::post_all(db, &joined, Event::VariationsChanged).await?;
        // A sync that runs meanwhile cannot see these listings to mark them, so they get a second look.
        let ids: Vec<ProductId> = listings.iter().map(|listing| listing.product_id).collect();
        inbox::mark_products(db, &ids).await.map(|()| joined)
    }

    /// What the item would sell for, and its best offer.
    fn supply<'i>(
        &self,
        item: &'i Item,
        removed: &[ItemKey],
        policy: &'i Policy,
    ) -> Result<(Supply<'i>, &'i Offer), String> {
        if item.product_id.is_some() {
            return Err("it is already listed".into());
        } else if removed.contains(&item.key) {
            return Err(REMOVED.into());
        } else if self.is_in_shop(item) {
            return Err("the shop has a product with its GTIN or SKU; link that one".into());
        }
        let mut supply = Supply::of(item, &[], policy);
        let best = supply.quotes.first_mut().ok_or_else(|| {
            let reason = item.offers.iter().find_map(|offer| quote::refusal(item, offer, policy));
            reason.map(|reason| reason.to_string()).unwrap_or_default()
        })?;
        if best.price < best.floor {
            return Err("its cost or MAP is in quarantine".into());
        }
        quantities::round(best, self.shop);
        let offer = best.offer;
        Ok((supply, offer))
    }

    /// The same SKU on a different GTIN is a coincidence.
    fn is_in_shop(&self, item: &Item) -> bool {
        let gtin = item.gtin();
        let has_sku = |sku: &str| {
            self.own_skus.get(&sku.to_lowercase()).is_some_and(|own| own.is_none() || gtin.is_none())
        };
        gtin.is_some_and(|gtin| self.own_gtins.contains(&gtin))
            || item.offers.iter().any(|offer| has_sku(&offer.sku))
    }
}

impl Planned {
    fn new(product: NewProduct, offer: &Offer) -> Self {
        let NewProduct { sku, gtin, title, brand, category, price, stock, .. } = product;
        let [style, colour, size] = part_labels(offer);
        Self { sku, gtin, name: title, brand, category, style, colour, size, price, stock }
    }
}
