//! The table of CPUs, which the terminal, the README and both pages show.

use blit_catalogue::facts::{self, DIM, FLOAT, HALVE, LERP, LOOKUP, PACKED, SHIFT16, STEP_DOWN};
use blit_judge::{Advice, Basis, Errors, Groups, Panel, Run, Setting, Techniques, unique};
use blit_measure::records::{CountFile, Work};
use blit_measure::{KernelFacts, PixelFormat};

use crate::advice::doubts;
use crate::table::{Cell, Sheet, Table};

/// The exact kernels and the classics.
const KERNELS: [&KernelFacts; 8] = [&LERP, &PACKED, &HALVE, &SHIFT16, &LOOKUP, &FLOAT, &DIM, &STEP_DOWN];

struct Cpu {
    name: String,
    /// Of Blitbench.
    version: String,
    /// The format, the content and the mode.
    conditions: String,
    advice: Advice,
    /// For each technique, its milliseconds on the panel. It is `None` for a core that has only counts.
    times: Option<Vec<(&'static str, Basis, f64)>>,
}

impl Cpu {
    fn timed(run: &Run, panel: Panel, errors: &Errors) -> Option<Self> {
        let groups = Groups::of(&run.results);
        let frame = Techniques::new(&run.results, &groups, Setting::default())?;
        let times = frame.members.iter().filter_map(|(facts, group)| {
            panel.of_run(&groups, group.work).map(|(basis, time)| (facts.name, basis, time))
        });
        let is_virtual = run.results.machine.is_virtual;
        Some(Self {
            name: run.marked_name(),
            version: run.results.build.version.clone(),
            conditions: frame.conditions_but_size() + if is_virtual { ", in a virtual machine" } else { "" },
            advice: Advice::of_run(&run.results, errors),
            times: Some(times.collect()),
        })
    }

    fn counted(file: &CountFile, panel: Panel, errors: &Errors) -> Self {
        let times = Advice::technique_counts(file).filter_map(|(facts, count)| {
            panel.of_count(file, count).map(|(basis, time)| (facts.name, basis, time))
        });
        Self {
            name: core_name(file, panel),
            version: file.version.clone(),
            conditions: format!("{} noise, in place", PixelFormat::Rgb565.name()),
            advice: Advice::of_counts(file, errors),
            times: panel.clock(file).map(|_| times.collect()),
        }
    }

    /// That of the exact blend. A row shows no time that was got in another way.
    fn basis(&self) -> Option<Basis> {
        self.times.as_ref()?.iter().find(|time| time.0 == LERP.name).map(|time| time.1)
    }

    fn figure(&self, kernel: &str) -> Option<f64> {
        let Some(times) = &self.times else { return Some(self.advice.technique(kernel)?.cost) };
        times.iter().find(|time| (time.0, Some(time.1)) == (kernel, self.basis())).map(|time| time.2)
    }

    fn row(&self) -> Vec<Cell> {
        let kind = match self.times {
            Some(_) => self.basis().map_or("not measured", Basis::name),
            None => self.advice.unit.name(),
        };
        let (advised, cell) = (&self.advice.blend, |name| Cell::from(self.figure(name).map(Cell::rounded)));
        let error =
            advised.chosen.as_ref().and_then(|chosen| chosen.error).map(|error| Cell::Number(error, 2));
        let lead = [
            self.name.clone().into(),
            self.version.clone().into(),
            kind.into(),
            advised.kernel.name.into(),
            cell(advised.kernel.name),
        ];
        lead.into_iter().chain([error.into()]).chain(KERNELS.map(|kernel| cell(kernel.name))).collect()
    }
}

/// Another build of a core is a detail, which `--all` shows.
pub(crate) fn usual_builds(counts: &[CountFile]) -> impl Iterator<Item = &CountFile> {
    let is_usual = |file: &CountFile| file.name() == file.core;
    counts.iter().filter(move |file| {
        is_usual(file) || !counts.iter().any(|other| other.core == file.core && is_usual(other))
    })
}

pub(crate) fn core_name(file: &CountFile, panel: Panel) -> String {
    match (panel.clock(file), file.chip.as_ref().filter(|_| panel.mhz.is_none())) {
        (Some(mhz), Some(chip)) => format!("{}, {mhz} MHz", chip.name),
        (Some(mhz), None) => format!("{}, {mhz} MHz", file.name()),
        (None, _) => file.name(),
    }
}

fn cpus(runs: &[Run], counts: &[CountFile], panel: Panel, errors: &Errors) -> Vec<Cpu> {
    let timed = runs.iter().filter_map(|run| Cpu::timed(run, panel, errors));
    let counted = usual_builds(counts).map(|file| Cpu::counted(file, panel, errors));
    let mut cpus: Vec<Cpu> = timed.chain(counted).filter(|cpu| cpu.advice.blend.exact.is_some()).collect();
    let time = |cpu: &Cpu| cpu.figure(LERP.name).unwrap_or(0.0);
    cpus.sort_by(|a, b| time(a).total_cmp(&time(b)));
    cpus
}

fn meaning(basis: Option<Basis>) -> &'static str {
    match basis {
        Some(Basis::Measured) => "Measured times",
        Some(Basis::Scaled) => "Scaled times are a larger frame's, in proportion to the pixels. They",
        Some(Basis::Modelled) => {
            "Modelled times come from a core's published timings, with no wait states, and no chip was timed. They"
        }
        Some(Basis::Counted) => "Counted times come from a board's cycles. They",
        None => "Counts",
    }
}

/// The first table has the CPUs that have a time, and the second those that have only counts.
pub fn overview(runs: &[Run], counts: &[CountFile], panel: Panel, errors: &Errors) -> Sheet {
    let header = |kind: &'static str, cost: &'static str| {
        ["CPU", "version", kind, "use", cost, "error"].into_iter().chain(KERNELS.map(|kernel| kernel.name))
    };
    let (width, height) = panel.size;
    let mut times = Table::new(format!("Milliseconds for a {width}x{height} frame"), header("time", "ms"));
    // They repeat the advised kernel's column, and its error in the note.
    times.extras = &["ms", "error"];
    let mut counted = Table::new("Counts for one pixel, which are not times", header("unit", "count"));
    counted.extras = &["count", "error"];
    let cpus = cpus(runs, counts, panel, errors);
    let mut notes = Vec::new();
    for cpu in &cpus {
        if cpu.times.is_some() { &mut times } else { &mut counted }.rows.push(cpu.row());
        notes.push(match (&cpu.times, cpu.basis()) {
            (Some(_), None) => {
                "A larger frame may not fit the cache, so it is blank unless it was measured.".into()
            }
            (_, basis)
                if cpus.iter().all(|other| other.basis() != basis || other.conditions == cpu.conditions) =>
            {
                format!("{} are for {}.", meaning(basis), cpu.conditions)
            }
            _ => {
                let alike = cpus.iter().filter(|other| other.conditions == cpu.conditions);
                let names: Vec<&str> = alike.map(|other| &*other.name).collect();
                format!("These ran {}: {}.", cpu.conditions, names.join("; "))
            }
        });
        let doubts = doubts(&cpu.advice);
        notes.extend((!doubts.is_empty()).then(|| format!("{}: {}", cpu.name, doubts.join(" "))));
    }
    let error = |kernel: &KernelFacts| {
        Some(format!("{} {:.2}", kernel.name, errors.of_kernel(kernel.name, PixelFormat::Rgb565.name())?))
    };
    notes.extend((!cpus.is_empty()).then(|| {
        format!(
            "Each row has the version of Blitbench that it ran, the blend to use, and each kernel's cost. The errors on rgb565, in steps of a channel, are: {}. halve is rated at 50% alone.",
            KERNELS.into_iter().filter_map(error).collect::<Vec<_>>().join(", ")
        )
    }));
    let chips = counts.iter().filter(|_| panel.mhz.is_none());
    let chips = unique(chips.filter_map(|file| Some(format!("{}: {}", file.chip.as_ref()?.name, file.core))));
    notes.extend((!chips.is_empty()).then(|| format!("Each name stands for a core. {}.", chips.join(". "))));
    let tables = vec![times, counted.without_empty_columns()];
    Sheet { warnings: crate::warnings::of_runs(runs), ..Sheet::new(tables, unique(notes)) }
}

/// The first run in which the exact blend has a lead, and the sentence that states it.
pub fn headline_run(runs: &[Run]) -> Option<(&Run, String)> {
    runs.iter().filter(|run| !run.results.peers.is_empty()).find_map(|run| {
        let groups = Groups::of(&run.results);
        let is_exact_blend = |work: &Work| work.label() == "lerp/rgb565 in place";
        let group = groups.all.iter().find(|group| is_exact_blend(group.work))?;
        let (lead, rival) = (groups.lead(group)?, &group.best_rival()?.backend);
        Some((run, format!(
            "On {}, the exact rgb565 blend is {lead:.1} times as fast as the fastest other library, {rival}, in place on a 640x480 frame of noise.",
            run.marked_name()
        )))
    })
}

/// Which blend to use where, with its error.
pub fn advice_in_all(runs: &[Run], counts: &[CountFile], errors: &Errors) -> String {
    let cpus = cpus(runs, counts, Panel::default(), errors);
    let sentence = |kernel: &str| {
        let users = cpus.iter().filter(|cpu| cpu.advice.blend.kernel.name == kernel);
        let names: Vec<&str> = users.map(|cpu| &*cpu.name).collect();
        let place = match names.len() {
            many @ 3.. => format!("{many} of these {} CPUs", cpus.len()),
            _ => names.join(" and "),
        };
        let (summary, error) =
            (facts::named(kernel)?.summary, errors.of_kernel(kernel, PixelFormat::Rgb565.name())?);
        Some(format!("Use {kernel}, {summary}, on {place}. Its error is {error:.2} steps."))
    };
    let kernels = unique(cpus.iter().map(|cpu| cpu.advice.blend.kernel.name));
    kernels.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}
