//! Sending many rows, or many bytes, at once.

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use mysql_async::prelude::Queryable;

use super::{Db, Param, Rows, Syntax};
use crate::model::{Error, Result};

impl Db {
    /// The syntax that [`Db::load`] is fastest with on this server.
    pub fn bulk_syntax(&self) -> Syntax {
        if self.local_infile { Syntax::Tabs } else { Syntax::Sql }
    }

    /// Adds rows to `table`, and fails unless each was stored exactly as given.
    pub async fn load(&mut self, table: &str, columns: &str, rows: Rows) -> Result<()> {
        if rows.is_empty() || rows.syntax() == Syntax::Sql {
            return self.write_rows(&format!("INSERT INTO {table} ({columns}) VALUES ?"), &rows).await;
        }
        // Whatever file the server asks for, it gets these bytes.
        let data = Bytes::from(rows.into_text());
        self.conn.set_infile_handler(async move { Ok(stream::iter([Ok(data)]).boxed()) });
        let load =
            format!("LOAD DATA LOCAL INFILE 'rows' INTO TABLE {table} CHARACTER SET utf8mb4 ({columns})");
        self.execute(&load, &[]).await?;
        // A local load turns errors into warnings, even in strict mode.
        if self.conn.get_warnings() > 0 {
            let warning: Option<(String, u32, String)> = self.row("SHOW WARNINGS LIMIT 1", &[]).await?;
            let (_, _, message) = warning.unwrap_or_default();
            return Err(Error::Database(format!("a bulk load would have altered its rows: {message}")));
        }
        Ok(())
    }

    /// Reads ids that `select` joins with `GROUP_CONCAT`, which is several times faster than a row for each.
    pub async fn packed_ids(&mut self, select: &str) -> Result<Vec<u64>> {
        let packed: Option<String> = self.row(select, &[]).await?.flatten();
        if self.conn.get_warnings() > 0 {
            return Err(Error::Database("there are too many products to read at once".into()));
        }
        Ok(packed.unwrap_or_default().split(',').filter_map(|id| id.parse().ok()).collect())
    }

    /// Deletes through the primary key. A scan would wait for rows that others have added and not committed.
    pub async fn delete_by_id(&mut self, table: &str, ids: &[u64]) -> Result<()> {
        let delete = format!("DELETE {table} FROM {table} FORCE INDEX (PRIMARY) WHERE id IN (?)");
        for ids in ids.chunks(5000) {
            self.execute(&delete, &[&ids]).await?;
        }
        Ok(())
    }

    /// Runs a statement whose last `?` is `blob`, which is sent as it is rather than escaped.
    pub async fn write_blob(&mut self, statement: &str, params: &[&dyn Param], blob: Vec<u8>) -> Result<()> {
        Ok(self.conn.exec_drop(self.render(statement, params), (blob,)).await?)
    }
}
