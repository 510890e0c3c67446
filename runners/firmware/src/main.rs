//! Verifies each case against the reference, counts it, and prints a count file through semihosting.
#![no_std]
#![no_main]

extern crate alloc;

mod c_kernels;
mod counter;
mod cpu;
mod heap;
mod jobs;
mod traces;
mod verify;

use alloc::string::ToString;
use alloc::vec::Vec;

use anyhow::{Context, Result};
use blit_measure::content::Content;
use blit_measure::records::{Count, CountFile, KERNELS, LVGL, SCHEMA};
use blit_measure::timing::{Buffers, LoadedTrial, Trial, Workload};
use blit_measure::{Case, Job, Operation, Origin, PixelFormat, accuracy};
use semihosting::experimental::env;
use semihosting::{eprintln, println, process};

use counter::Counter;

/// What a display driver blends at a time.
const STRIP: Workload = Workload::whole("strip", (160, 24));

const SPRITE: Workload = Workload::whole("sprite", (32, 32));

/// The traces have the smaller blits.
fn contents(job: &Job) -> &'static [Content] {
    use Content::{Discs, Noise, Text};
    match job.kernel.operation {
        _ if job.variant.is_prepared || job.variant.is_mirrored || job.variant.is_layered => &[Discs],
        _ if job.variant.packed_bits.is_some() => &[Text],
        _ if !job.source_has_alpha() && !job.variant.is_keyed => &[Noise],
        _ if job.variant.is_masked => &[Noise, Text, Discs],
        _ if job.variant.is_keyed => &[Noise, Discs],
        Operation::Over if job.format == PixelFormat::Rgb565 => &[Noise, Text, Discs],
        Operation::Over | Operation::OverPremultiplied | Operation::Mask => &[Noise, Text],
        _ => &[Noise],
    }
}

/// The least tolerance with which other code passes.
fn steps_off(loaded: &mut LoadedTrial<'_>, case: &Case, least: u32, counter: &Counter) -> Option<u32> {
    let passes = |&steps: &u32| {
        let case = &Case { tolerance: Some(steps), ..case.clone() };
        loaded.verified(case, &case.routes[0], counter, |_| Ok(())).is_ok()
    };
    (least..=case.tolerance.unwrap_or(0)).filter(|_| case.origin != Origin::Library).find(passes)
}

/// A plug-in's error, and that of LVGL's blend of two frames. Its others would take the emulator minutes.
fn error(job: &Job, case: &Case) -> Result<Option<f64>> {
    let is_wanted = case.origin == Origin::Custom || case.backend == LVGL && job.kernel.role.is_some();
    if is_wanted { accuracy::worst_error(job, case) } else { Ok(None) }
}

fn trial(job: &Job, workload: Workload, content: Content) -> Trial<'_> {
    Trial { job, cases: job.cases.iter().collect(), workload, content, pictures_digest: None, in_place: true }
}

/// Runs one case on the strip and does nothing else, for `scripts/neon-cycles` and `scripts/rp2040js` to trace.
fn run_alone(id: &str) -> Result<()> {
    let is_wanted = |job: &Job, case: &Case| job.case_id(case) == id;
    let mut jobs = jobs::jobs().map(|job| c_kernels::joined(job, false));
    let job = jobs
        .find(|job| job.cases.iter().any(|case| is_wanted(job, case)))
        .context("there is no such case")?;
    let trials = [trial(&job, STRIP, Content::Noise)];
    let (counter, mut buffers) = (Counter::start()?, Buffers::new(&trials, STRIP.size, None)?);
    for case in job.cases.iter().filter(|case| is_wanted(&job, case)) {
        buffers.load(&trials[0]).timer(&case.routes[0], &counter)?.sample()?;
    }
    // Freeing the memory would add loops of its own to the trace.
    process::exit(0)
}

fn count_job(job: &Job, counter: &Counter) -> Result<Vec<Count>> {
    let mut counts = Vec::new();
    verify::library_on_random_frames(job)?;
    let of_all_inputs = |case: &Case| Ok((verify::plugin_on_random_frames(job, case)?, error(job, case)?));
    let errors: Vec<(u32, Option<f64>)> = job.cases.iter().map(of_all_inputs).collect::<Result<_>>()?;
    let sprites = contents(job).last().filter(|_| job.has_sprites).map(|&content| (SPRITE, content));
    for (workload, content) in contents(job).iter().map(|&content| (STRIP, content)).chain(sprites) {
        let trials = [trial(job, workload, content)];
        let work = trials[0].work();
        let mut buffers = Buffers::new(&trials, workload.size, None)?;
        let mut loaded = buffers.load(&trials[0]);
        for (case, &(least, error)) in job.cases.iter().zip(&errors) {
            let total = loaded.verified(case, &case.routes[0], counter, |timer| timer.sample())?;
            counter::mark_piece();
            counter::mark_sample();
            let total = Counter::checked(total).with_context(|| job.case_id(case))?;
            counts.push(Count {
                kernel: work.kernel.clone(),
                format: work.format.clone(),
                variant: work.variant.clone(),
                backend: case.backend.clone(),
                width: work.width,
                height: work.height,
                amount: work.amount,
                content: work.content.clone(),
                per_blit: total,
                parts: Vec::new(),
                modelled_cycles: None,
                error,
                steps_off: steps_off(&mut loaded, case, least, counter),
            });
        }
    }
    Ok(counts)
}

fn count_all(has_kernels: bool, has_traces: bool) -> Result<()> {
    let counter = Counter::start()?;
    c_kernels::check_each_has_a_job(jobs::jobs())?;
    let header = CountFile {
        schema: SCHEMA,
        version: env!("CARGO_PKG_VERSION").into(),
        core: option_env!("BLIT_CORE").unwrap_or(env!("BLIT_TARGET")).into(),
        unit: counter::UNIT,
        target: env!("BLIT_TARGET").into(),
        rustc: env!("BLIT_RUSTC").into(),
        opt_level: env!("BLIT_OPT_LEVEL").into(),
        lvgl: c_kernels::lvgl_build(),
        kernels: Some(KERNELS),
        chip: None,
        counts: Vec::new(),
    };
    // The counts are printed as they come, one to a line, since memory is short.
    println!("{}", to_json(&header)?.trim_end_matches("]}"));
    let mut separator = ' ';
    let mut print = |counts: Vec<Count>| -> Result<()> {
        for count in &counts {
            println!("{separator}{}", to_json(count)?);
            separator = ',';
        }
        Ok(())
    };
    for job in jobs::jobs().filter(|_| has_kernels) {
        print(count_job(&c_kernels::joined(job, false), &counter)?)?;
    }
    for given in has_traces.then(traces::given).transpose()?.into_iter().flatten() {
        let (name, trace) = given?;
        print(
            traces::count(&name, &trace, &counter).with_context(|| alloc::format!("cannot replay {name}"))?,
        )?;
    }
    println!("]}}");
    Ok(())
}

fn to_json(value: &impl serde::Serialize) -> Result<alloc::string::String> {
    serde_json::to_string(value).map_err(|error| anyhow::Error::msg(error.to_string()))
}

fn main() -> ! {
    // SAFETY: this is the first thing that runs.
    unsafe { heap::start() };
    // A debug probe need not offer arguments.
    let arguments = if cfg!(feature = "board") { None } else { env::args::<1024>().ok() };
    let case = arguments.as_ref().and_then(|mut arguments| arguments.nth(1)?.ok());
    let outcome = match case {
        None => count_all(true, false),
        Some("--all") => count_all(true, true),
        Some("--traces") => count_all(false, true),
        Some(id) => run_alone(id),
    };
    if let Err(error) = outcome {
        eprintln!("FAILED {error:#}");
        process::exit(1);
    }
    process::exit(0)
}
