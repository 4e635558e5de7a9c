//! Purchase orders that go by email. Only PHP can send one, so an attempt is claimed in one call and ended in
//! another. If the second never comes, the lease runs out and the owner decides, as for any unknown outcome.

use serde::Serialize;

use super::{
    Desk, Site,
    attempt::Attempt,
    case::{self, Case},
    outcome, paused,
    purchase::Purchase,
    review::review,
    state::State,
};
use crate::{
    audit::{self, Outcome},
    catalog::accounts::{Account, Vault},
    db::Db,
    model::{Error, Result},
    suppliers::{Email, Placement},
};

#[derive(Serialize)]
pub struct Claim {
    number: String,
    #[serde(flatten)]
    email: Email,
}

/// The next email that is due, if any is.
pub async fn claim(db: &mut Db, vault: &Vault, site: &Site) -> Result<Option<Claim>> {
    let accounts = Account::all(db).await?;
    let by_email: Vec<&String> = accounts
        .iter()
        .filter(|account| account.kind.ordering.by_email)
        .map(|account| &account.name)
        .collect();
    let mut queued = Purchase::load(db, "state = 'queued' AND supplier IN (?)", &[&by_email]).await?;
    queued.retain(|purchase| purchase.due_at <= Some(db.now()));
    if queued.is_empty() {
        return Ok(None);
    }
    let Some(mut desk) = Desk::open(db, vault, site).await? else { return Ok(None) };
    for purchase in queued {
        if let Some(claim) = db.transaction(async |db| claim_one(db, &mut desk, &purchase).await).await? {
            return Ok(Some(claim));
        }
    }
    Ok(None)
}

async fn claim_one(db: &mut Db, desk: &mut Desk<'_>, seen: &Purchase) -> Result<Option<Claim>> {
    let mut case = Case::lock(db, desk, seen.order_id).await?;
    review(db, desk, &mut case).await?;
    let (now, mut claim) = (case.now(), None);
    let is_due =
        |it: &&mut Purchase| it.number == seen.number && it.state == State::Queued && it.due_at <= Some(now);
    if let Some(purchase) = case.purchases.iter_mut().find(is_due)
        && let Some(account) = seen.account(&case.policy)
    {
        let attempt = Attempt::claim(db, desk, account, &case.order, purchase).await?;
        let email = desk.channel(account)?.connector.orders().email(&attempt.consignment)?;
        audit::log::describe_email(
            db,
            seen.order_id,
            &seen.number,
            &format!("To: {}\n\n{}", email.to, email.csv),
        )
        .await?;
        claim = Some(Claim { number: seen.number.clone(), email });
    }
    case.save(db).await.map(|()| claim)
}

/// A mailer that reports a failure may still have delivered, so that is an unknown outcome too.
pub async fn finish(db: &mut Db, vault: &Vault, site: &Site, number: &str, sent: bool) -> Result<()> {
    let mut desk = Desk::open(db, vault, site).await?.ok_or_else(paused)?;
    let claimed = Purchase::load(db, "number = ? AND sent_at IS NOT NULL", &[&number])
        .await?
        .pop()
        .ok_or_else(|| case::unknown(number))?;
    desk.change(db, claimed.order_id, async |db, case| {
        let now = case.now();
        let purchase = case.purchase(number)?;
        let accepted =
            Placement::Accepted { reference: number.into(), filled: purchase.units_by_sku(), hold: None };
        let result = if sent {
            Ok(accepted)
        } else {
            Err(Error::Supplier("WordPress could not confirm the email".into()))
        };
        outcome::ended(purchase, None, purchase.sending.attempts, result, now);
        audit::log::end_email(db, claimed.order_id, number, if sent { Outcome::Ok } else { Outcome::Failed })
            .await
    })
    .await
}
