//! A listing's own state, and how events change it.

use mysql_async::prelude::FromRow;

use super::{
    Hold,
    inbox::{Event, Movement},
};
use crate::{
    catalog::ItemKey,
    db::{Db, Rows},
    model::{Money, ProductId, Result, Seconds, UnixTime, time::MINUTE},
    storefront::Product,
};

/// A stock change that has been open this long lost its process, and is taken to have happened.
const ABANDONED_AFTER: Seconds = 5 * MINUTE;

#[derive(Debug, Clone, Default, PartialEq, FromRow)]
pub struct Listing {
    pub product_id: ProductId,
    pub item: ItemKey,
    /// The owner's own unsold units.
    pub shelf: u32,
    pub price_locked: bool,
    pub last_price: Option<Money>,
    pub last_stock: i64,
    pub unmet_floor: Option<Money>,
    pub confirmed_price: Option<Money>,
    pub confirmed_floor: Option<Money>,
    pub paused_backorders: Option<String>,
    pub recheck_at: Option<UnixTime>,
}

impl Listing {
    pub async fn load(db: &mut Db, products: &[ProductId]) -> Result<Vec<Self>> {
        db.rows("SELECT * FROM {listings} WHERE product_id IN (?)", &[&products]).await
    }

    /// A stored listing's item is left alone: a sync may be moving it to a GTIN.
    pub async fn save(db: &mut Db, listings: &[Self]) -> Result<()> {
        let mut rows = Rows::default();
        for it in listings {
            rows.push(&[
                &it.product_id,
                &it.item,
                &db.now(),
                &it.shelf,
                &it.price_locked,
                &it.last_price,
                &it.last_stock,
                &it.unmet_floor,
                &it.confirmed_price,
                &it.confirmed_floor,
                &it.paused_backorders,
                &it.recheck_at,
            ]);
        }
        let save = "
            INSERT INTO {listings}
                (product_id, item, listed_at, shelf, price_locked, last_price, last_stock, unmet_floor,
                 confirmed_price, confirmed_floor, paused_backorders, recheck_at)
            VALUES ?
            ON DUPLICATE KEY UPDATE
                shelf = VALUES(shelf), price_locked = VALUES(price_locked), last_price = VALUES(last_price),
                last_stock = VALUES(last_stock), unmet_floor = VALUES(unmet_floor),
                confirmed_price = VALUES(confirmed_price), confirmed_floor = VALUES(confirmed_floor),
                paused_backorders = VALUES(paused_backorders), recheck_at = VALUES(recheck_at)";
        db.write_rows(save, &rows).await
    }

    /// Stores listings for items that had none, which ends any earlier removal of those items.
    pub async fn add(db: &mut Db, listings: &[Self]) -> Result<()> {
        let items: Vec<&ItemKey> = listings.iter().map(|listing| &listing.item).collect();
        db.execute("DELETE FROM {removed} WHERE item IN (?)", &[&items]).await?;
        Self::save(db, listings).await
    }

    pub async fn remove(db: &mut Db, products: &[ProductId]) -> Result<()> {
        if products.is_empty() {
            return Ok(());
        }
        db.execute(
            "INSERT IGNORE INTO {removed} SELECT item FROM {listings} WHERE product_id IN (?)",
            &[&products],
        )
        .await?;
        let remember = "REPLACE INTO {past_listings} SELECT product_id, item, listed_at, ? FROM {listings} WHERE product_id IN (?)";
        db.execute(remember, &[&db.now(), &products]).await?;
        db.execute("DELETE FROM {listings} WHERE product_id IN (?)", &[&products]).await.map(drop)
    }

    /// Takes in all that has happened since the last visit: the events, and edits that only the product shows.
    pub fn catch_up(&mut self, product: &Product, events: &[(UnixTime, Event)], holds: &mut Vec<Hold>) {
        if product.regular_price != self.last_price {
            self.price_locked = true;
            self.last_price = product.regular_price;
        }
        let abandoned = still_open(events).into_iter().map(|(at, movement)| {
            (at, Event::Closed(Movement { after: movement.after.max(movement.before), ..movement }))
        });
        // An abandoned change came before whatever was next done to its order.
        let mut events: Vec<_> = abandoned.chain(events.iter().copied()).collect();
        events.sort_by_key(|(at, _)| *at);

        let moved = |(_, event): &(_, Event)| match event {
            Event::Closed(movement) => i64::from(movement.after) - i64::from(movement.before),
            _ => 0,
        };
        let expected = self.last_stock - events.iter().map(moved).sum::<i64>();
        self.last_stock = product.stock.unwrap_or(expected);
        // A fall that no order explains is a sale at the counter. A rise could be an old figure posted back.
        self.change_shelf((self.last_stock - expected).min(0));

        for (at, event) in events {
            self.apply(at, event, holds);
        }
    }

    fn apply(&mut self, at: UnixTime, event: Event, holds: &mut Vec<Hold>) {
        match event {
            Event::Closed(Movement { order, line, before, after }) => {
                if holds.iter().all(|hold| hold.line_id != line) {
                    // Units taken before the product was listed came off the owner's shelf.
                    let product_id = self.product_id;
                    holds.push(Hold {
                        line_id: line,
                        product_id,
                        order_id: order,
                        from_shelf: before,
                        ..Hold::default()
                    });
                }
                for hold in holds.iter_mut().filter(|hold| hold.line_id == line) {
                    hold.resize(after, &mut self.shelf);
                }
            }
            Event::Settled { line, settled } => {
                for hold in holds.iter_mut().filter(|hold| hold.line_id == line) {
                    if settled { hold.settled_at = hold.settled_at.or(Some(at)) } else { hold.reopen() }
                }
            }
            Event::Placed(placing) => {
                for hold in holds.iter_mut().filter(|hold| hold.line_id == placing.line) {
                    hold.place(placing, at);
                }
            }
            Event::ShelfChanged { by } => self.change_shelf(by),
            Event::ShelfCounted { units } => self.shelf = units,
            Event::PriceLocked => self.price_locked = true,
            Event::PriceReleased => self.price_locked = false,
            Event::Opened(_) | Event::PriceConfirmed | Event::Unlisted | Event::VariationsChanged => {}
        }
    }

    fn change_shelf(&mut self, by: i64) {
        self.shelf = u32::try_from(i64::from(self.shelf).saturating_add(by).max(0)).unwrap_or(u32::MAX);
    }
}

/// Whether WooCommerce may be between changing the stock and saying so. The product must then be left alone.
pub fn is_changing(events: &[(UnixTime, Event)], now: UnixTime) -> bool {
    still_open(events).iter().any(|(at, _)| now - at < ABANDONED_AFTER)
}

fn still_open(events: &[(UnixTime, Event)]) -> Vec<(UnixTime, Movement)> {
    let mut open: Vec<(UnixTime, Movement)> = Vec::new();
    for (at, event) in events {
        match event {
            Event::Opened(movement) => open.push((*at, *movement)),
            Event::Closed(closed) => {
                if let Some(index) = open.iter().rposition(|(_, opened)| opened.line == closed.line) {
                    open.remove(index);
                }
            }
            _ => {}
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::fixtures::{NOW, money};

    struct Shop {
        listing: Listing,
        holds: Vec<Hold>,
    }

    impl Shop {
        fn with_shelf(shelf: u32) -> Self {
            Self { listing: Listing { shelf, last_stock: 10, ..Listing::default() }, holds: vec![] }
        }

        /// Returns the shelf count and the units held against suppliers.
        fn after(&mut self, stock: i64, events: &[Event]) -> (u32, u32) {
            let mut product = Product::default();
            product.stock = Some(stock);
            let events: Vec<_> = events.iter().map(|event| (NOW, *event)).collect();
            self.listing.catch_up(&product, &events, &mut self.holds);
            (self.listing.shelf, self.holds.iter().map(|hold| hold.from_supplier).sum())
        }
    }

    fn line(before: u32, after: u32) -> Movement {
        Movement { order: 1, line: 2, before, after }
    }

    #[test]
    fn the_shelf_sells_first_and_is_refilled_last() {
        let mut shop = Shop::with_shelf(2);
        assert_eq!(shop.after(7, &[Event::Closed(line(0, 3))]), (0, 1));
        assert_eq!(shop.after(8, &[Event::Closed(line(3, 2))]), (0, 0));
        assert_eq!(shop.after(10, &[Event::Closed(line(2, 0))]), (2, 0));
    }

    #[test]
    fn a_payment_that_completes_twice_is_held_once() {
        let twice = [Event::Closed(line(0, 1)); 2];
        assert_eq!(Shop::with_shelf(3).after(8, &twice), (2, 0));
    }

    #[test]
    fn a_refund_does_not_restock_what_the_supplier_shipped() {
        let mut shop = Shop::with_shelf(0);
        shop.after(9, &[Event::Closed(line(0, 1)), Event::Settled { line: 2, settled: true }]);
        assert_eq!(shop.after(10, &[Event::Closed(line(1, 0))]), (0, 1));
    }

    #[test]
    fn cancelling_an_order_from_before_the_listing_refills_the_shelf() {
        assert_eq!(Shop::with_shelf(1).after(12, &[Event::Closed(line(2, 0))]), (3, 0));
    }

    #[test]
    fn an_unexplained_fall_comes_off_the_shelf_and_a_rise_adds_nothing() {
        assert_eq!(Shop::with_shelf(3).after(9, &[]), (2, 0));
        assert_eq!(Shop::with_shelf(3).after(50, &[]), (3, 0));
    }

    #[test]
    fn an_open_change_blocks_the_writer_until_it_is_taken_as_sold() {
        let open = [(NOW, Event::Opened(line(0, 2)))];
        assert!(is_changing(&open, NOW + ABANDONED_AFTER - 1));
        assert!(!is_changing(&open, NOW + ABANDONED_AFTER));
        assert!(is_changing(&[open[0], open[0], (NOW, Event::Closed(line(0, 2)))], NOW));
        assert_eq!(Shop::with_shelf(0).after(8, &[open[0].1]), (0, 2));
    }

    #[test]
    fn a_price_that_we_did_not_write_is_locked() {
        let mut listing = Listing { last_price: Some(money("10")), ..Listing::default() };
        let mut product = Product::default();
        product.regular_price = Some(money("10.00"));
        listing.catch_up(&product, &[], &mut vec![]);
        assert!(!listing.price_locked);
        product.regular_price = Some(money("12"));
        listing.catch_up(&product, &[], &mut vec![]);
        assert!(listing.price_locked);
    }
}
