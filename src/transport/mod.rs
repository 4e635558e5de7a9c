//! Talking to suppliers: with a time limit, and with each call entered in the journal.

pub mod ftp;
pub mod http;
pub mod pace;
pub mod soap;
mod tls;

use std::{fs::File, io::Read, path::Path, time::Duration};

use bytes::{Bytes, BytesMut};
use tokio::sync::mpsc;
use url::Url;

use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    audit::Journal,
    model::{Error, Result},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A reply up to this size is read whole. Beyond it, it is a feed and streams in pieces of this size.
const PIECE_BYTES: usize = 128 * 1024;

/// For a reply to begin, and for each piece of it, so a trickle ends as silence does.
const PATIENCE: Duration = Duration::from_secs(60);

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
                "the address must be like {scheme}://host, with any login given apart as username and password"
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
        check_size(file.metadata().map_err(Error::unreadable)?.len())?;
        loop {
            let mut piece = Vec::new();
            match file.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece).map_err(Error::unreadable)? {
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
        check_size(self.bytes)?;
        self.pieces.send(piece).await.map_err(|_| Error::BadFeed("the feed was not read to its end".into()))
    }
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_DOWNLOAD_BYTES {
        let limit = MAX_DOWNLOAD_BYTES >> 30;
        return Err(Error::BadFeed(format!("the feed is larger than the limit of {limit} GB")));
    }
    Ok(())
}

/// Only the last piece is short. `add` returns whether there may be more.
async fn gather(
    patience: Duration,
    mut add: impl AsyncFnMut(&mut BytesMut) -> Result<bool>,
) -> Result<Bytes> {
    let gathering = async {
        let mut piece = BytesMut::new();
        while piece.len() < PIECE_BYTES && add(&mut piece).await? {}
        Ok(piece.freeze())
    };
    tokio::time::timeout(patience, gathering).await.map_err(|_| {
        let (size, seconds) = (PIECE_BYTES >> 10, patience.as_secs_f32());
        Error::Supplier(format!("the reply has stalled: less than {size} KB came in {seconds} s"))
    })?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_reply_that_drips_for_ever_is_given_up() {
        let drip = async |piece: &mut BytesMut| {
            tokio::time::sleep(Duration::from_millis(1)).await;
            piece.extend_from_slice(b" ");
            Ok(true)
        };
        let error = gather(Duration::from_millis(20), drip).await.unwrap_err();
        assert_eq!(error.to_string(), "the reply has stalled: less than 128 KB came in 0.02 s");
    }

    #[tokio::test]
    async fn a_download_of_unstated_length_ends_at_the_limit() {
        let (mut out, _pieces) = Downstream::channel();
        out.bytes = MAX_DOWNLOAD_BYTES - 1;
        out.send("a".into()).await.unwrap();
        assert!(out.send("b".into()).await.unwrap_err().to_string().contains("limit of 2 GB"));
    }
}
