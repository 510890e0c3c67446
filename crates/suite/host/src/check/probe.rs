//! Gives one input to every case of a job, in guarded and poisoned memory.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use blit_measure::random::{Random, Scene};
use blit_measure::verify::{Failure, Verifier, WROTE_TO_SOURCE};
use blit_measure::{Call, Case, Job, Layout, Origin, Params, Picture, Rect, Route, repack};

use super::guarded::{Guarded, Placement};
use crate::watch;

/// The bytes on each side of the output that must stay as they are: more than any vector block.
const MARGIN: usize = 256;
const MARGIN_POISON: u8 = 0xC3;

pub(super) struct Probe<'a> {
    pub src: &'a Picture,
    pub dst: &'a Picture,
    /// `None` in place.
    pub third: Option<Layout>,
    pub region: Rect,
    pub params: &'a Params,
    /// Of the source and its planes, the destination and the output.
    pub placements: [Placement; 3],
    pub as_if_huge: bool,
}

impl<'a> Probe<'a> {
    pub fn whole(src: &'a Picture, dst: &'a Picture, params: &'a Params, in_place: bool) -> Self {
        let (third, placements) = ((!in_place).then_some(dst.layout), [Placement::BeforeGuard(0); 3]);
        Self { src, dst, third, region: dst.layout.whole(), params, placements, as_if_huge: false }
    }

    /// With a third frame of any layout, and each frame at a guard page or near one.
    pub fn placed(random: &mut Random<'_>, scene: &'a Scene, in_place: bool) -> Self {
        let is_padded = random.below(3) != 0;
        let third =
            (!in_place).then(|| random.layout(scene.dst.size(), scene.dst.layout.pixel_bytes, is_padded));
        let gap =
            |random: &mut Random<'_>| random.below(128) as usize & if random.is_aligned { !3 } else { !0 };
        let placements = [0; 3].map(|_| match random.below(4) {
            _ if random.is_tame => Placement::AfterGuard(64),
            0 => Placement::AfterGuard(0),
            1 => Placement::AfterGuard(gap(random)),
            2 => Placement::BeforeGuard(gap(random)),
            _ => Placement::BeforeGuard(0),
        });
        Self {
            third,
            region: scene.region,
            placements,
            ..Self::whole(&scene.src, &scene.dst, &scene.params, true)
        }
    }

    fn describe(&self, job: &Job) -> String {
        let (Rect { x, y, width, height }, params) = (self.region, self.params);
        let parts = [
            Some(format!("{width}x{height} at {x},{y}")),
            Some(if self.third.is_some() { "into a third frame" } else { "in place" }.into()),
            self.as_if_huge.then(|| if self.third.is_some() { "streamed" } else { "as runs" }.into()),
            Some(format!("pitch {}", self.third.unwrap_or(self.dst.layout).pitch)),
            job.source.map(|_| format!("source's pitch {}", self.src.layout.pitch)),
            job.kernel.amount.exists().then(|| format!("amount {}", params.amount)),
            job.uses_key().then(|| format!("key {:X}", params.key)),
            job.kernel.uses_colour.then(|| format!("colour {:X}", params.colour)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// Every case has failed already.
pub(super) struct NoneLeft;

pub(super) struct Prober<'a> {
    job: &'a Job,
    /// The cases that have not failed.
    cases: Vec<&'a Case>,
    /// For each of [`Call::inputs`].
    input_memory: [Guarded; 4],
    output_memory: Guarded,
    pub failures: Vec<Failure>,
}

impl<'a> Prober<'a> {
    pub fn new(job: &'a Job, cases: Vec<&'a Case>) -> Self {
        let input_memory = std::array::from_fn(|_| Guarded::new(0));
        Self { job, cases, input_memory, output_memory: Guarded::new(0), failures: Vec::new() }
    }

    pub fn is_of_users_code(&self) -> bool {
        self.cases.iter().any(|case| case.origin == Origin::Custom)
    }

    pub fn probe(&mut self, probe: &Probe<'_>) -> Result<(), NoneLeft> {
        let (job, regions) = (self.job, [probe.region]);
        let planes = repack::planes(job, probe.src.frame());
        let original = Call {
            dst: probe.third.map(|_| probe.dst.frame()),
            probe: Some(&blit_measure::Probe { always_streams: probe.as_if_huge, ..Default::default() }),
            ..Call::in_place(
                probe.src.frame(),
                probe.third.unwrap_or(probe.dst.layout),
                &regions,
                probe.params,
            )
            .with_planes(&planes)
        };
        let verifier = Verifier::new(job, original, probe.dst.frame());

        // C has no way to keep a function from writing to its source, even for a moment.
        let is_in_c = self.cases.iter().any(|case| case.needs_aligned_pixels);
        let [of_source, of_destination, of_output] = probe.placements;
        let mut inputs = original.inputs().into_iter().zip([of_source, of_source, of_source, of_destination]);
        let copies = self.input_memory.each_mut().map(|memory| {
            inputs.next().map_or(&[][..], |(bytes, placement)| memory.holding(bytes, placement, is_in_c))
        });
        watch::set_inputs(copies);
        let call = original.with_inputs(copies);

        let (room, window) = self.output_memory.room(call.out.length(), of_output);
        let (before, rest) = room.split_at_mut(window.start);
        let (out, after) = rest.split_at_mut(window.len());
        let (before_start, after_end) = (before.len().saturating_sub(MARGIN), after.len().min(MARGIN));
        let mut margins = [&mut before[before_start..], &mut after[..after_end]];

        let mut try_route = |route: &Route, tolerance: Option<u32>| {
            margins.iter_mut().for_each(|margin| margin.fill(MARGIN_POISON));
            verifier.reset(out);
            let outcome = catch_unwind(AssertUnwindSafe(|| (route.bind)(call)?(out)));
            outcome.or(Err("it panicked"))?.map_err(|error| format!("{error:#}"))?;
            if black_box(call.inputs()) != original.inputs() {
                return Err(WROTE_TO_SOURCE.into());
            }
            if margins.iter().any(|margin| **margin != [MARGIN_POISON; MARGIN][..margin.len()]) {
                return Err("wrote outside the frame's bytes".into());
            }
            verifier.judge(out, tolerance)
        };
        self.cases.retain(|case| {
            let routes = if case.in_place_only && probe.third.is_some() { &[] } else { &case.routes[..] };
            let fault = routes.iter().find_map(|route| try_route(route, case.tolerance).err());
            let failure = fault.map(|fault| Failure {
                id: job.case_id(case),
                detail: format!("{}: {fault}", probe.describe(job)),
            });
            failure.map(|failure| self.failures.push(failure)).is_none()
        });
        if self.cases.is_empty() { Err(NoneLeft) } else { Ok(()) }
    }
}
