//! Standing rules, which list an item as soon as it arrives or comes to pass their filter.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{
    as_writer,
    create::{BATCH, Lister, Mode},
    items_with_products,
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

/// Queues the unlisted items among those that `select` gives, if any rule could want them.
pub(super) async fn reconsider(db: &mut Db, select: &str, params: &[&dyn Param]) -> Result<()> {
    if list(db).await?.is_empty() {
        return Ok(());
    }
    let queue = format!(
        "INSERT INTO {{arrivals}} (item)
         SELECT item FROM ({select}) AS changed LEFT JOIN {{listings}} USING (item) WHERE product_id IS NULL"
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
        for draft in [true, false] {
            let is_wanted =
                |item: &&Item| first_match(item, &rules, &policy).is_some_and(|rule| rule.draft == draft);
            let wanted: Vec<&Item> = items.iter().filter(is_wanted).collect();
            lister.list(db, &policy, &wanted, Mode { draft, ..Mode::default() }).await?;
        }
        db.delete_by_id("{arrivals}", &ids).await?;
        if ids.len() < BATCH || !deadline.fits_another(started) {
            return Ok((lister.report.listed, ids.len() < BATCH));
        }
    }
}

fn first_match<'a>(
    item: &Item,
    rules: &'a [Saved<StandingRule>],
    policy: &Policy,
) -> Option<&'a StandingRule> {
    let supply = Supply::of(item, &[], policy);
    let mut rules = rules.iter().map(|saved| &saved.rule);
    rules.find(|rule| rule.filter.admits_offers(item, policy) && rule.filter.admits_supply(&supply))
}

async fn arrivals(db: &mut Db, limit: usize) -> Result<Vec<(u64, ItemKey)>> {
    db.rows("SELECT id, item FROM {arrivals} ORDER BY id LIMIT ?", &[&limit]).await
}
