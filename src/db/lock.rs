//! Named locks, shared by every process on every server and freed when the connection ends.

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::Db;
use crate::model::{Error, Result};

/// The longest that a person's command waits for a running sync.
const PATIENCE: Duration = Duration::from_secs(20);

impl Db {
    pub async fn try_lock(&mut self, name: &str, wait: Duration) -> Result<bool> {
        let name = self.lock_name(name);
        let taken: Option<Option<bool>> =
            self.row("SELECT GET_LOCK(?, ?)", &[&name, &wait.as_secs()]).await?;
        Ok(taken == Some(Some(true)))
    }

    pub async fn unlock(&mut self, name: &str) -> Result<()> {
        self.execute("DO RELEASE_LOCK(?)", &[&self.lock_name(name)]).await.map(drop)
    }

    pub async fn unlock_all(&mut self) -> Result<()> {
        self.execute("DO RELEASE_ALL_LOCKS()", &[]).await.map(drop)
    }

    pub async fn is_locked(&mut self, name: &str) -> Result<bool> {
        Ok(self.row("SELECT IS_FREE_LOCK(?)", &[&self.lock_name(name)]).await? == Some(false))
    }

    /// Runs `work` under the lock, in one transaction. `holder` says who else takes this lock.
    pub async fn exclusively<T>(
        &mut self,
        name: &str,
        holder: &str,
        work: impl AsyncFnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if !self.try_lock(name, PATIENCE).await? {
            return Err(Error::Busy(format!("{holder} is still running; try again in a minute")));
        }
        let result = self.transaction(work).await;
        let unlocked = self.unlock(name).await;
        result.and_then(|value| unlocked.map(|()| value))
    }

    /// Lock names are global to the server and at most 64 characters long.
    fn lock_name(&self, name: &str) -> String {
        let site = format!("{}.{}", self.config.database, self.config.prefix);
        format!("supplyline.{:016x}.{name}", xxh3_64(site.as_bytes()))
    }
}
