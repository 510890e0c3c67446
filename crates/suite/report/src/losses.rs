//! Every case in which other code beats the default backend, timed or counted.

use std::collections::HashMap;

use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{CountFile, HOOKED_LVGL};

use crate::table::{Cell, Table};
use crate::{Contests, Run};

/// A smaller lead is a loss. Times are noisy, and counts are not.
const LEAST_TIMED_LEAD: f64 = 0.95;

pub fn losses(runs: &[Run], counts: &[CountFile]) -> Table {
    let mut table = Table::new("Every loss of the default backend", ["CPU", "case", "to", "by", "lead"]);
    let mut add = |cpu: String, case: String, rival: &str, unit: &str, lead: f64| {
        table.rows.push(vec![cpu.into(), case.into(), rival.into(), unit.into(), Cell::Number(lead, 2)]);
    };
    for run in runs {
        let contests = Contests::of(&run.results);
        for contest in &contests.all {
            if let Some((rival, lead)) = contest.best_rival().zip(contests.lead(contest))
                && lead < LEAST_TIMED_LEAD
            {
                add(run.marked_name(), contest.work.label(), &rival.backend, "time", lead);
            }
        }
    }
    for file in counts {
        let ours = file.counts.iter().filter(|count| count.backend == DEFAULT_BACKEND);
        let ours: HashMap<String, f64> = ours.map(|count| (count.label(), count.per_blit)).collect();
        for rival in
            file.counts.iter().filter(|count| count.steps_off.is_some() && count.backend != HOOKED_LVGL)
        {
            if let Some(own) = ours.get(&rival.label()).filter(|&&own| own > rival.per_blit) {
                add(file.name(), rival.label(), &rival.backend, file.unit.name(), rival.per_blit / own);
            }
        }
    }
    table
}
