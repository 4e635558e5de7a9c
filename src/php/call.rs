//! Each call has a runtime and connections of its own, and both are gone before PHP runs again.
//!
//! A runtime that outlived the call would keep its locks while PHP did something else, and would not survive a fork.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Once,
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
    keep_driver_buffers_small();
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

/// The database driver keeps up to 128 buffers for the life of the process, each as large as the largest statement
/// that it has carried, up to 4 MB. Its only setting is this variable, which it reads at the first connection.
/// It cannot be set when the extension loads, because PHP-FPM then clears each worker's environment.
#[expect(unsafe_code)]
fn keep_driver_buffers_small() {
    static ONCE: Once = Once::new();
    // SAFETY: we have started no thread yet, and this is what PHP's own `putenv()` does from any request.
    ONCE.call_once(|| unsafe { std::env::set_var("MYSQL_ASYNC_BUFFER_SIZE_CAP", "4096") });
}

/// The allocator keeps what long work has freed, and a PHP-FPM worker may live for weeks.
#[cfg_attr(target_env = "gnu", expect(unsafe_code))]
pub fn give_back_memory() {
    // SAFETY: it touches only memory that is free, under the allocator's own locks.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::malloc_trim(0);
    }
}

pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Error::Internal(message.unwrap_or("a panic").into())
    })?
}
