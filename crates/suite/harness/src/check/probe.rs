//! Gives one input to every case of a job, in guarded and poisoned memory.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use blit_measure::random::{Random, Scene};
use blit_measure::verify::{Failure, Verifier, WROTE_TO_SOURCE};
use blit_measure::{Call, Case, Frame, Job, Layout, Params, Picture, Rect, Route};

use super::guarded::{Guarded, Placement};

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
    /// Of the source, the destination and the output.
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
    memory: [Guarded; 3],
    pub failures: Vec<Failure>,
}

impl<'a> Prober<'a> {
    pub fn new(job: &'a Job, cases: Vec<&'a Case>) -> Self {
        Self { job, cases, memory: std::array::from_fn(|_| Guarded::new()), failures: Vec::new() }
    }

    pub fn probe(&mut self, probe: &Probe<'_>) -> Result<(), NoneLeft> {
        let (job, [src_memory, dst_memory, out_memory]) = (self.job, &mut self.memory);
        // C has no way to keep a function from writing to its source, even for a moment.
        let is_in_c = self.cases.iter().any(|case| case.needs_aligned_pixels);
        let src_bytes = src_memory.holding(&probe.src.bytes, probe.placements[0], is_in_c);
        let dst_bytes = dst_memory.holding(&probe.dst.bytes, probe.placements[1], false);
        let src = Frame { bytes: src_bytes, ..probe.src.frame() };
        let dst = Frame { bytes: dst_bytes, ..probe.dst.frame() };
        let (regions, out) = (&[probe.region], probe.third.unwrap_or(dst.layout));
        let call = Call {
            src,
            dst: probe.third.map(|_| dst),
            out,
            regions,
            params: probe.params,
            as_if_huge: probe.as_if_huge,
        };
        let mut verifier = Verifier::new(job, Call { src: probe.src.frame(), ..call }, probe.dst.frame());

        let window = Guarded::window(out.length(), probe.placements[2]);
        let (before, rest) = out_memory.bytes().split_at_mut(window.start);
        let (out, after) = rest.split_at_mut(window.len());
        let (before_start, after_end) = (before.len().saturating_sub(MARGIN), after.len().min(MARGIN));
        let mut margins = [&mut before[before_start..], &mut after[..after_end]];

        let mut try_route = |route: &Route, tolerance: Option<u32>| {
            margins.iter_mut().for_each(|margin| margin.fill(MARGIN_POISON));
            verifier.reset(out);
            let outcome = catch_unwind(AssertUnwindSafe(|| (route.bind)(call)?(out)));
            outcome.or(Err("it panicked"))?.map_err(|error| format!("it refused: {error:#}"))?;
            if black_box(src_bytes) != probe.src.bytes {
                return Err(WROTE_TO_SOURCE.into());
            }
            if probe.third.is_some() && black_box(dst_bytes) != probe.dst.bytes {
                return Err("it wrote to the destination that it should only read".into());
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
