//! Asking a supplier after one purchase order.

use super::{
    Desk,
    inquiry::{Inquiry, patiently},
    purchase::Purchase,
    reconcile::{self, Informant},
    refusals,
    state::State,
};
use crate::{
    catalog::accounts::Account,
    db::Db,
    model::{Deadline, Error, Lane, Result, UnixTime},
    suppliers::{Found, Topic},
};

pub struct Lookup {
    pub account: Account,
    order_id: u64,
    number: String,
    lane: Lane,
    login: Option<String>,
    attempts: u32,
    is_urgent: bool,
}

impl Lookup {
    pub fn claim(account: &Account, purchase: &mut Purchase, now: UnixTime) -> Self {
        purchase.due_at = reconcile::next_lookup(purchase, account, now);
        Self {
            account: account.clone(),
            order_id: purchase.order_id,
            number: purchase.number.clone(),
            lane: purchase.lane,
            login: purchase.sending.login.clone(),
            attempts: purchase.sending.attempts,
            is_urgent: purchase.state == State::Unknown,
        }
    }

    /// Asks, and records what the answer means. Returns whether the supplier answered.
    pub async fn make(self, db: &mut Db, desk: &mut Desk<'_>, deadline: Deadline) -> Result<bool> {
        let answer = self.ask(desk, deadline).await;
        let mut has_shipments = false;
        if let Ok(channel) = desk.channel(&self.account) {
            has_shipments = channel.connector.orders().poll_spacing(Topic::Shipments).is_some();
            let inquiry = Inquiry::LookUp { lane: self.lane, number: self.number.clone() };
            channel.record(db, &inquiry.purpose(Some(self.order_id))).await?;
        }
        // A polled supplier's refusal is met by its polls.
        if !self.account.kind.ordering.is_polled {
            refusals::note(db, &self.account, &format!("{:?}", self.lane), answer.as_ref().err()).await?;
        }
        let answered = matches!(answer, Ok(_) | Err(Error::Input(_)));
        desk.change(db, self.order_id, async |db, case| {
            let proof = "SELECT 1 FROM {purchases} WHERE supplier = ? AND login = ? AND found LIMIT 1";
            let is_proven = matches!(answer, Ok(None))
                && db.row::<u8>(proof, &[&self.account.name, &self.login]).await?.is_some();
            let now = case.now();
            let purchase = case.purchase(&self.number)?;
            // An answer from before the latest attempt says nothing about that attempt.
            if purchase.sending.attempts == self.attempts {
                let informant = Informant { account: &self.account, is_proven, has_shipments };
                reconcile::looked_up(purchase, &informant, answer, now);
            }
            Ok(answered)
        })
        .await
    }

    async fn ask(&self, desk: &mut Desk<'_>, deadline: Deadline) -> Result<Option<Found>> {
        let channel = desk.channel(&self.account)?;
        channel.pacer.set_urgent(self.is_urgent);
        let orders = channel.connector.orders();
        let current = orders.login(self.lane)?;
        if self.login.as_ref().is_some_and(|login| login != current) {
            // Another login would not see the order, and would wrongly say that there is none.
            return Err(Error::Input("the login has changed since it was sent".into()));
        }
        let answer = patiently(deadline, orders.look_up(self.lane, &self.number)).await;
        answer.map_err(|error| channel.journal.redact_error(error))
    }
}
