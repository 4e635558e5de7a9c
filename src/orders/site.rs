//! A copy of the site, such as staging, must order nothing and write to no one.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::silence::Silence;
use crate::{
    db::Db,
    model::{Address, Result},
    storefront::Shop,
};

/// What only WordPress's running code knows.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    /// The `home` option, which `wp-config.php` can override.
    address: Option<String>,
    environment: String,
    pub paid_statuses: Vec<String>,
    /// For suppliers that keep no address of the owner's.
    pub store: Address,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            address: None,
            environment: "production".into(),
            paid_statuses: vec!["processing".into()],
            store: Address::default(),
        }
    }
}

impl Site {
    /// The first site to ask is the original.
    pub async fn is_copy(&self, db: &mut Db) -> Result<bool> {
        let Some(identity) = self.identity(db).await? else { return Ok(false) };
        match db.recall::<Vec<u8>>("site").await? {
            Some(original) => Ok(original != identity),
            None => db.remember("site", &identity).await.map(|()| false),
        }
    }

    /// The owner's word that this is now the live site.
    pub async fn make_original(&self, db: &mut Db) -> Result<()> {
        if self.is_copy(db).await? {
            Silence::doubt_everything(db).await?;
            let identity = self.identity(db).await?;
            db.remember("site", &identity).await?;
        }
        Ok(())
    }

    /// A digest, which a search-and-replace of the address cannot turn into the copy's.
    async fn identity(&self, db: &mut Db) -> Result<Option<Vec<u8>>> {
        let address = match &self.address {
            Some(address) => Some(address.clone()),
            None => Shop::find(db).await?.map(|shop| shop.address().to_owned()),
        };
        Ok(address.map(|address| {
            let address = address.to_lowercase();
            let place = address.split_once("://").map_or(address.as_str(), |(_, place)| place);
            let place = place.trim_start_matches("www.").trim_end_matches('/');
            Sha256::digest(format!("{place} {}", self.environment)).to_vec()
        }))
    }
}
