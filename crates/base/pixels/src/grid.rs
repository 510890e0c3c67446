use core::ops::Range;

use crate::{Error, Rect};

/// Where a surface's rows lie in its bytes, which run from the first pixel in memory to the last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub width: u32,
    pub height: u32,
    pub pitch: usize,
    pub bottom_up: bool,
    /// This grid's corner in the surface that it was cut from, which anchors dither patterns.
    pub origin: (u32, u32),
}

/// The cores that have no atomics also have no multiply that tells of an overflow, and would make a call for it.
#[inline(always)]
fn product(first: usize, second: usize) -> Option<usize> {
    let is_small = cfg!(not(target_has_atomic = "ptr")) && (first | second) >> (usize::BITS / 2) == 0;
    if is_small { Some(first * second) } else { first.checked_mul(second) }
}

impl Grid {
    /// Checks a layout against `available` bytes, and returns it with the bytes that it spans.
    #[inline(always)]
    pub fn new(
        (width, height): (u32, u32),
        pitch: usize,
        pixel_bytes: usize,
        available: usize,
    ) -> Result<(Self, usize), Error> {
        let grid = Self { width, height, pitch: 0, bottom_up: false, origin: (0, 0) };
        if width == 0 || height == 0 {
            return Ok((grid, 0));
        }
        let too_large = Error::TooLarge { size: (width, height) };
        let row_bytes = (width as usize).checked_mul(pixel_bytes).ok_or(too_large)?;
        if pitch < row_bytes {
            return Err(Error::PitchTooSmall { pitch, row_bytes });
        }
        let last_row = product(pitch, height as usize - 1);
        let needed = last_row.and_then(|start| start.checked_add(row_bytes)).ok_or(too_large)?;
        Error::check_length(needed, available)?;
        Ok((Self { pitch, ..grid }, needed))
    }

    /// The bytes of row `y`, without padding.
    #[inline]
    pub fn row(self, y: u32, pixel_bytes: usize) -> Option<Range<usize>> {
        self.cut(Rect::new(0, y, self.width, 1), pixel_bytes).ok().map(|(_, bytes)| bytes)
    }

    /// The lowest byte of a rectangle, which must lie inside and have a pixel.
    #[inline(always)]
    pub fn start_of(self, rect: Rect, pixel_bytes: usize) -> usize {
        let first_row = if self.bottom_up { self.height - rect.y - rect.height } else { rect.y };
        first_row as usize * self.pitch + rect.x as usize * pixel_bytes
    }

    /// The grid of a rectangle, and the bytes that it spans.
    #[inline]
    pub fn cut(self, rect: Rect, pixel_bytes: usize) -> Result<(Self, Range<usize>), Error> {
        let margin = |start: u32, length: u32, room: u32| room.checked_sub(start)?.checked_sub(length);
        let (Some(_), Some(_)) =
            (margin(rect.x, rect.width, self.width), margin(rect.y, rect.height, self.height))
        else {
            return Err(Error::OutOfBounds { rect, size: (self.width, self.height) });
        };
        let origin = (self.origin.0.wrapping_add(rect.x), self.origin.1.wrapping_add(rect.y));
        let grid = Self { width: rect.width, height: rect.height, origin, ..self };
        if rect.width == 0 || rect.height == 0 {
            return Ok((grid, 0..0));
        }
        let start = self.start_of(rect, pixel_bytes);
        let length = (rect.height as usize - 1) * self.pitch + rect.width as usize * pixel_bytes;
        Ok((grid, start..start + length))
    }
}
