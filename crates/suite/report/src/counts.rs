//! The tables of a count file.

use std::collections::HashMap;

use blit_catalogue::facts;
use blit_judge::{CostUnit, Errors, unique};
use blit_measure::DEFAULT_BACKEND;
use blit_measure::content::Content;
use blit_measure::records::{Count, CountFile, HOOKED, LVGL};

use crate::table::{Cell, Sheet, Table};

/// Other code's error on the one scale, or else how far it was from the library's result.
fn error_of_rival(count: &Count) -> Option<String> {
    count
        .error
        .map(|error| format!("error {error:.2}"))
        .or_else(|| Some(format!("within {} of the reference", count.steps_off?)))
}

/// For each unit that the file has, one table for each pixel and one for each call on one row.
pub fn count_tables(file: &CountFile) -> Vec<Table> {
    let of_kernels = || file.counts.iter().filter(|count| !count.is_trace());
    let backends = unique(of_kernels().map(|count| &*count.backend));
    let found: HashMap<(String, &str), &Count> =
        file.counts.iter().map(|count| ((count.label(), &*count.backend), count)).collect();
    let table = |unit: CostUnit, total: fn(&Count) -> Option<f64>, is_one_row: bool| {
        let of_what = if is_one_row { "call on one row" } else { "pixel" };
        let title = format!("Count of {} for each {of_what} on {}, in place", unit.name(), file.name());
        let mut table = Table::new(title, [&["case"], &backends[..], &["other code"]].concat());
        let cases = of_kernels().filter(|count| (count.height == 1) == is_one_row && total(count).is_some());
        for label in unique(cases.map(Count::label)) {
            let counts: Vec<Option<&Count>> =
                backends.iter().map(|&backend| found.get(&(label.clone(), backend)).copied()).collect();
            let figure = |count: &Option<&Count>| {
                count.and_then(|count| Some(Cell::rounded(count.per_pixel_or_row(total(count)?)))).into()
            };
            let rivals = counts.iter().flatten().filter(|count| !count.is_hooked());
            let errors: Vec<String> = rivals
                .filter_map(|count| Some(format!("{}: {}", count.backend, error_of_rival(count)?)))
                .collect();
            let errors = (!errors.is_empty()).then(|| errors.join(", ")).into();
            table
                .rows
                .push([label.into()].into_iter().chain(counts.iter().map(figure)).chain([errors]).collect());
        }
        table.without_empty_columns()
    };
    let cycles = [false, true]
        .map(|is_one_row| table(CostUnit::ModelledCycles, |count| count.modelled_cycles, is_one_row));
    let counted = [false, true]
        .map(|is_one_row| table(CostUnit::Counted(file.unit), |count| Some(count.per_blit), is_one_row));
    cycles.into_iter().chain(counted).filter(|table| !table.rows.is_empty()).collect()
}

/// Where a user's own blend stands among the techniques and LVGL's, by cost and with its error.
fn rankings(file: &CountFile, errors: &Errors) -> Vec<String> {
    let is_on_strip = |count: &&Count| count.height > 1 && count.content == Content::Noise.name();
    let is_users = |count: &&Count| count.steps_off.is_some() && !count.backend.starts_with(LVGL);
    let ranking = |own: &Count| {
        let is_fade = |count: &Count| Some(facts::named(&count.kernel)?.role?.is_fade());
        let is_alike = |other: &&Count| {
            let is_same_job = other.label() == own.label();
            let is_technique = is_fade(own).is_some() && is_fade(other) == is_fade(own);
            let is_plain = other.format == own.format && other.variant.is_empty();
            match other.steps_off {
                Some(_) => is_same_job && !other.is_hooked(),
                None => other.backend == DEFAULT_BACKEND && (is_same_job || is_technique && is_plain),
            }
        };
        let mut alike: Vec<&Count> = file.counts.iter().filter(is_on_strip).filter(is_alike).collect();
        alike.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let entry = |count: &&Count| {
            let own_error =
                || errors.of_kernel(&count.kernel, &count.format).map(|error| format!("error {error:.2}"));
            let name = if count.steps_off.is_some() { &count.backend } else { &count.kernel };
            let error = error_of_rival(count).or_else(own_error).unwrap_or("the reference".into());
            format!("{name} {} ({error})", Cell::rounded(count.cost() / count.pixels()))
        };
        let entries: Vec<String> = alike.iter().map(entry).collect();
        format!(
            "On {}, {} by {} a pixel: {}.",
            file.name(),
            own.id(),
            CostUnit::of_counts(file).name(),
            entries.join(", ")
        )
    };
    file.counts.iter().filter(is_on_strip).filter(is_users).map(ranking).collect()
}

/// Every count of these files.
pub fn count_sheet(files: &[CountFile], errors: &Errors) -> Sheet {
    let mut notes = vec!["These are counts, not times.".to_owned()];
    notes.extend(
        files
            .iter()
            .any(CountFile::is_modelled)
            .then(|| "Modelled cycles come from a core's published timings, with no wait states.".into()),
    );
    for file in files {
        let lvgl = file.lvgl.as_ref().map(|lvgl| format!(", beside {lvgl}")).unwrap_or_default();
        notes.push(format!("{} was built with {}{lvgl}.", file.name(), file.rustc));
        notes.extend(rankings(file, errors));
    }
    let has_hook = files.iter().flat_map(|file| &file.counts).any(Count::is_hooked);
    notes.extend(
        has_hook.then(|| format!("{LVGL}{HOOKED} is LVGL's blender with this library hooked into it.")),
    );
    let mut sheet = Sheet::new(files.iter().flat_map(count_tables).collect(), notes);
    files.iter().for_each(|file| sheet.append(crate::counted_trace_sheet(file)));
    sheet
}
