//! The one call that draws any source on any destination.

use core::ops::Range;
use core::slice::from_raw_parts;

use blit_kernels::{A8, Blendable, Format, Index8, PixelFormat};
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::prelude::Clip;
use blit_lanes::rows::{Alphas, Plane};
use blit_lanes::staging::Picture;
use blit_paint::Input;
use blit_paint::table::Table;

use crate::formats::{Call, on_any};
use crate::listed::LISTED;
use crate::paint::CPaint;
use crate::status::*;
use crate::surface::*;

/// # Safety
/// As for [`blit_draw`](crate::blit_draw).
#[inline(always)]
pub(crate) unsafe fn draw(
    whole: &CSurface,
    src: Option<&CSurface>,
    at: (i32, i32),
    paint: &CPaint,
) -> Result<(), Status> {
    let (format, table) = table_for(whole)?;
    let written = whole.span(format.bytes())?;
    // Most draws are of one plane that is apart from the destination, and need only these checks.
    if let Some(src) = src.filter(|_| paint.is_direct())
        // SAFETY: the caller's promise.
        && let (input, src_bytes) = unsafe { input_of(src, paint)? }
        && (src_bytes == 0 || !meet(&written, &src.span(src_bytes)?))
        && !meet(&written, &palette_of(input).addresses())
    {
        let clip = Clip::new(src.size(), at, whole.size());
        let plane = if src_bytes == 0 { Plane::ABSENT } else { src.plane_at(clip.src, src_bytes) };
        // SAFETY: the caller's promise, and the rectangles lie in surfaces that were checked and are apart.
        let mut rows = unsafe { whole.rows_in(clip.dst, format.bytes(), (plane, src_bytes)) };
        return paint.effects()?.draw_rows(table, input, Blit::new(&mut rows, None)).map_err(of_error);
    }
    // SAFETY: the caller's promise.
    unsafe { draw_picture(table, (whole, written), src, at, paint) }
}

/// # Safety
/// As for [`blit_draw`](crate::blit_draw). The table must be for the destination, which was checked and has that span.
#[inline(never)]
unsafe fn draw_picture(
    table: &Table,
    (whole, written): (&CSurface, Range<usize>),
    src: Option<&CSurface>,
    at: (i32, i32),
    paint: &CPaint,
) -> Result<(), Status> {
    // SAFETY: the caller's promise. Each plane is checked, and is found to be apart from the destination before it is read.
    unsafe {
        let bits;
        let (input, mut picture, other) = match (src, paint.coverage.as_ref()) {
            (Some(src), None) => {
                let (input, src_bytes) = input_of(src, paint)?;
                let plane = if src_bytes == 0 { Plane::ABSENT } else { src.plane() };
                (input, Picture::of_plane(plane, src_bytes, src.size()), palette_of(input))
            }
            (None, Some(coverage)) => {
                bits = coverage.bits()?;
                (Input::Pixels(A8::ID), Picture::packed(&bits.0), bits.1)
            }
            (None, None) => return Err(BLIT_ERROR_NULL),
            (Some(_), Some(_)) => return Err(BLIT_ERROR_FORMAT),
        };
        let alphas = paint.alphas.as_ref();
        if let Some(alphas) = alphas {
            if alphas.format != BLIT_FORMAT_A8 {
                return Err(BLIT_ERROR_FORMAT);
            }
            picture =
                picture.with_alphas(Alphas::of_plane(alphas.plane(), alphas.size())).map_err(of_error)?;
        }
        let landing = picture.place(paint.geometry(), at, whole.size()).map_err(of_error)?;
        // Only what shows must be apart, so that a sprite may share a buffer with its destination.
        for plane in [src.filter(|src| src.format != BLIT_FORMAT_SOLID), alphas].into_iter().flatten() {
            let shown = || plane.part(picture.source_rect())?.extent(plane.pixel_bytes()?);
            if meet(&written, &plane.span(plane.pixel_bytes()?)?) && whole.overlaps(landing, shown()?)? {
                return Err(BLIT_ERROR_OVERLAP);
            }
        }
        if meet(&written, &other.addresses()) && whole.overlaps(landing, other)? {
            return Err(BLIT_ERROR_OVERLAP);
        }
        let mut rows = whole.rows_in(landing, whole.pixel_bytes()?, (Plane::ABSENT, 0));
        paint.effects()?.draw(table, (input, &picture), Blit::new(&mut rows, Fastest)).map_err(of_error)
    }
}

/// What the source's bytes are, and how many a pixel has.
///
/// # Safety
/// As for [`blit_draw`](crate::blit_draw).
#[inline(always)]
unsafe fn input_of<'a>(src: &CSurface, paint: &CPaint) -> Result<(Input<'a>, usize), Status> {
    match pixel_format(src.format) {
        Some(Index8::ID) if paint.palette.is_null() => Err(BLIT_ERROR_NULL),
        Some(Index8::ID) if !(1..=256).contains(&paint.palette_size) => Err(BLIT_ERROR_AMOUNT),
        Some(Index8::ID) => {
            // SAFETY: the caller's promise.
            Ok((Input::Indices(unsafe { from_raw_parts(paint.palette, paint.palette_size as usize) }), 1))
        }
        Some(format) => Ok((Input::Pixels(format), format.bytes())),
        None if src.format == BLIT_FORMAT_SOLID => Ok((Input::Solid(paint.colour.channels()), 0)),
        None => Err(BLIT_ERROR_FORMAT),
    }
}

#[inline(always)]
fn palette_of(input: Input<'_>) -> Extent {
    if let Input::Indices(palette) = input { Extent::of_slice(palette) } else { Extent::default() }
}

#[inline(always)]
fn table_for(dst: &CSurface) -> Result<(PixelFormat, &'static Table), Status> {
    let mut found = None;
    // SAFETY: this call reads no pixel.
    unsafe { on_any(dst, FindingTable(&mut found))? };
    found.ok_or(BLIT_ERROR_FORMAT)
}

struct FindingTable<'a>(&'a mut Option<(PixelFormat, &'static Table)>);

impl<D: Blendable> Call<D> for FindingTable<'_> {
    #[inline(always)]
    unsafe fn on(self, _: &CSurface) -> Result<(), Status> {
        *self.0 = Some((D::ID, const { &Table::listing::<D, Fastest>(LISTED) }));
        Ok(())
    }
}
