//! The values that options take.

use anyhow::{Context, Result};
pub use blit_picture_tool::values::{Size, size};

pub fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .context("expected a percentage of 0 or more")
}

pub fn megahertz(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|mhz| (0.001..=100_000.0).contains(mhz))
        .context("expected a clock from 0.001 to 100000 MHz")
}
