//! From a table's cells to rows, whatever kind of file held them.

use std::io::BufRead;

use encoding_rs::Encoding;
use rust_decimal::dec;

use super::{
    cells::{Cells, Form, HEADER_WITHIN, Table, unguarded},
    columns::{Column, Dialect, Layout, yes_or_no},
    numbers::{self, DecimalMark},
    unpack,
};
use crate::{
    model::{Description, Details, Error, Figures, Gtin, Money, Place, Result, Row, Sku, Traits, excerpt},
    suppliers::{
        Heading, Sink,
        fields::{self, LABEL_CHARS, NAME_CHARS, TEXT_CHARS, tidy},
    },
};

/// How many rows are read ahead to learn the file's decimal mark.
const SAMPLE_ROWS: usize = 500;

impl Form {
    /// For a file whose numbers show no mark. Where a comma is the mark, cells are separated by something else.
    fn usual_mark(self) -> Option<DecimalMark> {
        matches!(self, Self::Workbook | Self::Text { delimiter: b',' }).then_some(DecimalMark::Point)
    }
}

pub fn read(input: &mut dyn BufRead, dialect: &Dialect, sink: &mut dyn Sink) -> Result<Heading> {
    unpack::read(input, &mut Offers { dialect, sink }).map(|()| Heading::default())
}

struct Offers<'a> {
    dialect: &'a Dialect,
    sink: &'a mut dyn Sink,
}

impl Table for Offers<'_> {
    fn encoding(&self) -> &'static Encoding {
        self.dialect.encoding
    }

    fn known_columns(&self, row: &[String]) -> Option<usize> {
        Layout::of(row, self.dialect).map(|layout| layout.places.len())
    }

    fn read(&mut self, lines: &mut dyn Iterator<Item = Result<Cells>>, form: Form) -> Result<()> {
        read_rows(lines, self.dialect, form, self.sink)
    }
}

fn read_rows(
    mut lines: impl Iterator<Item = Result<Cells>>,
    dialect: &Dialect,
    form: Form,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Some((layout, header)) = find_header(&mut lines, dialect)? else { return Ok(()) };
    let sample: Vec<Cells> = lines.by_ref().take(SAMPLE_ROWS).collect::<Result<_>>()?;
    let mark = dialect.decimal.or_else(|| shown_mark(&sample, &layout).unwrap_or(form.usual_mark()));
    // A digest covers all that a row's meaning depends on, and no column that is ignored.
    let context = format!("{:?} {mark:?} {:?}", layout.places.keys(), dialect.ffl_required);
    let mut raw = Vec::new();
    for line in sample.into_iter().map(Ok).chain(lines) {
        let (number, cells) = line?;
        let record = Record { cells: &cells, layout: &layout, mark };
        if cells == header || record.is_not_an_item() {
            continue;
        }
        context.as_bytes().clone_into(&mut raw);
        for column in layout.places.keys() {
            raw.push(0);
            raw.extend(record.get(*column).as_bytes());
        }
        if form != Form::Workbook
            && let Some(fault) = record.misfit()
        {
            sink.take(number, &raw, Err(fault))?;
        } else if !sink.recognises(&raw) {
            sink.take(number, &raw, record.decode(dialect))?;
        }
    }
    Ok(())
}

/// `None` for a file with nothing in it.
fn find_header(
    lines: &mut impl Iterator<Item = Result<Cells>>,
    dialect: &Dialect,
) -> Result<Option<(Layout, Vec<String>)>> {
    let mut first = None;
    for line in lines.take(HEADER_WITHIN) {
        let (number, cells) = line?;
        match Layout::of(&cells, dialect) {
            Some(Layout { fault: Some(fault), .. }) => {
                return Err(Error::BadFeed(format!("line {number}: {fault}")));
            }
            Some(layout) => return Ok(Some((layout, cells))),
            None => first = first.or(Some(excerpt(&cells.join(", ")))),
        }
    }
    first.map_or(Ok(None), |first| {
        Err(Error::BadFeed(format!(
            "no header names a SKU or UPC column and one more that is known; the file begins \"{first}\". \
             Say which is which (columns=\"sku=Header,quantity=Header\")"
        )))
    })
}

/// `None` if no number shows a mark, and `Some(None)` if they disagree.
#[expect(clippy::option_option, reason = "no evidence is not the same as conflicting evidence")]
fn shown_mark(sample: &[Cells], layout: &Layout) -> Option<Option<DecimalMark>> {
    let numeric = [Column::Cost, Column::Map, Column::Msrp, Column::Pounds, Column::Quantity];
    let cells = sample
        .iter()
        .flat_map(|(_, cells)| numeric.iter().filter_map(|column| cells.get(*layout.places.get(column)?)));
    let mut marks = cells.filter_map(|cell| DecimalMark::shown_by(cell));
    let first = marks.next()?;
    Some(marks.all(|mark| mark == first).then_some(first))
}

fn is_total(cell: &str) -> bool {
    let words = ["total", "totals", "subtotal", "grand total"];
    words.iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

struct Record<'a> {
    cells: &'a [String],
    layout: &'a Layout,
    mark: Option<DecimalMark>,
}

impl Record<'_> {
    fn get(&self, column: Column) -> &str {
        let cell = self
            .layout
            .places
            .get(&column)
            .and_then(|place| self.cells.get(*place))
            .map_or("", |cell| cell.trim());
        unguarded(cell, matches!(column, Column::Sku | Column::Gtin))
    }

    /// A total, or a heading or note with a row to itself.
    fn is_not_an_item(&self) -> bool {
        let mut filled = self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        let first = filled.next().unwrap_or_default();
        let key = if self.layout.places.contains_key(&Column::Sku) { Column::Sku } else { Column::Gtin };
        // A total may have summed the barcodes too, and a product may be called "Total".
        let label = Some(self.get(key)).filter(|cell| !cell.is_empty()).unwrap_or(first);
        is_total(label)
            || is_total(self.get(Column::Location))
            || (filled.next().is_none() && first.contains(' '))
    }

    /// In text, a stray separator moves every later cell into the wrong column.
    fn misfit(&self) -> Option<String> {
        let (found, width) = (self.cells.len(), self.layout.width);
        let is_long = self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        let figures = [Column::Cost, Column::Quantity].map(|column| self.layout.places.get(&column));
        let is_short = figures.into_iter().flatten().any(|place| *place >= found);
        (is_long || is_short).then(|| format!("the row has {found} cells, and the header {width}"))
    }

    fn decode(&self, dialect: &Dialect) -> Result<Row, String> {
        let is_garbled =
            |column: &&Column| **column != Column::Image && self.get(**column).contains('\u{fffd}');
        if let Some(column) = self.layout.places.keys().find(is_garbled) {
            return Err(format!(
                "{column}: it is not {} text; save the file as CSV UTF-8, or set encoding",
                dialect.encoding.name()
            ));
        }
        let gtin = self.gtin()?;
        let location = tidy(self.get(Column::Location), LABEL_CHARS);
        if location.is_empty() && self.layout.places.contains_key(&Column::Location) {
            return Err("the location is blank".into());
        }
        Ok(Row {
            sku: self.sku(gtin)?,
            figures: Figures {
                cost: self.money(Column::Cost)?,
                map: self.money(Column::Map)?.and_then(Money::nonzero),
                quantity: self.count(Column::Quantity)?,
                ..Figures::default()
            },
            place: Place {
                location,
                sold: self.count(Column::Sold)?,
                reorder_point: self.count(Column::ReorderPoint)?,
            },
            description: Some(self.describe(gtin, dialect)?),
        })
    }

    fn describe(&self, gtin: Option<Gtin>, dialect: &Dialect) -> Result<Description, String> {
        let ffl_required = match self.get(Column::FflRequired) {
            "" => dialect.ffl_required,
            text => Some(
                yes_or_no(text)
                    .ok_or_else(|| format!("ffl_required: \"{}\" is not yes or no", excerpt(text)))?,
            ),
        };
        let pounds = numbers::plain("", self.get(Column::Pounds), self.mark).ok();
        Ok(Description {
            part: None,
            gtin,
            name: tidy(self.get(Column::Name), NAME_CHARS),
            brand: tidy(self.get(Column::Brand), LABEL_CHARS),
            category: tidy(self.get(Column::Category), LABEL_CHARS),
            traits: Traits { ffl_required, drop_ships: true, ..Traits::default() },
            details: Details {
                text: tidy(self.get(Column::Description), TEXT_CHARS),
                image: self.image().unwrap_or_default(),
                msrp: self.money(Column::Msrp).ok().flatten().and_then(Money::nonzero),
                ounces: pounds.and_then(|pounds| fields::measure(&pounds)).map(|pounds| pounds * dec!(16)),
                ..Details::default()
            },
        })
    }

    /// The first address, where a cell lists several. An address may itself hold a comma.
    fn image(&self) -> Option<String> {
        let cell = self.get(Column::Image);
        let is_separator = |char: char| char.is_whitespace() || ",;|".contains(char);
        let mut starts = cell.match_indices("http").filter_map(|(at, _)| cell.get(..at));
        let first = starts.find(|before| before.ends_with(is_separator)).unwrap_or(cell);
        fields::web_address(first.trim_end_matches(is_separator))
    }

    /// A till's report may have no number but the barcode.
    fn sku(&self, gtin: Option<Gtin>) -> Result<Sku, String> {
        if !self.layout.places.contains_key(&Column::Sku) {
            return Sku::parse(&gtin.map_or_else(|| self.get(Column::Gtin).into(), Gtin::printed));
        }
        fields::check_not_rounded("SKU", self.get(Column::Sku))?;
        Sku::parse(self.get(Column::Sku))
    }

    /// A spreadsheet takes a barcode for a number: it drops the leading zeros, and may add `.0` or grouping.
    fn gtin(&self) -> Result<Option<Gtin>, String> {
        let text = self.get(Column::Gtin);
        fields::check_not_rounded("UPC", text)?;
        let whole = [".0", ".00", ",0", ",00"]
            .iter()
            .find_map(|zeros| text.strip_suffix(zeros))
            .unwrap_or(text)
            .replace(|char: char| char.is_whitespace() || ",.'’".contains(char), "");
        // `7.98682E+11` saved again as a number. One in ten passes the check digit, and would join unlike items.
        if whole
            .parse::<u64>()
            .is_ok_and(|number| number >= 10_u64.pow(10) && number.is_multiple_of(1_000_000))
        {
            return Err(format!(
                "UPC: a spreadsheet seems to have rounded it to \"{whole}\"; use the original file"
            ));
        }
        Ok(Gtin::parse(&if whole.len() == 10 { format!("00{whole}") } else { whole }))
    }

    fn money(&self, column: Column) -> Result<Option<Money>, String> {
        let label = column.to_string();
        fields::money(&label, &numbers::plain(&label, self.get(column), self.mark)?)
    }

    fn count(&self, column: Column) -> Result<Option<u32>, String> {
        let label = column.to_string();
        fields::quantity(&numbers::count(&label, self.get(column), self.mark)?)
            .map_err(|reason| reason.replacen("quantity", &label, 1))
    }
}
