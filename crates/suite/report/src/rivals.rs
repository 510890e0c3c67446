//! The tables of other code's times in one run.

use std::collections::BTreeMap;

use blit_judge::{Group, Groups};
use blit_measure::Backend;
use blit_measure::records::{C_LIBRARY, Measurement, ResultFile};

use crate::answer::label;
use crate::table::{Cell, Table};

/// A row for each case and rival, the fastest rival first. Its row has the leads.
pub(crate) fn rivals_table(groups: &Groups<'_>) -> Table {
    let header =
        ["kernel/format", "blitbench", "rival", "plain", "best", "route", "lead", "from C", "on avx2"];
    let mut table = Table::new("µs per blit against other code. A lead below 1 is a loss", header);
    table.extras = &["on avx2"];
    let microseconds = |nanoseconds: f64| Cell::rounded(nanoseconds / 1e3);
    for group in groups.all.iter().filter(|group| !group.work.is_trace()) {
        let ours = groups.best_route(group, Group::shipped);
        let route = ours.and_then(|ours| group.route_of(ours)).map(|route| format!(", as {route}"));
        let label = label(group) + &route.unwrap_or_default();
        let mut rivals: Vec<&Measurement> = group.rivals().collect();
        rivals.sort_by(|a, b| a.median_ns.total_cmp(&b.median_ns));
        for (place, rival) in rivals.into_iter().enumerate() {
            let lead_of = |backend: &str| {
                let ours = groups.best_route(group, |group| group.by(backend))?;
                Some(groups.rival_to_beat(group)?.median_ns / ours.median_ns)
            };
            let leads = [groups.lead(group), lead_of(C_LIBRARY), lead_of(Backend::Avx2.name())];
            let mut row = vec![
                label.clone().into(),
                ours.map(|ours| microseconds(ours.median_ns)).into(),
                rival.backend.clone().into(),
                rival.plain_ns.map(microseconds).into(),
                microseconds(rival.median_ns),
                Some(rival.route.clone()).filter(|route| !route.is_empty()).into(),
            ];
            row.extend(
                leads.map(|lead| lead.filter(|_| place == 0).map(|lead| Cell::Number(lead, 2)).into()),
            );
            table.rows.push(row);
        }
    }
    table.without_empty_columns()
}

/// A few ids stand for each reason. The result file has them all.
const EXAMPLES: usize = 2;

pub(crate) fn not_raced_table(results: &ResultFile) -> Table {
    let mut jobs: BTreeMap<(&str, &str), Vec<String>> = BTreeMap::new();
    for (id, reason) in &results.not_raced {
        let mut segments: Vec<&str> = id.splitn(4, '/').collect();
        if segments.len() > 2 {
            let rival = segments.remove(2);
            jobs.entry((rival, reason)).or_default().push(segments.join("/"));
        }
    }
    let mut table = Table::new("What other code was not timed on", ["rival", "jobs", "such as", "why"]);
    for ((rival, reason), ids) in jobs {
        let examples = ids[..ids.len().min(EXAMPLES)].join(", ");
        table.rows.push(vec![
            rival.into(),
            Cell::Number(ids.len() as f64, 0),
            examples.into(),
            reason.into(),
        ]);
    }
    table
}
