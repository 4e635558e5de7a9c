//! The order in which a shopper expects sizes.

use rust_decimal::Decimal;

/// Sorts from the smallest to the largest within each range of sizes.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeRank(Range, Vec<Decimal>, String);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Range {
    Months,
    Toddler,
    Youth,
    Adult,
    Tall,
    /// Waists, shoes, ounces.
    Measured,
    Other,
}

impl SizeRank {
    pub fn of(label: &str) -> Self {
        const WORDS: [(&str, &str); 10] = [
            ("EXTRA", "X"),
            ("SMALL", "S"),
            ("MEDIUM", "M"),
            ("LARGE", "L"),
            ("YOUTH", "Y"),
            ("TALL", "T"),
            ("MONTHS", "M"),
            ("NEWBORN", "NB"),
            ("-", ""),
            (" ", ""),
        ];
        let label = label.to_uppercase();
        let code = WORDS.iter().fold(label.clone(), |code, (word, short)| code.replace(word, short));
        let numbers: Vec<Decimal> =
            label.split(|char: char| !char.is_ascii_digit() && char != '.').flat_map(str::parse).collect();
        let unit = code.trim_start_matches(|char: char| char.is_ascii_digit() || char == '/');
        let (range, steps) = if let Some(steps) = letters(&code) {
            (Range::Adult, steps)
        } else if let Some(steps) = code.strip_prefix('Y').and_then(letters) {
            (Range::Youth, steps)
        } else if let Some(steps) = code.strip_suffix('T').and_then(letters) {
            (Range::Tall, steps)
        } else {
            match unit {
                "NB" | "M" => (Range::Months, numbers),
                "T" => (Range::Toddler, numbers),
                _ if numbers.is_empty() => (Range::Other, numbers),
                _ => (Range::Measured, numbers),
            }
        };
        Self(range, steps, label)
    }
}

/// Steps from medium, for a size such as `2XL` or for each half of one such as `S/M`.
fn letters(code: &str) -> Option<Vec<Decimal>> {
    let step = |size: &str| {
        let (extras, direction) = match size {
            "M" | "MD" | "MED" => return Some(0),
            "SM" => ("", -1),
            "LG" => ("", 1),
            _ if size.ends_with('X') => (size, 1),
            _ => size
                .strip_suffix('S')
                .map(|rest| (rest, -1))
                .or(size.strip_suffix('L').map(|rest| (rest, 1)))?,
        };
        let count = if extras.bytes().all(|byte| byte == b'X') {
            u8::try_from(extras.len()).ok()?
        } else {
            extras.strip_suffix('X')?.parse().ok()?
        };
        Some(direction * (i32::from(count) + 1))
    };
    code.split('/').map(|size| step(size).map(Decimal::from)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_run_from_small_to_large() {
        let natural = "NB,0-3M,6M,12 Months,2T,4T,YXS,Youth Small,YL,3XS,XXS,X-Small,S,S/M,Medium,LG,L/XL,\
                       Extra Large,XXL,3X,4XL,10XL,LT,2XLT,9,9.5,10,32x30,32x32,34x30,Adjustable,OSFA";
        let mut sizes: Vec<&str> = natural.split(',').collect();
        sizes.sort_unstable();
        sizes.sort_by_key(|size| SizeRank::of(size));
        assert_eq!(sizes.join(","), natural);
    }
}
