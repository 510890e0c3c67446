//! The chart that the README shows: the default backend beside its peers, or the backends if there were no peers.

use anyhow::{Result, ensure};
use blit_measure::records::Measurement;
use blit_measure::{DEFAULT_BACKEND, Operation};
use blit_report::{Contest, Contests, Run};

use crate::charts::{Bars, Role, bar_panels};

const PANELS: usize = 6;
const OPERATIONS: [Operation; 3] = [Operation::Blend, Operation::Over, Operation::Mask];

fn bars(contest: &Contest<'_>) -> Option<Bars> {
    let shipped = contest.shipped()?;
    let has_rivals = contest.best_rival().is_some();
    let is_shown =
        |entrant: &&&Measurement| entrant.is_ours() != has_rivals && entrant.backend != shipped.backend;
    let mut others: Vec<&&Measurement> = contest.entrants.iter().filter(is_shown).collect();
    others.sort_by(|a, b| a.median_ns.total_cmp(&b.median_ns));
    let own_name =
        if has_rivals && shipped.backend == DEFAULT_BACKEND { "blitbench" } else { &shipped.backend };
    let mut bars = vec![
        ("floor".into(), shipped.floor_ns / 1e3, Role::Floor),
        (own_name.into(), shipped.microseconds(), Role::Ours),
    ];
    bars.extend(others.iter().map(|entrant| (entrant.backend.clone(), entrant.microseconds(), Role::Other)));
    Some(Bars { title: contest.work.label(), bars })
}

pub fn headline_chart(run: &Run) -> Result<String> {
    let contests = Contests::of(&run.results);
    let mut shown: Vec<&Contest<'_>> = contests
        .all
        .iter()
        .filter(|contest| contest.work.is_frame() && !contests.is_superseded(contest))
        .collect();
    if shown.iter().any(|contest| contest.best_rival().is_some()) {
        shown.retain(|contest| contest.best_rival().is_some());
    }
    let is_unusual = |contest: &&Contest<'_>| {
        let work = contest.work;
        let is_main_kernel = blit_catalogue::facts::named(&work.kernel)
            .is_some_and(|facts| OPERATIONS.contains(&facts.operation));
        let is_main_format = ["rgb565", "xrgb8888"].contains(&&*work.format);
        (
            !work.in_place && contest.best_rival().is_some(),
            !(is_main_kernel && is_main_format && work.variant.is_empty() && work.content == "noise"),
        )
    };
    shown.sort_by_key(is_unusual);
    let mode = shown.first().map(|contest| contest.work.in_place);
    let panels: Vec<Bars> = shown
        .into_iter()
        .filter(|contest| Some(contest.work.in_place) == mode)
        .filter_map(bars)
        .take(PANELS)
        .collect();
    ensure!(!panels.is_empty(), "{} has no case to chart", run.path.display());
    bar_panels(&format!("µs per frame, shorter is faster. {}", run.short_name), &panels)
}
