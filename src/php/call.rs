//! Each call has a runtime and connections of its own, and both are gone before PHP runs again.
//!
//! A runtime that outlived the call would keep its locks while PHP did something else, and would not survive a fork.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use crate::{
    db::{DatabaseConfig, Db},
    model::{Error, Result},
};

/// Work stops itself at its deadline. Only a database that has stopped answering uses up this much more.
const OVERRUN: Duration = Duration::from_secs(30);

pub fn with_database<T>(
    config: &DatabaseConfig,
    budget: Duration,
    work: impl AsyncFnOnce(&mut Db) -> Result<T>,
) -> Result<T> {
    with_connection(config, budget, async |db| {
        db.migrate().await?;
        work(db).await
    })
}

/// Our tables may be absent, or of another release.
pub fn with_connection<T>(
    config: &DatabaseConfig,
    budget: Duration,
    work: impl AsyncFnOnce(&mut Db) -> Result<T>,
) -> Result<T> {
    catching_panics(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Error::Internal(format!("cannot start: {error}")))?;
        let call = async {
            let mut db = Db::connect_as_is(config).await?;
            let result = work(&mut db).await;
            db.close().await;
            result
        };
        let result = runtime.block_on(async { tokio::time::timeout(budget + OVERRUN, call).await });
        // A name lookup cannot be interrupted, and must not hold the call past its budget.
        runtime.shutdown_timeout(Duration::from_millis(100));
        result.map_err(|_| Error::Database("the server stopped answering".into()))?
    })
}

pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Error::Internal(message.unwrap_or("a panic").into())
    })?
}
