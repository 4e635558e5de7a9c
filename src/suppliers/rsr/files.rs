//! RSR's FTPS server. One login serves every feed of a run.

use crate::{
    model::{Error, Result, UnixTime},
    suppliers::{Connection, Login, Role},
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

    pub async fn modified(&mut self, role: Role) -> Result<UnixTime> {
        let mut session = self.session().await?;
        let modified = session.ftp.modified(session.file(role)).await?;
        self.session = Some(session);
        Ok(modified)
    }

    pub async fn download(&mut self, role: Role, modified: UnixTime, out: &mut Downstream) -> Result<()> {
        let mut session = self.session().await?;
        session.ftp.download_settled(session.file(role), modified, out).await?;
        self.session = Some(session);
        Ok(())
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
    fn file(&self, role: Role) -> &'static str {
        match role {
            Role::Catalog | Role::Prices => self.catalog,
            Role::Stock => "IM-QTY-CSV.csv",
            Role::Deletions => "rsrdeletedinv.txt",
        }
    }
}
