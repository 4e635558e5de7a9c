//! A line that every process on every server stands in, first come first served.
//!
//! Each caller holds a lock of its own, and waits for the lock of the caller ahead. So the turn passes on when a
//! caller finishes, fails, gives up or dies, since each of those frees its lock.

use std::time::Duration;

use crate::{
    db::Db,
    model::{Deadline, Error, Result},
};

/// Runs `work` when all who came earlier have gone, unless that takes past `give_up`.
pub async fn in_turn<T>(
    db: &mut Db,
    give_up: Deadline,
    work: impl AsyncFnOnce(&mut Db) -> Result<T>,
) -> Result<T> {
    let number = getrandom::u64().map_err(|error| Error::Internal(format!("no random numbers: {error}")))?;
    let ticket = format!("turn.{number:016x}");
    db.try_lock(&ticket, Duration::ZERO).await?;
    // One at a time, so that every earlier ticket is visible before a later one exists.
    let join = async |db: &mut Db| db.insert("INSERT INTO {queue} (ticket) VALUES (?)", &[&ticket]).await;
    let id = db.exclusively("queue", "another caller", join).await?;
    let result = match wait(db, id, give_up).await {
        Ok(()) => work(db).await,
        Err(error) => Err(error),
    };
    let left = leave(db, id, &ticket).await;
    result.and_then(|value| left.map(|()| value))
}

async fn wait(db: &mut Db, id: u64, give_up: Deadline) -> Result<()> {
    let ahead = "SELECT id, ticket FROM {queue} WHERE id < ? ORDER BY id DESC LIMIT 1";
    while let Some((id, ticket)) = db.row::<(u64, String)>(ahead, &[&id]).await? {
        if !db.try_lock(&ticket, give_up.remaining()).await? {
            return Err(Error::Busy(
                "other reads of a full list are still ahead of this one; try again, or wait longer".into(),
            ));
        }
        leave(db, id, &ticket).await?;
    }
    Ok(())
}

async fn leave(db: &mut Db, id: u64, ticket: &str) -> Result<()> {
    db.delete_by_id("{queue}", &[id]).await?;
    db.unlock(ticket).await
}
