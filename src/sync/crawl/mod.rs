//! Feeds that are read a style at a time. Each reading commits by itself, so a crash costs one call.
//!
//! The feeds take turns, so that a first load of the catalog cannot hold up the stock of what is already listed.

mod list;
mod queue;
mod store;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

pub use list::Listed;
pub use queue::review_staleness;

use self::queue::{Entry, Queue};
use super::{
    Request, merge,
    progress::{Outcome, Progress, Run, Tally},
    supplier::{due_feeds, record_failure},
};
use crate::{
    audit::Purpose,
    catalog::{
        accounts::{Account, Channel, FeedState, Vault},
        listings::inbox,
    },
    db::Db,
    model::{Deadline, Error, Result},
    suppliers::{Crawler, Role},
};

/// The account's lock is given up this often, so that the owner can change it during a long crawl.
const SPELL: Duration = Duration::from_secs(10);

/// Too little time for another call.
pub const SHORTEST_SPELL: Duration = Duration::from_secs(3);

/// This many styles failing in a row is the supplier's fault, and not theirs.
const FAILURES_IN_A_ROW: u32 = 5;

/// A call that has had this long is failing. One cut off sooner only met the end of the budget.
const FAIR_CHANCE: Duration = Duration::from_secs(15);

/// One feed's part in a spell.
struct Track<'a> {
    feed: &'a FeedState,
    progress: Progress,
    /// Since its queue was last empty.
    tally: Tally,
    due: VecDeque<Entry>,
    has_read: bool,
    failures: u32,
    error: Option<Error>,
}

/// Works for one spell. Call under the account's lock.
pub async fn run(
    db: &mut Db,
    vault: &Vault,
    account: &Account,
    request: &Request,
    deadline: Deadline,
) -> Result<Vec<(&'static str, Run)>> {
    if deadline.remaining().is_zero() {
        let feeds = due_feeds(db, account, request).await?;
        return Ok(feeds.iter().map(|(feed, _)| (feed.spec.name, Outcome::Postponed.into())).collect());
    }
    let mut tracks: Vec<Track> = due_feeds(db, account, request).await?.into_iter().map(Track::new).collect();
    match Channel::open(vault, account) {
        Ok(channel) => Spell { account, channel, request, deadline }.work(db, &mut tracks).await?,
        Err(error) => tracks.iter_mut().for_each(|track| track.stop(error.clone())),
    }
    let mut runs = Vec::new();
    for track in tracks {
        runs.push((track.feed.spec.name, track.finish(db, account).await?));
    }
    Ok(runs)
}

struct Spell<'a> {
    account: &'a Account,
    channel: Channel<'a>,
    request: &'a Request,
    deadline: Deadline,
}

impl Spell<'_> {
    async fn work(&mut self, db: &mut Db, tracks: &mut [Track<'_>]) -> Result<()> {
        let started = Instant::now();
        let queue = Queue::new(db, self.account, self.crawler()?.plan()).await?;
        for track in tracks.iter_mut() {
            self.prepare(db, &queue, track).await?;
        }
        let mut last_step = Instant::now();
        for turn in (0..tracks.len()).cycle() {
            if tracks.iter().all(|track| track.due.is_empty()) {
                break;
            }
            let Some(track) = tracks.get_mut(turn).filter(|track| !track.due.is_empty()) else { continue };
            if started.elapsed() > SPELL || !self.deadline.fits_another(last_step) {
                break;
            }
            last_step = Instant::now();
            for (role, entry) in self.step(db, track).await? {
                let others = tracks.iter_mut().filter(|it| it.feed.spec.role == role && !it.is_stopped());
                others.for_each(|other| other.add(entry.clone()));
            }
        }
        for track in tracks {
            queue.count(db, track.feed, &mut track.tally).await?;
            track.tally.rejected += track.progress.listed.left_out.len();
            track.tally.first_rejections.extend(track.progress.listed.left_out.iter().cloned());
        }
        Ok(())
    }

    /// Forcing waits for a round to end, or a caller who forces each slice would never finish one.
    async fn prepare(&mut self, db: &mut Db, queue: &Queue, track: &mut Track<'_>) -> Result<()> {
        let role = track.feed.spec.role;
        let is_under_way = track.tally.left > Some(0) && track.progress.error.is_none();
        let is_forced = self.request.force && !is_under_way;
        let plan = self.crawler()?.plan().clone();
        if role == Role::Catalog && (is_forced || track.progress.listed.is_due(&plan, db.now())) {
            let (since, now, deadline) = (track.progress.listed.clone(), db.now(), self.deadline);
            let asked = db.keeping_alive(in_time(deadline, list::ask(self.crawler()?, &since, now))).await?;
            self.channel.record(db, &Purpose::default()).await?;
            let stored = match asked {
                Some(Ok(list)) => list.store(db, self.account, track, self.request.accept_smaller).await,
                Some(Err(error)) => Err(error),
                None => Err(super::download::out_of_time()),
            };
            if let Err(error) = stored {
                track.stop(self.channel.journal.redact_error(error));
                return Ok(());
            }
        }
        if is_forced && (role == Role::Stock || self.request.feed.is_some()) {
            queue::make_due(db, &[track.feed.id], None).await?;
        }
        if role == Role::Catalog || self.crawler()?.serves(role) {
            track.due = queue.due(db, track.feed).await?;
        }
        Ok(())
    }

    /// Reads the track's next style. Returns what that has made due in other feeds.
    async fn step(&mut self, db: &mut Db, track: &mut Track<'_>) -> Result<Vec<(Role, Entry)>> {
        let Some(entry) = track.due.front().cloned() else { return Ok(Vec::new()) };
        let (account, feed, asked_at, deadline) = (self.account, track.feed, db.now(), self.deadline);
        let memo = queue::memo(db, account, &entry.style).await?;
        let reading = self.crawler()?.read(feed.spec.role, &entry.style, &memo, asked_at);
        let reading = db.keeping_alive(in_time(deadline, reading)).await?;
        self.channel.record(db, &Purpose::default()).await?;
        let Some(reading) = reading else { return Ok(Vec::new()) };
        let reading = reading.and_then(|reading| match reading {
            reading if reading.rows.is_empty() && reading.flag.is_none() => {
                Err(Error::BadFeed("the reply has no parts".into()))
            }
            reading => Ok(reading),
        });
        track.due.pop_front();
        match reading.map_err(|error| self.channel.journal.redact_error(error)) {
            Ok(mut reading) => {
                if feed.spec.role == Role::Catalog {
                    list::drop_unsellable(db, feed.id, &entry.style, &mut reading).await?;
                }
                let served: Vec<&FeedState> = {
                    let crawler = self.crawler()?;
                    account
                        .feeds
                        .iter()
                        .filter(|it| it.id != feed.id && crawler.serves(it.spec.role))
                        .collect()
                };
                let stored = db.transaction(async |db| {
                    let stored = store::store(db, (account, feed), &entry, &reading).await?;
                    queue::done(db, (account, feed), &entry, &reading, (asked_at, stored.digest)).await?;
                    let mut follow_ups = Vec::new();
                    for other in served.iter().filter(|_| stored.has_new_parts) {
                        follow_ups.push((other.spec.role, queue::restart(db, other.id, &entry.style).await?));
                    }
                    Ok((stored, follow_ups))
                });
                let (stored, follow_ups) = stored.await?;
                track.tally.changed += usize::from(stored.digest != entry.digest);
                track.tally.quarantined += stored.quarantined;
                (track.has_read, track.failures, track.error) = (true, 0, None);
                return Ok(follow_ups);
            }
            Err(error) if error.means_not_delivered() => {
                track.due.push_front(entry);
                track.stop(error);
            }
            Err(error) => {
                queue::failed(db, feed, &entry, &error).await?;
                track.note_failure(error);
            }
        }
        Ok(Vec::new())
    }

    fn crawler(&mut self) -> Result<&mut dyn Crawler> {
        self.channel.connector.crawler().ok_or(Error::Internal("this supplier has no crawler".into()))
    }
}

/// `None` if the budget ended before the supplier had had a fair chance.
async fn in_time<T>(deadline: Deadline, call: impl Future<Output = Result<T>>) -> Option<Result<T>> {
    let allowed = deadline.remaining();
    let too_slow = || (allowed > FAIR_CHANCE).then(|| Err(Error::Supplier("no answer in time".into())));
    tokio::time::timeout(allowed, call).await.ok().or_else(too_slow)
}

impl<'a> Track<'a> {
    fn new((feed, progress): (&'a FeedState, Progress)) -> Self {
        let tally = progress.last_edition.clone().filter(|tally| tally.left > Some(0)).unwrap_or_default();
        Self { feed, progress, tally, due: VecDeque::new(), has_read: false, failures: 0, error: None }
    }

    fn add(&mut self, entry: Entry) {
        self.due.retain(|due| due.style != entry.style);
        self.due.push_back(entry);
    }

    fn note_failure(&mut self, error: Error) {
        if !matches!(error, Error::BadFeed(_)) {
            (self.failures, self.error) = (self.failures + 1, Some(error));
        }
        if self.is_stopped() {
            self.due.clear();
        }
    }

    fn stop(&mut self, error: Error) {
        (self.failures, self.error) = (FAILURES_IN_A_ROW, Some(error));
        self.due.clear();
    }

    fn is_stopped(&self) -> bool {
        self.failures >= FAILURES_IN_A_ROW
    }

    async fn finish(self, db: &mut Db, account: &Account) -> Result<Run> {
        let has_failed = self.is_stopped() || !self.has_read;
        let Self { feed, mut progress, tally, has_read, error, .. } = self;
        let (now, error) = (db.now(), error.filter(|_| has_failed));
        let is_over = tally.left.unwrap_or(0) == 0;
        progress.last_edition = Some(tally.clone());
        if is_over && has_read {
            progress.note_run(now, Outcome::Updated, &tally);
        }
        db.transaction(async |db| {
            if has_read || (is_over && error.is_none()) {
                (progress.error, progress.owner_told) = (None, false);
                progress.schedule.found_nothing(feed.spec.cadence, now);
                merge::set_time(db, feed, now, now - feed.spec.lag).await?;
                if account.is_stale(feed, now) {
                    inbox::mark_supplier(db, account.id).await?;
                }
            }
            if is_over {
                merge::tell_of_quarantine(db, account, feed, tally.quarantined).await?;
            } else {
                progress.schedule.next_check_at = now;
            }
            progress.save(db, feed.id).await
        })
        .await?;
        let run = match error {
            Some(error) => record_failure(db, (account, feed), progress, &error).await?,
            None if !is_over => Outcome::Crawling.into(),
            None if tally.changed + tally.removed > 0 => Outcome::Updated.into(),
            None => Outcome::Unchanged.into(),
        };
        Ok(Run { tally, ..run })
    }
}
