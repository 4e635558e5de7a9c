//! Where a supplier keeps a picture.

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::fields::web_address;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picture {
    /// WordPress fetches it, and refuses an address inside the shop's own network.
    Url(String),
    /// A path on the supplier's server, which only its connector can fetch.
    File(String),
}

impl Picture {
    pub(super) fn at(address: &str) -> Option<Self> {
        web_address(address).map(Self::Url)
    }

    /// The file's own name, without its folder.
    pub fn name(&self) -> String {
        let (Self::Url(source) | Self::File(source)) = self;
        let name = source.split(['?', '#']).next().and_then(|path| path.rsplit('/').next());
        percent_decode_str(name.unwrap_or_default()).decode_utf8_lossy().into()
    }
}
