//! What can be sold, from whom and at what price; and the listings that put it in the shop.

pub mod accounts;
pub mod browse;
pub mod explain;
mod filter;
pub mod item;
pub mod listings;
mod parts;
mod policy;
pub mod pricing;
pub mod quote;
pub mod rules;
mod search;
pub mod settings;
pub mod skus;
pub mod stock;
pub mod supply;

pub use filter::Filter;
pub use item::{ItemKey, key as item_key};
pub use policy::Policy;

#[cfg(test)]
pub mod fixtures;
