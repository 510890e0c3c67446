//! Blitbench's HTML report and its headline chart. `blit-report` computes every figure and sentence.
//!
//! This crate is internal to the suite and has no stable API.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod charts;
mod gallery;
mod headline;
mod model;

use anyhow::Result;
use blit_judge::{Errors, Panel, Run};
use blit_measure::Backend;
use blit_measure::records::CountFile;
use minijinja::value::Serde;
use minijinja::{Environment, context};

pub use headline::headline_chart;

/// One page that needs no network.
pub fn page(runs: &[Run], counts: &[CountFile]) -> Result<String> {
    let errors = Errors::default();
    let cpus: Vec<model::Cpu> = runs.iter().map(|run| model::Cpu::new(run, &errors)).collect();
    let cores: Vec<model::Core> = counts.iter().map(|file| model::Core::new(file, &errors)).collect();
    let overview = blit_report::overview(runs, counts, Panel::default(), &errors);
    let (headline_run, lead) = blit_report::headline_run(runs).unzip();
    let first_choice =
        headline_run.map(|run| [("cpu", run.marked_name()), ("mode", model::mode_name(true).into())]);
    // The name's extension turns escaping on.
    let page = Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        context! {
            advice => blit_report::advice_in_all(runs, counts, &errors),
            warnings => overview.warnings,
            lead,
            first_choice => Serde(&first_choice),
            by_size => Serde(&model::times_by_size(runs, counts, &errors)),
            traces => Serde(&model::Grid::from(blit_report::traces_by_cpu(runs, counts, Panel::default()))),
            overview => Serde(&overview.tables.into_iter().map(model::Grid::from).collect::<Vec<_>>()),
            overview_notes => overview.notes,
            cpus => Serde(&cpus),
            cores => Serde(&cores),
            losses => Serde(&model::Grid::from(blit_report::losses_table(runs, counts))),
            backends => Serde(&Backend::ALL.iter().map(|backend| (backend.name(), backend.summary())).collect::<Vec<_>>()),
            gallery => Serde(&gallery::samples(&errors)?),
            full_scale => gallery::FULL_SCALE,
            style => include_str!("page.css"),
            panel_script => include_str!("panel.js"),
            script => include_str!("page.js"),
        },
    );
    Ok(page?)
}
