//! Every CPU on one screen: those that have a time, and then those that have only counts.

use blit_catalogue::facts::{DIM, FLOAT, HALVE, LERP, LOOKUP, PACKED, SHIFT16, STEP_DOWN};
use blit_judge::{Advice, CostUnit, Errors, Groups, Run, newest_kernels, unique};
use blit_measure::records::{CountFile, FRAME, Unit};
use blit_measure::{KernelFacts, PixelFormat};

use crate::advice::{doubts, heading};
use crate::table::{Cell, Sheet, Table};

/// The exact kernels and the classics, as far as a terminal has room.
const KERNELS: [&KernelFacts; 8] = [&LERP, &PACKED, &HALVE, &SHIFT16, &LOOKUP, &FLOAT, &DIM, &STEP_DOWN];

/// What the times are worked out for.
#[derive(Clone, Copy, Default)]
pub struct Panel {
    /// In place of 640x480.
    pub size: Option<(u32, u32)>,
    /// In place of each modelled chip's usual clock.
    pub mhz: Option<f64>,
}

struct Cpu {
    name: String,
    is_older: bool,
    mhz: Option<f64>,
    advice: Advice,
}

fn cpus(runs: &[Run], counts: &[CountFile], panel: Panel, errors: &Errors) -> Vec<Cpu> {
    let timed = runs.iter().map(|run| Cpu {
        name: run.marked_name(),
        is_older: run.is_older,
        mhz: None,
        advice: Advice::of_run(&run.results, errors),
    });
    let newest = newest_kernels(runs.iter().map(|run| &run.results), counts);
    // Another build of a core is a detail, which `--all` shows.
    let is_usual_build = |file: &CountFile| file.name() == file.core;
    let is_row = |file: &&CountFile| {
        is_usual_build(file) || !counts.iter().any(|other| other.core == file.core && is_usual_build(other))
    };
    let counted = counts.iter().filter(is_row).map(|file| {
        let advice = Advice::of_counts(file, errors);
        let has_cycles = advice.unit != CostUnit::Counted(Unit::Instructions);
        let (name, mhz) = match (panel.mhz.filter(|_| has_cycles), &file.chip) {
            (Some(mhz), _) => (format!("{}, {mhz} MHz", file.name()), Some(mhz)),
            (None, Some(chip)) => (format!("{}, {} MHz", chip.name, chip.mhz), Some(chip.mhz)),
            (None, None) => (file.name(), None),
        };
        let is_older = file.kernels < newest;
        Cpu { name: if is_older { name + " (older)" } else { name }, is_older, mhz, advice }
    });
    timed.chain(counted).filter(|cpu| cpu.advice.blend.exact.is_some()).collect()
}

pub fn overview(runs: &[Run], counts: &[CountFile], panel: Panel, errors: &Errors) -> Sheet {
    let (width, height) = panel.size.unwrap_or(FRAME.1);
    let pixels = f64::from(width) * f64::from(height);
    let header = |second: &'static str| {
        ["CPU", second].into_iter().chain(KERNELS.map(|kernel| kernel.name)).chain(["advice"])
    };
    let mut times = Table::new(format!("Milliseconds for a {width}x{height} frame"), header("time"));
    let mut counted = Table::new("Counts for one pixel, which are not times", header("unit"));
    let mut cpus = cpus(runs, counts, panel, errors);
    let time = |cpu: &Cpu, kernel: &str| cpu.advice.milliseconds(kernel, pixels, cpu.mhz);
    cpus.sort_by(|a, b| time(a, LERP.name).unwrap_or(0.0).total_cmp(&time(b, LERP.name).unwrap_or(0.0)));
    let mut notes = Vec::new();
    for cpu @ Cpu { name, advice, .. } in &cpus {
        let has_time = time(cpu, LERP.name).is_some();
        let (kind, note) = match advice.unit {
            unit if !has_time => (
                unit.name(),
                "Instructions are counted under an emulator. Cycles from a board need --mhz to become a time.",
            ),
            CostUnit::ModelledCycles => (
                "modelled",
                "Modelled times come from a core's published timings, with no wait states. Those chips were not timed.",
            ),
            CostUnit::Microseconds { pixels: timed } if timed == pixels => ("measured", ""),
            _ => {
                ("scaled", "Scaled times were measured at another size, and are in proportion to the pixels.")
            }
        };
        let figure = |kernel: &KernelFacts| {
            if has_time {
                time(cpu, kernel.name)
            } else {
                advice.technique(kernel.name).map(|technique| technique.cost)
            }
        };
        let figures = KERNELS.map(|kernel| Cell::from(figure(kernel).map(Cell::rounded)));
        let row =
            [name.clone().into(), kind.into()].into_iter().chain(figures).chain([heading(advice).into()]);
        if has_time { &mut times } else { &mut counted }.rows.push(row.collect());
        notes.push(note.to_owned());
        notes.extend((!advice.doubts.is_empty()).then(|| format!("{name}: {}", doubts(advice).join(" "))));
        notes
            .extend(cpu.is_older.then(|| "A CPU marked (older) ran earlier kernels than the others.".into()));
    }
    let error = |kernel: &KernelFacts| {
        Some(format!("{} {:.2}", kernel.name, errors.of_kernel(kernel.name, PixelFormat::Rgb565.name())?))
    };
    let errors: Vec<String> = KERNELS.into_iter().filter_map(error).collect();
    notes.extend((!cpus.is_empty()).then(|| {
        format!(
            "The errors on rgb565, in steps of a channel: {}. halve is rated at 50% alone.",
            errors.join(", ")
        )
    }));
    let chips = counts
        .iter()
        .filter(|_| panel.mhz.is_none())
        .filter_map(|file| Some(format!("{}: {}", file.chip.as_ref()?.name, file.core)));
    let chips = unique(chips);
    notes.extend((!chips.is_empty()).then(|| format!("Each chip stands for a core. {}.", chips.join(". "))));
    notes.retain(|note| !note.is_empty());
    let traces = crate::traces_by_cpu(runs, counts, panel.mhz);
    let tables = [times, counted, traces].map(Table::without_empty_columns);
    Sheet::new(tables.into(), unique(notes))
}

/// What the files say in all: which blend to use where, and the exact blend's lead on the first run that has peers.
pub fn headlines(runs: &[Run], counts: &[CountFile], errors: &Errors) -> Vec<String> {
    let cpus = cpus(runs, counts, Panel::default(), errors);
    let mut sentences = Vec::new();
    for kernel in unique(cpus.iter().map(|cpu| cpu.advice.blend.kernel.name)) {
        let users: Vec<&Cpu> = cpus.iter().filter(|cpu| cpu.advice.blend.kernel.name == kernel).collect();
        let names: Vec<&str> = users.iter().map(|cpu| &*cpu.name).collect();
        let place = if names.len() > 4 {
            format!("{} of these {} CPUs", names.len(), cpus.len())
        } else {
            names.join("; ")
        };
        sentences.push(format!("Use {kernel}, {}, on {place}.", users[0].advice.blend.kernel.summary));
    }
    let lead = runs.iter().filter(|run| !run.is_older && !run.results.peers.is_empty()).find_map(|run| {
        let groups = Groups::of(&run.results);
        let is_exact_blend = |work: &blit_measure::records::Work| work.label() == "lerp/rgb565 in place";
        let group = groups.all.iter().find(|group| is_exact_blend(group.work))?;
        let (lead, rival) = (groups.lead(group)?, &group.best_rival()?.backend);
        Some(format!(
            "On {}, the exact rgb565 blend is {lead:.1} times as fast as the fastest other library, {rival}, in place on a 640x480 frame.",
            run.marked_name()
        ))
    });
    [sentences.join(" ")].into_iter().chain(lead).filter(|sentence| !sentence.is_empty()).collect()
}
