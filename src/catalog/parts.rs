//! What a crawled offer has besides: its place in a style, its price breaks, and that style's own times.

use std::collections::HashMap;

use mysql_async::Deserialized;

use super::{Policy, item::Offer};
use crate::{
    db::Db,
    model::{FeedId, Part, Result, SupplierId, UnixTime},
    suppliers::Role,
};

pub(super) async fn attach(
    db: &mut Db,
    policy: &Policy,
    offers: impl Iterator<Item = &mut Offer>,
) -> Result<()> {
    let mut by_supplier: HashMap<SupplierId, Vec<&mut Offer>> = HashMap::new();
    for offer in offers.filter(|offer| policy.account(offer.supplier_id).is_some_and(|it| it.kind.is_crawled))
    {
        by_supplier.entry(offer.supplier_id).or_default().push(offer);
    }
    for account in &policy.accounts {
        let Some(offers) = by_supplier.remove(&account.id) else { continue };
        let skus: Vec<&str> = offers.iter().map(|offer| offer.sku.as_str()).collect();
        let select =
            "SELECT sku, part FROM {parts} FORCE INDEX (PRIMARY) WHERE supplier_id = ? AND sku IN (?)";
        let parts: Vec<(String, Deserialized<Part>)> = db.rows(select, &[&account.id, &skus]).await?;
        let mut styles: Vec<&str> = parts.iter().map(|(_, part)| part.0.style.as_str()).collect();
        styles.dedup();
        let feeds: Vec<FeedId> = account.feeds.iter().map(|feed| feed.id).collect();
        let select = "
            SELECT style, feed_id, read_at FROM {crawl} FORCE INDEX (PRIMARY)
            WHERE feed_id IN (?) AND style IN (?) AND read_at IS NOT NULL";
        let mut times: HashMap<String, Vec<(FeedId, UnixTime)>> = HashMap::new();
        for (style, feed, read_at) in db.rows(select, &[&feeds, &styles]).await? {
            times.entry(style).or_default().push((feed, read_at));
        }

        let mut parts: HashMap<String, Deserialized<Part>> = parts.into_iter().collect();
        for offer in offers {
            let Some(Deserialized(part)) = parts.remove(&offer.sku) else { continue };
            for (id, read_at) in times.get(&part.style).into_iter().flatten() {
                let Some(feed) = account.feeds.iter().find(|feed| feed.id == *id) else { continue };
                offer.is_outdated |=
                    account.staleness_limit(feed).is_some_and(|limit| policy.now - read_at > limit);
                if feed.spec.role == Role::Stock {
                    offer.as_of = read_at - feed.spec.lag;
                }
            }
            offer.part = Some(Box::new(part));
        }
    }
    Ok(())
}
