//! Where the database is, in every form that WordPress's `DB_HOST` allows.

use std::path::{Path, PathBuf};

use mysql_async::{OptsBuilder, SslOpts};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;

use crate::model::{Error, Result};

/// Where distributions put the socket that `localhost` stands for.
const USUAL_SOCKETS: [&str; 2] = ["/run/mysqld/mysqld.sock", "/var/lib/mysql/mysql.sock"];

/// The protocol's own ceiling. Stating it saves asking the server on every call.
const MAX_PACKET: usize = 1 << 30;

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DatabaseConfig {
    pub host: String,
    pub database: String,
    pub user: String,
    pub password: SecretString,
    pub prefix: String,
    /// PHP's `mysqli.default_socket`.
    pub default_socket: String,
    pub tls: bool,
    /// Without it the server's certificate goes unchecked, as it does for WordPress.
    pub tls_ca: Option<PathBuf>,
}

impl Default for DatabaseConfig {
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            database: String::new(),
            user: String::new(),
            password: SecretString::default(),
            prefix: "wp_".into(),
            default_socket: String::new(),
            tls: false,
            tls_ca: None,
        }
    }
}

impl DatabaseConfig {
    pub fn validate(&self) -> Result<()> {
        if self.database.is_empty() {
            return Err(Error::Input("\"database\" must name the database".into()));
        }
        if !self.prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(Error::Input("\"prefix\" may hold only letters, digits and underscores".into()));
        }
        Address::parse(&self.host).map(drop)
    }

    pub(super) fn options(&self) -> Result<OptsBuilder> {
        let address = Address::parse(&self.host)?;
        let socket = address.is_local().then(|| address.socket.or_else(|| self.usual_socket())).flatten();
        let tls = (self.tls || self.tls_ca.is_some()) && socket.is_none();
        Ok(OptsBuilder::default()
            .ip_or_hostname(if address.is_local() { "127.0.0.1" } else { address.host })
            .tcp_port(address.port.unwrap_or(3306))
            .socket(socket)
            .prefer_socket(false)
            .user(Some(&self.user))
            .pass(Some(self.password.expose_secret()))
            .db_name(Some(&self.database))
            .max_allowed_packet(Some(MAX_PACKET))
            .wait_timeout(Some(60))
            .ssl_opts(tls.then(|| self.tls_options())))
    }

    fn usual_socket(&self) -> Option<&str> {
        [self.default_socket.as_str()].into_iter().chain(USUAL_SOCKETS).find(|path| Path::new(path).exists())
    }

    fn tls_options(&self) -> SslOpts {
        match &self.tls_ca {
            Some(file) => SslOpts::default().with_root_certs(vec![file.clone().into()]),
            None => SslOpts::default().with_danger_accept_invalid_certs(true),
        }
    }
}

#[derive(Debug, PartialEq)]
struct Address<'a> {
    host: &'a str,
    port: Option<u16>,
    socket: Option<&'a str>,
}

impl<'a> Address<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        // `p:` asks mysqli for a persistent connection; ours never are.
        let rest = text.strip_prefix("p:").unwrap_or(text);
        let (rest, socket) = match rest.find(":/").and_then(|colon| rest.split_at_checked(colon)) {
            Some((rest, socket)) => (rest, socket.get(1..)),
            None => (rest, None),
        };
        let (host, port) = match rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((host, port)) => (host, port.trim_start_matches(':')),
            None if rest.matches(':').count() > 1 => (rest, ""),
            None => rest.split_once(':').unwrap_or((rest, "")),
        };
        let port = (!port.is_empty()).then(|| port.parse()).transpose();
        let port = port.map_err(|_| Error::Input(format!("the database host \"{text}\" has a bad port")))?;
        Ok(Self { host, port, socket })
    }

    fn is_local(&self) -> bool {
        self.host.is_empty() || self.host.eq_ignore_ascii_case("localhost")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_of_db_host() {
        for (text, host, port, socket) in [
            ("localhost", "localhost", None, None),
            ("db.example:3307", "db.example", Some(3307), None),
            ("p:10.0.0.1", "10.0.0.1", None, None),
            (":3307", "", Some(3307), None),
            (":/tmp/my:sql.sock", "", None, Some("/tmp/my:sql.sock")),
            ("localhost:3307:/tmp/a.sock", "localhost", Some(3307), Some("/tmp/a.sock")),
            ("::1", "::1", None, None),
            ("[::1]:3307", "::1", Some(3307), None),
        ] {
            assert_eq!(Address::parse(text).unwrap(), Address { host, port, socket });
        }
        assert!(Address::parse("db:port").is_err());
    }
}
