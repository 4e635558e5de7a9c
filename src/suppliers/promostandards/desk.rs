//! Placing an order, and following it to its invoice.

use async_trait::async_trait;

use super::{
    Account, invoices,
    notes::{Meaning, Notes},
    purchase,
    services::Api,
    settings, shipments,
    status::{self, Report},
};
use crate::{
    audit::Outcome,
    model::{Error, Lane, Result, Seconds, excerpt, time::HOUR},
    suppliers::{Consignment, Found, News, OrderDesk, Placement, Scope, Topic},
};

#[async_trait(?Send)]
impl OrderDesk for Account {
    /// An order that was placed by hand can be followed without an order service, so only `check` asks for one.
    fn login(&self, _: Lane) -> Result<&str> {
        Ok(&self.client.login.name)
    }

    fn check(&self, consignment: &Consignment) -> Result<()> {
        self.client.version(Api::Order)?;
        purchase::call(&self.client, &self.settings, consignment).map(drop)
    }

    async fn place(&mut self, consignment: &Consignment) -> Result<Placement> {
        let call = purchase::call(&self.client, &self.settings, consignment)?;
        let mut placement = call.tell(|body| purchase::read(body, consignment)).await?;
        let journal = &self.client.journal;
        if let Placement::Refused(words) | Placement::Accepted { hold: Some(words), .. } = &mut placement {
            *words = journal.redact(words);
        }
        if !matches!(placement, Placement::Accepted { .. }) {
            journal.mark_last(Outcome::Refused);
        }
        Ok(placement)
    }

    async fn look_up(&mut self, _: Lane, number: &str) -> Result<Option<Found>> {
        check_number(number)?;
        self.ask_status(&Scope::Order(number.into()), |report| report.order(number)).await
    }

    fn poll_spacing(&self, topic: Topic) -> Option<Seconds> {
        let api = api(topic);
        self.client.has(api).then(|| self.settings.pace.spacing(api.name()).max(HOUR))
    }

    async fn news(&mut self, topic: Topic, scope: &Scope) -> Result<Option<Vec<(String, News)>>> {
        if let Scope::Order(number) = scope {
            check_number(number)?;
        }
        let client = &self.client;
        match topic {
            _ if !client.has(api(topic)) => Ok(None),
            Topic::Status => self.ask_status(scope, |report| settled(statuses(report))).await,
            Topic::Shipments => {
                shipments::call(client, scope)?.ask(|body| settled(shipments::read(body)?)).await
            }
            Topic::Invoices => {
                invoices::call(client, scope)?.ask(|body| settled(invoices::read(body, scope)?)).await
            }
        }
    }

    async fn voided_invoices(&mut self, number: &str) -> Result<Vec<String>> {
        let call = invoices::voids_call(&self.client, number)?;
        // Many suppliers lack this call, so a failure is not worth a second try.
        Ok(call.tell(|body| settled(invoices::read_voids(body)?)).await?.unwrap_or_default())
    }
}

impl Account {
    /// With each order's lines, unless the supplier refuses to give them.
    async fn ask_status<T>(&self, scope: &Scope, judge: impl Fn(Report) -> Result<T>) -> Result<T> {
        let call = status::call(&self.client, scope, true)?;
        let answer = call.ask(|body| {
            Some(status::read(body)?).filter(|report| !report.refuses_lines()).map(&judge).transpose()
        });
        match answer.await? {
            Some(answer) => Ok(answer),
            None => status::call(&self.client, scope, false)?.ask(|body| judge(status::read(body)?)).await,
        }
    }
}

fn api(topic: Topic) -> Api {
    match topic {
        Topic::Status => Api::Status,
        Topic::Shipments => Api::Shipment,
        Topic::Invoices => Api::Invoice,
    }
}

fn check_number(number: &str) -> Result<()> {
    let refusal = || Error::Input(format!("\"{}\" cannot be a purchase order's number", excerpt(number)));
    settings::token(number).map(drop).ok_or_else(refusal)
}

fn statuses(Report { orders, notes }: Report) -> (Vec<(String, News)>, Notes) {
    (orders.into_iter().map(|(number, found)| (number, News::Status(found))).collect(), notes)
}

/// An error beside some news fails it all, or the rest would never be asked for again.
fn settled<T>((news, notes): (Vec<T>, Notes)) -> Result<Option<Vec<T>>> {
    match notes.verdict(!news.is_empty()) {
        None | Some(Meaning::Nothing) => Ok(Some(news)),
        Some(Meaning::Unsupported) => Ok(None),
        Some(meaning) => Err(notes.error(meaning)),
    }
}
