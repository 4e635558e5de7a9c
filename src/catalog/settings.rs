//! Settings that apply to the whole shop.

use std::num::NonZeroU16;

use rust_decimal::dec;
use serde::{Deserialize, Serialize};

use super::listings::inbox;
use crate::{
    db::Db,
    model::{
        Error, Money, Options, Percent, Result, Seconds,
        time::{DAY, MINUTE},
    },
};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub card_fee_percent: Percent,
    pub card_fee_fixed: Money,
    /// Minutes that a supplier may take to get an accepted order into its figures.
    pub hold_margin: u32,
    /// A checkout asks the supplier when it would leave fewer units than this,
    pub live_check_below: u32,
    /// or when the figure may be older than this many minutes.
    pub live_check_age: u32,
    /// The days that a store's "units sold" covers, and the days that its stock should last.
    pub sales_days: NonZeroU16,
    pub cover_days: u16,
    pub audit_days: NonZeroU16,
    /// What it takes a person to look an order up, and what an hour of theirs costs.
    pub lookup_minutes: u16,
    pub staff_rate: Money,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            card_fee_percent: Percent(dec!(2.9)),
            card_fee_fixed: Money::new(dec!(0.30)),
            hold_margin: 30,
            live_check_below: 3,
            live_check_age: 120,
            sales_days: NonZeroU16::new(30).unwrap_or(NonZeroU16::MAX),
            cover_days: 14,
            audit_days: NonZeroU16::new(90).unwrap_or(NonZeroU16::MAX),
            lookup_minutes: 3,
            staff_rate: Money::new(dec!(20)),
        }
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

    pub fn card_fee(&self, price: Money) -> Money {
        (Money::new(price.amount() * self.card_fee_percent.fraction()) + self.card_fee_fixed).rounded_up(2)
    }

    pub fn audit_retention(&self) -> Seconds {
        Seconds::from(self.audit_days.get()) * DAY
    }

    pub fn sales_period(&self) -> Seconds {
        Seconds::from(self.sales_days.get()) * DAY
    }

    pub fn margin(&self) -> Seconds {
        Seconds::from(self.hold_margin) * MINUTE
    }
}
