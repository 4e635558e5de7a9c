use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Address {
    pub name: String,
    pub company: String,
    pub line1: String,
    pub line2: String,
    pub city: String,
    pub state: String,
    pub zip: String,
    pub country: String,
    pub phone: String,
}

impl Address {
    /// A shop that sells to one country may not ask for it.
    pub fn is_domestic(&self) -> bool {
        matches!(self.country.as_str(), "US" | "")
    }

    /// Suppliers have no field for a company, and leaving it out could lose the parcel.
    pub fn second_line(&self) -> String {
        let parts = [self.company.trim(), self.line2.trim()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn state_code(&self) -> Option<String> {
        let state = self.state.trim();
        (state.len() == 2 && state.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .then(|| state.to_uppercase())
    }

    /// The five digits of the ZIP code, and the four that may follow.
    pub fn zip_parts(&self) -> Option<(String, String)> {
        let mut zip = self.zip.replace(['-', ' '], "");
        (matches!(zip.len(), 5 | 9) && zip.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
            let extension = zip.split_off(5);
            (zip, extension)
        })
    }

    pub fn phone_digits(&self) -> Option<String> {
        Some(self.phone.chars().filter(char::is_ascii_digit).collect::<String>())
            .filter(|digits| digits.len() >= 10)
    }
}
