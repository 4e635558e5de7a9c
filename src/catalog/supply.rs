//! What is left for sale once the holds are taken off: the owner's stores first, then the suppliers.

use super::{
    Policy,
    item::{Item, Offer},
    listings::Hold,
    quote::{self, Quote},
};

pub struct Supply<'a> {
    /// Units in the owner's stores, by their reports.
    pub own: u32,
    /// Best first: in stock, then preferred, then able to drop-ship, then cheapest. Without a supplier, a store's
    /// own cost gives a price.
    pub quotes: Vec<Quote<'a>>,
}

impl<'a> Supply<'a> {
    pub fn of(item: &'a Item, holds: &[Hold], policy: &'a Policy) -> Self {
        let mut own: Vec<(&Offer, u32)> =
            own_offers(item, policy).map(|offer| (offer, offer.available())).collect();
        let mut quotes = quote::for_sale(item, policy);
        // Sold units will come from the best places that have them.
        for hold in holds {
            let mut units = hold.from_supplier;
            let stocks = own
                .iter_mut()
                .map(|(offer, stock)| (*offer, stock))
                .chain(quotes.iter_mut().map(|quote| (quote.offer, &mut quote.stock)));
            for (_, stock) in stocks.filter(|(offer, _)| hold.counts_against(offer, &policy.settings)) {
                let taken = units.min(*stock);
                *stock -= taken;
                units -= taken;
            }
        }
        for quote in quotes.iter_mut().filter(|quote| quote.stock < quote.offer.minimum()) {
            quote.stock = 0;
        }
        quotes.sort_by_key(|quote| quote.stock == 0);
        Self { own: own.iter().map(|(_, stock)| *stock).fold(0, u32::saturating_add), quotes }
    }

    /// What a new product would show.
    pub fn stock(&self) -> u32 {
        self.own.saturating_add(self.quotes.first().map_or(0, |best| best.stock))
    }
}

/// The item's rows in reports of the owner's stores that can be relied on.
pub fn own_offers<'a>(item: &'a Item, policy: &'a Policy) -> impl Iterator<Item = &'a Offer> {
    item.offers.iter().filter(|offer| {
        let account = policy
            .account(offer.supplier_id)
            .filter(|account| account.kind.is_own_stock && account.terms.enabled);
        !offer.withdrawn && account.is_some_and(|account| !account.has_stale_feed(policy.now))
    })
}
