//! The log of every call to a supplier, and its reports.

mod journal;
pub mod log;
pub mod report;

pub use journal::{Call, Journal, Outcome, Purpose};
