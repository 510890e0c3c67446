//! The last thing that a run prints: what each technique costs, and which to use.

use blit_judge::{
    Advice, Errors, Group, Groups, Pick, Run, Setting, Techniques, familiar_name, ranks, unique,
};
use blit_measure::records::{C_LIBRARY, Measurement, ResultFile};
use blit_measure::{KernelFacts, Role};

use crate::advice;
use crate::table::{Cell, Sheet, Table};

pub(crate) const LEGEND: &str = "* A classic technique. † It has one weight, and is rated at that. The error is the largest over all 256 alphas, in steps of a colour channel; 0.50 is exact.";

/// With the marks that the legend explains.
pub fn marked_name(kernel: &KernelFacts) -> String {
    let marks = [(kernel.is_classic, " *"), (kernel.role == Some(Role::HalfBlend), " †")];
    marks.into_iter().filter(|mark| mark.0).fold(kernel.name.into(), |name, mark| name + mark.1)
}

/// More jobs of other code than this would push the answer off a screen.
const MOST_RANKINGS: usize = 2;

pub fn answer(results: &ResultFile, errors: &Errors) -> Sheet {
    let groups = Groups::of(results);
    let has_our_times = results.measurements.iter().any(Measurement::is_ours);
    let frame = Techniques::new(results, &groups, Setting::default()).filter(|_| has_our_times);
    let mut sheet = frame.map_or_else(Sheet::default, |frame| {
        of_techniques(
            results,
            &frame,
            Techniques::new(results, &groups, frame.setting(true)).as_ref(),
            errors,
        )
    });
    if results.measurements.iter().any(|time| !time.work.is_trace()) {
        sheet.advice = advice::lines(&Advice::of_run(results, errors));
    }
    sheet.warnings = crate::warnings::of_run(results);
    sheet.notes.extend(rankings(results, &groups, errors));
    sheet.notes.extend(
        results.why_no_result().map(|reason| format!("This run is {reason}: its times are not results.")),
    );
    sheet
}

fn of_techniques(
    results: &ResultFile,
    frame: &Techniques<'_>,
    in_cache: Option<&Techniques<'_>>,
    errors: &Errors,
) -> Sheet {
    let backends = Groups::backends(frame.members.iter().map(|(_, group)| group));
    let frame_columns = backends.iter().map(|backend| format!("frame: {backend}"));
    let header = ["technique".into(), "error".into()]
        .into_iter()
        .chain(frame_columns)
        .chain(["cached: SIMD".into(), "cached: no SIMD".into()]);
    let title = format!("µs per frame on {}: {}", familiar_name(results), frame.conditions());
    let mut table = Table::new(title, header);
    for (facts, group) in &frame.members {
        let name = marked_name(facts);
        let error = errors.of_kernel(facts.name, &frame.work.format).map(|error| Cell::Number(error, 2));
        let per_frame =
            |time: Option<&Measurement>| {
                Cell::from(time.map(|time| {
                    Cell::rounded(time.microseconds() * frame.work.pixels() / time.work.pixels())
                }))
            };
        let cached = in_cache.and_then(|techniques| techniques.group_of(facts.name));
        let mut row = vec![name.into(), error.into()];
        row.extend(backends.iter().map(|backend| per_frame(group.by(backend))));
        row.extend(
            [Pick::WithVectors, Pick::WithoutVectors]
                .map(|pick| per_frame(cached.and_then(|group| pick.of(group)))),
        );
        table.rows.push(row);
    }

    let mut legend = LEGEND.to_owned();
    if in_cache.is_some() {
        legend += " Cached is as many pixels in the first-level cache, and no SIMD is the faster of scalar and swar.";
    }
    let mut notes = vec![legend];
    notes.extend(frame.members.iter().filter_map(|(_, group)| algorithms(group)));
    Sheet::new(vec![table.without_empty_columns()], notes)
}

/// Each algorithm that the library's backends ran, with those backends.
fn backends_by_algorithm<'a>(group: &Group<'a>) -> Vec<(&'a str, Vec<&'a str>)> {
    let ours = || group.measurements.iter().filter(|time| time.is_ours() && time.backend != C_LIBRARY);
    let users =
        |name: &'a str| (name, ours().filter(|time| time.route == name).map(|time| &*time.backend).collect());
    unique(ours().map(|time| &*time.route)).into_iter().map(users).collect()
}

/// The work, and the algorithm if every backend ran the same one of several.
pub(crate) fn label(group: &Group<'_>) -> String {
    match backends_by_algorithm(group)[..] {
        [(only, _)] if !only.is_empty() => format!("{}, by {only}", group.work.label()),
        _ => group.work.label(),
    }
}

/// Which algorithm each of a kernel's figures is, if they differ.
pub(crate) fn algorithms(group: &Group<'_>) -> Option<String> {
    let all = backends_by_algorithm(group);
    let named = all.iter().filter(|(name, _)| !name.is_empty());
    let users: Vec<String> =
        named.map(|(name, backends)| format!("{name} on {}", backends.join(", "))).collect();
    (all.len() > 1).then(|| format!("{}: {}.", group.work.kernel, users.join("; ")))
}

/// For the jobs that other code does too, everyone's time and error. A user's own functions come first.
fn rankings(results: &ResultFile, groups: &Groups<'_>, errors: &Errors) -> Vec<String> {
    let is_custom = |time: &Measurement| !results.peers.contains_key(&time.backend);
    let raced = || groups.all.iter().filter(|group| group.work.is_frame() && group.best_rival().is_some());
    let mut chosen: Vec<&Group<'_>> = raced().filter(|group| group.rivals().any(is_custom)).collect();
    chosen.dedup_by_key(|group| group.work.id().to_string());
    if chosen.is_empty() {
        chosen.extend(raced().next());
    }
    let left_out = chosen.len().saturating_sub(MOST_RANKINGS);
    let mut notes: Vec<String> =
        chosen.iter().take(MOST_RANKINGS).map(|group| ranking(results, groups, group, errors)).collect();
    notes.extend((left_out > 0).then(|| format!("The tables above have {left_out} more of your jobs.")));
    notes
}

fn ranking(results: &ResultFile, groups: &Groups<'_>, group: &Group<'_>, errors: &Errors) -> String {
    let work = group.work;
    let setting = Setting { format: Some(&work.format), in_place: Some(work.in_place), is_in_cache: false };
    let techniques = Techniques::new(results, groups, setting).filter(|_| work.variant.is_empty());
    let role = techniques.as_ref().and_then(|techniques| {
        techniques.members.iter().find(|(facts, _)| facts.name == work.kernel)?.0.role
    });
    let techniques = techniques.iter().flat_map(|techniques| &techniques.members).filter(|(facts, _)| {
        facts.name != work.kernel
            && role.is_some_and(|role| facts.role.is_some_and(|other| other.is_fade() == role.is_fade()))
    });
    let ours = techniques.map(|(_, other)| other).chain([group]).filter_map(|group| Pick::Shipped.of(group));
    let mut alike: Vec<(&Measurement, Option<f64>)> =
        ours.chain(group.rivals()).map(|time| (time, errors.of(results, time))).collect();
    alike.sort_by(|a, b| a.0.median_ns.total_cmp(&b.0.median_ns));
    let name = |time: &Measurement| {
        if time.is_ours() { time.work.kernel.clone() } else { time.backend.clone() }
    };
    let timed =
        alike.iter().map(|(time, _)| format!("{} {}", name(time), Cell::rounded(time.microseconds())));
    let by_time = timed.collect::<Vec<_>>().join(", ");
    let mut measured: Vec<(String, f64)> =
        alike.iter().filter_map(|(time, error)| Some((name(time), (*error)?))).collect();
    measured.sort_by(|a, b| a.1.total_cmp(&b.1));
    let by_error: Vec<String> = measured.iter().map(|(name, error)| format!("{name} {error:.2}")).collect();
    let by_error =
        if by_error.is_empty() { String::new() } else { format!(" By error: {}.", by_error.join(", ")) };
    let mode = if work.in_place { " in place" } else { "" };
    format!("Against other code on {}{mode}, by µs: {by_time}.{by_error}", work.id())
}

/// For each plug-in or function of the user's, its time over the library's, and its error.
pub fn plugin_standings(results: &ResultFile) -> Vec<String> {
    let groups = Groups::of(results);
    let frames = groups.all.iter().filter(|group| group.work.is_frame());
    let raced = frames.filter_map(|group| Some((group, group.shipped()?)));
    let mut cases: Vec<(&Measurement, f64)> = raced
        .flat_map(|(group, ours)| group.rivals().map(move |own| (own, own.median_ns / ours.median_ns)))
        .filter(|(own, _)| !results.peers.contains_key(&own.backend))
        .collect();
    cases.sort_by(|a, b| a.1.total_cmp(&b.1));
    let standing = |name: &str| {
        let own: Vec<_> = cases.iter().filter(|(own, _)| own.backend == name).collect();
        let sentence = |(own, ratio): &(&Measurement, f64)| {
            let error = results.peer_errors.get(&own.work.id().on(name).to_string());
            let error = error.map(|error| format!(", with an error of {error:.2}")).unwrap_or_default();
            format!("{ratio:.2} times as long as the library on {}{error}", own.work.label())
        };
        match own[..] {
            [best, .., worst] => format!("{name} takes from {} to {}.", sentence(best), sentence(worst)),
            _ => format!("{name} takes {}.", sentence(own[0])),
        }
    };
    unique(cases.iter().map(|(own, _)| &*own.backend)).into_iter().map(standing).collect()
}

/// Where the first run stands among the others.
pub fn rank_among(runs: &[Run]) -> Option<String> {
    let ranks = ranks(runs);
    let own = ranks.iter().position(|rank| std::ptr::eq(rank.run, &runs[0])).filter(|_| ranks.len() > 1)?;
    let relative = |place: usize| {
        let rank = &ranks[place];
        let results = &rank.run.results;
        format!(
            "{} with {}, {:.2}",
            familiar_name(results),
            results.build.version,
            rank.time / ranks[own].time
        )
    };
    // The nearest few keep the sentence short however many CPUs are recorded.
    let others: Vec<String> = (own.saturating_sub(3)..ranks.len().min(own + 4))
        .filter(|&place| place != own)
        .map(relative)
        .collect();
    Some(format!(
        "Of these {} runs, {own} are faster than this one, over {} shared cases. The nearest take this many times as long: {}.",
        ranks.len(),
        ranks[own].shared_cases,
        others.join("; ")
    ))
}
