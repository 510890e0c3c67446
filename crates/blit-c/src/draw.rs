//! The one call that draws any source on any screen or layer.

use blit_kernels::{A8, Blendable, Format, Index8, Mode, Paint, Rect};
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::Alphas;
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
    // SAFETY: the caller's promise. Each plane is checked, and is found to be apart from the destination before it is read.
    unsafe {
        let (bits, mut read) =
            (paint.coverage.as_ref().map(|coverage| coverage.bits()).transpose()?, Extent::default());
        let (input, mut picture) = match (src, &bits) {
            (Some(src), None) => source_of(src, paint)?,
            (None, Some((bits, extent))) => {
                read = *extent;
                (Input::Pixels(A8::ID), Picture::packed(bits))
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
        let dst = whole.part(picture.place(paint.geometry(), at, whole.size()).map_err(of_error)?)?;
        // Only what shows must be apart, so that a sprite may share a buffer with its destination.
        let written = dst.extent(dst.pixel_bytes()?)?;
        let shown = picture.source_rect();
        check_apart(&written, src.filter(|src| src.format != BLIT_FORMAT_SOLID), shown)?;
        check_apart(&written, alphas, shown)?;
        if let Input::Indices(palette) = input {
            read = Extent::of_slice(palette);
        }
        if written.overlaps(read) {
            return Err(BLIT_ERROR_OVERLAP);
        }
        on_any(&dst, Drawing { input, picture: &picture, paint: paint.effects()? })
    }
}

#[inline(never)]
fn check_apart(written: &Extent, plane: Option<&CSurface>, shown: Rect) -> Result<(), Status> {
    let Some(plane) = plane else { return Ok(()) };
    if written.overlaps(plane.part(shown)?.extent(plane.pixel_bytes()?)?) {
        Err(BLIT_ERROR_OVERLAP)
    } else {
        Ok(())
    }
}

/// # Safety
/// As for [`blit_draw`](crate::blit_draw). The picture must not be read until its rows are checked.
#[inline(always)]
unsafe fn source_of<'a>(src: &CSurface, paint: &CPaint) -> Result<(Input<'a>, Picture<'a>), Status> {
    if src.format == BLIT_FORMAT_SOLID {
        return Ok((Input::Solid(paint.colour.channels()), Picture::blank(src.size())));
    }
    let format = pixel_format(src.format).ok_or(BLIT_ERROR_FORMAT)?;
    let input = match format {
        Index8::ID if paint.palette.is_null() => return Err(BLIT_ERROR_NULL),
        Index8::ID if !(1..=256).contains(&paint.palette_size) => return Err(BLIT_ERROR_AMOUNT),
        Index8::ID => {
            // SAFETY: the caller's promise.
            Input::Indices(unsafe { core::slice::from_raw_parts(paint.palette, paint.palette_size as usize) })
        }
        _ => Input::Pixels(format),
    };
    // SAFETY: the caller's promise.
    Ok((input, unsafe { Picture::of_plane(src.plane(), format.bytes(), src.size()) }))
}

struct Drawing<'a> {
    input: Input<'a>,
    picture: &'a Picture<'a>,
    paint: Paint<Mode>,
}

impl<D: Blendable> Call<D> for Drawing<'_> {
    #[inline(never)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        let mut rows = unsafe { dst.rows(D::ID.bytes())? };
        let table = const { &Table::listing::<D, Fastest>(LISTED) };
        self.paint.draw(table, (self.input, self.picture), Blit::new(&mut rows, Fastest)).map_err(of_error)
    }
}
