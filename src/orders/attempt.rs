//! One attempt to send a purchase order.

use std::time::{Duration, Instant};

use super::{Desk, case::consignment, inquiry::patiently, outcome, purchase::Purchase, state::State};
use crate::{
    audit::{self, Purpose},
    catalog::accounts::Account,
    db::Db,
    model::{Deadline, Error, Order, Result, Seconds, time::MINUTE},
    suppliers::{Consignment, Placement},
};

/// Far longer than any attempt. Past it, the worker is taken for dead.
const LEASE: Seconds = 5 * MINUTE;

/// A worker that finds this much time gone since it read the order was frozen, and does not send.
const FRESH: Duration = Duration::from_secs(10);

const NOTING_TRIES: u32 = 4;

pub struct Attempt {
    pub account: Account,
    order_id: u64,
    pub consignment: Consignment,
    count: u32,
    /// Its row in the audit log, which stays if this process dies.
    placeholder: u64,
    claimed: Instant,
}

impl Attempt {
    /// Call in the transaction that read the order.
    pub async fn claim(
        db: &mut Db,
        desk: &mut Desk<'_>,
        account: &Account,
        order: &Order,
        purchase: &mut Purchase,
    ) -> Result<Self> {
        let (now, consignment) = (db.now(), consignment(desk.site, order, purchase)?);
        let sending = &mut purchase.sending;
        sending.login = Some(desk.channel(account)?.connector.orders().login(purchase.lane)?.to_owned());
        (sending.attempts, sending.last_at, sending.ended) = (sending.attempts + 1, Some(now), false);
        sending.destination = outcome::destination(order, purchase.lane);
        (purchase.state, purchase.due_at) = (State::Sending, Some(now + LEASE));
        purchase.is_precaution = false;
        let what = format!("{}: {}", purchase.number, purchase.contents());
        Ok(Self {
            account: account.clone(),
            order_id: order.id,
            consignment,
            count: purchase.sending.attempts,
            placeholder: audit::log::reserve(db, &account.name, order.id, &what).await?,
            claimed: Instant::now(),
        })
    }

    /// Sends, and records what came of it. Returns whether the supplier answered.
    pub async fn make(self, db: &mut Db, desk: &mut Desk<'_>, deadline: Deadline) -> Result<bool> {
        let channel = desk.channel(&self.account)?;
        channel.pacer.set_urgent(true);
        let result = match channel.pacer.reserve(FRESH.min(deadline.remaining() / 2)).await {
            Err(error) => Err(error),
            Ok(()) if self.claimed.elapsed() > FRESH => {
                Err(Error::Unreachable("the process was held up before it could send".into()))
            }
            Ok(()) => patiently(deadline, channel.connector.orders().place(&self.consignment)).await,
        };
        channel.pacer.release().await;
        let result = match result {
            Ok(Placement::Refused(reason)) => Ok(Placement::Refused(channel.journal.redact(&reason))),
            other => other.map_err(|error| channel.journal.redact_error(error)),
        };
        let noted = self.note(db, desk, &result).await;
        let purpose = Purpose { order_id: Some(self.order_id), ..Purpose::default() };
        desk.channel(&self.account)?.record(db, &purpose).await?;
        db.delete_by_id("{audit}", &[self.placeholder]).await?;
        noted.map(|()| result.is_ok())
    }

    /// The answer exists nowhere else, so it is worth a new connection, and waiting for the order's lock again.
    async fn note(&self, db: &mut Db, desk: &mut Desk<'_>, result: &Result<Placement>) -> Result<()> {
        let mut tries = 0;
        loop {
            db.revive().await?;
            let noted = desk.change(db, self.order_id, async |_, case| {
                let now = case.now();
                let purchase = case.purchase(&self.consignment.number)?;
                outcome::ended(purchase, Some(&self.account), self.count, result.clone(), now);
                Ok(())
            });
            tries += 1;
            match noted.await {
                Err(Error::Busy(_)) if tries < NOTING_TRIES => {}
                noted => return noted,
            }
        }
    }
}
