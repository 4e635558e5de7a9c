//! An xlsx workbook, a cell at a time.

use std::{
    fs::File,
    io::{self, BufReader, Read},
};

use calamine::{Cell, DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use quick_xml::events::Event;

use super::{
    allowance::Allowance,
    cells::{Cells, Form, HEADER_WITHIN, MAX_COLUMNS, MAX_ROW_BYTES, Table},
};
use crate::model::{Error, Result, excerpt};

/// All of a workbook but its sheets is read into memory.
const MAX_PART_BYTES: u64 = 48 << 20;

/// Beyond the 32,767 characters that Excel allows, however they are escaped.
const MAX_CELL_BYTES: u64 = 512 * 1024;

/// A few bytes of a sheet can stand for a shared text of any length.
const MAX_TEXT_BYTES: u64 = 1 << 30;

const MAX_DEPTH: u32 = 32;
const MAX_SHEETS: usize = 256;

type Workbook<'f> = Xlsx<BufReader<&'f File>>;

/// The size that a zip states may be false, so each part is measured before the workbook is opened.
pub fn check_part(name: &str, part: impl Read) -> Result<()> {
    let is_xml = name.rsplit_once('.').is_some_and(|(_, ending)| ending == "xml");
    if is_xml && name.starts_with("xl/worksheets/") && !name.ends_with("sharedstrings.xml") {
        return check_sheet(part);
    }
    let size = Allowance::new(MAX_PART_BYTES, |bytes| {
        format!("a part of the workbook unpacks to over {} MB; save it as CSV", bytes >> 20)
    });
    io::copy(&mut size.over(part), &mut io::sink()).map(drop).map_err(Error::unreadable)
}

/// A sheet streams, but its reader holds a whole cell, and the name of each open element.
fn check_sheet(part: impl Read) -> Result<()> {
    let held = Allowance::new(MAX_CELL_BYTES, |bytes| format!("a cell is longer than {bytes} bytes"));
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(held.over(part)));
    let (mut buffer, mut depth, mut cell_depth) = (Vec::new(), 0, None);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                return Err(Error::unreadable(format_args!("a sheet is nested more than {MAX_DEPTH} deep")));
            }
            Ok(Event::Start(tag)) => {
                cell_depth = cell_depth.or((tag.local_name().as_ref() == "c").then_some(depth));
                depth += 1;
            }
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                cell_depth.take_if(|opened| *opened == depth);
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(quick_xml::Error::Io(error)) => return Err(Error::unreadable(error)),
            Err(error) => return Err(damaged(error)),
        }
        if cell_depth.is_none() {
            held.renew();
        }
    }
}

/// Reads the one visible sheet that has a header. A cover sheet is passed over.
pub fn read(file: &File, table: &mut dyn Table) -> Result<()> {
    let mut workbook = Workbook::new(BufReader::new(file)).map_err(damaged)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(Error::BadFeed(format!("the workbook has more than {MAX_SHEETS} sheets")));
    }
    let mut has_header = |name: &&String| {
        lines(&mut workbook, name).is_ok_and(|lines| {
            lines
                .take(HEADER_WITHIN)
                .map_while(Result::ok)
                .any(|(_, cells)| table.known_columns(&cells).is_some())
        })
    };
    let with_header: Vec<&String> = names.iter().filter(|name| has_header(name)).collect();
    if let [first, second, ..] = with_header[..] {
        let (first, second) = (excerpt(first), excerpt(second));
        return Err(Error::BadFeed(format!(
            "the sheets \"{first}\" and \"{second}\" both hold items; keep them on one sheet"
        )));
    }
    let Some(name) = with_header.first().copied().or(names.first()) else { return Ok(()) };
    table.read(&mut lines(&mut workbook, name)?, Form::Workbook)
}

fn lines<'a, 'f>(
    workbook: &'a mut Workbook<'f>,
    sheet: &str,
) -> Result<impl Iterator<Item = Result<Cells>> + use<'a, 'f>> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let of_row = Allowance::new(MAX_ROW_BYTES, |bytes| format!("a row is longer than {bytes} bytes"));
    let of_sheet = Allowance::new(MAX_TEXT_BYTES, |bytes| format!("the cells hold over {} MB", bytes >> 20));
    let has_content = |cell: &Result<Cell<DataRef>, XlsxError>| {
        !cell.as_ref().is_ok_and(|cell| matches!(cell.get_value(), DataRef::Empty))
    };
    let mut cells =
        std::iter::from_fn(move || reader.next_cell().transpose()).fuse().filter(has_content).peekable();
    Ok(std::iter::from_fn(move || {
        let first = match cells.next()? {
            Ok(cell) => cell,
            Err(error) => return Some(Err(damaged(error))),
        };
        let (row, _) = first.get_position();
        let rest = std::iter::from_fn(|| {
            cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.get_position().0 == row))?.ok()
        });
        let (number, mut texts) = (row.saturating_add(1), Vec::new());
        of_row.renew();
        for cell in [first].into_iter().chain(rest) {
            let column = cell.get_position().1 as usize;
            if (texts.len()..MAX_COLUMNS).contains(&column) {
                let text = text(cell.get_value());
                if let Err(error) = of_row.spend(text.len()).and_then(|()| of_sheet.spend(text.len())) {
                    return Some(Err(Error::BadFeed(format!("line {number}: {error}"))));
                }
                texts.resize(column, String::new());
                texts.push(text);
            }
        }
        Some(Ok((number, texts)))
    }))
}

/// A library's error may quote any amount of the file.
fn damaged(error: impl std::fmt::Display) -> Error {
    Error::BadFeed(format!("the workbook is damaged: {}", excerpt(&error.to_string())))
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Int(number) => number.to_string(),
        // A workbook keeps 15 digits, so a longer number has lost its end.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        // Four places drop the float's error, and cannot be taken for a group of thousands.
        DataRef::Float(number) if format!("{number:.4}").ends_with(".0000") => format!("{number:.0}"),
        DataRef::Float(number) => format!("{number:.4}"),
        DataRef::Error(error) => error.to_string(),
        // No column that we read is a date, so a spreadsheet has ruined this cell. No SKU or number can hold this.
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => "<a date>".into(),
    }
}
