//! Who may receive regulated goods, and where any goods may go. `judge.rs` is the specification.

mod cart;
pub mod copies;
pub mod dealers;
pub mod fallback;
mod goods;
mod judge;
pub mod licensee;
mod place;
mod problems;
mod reason;
pub mod regulated;
pub mod rules;
pub mod search;
pub mod settings;
mod subject;

pub use cart::{Cart, check_cart, judge_cart};
pub use goods::Handling;
pub use judge::{LineVerdict, Verdict};
pub use problems::problems;
pub use reason::Reason;

#[cfg(test)]
mod tests;
