//! Where a file comes from: HTTPS, FTP, FTPS, or nowhere but the owner's uploads.

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};

use super::{Dialect, columns::Column, order_email::Mailbox};
use crate::{
    model::{Error, Result},
    suppliers::{Connection, Connector, Edition, Feed, Login, OrderDesk},
    transport::{
        Downstream, Endpoint,
        ftp::Ftp,
        http::{Http, Reply, Request},
    },
};

struct FileSupplier {
    source: Source,
    login: Option<Login>,
    dialect: Dialect,
    mailbox: Mailbox,
}

enum Source {
    Uploads,
    /// Looking at the date begins the download, which is kept in case it is wanted.
    Web(Http, Option<Box<Reply>>),
    Ftp(Endpoint, Option<Box<Ftp>>),
}

/// Without the `essential` column, a file would sync and yet sell nothing.
pub fn connect(connection: &Connection, essential: Column) -> Result<Box<dyn Connector>> {
    let source =
        match connection.optional("source").map(|address| address.split_once("://").unwrap_or_default().0) {
            None => Source::Uploads,
            Some("https") => {
                Source::Web(Http::following_redirects(connection.endpoint("source", "https:")?)?, None)
            }
            Some("ftp") => Source::Ftp(connection.endpoint("source", "ftp:")?, None),
            Some("ftps") => Source::Ftp(connection.endpoint("source", "ftps:")?, None),
            Some(_) => {
                return Err(Error::Input(
                    "source: give an address that starts with https://, ftps:// or ftp://".into(),
                ));
            }
        };
    let mut dialect = Dialect::new(|name| connection.optional(name))?;
    dialect.required = vec![Column::Quantity, essential];
    Ok(Box::new(FileSupplier {
        source,
        login: connection
            .optional("username")
            .map(|_| connection.login("username", "password"))
            .transpose()?,
        dialect,
        mailbox: Mailbox::new(connection.optional("order_email"))?,
    }))
}

#[async_trait(?Send)]
impl Connector for FileSupplier {
    async fn edition(&mut self, _: &Feed) -> Result<Edition> {
        let modified = match &mut self.source {
            Source::Uploads => return Ok(Edition::NONE),
            Source::Web(http, begun) => {
                let login = self.login.as_ref().map(|login| (login.name.as_str(), &login.password));
                begun.insert(Box::new(http.send(Request { login, ..Request::get("") }).await?)).modified()
            }
            Source::Ftp(endpoint, session) => {
                let anonymous = SecretString::from("anonymous");
                let (name, password) = self
                    .login
                    .as_ref()
                    .map_or((anonymous.expose_secret(), &anonymous), |login| (&login.name, &login.password));
                let mut ftp = Ftp::login(endpoint, name, password).await?;
                let modified = ftp.modified(&endpoint.path()).await?;
                *session = Some(Box::new(ftp));
                Some(modified)
            }
        };
        Ok(Edition { modified })
    }

    async fn download(&mut self, _: &Feed, edition: Edition, out: &mut Downstream) -> Result<()> {
        let no_source = || Error::Input("this supplier has no source to fetch from; upload its file".into());
        match &mut self.source {
            Source::Uploads => Err(no_source()),
            Source::Web(_, begun) => begun.take().ok_or_else(no_source)?.stream(out).await,
            Source::Ftp(endpoint, session) => {
                let mut ftp = session.take().ok_or_else(no_source)?;
                ftp.download_settled(&endpoint.path(), edition.modified.unwrap_or_default(), out).await?;
                ftp.quit().await;
                Ok(())
            }
        }
    }

    fn dialect(&self) -> Dialect {
        self.dialect.clone()
    }

    fn orders(&mut self) -> &mut dyn OrderDesk {
        &mut self.mailbox
    }

    async fn close(&mut self) {
        match &mut self.source {
            Source::Web(_, begun) => begun.take().into_iter().for_each(|reply| reply.discard()),
            Source::Ftp(_, session) => {
                if let Some(ftp) = session.take() {
                    ftp.quit().await;
                }
            }
            Source::Uploads => {}
        }
    }
}
