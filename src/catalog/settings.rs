//! Settings that apply to the whole shop.

use rust_decimal::dec;
use serde::{Deserialize, Serialize};

use super::listings::inbox;
use crate::{
    db::Db,
    model::{Error, Money, Options, Percent, Result, Seconds, time::MINUTE},
};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub card_fee_percent: Percent,
    pub card_fee_fixed: Money,
    /// Minutes that a supplier may take to get an accepted order into its figures.
    pub hold_margin: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { card_fee_percent: Percent(dec!(2.9)), card_fee_fixed: Money::new(dec!(0.30)), hold_margin: 30 }
    }
}

impl Settings {
    pub async fn load(db: &mut Db) -> Result<Self> {
        Ok(db.recall("shop").await?.unwrap_or_default())
    }

    pub async fn update(db: &mut Db, options: Options) -> Result<Self> {
        let settings = options.applied_to(&Self::load(db).await?)?;
        if settings.card_fee_percent > Percent(dec!(50)) {
            return Err(Error::Input("card_fee_percent: a card fee is at most 50 percent".into()));
        }
        db.transaction(async |db| {
            db.remember("shop", &settings).await?;
            inbox::mark_everything(db).await
        })
        .await?;
        Ok(settings)
    }

    pub fn margin(&self) -> Seconds {
        Seconds::from(self.hold_margin) * MINUTE
    }
}
