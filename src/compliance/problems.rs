//! What the owner must see to, in a shop that sells regulated goods.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    cart::judge_products,
    goods::Goods,
    judge::LineVerdict,
    licensee::{Edition, check_number},
    reason::Reason,
    rules::{self, Effect},
    settings::Settings,
};
use crate::{
    catalog::{accounts::Account, listings::Census},
    db::Db,
    model::{About, Problem, ProductId, Result, SupplierId, time::DAY},
};

pub async fn problems(db: &mut Db, census: Census) -> Result<Vec<Problem>> {
    let listed = census.take(db, "compliance", Listed::load).await?;
    let (settings, range) = (Settings::load(db).await?, Range::load(db, &listed).await?);
    let mut problems = Vec::new();
    // From plain PHP nothing is listed, so having a list at all counts as needing one.
    let edition = Edition::load(db).await?;
    match edition.as_ref().map(|edition| (db.now() - edition.as_of) / DAY) {
        None if range.needs_dealers => {
            let text = "ATF's list of licensees has not been imported, so buyers cannot choose a dealer.";
            problems.push(About::DealerList.says(text));
        }
        Some(days) if days >= settings.list_days.get().into() => {
            let text = format!("ATF's list of licensees is {days} days old. Import this month's.");
            problems.push(About::DealerList.says(text));
        }
        _ => {}
    }
    if let Some(Err(reason)) = settings.store_licence.as_ref().map(|licence| check_number(licence, db.now()))
    {
        problems.push(About::StoreLicence.says(format!("Buyers cannot choose your own store. {reason}")));
    }
    for goods in range.unspoken_for.iter().filter(|goods| settings.states_for(**goods).is_none()) {
        problems.push(About::States.says(format!(
            "Confirm the states that you ship {goods} to. Until then, only a supplier's restrictions let any be sold."
        )));
    }
    if let Some(product) = unsellable(db, &listed.unknowns, edition.is_some()).await? {
        problems.push(About::Unknowns.says(format!(
            "Nothing says whether product {product}, and perhaps others, needs a dealer, so it is sold only as a \
             firearm is. Mark what needs none, or import ATF's list and confirm where you ship firearms."
        )));
    }
    Ok(problems)
}

async fn unsellable(db: &mut Db, unknowns: &[ProductId], has_list: bool) -> Result<Option<ProductId>> {
    if unknowns.is_empty() {
        return Ok(None);
    }
    let unconfirmed = Reason::Unconfirmed { goods: Goods::Firearms };
    let is_stuck =
        |line: &LineVerdict| line.needs_dealer.is_none() && (!has_list || line.blocks.contains(&unconfirmed));
    Ok(judge_products(db, unknowns).await?.into_iter().find(is_stuck).map(|line| line.id))
}

/// What suppliers say of the listed products.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Listed {
    needs_dealers: bool,
    goods: BTreeSet<(SupplierId, Goods)>,
    /// One product stands for each supplier's brand in each category, since that is how unknowns are settled.
    unknowns: Vec<ProductId>,
}

impl Listed {
    async fn load(db: &mut Db) -> Result<Self> {
        let select =
            "SELECT DISTINCT supplier_id, category, ffl_required FROM {listings} JOIN {offers} USING (item)";
        let kinds: Vec<(SupplierId, String, Option<bool>)> = db.rows(select, &[]).await?;
        let mut listed = Self::default();
        for (supplier, category, ffl_required) in &kinds {
            let is_firearm = *ffl_required == Some(true);
            listed.needs_dealers |= is_firearm;
            let goods = Goods::named_in(category).into_iter().chain(is_firearm.then_some(Goods::Firearms));
            listed.goods.extend(goods.map(|goods| (*supplier, goods)));
        }
        if kinds.iter().any(|(.., ffl_required)| ffl_required.is_none()) {
            let select = "
                SELECT MAX(product_id)
                FROM {listings} JOIN {offers} AS offer USING (item)
                WHERE ffl_required IS NULL
                    AND NOT EXISTS (SELECT 1 FROM {offers} WHERE item = offer.item AND ffl_required IS NOT NULL)
                GROUP BY supplier_id, category, brand
                LIMIT 200";
            listed.unknowns = db.rows(select, &[]).await?;
        }
        Ok(listed)
    }
}

/// What the shop's listings and marks show that it sells.
struct Range {
    needs_dealers: bool,
    /// What it has from a source whose restrictions are missing or old.
    unspoken_for: BTreeSet<Goods>,
}

impl Range {
    async fn load(db: &mut Db, listed: &Listed) -> Result<Self> {
        let mut speaking = Account::all(db).await?;
        speaking.retain(|account| account.has_current_restrictions(db.now()));
        let unspoken =
            listed.goods.iter().filter(|(supplier, _)| speaking.iter().all(|it| it.id != *supplier));
        let unspoken_for = unspoken.map(|(_, goods)| *goods).collect();
        let mut range = Self { needs_dealers: listed.needs_dealers, unspoken_for };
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
