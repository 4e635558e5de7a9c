//! The services, and the versions of each that we speak.

use strum::{IntoStaticStr, VariantArray};

use crate::model::{Error, Result, excerpt};

/// Named as in the settings and the daily limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Api {
    Product,
    Media,
    Pricing,
    Inventory,
    Order,
    Status,
    Shipment,
    Invoice,
}

#[derive(Debug, Clone, Copy)]
pub struct Version {
    pub api: Api,
    pub number: &'static str,
    /// The end of its namespace, which does not always have the version's own number.
    path: &'static str,
}

impl Api {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn newest(self) -> Version {
        let ((number, path), _) = self.versions();
        Version { api: self, number, path }
    }

    pub fn version(self, wanted: &str) -> Result<Version> {
        let (newest, older) = self.versions();
        let all = || [newest].into_iter().chain(older.iter().copied());
        let (number, path) = all().find(|(number, _)| *number == wanted).ok_or_else(|| {
            let known: Vec<&str> = all().map(|(number, _)| number).collect();
            let (name, wanted) = (self.name(), excerpt(wanted));
            Error::Input(format!(
                "{name}_version: \"{wanted}\" is not supported; it must be {}",
                known.join(" or ")
            ))
        })?;
        Ok(Version { api: self, number, path })
    }

    fn versions(self) -> (NumberAndPath, &'static [NumberAndPath]) {
        match self {
            Self::Product => {
                (("2.0.0", "ProductDataService/2.0.0"), &[("1.0.0", "ProductDataService/1.0.0")])
            }
            Self::Media => (("1.1.0", "MediaService/1.0.0"), &[]),
            Self::Pricing => (("1.0.0", "PricingAndConfiguration/1.0.0"), &[]),
            Self::Inventory => (("2.0.0", "Inventory/2.0.0"), &[("1.2.1", "InventoryService/1.0.0")]),
            Self::Order => (("1.0.0", "PO/1.0.0"), &[]),
            Self::Status => (("2.0.0", "OrderStatus/2.0.0"), &[("1.0.0", "OrderStatusService/1.0.0")]),
            Self::Shipment => (
                ("2.1.0", "OrderShipmentNotificationService/2.1.0"),
                &[
                    ("2.0.0", "OrderShipmentNotificationService/2.0.0"),
                    ("1.0.0", "OrderShipmentNotificationService/1.0.0"),
                ],
            ),
            Self::Invoice => (("1.0.0", "Invoice/1.0.0"), &[]),
        }
    }
}

type NumberAndPath = (&'static str, &'static str);

impl Version {
    pub fn is_first_generation(self) -> bool {
        self.number.starts_with("1.")
    }

    pub fn namespace(self) -> String {
        format!("http://www.promostandards.org/WSDL/{}/", self.path)
    }

    /// The two oldest schemas keep everything in the service's own namespace.
    pub fn has_shared_objects(self) -> bool {
        !(self.is_first_generation() && matches!(self.api, Api::Inventory | Api::Status))
    }
}

/// The longest id, name or password that any schema takes.
pub const TOKEN_CHARS: usize = 64;

/// A reply that lists every part of every style.
pub const MAX_LIST_BYTES: usize = 128 << 20;
pub const MAX_REPLY_BYTES: usize = 16 << 20;
