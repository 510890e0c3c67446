use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use blit_alpha::Over;
use blit_alpha::choices::{AsBytes, AsWords, Full};
use blit_alpha::over::Composite;
use blit_lanes::Backend;
use blit_lanes::dispatch::Fastest;
use blit_lanes::op::key::Keying;
use blit_lanes::op::mix::{Mixing, SOURCE};
use blit_lanes::prelude::*;
use blit_lanes::rows::{Rows, Span, SpanWork};

use crate::layout::{Layout, quickest};
use crate::runs::{Cover, runs};

/// A sprite whose clear, solid and translucent runs were found once, so that drawing skips, copies
/// or blends each. It draws on format `F`, with the bits of `Over::new(255)` or of a keyed [`CopyPixels`](crate::CopyPixels).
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
    format: PhantomData<F>,
}

/// Little-endian `u32`s: x, y, and the length doubled, plus 1 for a solid run.
const HEADER: usize = 12;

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
    /// [`Error::BufferTooShort`], with the size that `storage` needs.
    pub fn from_keyed(sprite: &Surface<'_, F>, key: u32, storage: &'a mut [u8]) -> Result<Self, Error> {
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
        // Storage that was sized on another CPU, or by an earlier release, may hold only the runs.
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
        Ok(Self { stream: &[], length, layout, size: sprite.size(), key, format: PhantomData })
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
            let pixel_bytes = Self::pixel_bytes(key.is_some(), is_solid);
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
                    (None, true) => F::Packing::write(F::Packing::narrow(FourBytes::unpack(ordered)), slot),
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

    #[inline(always)]
    fn pixel_bytes(is_keyed: bool, is_solid: bool) -> usize {
        if is_keyed || is_solid { F::Packing::BYTES } else { 4 }
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Draws the sprite with its top-left corner at `at`, clipped.
    pub fn draw(&self, dst: &mut SurfaceMut<'_, F>, at: (i32, i32)) {
        // Only a chosen backend can be refused.
        self.draw_with(Fastest, dst, at).unwrap_or_default();
    }

    /// [`draw`](Self::draw) on one backend in place of the fastest.
    ///
    /// # Errors
    /// [`Error::BackendUnavailable`] if this CPU cannot run it.
    pub fn draw_on(
        &self,
        backend: Backend,
        dst: &mut SurfaceMut<'_, F>,
        at: (i32, i32),
    ) -> Result<(), Error> {
        self.draw_with(backend, dst, at)
    }

    #[doc(hidden)]
    #[inline]
    pub fn draw_with(
        &self,
        dispatch: impl Dispatch,
        dst: &mut SurfaceMut<'_, F>,
        at: (i32, i32),
    ) -> Result<(), Error> {
        let Layout::Whole(Rect { x, y, width, height }) = self.layout else {
            return self.draw_runs(dispatch, dst, at);
        };
        let at = (at.0.saturating_add_unsigned(x), at.1.saturating_add_unsigned(y));
        let clip = Clip::new((width, height), at, dst.size());
        let mut dst = dst.sub(clip.dst)?;
        if let Some(key) = self.key {
            let src = Surface::<F>::new(self.stream, width, height)?.sub(clip.src)?;
            Blit::new(&mut Rows::with_inputs(&mut dst, Some(&src), None), dispatch)
                .keyed(key)
                .take_source::<F>()
        } else {
            let src = Surface::<Argb8888>::new(self.stream, width, height)?.sub(clip.src)?;
            Over::run_in_own_order::<F>(Blit::new(
                &mut Rows::with_inputs(&mut dst, Some(&src), None),
                dispatch,
            ))
        }
    }

    #[inline(never)]
    fn draw_runs(
        &self,
        dispatch: impl Dispatch,
        dst: &mut SurfaceMut<'_, F>,
        at: (i32, i32),
    ) -> Result<(), Error> {
        let clip = Clip::new(self.size, at, dst.size());
        let (dst, stream, visible) = (&mut dst.sub(clip.dst)?, self.stream, clip.src);
        let keyed_spans = Spans::<F, true> { stream, visible, format: PhantomData };
        let spans = Spans::<F, false> { stream, visible, format: PhantomData };
        let (copy, paint) = (Mixing::<F::Packing, _>::new(SOURCE), PaintColour::<F::Packing>(PhantomData));
        if const { F::Packing::IS_WORD } {
            match self.key {
                Some(key) => dispatch.run(SpanWork::new(dst, copy, Keying::new(copy, key), keyed_spans)),
                None => dispatch.run(SpanWork::new(
                    dst,
                    paint,
                    Composite::<F::Packing, AsWords>::new(Full),
                    spans,
                )),
            }
        } else {
            let whole_pixels = Mixing::<F::Packing, _, true>::new(SOURCE);
            match self.key {
                Some(key) => {
                    dispatch.run(SpanWork::new(dst, copy, Keying::new(whole_pixels, key), keyed_spans))
                }
                None => dispatch.run(SpanWork::new(
                    dst,
                    paint,
                    Composite::<F::Packing, AsBytes>::new(Full),
                    spans,
                )),
            }
        }
    }
}

impl<F: Format> fmt::Debug for PreparedSprite<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} prepared sprite of {}x{}", F::ID, self.size.0, self.size.1)
    }
}

/// The parts of a sprite's runs that lie in `visible`, placed relative to it.
struct Spans<'a, F, const IS_KEYED: bool> {
    stream: &'a [u8],
    visible: Rect,
    format: PhantomData<F>,
}

impl<'a, F: Blendable, const IS_KEYED: bool> Iterator for Spans<'a, F, IS_KEYED> {
    type Item = Span<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Span<'a>> {
        let Rect { x: left, y: top, width, height } = self.visible;
        loop {
            let (header, src) = self.stream.split_first_chunk::<HEADER>()?;
            let (x, y, tagged) =
                (FourBytes::read(header), FourBytes::read(&header[4..]), FourBytes::read(&header[8..]));
            let (length, is_solid) = (tagged >> 1, tagged & 1 == 1);
            let pixel_bytes = PreparedSprite::<F>::pixel_bytes(IS_KEYED, is_solid);
            self.stream = src.get(length as usize * pixel_bytes..)?;
            if y >= top + height {
                return None;
            }
            let (start, end) = (x.max(left), (x + length).min(left + width));
            if y >= top && start < end {
                let src = src.get((start - x) as usize * pixel_bytes..)?;
                let (x, y, pixels) = ((start - left) as usize, (y - top) as usize, (end - start) as usize);
                return Some(Span { x, y, pixels, src, is_solid });
            }
        }
    }
}

/// Copies colours whose spare bits are 0, and keeps the destination's spare bits as `Over` does.
#[derive(Clone, Copy)]
struct PaintColour<P>(PhantomData<P>);

impl<P: Packing> PixelOp for PaintColour<P> {
    type Src = P;
    type Dst = P;
    const READS_DST: bool = P::TOP != 0;
    const WORD_FORM: WordForm = WordForm::Short;

    #[inline(always)]
    fn word(&self, [s, _]: [Word; 2], d: Word) -> Word {
        s | d & each_pixel::<P>(P::TOP)
    }

    #[inline(always)]
    fn pixel(&self, s: u32, d: u32, _: Phase) -> u32 {
        s | d & P::TOP
    }
}

impl<P: Packing> VectorOp for PaintColour<P> {
    type SrcShape = Flat<P>;
    type DstShape = Flat<P>;

    #[inline(always)]
    fn vector<V: Lanes>(&self, s: V, d: V, _: Phase) -> V {
        s.or(d.and(if P::IS_WORD { d.splat(P::TOP) } else { d.splat32(P::TOP) }))
    }
}
