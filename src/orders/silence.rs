//! A database that has not seen dispatch for an hour may be a restored backup, which knows nothing of what was
//! ordered after it was taken.

use serde::{Deserialize, Serialize};

use super::{case::Case, purchase::Source, state::State};
use crate::{
    db::{Db, outbox},
    model::{
        Result, Seconds, UnixTime,
        time::{HOUR, MINUTE},
    },
};

const LIMIT: Seconds = HOUR;

/// A backup is taken between two runs of dispatch, so it can hold orders a little newer than the last.
const AFTER_LAST_RUN: Seconds = 15 * MINUTE;

/// An order that a restore has erased leaves nothing here to doubt, so only the owner can keep it from being
/// bought twice.
const WARNING: &str = "Orders were not dispatched from this database for an hour or more, or the site has moved. If \
    it was restored from a backup, later orders are missing from it and may already be with your suppliers: check \
    their order lists before you enter any again. Otherwise, check that WP-Cron runs every minute.";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Silence {
    last_run: Option<UnixTime>,
    /// How many there have been.
    count: u32,
    /// Orders from up to this time are in doubt.
    doubt_until: UnixTime,
}

impl Silence {
    /// Records that dispatch is running, and notices if it had not been.
    pub async fn check(db: &mut Db) -> Result<Self> {
        let now = db.now();
        let silence: Self = db.recall("silence").await?.unwrap_or_default();
        if silence.last_run.is_some_and(|last| now - last < MINUTE) {
            return Ok(silence);
        }
        Self::update(db, |last_run| {
            last_run.filter(|last| now - last >= LIMIT).map(|last| last + AFTER_LAST_RUN)
        })
        .await
    }

    /// For a site that has moved: the old one may have dealt with any order so far.
    pub async fn doubt_everything(db: &mut Db) -> Result<()> {
        let now = db.now();
        Self::update(db, |_| Some(now)).await.map(drop)
    }

    async fn update(
        db: &mut Db,
        doubt_until: impl FnOnce(Option<UnixTime>) -> Option<UnixTime>,
    ) -> Result<Self> {
        db.exclusively("silence", "another dispatch", async |db| {
            let mut silence: Self = db.recall("silence").await?.unwrap_or_default();
            if let Some(until) = doubt_until(silence.last_run) {
                (silence.count, silence.doubt_until) = (silence.count + 1, until.max(silence.doubt_until));
                db.execute("UPDATE {orders} SET review_at = 0 WHERE is_open", &[]).await?;
                if db
                    .row::<u8>("SELECT 1 FROM {purchases} WHERE sent_at IS NOT NULL LIMIT 1", &[])
                    .await?
                    .is_some()
                {
                    outbox::alert(db, "Ordering was interrupted", WARNING).await?;
                }
            }
            silence.last_run = Some(db.now());
            db.remember("silence", &silence).await.map(|()| silence)
        })
        .await
    }

    /// Marks what looks unsent as doubted. If its number `may_be_known` to the supplier, it is looked up first.
    ///
    /// Not finding it proves too little: it may have been refused, and bought elsewhere under a number that is lost.
    pub fn cast_doubt(&self, case: &mut Case, may_be_known: bool) {
        let (now, is_in_doubt) = (case.now(), self.count > 0 && case.order.created_at <= self.doubt_until);
        for purchase in case.purchases.iter_mut().filter(|purchase| purchase.silence_seen < self.count) {
            purchase.silence_seen = self.count;
            if !is_in_doubt
                || purchase.source == Source::Shelf
                || !(purchase.state.is_unsent() || purchase.state.is_in_doubt())
            {
                continue;
            }
            purchase.doubted = true;
            let account = purchase.account(&case.policy);
            if may_be_known
                && purchase.state.is_unsent()
                && account.is_some_and(|account| account.kind.ordering.lookup_wait.is_some())
            {
                (purchase.state, purchase.due_at, purchase.unknown_since) = (State::Unknown, Some(now), now);
                purchase.is_precaution = true;
            }
        }
    }
}
