//! Reading orders, from whichever of its two storages WooCommerce is using.

use mysql_async::prelude::FromRow;

use super::Shop;
use crate::{
    db::Db,
    model::{ProductId, Result, UnixTime},
};

/// An open order's line for a listed product, which has no hold.
#[derive(FromRow)]
pub struct UnheldLine {
    pub order_id: u64,
    pub line_id: u64,
    pub product_id: ProductId,
    pub modified_at: UnixTime,
    pub quantity: u32,
    /// The units that WooCommerce has taken out of stock for it.
    pub taken: u32,
}

impl Shop {
    /// Orders and refunds as a table with the same columns in either storage.
    pub fn orders_table(&self) -> &'static str {
        if self.has_order_tables() {
            "(SELECT id, type, status, parent_order_id AS parent, date_created_gmt AS created, date_updated_gmt AS modified
              FROM {wp:wc_orders})"
        } else {
            "(SELECT ID AS id, post_type AS type, post_status AS status, post_parent AS parent,
                     post_date_gmt AS created, post_modified_gmt AS modified
              FROM {wp:posts})"
        }
    }

    fn has_order_tables(&self) -> bool {
        self.option("woocommerce_custom_orders_table_enabled") == "yes"
    }
}

/// Looks at orders changed after `since` that were placed after their product was listed.
pub async fn unheld_lines(db: &mut Db, shop: &Shop, since: UnixTime) -> Result<Vec<UnheldLine>> {
    let select = format!(
        "SELECT sale.id AS order_id, line.order_item_id AS line_id, listing.product_id,
                TIMESTAMPDIFF(SECOND, '1970-01-01', sale.modified) AS modified_at,
                {quantity} AS quantity, {taken} AS taken
         FROM {orders} AS sale
         STRAIGHT_JOIN {{wp:woocommerce_order_items}} AS line ON line.order_id = sale.id
         LEFT JOIN {{holds}} AS hold ON hold.line_id = line.order_item_id
         STRAIGHT_JOIN {{listings}} AS listing ON listing.product_id = {product}
         WHERE sale.type = 'shop_order' AND sale.status IN ('wc-processing', 'wc-on-hold')
             AND sale.modified > '1970-01-01' + INTERVAL ? SECOND
             AND line.order_item_type = 'line_item' AND hold.line_id IS NULL
             AND sale.created >= '1970-01-01' + INTERVAL listing.listed_at SECOND",
        orders = shop.orders_table(),
        product = line_count("_product_id"),
        quantity = line_count("_qty"),
        taken = line_count("_reduced_stock"),
    );
    db.rows(&select, &[&since]).await
}

/// A whole number from the meta of `line`, without its sign; 0 if it has none.
fn line_count(key: &str) -> String {
    format!("CAST(CEIL(ABS(COALESCE({} + 0, 0))) AS UNSIGNED)", line_meta(key))
}

fn line_meta(key: &str) -> String {
    format!(
        "(SELECT meta_value FROM {{wp:woocommerce_order_itemmeta}}
          WHERE order_item_id = line.order_item_id AND CAST(meta_key AS BINARY) = '{key}' LIMIT 1)"
    )
}
