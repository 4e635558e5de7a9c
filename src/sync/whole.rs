//! A supplier's catalog as it comes, outside any sync.

use std::{fs::File, io, path::Path};

use super::download::{Origin, Pieces, on_a_thread};
use crate::{
    audit::Purpose,
    catalog::accounts::{Account, Channel, Vault},
    db::Db,
    model::{Deadline, Error, Result, spreadsheet::unwritable},
    suppliers::{Dialect, Feed},
};

/// `read` runs on a thread of its own.
pub async fn read_catalog<T: Send + 'static>(
    db: &mut Db,
    vault: &Vault,
    supplier: &str,
    deadline: Deadline,
    read: impl FnOnce((&Feed, &Dialect), Pieces) -> Result<T> + Send + 'static,
) -> Result<T> {
    let account = Account::named(db, supplier).await?;
    let feed = account.kind.feeds.first().ok_or(Error::Input("this supplier has no catalog".into()))?;
    let mut channel = Channel::open(vault, &account)?;
    let dialect = channel.connector.dialect();
    let mut origin = Origin { connector: channel.connector.as_mut(), upload: None };
    let reading = async {
        let edition = origin.edition(feed, deadline).await?;
        let read = async |pieces| on_a_thread(move || read((feed, &dialect), pieces)).await;
        origin.stream(feed, edition, deadline, read).await
    };
    let result = db.keeping_alive(reading).await?;
    channel.connector.close().await;
    channel.record(db, &Purpose::default()).await?;
    result.map_err(|error| channel.journal.redact_error(error))
}

/// So that the owner can map a file's columns before any sync accepts it.
pub async fn save(db: &mut Db, vault: &Vault, supplier: &str, path: &Path, deadline: Deadline) -> Result<()> {
    let mut file = File::create(path).map_err(unwritable)?;
    let copy =
        move |_: (&Feed, &Dialect), mut pieces: Pieces| io::copy(&mut pieces, &mut file).map_err(unwritable);
    read_catalog(db, vault, supplier, deadline, copy).await.map(drop)
}
