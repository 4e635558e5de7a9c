//! Reading orders, from whichever of its two storages WooCommerce is using.

use std::collections::HashMap;

use mysql_async::prelude::FromRow;
use rust_decimal::Decimal;

use super::Shop;
use crate::{
    db::Db,
    model::{Address, Money, Order, OrderLine, OrderStatus, ProductId, Result, UnixTime},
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
            "(SELECT id, type, status, parent_order_id AS parent,
                     date_created_gmt AS created, date_updated_gmt AS modified
              FROM {wp:wc_orders})"
        } else {
            "(SELECT ID AS id, post_type AS type, post_status AS status, post_parent AS parent,
                     post_date_gmt AS created, post_modified_gmt AS modified
              FROM {wp:posts})"
        }
    }

    /// A value that changes when the order `sale` does. A line is added or removed under the old date, and the
    /// older storage saves a new address under it too.
    pub fn order_stamp(&self) -> String {
        let addresses = if self.has_order_tables() {
            "NULL"
        } else {
            "(SELECT SUM(CRC32(meta_value)) FROM {wp:postmeta} FORCE INDEX (post_id)
              WHERE post_id = sale.id AND meta_key IN ('_billing_address_index', '_shipping_address_index'))"
        };
        format!(
            "CONCAT_WS(' ', COALESCE(sale.status, ''), COALESCE(sale.modified, ''), COALESCE({addresses}, 0)
                 + (SELECT SUM(order_item_id) FROM {{wp:woocommerce_order_items}} WHERE order_id = sale.id))"
        )
    }

    fn has_order_tables(&self) -> bool {
        self.option("woocommerce_custom_orders_table_enabled") == "yes"
    }
}

/// The order meta that names the dealer who receives its firearms.
const DEALER_KEY: &str = "_supplyline_dealer";
const AGE_KEY: &str = "_supplyline_age";

#[derive(FromRow)]
struct LineRow {
    id: u64,
    order_id: u64,
    name: String,
    is_shipping: bool,
    method: Option<String>,
    product_id: ProductId,
    refunded_id: u64,
    quantity: u32,
    total: Option<String>,
    is_virtual: Option<bool>,
}

/// The order as it stands, with its stamp. One that was deleted reads as cancelled.
///
/// An order changed just now could change again within the second, so it gets a stamp that matches nothing.
pub async fn order(db: &mut Db, shop: &Shop, id: u64, paid_statuses: &[String]) -> Result<(Order, String)> {
    let select = format!(
        "SELECT id, status, COALESCE(TIMESTAMPDIFF(SECOND, '1970-01-01', created), 0),
                IF(ABS(TIMESTAMPDIFF(SECOND, '1970-01-01', modified) - ?) < 2, '', {})
         FROM {} AS sale
         WHERE (id = ? AND type = 'shop_order') OR (parent = ? AND type = 'shop_order_refund')",
        shop.order_stamp(),
        shop.orders_table()
    );
    let rows: Vec<(u64, String, UnixTime, String)> = db.rows(&select, &[&db.now(), &id, &id]).await?;
    let Some((_, status, created_at, stamp)) = rows.iter().find(|(row, ..)| *row == id).cloned() else {
        return Ok((Order { id, status: OrderStatus::Cancelled, ..Order::default() }, " ".into()));
    };
    let status = match status.trim_start_matches("wc-") {
        "completed" => OrderStatus::Completed,
        "cancelled" | "refunded" | "failed" | "trash" => OrderStatus::Cancelled,
        other if paid_statuses.iter().any(|paid| paid == other) => OrderStatus::Paid,
        _ => OrderStatus::Unpaid,
    };
    let ids: Vec<u64> = rows.iter().map(|(id, ..)| *id).collect();
    let lines = line_rows(db, &ids).await?;
    let names_units = |refund: &u64| lines.iter().any(|line| line.order_id == *refund && line.quantity > 0);
    let own = || lines.iter().filter(|line| line.order_id == id);
    let fields = fields(db, shop, id).await?;
    let is_collected =
        |line: &LineRow| matches!(line.method.as_deref(), Some("local_pickup" | "pickup_location"));
    let has_package = |collected| own().any(|line| line.is_shipping && is_collected(line) == collected);
    let order = Order {
        id,
        status,
        created_at,
        paid_at: fields.get("_date_paid").and_then(|time| time.parse().ok()),
        address: address(&fields),
        pickup: has_package(true) && !has_package(false),
        part_pickup: has_package(true) && has_package(false),
        dealer: fields.get(DEALER_KEY).cloned().unwrap_or_default(),
        age: fields.get(AGE_KEY).and_then(|age| age.parse().ok()),
        restocks: None,
        has_loose_refund: ids.iter().any(|refund| *refund != id && !names_units(refund)),
        lines: own().filter(|line| !line.is_shipping).map(|line| order_line(line, &lines)).collect(),
    };
    Ok((order, stamp))
}

async fn line_rows(db: &mut Db, orders: &[u64]) -> Result<Vec<LineRow>> {
    let select = format!(
        "SELECT line.order_item_id AS id, line.order_id, order_item_name AS name,
                order_item_type = 'shipping' AS is_shipping, {method} AS method, {product} AS product_id,
                {refunded} AS refunded_id, {quantity} AS quantity, {total} AS total,
                (SELECT `virtual` FROM {{wp:wc_product_meta_lookup}} AS lookup
                 WHERE lookup.product_id = {product}) AS is_virtual
         FROM {{wp:woocommerce_order_items}} AS line
         WHERE line.order_id IN (?) AND order_item_type IN ('line_item', 'shipping')
         ORDER BY line.order_item_id",
        method = line_meta("method_id"),
        product = line_product(),
        refunded = line_number("_refunded_item_id"),
        quantity = line_count("_qty"),
        total = line_meta("_line_total"),
    );
    db.rows(&select, &[&orders]).await
}

fn order_line(line: &LineRow, all: &[LineRow]) -> OrderLine {
    let refunded =
        all.iter().filter(|other| other.refunded_id == line.id).map(|refund| refund.quantity).sum();
    let total: Money = line.total.as_ref().and_then(|total| total.parse().ok()).unwrap_or_default();
    OrderLine {
        id: line.id,
        product_id: line.product_id,
        name: line.name.clone(),
        quantity: line.quantity.saturating_sub(refunded),
        price: Money::new(total.amount() / Decimal::from(line.quantity.max(1))),
        is_virtual: line.is_virtual == Some(true),
        ..OrderLine::default()
    }
}

/// The addresses, the dealer, the age and the time of payment, under the meta keys of the older storage.
async fn fields(db: &mut Db, shop: &Shop, id: u64) -> Result<HashMap<String, String>> {
    const PARTS: [&str; 10] = [
        "first_name",
        "last_name",
        "company",
        "address_1",
        "address_2",
        "city",
        "state",
        "postcode",
        "country",
        "phone",
    ];
    let select = if shop.has_order_tables() {
        let part = |part| {
            format!(
                "SELECT CONCAT('_', address_type, '_{part}'), {part}
                 FROM {{wp:wc_order_addresses}} WHERE order_id = {id}"
            )
        };
        let dealer = format!(
            "SELECT meta_key, meta_value FROM {{wp:wc_orders_meta}}
             WHERE order_id = {id} AND meta_key IN ('{DEALER_KEY}', '{AGE_KEY}')"
        );
        let paid = format!(
            "SELECT '_date_paid', TIMESTAMPDIFF(SECOND, '1970-01-01', date_paid_gmt)
             FROM {{wp:wc_order_operational_data}} WHERE order_id = {id}"
        );
        [&PARTS.map(part)[..], &[dealer, paid]].concat().join(" UNION ALL ")
    } else {
        format!("SELECT meta_key, meta_value FROM {{wp:postmeta}} WHERE post_id = {id} ORDER BY meta_id DESC")
    };
    let rows: Vec<(Option<String>, Option<String>)> = db.rows(&select, &[]).await?;
    Ok(rows.into_iter().filter_map(|(key, value)| key.zip(value)).collect())
}

fn address(fields: &HashMap<String, String>) -> Address {
    let get =
        |kind: &str, part: &str| fields.get(&format!("_{kind}_{part}")).map_or("", |value| value.trim());
    let kind = if get("shipping", "address_1").is_empty() { "billing" } else { "shipping" };
    // WooCommerce's forms store an ampersand as an entity.
    let part = |part| get(kind, part).replace("&amp;", "&");
    Address {
        name: format!("{} {}", part("first_name"), part("last_name")).trim().into(),
        company: part("company"),
        line1: part("address_1"),
        line2: part("address_2"),
        city: part("city"),
        state: part("state"),
        zip: part("postcode"),
        country: part("country"),
        phone: Some(part("phone"))
            .filter(|phone| !phone.is_empty())
            .unwrap_or_else(|| get("billing", "phone").into()),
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
        product = line_product(),
        quantity = line_count("_qty"),
        taken = line_count("_reduced_stock"),
    );
    db.rows(&select, &[&since]).await
}

fn line_product() -> String {
    format!("COALESCE(NULLIF({}, 0), {})", line_number("_variation_id"), line_number("_product_id"))
}

/// Capped, so that one absurd quantity cannot make a query over every order unreadable.
fn line_count(key: &str) -> String {
    format!("LEAST({}, 1000000)", line_number(key))
}

/// A whole number from the meta of `line`, without its sign; 0 if it has none.
fn line_number(key: &str) -> String {
    format!("CAST(CEIL(ABS(COALESCE({} + 0, 0))) AS UNSIGNED)", line_meta(key))
}

fn line_meta(key: &str) -> String {
    format!(
        "(SELECT meta_value FROM {{wp:woocommerce_order_itemmeta}}
          WHERE order_item_id = line.order_item_id AND CAST(meta_key AS BINARY) = '{key}' LIMIT 1)"
    )
}
