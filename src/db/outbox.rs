//! Work that only PHP can do. It is written in the transaction that caused it, and delivered at least once.

use mysql_async::prelude::FromRow;
use serde::Serialize;

use super::{Db, Json, Param, Rows, Writer};
use crate::model::{
    Result, Seconds,
    time::{DAY, MINUTE},
};

/// A message whose handler killed PHP this often is set aside, so that it cannot hold up the rest.
const MAX_ATTEMPTS: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// Products and terms whose cached copies are out of date.
    Caches,
    /// One product that WooCommerce's hooks have yet to announce.
    Hooks,
    /// Something that the owner must be told.
    Alert,
    /// A note, a parcel or a status for a WooCommerce order.
    Orders,
}

impl Topic {
    /// How long a claim keeps others off. Dropping a cache twice is harmless, and waiting is not.
    fn lease(self) -> Seconds {
        if self == Self::Caches { 0 } else { 2 * MINUTE }
    }
}

impl Param for Topic {
    fn write(&self, out: &mut Writer) {
        out.text(self.into());
    }
}

#[derive(FromRow, Serialize)]
pub struct Message {
    id: u64,
    #[mysql(json)]
    payload: serde_json::Value,
    #[serde(skip)]
    attempts: u32,
}

pub async fn post<T: Serialize>(db: &mut Db, topic: Topic, payloads: &[T]) -> Result<()> {
    let mut rows = Rows::default();
    for payload in payloads {
        rows.push(&[&topic, &Json(payload)]);
    }
    db.write_rows("INSERT INTO {outbox} (topic, payload) VALUES ?", &rows).await
}

pub async fn alert(db: &mut Db, subject: &str, body: &str) -> Result<()> {
    post(db, Topic::Alert, &[serde_json::json!({ "subject": subject, "body": body })]).await
}

/// Takes the oldest messages that no one is working on.
pub async fn claim(db: &mut Db, topic: Topic, limit: u32) -> Result<Vec<Message>> {
    const WAITING: &str = "
        SELECT id, payload, attempts
        FROM {outbox}
        WHERE topic = ? AND leased_until <= ? AND attempts < ?
        ORDER BY id
        LIMIT ?";
    let now = db.now();
    let params: &[&dyn Param] = &[&topic, &now, &MAX_ATTEMPTS, &limit];
    if topic.lease() == 0 {
        return db.rows(WAITING, params).await;
    }
    db.transaction(async |db| {
        let mut messages: Vec<Message> =
            db.rows(&format!("{WAITING} FOR UPDATE SKIP LOCKED"), params).await?;
        // After a crash messages go one at a time, so that only the culprit runs out of attempts.
        if let Some(retry) = messages.iter().position(|message| message.attempts > 0) {
            messages.truncate(retry.max(1));
        }
        let ids: Vec<u64> = messages.iter().map(|message| message.id).collect();
        let lease = "UPDATE {outbox} SET attempts = attempts + 1, leased_until = ? WHERE id IN (?)";
        db.execute(lease, &[&(now + topic.lease()), &ids]).await?;
        Ok(messages)
    })
    .await
}

/// Deletes the messages that were delivered, and hands back those for which there was no time.
pub async fn finish(db: &mut Db, delivered: &[u64], untouched: &[u64]) -> Result<()> {
    db.delete_by_id("{outbox}", delivered).await?;
    let hand_back =
        "UPDATE {outbox} SET attempts = attempts - 1, leased_until = 0 WHERE id IN (?) AND attempts > 0";
    db.execute(hand_back, &[&untouched]).await.map(drop)
}

/// Forgets messages that were set aside a week ago.
pub async fn prune(db: &mut Db) -> Result<()> {
    let select = "SELECT id FROM {outbox} WHERE attempts >= ? AND leased_until < ? LIMIT 1000";
    let ids: Vec<u64> = db.rows(select, &[&MAX_ATTEMPTS, &(db.now() - 7 * DAY)]).await?;
    db.delete_by_id("{outbox}", &ids).await
}

/// How many messages are waiting, and how many were set aside.
pub async fn backlog(db: &mut Db) -> Result<(u64, u64)> {
    let count = "SELECT COUNT(*), COUNT(IF(attempts >= ?, 1, NULL)) FROM {outbox}";
    let (all, set_aside): (u64, u64) = db.row(count, &[&MAX_ATTEMPTS]).await?.unwrap_or_default();
    Ok((all - set_aside, set_aside))
}
