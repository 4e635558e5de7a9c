//! What an order makes on the goods that suppliers fill. Shipping and tax are left out on both sides.

use mysql_async::Deserialized;
use rust_decimal::Decimal;
use serde::Serialize;

use super::{
    purchase::{Purchase, Source},
    state::State,
};
use crate::{
    catalog::settings::Settings,
    db::Db,
    model::{Money, Order, OrderStatus, Result},
    storefront::{self, Shop},
};

#[derive(Serialize)]
pub struct Profit {
    sold: Money,
    /// Landed. What was bought and then refunded is still a cost.
    cost: Money,
    card_fee: Money,
    #[expect(clippy::struct_field_names, reason = "it is what the rest add up to")]
    profit: Decimal,
    /// Some of the order is the owner's own stock, whose cost is not known.
    has_own_stock: bool,
}

pub async fn profit(db: &mut Db, order_id: u64) -> Result<Profit> {
    let mut purchases = Purchase::load(db, "order_id = ?", &[&order_id]).await?;
    purchases.retain(|purchase| purchase.state.covers() && purchase.state != State::Cancelled);
    let has_own_stock = purchases.iter().any(|purchase| purchase.source == Source::Shelf);
    purchases.retain(|purchase| purchase.supplier().is_some());

    let given: Option<Deserialized<Order>> =
        db.row("SELECT given FROM {orders} WHERE id = ? AND given IS NOT NULL", &[&order_id]).await?;
    let order = match (given, Shop::find(db).await?) {
        (Some(given), _) => given.0,
        (None, Some(shop)) => storefront::order(db, &shop, order_id, &[]).await?.0,
        (None, None) => Order::default(),
    };
    let lines = order.lines.iter().filter(|_| order.status != OrderStatus::Cancelled);
    let bought = |line_id| purchases.iter().map(|purchase| purchase.units_of(line_id)).sum::<u32>();
    let sold =
        lines.map(|line| line.price.times(bought(line.id).min(line.quantity))).sum::<Money>().rounded_up(2);
    let cost = purchases.iter().map(Purchase::cost).sum::<Money>().rounded_up(2);
    let settings = Settings::load(db).await?;
    let card_fee = sold.nonzero().map(|sold| settings.card_fee(sold)).unwrap_or_default();
    let mut profit = sold.amount() - (cost + card_fee).amount();
    profit.rescale(2);
    Ok(Profit { sold, cost, card_fee, profit, has_own_stock })
}
