//! Brings our tables up to this release's format.
//!
//! The server commits each table change by itself, so a migration may be cut off half done. Every statement
//! in one must therefore be safe to run again. A released migration is never edited: add the next.

use super::Db;
use crate::model::{Error, Result};

const MIGRATIONS: [&str; 11] = [
    include_str!("migrations/001_catalog.sql"),
    include_str!("migrations/002_orders.sql"),
    include_str!("migrations/003_stock.sql"),
    include_str!("migrations/004_styles.sql"),
    include_str!("migrations/005_variations.sql"),
    include_str!("migrations/006_compliance.sql"),
    include_str!("migrations/007_transfers.sql"),
    include_str!("migrations/008_extras.sql"),
    include_str!("migrations/009_browse.sql"),
    include_str!("migrations/010_past_listings.sql"),
    include_str!("migrations/011_first_lines.sql"),
];

pub async fn run(db: &mut Db) -> Result<()> {
    // With no table there is no version; any other failure comes up again below.
    if version(db).await.is_ok_and(|version| version == MIGRATIONS.len()) {
        return Ok(());
    }
    db.exclusively("migrate", "an upgrade of Supplyline's tables", async |db| {
        db.execute("CREATE TABLE IF NOT EXISTS {schema} (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB", &[])
            .await?;
        let stored = version(db).await?;
        if stored > MIGRATIONS.len() {
            return Err(Error::Database(format!(
                "Supplyline's tables have format {stored}, but this extension knows only up to {}; upgrade it",
                MIGRATIONS.len()
            )));
        }
        for (done, migration) in MIGRATIONS.iter().enumerate().skip(stored) {
            for statement in migration.split_terminator(";\n") {
                db.execute(statement, &[]).await?;
            }
            db.execute("INSERT INTO {schema} (version) VALUES (?)", &[&(done + 1)]).await?;
        }
        Ok(())
    })
    .await
}

async fn version(db: &mut Db) -> Result<usize> {
    Ok(db.row("SELECT COALESCE(MAX(version), 0) FROM {schema}", &[]).await?.unwrap_or(0))
}
