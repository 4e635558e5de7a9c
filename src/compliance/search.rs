//! Finds the dealers that a buyer may choose.

use serde::Deserialize;

use super::{
    dealers::Dealer,
    licensee::{check_number, words},
    place::State,
    settings::Settings,
};
use crate::{
    db::{Db, Param, Writer},
    model::{Address, Error, Licence, Result},
};

const MAX_SEARCH_CHARS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    state: State,
    /// A ZIP code, a licence number or its start, or the starts of words in a name or city.
    #[serde(default)]
    search: String,
}

/// The owner's store, whatever the search; then the preferred; then by nearness of ZIP code, and by name.
pub async fn search(db: &mut Db, request: &Request, limit: usize) -> Result<Vec<Dealer>> {
    let (search, now) = (request.search.trim(), db.now());
    if search.chars().count() > MAX_SEARCH_CHARS {
        return Err(Error::Input(format!("search: give at most {MAX_SEARCH_CHARS} characters")));
    }
    let store = Dealer::own_store(&Settings::load(db).await?, now);
    let wanted = Wanted::from(search);
    let near = if let Wanted::Zip(zip) = wanted { Some(zip) } else { None };
    let preferred: Vec<u32> = db.rows("SELECT id FROM {dealers} WHERE preferred", &[]).await?;
    // Only ids are sorted, since a state may have ten thousand rows.
    let ids: Vec<u32> = db
        .rows(
            "SELECT id
             FROM {licensees} FORCE INDEX (PRIMARY)
             WHERE state = ? AND (?) AND deals AND term IN (?) AND NOT id <=> ?
             ORDER BY id IN (?) IS TRUE DESC, ABS(CAST(zip AS SIGNED) - ?), LEFT(words, 24), id
             LIMIT ?",
            &[
                &request.state.code(),
                &wanted,
                &Licence::terms_in_force(now),
                &store.as_ref().map(|store| store.licensee.licence.key()),
                &preferred,
                &near,
                &limit,
            ],
        )
        .await?;
    let listed = Dealer::select(db, "id IN (?) ORDER BY FIELD(id, ?)", &[&ids, &ids]).await?;
    let store = store.filter(|store| {
        store.check_state(request.state).is_ok() && check_number(&store.licensee.licence, now).is_ok()
    });
    Ok(store.into_iter().chain(listed).take(limit).collect())
}

/// A search, which writes itself as a condition on `{licensees}`.
enum Wanted {
    Licence(u32),
    /// It finds the whole postal area, as many a ZIP code has no dealer. Five digits may also end a licence.
    Zip(u32),
    Text(String),
}

impl From<&str> for Wanted {
    fn from(search: &str) -> Self {
        let is_zip_shaped = search.split(['-', ' ']).next().is_some_and(|start| matches!(start.len(), 5 | 9));
        let zip = Address { zip: search.into(), ..Address::default() }.zip_parts().filter(|_| is_zip_shaped);
        match (Licence::parse(search), zip.and_then(|(zip, _)| zip.parse().ok())) {
            (Some(licence), _) => Self::Licence(licence.key()),
            (_, Some(zip)) => Self::Zip(zip),
            _ => Self::Text(words(search)),
        }
    }
}

impl Param for Wanted {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::Licence(key) => out.verbatim(format_args!("id = {key}")),
            Self::Zip(zip) => {
                out.verbatim(format_args!("zip DIV 100 = {} OR id MOD 100000 = {zip}", zip / 100));
            }
            Self::Text(words) => {
                for word in words.split('-').filter(|word| !word.is_empty()) {
                    out.verbatim("words LIKE ");
                    out.text(&format!("%-{word}%"));
                    out.verbatim(" AND ");
                }
                out.verbatim("TRUE");
                let number = words.replace('-', "").to_uppercase();
                if number.starts_with(|char: char| char.is_ascii_digit()) {
                    out.verbatim(" OR licence LIKE ");
                    out.text(&format!("{number}%"));
                    out.verbatim(" OR id = ");
                    number.parse::<u32>().ok().write(out);
                }
            }
        }
    }
}
