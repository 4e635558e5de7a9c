use serde::Serialize;

use super::excerpt;

/// A supplier's own number for an item. Case matters: `ab` and `AB` are two offers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sku(String);

impl Sku {
    const MAX_BYTES: usize = 64;

    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            Err("the SKU is blank".into())
        } else if text.len() > Self::MAX_BYTES {
            Err(format!("the SKU \"{}\" is longer than {} bytes", excerpt(text), Self::MAX_BYTES))
        } else if text.chars().any(|char| char.is_control() || matches!(char, '<' | '>' | '"' | '\u{fffd}')) {
            Err(format!("the SKU \"{}\" holds a character that no SKU has", excerpt(text)))
        } else {
            Ok(Self(text.to_owned()))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
