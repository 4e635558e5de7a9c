//! Standing rules, which list an item as soon as it arrives or comes to pass their filter.
//!
//! A listed style is one too, for its own parts.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{
    as_writer,
    create::{BATCH, Lister, Mode},
    items_with_products,
    styles::{ListedStyle, parts_of},
};
use crate::{
    catalog::{
        Filter, ItemKey, Policy,
        item::Item,
        rules::{self, Saved},
        supply::Supply,
    },
    db::{Db, Param},
    model::{Deadline, Result},
    storefront::Shop,
};

const TABLE: &str = "{standing_rules}";

#[derive(Debug, Serialize, Deserialize)]
pub struct StandingRule {
    #[serde(flatten)]
    pub filter: Filter,
    pub draft: bool,
}

pub async fn list(db: &mut Db) -> Result<Vec<Saved<StandingRule>>> {
    rules::saved(db, TABLE).await
}

pub async fn add(db: &mut Db, rule: &StandingRule) -> Result<u64> {
    // Trying the filter refuses one that names an unknown supplier or a bad GTIN.
    rule.filter.count(db).await?;
    rules::save(db, TABLE, rule).await
}

pub async fn remove(db: &mut Db, id: u64) -> Result<()> {
    rules::delete(db, TABLE, id).await
}

/// Queues the unlisted items among those that `select` gives, if any rule or style could want them.
pub(super) async fn reconsider(db: &mut Db, select: &str, params: &[&dyn Param]) -> Result<()> {
    let exist = "SELECT EXISTS (SELECT 1 FROM {standing_rules}), EXISTS (SELECT 1 FROM {styles})";
    let wanted = match db.row(exist, &[]).await?.unwrap_or_default() {
        (true, _) => "TRUE",
        (false, true) => {
            "EXISTS (
                 SELECT 1
                 FROM {offers} AS sibling JOIN {parts} USING (supplier_id, sku) JOIN {styles} USING (supplier_id, style)
                 WHERE sibling.item = changed.item AND joining IS NOT NULL
             )"
        }
        (false, false) => return Ok(()),
    };
    let queue = format!(
        "INSERT INTO {{arrivals}} (item)
         SELECT item FROM ({select}) AS changed LEFT JOIN {{listings}} USING (item)
         WHERE product_id IS NULL AND {wanted}"
    );
    db.execute(&queue, params).await.map(drop)
}

/// Returns how many products were made, and whether the queue was emptied.
pub async fn list_arrivals(db: &mut Db, deadline: Deadline) -> Result<(usize, bool)> {
    if arrivals(db, 1).await?.is_empty() {
        return Ok((0, true));
    }
    Ok(as_writer(db, deadline, async |db, shop| drain(db, shop, deadline).await).await?.unwrap_or_default())
}

async fn drain(db: &mut Db, shop: &Shop, deadline: Deadline) -> Result<(usize, bool)> {
    if shop.obstacle().is_some() {
        return Ok((0, true));
    }
    let mut lister = Lister::new(db, shop).await?;
    loop {
        let started = Instant::now();
        let (ids, keys): (Vec<u64>, Vec<ItemKey>) = arrivals(db, BATCH).await?.into_iter().unzip();
        let (rules, policy) = (list(db).await?, Policy::load(db).await?);
        let items = items_with_products(db, &policy, &keys).await?;
        let mut rest: Vec<&Item> = items.iter().collect();
        for Saved { rule: StandingRule { filter, draft }, .. } in &rules {
            let wanted: Vec<&Item> = rest.extract_if(.., |item| passes(item, filter, &policy)).collect();
            lister
                .list(db, &policy, &wanted, Some(filter), Mode { draft: *draft, ..Mode::default() })
                .await?;
        }
        let styles = ListedStyle::load(db, &rest).await?;
        rest.retain(|item| {
            let mut filters = parts_of(item).filter_map(|(key, ..)| styles.get(&key)?.joining.as_ref());
            filters.any(|filter| passes(item, filter, &policy))
        });
        lister.list(db, &policy, &rest, None, Mode::default()).await?;
        db.delete_by_id("{arrivals}", &ids).await?;
        if ids.len() < BATCH || !deadline.fits_another(started) {
            return Ok((lister.report.listed, ids.len() < BATCH));
        }
    }
}

fn passes(item: &Item, filter: &Filter, policy: &Policy) -> bool {
    filter.admits_offers(item, policy) && filter.admits_supply(&Supply::of(item, &[], policy))
}

async fn arrivals(db: &mut Db, limit: usize) -> Result<Vec<(u64, ItemKey)>> {
    db.rows("SELECT id, item FROM {arrivals} ORDER BY id LIMIT ?", &[&limit]).await
}
