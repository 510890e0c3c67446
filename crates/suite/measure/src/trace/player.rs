//! Lays a trace out in memory, with each blit as a call of one of the catalogue's jobs.

use alloc::collections::BTreeMap;
use core::ops::Range;

use anyhow::{Context, Result};

use super::image::Memory;
use super::{Blit, Image, Request, Trace};
use crate::prelude::*;
use crate::records::Part;
use crate::{Call, Frame, Job, Layout, Origin, Params, Picture, PixelFormat, Rect, Variant, repack};

/// The blits that share a job, and either all have the largest amount or all do not.
pub struct Kind {
    pub job: Job,
    /// With no cost yet.
    pub part: Part,
}

/// Where an image lies in the sources' memory.
#[derive(Clone, Copy, Default)]
struct Placed {
    start: usize,
    layout: Layout,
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
    pub recorded: View,
    /// For a peer that needs aligned rows, if the frame has them.
    pub aligned: Option<View>,
}

/// A program keeps one copy of a sprite that it draws many times, and so does this.
#[derive(Default)]
struct Sources {
    memory: Memory,
    starts: BTreeMap<Image, usize>,
}

impl Sources {
    fn place(&mut self, image: Image) -> Result<Placed> {
        let layout = image.layout();
        let start = self.starts.get(&image).copied().map_or_else(|| image.place(&mut self.memory), Ok)?;
        self.starts.insert(image, start);
        Ok(Placed { start, layout })
    }

    /// `frame` starts at byte `start` of the frames' memory. The view has `lead` more columns on the left.
    fn view(
        &mut self,
        job: &Job,
        blit: &Blit,
        (start, frame): (usize, Layout),
        lead: Option<u32>,
    ) -> Result<View> {
        let (Rect { x, y, width, height }, columns) = (blit.rect(), lead.unwrap_or(0));
        let out = Layout { width: columns + width, height, ..frame };
        let start = start + frame.offset(x - columns, if frame.bottom_up { y + height - 1 } else { y });
        let mut view = View {
            src: Placed { start: 0, layout: Layout::tight((out.width, height), 0) },
            planes: Default::default(),
            bytes: start..start + out.length(),
            out,
            rect: [Rect::new(columns, 0, width, height)],
        };
        let Some(source) = &blit.source else { return Ok(view) };
        view.src = self.place(lead.map_or_else(|| source.clone(), |lead| source.aligned(lead)))?;
        if let Some(alphas) = &blit.alphas {
            view.planes = [view.src, self.place(alphas.clone())?];
            let merged = repack::merged(source.format, view.planes.map(|plane| plane.frame(&self.memory)));
            view.src = self.place(of_picture(PixelFormat::Argb8888, merged))?;
        } else if job.variant.packed_bits.is_some() {
            let [packed, _] = repack::planes(job, view.src.frame(&self.memory));
            let layout = Layout::tight((packed.bytes.len() as u32, 1), 1);
            view.planes[0] = self.place(of_picture(PixelFormat::A8, Picture { layout, ..packed }))?;
        }
        Ok(view)
    }
}

fn of_picture(format: PixelFormat, picture: Picture) -> Image {
    Image::of_rows(format, picture.size(), picture.layout.pitch as i64, 0, picture.bytes)
}

impl Placed {
    fn frame(self, memory: &Memory) -> Frame<'_> {
        Frame { bytes: &memory.bytes()[self.start..][..self.layout.length()], layout: self.layout }
    }
}

pub struct Player {
    pub kinds: Vec<Kind>,
    pub(super) steps: Vec<Step>,
    sources: Memory,
    /// The frames, as they are before the first blit.
    pub(super) frames: Memory,
}

impl Player {
    pub fn new(trace: &Trace, job_for: &dyn Fn(&Request<'_>) -> Option<Job>) -> Result<Self> {
        let (mut frames, mut sources) = (Memory::default(), Sources::default());
        let starts: Vec<usize> =
            trace.frames.iter().map(|frame| frame.place(&mut frames)).collect::<Result<_>>()?;
        let (mut kinds, mut requests, mut steps) = (Vec::<Kind>::new(), Vec::new(), Vec::new());
        let mut add = |blit: &Blit| -> Result<()> {
            let (start, frame) = (starts[blit.frame as usize], &trace.frames[blit.frame as usize]);
            let request = trace.blits[steps.len()].request(frame.format);
            let kind = requests.iter().position(|known| *known == request).unwrap_or(requests.len());
            if kind == kinds.len() {
                let job = job_for(&request).with_context(|| format!("there is no job for {request}"))?;
                let amount = if request.is_full && job.kernel.amount.exists() { " at 255" } else { "" };
                kinds.push(Kind { part: Part { kind: job.id() + amount, ..Part::default() }, job });
                requests.push(request);
            }
            let Kind { job, part } = &mut kinds[kind];
            (part.calls, part.pixels) = (part.calls + 1, part.pixels + blit.pixels());
            if job.kernel.amount.exists() {
                job.kernel.accept_amount(blit.amount)?;
            }
            let layout = frame.layout();
            let has_aligned_rows = !layout.bottom_up && (start | layout.pitch).is_multiple_of(4);
            let has_peer =
                job.cases.iter().any(|case| case.origin == Origin::Peer && case.needs_aligned_rows);
            let lead = (has_aligned_rows && has_peer).then_some(blit.at.0 % 4);
            steps.push(Step {
                kind,
                params: blit.params(job),
                recorded: sources.view(job, blit, (start, layout), None)?,
                aligned: lead.map(|_| sources.view(job, blit, (start, layout), lead)).transpose()?,
            });
            Ok(())
        };
        for (number, blit) in (1..).zip(&trace.blits) {
            add(blit).with_context(|| format!("blit {number}"))?;
        }
        Ok(Self { kinds, steps, sources: sources.memory, frames })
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
            is_timed: true,
            ..Call::in_place(view.src.frame(&self.sources), view.out, &view.rect, &step.params)
        }
    }
}

impl core::fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let variant = Variant { from: self.source, ..self.variant }.to_string();
        let id =
            crate::Id { kernel: self.kernel, format: self.format.name(), backend: "", variant: &variant };
        write!(f, "{id}{}", if self.is_full { "" } else { " with an amount" })
    }
}
