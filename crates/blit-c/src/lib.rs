//! Blitbench's kernels for C. No function allocates or unwinds.
//!
//! # Safety
//! A surface pointer is null, or points to a surface whose pixels the caller owns for the call.
#![cfg_attr(not(feature = "std"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, serves every function")]

mod calls;
pub mod draw;
mod formats;
pub mod geometry;
mod listed;
mod note;
pub mod paint;
#[cfg(feature = "record")]
pub mod record;
pub mod sprite;
pub mod status;
pub mod surface;

use blit_convert::swap::SwapBytes;
use blit_kernels::{
    Add, CopyPixels, Dim, DimAlpha, Fill, Keyable, Lerp, Mask, Modulate, Multiply, Over, Packed, Scale,
    SetPixels,
};
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::prelude::Clip;
use blit_lanes::staging::{Geometry, Picture};

use calls::*;
use formats::*;
use note::Note;
use paint::CPaint;
use status::*;
use surface::*;

/// Every argument is checked first, so this is never reached.
#[cfg(not(feature = "std"))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// The pixel value nearest to a colour, for a colour or a key. It is 0 for an unknown format.
#[unsafe(no_mangle)]
pub extern "C" fn blit_rgb(format: CFormat, red: u8, green: u8, blue: u8) -> u32 {
    pixel_format(format).map_or(0, |format| format.rgb(red, green, blue))
}

/// The exact blend of two surfaces of one format. Alpha 255 gives the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_lerp(dst: *const CSurface, src: *const CSurface, alpha: u8) -> Status {
    let note = Note::of("lerp", dst).source(src).amount(alpha);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_any(CSurface::read(dst)?, Mixing(CSurface::read(src)?, Lerp::new(alpha)))) }
}

/// The classic one-multiply blend of two 16-bit surfaces of one format. It is up to 1.82 steps off, and is quicker
/// than `blit_lerp` on a core without vectors. `level` is from 0 to 32, which gives the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_packed(dst: *const CSurface, src: *const CSurface, level: u8) -> Status {
    let note = Note::of("packed", dst).source(src).amount(level);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let (dst, call) = (CSurface::read(dst)?, Mixing(CSurface::read(src)?, Packed::new(level)));
            if dst.format == BLIT_FORMAT_RGB555 { on_555(dst, call) } else { on_565(dst, call) }
        })
    }
}

/// Draws a 565 source of either byte order by an `A8` plane of alphas, under an opacity: LVGL's `RGB565A8`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_lerp_masked(
    dst: *const CSurface,
    src: *const CSurface,
    alphas: *const CSurface,
    opacity: u8,
) -> Status {
    let note = Note::of("lerp", dst).source(src).alphas(alphas).amount(opacity);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let (src, alphas) = (CSurface::read(src)?, CSurface::read(alphas)?);
            on_565(CSurface::read(dst)?, DrawingMasked { src, alphas, opacity })
        })
    }
}

/// Copies every bit of a source of the same format, which may be any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_copy(dst: *const CSurface, src: *const CSurface) -> Status {
    let note = Note::of("copy-bits", dst).source(src);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let (dst, src) = (CSurface::read(dst)?, CSurface::read(src)?);
            if src.format != dst.format {
                return Err(BLIT_ERROR_FORMAT);
            }
            let pixel_bytes = dst.pixel_bytes()?;
            Blit::new(&mut dst.rows_with(pixel_bytes, src, pixel_bytes)?, Fastest)
                .copy_source()
                .map_err(of_error)
        })
    }
}

/// Copies every bit of a source of the same format, rotated clockwise by 0, 90, 180 or 270 degrees. The destination has
/// the size of the result. It links far less code than `blit_draw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_copy_rotated(
    dst: *const CSurface,
    src: *const CSurface,
    degrees: i32,
) -> Status {
    // SAFETY: the caller's promise, and the source is read only when it is checked and apart from the destination.
    status_of(|| unsafe {
        let (dst, src) = (CSurface::read(dst)?, CSurface::read(src)?);
        let pixel_bytes = dst.pixel_bytes()?;
        if src.format != dst.format {
            return Err(BLIT_ERROR_FORMAT);
        }
        let picture = &mut Picture::of_plane(src.plane(), pixel_bytes, src.size());
        let geometry = Geometry::PLAIN.rotate(degrees as u32);
        picture.fit(geometry, dst.size()).map_err(of_error)?;
        if meet(&dst.span(pixel_bytes)?, &src.span(pixel_bytes)?)
            && dst.extent(pixel_bytes)?.overlaps(src.extent(pixel_bytes)?)
        {
            return Err(BLIT_ERROR_OVERLAP);
        }
        let note = Note { placed: Some((geometry, (0, 0))), ..Note::of("copy-bits", dst).source(src) };
        note.around(|| {
            Blit::new(&mut dst.rows(pixel_bytes)?, Fastest).copy_picture(picture).map_err(of_error)
        })
    })
}

/// Exchanges the two bytes of each 16-bit pixel in place, as before sending `RGB565` to an SPI panel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_swap_bytes(dst: *const CSurface) -> Status {
    let note = Note::of("swap-bytes", dst);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let dst = CSurface::read(dst)?;
            if dst.pixel_bytes()? != 2 {
                return Err(BLIT_ERROR_FORMAT);
            }
            SwapBytes::run(Blit::new(&mut dst.rows(2)?, Fastest)).map_err(of_error)
        })
    }
}

/// Copies a source of the same format, but for the pixels whose colour is `key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_copy_keyed(dst: *const CSurface, src: *const CSurface, key: u32) -> Status {
    let note = Note::of("copy", dst).source(src).keyed(key);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| on_any(CSurface::read(dst)?, Mixing(CSurface::read(src)?, CopyPixels.keyed(key))))
    }
}

/// Adds an opaque source of the same format, stopping at each channel's maximum. For alpha, use `blit_draw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_add(dst: *const CSurface, src: *const CSurface) -> Status {
    let note = Note::of("add", dst).source(src);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_opaque(CSurface::read(dst)?, Mixing(CSurface::read(src)?, Add))) }
}

/// Darkens by an opaque source of the same format, as a light map does. For alpha, use `blit_draw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_multiply(dst: *const CSurface, src: *const CSurface) -> Status {
    let note = Note::of("multiply", dst).source(src);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_opaque(CSurface::read(dst)?, Mixing(CSurface::read(src)?, Multiply))) }
}

/// The exact fade to black, which leaves `amount` 255ths. A layer keeps its alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_dim(dst: *const CSurface, amount: u8) -> Status {
    let note = Note::of("dim", dst).amount(amount);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_any(CSurface::read(dst)?, Fading(Dim::new(amount)))) }
}

/// Fades a layer out, and leaves `amount` 255ths of its alpha. An amount of 0 makes it clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_dim_alpha(dst: *const CSurface, amount: u8) -> Status {
    let note = Note::of("dim-alpha", dst).amount(amount);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_layer(CSurface::read(dst)?, Fading(DimAlpha::new(amount)))) }
}

/// The classic fade to black, which truncates. It leaves `amount` 256ths, which must be at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_scale(dst: *const CSurface, amount: u32) -> Status {
    let note = Note::of("scale", dst).amount(amount);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            on_any(CSurface::read(dst)?, Fading(Scale::new(amount.try_into().unwrap_or(u16::MAX))))
        })
    }
}

/// Multiplies by one colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_modulate(dst: *const CSurface, colour: u32) -> Status {
    let note = Note::of("modulate", dst).colour(colour);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_any(CSurface::read(dst)?, Fading(Modulate::new(colour)))) }
}

/// Blends towards one colour. Alpha 255 paints it solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_fill(dst: *const CSurface, colour: u32, alpha: u8) -> Status {
    let note = Note::of("fill", dst).colour(colour).amount(alpha);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_any(CSurface::read(dst)?, Fading(Fill::new(colour, alpha)))) }
}

/// Stores one value in every bit of each pixel, on any format. Unlike `blit_fill`, it sets alpha and spare bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_set_pixels(dst: *const CSurface, value: u32) -> Status {
    let note = Note::of("set-pixels", dst).colour(value);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let dst = CSurface::read(dst)?;
            let format = pixel_format(dst.format).ok_or(BLIT_ERROR_FORMAT)?;
            SetPixels::new(value)
                .run_on(format, Blit::new(&mut dst.rows(format.bytes())?, Fastest))
                .map_err(of_error)
        })
    }
}

/// Moves every pixel right by `dx` and down by `dy`, on any format. The uncovered edge keeps its pixels. To move a
/// rectangle, scroll the part of the surface that just holds its old place and its new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_scroll(dst: *const CSurface, dx: i32, dy: i32) -> Status {
    let note = Note { distance: (dx, dy), ..Note::of("scroll", dst) };
    // SAFETY: the caller's promise, and both rectangles lie in a surface that was checked.
    unsafe {
        note.status_of(|| {
            let whole = CSurface::read(dst)?;
            let (clip, pixel_bytes) = (Clip::new(whole.size(), (dx, dy), whole.size()), whole.pixel_bytes()?);
            whole.check(pixel_bytes)?;
            for (from, to) in clip.rows_in_safe_order() {
                let [source, target] = [from, to].map(|row| whole.plane_at(row, pixel_bytes).top);
                target.copy_from(source, from.width as usize * pixel_bytes);
            }
            Ok(())
        })
    }
}

/// Paints one colour through an `A8` source of coverage, under an opacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_mask(
    dst: *const CSurface,
    src: *const CSurface,
    colour: u32,
    opacity: u8,
) -> Status {
    let note = Note::of("mask", dst).source(src).colour(colour).amount(opacity);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            on_any(
                CSurface::read(dst)?,
                Masking(CSurface::read(src)?, Mask::new(colour).with_opacity(opacity)),
            )
        })
    }
}

/// `blit_mask` for packed coverage, such as a glyph, whose top-left corner goes to `x`, `y`. It is clipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_mask_packed(
    dst: *const CSurface,
    src: *const CCoverage,
    x: i32,
    y: i32,
    colour: u32,
    opacity: u8,
) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let coverage = src.as_ref().ok_or(BLIT_ERROR_NULL)?;
        let (whole, (bits, read)) = (CSurface::read(dst)?, coverage.bits()?);
        let picture = &mut Picture::packed(&bits);
        let landing = picture.place(Geometry::PLAIN, (x, y), whole.size()).map_err(of_error)?;
        if meet(&whole.span(whole.pixel_bytes()?)?, &read.addresses()) && whole.overlaps(landing, read)? {
            return Err(BLIT_ERROR_OVERLAP);
        }
        let note = Note {
            coverage,
            placed: Some((Geometry::PLAIN, (x, y))),
            ..Note::of("mask", whole).colour(colour).amount(opacity)
        };
        note.around(|| on_any(whole, Unpacking(picture, landing, Mask::new(colour).with_opacity(opacity))))
    })
}

/// Draws an `ARGB8888` or `ABGR8888` source by its straight alpha, under an opacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_over(dst: *const CSurface, src: *const CSurface, opacity: u8) -> Status {
    let note = Note::of("over", dst).source(src).amount(opacity);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            on_any(CSurface::read(dst)?, DrawingSprite(CSurface::read(src)?, Over::new(opacity)))
        })
    }
}

/// Draws an `ARGB8888_PREMUL` source. The destination may be a premultiplied layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_over_premul(dst: *const CSurface, src: *const CSurface) -> Status {
    let note = Note::of("over-premul", dst).source(src);
    // SAFETY: the caller's promise.
    unsafe {
        note.status_of(|| {
            let (dst, call) = (CSurface::read(dst)?, DrawingPremultiplied(CSurface::read(src)?));
            if matches!(dst.format, BLIT_FORMAT_ARGB8888_PREMUL | BLIT_FORMAT_ABGR8888_PREMUL) {
                on_premultiplied(dst, call)
            } else {
                on_opaque(dst, call)
            }
        })
    }
}

/// Writes a source in the destination's format. The source has 32 bits with straight alpha, is any opaque format of this
/// build, or is premultiplied if this build has `argb8888-premul`. Its alpha is dropped if the destination has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_convert(dst: *const CSurface, src: *const CSurface) -> Status {
    let note = Note::of("convert", dst).source(src);
    // SAFETY: the caller's promise.
    unsafe { note.status_of(|| on_any(CSurface::read(dst)?, Converting(CSurface::read(src)?))) }
}

/// Draws a source of any format on a screen or a layer, with the top-left corner of the result at `x`, `y`. It is
/// clipped. A null `paint` is the default one.
///
/// It takes at most 3 KiB of stack on a microcontroller, and 24 KiB on a CPU with vectors. With one destination format it
/// takes at most 53 KB of flash, or 29 KB in a build that leaves out the modes and sources that you do not use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_draw(
    dst: *const CSurface,
    src: *const CSurface,
    x: i32,
    y: i32,
    paint: *const CPaint,
) -> Status {
    // SAFETY: the caller's promise, which covers what the paint points to.
    status_of(|| unsafe {
        let (dst, paint) = (CSurface::read(dst)?, CPaint::read(paint)?);
        let note = Note::of(paint.mode()?.name(), dst).source(src).alphas(paint.alphas).amount(paint.opacity);
        let (key, placed) = ((paint.has_key != 0).then_some(paint.key), Some((paint.geometry(), (x, y))));
        let note = Note { coverage: paint.coverage, paint: Some(paint), placed, key, ..note };
        note.around(|| draw::draw(dst, src.as_ref(), (x, y), paint))
    })
}
