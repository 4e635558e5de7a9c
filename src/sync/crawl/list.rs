//! Which styles there are, and which have changed. Only a whole list can withdraw a style.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{Track, queue, store};
use crate::{
    catalog::accounts::Account,
    db::Db,
    model::{
        Error, FeedId, Result, Row, Seconds, Sku, UnixTime, excerpt,
        time::{DAY, HOUR},
    },
    suppliers::{Crawler, Plan, Range, Reading, Role, part_mark},
    sync::{
        guards::{self, Rejection},
        progress::REJECTIONS_SHOWN,
    },
};

/// For the supplier's clock, and for a change that was being saved as we asked.
const OVERLAP: Seconds = HOUR;

const MAX_STYLES: usize = 100_000;

/// The last list that was taken.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Listed {
    /// When it was asked for.
    at: Option<UnixTime>,
    /// The supplier's whole range, whatever the owner chose from it.
    styles: usize,
    chosen: BTreeSet<String>,
    price_basis: String,
    /// Styles that are wanted, and will not be read.
    pub left_out: Vec<Rejection>,
}

impl Listed {
    pub(super) fn is_due(&self, plan: &Plan, now: UnixTime) -> bool {
        self.chosen != plan.styles
            || self.price_basis != plan.price_basis
            || self.at.is_none_or(|at| now - at >= DAY)
    }
}

pub struct List {
    listed: Listed,
    wanted: BTreeSet<String>,
    changed: BTreeSet<String>,
    parts: Range,
}

pub async fn ask(crawler: &mut dyn Crawler, last: &Listed, now: UnixTime) -> Result<List> {
    let Plan { styles: chosen, price_basis, .. } = crawler.plan().clone();
    let parts = match crawler.sellable().await? {
        Some(range) if range.is_empty() => return Err(Error::BadFeed("the list of styles is empty".into())),
        Some(range) if range.len() > MAX_STYLES => {
            return Err(Error::BadFeed(format!("the list has more than {MAX_STYLES} styles")));
        }
        Some(range) => range,
        None if chosen.is_empty() => {
            return Err(Error::Input("styles: this supplier lists none, so name those that you want".into()));
        }
        None => Range::new(),
    };
    let mut range: BTreeSet<String> = parts.keys().cloned().collect();
    let changed = match last.at {
        Some(at) => crawler.changed_since(at - OVERLAP).await?,
        None => BTreeSet::new(),
    };
    let mut listed = Listed { at: Some(now), styles: range.len(), chosen, price_basis, left_out: Vec::new() };
    if range.is_empty() {
        range.clone_from(&listed.chosen);
    }
    let mut wanted = if listed.chosen.is_empty() { range } else { among(&range, &listed.chosen) };
    let unusable = wanted.iter().filter(|style| Sku::parse(style).is_err()).take(REJECTIONS_SHOWN);
    let unusable: Vec<_> =
        unusable.map(|it| Rejection::of_style(&excerpt(it), "its id cannot be a SKU")).collect();
    let sold = among(&listed.chosen, &wanted);
    let unsold =
        listed.chosen.difference(&sold).map(|it| Rejection::of_style(it, "the supplier does not sell it"));
    listed.left_out = unsold.chain(unusable).collect();
    wanted.retain(|style| Sku::parse(style).is_ok());
    Ok(List { changed: among(&wanted, &changed), listed, wanted, parts })
}

impl List {
    pub(super) async fn store(
        self,
        db: &mut Db,
        account: &Account,
        track: &mut Track<'_>,
        accept_smaller: bool,
    ) -> Result<()> {
        let Self { listed, wanted, changed, parts } = self;
        if !accept_smaller
            && listed.styles > 0
            && let Err(refusal) = guards::check_size(listed.styles, track.progress.listed.styles)
        {
            let known = queue::styles(db, track.feed.id).await?;
            let in_shop = queue::listed_among(db, account, &Vec::from_iter(&known - &wanted)).await?;
            return Err(guards::lacking(&refusal, &in_shop));
        }
        let (feed, mut progress) = (track.feed, track.progress.clone());
        let is_repriced = progress.listed.price_basis != listed.price_basis;
        progress.listed = listed;
        let feeds = |wanted: fn(Role) -> bool| -> Vec<FeedId> {
            account.feeds.iter().filter(|feed| wanted(feed.spec.role)).map(|feed| feed.id).collect()
        };
        let withdrawn = db.transaction(async |db| {
            let known = queue::styles(db, feed.id).await?;
            let gone: Vec<&String> = known.difference(&wanted).collect();
            for styles in gone.chunks(100) {
                store::withdraw(db, account, feed, styles).await?;
                queue::forget(db, &feeds(|_| true), styles).await?;
            }
            queue::add(db, feed.id, wanted.difference(&known)).await?;
            // The supplier does not say what about a style has changed.
            queue::make_due(db, &feeds(|role| role != Role::Stock), Some(&changed)).await?;
            if is_repriced {
                queue::make_due(db, &feeds(|role| role == Role::Prices), None).await?;
            }
            queue::note_sellable(db, feed.id, parts.iter().filter(|(style, _)| wanted.contains(*style)))
                .await?;
            progress.save(db, feed.id).await.map(|()| gone.len())
        });
        track.tally.removed += withdrawn.await?;
        track.progress = progress;
        Ok(())
    }
}

/// Discontinues the parts that the list leaves out. One that names a single part of the style may mean it for them all.
pub async fn drop_unsellable(db: &mut Db, catalog: FeedId, style: &str, reading: &mut Reading) -> Result<()> {
    let named = queue::sellable(db, catalog, style).await?;
    let is_named = |row: &Row| named.contains(&part_mark(row.sku.as_str()));
    if reading.rows.iter().filter(|row| is_named(row)).count() > 1 {
        reading.rows.iter_mut().for_each(|row| row.figures.discontinued |= !is_named(row));
    }
    Ok(())
}

/// Those of `styles` that `names` names, in any case.
fn among(styles: &BTreeSet<String>, names: &BTreeSet<String>) -> BTreeSet<String> {
    let spellings: HashMap<String, &String> =
        styles.iter().map(|style| (style.to_lowercase(), style)).collect();
    let find = |name: &String| styles.get(name).or_else(|| spellings.get(&name.to_lowercase()).copied());
    names.iter().filter_map(find).cloned().collect()
}
