//! Blitbench's charts and HTML report.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]

mod answer;
mod charts;
mod errors;
mod gallery;
mod sections;

use anyhow::{Result, ensure};
use blit_harness::compare::Run;
use minijinja::value::Serde;
use minijinja::{Environment, context};

/// One page that needs no network.
pub fn page(runs: &[Run]) -> Result<String> {
    let errors = errors::Errors::measure()?;
    let cpus = runs.iter().map(|run| sections::Cpu::new(run, &errors)).collect::<Result<Vec<_>>>()?;
    // The name's extension turns escaping on.
    let page = Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        context! {
            cpus => Serde(&cpus),
            across => Serde(&sections::Across::new(runs)?),
            gallery => Serde(&gallery::samples(&errors)?),
            style => include_str!("page.css"),
        },
    );
    Ok(page?)
}

/// The library beside its peers as one SVG, or its backends if the run had no peers.
pub fn headline_chart(run: &Run) -> Result<String> {
    let contests = run.results.contests();
    let mut panels = sections::peer_bars(&contests);
    if panels.is_empty() {
        panels = sections::backend_bars(&contests);
    }
    panels.truncate(6);
    ensure!(!panels.is_empty(), "{} has no case to chart", run.path.display());
    charts::bar_panels(&format!("µs per frame, shorter is faster. {}", run.name), &panels)
}
