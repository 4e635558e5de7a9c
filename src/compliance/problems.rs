//! What the owner must see to, in a shop that sells regulated goods.

use std::collections::BTreeSet;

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
    catalog::accounts::Account,
    db::Db,
    model::{ProductId, Result, SupplierId, time::DAY},
};

pub async fn problems(db: &mut Db) -> Result<Vec<String>> {
    let (settings, range) = (Settings::load(db).await?, Range::load(db).await?);
    let mut problems = Vec::new();
    // From plain PHP nothing is listed, so having a list at all counts as needing one.
    let edition = Edition::load(db).await?;
    match edition.as_ref().map(|edition| (db.now() - edition.as_of) / DAY) {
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
    if range.has_silent_offers
        && let Some(product) = unsellable_unknown(db, edition.is_some()).await?
    {
        problems.push(format!(
            "Nothing says whether product {product}, and perhaps others, needs a dealer, so it is sold only as a \
             firearm is. Mark what needs none, or import ATF's list and confirm where you ship firearms."
        ));
    }
    Ok(problems)
}

/// One product stands for each supplier's brand in each category, since that is how unknowns are settled.
async fn unsellable_unknown(db: &mut Db, has_list: bool) -> Result<Option<ProductId>> {
    let select = "
        SELECT MAX(product_id)
        FROM {listings} JOIN {offers} AS offer USING (item)
        WHERE ffl_required IS NULL
            AND NOT EXISTS (SELECT 1 FROM {offers} WHERE item = offer.item AND ffl_required IS NOT NULL)
        GROUP BY supplier_id, category, brand
        LIMIT 200";
    let products: Vec<ProductId> = db.rows(select, &[]).await?;
    if products.is_empty() {
        return Ok(None);
    }
    let unconfirmed = Reason::Unconfirmed { goods: Goods::Firearms };
    let is_stuck =
        |line: &LineVerdict| line.needs_dealer.is_none() && (!has_list || line.blocks.contains(&unconfirmed));
    Ok(judge_products(db, &products).await?.into_iter().find(is_stuck).map(|line| line.id))
}

/// What the shop's listings and marks show that it sells.
#[derive(Default)]
struct Range {
    needs_dealers: bool,
    /// Some offer does not say whether it needs a dealer.
    has_silent_offers: bool,
    /// What it has from a source whose restrictions are missing or old.
    unspoken_for: BTreeSet<Goods>,
}

impl Range {
    async fn load(db: &mut Db) -> Result<Self> {
        let select =
            "SELECT DISTINCT supplier_id, category, ffl_required FROM {listings} JOIN {offers} USING (item)";
        let listed: Vec<(SupplierId, String, Option<bool>)> = db.rows(select, &[]).await?;
        let mut speaking = Account::all(db).await?;
        speaking.retain(|account| account.has_current_restrictions(db.now()));
        let mut range = Self::default();
        for (supplier, category, ffl_required) in listed {
            let is_firearm = ffl_required == Some(true);
            range.needs_dealers |= is_firearm;
            range.has_silent_offers |= ffl_required.is_none();
            if speaking.iter().all(|account| account.id != supplier) {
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
