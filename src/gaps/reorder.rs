//! Turning the reorder list into purchase orders.

use std::time::Duration;

use super::sweep::{self, Request, Suggestion};
use crate::{
    catalog::accounts::Vault,
    db::Db,
    model::{Error, Result},
    orders::{Site, restock},
};

const PAGE: usize = 2000;

/// More than any store orders at once. What is over it is suggested again.
const MAX_LINES: usize = 5000;

/// Returns the ids of the orders that were made. One caller at a time, so that the second sees the first's.
pub async fn reorder(db: &mut Db, vault: &Vault, site: &Site, mut request: Request) -> Result<Vec<u64>> {
    if !db.try_lock("reorder", Duration::from_secs(20)).await? {
        return Err(Error::Busy("another reorder is still being made; try again in a minute".into()));
    }
    let mut needs = Vec::new();
    loop {
        let page = sweep::sweep(db, &request, PAGE).await?;
        needs.extend(page.rows.iter().filter_map(Suggestion::need));
        request.after = page.next;
        if request.after.is_none() || needs.len() >= MAX_LINES {
            break;
        }
    }
    let orders = restock::order(db, vault, site, &needs).await?;
    db.unlock("reorder").await.map(|()| orders)
}
