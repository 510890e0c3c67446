//! The functions that choose which pixels a call sees.

use blit_kernels::Rect;
use blit_lanes::prelude::Clip;

use crate::status::*;
use crate::surface::CSurface;

/// Cuts a surface down to the part of it that lies in a rectangle, which may be none of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_sub(surface: *mut CSurface, x: i32, y: i32, width: u32, height: u32) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let whole = *CSurface::read(surface)?;
        surface.write(whole.part(clip((x, y), (width, height), whole.size()).0)?);
        Ok(())
    })
}

/// Cuts both surfaces down to where they meet when the top-left corner of `src` is at `x`, `y` of `dst`.
/// The other functions take surfaces of one size, so use it on copies of the two structs to draw a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_clip(dst: *mut CSurface, src: *mut CSurface, x: i32, y: i32) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let (whole_dst, whole_src) = (*CSurface::read(dst)?, *CSurface::read(src)?);
        let (landing, visible) = clip((x, y), whole_src.size(), whole_dst.size());
        let (new_dst, new_src) = (whole_dst.part(landing)?, whole_src.part(visible)?);
        dst.write(new_dst);
        src.write(new_src);
        Ok(())
    })
}

/// Where a source lands in the destination, and which part of it that is.
#[inline(never)]
fn clip(at: (i32, i32), size: (u32, u32), room: (u32, u32)) -> (Rect, Rect) {
    let Clip { dst, src } = Clip::new(size, at, room);
    (dst, src)
}

/// Turns a surface upside down, and moves no pixel: a bottom-up bitmap is then the right way up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_flip(surface: *mut CSurface) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let whole = *CSurface::read(surface)?;
        let last_row = whole.part(Rect::new(0, whole.height.saturating_sub(1), whole.width, 1))?;
        surface.write(CSurface { pixels: last_row.pixels, pitch: whole.pitch.wrapping_neg(), ..whole });
        Ok(())
    })
}
