//! One connection, made for one call. Closing it releases every lock and transaction that the call held.

mod address;
mod bulk;
mod lock;
mod memory;
mod migrations;
pub mod outbox;
mod sql;
mod values;

use std::{
    pin::pin,
    time::{Duration, Instant},
};

use mysql_async::{
    Conn,
    prelude::{FromRow, Queryable},
};

pub use address::DatabaseConfig;
pub use sql::{Binary, Json, Param, Rows, Syntax, Writer};

use crate::model::{Error, Result, UnixTime};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// A third of `wait_timeout`, after which the server takes a silent worker for frozen and frees its locks.
const KEEP_ALIVE: Duration = Duration::from_secs(20);

/// MariaDB would turn our longer `IN` lists into joins, which can scan and lock rows outside the list.
const SESSION: &str = "
    SET NAMES utf8mb4,
        sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',
        autocommit = 1,
        wait_timeout = 60,
        innodb_lock_wait_timeout = 3,
        lock_wait_timeout = 5,
        group_concat_max_len = 16777216
        /*M! , in_predicate_conversion_threshold = 0 */;
    SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SELECT UNIX_TIMESTAMP(), @@local_infile";

pub struct Db {
    conn: Conn,
    config: DatabaseConfig,
    connected: (UnixTime, Instant),
    local_infile: bool,
}

impl Db {
    /// Connects, and brings our tables up to this release's format.
    pub async fn connect(config: &DatabaseConfig) -> Result<Self> {
        let mut db = Self::connect_as_is(config).await?;
        db.migrate().await?;
        Ok(db)
    }

    /// For work that can do without our tables. Call [`Db::migrate`] before using them.
    pub async fn connect_as_is(config: &DatabaseConfig) -> Result<Self> {
        let no_answer = |_| Error::Database(format!("{} did not answer in time", config.host));
        tokio::time::timeout(CONNECT_TIMEOUT, Self::open(config)).await.map_err(no_answer)?
    }

    pub async fn migrate(&mut self) -> Result<()> {
        migrations::run(self).await
    }

    async fn open(config: &DatabaseConfig) -> Result<Self> {
        let mut conn = Conn::new(config.options()?).await.map_err(|error| {
            Error::Database(format!("cannot connect to {}: {}", config.host, cause(&error)))
        })?;
        let mut results = conn.query_iter(SESSION).await?;
        let mut server: Vec<(UnixTime, bool)> = Vec::new();
        while !results.is_empty() {
            server = results.collect().await?;
        }
        let (now, local_infile) = server.pop().ok_or(Error::Database("the server gave no time".into()))?;
        Ok(Self { conn, config: config.clone(), connected: (now, Instant::now()), local_infile })
    }

    /// Connects again if the connection has been lost. Call it only while holding no lock.
    pub async fn revive(&mut self) -> Result<()> {
        if self.conn.ping().await.is_err() {
            *self = Self::connect(&self.config).await?;
        }
        Ok(())
    }

    pub fn config(&self) -> &DatabaseConfig {
        &self.config
    }

    pub async fn close(self) {
        // The socket closes either way; the goodbye only keeps the server's log quiet.
        let _ = tokio::time::timeout(Duration::from_millis(50), self.conn.disconnect()).await;
    }

    pub fn now(&self) -> UnixTime {
        let (then, at) = self.connected;
        then.saturating_add_unsigned(at.elapsed().as_secs())
    }

    /// Runs a statement and returns the number of rows that it changed. See [`sql::render`] for the notation.
    pub async fn execute(&mut self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        self.conn.query_drop(self.render(statement, params)).await?;
        Ok(self.conn.affected_rows())
    }

    /// Runs an `INSERT` and returns the id of its first row.
    pub async fn insert(&mut self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        self.execute(statement, params).await?;
        self.conn.last_insert_id().ok_or(Error::Database("an insert gave no id".into()))
    }

    /// Runs a statement whose one parameter is `rows`, unless there are none.
    pub async fn write_rows(&mut self, statement: &str, rows: &Rows) -> Result<()> {
        if !rows.is_empty() {
            self.execute(statement, &[rows]).await?;
        }
        Ok(())
    }

    pub async fn rows<T>(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Vec<T>>
    where
        T: FromRow + Send + 'static,
    {
        let text = self.render(statement, params);
        let rows = self.conn.query_iter(text).await?.try_collect_and_drop().await?;
        rows.into_iter()
            .collect::<Result<_, _>>()
            .map_err(|_| Error::Database(format!("a stored {} is unreadable", std::any::type_name::<T>())))
    }

    pub async fn row<T>(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Option<T>>
    where
        T: FromRow + Send + 'static,
    {
        Ok(self.rows(statement, params).await?.into_iter().next())
    }

    /// Whether the site has a table of this name, given without the prefix.
    pub async fn has_table(&mut self, table: &str) -> Result<bool> {
        let name = format!("{}{table}", self.config.prefix);
        let select =
            "SELECT 1 FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ?";
        Ok(self.row::<u8>(select, &[&name]).await?.is_some())
    }

    /// Commits what `work` wrote, or none of it.
    pub async fn transaction<T>(&mut self, work: impl AsyncFnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.conn.query_drop("START TRANSACTION").await?;
        let result = work(self).await;
        let ended = self.conn.query_drop(if result.is_ok() { "COMMIT" } else { "ROLLBACK" }).await;
        result.and_then(|value| Ok(ended.map(|()| value)?))
    }

    /// Waits for something else, such as a download, without looking frozen to the server.
    pub async fn keeping_alive<T>(&mut self, work: impl Future<Output = T>) -> Result<T> {
        let mut work = pin!(work);
        loop {
            match tokio::time::timeout(KEEP_ALIVE, &mut work).await {
                Ok(output) => return Ok(output),
                Err(_) => self.conn.ping().await?,
            }
        }
    }

    fn render(&self, statement: &str, params: &[&dyn Param]) -> String {
        sql::render(statement, &self.config.prefix, params)
    }
}

impl From<mysql_async::Error> for Error {
    fn from(error: mysql_async::Error) -> Self {
        const LOCK_WAIT_TIMEOUT: u16 = 1205;
        const DEADLOCK: u16 = 1213;
        match &error {
            mysql_async::Error::Server(server) if matches!(server.code, LOCK_WAIT_TIMEOUT | DEADLOCK) => {
                Self::Busy("another database connection holds rows that are needed; try again".into())
            }
            _ => Self::Database(cause(&error)),
        }
    }
}

fn cause(error: &mysql_async::Error) -> String {
    match error {
        mysql_async::Error::Server(server) => server.message.clone(),
        mysql_async::Error::Io(mysql_async::IoError::Io(io)) => io.to_string(),
        other => other.to_string(),
    }
}
