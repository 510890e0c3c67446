//! What the page opens with: the exact blend's cost on each format, and whether any other pays.

use blit_harness::results::{Contest, Measurement};
use blit_harness::table::Cell;
use serde::Serialize;

use crate::errors::{EXACT, Errors, FORMATS, OTHER_BLENDS, is_half_only};

const FRAME_AT_60_HZ_NS: f64 = 1e9 / 60.0;
/// A smaller gain is within the noise of many machines.
const GAIN_THAT_PAYS: f64 = 1.25;

#[derive(Serialize)]
struct Blend {
    kernel: String,
    is_half_only: bool,
    backend: String,
    microseconds: String,
    speed_up: String,
    worst_error: String,
    share_of_frame: String,
}

#[derive(Serialize)]
pub(crate) struct Answer {
    format: &'static str,
    work: String,
    times_floor: String,
    exact: Blend,
    others: Vec<Blend>,
    pub pays: bool,
    verdict: String,
}

/// The first whole-frame contest of a kernel on a format: on noise into a third buffer, if there is one.
pub(crate) fn frame_contest<'a, 'c>(
    contests: &'c [Contest<'a>],
    kernel: &str,
    format: &str,
) -> Option<&'c Contest<'a>> {
    let id = format!("{kernel}/{format}");
    contests
        .iter()
        .find(|contest| contest.work.is_frame() && contest.work.job_id() == id && contest.best().is_some())
}

/// The best backend of the exact blend, then of each other blend that did like work.
pub(crate) fn blends<'a>(contests: &[Contest<'a>], format: &str) -> Vec<&'a Measurement> {
    let best = |kernel: &str| frame_contest(contests, kernel, format)?.best();
    let Some(exact) = best(EXACT) else { return Vec::new() };
    let setting = |blend: &'a Measurement| {
        (blend.work.width, blend.work.height, blend.work.in_place, &blend.work.content)
    };
    [exact]
        .into_iter()
        .chain(OTHER_BLENDS.into_iter().filter_map(best))
        .filter(|blend| setting(blend) == setting(exact))
        .collect()
}

pub(crate) fn answers(contests: &[Contest<'_>], errors: &Errors) -> Vec<Answer> {
    let answer = |format: &'static str| {
        let blends = blends(contests, format);
        let (exact, others) = blends.split_first()?;
        let gain = |blend: &Measurement| exact.median_ns / blend.median_ns;
        let describe = |blend: &&Measurement| Blend {
            kernel: blend.work.kernel.clone(),
            is_half_only: is_half_only(&blend.work.kernel),
            backend: blend.backend.clone(),
            microseconds: Cell::rounded(blend.microseconds()).to_string(),
            speed_up: format!("{:.2}", gain(blend)),
            worst_error: errors
                .worst(&blend.work.job_id())
                .map(|error| format!("{error:.2}"))
                .unwrap_or_default(),
            share_of_frame: format!("{:.2}", 100.0 * blend.median_ns / FRAME_AT_60_HZ_NS),
        };
        let paying = |half_only: bool| {
            others
                .iter()
                .find(|blend| is_half_only(&blend.work.kernel) == half_only && gain(blend) >= GAIN_THAT_PAYS)
        };
        let verdict = match (paying(false), paying(true)) {
            _ if others.is_empty() => "No other blend was timed.".into(),
            (Some(blend), _) => {
                format!("{} pays: {:.2}× as fast, if you can bear its error.", blend.work.kernel, gain(blend))
            }
            (None, Some(blend)) => {
                format!("Only at 50%: there {} is {:.2}× as fast.", blend.work.kernel, gain(blend))
            }
            (None, None) => "No approximation pays.".into(),
        };
        let work = &exact.work;
        Some(Answer {
            format,
            work: format!(
                "{}×{} {}{}",
                work.width,
                work.height,
                work.content,
                if work.in_place { ", in place" } else { "" }
            ),
            times_floor: format!("{:.2}", exact.times_floor()),
            exact: describe(exact),
            others: others.iter().map(describe).collect(),
            pays: paying(false).is_some(),
            verdict,
        })
    };
    FORMATS.into_iter().filter_map(|format| answer(format.name())).collect()
}
