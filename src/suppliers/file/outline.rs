//! A file's headers and first rows, and what was made of them, whether or not a sync would take it.

use std::{collections::BTreeMap, fs::File, io::BufReader, path::Path};

use encoding_rs::Encoding;
use serde::Serialize;

use super::{
    cells::{Cells, Form, HEADER_WITHIN, Table},
    columns::{Column, Dialect, Layout},
    unpack,
};
use crate::model::{Error, Result, excerpt};

const SAMPLE_ROWS: usize = 5;

#[derive(Default, Serialize)]
pub struct Outline {
    headers: Vec<String>,
    /// By field, the header that it is read from.
    columns: BTreeMap<String, String>,
    sample: Vec<Vec<String>>,
}

struct Reader<'a> {
    dialect: &'a Dialect,
    outline: Outline,
}

impl Dialect {
    pub fn outline(&self, path: &Path) -> Result<Outline> {
        let mut input = BufReader::new(File::open(path).map_err(|error| Error::unopenable(path, &error))?);
        let mut reader = Reader { dialect: self, outline: Outline::default() };
        unpack::read(&mut input, &mut reader).map(|()| reader.outline)
    }
}

impl Table for Reader<'_> {
    fn encoding(&self) -> &'static Encoding {
        self.dialect.encoding
    }

    /// Where no header is known, the delimiter is the one that makes the most cells.
    fn known_columns(&self, row: &[String]) -> Option<usize> {
        let known = Layout::of(row, self.dialect).map(|layout| layout.places.len() * 1000);
        known.or((row.len() > 1).then_some(row.len()))
    }

    fn read(&mut self, lines: &mut dyn Iterator<Item = Result<Cells>>, _: Form) -> Result<()> {
        let rows: Vec<Vec<String>> =
            lines.take(HEADER_WITHIN + SAMPLE_ROWS).map(|line| Ok(line?.1)).collect::<Result<_>>()?;
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let widest = rows.iter().map(filled).max().unwrap_or(0);
        let header = rows.iter().position(|row| Layout::of(row, self.dialect).is_some());
        let header = header.or_else(|| rows.iter().position(|row| filled(row) == widest));
        let mut rows = rows.into_iter().skip(header.unwrap_or(0));
        let headers = rows.next().unwrap_or_default();
        let places = Layout::of(&headers, self.dialect).unwrap_or_default().places;
        let named =
            |(column, place): (&Column, &usize)| Some((column.to_string(), headers.get(*place)?.clone()));
        self.outline = Outline {
            columns: places.iter().filter_map(named).collect(),
            sample: rows
                .take(SAMPLE_ROWS)
                .map(|row| row.iter().map(|cell| excerpt(cell)).collect())
                .collect(),
            headers,
        };
        Ok(())
    }
}
