//! Supplyline keeps a WooCommerce store in step with its distributors.
//!
//! Each module uses only those below it in this list.

mod php;

mod gaps;

mod orders;

mod sync;

mod compliance;

mod catalog;

mod storefront;

mod suppliers;

mod transport;

mod audit;

mod db;

mod model;

#[cfg(test)]
mod fuzz;
