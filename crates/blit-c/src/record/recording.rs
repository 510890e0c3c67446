//! A trace as it grows, with a copy of each destination as a replay would have it.

use std::collections::BTreeMap;
use std::ffi::CStr;

use anyhow::{Result, anyhow};
use blit_kernels::Rect;
use blit_measure::trace::{Blit, Image, Trace, UNRECORDED, digest_of};

use super::blits::Shown;
use super::frames::*;
use crate::surface::CSurface;

/// A destination is looked for among so many of the newest frames, which keeps recording linear.
const FRAMES_TO_SEARCH: usize = 64;

pub(super) struct Recording {
    trace: Trace,
    frames: Vec<Frame>,
    /// For each source, the pixels that were stored of its parts, and the whole once that is less.
    sheets: BTreeMap<Place, (u64, Option<Image>)>,
}

/// A frame's number, and a position in it.
pub(super) type Landing = (u32, (u32, u32));

/// # Safety
/// For each unsafe method, the crate's contract must hold for the surfaces, which must have been checked.
impl Recording {
    pub unsafe fn new(screen: &CSurface) -> Result<Self> {
        // SAFETY: the caller's promise.
        let (image, rows) = unsafe { (copy_of(screen)?, bytes_of(screen)?) };
        Ok(Self {
            trace: Trace::new(image)?,
            frames: vec![Frame { place: Place::of(screen), rows }],
            sheets: BTreeMap::new(),
        })
    }

    /// Where a destination lies in a frame. If it is in none, it becomes one.
    pub unsafe fn frame_for(&mut self, dst: &CSurface) -> Result<Landing> {
        let (place, count) = (Place::of(dst), self.frames.len());
        let mut newest = [0].into_iter().chain((count.saturating_sub(FRAMES_TO_SEARCH)..count).rev());
        if let Some(found) =
            newest.find_map(|frame| Some((frame as u32, self.frames[frame].place.position_of(&place)?)))
        {
            return Ok(found);
        }
        // Both lists of frames may move as they grow.
        ensure_room(count * 4 * size_of::<Frame>())?;
        // SAFETY: the caller's promise.
        let (image, rows) = unsafe { (copy_of(dst)?, bytes_of(dst)?) };
        let number = self.trace.add_frame(image)?;
        self.frames.push(Frame { place, rows });
        Ok((number, (0, 0)))
    }

    /// Stores what other code has drawn where the call will draw.
    pub unsafe fn before(&mut self, shown: &Shown<'_>) -> Result<Landing> {
        // SAFETY: the caller's promise.
        unsafe {
            let (frame, (x, y)) = self.frame_for(shown.whole)?;
            let at = (x + shown.landing.x, y + shown.landing.y);
            if !shown.replaces_every_bit() && self.frames[frame as usize].update(&shown.dst, at) {
                self.trace.push(Blit::draw(UNRECORDED, at, copy_of(&shown.dst)?).on_frame(frame))?;
                self.add_missed(c"other code had drawn where a recorded call then drew", shown.dst.size())?;
            }
            Ok((frame, at))
        }
    }

    pub unsafe fn after(&mut self, shown: &Shown<'_>, (frame, at): Landing) -> Result<()> {
        ensure_room(0)?;
        // SAFETY: the caller's promise.
        unsafe {
            self.frames[frame as usize].update(&shown.dst, at);
            let blit = shown.blit(at, &mut |source, rect| self.part_of(source, rect))?;
            self.trace.push(blit.on_frame(frame))
        }
    }

    /// A sheet is stored whole once its parts have cost as much, so that a trace has at most twice what it needs.
    unsafe fn part_of(&mut self, source: &CSurface, rect: Rect) -> Result<Image> {
        let part = &source.part(rect).map_err(|_| anyhow!("a source is not valid"))?;
        let (spent, whole) = self.sheets.entry(Place::of(source)).or_default();
        let cut = |whole: &Image| whole.part((rect.x, rect.y), part.size());
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(known) = whole.as_ref().map(cut).filter(|known| known.rows().eq(rows_of(part))) {
                return Ok(known);
            }
            *spent += u64::from(rect.width) * u64::from(rect.height);
            if *spent < u64::from(source.width) * u64::from(source.height) {
                return copy_of(part);
            }
            // The trace may have these pixels already, and then there is one copy of them.
            let image = self.trace.known(copy_of(source)?);
            *spent = 0;
            Ok(cut(whole.insert(image)))
        }
    }

    pub fn add_missed(&mut self, reason: &CStr, (width, height): (u32, u32)) -> Result<()> {
        ensure_room(reason.count_bytes().saturating_mul(8))?;
        self.trace.add_missed(&reason.to_string_lossy(), u64::from(width) * u64::from(height));
        Ok(())
    }

    pub fn finish(mut self) -> Trace {
        self.trace.finish(self.frames.into_iter().map(|frame| digest_of(&frame.rows)).collect());
        self.trace
    }
}
