//! Silence is not stock: notices when a feed passes its limit, and when it comes back.

use super::crawl;
use crate::{
    catalog::{accounts::Account, listings::inbox},
    db::{Db, outbox},
    model::{Result, time::MINUTE},
    suppliers::Role,
};

pub async fn review(db: &mut Db) -> Result<()> {
    for account in Account::all(db).await? {
        for feed in &account.feeds {
            if account.kind.is_crawled && account.terms.enabled {
                crawl::review_staleness(db, &account, feed).await?;
            }
            let is_stale = account.terms.enabled && account.is_stale(feed, db.now());
            if is_stale == feed.reported_stale {
                continue;
            }
            db.transaction(async |db| {
                // Of several processes that notice at once, one changes the row.
                if db.execute("UPDATE {feeds} SET stale = ? WHERE id = ?", &[&is_stale, &feed.id]).await? == 0
                {
                    return Ok(());
                }
                if is_stale {
                    let body = format!(
                        "The {} feed of {} has had nothing new for over {} minutes. Until it has, {}.",
                        feed.spec.name,
                        account.name,
                        account.staleness_limit(feed).unwrap_or_default() / MINUTE,
                        consequence(feed.spec.role)
                    );
                    outbox::alert(db, "A supplier feed is stale", &body).await?;
                }
                inbox::mark_supplier(db, account.id).await
            })
            .await?;
        }
    }
    Ok(())
}

pub fn consequence(role: Role) -> &'static str {
    if role == Role::Restrictions {
        "that supplier's firearms, ammunition and magazines go only to the states that you have confirmed"
    } else {
        "that supplier's stock is not being sold"
    }
}
