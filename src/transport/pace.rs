//! Taking turns at a supplier: one call at a time, with a gap between, across every process and server.
//!
//! A turn is a named lock, held on a connection of its own so that dropping the call ends it. Urgent callers queue
//! on a second lock, and the rest stand back while anyone holds that.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::{
    db::{DatabaseConfig, Db},
    model::{
        Error, Result, Seconds, SupplierId, UnixTime,
        time::{DAY, HOUR},
    },
};

/// The name of the limit on all services together.
pub const TOTAL: &str = "total";

/// A pause that the supplier asks for is waited out if it is no longer than this.
const SHORT_PAUSE: Seconds = 5;

const LOCK_WAIT: Duration = Duration::from_secs(1);
const STAND_BACK: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Default)]
pub struct Pace {
    /// From the end of one call to the start of the next.
    pub gap: Duration,
    /// Calls in any 24 hours, by service.
    pub daily_limits: BTreeMap<String, u32>,
}

impl Pace {
    /// A tenth of each limit is kept for urgent calls.
    fn allowance(&self, service: &str, is_urgent: bool) -> Option<u32> {
        self.daily_limits.get(service).map(|limit| if is_urgent { *limit } else { limit - limit / 10 })
    }

    /// The time between polls of a service that spreads its allowance over the day.
    pub fn spacing(&self, service: &str) -> Seconds {
        self.allowance(service, false).map_or(0, |calls| (DAY + HOUR) / Seconds::from(calls.max(1)))
    }
}

/// Shared by an account's services, and by whoever calls them.
#[derive(Clone, Default)]
pub struct Pacer(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    account: Option<(SupplierId, DatabaseConfig)>,
    /// `None` for a supplier that sets no pace.
    pace: Option<Pace>,
    is_urgent: bool,
    idle: Option<Db>,
    reserved: Option<Turn>,
}

pub struct Turn {
    db: Db,
    supplier: SupplierId,
    /// When the supplier asked to be left alone until.
    paused_until: UnixTime,
}

impl Pacer {
    pub fn new(supplier: SupplierId, database: &DatabaseConfig) -> Self {
        let state = State { account: Some((supplier, database.clone())), ..State::default() };
        Self(Rc::new(RefCell::new(state)))
    }

    pub fn keep_to(&self, pace: Pace) {
        self.0.borrow_mut().pace = Some(pace);
    }

    pub fn gap(&self) -> Duration {
        self.terms().0.gap
    }

    /// Puts the calls from now on ahead of crawls and polls, or behind again.
    pub fn set_urgent(&self, is_urgent: bool) {
        self.0.borrow_mut().is_urgent = is_urgent;
    }

    /// Waits for the next call's turn now, so that running out of time for it cannot pass for a lost reply.
    pub async fn reserve(&self, patience: Duration) -> Result<()> {
        if self.0.borrow().pace.is_some() {
            let too_long = |_| Error::Unreachable("other calls to the supplier left no turn for it".into());
            let turn = timeout(patience, self.wait_for_turn()).await.map_err(too_long)??;
            self.0.borrow_mut().reserved = Some(turn);
        }
        Ok(())
    }

    /// Gives up a turn that was reserved and not used.
    pub async fn release(&self) {
        let reserved = self.0.borrow_mut().reserved.take();
        if let Some(turn) = reserved {
            self.end(turn, None).await;
        }
    }

    /// Any error means that nothing was sent.
    pub(super) async fn begin(&self, service: &str) -> Result<Turn> {
        let reserved = self.0.borrow_mut().reserved.take();
        let mut turn = match reserved {
            Some(turn) => turn,
            None => self.wait_for_turn().await?,
        };
        let (pace, is_urgent) = self.terms();
        match turn.count_call(service, &pace, is_urgent).await {
            Ok(()) => Ok(turn),
            Err(error) => {
                self.end(turn, None).await;
                Err(unsent(error))
            }
        }
    }

    /// If this fails the connection goes, and the lock with it; the next caller then waits a whole gap.
    pub(super) async fn end(&self, mut turn: Turn, pause: Option<Seconds>) {
        // The clock counts whole seconds, so the pause may have begun up to one later.
        let until = pause.map_or(turn.paused_until, |pause| turn.db.now() + pause + 1);
        let update = "
            UPDATE {turns} SET ended_ms = UNIX_TIMESTAMP(SYSDATE(3)) * 1000, paused_until = ?
            WHERE supplier_id = ?";
        if turn.db.execute(update, &[&until, &turn.supplier]).await.is_ok()
            && turn.db.unlock_all().await.is_ok()
        {
            self.0.borrow_mut().idle = Some(turn.db);
        }
    }

    fn terms(&self) -> (Pace, bool) {
        let state = self.0.borrow();
        (state.pace.clone().unwrap_or_default(), state.is_urgent)
    }

    async fn wait_for_turn(&self) -> Result<Turn> {
        let (pace, is_urgent) = self.terms();
        let (account, idle) = {
            let mut state = self.0.borrow_mut();
            (state.account.clone(), state.idle.take())
        };
        let (supplier, database) = account.ok_or(Error::Input("no account is making this call".into()))?;
        let waiting = async {
            let db = match idle {
                Some(mut db) => db.revive().await.map(|()| db)?,
                None => Db::connect_as_is(&database).await?,
            };
            Turn::take(db, supplier, pace.gap, is_urgent).await
        };
        waiting.await.map_err(unsent)
    }
}

impl std::fmt::Debug for Pacer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Pacer").field(&self.0.borrow().pace).finish()
    }
}

impl Turn {
    async fn take(mut db: Db, supplier: SupplierId, gap: Duration, is_urgent: bool) -> Result<Self> {
        let (turn, urgent) = (format!("turn.{supplier}"), format!("urgent.{supplier}"));
        // In a zone with summer time, one hour a year would be read as another.
        db.execute("SET time_zone = '+00:00'", &[]).await?;
        while is_urgent && !db.try_lock(&urgent, LOCK_WAIT).await? {}
        loop {
            while !db.try_lock(&turn, LOCK_WAIT).await? {}
            let (since_last, paused_until) = Self::last(&mut db, supplier).await?;
            let pause = paused_until - db.now();
            if pause > SHORT_PAUSE {
                return Err(Error::Throttled { retry_after: pause });
            }
            let pause = Duration::from_secs(pause.try_into().unwrap_or(0));
            let start = Instant::now() + gap.saturating_sub(since_last).max(pause);
            let mut stands_back = !is_urgent && db.is_locked(&urgent).await?;
            while !stands_back && Instant::now() < start {
                sleep_until(start.min(Instant::now() + STAND_BACK)).await;
                stands_back = !is_urgent && db.is_locked(&urgent).await?;
            }
            if !stands_back {
                return Ok(Self { db, supplier, paused_until });
            }
            db.unlock(&turn).await?;
            sleep(STAND_BACK).await;
        }
    }

    /// How long ago the last call ended, and the supplier's pause. One that never ended is taken to end now.
    async fn last(db: &mut Db, supplier: SupplierId) -> Result<(Duration, UnixTime)> {
        let select = "
            SELECT CAST(GREATEST(COALESCE(UNIX_TIMESTAMP(SYSDATE(3)) * 1000 - ended_ms, 0), 0) AS UNSIGNED),
                   paused_until
            FROM {turns}
            WHERE supplier_id = ?";
        let last: Option<(u64, UnixTime)> = db.row(select, &[&supplier]).await?;
        Ok(last.map_or((Duration::MAX, 0), |(ms, until)| (Duration::from_millis(ms), until)))
    }

    /// Calls are counted by the hour, and an hour counts until all of it is a day old.
    async fn count_call(&mut self, service: &str, pace: &Pace, is_urgent: bool) -> Result<()> {
        let Self { db, supplier, .. } = self;
        let hour = db.now() / HOUR;
        let first_hour = hour - DAY / HOUR;
        for limited in [service, TOTAL] {
            let Some(allowance) = pace.allowance(limited, is_urgent) else { continue };
            let select = "
                SELECT COALESCE(SUM(calls), 0), MIN(hour) FROM {calls}
                WHERE supplier_id = ? AND hour >= ? AND ? IN (service, ?)";
            let (calls, oldest): (u64, Option<i64>) =
                db.row(select, &[supplier, &first_hour, &limited, &TOTAL]).await?.unwrap_or_default();
            if calls >= allowance.into() {
                return Err(Error::Throttled {
                    retry_after: (oldest.unwrap_or(hour) + 1) * HOUR + DAY - db.now(),
                });
            }
        }
        db.transaction(async |db| {
            db.execute("DELETE FROM {calls} WHERE supplier_id = ? AND hour < ?", &[supplier, &first_hour])
                .await?;
            let count = "INSERT INTO {calls} VALUES (?, ?, ?, 1) ON DUPLICATE KEY UPDATE calls = calls + 1";
            db.execute(count, &[supplier, &hour, &service]).await?;
            let begin =
                "INSERT INTO {turns} (supplier_id) VALUES (?) ON DUPLICATE KEY UPDATE ended_ms = NULL";
            db.execute(begin, &[supplier]).await.map(drop)
        })
        .await
    }
}

fn unsent(error: Error) -> Error {
    if error.means_not_delivered() {
        error
    } else {
        Error::Unreachable(format!("there was no turn to call in: {error}"))
    }
}
