//! What [`draw`](crate::draw) can draw.

use blit_lanes::blit::Blit;
use blit_lanes::dispatch::{Dispatch, Fastest};
use blit_lanes::rows::Rows;
use blit_lanes::staging::{Geometry, Picture};
use blit_paint::Input;
use blit_paint::needs::{Needs, SOLID, of_format};
use blit_paint::table::Table;
use blit_pixels::Clip;

use crate::{
    A8, Abgr8888, Argb8888, Blend, Blendable, CopyPixels, Error, Format, Index8, IndexedImage, Kernel,
    MaskedImage, ModeChoice, PackedCoverage, Paint, Paintable, PreparedSprite, Surface, SurfaceMut,
};

/// A picture that the kernel `K` can draw on format `D`.
///
/// Any blend draws a [`Surface`], a [`SurfaceMut`] or [`PackedCoverage`]. A [`Paint`] also draws a [`MaskedImage`], an
/// [`IndexedImage`], a [`SolidColour`] and a [`PreparedSprite`].
#[diagnostic::on_unimplemented(
    message = "`{K}` cannot draw `{Self}` on `{D}`",
    note = "`Paint` draws every source: a `Surface`, `MaskedImage`, `IndexedImage`, `PackedCoverage`, `SolidColour` or `PreparedSprite`",
    note = "a slice of pixels becomes a source with `Surface::new`"
)]
pub trait Source<D: Format, K> {
    #[doc(hidden)]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error>;
}

/// A rectangle of one colour, as a source for a [`Paint`]. With a mode, it tints what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolidColour {
    colour: [u8; 3],
    size: (u32, u32),
}

impl SolidColour {
    /// The colour is `[red, green, blue]`.
    pub const fn new(colour: [u8; 3], width: u32, height: u32) -> Self {
        Self { colour, size: (width, height) }
    }
}

/// Clips a picture, and runs `draw` on the part of `dst` that it covers.
#[inline(always)]
fn placed<D: Format, X: Dispatch>(
    dst: &mut SurfaceMut<'_, D>,
    (mut picture, geometry): (Picture<'_>, Geometry),
    at: (i32, i32),
    dispatch: X,
    draw: impl FnOnce(&Picture<'_>, Blit<'_, X>) -> Result<(), Error>,
) -> Result<(), Error> {
    let landing = picture.place(geometry, at, dst.size())?;
    draw(&picture, Blit::new(&mut Rows::new(&mut dst.sub(landing)?), dispatch))
}

#[inline(always)]
fn painted<D: Format, M: ModeChoice, X: Dispatch>(
    dst: &mut SurfaceMut<'_, D>,
    (input, picture): (Input<'_>, Picture<'_>),
    at: (i32, i32),
    (paint, table): (Paint<M, X>, &Table),
) -> Result<(), Error> {
    placed(dst, (picture, paint.geometry()), at, paint.dispatch(), |picture, blit| {
        paint.draw(table, (input, picture), blit)
    })
}

impl<S: Format, D: Format, K: Blend<S, D>> Source<D, K> for Surface<'_, S> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        if !kernel.geometry().is_plain() {
            let picture = (Picture::new(&(*self).into()), kernel.geometry());
            return placed(dst, picture, at, Fastest, |picture, blit| kernel.run_from(picture, blit));
        }
        let clip = Clip::new(self.size(), at, dst.size());
        kernel.run(Blit::new(
            &mut Rows::with_inputs(&mut dst.sub(clip.dst)?, Some(&self.sub(clip.src)?), None),
            Fastest,
        ))
    }
}

impl<S: Format, D: Format, K: Blend<S, D>> Source<D, K> for SurfaceMut<'_, S> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        self.as_surface().draw_at(dst, at, kernel)
    }
}

impl<D: Format, K: Blend<A8, D>> Source<D, K> for PackedCoverage<'_> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        placed(dst, (self.picture(), kernel.geometry()), at, Fastest, |picture, blit| {
            kernel.run_from(picture, blit)
        })
    }
}

impl<S: Paintable, D: Blendable, M: ModeChoice, X: Dispatch> Source<D, Paint<M, X>> for MaskedImage<'_, S> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), paint: Paint<M, X>) -> Result<(), Error> {
        let table = const { &Table::listing::<D, X>(Needs::of(of_format(S::ID), M::MODES).with_alphas()) };
        painted(dst, (Input::Pixels(S::ID), self.picture()?), at, (paint, table))
    }
}

impl<D: Blendable, M: ModeChoice, X: Dispatch> Source<D, Paint<M, X>> for IndexedImage<'_> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), paint: Paint<M, X>) -> Result<(), Error> {
        let table =
            const { &Table::listing::<D, X>(Needs::of(of_format(Index8::ID), M::MODES).with_alphas()) };
        painted(dst, self.parts()?, at, (paint, table))
    }
}

impl<D: Blendable, M: ModeChoice, X: Dispatch> Source<D, Paint<M, X>> for SolidColour {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), paint: Paint<M, X>) -> Result<(), Error> {
        let table = const { &Table::listing::<D, X>(Needs::of(SOLID, M::MODES)) };
        // One colour looks the same however it moves, so only its place matters.
        placed(dst, (Picture::blank(self.size), paint.geometry()), at, paint.dispatch(), |_, blit| {
            paint.draw_rows(table, Input::Solid(self.colour), blit.dispatched())
        })
    }
}

impl<F: Blendable, M: ModeChoice, X: Dispatch> Source<F, Paint<M, X>> for PreparedSprite<'_, F> {
    #[inline]
    fn draw_at(
        &self,
        dst: &mut SurfaceMut<'_, F>,
        at: (i32, i32),
        mut paint: Paint<M, X>,
    ) -> Result<(), Error> {
        let (geometry, dispatch) = (paint.geometry(), paint.dispatch());
        // A keyed copy would write spare bits, and would not honour alpha.
        let is_as_prepared =
            self.key().is_none() || F::ID.bytes() == 3 || F::ID.value_masks().green == 0x07E0;
        if is_as_prepared && paint.is_plain() && (geometry.is_plain() || geometry.is_only_mirrored()) {
            return self
                .mirrored_if(geometry.is_only_mirrored())
                .draw_on(Blit::new(&mut Rows::new(dst), dispatch), at);
        }
        match self.key() {
            _ if paint.has_key() => {
                return Err(Error::SourceUnsupported("a prepared sprite takes its key when it is prepared"));
            }
            Some(key) => paint = paint.keyed(key),
            None if paint.changes_colours() && F::ID.bytes() == 2 => {
                return Err(Error::SourceUnsupported(
                    "a sprite with alpha that is prepared for 16 bits has lost the depth that modulate and recolour need",
                ));
            }
            None => {}
        }
        let table = const {
            let with_alpha = if F::RED_IS_LOW { Abgr8888::ID } else { Argb8888::ID };
            &Table::listing::<F, X>(Needs::of(of_format(F::ID) | of_format(with_alpha), M::MODES))
        };
        self.each_part(geometry, at, &mut |part, at, geometry| {
            let input = Input::Pixels(part.format());
            placed(dst, (Picture::new(part), geometry), at, dispatch, |picture, blit| {
                paint.draw(table, (input, picture), blit)
            })
        })
    }
}

impl<F: Blendable> Source<F, CopyPixels> for PreparedSprite<'_, F> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, F>, at: (i32, i32), _: CopyPixels) -> Result<(), Error> {
        self.key().ok_or(Error::SourceUnsupported("a prepared sprite with alpha needs a `Paint`"))?;
        self.draw_on(Blit::new(&mut Rows::new(dst), Fastest), at)
    }
}

impl<D: Format, K, T: Source<D, K>> Source<D, K> for &T {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        T::draw_at(self, dst, at, kernel)
    }
}

impl<D: Format, K, T: Source<D, K>> Source<D, K> for &mut T {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        T::draw_at(self, dst, at, kernel)
    }
}
