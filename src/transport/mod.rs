//! Talking to suppliers: with a time limit, and with each call entered in the journal.

pub mod ftp;
pub mod http;
pub mod pace;
pub mod soap;
mod tls;

use std::{fs::File, io::Read, path::Path, time::Duration};

use bytes::Bytes;
use tokio::sync::mpsc;
use url::Url;

use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    audit::Journal,
    model::{Error, Result},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The longest that a supplier may stay silent once connected.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);

const MAX_DOWNLOAD_BYTES: u64 = 2 << 30;
const START_BYTES: usize = 1000;

/// A supplier's address, and the certificate authority to trust for it if it has a private one.
#[derive(Clone)]
pub struct Endpoint {
    url: Url,
    ca_file: Option<String>,
    journal: Journal,
}

impl Endpoint {
    pub fn new(address: &str, scheme: &str, ca_file: Option<&str>, journal: Journal) -> Result<Self> {
        let usable = |url: &Url| url.scheme() == scheme && url.has_host() && !url.authority().contains('@');
        let url = Url::parse(address).ok().filter(usable).ok_or_else(|| {
            Error::Input(format!(
                "the endpoint must be an address like {scheme}://host, without a login in it"
            ))
        })?;
        // A query is where an address keeps its token.
        journal.add_secret(&url.query().unwrap_or_default().into());
        Ok(Self { url, ca_file: ca_file.map(str::to_owned), journal })
    }

    pub fn path(&self) -> String {
        percent_encoding::percent_decode_str(self.url.path())
            .decode_utf8_lossy()
            .replace(char::is_control, "")
    }

    fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default().trim_matches(['[', ']'])
    }

    fn unreachable(&self, cause: impl std::fmt::Display) -> Error {
        Error::Unreachable(format!("cannot connect to {}: {cause}", self.url.authority()))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::Supplier(format!("{}: {cause}", self.url.authority()))
    }
}

/// Where a download goes, piece by piece. It holds few pieces, so a slow reader slows the download.
pub struct Downstream {
    pieces: mpsc::Sender<Bytes>,
    bytes: u64,
    digest: Box<Xxh3Default>,
    start: Vec<u8>,
}

impl Downstream {
    pub fn channel() -> (Self, mpsc::Receiver<Bytes>) {
        let (pieces, receiver) = mpsc::channel(8);
        (Self { pieces, bytes: 0, digest: Box::default(), start: Vec::new() }, receiver)
    }

    /// Whether the reader stopped first, in which case the reason is the reader's to give.
    pub fn is_abandoned(&self) -> bool {
        self.pieces.is_closed()
    }

    pub async fn send_file(&mut self, path: &Path) -> Result<()> {
        let mut file = File::open(path).map_err(|error| Error::unopenable(path, &error))?;
        loop {
            let mut piece = Vec::new();
            match file.by_ref().take(128 * 1024).read_to_end(&mut piece).map_err(Error::unreadable)? {
                0 => return Ok(()),
                _ => self.send(piece.into()).await?,
            }
        }
    }

    /// What the audit log keeps of a feed.
    fn summary(&self) -> String {
        format!(
            "{} bytes, XXH3 {:016x}\n{}",
            self.bytes,
            self.digest.digest(),
            String::from_utf8_lossy(&self.start)
        )
    }

    async fn send(&mut self, piece: Bytes) -> Result<()> {
        self.bytes += piece.len() as u64;
        self.digest.update(&piece);
        self.start.extend(piece.iter().take(START_BYTES - self.start.len()));
        if self.bytes > MAX_DOWNLOAD_BYTES {
            return Err(too_large());
        }
        self.pieces.send(piece).await.map_err(|_| Error::BadFeed("the feed was not read to its end".into()))
    }
}

fn too_large() -> Error {
    Error::BadFeed(format!("the feed is larger than the limit of {} GB", MAX_DOWNLOAD_BYTES >> 30))
}
