//! Stock that the online menu leaves out, what the owner's stores should reorder, and a supplier's full list.

pub mod full_list;
pub mod locations;
pub mod lookup;
mod placement;
mod queue;
pub mod reorder;
mod stocked;
pub mod sweep;
