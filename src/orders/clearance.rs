//! The checkout's judgement, made again on the order as it now stands.

use super::{
    case::Case,
    purchase::{Line, Purchase, Source},
    transfers::Answers,
};
use crate::{
    compliance::{self, Cart, LineVerdict, Reason, Verdict},
    db::Db,
    model::{Lane, Licence, OrderLine, OrderStatus, Result},
    suppliers::Transfers,
};

/// Empty for a cancelled order, and for one that restocks the owner's own store.
#[derive(Default)]
pub struct Clearance {
    verdict: Option<Verdict>,
    pub transfers: Answers,
}

/// What keeps a purchase order's goods from their buyer, in words for the owner.
#[derive(Default)]
pub struct Obstacles {
    /// Only a change to the order, or to the rules, removes these.
    pub bars: Vec<String>,
    /// The owner's approval removes these.
    pub holds: Vec<String>,
}

impl Clearance {
    pub async fn load(db: &mut Db, case: &Case) -> Result<Self> {
        let order = &case.order;
        if order.restocks.is_some() || order.status == OrderStatus::Cancelled {
            return Ok(Self::default());
        }
        let lines = order.lines.iter().filter(|line| line.quantity > 0).map(|line| with_offer(case, line));
        let cart = Cart {
            lines: lines
                .filter(|line| line.product_id != 0 || !(line.supplier.is_empty() || line.sku.is_empty()))
                .collect(),
            address: order.address.clone(),
            pickup: order.pickup,
            part_pickup: order.part_pickup,
            dealer: order.dealer.clone(),
            age: order.age,
        };
        let mut clearance =
            Self { verdict: Some(compliance::judge_cart(db, &cart).await?), ..Self::default() };
        if let Some(licence) = clearance.outside_dealer() {
            clearance.transfers = Answers::load(db, licence).await?;
        }
        Ok(clearance)
    }

    pub fn of_line(&self, id: u64) -> Option<&LineVerdict> {
        self.verdict.as_ref()?.lines.iter().find(|line| line.id == id)
    }

    /// The allowed dealer, unless that is the owner's own store.
    pub fn outside_dealer(&self) -> Option<&Licence> {
        let dealer = self.verdict.as_ref()?.dealer.as_ref()?;
        (!dealer.is_own_store()).then_some(&dealer.licensee.licence)
    }

    pub fn has_licence_copy(&self) -> bool {
        self.verdict.as_ref().and_then(|verdict| verdict.dealer.as_ref()).is_some_and(|it| it.copy_on_file)
    }

    pub fn obstacles(&self, case: &Case, purchase: &Purchase) -> Obstacles {
        let mut found = Obstacles::default();
        let mut goes_to_dealer = false;
        for line in purchase.lines.iter().filter(|line| line.units > 0) {
            let Some(verdict) = self.of_line(line.line_id) else { continue };
            goes_to_dealer |= verdict.destination == Lane::Dealer;
            let named = |reason: &Reason| format!("{}: {reason}", line.name);
            found.bars.extend(verdict.blocks.iter().map(named));
            found.holds.extend(verdict.holds.iter().map(named));
            for problem in verdict.problems.iter() {
                match problem {
                    // The owner knows where their own store is.
                    Reason::NoStore => {}
                    // The owner can check these by other means.
                    Reason::NoList | Reason::AgeMissing { .. } => found.holds.push(problem.to_string()),
                    _ => found.bars.push(problem.to_string()),
                }
            }
        }
        found.holds.extend(self.doubt_of_dealer(case, purchase).filter(|_| goes_to_dealer));
        for list in [&mut found.bars, &mut found.holds] {
            list.sort();
            list.dedup();
        }
        found
    }

    fn doubt_of_dealer(&self, case: &Case, purchase: &Purchase) -> Option<String> {
        let licence = self.outside_dealer()?;
        let shipper = purchase.account(&case.policy).filter(|_| purchase.lane == Lane::Dealer);
        match shipper.and_then(|account| Some((&account.name, self.transfers.of(account)?))) {
            Some((name, Transfers::NotOnFile)) => Some(format!(
                "{name} has no copy of licence {licence}, and will not ship until they have one."
            )),
            Some((name, Transfers::Refused)) => {
                Some(format!("Licence {licence} takes no transfers from {name}."))
            }
            _ => (self.transfers.has_refusal() && !self.has_licence_copy())
                .then(|| Reason::DealerRefuses { licence: licence.clone() }.to_string()),
        }
    }
}

/// A product that has been deleted since its sale is still known by the offer that it was routed to.
fn with_offer(case: &Case, line: &OrderLine) -> OrderLine {
    let routed = case.purchases.iter().rev().find_map(|purchase| {
        let Source::Supplier(supplier) = &purchase.source else { return None };
        let is_it = |part: &&Line| (part.line_id, part.product_id) == (line.id, line.product_id);
        Some((supplier.clone(), purchase.lines.iter().find(is_it)?.sku.clone()))
    });
    let (supplier, sku) =
        routed.filter(|_| !case.is_given).unwrap_or((line.supplier.clone(), line.sku.clone()));
    OrderLine { supplier, sku, ..line.clone() }
}
