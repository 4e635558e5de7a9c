//! The owner's own licensed store, and where they ship the goods that no supplier speaks for.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::{
    goods::Goods,
    licensee::{Licensee, check_number},
    place::{State, States, Whereabouts},
};
use crate::{
    db::Db,
    model::{Address, Error, Licence, Options, Result, UnixTime},
};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Unset until the owner has confirmed them.
    pub firearms_states: Option<States>,
    pub ammunition_states: Option<States>,
    pub magazines_states: Option<States>,
    /// With it, buyers in the store's state may choose the store as their dealer.
    pub store_licence: Option<Licence>,
    pub store_name: String,
    pub store_street: String,
    pub store_city: String,
    pub store_state: Option<State>,
    pub store_zip: String,
    pub store_phone: String,
    /// The age at which ATF's list is reported as old.
    pub list_days: NonZeroU16,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            firearms_states: None,
            ammunition_states: None,
            magazines_states: None,
            store_licence: None,
            store_name: String::new(),
            store_street: String::new(),
            store_city: String::new(),
            store_state: None,
            store_zip: String::new(),
            store_phone: String::new(),
            list_days: NonZeroU16::new(60).unwrap_or(NonZeroU16::MAX),
        }
    }
}

impl Settings {
    pub async fn load(db: &mut Db) -> Result<Self> {
        Ok(db.recall("shipping").await?.unwrap_or_default())
    }

    pub async fn update(db: &mut Db, options: Options) -> Result<Self> {
        let last = Self::load(db).await?;
        let settings = options.applied_to(&last)?;
        let Self { store_name, store_street, store_city, store_zip, store_phone, .. } = &settings;
        let needed = [store_name, store_street, store_city, store_zip];
        if needed.iter().chain([&store_phone]).any(|text| text.chars().count() > 100) {
            return Err(Error::Input("each part of the store's address is at most 100 characters".into()));
        }
        if settings.store_licence.is_some() || settings.store_state.is_some() || !store_zip.is_empty() {
            if needed.iter().any(|text| text.trim().is_empty()) || settings.store_state.is_none() {
                return Err(Error::Input(
                    "give all of store_name, store_street, store_city, store_state and store_zip".into(),
                ));
            }
            if settings.store_whereabouts().is_none() {
                return Err(Error::Input("store_zip: it is not a ZIP code in store_state".into()));
            }
        }
        if let Some(licence) = &settings.store_licence
            && settings.store_licence != last.store_licence
        {
            check_number(licence, db.now())?;
        }
        db.remember("shipping", &settings).await.map(|()| settings)
    }

    pub fn states_for(&self, goods: Goods) -> Option<&States> {
        match goods {
            Goods::Firearms => self.firearms_states.as_ref(),
            Goods::Ammunition => self.ammunition_states.as_ref(),
            Goods::Magazines => self.magazines_states.as_ref(),
        }
    }

    pub fn store(&self, now: UnixTime) -> Option<Licensee> {
        Licensee::new(self.store_licence.clone()?, self.store_address(), now).ok()
    }

    /// Where a buyer collects, if the owner has said.
    pub fn store_whereabouts(&self) -> Option<Whereabouts> {
        let Whereabouts::Domestic(mut place) = Whereabouts::of(&self.store_address()) else { return None };
        place.is_city_certain = true;
        Some(Whereabouts::Domestic(place))
    }

    fn store_address(&self) -> Address {
        Address {
            name: self.store_name.clone(),
            line1: self.store_street.clone(),
            city: self.store_city.clone(),
            state: self.store_state.map(|state| state.to_string()).unwrap_or_default(),
            zip: self.store_zip.clone(),
            phone: self.store_phone.clone(),
            ..Address::default()
        }
    }
}
