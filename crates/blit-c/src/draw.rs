//! The one call that draws any source on any screen or layer.

use blit_kernels::*;
use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::prelude::Clip;
use blit_lanes::rows::Alphas;

use crate::formats::{Call, on_any};
use crate::note::Note;
use crate::status::*;
use crate::surface::*;

/// One of the `BLIT_MODE_` values: how a source meets its destination.
pub type CMode = u32;

pub const BLIT_MODE_OVER: CMode = 0;
pub const BLIT_MODE_ADD: CMode = 1;
pub const BLIT_MODE_SUBTRACT: CMode = 2;
pub const BLIT_MODE_MULTIPLY: CMode = 3;
pub const BLIT_MODE_SCREEN: CMode = 4;
pub const BLIT_MODE_DARKEN: CMode = 5;
pub const BLIT_MODE_LIGHTEN: CMode = 6;
pub const BLIT_MODE_DIFFERENCE: CMode = 7;

/// How `blit_draw` draws. Start from `blit_default_paint()`, and set what you need. Colours are `0xRRGGBB`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CPaint {
    pub mode: CMode,
    /// Scales the source's alpha. The default is 255.
    pub opacity: u8,
    /// Unless it is 0, the source is turned round from left to right, and clipped afterwards.
    pub mirror: u8,
    /// Unless it is 0, the source is clear where its colour is `key`.
    pub has_key: u8,
    /// How far the source's colours move towards `recolour`, from 0 to 255.
    pub strength: u8,
    /// A pixel value of the source's format, or an index.
    pub key: u32,
    /// The source is multiplied by it. The default is white.
    pub modulate: u32,
    pub recolour: u32,
    /// The colour of an `A8` source. The default is white.
    pub colour: u32,
    /// An `A8` plane of alphas for a 565 source of the same size, or null.
    pub alphas: *const CSurface,
    /// The colours of an `INDEX8` source, as `0xAARRGGBB`. An index past the last shows black.
    pub palette: *const u32,
    /// How many colours `palette` has, from 1 to 256.
    pub palette_size: u32,
}

/// The paint that draws a source as it is, by its own alpha.
#[unsafe(no_mangle)]
pub extern "C" fn blit_default_paint() -> CPaint {
    CPaint {
        mode: BLIT_MODE_OVER,
        opacity: 255,
        mirror: 0,
        has_key: 0,
        strength: 0,
        key: 0,
        modulate: 0xFF_FFFF,
        recolour: 0,
        colour: 0xFF_FFFF,
        alphas: core::ptr::null(),
        palette: core::ptr::null(),
        palette_size: 0,
    }
}

/// Draws a source of any format with its top-left corner at `x`, `y` of a screen or a layer. It is clipped.
/// A null `paint` is the default one.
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
        let (dst, src) = (CSurface::read(dst)?, CSurface::read(src)?);
        let given = &paint.as_ref().copied().unwrap_or_else(|| blit_default_paint());
        let clip = Clip::new(src.size(), (x, y), dst.size()).mirrored_if(given.mirror != 0, src.width);
        let alphas = match given.alphas.as_ref() {
            Some(alphas) if alphas.format != BLIT_FORMAT_A8 => return Err(BLIT_ERROR_FORMAT),
            Some(alphas) if alphas.size() != src.size() => return Err(BLIT_ERROR_SIZE),
            alphas => alphas.map(|alphas| alphas.part(clip.src)).transpose()?,
        };
        let (dst, src) = (&dst.part(clip.dst)?, src.part(clip.src)?);
        let mode = Mode::ALL.get(given.mode as usize).ok_or(BLIT_ERROR_AMOUNT)?;
        let note = Note { paint: Some(given), ..Note::of(mode.name(), dst).source(&src) };
        let note = alphas.as_ref().map_or(note, |alphas| note.alphas(alphas));
        note.around(|| draw_clipped(dst, src, alphas, given))
    })
}

/// # Safety
/// As for [`blit_draw`].
#[inline(always)]
pub(crate) unsafe fn draw_clipped(
    dst: &CSurface,
    src: CSurface,
    alphas: Option<CSurface>,
    given: &CPaint,
) -> Result<(), Status> {
    // SAFETY: the caller's promise.
    unsafe { on_any(dst, Drawing { src, alphas, given, paint: given.checked()? }) }
}

impl CPaint {
    fn checked(&self) -> Result<Paint<Mode>, Status> {
        let rgb = |colour: u32| match colour.to_be_bytes() {
            [0, red, green, blue] => Ok([red, green, blue]),
            _ => Err(BLIT_ERROR_COLOUR),
        };
        let paint = Paint::new()
            .mode(*Mode::ALL.get(self.mode as usize).ok_or(BLIT_ERROR_AMOUNT)?)
            .opacity(self.opacity)
            .mirrored_if(self.mirror != 0)
            .modulate(rgb(self.modulate)?)
            .recolour(rgb(self.recolour)?, self.strength)
            .colour(rgb(self.colour)?);
        Ok(if self.has_key == 0 { paint } else { paint.keyed(self.key) })
    }

    /// # Safety
    /// `palette` must be null, or have `palette_size` entries.
    unsafe fn entries(&self) -> Result<Expand<Argb8888>, Status> {
        if self.palette.is_null() {
            return Err(BLIT_ERROR_NULL);
        }
        if !(1..=256).contains(&self.palette_size) {
            return Err(BLIT_ERROR_AMOUNT);
        }
        // SAFETY: the caller's promise.
        Ok(Expand::of_entries(unsafe {
            core::slice::from_raw_parts(self.palette, self.palette_size as usize)
        }))
    }
}

/// The source and its alphas are clipped.
struct Drawing<'a> {
    src: CSurface,
    alphas: Option<CSurface>,
    given: &'a CPaint,
    paint: Paint<Mode>,
}

impl<D: Blendable> Call<D> for Drawing<'_> {
    #[inline(never)]
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        let source = pixel_format(self.src.format).ok_or(BLIT_ERROR_FORMAT)?;
        // SAFETY: the caller's promise.
        let mut rows = unsafe { dst.rows_with(D::ID.bytes(), &self.src, source.bytes())? };
        let (blit, paint) = (Blit::new(&mut rows, Fastest), self.paint);
        let Some(alphas) = self.alphas else {
            return match source {
                // SAFETY: the caller's promise.
                Index8::ID => unsafe { self.indexed::<D>(blit) },
                _ => paint.run_from::<D, _>(source, blit).map_err(of_error),
            };
        };
        dst.check_with(D::ID.bytes(), &alphas, 1)?;
        // SAFETY: the caller's promise, and the alphas were checked to be apart from the destination.
        let alphas = unsafe { Alphas::of_plane(alphas.plane(), alphas.size()) };
        let drawn = match source {
            Rgb565::ID => paint.run_masked::<Rgb565, D, _>(alphas, blit),
            Rgb565Be::ID => paint.run_masked::<Rgb565Be, D, _>(alphas, blit),
            Bgr565::ID => paint.run_masked::<Bgr565, D, _>(alphas, blit),
            Bgr565Be::ID => paint.run_masked::<Bgr565Be, D, _>(alphas, blit),
            _ => Err(Error::FormatUnsupported(source)),
        };
        drawn.map_err(of_error)
    }
}

impl Drawing<'_> {
    /// A function of its own, so that only an indexed source takes the stack for a palette.
    ///
    /// # Safety
    /// As for [`CPaint::entries`].
    #[inline(never)]
    unsafe fn indexed<D: Blendable>(&self, blit: Blit<'_>) -> Result<(), Status> {
        // SAFETY: the caller's promise.
        self.paint.run_indexed::<D, _>(&unsafe { self.given.entries()? }, blit).map_err(of_error)
    }
}
