//! Walks a large JSON document a value at a time, keeping only a window of it in memory.
//!
//! `serde_json` parses each value from a slice, which is several times faster than its own streaming reader.

use std::io::{BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Sink;
use crate::model::{Error, Result, Row};

const REFILL_BYTES: u64 = 256 * 1024;
const MAX_VALUE_BYTES: usize = 1024 * 1024;

/// More than any real row, so that one seldom straddles the end of the window.
const LOOKAHEAD_BYTES: usize = 16 * 1024;

pub struct JsonStream<'a> {
    input: Box<dyn Read + 'a>,
    window: Vec<u8>,
    position: usize,
    exhausted: bool,
}

impl<'a> JsonStream<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: Box::new(text), window: Vec::new(), position: 0, exhausted: false }
    }

    pub fn is_empty(&mut self) -> Result<bool> {
        Ok(self.skip_space()?.is_none())
    }

    /// The next byte that is not white space.
    pub fn peek(&mut self) -> Result<u8> {
        self.skip_space()?.ok_or_else(cut_short)
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T> {
        let length = self.measure()?;
        let value = serde_json::from_slice(self.ahead(length)).map_err(|error| malformed(&reason(&error)))?;
        self.position += length;
        Ok(value)
    }

    /// Calls `member` with each key of an object. It must consume that key's value.
    pub fn object(&mut self, mut member: impl FnMut(&mut Self, &str) -> Result<()>) -> Result<()> {
        self.sequence(b'{', b'}', |json| {
            let key: String = json.value()?;
            json.expect(b':')?;
            member(json, &key)
        })
    }

    /// Feeds an array of objects to `sink`. An object's place in the array stands for its line.
    pub fn rows<T: DeserializeOwned>(
        &mut self,
        sink: &mut dyn Sink,
        decode: fn(&T) -> Result<Row, String>,
    ) -> Result<()> {
        let mut place = 0_u32;
        self.sequence(b'[', b']', |json| {
            place = place.saturating_add(1);
            let is_object = json.peek()? == b'{';
            // A flat object ends at the first brace. If those bytes are a known row, nothing needs parsing.
            let guess = memchr::memchr(b'}', json.ahead(LOOKAHEAD_BYTES)).map(|brace| brace + 1);
            let known = guess.filter(|length| sink.recognises(json.ahead(*length)));
            let length = known
                .map_or_else(|| json.measure(), Ok)
                .map_err(|error| Error::BadFeed(format!("{error} (at item {place})")))?;
            let raw = json.ahead(length);
            if known.is_none() && (guess == Some(length) || !sink.recognises(raw)) {
                let row = serde_json::from_str(&String::from_utf8_lossy(raw)).map_err(|error| reason(&error));
                let row = if is_object { row } else { Err("the item is not an object".into()) };
                sink.take(place, raw, row.and_then(|row| decode(&row)))?;
            }
            json.position += length;
            Ok(())
        })
    }

    pub fn end(mut self) -> Result<()> {
        self.skip_space()?.map_or(Ok(()), |_| Err(malformed("there is more text after its end")))
    }

    fn sequence(
        &mut self,
        open: u8,
        close: u8,
        mut element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if self.peek()? != close {
            element(self)?;
            while self.peek()? == b',' {
                self.position += 1;
                element(self)?;
            }
        }
        self.expect(close)
    }

    fn expect(&mut self, wanted: u8) -> Result<()> {
        let found = self.peek()?;
        if found != wanted {
            return Err(malformed(&format!(
                "expected {} and found {}",
                char::from(wanted),
                found.escape_ascii()
            )));
        }
        self.position += 1;
        Ok(())
    }

    /// The length of the next value, all of which is then in the window.
    fn measure(&mut self) -> Result<usize> {
        self.peek()?;
        loop {
            let ahead = self.ahead(MAX_VALUE_BYTES);
            let mut values = serde_json::Deserializer::from_slice(ahead).into_iter::<IgnoredAny>();
            match values.next() {
                Some(Ok(_)) => return Ok(values.byte_offset()),
                Some(Err(error)) if !error.is_eof() => return Err(malformed(&reason(&error))),
                _ if ahead.len() == MAX_VALUE_BYTES => {
                    return Err(Error::BadFeed(format!("one value is longer than {MAX_VALUE_BYTES} bytes")));
                }
                _ if self.exhausted => return Err(cut_short()),
                _ => self.refill()?,
            }
        }
    }

    fn skip_space(&mut self) -> Result<Option<u8>> {
        loop {
            let ahead = self.ahead(usize::MAX);
            let spaces = ahead.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count();
            let (next, left) = (ahead.get(spaces).copied(), ahead.len() - spaces);
            self.position = self.window.len() - left;
            if left >= LOOKAHEAD_BYTES || self.exhausted {
                return Ok(next);
            }
            self.refill()?;
        }
    }

    fn ahead(&self, limit: usize) -> &[u8] {
        let rest = self.window.get(self.position..).unwrap_or_default();
        rest.get(..limit).unwrap_or(rest)
    }

    fn refill(&mut self) -> Result<()> {
        self.window.drain(..self.position);
        self.position = 0;
        let added = self
            .input
            .by_ref()
            .take(REFILL_BYTES)
            .read_to_end(&mut self.window)
            .map_err(Error::unreadable)?;
        self.exhausted = added == 0;
        Ok(())
    }
}

/// The error without its line and column, which count from the value and not from the file.
fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    crate::model::excerpt(message.rsplit_once(" at line ").map_or(&message, |(reason, _)| reason))
}

fn malformed(reason: &str) -> Error {
    Error::BadFeed(format!("the feed is not the JSON that was expected: {reason}"))
}

fn cut_short() -> Error {
    Error::BadFeed("the feed is cut short: its JSON never ends".into())
}
