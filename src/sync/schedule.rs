//! When a feed is next looked at. The clock is passed in.
//!
//! For a five-minute file: stay away for five minutes after each edition, then look on every tick until it is
//! two and a half minutes late, then less and less often, down to every ten minutes. After a failure wait 1, 2,
//! 4… minutes, up to the feed's period (5 to 30 minutes); after a refused login, 15, 30, then 60.

use serde::{Deserialize, Serialize};

use crate::{
    model::{
        Error, Seconds, UnixTime,
        time::{HOUR, MINUTE},
    },
    suppliers::Cadence,
};

/// Enough editions to see the period through jitter and the odd missed one.
const HISTORY: usize = 9;

/// One wait in this many is halved, or a period that shortened would never be noticed.
const EXPLORE_EVERY: u32 = 12;

/// A supplier that announces an update is given this long to make it.
const GRACE: Seconds = MINUTE;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Schedule {
    pub next_check_at: UnixTime,
    /// Consecutive failed runs.
    pub failures: u32,
    /// A watched file's latest modification times, oldest first.
    modified: Vec<UnixTime>,
    editions: u32,
}

impl Schedule {
    /// A time in the future was the server's mistake, and must not keep later editions out.
    pub fn is_news(&self, modified: UnixTime, now: UnixTime) -> bool {
        self.modified.last().is_none_or(|last| modified > *last || (modified < *last && *last > now))
    }

    pub fn got_edition(
        &mut self,
        cadence: Cadence,
        now: UnixTime,
        modified: Option<UnixTime>,
        announced: Option<UnixTime>,
    ) {
        self.editions = self.editions.wrapping_add(1);
        if let Some(modified) = modified {
            self.modified.retain(|earlier| *earlier < modified);
            self.modified.push(modified);
            self.modified.drain(..self.modified.len().saturating_sub(HISTORY));
        }
        self.found_nothing(cadence, now);
        match cadence {
            Cadence::Announced { .. } => {
                if let Some(announced) = announced.filter(|time| (now - GRACE..now + 2 * HOUR).contains(time))
                {
                    self.next_check_at = announced + GRACE;
                }
            }
            Cadence::Watched(usual) if self.editions.is_multiple_of(EXPLORE_EVERY) => {
                self.next_check_at -= self.period(usual) / 2;
            }
            Cadence::Watched(_) | Cadence::Every(_) => {}
        }
    }

    pub fn found_nothing(&mut self, cadence: Cadence, now: UnixTime) {
        self.failures = 0;
        self.next_check_at = match cadence {
            Cadence::Every(wait) | Cadence::Announced { otherwise: wait } => now + wait,
            Cadence::Watched(usual) => {
                let period = self.period(usual);
                let expected = self.modified.last().map_or(now, |last| *last.min(&now)) + period;
                let overdue = now - expected - period / 2;
                if now < expected { expected } else { now + (overdue / 2).clamp(period / 20, 2 * period) }
            }
        };
    }

    pub fn failed(&mut self, cadence: Cadence, now: UnixTime, error: &Error) {
        let doubling = 1 << self.failures.min(10);
        self.failures = self.failures.saturating_add(1);
        let (Cadence::Every(period) | Cadence::Watched(period) | Cadence::Announced { otherwise: period }) =
            cadence;
        let wait = (doubling * MINUTE).min(period.clamp(5 * MINUTE, 30 * MINUTE));
        self.next_check_at = now
            + match error {
                Error::Login(_) => (doubling * 15 * MINUTE).min(HOUR),
                Error::Throttled { retry_after } => wait.max(*retry_after),
                // A little short, so that the tick a minute from now is not just too early.
                _ => wait - 10,
            };
    }

    /// The second shortest recent gap: early enough for jitter, and unmoved by one stray upload.
    fn period(&self, usual: Seconds) -> Seconds {
        let mut gaps: Vec<Seconds> =
            self.modified.iter().zip(self.modified.iter().skip(1)).map(|(a, b)| b - a).collect();
        gaps.sort_unstable();
        gaps.get(1).map_or(usual / 2, |gap| *gap.clamp(&MINUTE, &(4 * usual)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::time::DAY;

    const WATCHED: Cadence = Cadence::Watched(5 * MINUTE);

    /// Follows a file through a day of ticks. Returns the logins, and the mean wait for an edition.
    fn follow(editions: &[UnixTime]) -> (usize, Seconds) {
        let (mut schedule, mut logins, mut fetched) = (Schedule::default(), 0, Vec::new());
        for now in (0..DAY).step_by(60) {
            if now < schedule.next_check_at {
                continue;
            }
            logins += 1;
            match editions.iter().rfind(|time| **time <= now).filter(|time| schedule.is_news(**time, now)) {
                Some(modified) => {
                    schedule.got_edition(WATCHED, now, Some(*modified), None);
                    fetched.push(now);
                }
                None => schedule.found_nothing(WATCHED, now),
            }
        }
        let waits: Vec<_> =
            editions.iter().filter_map(|time| Some(fetched.iter().find(|at| *at >= time)? - time)).collect();
        (logins, waits.iter().sum::<Seconds>() / Seconds::try_from(waits.len()).unwrap())
    }

    fn editions(seed: u64, from: UnixTime, to: UnixTime, period: Seconds, jitter: Seconds) -> Vec<UnixTime> {
        let mut random = fastrand::Rng::with_seed(seed);
        let first = Some(from + random.i64(0..period));
        std::iter::successors(first, |last| Some(last + period + random.i64(-jitter..=jitter)))
            .take_while(|t| *t < to)
            .collect()
    }

    #[test]
    fn a_jittery_file_is_followed_closely_on_half_the_logins() {
        for (seed, jitter) in (0..40).zip([5, 20, 45, 90].into_iter().cycle()) {
            let (logins, wait) = follow(&editions(seed, 0, DAY, 5 * MINUTE, jitter));
            assert!(logins <= 720 && wait < 45, "seed {seed}: {logins} logins, {wait} s behind");
        }
    }

    #[test]
    fn another_period_is_learned() {
        let (logins, wait) = follow(&editions(1, 0, DAY, 15 * MINUTE, 30));
        assert!(logins < 300 && wait < 45, "{logins} logins, {wait} s behind");

        let mut halved = editions(2, 0, 4 * HOUR, 10 * MINUTE, 10);
        halved.extend(editions(3, 4 * HOUR, DAY, 5 * MINUTE, 10));
        assert!(follow(&halved).1 < 60);
    }

    #[test]
    fn a_file_that_stops_is_looked_at_less_and_less() {
        let (logins, _) = follow(&editions(4, 0, HOUR, 5 * MINUTE, 10));
        assert!(logins < 200, "{logins} logins");
    }

    #[test]
    fn an_announcement_is_followed_unless_it_is_past_or_far_off() {
        let next_check = |announced| {
            let mut schedule = Schedule::default();
            schedule.got_edition(Cadence::Announced { otherwise: 600 }, DAY, None, announced);
            schedule.next_check_at - DAY
        };
        assert_eq!([Some(DAY + 1800), Some(0), Some(2 * DAY), None].map(next_check), [1860, 600, 600, 600]);
    }

    #[test]
    fn failures_back_off_and_a_refused_login_most_of_all() {
        let waits = |error: Error| {
            let mut schedule = Schedule::default();
            [(); 5].map(|()| {
                schedule.failed(WATCHED, 0, &error);
                schedule.next_check_at
            })
        };
        assert_eq!(waits(Error::Supplier(String::new())), [50, 110, 230, 290, 290]);
        assert_eq!(waits(Error::Login(String::new())), [900, 1800, 3600, 3600, 3600]);
        assert_eq!(waits(Error::Throttled { retry_after: 200 }), [200, 200, 240, 300, 300]);
    }

    #[test]
    fn a_time_in_the_future_does_not_block_later_editions() {
        let mut schedule = Schedule::default();
        schedule.got_edition(WATCHED, 1000, Some(DAY), None);
        assert!(schedule.next_check_at <= 1300);
        assert!(!schedule.is_news(DAY, 1300));
        assert!(schedule.is_news(1290, 1300));
    }
}
