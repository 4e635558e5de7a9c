//! A purchase order as an email with a CSV. Only PHP can send it.

use async_trait::async_trait;

use crate::{
    model::{Address, Error, Lane, Result, spreadsheet::Sheet},
    suppliers::{
        Consignment, Destination, Email, OrderDesk,
        ordering::{fitted, required, required_line},
    },
};

/// Past what any label holds.
const FIELD_CHARS: usize = 100;

const HEADER: [&str; 13] = [
    "PO Number",
    "SKU",
    "Quantity",
    "Ship To",
    "Dealer FFL",
    "Name",
    "Address 1",
    "Address 2",
    "City",
    "State",
    "ZIP",
    "Phone",
    "Country",
];

pub struct Mailbox(Option<String>);

impl Mailbox {
    pub fn new(address: Option<&str>) -> Result<Self> {
        let is_one_address = |address: &&str| {
            address.split('@').filter(|part| !part.is_empty()).count() == 2
                && !address.contains([',', ';', ' ', '<'])
        };
        match address {
            Some(address) if !is_one_address(&address) => {
                Err(Error::Input("order_email: give one email address".into()))
            }
            _ => Ok(Self(address.map(Into::into))),
        }
    }
}

#[async_trait(?Send)]
impl OrderDesk for Mailbox {
    fn login(&self, _: Lane) -> Result<&str> {
        self.0.as_deref().ok_or_else(|| {
            Error::Input("the supplier has no email address for purchase orders (order_email)".into())
        })
    }

    fn check(&self, consignment: &Consignment) -> Result<()> {
        self.email(consignment).map(drop)
    }

    fn email(&self, consignment: &Consignment) -> Result<Email> {
        let number = &consignment.number;
        let (ship_to, licence, address) = match &consignment.destination {
            Destination::Store => ("our store", String::new(), Default::default()),
            Destination::Buyer(buyer) => ("our customer", String::new(), address_cells(buyer)?),
            // The buyer's street is left out, so that no one can send a firearm there by mistake.
            Destination::Dealer { licence, buyer } => {
                let mut cells: [String; 8] = Default::default();
                [cells[0], cells[6]] = [
                    required_line("name", &buyer.name, FIELD_CHARS)?,
                    buyer.phone_digits().unwrap_or_default(),
                ];
                ("the licensed dealer", licence.to_string(), cells)
            }
        };
        let mut sheet = Sheet::new(Vec::new(), &HEADER)?;
        for (sku, units) in &consignment.units {
            let units = units.to_string();
            sheet.row(
                [number.as_str(), sku, &units, ship_to, &licence]
                    .into_iter()
                    .chain(address.iter().map(String::as_str)),
            )?;
        }
        Ok(Email {
            to: self.login(Lane::Store)?.into(),
            subject: format!("Purchase order {number}"),
            body: format!(
                "Please ship the attached purchase order, {number}, to {ship_to}, and reply with its tracking number."
            ),
            file_name: format!("{number}.csv"),
            csv: String::from_utf8_lossy(&sheet.finish()?).into(),
        })
    }
}

fn address_cells(address: &Address) -> Result<[String; 8]> {
    Ok([
        required_line("name", &address.name, FIELD_CHARS)?,
        required_line("street address", &address.line1, FIELD_CHARS)?,
        fitted("company and second address line", &address.second_line(), FIELD_CHARS)?,
        required_line("city", &address.city, FIELD_CHARS)?,
        required("state", address.state_code())?,
        required("ZIP code", address.zip_parts().map(|_| address.zip.trim().into()))?,
        address.phone_digits().unwrap_or_default(),
        "US".into(),
    ])
}
