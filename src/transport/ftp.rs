//! FTP in passive mode, over explicit TLS unless the address says plain `ftp`.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use bytes::BytesMut;
use jiff::tz::Offset;
use secrecy::{ExposeSecret, SecretString};
use suppaftp::{
    FtpError, FtpResult, Mode, Status,
    tokio::{AsyncRustlsConnector, AsyncRustlsFtpStream},
    types::FileType,
};
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

use super::{CONNECT_TIMEOUT, Downstream, Endpoint, PATIENCE, PIECE_BYTES, check_size, gather, tls};
use crate::{
    audit::Journal,
    model::{Error, Result, Seconds, UnixTime, excerpt},
};

const COMMAND_TIMEOUT: Duration = Duration::from_secs(30);

/// A file this young may still be being written, so its size is read twice with a pause between.
const YOUNG: Seconds = 3;
const SETTLING_PAUSE: Duration = Duration::from_millis(250);

pub struct Ftp {
    stream: AsyncRustlsFtpStream,
    journal: Journal,
}

impl Ftp {
    pub async fn login(endpoint: &Endpoint, username: &str, password: &SecretString) -> Result<Self> {
        let call =
            endpoint.journal.begin("ftp login", format!("USER {username} at {}", endpoint.url.authority()));
        call.end(Self::connect(endpoint, username, password).await)
    }

    async fn connect(endpoint: &Endpoint, username: &str, password: &SecretString) -> Result<Self> {
        let connector = tokio_rustls::TlsConnector::from(Arc::new(tls::config(endpoint)?));
        let connecting = async {
            let control = dial((endpoint.host(), endpoint.url.port().unwrap_or(21))).await?;
            let server = control.peer_addr().map_err(FtpError::ConnectionError)?.ip();
            let mut stream = AsyncRustlsFtpStream::connect_with_stream(control)
                .await?
                // Data comes from the server that we logged in to, whatever address it names.
                .passive_stream_builder(move |named| Box::pin(dial(SocketAddr::new(server, named.port()))));
            if endpoint.url.scheme() != "ftp" {
                stream = stream.into_secure(AsyncRustlsConnector::from(connector), endpoint.host()).await?;
            }
            stream.set_mode(if server.is_ipv6() { Mode::ExtendedPassive } else { Mode::Passive });
            Ok(stream)
        };
        let mut stream = match timeout(CONNECT_TIMEOUT, connecting).await {
            Ok(Ok(stream)) => stream,
            Ok(Err(error)) => return Err(endpoint.unreachable(cause(&error))),
            Err(_) => return Err(endpoint.unreachable("no answer; a firewall may be blocking this port")),
        };
        match patiently(stream.login(username, password.expose_secret())).await {
            // The server's own words are left out: some repeat the password.
            Err(FtpError::UnexpectedResponse(reply)) if reply.status == Status::NotLoggedIn => {
                return Err(Error::Login(
                    "the FTP login was refused; check the username and password".into(),
                ));
            }
            Err(FtpError::UnexpectedResponse(reply)) => {
                return Err(
                    endpoint.failure(format_args!("the login failed with code {}", reply.status.code()))
                );
            }
            other => other.map_err(failed("logging in"))?,
        }
        patiently(stream.transfer_type(FileType::Binary)).await.map_err(failed("logging in"))?;
        Ok(Self { stream, journal: endpoint.journal.clone() })
    }

    /// Enters a folder, unless this login has none of that name.
    pub async fn enter(&mut self, folder: &str) -> Result<bool> {
        if_there(patiently(self.stream.cwd(folder)).await)
            .map(|entered| entered.is_some())
            .map_err(failed(folder))
    }

    pub async fn modified(&mut self, file: &str) -> Result<UnixTime> {
        let mut call = self.journal.begin("ftp modified", format!("MDTM {file}"));
        let time = self.ask_time(file).await;
        call.heard(time.as_ref().map(ToString::to_string).unwrap_or_default());
        call.end(time.map(jiff::Timestamp::as_second).map_err(failed(file)))
    }

    /// For a file whose absence is no failure.
    pub async fn modified_if_there(&mut self, file: &str) -> Result<Option<UnixTime>> {
        let mut call = self.journal.begin("ftp modified", format!("MDTM {file}"));
        let time = if_there(self.ask_time(file).await);
        if let Ok(time) = &time {
            call.heard(time.map_or("no such file".into(), |time| time.to_string()));
        }
        call.end(time.map(|time| time.map(jiff::Timestamp::as_second)).map_err(failed(file)))
    }

    async fn ask_time(&mut self, file: &str) -> FtpResult<jiff::Timestamp> {
        let time = patiently(self.stream.mdtm(file)).await?;
        Offset::UTC.to_timestamp(time).map_err(|_| FtpError::BadResponse)
    }

    async fn size(&mut self, file: &str) -> Result<u64> {
        let mut call = self.journal.begin("ftp size", format!("SIZE {file}"));
        let size = patiently(self.stream.size(file)).await;
        call.heard(size.as_ref().map(ToString::to_string).unwrap_or_default());
        call.end(size.map(|size| size as u64).map_err(failed(file)))
    }

    /// Left out of the journal, which would otherwise have two entries for every picture.
    pub async fn size_if_there(&mut self, file: &str) -> Result<Option<u64>> {
        let size = if_there(patiently(self.stream.size(file)).await).map_err(failed(file))?;
        Ok(size.map(|size| size as u64))
    }

    /// A small file, whole.
    pub async fn fetch(&mut self, file: &str, size: u64) -> Result<Vec<u8>> {
        let mut call = self.journal.begin("ftp fetch", format!("RETR {file}"));
        let (mut out, mut pieces) = Downstream::channel();
        let collect = async move {
            let mut bytes = Vec::new();
            while let Some(piece) = pieces.recv().await {
                bytes.extend(piece);
                if bytes.len() as u64 > size {
                    return Err(Error::Supplier(format!("{file} changed while it was downloaded")));
                }
            }
            Ok(bytes)
        };
        let fetched = tokio::try_join!(async move { self.retrieve(file, size, &mut out).await }, collect);
        call.heard(fetched.as_ref().map(|_| format!("{size} bytes")).unwrap_or_default());
        call.end(fetched.map(|((), bytes)| bytes))
    }

    /// Streams the edition of a file that was `modified` then, and fails if it changes or does not all arrive.
    pub async fn download_settled(
        &mut self,
        file: &str,
        modified: UnixTime,
        out: &mut Downstream,
    ) -> Result<()> {
        let size = self.size(file).await?;
        if (jiff::Timestamp::now().as_second() - modified).abs() < YOUNG {
            tokio::time::sleep(SETTLING_PAUSE).await;
            if self.size(file).await? != size {
                return Err(Error::Supplier(format!("{file} is still being written")));
            }
        }
        self.download(file, size, out).await?;
        if self.size(file).await? != size || self.modified(file).await? != modified {
            return Err(Error::Supplier(format!("{file} changed while it was downloaded")));
        }
        Ok(())
    }

    async fn download(&mut self, file: &str, size: u64, out: &mut Downstream) -> Result<()> {
        let mut call = self.journal.begin(
            file.rsplit('/').next().filter(|name| name.len() <= 64).unwrap_or("download"),
            format!("RETR {file}"),
        );
        let result = self.retrieve(file, size, out).await;
        call.heard(out.summary());
        call.end(result)
    }

    async fn retrieve(&mut self, file: &str, size: u64, out: &mut Downstream) -> Result<()> {
        check_size(size)?;
        let mut data = patiently(self.stream.retr_as_stream(file)).await.map_err(failed(file))?;
        let mut add = async |piece: &mut BytesMut| {
            piece.reserve(PIECE_BYTES.saturating_sub(piece.len()));
            match data.read_buf(piece).await {
                Ok(length) => Ok(length > 0),
                // Many servers hang up without TLS's goodbye. The byte count below tells if that was early.
                Err(error)
                    if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) =>
                {
                    Ok(false)
                }
                Err(error) => Err(failed(file)(FtpError::ConnectionError(error))),
            }
        };
        let mut has_more = true;
        while has_more {
            let piece = gather(PATIENCE, &mut add).await?;
            has_more = piece.len() >= PIECE_BYTES;
            out.send(piece).await?;
        }
        if out.bytes != size {
            let fault = if out.bytes < size { "was cut short" } else { "changed while it was downloaded" };
            return Err(Error::Supplier(format!("{file} {fault}: {} of {size} bytes arrived", out.bytes)));
        }
        patiently(data.finish()).await.map_err(failed(file))
    }

    pub async fn quit(mut self) {
        // Everything is already in hand, so a server that ignores the goodbye is no failure.
        let _ = timeout(Duration::from_millis(200), self.stream.quit()).await;
    }
}

/// Nagle's algorithm would hold each short command back for 40 ms after a TLS handshake.
async fn dial(address: impl tokio::net::ToSocketAddrs) -> FtpResult<TcpStream> {
    let stream = TcpStream::connect(address).await.map_err(FtpError::ConnectionError)?;
    stream.set_nodelay(true).map_err(FtpError::ConnectionError)?;
    Ok(stream)
}

async fn patiently<T>(step: impl Future<Output = FtpResult<T>>) -> FtpResult<T> {
    timeout(COMMAND_TIMEOUT, step).await.map_err(|_| FtpError::ConnectionError(ErrorKind::TimedOut.into()))?
}

fn if_there<T>(answer: FtpResult<T>) -> FtpResult<Option<T>> {
    match answer {
        Err(FtpError::UnexpectedResponse(reply)) if reply.status == Status::FileUnavailable => Ok(None),
        other => other.map(Some),
    }
}

fn failed(subject: &str) -> impl Fn(FtpError) -> Error {
    move |error| Error::Supplier(format!("{subject}: {}", cause(&error)))
}

fn cause(error: &FtpError) -> String {
    match error {
        FtpError::ConnectionError(error) => error.to_string(),
        FtpError::UnexpectedResponse(reply) => {
            format!("the server answered \"{}\"", excerpt(&String::from_utf8_lossy(&reply.body)))
        }
        other => other.to_string(),
    }
}
