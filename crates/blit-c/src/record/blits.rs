//! From a call to its blit.

use anyhow::{Result, anyhow};
use blit_kernels::*;
use blit_lanes::blit::Blit as Pass;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::Rows;
use blit_lanes::staging::{Geometry, Picture};
use blit_measure::trace::{Blit, COPY_BITS, Image};

use super::frames::{buffer_for, copy_of};
use crate::formats::{Call, on_any};
use crate::note::Note;
use crate::paint::{BLIT_MODE_OVER, CPaint, blit_default_paint, blit_hex};
use crate::sprite::CSprite;
use crate::status::*;
use crate::surface::*;

/// A call that draws some pixels, as it is clipped.
pub(super) struct Shown<'a> {
    note: Note<'a>,
    pub whole: &'a CSurface,
    /// The rectangle of `whole` that it draws, and that part as a surface.
    pub landing: Rect,
    pub dst: CSurface,
    /// The rectangle of its source that shows.
    source: Rect,
    geometry: Geometry,
    /// The columns and rows that are cut off its first zoomed pixel.
    cut_off: (u32, u32),
}

type PartOf<'a> = dyn FnMut(&CSurface, Rect) -> Result<Image> + 'a;

fn invalid(status: Status) -> anyhow::Error {
    anyhow!("a source that was drawn cannot be read, with status {status}")
}

impl<'a> Shown<'a> {
    /// `None` for a call that draws nothing.
    ///
    /// # Safety
    /// As for [`Note::around`]. `whole` must be its destination, and have been checked.
    pub unsafe fn of(note: Note<'a>, whole: &'a CSurface) -> Option<Self> {
        let (geometry, at) = note.placed.unwrap_or((Geometry::PLAIN, (0, 0)));
        // SAFETY: the caller's promise.
        let size = match unsafe { (note.src.as_ref(), note.coverage.as_ref(), note.sprite) } {
            (Some(src), ..) => src.size(),
            (_, Some(coverage), _) => (coverage.width, coverage.height),
            (.., Some(sprite)) => (sprite.width, sprite.height),
            _ => whole.size(),
        };
        let mut picture = Picture::blank(size);
        let landing = picture.place(geometry, at, whole.size()).ok().filter(|landing| landing.width > 0)?;
        let cut = |at: i32| at.min(0).unsigned_abs() % geometry.values().2;
        let (dst, source) = (whole.part(landing).ok()?, picture.source_rect());
        Some(Self { note, whole, landing, dst, source, geometry, cut_off: (cut(at.0), cut(at.1)) })
    }

    pub fn replaces_every_bit(&self) -> bool {
        [COPY_BITS, "set-pixels"].contains(&self.note.kernel)
    }

    /// # Safety
    /// The call must have succeeded.
    pub unsafe fn blit(&self, at: (u32, u32), part_of: &mut PartOf<'_>) -> Result<Blit> {
        let Note { kernel, amount, colour, mut key, distance, .. } = self.note;
        // SAFETY: the caller's promise.
        let (src, alphas, coverage) =
            unsafe { (self.note.src.as_ref(), self.note.alphas.as_ref(), self.note.coverage.as_ref()) };
        // One colour through a plane of alphas is coverage.
        let is_solid = src.is_some_and(|src| src.format == BLIT_FORMAT_SOLID);
        let (src, alphas) = if is_solid { (alphas, None) } else { (src, alphas) };
        // SAFETY: the caller's promise.
        let source = unsafe {
            match (src, coverage, self.note.sprite) {
                (Some(src), ..) => Some(part_of(src, self.source)?),
                (_, Some(coverage), _) => Some(self.unpacked(coverage)?),
                (.., Some(sprite)) => Some(self.unprepared(sprite, &mut key)?),
                _ => None,
            }
        };
        let named = match self.note.paint {
            Some(paint) => self.kernel_for(paint, source.as_ref().map(Image::format), alphas.is_some()),
            None => Some((if self.note.sprite.and(key).is_some() { "copy" } else { kernel }, colour)),
        };
        let (kernel, colour) = named.unwrap_or((kernel, 0));
        let (is_mirrored, degrees, zoom) = self.geometry.values();
        let mut blit = match source {
            Some(source) => Blit::draw(kernel, at, source).mirrored_if(is_mirrored).moved_and_clipped(
                (degrees, zoom),
                self.cut_off,
                self.dst.size(),
            ),
            None => Blit::fade(kernel, at, self.dst.size()).distance(distance.0, distance.1),
        };
        blit = key.into_iter().fold(blit, Blit::keyed).colour(colour).amount(amount as f32);
        blit = coverage.map(|coverage| coverage.depth).into_iter().fold(blit, Blit::packed);
        blit = alphas
            .map(|alphas| part_of(alphas, self.source))
            .transpose()?
            .into_iter()
            .fold(blit, Blit::alphas);
        match self.note.paint.filter(|_| named.is_none()) {
            // SAFETY: the caller's promise.
            Some(paint) => unsafe { with_paint(blit, paint, src) },
            None if self.note.sprite.is_some() => Ok(blit.prepared()),
            None => Ok(blit),
        }
    }

    /// The named kernel that a paint runs, if it runs one that is no mode, and that kernel's colour.
    fn kernel_for(
        &self,
        paint: &CPaint,
        source: Option<PixelFormat>,
        has_alphas: bool,
    ) -> Option<(&'static str, u32)> {
        let has_effects = paint.has_key != 0 || paint.strength != 0 || paint.modulate != blit_hex(0xFF_FFFF);
        let format =
            pixel_format(self.dst.format).filter(|_| paint.mode == BLIT_MODE_OVER && !has_effects)?;
        let colour = format.rgb(paint.colour.red, paint.colour.green, paint.colour.blue);
        let is_565 = |source: PixelFormat| {
            source.is_other_byte_order_of(format) || source == format && format.value_masks().green == 0x07E0
        };
        match source {
            None => Some(("fill", colour)),
            _ if !self.geometry.is_plain() => None,
            Some(A8::ID) if !has_alphas => Some(("mask", colour)),
            Some(source) => (has_alphas && is_565(source)).then_some(("lerp", 0)),
        }
    }

    /// The coverage that shows, as a byte for each pixel.
    ///
    /// # Safety
    /// The call must have succeeded.
    unsafe fn unpacked(&self, coverage: &CCoverage) -> Result<Image> {
        let Rect { x, y, width, height } = self.source;
        let mut bytes = buffer_for((width, height), 1)?;
        bytes.resize(width as usize * height as usize, 0);
        let start = coverage.start + y as usize * coverage.pitch + x as usize * coverage.depth as usize;
        // SAFETY: the caller's promise, and this is a part of it.
        let (bits, _) = unsafe { CCoverage { start, width, height, ..*coverage }.bits() }.map_err(invalid)?;
        let mut plane = SurfaceMut::<A8>::new(&mut bytes, width, height)?;
        Pass::new(&mut Rows::new(&mut plane), Fastest).copy_picture(&Picture::packed(&bits))?;
        Ok(Image::of_rows(A8::ID, (width, height), width.into(), 0, bytes))
    }

    /// A source from which the part of the sprite that shows can be prepared again.
    ///
    /// # Safety
    /// The call must have succeeded.
    unsafe fn unprepared(&self, sprite: &CSprite, key: &mut Option<u32>) -> Result<Image> {
        let Rect { x, y, width, height } = self.source;
        let mut bytes = buffer_for((width, height), 4)?;
        bytes.resize(4 * width as usize * height as usize, 0);
        let format = BLIT_FORMAT_ARGB8888;
        let mut source =
            CSurface { pixels: bytes.as_mut_ptr().cast(), pitch: 4 * width as usize, width, height, format };
        // SAFETY: the caller's promise, and the new surface has room for any format.
        unsafe {
            on_any(&self.dst, Unpreparing { sprite, source: &mut source, corner: (x, y), key })
                .map_err(invalid)?;
            copy_of(&source)
        }
    }
}

/// # Safety
/// A call with the paint and this source must have succeeded.
unsafe fn with_paint(mut blit: Blit, paint: &CPaint, src: Option<&CSurface>) -> Result<Blit> {
    if paint.modulate != blit_hex(0xFF_FFFF) {
        blit = blit.modulate(paint.modulate.channels());
    }
    if paint.strength != 0 {
        blit = blit.recolour(paint.recolour.channels(), paint.strength);
    }
    if src.is_some_and(|src| src.format == BLIT_FORMAT_INDEX8) {
        // SAFETY: the caller's promise.
        let colour = |index: u32, _| unsafe { paint.palette.add(index as usize).read() };
        blit = blit.palette(Image::from_fn(Argb8888::ID, (paint.palette_size, 1), colour));
    }
    Ok(blit.painted(paint.colour.channels()))
}

/// Draws a sprite's runs on a clear surface, whose top-left pixel is at `corner` of the sprite.
struct Unpreparing<'a> {
    sprite: &'a CSprite,
    source: &'a mut CSurface,
    corner: (u32, u32),
    key: &'a mut Option<u32>,
}

impl<F: Blendable> Call<F> for Unpreparing<'_> {
    unsafe fn on(self, dst: &CSurface) -> Result<(), Status> {
        let Self { sprite, source, corner, key } = self;
        // SAFETY: the caller's promise, and each part is a surface of the sprite's storage.
        unsafe {
            let sprite = sprite.prepared::<F>();
            *key = sprite.key();
            if let Some(key) = *key {
                (source.format, source.pitch) = (dst.format, source.width as usize * F::ID.bytes());
                SetPixels::new(key)
                    .run_on(F::ID, Pass::new(&mut source.rows(F::ID.bytes())?, Fastest))
                    .map_err(of_error)?;
            }
            let (at, mut status) = ((-(corner.0 as i32), -(corner.1 as i32)), Ok(()));
            let mut put = |part: &AnySurface<'_>, at: (i32, i32), _| {
                let ((bytes, pitch, _), (width, height)) = (part.raw_parts(), part.size());
                let part = CSurface {
                    pixels: bytes.as_ptr().cast_mut().cast(),
                    pitch,
                    width,
                    height,
                    format: number_of(part.format()),
                };
                status = status.and_then(|()| match key {
                    Some(_) => copy_at(source, &part, at),
                    None => crate::draw::draw(source, Some(&part), at, &blit_default_paint()),
                });
                Ok(())
            };
            sprite.each_part(Geometry::PLAIN, at, &mut put).map_err(of_error).and(status)
        }
    }
}

/// # Safety
/// The crate's contract must hold for both surfaces, which have one format.
unsafe fn copy_at(dst: &CSurface, src: &CSurface, at: (i32, i32)) -> Result<(), Status> {
    let (clip, pixel_bytes) =
        (blit_lanes::prelude::Clip::new(src.size(), at, dst.size()), dst.pixel_bytes()?);
    // SAFETY: the caller's promise.
    let mut rows = unsafe { dst.part(clip.dst)?.rows_with(pixel_bytes, &src.part(clip.src)?, pixel_bytes)? };
    Pass::new(&mut rows, Fastest).copy_source().map_err(of_error)
}
