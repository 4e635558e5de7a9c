//! What the plugin needs to know if it must sell without the extension.

use std::collections::BTreeMap;

use crate::{
    catalog::accounts::Account,
    db::Db,
    model::{Result, SupplierId, UnixTime},
    suppliers::Role,
};

/// Notes when each supplier's stock will be stale if no sync follows. The plugin's `Fallback\Staleness` reads it.
pub async fn leave_word(db: &mut Db) -> Result<()> {
    let fresh_until = |account: &Account| {
        let feeds = account
            .feeds
            .iter()
            .filter(|it| matches!(it.spec.role, Role::Catalog | Role::Stock | Role::Prices));
        let ends =
            feeds.filter_map(|feed| Some(feed.published_at.unwrap_or(0) + account.staleness_limit(feed)?));
        Some((account.id, ends.min()?))
    };
    // One that is stale already has had its stock taken off sale.
    let now = db.now();
    let accounts = Account::all(db).await?;
    let selling = accounts.iter().filter(|account| account.terms.enabled && !account.has_stale_feed(now));
    db.remember("fresh_until", &selling.filter_map(fresh_until).collect::<BTreeMap<SupplierId, UnixTime>>())
        .await
}
