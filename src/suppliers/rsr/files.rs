//! RSR's FTPS server. One login serves every feed of a run.

use crate::{
    model::{Error, Result, UnixTime},
    suppliers::{Connection, Edition, Feed, Login, Role},
    transport::{Downstream, Endpoint, ftp::Ftp},
};

/// A login has one of these folders: a dealer's, or a key dealer's. Only the catalog's name differs.
const FOLDERS: [(&str, &str); 2] =
    [("/ftpdownloads", "rsrinventory-new.txt"), ("/keydealer", "rsrinventory-keydlr-new.txt")];

pub struct FileServer {
    endpoint: Endpoint,
    login: Login,
    /// Taken out while in use, so that a step that fails or is cancelled leaves no half-finished session.
    session: Option<Session>,
}

struct Session {
    ftp: Ftp,
    catalog: &'static str,
}

impl FileServer {
    pub fn new(connection: &Connection) -> Result<Self> {
        Ok(Self {
            endpoint: connection.endpoint("endpoint", "ftps://ftps.rsrgroup.com:2222")?,
            login: connection.login("username", "password")?,
            session: None,
        })
    }

    pub async fn edition(&mut self, feed: &Feed) -> Result<Edition> {
        let mut session = self.session().await?;
        let file = session.file(feed);
        let modified = if feed.role.is_supplement() {
            session.ftp.modified_if_there(file).await?
        } else {
            Some(session.ftp.modified(file).await?)
        };
        self.session = Some(session);
        Ok(if modified.is_some() { Edition { modified } } else { Edition::NONE })
    }

    pub async fn download(&mut self, feed: &Feed, modified: UnixTime, out: &mut Downstream) -> Result<()> {
        let mut session = self.session().await?;
        session.ftp.download_settled(session.file(feed), modified, out).await?;
        self.session = Some(session);
        Ok(())
    }

    /// A file that is missing or too large does not cost the login.
    pub async fn fetch(&mut self, path: &str, max_bytes: u64) -> Result<Vec<u8>> {
        let mut session = self.session().await?;
        let bytes = match session.ftp.size_if_there(path).await? {
            None => Err(Error::Supplier(format!("RSR has no file {path}"))),
            Some(size) if size > max_bytes => {
                Err(Error::BadFeed(format!("{path} is larger than {} MB", max_bytes >> 20)))
            }
            Some(size) => Ok(session.ftp.fetch(path, size).await?),
        };
        self.session = Some(session);
        bytes
    }

    pub async fn log_out(&mut self) {
        if let Some(session) = self.session.take() {
            session.ftp.quit().await;
        }
    }

    async fn session(&mut self) -> Result<Session> {
        if let Some(session) = self.session.take() {
            return Ok(session);
        }
        let mut ftp = Ftp::login(&self.endpoint, &self.login.name, &self.login.password).await?;
        for (folder, catalog) in FOLDERS {
            if ftp.enter(folder).await? {
                return Ok(Session { ftp, catalog });
            }
        }
        Err(Error::Login(
            "this login has neither /ftpdownloads nor /keydealer; ask RSR for feed access".into(),
        ))
    }
}

impl Session {
    fn file(&self, feed: &Feed) -> &'static str {
        match feed.role {
            Role::Catalog | Role::Prices => self.catalog,
            Role::Stock => "IM-QTY-CSV.csv",
            Role::Deletions => "rsrdeletedinv.txt",
            Role::Restrictions => "rsr-ship-restrictions.txt",
            Role::Details if feed.name == "attributes" => "attributes-all.txt",
            Role::Details => "product_sell_descriptions.txt",
        }
    }
}

/// Pictures are filed by their first letter.
pub fn picture_path(name: &str) -> Option<String> {
    let first =
        name.chars().next().filter(|first| first.is_ascii_alphanumeric() && !name.contains(['/', '\\']))?;
    let folder = if first.is_ascii_digit() { "num".into() } else { first.to_ascii_lowercase().to_string() };
    Some(format!("/ftp_images/rsr_number/{folder}/{name}"))
}
