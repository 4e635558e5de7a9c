//! Tells plain text, gzip, zip and xlsx apart by their first bytes, since a name or an address may say nothing.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::{cells::Table, delimited, workbook};
use crate::model::{Error, Result};

/// A workbook in a zip is two.
const MAX_LAYERS: u32 = 2;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// All of a workbook but its sheets is read into memory.
const MAX_WORKBOOK_PART_BYTES: u64 = 48 << 20;

/// Beyond the 32,767 characters that Excel allows, however they are escaped.
const MAX_CELL_BYTES: u64 = 512 * 1024;

pub fn read(input: &mut dyn BufRead, table: &mut dyn Table) -> Result<()> {
    unpack(input, table, MAX_LAYERS)
}

fn unpack(input: &mut dyn BufRead, table: &mut dyn Table, layers: u32) -> Result<()> {
    let refuse = |reason: &str| Err(Error::BadFeed(reason.into()));
    match input.fill_buf().map_err(Error::unreadable)? {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] if layers == 0 => {
            refuse("the file is packed too many times over")
        }
        [0x1f, 0x8b, ..] => unpack(&mut bounded(MultiGzDecoder::new(input)), table, layers - 1),
        [b'P', b'K', 3, 4, ..] => unzip(spool(input).map_err(Error::unreadable)?, table, layers - 1),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            refuse("the file is an old or password-protected Excel workbook; save it as xlsx or CSV")
        }
        _ => delimited::read(input, table),
    }
}

/// A zip's index is at its end. The file has no name, so it is gone once closed, even if the process is killed.
fn spool(input: &mut dyn BufRead) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(input, &mut file)?;
    file.rewind().map(|()| file)
}

fn unzip(file: File, table: &mut dyn Table, layers: u32) -> Result<()> {
    let mut zip = ZipArchive::new(file)
        .map_err(|error| Error::BadFeed(format!("the zip or xlsx file is damaged or cut short: {error}")))?;
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(Error::unreadable)?;
        names.push((index, String::from_utf8_lossy(entry.name_raw()).to_lowercase()));
    }
    if names.iter().any(|(_, name)| name == "xl/workbook.xml") {
        for (index, name) in &names {
            let part = zip.by_index(*index).map_err(Error::unreadable)?;
            if name.starts_with("xl/worksheets/") { check_sheet(part) } else { check_size(part) }?;
        }
        return workbook::read(zip.into_inner(), table);
    }
    // macOS adds hidden twins, and people add a note.
    let is_data = |name: &str| {
        !name.ends_with('/')
            && !name.split('/').any(|part| part.starts_with(['.', '_']) || part.starts_with("readme"))
    };
    names.retain(|(_, name)| is_data(name));
    match names[..] {
        [(index, _)] => unpack(&mut bounded(zip.by_index(index).map_err(Error::unreadable)?), table, layers),
        _ => Err(Error::BadFeed(format!(
            "the zip holds {} files; it should hold one CSV or xlsx file",
            names.len()
        ))),
    }
}

/// The size that a zip states may be false, so the part is measured.
fn check_size(part: impl Read) -> Result<()> {
    let size =
        io::copy(&mut part.take(MAX_WORKBOOK_PART_BYTES + 1), &mut io::sink()).map_err(Error::unreadable)?;
    if size > MAX_WORKBOOK_PART_BYTES {
        return Err(Error::BadFeed(format!(
            "a part of the workbook unpacks to over {} MB; save it as CSV",
            MAX_WORKBOOK_PART_BYTES >> 20
        )));
    }
    Ok(())
}

/// A sheet streams, but its reader holds all the text between two tags.
fn check_sheet(part: impl Read) -> Result<()> {
    let mut xml = bounded(part);
    loop {
        match xml.by_ref().take(MAX_CELL_BYTES).skip_until(b'<').map_err(Error::unreadable)? as u64 {
            0 => return Ok(()),
            MAX_CELL_BYTES => {
                return Err(Error::BadFeed(format!("a cell is longer than {MAX_CELL_BYTES} bytes")));
            }
            _ => {}
        }
    }
}

fn bounded(input: impl Read) -> impl BufRead {
    BufReader::new(Limited(input.take(MAX_UNPACKED_BYTES)))
}

/// Fails, rather than ends, at the limit.
struct Limited<R>(io::Take<R>);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            return Err(io::Error::other(format!("it unpacks to over {} MB", MAX_UNPACKED_BYTES >> 20)));
        }
        self.0.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_fails_at_the_limit_rather_than_seeming_to_end() {
        let mut endless = bounded(io::repeat(b'\n'));
        let error =
            std::iter::repeat_with(|| endless.read(&mut vec![0; 1 << 20])).take(2000).find_map(Result::err);
        assert_eq!(error.unwrap().to_string(), "it unpacks to over 1024 MB");
    }
}
