//! The read-only questions that we put to suppliers. The audit log keeps each, so that it can be asked again.

use std::{collections::BTreeSet, time::Duration};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::count;
use crate::{
    audit::{
        Purpose,
        log::{self, Detail},
    },
    catalog::accounts::{Account, Channel, Vault},
    db::Db,
    model::{Deadline, Error, Lane, Licence, Result},
    suppliers::{Scope, Topic},
};

/// Well inside the time after which the database takes a silent connection for frozen.
const CALL_TIMEOUT: Duration = Duration::from_secs(40);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inquiry {
    Stock { skus: Vec<String> },
    Count { styles: BTreeSet<String> },
    News { topic: Topic, scope: Scope },
    Transfers { licence: Licence },
    LookUp { lane: Lane, number: String },
    DailyReport { lane: Lane, day: Date },
}

impl Inquiry {
    pub fn purpose(&self, order_id: Option<u64>) -> Purpose {
        Purpose {
            order_id,
            inquiry: serde_json::to_string(self).ok(),
            is_status: matches!(self, Self::LookUp { .. } | Self::News { .. } | Self::DailyReport { .. }),
        }
    }
}

pub async fn patiently<T>(deadline: Deadline, call: impl Future<Output = Result<T>>) -> Result<T> {
    let limit = deadline.remaining().min(CALL_TIMEOUT);
    tokio::time::timeout(limit, call).await.map_err(|_| Error::Supplier("no answer in time".into()))?
}

/// Asks a logged question again, changes nothing, and returns the calls that it made.
pub async fn replay(db: &mut Db, vault: &Vault, id: u64, deadline: Deadline) -> Result<Vec<Detail>> {
    let original = log::show(db, id).await?;
    let inquiry: Inquiry =
        original.inquiry.and_then(|json| serde_json::from_str(&json).ok()).ok_or_else(|| {
            Error::Input(format!(
                "call {id} cannot be replayed: only checks of stock or a dealer, order lookups and polls can"
            ))
        })?;
    let mut channel = Channel::open(vault, &Account::named(db, &original.supplier).await?)?;
    let now = db.now();
    let asked = patiently(deadline, async {
        let orders = channel.connector.orders();
        match &inquiry {
            Inquiry::Stock { skus } => orders.check_stock(skus, &mut Vec::new()).await,
            Inquiry::Count { styles } => {
                for style in styles {
                    count::count(&mut channel, style, now).await?;
                }
                Ok(())
            }
            Inquiry::Transfers { licence } => orders.takes_transfers(licence).await.map(drop),
            Inquiry::News { topic, scope } => orders.news(*topic, scope).await.map(drop),
            Inquiry::LookUp { lane, number } => orders.look_up(*lane, number).await.map(drop),
            Inquiry::DailyReport { lane, day } => orders.daily_report(*lane, *day).await.map(drop),
        }
    });
    // A failure of the call itself is in the log, which is what was asked for.
    let result = asked.await;
    let ids = channel.record(db, &inquiry.purpose(original.order_id)).await?;
    let mut calls = Vec::new();
    for id in ids {
        calls.push(log::show(db, id).await?);
    }
    if calls.is_empty() { result.map(|()| calls) } else { Ok(calls) }
}
