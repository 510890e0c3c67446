//! The chart that the README shows: the default backend beside its peers, or the backends if there were no peers.

use anyhow::{Result, ensure};
use blit_judge::{Group, Groups, Run};
use blit_measure::records::Measurement;
use blit_measure::{DEFAULT_BACKEND, Operation};

use crate::charts::{BarKind, Bars, bar_panels};

const PANELS: usize = 6;
const OPERATIONS: [Operation; 3] = [Operation::Blend, Operation::Over, Operation::Mask];

fn bars(group: &Group<'_>) -> Option<Bars> {
    let shipped = group.shipped()?;
    let has_rivals = group.best_rival().is_some();
    let is_shown = |measurement: &&&Measurement| {
        measurement.is_ours() != has_rivals && measurement.backend != shipped.backend
    };
    let mut others: Vec<&&Measurement> = group.measurements.iter().filter(is_shown).collect();
    others.sort_by(|a, b| a.median_ns.total_cmp(&b.median_ns));
    let own_name =
        if has_rivals && shipped.backend == DEFAULT_BACKEND { "blitbench" } else { &shipped.backend };
    let mut bars = vec![
        ("floor".into(), shipped.floor_ns / 1e3, BarKind::Floor),
        (own_name.into(), shipped.microseconds(), BarKind::Ours),
    ];
    bars.extend(
        others
            .iter()
            .map(|measurement| (measurement.backend.clone(), measurement.microseconds(), BarKind::Other)),
    );
    Some(Bars { title: group.work.label(), bars })
}

pub fn headline_chart(run: &Run) -> Result<String> {
    let groups = Groups::of(&run.results);
    let mut shown: Vec<&Group<'_>> = groups.all.iter().filter(|group| group.work.is_frame()).collect();
    if shown.iter().any(|group| group.best_rival().is_some()) {
        shown.retain(|group| group.best_rival().is_some());
    }
    let is_unusual = |group: &&Group<'_>| {
        let work = group.work;
        let is_main_kernel = blit_catalogue::facts::named(&work.kernel)
            .is_some_and(|facts| OPERATIONS.contains(&facts.operation));
        let is_main_format = ["rgb565", "xrgb8888"].contains(&&*work.format);
        (
            !work.in_place && group.best_rival().is_some(),
            !(is_main_kernel && is_main_format && work.variant.is_empty() && work.content == "noise"),
        )
    };
    shown.sort_by_key(is_unusual);
    let mode = shown.first().map(|group| group.work.in_place);
    let panels: Vec<Bars> = shown
        .into_iter()
        .filter(|group| Some(group.work.in_place) == mode)
        .filter_map(bars)
        .take(PANELS)
        .collect();
    ensure!(!panels.is_empty(), "{} has no case to chart", run.path.display());
    bar_panels(&format!("µs per frame, shorter is faster. {}", run.name), &panels)
}
