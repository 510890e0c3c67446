//! Lays a trace out in memory, with each blit as a call of one of the catalogue's jobs.

use core::ops::Range;

use anyhow::{Context, Result};

use super::memory::Memory;
use super::sources::{Placed, Placer};
use super::{Blit, Request, Trace, UNRECORDED};
use crate::prelude::*;
use crate::records::Part;
use crate::reference::formulas;
use crate::{
    Call, Case, DEFAULT_BACKEND, Job, KernelFacts, Layout, Origin, Params, PixelFormat, Rect, Route,
};

/// The blits that share a job, and either all have the largest amount or all do not.
pub struct Kind {
    pub job: Job,
    /// With no cost yet.
    pub part: Part,
}

impl Kind {
    /// Whether it is the program's own drawing, and not a copy of what other code had drawn.
    pub fn is_recorded(&self) -> bool {
        self.job.kernel.name != UNRECORDED
    }
}

/// One blit's buffers. Its rectangle is in `out`, which is these bytes of the frames' memory.
pub(super) struct View {
    src: Placed,
    planes: [Placed; 2],
    pub bytes: Range<usize>,
    pub out: Layout,
    rect: [Rect; 1],
}

pub(super) struct Step {
    pub kind: usize,
    pub params: Params,
    cut_off: Option<(u32, u32)>,
    pub recorded: View,
    /// For a peer that needs aligned rows, if the frame has them.
    pub aligned: Option<View>,
}

impl View {
    /// `frame` starts at byte `start` of the frames' memory. The view has `lead` more columns on the left.
    fn new(inputs: Option<[Placed; 3]>, rect: Rect, (start, frame): (usize, Layout), lead: u32) -> Self {
        let Rect { x, y, width, height } = rect;
        let out = Layout { width: lead + width, height, ..frame };
        let start = start + frame.offset(x - lead, if frame.bottom_up { y + height - 1 } else { y });
        let [src, planes @ ..] = inputs.unwrap_or_else(|| {
            [
                Placed { start: 0, layout: Layout::tight((out.width, height), 0) },
                Placed::default(),
                Placed::default(),
            ]
        });
        Self {
            src,
            planes,
            bytes: start..start + out.length(),
            out,
            rect: [Rect::new(lead, 0, width, height)],
        }
    }
}

/// The job that puts back what other code had drawn.
fn unrecorded(format: PixelFormat) -> Job {
    let route = Route::new("", |Call { src, out: layout, regions, .. }| {
        Ok(Box::new(move |out| {
            for y in 0..layout.height {
                out[layout.span(regions[0], y)].copy_from_slice(&src.bytes[src.layout.span(regions[0], y)]);
            }
            Ok(())
        }))
    });
    let job = Job::new(KernelFacts::new(UNRECORDED, &formulas::every_bit, ""), Some(format), format);
    Job { cases: vec![Case::new(DEFAULT_BACKEND, Origin::Library, route)], ..job }
}

pub struct Player {
    pub kinds: Vec<Kind>,
    pub(super) steps: Vec<Step>,
    sources: Memory,
    /// The frames, as they are before the first blit.
    pub(super) frames: Memory,
    /// Where each frame starts, how it lies, and the digest that it had when the program had drawn it.
    pub(super) finished: Vec<((usize, Layout), u64)>,
}

impl Player {
    pub fn new(trace: &Trace, job_for: &dyn Fn(&Request<'_>) -> Option<Job>) -> Result<Self> {
        let (mut frames, mut sources) = (Memory::default(), Placer::new(trace)?);
        let starts: Vec<usize> =
            trace.frames.iter().map(|frame| frames.append(frame)).collect::<Result<_>>()?;
        let (mut kinds, mut requests, mut steps) = (Vec::<Kind>::new(), Vec::new(), Vec::new());
        let mut add = |blit: &Blit| -> Result<()> {
            let (start, frame) =
                (starts[blit.arguments.frame as usize], &trace.frames[blit.arguments.frame as usize]);
            let request = trace.blits[steps.len()].request(frame.format());
            let kind = requests.iter().position(|known| *known == request).unwrap_or(requests.len());
            if kind == kinds.len() {
                let patch = unrecorded(frame.format());
                let job = if request.is_met_by(&patch) { Some(patch) } else { job_for(&request) };
                let job = job.with_context(|| format!("there is no job for {request}"))?;
                let amount = if request.is_full && job.kernel.amount.exists() { " at 255" } else { "" };
                kinds.push(Kind { part: Part { kind: job.id() + amount, ..Part::default() }, job });
                requests.push(request);
            }
            let Kind { job, part } = &mut kinds[kind];
            (part.calls, part.pixels) = (part.calls + 1, part.pixels + blit.arguments.pixels());
            if job.kernel.amount.exists() {
                job.kernel.accept_amount(blit.arguments.amount)?;
            }
            let layout = frame.layout();
            let has_aligned_rows = !layout.bottom_up && (start | layout.pitch).is_multiple_of(4);
            let has_peer =
                job.cases.iter().any(|case| case.origin == Origin::Peer && case.needs_aligned_rows);
            let lead = (has_aligned_rows && has_peer).then_some(blit.arguments.at.0 % 4);
            let params = blit.params(job);
            let mut view = |lead: Option<u32>| -> Result<View> {
                let inputs = sources.inputs(job, blit, &params, lead)?;
                Ok(View::new(inputs, blit.arguments.rect(), (start, layout), lead.unwrap_or(0)))
            };
            let (recorded, aligned) = (view(None)?, lead.map(|_| view(lead)).transpose()?);
            steps.push(Step {
                kind,
                params,
                cut_off: job.moves().then_some(blit.arguments.cut_off),
                recorded,
                aligned,
            });
            Ok(())
        };
        for (number, blit) in (1..).zip(&trace.blits) {
            add(blit).with_context(|| format!("blit {number}"))?;
        }
        let places = starts.into_iter().zip(trace.frames.iter().map(|frame| frame.layout()));
        let finished = places.zip(trace.finished.iter().copied()).collect();
        Ok(Self { kinds, steps, sources: sources.memory, frames, finished })
    }

    /// Each backend that has any of the trace's jobs, or that has said why it lacks one.
    pub fn backends(&self) -> Vec<&str> {
        let mut backends = Vec::new();
        for Kind { job, .. } in &self.kinds {
            for name in
                job.cases.iter().map(|case| &*case.backend).chain(job.absent.iter().map(|absent| &*absent.0))
            {
                if !backends.contains(&name) {
                    backends.push(name);
                }
            }
        }
        backends
    }

    pub(super) fn call<'a>(&'a self, step: &'a Step, view: &'a View) -> Call<'a> {
        Call {
            planes: view.planes.map(|plane| plane.frame(&self.sources)),
            cut_off: step.cut_off,
            is_timed: true,
            ..Call::in_place(view.src.frame(&self.sources), view.out, &view.rect, &step.params)
        }
    }
}
