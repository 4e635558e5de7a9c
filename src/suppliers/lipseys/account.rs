//! Logging in. A token's lifetime is unknown, so it is used until it is refused.

use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;

use super::envelope::Verdict;
use crate::{
    model::{Error, Result},
    transport::http::{Http, Reply},
};

pub struct Account {
    pub email: String,
    pub password: SecretString,
    pub token: Option<SecretString>,
}

#[derive(Deserialize)]
struct LoginReply {
    token: Option<SecretString>,
    econtact: Option<Verdict>,
    #[serde(flatten)]
    envelope: Verdict,
}

impl Account {
    /// "Not authorized" means that nothing was done, so the request can be repeated with a new token.
    pub async fn send(&mut self, http: &Http, request: impl Fn() -> RequestBuilder) -> Result<Reply> {
        if let Some(reply) = self.send_with_token(http, request()).await? {
            return Ok(reply);
        }
        self.token = None;
        self.token = Some(self.log_in(http).await?);
        self.send_with_token(http, request()).await?.ok_or_else(|| {
            Error::Login(
                "Lipsey's accepted the login but not its token; ask them to enable API access".into(),
            )
        })
    }

    async fn send_with_token(&self, http: &Http, request: RequestBuilder) -> Result<Option<Reply>> {
        let Some(token) = &self.token else { return Ok(None) };
        let reply = http.send(request.header("Token", token.expose_secret())).await?;
        let verdict = reply.short_body().and_then(|body| serde_json::from_slice::<Verdict>(body).ok());
        Ok(verdict.is_none_or(|verdict| verdict.authorized != Some(false)).then_some(reply))
    }

    async fn log_in(&self, http: &Http) -> Result<SecretString> {
        let credentials = json!({ "Email": self.email, "Password": self.password.expose_secret() });
        let reply = http.send(http.post_json("authentication/login", &credentials)).await?;
        match reply.short_body().and_then(|body| serde_json::from_slice(body).ok()) {
            Some(LoginReply {
                token: Some(token),
                econtact: Some(Verdict { success: Some(true), .. }),
                ..
            }) => Ok(token),
            Some(LoginReply { envelope, .. }) if envelope.authorized == Some(true) => {
                Err(Error::Supplier(format!("Lipsey's login is out of service: \"{}\"", envelope.errors())))
            }
            // Their own words are left out, in case they repeat the password.
            Some(_) => {
                Err(Error::Login("Lipsey's refused the login; check the email address and password".into()))
            }
            None => Err(Error::Supplier("Lipsey's answered the login with a page that is not JSON".into())),
        }
    }
}
