//! The gate on two count files.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use blit_measure::records::{Count, CountFile, HOOKED, LVGL, Unit};

use crate::{Finding, Verdict};

/// Counts repeat exactly, so any rise is real. This leaves room for set-up code to move.
pub const DEFAULT_THRESHOLD_PERCENT: f64 = 2.0;

/// Holds each count to the threshold, and other code to its error too.
pub fn judge(before: &CountFile, after: &CountFile, threshold_percent: f64) -> Result<Verdict> {
    ensure!(
        (before.name(), before.unit) == (after.name(), after.unit),
        "these are counts of different things: {} and {}",
        before.name(),
        after.name()
    );
    ensure!(
        before.rustc == after.rustc,
        "these counts are from different compilers: {} and {}",
        before.rustc,
        after.rustc
    );
    let later: HashMap<(String, &str), &Count> =
        after.counts.iter().map(|count| ((count.label(), &*count.backend), count)).collect();
    let mut verdict = Verdict::new(format!("with a threshold of {threshold_percent}%"));
    // Another version of LVGL, or another C compiler, makes it other code.
    let has_other_lvgl = before.lvgl != after.lvgl;
    for old in &before.counts {
        let case = format!("{} on {}", old.label(), old.backend);
        match later.get(&(old.label(), &*old.backend)) {
            None => verdict.finding(Finding::Missing, || case),
            Some(_) if has_other_lvgl && old.backend.starts_with(LVGL) => {}
            Some(new) => verdict.case(
                changes(old, new, after.unit, threshold_percent)
                    .map(|change| format!("Regression: {case} {change}.")),
            ),
        }
    }
    hooks_that_cost(after, threshold_percent).for_each(|fault| verdict.case([fault]));
    if has_other_lvgl && before.lvgl.is_some() && after.lvgl.is_some() {
        verdict.note("LVGL's counts are from another version or compiler, so they are not compared.".into());
    }
    Ok(verdict)
}

/// Each trace that LVGL draws more slowly with the hook than without it.
fn hooks_that_cost(file: &CountFile, threshold_percent: f64) -> impl Iterator<Item = String> {
    let traces = || file.counts.iter().filter(|count| count.is_trace());
    traces().filter(|count| count.is_hooked()).filter_map(move |hooked| {
        let name = hooked.backend.strip_suffix(HOOKED)?;
        let plain = traces().find(|count| count.backend == name && count.variant == hooked.variant)?;
        let percent = 100.0 * (hooked.cost() / plain.cost() - 1.0);
        (percent > threshold_percent)
            .then(|| format!("Regression: the hook makes {} on {name} {percent:.1}% slower.", hooked.label()))
    })
}

/// How a count has become worse. A figure that the old one has may not vanish.
fn changes(old: &Count, new: &Count, unit: Unit, threshold_percent: f64) -> impl Iterator<Item = String> {
    let limit = 1.0 + threshold_percent / 100.0;
    let each = |total: f64| old.per_pixel_or_row(total);
    // Where there are cycles, those are what a user pays, and more instructions may be fewer cycles.
    let counted = Some(each(old.per_blit)).filter(|_| old.modelled_cycles.is_none());
    let figures = [
        (unit.name(), counted, Some(each(new.per_blit)), limit),
        ("modelled cycles", old.modelled_cycles.map(each), new.modelled_cycles.map(each), limit),
        ("steps of error", old.error, new.error, 1.0),
        ("steps off the reference", old.steps_off.map(f64::from), new.steps_off.map(f64::from), 1.0),
    ];
    figures.into_iter().filter_map(|(name, was, is, limit)| match (was?, is) {
        (was, Some(is)) => (is > was * limit).then(|| format!("went from {was:.2} to {is:.2} {name}")),
        (_, None) => Some(format!("no longer has its {name}")),
    })
}
