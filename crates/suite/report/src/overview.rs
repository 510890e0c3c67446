//! Every CPU on one screen, timed or counted.

use blit_catalogue::facts;
use blit_measure::records::CountFile;

use crate::table::{Cell, Sheet, Table, unique};
use crate::{Advice, Errors, Run};

pub fn overview(runs: &[Run], counts: &[CountFile], errors: &Errors) -> Sheet {
    let timed = runs.iter().map(|run| (run.marked_name(), Advice::of_run(&run.results, errors)));
    let counted = counts.iter().map(|file| (file.name(), Advice::of_counts(file, errors)));
    let mut cpus: Vec<(String, Advice)> = timed.chain(counted).collect();
    cpus.retain(|(_, advice)| advice.exact().is_some());
    let others = || facts::ALL.iter().filter(|facts| facts.role.is_some() && facts.name != facts::LERP.name);
    let header = ["CPU", facts::LERP.name, "unit"].into_iter().chain(others().map(|facts| facts.name));
    let mut table = Table::new(
        "The cost of lerp on each CPU, and each other technique's as a share of it",
        header.chain(["advice"]),
    );
    let mut notes = Vec::new();
    for (name, advice) in &cpus {
        let exact = advice.exact().map_or(f64::NAN, |exact| exact.cost);
        let mut row = vec![name.clone().into(), Cell::rounded(exact), advice.unit().into()];
        row.extend(
            others().map(|facts| {
                advice.entrant(facts.name).map(|other| Cell::Number(other.cost / exact, 2)).into()
            }),
        );
        row.push(advice.heading().into());
        table.rows.push(row);
        notes.extend((!advice.doubts.is_empty()).then(|| format!("{name}: {}", advice.doubts.join(" "))));
    }
    let legend = unique(cpus.iter().map(|(_, advice)| match advice.counted {
        None => "µs are times for a whole frame.".to_owned(),
        Some(unit) => format!("Figures in {} are counts for a pixel, and not times.", unit.name()),
    }));
    notes.splice(0..0, (!legend.is_empty()).then(|| legend.join(" ")));
    Sheet::new(vec![table], notes)
}
