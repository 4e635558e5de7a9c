//! The only code that knows WordPress's and WooCommerce's tables.
//!
//! WooCommerce's product data store is the specification: each write here leaves the rows that
//! `WC_Product::save()` would. Caches and hooks are left to PHP, through the outbox.

mod advertising;
mod announce;
mod attributes;
mod create;
mod existing;
pub mod facts;
mod family;
mod html;
mod menu;
mod orders;
mod parents;
mod posts;
mod product;
mod quantities;
mod shop;
mod sizes;
mod specifications;
mod terms;
pub mod thumbnails;
mod update;
mod variations;

pub use advertising::Advertising;
pub use attributes::{Attributes, Axis, Choice};
pub use create::{NewProduct, create};
pub use existing::{Existing, existing, pooled_variations, skus_in_use};
pub use family::Family;
pub use menu::{Absence, Placement, menu, placements, unlinked_twins};
pub use orders::{order, unheld_lines};
pub use parents::{listed_variations, parents_of, refresh_parents};
pub use product::{Product, Sale, lock};
pub use quantities::Quantities;
pub use shop::Shop;
pub use update::{Target, Update};
pub use variations::{Brood, NewVariation, create_variations};
