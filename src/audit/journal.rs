//! Collects one account's calls while they are made, and stores them without their secrets.

use std::{cell::RefCell, rc::Rc, time::Instant};

use secrecy::{ExposeSecret, SecretString};

use crate::{
    db::{Db, Param},
    model::{Error, Result},
};

#[derive(Debug, Clone, Default)]
pub struct Journal(Rc<RefCell<Pages>>);

#[derive(Debug, Default)]
struct Pages {
    secrets: Vec<SecretString>,
    entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
struct Entry {
    operation: String,
    started: Instant,
    duration_ms: u32,
    outcome: Outcome,
    request: String,
    response: String,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Ok,
    /// The supplier answered, and said no.
    Refused,
    Failed,
    /// We stopped waiting, or our process died.
    Unfinished,
}

/// Why the calls were made.
#[derive(Debug, Default)]
pub struct Purpose {
    pub order_id: Option<u64>,
    /// As JSON, if they only read and so may be made again.
    pub inquiry: Option<String>,
    /// Whether they asked after an order, as someone would otherwise have had to.
    pub is_status: bool,
}

/// A call in progress. It is entered in the journal when dropped, so one that is cancelled is not missed.
pub struct Call {
    journal: Journal,
    entry: Entry,
}

impl Journal {
    pub fn add_secret(&self, secret: &SecretString) {
        let secret = secret.expose_secret();
        // Inside a JSON body it is spelled with escapes.
        let quoted = serde_json::Value::from(secret).to_string();
        let spellings = [quoted.get(1..quoted.len() - 1).unwrap_or_default(), secret];
        self.0
            .borrow_mut()
            .secrets
            .extend(spellings.into_iter().filter(|text| !text.is_empty()).map(Into::into));
    }

    pub fn redact(&self, text: &str) -> String {
        let secrets = &self.0.borrow().secrets;
        secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret.expose_secret(), "[secret]"))
    }

    /// A supplier's error text can quote what we sent.
    pub fn redact_error(&self, mut error: Error) -> Error {
        if let Error::BadFeed(text) | Error::Unreachable(text) | Error::Supplier(text) | Error::Login(text) =
            &mut error
        {
            *text = self.redact(text);
        }
        error
    }

    pub fn begin(&self, operation: &str, request: String) -> Call {
        let entry = Entry {
            operation: operation.into(),
            started: Instant::now(),
            duration_ms: 0,
            outcome: Outcome::Unfinished,
            request,
            response: String::new(),
        };
        Call { journal: self.clone(), entry }
    }

    /// For a refusal that came as a successful reply, and that only the supplier's own code could see.
    pub fn mark_last(&self, outcome: Outcome) {
        if let Some(entry) = self.0.borrow_mut().entries.last_mut() {
            entry.outcome = outcome;
        }
    }

    /// Stores the calls made since the last time, and returns their ids.
    pub async fn store(&self, db: &mut Db, supplier: &str, purpose: &Purpose) -> Result<Vec<u64>> {
        let entries = std::mem::take(&mut self.0.borrow_mut().entries);
        let mut ids = Vec::new();
        for entry in entries {
            let insert = "
                INSERT INTO {audit}
                    (at, supplier, operation, outcome, duration_ms, order_id, inquiry, is_status, request, response)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
            let values: [&dyn Param; 10] = [
                &db.now().saturating_sub_unsigned(entry.started.elapsed().as_secs()),
                &supplier,
                &entry.operation,
                &<&str>::from(entry.outcome),
                &entry.duration_ms,
                &purpose.order_id,
                &purpose.inquiry,
                &purpose.is_status,
                &self.redact(&entry.request),
                &self.redact(&entry.response),
            ];
            ids.push(db.insert(insert, &values).await?);
        }
        Ok(ids)
    }
}

impl Call {
    pub fn heard(&mut self, response: String) {
        self.entry.response = response;
    }

    /// Ends the call and passes its result on.
    pub fn end<T>(mut self, result: Result<T>) -> Result<T> {
        self.entry.outcome = match &result {
            Ok(_) => Outcome::Ok,
            Err(Error::Login(_) | Error::Throttled { .. }) => Outcome::Refused,
            Err(_) => Outcome::Failed,
        };
        if let Err(error) = &result {
            self.entry.response = format!("{error}\n\n{}", self.entry.response).trim_end().into();
        }
        result
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.entry.duration_ms = u32::try_from(self.entry.started.elapsed().as_millis()).unwrap_or(u32::MAX);
        self.journal.0.borrow_mut().entries.push(self.entry.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_removed_in_either_spelling() {
        let journal = Journal::default();
        journal.add_secret(&r#"pa"ss\"#.into());
        assert_eq!(
            journal.redact(r#"{"Password":"pa\"ss\\"} pa"ss\"#),
            r#"{"Password":"[secret]"} [secret]"#
        );
    }
}
