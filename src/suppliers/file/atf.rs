//! ATF's monthly list of federal firearms licensees, as text, CSV or xlsx.

use std::io::BufRead;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{
    Dialect,
    cells::{Cells, Form, HEADER_WITHIN, Table, unguarded},
    unpack,
};
use crate::{
    model::{Address, Error, Licence, Result, excerpt},
    suppliers::fields::{LABEL_CHARS, tidy},
};

const WIDTH: usize = 17;

/// The columns that are read, each with its usual place. The postal address is not: nothing may be sent there.
const COLUMNS: [(&str, usize); 13] = [
    ("LIC_REGN", 0),
    ("LIC_DIST", 1),
    ("LIC_CNTY", 2),
    ("LIC_TYPE", 3),
    ("LIC_XPRDTE", 4),
    ("LIC_SEQN", 5),
    ("LICENSE_NAME", 6),
    ("BUSINESS_NAME", 7),
    ("PREMISE_STREET", 8),
    ("PREMISE_CITY", 9),
    ("PREMISE_STATE", 10),
    ("PREMISE_ZIP_CODE", 11),
    ("VOICE_PHONE", 16),
];

/// A licence and its premises, where `name` is the holder and `company` the trade name. Or why a row is neither.
type Entry = Result<(Licence, Address), String>;

impl Dialect {
    /// Gives `take` each row of ATF's list, with its line number.
    pub fn read_licensees(input: &mut dyn BufRead, take: impl FnMut(u32, Entry) -> Result<()>) -> Result<()> {
        unpack::read(input, &mut List(take))
    }
}

struct List<F>(F);

impl<F: FnMut(u32, Entry) -> Result<()>> Table for List<F> {
    /// It loses no byte, so [`text`] can still read a cell as UTF-8.
    fn encoding(&self) -> &'static Encoding {
        WINDOWS_1252
    }

    /// The text edition quotes nothing, and a trade name may begin with a quotation mark.
    fn is_quoted(&self, delimiter: u8) -> bool {
        matches!(delimiter, b',' | b';')
    }

    fn known_columns(&self, row: &[String]) -> Option<usize> {
        Layout::of(row).map(|_| COLUMNS.len())
    }

    fn read(&mut self, lines: &mut dyn Iterator<Item = Result<Cells>>, form: Form) -> Result<()> {
        let Some((layout, first)) = find_start(lines)? else { return Ok(()) };
        let header = layout.is_named.then(|| first.1.clone());
        let (mut narrowest, mut cut_at) = (layout.width, None);
        for line in std::iter::once(Ok(first)).chain(lines) {
            let (number, cells) = line?;
            if Some(&cells) != header.as_ref() {
                cut_at = layout.looks_cut(&cells, narrowest).then_some(number);
                narrowest = narrowest.min(cells.len());
                self.0(number, layout.decode(&cells, form))?;
            }
        }
        cut_at.filter(|_| form != Form::Workbook).map_or(Ok(()), |number| {
            Err(Error::BadFeed(format!("the file is cut short in the middle of line {number}")))
        })
    }
}

/// `None` for a file with nothing in it.
fn find_start(lines: &mut dyn Iterator<Item = Result<Cells>>) -> Result<Option<(Layout, Cells)>> {
    let mut first = None;
    for line in lines.take(HEADER_WITHIN) {
        let (number, cells) = line?;
        if let Some(layout) = Layout::of(&cells) {
            return Ok(Some((layout, (number, cells))));
        }
        first = first.or(Some(excerpt(&cells.join(", "))));
    }
    first.map_or(Ok(None), |first| {
        Err(Error::BadFeed(format!(
            "this is not ATF's list of licensees, whose {WIDTH} columns run from LIC_REGN to VOICE_PHONE; \
             the file begins \"{first}\""
        )))
    })
}

struct Layout {
    places: [Option<usize>; COLUMNS.len()],
    width: usize,
    is_named: bool,
}

impl Layout {
    /// From a header or, since ATF has changed its headers before, from a licensee in the usual places.
    fn of(row: &[String]) -> Option<Self> {
        let plain = |header: &str| {
            let letters = header.to_uppercase().replace(|char: char| !char.is_ascii_alphabetic(), "");
            letters.replace("PREMISE", "PREM").replace("ZIPCODE", "ZIP")
        };
        let headers: Vec<String> = row.iter().map(|cell| plain(cell)).collect();
        let named = COLUMNS.map(|(name, _)| headers.iter().position(|header| *header == plain(name)));
        let mut layout =
            Self { places: COLUMNS.map(|(_, place)| Some(place)), width: WIDTH, is_named: false };
        if named.iter().flatten().count() <= COLUMNS.len() / 2 {
            return layout.decode(row, Form::Workbook).is_ok().then_some(layout);
        }
        // A column that has lost its name is in its usual place, if the others are in theirs.
        if named.iter().zip(layout.places).any(|(named, usual)| named.is_some() && *named != usual) {
            layout.places = named;
        }
        let width = headers.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1);
        let width = layout.places.iter().flatten().fold(width, |width, place| width.max(place + 1));
        Some(Self { width: width.min(row.len()), is_named: true, ..layout })
    }

    /// Whether a last row stops before its last cell, or part of the way through the phone number there.
    fn looks_cut(&self, cells: &[String], narrowest: usize) -> bool {
        let ends_in_phone =
            self.places.last().copied().flatten().is_some_and(|place| place + 1 == cells.len());
        let is_part = |phone: &str| phone.len() < 10 && phone.parse::<u32>().is_ok_and(|number| number > 0);
        cells.len() < narrowest || (ends_in_phone && cells.last().is_some_and(|phone| is_part(&code(phone))))
    }

    fn decode(&self, cells: &[String], form: Form) -> Entry {
        // In text, a stray separator moves every later cell into the wrong column.
        if form != Form::Workbook && cells.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            return Err(format!("the row has {} cells, and the header {}", cells.len(), self.width));
        }
        let [region, district, county, kind, term, sequence, holder, trade, street, city, state, zip, phone] =
            self.places.map(|place| place.and_then(|place| cells.get(place)).map_or("", String::as_str));
        let segments = [(region, 1), (district, 2), (county, 3), (kind, 2), (term, 2), (sequence, 5)];
        let number = segments.map(|(cell, width)| padded(code(cell), width));
        let fits = number.iter().zip(segments).all(|(segment, (_, width))| segment.len() == width);
        let licence = Licence::parse(&number.concat()).filter(|_| fits).ok_or_else(|| {
            format!("\"{}\" is not a licence number", excerpt(&segments.map(|(cell, _)| cell).join("-")))
        })?;
        let digits = code(zip);
        let width = if digits.len() > 6 { 9 } else { 5 };
        let mut premises = Address {
            name: text(holder),
            company: text(trade),
            line1: text(street),
            city: text(city),
            state: text(state),
            zip: padded(digits, width),
            phone: code(phone),
            ..Address::default()
        };
        premises.phone = premises.phone_digits().filter(|digits| digits.len() <= 11).unwrap_or_default();
        (premises.zip, _) =
            premises.zip_parts().ok_or_else(|| format!("\"{}\" is not a ZIP code", excerpt(zip)))?;
        if premises.name.is_empty() && premises.company.is_empty() {
            return Err("the licensee has no name".into());
        }
        if premises.line1.is_empty() || premises.city.is_empty() {
            return Err("the premises have no street or no city".into());
        }
        Ok((licence, premises))
    }
}

/// A spreadsheet takes a code for a number, and may add `.0` or grouping.
fn code(cell: &str) -> String {
    let cell = unguarded(unquoted(cell), true);
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    // The plus sign stays, so that a number rounded to `3.7E+08` is refused.
    whole.chars().filter(|char| char.is_alphanumeric() || *char == '+').collect()
}

/// Puts back the leading zeros that a spreadsheet drops.
fn padded(code: String, width: usize) -> String {
    if code.is_empty() || code.len() >= width { code } else { format!("{code:0>width$}") }
}

/// The list comes in UTF-8 or Windows-1252, and says which only sometimes.
fn text(cell: &str) -> String {
    let inner = unquoted(cell);
    let text = if inner.len() < cell.trim().len() { &inner.replace("\"\"", "\"") } else { inner };
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
    tidy(unguarded(str::from_utf8(&bytes).ok().filter(|_| !is_lossy).unwrap_or(text), false), LABEL_CHARS)
}

/// A spreadsheet that saves the text edition quotes some of its cells.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inner.filter(|inner| !inner.replace("\"\"", "").contains('"')).unwrap_or(cell)
}
