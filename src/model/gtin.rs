use std::fmt;

use serde::{Serialize, Serializer};

/// A barcode number with a correct check digit. UPC, EAN and GTIN-14 spellings compare equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gtin(u64);

impl Gtin {
    /// Eleven digits are a UPC that lost its leading zero.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().bytes().filter(|byte| !matches!(byte, b'-' | b' '));
        if !matches!(digits.clone().count(), 8 | 11..=14) || !digits.clone().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        let digits = digits.map(|byte| u64::from(byte - b'0'));
        let checksum: u64 = digits.clone().rev().zip([1, 3].into_iter().cycle()).map(|(d, w)| d * w).sum();
        let number = digits.fold(0, |number, digit| number * 10 + digit);
        (number != 0 && checksum.is_multiple_of(10)).then_some(Self(number))
    }

    /// The number as printed under the barcode: 12 digits for a UPC, more where it needs them.
    pub fn printed(self) -> String {
        format!("{:012}", self.0)
    }
}

impl fmt::Display for Gtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:014}", self.0)
    }
}

impl Serialize for Gtin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_upc_is_one_gtin() {
        for text in ["012345678905", "12345678905", "0012345678905", "00012345678905", " 0-12345-67890-5 "] {
            let gtin = Gtin::parse(text).unwrap();
            assert_eq!(gtin.to_string(), "00012345678905");
            assert_eq!(gtin.printed(), "012345678905");
        }
    }

    #[test]
    fn what_is_not_a_barcode_has_no_gtin() {
        for text in ["", "012345678906", "000000000000", "7.98682E+11", "123", "000012345678905", "N/A"] {
            assert_eq!(Gtin::parse(text), None, "{text}");
        }
    }
}
