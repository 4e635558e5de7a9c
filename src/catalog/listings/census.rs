//! Counts over every listing, which in a large shop take too long for a screen to wait on.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    db::Db,
    model::{Result, Seconds, UnixTime, time::MINUTE},
};

/// Up to this many listings, every count is made afresh.
const FEW: u32 = 10_000;

/// WP-Cron asks for younger counts than the default, so a screen finds them made.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Census {
    max_age: Seconds,
}

impl Default for Census {
    fn default() -> Self {
        Self { max_age: 15 * MINUTE }
    }
}

impl Census {
    pub async fn take<T>(
        self,
        db: &mut Db,
        name: &str,
        count: impl AsyncFnOnce(&mut Db) -> Result<T>,
    ) -> Result<T>
    where
        T: Serialize + DeserializeOwned + Send + 'static,
    {
        if db.row::<u8>("SELECT 1 FROM {listings} LIMIT 1 OFFSET ?", &[&FEW]).await?.is_none() {
            return count(db).await;
        }
        let name = format!("census.{name}");
        match db.recall::<(UnixTime, T)>(&name).await? {
            Some((at, kept)) if (0..self.max_age).contains(&(db.now() - at)) => Ok(kept),
            _ => {
                let dated = (db.now(), count(db).await?);
                db.remember(&name, &dated).await.map(|()| dated.1)
            }
        }
    }
}
