//! RSR's order API. Every request carries its login, and a refusal comes as a code in a successful reply.

use async_trait::async_trait;
use jiff::Timestamp;
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::{order_reply, order_request};
use crate::{
    audit::Outcome,
    model::{Error, Lane, Licence, Result, UnixTime},
    suppliers::{Connection, Consignment, Found, Logins, OrderDesk, Placement, Transfers, ordering::text},
    transport::http::{Http, Request},
};

const SKUS_PER_CHECK: usize = 100;

pub struct DirectConnect {
    http: Http,
    logins: Logins,
    email: Option<String>,
}

/// Maintenance runs from 03:00 to 05:00 in New York. An order sent then may be queued where no lookup sees it.
pub fn closed_until(now: UnixTime) -> Option<UnixTime> {
    // The margin keeps an order that is sent just before from arriving just after.
    let time = Timestamp::from_second(now + 60).ok()?.in_tz("America/New_York").ok()?;
    let reopens = time.with().hour(5).minute(1).second(0).build().ok()?.timestamp().as_second();
    (time.hour() >= 3 && now < reopens).then_some(reopens)
}

impl DirectConnect {
    pub fn new(connection: &Connection) -> Result<Self> {
        Ok(Self {
            http: Http::new(
                connection.endpoint("api_endpoint", "https://www.rsrgroup.com/api/rsrbridge/1.0/pos/")?,
            )?,
            logins: Logins::new(connection, "api_password"),
            email: connection.optional("email").map(Into::into),
        })
    }

    fn order_fields(&self, consignment: &Consignment) -> Result<Value> {
        let email =
            self.email.as_deref().ok_or(Error::Input("the supplier's \"email\" is not set".into()))?;
        order_request::fields(consignment, email)
    }

    /// Returns the reply with its status code.
    async fn call(&self, lane: Lane, name: &str, mut fields: Value) -> Result<(u32, Value)> {
        let login = self.logins.for_lane(lane)?;
        if let Some(fields) = fields.as_object_mut() {
            fields.insert("Username".into(), login.name.as_str().into());
            fields.insert("Password".into(), login.password.expose_secret().into());
            fields.insert("POS".into(), "I".into());
        }
        let reply = self.http.send(Request::post(name, &fields)).await?.json().await?;
        let code = text(reply.get("StatusCode")).parse().ok();
        // Only a good check of stock, or of a dealer, comes without a code.
        let has_stock = name == "check-catalog" && reply.get("Items").is_some();
        let code = code.or((has_stock || reply.get("AcceptTransfers").is_some()).then_some(0));
        if !matches!(code, Some(0 | 60)) && !code.is_some_and(|code| order_reply::is_not_found(code, &reply))
        {
            self.http.journal().mark_last(Outcome::Refused);
        }
        match code {
            Some(99) => {
                Err(Error::Login(format!("RSR refused the order login {}; check its password", login.name)))
            }
            Some(code) => Ok((code, reply)),
            None => Err(Error::Supplier("RSR's reply has no status code".into())),
        }
    }
}

#[async_trait(?Send)]
impl OrderDesk for DirectConnect {
    fn login(&self, lane: Lane) -> Result<&str> {
        Ok(&self.logins.for_lane(lane)?.name)
    }

    fn check(&self, consignment: &Consignment) -> Result<()> {
        self.order_fields(consignment).map(drop)
    }

    async fn place(&mut self, consignment: &Consignment) -> Result<Placement> {
        let fields = self.order_fields(consignment)?;
        let (code, reply) = self.call(consignment.destination.lane(), "place-order", fields).await?;
        order_reply::placement(code, &reply, consignment)
    }

    async fn check_stock(&mut self, skus: &[String], found: &mut Vec<(String, u32)>) -> Result<()> {
        for skus in skus.chunks(SKUS_PER_CHECK) {
            let (_, reply) =
                self.call(Lane::Store, "check-catalog", json!({ "LookupBy": "S", "Items": skus })).await?;
            found.extend(order_reply::stock(&reply));
        }
        Ok(())
    }

    async fn takes_transfers(&mut self, dealer: &Licence) -> Result<Transfers> {
        let lane = if self.logins.for_lane(Lane::Dealer).is_ok() { Lane::Dealer } else { Lane::Store };
        let (code, reply) = self.call(lane, "dealer-accept-transfers", json!({ "FFL": dealer })).await?;
        match (code, text(reply.get("AcceptTransfers")).as_str()) {
            (0, "Y") => Ok(Transfers::Taken),
            (0, "N") => Ok(Transfers::Refused),
            (96, _) => Ok(Transfers::NotOnFile),
            _ => Err(order_reply::unclear(code, &reply)),
        }
    }

    /// An order that RSR has merged with another is found only by the second call.
    async fn look_up(&mut self, lane: Lane, number: &str) -> Result<Option<Found>> {
        for name in ["check-order", "check-combined-order"] {
            match self.call(lane, name, json!({ "PONum": number, "ReportAll": "Y" })).await? {
                (0, reply) => return order_reply::found(&reply).map(Some),
                (code, reply) if order_reply::is_not_found(code, &reply) => {}
                (code, reply) => return Err(order_reply::unclear(code, &reply)),
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maintenance_follows_new_york_through_the_year() {
        let at = |text: &str| text.parse::<Timestamp>().unwrap().as_second();
        assert_eq!(closed_until(at("2027-01-05T07:58:00Z")), None);
        assert_eq!(closed_until(at("2027-01-05T07:59:30Z")), Some(at("2027-01-05T10:01:00Z")));
        assert_eq!(closed_until(at("2027-07-05T08:30:00Z")), Some(at("2027-07-05T09:01:00Z")));
        assert_eq!(closed_until(at("2027-07-05T09:01:00Z")), None);
    }
}
