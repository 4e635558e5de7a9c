//! An xlsx workbook, a cell at a time.

use std::{fs::File, io::BufReader};

use calamine::{Cell, DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::cells::{Cells, Form, HEADER_WITHIN, MAX_COLUMNS, Table};
use crate::model::{Error, Result};

type Workbook = Xlsx<BufReader<File>>;

/// Reads the one visible sheet that has a header. A cover sheet is passed over.
pub fn read(file: File, table: &mut dyn Table) -> Result<()> {
    let mut workbook = Workbook::new(BufReader::new(file)).map_err(Error::unreadable)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut has_header = |name: &&String| {
        lines(&mut workbook, name).is_ok_and(|lines| {
            lines.take(HEADER_WITHIN).flatten().any(|(_, cells)| table.known_columns(&cells).is_some())
        })
    };
    let with_header: Vec<&String> = names.iter().filter(|name| has_header(name)).collect();
    if let [first, second, ..] = with_header[..] {
        return Err(Error::BadFeed(format!(
            "the sheets \"{first}\" and \"{second}\" both hold items; keep them on one sheet"
        )));
    }
    let Some(name) = with_header.first().copied().or(names.first()) else { return Ok(()) };
    table.read(&mut lines(&mut workbook, name)?, Form::Workbook)
}

fn lines<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
) -> Result<impl Iterator<Item = Result<Cells>> + use<'a>> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(Error::unreadable)?;
    let has_content = |cell: &Result<Cell<DataRef>, XlsxError>| {
        !cell.as_ref().is_ok_and(|cell| matches!(cell.get_value(), DataRef::Empty))
    };
    let mut cells =
        std::iter::from_fn(move || reader.next_cell().transpose()).fuse().filter(has_content).peekable();
    Ok(std::iter::from_fn(move || {
        let first = match cells.next()? {
            Ok(cell) => cell,
            Err(error) => return Some(Err(Error::unreadable(error))),
        };
        let (row, _) = first.get_position();
        let rest = std::iter::from_fn(|| {
            cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.get_position().0 == row))?.ok()
        });
        let mut texts = Vec::new();
        for cell in [first].into_iter().chain(rest) {
            let column = cell.get_position().1 as usize;
            if (texts.len()..MAX_COLUMNS).contains(&column) {
                texts.resize(column, String::new());
                texts.push(text(cell.get_value()));
            }
        }
        Some(Ok((row.saturating_add(1), texts)))
    }))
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
