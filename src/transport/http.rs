//! HTTPS, without redirects: following one could hand a token to another host.

use bytes::{Bytes, BytesMut};
use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode,
    header::{CONTENT_TYPE, RETRY_AFTER},
    redirect,
};

use super::{CONNECT_TIMEOUT, Downstream, Endpoint, SILENCE_TIMEOUT, tls};
use crate::model::{Error, Result, time};

/// A reply up to this size is read whole. Beyond it, it is a feed and streams in pieces of this size.
const PIECE_BYTES: usize = 256 * 1024;

pub struct Http {
    client: Client,
    endpoint: Endpoint,
}

impl Http {
    pub fn new(endpoint: Endpoint) -> Result<Self> {
        let client = Client::builder()
            .tls_backend_preconfigured(tls::config(&endpoint)?)
            .user_agent(concat!("Supplyline/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT)
            .build()
            .map_err(|error| endpoint.failure(cause(&error)))?;
        Ok(Self { client, endpoint })
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    pub fn post_json(&self, path: &str, body: &serde_json::Value) -> RequestBuilder {
        self.request(Method::POST, path).header(CONTENT_TYPE, "application/json").body(body.to_string())
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}/{path}", self.endpoint.url.as_str().trim_end_matches('/')))
    }

    /// Sends a request and reads the start of a successful reply.
    pub async fn send(&self, request: RequestBuilder) -> Result<Reply> {
        let mut response = request.send().await.map_err(|error| {
            if error.is_connect() {
                self.endpoint.unreachable(cause(&error))
            } else {
                self.endpoint.failure(cause(&error))
            }
        })?;
        match response.status() {
            status if status.is_success() => Ok(Reply { start: next_piece(&mut response).await?, response }),
            StatusCode::TOO_MANY_REQUESTS => {
                let asked =
                    response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
                Err(Error::Throttled { retry_after: asked.unwrap_or(5 * time::MINUTE).clamp(0, time::DAY) })
            }
            status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => Err(Error::Login(format!(
                "the supplier answered HTTP {status}; ask them to add this server's IP address to their allowlist"
            ))),
            status => Err(self.endpoint.failure(format_args!("the server answered HTTP {status}"))),
        }
    }
}

pub struct Reply {
    start: Bytes,
    response: Response,
}

impl Reply {
    /// The whole body, if it is short.
    pub fn short_body(&self) -> Option<&[u8]> {
        (self.start.len() < PIECE_BYTES).then_some(&self.start)
    }

    pub async fn stream(mut self, out: &mut Downstream) -> Result<()> {
        let mut piece = self.start;
        while !piece.is_empty() {
            out.send(piece).await?;
            piece = next_piece(&mut self.response).await?;
        }
        Ok(())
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
