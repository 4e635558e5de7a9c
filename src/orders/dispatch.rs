//! Works through the orders that are due. No lock is held while a supplier is being called.

use std::collections::HashSet;

use serde::Serialize;

use super::{
    Desk, Site, attempt::Attempt, case::Case, count::Count, fault, intake, lookup::Lookup, outcome, polls,
    reconcile, reports, review::review, state::State, transfers,
};
use crate::{
    catalog::{
        accounts::{Account, Vault},
        listings::publish,
    },
    db::Db,
    model::{
        Deadline, Error, Licence, Result,
        time::{HOUR, MINUTE},
    },
};

#[derive(Default, Serialize)]
pub struct Report {
    reviewed: usize,
    /// Attempts to send, whatever came of them.
    sent: usize,
    looked_up: usize,
    /// This site is taken for a copy, and nothing was done.
    paused: bool,
    /// False if time ran out with orders still due.
    done: bool,
}

/// A call to make once the transaction that claimed it has committed.
enum Errand {
    AskAboutDealer(Licence),
    Count(Box<Count>),
    Send(Box<Attempt>),
    LookUp(Box<Lookup>),
}

pub async fn dispatch(db: &mut Db, vault: &Vault, site: &Site, deadline: Deadline) -> Result<Report> {
    let Some(mut desk) = Desk::open(db, vault, site).await? else {
        return Ok(Report { paused: true, done: true, ..Report::default() });
    };
    if let Some(shop) = &desk.shop {
        publish::publish(db, deadline.share(0.2)).await?;
        match intake::notice_changes(db, shop, &site.paid_statuses).await {
            Ok(()) | Err(Error::Busy(_)) => {}
            Err(error) => return Err(error),
        }
    }
    let mut report = Report::default();
    // Suppliers that have failed in this call. Their other orders wait a minute, rather than use up the budget.
    let mut down = HashSet::new();
    // Stopping at half leaves any call that has begun time to end by itself.
    while !deadline.is_half_spent() {
        let mut taken = None;
        let claimed = db.transaction(async |db| {
            taken = longest_due(db).await?;
            let Some(id) = taken else { return Ok(None) };
            review_and_claim(db, &mut desk, id, &down).await
        });
        let claimed = claimed.await;
        let Some(id) = taken else {
            claimed?;
            reports::read_due(db, &mut desk, deadline).await?;
            polls::poll_due(db, &mut desk, deadline).await?;
            return Ok(Report { done: true, ..report });
        };
        report.reviewed += 1;
        let worked = async {
            let (account, answered) = match claimed? {
                None => return Ok(()),
                Some(Errand::AskAboutDealer(licence)) => {
                    transfers::ask(db, vault, &licence, deadline).await?;
                    return desk.change(db, id, async |_, _| Ok(())).await;
                }
                Some(Errand::Count(count)) => return count.make(db, &mut desk, deadline).await,
                Some(Errand::Send(attempt)) => {
                    report.sent += 1;
                    (attempt.account.name.clone(), attempt.make(db, &mut desk, deadline).await?)
                }
                Some(Errand::LookUp(lookup)) => {
                    report.looked_up += 1;
                    (lookup.account.name.clone(), lookup.make(db, &mut desk, deadline).await?)
                }
            };
            down.extend(Some(account).filter(|_| !answered));
            Ok(())
        };
        if let Err(error) = worked.await {
            // If this fails too, the fault is the database's and not the order's.
            fault::put_off(db, id, &error).await.map_err(|_| error)?;
        }
    }
    Ok(report)
}

async fn longest_due(db: &mut Db) -> Result<Option<u64>> {
    let select =
        "SELECT id FROM {orders} WHERE review_at <= ? ORDER BY review_at LIMIT 1 FOR UPDATE SKIP LOCKED";
    db.row(select, &[&db.now()]).await
}

async fn review_and_claim(
    db: &mut Db,
    desk: &mut Desk<'_>,
    id: u64,
    down: &HashSet<String>,
) -> Result<Option<Errand>> {
    let mut case = Case::lock(db, desk, id).await?;
    review(db, desk, &mut case).await?;
    let (now, mut errand) = (case.now(), None);
    if let Some(licence) = unvetted_dealer(&case) {
        // The order stays due, so it is put off in case this process dies asking.
        case.save(db).await?;
        db.execute("UPDATE {orders} SET review_at = ? WHERE id = ?", &[&(now + MINUTE), &id]).await?;
        return Ok(Some(Errand::AskAboutDealer(licence)));
    }
    for purchase in case.purchases.iter_mut().filter(|purchase| purchase.due_at.is_some_and(|due| due <= now))
    {
        let account = purchase.account(&case.policy);
        let reopens = account.and_then(|account| (account.kind.ordering.closed_until)(now));
        match account {
            Some(account) if down.contains(&account.name) || reopens.is_some() => {
                // Time in which the supplier cannot be asked does not count as time in which it was not found.
                purchase.sending.unfound_since = purchase.sending.unfound_since.filter(|_| reopens.is_none());
                purchase.sending.not_before = reopens.unwrap_or(now + MINUTE);
                purchase.due_at = Some(purchase.sending.not_before);
            }
            // PHP comes for it.
            Some(account) if purchase.state == State::Queued && account.kind.ordering.by_email => {
                purchase.due_at = None;
            }
            Some(account) if purchase.state == State::Queued => {
                errand = Some(match Count::claim(account, purchase, now) {
                    Some(count) => Errand::Count(Box::new(count)),
                    None => Errand::Send(Box::new(
                        Attempt::claim(db, desk, account, &case.order, purchase).await?,
                    )),
                });
                break;
            }
            Some(account) if account.terms.enabled && account.kind.ordering.lookup_wait.is_some() => {
                errand = Some(Errand::LookUp(Box::new(Lookup::claim(account, purchase, now))));
                break;
            }
            _ if purchase.state == State::Unknown => {
                outcome::unknown(
                    purchase,
                    None,
                    now,
                    "the supplier is switched off, so it cannot be looked up",
                    false,
                );
                case.review_at = Some(now);
            }
            // There is no one to ask, but it may become overdue.
            _ => purchase.due_at = reconcile::is_tracked(purchase, now).then_some(now + 12 * HOUR),
        }
    }
    case.save(db).await.map(|()| errand)
}

/// The order's dealer, if something is about to be sent to them that a supplier could still warn against.
fn unvetted_dealer(case: &Case) -> Option<Licence> {
    let is_open = |account: &Account| (account.kind.ordering.closed_until)(case.now()).is_none();
    let is_pending = case.purchases.iter().any(|it| it.state.is_unsent() && it.is_regulated());
    let can_ask = case.clearance.transfers.unasked(&case.policy.accounts).any(is_open);
    case.clearance.outside_dealer().filter(|_| is_pending && can_ask).cloned()
}
