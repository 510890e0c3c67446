//! A trace on one backend: checked against the reference, and then timed or counted.

use core::hint::black_box;
use core::ops::Range;

use anyhow::{Result, anyhow, ensure};

use super::memory::Memory;
use super::player::{Kind, Step};
use super::{Player, digest_of};
use crate::prelude::*;
use crate::records::Part;
use crate::timing::Clock;
use crate::verify::Verifier;
use crate::{Bound, Call, Case, Frame, Layout, Origin, Picture};

/// The frames that replays draw on. They share one, so that the caches treat them alike.
pub struct Canvas(Memory);

impl Canvas {
    pub fn new(player: &Player) -> Self {
        Self(player.frames.clone())
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }
}

/// Who draws one kind of blit.
#[derive(Clone)]
pub struct Choice {
    pub case: Case,
    pub route: usize,
    /// If not, the library draws it unmeasured, so that later blits land on the right pixels.
    pub is_measured: bool,
}

pub struct Replay<'a> {
    player: &'a Player,
    choices: Vec<Choice>,
    blits: Vec<(Bound<'a>, Range<usize>)>,
}

impl Player {
    /// The backend's first route for each kind that it has.
    pub fn choices(&self, backend: &str) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (index, kind @ Kind { job, .. }) in self.kinds.iter().enumerate() {
            let takes = |case: &Case, step: &Step| {
                let Call { src, planes: [colours, _], out, .. } = self.call(step, &step.recorded);
                let is_aligned = |start: usize, Layout { pitch, pixel_bytes, .. }: Layout| {
                    !pixel_bytes.is_power_of_two() || (start | pitch).is_multiple_of(pixel_bytes)
                };
                let has_aligned_pixels = is_aligned(step.recorded.bytes.start, out)
                    && [src, colours]
                        .iter()
                        .all(|input| is_aligned(input.bytes.as_ptr().addr(), input.layout));
                if case.needs_aligned_rows {
                    step.aligned.is_some()
                } else {
                    has_aligned_pixels || !case.needs_aligned_pixels
                }
            };
            let takes_all =
                |case: &Case| self.steps.iter().all(|step| step.kind != index || takes(case, step));
            let own = job.cases.iter().find(|case| case.backend == backend && takes_all(case));
            let case = own.or(job.default_case()).cloned();
            choices.extend(case.map(|case| Choice {
                case,
                route: 0,
                is_measured: own.is_some() && kind.is_recorded(),
            }));
        }
        choices
    }

    /// There must be a choice for each kind.
    pub fn replay(&self, choices: Vec<Choice>) -> Result<Replay<'_>> {
        ensure!(choices.len() == self.kinds.len(), "this build has no code for the trace's kernels");
        let mut blits = Vec::new();
        for step in &self.steps {
            let Choice { case, route, .. } = &choices[step.kind];
            let view = step.aligned.as_ref().filter(|_| case.needs_aligned_rows).unwrap_or(&step.recorded);
            blits.push(((case.routes[*route].bind)(self.call(step, view))?, view.bytes.clone()));
        }
        Ok(Replay { player: self, choices, blits })
    }
}

/// The rows of a rectangle that starts `bytes`, with no padding.
fn cut_out(bytes: &[u8], layout: Layout) -> Picture {
    let rows: Vec<&[u8]> = (0..if layout.width == 0 { 0 } else { layout.height })
        .map(|y| &bytes[layout.span(layout.whole(), y)])
        .collect();
    Picture { bytes: rows.concat(), layout: Layout::tight((layout.width, layout.height), layout.pixel_bytes) }
}

impl Replay<'_> {
    /// Each kind that the backend has, with its number.
    pub fn parts(&self) -> Vec<(usize, Part)> {
        let part = |(kind, Choice { case, route, .. }): (&Kind, &Choice)| Part {
            route: case.routes[*route].name.into(),
            ..kind.part.clone()
        };
        let parts = self.player.kinds.iter().zip(&self.choices).map(part).enumerate();
        parts.filter(|&(kind, _)| self.choices[kind].is_measured).collect()
    }

    pub fn is_library(&self) -> bool {
        self.choices.iter().all(|choice| choice.case.origin == Origin::Library)
    }

    /// Holds every blit to the reference, and returns the most steps by which any missed it.
    pub fn check(&mut self, Canvas(canvas): &mut Canvas) -> Result<u32> {
        canvas.clone_from(&self.player.frames);
        let (mut expected, mut steps_off) = (canvas.clone(), 0);
        for (number, (step, (bound, bytes))) in (1..).zip(self.player.steps.iter().zip(&mut self.blits)) {
            let (view, job) = (&step.recorded, &self.player.kinds[step.kind].job);
            let before = cut_out(&canvas.bytes()[view.bytes.clone()], view.out);
            bound(&mut canvas.bytes_mut()[bytes.clone()])
                .map_err(|error| anyhow!("blit {number}: {error:#}"))?;
            let mut after = cut_out(&canvas.bytes()[view.bytes.clone()], view.out);
            for (y, row) in (0..).zip(after.bytes.chunks(after.layout.pitch)) {
                expected.bytes_mut()[view.bytes.clone()][view.out.span(view.out.whole(), y)]
                    .copy_from_slice(row);
            }
            let call = Call { out: after.layout, ..self.player.call(step, view) };
            let verifier = Verifier::new(job, call, Frame { bytes: &before.bytes, layout: before.layout });
            let tolerance = self.choices[step.kind].case.tolerance;
            while let Err(fault) = verifier.judge(&mut after.bytes, tolerance.map(|most| most.min(steps_off)))
            {
                ensure!(tolerance > Some(steps_off), "blit {number}, {}: {fault}", job.id());
                steps_off += 1;
            }
        }
        ensure!(canvas.bytes() == expected.bytes(), "it wrote outside a blit's rectangle");
        if self.choices.iter().all(|choice| choice.case.tolerance.is_none()) {
            for (number, &((start, layout), digest)) in self.player.finished.iter().enumerate() {
                let drawn = digest_of(&cut_out(&canvas.bytes()[start..], layout).bytes);
                ensure!(drawn == digest, "frame {number} does not end as the recorded program drew it");
            }
        }
        Ok(steps_off)
    }

    /// Draws the frame, and returns the cost of one kind of blit, or of all that the backend has.
    /// `after_each` follows each reading of the clock.
    pub fn cost(
        &mut self,
        Canvas(canvas): &mut Canvas,
        clock: &dyn Clock,
        kind: Option<usize>,
        after_each: fn(),
    ) -> f64 {
        canvas.bytes_mut().copy_from_slice(self.player.frames.bytes());
        let is_measured =
            |step: &Step| kind.map_or(self.choices[step.kind].is_measured, |kind| step.kind == kind);
        let (mut total, mut rest) = (0.0, &mut self.blits[..]);
        for run in self.player.steps.chunk_by(|a, b| is_measured(a) == is_measured(b)) {
            let blits = rest.split_off_mut(..run.len()).unwrap_or_default();
            let out = canvas.bytes_mut();
            // The check has seen each of them succeed.
            let mut draw =
                || blits.iter_mut().for_each(|(bound, bytes)| _ = bound(black_box(&mut out[bytes.clone()])));
            if is_measured(&run[0]) {
                total += (clock.measure(&mut draw) - clock.overhead()).max(0.0);
                after_each();
            } else {
                draw();
            }
        }
        total
    }
}
