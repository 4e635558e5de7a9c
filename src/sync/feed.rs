//! One run of one feed.

use std::time::Instant;

use super::{
    digests,
    download::Origin,
    guards, merge,
    progress::{Outcome, Pending, Progress, REJECTIONS_SHOWN, Run, Tally},
    scan::Scan,
    stage,
};
use crate::{
    catalog::accounts::{Account, FeedState},
    db::Db,
    model::{Deadline, Error, Result, UnixTime},
    suppliers::{Cadence, Edition},
};

pub struct FeedRun<'a> {
    pub account: &'a Account,
    pub feed: &'a FeedState,
    pub accept_smaller: bool,
    pub deadline: Deadline,
}

impl FeedRun<'_> {
    /// Whatever the result, `progress` is left as the database has it.
    pub async fn run(&self, db: &mut Db, origin: &mut Origin<'_>, progress: &mut Progress) -> Result<Run> {
        if progress.pending.is_some() && origin.upload.is_some() {
            return Err(Error::Busy("the last file is still being merged; try again in a minute".into()));
        } else if progress.pending.is_none() {
            let edition = db.keeping_alive(origin.edition(self.feed.spec, self.deadline)).await??;
            let is_absent = self.feed.spec.role.is_supplement() && edition == Edition::NONE;
            if is_absent && self.feed.published_at.is_some() {
                return Err(Error::Supplier("the supplier no longer has the file".into()));
            }
            progress.is_absent = is_absent;
            if origin.upload.is_some() {
                if edition.modified < self.feed.published_at {
                    return Err(Error::Input(
                        "the file is older than the one in use; if it is not, say when it was made".into(),
                    ));
                }
            } else if edition == Edition::NONE
                || edition.modified.is_some_and(|modified| !progress.schedule.is_news(modified, db.now()))
            {
                progress.schedule.found_nothing(self.feed.spec.cadence, db.now());
                (progress.error, progress.owner_told) = (None, false);
                progress.save(db, self.feed.id).await?;
                let message = is_absent.then(|| "the supplier has no such file".into());
                return Ok(Run { message, ..Outcome::Unchanged.into() });
            }
            *progress =
                db.transaction(async |db| self.ingest(db, origin, edition, progress.clone()).await).await?;
        } else {
            self.merge_step(db, progress).await?;
        }
        let mut last_step = Instant::now();
        while progress.pending.is_some() && self.deadline.fits_another(last_step) {
            last_step = Instant::now();
            self.merge_step(db, progress).await?;
        }
        Ok(match &progress.pending {
            Some(pending) => Run { tally: pending.tally.clone(), ..Outcome::Merging.into() },
            None => {
                Run { tally: progress.last_edition.clone().unwrap_or_default(), ..Outcome::Updated.into() }
            }
        })
    }

    /// Stages an edition and merges its first slice, which is usually all of it.
    async fn ingest(
        &self,
        db: &mut Db,
        origin: &mut Origin<'_>,
        edition: Edition,
        mut progress: Progress,
    ) -> Result<Progress> {
        let Self { account, feed, .. } = *self;
        let fetched_at = db.now();
        let (scan, stored) = stage::stage(db, origin, (account, feed), edition, self.deadline).await?;
        let difference = &scan.difference;
        let last_rows = progress.last_edition.as_ref().map_or(0, |last| last.rows);
        if !self.accept_smaller
            && let Err(refusal) = guards::check_size(scan.rows(), last_rows)
        {
            if feed.spec.role.is_supplement() {
                return Err(refusal);
            }
            let listed = stage::listed_among(db, account.id, feed, &difference.vanished).await?;
            return Err(guards::lacking(&refusal, &listed));
        }
        stage::stage_vanished(db, account.id, feed, &difference.vanished).await?;
        digests::save(db, feed.id, stored, difference).await?;
        progress.schedule.got_edition(
            feed.spec.cadence,
            fetched_at,
            edition.modified,
            scan.heading.next_update,
        );
        progress.pending = Some(self.pending(edition, scan, fetched_at));
        (progress.error, progress.owner_told) = (None, false);
        merge::step(db, account, feed, &mut progress).await?;
        Ok(progress)
    }

    async fn merge_step(&self, db: &mut Db, progress: &mut Progress) -> Result<()> {
        let mut next = progress.clone();
        db.transaction(async |db| merge::step(db, self.account, self.feed, &mut next).await).await?;
        *progress = next;
        Ok(())
    }

    fn pending(&self, edition: Edition, scan: Scan, now: UnixTime) -> Pending {
        let rows = scan.rows();
        let Scan { heading, difference, mut rejections } = scan;
        rejections.first.truncate(REJECTIONS_SHOWN);
        let tally = Tally {
            rows,
            changed: difference.changed.len(),
            removed: difference.vanished.len(),
            rejected: rejections.count,
            quarantined: 0,
            first_rejections: rejections.first,
            left: None,
        };
        // The same rows under an announcement that has passed are the old edition served again.
        // So are the same rows in a file that has no date.
        let is_undated_file = self.feed.spec.located && edition.modified.is_none();
        let is_stuck = (is_undated_file || heading.next_update.is_some_and(|next| next < now))
            && tally.changed + tally.removed == 0;
        let published_at =
            edition.modified.or(self.feed.published_at.filter(|_| is_stuck)).unwrap_or(now).min(now);
        // An edition is made no earlier than one lag before its successor is due.
        let successor = heading.next_update.filter(|next| *next <= now + self.feed.spec.lag);
        // An undated file may have appeared at any time since we last looked.
        let unseen = match self.feed.spec.cadence {
            Cadence::Every(wait) if is_undated_file => wait,
            _ => 0,
        };
        let as_of = published_at.max(successor.unwrap_or_default()) - self.feed.spec.lag - unseen;
        Pending {
            published_at,
            as_of: as_of.max(self.feed.as_of.unwrap_or_default()),
            merged_to_line: 0,
            tally,
        }
    }
}
