//! The pictures that listed products have yet to be given. The engine says which is next, and PHP stores it.
//!
//! Handing one out counts as an attempt and puts off the next, by 10 minutes, 1, 6 and then 36 hours. So a failure
//! and a crash need no cleaning up, and the fifth is the last.

mod wants;

use std::{collections::HashMap, io::Write, path::PathBuf, time::Duration};

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::progress::Progress;
use crate::{
    audit::Purpose,
    catalog::accounts::{Account, Channel, Vault},
    db::Db,
    model::{
        Deadline, Error, Options, ProductId, Result, SupplierId, excerpt,
        time::{HOUR, MINUTE},
    },
    storefront::thumbnails::{self, AttachmentId},
    suppliers::Picture,
};

const MAX_ATTEMPTS: u32 = 5;
const MAX_BYTES: u64 = 10 << 20;
/// WordPress resizes in memory, at about five bytes a pixel.
const MAX_PIXELS: u64 = 25_000_000;

const FETCHES_PER_MINUTE: usize = 60;
const BATCH: usize = 20;
const PRODUCTS_PER_JOB: usize = 200;

/// The products that wait, each beside its picture.
/// The next pictures are chosen among so many products, since sorting a large shop's would take seconds.
const CANDIDATES: usize = 5000;

const WAITING: &str = "
    {pictured} AS want
    STRAIGHT_JOIN {images} AS image ON image.id = want.image_id
    STRAIGHT_JOIN {listings} AS listing ON listing.product_id = want.listed_id
    WHERE want.settled = 0";

/// One picture and the products that want it. It is in the library already, or in `file`, or at `url`.
#[derive(Default, Serialize)]
pub struct Job {
    id: String,
    /// The supplier's name for the file.
    name: String,
    products: Vec<ProductId>,
    attachment_id: Option<AttachmentId>,
    /// The caller deletes it.
    file: Option<PathBuf>,
    url: Option<String>,
    max_bytes: u64,
    max_pixels: u64,
}

/// What became of a job. One with neither an attachment nor an error was not begun.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Outcome {
    id: String,
    attachment_id: Option<AttachmentId>,
    /// Those that now have a picture, this one or the owner's.
    products: Vec<ProductId>,
    error: Option<String>,
    /// It arrived, and is no usable picture.
    refused: bool,
}

#[derive(FromRow)]
struct Image {
    id: String,
    supplier_id: SupplierId,
    #[mysql(json)]
    source: Picture,
    attachment_id: Option<AttachmentId>,
    attempts: u32,
}

/// Products, not pictures.
#[derive(Serialize, Deserialize)]
pub struct Backlog {
    waiting: u64,
    given_up: u64,
    /// Why one of those has no picture yet.
    error: Option<String>,
}

pub async fn backlog(db: &mut Db) -> Result<Backlog> {
    let select = format!("SELECT COUNT(*), COUNT(IF(attempts >= ?, 1, NULL)), MAX(error) FROM {WAITING}");
    let (all, given_up, error): (u64, u64, _) = db.row(&select, &[&MAX_ATTEMPTS]).await?.unwrap_or_default();
    Ok(Backlog { waiting: all - given_up, given_up, error })
}

/// The next jobs, or none while another process is choosing. Files that PHP cannot fetch are put in `folder`.
pub async fn claim(db: &mut Db, vault: &Vault, mut options: Options, deadline: Deadline) -> Result<Vec<Job>> {
    let folder = options.take("folder")?.unwrap_or_else(std::env::temp_dir);
    options.finish()?;
    if !db.try_lock("images", Duration::ZERO).await? {
        return Ok(Vec::new());
    }
    let mut accounts = Account::all(db).await?;
    accounts.retain(|account| account.terms.enabled);
    let open = |account: &Account| Some((account.id, Channel::open(vault, account).ok()?));
    let mut courier = Courier { channels: accounts.iter().filter_map(open).collect(), folder, deadline };
    let mut listed = wants::unseen(db, 0).await?;
    while let Some(&last) = listed.last() {
        wants::look(db, &courier.channels, &listed).await?;
        listed = if deadline.is_half_spent() { Vec::new() } else { wants::unseen(db, last).await? };
    }
    // A supplier whose catalog is failing may be refusing our login, and more tries could lock the account.
    for account in &accounts {
        let progress = Progress::load(db, account.id).await?;
        let catalog = account.feeds.first().and_then(|catalog| progress.get(&catalog.id));
        if catalog.is_some_and(|catalog| catalog.schedule.failures > 0) {
            courier.channels.remove(&account.id);
        }
    }
    let jobs = courier.jobs(db).await;
    for channel in courier.channels.values_mut() {
        channel.connector.close().await;
        channel.record(db, &Purpose::default()).await?;
    }
    db.unlock("images").await.and(jobs)
}

pub async fn finish(db: &mut Db, results: Options) -> Result<()> {
    for outcome in results.into_list()? {
        db.transaction(async |db| record(db, &outcome).await).await?;
    }
    Ok(())
}

async fn record(db: &mut Db, outcome: &Outcome) -> Result<()> {
    let Outcome { id, attachment_id, products, error, refused } = outcome;
    settle(db, products).await?;
    if attachment_id.is_some() {
        let stored =
            "UPDATE {images} SET attachment_id = ?, attempts = 0, due_at = 0, error = NULL WHERE id = ?";
        db.execute(stored, &[attachment_id, id]).await?;
    } else if let Some(error) = error {
        let failed = "UPDATE {images} SET error = ?, attempts = IF(?, ?, attempts) WHERE id = ?";
        db.execute(failed, &[&excerpt(error), refused, &MAX_ATTEMPTS, id]).await?;
    } else {
        let returned =
            "UPDATE {images} SET attempts = attempts - 1, due_at = 0 WHERE id = ? AND attempts > 0";
        db.execute(returned, &[id]).await?;
    }
    Ok(())
}

async fn settle(db: &mut Db, products: &[ProductId]) -> Result<()> {
    db.execute("UPDATE {pictured} SET settled = 1 WHERE product_id IN (?)", &[&products]).await.map(drop)
}

/// Makes jobs of the pictures that are due.
struct Courier<'a> {
    channels: HashMap<SupplierId, Channel<'a>>,
    folder: PathBuf,
    deadline: Deadline,
}

impl Courier<'_> {
    async fn jobs(&mut self, db: &mut Db) -> Result<Vec<Job>> {
        let (mut jobs, mut unreachable) = (Vec::new(), Vec::new());
        for image in self.due(db).await? {
            if self.deadline.remaining().is_zero() || (self.deadline.is_half_spent() && !jobs.is_empty()) {
                break;
            }
            // One that has failed goes alone: if it kills PHP, it must not use up the others' attempts.
            let goes_alone = image.attempts > 0;
            if unreachable.contains(&image.supplier_id) || (goes_alone && !jobs.is_empty()) {
                continue;
            }
            match self.job(db, &image).await? {
                Ok(Some(job)) => jobs.push(job),
                Ok(None) => {}
                Err(error) => {
                    unreachable.extend(error.means_not_delivered().then_some(image.supplier_id));
                    fail(db, &image, &error).await?;
                }
            }
            if goes_alone && !jobs.is_empty() {
                break;
            }
        }
        Ok(jobs)
    }

    async fn due(&self, db: &mut Db) -> Result<Vec<Image>> {
        let recent = "SELECT COUNT(*) FROM {images} WHERE fetched_at > ?";
        let recent: usize = db.row(recent, &[&(db.now() - MINUTE)]).await?.unwrap_or(0);
        let suppliers: Vec<&SupplierId> = self.channels.keys().collect();
        let select = format!(
            "SELECT id
             FROM (
                 SELECT image.id, attempts, want.product_id
                 FROM {WAITING} AND attempts < ? AND due_at <= ? AND supplier_id IN (?)
                 LIMIT {CANDIDATES}
             ) AS due
             GROUP BY id ORDER BY MIN(attempts), MIN(product_id) LIMIT ?"
        );
        let room = FETCHES_PER_MINUTE.saturating_sub(recent).min(BATCH);
        let ids: Vec<String> = db.rows(&select, &[&MAX_ATTEMPTS, &db.now(), &suppliers, &room]).await?;
        let select = "SELECT id, supplier_id, source, attachment_id, attempts FROM {images} WHERE id IN (?)";
        let mut images: Vec<Image> = db.rows(select, &[&ids]).await?;
        images.sort_by_key(|image| ids.iter().position(|id| *id == image.id));
        Ok(images)
    }

    /// The inner error is the supplier's. There is no job if the owner has meanwhile given every product a picture.
    async fn job(&mut self, db: &mut Db, image: &Image) -> Result<Result<Option<Job>>> {
        let select = format!("SELECT want.product_id FROM {WAITING} AND image_id = ? ORDER BY 1 LIMIT ?");
        let wanting: Vec<ProductId> = db.rows(&select, &[&image.id, &PRODUCTS_PER_JOB]).await?;
        let shown = thumbnails::of(db, &wanting).await?;
        let (served, products): (Vec<_>, Vec<_>) = wanting.iter().partition(|id| shown.contains_key(id));
        settle(db, &served).await?;
        if products.is_empty() {
            return Ok(Ok(None));
        }
        let attachment_id =
            thumbnails::in_library(db, image.attachment_id.as_slice()).await?.into_iter().next();
        let next_try = db.now() + 10 * MINUTE * 6_i64.pow(image.attempts);
        db.execute(
            "UPDATE {images} SET attempts = attempts + 1, due_at = ?, fetched_at = IF(?, ?, fetched_at) WHERE id = ?",
            &[&next_try, &attachment_id.is_none(), &db.now(), &image.id],
        )
        .await?;
        let mut job = Job {
            id: image.id.clone(),
            name: image.source.name(),
            products,
            attachment_id,
            max_bytes: MAX_BYTES,
            max_pixels: MAX_PIXELS,
            ..Job::default()
        };
        match &image.source {
            _ if attachment_id.is_some() => {}
            Picture::Url(url) => job.url = Some(url.clone()),
            Picture::File(path) => match db.keeping_alive(self.fetch(image.supplier_id, path)).await? {
                Ok(file) => job.file = Some(file),
                Err(error) => return Ok(Err(error)),
            },
        }
        Ok(Ok(Some(job)))
    }

    async fn fetch(&mut self, supplier: SupplierId, path: &str) -> Result<PathBuf> {
        let channel = self.channels.get_mut(&supplier).ok_or(Error::Input("the supplier is gone".into()))?;
        let bytes =
            tokio::time::timeout(self.deadline.remaining(), channel.connector.fetch_picture(path, MAX_BYTES))
                .await
                .map_err(|_| super::download::out_of_time())?
                .map_err(|error| channel.journal.redact_error(error))?;
        let save = || {
            let mut file = tempfile::Builder::new().prefix("supplyline-").tempfile_in(&self.folder)?;
            file.write_all(&bytes)?;
            Ok(file.into_temp_path().keep()?)
        };
        save().map_err(|error| Error::unopenable(&self.folder, &error))
    }
}

/// A server that cannot be reached is not the picture's fault. All of that supplier's wait an hour.
async fn fail(db: &mut Db, image: &Image, error: &Error) -> Result<()> {
    let refused = matches!(error, Error::BadFeed(_));
    let failure =
        Outcome { id: image.id.clone(), error: Some(error.to_string()), refused, ..Outcome::default() };
    record(db, &failure).await?;
    if error.means_not_delivered() {
        record(db, &Outcome { error: None, ..failure }).await?;
        let pause = "UPDATE {images} SET due_at = GREATEST(due_at, ?) WHERE supplier_id = ? AND attachment_id IS NULL";
        db.execute(pause, &[&(db.now() + HOUR), &image.supplier_id]).await?;
    }
    Ok(())
}
