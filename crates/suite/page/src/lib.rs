//! Blitbench's HTML report and its headline chart. `blit-report` computes every figure and sentence.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod charts;
mod cpus;
pub mod gallery;
mod headline;
mod model;

use anyhow::Result;
use blit_judge::{Errors, Panel, Run};
use blit_measure::Backend;
use blit_measure::records::CountFile;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use model::{Cpu, Grid};

pub use headline::headline_chart;

/// One page that needs no network.
pub fn page(runs: &[Run], counts: &[CountFile]) -> Result<String> {
    let errors = Errors::default();
    let timed = runs.iter().map(|run| Cpu::timed(run, &errors));
    let cpus: Vec<Cpu> = timed.chain(counts.iter().map(|file| Cpu::counted(file, &errors))).collect();
    let overview = blit_report::overview(runs, counts, Panel::default(), &errors);
    let (headline_run, lead) = blit_report::headline_run(runs).unzip();
    // The name's extension turns escaping on.
    let page = Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        context! {
            advice => blit_report::advice_in_all(runs, counts, &errors),
            lead,
            first_cpu => headline_run.map(Run::marked_name),
            overview => Serde(&overview.tables.into_iter().map(Grid::from).collect::<Vec<_>>()),
            cpus => Serde(&cpus),
            backends => Serde(&Backend::ALL.iter().map(|backend| (backend.name(), backend.summary())).collect::<Vec<_>>()),
            gallery => Serde(&gallery::samples(&errors)?),
            full_scale => gallery::FULL_SCALE,
            style => include_str!("page.css"),
            script => [include_str!("parts.js"), include_str!("costs.js"), include_str!("page.js")].concat(),
        },
    );
    Ok(page?)
}
