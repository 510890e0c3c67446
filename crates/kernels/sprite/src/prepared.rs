use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use blit_alpha::Over;
use blit_alpha::choices::{AsBytes, AsWords, Full};
use blit_alpha::over::Composite;
use blit_lanes::Backend;
use blit_lanes::op::key::Keying;
use blit_lanes::op::mix::{Mixing, SOURCE};
use blit_lanes::prelude::*;
use blit_lanes::rows::Span;

use crate::layout::{Layout, quickest};
use crate::runs::{Cover, runs};
use crate::spans::{PaintColour, Spans, pixel_bytes};

type VisitPart<'v> = dyn FnMut(&AnySurface<'_>, (i32, i32), Geometry) -> Result<(), Error> + 'v;

/// A sprite whose clear, solid and translucent runs were found once, so that drawing skips, copies
/// or blends each. `draw` puts it on format `F` with a `Paint`, or if it is keyed also with [`CopyPixels`](crate::CopyPixels).
///
/// Where runs would be too short to pay on this CPU, it draws the rectangle that shows as a plain blit would.
/// It lives in the caller's storage, and holds its own copy of the pixels that show.
#[derive(Clone, Copy)]
pub struct PreparedSprite<'a, F> {
    /// A pixel that is blended by its alpha has 32 bits, and any other is in `F`.
    stream: &'a [u8],
    length: usize,
    layout: Layout,
    size: (u32, u32),
    key: Option<u32>,
    is_mirrored: bool,
    format: PhantomData<F>,
}

impl<'a, F: Blendable> PreparedSprite<'a, F> {
    /// The bytes of storage that [`from_alpha`](Self::from_alpha) takes for this sprite.
    pub fn bytes_for_alpha<S: StraightAlpha>(sprite: &Surface<'_, S>) -> usize {
        Self::encode(sprite, None, quickest(sprite, None, Backend::best()), &mut [])
    }

    /// The bytes of storage that [`from_keyed`](Self::from_keyed) takes for this sprite.
    pub fn bytes_for_keyed(sprite: &Surface<'_, F>, key: u32) -> usize {
        Self::encode(sprite, Some(key), quickest(sprite, Some(key), Backend::best()), &mut [])
    }

    /// Prepares a sprite with an alpha channel.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`], with the size that `storage` needs.
    pub fn from_alpha<S: StraightAlpha>(
        sprite: &Surface<'_, S>,
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        Self::new(sprite, None, storage)
    }

    /// Prepares a sprite that is clear wherever its colour is `key`.
    ///
    /// # Errors
    /// [`Error::BufferTooShort`], with the size that `storage` needs, or [`Error::NotAPixel`].
    pub fn from_keyed(sprite: &Surface<'_, F>, key: u32, storage: &'a mut [u8]) -> Result<Self, Error> {
        Error::check_pixel("the key", key, F::ID)?;
        Self::new(sprite, Some(key), storage)
    }

    fn new<S: Format>(
        sprite: &Surface<'_, S>,
        key: Option<u32>,
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        if sprite.width() > u32::MAX / 2 {
            return Err(Error::TooLarge { size: sprite.size() });
        }
        // Storage that was sized on another CPU may hold only the runs.
        let sprite = Self::laid_out(sprite, key, quickest(sprite, key, Backend::best()), storage)
            .or_else(|error| Self::laid_out(sprite, key, Layout::Runs, storage).or(Err(error)))?;
        Ok(sprite.with_storage(storage))
    }

    /// Lets the suite lay it out for a named backend, or with none as runs. [`with_storage`](Self::with_storage) must follow.
    #[doc(hidden)]
    pub fn for_backend<S: Format>(
        sprite: &Surface<'_, S>,
        key: Option<u32>,
        backend: Option<Backend>,
        storage: &mut [u8],
    ) -> Result<Self, Error> {
        let layout = backend.map_or(Layout::Runs, |backend| quickest(sprite, key, backend));
        Self::laid_out(sprite, key, layout, storage)
    }

    /// It is not yet joined to its storage.
    fn laid_out<S: Format>(
        sprite: &Surface<'_, S>,
        key: Option<u32>,
        layout: Layout,
        storage: &mut [u8],
    ) -> Result<Self, Error> {
        let length = Self::encode(sprite, key, layout, storage);
        Error::check_length(length, storage.len())?;
        Ok(Self {
            stream: &[],
            length,
            layout,
            size: sprite.size(),
            key,
            is_mirrored: false,
            format: PhantomData,
        })
    }

    /// The same sprite, in the storage that it was written to.
    #[doc(hidden)]
    #[inline]
    pub fn with_storage(self, storage: &[u8]) -> PreparedSprite<'_, F> {
        PreparedSprite { stream: storage.get(..self.length).unwrap_or_default(), ..self }
    }

    /// Writes what fits in `storage`, and returns the bytes that all of it takes.
    fn encode<S: Format>(
        sprite: &Surface<'_, S>,
        key: Option<u32>,
        layout: Layout,
        storage: &mut [u8],
    ) -> usize {
        let mut length = 0_usize;
        let mut append = |header: &[u8], y: u32, run: Range<u32>, is_solid: bool| {
            let pixel_bytes = pixel_bytes::<F>(key.is_some(), is_solid);
            let start = length;
            length = length.saturating_add(header.len() + run.len() * pixel_bytes);
            let Some(record) = storage.get_mut(start..length) else { return };
            record[..header.len()].copy_from_slice(header);
            let row = sprite.row(y).unwrap_or_default();
            let pixels = row.chunks_exact(S::Packing::BYTES).skip(run.start as usize).map(S::Packing::read);
            for (pixel, slot) in pixels.zip(record[header.len()..].chunks_exact_mut(pixel_bytes)) {
                let ordered =
                    if S::RED_IS_LOW == F::RED_IS_LOW { pixel } else { swap_red_blue::<true>(pixel) };
                match (key, is_solid) {
                    (Some(_), _) => F::Packing::write(ordered, slot),
                    (None, true) => {
                        let opaque = const { F::ID.masks().alpha };
                        F::Packing::write(F::Packing::narrow(FourBytes::unpack(ordered)) | opaque, slot);
                    }
                    (None, false) => FourBytes::write(ordered, slot),
                }
            }
        };
        match layout {
            Layout::Whole(Rect { x, y, width, height }) => {
                (y..y + height).for_each(|y| append(&[], y, x..x + width, false));
            }
            Layout::Runs if sprite.width() == 0 => {}
            Layout::Runs => {
                for (row, y) in sprite.rows().zip(0..sprite.height()) {
                    for (run, kind) in runs::<S>(row, key) {
                        let is_solid = kind == Cover::Solid;
                        let header = [run.start, y, (run.end - run.start) << 1 | u32::from(is_solid)];
                        append(header.map(u32::to_le_bytes).as_flattened(), y, run, is_solid);
                    }
                }
            }
        }
        length
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The same sprite, turned round from left to right if `is_mirrored`. It shares the storage.
    #[must_use]
    pub fn mirrored_if(self, is_mirrored: bool) -> Self {
        Self { is_mirrored: self.is_mirrored != is_mirrored, ..self }
    }

    #[doc(hidden)]
    #[inline]
    pub fn storage(&self) -> &'a [u8] {
        self.stream
    }

    #[doc(hidden)]
    #[inline]
    pub fn key(&self) -> Option<u32> {
        self.key
    }

    /// Calls `visit` on each rectangle that shows, with the corner that it has in the result of `geometry`, and the
    /// geometry to draw it with. A pixel that is blended by its alpha has 32 bits, with red where `F` has it.
    #[doc(hidden)]
    #[inline(never)]
    pub fn each_part(
        &self,
        geometry: Geometry,
        at: (i32, i32),
        visit: &mut VisitPart<'_>,
    ) -> Result<(), Error> {
        let geometry = geometry.mirrored_if(self.is_mirrored);
        geometry.size_of(self.size)?;
        let mut part = |rect: Rect, pixels: &[u8], is_solid: bool| {
            let wide = if F::RED_IS_LOW { Abgr8888::ID } else { Argb8888::ID };
            let format = if self.key.is_some() || is_solid { F::ID } else { wide };
            let (x, y) = geometry.corner_of(rect, self.size);
            let at = (at.0.saturating_add_unsigned(x), at.1.saturating_add_unsigned(y));
            visit(&AnySurface::new(format, pixels, rect.width, rect.height)?, at, geometry)
        };
        if let Layout::Whole(rect) = self.layout {
            return part(rect, self.stream, false);
        }
        // A sprite with no runs still reports a bad effect or backend.
        part(Rect::default(), &[], false)?;
        let (stream, visible) = (self.stream, Rect::new(0, 0, self.size.0, self.size.1));
        let spans: &mut dyn Iterator<Item = Span<'_>> = match self.key {
            Some(_) => &mut Spans::<F, true> { stream, visible, format: PhantomData },
            None => &mut Spans::<F, false> { stream, visible, format: PhantomData },
        };
        for Span { x, y, pixels, src, is_solid } in spans {
            part(Rect::new(x as u32, y as u32, pixels as u32, 1), src, is_solid)?;
        }
        Ok(())
    }

    /// Draws it with the bits of `Over::new(255)` or of a keyed copy.
    #[doc(hidden)]
    #[inline]
    pub fn draw_on(&self, mut blit: Blit<'_, impl Dispatch>, at: (i32, i32)) -> Result<(), Error> {
        if const { !F::ID.has_alpha() } && !self.is_mirrored && matches!(self.layout, Layout::Runs) {
            return self.draw_runs(blit, at);
        }
        match self.layout {
            Layout::Whole(rect) if !self.is_mirrored => {
                let at = (at.0.saturating_add_unsigned(rect.x), at.1.saturating_add_unsigned(rect.y));
                let format = if self.key.is_some() { F::ID } else { Argb8888::ID };
                let part = &AnySurface::new(format, self.stream, rect.width, rect.height)?;
                self.draw_part(&mut blit, part, at, Geometry::PLAIN)
            }
            _ => self.each_part(Geometry::PLAIN, at, &mut |part, at, geometry| {
                self.draw_part(&mut blit, part, at, geometry)
            }),
        }
    }

    #[inline(always)]
    fn draw_part(
        &self,
        whole: &mut Blit<'_, impl Dispatch>,
        part: &AnySurface<'_>,
        at: (i32, i32),
        geometry: Geometry,
    ) -> Result<(), Error> {
        let mut picture = Picture::new(part);
        let blend = |blit: Blit<'_, _>| match self.key {
            Some(key) => blit.keyed(key).take_source::<F>(),
            None if !part.format().has_alpha() => blit.run(PaintColour::<F::Packing>(PhantomData)),
            None => Over::run_in_own_order::<F>(blit),
        };
        whole.within(picture.place(geometry, at, whole.size())?, |blit| {
            if picture.is_direct() {
                blit.reading(&picture, |blit, _| blend(blit))
            } else {
                blit.oriented(&picture, blend)
            }
        })
    }

    #[inline(never)]
    fn draw_runs(&self, mut whole: Blit<'_, impl Dispatch>, at: (i32, i32)) -> Result<(), Error> {
        let clip = Clip::new(self.size, at, whole.size());
        let (stream, visible) = (self.stream, clip.src);
        let keyed_spans = Spans::<F, true> { stream, visible, format: PhantomData };
        let spans = Spans::<F, false> { stream, visible, format: PhantomData };
        let (copy, paint) = (Mixing::<F::Packing, _>::new(SOURCE), PaintColour::<F::Packing>(PhantomData));
        whole.within(
            clip.dst,
            #[inline(always)]
            |blit| {
                if const { F::Packing::IS_WORD } {
                    match self.key {
                        Some(key) => blit.run_spans(copy, Keying::new(copy, key), keyed_spans),
                        None => blit.run_spans(paint, Composite::<F::Packing, AsWords>::new(Full), spans),
                    }
                } else {
                    let whole_pixels = Mixing::<F::Packing, _, true>::new(SOURCE);
                    match self.key {
                        Some(key) => blit.run_spans(copy, Keying::new(whole_pixels, key), keyed_spans),
                        None => blit.run_spans(paint, Composite::<F::Packing, AsBytes>::new(Full), spans),
                    }
                }
            },
        )
    }
}

impl<F: Format> fmt::Debug for PreparedSprite<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} prepared sprite of {}x{}", F::ID, self.size.0, self.size.1)
    }
}
