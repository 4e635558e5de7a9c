//! Tells plain text, gzip, zip and xlsx apart by their first bytes, since a name or an address may say nothing.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Seek},
};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::{allowance::Allowance, cells::Table, delimited, workbook};
use crate::{
    model::{Error, Result},
    suppliers::lines::with_whole_start,
};

/// A workbook in a zip is two.
const MAX_LAYERS: u32 = 2;

/// For all of a file's layers and parts together.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// It is held in memory. A workbook with a picture on each of 50,000 rows fits.
const MAX_INDEX_BYTES: u64 = 8 << 20;

pub fn read(input: &mut dyn BufRead, table: &mut dyn Table) -> Result<()> {
    unpack(input, table, MAX_LAYERS, &allowance())
}

fn allowance() -> Allowance {
    Allowance::new(MAX_UNPACKED_BYTES, |bytes| format!("it unpacks to over {} MB", bytes >> 20))
}

fn unpack(input: &mut dyn BufRead, table: &mut dyn Table, layers: u32, unpacked: &Allowance) -> Result<()> {
    let refuse = |reason: &str| Err(Error::BadFeed(reason.into()));
    let input = &mut with_whole_start(input)?;
    match input.fill_buf().map_err(Error::unreadable)? {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] if layers == 0 => {
            refuse("the file is packed too many times over")
        }
        [0x1f, 0x8b, ..] => unpack(
            &mut BufReader::new(unpacked.over(MultiGzDecoder::new(input))),
            table,
            layers - 1,
            unpacked,
        ),
        [b'P', b'K', 3, 4, ..] => {
            unzip(&spool(input).map_err(Error::unreadable)?, table, layers - 1, unpacked)
        }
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

fn open(file: &File) -> Result<ZipArchive<&File>> {
    let damaged = |error| Error::BadFeed(format!("the zip or xlsx file is damaged or cut short: {error}"));
    let index = Allowance::new(MAX_INDEX_BYTES, |bytes| {
        format!("it is cut short, or its list of files is longer than {} MB", bytes >> 20)
    });
    let trial = ZipArchive::new(index.over(file)).map(drop);
    index.check().map_err(Error::unreadable)?;
    trial.and_then(|()| ZipArchive::new(file)).map_err(damaged)
}

fn unzip(file: &File, table: &mut dyn Table, layers: u32, unpacked: &Allowance) -> Result<()> {
    let mut zip = open(file)?;
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(Error::unreadable)?;
        names.push((index, String::from_utf8_lossy(entry.name_raw()).to_lowercase()));
    }
    if names.iter().any(|(_, name)| name == "xl/workbook.xml") {
        for (index, name) in &names {
            let part = zip.by_index(*index).map_err(Error::unreadable)?;
            workbook::check_part(name, unpacked.over(part))?;
        }
        return workbook::read(file, table);
    }
    // macOS adds hidden twins, and people add a note.
    let is_data = |name: &str| {
        !name.ends_with('/')
            && !name.split('/').any(|part| part.starts_with(['.', '_']) || part.starts_with("readme"))
    };
    names.retain(|(_, name)| is_data(name));
    match names[..] {
        [(index, _)] => {
            let only = zip.by_index(index).map_err(Error::unreadable)?;
            unpack(&mut BufReader::new(unpacked.over(only)), table, layers, unpacked)
        }
        _ => Err(Error::BadFeed(format!(
            "the zip holds {} files; it should hold one CSV or xlsx file",
            names.len()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn parts_share_the_limit_and_fail_at_it_rather_than_seeming_to_end() {
        let (unpacked, mut buffer) = (allowance(), vec![0; 1 << 20]);
        let mut reads = std::iter::repeat_with(|| unpacked.over(io::repeat(b'\n')).read(&mut buffer));
        assert!(reads.by_ref().take(1024).all(|read| read.is_ok()));
        assert_eq!(reads.next().unwrap().unwrap_err().to_string(), "it unpacks to over 1024 MB");
    }
}
