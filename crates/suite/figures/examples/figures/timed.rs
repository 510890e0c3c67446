//! The figures from one run that has today's kernels and the peers.

use anyhow::{Context, Result};
use blit_judge::{Disturbance, Errors, Group, Groups, Replays, Run, losses};
use blit_measure::records::{C_LIBRARY, LVGL, Measurement};
use blit_measure::{Backend, DEFAULT_BACKEND};

use crate::counted::lead_on_widgets;
use crate::markdown::{ratio, rounded, table};

/// Each kernel, its idea, and its source under `crates/kernels`. The exact blend comes first.
pub const CLASSICS: [(&str, &str, &str); 6] = [
    ("lerp", "The exact blend, by one rounding multiply", "lerp/src/lerp.rs"),
    ("lookup", "Read both shaded pixels from a table, and add", "lookup/src/lookup.rs"),
    ("halve", "Shift both pixels, mask and add, for 50% only", "halve/src/lib.rs"),
    ("shift16", "Make sixteenths from shifts and subtractions", "shift16/src/shift16.rs"),
    ("float", "A weighted average in floating point", "float/src/lib.rs"),
    ("step-down", "Fade by taking a fixed step from each channel", "fade/src/step.rs"),
];

const NEAR_THE_FLOOR: [&str; 9] =
    ["lerp", "halve", "shift16", "lookup", "float", "dim", "step-down", "mask", "over"];
const FORMATS: [&str; 3] = ["rgb565", "rgb888", "xrgb8888"];
/// Each is in place.
const RACED: [&str; 14] = [
    "lerp/rgb565",
    "lerp/rgb888",
    "lerp/xrgb8888",
    "dim/rgb565",
    "dim/xrgb8888",
    "mask/rgb565",
    "mask/xrgb8888",
    "over/rgb565",
    "over/xrgb8888",
    "over/xrgb8888 sprite",
    "over-premul/argb8888-premul",
    "rotate/rgb565",
    "rotate/xrgb8888",
    "zoom/rgb565",
];

pub struct Timed<'a> {
    run: &'a Run,
    groups: Groups<'a>,
    traces: Vec<Replays<'a>>,
}

impl<'a> Timed<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self { run, groups: Groups::of(&run.results), traces: Replays::of_run(&run.results) }
    }

    fn group(&self, label: &str) -> Result<&Group<'a>> {
        self.groups
            .all
            .iter()
            .find(|group| group.work.label() == label)
            .with_context(|| format!("{label} was not timed"))
    }

    pub fn classics(&self, errors: &Errors) -> Result<String> {
        let row = |(kernel, idea, source): (&str, &str, &str)| {
            let group = self.group(&format!("{kernel}/rgb565"))?;
            let source = format!("crates/kernels/{source}");
            std::fs::metadata(&source).with_context(|| format!("there is no {source}"))?;
            let [plain, shipped] = [group.by(Backend::Scalar.name()), group.shipped()]
                .map(|time| time.map(|time| rounded(time.microseconds())));
            let error = ratio(errors.of_kernel(kernel, "rgb565"));
            Ok(vec![
                format!("[`{kernel}`]({source})"),
                idea.into(),
                plain.unwrap_or_default(),
                shipped.unwrap_or_default(),
                error,
            ])
        };
        let rows: Vec<_> = CLASSICS.map(row).into_iter().collect::<Result<_>>()?;
        let header = ["kernel", "its idea", "scalar, µs", "with vectors, µs", "error"];
        Ok(format!(
            "{}\nThe times are for a 640x480 `rgb565` frame of noise, into a third buffer, on one thread of a {}.",
            table(&header, &rows),
            self.run.name
        ))
    }

    /// The exact blend, its lead, and the peer that the lead is over.
    fn exact_blend(&self) -> Result<(&Group<'a>, f64, &Measurement)> {
        let exact = self.group("lerp/rgb565 in place")?;
        let (lead, rival) =
            self.groups.lead(exact).zip(exact.best_rival()).context("the exact blend has no lead")?;
        Ok((exact, lead, rival))
    }

    fn lead_on_widgets(&self) -> Result<f64> {
        lead_on_widgets(&self.traces, LVGL, DEFAULT_BACKEND).context("LVGL drew no widgets")
    }

    fn leads_on_games(&self) -> String {
        let games = self.traces.iter().filter_map(|trace| {
            let rival = trace
                .rival_to_beat()
                .filter(|_| ["barrage", "pingus"].iter().any(|game| trace.name.starts_with(game)))?;
            Some(format!(
                "{:.2} over `{}` on `{}`",
                trace.by(C_LIBRARY)?.lead_over(rival),
                rival.backend,
                trace.short_name()
            ))
        });
        games.collect::<Vec<_>>().join(", and ")
    }

    fn losses_in_short(&self) -> String {
        let losses = losses(std::slice::from_ref(self.run), &[]);
        let worst = losses
            .first()
            .map(|loss| format!(" The worst is {:.2}, to `{}` on `{}`.", loss.lead, loss.rival, loss.case));
        format!(
            "A peer is ahead in {} of {} shared cases.{}",
            losses.len(),
            self.groups.all.iter().filter(|group| self.groups.rival_to_beat(group).is_some()).count(),
            worst.unwrap_or_default()
        )
    }

    pub fn leads(&self) -> Result<String> {
        let (exact, lead, rival) = self.exact_blend()?;
        let with_avx2 =
            rival.median_ns / exact.by(Backend::Avx2.name()).context("AVX2 was not timed")?.median_ns;
        Ok(format!(
            "- **On a {}, the exact `rgb565` blend is {lead:.1} times as fast as the fastest peer**, `{}`, in place on noise. With AVX2 it is {with_avx2:.1}.\n\
             - On real frames the lead is smaller. It is {:.1} over LVGL 9.6 on its widgets demo.\n\
             - On two games' frames, from C, it is {}.\n\
             - {}",
            self.run.name,
            rival.backend,
            self.lead_on_widgets()?,
            self.leads_on_games(),
            self.losses_in_short()
        ))
    }

    pub fn leads_in_short(&self) -> Result<String> {
        Ok(format!(
            "- On a {}, the same leads are {:.1} on noise, {:.1} over LVGL, {}.\n  {}{}\n",
            self.run.name,
            self.exact_blend()?.1,
            self.lead_on_widgets()?,
            self.leads_on_games(),
            self.losses_in_short(),
            self.unsteady_times()
                .map(|times| format!(" The run was disturbed: {times}."))
                .unwrap_or_default()
        ))
    }

    fn unsteady_times(&self) -> Option<String> {
        let results = &self.run.results;
        let count = Disturbance::of(results)?.count;
        Some(format!("{count} of its {} times are not steady", results.measurements.len()))
    }

    pub fn machine(&self) -> String {
        let results = &self.run.results;
        let peers: Vec<String> = results
            .peers
            .iter()
            .filter(|peer| peer.0 != C_LIBRARY)
            .map(|(name, version)| format!("{name} {version}"))
            .collect();
        let disturbed = self
            .unsteady_times()
            .map(|times| format!("\nThe run was [disturbed](method.md#a-disturbed-run): {times}."));
        let (machine, rustc) = (blit_report::description(self.run), &results.build.rustc);
        format!(
            "{machine} It was built with {rustc}.\nThe peers are {}.{}",
            peers.join("; "),
            disturbed.unwrap_or_default()
        )
    }

    pub fn frames(&self) -> String {
        let row = |trace: &Replays<'_>| {
            let (ours, rival) = (trace.shipped(), trace.rival_to_beat()?);
            let leads = [ours.backend, C_LIBRARY, Backend::Avx2.name()]
                .map(|backend| ratio(trace.by(backend).map(|own| own.lead_over(rival))));
            let names =
                [format!("`{}`", trace.short_name()), rounded(ours.total / 1e3), rival.backend.into()];
            Some(
                names
                    .into_iter()
                    .chain(leads)
                    .chain([rival.share_of_frame(ours).unwrap_or("all".into())])
                    .collect(),
            )
        };
        let rows: Vec<_> = self.traces.iter().filter_map(row).collect();
        table(&["trace", "µs", "peer", "lead", "from C", "with AVX2", "compared on"], &rows)
    }

    pub fn over_the_floor(&self) -> String {
        let cell = |kernel: &str, format: &str| {
            let time = self.group(&format!("{kernel}/{format}")).ok().and_then(Group::shipped);
            ratio(time.map(|time| time.median_ns / time.floor_ns))
        };
        let rows = NEAR_THE_FLOOR.map(|kernel| {
            [format!("`{kernel}`")].into_iter().chain(FORMATS.map(|format| cell(kernel, format))).collect()
        });
        table(&[&["kernel"][..], &FORMATS].concat(), &rows)
    }

    pub fn against_peers(&self) -> Result<String> {
        let row = |case: &str| {
            let group = self.group(&format!("{case} in place"))?;
            let (ours, rival) = group
                .shipped()
                .zip(self.groups.rival_to_beat(group))
                .with_context(|| format!("{case} was not raced"))?;
            let (plain, lead) = (
                rival.plain_ns.map(|time| rounded(time / 1e3)),
                ratio(Some(rival.median_ns / ours.median_ns)),
            );
            Ok(vec![
                format!("`{case}`"),
                rounded(ours.microseconds()),
                rival.backend.clone(),
                rounded(rival.microseconds()),
                plain.unwrap_or_default(),
                lead,
            ])
        };
        let rows: Vec<_> = RACED.map(row).into_iter().collect::<Result<_>>()?;
        Ok(table(&["case", "Blitbench", "fastest peer", "best", "plain", "lead"], &rows))
    }

    pub fn losses(&self) -> String {
        let rows = losses(std::slice::from_ref(self.run), &[]).into_iter().map(|loss| {
            vec![
                format!("`{}`", loss.case),
                loss.rival,
                ratio(Some(loss.lead)),
                loss.note.unwrap_or_default(),
            ]
        });
        table(&["case", "peer", "lead", "note"], &rows.collect::<Vec<_>>())
    }
}
