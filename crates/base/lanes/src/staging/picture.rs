//! A source as a whole, before it is mirrored, rotated, zoomed or clipped.

use core::marker::PhantomData;

use blit_pixels::{AnySurface, Clip, Error, Rect};

use super::bits::{Bits, Unpack};
use super::geometry::Geometry;
use crate::op::plane::Alphas;
use crate::op::plane::Plane;
use crate::rows::layout::Rows;

/// Invariant: for `'a`, its planes and its bits have its size, are readable and are not written. `shown` lies in the
/// result of its geometry.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub(super) plane: Plane,
    pub(super) pixel_bytes: usize,
    /// The loop comes with the bits, so that only a program that has some links it.
    pub(super) bits: Option<(&'a Bits<'a>, Unpack)>,
    pub(super) alphas: Option<Plane>,
    pub(super) size: (u32, u32),
    pub(super) geometry: Geometry,
    pub(super) shown: Rect,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Picture<'a> {
    /// # Safety
    /// The invariant must hold.
    #[inline(always)]
    pub unsafe fn of_plane(plane: Plane, pixel_bytes: usize, size: (u32, u32)) -> Self {
        let (geometry, shown) = (Geometry::PLAIN, Rect::new(0, 0, size.0, size.1));
        Self { plane, pixel_bytes, bits: None, alphas: None, size, geometry, shown, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn new(surface: &AnySurface<'a>) -> Self {
        // SAFETY: the surface has checked its rows, and is borrowed for `'a`.
        unsafe { Self::of_plane(Plane::reading(surface), surface.format().bytes(), surface.size()) }
    }

    /// One that has a size and no pixels.
    #[inline(always)]
    pub fn blank(size: (u32, u32)) -> Self {
        // SAFETY: its pixels have no bytes.
        unsafe { Self::of_plane(Plane::ABSENT, 0, size) }
    }

    /// It reads as a byte of coverage for each pixel.
    #[inline(always)]
    pub fn packed(bits: &'a Bits<'a>) -> Self {
        Self { bits: Some((bits, Bits::unpack_rect)), ..Self::blank(bits.size()) }
    }

    #[inline(always)]
    pub fn with_alphas(self, alphas: Alphas<'a>) -> Result<Self, Error> {
        Error::check_same_size(self.size, alphas.size)?;
        Ok(Self { alphas: Some(alphas.plane), ..self })
    }

    /// Gives it a geometry, and clips the result, whose top-left corner is at `at`. Returns where that lands.
    #[inline(always)]
    pub fn place(&mut self, geometry: Geometry, at: (i32, i32), room: (u32, u32)) -> Result<Rect, Error> {
        let clip = Clip::new(geometry.size_of(self.size)?, at, room);
        (self.geometry, self.shown) = (geometry, clip.src);
        Ok(clip.dst)
    }

    /// Gives it a geometry, whose result must have this size.
    #[inline(always)]
    pub fn fit(&mut self, geometry: Geometry, size: (u32, u32)) -> Result<(), Error> {
        Error::check_same_size(size, geometry.size_of(self.size)?)?;
        (self.geometry, self.shown) = (geometry, Rect::new(0, 0, size.0, size.1));
        Ok(())
    }

    /// The part of the source that shows.
    #[inline]
    pub fn source_rect(&self) -> Rect {
        self.geometry.source_of(self.unzoomed(), self.size)
    }

    /// The part that shows, before the zoom.
    #[inline]
    pub(super) fn unzoomed(&self) -> Rect {
        let (Rect { x, y, width, height }, zoom) = (self.shown, self.geometry.zoom);
        match zoom {
            _ if width == 0 || height == 0 => Rect::default(),
            0 | 1 => self.shown,
            _ => {
                let (left, top) = (x / zoom, y / zoom);
                Rect::new(left, top, (x + width - 1) / zoom + 1 - left, (y + height - 1) / zoom + 1 - top)
            }
        }
    }

    #[inline(always)]
    pub fn has_alphas(&self) -> bool {
        self.alphas.is_some()
    }

    /// Its plane of alphas, as a picture of coverage.
    #[inline(always)]
    pub fn alphas_alone(&self) -> Option<Self> {
        self.alphas.map(|plane| Self { plane, pixel_bytes: 1, bits: None, alphas: None, ..*self })
    }

    #[inline(always)]
    pub fn moves(&self) -> bool {
        !self.geometry.is_plain()
    }

    /// Whether a loop can read it where it lies.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        !self.moves() && self.bits.is_none()
    }

    /// The pixels and the alphas from the top-left corner of a rectangle of the source.
    #[inline(always)]
    pub(super) fn planes_at(&self, Rect { x, y, .. }: Rect) -> (Plane, Option<Plane>) {
        let from =
            |plane: Plane, bytes: usize| Plane { top: plane.at(x as usize * bytes, y as usize), ..plane };
        (from(self.plane, self.pixel_bytes), self.alphas.map(|alphas| from(alphas, 1)))
    }
}

impl<'a> Rows<'a> {
    /// Their source, as a picture.
    #[inline(always)]
    pub(crate) fn picture(&self) -> Picture<'a> {
        // SAFETY: the rows have the same invariant.
        unsafe { Picture::of_plane(self.src, self.src_bytes, self.planes().0) }
    }

    #[inline(always)]
    pub(super) fn assert_shows(&self, picture: &Picture<'_>) {
        let Rect { width, height, .. } = picture.shown;
        assert!(self.height == 0 || self.planes().0 == (width, height), "a picture must fit the output");
    }

    /// The same rows with a [direct](Picture::is_direct) picture as their source, and its alphas.
    #[inline(always)]
    pub(crate) fn reading(&self, picture: &Picture<'a>) -> (Self, Option<Alphas<'a>>) {
        assert!(picture.is_direct(), "a picture that moves needs tiles");
        self.assert_shows(picture);
        let (src, alphas) = picture.planes_at(picture.shown);
        // SAFETY: the part of the plane that shows has the size of the rows.
        let alphas = alphas.map(|plane| unsafe { Alphas::of_plane(plane, self.planes().0) });
        (Rows { src, src_bytes: picture.pixel_bytes, ..*self }, alphas)
    }
}
