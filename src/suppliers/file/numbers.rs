//! Numbers as people write them. Only one shape is ambiguous, `1,234` or `1.234`, and it is never guessed.

use crate::model::excerpt;

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a number shows its file to use, if it shows it.
    pub fn shown_by(text: &str) -> Option<Self> {
        let digits = bare(text);
        let (whole, fraction) = digits.rsplit_once(['.', ','])?;
        let last = if digits.trim_end_matches(|char: char| char.is_ascii_digit()).ends_with('.') {
            Self::Point
        } else {
            Self::Comma
        };
        if whole.contains(last.char()) {
            return Some(last.other());
        }
        let could_be_thousands = fraction.len() == 3
            && (1..=3).contains(&whole.trim_start_matches('-').len())
            && !whole.starts_with('0');
        (!could_be_thousands && fraction.bytes().all(|byte| byte.is_ascii_digit())).then_some(last)
    }

    fn char(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// The number with a point and nothing else, or nothing where the cell says that there is none.
pub fn plain(label: &str, text: &str, file_mark: Option<DecimalMark>) -> Result<String, String> {
    let digits = bare(text);
    if ["", "-", "–", "—", "na", "n/a", "none", "null"].contains(&digits.to_lowercase().as_str()) {
        return Ok(String::new());
    }
    if !digits.contains(['.', ',']) {
        return Ok(if digits.bytes().any(|byte| byte.is_ascii_alphabetic()) { text.into() } else { digits });
    }
    let mark = DecimalMark::shown_by(text).or(file_mark).ok_or_else(|| {
        format!(
            "{label}: \"{}\" could be thousands or a decimal; set decimal to point or comma",
            excerpt(text)
        )
    })?;
    let (whole, fraction) = digits.rsplit_once(mark.char()).unwrap_or((&digits, ""));
    if whole.split(mark.other().char()).skip(1).any(|group| group.len() != 3) {
        return Err(format!("{label}: \"{}\" is not a number", excerpt(text)));
    }
    let whole = whole.replace(mark.other().char(), "");
    Ok(if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") })
}

/// As [`plain`], for a count. `100+` is at least 100, which is all that can be promised.
pub fn count(label: &str, text: &str, file_mark: Option<DecimalMark>) -> Result<String, String> {
    // Accountants write an oversold item as `(3)`.
    let is_negative = text
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'))
        .is_some_and(|units| units.parse::<u32>().is_ok());
    if is_negative || ["out of stock", "sold out"].contains(&text.to_lowercase().as_str()) {
        return Ok("0".into());
    }
    let text = text.trim_end_matches('+').trim_start_matches(['>', '≥', '=']);
    // Nothing is counted in thousandths, so only `1.000` and `1,000` can be read both ways.
    let grouping = [('.', DecimalMark::Comma), (',', DecimalMark::Point)]
        .into_iter()
        .find(|(mark, _)| text.contains(*mark) && !text.ends_with("000"));
    let number = plain(label, text, file_mark.or(grouping.map(|(_, mark)| mark)))?;
    Ok(match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole.into(),
        _ => number,
    })
}

/// Without a dollar sign, or the spaces and apostrophes that group thousands.
fn bare(text: &str) -> String {
    let text = text.trim().trim_start_matches("USD").trim_start_matches("US").trim_end_matches("USD");
    text.chars().filter(|char| !char.is_whitespace() && !matches!(char, '$' | '\'' | '’')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_shows_its_marks_needs_no_help() {
        for text in ["$1,234.50", "1.234,50", "1 234,50 $", "1234,50", "USD 1'234.50"] {
            assert_eq!(plain("cost", text, None).unwrap(), "1234.50", "{text}");
        }
        assert_eq!(plain("cost", "1,234,567", None).unwrap(), "1234567");
        assert_eq!(plain("cost", "0,125", Some(DecimalMark::Point)).unwrap(), "0.125");
        assert!(plain("cost", "12,34.50", None).is_err());
    }

    #[test]
    fn three_digits_after_a_mark_follow_the_file_or_are_refused() {
        assert_eq!(plain("cost", "1,234", Some(DecimalMark::Point)).unwrap(), "1234");
        assert_eq!(plain("cost", "1,234", Some(DecimalMark::Comma)).unwrap(), "1.234");
        assert!(plain("cost", "1,234", None).unwrap_err().contains("thousands or a decimal"));
    }

    #[test]
    fn counts() {
        for (text, read) in [
            ("100+", "100"),
            (">25", "25"),
            ("1.234", "1234"),
            ("12,00", "12"),
            ("N/A", ""),
            ("(3)", "0"),
            ("Sold out", "0"),
        ] {
            assert_eq!(count("quantity", text, None).unwrap(), read, "{text}");
        }
        assert!(count("quantity", "1.000", None).is_err());
    }
}
