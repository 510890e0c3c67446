//! Blitbench's kernels for C. No function allocates or unwinds.
//!
//! # Safety
//! A surface pointer is null, or points to a surface whose pixels the caller owns for the call.
#![cfg_attr(not(feature = "std"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, serves every function")]

mod calls;
pub mod status;
pub mod surface;

use blit_kernels::{Add, CopyPixels, Fill, Keyable, Lerp, Mask, Modulate, Multiply, Over, Rect, Scale};

use calls::{Converting, DrawingPremultiplied, DrawingSprite, Fading, Masking, Mixing, run};
use status::*;
use surface::{CFormat, CSurface, pixel_format};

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

/// Cuts both surfaces down to where they meet when the top-left corner of `src` is at `x`, `y` of `dst`.
/// The other functions take surfaces of one size, so use it on copies of the two structs to draw a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_clip(dst: *mut CSurface, src: *mut CSurface, x: i32, y: i32) -> Status {
    let clipped = || -> Result<[CSurface; 2], Status> {
        // SAFETY: the caller's promise.
        let (dst, src) = unsafe { (CSurface::read(dst)?, CSurface::read(src)?) };
        let landing = Rect::clipped((x, y), (src.width, src.height), (dst.width, dst.height));
        let skipped = |at: i32| if landing.width == 0 { 0 } else { at.min(0).unsigned_abs() };
        Ok([dst.part(landing)?, src.part(Rect { x: skipped(x), y: skipped(y), ..landing })?])
    };
    clipped().map_or_else(
        |status| status,
        // SAFETY: both pointers were just read.
        |[new_dst, new_src]| unsafe {
            dst.write(new_dst);
            src.write(new_src);
            BLIT_OK
        },
    )
}

/// The exact blend of two surfaces of one format. Alpha 255 gives the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_lerp(dst: *const CSurface, src: *const CSurface, alpha: u8) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Mixing(src, Lerp::new(alpha))) }
}

/// Copies a source of the same format, but for the pixels whose colour is `key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_copy_keyed(dst: *const CSurface, src: *const CSurface, key: u32) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Mixing(src, CopyPixels.keyed(key))) }
}

/// Adds a source of the same format, stopping at each channel's maximum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_add(dst: *const CSurface, src: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Mixing(src, Add)) }
}

/// Darkens by a source of the same format, as a light map does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_multiply(dst: *const CSurface, src: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Mixing(src, Multiply)) }
}

/// Fades to black, leaving `amount` 256ths. It must be at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_scale(dst: *const CSurface, amount: u32) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Fading(Scale::new(amount.try_into().unwrap_or(u16::MAX)))) }
}

/// Multiplies by one colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_modulate(dst: *const CSurface, colour: u32) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Fading(Modulate::new(colour))) }
}

/// Blends towards one colour. Alpha 255 paints it solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_fill(dst: *const CSurface, colour: u32, alpha: u8) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Fading(Fill::new(colour, alpha))) }
}

/// Paints one colour through an `A8` source of coverage, under an opacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_mask(
    dst: *const CSurface,
    src: *const CSurface,
    colour: u32,
    opacity: u8,
) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Masking(src, Mask::new(colour).with_opacity(opacity))) }
}

/// Draws an `ARGB8888` or `ABGR8888` source by its straight alpha, under an opacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_over(dst: *const CSurface, src: *const CSurface, opacity: u8) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, DrawingSprite(src, Over::new(opacity))) }
}

/// Draws an `ARGB8888_PREMUL` source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_over_premul(dst: *const CSurface, src: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, DrawingPremultiplied(src)) }
}

/// Writes a source in the destination's format. The source is `ARGB8888`, `ABGR8888`, or any destination
/// format of this build. Its alpha is dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_convert(dst: *const CSurface, src: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    unsafe { run(dst, Converting(src)) }
}
