//! Single values, kept by name as JSON.

use mysql_async::Deserialized;
use serde::{Serialize, de::DeserializeOwned};

use super::{Db, Json};
use crate::model::Result;

impl Db {
    pub async fn recall<T: DeserializeOwned + Send + 'static>(&mut self, name: &str) -> Result<Option<T>> {
        let stored = self.row("SELECT value FROM {settings} WHERE name = ?", &[&name]).await?;
        Ok(stored.map(|Deserialized(value)| value))
    }

    pub async fn remember(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let save = "INSERT INTO {settings} (name, value) VALUES (?, ?) ON DUPLICATE KEY UPDATE value = VALUES(value)";
        self.execute(save, &[&name, &Json(value)]).await.map(drop)
    }
}
