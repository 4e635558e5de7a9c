//! From a paid order to its suppliers, once, and back with tracking. `state.rs` is the specification.

pub mod actions;
mod age;
mod attempt;
mod case;
mod clearance;
mod count;
pub mod dispatch;
pub mod email;
mod fault;
mod gate;
pub mod inquiry;
pub mod intake;
mod invoices;
pub mod live;
mod lookup;
mod outcome;
mod polls;
pub mod profit;
mod purchase;
mod reconcile;
mod refusals;
mod reports;
pub mod restock;
mod review;
mod route;
mod shortfall;
mod silence;
mod site;
mod spare;
mod state;
pub mod tariff;
pub mod transfers;
pub mod view;

use std::collections::{HashMap, hash_map::Entry};

pub use site::Site;

use self::{case::Case, silence::Silence};
use crate::{
    catalog::accounts::{Account, Channel, Vault},
    db::Db,
    model::{Error, Result, SupplierId},
    storefront::Shop,
};

/// What one call needs to work on orders.
pub struct Desk<'a> {
    vault: &'a Vault,
    site: &'a Site,
    shop: Option<Shop>,
    silence: Silence,
    channels: HashMap<SupplierId, Channel<'a>>,
}

impl<'a> Desk<'a> {
    /// `None` on a copy of the site.
    async fn open(db: &mut Db, vault: &'a Vault, site: &'a Site) -> Result<Option<Self>> {
        if site.is_copy(db).await? {
            return Ok(None);
        }
        let (shop, silence) = (Shop::find(db).await?, Silence::check(db).await?);
        Ok(Some(Self { vault, site, shop, silence, channels: HashMap::new() }))
    }

    fn channel(&mut self, account: &Account) -> Result<&mut Channel<'a>> {
        Ok(match self.channels.entry(account.id) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => slot.insert(Channel::open(self.vault, account)?),
        })
    }

    /// Makes one change to an order's purchase orders, with all that follows from it, in one transaction.
    async fn change<T>(
        &mut self,
        db: &mut Db,
        order_id: u64,
        change: impl AsyncFnOnce(&mut Db, &mut Case) -> Result<T>,
    ) -> Result<T> {
        db.transaction(async |db| {
            let mut case = Case::lock(db, self, order_id).await?;
            let result = change(db, &mut case).await?;
            review::review(db, self, &mut case).await?;
            case.save(db).await.map(|()| result)
        })
        .await
    }
}

fn paused() -> Error {
    Error::Input(
        "this site's address or environment has changed, so it is taken for a copy and orders \
         nothing; if it is the live site, resume ordering"
            .into(),
    )
}
