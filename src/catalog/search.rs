//! What the owner types to find an item.

use super::item::{Item, Offer};
use crate::{
    db::{Param, Writer},
    model::{Error, Gtin, Result},
};

const MAX_CHARS: usize = 100;

/// It finds a barcode's item, or an offer with every word somewhere in its name, brand or SKU.
pub struct Search {
    gtin: Option<String>,
    words: Vec<String>,
}

impl Search {
    pub fn new(text: &str) -> Result<Self> {
        if text.chars().count() > MAX_CHARS {
            return Err(Error::Input(format!("search: give at most {MAX_CHARS} characters")));
        }
        let words = text.split_whitespace().map(str::to_lowercase).collect();
        Ok(Self { gtin: Gtin::parse(text).map(|gtin| gtin.to_string()), words })
    }

    pub fn finds(&self, item: &Item) -> bool {
        let has_words = |offer: &Offer| {
            let text = format!("{} {} {}", offer.name, offer.brand, offer.sku).to_lowercase();
            self.words.iter().all(|word| text.contains(word))
        };
        self.gtin.as_ref() == Some(&item.key) || item.offers.iter().any(has_words)
    }
}

/// As a condition on `{offers}`. Comparing bytes is several times faster than comparing by the collation.
impl Param for Search {
    fn write(&self, out: &mut Writer) {
        out.verbatim("item <=> ");
        self.gtin.write(out);
        out.verbatim(" OR TRUE");
        for word in &self.words {
            out.verbatim(" AND INSTR(CAST(LOWER(CONCAT(name, ' ', brand, ' ', CONVERT(sku USING utf8mb4) COLLATE utf8mb4_unicode_ci)) AS BINARY), ");
            word.write(out);
            out.verbatim(")");
        }
    }
}
