//! Text with commas, semicolons, tabs or bars between its cells.

use std::{
    cell::Cell,
    io::{self, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    allowance::Allowance,
    cells::{Cells, Form, HEADER_WITHIN, MAX_COLUMNS, MAX_ROW_BYTES, Table},
};
use crate::{
    model::{Error, Result},
    suppliers::lines::check_is_data,
};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const HEAD_BYTES: u64 = 64 * 1024;

/// Blank lines and totals are not rows, and a small gzip can hold hundreds of millions.
const MAX_LINES: u64 = 10_000_000;

pub fn read(input: &mut dyn Read, table: &mut dyn Table) -> Result<()> {
    let mut text =
        DecodeReaderBytesBuilder::new().encoding(Some(table.encoding())).bom_override(true).build(input);
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(Error::unreadable)?;
    check_is_data(&head)?;
    // The delimiter is the one under which the most columns are known.
    let known_columns = |delimiter: &u8| {
        lines(head.as_slice(), *delimiter, table.is_quoted(*delimiter))
            .take(HEADER_WITHIN)
            .find_map(|line| table.known_columns(&line.ok()?.1))
    };
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(known_columns).unwrap_or(b',');

    let mut lines = lines(head.as_slice().chain(text), delimiter, table.is_quoted(delimiter));
    table.read(&mut lines, Form::Text { delimiter })
}

/// The lines that have anything on them.
fn lines(input: impl Read, delimiter: u8, is_quoted: bool) -> impl Iterator<Item = Result<Cells>> {
    let row = Allowance::new(MAX_ROW_BYTES, |bytes| {
        format!("a row is longer than {bytes} bytes, or a quotation mark is not closed")
    });
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(is_quoted)
        .has_headers(false)
        .flexible(true)
        .from_reader(row.over(Unix::new(input)));
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        loop {
            row.renew();
            match reader.read_record(&mut record) {
                Err(error) => {
                    return Some(Err(Error::BadFeed(format!("line {}: {error}", reader.position().line()))));
                }
                Ok(false) => return None,
                Ok(true) if reader.position().line() > MAX_LINES + 1 => {
                    return Some(Err(Error::BadFeed(format!("the file has more than {MAX_LINES} lines"))));
                }
                Ok(true) if record.iter().all(|cell| cell.trim_matches([' ', '\u{1a}']).is_empty()) => {}
                Ok(true) => return Some(cells(&record, reader.position().line(), delimiter)),
            }
        }
    })
}

/// `next_line` is where the reader stands after the record.
fn cells(record: &csv::StringRecord, next_line: u64, delimiter: u8) -> Result<Cells> {
    let breaks = record.as_slice().matches('\n').count() as u64;
    // A cell that runs to the end of the file has taken the record's own line end too.
    let earliest = record.position().map_or(1, csv::Position::line);
    let number = u32::try_from(next_line.saturating_sub(breaks + 1).max(earliest)).unwrap_or(u32::MAX);
    // A quotation mark that is never closed swallows the rows after it.
    let is_a_row =
        |line: &str| line.bytes().filter(|byte| *byte == delimiter).count() + 1 >= record.len().max(2);
    let is_swallowed = |cell: &str| {
        cell.lines()
            .skip(1)
            .any(|line| is_a_row(line) && !line.contains(&format!("{} ", char::from(delimiter))))
    };
    if breaks > 0 && record.iter().any(is_swallowed) {
        return Err(Error::BadFeed(format!(
            "line {number}: a quotation mark opens a cell and is not closed"
        )));
    }
    Ok((number, record.iter().take(MAX_COLUMNS).map(Into::into).collect()))
}

/// Ends every line, the last too, with one `\n`, so that lines are numbered alike however the file ends them.
struct Unix<R> {
    input: R,
    last: u8,
}

impl<R> Unix<R> {
    fn new(input: R) -> Self {
        Self { input, last: b'\n' }
    }
}

impl<R: Read> Read for Unix<R> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.input.read(buffer)?;
            if length == 0 {
                let is_ended = matches!(std::mem::replace(&mut self.last, b'\n'), b'\n' | b'\r');
                return io::Write::write(&mut buffer, if is_ended { b"" } else { b"\n" });
            }
            let bytes = Cell::from_mut(&mut *buffer).as_slice_of_cells();
            let mut out = bytes.iter();
            for byte in bytes.iter().take(length).map(Cell::get) {
                if (std::mem::replace(&mut self.last, byte), byte) != (b'\r', b'\n')
                    && let Some(slot) = out.next()
                {
                    slot.set(if byte == b'\r' { b'\n' } else { byte });
                }
            }
            if out.len() < bytes.len() {
                return Ok(bytes.len() - out.len());
            }
        }
    }
}
