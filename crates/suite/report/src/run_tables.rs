//! The tables that end a run.

use super::{Contest, Measurement, Results};
use crate::table::{Cell, Sheet, Table, unique};

fn microseconds(measurement: Option<&Measurement>) -> Cell {
    measurement.map(|measurement| Cell::rounded(measurement.microseconds())).into()
}

fn backends<'a>(contests: &[&Contest<'a>], are_ours: bool) -> Vec<&'a str> {
    let entrants = contests.iter().flat_map(|contest| &contest.entrants);
    unique(entrants.filter(|entrant| entrant.is_ours() == are_ours).map(|entrant| &*entrant.backend))
}

impl Results {
    #[doc(hidden)]
    pub fn sheet(&self) -> Sheet {
        let contests = self.contests();
        let chosen = |keep: &dyn Fn(&Contest<'_>) -> bool| -> Vec<&Contest<'_>> {
            contests.iter().filter(|contest| keep(contest)).collect()
        };
        let has_third_buffer = |contest: &Contest<'_>| {
            let twin = super::Work { in_place: false, ..contest.work.clone() };
            contest.work.in_place && contests.iter().any(|other| *other.work == twin)
        };
        let tables = vec![
            self.frames(&chosen(&|contest| contest.work.is_frame() && !has_third_buffer(contest))),
            sizes(&chosen(&|contest| !has_third_buffer(contest))),
            rivals(&chosen(&|contest| contest.best_rival().is_some())),
        ];
        let mut notes = vec![
            "Unless a row says otherwise: 640x480, noise, one thread, into a third buffer.".to_owned(),
            "Each case was checked against the reference first. The floor is an XOR of the same bytes."
                .into(),
        ];
        notes.extend(self.peers.iter().map(|(name, version)| format!("{name} is version {version}.")));
        notes.extend(
            self.why_unranked().map(|reason| format!("This run is {reason}: its times are not results.")),
        );
        notes.extend(self.failures.iter().cloned());
        Sheet::new(tables, notes)
    }

    fn frames(&self, contests: &[&Contest<'_>]) -> Table {
        let backends = backends(contests, true);
        let header =
            [&["kernel/format"], &backends[..], &["best", "frames/s", "x scalar", "x floor"]].concat();
        let mut table = Table::new(format!("µs per frame on {}", self.name()), header);
        for (contest, best) in contests.iter().filter_map(|contest| Some((contest, contest.best()?))) {
            let mut row = vec![contest.work.label().into()];
            row.extend(backends.iter().map(|backend| microseconds(contest.by(backend))));
            row.extend([
                best.backend.clone().into(),
                Cell::Number(1e9 / best.median_ns, 0),
                contest.by("scalar").map(|scalar| Cell::Number(scalar.median_ns / best.median_ns, 1)).into(),
                Cell::Number(best.times_floor(), 2),
            ]);
            table.rows.push(row);
        }
        table
    }
}

/// Two rows for each job that was timed at several sizes.
fn sizes(contests: &[&Contest<'_>]) -> Table {
    let series =
        |contest: &Contest<'_>| (contest.work.job_id(), contest.work.content.clone(), contest.work.in_place);
    let swept =
        unique(contests.iter().filter(|contest| !contest.work.is_frame()).map(|contest| series(contest)));
    let members = || contests.iter().filter(|contest| swept.contains(&series(contest)));
    let workloads = unique(members().map(|contest| &*contest.work.workload));
    let mut table =
        Table::new("The best backend by size of work", [&["kernel/format", "unit"], &workloads[..]].concat());
    type Figure = fn(&Measurement) -> f64;
    let figures: [(&str, Figure); 2] =
        [("pixels/ns", |best| best.work.pixels() / best.median_ns), ("x floor", Measurement::times_floor)];
    for wanted @ (job, content, in_place) in &swept {
        let label = format!("{job} {content}{}", if *in_place { " in place" } else { "" });
        for (unit, figure) in figures {
            let cell = |workload: &&str| {
                let contest = members()
                    .find(|contest| series(contest) == *wanted && contest.work.workload == *workload);
                contest.and_then(|contest| contest.best()).map(|best| Cell::Number(figure(best), 2)).into()
            };
            table.rows.push(
                [label.clone().into(), unit.into()].into_iter().chain(workloads.iter().map(cell)).collect(),
            );
        }
    }
    table
}

fn rivals(contests: &[&Contest<'_>]) -> Table {
    let rivals = backends(contests, false);
    let header = [&["kernel/format", "blitbench", "x floor"], &rivals[..], &["lead"]].concat();
    let mut table = Table::new("µs per blit against other code. A lead below 1 is a loss", header);
    for contest in contests {
        let times_floor = contest.best().map(|best| Cell::Number(best.times_floor(), 2));
        let mut row = vec![contest.work.label().into(), microseconds(contest.best()), times_floor.into()];
        row.extend(rivals.iter().map(|rival| microseconds(contest.by(rival))));
        row.push(contest.lead().map(|lead| Cell::Number(lead, 2)).into());
        table.rows.push(row);
    }
    table
}
