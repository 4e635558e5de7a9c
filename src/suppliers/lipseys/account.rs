//! Logging in. A token's lifetime is unknown, so it is used until it is refused.

use std::collections::BTreeMap;

use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;

use super::envelope::Verdict;
use crate::{
    audit::Outcome,
    model::{Error, Lane, Result},
    suppliers::{Connection, Login, Logins},
    transport::http::{Http, Reply, Request},
};

/// Web servers refuse a longer header.
const MAX_TOKEN_BYTES: usize = 8 * 1024;

pub struct Accounts {
    pub http: Http,
    pub logins: Logins,
    /// By login name.
    tokens: BTreeMap<String, SecretString>,
}

#[derive(Deserialize)]
struct LoginReply {
    token: Option<SecretString>,
    econtact: Option<Verdict>,
    #[serde(flatten)]
    envelope: Verdict,
}

impl Accounts {
    pub fn new(connection: &Connection) -> Result<Self> {
        let http = Http::new(connection.endpoint("endpoint", "https://api.lipseys.com/api/integration/")?)?;
        let session = connection
            .session
            .as_ref()
            .and_then(|session| serde_json::from_str(session.expose_secret()).ok());
        let tokens: BTreeMap<String, SecretString> = session.unwrap_or_default();
        for token in tokens.values() {
            http.journal().add_secret(token);
        }
        let logins = Logins::new(connection, "password");
        logins.for_lane(Lane::Store)?;
        Ok(Self { http, logins, tokens })
    }

    pub fn tokens_as_json(&self) -> SecretString {
        let tokens: BTreeMap<_, _> =
            self.tokens.iter().map(|(name, token)| (name, token.expose_secret())).collect();
        json!(tokens).to_string().into()
    }

    /// "Not authorized" means that nothing was done, so even an order can be repeated with a new token.
    pub async fn send(&mut self, lane: Lane, request: Request<'_>) -> Result<Reply> {
        let login = self.logins.for_lane(lane)?;
        if let Some(token) = self.tokens.get(&login.name)
            && let Some(reply) = self.send_with(token, request).await?
        {
            return Ok(reply);
        }
        self.tokens.remove(&login.name);
        let token = self.log_in(login).await.map_err(|error| match error {
            // Whatever went wrong, the request itself has not been sent.
            Error::Supplier(message) => Error::Unreachable(message),
            other => other,
        })?;
        self.tokens.insert(login.name.clone(), token.clone());
        self.send_with(&token, request).await?.ok_or_else(|| {
            Error::Login(
                "Lipsey's accepted the login but not its token; ask them to enable API access".into(),
            )
        })
    }

    async fn send_with(&self, token: &SecretString, request: Request<'_>) -> Result<Option<Reply>> {
        let reply = self.http.send(Request { header: Some(("Token", token)), ..request }).await?;
        let verdict = reply.short_body().and_then(|body| serde_json::from_slice::<Verdict>(body).ok());
        if verdict.is_none_or(|verdict| verdict.authorized != Some(false)) {
            return Ok(Some(reply));
        }
        drop(reply);
        self.http.journal().mark_last(Outcome::Refused);
        Ok(None)
    }

    async fn log_in(&self, login: &Login) -> Result<SecretString> {
        let credentials = json!({ "Email": login.name, "Password": login.password.expose_secret() });
        let reply = self.http.send(Request::post("authentication/login", &credentials)).await?.json().await?;
        if let Some(token) = reply.get("token").and_then(|token| token.as_str()) {
            self.http.journal().add_secret(&token.into());
        }
        let refusal = match serde_json::from_value(reply) {
            // It would be kept, and fail every call without ever being refused.
            Ok(LoginReply { token: Some(token), .. }) if !fits_a_header(token.expose_secret()) => {
                Error::Supplier(format!(
                    "Lipsey's token is not plain text of at most {MAX_TOKEN_BYTES} bytes"
                ))
            }
            Ok(LoginReply {
                token: Some(token),
                econtact: Some(Verdict { success: Some(true), .. }),
                ..
            }) => return Ok(token),
            Ok(LoginReply { envelope, .. }) if envelope.authorized == Some(true) => {
                Error::Supplier(format!("Lipsey's login is out of service: \"{}\"", envelope.errors()))
            }
            // Their own words are left out, in case they repeat the password.
            Ok(_) => Error::Login("Lipsey's refused the login; check the email address and password".into()),
            Err(_) => Error::Supplier("Lipsey's answer to the login is unreadable".into()),
        };
        self.http.journal().mark_last(Outcome::Refused);
        Err(refusal)
    }
}

fn fits_a_header(token: &str) -> bool {
    token.len() <= MAX_TOKEN_BYTES && token.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_must_fit_a_header() {
        assert!(fits_a_header("a.B-9+/=") && !fits_a_header("a\r\nb") && !fits_a_header(&"a".repeat(8193)));
    }
}
