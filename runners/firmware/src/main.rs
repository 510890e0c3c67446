//! Verifies each case against the reference, counts it, and prints a count file through semihosting.
#![no_std]
#![no_main]

extern crate alloc;

mod counter;
mod cpu;
mod heap;
mod jobs;
#[cfg(feature = "lvgl")]
mod lvgl;
mod verify;

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use anyhow::{Context, Result, bail};
use blit_measure::content::Content;
use blit_measure::records::{Count, CountFile, SCHEMA};
use blit_measure::timing::{LoadedTrial, Stage, Trial, Workload};
use blit_measure::{Case, Job, Operation, Origin};
use semihosting::{eprintln, println, process};

use counter::Counter;

/// What a display driver blends at a time.
const STRIP: Workload = Workload::whole("strip", (160, 24));
/// The widest miss that is still the same job.
const MOST_STEPS_OFF: u32 = 6;

const fn pieces(size: (u32, u32)) -> Workload {
    Workload { piece: Some(size), ..STRIP }
}

/// The small ones are what LVGL's demo asks for.
fn workloads(job: &Job) -> Vec<(Content, Workload)> {
    let text = |workload: Workload| (Content::Text, workload);
    match job.kernel.operation {
        Operation::Mask => {
            vec![(Content::Noise, STRIP), text(STRIP), text(pieces((10, 14))), text(pieces((12, 1)))]
        }
        Operation::Over => vec![(Content::Noise, STRIP), text(STRIP), text(pieces((100, 1)))],
        Operation::Blend | Operation::Fill => {
            vec![(Content::Noise, STRIP), (Content::Noise, pieces((100, 1)))]
        }
        _ => vec![(Content::Noise, STRIP)],
    }
}

/// `None` for the library's own cases, which must give every bit.
fn steps_off(loaded: &mut LoadedTrial<'_>, case: &Case) -> Result<Option<u32>> {
    if case.origin != Origin::Library {
        let passes =
            |&steps: &u32| loaded.verify(&[&Case { tolerance: Some(steps), ..case.clone() }]).is_empty();
        return (0..=MOST_STEPS_OFF)
            .find(passes)
            .map(Some)
            .with_context(|| alloc::format!("{} does another job", case.backend));
    }
    match loaded.verify(&[case]).first() {
        Some(failure) => bail!("{}: {}", failure.id, failure.detail),
        None => Ok(None),
    }
}

fn count_job(job: &Job, counter: &Counter, counts: &mut Vec<Count>) -> Result<()> {
    verify::on_random_frames(job)?;
    for (content, workload) in workloads(job) {
        let trials = [Trial {
            job,
            cases: job.cases.iter().collect(),
            workload,
            content,
            pictures_digest: None,
            in_place: true,
        }];
        let work = trials[0].work("");
        let blits = workload.regions().len() as f64;
        let mut stage = Stage::new(&trials, STRIP.size, None)?;
        let mut loaded = stage.load(&trials[0]);
        for case in &job.cases {
            let steps_off = steps_off(&mut loaded, case)?;
            let total = loaded.timer(&case.routes[0], counter)?.sample()?;
            counts.push(Count {
                kernel: work.kernel.clone(),
                format: work.format.clone(),
                variant: work.variant.clone(),
                backend: case.backend.clone(),
                width: work.width,
                height: work.height,
                amount: work.amount,
                content: work.content.clone(),
                per_blit: f64::from((10.0 * total / blits + 0.5) as u32) / 10.0,
                steps_off,
            });
        }
    }
    Ok(())
}

fn count_all() -> Result<()> {
    let counter = Counter::start();
    let header = CountFile {
        schema: SCHEMA,
        core: option_env!("BLIT_CORE").unwrap_or(env!("BLIT_TARGET")).into(),
        unit: counter::UNIT,
        target: env!("BLIT_TARGET").into(),
        rustc: env!("BLIT_RUSTC").into(),
        opt_level: env!("BLIT_OPT_LEVEL").into(),
        #[cfg(feature = "lvgl")]
        lvgl: Some(lvgl::version()),
        #[cfg(not(feature = "lvgl"))]
        lvgl: None,
        counts: Vec::new(),
    };
    // The counts are printed as they come, one to a line, since memory is short.
    println!("{}", to_json(&header)?.trim_end_matches("]}"));
    let mut separator = ' ';
    for job in jobs::jobs() {
        #[cfg(feature = "lvgl")]
        let job = lvgl::joined(job);
        let mut counts = Vec::new();
        count_job(&job, &counter, &mut counts)?;
        for count in &counts {
            println!("{separator}{}", to_json(count)?);
            separator = ',';
        }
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
    if let Err(error) = count_all() {
        eprintln!("FAILED {error:#}");
        process::exit(1);
    }
    process::exit(0)
}
