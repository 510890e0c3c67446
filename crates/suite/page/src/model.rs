//! What the page's script is given. It only lays that out, for the reader's panel and clock.

use std::collections::BTreeMap;

use blit_judge::{Advice, FrameCost, Loss, Replays, Technique};
use blit_measure::Role;
use blit_measure::records::{HOOKED, LVGL, Part};
use blit_report::table::{Cell, Table};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Grid {
    title: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl From<Table> for Grid {
    fn from(table: Table) -> Self {
        let rows = table.rows.iter().map(|row| row.iter().map(Cell::to_string).collect()).collect();
        Self { title: table.title, header: table.header, rows }
    }
}

/// A CPU that was timed, or a core that was counted.
#[derive(Serialize, Default)]
pub(crate) struct Cpu {
    pub name: String,
    pub description: String,
    pub warnings: Vec<String>,
    /// Of each cost: nanoseconds, cycles or instructions.
    pub unit: &'static str,
    /// How its times were got, if it has any.
    pub basis: Option<&'static str>,
    /// The usual clock of a core whose costs are cycles.
    pub mhz: Option<f64>,
    pub views: Vec<View>,
    pub frames: Vec<Frame>,
    pub losses: Vec<Vec<String>>,
    /// Why it has no leads, if it has none.
    pub why_no_leads: String,
    pub cases: Vec<Case>,
    pub counts: Vec<Grid>,
}

/// The techniques in one format, on one backend, in one mode.
#[derive(Serialize)]
pub(crate) struct View {
    pub format: String,
    pub backend: String,
    pub mode: &'static str,
    pub advice: String,
    pub advised: &'static str,
    pub bars: Vec<Bar>,
}

impl View {
    pub fn new(format: &str, backend: &str, in_place: bool, advice: &Advice, bars: Vec<Bar>) -> Self {
        Self {
            format: format.into(),
            backend: backend.into(),
            mode: mode_name(in_place),
            advice: blit_report::advice::at_any_size(advice),
            advised: advice.blend.kernel.name,
            bars,
        }
    }
}

pub(crate) fn mode_name(in_place: bool) -> &'static str {
    if in_place { "in place" } else { "into a third buffer" }
}

#[derive(Serialize)]
pub(crate) struct Bar {
    kernel: String,
    name: String,
    kind: &'static str,
    is_fade: bool,
    error: Option<f64>,
    per_pixel: f64,
    /// The most pixels that `per_pixel` holds for, since a larger frame may leave the cache.
    most_pixels: Option<f64>,
    /// The cost of a frame of each size that was measured.
    measured: BTreeMap<String, f64>,
}

impl Bar {
    pub fn new(technique: &Technique, per_pixel: f64) -> Self {
        Self {
            kernel: technique.name.clone(),
            name: technique.full_name() + if technique.role == Role::HalfBlend { " †" } else { "" },
            kind: match (technique.is_ours(), technique.is_classic) {
                (false, _) => "other",
                (true, true) => "classic",
                (true, false) => "modern",
            },
            is_fade: technique.role.is_fade(),
            error: technique.error,
            per_pixel,
            most_pixels: None,
            measured: BTreeMap::new(),
        }
    }

    pub fn timed(technique: &Technique, pixels: f64, measured: BTreeMap<String, f64>) -> Self {
        Self { most_pixels: Some(pixels), measured, ..Self::new(technique, 1e3 * technique.cost / pixels) }
    }
}

/// A trace.
#[derive(Serialize)]
pub(crate) struct Frame {
    name: String,
    blits: u64,
    cost: f64,
    /// The costliest kind of blit, and its share of the cost.
    costliest: Option<(String, f64)>,
    rivals: Vec<FrameRival>,
}

/// Both costs are of the blits that it drew.
#[derive(Serialize)]
struct FrameRival {
    name: String,
    blits: u64,
    cost: f64,
    our_cost: f64,
}

impl Frame {
    pub fn new(trace: &Replays<'_>, has_leads: bool) -> Self {
        let ours = trace.shipped();
        let costliest = ours.parts.iter().max_by(|a, b| a.best_cost().total_cmp(&b.best_cost()));
        let share = |part: &Part| (part.kind.clone(), ours.share_of(|other| other.kind == part.kind));
        let lvgl = [LVGL.into(), format!("{LVGL}{HOOKED}")].map(|name| trace.by(&name));
        let other = trace.rival_to_beat().filter(|rival| !rival.backend.starts_with(LVGL));
        let rival = |rival: &FrameCost<'_>| FrameRival {
            name: rival.backend.into(),
            blits: rival.calls(),
            cost: rival.total,
            our_cost: rival.total / ours.lead_over(rival),
        };
        Self {
            name: trace.short_name().into(),
            blits: ours.calls(),
            cost: ours.total,
            costliest: costliest.map(share),
            rivals: [other].into_iter().chain(lvgl).flatten().filter(|_| has_leads).map(rival).collect(),
        }
    }
}

/// One piece of work at its own size, on one backend. Its times are in nanoseconds.
#[derive(Serialize)]
pub(crate) struct Case {
    pub label: String,
    pub format: String,
    pub mode: &'static str,
    pub floor: f64,
    /// For each backend, its time, and that of its fastest route with the route's variant if that is another.
    pub times: BTreeMap<String, (f64, f64, Option<String>)>,
    /// The name, with its route, and the time.
    pub rival: Option<(String, f64)>,
}

pub(crate) fn loss_rows(losses: Vec<Loss>) -> Vec<Vec<String>> {
    let row =
        |loss: Loss| vec![loss.case, format!("{:.2}", loss.lead), loss.rival, loss.note.unwrap_or_default()];
    losses.into_iter().map(row).collect()
}
