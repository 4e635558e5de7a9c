//! The owner's rules for price, stock buffer and choice of supplier.

use mysql_async::Deserialized;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    accounts::Account,
    item::{Item, Offer},
    listings::inbox,
};
use crate::{
    db::{Db, Json},
    model::{Error, Money, Percent, ProductId, Result},
};

/// Conditions, then effects. Each effect comes from the most specific rule that has it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub supplier: Option<String>,
    pub brand: Option<String>,
    pub category: Option<String>,
    pub product: Option<ProductId>,
    /// The band includes its lower end and not its upper, so that bands can meet.
    pub min_cost: Option<Money>,
    pub max_cost: Option<Money>,

    pub markup: Option<Percent>,
    /// What is left after landed cost and the card fee. Beside a markup, it is the least that is taken.
    pub profit: Option<Money>,
    /// The cents that a price is rounded up to.
    pub ending: Option<Money>,
    /// Units of a supplier's quantity that are never sold.
    pub buffer: Option<u32>,
    pub sourcing: Option<Sourcing>,
    /// Whether the cart, and only the cart, may show a price under MAP.
    pub cart_price: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sourcing {
    Prefer,
    Exclude,
}

#[derive(Serialize)]
pub struct Saved<T> {
    pub id: u32,
    #[serde(flatten)]
    pub rule: T,
}

impl Rule {
    /// Suppliers name brands and categories differently. Any offer's name counts for the whole item, so that
    /// its price does not jump when another supplier becomes the best.
    pub(super) fn applies(&self, item: &Item, account: &Account, cost: Money) -> bool {
        let any_offer = |wanted: &Option<String>, label: fn(&Offer) -> &str| {
            wanted.as_ref().is_none_or(|wanted| {
                item.offers.iter().any(|other| label(other).eq_ignore_ascii_case(wanted))
            })
        };
        self.supplier.as_ref().is_none_or(|name| *name == account.name)
            && self.product.is_none_or(|id| Some(id) == item.product_id)
            && self.min_cost.is_none_or(|min| cost >= min)
            && self.max_cost.is_none_or(|max| cost < max)
            && any_offer(&self.brand, |offer| &offer.brand)
            && any_offer(&self.category, |offer| &offer.category)
    }

    pub(super) fn sets_price(&self) -> bool {
        self.markup.is_some() || self.profit.is_some()
    }

    fn specificity(&self) -> (bool, usize) {
        let band = self.min_cost.is_some() || self.max_cost.is_some();
        let conditions = [self.supplier.is_some(), self.brand.is_some(), self.category.is_some(), band];
        (self.product.is_some(), conditions.into_iter().filter(|set| *set).count())
    }

    fn fault(&self) -> Option<&'static str> {
        let others = [
            self.ending.is_some(),
            self.buffer.is_some(),
            self.sourcing.is_some(),
            self.cart_price.is_some(),
        ];
        if !self.sets_price() && !others.contains(&true) {
            Some("a rule needs an effect: markup, profit, ending, buffer, sourcing or cart_price")
        } else if [&self.brand, &self.category].into_iter().flatten().any(|name| name.trim().is_empty()) {
            Some("a brand or category cannot be blank; leave it out to cover them all")
        } else if self.cart_price == Some(true) && self.brand.is_none() {
            Some("cart_price: name the brand whose MAP policy allows it")
        } else if self.sourcing.is_some() && self.supplier.is_none() {
            Some("sourcing: name the supplier to prefer or exclude")
        } else if self
            .ending
            .is_some_and(|cents| cents.amount() >= Decimal::ONE || cents != cents.rounded_up(2))
        {
            Some("ending: give the cents that prices end in, such as .99")
        } else if self.max_cost.is_some_and(|max| max <= self.min_cost.unwrap_or_default()) {
            Some("max_cost: it must be above min_cost")
        } else {
            None
        }
    }
}

/// In the order that they are tried: a product's own, then those with more conditions, then the newer.
pub async fn list(db: &mut Db) -> Result<Vec<Saved<Rule>>> {
    let mut rules: Vec<Saved<Rule>> = saved(db, "{rules}").await?;
    rules.sort_by_key(|saved| std::cmp::Reverse((saved.rule.specificity(), saved.id)));
    Ok(rules)
}

/// Puts a rule among `rules` where it would be if it were saved now.
pub(super) fn insert(rules: &mut Vec<Rule>, rule: &Rule) {
    rules.insert(rules.partition_point(|other| other.specificity() > rule.specificity()), rule.clone());
}

pub async fn add(db: &mut Db, rule: &Rule) -> Result<u64> {
    check(db, rule).await?;
    save(db, "{rules}", rule).await
}

pub(super) async fn check(db: &mut Db, rule: &Rule) -> Result<()> {
    if let Some(fault) = rule.fault() {
        return Err(Error::Input(fault.into()));
    }
    if let Some(name) = &rule.supplier {
        Account::named(db, name).await?;
    }
    Ok(())
}

pub async fn remove(db: &mut Db, id: u64) -> Result<()> {
    delete(db, "{rules}", id).await
}

pub(super) async fn saved<T: DeserializeOwned + Send + 'static>(
    db: &mut Db,
    table: &str,
) -> Result<Vec<Saved<T>>> {
    let rows: Vec<(u32, Deserialized<T>)> =
        db.rows(&format!("SELECT id, rule FROM {table} ORDER BY id"), &[]).await?;
    Ok(rows.into_iter().map(|(id, Deserialized(rule))| Saved { id, rule }).collect())
}

pub(super) async fn save(db: &mut Db, table: &str, rule: &impl Serialize) -> Result<u64> {
    db.transaction(async |db| {
        let id = db.insert(&format!("INSERT INTO {table} (rule) VALUES (?)"), &[&Json(rule)]).await?;
        inbox::mark_everything(db).await.map(|()| id)
    })
    .await
}

pub(super) async fn delete(db: &mut Db, table: &str, id: u64) -> Result<()> {
    db.transaction(async |db| {
        match db.execute(&format!("DELETE FROM {table} WHERE id = ?"), &[&id]).await? {
            0 => Err(Error::Input(format!("there is no rule {id}"))),
            _ => inbox::mark_everything(db).await,
        }
    })
    .await
}
