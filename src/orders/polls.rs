//! Hourly news of an account's orders: one changed-since query for each topic, or failing that one for each order.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Desk,
    inquiry::{Inquiry, patiently},
    invoices, outcome,
    purchase::Purchase,
    reconcile::{self, TRACKING_ENDS},
    refusals,
    state::State,
};
use crate::{
    audit::Purpose,
    catalog::accounts::Account,
    db::Db,
    model::{
        Deadline, Error, Result, Seconds, UnixTime,
        time::{DAY, HOUR},
    },
    suppliers::{News, Scope, Stage, Topic},
};

/// A little short, so that the tick an hour from now is not just too early.
const PERIOD: Seconds = HOUR - 30;

/// A supplier may take our UTC for their own zone. Hearing something twice changes nothing.
const OVERLAP: Seconds = DAY;

/// Some suppliers refuse to look further back.
const LOOK_BACK: Seconds = 7 * DAY - HOUR;

/// How long late parcels and invoices are watched for, on an order that is done.
const AFTERMATH: Seconds = 30 * DAY;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    /// All that happened before this has been heard.
    heard_to: UnixTime,
    /// When the round began, and the orders that it has yet to ask about.
    began: UnixTime,
    unasked: Vec<String>,
    not_before: UnixTime,
    /// The supplier has said that it has no changed-since query.
    by_order_until: UnixTime,
}

struct Poll<'a> {
    account: &'a Account,
    topic: Topic,
    /// Whether parcels are a topic of their own, which a finished order should wait for.
    has_shipments: bool,
    deadline: Deadline,
}

pub async fn poll_due(db: &mut Db, desk: &mut Desk<'_>, deadline: Deadline) -> Result<()> {
    for account in Account::all(db).await?.iter().filter(|it| it.terms.enabled && it.kind.ordering.is_polled)
    {
        let Ok(channel) = desk.channel(account) else { continue };
        channel.pacer.set_urgent(false);
        let orders = channel.connector.orders();
        let has_shipments = orders.poll_spacing(Topic::Shipments).is_some();
        // The status comes first, because its quantities outrank a shipment notice that says "complete".
        let topics =
            [Topic::Status, Topic::Shipments, Topic::Invoices].map(|it| Some((it, orders.poll_spacing(it)?)));
        let lock = format!("polls.{}", account.id);
        if db.try_lock(&lock, Duration::ZERO).await? {
            for (topic, spacing) in topics.into_iter().flatten() {
                Poll { account, topic, has_shipments, deadline }.run(db, desk, spacing).await?;
            }
            db.unlock(&lock).await?;
        }
    }
    Ok(())
}

impl Poll<'_> {
    async fn run(&self, db: &mut Db, desk: &mut Desk<'_>, spacing: Seconds) -> Result<()> {
        let (now, name) = (db.now(), format!("poll.{}.{:?}", self.account.id, self.topic));
        let mut cursor: Cursor = db.recall(&name).await?.unwrap_or_default();
        if cursor.not_before > now || self.deadline.is_half_spent() {
            return Ok(());
        }
        // Stored first, so that a reply which kills us is not asked for again each minute.
        cursor.not_before = now + spacing.max(PERIOD);
        db.remember(&name, &cursor).await?;
        if cursor.unasked.is_empty() && !self.begin_round(db, desk, &mut cursor).await? {
            return Ok(());
        }
        while let Some(number) = cursor.unasked.last() {
            if self.deadline.is_half_spent() {
                cursor.not_before = now;
                break;
            }
            match self.ask(db, desk, Scope::Order(number.clone())).await? {
                Err(error) if error.means_not_delivered() => break,
                // An order that the supplier cannot answer for must not hide the others.
                _ => cursor.unasked.pop(),
            };
        }
        if cursor.unasked.is_empty() {
            cursor.heard_to = cursor.began;
        }
        db.remember(&name, &cursor).await
    }

    /// Asks for everything at once if it can, and otherwise lists the orders to ask about. Returns false if the
    /// round must begin again later.
    async fn begin_round(&self, db: &mut Db, desk: &mut Desk<'_>, cursor: &mut Cursor) -> Result<bool> {
        let now = db.now();
        let watched = "
            supplier = ? AND sent_at > ? AND state NOT IN ('waiting', 'queued', 'refused', 'cancelled')
            AND (state NOT IN ('done', 'dropped') OR sent_at > ? OR JSON_EXTRACT(body, '$.unchecked_until') > ?)";
        let (oldest, oldest_done) = (now - TRACKING_ENDS, now - AFTERMATH);
        let watched = Purchase::load(db, watched, &[&self.account.name, &oldest, &oldest_done, &now]).await?;
        cursor.began = now;
        let Some(first) = watched.iter().map(|purchase| purchase.created_at).min() else { return Ok(true) };
        let since = cursor.heard_to.max(first) - OVERLAP;
        if cursor.by_order_until <= now && now - since < LOOK_BACK {
            match self.ask(db, desk, Scope::Since(since)).await? {
                Ok(true) => return Ok(true),
                Ok(false) => cursor.by_order_until = now + 7 * DAY,
                Err(error) if error.means_not_delivered() => return Ok(false),
                Err(_) => {}
            }
        }
        cursor.unasked =
            watched.into_iter().filter(|it| self.is_awaited(it, now)).map(|it| it.number).collect();
        Ok(true)
    }

    /// Whether it is worth a call of its own.
    fn is_awaited(&self, purchase: &Purchase, now: UnixTime) -> bool {
        let is_placed = purchase.state == State::Placed;
        match self.topic {
            Topic::Status => is_placed || reconcile::is_unchecked(purchase, now),
            Topic::Shipments => is_placed || (purchase.shipped_at.is_some() && purchase.parcels.is_empty()),
            Topic::Invoices if is_placed => !purchase.parcels.is_empty(),
            Topic::Invoices => {
                purchase.state.is_bought() && (purchase.invoices.is_empty() || purchase.needs_owner())
            }
        }
    }

    /// The inner result is the supplier's: whether it can be asked in that way.
    async fn ask(&self, db: &mut Db, desk: &mut Desk<'_>, scope: Scope) -> Result<Result<bool>> {
        let channel = desk.channel(self.account)?;
        let answer = patiently(self.deadline, channel.connector.orders().news(self.topic, &scope)).await;
        channel.record(db, &Inquiry::News { topic: self.topic, scope }.purpose(None)).await?;
        let answer = answer.map_err(|error| channel.journal.redact_error(error));
        refusals::note(db, self.account, &format!("{:?}", self.topic), answer.as_ref().err()).await?;
        let mut by_number: BTreeMap<String, Vec<News>> = BTreeMap::new();
        match answer {
            Ok(Some(news)) => {
                for (number, piece) in news {
                    by_number.entry(number.to_uppercase()).or_default().push(piece);
                }
            }
            other => return Ok(other.map(|_| false)),
        }
        let numbers: Vec<&String> = by_number.keys().collect();
        let ours =
            Purchase::load(db, "supplier = ? AND number IN (?)", &[&self.account.name, &numbers]).await?;
        let mut result = Ok(true);
        for known in ours {
            let (news, now) = (by_number.remove(&known.number).unwrap_or_default(), db.now());
            let mut heard = known.clone();
            self.hear(&mut heard, &news, now);
            if heard == known {
                continue;
            }
            let voided = self.voided_invoices(db, desk, &heard).await?;
            let noted = desk.change(db, known.order_id, async |_, case| {
                let purchase = case.purchase(&known.number)?;
                self.hear(purchase, &news, now);
                invoices::void(purchase, &voided, now);
                Ok(())
            });
            match noted.await {
                Err(error @ Error::Database(_)) => return Err(error),
                // The overlap brings it round again.
                Err(error) => result = Err(error),
                Ok(()) => {}
            }
        }
        Ok(result)
    }

    /// Asked only where it could explain a difference. Without an answer, the owner is shown that difference.
    async fn voided_invoices(
        &self,
        db: &mut Db,
        desk: &mut Desk<'_>,
        purchase: &Purchase,
    ) -> Result<Vec<String>> {
        if self.topic != Topic::Invoices || !invoices::may_be_rebilled(purchase) {
            return Ok(Vec::new());
        }
        let channel = desk.channel(self.account)?;
        let answer =
            patiently(self.deadline, channel.connector.orders().voided_invoices(&purchase.number)).await;
        let purpose = Purpose { order_id: Some(purchase.order_id), ..Purpose::default() };
        channel.record(db, &purpose).await.map(|_| answer.unwrap_or_default())
    }

    fn hear(&self, purchase: &mut Purchase, news: &[News], now: UnixTime) {
        for piece in news {
            // The owner may have rerouted it because the supplier cancelled or lost it.
            let is_alive = !matches!(piece, News::Status(found) if found.stage != Stage::Shipped);
            purchase.doubled |= is_alive && matches!(purchase.state, State::Refused | State::Dropped);
            match piece {
                News::Status(found) => reconcile::found_it(purchase, found, self.has_shipments, now),
                News::Shipment { parcels, is_all } => {
                    adopt(purchase, "shipment notice", now);
                    parcels.iter().cloned().for_each(|parcel| purchase.add_parcel(parcel));
                    if (*is_all && !purchase.was_short)
                        || (purchase.shipped_at.is_some() && !parcels.is_empty())
                    {
                        reconcile::all_shipped(purchase, now);
                    }
                }
                News::Invoice(invoice) => {
                    adopt(purchase, "invoice", now);
                    invoices::add(purchase, invoice.clone(), now);
                }
            }
        }
    }
}

fn adopt(purchase: &mut Purchase, proof: &str, now: UnixTime) {
    purchase.is_unseen = false;
    if purchase.state.is_in_doubt() || purchase.state.is_unsent() {
        outcome::placed(purchase, now, format!("the supplier's {proof} shows it."));
    }
}
