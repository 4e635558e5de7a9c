//! A licensee as a buyer's dealer: whether they can be chosen, and what the owner has recorded of them.

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::{
    licensee::{Edition, Licensee, check_number},
    place::State,
    reason::Reason,
    settings::Settings,
};
use crate::{
    db::{Db, Param},
    model::{Address, Error, Licence, Result, UnixTime, excerpt},
};

/// The choice of the owner's own store.
pub const STORE: &str = "store";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Dealer {
    /// What an order records: the current licence number, or `store`.
    pub choice: String,
    #[serde(flatten)]
    pub licensee: Licensee,
    pub preferred: bool,
    /// The number on the owner's copy of the licence. After a renewal it is of the earlier term.
    pub copy: Option<Licence>,
    /// Whether there is such a copy, and it has not lapsed.
    pub copy_on_file: bool,
}

#[derive(FromRow)]
struct Row {
    licence: String,
    name: String,
    holder: String,
    street: String,
    city: String,
    state: String,
    zip: u32,
    phone: String,
    preferred: Option<bool>,
    copy: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    preferred: Option<bool>,
    copy_on_file: Option<bool>,
}

impl Dealer {
    pub fn own_store(settings: &Settings, now: UnixTime) -> Option<Self> {
        let licensee = settings.store(now)?;
        let copy = Some(licensee.licence.clone());
        Some(Self { choice: STORE.into(), licensee, preferred: true, copy, copy_on_file: true })
    }

    pub fn is_own_store(&self) -> bool {
        self.choice == STORE
    }

    pub fn check_state(&self, state: State) -> Result<(), Reason> {
        let dealer_state = self.licensee.state;
        if dealer_state == state { Ok(()) } else { Err(Reason::DealerOtherState { dealer_state, state }) }
    }

    /// `rest` is the statement from its `WHERE` on.
    pub(super) async fn select(db: &mut Db, rest: &str, params: &[&dyn Param]) -> Result<Vec<Self>> {
        let select = format!(
            "SELECT licence, name, holder, street, city, state, zip, phone, preferred, copy
             FROM {{licensees}} LEFT JOIN {{dealers}} USING (id)
             WHERE {rest}"
        );
        let rows: Vec<Row> = db.rows(&select, params).await?;
        rows.into_iter().map(|row| Self::from_row(row, db.now()).map_err(Error::Database)).collect()
    }

    fn from_row(row: Row, now: UnixTime) -> Result<Self, String> {
        let Row { licence, name: company, holder: name, street: line1, city, state, zip, phone, .. } = row;
        let premises = Address {
            name,
            company,
            line1,
            city,
            state,
            zip: format!("{zip:05}"),
            phone,
            ..Address::default()
        };
        let licensee = Licensee::new(licence.try_into()?, premises, now)?;
        let copy = row.copy.as_deref().and_then(Licence::parse);
        Ok(Self {
            choice: licensee.licence.to_string(),
            licensee,
            preferred: row.preferred.unwrap_or(false),
            copy_on_file: copy.as_ref().is_some_and(|copy| !copy.has_lapsed(now)),
            copy,
        })
    }
}

/// The dealer that `choice` names, or why it names none who can be chosen.
pub async fn find(db: &mut Db, settings: &Settings, choice: &str) -> Result<Result<Dealer, Reason>> {
    let now = db.now();
    let store = Dealer::own_store(settings, now);
    let dealer = match (choice.trim(), Licence::parse(choice.trim())) {
        ("", _) => Err(Reason::DealerMissing),
        (STORE, _) => store.ok_or(Reason::NoStore),
        (text, None) => Err(Reason::DealerMalformed { licence: excerpt(text) }),
        (_, Some(licence)) => match (check_number(&licence, now), store) {
            (Err(reason), _) => Err(reason),
            (_, Some(store)) if store.licensee.licence.key() == licence.key() => Ok(store),
            _ => listed(db, licence).await?,
        },
    };
    Ok(dealer.and_then(|dealer| check_number(&dealer.licensee.licence, now).map(|()| dealer)))
}

/// As [`find`], for a caller to whom a refusal is an error.
pub async fn require(db: &mut Db, choice: &str, state: Option<&str>) -> Result<Dealer> {
    let settings = Settings::load(db).await?;
    let dealer = find(db, &settings, choice).await??;
    if let Some(state) = state {
        dealer.check_state(State::parse(state).map_err(Error::Input)?)?;
    }
    Ok(dealer)
}

/// What to record on an order for the owner's own choice, which needs neither a list nor a store to be set up.
pub async fn owners_choice(db: &mut Db, choice: &str) -> Result<String> {
    let settings = Settings::load(db).await?;
    match find(db, &settings, choice).await? {
        Err(Reason::NoList | Reason::NoStore) => {
            Ok(Licence::parse(choice.trim()).map_or(STORE.into(), |licence| licence.to_string()))
        }
        found => Ok(found?.choice),
    }
}

/// The listed dealers that the owner has recorded anything of.
pub async fn recorded(db: &mut Db) -> Result<Vec<Dealer>> {
    Dealer::select(db, "preferred OR copy IS NOT NULL ORDER BY state, name", &[]).await
}

/// A copy is taken to bear the number as given, with its term.
pub async fn record(db: &mut Db, licence: &str, record: &Record) -> Result<()> {
    let licence = Licence::try_from(licence.to_owned()).map_err(Error::Input)?;
    if record.preferred.is_none() && record.copy_on_file.is_none() {
        return Err(Error::Input("give preferred or copy_on_file".into()));
    }
    if record.preferred == Some(true) || record.copy_on_file == Some(true) {
        check_number(&licence, db.now())?;
        listed(db, licence.clone()).await??;
    }
    let copy = (record.copy_on_file == Some(true)).then(|| licence.undashed());
    db.execute(
        "INSERT INTO {dealers} (id, preferred, copy) VALUES (?, COALESCE(?, 0), ?)
         ON DUPLICATE KEY UPDATE preferred = COALESCE(?, preferred), copy = IF(?, VALUES(copy), copy)",
        &[&licence.key(), &record.preferred, &copy, &record.preferred, &record.copy_on_file.is_some()],
    )
    .await
    .map(drop)
}

async fn listed(db: &mut Db, licence: Licence) -> Result<Result<Dealer, Reason>> {
    Ok(match Dealer::select(db, "id = ?", &[&licence.key()]).await?.pop() {
        Some(dealer) => Ok(dealer),
        None if Edition::load(db).await?.is_none() => Err(Reason::NoList),
        None => Err(Reason::DealerNotListed { licence }),
    })
}
