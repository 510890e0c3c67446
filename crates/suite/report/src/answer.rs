//! The last thing that a run prints: what each technique costs, and which to use.

use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::{Measurement, ResultFile};

use crate::lineup::algorithm;
use crate::run::familiar_name;
use crate::table::{Cell, Sheet, Table, unique};
use crate::{Advice, Contest, Contests, Errors, Lineup, Pick, Run, Setting, backend_columns, standings};

/// More jobs of other code than this would push the answer off a screen.
const MOST_RANKINGS: usize = 2;

pub fn answer(results: &ResultFile, errors: &Errors) -> Sheet {
    let contests = Contests::of(results);
    let has_our_times = results.measurements.iter().any(Measurement::is_ours);
    let frame = Lineup::new(results, &contests, Setting::default()).filter(|_| has_our_times);
    let mut sheet = frame.map_or_else(Sheet::default, |frame| {
        of_techniques(results, &frame, Lineup::new(results, &contests, frame.setting(true)).as_ref(), errors)
    });
    sheet.advice = Advice::of_run(results, errors).lines();
    sheet.notes.extend(rankings(results, &contests, errors));
    sheet.notes.extend(
        results.why_no_result().map(|reason| format!("This run is {reason}: its times are not results.")),
    );
    sheet
}

fn of_techniques(
    results: &ResultFile,
    frame: &Lineup<'_>,
    in_cache: Option<&Lineup<'_>>,
    errors: &Errors,
) -> Sheet {
    let backends = backend_columns(frame.members.iter().map(|(_, contest)| contest));
    let frame_columns = backends.iter().map(|backend| format!("frame: {backend}"));
    let header = ["technique".into(), "error".into()]
        .into_iter()
        .chain(frame_columns)
        .chain(["cached: default".into(), "cached: no SIMD".into()]);
    let title = format!("µs per frame on {}: {}", familiar_name(results), frame.conditions());
    let mut table = Table::new(title, header);
    for (facts, contest) in &frame.members {
        let name = if facts.is_classic { format!("{} *", facts.name) } else { facts.name.into() };
        let error = errors.of_kernel(facts.name, &frame.work.format).map(|error| Cell::Number(error, 2));
        let per_frame =
            |time: Option<&Measurement>| {
                Cell::from(time.map(|time| {
                    Cell::rounded(time.microseconds() * frame.work.pixels() / time.work.pixels())
                }))
            };
        let cached = in_cache.and_then(|lineup| lineup.contest_of(facts.name));
        let mut row = vec![name.into(), error.into()];
        row.extend(backends.iter().map(|backend| per_frame(contest.by(backend))));
        row.extend(
            [Pick::WithVectors, Pick::WithoutVectors]
                .map(|pick| per_frame(cached.and_then(|contest| pick.of(contest)))),
        );
        table.rows.push(row);
    }

    let mut legend =
        "* A classic technique. The error is the largest, in steps of a colour channel; 0.50 is exact."
            .to_owned();
    if in_cache.is_some() {
        legend += " Cached is as many pixels in the first-level cache, and no SIMD is the faster of scalar and swar.";
    }
    let mut notes = vec![legend];
    notes
        .extend(frame.members.iter().filter_map(|(facts, contest)| algorithms(results, facts.name, contest)));
    Sheet::new(vec![table.without_empty_columns()], notes)
}

/// Which algorithm each of a kernel's figures is, if it has several.
pub(crate) fn algorithms(results: &ResultFile, kernel: &str, contest: &Contest<'_>) -> Option<String> {
    let of = |entrant: &&'_ Measurement| algorithm(results, entrant).to_owned();
    let names = unique(contest.entrants.iter().map(of).filter(|name| !name.is_empty()));
    let users = |name: &String| {
        let backends: Vec<&str> = contest
            .entrants
            .iter()
            .filter(|entrant| of(entrant) == *name)
            .map(|entrant| &*entrant.backend)
            .collect();
        format!("{name} on {}", backends.join(", "))
    };
    (!names.is_empty())
        .then(|| format!("{kernel}: {}.", names.iter().map(users).collect::<Vec<_>>().join("; ")))
}

/// For the jobs that other code does too, everyone's time and error. A user's own functions come first.
fn rankings(results: &ResultFile, contests: &Contests<'_>, errors: &Errors) -> Vec<String> {
    let is_custom = |entrant: &Measurement| !results.peers.contains_key(&entrant.backend);
    let raced =
        || contests.all.iter().filter(|contest| contest.work.is_frame() && contest.best_rival().is_some());
    let mut chosen: Vec<&Contest<'_>> = raced().filter(|contest| contest.rivals().any(is_custom)).collect();
    chosen.dedup_by_key(|contest| contest.work.id().to_string());
    if chosen.is_empty() {
        chosen.extend(raced().next());
    }
    let left_out = chosen.len().saturating_sub(MOST_RANKINGS);
    let mut notes: Vec<String> = chosen
        .iter()
        .take(MOST_RANKINGS)
        .map(|contest| ranking(results, contests, contest, errors))
        .collect();
    notes.extend((left_out > 0).then(|| format!("The tables above have {left_out} more of your jobs.")));
    notes
}

fn ranking(results: &ResultFile, contests: &Contests<'_>, contest: &Contest<'_>, errors: &Errors) -> String {
    let work = contest.work;
    let setting = Setting { format: Some(&work.format), in_place: Some(work.in_place), is_in_cache: false };
    let lineup = Lineup::new(results, contests, setting).filter(|_| work.variant.is_empty());
    let role = lineup
        .as_ref()
        .and_then(|lineup| lineup.members.iter().find(|(facts, _)| facts.name == work.kernel)?.0.role);
    let techniques = lineup.iter().flat_map(|lineup| &lineup.members).filter(|(facts, _)| {
        facts.name != work.kernel
            && role.is_some_and(|role| facts.role.is_some_and(|other| other.is_fade() == role.is_fade()))
    });
    let ours =
        techniques.map(|(_, other)| other).chain([contest]).filter_map(|contest| Pick::Shipped.of(contest));
    let mut field: Vec<(&Measurement, Option<f64>)> =
        ours.chain(contest.rivals()).map(|entrant| (entrant, errors.of(results, entrant))).collect();
    field.sort_by(|a, b| a.0.median_ns.total_cmp(&b.0.median_ns));
    let name = |entrant: &Measurement| {
        if entrant.is_ours() { entrant.work.kernel.clone() } else { entrant.backend.clone() }
    };
    let timed = field
        .iter()
        .map(|(entrant, _)| format!("{} {}", name(entrant), Cell::rounded(entrant.microseconds())));
    let by_time = timed.collect::<Vec<_>>().join(", ");
    let mut measured: Vec<(String, f64)> =
        field.iter().filter_map(|(entrant, error)| Some((name(entrant), (*error)?))).collect();
    measured.sort_by(|a, b| a.1.total_cmp(&b.1));
    let by_error: Vec<String> = measured.iter().map(|(name, error)| format!("{name} {error:.2}")).collect();
    let by_error =
        if by_error.is_empty() { String::new() } else { format!(" By error: {}.", by_error.join(", ")) };
    let mode = if work.in_place { " in place" } else { "" };
    format!("Against other code on {}{mode}, by µs: {by_time}.{by_error}", work.id())
}

/// Where the first run stands among the others.
pub fn standing_among(runs: &[Run]) -> Option<String> {
    let standings = standings(runs);
    let own = standings
        .iter()
        .position(|standing| std::ptr::eq(standing.run, &runs[0]))
        .filter(|_| standings.len() > 1)?;
    let relative = |place: usize| {
        format!(
            "{} {:.2}",
            familiar_name(&standings[place].run.results),
            standings[place].time / standings[own].time
        )
    };
    // The nearest few keep the sentence short however many CPUs are recorded.
    let others: Vec<String> = (own.saturating_sub(3)..standings.len().min(own + 4))
        .filter(|&place| place != own)
        .map(relative)
        .collect();
    Some(format!(
        "This run is number {} of {}, over {} shared cases on the {DEFAULT_BACKEND} backend. The recorded CPUs take this many times as long: {}.",
        own + 1,
        standings.len(),
        standings[own].shared_cases,
        others.join(", ")
    ))
}
