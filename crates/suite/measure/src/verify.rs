//! Holds one output to the reference.

use twox_hash::XxHash3_64;

use crate::picture::poison;
use crate::prelude::*;
use crate::reference::Reference;
use crate::{Call, Frame, Job, Layout};

pub const WROTE_TO_SOURCE: &str = "it wrote to its source";

/// A case's first wrong output.
#[derive(Clone, Debug)]
pub struct Failure {
    pub id: String,
    pub detail: String,
}

/// The judge of every case's output for one call.
pub struct Verifier<'a> {
    job: &'a Job,
    call: Call<'a>,
    dst: Frame<'a>,
    /// The digest of an output that was right to the bit, which spares the reference for its equals.
    exact_digest: Option<u64>,
}

impl<'a> Verifier<'a> {
    /// `dst` is the destination as it was before the call, in place or not.
    pub fn new(job: &'a Job, call: Call<'a>, dst: Frame<'a>) -> Self {
        Self { job, call, dst, exact_digest: None }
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
    pub fn judge(&mut self, out: &mut [u8], tolerance: Option<u32>) -> Result<(), String> {
        let digest = XxHash3_64::oneshot(out);
        if self.exact_digest == Some(digest) {
            return Ok(());
        }
        self.judge_pixels(out, tolerance)?;
        self.judge_the_rest(out)?;
        if tolerance.is_none() {
            self.exact_digest = Some(digest);
        }
        Ok(())
    }

    fn judge_pixels(&self, out: &[u8], tolerance: Option<u32>) -> Result<(), String> {
        let (reference, src) = (Reference::new(self.job, self.call.params), self.call.src);
        let (source, format) = (&reference.source, &reference.format);
        for &rect in self.call.regions {
            for y in rect.y..rect.y + rect.height {
                let (src_row, dst_row) =
                    (&src.bytes[src.layout.span(rect, y)], &self.dst.bytes[self.dst.layout.span(rect, y)]);
                for (column, actual) in
                    out[self.call.out.span(rect, y)].chunks_exact(format.bytes).enumerate()
                {
                    let src_column =
                        if self.job.variant.is_mirrored { rect.width as usize - 1 - column } else { column };
                    let s = source.read(&src_row[src_column * src.layout.pixel_bytes..]);
                    let (d, x) = (format.read(&dst_row[column * format.bytes..]), rect.x + column as u32);
                    let (expected, actual) = (reference.pixel(s, d, x, y), format.read(actual));
                    if expected != actual
                        && tolerance.is_none_or(|steps| format.distance(expected, actual) > steps)
                    {
                        let digits = 2 * format.bytes;
                        let source = self.job.source.map(|id| format!("s {s:00$X}, ", 2 * id.bytes()));
                        let within = tolerance.map(|steps| format!(" within {steps}"));
                        return Err(format!(
                            "pixel ({x}, {y}): {}d {d:0digits$X}: expected {expected:0digits$X}{}, actual {actual:0digits$X}",
                            source.unwrap_or_default(),
                            within.unwrap_or_default()
                        ));
                    }
                }
            }
        }
        Ok(())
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
