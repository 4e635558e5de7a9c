//! How each service has performed, and what its status lookups have saved.

use mysql_async::prelude::FromRow;
use rust_decimal::Decimal;
use serde::Serialize;

use super::log::Filter;
use crate::{
    db::Db,
    model::{Money, Result, time::DAY},
};

#[derive(Serialize)]
pub struct Report {
    services: Vec<Service>,
    /// Counted once for each order and day: no one would look an order up every hour.
    status_lookups: u64,
    minutes_saved: u64,
    money_saved: Money,
}

#[derive(FromRow, Serialize)]
struct Service {
    supplier: String,
    operation: String,
    calls: u64,
    success_percent: f64,
    median_ms: u32,
    p95_ms: u32,
}

pub async fn report(db: &mut Db, filter: &Filter, lookup_minutes: u32, hourly_rate: Money) -> Result<Report> {
    let services = "
        SELECT supplier, operation, COUNT(*) AS calls, ROUND(100 * AVG(outcome = 'ok'), 1) AS success_percent,
               MIN(IF(place >= 0.5, duration_ms, NULL)) AS median_ms,
               MIN(IF(place >= 0.95, duration_ms, NULL)) AS p95_ms
        FROM (
            SELECT supplier, operation, outcome, duration_ms,
                   CUME_DIST() OVER (PARTITION BY supplier, operation ORDER BY duration_ms) AS place
            FROM {audit}
            WHERE ?
        ) AS ranked
        GROUP BY supplier, operation
        ORDER BY supplier, operation";
    let services = db.rows(services, &[filter]).await?;
    let lookups = "
        SELECT COUNT(DISTINCT supplier, COALESCE(order_id, 0), at DIV ?)
        FROM {audit}
        WHERE is_status AND outcome = 'ok' AND ?";
    let status_lookups: u64 = db.row(lookups, &[&DAY, filter]).await?.unwrap_or(0);
    let minutes_saved = status_lookups * u64::from(lookup_minutes);
    let money_saved =
        Money::new((hourly_rate.amount() * Decimal::from(minutes_saved) / Decimal::from(60)).round_dp(2));
    Ok(Report { services, status_lookups, minutes_saved, money_saved })
}
