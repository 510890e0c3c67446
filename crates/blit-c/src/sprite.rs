//! Prepared sprites, in storage that the caller supplies.

use core::ffi::c_void;
use core::slice::{from_raw_parts, from_raw_parts_mut};

use blit_kernels::{Abgr8888, Argb8888, Blendable, Error, Format, PreparedSprite, Rect, Surface};
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::staging::Geometry;

use crate::formats::{Call, on_any};
use crate::note::Note;
use crate::status::*;
use crate::surface::*;

/// A sprite whose clear, solid and translucent runs were found once. `blit_prepare` fills it. It may be copied, and it
/// needs no freeing. Its storage must not change or move while it is in use.
#[repr(C)]
pub struct CSprite {
    pub private_mark: u32,
    /// The format that it draws on.
    pub format: CFormat,
    pub width: u32,
    pub height: u32,
    pub private_state: [u64; 8],
}

const MARK: u32 = 0xB115_0000 | size_of::<CSprite>() as u32;

/// Prepares a sprite to be drawn on `format`. With a null `key`, the source is `ARGB8888` or `ABGR8888`, and is drawn by
/// its alpha. Otherwise it has `format`, and is clear where its colour is `*key`. The source is not needed afterwards.
///
/// `*size` is the bytes of `storage`, and becomes the bytes that the sprite takes. So call it first with a size of 0,
/// which gives `BLIT_ERROR_STORAGE` unless the sprite is all clear. It also reads the bytes between the source's rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_prepare(
    sprite: *mut CSprite,
    src: *const CSurface,
    format: CFormat,
    key: *const u32,
    storage: *mut c_void,
    size: *mut usize,
) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let (src, size) = (CSurface::read(src)?, size.as_mut().ok_or(BLIT_ERROR_NULL)?);
        if sprite.is_null() || storage.is_null() && *size > 0 {
            return Err(BLIT_ERROR_NULL);
        }
        let read = src.extent(src.pixel_bytes()?)?.addresses();
        let end = storage
            .addr()
            .checked_add(*size)
            .filter(|_| *size <= isize::MAX as usize)
            .ok_or(BLIT_ERROR_SIZE)?;
        if storage.addr().max(read.start) < end.min(read.end) {
            return Err(BLIT_ERROR_OVERLAP);
        }
        let storage = if *size == 0 { &mut [] } else { from_raw_parts_mut(storage.cast(), *size) };
        on_any(
            &CSurface { format, ..*src },
            Preparing { sprite, src, key: key.as_ref().copied(), storage, size },
        )
    })
}

/// Draws a prepared sprite with its top-left corner at `x`, `y`. It is clipped. The result is that of `blit_over`, or
/// of `blit_copy_keyed`. Unless `mirror` is 0, the sprite is turned round from left to right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_draw_prepared(
    dst: *const CSurface,
    sprite: *const CSprite,
    x: i32,
    y: i32,
    mirror: u8,
) -> Status {
    // SAFETY: the caller's promise. A sprite of another version may be shorter, so its mark is read first.
    status_of(|| unsafe {
        let dst = CSurface::read(dst)?;
        if sprite.cast::<u32>().as_ref().ok_or(BLIT_ERROR_NULL)? != &MARK {
            return Err(BLIT_ERROR_SPRITE);
        }
        let sprite = &*sprite;
        if sprite.format != dst.format {
            return Err(BLIT_ERROR_FORMAT);
        }
        let placed = Some((Geometry::PLAIN.mirrored_if(mirror != 0), (x, y)));
        let note = Note { sprite: Some(sprite), placed, ..Note::of("over", dst) };
        note.around(|| on_any(dst, Drawing { sprite, at: (x, y), is_mirrored: mirror != 0 }))
    })
}

impl CSprite {
    /// # Safety
    /// It must have been prepared for `F`, and its storage must be as it was then.
    #[inline(always)]
    pub(crate) unsafe fn prepared<F: Blendable>(&self) -> PreparedSprite<'_, F> {
        // SAFETY: the caller's promise.
        unsafe { self.private_state.as_ptr().cast::<PreparedSprite<'_, F>>().read() }
    }
}

/// # Safety
/// The crate's contract must hold for the surface, and for the bytes between its rows.
unsafe fn borrowed<'a, F: Format>(surface: &CSurface) -> Result<Surface<'a, F>, Status> {
    if surface.format != const { number_of(F::ID) } {
        return Err(BLIT_ERROR_FORMAT);
    }
    let (addresses, stride) = (surface.extent(F::ID.bytes())?.addresses(), surface.plane().stride);
    let bytes: &[u8] = match addresses.len() {
        0 => &[],
        // SAFETY: the caller's promise, and the extent was checked.
        length => unsafe { from_raw_parts(surface.pixels.with_addr(addresses.start).cast(), length) },
    };
    let pitch = stride.unsigned_abs().max((surface.width as usize).saturating_mul(F::ID.bytes()));
    let rows = Surface::with_pitch(bytes, surface.width, surface.height, pitch).map_err(of_error)?;
    Ok(if stride < 0 { rows.flipped() } else { rows })
}

struct Preparing<'a> {
    sprite: *mut CSprite,
    src: &'a CSurface,
    key: Option<u32>,
    storage: &'a mut [u8],
    size: &'a mut usize,
}

impl<F: Blendable> Call<F> for Preparing<'_> {
    unsafe fn on(self, screen: &CSurface) -> Result<(), Status> {
        const { assert!(size_of::<PreparedSprite<'_, F>>() <= size_of::<[u64; 8]>()) };
        let Self { sprite, src, key, storage, size } = self;
        // SAFETY: the caller's promise.
        let prepared = unsafe {
            match (key, src.format) {
                (Some(key), _) => PreparedSprite::<F>::from_keyed(&borrowed(src)?, key, storage),
                (None, BLIT_FORMAT_ABGR8888) => {
                    PreparedSprite::from_alpha(&borrowed::<Abgr8888>(src)?, storage)
                }
                (None, _) => PreparedSprite::from_alpha(&borrowed::<Argb8888>(src)?, storage),
            }
        };
        let prepared = prepared.map_err(|error| match error {
            Error::BufferTooShort { needed, .. } => {
                *size = needed;
                BLIT_ERROR_STORAGE
            }
            other => of_error(other),
        })?;
        *size = prepared.storage().len();
        // SAFETY: the caller's promise, and the state has room for it.
        unsafe {
            sprite.write(CSprite {
                private_mark: MARK,
                format: screen.format,
                width: src.width,
                height: src.height,
                private_state: [0; _],
            });
            (&raw mut (*sprite).private_state).cast::<PreparedSprite<'_, F>>().write(prepared);
        }
        Ok(())
    }
}

struct Drawing<'a> {
    sprite: &'a CSprite,
    at: (i32, i32),
    is_mirrored: bool,
}

impl<F: Blendable> Call<F> for Drawing<'_> {
    #[inline(always)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        // SAFETY: the caller's promise, and the sprite has the destination's format.
        let (sprite, mut rows) = unsafe { (self.sprite.prepared::<F>(), dst.rows(F::ID.bytes())?) };
        let (stored, whole) = (Extent::of_slice(sprite.storage()), Rect::new(0, 0, dst.width, dst.height));
        if meet(&dst.span(F::ID.bytes())?, &stored.addresses()) && dst.overlaps(whole, stored)? {
            return Err(BLIT_ERROR_OVERLAP);
        }
        sprite.mirrored_if(self.is_mirrored).draw_on(Blit::new(&mut rows, Fastest), self.at).map_err(of_error)
    }
}
