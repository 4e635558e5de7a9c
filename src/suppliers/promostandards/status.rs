//! What has become of our orders. The supplier may have made several sales orders of each.

use std::collections::BTreeMap;

use super::{
    client::{Call, Client, Operation},
    notes::{Meaning, Notes},
    reply::Body,
    services::Api,
    values::{self, label},
    xml::Element,
};
use crate::{
    model::{Error, Result, excerpt},
    suppliers::{Found, Scope, Stage, UNCOUNTED},
};

/// The supplier will not list an order's lines.
const NO_LINES: u32 = 214;

pub struct Report {
    /// By purchase order number, in upper case.
    pub orders: BTreeMap<String, Found>,
    pub notes: Notes,
}

pub fn call<'a>(client: &'a Client, scope: &Scope, with_lines: bool) -> Result<Call<'a>> {
    if client.version(Api::Status)?.is_first_generation() {
        return client.call(Operation::GetOrderStatusDetails, |request, _| match scope {
            Scope::Order(number) => {
                request.text("queryType", 1).text("referenceNumber", number).nil("statusTimeStamp")
            }
            Scope::Since(time) => request.text("queryType", 3).time("statusTimeStamp", *time),
        });
    }
    client.call(Operation::GetOrderStatus, |request, _| {
        match scope {
            Scope::Order(number) => request.text("s:queryType", "poSearch").text("s:referenceNumber", number),
            Scope::Since(time) => request.text("s:queryType", "lastUpdate").time("s:statusTimeStamp", *time),
        }
        .text("s:returnIssueDetailType", "noIssues")
        .text("s:returnProductDetail", with_lines)
    })
}

pub fn read(body: Body) -> Result<Report> {
    let mut rows = Vec::new();
    let mut notes = body.read(|list| {
        if list.name() == "OrderStatusArray" {
            list.collect("OrderStatus", &mut rows, read_order);
        }
    })?;
    let mut orders: BTreeMap<String, Vec<SalesOrder>> = BTreeMap::new();
    for (number, sales) in rows {
        if values::is_placeholder(&number) {
            // A dummy row, which is how some suppliers say that they found nothing.
            sales
                .iter()
                .flat_map(|sale| [&sale.status, &sale.explanation])
                .for_each(|it| notes.add_remark(it));
        } else {
            orders.entry(number).or_default().extend(sales);
        }
    }
    Ok(Report { orders: orders.into_iter().map(|(number, sales)| (number, found(&sales))).collect(), notes })
}

impl Report {
    pub fn refuses_lines(&self) -> bool {
        self.orders.is_empty() && self.notes.has(NO_LINES)
    }

    /// `None` only where the supplier plainly says that it has no such order, as it may then be sent again.
    pub fn order(mut self, number: &str) -> Result<Option<Found>> {
        if let Some(found) = self.orders.remove(&number.to_uppercase()) {
            return Ok(Some(found));
        }
        match self.notes.verdict(false) {
            Some(Meaning::Nothing) if self.orders.is_empty() => Ok(None),
            Some(Meaning::Denied) => Err(self.notes.error(Meaning::Denied)),
            Some(_) => Err(self.notes.error(Meaning::Trouble)),
            None => Err(Error::Supplier(
                "the status reply neither shows the order nor says that there is none".into(),
            )),
        }
    }
}

#[derive(Default)]
struct SalesOrder {
    number: String,
    /// In the supplier's words.
    status: String,
    stage: Stage,
    hold: Option<String>,
    explanation: String,
    lines: Vec<Line>,
}

#[derive(Default)]
struct Line {
    /// In upper case. Blank for a charge.
    part: String,
    ordered: Option<u32>,
    shipped: Option<u32>,
    stage: Stage,
    hold: Option<String>,
}

fn found(sales: &[SalesOrder]) -> Found {
    let mut numbers: Vec<&str> =
        sales.iter().map(|it| it.number.as_str()).filter(|it| !it.is_empty()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let (mut shipped, mut promised) = (BTreeMap::new(), BTreeMap::new());
    let mut has_cancellation = sales.iter().any(|sale| sale.stage == Stage::Cancelled);
    for sale in sales {
        for line in sale.lines.iter().filter(|line| !line.part.is_empty()) {
            has_cancellation |= line.stage == Stage::Cancelled;
            for (totals, units) in [&mut shipped, &mut promised].into_iter().zip(line.units(sale.stage)) {
                let total: &mut u32 = totals.entry(line.part.clone()).or_default();
                *total = total.saturating_add(units);
            }
        }
    }
    let has = |stage| sales.iter().any(|sale| sale.stage == stage);
    let stage = [Stage::Open, Stage::Shipped, Stage::Cancelled].into_iter().find(|stage| has(*stage));
    Found {
        reference: excerpt(&numbers.join(", ")),
        hold: sales.iter().find_map(SalesOrder::hold),
        stage: stage.unwrap_or_default(),
        has_cancellation,
        promised,
        // Some of an order's lines would pass for a different order.
        shipped: (!shipped.is_empty() && sales.iter().all(|sale| !sale.lines.is_empty())).then_some(shipped),
        parcels: Vec::new(),
    }
}

fn read_order(mut order: Element) -> (String, Vec<SalesOrder>) {
    let (mut number, mut sales) = (String::new(), Vec::new());
    while let Some(field) = order.child() {
        match field.name() {
            "purchaseOrderNumber" => number = label(&field.text()).to_uppercase(),
            "OrderStatusDetailArray" => field.collect("OrderStatusDetail", &mut sales, SalesOrder::read),
            _ => {}
        }
    }
    (number, sales)
}

impl SalesOrder {
    fn read(mut detail: Element) -> Self {
        let mut sale = Self::default();
        while let Some(field) = detail.child() {
            match field.name() {
                "salesOrderNumber" | "factoryOrderNumber" => sale.number = label(&field.text()),
                "status" | "statusID" => {
                    let status = field.text();
                    (sale.stage, sale.hold) = (stage(&status), sale.hold.or(numbered_hold(&status)));
                }
                "statusName" => sale.status = label(&field.text()),
                "issueCategory" => sale.hold = named_hold(&field.text()),
                "responseRequired" => {
                    let awaits = values::is_true(&field.text());
                    sale.hold = sale.hold.or(awaits.then(|| "waiting for your answer".into()));
                }
                "additionalExplanation" => sale.explanation = excerpt(&field.text()),
                "ProductArray" => field.collect("Product", &mut sale.lines, Line::read),
                _ => {}
            }
        }
        sale
    }

    fn hold(&self) -> Option<String> {
        let hold = self.hold.as_ref().or_else(|| self.lines.iter().find_map(|line| line.hold.as_ref()));
        hold.filter(|_| self.stage == Stage::Open).map(|hold| match self.explanation.as_str() {
            "" => hold.clone(),
            explanation => format!("{hold}: \"{explanation}\""),
        })
    }
}

impl Line {
    fn read(mut product: Element) -> Self {
        let mut line = Self::default();
        let units = |quantity: Element| {
            let [value] = quantity.fields(["value"]);
            values::count(&value)
        };
        while let Some(field) = product.child() {
            match field.name() {
                "partId" => line.part = label(&field.text()).to_uppercase(),
                "QuantityOrdered" => line.ordered = units(field),
                "QuantityShipped" => line.shipped = units(field),
                "status" => line.stage = stage(&field.text()),
                "issueCategory" => line.hold = named_hold(&field.text()),
                _ => {}
            }
        }
        line
    }

    /// Those shipped, and those promised. A count outranks a status, and the line's status its sales order's.
    fn units(&self, sale: Stage) -> [u32; 2] {
        let (ordered, shipped) = (self.ordered.unwrap_or(UNCOUNTED), self.shipped.unwrap_or(0));
        match if self.stage == Stage::Open { sale } else { self.stage } {
            Stage::Open => [shipped, ordered.max(shipped)],
            Stage::Shipped => [self.shipped.unwrap_or(ordered); 2],
            Stage::Cancelled => [shipped; 2],
        }
    }
}

fn stage(status: &str) -> Stage {
    match status.to_lowercase().as_str() {
        "80" | "shipped" | "complete" => Stage::Shipped,
        "99" | "canceled" | "cancelled" => Stage::Cancelled,
        _ => Stage::Open,
    }
}

fn numbered_hold(status: &str) -> Option<String> {
    let kind = match status {
        "11" => "order entry",
        "40" => "general",
        "41" => "credit",
        "42" => "proof",
        "43" => "art",
        "44" => "back order",
        _ => return None,
    };
    Some(format!("{kind} hold"))
}

/// `backOrderHold` becomes "back order hold".
fn named_hold(category: &str) -> Option<String> {
    let (mut words, mut follows_lower_case) = (String::new(), false);
    for char in label(category).chars() {
        if char.is_uppercase() && follows_lower_case {
            words.push(' ');
        }
        follows_lower_case = char.is_lowercase();
        words.extend(char.to_lowercase());
    }
    (!words.is_empty()).then_some(words)
}
