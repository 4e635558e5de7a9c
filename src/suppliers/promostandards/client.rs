//! Signs a request, and sends it to the service that it is for.

use std::collections::BTreeMap;

use quick_xml::escape::{escape, partial_escape};
use secrecy::ExposeSecret;
use strum::VariantArray;

use super::{
    reply::Body,
    request::{Namespaces, Writer},
    services::{Api, MAX_LIST_BYTES, MAX_REPLY_BYTES, Version},
    settings::{self, parsed},
};
use crate::{
    audit::Journal,
    model::{Error, Result},
    suppliers::{Connection, Login},
    transport::{
        Endpoint,
        soap::{Message, Service},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, strum::IntoStaticStr, VariantArray)]
pub enum Operation {
    GetProductSellable,
    GetProductDateModified,
    GetProduct,
    GetMediaDateModified,
    GetMediaContent,
    GetFobPoints,
    GetConfigurationAndPricing,
    GetInventoryLevels,
    SendPO,
    GetOrderStatus,
    GetOrderStatusDetails,
    GetOrderShipmentNotification,
    GetInvoices,
    GetVoidedInvoices,
}

impl Operation {
    pub fn api(self) -> Api {
        match self {
            Self::GetProductSellable | Self::GetProductDateModified | Self::GetProduct => Api::Product,
            Self::GetMediaDateModified | Self::GetMediaContent => Api::Media,
            Self::GetFobPoints | Self::GetConfigurationAndPricing => Api::Pricing,
            Self::GetInventoryLevels => Api::Inventory,
            Self::SendPO => Api::Order,
            Self::GetOrderStatus | Self::GetOrderStatusDetails => Api::Status,
            Self::GetOrderShipmentNotification => Api::Shipment,
            Self::GetInvoices | Self::GetVoidedInvoices => Api::Invoice,
        }
    }

    /// Whether this is the root element of its reply, in any version.
    pub fn is_answered_by(self, root: &str) -> bool {
        root.strip_suffix("Response").is_some_and(|stem| stem.eq_ignore_ascii_case(self.into()))
            || (self == Self::GetInventoryLevels && root == "Reply")
    }

    pub fn name(self) -> String {
        let (initial, rest) = <&str>::from(self).split_at(1);
        initial.to_lowercase() + rest
    }

    fn root(self, version: Version) -> String {
        match self {
            Self::GetInventoryLevels if version.is_first_generation() => "Request".into(),
            _ => format!("{}Request", <&str>::from(self)),
        }
    }

    fn action(self) -> String {
        if self == Self::GetMediaDateModified { format!("urn:{}", self.name()) } else { self.name() }
    }

    fn max_reply_bytes(self) -> usize {
        match self {
            Self::GetProductSellable | Self::GetProductDateModified | Self::GetMediaDateModified => {
                MAX_LIST_BYTES
            }
            _ => MAX_REPLY_BYTES,
        }
    }
}

pub struct Client {
    pub login: Login,
    pub journal: Journal,
    ports: BTreeMap<Api, Port>,
    /// By operation, where the supplier's server wants another than the standard's.
    actions: BTreeMap<String, String>,
}

struct Port {
    version: Version,
    namespaces: Namespaces,
    service: Service,
}

/// A request that is ready to go.
pub struct Call<'a> {
    port: &'a Port,
    operation: Operation,
    action: String,
    pub envelope: String,
}

impl Client {
    pub fn new(connection: &Connection) -> Result<Self> {
        let login = connection.login("username", "password")?;
        let password = login.password.expose_secret();
        for (name, text) in [("username", login.name.as_str()), ("password", password)] {
            let refusal = || Error::Input(format!("{name}: give 1 to 64 characters that XML can hold"));
            settings::token(text).ok_or_else(refusal)?;
        }
        // As we spell it, and as a server that quotes the request may.
        for spelling in [escape(password), partial_escape(password)] {
            connection.journal.add_secret(&spelling.as_ref().into());
        }
        let mut ports = BTreeMap::new();
        for api in Api::VARIANTS {
            ports.extend(Port::new(connection, *api)?.map(|port| (*api, port)));
        }
        let expected = "actions by operation, such as getProduct=urn:getProduct";
        let actions = parsed(connection, "soap_actions", expected, actions)?.unwrap_or_default();
        Ok(Self { login, journal: connection.journal.clone(), ports, actions })
    }

    pub fn has(&self, api: Api) -> bool {
        self.ports.contains_key(&api)
    }

    pub fn version(&self, api: Api) -> Result<Version> {
        self.port(api).map(|port| port.version)
    }

    /// Makes no more calls to the service, for as long as this client lasts.
    pub fn give_up(&mut self, api: Api) {
        self.ports.remove(&api);
    }

    /// `fields` writes what follows the login.
    pub fn call(
        &self,
        operation: Operation,
        fields: impl FnOnce(&mut Writer, Version) -> &mut Writer,
    ) -> Result<Call<'_>> {
        let port = self.port(operation.api())?;
        let prefix = if port.version.has_shared_objects() { "s:" } else { "" };
        let mut request = Writer::default();
        request
            .text(&format!("{prefix}wsVersion"), port.version.number)
            .text(&format!("{prefix}id"), &self.login.name)
            .text(&format!("{prefix}password"), self.login.password.expose_secret());
        let envelope =
            fields(&mut request, port.version).envelope(&operation.root(port.version), &port.namespaces);
        let action = self.actions.get(&operation.name()).cloned().unwrap_or_else(|| operation.action());
        Ok(Call { port, operation, action, envelope })
    }

    fn port(&self, api: Api) -> Result<&Port> {
        self.ports.get(&api).ok_or_else(|| {
            Error::Input(format!(
                "the supplier has no {0} service, as its \"{0}_endpoint\" is not set",
                api.name()
            ))
        })
    }
}

impl Port {
    fn new(connection: &Connection, api: Api) -> Result<Option<Self>> {
        let name = |setting| format!("{}_{setting}", api.name());
        let value = |setting| connection.optional(&name(setting)).map(str::trim).filter(|it| !it.is_empty());
        let version = value("version").map_or(Ok(api.newest()), |number| api.version(number))?;
        let expected = "its URI, and after a space that of its shared objects if that is not the usual one";
        let namespaces = parsed(connection, &name("namespace"), expected, namespaces)?;
        let Some(address) = value("endpoint") else { return Ok(None) };
        let endpoint =
            Endpoint::new(address, "https", connection.optional("ca_file"), connection.journal.clone())
                .map_err(|error| Error::Input(format!("{}: {error}", name("endpoint"))))?;
        Ok(Some(Self {
            version,
            namespaces: namespaces.unwrap_or_else(|| usual_namespaces(version.namespace())),
            service: Service::new(api.name(), endpoint, connection.pacer.clone()),
        }))
    }
}

impl Call<'_> {
    /// For a call that only reads, and so may be repeated.
    pub async fn ask<T>(&self, read: impl Fn(Body) -> Result<T>) -> Result<T> {
        self.port.service.ask(self.message(), |bytes| read(self.body(bytes))).await
    }

    pub async fn tell<T>(&self, read: impl Fn(Body) -> Result<T>) -> Result<T> {
        self.port.service.tell(self.message(), |bytes| read(self.body(bytes))).await
    }

    fn body<'a>(&self, bytes: &'a [u8]) -> Body<'a> {
        Body { bytes, operation: self.operation, version: self.port.version }
    }

    fn message(&self) -> Message<'_> {
        Message {
            action: &self.action,
            envelope: &self.envelope,
            max_reply_bytes: self.operation.max_reply_bytes(),
            is_bulk: matches!(
                self.operation.api(),
                Api::Product | Api::Media | Api::Pricing | Api::Inventory
            ),
        }
    }
}

fn usual_namespaces(service: String) -> Namespaces {
    Namespaces { shared: format!("{}/SharedObjects/", service.trim_end_matches('/')), service }
}

fn namespaces(text: &str) -> Option<Namespaces> {
    let uri = |text: &str| (is_plain(text) && url::Url::parse(text).is_ok()).then(|| text.to_owned());
    match text.split_once(' ') {
        Some((service, shared)) => Some(Namespaces { service: uri(service)?, shared: uri(shared.trim())? }),
        None => uri(text).map(usual_namespaces),
    }
}

fn actions(text: &str) -> Option<BTreeMap<String, String>> {
    settings::pairs(text, |name, action| {
        let is_known = Operation::VARIANTS.iter().any(|operation| operation.name() == name);
        (is_known && is_plain(action)).then(|| action.into())
    })
}

/// Fit to stand between the quotes of a header or an attribute.
fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|char| char.is_ascii_graphic() && !matches!(char, '"' | '\\'))
}
