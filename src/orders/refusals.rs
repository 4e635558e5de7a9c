//! A login that is refused while following orders. No purchase order shows it: the news just stops.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    catalog::accounts::Account,
    db::{Db, outbox},
    model::{
        Error, Result, Seconds, UnixTime,
        time::{DAY, HOUR},
    },
};

/// One that is not met again for this long is of a question that is no longer asked.
const FORGOTTEN: Seconds = 2 * DAY;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Refusals {
    /// When each was last met, and the supplier's words.
    by_question: BTreeMap<String, (UnixTime, String)>,
    told_at: UnixTime,
}

/// Records how a question ended. Those that are refused within an hour of each other make one email.
pub async fn note(db: &mut Db, account: &Account, question: &str, failure: Option<&Error>) -> Result<()> {
    let (now, mut refusals) = (db.now(), load(db, account).await?);
    let is_known = refusals.by_question.remove(question).is_some();
    match failure {
        Some(Error::Login(words)) => {
            if !is_known && now - refusals.told_at >= HOUR {
                outbox::alert(db, "Orders cannot be followed", &describe(account, words)).await?;
                refusals.told_at = now;
            }
            refusals.by_question.insert(question.into(), (now, words.clone()));
        }
        None if is_known => {}
        _ => return Ok(()),
    }
    db.remember(&name(account), &refusals).await
}

pub async fn all(db: &mut Db) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for account in Account::all(db).await?.iter().filter(|account| account.terms.enabled) {
        texts
            .extend(load(db, account).await?.by_question.values().map(|(_, words)| describe(account, words)));
    }
    texts.dedup();
    Ok(texts)
}

async fn load(db: &mut Db, account: &Account) -> Result<Refusals> {
    let mut refusals: Refusals = db.recall(&name(account)).await?.unwrap_or_default();
    refusals.by_question.retain(|_, (at, _)| db.now() - *at < FORGOTTEN);
    Ok(refusals)
}

fn name(account: &Account) -> String {
    format!("refusals.{}", account.id)
}

fn describe(account: &Account, words: &str) -> String {
    format!("{} refuses the login, so news of your orders is being missed: {words}.", account.name)
}
