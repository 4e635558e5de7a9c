//! The only code that knows WordPress's and WooCommerce's tables.
//!
//! WooCommerce's product data store is the specification: each write here leaves the rows that
//! `WC_Product::save()` would. Caches and hooks are left to PHP, through the outbox.

mod announce;
mod create;
mod existing;
pub mod facts;
mod html;
mod menu;
mod orders;
mod product;
mod shop;
mod terms;
mod update;

pub use create::{NewProduct, create};
pub use existing::{Existing, existing, skus_in_use};
pub use menu::{Absence, Placement, menu, placements, unlinked_twins};
pub use orders::{ORDER_STAMP, order, unheld_lines};
pub use product::{Product, Sale, lock};
pub use shop::Shop;
pub use update::{Target, Update};
