use std::fmt;

/// The number of a federal firearms licence, such as `1-62-037-01-8K-00042`. Only its form is checked.
#[derive(Debug, Clone, PartialEq)]
pub struct Licence(String);

impl Licence {
    pub fn parse(text: &str) -> Option<Self> {
        let number = text.replace(['-', ' '], "").to_uppercase();
        let fits = |(place, byte): (usize, u8)| match place {
            // The month in which it expires.
            9 => matches!(byte, b'A'..=b'H' | b'J'..=b'M'),
            _ => byte.is_ascii_digit(),
        };
        (number.len() == 15 && number.bytes().enumerate().all(fits)).then_some(Self(number))
    }

    pub fn undashed(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Licence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let segments =
            [0..1, 1..3, 3..6, 6..8, 8..10, 10..15].map(|range| self.0.get(range).unwrap_or_default());
        f.write_str(&segments.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_with_or_without_dashes() {
        assert_eq!(Licence::parse("162037018k00042").unwrap().to_string(), "1-62-037-01-8K-00042");
        for text in ["", "1-62-037-01-8I-00042", "1-62-037-01-88-00042", "16200042"] {
            assert_eq!(Licence::parse(text), None, "{text}");
        }
    }
}
