//! Live stock from a supplier that is asked a style at a time, and never answered from memory.
//!
//! Such a supplier takes an order without saying how much of it can be filled. A checkout has time for a style or
//! two, so each line is counted again before it is sent.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use super::{
    Desk,
    inquiry::{Inquiry, patiently},
    purchase::Purchase,
    state::State,
};
use crate::{
    catalog::accounts::{Account, Channel},
    db::Db,
    model::{Deadline, Part, Result, Row, Seconds, UnixTime, time::MINUTE},
    suppliers::Role,
};

/// How long an order's counts stand after the last of them.
const FRESH: Seconds = 10 * MINUTE;

/// A checkout does not begin a call that would be cut off at once.
const SHORTEST_CALL: Duration = Duration::from_millis(150);

/// One style's stock.
#[derive(Default)]
pub struct Counted(Vec<Row>);

impl Counted {
    /// `None` is unknown, which blocks nothing.
    pub fn units(&self, part: &Part) -> Option<u32> {
        let ids = self.0.iter().map(|row| row.sku.as_str());
        let spelling = &self.0.get(Part::position(ids, &part.id)?)?.sku;
        let rows = self.0.iter().filter(|row| row.sku == *spelling);
        rows.filter_map(|row| row.figures.quantity).reduce(u32::saturating_add)
    }
}

pub async fn count(channel: &mut Channel<'_>, style: &str, now: UnixTime) -> Result<Counted> {
    match channel.connector.crawler().filter(|crawler| crawler.serves(Role::Stock)) {
        Some(crawler) => Ok(Counted(crawler.read(Role::Stock, style, "", now).await?.rows)),
        None => Ok(Counted::default()),
    }
}

/// Counts as many styles as there are turns for, and adds their SKUs' quantities to `found`.
pub async fn for_checkout(
    channel: &mut Channel<'_>,
    parts: &[(&str, &Part)],
    styles: &BTreeSet<String>,
    found: &mut Vec<(String, u32)>,
    (now, deadline): (UnixTime, Deadline),
) -> Result<()> {
    channel.pacer.set_urgent(true);
    for (asked, style) in styles.iter().enumerate() {
        let patience = deadline.remaining().saturating_sub(SHORTEST_CALL);
        if (asked > 0 && channel.pacer.gap() > patience) || channel.pacer.reserve(patience).await.is_err() {
            break;
        }
        let counted = tokio::time::timeout(deadline.remaining(), count(channel, style, now)).await;
        channel.pacer.release().await;
        let Ok(counted) = counted else { break };
        let counted = counted
            .or_else(|error| if error.means_not_delivered() { Err(error) } else { Ok(Counted::default()) })?;
        let of_style = parts.iter().filter(|(_, part)| part.style == *style);
        found.extend(of_style.filter_map(|(sku, part)| Some(((*sku).to_owned(), counted.units(part)?))));
    }
    Ok(())
}

/// The count of one style of a purchase order that is about to be sent.
pub struct Count {
    account: Account,
    order_id: u64,
    number: String,
    style: String,
}

impl Count {
    /// `None` once every line has been counted. A number that has been sent before keeps the lines that it had.
    pub fn claim(account: &Account, purchase: &mut Purchase, now: UnixTime) -> Option<Self> {
        if purchase.lines.iter().filter_map(|line| line.counted_at).all(|at| now - at > FRESH) {
            purchase.lines.iter_mut().for_each(|line| line.counted_at = None);
        }
        let mut lines = purchase.lines.iter().filter(|line| line.units > 0 && !purchase.sending.resent);
        let uncounted = lines.find(|line| line.part.is_some() && line.counted_at.is_none())?;
        let style = uncounted.part.as_ref()?.style.clone();
        purchase.sending.not_before = now + MINUTE;
        purchase.due_at = Some(purchase.sending.not_before);
        Some(Self {
            account: account.clone(),
            order_id: purchase.order_id,
            number: purchase.number.clone(),
            style,
        })
    }

    /// A count that fails holds up no order.
    pub async fn make(self, db: &mut Db, desk: &mut Desk<'_>, deadline: Deadline) -> Result<()> {
        let channel = desk.channel(&self.account)?;
        channel.pacer.set_urgent(true);
        let counted = patiently(deadline, count(channel, &self.style, db.now())).await.unwrap_or_default();
        let inquiry = Inquiry::Count { styles: [self.style.clone()].into() };
        channel.record(db, &inquiry.purpose(Some(self.order_id))).await?;
        desk.change(db, self.order_id, async |_, case| {
            let now = case.now();
            let purchase = case.purchase(&self.number)?;
            if purchase.state == State::Queued {
                purchase.sending.not_before = 0;
                take_off_shortfall(purchase, &self.style, &counted, now);
            }
            Ok(())
        })
        .await
    }
}

/// What the supplier lacks is routed again. So is what is left, if that is under their minimum.
fn take_off_shortfall(purchase: &mut Purchase, style: &str, counted: &Counted, now: UnixTime) {
    let (asked, mut left) = (purchase.contents(), HashMap::new());
    for line in &mut purchase.lines {
        let Some(part) = line.part.as_ref().filter(|part| part.style == style) else { continue };
        line.counted_at = Some(now);
        let Some(units) = counted.units(part) else { continue };
        let left =
            left.entry(line.sku.clone()).or_insert(if units < part.breaks.minimum() { 0 } else { units });
        let units = line.units.min(*left);
        (line.declined, line.units, *left) = (line.declined || units < line.units, units, *left - units);
    }
    let (name, kept) = (purchase.supplier().unwrap_or_default().to_owned(), purchase.contents());
    if kept.is_empty() {
        purchase.problem = format!("{name} has run out of {asked}.");
        purchase.close(State::Dropped, now, purchase.problem.clone());
    } else if kept != asked {
        purchase.problem = format!("{name} has only {kept} of {asked}.");
        purchase.log(now, purchase.problem.clone());
    }
}
