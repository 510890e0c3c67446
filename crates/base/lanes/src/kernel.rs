//! The traits that make a value a kernel, and the wrappers that adjust one.

use blit_pixels::{Error, Format};

use crate::backends::Backend;
use crate::blit::{Blit, Key};
use crate::dispatch::Dispatch;
use crate::staging::{Geometry, Picture};

/// What every kernel offers. Only this library implements it and the traits built on it.
pub trait Kernel: Copy {
    /// How it mirrors, rotates and zooms its source, with all its wrappers.
    #[doc(hidden)]
    #[inline(always)]
    fn geometry(&self) -> Geometry {
        Geometry::PLAIN
    }

    /// Runs on one backend in place of the fastest. A backend that the CPU or the kernel lacks is
    /// an error when the kernel is used, never a fallback. Of several choices, the last one counts.
    #[inline]
    fn on(self, backend: Backend) -> On<Self> {
        On { kernel: self, backend }
    }

    /// Draws a blend's source mirrored left to right. Patterns stay fixed to the destination. Two mirrors cancel.
    #[inline]
    fn mirrored(self) -> Transformed<Self> {
        self.mirrored_if(true)
    }

    /// [`mirrored`](Self::mirrored), as a choice at run time.
    #[inline]
    fn mirrored_if(self, is_mirrored: bool) -> Transformed<Self> {
        Transformed { kernel: self, geometry: Geometry::PLAIN.mirrored_if(is_mirrored) }
    }

    /// Rotates a blend's source clockwise, after any mirror. An angle other than 0, 90, 180 or 270 degrees is an error
    /// when the kernel is used. Of several angles, the last one counts.
    #[inline]
    fn rotate(self, degrees: u32) -> Transformed<Self> {
        Transformed { kernel: self, geometry: Geometry::PLAIN.rotate(degrees) }
    }

    /// Repeats each pixel of a blend's source across and down, after any rotation. A factor that is not from 1 to 16 is
    /// an error when the kernel is used. Of several factors, the last one counts.
    #[inline]
    fn zoom(self, factor: u32) -> Transformed<Self> {
        Transformed { kernel: self, geometry: Geometry::PLAIN.zoom(factor) }
    }
}

/// A kernel that draws a source of format `S` on a destination of format `D`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot draw `{S}` on `{D}`",
    note = "`Paint` draws any source on any screen or layer",
    note = "indices need their palette: draw an `IndexedImage`",
    note = "`Over` takes straight alpha, and `OverPremul` a premultiplied source"
)]
pub trait Blend<S: Format, D: Format = S>: Kernel {
    /// Draws the blit's source as it lies, whatever the geometry.
    #[doc(hidden)]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error>;

    /// Draws a picture, which has the geometry of the kernel and all its wrappers.
    #[doc(hidden)]
    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.oriented(picture, |tile| self.run(tile))
    }

    /// Draws the blit's source with the kernel's geometry, which must keep its size.
    #[doc(hidden)]
    #[inline(always)]
    fn run_oriented(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if !self.geometry().is_plain() {
            let mut picture = blit.source();
            picture.fit(self.geometry(), blit.size())?;
            self.run_from(&picture, blit)
        } else {
            self.run(blit)
        }
    }
}

/// A kernel with one frame in, of format `F`.
pub trait Fade<F: Format>: Kernel {
    #[doc(hidden)]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error>;
}

/// A blend that takes a colour key.
pub trait Keyable: Kernel {
    /// Leaves the destination as it is wherever the source's colour is `key`, a pixel value of the
    /// source's format, or an index. Spare and alpha bits take no part in the comparison. A value with more bits than
    /// a pixel is an error when the kernel is used.
    #[inline]
    fn keyed(self, key: u32) -> Keyed<Self> {
        Keyed { kernel: self, key }
    }
}

/// A kernel whose amount a transition can sweep.
pub trait Ramp: Kernel {
    /// A blend goes from the destination to the source, and a fade from the picture to black.
    #[doc(hidden)]
    fn at(progress: Progress) -> Self;
}

/// A frame's place in a transition.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub frame: u32,
    /// The index of the last frame: 1 or more.
    pub last: u32,
}

impl Progress {
    /// The nearest of the levels `0..=max`.
    pub fn level(self, max: u32) -> u32 {
        let (frame, last) = (u64::from(self.frame), u64::from(self.last));
        ((frame * u64::from(max) + last / 2) / last) as u32
    }

    pub fn fraction(self) -> f32 {
        self.frame as f32 / self.last as f32
    }
}

/// A kernel tied to one backend by [`Kernel::on`].
#[derive(Clone, Copy, Debug)]
pub struct On<K> {
    kernel: K,
    backend: Backend,
}

impl<K: Kernel> Kernel for On<K> {
    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.kernel.geometry()
    }
}

impl<K: Keyable> Keyable for On<K> {}

impl<S: Format, D: Format, K: Blend<S, D>> Blend<S, D> for On<K> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.kernel.run(blit.on(Some(self.backend)))
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.kernel.run_from(picture, blit.on(Some(self.backend)))
    }
}

impl<F: Format, K: Fade<F>> Fade<F> for On<K> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.kernel.run(blit.on(Some(self.backend)))
    }
}

/// A blend with a colour key, from [`Keyable::keyed`].
#[derive(Clone, Copy, Debug)]
pub struct Keyed<K> {
    kernel: K,
    key: u32,
}

impl<K: Keyable> Kernel for Keyed<K> {
    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.kernel.geometry()
    }
}

impl<S: Format, D: Format, K: Keyable + Blend<S, D>> Blend<S, D> for Keyed<K> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_pixel("the key", self.key, S::ID)?;
        self.kernel.run(blit.keyed(self.key))
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Error::check_pixel("the key", self.key, S::ID)?;
        self.kernel.run_from(picture, blit.keyed(self.key))
    }
}

/// A blend whose source is mirrored, rotated or zoomed, from [`Kernel::mirrored`], [`Kernel::rotate`] or [`Kernel::zoom`].
#[derive(Clone, Copy, Debug)]
pub struct Transformed<K> {
    kernel: K,
    geometry: Geometry,
}

impl<K: Kernel> Kernel for Transformed<K> {
    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.kernel.geometry().then(self.geometry)
    }
}

impl<K: Keyable> Keyable for Transformed<K> {}

impl<S: Format, D: Format, K: Blend<S, D>> Blend<S, D> for Transformed<K> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.kernel.run(blit)
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.kernel.run_from(picture, blit)
    }
}
