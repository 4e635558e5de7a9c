//! SOAP calls, each in its turn. What the envelopes hold is the connector's business.

use std::{cell::OnceCell, time::Duration};

use super::{
    Endpoint,
    http::{Body, Http, Request},
    pace::Pacer,
};
use crate::model::{Error, Result};

const RETRY_WAIT: Duration = Duration::from_secs(2);

/// Inside the time after which the database takes the turn's silent connection for frozen.
const CALL_TIMEOUT: Duration = Duration::from_secs(50);

pub struct Service {
    /// As its daily limit names it.
    name: &'static str,
    endpoint: Endpoint,
    /// Most calls use one service of many.
    http: OnceCell<Result<Http>>,
    pacer: Pacer,
}

#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub action: &'a str,
    pub envelope: &'a str,
    pub max_reply_bytes: usize,
    /// The audit log keeps only the start of a catalog's replies.
    pub is_bulk: bool,
}

impl Service {
    pub fn new(name: &'static str, endpoint: Endpoint, pacer: Pacer) -> Self {
        Self { name, endpoint, http: OnceCell::new(), pacer }
    }

    /// For a call that only reads. A failure that may pass is tried once more, which [`Error::BadFeed`] is not.
    pub async fn ask<T>(&self, message: Message<'_>, read: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
        match self.tell(message, &read).await {
            Err(Error::Supplier(_) | Error::Unreachable(_)) => tokio::time::sleep(RETRY_WAIT).await,
            // The next turn waits out a short pause, and is refused during a long one.
            Err(Error::Throttled { .. }) => {}
            settled => return settled,
        }
        self.tell(message, &read).await
    }

    /// Sends once. `read` also gets the body of an HTTP 500, which is how a fault comes.
    pub async fn tell<T>(&self, message: Message<'_>, read: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
        let http =
            self.http.get_or_init(|| Http::new(self.endpoint.clone())).as_ref().map_err(Clone::clone)?;
        let Message { action, envelope, max_reply_bytes, is_bulk } = message;
        let turn = self.pacer.begin(self.name).await?;
        let call = async {
            let request = Request { body: Some(Body::Soap { action, envelope }), ..Request::get("") };
            http.send(request).await?.read(max_reply_bytes, is_bulk, read).await
        };
        let result = tokio::time::timeout(CALL_TIMEOUT, call).await;
        self.pacer.end(turn, http.take_pause()).await;
        result.map_err(|_| self.endpoint.failure("no answer in time"))?
    }
}
