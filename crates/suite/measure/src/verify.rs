//! Holds one output to the reference.

use core::cell::Cell;
use core::fmt;

use twox_hash::XxHash3_64;

use crate::picture::poison;
use crate::prelude::*;
use crate::reference::{Fields, Reference};
use crate::{Call, Frame, Job, Layout, Operation, Rect};

pub const WROTE_TO_SOURCE: &str = "it wrote to its source";

/// The pixels that are judged at a time. A microcontroller has room for them on its stack.
const RUN_PIXELS: u32 = 256;

/// A case's first wrong output.
#[derive(Clone, Debug)]
pub struct Failure {
    pub id: String,
    pub detail: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FAILED {}: {}", self.id, self.detail)
    }
}

impl core::error::Error for Failure {}

/// The judge of every case's output for one call.
pub struct Verifier<'a> {
    job: &'a Job,
    call: Call<'a>,
    dst: Frame<'a>,
    /// The digest of an output that was right to the bit, which spares the reference for its equals.
    exact_digest: Cell<Option<u64>>,
}

impl<'a> Verifier<'a> {
    /// `dst` is the destination as it was before the call, in place or not.
    pub fn new(job: &'a Job, call: Call<'a>, dst: Frame<'a>) -> Self {
        Self { job, call, dst, exact_digest: Cell::new(None) }
    }

    /// Gives `out` the bytes that it holds before the call.
    pub fn reset(&self, out: &mut [u8]) {
        match self.call.dst {
            None => out.copy_from_slice(self.dst.bytes),
            Some(_) => out.iter_mut().enumerate().for_each(|(at, byte)| *byte = poison(at)),
        }
    }

    fn byte_before(&self, at: usize) -> u8 {
        if self.call.dst.is_some() { poison(at) } else { self.dst.bytes[at] }
    }

    /// Describes the first thing that is wrong with `out`, which it leaves scrambled.
    pub fn judge(&self, out: &mut [u8], tolerance: Option<u32>) -> Result<(), String> {
        let digest = XxHash3_64::oneshot(out);
        if self.exact_digest.get() == Some(digest) {
            return Ok(());
        }
        self.judge_pixels(out, tolerance)?;
        self.judge_the_rest(out)?;
        if tolerance.is_none() {
            self.exact_digest.set(Some(digest));
        }
        Ok(())
    }

    fn judge_pixels(&self, out: &[u8], tolerance: Option<u32>) -> Result<(), String> {
        let reference = Reference::new(self.job, self.call.params);
        let (source, format) = (&reference.source, &reference.format);
        let (src, mut room) = (self.call.src, [[0; RUN_PIXELS as usize]; 4]);
        for &rect in self.call.regions {
            for y in rect.y..rect.y + rect.height {
                for column in (0..rect.width).step_by(RUN_PIXELS as usize) {
                    let run = Rect { x: rect.x + column, width: RUN_PIXELS.min(rect.width - column), ..rect };
                    let [s, d, expected, actual] =
                        room.each_mut().map(|room| &mut room[..run.width as usize]);
                    let zoom = self.job.zoom();
                    if self.job.kernel.operation == Operation::Scroll {
                        (run.x..).zip(&mut *s).for_each(|(x, s)| *s = self.scrolled_to(format, rect, (x, y)));
                    } else if self.call.cut_off.is_some() {
                        source.read_run(&src.bytes[src.layout.span(run, y)], s);
                    } else if zoom > 1 {
                        let row = rect.y + (y - rect.y) / zoom;
                        let pixel =
                            |x: u32| source.read(&src.bytes[src.layout.offset(rect.x + x / zoom, row)..]);
                        (column..).zip(&mut *s).for_each(|(x, s)| *s = pixel(x));
                    } else if self.job.variant.is_mirrored {
                        let opposite = Rect { x: rect.x + rect.width - column - run.width, ..run };
                        source.read_run(&src.bytes[src.layout.span(opposite, y)], s);
                        s.reverse();
                    } else {
                        source.read_run(&src.bytes[src.layout.span(run, y)], s);
                    }
                    format.read_run(&self.dst.bytes[self.dst.layout.span(run, y)], d);
                    format.read_run(&out[self.call.out.span(run, y)], actual);
                    reference.run((run.x, y), s, d, expected);
                    let is_wrong = |&at: &usize| {
                        expected[at] != actual[at]
                            && tolerance.is_none_or(|steps| format.distance(expected[at], actual[at]) > steps)
                    };
                    if expected != actual
                        && let Some(at) = (0..actual.len()).find(is_wrong)
                    {
                        let values = self.describe([s[at], d[at], expected[at], actual[at]], tolerance);
                        return Err(format!("pixel ({}, {y}): {values}", run.x + at as u32));
                    }
                }
            }
        }
        Ok(())
    }

    /// The uncovered edge keeps its pixels.
    fn scrolled_to(&self, format: &Fields, rect: Rect, (x, y): (u32, u32)) -> u32 {
        let (right, down) = self.call.params.distance;
        let before = |at: u32, distance: i32, start: u32, length: u32| {
            at.checked_sub_signed(distance).filter(|at| (start..start + length).contains(at))
        };
        let (x, y) =
            before(x, right, rect.x, rect.width).zip(before(y, down, rect.y, rect.height)).unwrap_or((x, y));
        format.read(&self.dst.bytes[self.dst.layout.offset(x, y)..])
    }

    fn describe(&self, [s, d, expected, actual]: [u32; 4], tolerance: Option<u32>) -> String {
        let digits = 2 * self.job.format.bytes();
        let source = self.job.source.map(|id| format!("s {s:00$X}, ", 2 * id.bytes())).unwrap_or_default();
        let within = tolerance.map(|steps| format!(" within {steps}")).unwrap_or_default();
        let in_words = |(channel, steps): (&str, i64)| {
            let (count, side) = (steps.unsigned_abs(), if steps < 0 { "low" } else { "high" });
            format!("{count} step{} too {side} in {channel}", if count == 1 { "" } else { "s" })
        };
        let off: Vec<String> =
            Fields::of(self.job.format).differences(expected, actual).map(in_words).collect();
        format!(
            "{source}d {d:0digits$X}: expected {expected:0digits$X}{within}, actual {actual:0digits$X}, which is {}",
            off.join(" and ")
        )
    }

    /// With the rectangles put back as they were, no byte may differ.
    fn judge_the_rest(&self, out: &mut [u8]) -> Result<(), String> {
        let (regions, layout) = (self.call.regions, self.call.out);
        if regions == [layout.whole()]
            && layout == Layout::tight((layout.width, layout.height), layout.pixel_bytes)
        {
            return Ok(());
        }
        for &rect in regions {
            for y in rect.y..rect.y + rect.height {
                self.call.out.span(rect, y).for_each(|at| out[at] = self.byte_before(at));
            }
        }
        match (0..out.len()).find(|&at| out[at] != self.byte_before(at)) {
            None => Ok(()),
            Some(at) => Err(format!(
                "wrote outside the rectangle, at byte {at}: expected {:02X}, actual {:02X}",
                self.byte_before(at),
                out[at]
            )),
        }
    }
}
