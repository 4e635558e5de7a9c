//! Setting a supplier's invoices against their purchase order.
//!
//! A purchase order states no freight or tax, so those are shown and not judged.

use std::collections::BTreeMap;

use rust_decimal::{Decimal, dec};

use super::{purchase::Purchase, state::State};
use crate::model::{Invoice, Money, UnixTime};

/// A supplier may round each line to the cent.
const ROUNDING: Decimal = dec!(0.01);

/// One that comes again, corrected, replaces what it was.
pub fn add(purchase: &mut Purchase, invoice: Invoice, now: UnixTime) {
    if !invoice.is_credit && purchase.voided_invoices.contains(&invoice.number) {
        return;
    }
    let is_same =
        |known: &&mut Invoice| (&known.number, known.is_credit) == (&invoice.number, invoice.is_credit);
    if let Some(known) = purchase.invoices.iter_mut().find(is_same) {
        *known = invoice;
    } else {
        let Invoice { number, total, .. } = &invoice;
        let event = if invoice.is_credit {
            format!("credit memo {number} has come, for ${total}.")
        } else {
            format!("invoice {number} has come, for ${total}.")
        };
        purchase.log(now, event);
        purchase.invoices.push(invoice);
    }
}

/// Whether its invoices look as they would if one had been voided and another sent in its place.
pub fn may_be_rebilled(purchase: &Purchase) -> bool {
    purchase.invoices.iter().filter(|invoice| !invoice.is_credit).count() > 1
        && !differences(purchase).is_empty()
}

pub fn void(purchase: &mut Purchase, numbers: &[String], now: UnixTime) {
    let is_void = |invoice: &mut Invoice| !invoice.is_credit && numbers.contains(&invoice.number);
    for Invoice { number, .. } in purchase.invoices.extract_if(.., is_void).collect::<Vec<_>>() {
        purchase.log(now, format!("invoice {number} was voided."));
        purchase.voided_invoices.push(number);
    }
}

/// A sentence for each difference. Units that are not billed count only once everything has shipped.
pub fn differences(purchase: &Purchase) -> Vec<String> {
    let mut ordered: BTreeMap<String, (u32, Money)> = BTreeMap::new();
    for line in purchase.lines.iter().filter(|line| line.units > 0) {
        ordered.entry(line.supplier_code()).or_insert((0, line.price)).0 += line.units;
    }
    let mut found: Vec<String> =
        purchase.invoices.iter().flat_map(|invoice| faults(invoice, &ordered)).collect();

    let bills = || purchase.invoices.iter().filter(|invoice| !invoice.is_credit);
    let is_wrong = |billed: Decimal, due: Decimal, slack: Decimal| {
        billed > due + slack || (billed < due - slack && purchase.state == State::Done)
    };
    if bills().any(|invoice| !is_itemised(invoice)) {
        let billed: Money = bills().map(|invoice| invoice.goods).sum();
        let due: Money = ordered.values().map(|(units, price)| price.times(*units)).sum();
        if is_wrong(billed.amount(), due.amount(), ROUNDING * Decimal::from(ordered.len())) {
            found.push(format!("${billed} is billed for goods that were ordered at ${due}."));
        }
    } else if bills().next().is_some() {
        for (part, (units, _)) in &ordered {
            let lines = bills()
                .flat_map(|invoice| &invoice.lines)
                .filter(|line| line.part.eq_ignore_ascii_case(part));
            let billed: u64 = lines.map(|line| u64::from(line.units)).sum();
            if is_wrong(billed.into(), (*units).into(), Decimal::ZERO) {
                found.push(format!("{billed} of {part} are billed, and {units} were ordered."));
            }
        }
    }
    found
}

fn faults(invoice: &Invoice, ordered: &BTreeMap<String, (u32, Money)>) -> Vec<String> {
    let Invoice { number, currency, goods, total, .. } = invoice;
    if invoice.is_credit {
        return vec![format!("{number} is a credit of ${total}.")];
    } else if !matches!(currency.to_uppercase().as_str(), "USD" | "") {
        return vec![format!("{number} is in {currency}.")];
    }
    let parts = || invoice.lines.iter().filter(|line| !line.part.is_empty());
    let mut faults = Vec::new();
    for line in parts() {
        let (part, billed) = (&line.part, line.unit_price);
        match ordered.get(&part.to_uppercase()) {
            None => faults.push(format!("{number} bills {part}, which was not ordered.")),
            Some((_, price)) if differs(billed, *price, ROUNDING / Decimal::TWO) => {
                faults.push(format!("{number} bills {part} at ${billed}, and it was ordered at ${price}."));
            }
            Some(_) => {}
        }
    }
    let itemised: Money = parts().map(|line| line.unit_price.times(line.units)).sum();
    if is_itemised(invoice) && differs(*goods, itemised, ROUNDING * Decimal::from(parts().count())) {
        faults.push(format!("{number} bills ${goods} for goods that come to ${itemised}."));
    }
    let sum = *goods + invoice.shipping + invoice.tax;
    if differs(*total, sum, ROUNDING) {
        faults.push(format!("{number} totals ${total}, and its goods, shipping and tax come to ${sum}."));
    }
    faults
}

fn is_itemised(invoice: &Invoice) -> bool {
    invoice.lines.iter().any(|line| !line.part.is_empty())
}

fn differs(a: Money, b: Money, slack: Decimal) -> bool {
    (a.amount() - b.amount()).abs() > slack
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{catalog::fixtures::money, model::InvoiceLine, orders::purchase::Line};

    fn invoice(number: &str, part: &str, units: u32, price: &str) -> Invoice {
        let (goods, shipping) = (money(price).times(units), money("9"));
        let lines = vec![InvoiceLine {
            part: part.into(),
            units,
            unit_price: money(price),
            ..InvoiceLine::default()
        }];
        Invoice {
            number: number.into(),
            goods,
            shipping,
            total: goods + shipping,
            lines,
            ..Invoice::default()
        }
    }

    fn flagged<const N: usize>(state: State, invoices: [Invoice; N]) -> String {
        let lines = vec![Line { sku: "a".into(), units: 3, price: money("2.50"), ..Line::default() }];
        differences(&Purchase { state, lines, invoices: invoices.into(), ..Purchase::default() }).join(" ")
    }

    #[test]
    fn freight_and_a_bill_in_two_parts_are_no_difference() {
        assert_eq!(flagged(State::Done, []), "");
        assert_eq!(flagged(State::Placed, [invoice("1", "A", 1, "2.50")]), "");
        assert_eq!(flagged(State::Done, [invoice("1", "A", 1, "2.50"), invoice("2", "a", 2, "2.5")]), "");
        assert_eq!(flagged(State::Done, [invoice("1", "", 1, "7.50")]), "");
    }

    #[test]
    fn each_kind_of_difference_is_named() {
        let right = || invoice("1", "A", 3, "2.50");
        for (invoice, difference) in [
            (invoice("1", "A", 3, "2.51"), "1 bills A at $2.51, and it was ordered at $2.50."),
            (invoice("1", "A", 4, "2.50"), "4 of A are billed, and 3 were ordered."),
            (invoice("1", "A", 2, "2.50"), "2 of A are billed, and 3 were ordered."),
            (
                invoice("1", "B", 3, "2.50"),
                "1 bills B, which was not ordered. 0 of A are billed, and 3 were ordered.",
            ),
            (invoice("1", "", 1, "8"), "$8.00 is billed for goods that were ordered at $7.50."),
            (
                Invoice { goods: money("12.50"), total: money("21.50"), ..right() },
                "1 bills $12.50 for goods that come to $7.50.",
            ),
            (
                Invoice { total: money("20"), ..right() },
                "1 totals $20.00, and its goods, shipping and tax come to $16.50.",
            ),
            (Invoice { currency: "CAD".into(), ..right() }, "1 is in CAD."),
            (Invoice { is_credit: true, ..right() }, "1 is a credit of $16.50."),
        ] {
            assert_eq!(flagged(State::Done, [invoice]), difference);
        }
    }
}
