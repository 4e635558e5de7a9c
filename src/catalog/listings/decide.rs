//! What a listed product's price and stock should be.

use super::{listing::Listing, quantities::quantities};
use crate::{
    catalog::{quote::Quote, supply::Supply},
    model::{Money, Seconds, UnixTime, time::MINUTE},
    storefront::{Advertising, Product, Sale, Target},
};

/// A sale is judged this long before it begins, so that it cannot start under the floor between two ticks.
const SALE_NOTICE: Seconds = 3 * MINUTE;

/// Also records in `listing` what was decided, and when to look again.
pub fn decide(
    listing: &mut Listing,
    product: &Product,
    Supply { own, quotes }: &Supply,
    confirmed: bool,
    now: UnixTime,
) -> Target {
    let sale = product.sale.filter(|sale| !sale.has_ended(now) && Some(sale.price) < product.regular_price);
    let is_locked = listing.price_locked;
    // WooCommerce drops a sale price that is not below the regular price, so such a reprice waits.
    let reprice = |quote: &Quote| {
        Some(quote.price).filter(|price| !is_locked && sale.is_none_or(|sale| sale.price < *price))
    };
    let charged = |quote: &Quote| lowest_price(product, reprice(quote), sale, now);

    if confirmed && let Some(best) = quotes.first() {
        (listing.confirmed_price, listing.confirmed_floor) = (charged(best), Some(best.floor));
    }
    // A confirmation is for one price. It ends when that falls, or is no longer under the floor.
    let price = quotes.first().map_or_else(|| lowest_price(product, None, sale, now), charged);
    if price < listing.confirmed_price || price >= listing.confirmed_floor {
        (listing.confirmed_price, listing.confirmed_floor) = (None, None);
    }
    let is_sellable = |quote: &&Quote| {
        let was_confirmed =
            Some(quote.floor) <= listing.confirmed_floor && charged(quote) >= listing.confirmed_price;
        was_confirmed || charged(quote) >= Some(quote.floor)
    };
    let backorders = product.backorders.clone().or(listing.paused_backorders.clone());
    let mut usable =
        quotes.iter().filter(|quote| quote.stock > 0 || (backorders.is_some() && !quote.is_own()));
    let (best, source) = (usable.clone().next(), usable.find(is_sellable));
    let regular_price = source.or(quotes.first()).and_then(reprice);
    let unlocked_price = regular_price.or(product.regular_price).filter(|_| !is_locked);
    let decision = Target {
        regular_price,
        advertising: None,
        quantities: source
            .and_then(|source| quantities(source, listing.shelf.saturating_add(*own), unlocked_price)),
        stock: i64::from(listing.shelf) + i64::from(*own) + source.map_or(0, |quote| i64::from(quote.stock)),
        // A backorder is supplier stock too, and would be sold at a loss, or could not be bought.
        backorders: backorders.clone().filter(|_| source.is_some()),
    };

    listing.paused_backorders = backorders.filter(|_| source.is_none());
    listing.unmet_floor = best.filter(|_| source.is_none()).map(|quote| quote.floor);
    listing.last_price = decision.regular_price.or(product.regular_price);
    listing.last_stock = decision.stock;
    let turning_points = sale
        .into_iter()
        .flat_map(|sale| [sale.from.map(|from| from - SALE_NOTICE), sale.to.map(|to| to + 1)]);
    listing.recheck_at = turning_points.flatten().filter(|time| *time > now).min();
    decision
}

/// The cart may go under MAP where a rule allows it, or where the owner has confirmed their own lower price.
pub fn advertising(map: Money, listing: &Listing, supply: &Supply) -> Advertising {
    let by_rule = supply.quotes.first().and_then(|best| best.cart_price);
    let cart = match (by_rule, listing.confirmed_floor.filter(|floor| map <= *floor)) {
        (Some(price), _) if !listing.price_locked => Some(price),
        (Some(_), _) | (_, Some(_)) => listing.last_price,
        (None, None) => None,
    };
    Advertising { map: map.rounded_up(2), cart }
}

/// The least that a shopper could be charged before our next visit.
fn lowest_price(
    product: &Product,
    new_price: Option<Money>,
    sale: Option<Sale>,
    now: UnixTime,
) -> Option<Money> {
    let regular = new_price.or(product.regular_price)?;
    let lingering = product.charged_price.filter(|_| Some(regular) == product.regular_price);
    let on_sale = sale.filter(|sale| sale.has_begun(now + SALE_NOTICE)).map(|sale| sale.price);
    [Some(regular), lingering, on_sale].into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::{
            fixtures::{NOW, item, money, offer, policy},
            item::Offer,
        },
        model::time::HOUR,
    };

    fn product(regular: &str, sale: Option<(&str, UnixTime, UnixTime)>) -> Product {
        let mut product = Product::default();
        product.regular_price = Some(money(regular));
        product.charged_price = product.regular_price;
        product.sale =
            sale.map(|(price, from, to)| Sale { price: money(price), from: Some(from), to: Some(to) });
        product
    }

    fn decided(
        listing: &mut Listing,
        product: &Product,
        offer: Offer,
        confirmed: bool,
    ) -> (Option<String>, i64) {
        let (item, policy) = (item([offer]), policy());
        let decision = decide(listing, product, &Supply::of(&item, &[], &policy), confirmed, NOW);
        (decision.regular_price.map(|price| price.to_string()), decision.stock)
    }

    #[test]
    fn a_reprice_that_would_erase_a_sale_waits_for_its_end() {
        let (mut listing, running) =
            (Listing::default(), product("125", Some(("110", NOW - HOUR, NOW + HOUR))));
        assert_eq!(decided(&mut listing, &running, offer(1, "80", 5), false), (None, 5));
        assert_eq!(listing.recheck_at, Some(NOW + HOUR + 1));
        assert_eq!(decided(&mut listing, &running, offer(1, "96", 5), false), (Some("120.00".into()), 5));

        let ended = product("125", Some(("110", NOW - HOUR, NOW - 1)));
        assert_eq!(decided(&mut listing, &ended, offer(1, "80", 5), false), (Some("100.00".into()), 5));
    }

    #[test]
    fn a_floor_above_a_locked_price_leaves_only_the_shelf_until_confirmed() {
        let (mut listing, product) =
            (Listing { price_locked: true, shelf: 2, ..Listing::default() }, product("100", None));
        assert_eq!(decided(&mut listing, &product, offer(1, "90", 5), false), (None, 7));
        assert_eq!(decided(&mut listing, &product, offer(1, "100", 5), false), (None, 2));
        assert_eq!(listing.unmet_floor, Some(money("103.30")));
        assert_eq!(decided(&mut listing, &product, offer(1, "100", 5), true), (None, 7));
        assert_eq!(decided(&mut listing, &product, offer(1, "99", 5), false), (None, 7));
        assert_eq!(decided(&mut listing, &product, offer(1, "101", 5), false), (None, 2));
    }

    #[test]
    fn a_sale_under_the_floor_is_stopped_before_it_begins() {
        let mut listing = Listing::default();
        let later = product("125", Some(("90", NOW + HOUR, NOW + 2 * HOUR)));
        assert_eq!(decided(&mut listing, &later, offer(1, "100", 5), false).1, 5);
        assert_eq!(listing.recheck_at, Some(NOW + HOUR - SALE_NOTICE));
        let imminent = product("125", Some(("90", NOW + SALE_NOTICE, NOW + HOUR)));
        assert_eq!(decided(&mut listing, &imminent, offer(1, "100", 5), false).1, 0);
    }

    #[test]
    fn a_quarantined_cost_keeps_the_price_and_is_sold_only_if_that_covers_it() {
        let doubted = |cost| Offer { quarantined_cost: Some(money(cost)), ..offer(1, "100", 5) };
        let (mut listing, product) = (Listing::default(), product("125", None));
        assert_eq!(decided(&mut listing, &product, doubted("0"), false), (Some("125.00".into()), 5));
        assert_eq!(decided(&mut listing, &product, doubted("300"), false), (Some("125.00".into()), 0));
    }
}
