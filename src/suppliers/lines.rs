//! Feeds with a row on each line and no quoting.

use std::io::{BufRead, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Heading, Sink};
use crate::model::{Error, Result, Row};

const MAX_LINE_BYTES: usize = 64 * 1024;
const REFILL_BYTES: u64 = 64 * 1024;
const START_BYTES: u64 = 4096;

pub struct Format {
    /// Unless the file has a byte-order mark.
    pub encoding: &'static Encoding,
    pub decode: fn(&str) -> Result<Row, String>,
    /// Whether a last line that has no line end looks cut short beside the line before it.
    pub looks_cut: fn(last: &str, previous: &str) -> bool,
}

impl Format {
    pub fn read(&self, input: &mut dyn BufRead, sink: &mut dyn Sink) -> Result<Heading> {
        each(input, self.encoding, self.looks_cut, |number, raw| {
            if sink.recognises(raw) {
                return Ok(());
            }
            sink.take(number, raw, (self.decode)(&String::from_utf8_lossy(raw)))
        })?;
        Ok(Heading::default())
    }
}

/// Visits each line that is not blank, trimmed and in UTF-8.
pub fn each(
    input: &mut dyn BufRead,
    encoding: &'static Encoding,
    looks_cut: fn(&str, &str) -> bool,
    mut visit: impl FnMut(u32, &[u8]) -> Result<()>,
) -> Result<()> {
    let mut offer = |number, line: &[u8]| {
        check_length(number, line)?;
        let raw = line.trim_ascii();
        if is_blank(raw) { Ok(()) } else { visit(number, raw) }
    };
    let mut input = with_whole_start(input)?;
    check_is_data(input.fill_buf().map_err(Error::unreadable)?)?;
    let mut text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build_with_buffer(input, vec![0; MAX_LINE_BYTES])
        .map_err(Error::unreadable)?;
    let mut window = Vec::with_capacity(2 * MAX_LINE_BYTES);
    let (mut number, mut previous, mut after_cr) = (0_u32, Vec::new(), false);
    while text.by_ref().take(REFILL_BYTES).read_to_end(&mut window).map_err(Error::unreadable)? > 0 {
        let (mut start, mut last) = (0, &[][..]);
        for end in memchr::memchr2_iter(b'\n', b'\r', &window) {
            let Some((line_end, line)) = window.get(start..=end).and_then(<[u8]>::split_last) else {
                break;
            };
            start = end + 1;
            let ends_crlf = after_cr && line.is_empty() && *line_end == b'\n';
            after_cr = *line_end == b'\r';
            if !ends_crlf {
                number = number.saturating_add(1);
                offer(number, line)?;
                last = if is_blank(line) { last } else { line };
            }
        }
        if !last.is_empty() {
            last.clone_into(&mut previous);
        }
        window.drain(..start);
        check_length(number.saturating_add(1), &window)?;
    }
    let number = number.saturating_add(1);
    let [last, previous] = [&window, &previous].map(|line| String::from_utf8_lossy(line.trim_ascii()));
    if !is_blank(&window) && looks_cut(&last, &previous) {
        return Err(Error::BadFeed(format!("the file is cut short in the middle of line {number}")));
    }
    offer(number, &window)
}

/// The same bytes, of which the first `fill_buf` shows enough to tell what they are, however few came at first.
pub fn with_whole_start(input: &mut dyn BufRead) -> Result<impl BufRead> {
    let mut start = Vec::new();
    input.take(START_BYTES).read_to_end(&mut start).map_err(Error::unreadable)?;
    Ok(Cursor::new(start).chain(input))
}

/// Judges a feed's first bytes.
pub fn check_is_data(start: &[u8]) -> Result<()> {
    let fault = match start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start() {
        [b'<', ..] => "the feed is an HTML page, not data",
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => "the feed is a zip, gzip or spreadsheet file, not text",
        _ => return Ok(()),
    };
    Err(Error::BadFeed(fault.into()))
}

/// A spreadsheet saves an empty row as its separators, and DOS ends a file with Ctrl-Z.
fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b',' | b';' | b'\t' | b' ' | 0x1a))
}

fn check_length(number: u32, line: &[u8]) -> Result<()> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Error::BadFeed(format!("line {number} is longer than {MAX_LINE_BYTES} bytes")));
    }
    Ok(())
}
