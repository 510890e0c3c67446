//! Puts the prices into the count file that the firmware printed.

use anyhow::{Result, ensure};
use blit_measure::records::{Chip, Count, CountFile};

use crate::cores::Core;
use crate::execution::Price;

/// The model and the firmware's counter may differ by the counter's own step.
const MOST_DISAGREEMENT: f64 = 0.01;

/// There is a price for each count, or for each part of a trace's count.
pub fn with_cycles(text: &str, core: &Core, prices: &[Price]) -> Result<String> {
    let mut file: CountFile = serde_json::from_str(text)?;
    let mut counts = std::mem::take(&mut file.counts);
    let samples = |count: &Count| count.parts.len().max(1);
    let (wanted, mut prices) = (counts.iter().map(samples).sum::<usize>(), prices);
    ensure!(wanted == prices.len(), "{wanted} samples have {} prices", prices.len());
    let mut lines = Vec::new();
    for count in &mut counts {
        let own = prices.split_off(..samples(count)).unwrap_or_default();
        count
            .parts
            .iter_mut()
            .zip(own)
            .for_each(|(part, price)| part.modelled_cycles = Some(price.cycles as f64));
        let sum = |of: fn(&Price) -> u64| own.iter().map(of).sum();
        let price =
            Price { instructions: sum(|price| price.instructions), cycles: sum(|price| price.cycles) };
        ensure!(
            (price.instructions as f64 / count.per_blit - 1.0).abs() < MOST_DISAGREEMENT,
            "the instructions of {} on {} are not as many as the firmware counted",
            count.label(),
            count.backend
        );
        count.modelled_cycles = Some(price.cycles as f64);
        lines.push(serde_json::to_string(count)?);
    }
    file.chip = Some(Chip { name: core.chip.0.into(), mhz: core.chip.1 });
    // A count to a line, as the firmware prints them, so that a diff shows which have changed.
    Ok(format!("{}\n {}\n]}}\n", serde_json::to_string(&file)?.trim_end_matches("]}"), lines.join("\n,")))
}
