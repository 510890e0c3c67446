//! The figures from the count files.

use anyhow::{Context, Result};
use blit_judge::{Panel, Replays};
use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{C_LIBRARY, Count, CountFile, HOOKED, LVGL};

use crate::markdown::{ratio, rounded, table};

/// Each core, and its name in a table's head.
const CORES: [(&str, &str); 9] = [
    ("Cortex-M0+", "M0+"),
    ("Cortex-M0+ with a slow multiply", "M0+, slow multiply"),
    ("Cortex-M4", "M4"),
    ("Cortex-M33", "M33"),
    ("RV32IMC", "RV32IMC"),
    ("RV32I", "RV32I"),
    ("Cortex-M55", "M55"),
    ("ARMv7 NEON", "ARMv7 NEON"),
    ("AArch64", "AArch64"),
];

/// Each job, and its content.
const JOBS: [(&str, &str); 13] = [
    ("lerp/rgb565", "noise"),
    ("packed/rgb565", "noise"),
    ("shift16/rgb565", "noise"),
    ("lookup/rgb565", "noise"),
    ("float/rgb565", "noise"),
    ("halve/rgb565", "noise"),
    ("dim/rgb565", "noise"),
    ("step-down/rgb565", "noise"),
    ("mask/rgb565", "noise"),
    ("mask/rgb565", "text"),
    ("over/rgb565", "noise"),
    ("over/rgb565", "discs"),
    ("rotate/rgb565", "noise"),
];
const STRIP: (u32, u32) = (160, 24);

fn file_of<'a>(counts: &'a [CountFile], core: &str) -> Result<&'a CountFile> {
    counts.iter().find(|file| file.name() == core).with_context(|| format!("{core} was not counted"))
}

fn cost_of_widgets(traces: &[Replays<'_>], backend: &str) -> Option<f64> {
    let widgets = traces.iter().filter(|trace| trace.name.starts_with("widgets"));
    let costs: Vec<f64> = widgets.map(|trace| Some(trace.by(backend)?.total)).collect::<Option<_>>()?;
    (!costs.is_empty()).then(|| costs.iter().sum::<f64>() / costs.len() as f64)
}

/// On the frames of LVGL's widgets demo, all of whose blits LVGL draws.
pub fn lead_on_widgets(traces: &[Replays<'_>], other: &str, own: &str) -> Option<f64> {
    Some(cost_of_widgets(traces, other)? / cost_of_widgets(traces, own)?)
}

pub fn leads(counts: &[CountFile]) -> Result<String> {
    let lead = |core: &str| {
        Ok(ratio(lead_on_widgets(&Replays::of_counts(file_of(counts, core)?), LVGL, DEFAULT_BACKEND)))
    };
    let leads: Vec<String> =
        ["Cortex-M4", "Cortex-M0+", "RV32IMC", "RV32I"].map(lead).into_iter().collect::<Result<_>>()?;
    Ok(format!(
        "- In modelled cycles, the lead over LVGL is {} on a Cortex-M4 and {} on a Cortex-M0+. It is {} on RV32IMC, and {} on RV32I, which has no multiply.",
        leads[0], leads[1], leads[2], leads[3]
    ))
}

pub fn frames(counts: &[CountFile]) -> Result<String> {
    let row = |(core, name): (&str, &str)| {
        let file = file_of(counts, core)?;
        let (traces, mhz, earlier) =
            (Replays::of_counts(file), Panel::default().clock(file), format!("{LVGL}-9_5"));
        let time = cost_of_widgets(&traces, DEFAULT_BACKEND)
            .zip(mhz)
            .map(|(cycles, mhz)| rounded(cycles / mhz / 1e3));
        let pairs = [
            (LVGL, DEFAULT_BACKEND.into()),
            (LVGL, C_LIBRARY.into()),
            (LVGL, format!("{LVGL}{HOOKED}")),
            (&earlier, format!("{earlier}{HOOKED}")),
        ];
        let leads = pairs.map(|(other, own): (&str, String)| ratio(lead_on_widgets(&traces, other, &own)));
        Ok([name.into(), mhz.map(|mhz| mhz.to_string()).unwrap_or_default(), time.unwrap_or_default()]
            .into_iter()
            .chain(leads)
            .collect())
    };
    let rows: Vec<_> = CORES.map(row).into_iter().collect::<Result<_>>()?;
    Ok(table(&["core", "MHz", "ms", "lead from Rust", "lead from C", "hook, 9.6", "hook, 9.5"], &rows))
}

pub fn per_pixel(counts: &[CountFile]) -> String {
    let cell = |core: &str, (job, content): (&str, &str)| {
        let cost = |backend: &str| {
            let is_it = |count: &&Count| {
                (count.width, count.height) == STRIP
                    && count.content == content
                    && count.backend == backend
                    && count.id().to_string() == job
            };
            file_of(counts, core)
                .ok()?
                .counts
                .iter()
                .find(is_it)
                .map(|count| rounded(count.cost() / count.pixels()))
        };
        cost(DEFAULT_BACKEND).unwrap_or_default()
            + &cost(LVGL).map(|cost| format!(" ({cost})")).unwrap_or_default()
    };
    let rows = JOBS.map(|case @ (job, content)| {
        let kernel = job.trim_end_matches("/rgb565");
        let name = if content == "noise" { format!("`{kernel}`") } else { format!("`{kernel}`, {content}") };
        [name].into_iter().chain(CORES.map(|(core, _)| cell(core, case))).collect()
    });
    table(&[&["kernel"][..], &CORES.map(|core| core.1)].concat(), &rows)
}
