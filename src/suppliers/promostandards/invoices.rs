//! What the supplier has billed, and credited.

use rust_decimal::Decimal;

use super::{
    client::{Call, Client, Operation},
    notes::Notes,
    reply::Body,
    values::{self, label},
    xml::{Element, Text},
};
use crate::{
    model::{Invoice, InvoiceLine, Money, Result},
    suppliers::{
        News, Scope,
        fields::{NAME_CHARS, tidy},
    },
};

const MAX_LINES: usize = 5000;

pub fn call<'a>(client: &'a Client, scope: &Scope) -> Result<Call<'a>> {
    client.call(Operation::GetInvoices, |request, _| match scope {
        Scope::Order(number) => request.text("s:queryType", 1).text("s:referenceNumber", number),
        Scope::Since(time) => request.text("s:queryType", 4).time("s:availableTimeStamp", *time),
    })
}

pub fn voids_call<'a>(client: &'a Client, number: &str) -> Result<Call<'a>> {
    client.call(Operation::GetVoidedInvoices, |request, _| {
        request.text("s:queryType", 1).text("s:referenceNumber", number)
    })
}

/// The numbers of the voided invoices.
pub fn read_voids(body: Body) -> Result<(Vec<String>, Notes)> {
    let mut numbers = Vec::new();
    let notes = body.read(|list| {
        if list.name() == "VoidedInvoiceArray" {
            list.collect("VoidedInvoice", &mut numbers, |invoice| {
                let [number] = invoice.fields(["invoiceNumber"]);
                label(&number)
            });
        }
    })?;
    Ok((numbers, notes))
}

/// An invoice need not name its purchase order. It is then the one that was asked about, if any was.
pub fn read(body: Body, scope: &Scope) -> Result<(Vec<(String, News)>, Notes)> {
    let mut invoices = Vec::new();
    let notes = body.read(|list| {
        if list.name() == "InvoiceArray" {
            list.collect("Invoice", &mut invoices, read_invoice);
        }
    })?;
    let news = invoices.into_iter().filter(|(_, invoice)| !invoice.number.is_empty()).filter_map(
        |(order, invoice)| {
            let order = match scope {
                _ if !order.is_empty() => order,
                Scope::Order(number) => number.clone(),
                Scope::Since(_) => return None,
            };
            Some((order.to_uppercase(), News::Invoice(invoice)))
        },
    );
    Ok((news.collect(), notes))
}

fn read_invoice(mut element: Element) -> (String, Invoice) {
    let (mut order, mut invoice, mut lines) = (String::new(), Invoice::default(), Vec::new());
    let [mut goods, mut shipping, mut handling, mut tax, mut total] = [None; 5];
    while let Some(field) = element.child() {
        match field.name() {
            "purchaseOrderNumber" => order = label(&field.text()),
            "invoiceNumber" => invoice.number = label(&field.text()),
            "invoiceType" => invoice.is_credit = field.text().to_lowercase().contains("credit"),
            "invoiceDate" => invoice.date = label(&field.text()),
            "paymentDueDate" => invoice.due_date = label(&field.text()),
            "currency" => invoice.currency = label(&field.text()).to_uppercase(),
            "salesAmount" => goods = amount(&field.text()),
            "shippingAmount" => shipping = amount(&field.text()),
            "handlingAmount" => handling = amount(&field.text()),
            "taxAmount" => tax = amount(&field.text()),
            "invoiceAmount" => total = amount(&field.text()),
            "InvoiceLineItemsArray" => {
                field.collect_up_to(MAX_LINES, "InvoiceLineItem", &mut lines, |line| {
                    line.fields(["partId", "lineItemDescription", "invoiceQuantity", "unitPrice"])
                });
            }
            _ => {}
        }
    }
    let [goods, shipping, handling, tax] = [goods, shipping, handling, tax].map(Option::unwrap_or_default);
    let total = total.unwrap_or(goods + shipping + handling + tax);
    if [shipping + handling, total].iter().any(|sum| sum.abs() > Money::MAX) {
        element.refuse(format_args!("an invoice comes to more than ${}", Money::MAX));
    }
    // A credit should have positive amounts. One that has negative amounts is a credit whatever it is called.
    let is_negated = total < Decimal::ZERO;
    let money = |amount: Decimal| Money::new(if is_negated { -amount } else { amount });
    let line = |[part, description, units, price]: [Text; 4]| InvoiceLine {
        part: label(&part),
        description: tidy(&description, NAME_CHARS),
        units: values::count(units.trim_start_matches('-')).unwrap_or(0),
        unit_price: Money::new(
            amount(&price).map_or(Decimal::ZERO, |it| if is_negated { it.abs() } else { it }),
        ),
    };
    invoice.is_credit |= is_negated;
    invoice.lines = lines.into_iter().map(line).collect();
    [invoice.goods, invoice.shipping, invoice.tax, invoice.total] =
        [goods, shipping + handling, tax, total].map(money);
    (order, invoice)
}

fn amount(text: &str) -> Option<Decimal> {
    let size = text.strip_prefix(['-', '+']).unwrap_or(text).parse::<Money>().ok()?.amount();
    Some(if text.starts_with('-') { -size } else { size })
}
