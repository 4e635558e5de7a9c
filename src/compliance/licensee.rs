//! One entry of ATF's list, and how the list is stored.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    place::{Place, State},
    reason::Reason,
};
use crate::{
    db::{Db, Rows},
    model::{Address, Licence, Result, UnixTime},
};

const WORDS_BYTES: usize = 255;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Licensee {
    pub licence: Licence,
    pub expires: Date,
    /// The trade name or, without one, the holder's.
    pub name: String,
    pub holder: String,
    // The licensed premises.
    pub street: String,
    pub city: String,
    pub state: State,
    pub zip: String,
    pub phone: String,
}

impl Licensee {
    pub const COLUMNS: &str =
        "state, id, licence, term, deals, name, holder, street, city, zip, phone, words, digest";

    pub fn new(licence: Licence, premises: Address, now: UnixTime) -> Result<Self, String> {
        let Address { name: holder, company, line1: street, city, state, zip, phone, .. } = premises;
        let name = if company.is_empty() { holder.clone() } else { company };
        let (expires, state) = (licence.expires(now), State::parse(&state)?);
        Ok(Self { licence, expires, name, holder, street, city, state, zip, phone })
    }

    /// Covers all that is stored.
    pub fn digest(&self) -> u64 {
        let Self { licence, name, holder, street, city, state, zip, phone, .. } = self;
        xxh3_64(
            [licence.undashed(), name, holder, street, city, state.code(), zip, phone].join("\0").as_bytes(),
        )
    }

    pub fn write(&self, rows: &mut Rows) {
        let Self { licence, name, holder, street, city, state, zip, phone, .. } = self;
        let mut words = words(&format!("{name} {city} {zip} {}", if holder == name { "" } else { holder }));
        words.truncate(WORDS_BYTES);
        rows.push(&[
            &state.code(),
            &licence.key(),
            &licence.undashed(),
            &licence.term(),
            &licence.deals(),
            name,
            holder,
            street,
            city,
            zip,
            phone,
            &words,
            &self.digest(),
        ]);
    }

    pub fn place(&self) -> Place {
        Place {
            state: self.state,
            zip: Some(self.zip.clone()),
            city: self.city.clone(),
            is_city_certain: true,
        }
    }
}

/// Text as a search compares it: plain lower-case words, each after a hyphen.
pub fn words(text: &str) -> String {
    format!("-{}", slug::slugify(text.replace(['\'', '’', '.'], "")))
}

/// What the number alone says against sending a firearm to its holder.
pub fn check_number(licence: &Licence, now: UnixTime) -> Result<(), Reason> {
    if !licence.deals() {
        Err(Reason::DealerWrongType { licence: licence.clone() })
    } else if licence.has_lapsed(now) {
        Err(Reason::DealerLapsed { licence: licence.clone(), expired: licence.expires(now) })
    } else {
        Ok(())
    }
}

/// The list that is stored.
#[derive(Serialize, Deserialize)]
pub struct Edition {
    pub as_of: UnixTime,
}

impl Edition {
    pub async fn load(db: &mut Db) -> Result<Option<Self>> {
        db.recall("licensees").await
    }

    pub async fn save(&self, db: &mut Db) -> Result<()> {
        db.remember("licensees", self).await
    }
}
