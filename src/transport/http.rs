//! HTTPS, one request to a connection.
//!
//! A redirect could hand a token to another host. A retry, or a reused connection that turns out to be closed,
//! could send an order twice or leave its fate in doubt. So there are none of those.

use std::cell::Cell;

use bytes::{Bytes, BytesMut};
use reqwest::{
    Client, Method, Response, StatusCode,
    header::{CONTENT_TYPE, DATE, HeaderName, LAST_MODIFIED, RETRY_AFTER},
    redirect, retry,
};
use secrecy::{ExposeSecret, SecretString};

use super::{
    CONNECT_TIMEOUT, Downstream, Endpoint, PATIENCE, PIECE_BYTES, START_BYTES, check_size, gather, tls,
};
use crate::{
    audit::{Call, Journal},
    model::{Error, Result, Seconds, UnixTime, time},
};

/// For a reply that is not a feed.
const MAX_REPLY_BYTES: usize = 2 << 20;

const MAX_REDIRECTS: usize = 5;

pub struct Http {
    client: Client,
    endpoint: Endpoint,
    /// How long the last reply asked us to stay away.
    pause: Cell<Option<Seconds>>,
}

/// A GET without a body, or a POST with one.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a str,
    pub body: Option<Body<'a>>,
    pub header: Option<(&'static str, &'a SecretString)>,
    /// For HTTP's basic authentication.
    pub login: Option<(&'a str, &'a SecretString)>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Json(&'a serde_json::Value),
    Soap { action: &'a str, envelope: &'a str },
}

impl<'a> Request<'a> {
    pub fn get(path: &'a str) -> Self {
        Self { path, body: None, header: None, login: None }
    }

    pub fn post(path: &'a str, json: &'a serde_json::Value) -> Self {
        Self { body: Some(Body::Json(json)), ..Self::get(path) }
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
        Self::with_redirects(endpoint, redirect::Policy::limited(MAX_REDIRECTS))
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
            .read_timeout(PATIENCE)
            .build()
            .map_err(|error| endpoint.unreachable(cause(&error)))?;
        Ok(Self { client, endpoint, pause: Cell::new(None) })
    }

    pub fn journal(&self) -> &Journal {
        &self.endpoint.journal
    }

    pub(super) fn take_pause(&self) -> Option<Seconds> {
        self.pause.take()
    }

    /// Sends a request and reads the start of a successful reply.
    pub async fn send(&self, request: Request<'_>) -> Result<Reply> {
        let method = if request.body.is_some() { Method::POST } else { Method::GET };
        let base = self.endpoint.url.as_str();
        let (url, operation) = match (request.path, request.body) {
            (_, Some(Body::Soap { action, .. })) => (base.to_owned(), action.trim_start_matches("urn:")),
            ("", _) => (base.to_owned(), "download"),
            (path, _) => (format!("{}/{path}", base.trim_end_matches('/')), path),
        };
        let body = match request.body {
            Some(Body::Json(json)) => json.to_string(),
            Some(Body::Soap { envelope, .. }) => envelope.to_owned(),
            None => String::new(),
        };
        let mut call = self.journal().begin(operation, format!("{method} {url}\n{body}").trim_end().into());
        let builder = self.client.request(method, url);
        let mut builder = match request.body {
            Some(Body::Json(_)) => builder.header(CONTENT_TYPE, "application/json").body(body),
            Some(Body::Soap { action, .. }) => builder
                .header(CONTENT_TYPE, "text/xml; charset=utf-8")
                .header("SOAPAction", format!("\"{action}\""))
                .body(body),
            None => builder,
        };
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
        let start = match check_size(response.content_length().unwrap_or(0)) {
            Ok(()) => next_piece(&mut response).await,
            Err(error) => Err(error),
        };
        if let Some(body) = start.as_ref().ok().filter(|start| start.len() < PIECE_BYTES) {
            call.heard(String::from_utf8_lossy(body).into());
        }
        let is_page = start.as_deref().is_ok_and(is_web_page);
        let status = self.check_status(&response, is_page);
        let is_fault = !is_page
            && matches!(request.body, Some(Body::Soap { .. }))
            && response.status() == StatusCode::INTERNAL_SERVER_ERROR;
        let (status, fault) = if is_fault { (Ok(()), status.err()) } else { (status, None) };
        match status.and(start) {
            Ok(start) => Ok(Reply { start, response, call, fault }),
            Err(error) => call.end(Err(error)),
        }
    }

    fn check_status(&self, response: &Response, is_page: bool) -> Result<()> {
        self.pause.set(pause(response).filter(|_| !response.status().is_success()));
        match response.status() {
            status if status.is_success() => Ok(()),
            StatusCode::TOO_MANY_REQUESTS => {
                let retry_after = self.pause.get().unwrap_or(5 * time::MINUTE);
                self.pause.set(Some(retry_after));
                Err(Error::Throttled { retry_after })
            }
            status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => Err(Error::Login(format!(
                "the supplier answered HTTP {status}; check the login, and ask them to add this server's IP address to their allowlist"
            ))),
            status if is_page => {
                Err(self.endpoint.failure(format_args!("the server answered HTTP {status}, with a web page")))
            }
            status => Err(self.endpoint.failure(format_args!("the server answered HTTP {status}"))),
        }
    }
}

pub struct Reply {
    start: Bytes,
    response: Response,
    call: Call,
    /// The failure that its status stands for, where its body may say more.
    fault: Option<Error>,
}

impl Reply {
    /// The whole body, if it is short.
    pub fn short_body(&self) -> Option<&[u8]> {
        (self.start.len() < PIECE_BYTES).then_some(&self.start)
    }

    pub fn modified(&self) -> Option<UnixTime> {
        date(&self.response, LAST_MODIFIED)
    }

    /// For a file that turns out to be the one that we have.
    pub fn discard(mut self) {
        self.call.heard("Not read: it has not changed.".into());
        let _ended = self.call.end(Ok(()));
    }

    pub async fn json(self) -> Result<serde_json::Value> {
        let not_json = |_| Error::Supplier("the reply is a page that is not JSON".into());
        self.read(MAX_REPLY_BYTES, false, |body| serde_json::from_slice(body).map_err(not_json)).await
    }

    /// Gives the whole body to `decode`. Of a bulk reply the audit log keeps only the start.
    pub(super) async fn read<T>(
        self,
        max_bytes: usize,
        is_bulk: bool,
        decode: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        let Self { start, mut response, mut call, fault } = self;
        let mut body = start.to_vec();
        let reading = async {
            loop {
                match next_piece(&mut response).await? {
                    piece if piece.is_empty() => return Ok(()),
                    piece if body.len() + piece.len() <= max_bytes => body.extend_from_slice(&piece),
                    _ => {
                        return Err(Error::BadFeed(format!(
                            "the reply is longer than {} MB",
                            max_bytes >> 20
                        )));
                    }
                }
            }
        };
        let read = reading.await;
        let kept = body.get(..if is_bulk { START_BYTES } else { MAX_REPLY_BYTES }).unwrap_or(&body);
        let rest =
            if kept.len() < body.len() { format!("… ({} bytes)", body.len()) } else { String::new() };
        call.heard(format!("{}{rest}", String::from_utf8_lossy(kept)));
        call.end(match (read.and_then(|()| decode(&body)), fault) {
            (Err(cause), Some(fault)) => Err(Error::Supplier(format!("{fault}: {cause}"))),
            (result, fault) => fault.map_or(result, Err),
        })
    }

    pub async fn stream(self, out: &mut Downstream) -> Result<()> {
        let Self { start: mut piece, mut response, mut call, .. } = self;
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

/// `Retry-After` is a number of seconds, or a date by the supplier's clock.
fn pause(response: &Response) -> Option<Seconds> {
    let seconds = response.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok();
    let now = || date(response, DATE).unwrap_or_else(|| jiff::Timestamp::now().as_second());
    seconds.or_else(|| Some(date(response, RETRY_AFTER)? - now())).map(|pause| pause.clamp(0, time::DAY))
}

fn date(response: &Response, header: HeaderName) -> Option<UnixTime> {
    let text = response.headers().get(header)?.as_bytes();
    jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok().map(jiff::Timestamp::as_second)
}

async fn next_piece(response: &mut Response) -> Result<Bytes> {
    let cut_short = |error| Error::Supplier(format!("the reply was cut short: {}", cause(&error)));
    let add = async |piece: &mut BytesMut| {
        let Some(chunk) = response.chunk().await.map_err(cut_short)? else { return Ok(false) };
        piece.reserve(PIECE_BYTES.saturating_sub(piece.len()));
        piece.extend_from_slice(&chunk);
        Ok(true)
    };
    gather(PATIENCE, add).await
}

fn is_web_page(body: &[u8]) -> bool {
    let start = String::from_utf8_lossy(body.get(..START_BYTES).unwrap_or(body)).to_lowercase();
    // A SOAP fault may quote a page.
    ["<!doctype html", "<html", "<head", "<h1"].iter().any(|tag| start.contains(tag))
        && !start.contains("envelope")
}

/// The innermost error is the one that says what happened.
fn cause(error: &reqwest::Error) -> String {
    if error.is_timeout() {
        return "no answer in time".into();
    }
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
