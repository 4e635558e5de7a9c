//! The shop's settings, read from WordPress's options.

use std::collections::HashMap;

use jiff::{
    Timestamp,
    tz::{Offset, TimeZone},
};
use rust_decimal::{Decimal, dec, prelude::ToPrimitive};

use crate::{
    db::Db,
    model::{Error, Money, Result, UnixTime},
};

pub struct Shop {
    options: HashMap<String, String>,
    /// Term taxonomy ids.
    pub(super) out_of_stock_term: u64,
    pub(super) other_type_terms: Vec<u64>,
}

/// From the best to the worst.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(super) enum StockStatus {
    InStock,
    OnBackorder,
    #[default]
    OutOfStock,
}

impl StockStatus {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Shop {
    pub async fn load(db: &mut Db) -> Result<Self> {
        Self::find(db).await?.ok_or_else(not_installed)
    }

    /// From plain PHP there may be no shop.
    pub async fn find(db: &mut Db) -> Result<Option<Self>> {
        if !db.has_table("wc_product_meta_lookup").await? {
            return Ok(None);
        }
        let options = db.rows(
            "SELECT option_name, option_value
             FROM {wp:options}
             WHERE option_name IN (
                 'home', 'timezone_string', 'gmt_offset', 'default_product_cat', 'woocommerce_version',
                 'woocommerce_currency', 'woocommerce_price_num_decimals', 'woocommerce_calc_taxes',
                 'woocommerce_prices_include_tax', 'woocommerce_manage_stock', 'woocommerce_hide_out_of_stock_items',
                 'woocommerce_notify_no_stock_amount', 'woocommerce_weight_unit', 'woocommerce_dimension_unit',
                 'woocommerce_custom_orders_table_enabled')",
            &[],
        );
        let options = options.await?.into_iter().collect();
        let terms: Vec<(String, u64)> = db
            .rows(
                "SELECT slug, term_taxonomy_id
                 FROM {wp:term_taxonomy} JOIN {wp:terms} USING (term_id)
                 WHERE (taxonomy = 'product_type' AND slug <> 'simple')
                     OR (taxonomy = 'product_visibility' AND slug = 'outofstock')",
                &[],
            )
            .await?;
        let mut terms: HashMap<String, u64> = terms.into_iter().collect();
        Ok(Some(Self {
            options,
            out_of_stock_term: terms.remove("outofstock").ok_or_else(not_installed)?,
            other_type_terms: terms.into_values().collect(),
        }))
    }

    /// The setting, if any, under which supplier stock could be sold at a wrong price or sold twice.
    pub fn obstacle(&self) -> Option<&'static str> {
        if !matches!(self.option("woocommerce_currency"), "USD" | "") {
            Some("suppliers quote US dollars, and WooCommerce is set to another currency")
        } else if self.option("woocommerce_calc_taxes") == "yes"
            && self.option("woocommerce_prices_include_tax") == "yes"
        {
            Some("WooCommerce must be set to take prices exclusive of tax")
        } else if self.option("woocommerce_manage_stock") == "no" {
            Some("stock management must be turned on in WooCommerce's inventory settings")
        } else {
            None
        }
    }

    pub fn address(&self) -> &str {
        self.option("home")
    }

    /// Changes whenever a setting does that would give a listing another price or stock.
    pub fn fingerprint(&self) -> String {
        let [decimals, threshold] = ["woocommerce_price_num_decimals", "woocommerce_notify_no_stock_amount"]
            .map(|name| self.option(name));
        format!("{} {decimals} {threshold}", self.obstacle().is_some())
    }

    /// Rounded up to what the shop can show and charge.
    pub fn round(&self, price: Money) -> Money {
        price.rounded_up(self.option("woocommerce_price_num_decimals").parse().unwrap_or(2).min(2))
    }

    pub(super) fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }

    pub(super) fn stock_status(&self, stock: i64, takes_backorders: bool) -> StockStatus {
        let threshold: i64 = self.option("woocommerce_notify_no_stock_amount").parse().unwrap_or(0);
        match stock > threshold.saturating_abs() {
            true => StockStatus::InStock,
            false if takes_backorders => StockStatus::OnBackorder,
            false => StockStatus::OutOfStock,
        }
    }

    pub(super) fn shows(&self, status: StockStatus) -> bool {
        status != StockStatus::OutOfStock || self.option("woocommerce_hide_out_of_stock_items") != "yes"
    }

    pub(super) fn weight(&self, ounces: Decimal) -> Decimal {
        let per_ounce = match self.option("woocommerce_weight_unit") {
            "oz" => Decimal::ONE,
            "g" => dec!(28.349523125),
            "kg" => dec!(0.028349523125),
            _ => dec!(0.0625),
        };
        (ounces * per_ounce).round_dp(4).normalize()
    }

    pub(super) fn length(&self, inches: Decimal) -> Decimal {
        let per_inch = match self.option("woocommerce_dimension_unit") {
            "mm" => dec!(25.4),
            "cm" => dec!(2.54),
            "m" => dec!(0.0254),
            "yd" => Decimal::ONE / dec!(36),
            _ => Decimal::ONE,
        };
        (inches * per_inch).round_dp(4).normalize()
    }

    /// A moment as WordPress stores it: in the site's zone, and in GMT.
    pub(super) fn dates(&self, time: UnixTime) -> [String; 2] {
        let fixed_zone = || {
            let hours: Decimal = self.option("gmt_offset").parse().ok()?;
            Offset::from_seconds(hours.checked_mul(dec!(3600))?.to_i32()?).ok().map(TimeZone::fixed)
        };
        let zone = TimeZone::get(self.option("timezone_string")).ok().or_else(fixed_zone);
        let time = Timestamp::from_second(time).unwrap_or_default();
        [zone.unwrap_or(TimeZone::UTC), TimeZone::UTC]
            .map(|zone| zone.to_datetime(time).strftime("%F %T").to_string())
    }
}

fn not_installed() -> Error {
    Error::Input("WooCommerce is not installed in this database".into())
}
