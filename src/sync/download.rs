//! A download beside the thread that reads it.

use std::{
    io::{self, Read},
    path::PathBuf,
};

use bytes::Bytes;
use tokio::sync::mpsc;

use crate::{
    model::{Deadline, Error, Result, UnixTime},
    suppliers::{Connector, Edition, Feed},
    transport::Downstream,
};

/// Where an edition of a feed comes from.
pub struct Origin<'a> {
    pub connector: &'a mut dyn Connector,
    /// A file that the owner gives in place of a download.
    pub upload: Option<&'a Upload>,
}

#[derive(Debug, Clone)]
pub struct Upload {
    pub path: PathBuf,
    /// Unless given, the file's own time.
    pub as_of: Option<UnixTime>,
}

impl Origin<'_> {
    pub async fn edition(&mut self, feed: &Feed, deadline: Deadline) -> Result<Edition> {
        let Some(Upload { path, as_of }) = self.upload else {
            return within(deadline, self.connector.edition(feed)).await;
        };
        let modified = path
            .metadata()
            .and_then(|file| file.modified())
            .map_err(|error| Error::unopenable(path, &error))?;
        Ok(Edition {
            modified: as_of.or(jiff::Timestamp::try_from(modified).ok().map(jiff::Timestamp::as_second)),
        })
    }

    /// Streams the edition to `read`, and succeeds only if both do.
    pub async fn stream<T>(
        &mut self,
        feed: &Feed,
        edition: Edition,
        deadline: Deadline,
        read: impl AsyncFnOnce(Pieces) -> Result<T>,
    ) -> Result<T> {
        let (mut downstream, pieces) = Downstream::channel();
        let download = async move {
            let result = match self.upload {
                Some(upload) => within(deadline, downstream.send_file(&upload.path)).await,
                None => within(deadline, self.connector.download(feed, edition, &mut downstream)).await,
            };
            if downstream.is_abandoned() { Ok(()) } else { result }
        };
        let (downloaded, read) =
            tokio::join!(download, read(Pieces { arriving: pieces, current: Bytes::new(), deadline }));
        // A download that broke off explains whatever the reader made of the stump.
        downloaded.and(read)
    }
}

pub async fn on_a_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Error::Internal(panic.to_string()))?
}

pub fn out_of_time() -> Error {
    Error::Supplier("the download did not finish within the time budget; it will start again".into())
}

async fn within<T>(deadline: Deadline, fetch: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(deadline.remaining(), fetch).await.map_err(|_| out_of_time())?
}

/// The download as a blocking reader.
pub struct Pieces {
    arriving: mpsc::Receiver<Bytes>,
    current: Bytes,
    /// A packed file can take far longer to read than to arrive, so its reader must watch the time too.
    pub deadline: Deadline,
}

impl io::BufRead for Pieces {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.current.is_empty()
            && let Some(piece) = self.arriving.blocking_recv()
        {
            self.current = piece;
        }
        Ok(&self.current)
    }

    fn consume(&mut self, amount: usize) {
        bytes::Buf::advance(&mut self.current, amount);
    }
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = io::BufRead::fill_buf(self)?.read(buffer)?;
        io::BufRead::consume(self, length);
        Ok(length)
    }
}
