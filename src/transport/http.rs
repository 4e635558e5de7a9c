//! HTTPS, one request to a connection.
//!
//! A redirect could hand a token to another host. A retry, or a reused connection that turns out to be closed,
//! could send an order twice or leave its fate in doubt. So there are none of those.

use bytes::{Bytes, BytesMut};
use reqwest::{
    Client, Method, Response, StatusCode,
    header::{CONTENT_TYPE, LAST_MODIFIED, RETRY_AFTER},
    redirect, retry,
};
use secrecy::{ExposeSecret, SecretString};

use super::{CONNECT_TIMEOUT, Downstream, Endpoint, SILENCE_TIMEOUT, tls};
use crate::{
    audit::{Call, Journal},
    model::{Error, Result, UnixTime, time},
};

/// A reply up to this size is read whole. Beyond it, it is a feed and streams in pieces of this size.
const PIECE_BYTES: usize = 128 * 1024;

/// For a reply that is not a feed.
const MAX_REPLY_BYTES: usize = 2 * 1024 * 1024;

pub struct Http {
    client: Client,
    endpoint: Endpoint,
}

/// A GET without a body, or a POST with one.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a str,
    pub json: Option<&'a serde_json::Value>,
    pub header: Option<(&'static str, &'a SecretString)>,
    /// For HTTP's basic authentication.
    pub login: Option<(&'a str, &'a SecretString)>,
}

impl<'a> Request<'a> {
    pub fn get(path: &'a str) -> Self {
        Self { path, json: None, header: None, login: None }
    }

    pub fn post(path: &'a str, json: &'a serde_json::Value) -> Self {
        Self { json: Some(json), ..Self::get(path) }
    }
}

impl Http {
    pub fn new(endpoint: Endpoint) -> Result<Self> {
        Self::with_redirects(endpoint, redirect::Policy::none())
    }

    /// Only for fetching files, whose hosts nearly all redirect. A login is not passed on to another host.
    pub fn following_redirects(endpoint: Endpoint) -> Result<Self> {
        // A shared link keeps its token in the path, and an error page may quote it.
        endpoint.journal.add_secret(&endpoint.url.path().trim_start_matches('/').into());
        Self::with_redirects(endpoint, redirect::Policy::limited(5))
    }

    fn with_redirects(endpoint: Endpoint, redirects: redirect::Policy) -> Result<Self> {
        let client = Client::builder()
            .https_only(true)
            .referer(false)
            .tls_backend_preconfigured(tls::config(&endpoint)?)
            .user_agent(concat!("Supplyline/", env!("CARGO_PKG_VERSION")))
            .redirect(redirects)
            .retry(retry::never())
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT)
            .build()
            .map_err(|error| endpoint.unreachable(cause(&error)))?;
        Ok(Self { client, endpoint })
    }

    pub fn journal(&self) -> &Journal {
        &self.endpoint.journal
    }

    /// Sends a request and reads the start of a successful reply.
    pub async fn send(&self, request: Request<'_>) -> Result<Reply> {
        let method = if request.json.is_some() { Method::POST } else { Method::GET };
        let base = self.endpoint.url.as_str();
        let (url, operation) = match request.path {
            "" => (base.to_owned(), "download"),
            path => (format!("{}/{path}", base.trim_end_matches('/')), path),
        };
        let body = request.json.map(ToString::to_string).unwrap_or_default();
        let mut call = self.journal().begin(operation, format!("{method} {url}\n{body}").trim_end().into());
        let mut builder = self.client.request(method, url);
        if request.json.is_some() {
            builder = builder.header(CONTENT_TYPE, "application/json").body(body);
        }
        if let Some((name, value)) = request.header {
            builder = builder.header(name, value.expose_secret());
        }
        if let Some((name, password)) = request.login {
            builder = builder.basic_auth(name, Some(password.expose_secret()));
        }
        let mut response = match builder.send().await {
            Ok(response) => response,
            Err(error) if error.is_connect() => {
                return call.end(Err(self.endpoint.unreachable(cause(&error))));
            }
            Err(error) => return call.end(Err(self.endpoint.failure(cause(&error)))),
        };
        let start = next_piece(&mut response).await;
        if let Some(body) = start.as_ref().ok().filter(|start| start.len() < PIECE_BYTES) {
            call.heard(String::from_utf8_lossy(body).into());
        }
        match self.check_status(&response).and(start) {
            Ok(start) => Ok(Reply { start, response, call }),
            Err(error) => call.end(Err(error)),
        }
    }

    fn check_status(&self, response: &Response) -> Result<()> {
        match response.status() {
            status if status.is_success() => Ok(()),
            StatusCode::TOO_MANY_REQUESTS => {
                let asked =
                    response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
                Err(Error::Throttled { retry_after: asked.unwrap_or(5 * time::MINUTE).clamp(0, time::DAY) })
            }
            status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => Err(Error::Login(format!(
                "the supplier answered HTTP {status}; check the login, and ask them to add this server's IP address to their allowlist"
            ))),
            status => Err(self.endpoint.failure(format_args!("the server answered HTTP {status}"))),
        }
    }
}

pub struct Reply {
    start: Bytes,
    response: Response,
    call: Call,
}

impl Reply {
    /// The whole body, if it is short.
    pub fn short_body(&self) -> Option<&[u8]> {
        (self.start.len() < PIECE_BYTES).then_some(&self.start)
    }

    pub fn modified(&self) -> Option<UnixTime> {
        let header = self.response.headers().get(LAST_MODIFIED)?;
        jiff::fmt::rfc2822::DateTimeParser::new()
            .parse_timestamp(header.as_bytes())
            .ok()
            .map(jiff::Timestamp::as_second)
    }

    /// For a file that turns out to be the one that we have.
    pub fn discard(mut self) {
        self.call.heard("Not read: it has not changed.".into());
        let _ended = self.call.end(Ok(()));
    }

    pub async fn json(self) -> Result<serde_json::Value> {
        let Self { start, mut response, mut call } = self;
        let mut body = start.to_vec();
        let reading = async {
            loop {
                match next_piece(&mut response).await? {
                    piece if piece.is_empty() => return Ok(()),
                    piece if body.len() + piece.len() <= MAX_REPLY_BYTES => body.extend(piece),
                    _ => {
                        return Err(Error::Supplier(format!(
                            "the reply is longer than {MAX_REPLY_BYTES} bytes"
                        )));
                    }
                }
            }
        };
        let read = reading.await;
        call.heard(String::from_utf8_lossy(&body).into());
        let not_json = |_| Error::Supplier("the reply is a page that is not JSON".into());
        call.end(read.and_then(|()| serde_json::from_slice(&body).map_err(not_json)))
    }

    pub async fn stream(self, out: &mut Downstream) -> Result<()> {
        let Self { start: mut piece, mut response, mut call } = self;
        let streaming = async {
            while !piece.is_empty() {
                out.send(piece).await?;
                piece = next_piece(&mut response).await?;
            }
            Ok(())
        };
        let result = streaming.await;
        call.heard(out.summary());
        call.end(result)
    }
}

async fn next_piece(response: &mut Response) -> Result<Bytes> {
    let cut_short = |error| Error::Supplier(format!("the reply was cut short: {}", cause(&error)));
    let mut piece = BytesMut::new();
    while piece.len() < PIECE_BYTES
        && let Some(chunk) = response.chunk().await.map_err(cut_short)?
    {
        piece.reserve(PIECE_BYTES.saturating_sub(piece.len()));
        piece.extend_from_slice(&chunk);
    }
    Ok(piece.freeze())
}

/// The innermost error is the one that says what happened.
fn cause(error: &reqwest::Error) -> String {
    if error.is_timeout() {
        return "no answer in time".into();
    }
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
