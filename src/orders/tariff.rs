//! What the buyer pays for shipping: a charge for each purchase order that dispatch would make of the cart.

use std::collections::BTreeMap;

use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};

use super::{
    case::Case,
    intake,
    purchase::{Purchase, Source},
    route,
};
use crate::{
    compliance::Handling,
    db::Db,
    model::{Lane, Money, Order, Result, excerpt},
};

/// The name under which the owner's own stock has its fees.
const SHELF: &str = "shelf";

const MAX_WEIGHT: Decimal = dec!(1_000_000_000);

/// One shipping zone's prices.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tariff {
    /// For a shipment by that lane, unless its supplier has a fee of their own.
    fees: BTreeMap<Lane, Money>,
    supplier_fees: BTreeMap<String, BTreeMap<Lane, Money>>,
    /// Added from each weight up, in the shop's unit.
    #[serde(deserialize_with = "bands")]
    weight_bands: BTreeMap<Decimal, Money>,
    /// Once for each shipment that has such goods, even one that is free.
    surcharges: BTreeMap<Handling, Money>,
    /// The cart's value from which that lane's fees and weight cost nothing.
    free_from: BTreeMap<Lane, Money>,
}

#[derive(Serialize)]
pub struct Rate {
    cost: Money,
    shipments: Vec<Shipment>,
}

#[derive(Debug, Default, Serialize)]
struct Shipment {
    supplier: String,
    lane: Lane,
    /// The ids of the cart's lines.
    lines: Vec<u64>,
    weight: Decimal,
    handling: Vec<Handling>,
    cost: Money,
}

pub async fn rate(db: &mut Db, cart: Order, tariff: &Tariff) -> Result<Rate> {
    intake::check_size(&cart)?;
    let value = cart.lines.iter().map(|line| line.price.times(line.quantity)).sum();
    let case = route::rehearse(db, cart).await?;
    let mut shipments: Vec<Shipment> =
        case.purchases.iter().map(|purchase| shipment(&case, purchase)).collect();
    for shipment in &mut shipments {
        shipment.cost = tariff.charge(shipment, value);
    }
    Ok(Rate { cost: shipments.iter().map(|shipment| shipment.cost).sum(), shipments })
}

fn shipment(case: &Case, purchase: &Purchase) -> Shipment {
    let mut shipment = Shipment {
        supplier: purchase.supplier().unwrap_or(SHELF).into(),
        lane: purchase.lane,
        ..Shipment::default()
    };
    for part in &purchase.lines {
        let weight = case.order.lines.iter().find(|line| line.id == part.line_id).map(|line| line.weight);
        shipment.weight +=
            weight.unwrap_or_default().clamp(Decimal::ZERO, MAX_WEIGHT) * Decimal::from(part.units);
        shipment.lines.push(part.line_id);
        let Some(verdict) = case.clearance.of_line(part.line_id) else { continue };
        shipment.handling.extend(&verdict.handling);
        // The owner's own stock, and goods with no source yet, leave the store for wherever they are going.
        if !matches!(purchase.source, Source::Supplier(_)) {
            shipment.lane = verdict.destination;
        }
    }
    shipment.handling.sort();
    shipment.handling.dedup();
    shipment
}

impl Tariff {
    fn charge(&self, shipment: &Shipment, cart_value: Money) -> Money {
        let Shipment { supplier, lane, weight, handling, .. } = shipment;
        let own_fee = self.supplier_fees.get(supplier).and_then(|fees| fees.get(lane));
        let band = self.weight_bands.range(..=weight).next_back().map(|(_, charge)| charge);
        let is_free = self.free_from.get(lane).is_some_and(|threshold| cart_value >= *threshold);
        let carriage = own_fee.or(self.fees.get(lane)).into_iter().chain(band).filter(|_| !is_free);
        carriage.chain(handling.iter().filter_map(|it| self.surcharges.get(it))).copied().sum()
    }
}

/// As the owner types them: `5=4.00, 20=12.50`.
fn bands<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Decimal, Money>, D::Error> {
    let band = |text: &str| {
        let (weight, charge) = text.split_once('=')?;
        Some((weight.parse::<Money>().ok()?.amount(), charge.trim().trim_start_matches('$').parse().ok()?))
    };
    let text = String::deserialize(deserializer)?;
    let bands = text.split([',', '\n']).filter(|band| !band.trim().is_empty()).map(|text| {
        band(text).ok_or_else(|| {
            D::Error::custom(format!("\"{}\" is not a weight and a charge, such as 5=4.00", excerpt(text)))
        })
    });
    bands.collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::catalog::fixtures::money;

    #[test]
    fn a_shipment_pays_its_fee_its_band_and_its_surcharges() {
        let tariff: Tariff = serde_json::from_value(json!({
            "fees": { "buyer": 8, "dealer": 20 },
            "supplier_fees": { "b": { "dealer": 15 } },
            "weight_bands": "5=4, 20=$12.50",
            "surcharges": { "handgun": 10, "signature": 6 },
            "free_from": { "dealer": 500 },
        }))
        .unwrap();
        for (supplier, lane, weight, handling, value, charge) in [
            ("a", Lane::Buyer, 4, vec![], "500", "8"),
            ("b", Lane::Buyer, 5, vec![Handling::Ammunition], "1", "12"),
            ("a", Lane::Store, 90, vec![], "1", "12.50"),
            ("b", Lane::Dealer, 0, vec![Handling::Handgun, Handling::Signature], "499.99", "31"),
            ("a", Lane::Dealer, 20, vec![Handling::Handgun], "500", "10"),
        ] {
            let shipment = Shipment {
                supplier: supplier.into(),
                lane,
                weight: weight.into(),
                handling,
                ..Shipment::default()
            };
            assert_eq!(tariff.charge(&shipment, money(value)), money(charge), "{shipment:?}");
        }
    }
}
