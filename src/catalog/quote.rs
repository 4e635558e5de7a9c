//! Which of an item's offers can be bought, on what terms, and which is best.

use serde::Serialize;

use super::{
    Policy,
    accounts::{Account, Goods},
    item::{Item, Offer},
    pricing,
    rules::{Rule, Sourcing},
};
use crate::model::{Flag, Lane, Money};

/// What selling an item from one offer would come to.
#[derive(Debug)]
pub struct Quote<'a> {
    pub offer: &'a Offer,
    pub account: &'a Account,
    pub landed: Money,
    pub price: Money,
    /// The price without MAP, where a rule lets the cart show it.
    pub cart_price: Option<Money>,
    /// Counts quarantined prices too, in case they are true.
    pub floor: Money,
    /// The unit price from each of the supplier's quantities up, none of them under its own floor.
    pub breaks: Vec<(u32, Money)>,
    /// Units for sale: the quantity less the buffer and the holds, unless that is under the supplier's minimum.
    pub stock: u32,
    pub buffer: u32,
    pub drop_ships: bool,
    /// The landed cost if a quarantined cost is true.
    pub worst_landed: Money,
    pub is_stale: bool,
    pub preferred: bool,
}

/// Why an offer gives neither price nor stock.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Unbuyable {
    #[error("the supplier no longer offers it")]
    Withdrawn,
    #[error("the supplier is switched off")]
    Disabled,
    #[error("one of the supplier's feeds is stale")]
    Stale,
    #[error("the supplier gives no cost")]
    NoCost,
    #[error("{0}, and only blank goods are sold")]
    NotBlank(Flag),
    #[error("this account is not set to buy firearms")]
    Firearm,
    #[error("nothing says that it needs no licensed dealer, and this account is not set to buy firearms")]
    MaybeFirearm,
    #[error("this account is not set to buy NFA items")]
    Nfa,
    #[error("this account is not set to buy items that need the maker's approval")]
    Approval,
    #[error("none of this account's lanes can carry it")]
    NoLane,
    #[error("a rule excludes this supplier")]
    Excluded,
}

impl Serialize for Unbuyable {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The offers that give a price, before holds are taken off.
pub(super) fn for_sale<'a>(item: &'a Item, policy: &'a Policy) -> Vec<Quote<'a>> {
    // What a store once paid is no guide while a supplier, even a silent one, says what it costs now.
    let mut quotes = all(item, policy);
    let has_supplier = quotes.iter().any(|quote| !quote.is_own());
    quotes.retain(|quote| !(quote.is_stale || (has_supplier && quote.is_own())));
    quotes
}

/// The offers that a unit can be bought from, best first. A stale figure is no reason not to ask.
pub fn sources<'a>(item: &'a Item, policy: &'a Policy) -> Vec<Quote<'a>> {
    let mut quotes = all(item, policy);
    quotes.retain(|quote| !quote.is_own());
    quotes
}

fn all<'a>(item: &'a Item, policy: &'a Policy) -> Vec<Quote<'a>> {
    let mut quotes: Vec<Quote> =
        item.offers.iter().filter_map(|offer| quote(item, offer, policy).ok()).collect();
    quotes.sort_by_key(|quote| {
        (quote.is_own(), quote.is_stale, !quote.preferred, !quote.drop_ships, quote.landed)
    });
    quotes
}

impl Quote<'_> {
    /// It is what the owner paid for stock in their own stores.
    pub fn is_own(&self) -> bool {
        self.account.kind.is_own_stock
    }
}

/// Why the offer is not for sale, if it is not.
pub fn refusal(item: &Item, offer: &Offer, policy: &Policy) -> Option<Unbuyable> {
    quote(item, offer, policy).and_then(|quote| refuse_if(quote.is_stale, Unbuyable::Stale)).err()
}

fn quote<'a>(item: &Item, offer: &'a Offer, policy: &'a Policy) -> Result<Quote<'a>, Unbuyable> {
    let account =
        policy.account(offer.supplier_id).filter(|_| !offer.withdrawn).ok_or(Unbuyable::Withdrawn)?;
    let terms = &account.terms;
    refuse_if(!terms.enabled, Unbuyable::Disabled)?;
    offer.part.as_ref().and_then(|part| part.flag).map_or(Ok(()), |flag| Err(Unbuyable::NotBlank(flag)))?;
    let cost = offer.cost.ok_or(Unbuyable::NoCost)?;

    // One supplier's word that an item is regulated binds them all.
    let nfa = item.offers.iter().any(|other| other.traits.nfa);
    let needs_dealer = item.needs_dealer() != Some(false);
    let is_approved = terms.may_buy.contains(&Goods::Approval);
    let doubt = if item.needs_dealer().is_none() { Unbuyable::MaybeFirearm } else { Unbuyable::Firearm };
    refuse_if(needs_dealer && !terms.may_buy.contains(&Goods::Firearms), doubt)?;
    refuse_if(nfa && !terms.may_buy.contains(&Goods::Nfa), Unbuyable::Nfa)?;
    refuse_if(offer.traits.approval_to_buy && !is_approved, Unbuyable::Approval)?;
    let drop_ships = offer.traits.drop_ships
        && !nfa
        && (is_approved || !offer.traits.approval_to_drop_ship)
        && terms.lanes.contains(if needs_dealer { &Lane::Dealer } else { &Lane::Buyer });
    refuse_if(!drop_ships && !terms.lanes.contains(&Lane::Store), Unbuyable::NoLane)?;

    let rules_at = |cost| policy.rules.iter().filter(|rule| rule.applies(item, account, cost)).collect();
    let rules: Vec<&Rule> = rules_at(cost);
    let sourcing = rules.iter().find_map(|rule| rule.sourcing);
    refuse_if(sourcing == Some(Sourcing::Exclude), Unbuyable::Excluded)?;

    let freight = terms.firearm_freight.filter(|_| needs_dealer).unwrap_or(terms.freight);
    let current = || item.offers.iter().filter(|other| !other.withdrawn);
    let map = item.map();
    let worst_map = map.max(current().filter_map(|other| other.quarantined_map).max());
    let worst_cost = cost.max(offer.quarantined_cost.unwrap_or_default());
    let has_cart_price = map.is_some() && rules.iter().find_map(|rule| rule.cart_price) == Some(true);
    let floor = pricing::floor(worst_cost + freight, worst_map.filter(|_| !has_cart_price), &policy.settings);
    let buffer = rules.iter().find_map(|rule| rule.buffer).unwrap_or(0);
    let price_of = |units| {
        let cost = offer.cost_of(units).unwrap_or(cost);
        let floor = pricing::floor(
            cost.max(offer.quarantined_cost.unwrap_or_default()) + freight,
            worst_map,
            &policy.settings,
        );
        (units, pricing::price(cost + freight, map, &rules_at(cost), &policy.settings).max(floor))
    };
    let breaks = offer.part.iter().flat_map(|part| part.breaks.iter()).map(|it| it.from);
    // The quote's own price covers the breaks before the first that is cheaper.
    let breaks = breaks.skip_while(|units| offer.cost_of(*units) == Some(cost)).map(price_of).collect();
    Ok(Quote {
        offer,
        account,
        landed: cost + freight,
        price: pricing::price(cost + freight, map, &rules, &policy.settings),
        cart_price: has_cart_price
            .then(|| pricing::price(cost + freight, None, &rules, &policy.settings).max(floor)),
        floor,
        stock: if account.kind.is_own_stock { 0 } else { offer.available().saturating_sub(buffer) },
        breaks,
        buffer,
        drop_ships,
        worst_landed: worst_cost + freight,
        // Only a listed style is kept fresh, so an old reading must not keep one from being listed.
        is_stale: account.has_stale_feed(policy.now) || (offer.is_outdated && item.product_id.is_some()),
        preferred: sourcing == Some(Sourcing::Prefer),
    })
}

fn refuse_if(condition: bool, reason: Unbuyable) -> Result<(), Unbuyable> {
    if condition { Err(reason) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        catalog::{
            fixtures::{NOW, hold, item, money, offer, policy, rank, rule},
            listings::Hold,
        },
        model::time::{DAY, HOUR},
        suppliers::Kind,
    };

    fn best(item: &Item, holds: &[Hold], policy: &Policy) -> (String, u32) {
        let quotes = rank(item, holds, policy);
        (quotes[0].account.name.clone(), quotes[0].stock)
    }

    #[test]
    fn stock_beats_drop_shipping_which_beats_cost() {
        let (mut item, policy) = (item([offer(1, "10", 5), offer(2, "11", 7)]), policy());
        assert_eq!(best(&item, &[], &policy), ("a".into(), 5));
        item.offers[0].traits.drop_ships = false;
        assert_eq!(best(&item, &[], &policy), ("b".into(), 7));
        item.offers[1].allocated = true;
        assert_eq!(best(&item, &[], &policy), ("a".into(), 5));
    }

    #[test]
    fn freight_is_part_of_the_cost() {
        let (item, mut policy) = (item([offer(1, "10", 5), offer(2, "11", 7)]), policy());
        policy.accounts[0].terms.freight = money("1.01");
        assert_eq!(best(&item, &[], &policy), ("b".into(), 7));
    }

    #[test]
    fn the_owner_prefers_and_excludes() {
        let (item, mut policy) = (item([offer(1, "10", 5), offer(2, "11", 7)]), policy());
        policy.rules = vec![rule(json!({ "supplier": "b", "brand": "ZED", "sourcing": "prefer" }))];
        assert_eq!(best(&item, &[], &policy), ("b".into(), 7));
        policy.rules = vec![rule(json!({ "supplier": "a", "product": 7, "sourcing": "exclude" }))];
        assert_eq!(rank(&item, &[], &policy).len(), 1);
        policy.rules = vec![rule(json!({ "supplier": "a", "product": 8, "sourcing": "exclude" }))];
        assert_eq!(best(&item, &[], &policy), ("a".into(), 5));
    }

    #[test]
    fn holds_use_up_the_best_offer_and_spill_onto_the_next() {
        let (item, mut policy) = (item([offer(1, "10", 3), offer(2, "11", 7)]), policy());
        policy.rules = vec![rule(json!({ "buffer": 1 }))];
        assert_eq!(best(&item, &[hold(1, None)], &policy), ("a".into(), 1));
        assert_eq!(best(&item, &[hold(1, None), hold(2, None)], &policy), ("b".into(), 5));
    }

    #[test]
    fn a_settled_hold_counts_until_the_figure_is_newer_by_the_margin() {
        let (item, policy) = (item([offer(1, "10", 3)]), policy());
        assert_eq!(best(&item, &[hold(1, Some(NOW - HOUR / 2))], &policy).1, 2);
        assert_eq!(best(&item, &[hold(1, Some(NOW - HOUR / 2 - 1))], &policy).1, 3);
    }

    #[test]
    fn the_highest_map_binds_even_from_an_offer_that_cannot_be_bought() {
        let (mut item, mut policy) = (item([offer(1, "10", 3), offer(2, "11", 7)]), policy());
        item.offers[1].map = Some(money("30"));
        policy.accounts[1].terms.enabled = false;
        assert_eq!(rank(&item, &[], &policy)[0].price, money("30"));
    }

    #[test]
    fn a_stores_own_cost_gives_a_price_only_without_a_supplier() {
        let (mut item, mut policy) = (item([offer(1, "10", 3), offer(2, "8", 7)]), policy());
        policy.accounts[1].kind = Kind::named("stores").unwrap();
        policy.accounts[0].feeds[0].published_at = Some(0);
        assert!(rank(&item, &[], &policy).is_empty());
        item.offers[0].withdrawn = true;
        assert_eq!(rank(&item, &[], &policy)[0].price, money("10"));
    }

    #[test]
    fn each_restriction_has_its_reason() {
        let refusal = |change: fn(&mut Item, &mut Policy)| {
            let (mut item, mut policy) = (item([offer(1, "10", 3), offer(2, "11", 7)]), policy());
            change(&mut item, &mut policy);
            super::refusal(&item, &item.offers[0], &policy)
        };
        assert_eq!(refusal(|_, _| {}), None);
        assert_eq!(
            refusal(|item, _| item.offers.iter_mut().for_each(|offer| offer.traits.ffl_required = None)),
            Some(Unbuyable::MaybeFirearm)
        );
        assert_eq!(
            refusal(|item, _| item.offers[1].traits.ffl_required = Some(true)),
            Some(Unbuyable::Firearm)
        );
        assert_eq!(refusal(|item, _| item.offers[1].traits.nfa = true), Some(Unbuyable::Nfa));
        assert_eq!(
            refusal(|item, _| item.offers[0].traits.approval_to_buy = true),
            Some(Unbuyable::Approval)
        );
        assert_eq!(refusal(|item, _| item.offers[0].cost = None), Some(Unbuyable::NoCost));
        assert_eq!(refusal(|_, policy| policy.now += 2 * DAY), Some(Unbuyable::Stale));
        let no_lane = refusal(|item, policy| {
            item.offers[0].traits.approval_to_drop_ship = true;
            policy.accounts[0].terms.lanes = [Lane::Buyer].into();
        });
        assert_eq!(no_lane, Some(Unbuyable::NoLane));
    }
}
