//! Replaces the list of licensees, whole or not at all.
//!
//! The file is read and judged before anything is written. Few rows change in a month, and only those are sent.

use std::{collections::HashMap, fs::File, io::BufReader, path::Path};

use jiff::{civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{
    download::out_of_time,
    guards::{self, Rejection, Rejections},
};
use crate::{
    compliance::licensee::{Edition, Licensee},
    db::{Db, Rows},
    model::{Deadline, Error, Result, UnixTime},
    suppliers::Dialect,
};

/// Three times the real list. The changed rows are all in memory at once.
const MAX_ROWS: usize = 250_000;

const REJECTIONS_SHOWN: usize = 10;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// When ATF made the list, if not in the month that the file's name gives, or else now.
    as_of: Option<UnixTime>,
    accept_smaller: bool,
    dry_run: bool,
}

#[derive(Serialize)]
pub struct Report {
    rows: usize,
    changed: usize,
    removed: usize,
    rejected: usize,
    first_rejections: Vec<Rejection>,
    as_of: UnixTime,
}

#[derive(Serialize)]
pub struct Preview {
    rows: Vec<Licensee>,
    rejected: Vec<Rejection>,
}

pub async fn import(db: &mut Db, path: &Path, request: &Request, deadline: Deadline) -> Result<Report> {
    let as_of = request.as_of.or_else(|| month_in_name(path)).unwrap_or(db.now()).min(db.now());
    db.exclusively("licensees", "another import of the list", async |db| {
        let mut stored: HashMap<u32, u64> =
            db.rows("SELECT id, digest FROM {licensees}", &[]).await?.into_iter().collect();
        let last_rows = stored.len();
        let (mut batches, mut batch) = (Vec::new(), Rows::new(db.bulk_syntax()));
        let (mut outdated, mut changed) = (Vec::new(), 0);
        let (rows, mut rejections) = read(path, db.now(), |licensee| {
            let (id, digest) = (licensee.licence.key(), licensee.digest());
            let last_digest = stored.remove(&id);
            if last_digest != Some(digest) {
                outdated.extend(last_digest.map(|_| id));
                changed += 1;
                licensee.write(&mut batch);
                batches.extend(batch.is_full().then(|| batch.take()));
            }
            if deadline.remaining().is_zero() { Err(out_of_time()) } else { Ok(()) }
        })?;
        if !request.accept_smaller {
            guards::check_size(rows, last_rows)?;
        }
        if !request.dry_run {
            outdated.extend(stored.keys());
            for ids in outdated.chunks(5000) {
                db.execute("DELETE FROM {licensees} WHERE id IN (?)", &[&ids]).await?;
            }
            for batch in batches.into_iter().chain([batch]) {
                db.load("{licensees}", Licensee::COLUMNS, batch).await?;
            }
            Edition { as_of }.save(db).await?;
        }
        rejections.first.truncate(REJECTIONS_SHOWN);
        let Rejections { count: rejected, first: first_rejections } = rejections;
        Ok(Report { rows, changed, removed: stored.len(), rejected, first_rejections, as_of })
    })
    .await
}

/// The whole file is checked, however few rows are asked for.
pub fn preview(path: &Path, limit: Option<usize>) -> Result<Preview> {
    let mut rows = Vec::new();
    let (_, rejections) = read(path, jiff::Timestamp::now().as_second(), |licensee| {
        rows.extend(limit.is_none_or(|limit| rows.len() < limit).then_some(licensee));
        Ok(())
    })?;
    Ok(Preview { rows, rejected: rejections.first })
}

/// Gives `emit` each licensee once, and returns how many there were.
fn read(
    path: &Path,
    now: UnixTime,
    mut emit: impl FnMut(Licensee) -> Result<()>,
) -> Result<(usize, Rejections)> {
    let file = File::open(path).map_err(|error| Error::unopenable(path, &error))?;
    let (mut seen, mut rejections) = (HashMap::new(), Rejections::default());
    Dialect::read_licensees(&mut BufReader::with_capacity(64 * 1024, file), |line, entry| {
        match entry.and_then(|(licence, premises)| Licensee::new(licence, premises, now)) {
            Ok(licensee) => {
                let digest = licensee.digest();
                match *seen.entry(licensee.licence.key()).or_insert((line, digest)) {
                    (first, _) if first == line => emit(licensee)?,
                    (_, same) if same == digest => {}
                    (first, _) => {
                        rejections
                            .add(line, format!("its licence is also on line {first}, with other values"));
                    }
                }
            }
            Err(reason) => rejections.add(line, reason),
        }
        if seen.len() > MAX_ROWS {
            return Err(Error::BadFeed(format!("the list has more than {MAX_ROWS} rows")));
        }
        guards::check_so_far(seen.len(), &rejections)
    })?;
    guards::check_whole(seen.len(), &rejections, false)?;
    Ok((seen.len(), rejections))
}

/// ATF names its files as in `0126-ffl-list.csv`. An old list is no newer for being imported today.
fn month_in_name(path: &Path) -> Option<UnixTime> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let (month, year) = name.split_once("-ffl-list")?.0.split_at_checked(2)?;
    let first = Date::new(2000 + i16::from(year.parse::<u8>().ok()?), month.parse().ok()?, 1).ok()?;
    Some(TimeZone::UTC.to_timestamp(first.into()).ok()?.as_second())
}
