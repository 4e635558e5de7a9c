//! Reading, pruning and erasing the log.

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::{
    db::{Db, Param, Writer},
    model::{Error, Page, Result, UnixTime},
};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    supplier: Option<String>,
    operation: Option<String>,
    outcome: Option<String>,
    order: Option<u64>,
    since: Option<UnixTime>,
    until: Option<UnixTime>,
    /// Milliseconds.
    slower_than: Option<u32>,
    /// Text in the request or the response.
    contains: Option<String>,
}

/// The filter as a condition on `{audit}`.
impl Param for Filter {
    fn write(&self, out: &mut Writer) {
        let conditions: [(&str, Option<&dyn Param>, &str); 8] = [
            ("supplier = ", given(self.supplier.as_ref()), ""),
            ("operation = ", given(self.operation.as_ref()), ""),
            ("outcome = ", given(self.outcome.as_ref()), ""),
            ("order_id = ", given(self.order.as_ref()), ""),
            ("at >= ", given(self.since.as_ref()), ""),
            ("at < ", given(self.until.as_ref()), ""),
            ("duration_ms > ", given(self.slower_than.as_ref()), ""),
            ("INSTR(CONCAT(request, response), ", given(self.contains.as_ref()), ")"),
        ];
        out.verbatim("TRUE");
        for (before, value, after) in conditions {
            if let Some(value) = value {
                out.verbatim(format_args!(" AND {before}"));
                value.write(out);
                out.verbatim(after);
            }
        }
    }
}

fn given(value: Option<&impl Param>) -> Option<&dyn Param> {
    value.map(|value| value as &dyn Param)
}

#[derive(FromRow, Serialize)]
pub struct Summary {
    id: u64,
    at: UnixTime,
    supplier: String,
    operation: String,
    outcome: String,
    duration_ms: u32,
    order_id: Option<u64>,
}

#[derive(FromRow, Serialize)]
pub struct Detail {
    id: u64,
    at: UnixTime,
    pub supplier: String,
    operation: String,
    outcome: String,
    duration_ms: u32,
    pub order_id: Option<u64>,
    #[serde(skip)]
    pub inquiry: Option<String>,
    request: String,
    response: String,
}

/// Newest first.
pub async fn list(
    db: &mut Db,
    filter: &Filter,
    after: Option<u64>,
    limit: usize,
) -> Result<Page<Summary, u64>> {
    let select = "
        SELECT id, at, supplier, operation, outcome, duration_ms, order_id
        FROM {audit}
        WHERE id < ? AND ?
        ORDER BY id DESC
        LIMIT ?";
    let rows: Vec<Summary> = db.rows(select, &[&after.unwrap_or(u64::MAX), filter, &limit]).await?;
    Ok(Page::of(rows, limit, |row| row.id))
}

pub async fn show(db: &mut Db, id: u64) -> Result<Detail> {
    let detail = db.row("SELECT * FROM {audit} WHERE id = ?", &[&id]).await?;
    detail.ok_or_else(|| Error::Input(format!("there is no call {id} in the audit log")))
}

/// Enters an order call before it is made. The row is deleted once the real one is stored.
pub async fn reserve(db: &mut Db, supplier: &str, order_id: u64, request: &str) -> Result<u64> {
    let insert = "
        INSERT INTO {audit} (at, supplier, operation, outcome, duration_ms, order_id, is_status, request, response)
        VALUES (?, ?, 'order', 'unfinished', 0, ?, FALSE, ?, '')";
    db.insert(insert, &[&db.now(), &supplier, &order_id, &request]).await
}

/// For an order that goes by email, the reserved row becomes the real one: first its request, then its outcome.
pub async fn describe_email(db: &mut Db, order_id: u64, number: &str, email: &str) -> Result<()> {
    let update = format!(
        "UPDATE {{audit}} SET operation = 'order email', request = CONCAT(request, ?) WHERE {RESERVED}"
    );
    db.execute(&update, &[&format!("\n{email}"), &order_id, &number]).await.map(drop)
}

pub async fn end_email(db: &mut Db, order_id: u64, number: &str, outcome: Outcome) -> Result<()> {
    let update = format!("UPDATE {{audit}} SET outcome = ? WHERE {RESERVED}");
    db.execute(&update, &[&<&str>::from(outcome), &order_id, &number]).await.map(drop)
}

const RESERVED: &str =
    "order_id = ? AND outcome = 'unfinished' AND INSTR(request, ?) = 1 ORDER BY id DESC LIMIT 1";

pub async fn prune(db: &mut Db, before: UnixTime) -> Result<()> {
    let ids: Vec<u64> = db.rows("SELECT id FROM {audit} WHERE at < ? LIMIT 2000", &[&before]).await?;
    db.delete_by_id("{audit}", &ids).await
}

/// Blanks what was sent and received for an order, and any report that lists one of its `numbers`.
pub async fn erase(db: &mut Db, order_id: u64, numbers: &[String]) -> Result<u64> {
    const ERASE: &str =
        "UPDATE {audit} SET request = '[erased]', response = '[erased]' WHERE response <> '[erased]' AND";
    let mut erased = db.execute(&format!("{ERASE} order_id = ?"), &[&order_id]).await?;
    for number in numbers {
        erased += db
            .execute(&format!("{ERASE} order_id IS NULL AND is_status AND INSTR(response, ?)"), &[number])
            .await?;
    }
    Ok(erased)
}
