//! What the owner must see to, in a shop that sells regulated goods.

use std::collections::BTreeSet;

use super::{
    goods::Goods,
    licensee::{Edition, check_number},
    rules::{self, Effect},
    settings::Settings,
};
use crate::{
    db::Db,
    model::{Result, time::DAY},
};

pub async fn problems(db: &mut Db) -> Result<Vec<String>> {
    let (settings, range) = (Settings::load(db).await?, Range::load(db).await?);
    let mut problems = Vec::new();
    // From plain PHP nothing is listed, so having a list at all counts as needing one.
    match Edition::load(db).await?.map(|edition| (db.now() - edition.as_of) / DAY) {
        None if range.needs_dealers => {
            problems.push(
                "ATF's list of licensees has not been imported, so buyers cannot choose a dealer.".into(),
            );
        }
        Some(days) if days >= settings.list_days.get().into() => {
            problems.push(format!("ATF's list of licensees is {days} days old. Import this month's."));
        }
        _ => {}
    }
    if let Some(Err(reason)) = settings.store_licence.as_ref().map(|licence| check_number(licence, db.now()))
    {
        problems.push(format!("Buyers cannot choose your own store. {reason}"));
    }
    let unconfirmed = range.unspoken_for.iter().filter(|goods| settings.states_for(**goods).is_none());
    problems.extend(unconfirmed.map(|goods| {
        format!("Confirm the states that you ship {goods} to. Until then, only a supplier's restrictions let any be sold.")
    }));
    Ok(problems)
}

/// What the shop's listings and marks show that it sells.
#[derive(Default)]
struct Range {
    needs_dealers: bool,
    /// What it has from a source that sends no restrictions.
    unspoken_for: BTreeSet<Goods>,
}

impl Range {
    async fn load(db: &mut Db) -> Result<Self> {
        let listed: Vec<(String, Option<bool>, bool)> = db
            .rows(
                "SELECT category, ffl_required,
                        (SELECT 1 FROM {restrictions} WHERE supplier_id = listed.supplier_id LIMIT 1) IS NOT NULL
                 FROM (SELECT DISTINCT supplier_id, category, ffl_required
                       FROM {listings} JOIN {offers} USING (item)) AS listed",
                &[],
            )
            .await?;
        let mut range = Self::default();
        for (category, ffl_required, sends_restrictions) in listed {
            let is_firearm = ffl_required == Some(true);
            range.needs_dealers |= is_firearm;
            if !sends_restrictions {
                range.unspoken_for.extend(Goods::named_in(&category));
                range.unspoken_for.extend(is_firearm.then_some(Goods::Firearms));
            }
        }
        for rule in rules::list(db).await?.into_iter().map(|saved| saved.rule) {
            range.needs_dealers |= matches!(rule.effect, Some(Effect::Dealer | Effect::Nfa));
            range.unspoken_for.extend(match rule.effect {
                Some(Effect::Dealer | Effect::Nfa) if rule.is_everywhere() && rule.goods.is_none() => {
                    Some(Goods::Firearms)
                }
                Some(Effect::Ammunition) => Some(Goods::Ammunition),
                Some(Effect::Magazines) => Some(Goods::Magazines),
                _ => None,
            });
        }
        Ok(range)
    }
}
