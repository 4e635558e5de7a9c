//! Loads what a cart is judged on, in a number of queries that does not grow with it.

use serde::Deserialize;

use super::{
    dealers,
    judge::{Facts, LineVerdict, Verdict, judge},
    place::{Place, Whereabouts, town},
    rules,
    settings::Settings,
    subject::Subject,
};
use crate::{
    db::Db,
    model::{
        Address, Error, OrderLine, ProductId, Result,
        restriction::{Restriction, Scope},
    },
};

const MAX_LINES: usize = 1000;

/// Whatever is not known yet is left out.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cart {
    /// Each has a `product_id`, or a `supplier` and `sku`.
    pub lines: Vec<OrderLine>,
    /// The buyer's own, even for a pickup.
    pub address: Address,
    pub pickup: bool,
    /// Some of it is collected, and the rest shipped.
    pub part_pickup: bool,
    /// A licence number, or `store`.
    pub dealer: String,
    /// The age that the buyer attests to having reached.
    pub age: Option<u8>,
}

pub async fn check_cart(db: &mut Db, cart: &Cart) -> Result<Verdict> {
    if cart.lines.len() > MAX_LINES {
        return Err(Error::Input(format!("lines: give at most {MAX_LINES}")));
    }
    if cart.lines.iter().any(|line| line.product_id == 0 && (line.supplier.is_empty() || line.sku.is_empty()))
    {
        return Err(Error::Input("lines: each needs a product_id, or a supplier and a sku".into()));
    }
    judge_cart(db, cart).await
}

/// For an order that has been taken, which is judged however large it is.
pub async fn judge_cart(db: &mut Db, cart: &Cart) -> Result<Verdict> {
    let settings = Settings::load(db).await?;
    let subjects = Subject::load(db, &cart.lines).await?;
    let mut buyer = Whereabouts::of(&cart.address);
    if let Whereabouts::Domestic(place) = &mut buyer {
        let mut restrictions = subjects.iter().flat_map(Subject::restrictions);
        if restrictions
            .any(|Restriction(state, scope, ..)| state == place.state.code() && *scope == Scope::City)
        {
            place.is_city_certain = is_city_listed(db, place).await?;
        }
    }
    let facts = Facts {
        dealer: dealers::find(db, &settings, &cart.dealer).await?,
        rules: rules::list(db).await?,
        settings,
        buyer,
        pickup: cart.pickup,
        part_pickup: cart.part_pickup,
        age: cart.age,
    };
    Ok(judge(&facts, cart.lines.iter().map(|line| line.id).zip(&subjects)))
}

/// What products are, wherever they go. Each verdict has its product's id.
pub(super) async fn judge_products(db: &mut Db, products: &[ProductId]) -> Result<Vec<LineVerdict>> {
    let lines = products.iter().map(|&id| OrderLine { id, product_id: id, ..OrderLine::default() }).collect();
    Ok(judge_cart(db, &Cart { lines, ..Cart::default() }).await?.lines)
}

/// ATF's list is the only gazetteer at hand. A city is certain if it is the one city there at that ZIP code.
async fn is_city_listed(db: &mut Db, place: &Place) -> Result<bool> {
    let select = "SELECT DISTINCT city FROM {licensees} WHERE state = ? AND zip = ?";
    let zip = place.zip.as_ref().and_then(|zip| zip.parse::<u32>().ok());
    let cities: Vec<String> = db.rows(select, &[&place.state.code(), &zip]).await?;
    Ok(!cities.is_empty() && cities.iter().all(|city| town(city) == town(&place.city)))
}
