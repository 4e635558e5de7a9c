//! Moments are whole seconds on the database's clock, which every web server shares.

use std::time::{Duration, Instant};

pub type UnixTime = i64;
pub type Seconds = i64;

pub const MINUTE: Seconds = 60;
pub const HOUR: Seconds = 60 * MINUTE;
pub const DAY: Seconds = 24 * HOUR;

/// When a call must be back in PHP.
#[derive(Debug, Clone, Copy)]
pub struct Deadline {
    at: Instant,
    budget: Duration,
}

impl Deadline {
    pub fn after(budget: Duration) -> Self {
        Self { at: Instant::now() + budget, budget }
    }

    pub fn remaining(self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    pub fn is_half_spent(self) -> bool {
        self.remaining() < self.budget / 2
    }

    /// An earlier deadline that leaves the rest of the time to later stages.
    pub fn share(self, fraction: f64) -> Self {
        Self::after(self.remaining().mul_f64(fraction))
    }

    /// Whether a step as long as the one begun at `last_step` would still end in time.
    pub fn fits_another(self, last_step: Instant) -> bool {
        self.remaining() > last_step.elapsed().mul_f64(1.5)
    }
}
