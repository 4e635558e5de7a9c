//! A supplier's whole catalog, fresh, as a CSV file. It is never cached, and only one is read at a time anywhere.

use std::{
    fs::File,
    io::{self, Seek},
    path::Path,
};

use serde::Serialize;

use super::queue;
use crate::{
    catalog::accounts::{Account, Vault},
    db::Db,
    model::{
        Deadline, Result, Row,
        spreadsheet::{Sheet, unwritable},
    },
    suppliers::{Dialect, Feed},
    sync::{download::Pieces, scan, whole},
};

const HEADER: [&str; 11] = [
    "sku",
    "gtin",
    "name",
    "brand",
    "category",
    "cost",
    "map",
    "msrp",
    "quantity",
    "ffl_required",
    "location",
];

#[derive(Serialize)]
pub struct Written {
    rows: usize,
    rejected: usize,
}

pub struct Request<'a> {
    pub supplier: &'a str,
    pub path: &'a Path,
    /// When to stop waiting for a turn.
    pub give_up: Deadline,
    pub deadline: Deadline,
}

pub async fn full_list(db: &mut Db, vault: &Vault, request: Request<'_>) -> Result<Written> {
    Account::named(db, request.supplier).await?;
    // It has no name until it is whole, so a caller that is killed leaves nothing behind.
    let draft = tempfile::tempfile_in(folder(request.path)).map_err(unwritable)?;
    let (draft, written) = queue::in_turn(db, request.give_up, async |db| {
        let write = move |(feed, dialect): (&Feed, &Dialect), pieces| write(feed, dialect, pieces, draft);
        whole::read_catalog(db, vault, request.supplier, request.deadline, write).await
    })
    .await?;
    keep(draft, request.path).map_err(unwritable).map(|()| written)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file at `path` in one step.
fn keep(mut draft: File, path: &Path) -> io::Result<()> {
    let mut named = tempfile::NamedTempFile::new_in(folder(path))?;
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    named.persist(path)?;
    Ok(())
}

fn write<W: io::Write>(feed: &Feed, dialect: &Dialect, mut input: Pieces, out: W) -> Result<(W, Written)> {
    let (mut sheet, mut rows, deadline) = (Sheet::new(out, &HEADER)?, 0, input.deadline);
    let rejected = scan::pass_through((feed, dialect), &mut input, deadline, |_, row| {
        rows += 1;
        sheet.row(cells(row))
    })?;
    Ok((sheet.finish()?, Written { rows, rejected }))
}

fn cells(row: Row) -> [String; 11] {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (about, figures) = (row.description.unwrap_or_default(), row.figures);
    [
        row.sku.as_str().into(),
        text(about.gtin),
        about.name,
        about.brand,
        about.category,
        text(figures.cost),
        text(figures.map),
        text(about.details.msrp),
        text(figures.quantity),
        text(about.traits.ffl_required.map(|required| if required { "yes" } else { "no" })),
        row.place.location,
    ]
}
