//! Blits on a surface whose format is known only at run time.
//!
//! Each function picks the format once and calls its twin at the crate's root. A program
//! then links the kernel for every [`Blendable`](crate::Blendable) format. For a kernel that only some formats have,
//! use [`AnySurfaceMut::typed`].
//!
//! ```
//! use blit_kernels::{AnySurfaceMut, ChannelMasks, Fill, PixelFormat, any_format};
//!
//! let masks = ChannelMasks { bits: 16, red: 0x001F, green: 0x07E0, blue: 0xF800, alpha: 0 };
//! let format = PixelFormat::from_masks(masks)?;
//! let mut pixels = [0_u8; 8];
//! let mut screen = AnySurfaceMut::new(format, &mut pixels, 2, 2)?;
//! any_format::fade(&mut screen, Fill::new(format.rgb(255, 0, 0), 255))?;
//! assert_eq!(pixels[..2], [0x1F, 0]);
//! # Ok::<(), blit_kernels::Error>(())
//! ```

use blit_lanes::blit::Blit;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::Rows;
use blit_lanes::staging::Picture;
use blit_paint::Input;
use blit_paint::needs::{Needs, PAINTABLE};
use blit_paint::table::Table;

use crate::{
    Abgr8888, Abgr8888Premul, AnySurface, AnySurfaceMut, Argb1555, Argb4444, Argb8888, Argb8888Premul,
    Bgr555, Bgr565, Bgr565Be, Bgr888, Bgra8888, Blend, Convert, DirectColour, Error, Fade, Format, Kernel,
    ModeChoice, Paint, PixelFormat, Rgb555, Rgb565, Rgb565Be, Rgb888, Rgba8888, Surface, Xbgr8888, Xrgb8888,
};

// A macro, because generics cannot range over types.
macro_rules! for_formats {
    ($($format:ident),*) => {
        /// A fade that every [`Blendable`](crate::Blendable) format has.
        pub trait FadesAny: sealed::Sealed $(+ Fade<$format>)* {}
        impl<K: sealed::Sealed $(+ Fade<$format>)*> FadesAny for K {}

        /// A blend of two surfaces of one format that every [`Blendable`](crate::Blendable) format has.
        pub trait BlendsAny: sealed::Sealed $(+ Blend<$format>)* {}
        impl<K: sealed::Sealed $(+ Blend<$format>)*> BlendsAny for K {}

        /// A blend that draws a source of format `S` on every [`Blendable`](crate::Blendable) format.
        pub trait DrawsOnAny<S: Format>: sealed::Sealed $(+ Blend<S, $format>)* {}
        impl<S: Format, K: sealed::Sealed $(+ Blend<S, $format>)*> DrawsOnAny<S> for K {}

        /// Applies a one-frame kernel in place.
        ///
        /// # Errors
        /// Those of [`fade`](crate::fade), and [`Error::FormatUnsupported`].
        pub fn fade(frame: &mut AnySurfaceMut<'_>, kernel: impl FadesAny) -> Result<(), Error> {
            match frame.format() {
                $(PixelFormat::$format => crate::fade(&mut frame.typed::<$format>()?, kernel),)*
                other => Err(Error::FormatUnsupported(other)),
            }
        }

        /// Blends `src`, which has the format of `dst`, with its top-left corner at `at`. It is clipped.
        ///
        /// # Errors
        /// Those of [`draw`](crate::draw), [`Error::FormatMismatch`] and [`Error::FormatUnsupported`].
        pub fn blend_at(
            dst: &mut AnySurfaceMut<'_>,
            src: &AnySurface<'_>,
            at: (i32, i32),
            kernel: impl BlendsAny,
        ) -> Result<(), Error> {
            match dst.format() {
                $(PixelFormat::$format => {
                    crate::draw(&mut dst.typed::<$format>()?, &src.typed::<$format>()?, at, kernel)
                })*
                other => Err(Error::FormatUnsupported(other)),
            }
        }

        /// Draws a sprite or a mask of a known format with its top-left corner at `at`. It is clipped.
        ///
        /// # Errors
        /// Those of [`draw`](crate::draw), and [`Error::FormatUnsupported`].
        pub fn draw<S: Format>(
            dst: &mut AnySurfaceMut<'_>,
            sprite: &Surface<'_, S>,
            at: (i32, i32),
            kernel: impl DrawsOnAny<S>,
        ) -> Result<(), Error> {
            match dst.format() {
                $(PixelFormat::$format => crate::draw(&mut dst.typed::<$format>()?, sprite, at, kernel),)*
                other => Err(Error::FormatUnsupported(other)),
            }
        }

        /// [`draw`] with a [`Paint`], for a sprite whose format is known only at run time too.
        ///
        /// # Errors
        /// Those of [`draw`](crate::draw), and [`Error::FormatUnsupported`].
        pub fn paint<M: ModeChoice>(
            dst: &mut AnySurfaceMut<'_>,
            sprite: &AnySurface<'_>,
            at: (i32, i32),
            paint: Paint<M>,
        ) -> Result<(), Error> {
            let table = match dst.format() {
                $(PixelFormat::$format => const { &Table::listing::<$format, Fastest>(Needs::of(PAINTABLE, M::MODES)) },)*
                other => return Err(Error::FormatUnsupported(other)),
            };
            let mut picture = Picture::new(sprite);
            let landing = picture.place(paint.geometry(), at, dst.size())?;
            let mut rows = Rows::of_any(dst.sub(landing)?, None, None);
            paint.draw(table, (Input::Pixels(sprite.format()), &picture), Blit::new(&mut rows, Fastest))
        }

        /// Writes a picture of a known format into `dst`, which has the same size.
        ///
        /// # Errors
        /// Those of [`blend`](crate::blend), and [`Error::FormatUnsupported`].
        pub fn convert<S: DirectColour>(
            dst: &mut AnySurfaceMut<'_>,
            src: &Surface<'_, S>,
            kernel: Convert,
        ) -> Result<(), Error> {
            match dst.format() {
                $(PixelFormat::$format => crate::blend(&mut dst.typed::<$format>()?, src, kernel),)*
                PixelFormat::Argb4444 => crate::blend(&mut dst.typed::<Argb4444>()?, src, kernel),
                PixelFormat::Argb1555 => crate::blend(&mut dst.typed::<Argb1555>()?, src, kernel),
                PixelFormat::Bgr555 => crate::blend(&mut dst.typed::<Bgr555>()?, src, kernel),
                PixelFormat::Rgba8888 => crate::blend(&mut dst.typed::<Rgba8888>()?, src, kernel),
                PixelFormat::Bgra8888 => crate::blend(&mut dst.typed::<Bgra8888>()?, src, kernel),
                other => Err(Error::FormatUnsupported(other)),
            }
        }
    };
}

mod sealed {
    /// The lists of formats will grow, so only the blanket implementations may exist.
    pub trait Sealed {}
    impl<K: crate::Kernel> Sealed for K {}
}

for_formats!(
    Rgb565,
    Rgb555,
    Rgb565Be,
    Bgr565,
    Bgr565Be,
    Rgb888,
    Bgr888,
    Xrgb8888,
    Xbgr8888,
    Argb8888,
    Abgr8888,
    Argb8888Premul,
    Abgr8888Premul
);
