//! The buffers that a trial runs on.

use alloc::collections::BTreeMap;
use core::hint::black_box;

use anyhow::{Error, Result, anyhow, ensure};
use twox_hash::XxHash3_64;

use super::timer::CACHE_LINE;
use super::{Clock, Timer, Trial, Workload};
use crate::content::{Content, OwnPictures, Recipe};
use crate::prelude::*;
use crate::verify::{Failure, Verifier, WROTE_TO_SOURCE};
use crate::{Call, Case, Frame, Job, Layout, Params, Picture, Rect, Route, repack};

/// A microcontroller has no pages, and no memory to spare.
const PAGE: usize = if cfg!(target_os = "none") { CACHE_LINE } else { 4096 };
/// A picture that is larger than this repeats, so that making it costs little beside the frames.
const LARGEST_TILE: u32 = 2048;

/// A loop's speed can depend on which physical pages it gets, so the rounds go through this many sets of them.
const SETS_OF_PAGES: usize = 24;
/// From one set to the next. It holds a usual frame.
const BYTES_IN_A_SET: usize = 320 * PAGE;

/// Memory for one frame, with the picture that it holds.
struct Buffer {
    bytes: Vec<u8>,
    /// Where the frame starts, from the first whole page.
    start: usize,
    holds: Option<(Recipe, Layout)>,
}

impl Buffer {
    fn new(length: usize) -> Result<Self> {
        let mut buffer = Self { bytes: Vec::new(), start: 0, holds: None };
        buffer.reserve(length + 2 * PAGE)?;
        Ok(buffer)
    }

    fn reserve(&mut self, room: usize) -> Result<()> {
        let refusal = |_| anyhow!("there is no memory for three buffers of {room} bytes");
        self.bytes.try_reserve_exact(room).map_err(refusal)
    }

    fn move_to(&mut self, start: usize) {
        if core::mem::replace(&mut self.start, start) != start {
            self.holds = None;
        }
    }

    fn frame(&mut self, layout: Layout) -> &mut [u8] {
        let start = self.bytes.as_ptr().align_offset(PAGE) + self.start;
        let end = start + layout.length();
        // The room was reserved, so the bytes stay where they are.
        self.bytes.resize(self.bytes.len().max(end), 0);
        &mut self.bytes[start..end]
    }

    /// Repeats or crops the picture.
    fn fill(&mut self, layout: Layout, picture: &Picture) {
        let tiles = picture.bytes.chunks(picture.layout.pitch).cycle();
        for (row, tile) in self.frame(layout).chunks_mut(layout.pitch).zip(tiles) {
            row.chunks_mut(tile.len()).for_each(|piece| piece.copy_from_slice(&tile[..piece.len()]));
        }
    }
}

/// Pictures that were made for earlier trials, as far as they fit.
struct PictureCache<'a> {
    own: Option<&'a OwnPictures>,
    made: BTreeMap<Recipe, Picture>,
    most_bytes: usize,
}

impl PictureCache<'_> {
    fn load(&mut self, buffer: &mut Buffer, recipe: Recipe, layout: Layout) {
        if buffer.holds.replace((recipe, layout)) == Some((recipe, layout)) {
            return;
        }
        buffer.fill(layout, self.made.entry(recipe).or_insert_with(|| recipe.make(self.own)));
        if self.made.values().map(|picture| picture.bytes.len()).sum::<usize>() > self.most_bytes {
            self.made.clear();
        }
    }
}

/// One source, destination and output, which every trial reuses.
pub struct Buffers<'a> {
    cache: PictureCache<'a>,
    picture_size: (u32, u32),
    src: Buffer,
    dst: Buffer,
    out: Buffer,
    sets_of_pages: usize,
    planes: [Picture; 2],
    regions: Vec<Rect>,
    params: Params,
}

impl<'a> Buffers<'a> {
    /// Pictures are made at `frame`, the size of a whole frame.
    pub fn new(trials: &[Trial<'_>], frame: (u32, u32), own: Option<&'a OwnPictures>) -> Result<Self> {
        let largest = |pixel_bytes: fn(&Job) -> usize| {
            trials.iter().map(|trial| trial.workload.pixels() * pixel_bytes(trial.job)).max().unwrap_or(0)
        };
        let picture_size = Self::picture_size(frame);
        // Room for a few dozen pictures on a host. A microcontroller's frames are too small to keep any.
        let picture_bytes = 4 * picture_size.0 as usize * picture_size.1 as usize;
        let most_bytes = if cfg!(target_os = "none") { 0 } else { (48 * picture_bytes).min(64 << 20) };
        Ok(Self {
            cache: PictureCache { own, made: BTreeMap::new(), most_bytes },
            picture_size,
            src: Buffer::new(largest(Job::source_bytes))?,
            dst: Buffer::new(largest(|job| job.format.bytes()))?,
            out: Buffer::new(largest(|job| job.format.bytes()))?,
            sets_of_pages: 1,
            planes: Default::default(),
            regions: Vec::new(),
            params: Params::new(0.0),
        })
    }

    /// Gives each round other pages than the one before. They are all touched now, so that none faults while it is timed.
    pub fn with_spare_pages(mut self) -> Result<Self> {
        for buffer in [&mut self.src, &mut self.dst, &mut self.out] {
            let room = buffer.bytes.capacity() + (SETS_OF_PAGES - 1) * BYTES_IN_A_SET;
            buffer.reserve(room)?;
            buffer.bytes.resize(room, 1);
        }
        Ok(Self { sets_of_pages: SETS_OF_PAGES, ..self })
    }

    /// The size at which the pictures for frames of this size are made.
    pub fn picture_size((width, height): (u32, u32)) -> (u32, u32) {
        let is_small = u64::from(width) * u64::from(height) <= 2 * u64::from(LARGEST_TILE).pow(2);
        if is_small { (width, height) } else { (width.min(LARGEST_TILE), height.min(LARGEST_TILE)) }
    }

    pub fn load<'s>(&'s mut self, trial: &'s Trial<'s>) -> LoadedTrial<'s> {
        self.load_for_round(trial, 0)
    }

    pub fn load_for_round<'s>(&'s mut self, trial: &'s Trial<'s>, round: usize) -> LoadedTrial<'s> {
        // A third of a page apart, no load waits on a store to another buffer.
        let apart = [0, 1, 2].map(|index| index * 21 * CACHE_LINE);
        let offsets = trial.workload.offset.map_or(apart, |offset| [0, 0, offset]);
        for (buffer, offset) in [&mut self.src, &mut self.dst, &mut self.out].into_iter().zip(offsets) {
            buffer.move_to(round % self.sets_of_pages * BYTES_IN_A_SET + offset % PAGE);
        }
        let job = trial.job;
        self.params = job.timed_params();
        self.regions = trial.workload.regions();
        let src_layout = Layout::tight(trial.workload.size, job.source_bytes());
        let layout = Layout::tight(trial.workload.size, job.format.bytes());
        let recipe = Recipe {
            content: trial.content,
            is_source: false,
            format: job.format,
            size: self.picture_size,
            key: None,
            piece: None,
        };
        if let Some(format) = job.source {
            let key = job.uses_key().then_some(self.params.key);
            let piece = trial.workload.piece.filter(|_| trial.content == Content::Discs);
            self.cache.load(
                &mut self.src,
                Recipe { is_source: true, format, key, piece, ..recipe },
                src_layout,
            );
        }
        self.cache.load(&mut self.dst, recipe, layout);

        let src = Frame { bytes: self.src.frame(src_layout), layout: src_layout };
        let dst = Frame { bytes: self.dst.frame(layout), layout };
        self.planes = repack::planes(job, src);
        let call = Call {
            dst: (!trial.in_place).then_some(dst),
            is_timed: true,
            ..Call::in_place(src, layout, &self.regions, &self.params).with_planes(&self.planes)
        };
        LoadedTrial { trial, call, dst, out: self.out.frame(layout), verifier: Verifier::new(job, call, dst) }
    }
}

/// A trial with its buffers filled.
pub struct LoadedTrial<'a> {
    trial: &'a Trial<'a>,
    call: Call<'a>,
    dst: Frame<'a>,
    out: &'a mut [u8],
    verifier: Verifier<'a>,
}

impl LoadedTrial<'_> {
    pub fn timer<'t>(&'t mut self, route: &Route, clock: &'t dyn Clock) -> Result<Timer<'t>> {
        Timer::new(route, clock, self.call, self.dst, self.out)
    }

    /// Lets `measure` time a route of a case, and then holds the same call to the reference.
    /// So a fault that the timed calls themselves set off is seen too.
    pub fn verified<T>(
        &mut self,
        case: &Case,
        route: &Route,
        clock: &dyn Clock,
        measure: impl FnOnce(&mut Timer<'_>) -> Result<T>,
    ) -> Result<T, Failure> {
        let (call, verifier) = (self.call, &self.verifier);
        let digests = || call.inputs().map(|bytes| XxHash3_64::oneshot(black_box(bytes)));
        let digests_before = digests();
        let outcome = Timer::new(route, clock, call, self.dst, self.out).and_then(|mut timer| {
            let measured = measure(&mut timer)?;
            verifier.reset(timer.out);
            (timer.bound)(timer.out)?;
            ensure!(digests() == digests_before, WROTE_TO_SOURCE);
            verifier.judge(timer.out, case.tolerance).map_err(Error::msg)?;
            Ok(measured)
        });
        let Trial { job, workload: Workload { size: (width, height), .. }, content, .. } = self.trial;
        outcome.map_err(|fault| Failure {
            id: job.case_id(case),
            detail: format!("{width}x{height} of {}, as it was timed: {fault:#}", content.name()),
        })
    }
}
