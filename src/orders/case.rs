//! An order with its purchase orders. Every change to them is made under the lock on the order's row.

use mysql_async::Deserialized;
use serde_json::{Value, json};

use super::{
    Desk, Site,
    clearance::Clearance,
    purchase::{Line, Purchase, Source},
    state::State,
};
use crate::{
    catalog::{
        Policy,
        listings::{
            self,
            inbox::{self, Event, Placing},
        },
    },
    compliance::dealers,
    db::{
        Db,
        outbox::{self, Topic},
    },
    model::{
        Error, Lane, Licence, Order, OrderStatus, Parcel, Result, Seconds, UnixTime, excerpt, time::DAY,
    },
    storefront,
    suppliers::{Consignment, Destination, PricedPart},
};

/// A failed, cancelled or trashed order can be taken up again with no change of stock, so it is
/// watched until this old.
const REVIVABLE: Seconds = 60 * DAY;

/// A paid order can be edited without its date changing, so it is watched this closely after payment. Later, only
/// a new date brings it back: some shops never complete their orders.
const EDITABLE: Seconds = 14 * DAY;

pub struct Case {
    pub order: Order,
    pub purchases: Vec<Purchase>,
    pub policy: Policy,
    /// Each review makes it afresh.
    pub clearance: Clearance,
    /// The order is a caller's, and has no products or holds.
    pub is_given: bool,
    /// A time at which the order itself should be looked at again.
    pub review_at: Option<UnixTime>,
    /// A supplier that the owner has just named for whatever needs routing.
    pub chosen_supplier: Option<String>,
    stored: Vec<Purchase>,
    stamp: Option<String>,
    completed: bool,
}

/// Who is to receive the order's firearms.
#[derive(PartialEq)]
pub enum Dealer {
    Licensed(Licence),
    OwnStore,
}

impl Case {
    /// Call inside a transaction.
    pub async fn lock(db: &mut Db, desk: &Desk<'_>, id: u64) -> Result<Self> {
        let row = db.row("SELECT given, completed FROM {orders} WHERE id = ? FOR UPDATE", &[&id]).await?;
        let (given, completed): (Option<Deserialized<Order>>, bool) =
            row.ok_or_else(|| Error::Input(format!("order {id} has nothing to be bought for it")))?;
        let is_given = given.is_some();
        let (order, stamp) = match (given, &desk.shop) {
            (Some(given), _) => (given.0, None),
            (None, Some(shop)) => storefront::order(db, shop, id, &desk.site.paid_statuses)
                .await
                .map(|(order, stamp)| (order, Some(stamp)))?,
            (None, None) => {
                return Err(Error::Input(format!("order {id} is WooCommerce's, which is not installed")));
            }
        };
        let purchases = Purchase::load(db, "order_id = ?", &[&id]).await?;
        Ok(Self {
            stored: purchases.clone(),
            purchases,
            is_given,
            stamp,
            completed,
            ..Self::unsaved(db, order).await?
        })
    }

    /// An order with no purchase orders, such as a cart.
    pub async fn unsaved(db: &mut Db, order: Order) -> Result<Self> {
        Ok(Self {
            order,
            purchases: Vec::new(),
            policy: listings::policy(db).await?,
            clearance: Clearance::default(),
            is_given: false,
            review_at: None,
            chosen_supplier: None,
            stored: Vec::new(),
            stamp: None,
            completed: false,
        })
    }

    pub fn now(&self) -> UnixTime {
        self.policy.now
    }

    pub fn sold_at(&self) -> UnixTime {
        self.order.created_at.max(self.order.paid_at.unwrap_or_default())
    }

    pub fn purchase(&mut self, number: &str) -> Result<&mut Purchase> {
        self.purchases.iter_mut().find(|purchase| purchase.number == number).ok_or_else(|| unknown(number))
    }

    /// The units of a line that the buyer is still to get.
    pub fn wanted(&self, line_id: u64) -> u32 {
        let line = self.order.lines.iter().find(|line| line.id == line_id);
        line.filter(|_| self.order.status != OrderStatus::Cancelled).map_or(0, |line| line.quantity)
    }

    pub fn units(&self, line_id: u64, counts: impl Fn(&Purchase) -> bool) -> u32 {
        self.purchases
            .iter()
            .filter(|purchase| counts(purchase))
            .map(|purchase| purchase.units_of(line_id))
            .sum()
    }

    /// Writes what has changed, and all that follows from it.
    pub async fn save(mut self, db: &mut Db) -> Result<()> {
        let mut notices = Vec::new();
        for purchase in &self.purchases {
            let stored = self.stored.iter().find(|stored| stored.number == purchase.number);
            if stored != Some(purchase) {
                purchase.save(db).await?;
                tell(db, purchase, stored.unwrap_or(&Purchase::default()), &mut notices).await?;
            }
        }
        if !self.is_given {
            self.report_placings(db).await?;
        }
        if self.is_reopened() {
            self.completed = false;
            notices.push(json!({ "order_id": self.order.id, "reopen": true }));
        } else if !self.completed && self.is_fulfilled() {
            self.completed = true;
            notices.push(json!({ "order_id": self.order.id, "complete": true }));
        }
        if self.order.restocks.is_none() {
            outbox::post(db, Topic::Orders, &notices).await?;
        }

        let watch_until = match self.order.status {
            OrderStatus::Cancelled => Some(self.order.created_at + REVIVABLE),
            OrderStatus::Paid => Some(self.sold_at() + EDITABLE),
            OrderStatus::Unpaid | OrderStatus::Completed => None,
        };
        let watch_until = watch_until.filter(|until| !self.is_given && *until > self.now());
        let is_open = self.order.status == OrderStatus::Unpaid
            || watch_until.is_some()
            || self.purchases.iter().any(|purchase| purchase.state.is_open());
        let review_at = self
            .purchases
            .iter()
            .filter_map(|purchase| purchase.due_at)
            .chain(self.review_at)
            .chain(watch_until)
            .min();
        let update = "
            UPDATE {orders} SET stamp = ?, is_open = ?, completed = ?, review_at = ?, fault = NULL
            WHERE id = ?";
        db.execute(update, &[&self.stamp, &is_open, &self.completed, &review_at, &self.order.id])
            .await
            .map(drop)
    }

    /// Tells each line's hold what suppliers have accepted, which starts the clock on its release.
    async fn report_placings(&self, db: &mut Db) -> Result<()> {
        for line in &self.order.lines {
            let (placing, before) =
                (self.placing(&self.purchases, line.id), self.placing(&self.stored, line.id));
            if placing != before && placing.units.max(before.units) > 0 {
                inbox::post(db, line.product_id, Event::Placed(placing)).await?;
            }
        }
        Ok(())
    }

    /// A shelf count has already lost its units. A store's report loses them only once they are handed over.
    fn placing(&self, purchases: &[Purchase], line: u64) -> Placing {
        let parts = purchases
            .iter()
            .filter(|it| it.state.covers())
            .flat_map(|it| it.lines.iter().map(move |part| (it, part)));
        let parts = parts.filter(|(it, part)| {
            part.line_id == line && part.units > 0 && (it.source != Source::Shelf || part.store.is_some())
        });
        let (taken, waiting): (Vec<_>, Vec<_>) = parts.partition(|(it, _)| {
            if it.source == Source::Shelf { it.state == State::Done } else { it.state.is_bought() }
        });
        let mut sources =
            taken.iter().map(|(it, part)| part.store.or_else(|| Some(it.account(&self.policy)?.id)));
        let first = sources.next().flatten();
        let is_seen_to = |state| state == State::Cancelled && self.order.status == OrderStatus::Completed;
        Placing {
            line,
            units: taken.iter().map(|(_, part)| part.units).sum(),
            supplier: first.filter(|_| sources.all(|source| source == first)),
            is_all: waiting.iter().all(|(it, _)| is_seen_to(it.state)),
        }
    }

    /// Goods that were taken for shipped are still owed. In a completed order they would count as seen to.
    fn is_reopened(&self) -> bool {
        let was_done = |number| self.stored.iter().any(|it| it.number == number && it.state == State::Done);
        self.purchases.iter().any(|it| it.state == State::Placed && was_done(it.number.as_str()))
    }

    /// A line that is not ours is the owner's to ship, and so is the order to complete.
    fn is_fulfilled(&self) -> bool {
        let is_done = |purchase: &Purchase| purchase.state == State::Done;
        let mut goods =
            self.order.lines.iter().filter(|line| !line.is_virtual || self.units(line.id, |_| true) > 0);
        self.order.status == OrderStatus::Paid
            && self.purchases.iter().any(is_done)
            && goods.all(|line| self.units(line.id, is_done) >= line.quantity)
    }
}

async fn tell(db: &mut Db, purchase: &Purchase, before: &Purchase, notices: &mut Vec<Value>) -> Result<()> {
    let Purchase { number, order_id, .. } = purchase;
    for (_, event) in purchase.history.iter().skip(before.history.len()) {
        notices.push(json!({ "order_id": order_id, "note": format!("Purchase order {number}: {event}") }));
    }
    let is_news = |parcel: &&Parcel| !before.parcels.contains(parcel);
    for parcel in purchase.parcels.iter().filter(is_news) {
        if purchase.lane == Lane::Store {
            let note = format!("Purchase order {number}: on its way to your store. {}", describe(parcel));
            notices.push(json!({ "order_id": order_id, "note": note }));
        } else {
            notices.push(
                json!({ "order_id": order_id, "parcel": parcel, "to_dealer": purchase.lane == Lane::Dealer }),
            );
        }
    }
    if let Some(parcel) = purchase.outbound.as_ref().filter(|_| before.outbound.is_none()) {
        notices.push(json!({ "order_id": order_id, "parcel": parcel, "to_dealer": purchase.is_regulated() }));
    }
    if let Some(concern) = &purchase.concern
        && before
            .concern
            .as_ref()
            .is_none_or(|known| known.kind != concern.kind || (known.dismissed && !concern.dismissed))
    {
        let note = format!("Purchase order {number} needs you. {}", concern.text);
        notices.push(json!({ "order_id": order_id, "note": note }));
        let body =
            format!("Order {order_id}, purchase order {number} ({}): {}", purchase.contents(), concern.text);
        outbox::alert(db, "An order needs you", &body).await?;
    }
    Ok(())
}

fn describe(parcel: &Parcel) -> String {
    let serials = if parcel.serials.is_empty() {
        String::new()
    } else {
        format!(" Serial numbers: {}.", parcel.serials.join(", "))
    };
    format!("Tracking number: {}.{serials}", format!("{} {}", parcel.carrier, parcel.tracking).trim())
}

pub fn dealer(order: &Order) -> Option<Dealer> {
    if order.dealer == dealers::STORE {
        Some(Dealer::OwnStore)
    } else {
        Licence::parse(&order.dealer).map(Dealer::Licensed)
    }
}

/// The last word on where goods go: nothing that may need a dealer is ever addressed to the buyer.
pub fn consignment(site: &Site, order: &Order, purchase: &Purchase) -> Result<Consignment> {
    let destination = match (purchase.lane, dealer(order)) {
        (Lane::Store, _) => Destination::Store,
        (Lane::Buyer, _) if !purchase.is_regulated() => Destination::Buyer(order.address.clone()),
        (Lane::Dealer, Some(Dealer::Licensed(licence))) => {
            Destination::Dealer { licence, buyer: order.address.clone() }
        }
        _ => return Err(Error::Input("the order has no licensed dealer".into())),
    };
    let priced = |line: &Line| {
        Some((
            line.sku.clone(),
            PricedPart { part: line.part.clone()?, name: line.name.clone(), price: line.price },
        ))
    };
    Ok(Consignment {
        number: purchase.number.clone(),
        destination,
        units: purchase.units_by_sku(),
        parts: purchase.lines.iter().filter(|line| line.units > 0).filter_map(priced).collect(),
        store: site.store.clone(),
        created_at: purchase.created_at,
    })
}

pub fn unknown(number: &str) -> Error {
    Error::Input(format!("there is no purchase order {}", excerpt(number)))
}
