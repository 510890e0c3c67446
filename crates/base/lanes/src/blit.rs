//! One call's surfaces, backend and key, waiting for a kernel to name its op.

use blit_pixels::packing::{NoBytes, Packing};
use blit_pixels::{Error, Format, PixelFormat, Rect};

use crate::arch::{BUILD_HAS_VECTORS, VECTORS_BEAT_MEMCPY};
use crate::backends::{self, Backend, PixelWork};
use crate::dispatch::{Chosen, Dispatch, Fastest};
use crate::op::alpha::{OnPremultiplied, OnStraight};
use crate::op::forms::{PixelOp, VectorOp};
use crate::op::key::Keying;
use crate::op::mix::{AgainstColour, DESTINATION, Mix, Mixing, SOURCE};
use crate::op::shape::KeyShape;
use crate::op::spare::KeepingSpare;
use crate::rows::{Alphas, FrameWork, Plane, PreparedRows, Rows, Span, SpanWork};
use crate::staging::{Picture, Staging, TileRows};

/// A colour key or none. As a type, so that an unkeyed blit links no keyed code.
pub trait Key: Copy {
    const PRESENT: bool;
    /// Whether the destination's spare bits stay, whatever the op does.
    const KEEPS_SPARE_BITS: bool = false;
    fn value(self) -> u32;
}

impl Key for () {
    const PRESENT: bool = false;

    #[inline(always)]
    fn value(self) -> u32 {
        0
    }
}

impl Key for u32 {
    const PRESENT: bool = true;

    #[inline(always)]
    fn value(self) -> u32 {
        self
    }
}

/// A key or none, for a blit that keeps the spare bits of `F`.
#[derive(Clone, Copy)]
pub struct OnScreen<K, F>(K, core::marker::PhantomData<F>);

impl<K: Key, F: Format> Key for OnScreen<K, F> {
    const PRESENT: bool = K::PRESENT;
    const KEEPS_SPARE_BITS: bool = !F::ID.has_alpha() && F::Packing::TOP != 0;

    #[inline(always)]
    fn value(self) -> u32 {
        self.0.value()
    }
}

pub struct Blit<'a, D = Fastest, K = ()> {
    /// Borrowed exclusively, and not moved, since a small blit would feel the copy.
    rows: &'a Rows<'a>,
    dispatch: D,
    key: K,
}

impl<'a, D: Dispatch> Blit<'a, D> {
    #[inline(always)]
    pub fn new(rows: &'a mut Rows<'_>, dispatch: D) -> Self {
        Self { rows, dispatch, key: () }
    }

    /// `out` must hold the rows.
    #[inline(always)]
    pub fn prepared(rows: &'a mut PreparedRows<'_>, out: &'a mut [u8], dispatch: D) -> Self {
        Self { rows: rows.writing(out), dispatch, key: () }
    }
}

impl<'a, D: Dispatch, K: Key> Blit<'a, D, K> {
    /// Wrappers run from the outermost in, so a backend that is already chosen is the later choice.
    #[inline(always)]
    pub fn on(self, backend: Chosen) -> Blit<'a, Chosen, K> {
        Blit { rows: self.rows, dispatch: self.dispatch.chosen().or(backend), key: self.key }
    }

    /// The same blit with its dispatch as another type, for code that is not generic and back from that.
    #[inline(always)]
    pub fn dispatched<X: Dispatch>(self) -> Blit<'a, X, K> {
        Blit { rows: self.rows, dispatch: X::from_chosen(self.dispatch.chosen()), key: self.key }
    }

    #[inline(always)]
    pub fn keyed(self, key: u32) -> Blit<'a, D, u32> {
        Blit { rows: self.rows, dispatch: self.dispatch, key }
    }

    #[inline(always)]
    pub fn key(&self) -> Option<u32> {
        if K::PRESENT { Some(self.key.value()) } else { None }
    }

    #[inline(always)]
    pub fn unkeyed(self) -> Blit<'a, D> {
        Blit { rows: self.rows, dispatch: self.dispatch, key: () }
    }

    #[inline(always)]
    pub fn keeping_spare_bits<F: Format>(self) -> Blit<'a, D, OnScreen<K, F>> {
        Blit { rows: self.rows, dispatch: self.dispatch, key: OnScreen(self.key, core::marker::PhantomData) }
    }

    /// Whether the output is the destination, and no third surface.
    #[inline(always)]
    pub fn is_in_place(&self) -> bool {
        self.rows.is_in_place()
    }

    /// Runs an op. The key is not applied.
    #[inline(always)]
    pub fn run<O: VectorOp>(self, op: O) -> Result<(), Error> {
        if const { K::KEEPS_SPARE_BITS } {
            self.run_as_it_is(KeepingSpare(op))
        } else {
            self.run_as_it_is(op)
        }
    }

    #[inline(always)]
    fn run_as_it_is<O: VectorOp>(self, op: O) -> Result<(), Error> {
        let work = FrameWork::new(&op, self.rows);
        if !BUILD_HAS_VECTORS {
            // On a small core a call would only cost instructions.
            return self.dispatch.run(work);
        }
        if const { D::MAY_BE_CHOSEN }
            && let Some(backend) = self.dispatch.chosen()
        {
            return run_on(backend, work);
        }
        run_on_default(work);
        Ok(())
    }

    /// Runs an op that has no vector form. The key is not applied, and spare bits are not kept.
    #[inline(always)]
    pub fn run_per_pixel<O: PixelOp>(self, op: O) -> Result<(), Error> {
        self.dispatch.run_per_pixel(FrameWork::new(&op, self.rows))
    }

    /// Whether an unkeyed blit can end up on `scalar` or `swar`.
    pub const MAY_USE_REGISTERS: bool = (D::MAY_BE_CHOSEN || !BUILD_HAS_VECTORS) && !K::PRESENT;

    /// The backend that the caller named, if any.
    #[inline(always)]
    pub fn chosen(&self) -> Option<Backend> {
        self.dispatch.chosen()
    }

    /// Whether the backend is `scalar` or `swar`.
    #[inline(always)]
    pub fn uses_registers(&self) -> bool {
        match self.chosen() {
            Some(backend) => backend.is_without_vectors(),
            None => !BUILD_HAS_VECTORS && Backend::best() == Backend::Swar,
        }
    }

    /// Whether filling a small table of products pays, where multiplies are slow.
    #[inline(always)]
    pub fn prefers_table(&self) -> bool {
        // A multiply in software costs several times what a slow one in hardware does.
        const FEWEST_PIXELS: usize = if cfg!(target_arch = "arm") { 96 } else { 24 };
        self.uses_registers() && self.rows.has_pixels(FEWEST_PIXELS)
    }

    /// Runs a blend for which [`uses_registers`](Self::uses_registers) holds, and compiles no other loop for it.
    #[inline(always)]
    pub fn mix_in_registers<F: Format>(&mut self, mix: impl Mix) {
        let op = Mixing::<F::Packing, _>::new(mix);
        let is_scalar = const { D::MAY_BE_CHOSEN } && self.chosen() == Some(Backend::Scalar);
        let work = FrameWork::new(&op, self.rows);
        if is_scalar { work.scalar() } else { work.swar() }
    }

    /// Runs an op under the key, if there is one.
    #[inline(always)]
    pub fn run_keyable<S: KeyShape, O: VectorOp<SrcShape = S, DstShape = S>>(
        self,
        op: O,
    ) -> Result<(), Error> {
        let key = self.key.value();
        if const { K::PRESENT } { self.run(Keying::new(op, key)) } else { self.run(op) }
    }

    /// Runs a weighted average under the key, if there is one. Straight colours are weighted by their alpha too.
    #[inline(always)]
    pub fn mix<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        if const { F::ID.has_straight_alpha() } {
            let key = self.key();
            self.run(OnStraight::new(mix, key))
        } else {
            self.mix_channels::<F>(mix)
        }
    }

    /// Runs a blend that treats alpha as it treats a colour channel, under the key if there is one.
    #[inline(always)]
    pub fn mix_channels<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        if const { K::PRESENT && F::Packing::BYTES > 2 } {
            self.run_keyable(Mixing::<F::Packing, _, true>::new(mix))
        } else {
            self.run_keyable(Mixing::<F::Packing, _>::new(mix))
        }
    }

    /// Runs a fade on the colours as they are stored. On premultiplied ones, that suits only a fade that multiplies.
    #[inline(always)]
    pub fn shade<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        self.run(Mixing::<F::Packing, _, false, NoBytes>::new(mix))
    }

    /// Runs a fade on the straight colours.
    #[inline(always)]
    pub fn shade_straight<F: Format>(self, mix: impl Mix) -> Result<(), Error> {
        if const { F::ID.is_premultiplied() } { self.run(OnPremultiplied(mix)) } else { self.shade::<F>(mix) }
    }

    /// Runs a blend of 24-bit pixels whose source is one colour.
    #[inline(always)]
    pub fn mix_with_colour(self, colour: u32, mix: impl Mix) -> Result<(), Error> {
        self.run(AgainstColour::new(colour, mix))
    }

    /// The short cut of a fade that changes nothing.
    #[inline(always)]
    pub fn leave_unchanged(self) -> Result<(), Error> {
        self.dispatch.check()?;
        self.rows.copy_destination();
        Ok(())
    }

    /// The short cut of a blend that gives the destination. It still clears a spare bit.
    #[inline(always)]
    pub fn take_destination<F: Format>(self) -> Result<(), Error> {
        if const { F::Packing::BLENDED == F::Packing::ALL } {
            self.leave_unchanged()
        } else {
            self.mix_channels::<F>(DESTINATION)
        }
    }

    /// The short cut of a blend that gives the source.
    #[inline(always)]
    pub fn take_source<F: Format>(self) -> Result<(), Error> {
        if const {
            K::PRESENT || K::KEEPS_SPARE_BITS || F::Packing::BLENDED != F::Packing::ALL || VECTORS_BEAT_MEMCPY
        } {
            self.mix_channels::<F>(SOURCE)
        } else {
            self.copy_source()
        }
    }

    /// The same from a picture. If every bit is copied, the loop that moves the pixels writes the output itself.
    #[inline]
    pub fn take_picture<F: Format>(self, picture: &Picture<'_>) -> Result<(), Error> {
        if const { K::PRESENT || K::KEEPS_SPARE_BITS || F::Packing::BLENDED != F::Packing::ALL } {
            return self.oriented(picture, |tile| tile.take_source::<F>());
        }
        self.copy_picture(picture)
    }

    /// Copies every bit of a picture. The key is not applied.
    #[inline]
    pub fn copy_picture(self, picture: &Picture<'_>) -> Result<(), Error> {
        self.in_tiles(picture, Staging { pixel_bytes: 0, is_copy: true }, |tile| {
            tile.copy();
            Ok(())
        })
    }

    /// Copies every bit. The key is not applied.
    #[inline(always)]
    pub fn copy_source(self) -> Result<(), Error> {
        self.dispatch.check()?;
        self.rows.note_fallback("a plain copy");
        self.rows.copy_source();
        Ok(())
    }

    /// Runs one of two ops on each span, in place. The key is not applied.
    #[inline(always)]
    pub fn run_spans(
        self,
        solid: impl VectorOp,
        mixed: impl VectorOp,
        spans: impl Iterator<Item = Span<'a>>,
    ) -> Result<(), Error> {
        self.dispatch.run(SpanWork::new(self.rows, solid, mixed, spans))
    }

    /// Runs `draw` on a rectangle of the output, with no source.
    #[inline(always)]
    pub fn within(
        &mut self,
        Rect { x, y, width, height }: Rect,
        draw: impl FnOnce(Blit<'_, D, K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (at, size) =
            ((x as usize, y as usize), (width as usize, if width == 0 { 0 } else { height as usize }));
        let fits = |start: usize, length: usize, room: usize| start <= room && length <= room - start;
        assert!(
            fits(at.0, size.0, self.rows.width) && fits(at.1, size.1, self.rows.height),
            "a rectangle must be clipped"
        );
        let rows = &Rows { src_bytes: 0, ..self.rows.tile(at, size, Plane::ABSENT) };
        draw(Blit { rows, dispatch: self.dispatch, key: self.key })
    }

    /// The blit's own source.
    #[inline(always)]
    pub fn source(&self) -> Picture<'a> {
        self.rows.picture()
    }

    #[inline(always)]
    pub fn size(&self) -> (u32, u32) {
        self.rows.planes().0
    }

    /// Runs `draw` with a [direct](Picture::is_direct) picture as the source, and with its alphas.
    #[inline(always)]
    pub fn reading(
        self,
        picture: &Picture<'a>,
        draw: impl FnOnce(Blit<'_, D, K>, Option<Alphas<'_>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (rows, alphas) = self.rows.reading(picture);
        draw(Blit { rows: &rows, dispatch: self.dispatch, key: self.key }, alphas)
    }

    /// Runs `draw` on each tile of a picture, as it is unpacked, mirrored, rotated and zoomed.
    #[inline]
    pub fn oriented(
        self,
        picture: &Picture<'_>,
        draw: impl Fn(Blit<'_, D, K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (key, dispatch) = (self.key, self.dispatch);
        let draw = |tile: &mut TileRows<'_>| draw(Blit { rows: tile.rows().0, dispatch, key });
        let staging = Staging { pixel_bytes: 0, is_copy: false };
        dispatch.check()?;
        self.rows.in_tiles(picture, staging, dispatch.chosen(), &|tile| tile.orient(dispatch.chosen(), &draw))
    }

    /// Calls `visit` on each [`Tile`] of a picture. The key is not applied.
    #[inline]
    pub fn in_tiles(
        self,
        picture: &Picture<'_>,
        staging: Staging,
        visit: impl Fn(Tile<'_, '_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let backend = self.dispatch.chosen();
        self.dispatch.check()?;
        self.rows.in_tiles(picture, staging, backend, &|rows| visit(Tile { rows, backend }))
    }
}

/// A part of a blit, whose source goes through passes on the stack before it is drawn.
///
/// Invariant: its backend is available.
pub struct Tile<'t, 'a> {
    rows: &'t mut TileRows<'a>,
    backend: Chosen,
}

impl<'a> Tile<'_, 'a> {
    /// A pass that is given this cannot change the original, which then stays in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Tile<'_, 'a> {
        Tile { rows: self.rows, backend: self.backend }
    }

    /// Converts the source to pixels of this format's size.
    #[inline]
    pub fn convert<X: Dispatch>(
        &mut self,
        to: PixelFormat,
        pass: impl Fn(Blit<'_, X>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let dispatch = X::from_chosen(self.backend);
        self.rows.convert(to.bytes(), &|rows| pass(Blit { rows, dispatch, key: () }))
    }

    /// Runs a fade on the source.
    #[inline]
    pub fn fade<X: Dispatch>(
        &mut self,
        pass: impl Fn(Blit<'_, X>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let dispatch = X::from_chosen(self.backend);
        self.rows.fade(&|rows| pass(Blit { rows, dispatch, key: () }))
    }

    /// Blends the picture's plane of alphas into the source.
    #[inline]
    pub fn merge_alphas<X: Dispatch>(&mut self, op: impl VectorOp) -> Result<(), Error> {
        let dispatch = X::from_chosen(self.backend);
        self.rows.merge_alphas(&|rows| Blit { rows, dispatch, key: () }.run(op))
    }

    /// Blends the destination into the source, which must be [oriented](Self::orient).
    #[inline]
    pub fn merge_destination<X: Dispatch>(&mut self, op: impl VectorOp) -> Result<(), Error> {
        let dispatch = X::from_chosen(self.backend);
        self.rows.merge_destination(&|rows| Blit { rows, dispatch, key: () }.run(op))
    }

    /// Mirrors, rotates and zooms the source, and calls `draw` on the parts of the result.
    #[inline]
    pub fn orient(self, draw: impl Fn(Tile<'_, '_>) -> Result<(), Error>) -> Result<(), Error> {
        let backend = self.backend;
        self.rows.orient(backend, &|rows| draw(Tile { rows, backend }))
    }

    /// Mirrors, rotates and zooms the source into the output.
    #[inline]
    pub fn copy(self) {
        self.rows.copy(self.backend);
    }

    /// The blit of the source on this part of the destination, and any alphas. The source must be [oriented](Self::orient).
    #[inline]
    pub fn blit(&mut self) -> (Blit<'_, Chosen>, Option<Alphas<'_>>) {
        let (rows, alphas) = self.rows.rows();
        (Blit { rows, dispatch: self.backend, key: () }, alphas)
    }
}

#[inline(never)]
fn run_on<O: VectorOp>(backend: Backend, work: FrameWork<'_, O>) -> Result<(), Error> {
    Some(backend).run(work)
}

/// It has no result, so that it ends in a jump to the backend's loop.
#[inline(never)]
fn run_on_default<O: VectorOp>(work: FrameWork<'_, O>) {
    backends::run_on_fastest(work);
}
