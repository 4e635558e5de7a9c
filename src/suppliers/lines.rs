//! Feeds with a row on each line and no quoting.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Heading, Sink};
use crate::model::{Error, Result, Row};

const MAX_LINE_BYTES: u64 = 64 * 1024;

pub struct Format {
    /// Unless the file has a byte-order mark.
    pub encoding: &'static Encoding,
    pub decode: fn(&str) -> Result<Row, String>,
    /// Whether a last line that has no line end looks cut short beside the line before it.
    pub looks_cut: fn(last: &str, previous: &str) -> bool,
}

impl Format {
    pub fn read(&self, input: &mut dyn BufRead, sink: &mut dyn Sink) -> Result<Heading> {
        let text =
            DecodeReaderBytesBuilder::new().encoding(Some(self.encoding)).bom_override(true).build(input);
        let mut text = BufReader::with_capacity(64 * 1024, text);
        let (mut line, mut previous) = (Vec::new(), Vec::new());
        for number in 1..=u32::MAX {
            line.clear();
            let length =
                text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(Error::unreadable)?;
            let ended = line.ends_with(b"\n");
            if length == 0 {
                break;
            } else if !ended && length as u64 == MAX_LINE_BYTES {
                return Err(Error::BadFeed(format!("line {number} is longer than {MAX_LINE_BYTES} bytes")));
            }
            let raw = line.trim_ascii();
            if raw.iter().all(|byte| matches!(byte, b',' | b';' | b'\t' | b' ' | 0x1a)) {
                continue;
            }
            if !sink.recognises(raw) {
                let text = String::from_utf8_lossy(raw);
                if !ended && (self.looks_cut)(&text, String::from_utf8_lossy(&previous).trim()) {
                    return Err(Error::BadFeed(format!(
                        "the file is cut short in the middle of line {number}"
                    )));
                }
                sink.take(number, raw, (self.decode)(&text))?;
            }
            std::mem::swap(&mut line, &mut previous);
        }
        Ok(Heading::default())
    }
}
