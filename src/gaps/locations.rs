//! Where stock sits: a supplier's warehouses, or the owner's stores.

use serde::Serialize;

use crate::{
    catalog::accounts::Account,
    db::Db,
    model::{Error, Result, SupplierId, excerpt},
};

#[derive(Debug, Clone, Serialize)]
pub struct Location {
    /// `supplier`, or `supplier/place`.
    pub name: String,
    pub is_own: bool,
    #[serde(skip)]
    pub supplier_id: SupplierId,
    /// `None` stands for all of the supplier's.
    #[serde(skip)]
    pub place: Option<String>,
}

pub fn name(account: &Account, place: &str) -> String {
    if place.is_empty() { account.name.clone() } else { format!("{}/{place}", account.name) }
}

pub async fn all(db: &mut Db, accounts: &[Account]) -> Result<Vec<Location>> {
    let places: Vec<(SupplierId, String)> =
        db.rows("SELECT supplier_id, name FROM {locations} WHERE name <> '' ORDER BY name", &[]).await?;
    let mut locations = Vec::new();
    for account in accounts {
        let named = places
            .iter()
            .filter(|(supplier, _)| *supplier == account.id)
            .map(|(_, place)| Some(place.clone()));
        locations.extend([None].into_iter().chain(named).map(|place| Location {
            name: name(account, place.as_deref().unwrap_or_default()),
            is_own: account.kind.is_own_stock,
            supplier_id: account.id,
            place,
        }));
    }
    Ok(locations)
}

/// A place can go by its own name where no other has it.
pub async fn named(db: &mut Db, accounts: &[Account], wanted: &str) -> Result<Location> {
    let all = all(db, accounts).await?;
    let by_place = || {
        all.iter().filter(|location| {
            location.place.as_ref().is_some_and(|place| place.eq_ignore_ascii_case(wanted))
        })
    };
    let found = all
        .iter()
        .find(|location| location.name.eq_ignore_ascii_case(wanted))
        .or(by_place().next().filter(|_| by_place().count() == 1));
    found.cloned().ok_or_else(|| {
        let names: Vec<&str> = all.iter().take(20).map(|location| location.name.as_str()).collect();
        let known = if names.is_empty() {
            "the archive has none yet".into()
        } else {
            format!("the archive has {}", names.join(", "))
        };
        Error::Input(format!("no one location is called \"{}\"; {known}", excerpt(wanted)))
    })
}
