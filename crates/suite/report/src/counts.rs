//! Counts from firmware. They are never shown as times, or ranked with them.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use blit_catalogue::facts;
use blit_measure::records::{Count, CountFile};
use blit_measure::{DEFAULT_BACKEND, PixelFormat};

use crate::table::{Cell, Sheet, Table, unique};
use crate::{Entrant, Errors, Finding, Judgement, Verdict};

/// Counts repeat exactly, so any rise is real. This leaves room for set-up code to move.
pub const COUNT_THRESHOLD_PERCENT: f64 = 2.0;

/// One row is mostly the call around it, so its count is not divided.
fn figure(count: &Count) -> f64 {
    if count.height == 1 { count.per_blit } else { count.per_pixel() }
}

pub fn count_table(file: &CountFile) -> Table {
    let backends = unique(file.counts.iter().map(|count| &*count.backend));
    let has_rival = file.counts.iter().any(|count| count.steps_off.is_some());
    let header = [&["case"], &backends[..], &["rival's steps off"][..usize::from(has_rival)]].concat();
    let title = format!(
        "Count of {} per pixel on {}, in place. A case of one row counts the whole call",
        file.unit.name(),
        file.name()
    );
    let mut table = Table::new(title, header);
    let by_case: HashMap<(String, &str), &Count> =
        file.counts.iter().map(|count| ((count.label(), &*count.backend), count)).collect();
    for label in unique(file.counts.iter().map(Count::label)) {
        let counts: Vec<Option<&Count>> =
            backends.iter().map(|&backend| by_case.get(&(label.clone(), backend)).copied()).collect();
        let mut row = vec![label.into()];
        row.extend(counts.iter().map(|count| count.map(|count| Cell::rounded(figure(count))).into()));
        let steps_off = counts.iter().flatten().find_map(|count| count.steps_off);
        row.extend(has_rival.then(|| steps_off.map(|steps| Cell::Number(steps.into(), 0)).into()));
        table.rows.push(row);
    }
    table
}

/// Which blend to use on this core, by the default backend's counts on `rgb565`.
pub fn count_verdict(file: &CountFile, errors: &Errors) -> Verdict {
    let format = PixelFormat::Rgb565.name();
    let entrant = |count: &Count| {
        let facts = facts::named(&count.kernel)?;
        let is_plain = count.format == format && count.variant.is_empty() && count.backend == DEFAULT_BACKEND;
        Some(Entrant {
            name: facts.name.into(),
            role: facts.role.filter(|_| is_plain)?,
            is_classic: facts.is_classic,
            is_ours: true,
            algorithm: if facts.reads_large_table { "small tables" } else { "" }.into(),
            cost: count.per_pixel(),
            error: errors.of_kernel(facts.name, format),
        })
    };
    let mut verdict = Verdict::of(&file.counts.iter().filter_map(entrant).collect::<Vec<_>>());
    verdict.counted = Some(file.unit.name());
    verdict
}

pub fn count_sheet(files: &[&CountFile], errors: &Errors) -> Sheet {
    let mut notes = vec!["These are counts, not times. A firmware's lookup reads small tables.".to_owned()];
    for file in files {
        let lvgl = file.lvgl.as_ref().map(|lvgl| format!(", beside {lvgl}")).unwrap_or_default();
        let verdict = count_verdict(file, errors).on_blends();
        notes.push(format!("{}, by {} with {}{lvgl}: {verdict}", file.name(), file.unit.name(), file.rustc));
    }
    Sheet::new(files.iter().map(|file| count_table(file)).collect(), notes)
}

/// Holds each count to the threshold, and other code to its error too.
pub fn judge_counts(before: &CountFile, after: &CountFile, threshold_percent: f64) -> Result<Judgement> {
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
    let mut judgement = Judgement::new(format!("with a threshold of {threshold_percent}%"));
    // Another version of LVGL, or another C compiler, makes it other code.
    let is_comparable = |count: &&Count| before.lvgl == after.lvgl || !count.backend.starts_with("lvgl");
    for old in before.counts.iter().filter(is_comparable) {
        let case = format!("{} on {}", old.label(), old.backend);
        match later.get(&(old.label(), &*old.backend)) {
            None => judgement.finding(Finding::Missing, || case),
            Some(new) if new.steps_off > old.steps_off => judgement.finding(Finding::Slower, || {
                let [was, is] = [old, new].map(|count| count.steps_off.unwrap_or(0));
                format!("{case} went from {was} to {is} steps off")
            }),
            Some(new) if new.per_blit > old.per_blit * (1.0 + threshold_percent / 100.0) => judgement
                .finding(Finding::Slower, || {
                    format!("{case} went from {:.2} to {:.2} {}", figure(old), figure(new), after.unit.name())
                }),
            Some(_) => judgement.case([]),
        }
    }
    Ok(judgement)
}
