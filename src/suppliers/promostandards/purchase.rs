//! Sending a purchase order. There is no call to cancel or amend one.
//!
//! Where a large supplier is stricter than the schema, its rule is kept for all.

use super::{
    client::{Call, Client, Operation},
    notes::Meaning,
    pricing::EACH,
    reply::Body,
    request::{self, Writer},
    services::TOKEN_CHARS,
    settings::{self, Settings},
    values,
};
use crate::{
    model::{Address, Error, Money, Result, excerpt},
    suppliers::{
        Consignment, Destination, Placement, PricedPart,
        fields::{NAME_CHARS, tidy},
        ordering::{fitted, required, required_line},
    },
};

const LINE_CHARS: usize = 35;
const CITY_CHARS: usize = 30;
const PHONE_CHARS: usize = 32;

/// SanMar's limits.
const NUMBER_CHARS: usize = 28;
const COMPANY_CHARS: usize = 28;

const UNITS: [&str; 11] = ["BX", "CA", "DZ", EACH, "KT", "PK", "PR", "RL", "SL", "ST", "TH"];

const DUPLICATE: u32 = 200;

/// The order has been received and may be delayed; a general error.
const UNCLEAR: [u32; 2] = [250, 999];

/// These refuse an order even where the supplier leaves the severity out.
const REFUSALS: [u32; 7] = [115, 120, 125, 210, 220, 230, 240];

pub fn call<'a>(client: &'a Client, settings: &Settings, consignment: &Consignment) -> Result<Call<'a>> {
    let (address, is_blind) = match &consignment.destination {
        Destination::Store => (ship_to(&consignment.store).map_err(|error| of_store(&error))?, false),
        Destination::Buyer(address) => (ship_to(address)?, true),
        Destination::Dealer { .. } => {
            return Err(Error::Input("this supplier does not ship to a licensed dealer".into()));
        }
    };
    let number = required_line("order number", &consignment.number, NUMBER_CHARS)?;
    let lines = lines(consignment)?;
    client.call(Operation::SendPO, |request, _| {
        request.nest("PO", |order| {
            order
                .text("orderType", "Blank")
                .text("orderNumber", &number)
                .time("orderDate", consignment.created_at)
                .text("totalAmount", lines.iter().map(Line::total).sum::<Money>())
                .text("rush", false)
                .text("s:currency", "USD");
            if let Some(email) = &settings.email {
                order.nest("OrderContactArray", |contacts| write_contact(contacts, email));
            }
            order
                .nest("ShipmentArray", |list| write_shipment(list, settings, &number, &address, is_blind))
                .nest("LineItemArray", |list| {
                    lines.iter().zip(1..).fold(list, |list, (line, at)| line.write(list, at))
                })
                .text("termsAndConditions", "N/A")
        })
    })
}

/// Only a refusal that is certain is one. Whatever else has no id leaves the outcome unknown.
pub fn read(body: Body, consignment: &Consignment) -> Result<Placement> {
    let mut id = String::new();
    let notes = body.read(|field| {
        if field.name() == "transactionId" {
            id = excerpt(&field.text());
        }
    })?;
    if !values::is_placeholder(&id) {
        let hold = notes.has_failure().then(|| format!("it arrived, with the error {}", notes.words()));
        Ok(Placement::Accepted { reference: id, filled: consignment.units.clone(), hold })
    } else if notes.has(DUPLICATE) {
        Ok(Placement::Duplicate)
    } else if UNCLEAR.into_iter().any(|code| notes.has(code)) {
        Err(notes.error(Meaning::Trouble))
    } else if notes.verdict(true) == Some(Meaning::Denied) {
        Err(notes.error(Meaning::Denied))
    } else if notes.has_certain_failure(&REFUSALS) {
        Ok(Placement::Refused(notes.words()))
    } else if notes.has_failure() {
        Err(notes.error(Meaning::Trouble))
    } else {
        Err(Error::Supplier("the reply has no transaction id, and no error".into()))
    }
}

type Contact = [(&'static str, String); 9];

fn ship_to(address: &Address) -> Result<Contact> {
    if !address.is_domestic() {
        return Err(Error::Input("orders to this supplier go only to addresses in the United States".into()));
    }
    let name = fitted("name", &plain(&address.name), LINE_CHARS)?;
    let company = fitted("company", &plain(&address.company), COMPANY_CHARS)?;
    required("name", Some(format!("{name}{company}")))?;
    Ok([
        ("s:attentionTo", name),
        ("s:companyName", company),
        ("s:address1", required_line("street address", &plain(&address.line1), LINE_CHARS)?),
        ("s:address2", fitted("second address line", &plain(&address.line2), LINE_CHARS)?),
        ("s:city", required_line("city", &plain(&address.city), CITY_CHARS)?),
        ("s:region", required("state", address.state_code())?),
        ("s:postalCode", required("ZIP code", address.zip_parts().map(|(zip, rest)| zip + &rest))?),
        ("s:country", "US".into()),
        ("s:phone", fitted("phone number", &address.phone_digits().unwrap_or_default(), PHONE_CHARS)?),
    ])
}

fn of_store(error: &Error) -> Error {
    Error::Input(format!("the store's own address cannot be shipped to: {error}"))
}

/// SanMar takes no comma in any field.
fn plain(text: &str) -> String {
    request::writable(&tidy(&text.replace(',', " "), usize::MAX))
}

fn write_contact<'w>(contacts: &'w mut Writer, email: &str) -> &'w mut Writer {
    contacts.nest("s:Contact", |contact| {
        contact
            .text("s:contactType", "Order")
            .nest("s:ContactDetails", |details| details.text("s:email", email))
    })
}

fn write_shipment<'w>(
    shipments: &'w mut Writer,
    settings: &Settings,
    number: &str,
    address: &Contact,
    is_blind: bool,
) -> &'w mut Writer {
    shipments.nest("s:Shipment", |shipment| {
        shipment
            .text("s:shipReferences", number)
            .text("s:allowConsolidation", false)
            .text("s:blindShip", is_blind)
            .text("s:packingListRequired", false)
            .nest("s:FreightDetails", |freight| {
                freight.text("s:carrier", &settings.carrier).text("s:service", &settings.shipping_service)
            })
            .nest("s:ShipTo", |to| {
                to.text("s:customerPickup", false)
                    .nest("s:ContactDetails", |details| {
                        address.iter().fold(details, |details, (name, text)| details.unless_blank(name, text))
                    })
                    .text("s:shipmentId", 1)
            })
    })
}

struct Line<'a> {
    item: &'a PricedPart,
    unit: &'a str,
    units: u32,
}

/// A line for each part, as a part has one SKU.
fn lines(consignment: &Consignment) -> Result<Vec<Line<'_>>> {
    if consignment.units.is_empty() {
        return Err(Error::Input("the order has no lines".into()));
    }
    consignment.units.iter().map(|(sku, units)| Line::new(sku, consignment.parts.get(sku), *units)).collect()
}

impl<'a> Line<'a> {
    fn new(sku: &str, item: Option<&'a PricedPart>, units: u32) -> Result<Self> {
        let has_ids = |item: &&PricedPart| {
            [&item.part.style, &item.part.id].iter().all(|id| settings::token(id).is_some())
        };
        let item = item.filter(has_ids).ok_or_else(|| {
            Error::Input(format!("{sku} has no product id and part id of at most {TOKEN_CHARS} characters"))
        })?;
        match item.part.unit.as_str() {
            "" => Ok(Self { item, unit: EACH, units }),
            unit if UNITS.contains(&unit) => Ok(Self { item, unit, units }),
            unit => Err(Error::Input(format!("{sku} is sold by the \"{unit}\", which an order cannot name"))),
        }
    }

    fn total(&self) -> Money {
        self.item.price.times(self.units)
    }

    fn write<'w>(&self, lines: &'w mut Writer, number: u32) -> &'w mut Writer {
        let PricedPart { part, name, price } = self.item;
        lines.nest("LineItem", |line| {
            line.text("lineNumber", number)
                .text("s:description", tidy(&plain(name), NAME_CHARS))
                .text("lineType", "New")
                .nest("s:Quantity", |quantity| self.write_quantity(quantity))
                .nest("s:ToleranceDetails", |details| details.text("s:tolerance", "ExactOnly"))
                .text("allowPartialShipments", false)
                .text("s:unitPrice", price)
                .text("lineItemTotal", self.total())
                .text("s:productId", &part.style)
                .nest("PartArray", |parts| {
                    parts.nest("s:Part", |only| {
                        only.text("s:partId", &part.id)
                            .text("s:customerSupplied", false)
                            .nest("s:Quantity", |quantity| self.write_quantity(quantity))
                            .text("s:unitPrice", price)
                            .text("s:extendedPrice", self.total())
                    })
                })
        })
    }

    fn write_quantity<'w>(&self, quantity: &'w mut Writer) -> &'w mut Writer {
        quantity.text("s:uom", self.unit).text("s:value", self.units)
    }
}
