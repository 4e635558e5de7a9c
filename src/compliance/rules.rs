//! The owner's shipping rules. A mark is a rule that names no place and says what the goods are.

use mysql_async::Deserialized;
use serde::{Deserialize, Serialize};

use super::{
    goods::Goods,
    place::{self, Place, States},
    subject::{Claim, Subject},
};
use crate::{
    catalog::rules::Saved,
    db::{Db, Json},
    model::{Error, OrderLine, ProductId, Result, excerpt},
    storefront::facts::{self, BRAND, CATEGORY},
};

const MAX_NOTE_CHARS: usize = 200;
const MAX_ZIPS: usize = 5000;

/// It covers the goods that meet all its conditions, in any of its places. Every rule that does so counts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub effect: Option<Effect>,
    /// WooCommerce's, with those under it, or a supplier's.
    pub category: Option<String>,
    pub brand: Option<String>,
    /// With its variations.
    pub product: Option<ProductId>,
    pub goods: Option<Goods>,
    /// With neither states nor ZIP codes, it holds everywhere.
    pub states: Option<States>,
    /// Whole, or their first digits.
    #[serde(deserialize_with = "place::list")]
    pub zips: Vec<String>,
    pub age: Option<u8>,
    /// What the buyer is told of a block, or which document is needed.
    pub note: String,
    /// The WooCommerce terms that its category and brand named when it was made, which it follows if renamed.
    pub terms: Vec<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Block,
    Dealer,
    Document,
    Age,
    // The rest are only marks.
    Nfa,
    /// Settles an unknown. It gives way to any yes.
    NoDealer,
    Ammunition,
    Magazines,
}

impl Rule {
    pub fn is_everywhere(&self) -> bool {
        self.states.is_none() && self.zips.is_empty()
    }

    /// The part of the place that it names, if it names any.
    pub fn reach(&self, place: &Place) -> Option<String> {
        let is_named = |zip: &&String| self.zips.iter().any(|start| zip.starts_with(start));
        let state = self.states.as_ref().is_some_and(|states| states.0.contains(&place.state));
        state.then(|| place.state.to_string()).or_else(|| place.zip.as_ref().filter(is_named).cloned())
    }

    /// Any supplier's name for the brand or category counts, since a rule binds the item whoever ships it.
    pub fn covers(&self, subject: &Subject, goods: &[Goods]) -> bool {
        let is_under = |wanted: &Option<String>, taxonomy: &str, claimed: fn(&Claim) -> &str| {
            wanted.as_ref().is_none_or(|wanted| {
                let mut labels = subject.filing.labels.iter().filter(|label| label.taxonomy == taxonomy);
                labels.any(|label| self.terms.contains(&label.term_id) || label.is_called(wanted))
                    || subject
                        .claims
                        .iter()
                        .any(|claim| claimed(claim).to_lowercase() == wanted.to_lowercase())
            })
        };
        self.product.is_none_or(|id| subject.filing.lineage.contains(&id))
            && self.goods.is_none_or(|wanted| goods.contains(&wanted))
            && is_under(&self.category, CATEGORY, |claim| &claim.category)
            && is_under(&self.brand, BRAND, |claim| &claim.brand)
    }

    fn fault(&self) -> Option<String> {
        let Some(effect) = self.effect else {
            return Some(
                "effect: give block, dealer, document, age, nfa, no_dealer, ammunition or magazines".into(),
            );
        };
        let is_zip =
            |zip: &&String| (1..=5).contains(&zip.len()) && zip.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(zip) = self.zips.iter().find(|zip| !is_zip(zip)) {
            return Some(format!("zips: \"{}\" is not a ZIP code or its first digits", excerpt(zip)));
        }
        let is_mark = !matches!(effect, Effect::Block | Effect::Dealer | Effect::Document | Effect::Age);
        let names_goods = self.category.is_some() || self.brand.is_some() || self.product.is_some();
        let faults = [
            (is_mark && !names_goods, "a mark needs a product, a category or a brand".into()),
            (
                is_mark && (!self.is_everywhere() || self.goods.is_some()),
                "a mark takes no states, zips or goods".into(),
            ),
            (
                effect != Effect::Age && self.is_everywhere() && !names_goods && self.goods.is_none(),
                "this rule would cover everything everywhere; name the goods or the places".into(),
            ),
            (
                self.states.as_ref().is_some_and(|states| states.0.is_empty()),
                "states: name at least one".into(),
            ),
            (self.zips.len() > MAX_ZIPS, format!("zips: give at most {MAX_ZIPS}")),
            (
                effect == Effect::Age && !matches!(self.age, Some(1..=99)),
                "age: give the age to attest".into(),
            ),
            (effect != Effect::Age && self.age.is_some(), "age: it goes only with the effect age".into()),
            (effect == Effect::Document && self.note.trim().is_empty(), "note: name the document".into()),
            (
                self.note.chars().count() > MAX_NOTE_CHARS,
                format!("note: give at most {MAX_NOTE_CHARS} characters"),
            ),
        ];
        faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, fault)| fault)
    }
}

pub async fn list(db: &mut Db) -> Result<Vec<Saved<Rule>>> {
    let rows: Vec<(u32, Deserialized<Rule>)> =
        db.rows("SELECT id, rule FROM {shipping_rules} ORDER BY id", &[]).await?;
    Ok(rows.into_iter().map(|(id, Deserialized(rule))| Saved { id, rule }).collect())
}

/// A rule that names nothing would protect nothing, so a misspelt name is refused.
pub async fn add(db: &mut Db, mut rule: Rule) -> Result<u64> {
    if let Some(fault) = rule.fault() {
        return Err(Error::Input(fault));
    }
    rule.terms.clear();
    for (column, taxonomy, name) in [("category", CATEGORY, &rule.category), ("brand", BRAND, &rule.brand)] {
        let Some(name) = name else { continue };
        let terms = facts::terms_called(db, taxonomy, name).await?;
        let select =
            format!("SELECT DISTINCT {column} FROM {{offers}} WHERE {column} = ? AND {column} <> ''");
        let claimed: Vec<String> = db.rows(&select, &[name]).await?;
        if terms.is_empty() && !claimed.iter().any(|claimed| claimed.to_lowercase() == name.to_lowercase()) {
            return Err(Error::Input(format!(
                "{column}: neither the shop nor a supplier has one called \"{}\"",
                excerpt(name)
            )));
        }
        rule.terms.extend(terms);
    }
    if let Some(product_id) = rule.product {
        if facts::filings(db, &[product_id]).await?.is_empty() {
            return Err(Error::Input(format!("there is no product {product_id}")));
        }
        let subjects = Subject::load(db, &[OrderLine { product_id, ..OrderLine::default() }]).await?;
        if rule.effect == Some(Effect::NoDealer) && subjects.iter().any(|it| it.needs_dealer() == Some(true))
        {
            return Err(Error::Input(format!(
                "a supplier says that product {product_id} needs a dealer, and that cannot be overruled"
            )));
        }
    }
    db.insert("INSERT INTO {shipping_rules} (rule) VALUES (?)", &[&Json(&rule)]).await
}

pub async fn remove(db: &mut Db, id: u64) -> Result<()> {
    match db.execute("DELETE FROM {shipping_rules} WHERE id = ?", &[&id]).await? {
        0 => Err(Error::Input(format!("there is no shipping rule {id}"))),
        _ => Ok(()),
    }
}
