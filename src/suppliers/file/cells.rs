//! What the readers of text and of workbooks hand on, and what they ask of the table that takes it.

use encoding_rs::Encoding;

use crate::model::Result;

/// How far down a header is looked for, under titles and notes.
pub const HEADER_WITHIN: usize = 50;

/// No stock file is wider, and a stray cell far to the right must not widen every row.
pub const MAX_COLUMNS: usize = 512;

pub const MAX_ROW_BYTES: u64 = 128 * 1024;

/// A line number, and that line's cells.
pub type Cells = (u32, Vec<String>);

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text { delimiter: u8 },
    Workbook,
}

pub trait Table {
    /// For text that has no byte-order mark.
    fn encoding(&self) -> &'static Encoding;

    /// Whether a quotation mark opens a cell in text with this delimiter.
    fn is_quoted(&self, _delimiter: u8) -> bool {
        true
    }

    /// `None` unless the table could begin with this row. It settles the delimiter, and the sheet.
    fn known_columns(&self, row: &[String]) -> Option<usize>;

    fn read(&mut self, lines: &mut dyn Iterator<Item = Result<Cells>>, form: Form) -> Result<()>;
}

/// Without the `="…"`, or a code's apostrophe, that keeps a spreadsheet from changing it.
pub fn unguarded(cell: &str, is_code: bool) -> &str {
    let guarded = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"'));
    guarded.or_else(|| cell.strip_prefix('\'').filter(|_| is_code)).unwrap_or(cell)
}
