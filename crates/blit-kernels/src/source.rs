//! What [`draw`](crate::draw) can draw.

use blit_lanes::blit::Blit;
use blit_lanes::dispatch::{Dispatch, Fastest};
use blit_lanes::rows::{Geometry, Picture, Rows};
use blit_paint::Input;
use blit_paint::needs::{self, Among, Links, Needs, Typed};
use blit_pixels::Clip;

use crate::{
    A8, Argb8888, Backend, Blend, Blendable, CopyPixels, Drawable, Error, Format, Index8, IndexedImage,
    Kernel, MaskedImage, Mirrored, ModeChoice, On, PackedCoverage, Paint, PreparedSprite, Surface,
    SurfaceMut, Transformed,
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

/// A [`Paint`] inside any wrappers.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no `Paint`, and only a `Paint` draws this source",
    note = "`Paint::new()` draws it as it is, and `.opacity(o)` makes it translucent"
)]
pub trait Painter: Kernel {
    type Mode: ModeChoice;
    type Dispatch: Dispatch;

    /// The geometry of the whole is that of `self`, and not that of the paint.
    fn parts(self) -> (Paint<Self::Mode>, Self::Dispatch);
}

impl<M: ModeChoice> Painter for Paint<M> {
    type Mode = M;
    type Dispatch = Fastest;

    #[inline(always)]
    fn parts(self) -> (Self, Fastest) {
        (self, Fastest)
    }
}

impl<P: Painter> Painter for On<P> {
    type Mode = P::Mode;
    type Dispatch = Backend;

    #[inline(always)]
    fn parts(self) -> (Paint<P::Mode>, Backend) {
        (self.kernel.parts().0, self.backend)
    }
}

impl<P: Painter> Painter for Mirrored<P> {
    type Mode = P::Mode;
    type Dispatch = P::Dispatch;

    #[inline(always)]
    fn parts(self) -> (Paint<P::Mode>, P::Dispatch) {
        self.kernel.parts()
    }
}

impl<P: Painter> Painter for Transformed<P> {
    type Mode = P::Mode;
    type Dispatch = P::Dispatch;

    #[inline(always)]
    fn parts(self) -> (Paint<P::Mode>, P::Dispatch) {
        self.kernel.parts()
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
fn painted<L: Links, D: Blendable>(
    dst: &mut SurfaceMut<'_, D>,
    (input, picture): (Input<'_>, Picture<'_>),
    at: (i32, i32),
    painter: impl Painter,
) -> Result<(), Error> {
    let (geometry, (paint, dispatch)) = (painter.geometry(), painter.parts());
    placed(dst, (picture, geometry), at, dispatch, |picture, blit| {
        paint.draw::<L, D, _>(input, picture, blit)
    })
}

impl<S: Format, D: Format, K: Blend<S, D>> Source<D, K> for Surface<'_, S> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), kernel: K) -> Result<(), Error> {
        if const { K::MAY_MOVE } && !kernel.geometry().is_plain() {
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

impl<S: Drawable, D: Blendable, P: Painter> Source<D, P> for MaskedImage<'_, S> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), painter: P) -> Result<(), Error> {
        painted::<Typed<S, P::Mode, { needs::ALPHAS }>, D>(
            dst,
            (Input::Pixels(S::ID), self.picture()?),
            at,
            painter,
        )
    }
}

impl<D: Blendable, P: Painter> Source<D, P> for IndexedImage<'_> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), painter: P) -> Result<(), Error> {
        painted::<Typed<Index8, P::Mode, { needs::ALPHAS }>, D>(dst, self.parts()?, at, painter)
    }
}

impl<D: Blendable, P: Painter> Source<D, P> for SolidColour {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, D>, at: (i32, i32), painter: P) -> Result<(), Error> {
        let source = (Input::Solid(self.colour), Picture::blank(self.size));
        painted::<Among<P::Mode, { needs::SOLID }>, D>(dst, source, at, painter)
    }
}

/// The sources that the parts of a sprite for `F` can be.
struct Parts<F, M>(core::marker::PhantomData<(F, M)>);

impl<F: Format, M: ModeChoice> Links for Parts<F, M> {
    const NEEDS: Needs = Typed::<F, M>::NEEDS
        | needs::of_format(if F::RED_IS_LOW { crate::Abgr8888::ID } else { Argb8888::ID });
}

impl<F: Blendable, P: Painter> Source<F, P> for PreparedSprite<'_, F> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, F>, at: (i32, i32), painter: P) -> Result<(), Error> {
        let (geometry, (mut paint, dispatch)) = (painter.geometry(), painter.parts());
        // A keyed copy would write spare bits, and would not honour alpha.
        let is_as_prepared =
            self.key().is_none() || F::ID.bytes() == 3 || F::ID.value_masks().green == 0x07E0;
        if is_as_prepared && paint.is_plain() && (geometry.is_plain() || geometry.is_only_mirrored()) {
            return self.mirrored_if(geometry.is_only_mirrored()).draw_with(dispatch, dst, at);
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
        self.each_part(geometry, at, &mut |part, at, geometry| {
            let input = Input::Pixels(part.format());
            placed(dst, (Picture::new(part), geometry), at, dispatch, |picture, blit| {
                paint.draw::<Parts<F, P::Mode>, F, _>(input, picture, blit)
            })
        })
    }
}

impl<F: Blendable> Source<F, CopyPixels> for PreparedSprite<'_, F> {
    #[inline]
    fn draw_at(&self, dst: &mut SurfaceMut<'_, F>, at: (i32, i32), _: CopyPixels) -> Result<(), Error> {
        self.key().ok_or(Error::SourceUnsupported("a prepared sprite with alpha needs a `Paint`"))?;
        self.draw_with(Fastest, dst, at)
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
