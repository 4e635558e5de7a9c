//! How few of a product a shopper may buy, and what more of it cost.

use std::collections::BTreeMap;

use crate::{
    catalog::quote::Quote,
    model::Money,
    storefront::{Quantities, Shop},
};

/// `None` where any quantity sells at the one price. `price` is the regular price, or `None` if it is locked.
///
/// The owner's `own` units sell first, so the supplier's minimum and breaks are counted on top of them.
pub fn quantities(source: &Quote, own: u32, price: Option<Money>) -> Option<Quantities> {
    let (mut breaks, mut last) = (BTreeMap::new(), price);
    for (from, at_break) in &source.breaks {
        let next = price.map(|price| price.min(*at_break));
        breaks.extend(next.filter(|_| next != last).map(|price| (from.saturating_add(own), price)));
        last = next;
    }
    let (own, minimum) = match source.offer.minimum() {
        1 => (0, 1),
        minimum => (own, minimum.saturating_add(own)),
    };
    let price = price.filter(|_| !breaks.is_empty());
    (minimum > 1 || price.is_some()).then_some(Quantities { own, minimum, price, breaks })
}

/// Rounds the quote's prices up to what the shop can charge.
pub fn round(quote: &mut Quote, shop: &Shop) {
    for price in
        quote.breaks.iter_mut().map(|(_, price)| price).chain([&mut quote.price]).chain(&mut quote.cart_price)
    {
        *price = shop.round(*price);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::{
        catalog::{
            fixtures::{item, money, offer, policy, rank, rule},
            item::Offer,
        },
        model::Part,
    };

    /// It costs 10 from 12 units, 8 from 36 and 6 from 72.
    fn part() -> Offer {
        let breaks =
            json!([{ "from": 12, "cost": 10 }, { "from": 36, "cost": 8 }, { "from": 72, "cost": 6 }]);
        let part: Part = serde_json::from_value(json!({ "breaks": breaks })).unwrap();
        Offer { part: Some(Box::new(part)), ..offer(1, "10", 500) }
    }

    fn terms(offer: Offer, rules: &[Value], own: u32, price: Option<&str>) -> Value {
        let (item, mut policy) = (item([offer]), policy());
        policy.rules = rules.iter().cloned().map(rule).collect();
        let terms = quantities(&rank(&item, &[], &policy)[0], own, price.map(money));
        terms.map_or(Value::Null, |terms| json!([terms.minimum, terms.breaks]))
    }

    #[test]
    fn each_break_is_priced_by_the_rules_for_its_own_cost() {
        assert_eq!(terms(part(), &[], 0, Some("12.50")), json!([12, { "36": "10.00", "72": "7.50" }]));
        let dear = [json!({ "max_cost": 7, "markup": 200 })];
        assert_eq!(terms(part(), &dear, 0, Some("12.50")), json!([12, { "36": "10.00", "72": "12.50" }]));
    }

    #[test]
    fn no_break_goes_under_a_map_even_one_in_quarantine() {
        let bound = Offer { quarantined_map: Some(money("11")), ..part() };
        assert_eq!(terms(bound, &[], 0, Some("12.50")), json!([12, { "36": "11.00" }]));
    }

    #[test]
    fn a_locked_price_keeps_only_the_minimum() {
        assert_eq!(terms(part(), &[], 0, None), json!([12, {}]));
        assert_eq!(terms(offer(1, "10", 5), &[], 3, Some("12.50")), Value::Null);
    }

    #[test]
    fn the_owners_units_do_not_count_towards_the_suppliers_terms() {
        assert_eq!(terms(part(), &[], 2, Some("12.50")), json!([14, { "38": "10.00", "74": "7.50" }]));
    }
}
