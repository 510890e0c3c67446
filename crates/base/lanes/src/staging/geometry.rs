//! The stages that move a source's pixels and change no value: mirror, rotate and zoom.
//!
//! Every mirror and quarter turn is some of three steps: read the rows from the bottom, read the columns from the
//! right, and exchange rows with columns. The first is only a negative stride.

use core::fmt;

use blit_pixels::{Error, Rect};

use super::enlarge;
use super::moves::Move;
use super::transpose;
use crate::backends::Backend;

const LARGEST_ZOOM: u32 = 16;

/// A loop comes with the option that needs it, so a program that never rotates or zooms links neither.
#[derive(Clone, Copy)]
pub struct Geometry {
    is_mirrored: bool,
    degrees: u32,
    pub(super) zoom: u32,
    pub(super) transpose: Option<unsafe fn(&Move, Option<Backend>)>,
    pub(super) enlarge: Option<unsafe fn(&Move, &enlarge::Zoom, Option<Backend>)>,
}

impl Geometry {
    pub const PLAIN: Self = Self { is_mirrored: false, degrees: 0, zoom: 1, transpose: None, enlarge: None };

    #[inline(always)]
    pub const fn mirrored_if(self, is_mirrored: bool) -> Self {
        Self { is_mirrored: self.is_mirrored != is_mirrored, ..self }
    }

    #[inline(always)]
    pub const fn rotate(self, degrees: u32) -> Self {
        Self { degrees, transpose: Some(transpose::run), ..self }
    }

    #[inline(always)]
    pub const fn zoom(self, zoom: u32) -> Self {
        Self { zoom, enlarge: Some(enlarge::run), ..self }
    }

    /// Two mirrors cancel. A later rotation or zoom replaces an earlier one.
    #[inline(always)]
    pub const fn then(mut self, later: Self) -> Self {
        if later.transpose.is_some() {
            (self.degrees, self.transpose) = (later.degrees, later.transpose);
        }
        if later.enlarge.is_some() {
            (self.zoom, self.enlarge) = (later.zoom, later.enlarge);
        }
        self.mirrored_if(later.is_mirrored)
    }

    #[inline(always)]
    pub const fn is_plain(&self) -> bool {
        !self.is_mirrored && self.degrees == 0 && self.zoom == 1
    }

    #[inline(always)]
    pub const fn is_only_mirrored(&self) -> bool {
        self.is_mirrored && self.degrees == 0 && self.zoom == 1
    }

    #[inline(always)]
    pub(super) fn transposes(&self) -> bool {
        matches!(self.degrees, 90 | 270)
    }

    #[inline(always)]
    pub(super) fn reverses_rows(&self) -> bool {
        matches!(self.degrees, 90 | 180)
    }

    #[inline(always)]
    pub(super) fn reverses_columns(&self) -> bool {
        self.is_mirrored != (self.degrees >= 180)
    }

    /// The size of the result for a source of this size.
    #[inline]
    pub fn size_of(&self, (width, height): (u32, u32)) -> Result<(u32, u32), Error> {
        if !matches!(self.degrees, 0 | 90 | 180 | 270) {
            return Err(Error::BadAngle(self.degrees));
        }
        let size = if self.transposes() { (height, width) } else { (width, height) };
        match self.zoom {
            1 => Ok(size),
            zoom @ 2..=LARGEST_ZOOM => {
                let zoomed = size.0.checked_mul(zoom).zip(size.1.checked_mul(zoom));
                zoomed.ok_or(Error::ZoomTooLarge { size, zoom })
            }
            zoom => {
                Err(Error::OutOfRange { what: "the zoom", value: zoom as f32, min: 1, max: LARGEST_ZOOM })
            }
        }
    }

    /// The part of a source of this size that becomes `rect` when it is mirrored and rotated.
    #[inline]
    pub(super) fn source_of(&self, rect: Rect, size: (u32, u32)) -> Rect {
        self.reversed(if self.transposes() { transposed(rect) } else { rect }, size)
    }

    /// Where a part of a source of this size starts in the result. [`size_of`](Self::size_of) must accept the size.
    pub fn corner_of(&self, part: Rect, size: (u32, u32)) -> (u32, u32) {
        let reversed = self.reversed(part, size);
        let Rect { x, y, .. } = if self.transposes() { transposed(reversed) } else { reversed };
        (x * self.zoom, y * self.zoom)
    }

    #[inline(always)]
    fn reversed(&self, mut rect: Rect, (width, height): (u32, u32)) -> Rect {
        if self.reverses_columns() {
            rect.x = width - rect.x - rect.width;
        }
        if self.reverses_rows() {
            rect.y = height - rect.y - rect.height;
        }
        rect
    }

    /// Whether it mirrors, its angle and its zoom.
    pub fn values(&self) -> (bool, u32, u32) {
        (self.is_mirrored, self.degrees, self.zoom)
    }
}

#[inline(always)]
fn transposed(Rect { x, y, width, height }: Rect) -> Rect {
    Rect::new(y, x, height, width)
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.values() == other.values()
    }
}

impl Eq for Geometry {}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mirrored: {}, degrees: {}, zoom: {}", self.is_mirrored, self.degrees, self.zoom)
    }
}
