//! Finding a file's columns by their headers.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8};
use strum::VariantArray;

use super::numbers::DecimalMark;
use crate::model::{Error, Result, excerpt};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::Display, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Sku,
    Gtin,
    Name,
    Description,
    Brand,
    Category,
    Cost,
    Map,
    Msrp,
    Quantity,
    FflRequired,
    Pounds,
    Image,
    Location,
    Sold,
    ReorderPoint,
}

impl Column {
    /// In lower case, without spaces or punctuation, best first. A bare "Price" could be cost or retail, and is left out.
    fn usual_headers(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Sku => &[
                &["sku", "suppliersku", "vendorsku"],
                &[
                    "item#",
                    "itemno",
                    "itemnumber",
                    "itemnum",
                    "itemcode",
                    "itemid",
                    "stock#",
                    "stockno",
                    "stocknumber",
                ],
                &["part#", "partno", "partnumber", "productcode", "productid"],
                &["item"],
            ],
            Self::Gtin => &[
                &["upc", "upc#", "upcno", "upcnumber", "upccode", "upca", "upcean", "gtin"],
                &["ean", "ean13"],
                &["barcode"],
            ],
            Self::Name => &[
                &["name", "productname", "itemname", "title"],
                &["description", "itemdescription", "shortdescription"],
            ],
            Self::Description => &[&["longdescription", "productdescription"], &["description"]],
            Self::Brand => {
                &[&["brand", "brandname"], &["manufacturer", "manufacturername", "mfg", "mfr", "make"]]
            }
            Self::Category => &[&["category", "productcategory"], &["department", "dept"]],
            Self::Cost => &[&[
                "cost",
                "unitcost",
                "costeach",
                "dealerprice",
                "dealercost",
                "yourprice",
                "yourcost",
                "wholesale",
                "wholesaleprice",
                "netprice",
            ]],
            Self::Map => &[&["map", "mapprice", "retailmap", "minimumadvertisedprice"]],
            Self::Msrp => &[&["msrp", "srp"], &["listprice", "retail", "retailprice"]],
            Self::Quantity => &[
                &[
                    "available",
                    "qtyavail",
                    "qtyavailable",
                    "quantityavailable",
                    "availableqty",
                    "availablequantity",
                ],
                &[
                    "qty",
                    "quantity",
                    "onhand",
                    "qtyonhand",
                    "quantityonhand",
                    "qoh",
                    "stock",
                    "stockqty",
                    "instock",
                    "inventory",
                ],
            ],
            Self::FflRequired => {
                &[&["fflrequired", "fflreq", "fflreqd", "ffl", "fflyn", "fflitem", "requiresffl", "needsffl"]]
            }
            Self::Pounds => &[&["pounds", "weightlb", "weightlbs"]],
            Self::Image => &[
                &["imageurl", "imagelink", "imagesrc", "pictureurl", "photourl", "imageurl1", "image1url"],
                &["image", "images", "image1", "mainimage", "productimage", "picture", "photo"],
            ],
            Self::Location => {
                &[&["store", "storename", "warehouse"], &["location", "locationname", "branch"]]
            }
            Self::Sold => {
                &[&["sold", "unitssold", "qtysold", "quantitysold", "sold30days", "soldlast30days"]]
            }
            Self::ReorderPoint => &[&["reorderpoint", "reorderlevel", "reorderat", "minstock"]],
        }
    }
}

/// What the owner has said about a file that its contents cannot.
#[derive(Debug, Clone)]
pub struct Dialect {
    /// By column, the header that holds it. A blank one means that the column is to be ignored.
    headers: BTreeMap<Column, String>,
    pub(super) decimal: Option<DecimalMark>,
    /// Unless the file has a byte-order mark.
    pub(super) encoding: &'static Encoding,
    /// For rows that do not say.
    pub(super) ffl_required: Option<bool>,
    pub(super) required: Vec<Column>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            headers: BTreeMap::new(),
            decimal: None,
            encoding: UTF_8,
            ffl_required: None,
            required: Vec::new(),
        }
    }
}

impl Dialect {
    pub const SETTINGS: [&str; 4] = ["columns", "decimal", "encoding", "ffl_required"];

    pub fn new<'a>(setting: impl Fn(&str) -> Option<&'a str>) -> Result<Self> {
        fn read<T>(
            name: &str,
            text: Option<&str>,
            expected: &str,
            parse: impl Fn(&str) -> Option<T>,
        ) -> Result<Option<T>> {
            text.map(|text| {
                parse(text.trim()).ok_or_else(|| Error::Input(format!("{name}: it must be {expected}")))
            })
            .transpose()
        }
        let names: Vec<String> = Column::VARIANTS.iter().map(ToString::to_string).collect();
        let pairs = format!("pairs such as \"sku=Item,cost=Net\"; the columns are {}", names.join(", "));
        let pair = |pair: &str| {
            pair.split_once('=')
                .and_then(|(column, header)| Some((column.trim().parse().ok()?, normalised(header))))
        };
        Ok(Self {
            headers: read("columns", setting("columns"), &pairs, |text| text.split(',').map(pair).collect())?
                .unwrap_or_default(),
            decimal: read("decimal", setting("decimal"), "point or comma", |text| text.parse().ok())?,
            encoding: read("encoding", setting("encoding"), "a name such as windows-1252", |text| {
                Encoding::for_label(text.as_bytes())
            })?
            .unwrap_or(UTF_8),
            ffl_required: read("ffl_required", setting("ffl_required"), "yes or no", yes_or_no)?,
            required: Vec::new(),
        })
    }
}

/// Where each column is in a row.
#[derive(Debug, Default)]
pub struct Layout {
    pub places: BTreeMap<Column, usize>,
    pub width: usize,
    /// Why it cannot be used, although the row is a header.
    pub fault: Option<String>,
}

impl Layout {
    /// `None` unless the row is a header: one that names what an item is, and something about it.
    pub fn of(row: &[impl AsRef<str>], dialect: &Dialect) -> Option<Self> {
        let headers: Vec<String> = row.iter().map(|cell| normalised(cell.as_ref())).collect();
        let label = |place: &usize| row.get(*place).map(|cell| excerpt(cell.as_ref())).unwrap_or_default();
        let mut layout = Self { width: row.len(), ..Self::default() };
        // What the owner has mapped is taken before any usual name.
        let (mapped, usual): (Vec<Column>, Vec<Column>) =
            Column::VARIANTS.iter().partition(|column| dialect.headers.contains_key(column));
        for column in mapped.into_iter().chain(usual) {
            let named = |names: &[&str]| -> Vec<usize> {
                let is_free = |place: &usize| !layout.places.values().any(|taken| taken == place);
                headers
                    .iter()
                    .enumerate()
                    .filter(|(_, header)| names.contains(&header.as_str()))
                    .map(|(place, _)| place)
                    .filter(is_free)
                    .collect()
            };
            let places = match dialect.headers.get(&column) {
                Some(header) if header.is_empty() => continue,
                Some(header) => named(&[header]),
                None => column
                    .usual_headers()
                    .iter()
                    .map(|names| named(names))
                    .find(|places| !places.is_empty())
                    .unwrap_or_default(),
            };
            // Any of an item's pictures will do.
            if let [first, second, ..] = &places[..]
                && column != Column::Image
            {
                layout.fault = Some(format!(
                    "both \"{}\" and \"{}\" could be the {column}; say which (columns=\"{column}={}\")",
                    label(first),
                    label(second),
                    label(first)
                ));
            } else if places.is_empty()
                && (dialect.headers.contains_key(&column) || dialect.required.contains(&column))
            {
                layout.fault = Some(format!(
                    "the header has no column for the {column}; say which it is (columns=\"{column}=Header\")"
                ));
            }
            layout.places.extend(places.first().map(|place| (column, *place)));
        }
        // The owner's no is for rows that do not say, and here they may be saying yes.
        if dialect.ffl_required == Some(false)
            && !dialect.headers.contains_key(&Column::FflRequired)
            && !layout.places.contains_key(&Column::FflRequired)
            && let Some(place) = row.iter().position(|header| speaks_of_firearms(header.as_ref()))
        {
            layout.fault = Some(format!(
                "\"{0}\" may say which rows need a dealer; use that column or ignore it \
                 (columns=\"ffl_required={0}\" or \"ffl_required=\")",
                label(&place)
            ));
        }
        let has = |column| layout.places.contains_key(&column);
        ((has(Column::Sku) || has(Column::Gtin)) && layout.places.len() > 1).then_some(layout)
    }
}

fn speaks_of_firearms(header: &str) -> bool {
    let header = header.to_lowercase();
    let is_ffl = |word: &str| word.starts_with("ffl") || word.ends_with("ffl");
    header.contains("firearm") || header.split(|char: char| !char.is_alphabetic()).any(is_ffl)
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "y" | "yes" | "true" | "1" => Some(true),
        "n" | "no" | "false" | "0" => Some(false),
        _ => None,
    }
}

fn normalised(header: &str) -> String {
    let letters: String = header
        .chars()
        .filter(|char| char.is_alphanumeric() || *char == '#')
        .flat_map(char::to_lowercase)
        .collect();
    letters.trim_end_matches("usd").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(header: &str, columns: Option<&str>) -> Layout {
        let dialect = Dialect::new(|name| columns.filter(|_| name == "columns")).unwrap();
        Layout::of(&header.split(',').collect::<Vec<_>>(), &dialect).unwrap()
    }

    #[test]
    fn usual_names_map_themselves() {
        let places = layout("Item #,UPC,Description,On Hand,Dealer Price (USD),MAP,Price", None).places;
        let expected = [
            (Column::Sku, 0),
            (Column::Gtin, 1),
            (Column::Name, 2),
            (Column::Quantity, 3),
            (Column::Cost, 4),
            (Column::Map, 5),
        ];
        assert_eq!(places, expected.into());
    }

    #[test]
    fn two_costs_are_a_question_until_the_owner_answers_it() {
        assert!(
            layout("SKU,Cost,Dealer Price", None)
                .fault
                .unwrap()
                .contains("both \"Cost\" and \"Dealer Price\"")
        );
        let answered = layout("SKU,Cost,Dealer Price", Some("cost=dealer price"));
        assert_eq!((answered.fault, answered.places[&Column::Cost]), (None, 2));
    }
}
