//! Tries each of an account's services with a harmless question, and says what to do about those that fail.

use std::time::Duration;

use jiff::{Timestamp, tz::TimeZone};
use serde::Serialize;

use crate::{
    audit::Purpose,
    catalog::accounts::{Account, Channel, Vault},
    db::Db,
    model::{Deadline, Error, Lane, Result, UnixTime, time::DAY},
    suppliers::{Feed, Scope, Topic},
};

/// No style or order has this name. Being told so shows that the login was accepted.
const NOTHING: &str = "SUPPLYLINETEST";

/// Past the time allowed for connecting, and one more try.
const PATIENCE: Duration = Duration::from_secs(13);

#[derive(Serialize)]
pub struct Check {
    service: &'static str,
    ok: bool,
    cause: Option<Cause>,
    message: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Login,
    Allowlist,
    Port,
    Host,
    Certificate,
    Setting,
    Other,
}

#[derive(Clone, Copy)]
enum Question {
    Feed(&'static Feed),
    Orders(Lane),
    News(Topic),
}

/// Stops at a refused login, since repeating it could lock the account, and when time runs out.
pub async fn probe(db: &mut Db, vault: &Vault, name: &str, deadline: Deadline) -> Result<Vec<Check>> {
    let account = Account::named(db, name).await?;
    let mut channel = match Channel::open(vault, &account) {
        Ok(channel) => channel,
        Err(error) => return Ok(vec![Check::new("feeds", Err(error))]),
    };
    channel.pacer.set_urgent(true);
    let mut checks = Vec::new();
    for (service, question) in questions(&account, &mut channel) {
        let limit = deadline.remaining().min(PATIENCE);
        let answer = tokio::time::timeout(limit, ask(&account, &mut channel, question, db.now())).await;
        let answer = answer.unwrap_or_else(|_| Err(Error::Unreachable("there was no answer in time".into())));
        let check = Check::new(service, answer.map_err(|error| channel.journal.redact_error(error)));
        let is_last =
            matches!(check.cause, Some(Cause::Login | Cause::Allowlist)) || deadline.is_half_spent();
        checks.push(check);
        if is_last {
            break;
        }
    }
    channel.connector.close().await;
    channel.record(db, &Purpose::default()).await.map(|_| checks)
}

fn questions(account: &Account, channel: &mut Channel) -> Vec<(&'static str, Question)> {
    let mut questions = Vec::new();
    let ordering = account.kind.ordering;
    if let Some(crawler) = channel.connector.crawler() {
        let served = account.kind.feeds.iter().filter(|feed| crawler.serves(feed.role));
        questions.extend(served.map(|feed| (feed.name, Question::Feed(feed))));
    } else if ordering.daily_report.is_none() {
        // Where there is a daily report, asking for it tries the login that the feeds use.
        questions.extend(account.kind.feeds.first().map(|catalog| ("feeds", Question::Feed(catalog))));
    }
    let orders = channel.connector.orders();
    if ordering.is_polled {
        let topics =
            [("status", Topic::Status), ("shipment", Topic::Shipments), ("invoice", Topic::Invoices)];
        let served = topics.into_iter().filter(|(_, topic)| orders.poll_spacing(*topic).is_some());
        questions.extend(served.map(|(name, topic)| (name, Question::News(topic))));
    } else if !ordering.by_email {
        let lanes = [("orders", Lane::Store), ("drop_ship", Lane::Buyer)];
        let set_up = lanes.into_iter().filter(|(_, lane)| orders.login(*lane).is_ok());
        questions.extend(set_up.map(|(name, lane)| (name, Question::Orders(lane))));
    }
    questions
}

async fn ask(account: &Account, channel: &mut Channel<'_>, question: Question, now: UnixTime) -> Result<()> {
    let connector = &mut channel.connector;
    match question {
        Question::Feed(feed) => match connector.crawler() {
            Some(crawler) => match crawler.read(feed.role, NOTHING, "", now).await {
                Err(Error::BadFeed(_)) => Ok(()),
                other => other.map(drop),
            },
            None => connector.edition(feed).await.map(drop),
        },
        Question::Orders(lane) if account.kind.ordering.daily_report.is_some() => {
            let day = TimeZone::UTC.to_datetime(Timestamp::from_second(now - 2 * DAY).unwrap_or_default());
            connector.orders().daily_report(lane, day.date()).await.map(drop)
        }
        Question::Orders(lane) => connector.orders().look_up(lane, NOTHING).await.map(drop),
        Question::News(topic) => {
            connector.orders().news(topic, &Scope::Order(NOTHING.into())).await.map(drop)
        }
    }
}

impl Check {
    fn new(service: &'static str, answer: Result<()>) -> Self {
        let failure = answer.err().map(|error| (Cause::of(&error), error));
        Self {
            service,
            ok: failure.is_none(),
            cause: failure.as_ref().map(|(cause, _)| *cause),
            message: failure.map(|(cause, error)| format!("{error}{}", cause.remedy())),
        }
    }
}

impl Cause {
    fn of(error: &Error) -> Self {
        match error {
            Error::Login(text) if text.contains("allowlist") => Self::Allowlist,
            Error::Login(_) => Self::Login,
            Error::Unreachable(text) if text.contains("certificate") => Self::Certificate,
            Error::Unreachable(text) if text.contains("lookup address") => Self::Host,
            Error::Unreachable(_) => Self::Port,
            Error::Input(_) => Self::Setting,
            _ => Self::Other,
        }
    }

    /// The other errors name their own.
    fn remedy(self) -> &'static str {
        match self {
            Self::Port => "; ask your host to allow outgoing connections to that address and port",
            Self::Host => "; check the address for a typing mistake",
            Self::Certificate => "; check the address, or ask the supplier for their certificate authority",
            Self::Login | Self::Allowlist | Self::Setting | Self::Other => "",
        }
    }
}
