//! For suppliers without a lookup: each finished day's report is the only tracking, and the only proof that an
//! unanswered order arrived.

use std::{collections::BTreeSet, time::Duration};

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{
    Desk,
    inquiry::{Inquiry, patiently},
    outcome, reconcile, refusals,
    state::State,
};
use crate::{
    catalog::accounts::Account,
    db::{Db, outbox},
    model::{
        Deadline, Error, Lane, Parcel, Result, Seconds, UnixTime,
        time::{DAY, HOUR},
    },
    suppliers::DailyReport,
};

/// A report names no items, so more parcels may follow the first. They are watched for this long.
const AFTERMATH: Seconds = 14 * DAY;
const GIVE_UP: Seconds = 60 * DAY;
const RETRIED_FOR: Seconds = 7 * DAY;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    next_day: Option<Date>,
    unread: BTreeSet<Date>,
    not_before: UnixTime,
}

pub async fn read_due(db: &mut Db, desk: &mut Desk<'_>, deadline: Deadline) -> Result<()> {
    for account in Account::all(db).await?.iter().filter(|account| account.terms.enabled) {
        let Some(report) = &account.kind.ordering.daily_report else { continue };
        let lock = format!("reports.{}", account.id);
        if db.try_lock(&lock, Duration::ZERO).await? {
            // The dealer lane shares the buyer lane's login.
            for lane in [Lane::Store, Lane::Buyer] {
                catch_up(db, desk, (account, lane), report, deadline).await?;
            }
            db.unlock(&lock).await?;
        }
    }
    Ok(())
}

async fn catch_up(
    db: &mut Db,
    desk: &mut Desk<'_>,
    (account, lane): (&Account, Lane),
    report: &DailyReport,
    deadline: Deadline,
) -> Result<()> {
    let now = db.now();
    let earliest = "
        SELECT MIN(sent_at) FROM {purchases}
        WHERE supplier = ? AND (login = ? OR login IS NULL) AND sent_at > ?
            AND (sent_at > ? OR state IN ('placed', 'undecided', 'sending'))";
    let Ok(login) =
        desk.channel(account).and_then(|channel| channel.connector.orders().login(lane).map(str::to_owned))
    else {
        return Ok(());
    };
    let earliest: Option<Option<UnixTime>> =
        db.row(earliest, &[&account.name, &login, &(now - GIVE_UP), &(now - AFTERMATH)]).await?;
    let name = format!("report.{}.{lane:?}", account.id);
    let mut cursor: Cursor = db.recall(&name).await?.unwrap_or_default();
    let Some(first_day) = earliest.flatten().and_then(|time| day_of(time, report)) else { return Ok(()) };
    let start = cursor.next_day.map_or(first_day, |next| next.max(first_day));
    let last_ready = day_of(now - report.ready_after, report);
    for day in start.series(1.day()).take_while(|day| Some(*day) <= last_ready) {
        cursor.unread.insert(day);
        cursor.next_day = day.tomorrow().ok();
    }
    if cursor.unread.is_empty() || cursor.not_before > now || deadline.is_half_spent() {
        return Ok(());
    }
    cursor.not_before = now + HOUR;
    db.remember(&name, &cursor).await?;

    for day in cursor.unread.clone() {
        if deadline.is_half_spent() {
            cursor.not_before = 0;
            break;
        }
        let channel = desk.channel(account)?;
        let parcels = patiently(deadline, channel.connector.orders().daily_report(lane, day)).await;
        channel.record(db, &Inquiry::DailyReport { lane, day }.purpose(None)).await?;
        let parcels = parcels.map_err(|error| channel.journal.redact_error(error));
        refusals::note(db, account, &format!("{lane:?}"), parcels.as_ref().err()).await?;
        let is_over = match parcels {
            Ok(parcels) => note_parcels(db, desk, account, parcels).await?,
            Err(error) if error.means_not_delivered() => break,
            // A day that the supplier will not give must not hide the days after it.
            Err(_) => Some(day) < day_of(now - RETRIED_FOR, report),
        };
        cursor.unread.retain(|unread| !(is_over && *unread == day));
    }
    db.remember(&name, &cursor).await
}

/// Returns false if an order was in use, so that the report must be read again.
async fn note_parcels(
    db: &mut Db,
    desk: &mut Desk<'_>,
    account: &Account,
    parcels: Vec<(String, Parcel)>,
) -> Result<bool> {
    for (number, parcel) in parcels {
        let (number, tracking) = (number.to_uppercase(), parcel.tracking.clone());
        let select = "SELECT order_id FROM {purchases} WHERE number = ? AND supplier = ?";
        let Some(order_id) = db.row(select, &[&number, &account.name]).await? else { continue };
        match note_parcel(db, desk, order_id, &number, parcel).await {
            Ok(()) => {}
            Err(Error::Busy(_)) => return Ok(false),
            Err(error) => {
                let body = format!(
                    "Order {order_id}: parcel {tracking} has shipped, but was not recorded ({error})."
                );
                outbox::alert(db, "An order needs you", &body).await?;
            }
        }
    }
    Ok(true)
}

async fn note_parcel(
    db: &mut Db,
    desk: &mut Desk<'_>,
    order_id: u64,
    number: &str,
    parcel: Parcel,
) -> Result<()> {
    desk.change(db, order_id, async |_, case| {
        let now = case.now();
        let purchase = case.purchase(number)?;
        if purchase.state.is_in_doubt() || purchase.state.is_unsent() {
            outcome::placed(purchase, now, "the supplier's shipment report shows it.".into());
            purchase.unconfirmed = purchase.lines.iter().map(|line| line.units).sum::<u32>() > 1;
        }
        purchase.doubled |= matches!(purchase.state, State::Refused | State::Dropped);
        purchase.add_parcel(parcel);
        if !purchase.unconfirmed {
            reconcile::all_shipped(purchase, now);
        }
        Ok(())
    })
    .await
}

fn day_of(time: UnixTime, report: &DailyReport) -> Option<Date> {
    Some(TimeZone::get(report.zone).ok()?.to_datetime(Timestamp::from_second(time).ok()?).date())
}
