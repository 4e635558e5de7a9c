//! CSV that a spreadsheet cannot mistake for formulas.

use std::io::Write;

use super::{Error, Result};

pub struct Sheet<W: Write>(csv::Writer<W>);

impl<W: Write> Sheet<W> {
    pub fn new(out: W, header: &[&str]) -> Result<Self> {
        let mut sheet = Self(csv::Writer::from_writer(out));
        sheet.row(header).map(|()| sheet)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        for cell in cells {
            let cell = cell.as_ref();
            let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']);
            if is_formula { self.0.write_field(format!("'{cell}")) } else { self.0.write_field(cell) }
                .map_err(unwritable)?;
        }
        self.0.write_record(None::<&[u8]>).map_err(unwritable)
    }

    pub fn finish(self) -> Result<W> {
        self.0.into_inner().map_err(unwritable)
    }
}

pub fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("the file cannot be written: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_becomes_text() {
        let mut sheet = Sheet::new(Vec::new(), &["a", "b"]).unwrap();
        sheet.row(["=1+1", "3\", -2"]).unwrap();
        assert_eq!(sheet.finish().unwrap(), b"a,b\n'=1+1,\"3\"\", -2\"\n");
    }
}
