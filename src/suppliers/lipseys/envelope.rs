//! The wrapper around every reply: `{"success": …, "authorized": …, "errors": […], "data": …}`.

use std::io::BufRead;

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;

use crate::{
    model::{Error, Result, Row, excerpt, time::MINUTE},
    suppliers::{
        Heading, Sink,
        json::JsonStream,
        lines::{check_is_data, with_whole_start},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Verdict {
    pub success: Option<bool>,
    pub authorized: Option<bool>,
    errors: Option<Vec<String>>,
}

impl Verdict {
    pub fn errors(&self) -> String {
        excerpt(&self.errors.as_deref().unwrap_or_default().join("; "))
    }

    pub fn check(&self) -> Result<()> {
        if self.success != Some(false) && self.authorized != Some(false) {
            return Ok(());
        }
        self.check_quota()?;
        Err(Error::BadFeed(format!("Lipsey's sent a failure instead of data: \"{}\"", self.errors())))
    }

    pub fn check_quota(&self) -> Result<()> {
        if self.errors().to_lowercase().contains("quota") {
            Err(Error::Throttled { retry_after: 5 * MINUTE })
        } else {
            Ok(())
        }
    }
}

/// The items are the whole document, its `data`, or the `items` of its `data`.
pub fn read_feed<T: DeserializeOwned>(
    input: &mut dyn BufRead,
    sink: &mut dyn Sink,
    decode: fn(&T) -> Result<Row, String>,
) -> Result<Heading> {
    let input = &mut with_whole_start(input)?;
    check_is_data(input.fill_buf().map_err(Error::unreadable)?)?;
    let mut json = JsonStream::new(input);
    let (mut verdict, mut heading) = (Verdict::default(), Heading::default());
    let mut data = |json: &mut JsonStream| match json.peek()? {
        b'[' => json.rows(sink, decode),
        b'{' => json.object(|json, key| match key {
            "items" if json.peek()? == b'[' => json.rows(sink, decode),
            "nextUpdate" => json.value().map(|time: Value| {
                let time = time.as_str().and_then(|text| text.parse().ok());
                heading.next_update = time.map(jiff::Timestamp::as_second);
            }),
            _ => json.value::<IgnoredAny>().map(drop),
        }),
        _ => json.value::<IgnoredAny>().map(drop),
    };
    if json.is_empty()? {
        return Ok(Heading::default());
    } else if json.peek()? == b'[' {
        data(&mut json)?;
    } else {
        json.object(|json, key| match key {
            "success" => json.value().map(|success| verdict.success = success),
            "authorized" => json.value().map(|authorized| verdict.authorized = authorized),
            "errors" => json.value().map(|errors| verdict.errors = errors),
            "data" => data(json),
            _ => json.value::<IgnoredAny>().map(drop),
        })?;
    }
    json.end()?;
    verdict.check().map(|()| heading)
}
