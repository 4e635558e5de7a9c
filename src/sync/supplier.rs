//! Runs one supplier's due feeds, on one login, while no other process does.

use std::time::Duration;

use super::{
    FeedReport, Request, crawl,
    download::Origin,
    feed::FeedRun,
    progress::{Outcome, Progress, Run, Tally},
};
use crate::{
    audit::Purpose,
    catalog::accounts::{Account, Channel, FeedState, Vault},
    db::{Db, outbox},
    model::{Deadline, Error, Result},
    suppliers::Cadence,
};

/// Networks fail now and then; the owner hears of it once it has happened this often in a row.
const FAILURES_BEFORE_ALERT: u32 = 3;

pub async fn due_feeds<'a>(
    db: &mut Db,
    account: &'a Account,
    request: &Request,
) -> Result<Vec<(&'a FeedState, Progress)>> {
    let mut stored = Progress::load(db, account.id).await?;
    let requested =
        account.feeds.iter().filter(|feed| request.feed.as_ref().is_none_or(|name| name == feed.spec.name));
    let mut feeds: Vec<_> =
        requested.map(|feed| (feed, stored.remove(&feed.id).unwrap_or_default())).collect();
    let is_due = |progress: &Progress| {
        request.force
            || request.upload.is_some()
            || progress.pending.is_some()
            || progress.schedule.next_check_at <= db.now()
    };
    let is_watched =
        |feed: &FeedState| account.kind.is_crawled || matches!(feed.spec.cadence, Cadence::Watched(_));
    // Once logged in for one file, looking at the others' times is free. A crawl's feeds give each other work.
    let logs_in = feeds.iter().any(|(feed, progress)| is_watched(feed) && is_due(progress));
    feeds.retain(|(feed, progress)| {
        is_due(progress) || (logs_in && is_watched(feed) && progress.schedule.failures == 0)
    });
    Ok(feeds)
}

/// A crawl goes on, a spell at a time, while there is time and work.
pub async fn run(
    db: &mut Db,
    vault: &Vault,
    account: &Account,
    request: &Request,
    deadline: Deadline,
) -> Result<Vec<FeedReport>> {
    let mut reports = run_once(db, vault, account, request, deadline).await?;
    let unforced = Request { force: false, ..request.clone() };
    let is_crawling = |reports: &[FeedReport]| reports.iter().any(|it| it.run.outcome == Outcome::Crawling);
    while !request.one_spell && is_crawling(&reports) && deadline.remaining() > crawl::SHORTEST_SPELL {
        let later = run_once(db, vault, account, &unforced, deadline).await?;
        let has_gone_on = later.iter().any(|report| report.run.outcome != Outcome::Busy);
        if !has_gone_on {
            break;
        }
        for report in later {
            match reports.iter_mut().find(|earlier| earlier.feed == report.feed) {
                Some(earlier)
                    if report.run.outcome == Outcome::Unchanged
                        && earlier.run.outcome == Outcome::Updated => {}
                Some(earlier) => *earlier = report,
                None => reports.push(report),
            }
        }
    }
    Ok(reports)
}

async fn run_once(
    db: &mut Db,
    vault: &Vault,
    account: &Account,
    request: &Request,
    deadline: Deadline,
) -> Result<Vec<FeedReport>> {
    let report = |(feed, run)| FeedReport { supplier: account.name.clone(), feed, run };
    if !db.try_lock(&account.lock_name(), Duration::ZERO).await? {
        let feeds = due_feeds(db, account, request).await?;
        return Ok(feeds
            .iter()
            .map(|(feed, _)| (feed.spec.name, Outcome::Busy.into()))
            .map(report)
            .collect());
    }
    // Whoever had the lock before may have done the work, or changed the account.
    let runs = match Account::all(db).await?.iter().find(|current| current.id == account.id) {
        Some(current) if current.kind.is_crawled => crawl::run(db, vault, current, request, deadline).await?,
        Some(current) => run_feeds(db, vault, current, request, deadline).await?,
        None => Vec::new(),
    };
    db.unlock(&account.lock_name()).await?;
    Ok(runs.into_iter().map(report).collect())
}

async fn run_feeds(
    db: &mut Db,
    vault: &Vault,
    account: &Account,
    request: &Request,
    deadline: Deadline,
) -> Result<Vec<(&'static str, Run)>> {
    let mut channel = Channel::open(vault, account);
    // A failure of the whole account is not tried, or told, again for each feed.
    let mut account_failure: Option<Error> = None;
    let mut runs = Vec::new();
    for (feed, mut progress) in due_feeds(db, account, request).await? {
        let result = match (&mut channel, &account_failure) {
            (_, Some(error)) => {
                progress.owner_told = true;
                Err(error.clone())
            }
            (Err(error), _) => Err(error.clone()),
            // A download that starts late would only run out of time, and be blamed on the supplier.
            _ if progress.pending.is_none() && deadline.is_half_spent() => Ok(Outcome::Postponed.into()),
            (Ok(channel), None) => {
                let run = FeedRun { account, feed, accept_smaller: request.accept_smaller, deadline };
                run.run(
                    db,
                    &mut Origin { connector: channel.connector.as_mut(), upload: request.upload.as_ref() },
                    &mut progress,
                )
                .await
            }
        };
        let run = match result {
            Ok(_) if progress.is_absent && request.feed.is_none() => continue,
            Ok(run) => run,
            // The owner is there to read why, and the feed itself is not failing.
            Err(error) if request.upload.is_some() => {
                Run { message: Some(error.to_string()), ..Outcome::Refused.into() }
            }
            Err(error) => {
                let error = match &channel {
                    Ok(channel) => channel.journal.redact_error(error),
                    Err(_) => error,
                };
                let run = record_failure(db, (account, feed), progress, &error).await?;
                if error.means_not_delivered() {
                    account_failure = Some(error);
                }
                run
            }
        };
        runs.push((feed.spec.name, run));
    }
    if matches!(account_failure, Some(Error::Login(_) | Error::Throttled { .. })) {
        stay_away(db, account).await?;
    }
    if let Ok(mut channel) = channel {
        channel.connector.close().await;
        channel.record(db, &Purpose::default()).await?;
    }
    Ok(runs)
}

/// Makes every feed wait as long as those that failed, so that none tries a refused login sooner.
async fn stay_away(db: &mut Db, account: &Account) -> Result<()> {
    let mut stored = Progress::load(db, account.id).await?;
    let failing = stored.values().filter(|progress| progress.schedule.failures > 0);
    let until = failing.map(|progress| progress.schedule.next_check_at).max().unwrap_or_default();
    for feed in &account.feeds {
        let mut progress = stored.remove(&feed.id).unwrap_or_default();
        progress.schedule.next_check_at = progress.schedule.next_check_at.max(until);
        progress.save(db, feed.id).await?;
    }
    Ok(())
}

pub async fn record_failure(
    db: &mut Db,
    (account, feed): (&Account, &FeedState),
    mut progress: Progress,
    error: &Error,
) -> Result<Run> {
    let message = error.to_string();
    progress.schedule.failed(feed.spec.cadence, db.now(), error);
    progress.error = Some(message.clone());
    let outcome = if matches!(error, Error::BadFeed(_)) { Outcome::Refused } else { Outcome::Failed };
    progress.note_run(db.now(), outcome, &Tally::default());
    let will_not_pass = matches!(error, Error::BadFeed(_) | Error::Login(_) | Error::Input(_));
    db.transaction(async |db| {
        if !progress.owner_told && (will_not_pass || progress.schedule.failures >= FAILURES_BEFORE_ALERT) {
            progress.owner_told = true;
            let body = format!(
                "The {} feed of {} could not be used: {message}. The figures from before are still in use.",
                feed.spec.name, account.name
            );
            outbox::alert(db, "A supplier feed is failing", &body).await?;
        }
        progress.save(db, feed.id).await
    })
    .await
    // If the database is what failed, the first error says more than this one.
    .map_err(|second| if matches!(error, Error::Database(_)) { error.clone() } else { second })?;
    Ok(Run { message: Some(message), ..outcome.into() })
}
