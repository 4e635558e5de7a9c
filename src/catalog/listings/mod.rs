//! Listings: the links between items and products, and the one writer that keeps those products right.

mod census;
pub mod create;
mod decide;
mod describe;
mod hold;
pub mod inbox;
pub mod link;
mod listing;
mod parents;
pub mod publish;
mod quantities;
mod recover;
pub mod standing;
mod styles;
pub mod unlist;
pub mod view;
mod walk;

use std::{collections::HashMap, time::Duration};

pub use census::Census;
pub use hold::Hold;

use super::{
    ItemKey, Policy,
    item::Item,
    rules::{self, Rule},
};
use crate::{
    db::Db,
    model::{Deadline, Error, ProductId, Result},
    storefront::Shop,
};

/// Listings, holds and listed products are written under this lock alone.
const WRITER: &str = "listings";

/// Runs `work` as the writer. `None` means that another process still was when our patience ran out.
async fn as_writer<T>(
    db: &mut Db,
    deadline: Deadline,
    work: impl AsyncFnOnce(&mut Db, &Shop) -> Result<T>,
) -> Result<Option<T>> {
    let shop = Shop::load(db).await?;
    if !db.try_lock(WRITER, (deadline.remaining() / 2).min(Duration::from_secs(20))).await? {
        return Ok(None);
    }
    let result = work(db, &shop).await;
    let unlocked = db.unlock(WRITER).await;
    result.and_then(|value| unlocked.map(|()| Some(value)))
}

/// As [`as_writer`], for what the owner asks for and must hear the fate of.
async fn as_owner<T>(
    db: &mut Db,
    deadline: Deadline,
    work: impl AsyncFnOnce(&mut Db, &Shop) -> Result<T>,
) -> Result<T> {
    let checked = async |db: &mut Db, shop: &Shop| match shop.obstacle() {
        Some(obstacle) => Err(Error::Input(format!("nothing can be listed: {obstacle}"))),
        None => work(db, shop).await,
    };
    as_writer(db, deadline, checked)
        .await?
        .ok_or(Error::Busy("another process is writing products; try again".into()))
}

/// The policy for listed products, in which a rule for a variable product covers its variations.
pub async fn policy(db: &mut Db) -> Result<Policy> {
    policy_with(db, None).await
}

/// As it would be with one more rule.
pub(super) async fn policy_with(db: &mut Db, rule: Option<&Rule>) -> Result<Policy> {
    let mut policy = Policy::load(db).await?;
    if let Some(rule) = rule {
        rules::insert(&mut policy.rules, rule);
    }
    parents::extend_rules(db, policy).await
}

/// The items for `keys`, in key order, each with its product if it is listed.
pub async fn items_with_products(db: &mut Db, policy: &Policy, keys: &[ItemKey]) -> Result<Vec<Item>> {
    let listed: HashMap<ItemKey, ProductId> = db
        .rows("SELECT item, product_id FROM {listings} WHERE item IN (?)", &[&keys])
        .await?
        .into_iter()
        .collect();
    let items = Item::load(db, policy, &keys.iter().map(String::as_str).collect::<Vec<_>>()).await?;
    Ok(items.into_values().map(|item| Item { product_id: listed.get(&item.key).copied(), ..item }).collect())
}
