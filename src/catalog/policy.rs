use super::{
    accounts::Account,
    item::Offer,
    rules::{self, Rule},
    settings::Settings,
};
use crate::{
    db::Db,
    model::{Result, SupplierId, UnixTime},
};

/// Everything besides an item's own offers that decides its price and stock.
///
/// Load it before the offers. A feed's time may then lag its figures, which only keeps a hold a little longer.
pub struct Policy {
    pub accounts: Vec<Account>,
    /// The rule that wins comes first.
    pub rules: Vec<Rule>,
    pub settings: Settings,
    pub now: UnixTime,
}

impl Policy {
    pub async fn load(db: &mut Db) -> Result<Self> {
        Ok(Self {
            accounts: Account::all(db).await?,
            rules: rules::list(db).await?.into_iter().map(|saved| saved.rule).collect(),
            settings: Settings::load(db).await?,
            now: db.now(),
        })
    }

    pub fn account_named(&self, name: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| account.name == name)
    }

    /// The earliest that an offer's quantity could date from, also where it has none.
    pub fn figures_time(&self, offer: &Offer) -> UnixTime {
        let catalog = || self.account(offer.supplier_id)?.feeds.first()?.as_of;
        Some(offer.as_of).filter(|time| *time > 0).or_else(catalog).unwrap_or(self.now)
    }

    pub fn account(&self, id: SupplierId) -> Option<&Account> {
        self.accounts.iter().find(|account| account.id == id)
    }
}
