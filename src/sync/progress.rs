//! What a feed remembers between runs.

use std::collections::HashMap;

use mysql_async::Deserialized;
use serde::{Deserialize, Serialize};

use super::{crawl::Listed, guards::Rejection, schedule::Schedule};
use crate::{
    db::{Db, Json},
    model::{FeedId, Result, SupplierId, UnixTime},
};

const RUNS_KEPT: usize = 24;

/// Enough to show the owner what is wrong.
pub const REJECTIONS_SHOWN: usize = 5;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub schedule: Schedule,
    /// An edition that passed the guards and is not yet wholly merged.
    pub pending: Option<Pending>,
    /// The last edition that was merged.
    pub last_edition: Option<Tally>,
    /// Why the last run failed, if it did.
    pub error: Option<String>,
    pub owner_told: bool,
    /// A supplement that the supplier has never had. It is looked for, and not spoken of.
    pub is_absent: bool,
    /// For a crawled catalog.
    pub listed: Listed,
    /// The latest that changed something, failed, or brought a new edition. Oldest first.
    pub runs: Vec<PastRun>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PastRun {
    at: UnixTime,
    outcome: Outcome,
    changed: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pending {
    pub published_at: UnixTime,
    pub as_of: UnixTime,
    pub merged_to_line: u32,
    pub tally: Tally,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub rows: usize,
    pub changed: usize,
    pub removed: usize,
    pub rejected: usize,
    /// Prices that this edition put in quarantine.
    pub quarantined: usize,
    pub first_rejections: Vec<Rejection>,
    /// In a crawl, the styles still to be read.
    pub left: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Updated,
    /// The supplier has no new edition.
    Unchanged,
    /// Time ran out in the merge. The next run carries on.
    Merging,
    /// Styles are still to be read. The next run carries on.
    Crawling,
    /// Time ran out before this feed's turn.
    Postponed,
    /// Another process is running this supplier's feeds.
    Busy,
    /// It arrived, and was unusable.
    Refused,
    /// It did not arrive.
    Failed,
}

#[derive(Debug, Serialize)]
pub struct Run {
    pub outcome: Outcome,
    #[serde(flatten)]
    pub tally: Tally,
    pub message: Option<String>,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, tally: Tally::default(), message: None }
    }
}

impl Progress {
    pub fn note_run(&mut self, at: UnixTime, outcome: Outcome, tally: &Tally) {
        self.runs.push(PastRun { at, outcome, changed: tally.changed + tally.removed });
        self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
    }

    pub async fn load(db: &mut Db, supplier: SupplierId) -> Result<HashMap<FeedId, Self>> {
        let select = "SELECT id, progress FROM {feeds} WHERE supplier_id = ? AND progress IS NOT NULL";
        let rows: Vec<(FeedId, Deserialized<Self>)> = db.rows(select, &[&supplier]).await?;
        Ok(rows.into_iter().map(|(id, progress)| (id, progress.0)).collect())
    }

    pub async fn save(&self, db: &mut Db, feed: FeedId) -> Result<()> {
        db.execute("UPDATE {feeds} SET progress = ? WHERE id = ?", &[&Json(self), &feed]).await.map(drop)
    }
}
