//! Exact, fast software blends, fades and sprite blits on your own pixels.
//!
//! The library is `no_std`, never allocates, and picks AVX-512, AVX2 or NEON at run time.
//! Every backend gives the same bits.
//!
//! ```
//! use blit_kernels::{Dim, Rgb565, SurfaceMut, fade};
//!
//! let mut pixels = vec![0xFFFF_u16; 640 * 480];
//! let mut frame = SurfaceMut::<Rgb565>::new(&mut pixels, 640, 480)?;
//! fade(&mut frame, Dim::new(128))?;
//! assert_eq!(pixels[0], 0x8410);
//! # Ok::<(), blit_kernels::Error>(())
//! ```
//!
//! Wrap memory in a [`Surface`] or a [`SurfaceMut`], and hand a *kernel* value to one of five functions.
//!
//! | functions | kernels |
//! |---|---|
//! | [`fade`], [`fade_into`] | [`Dim`], [`DimAlpha`], [`Scale`], [`Fill`], [`SetPixels`], [`Modulate`], [`StepDown`], [`StepUp`], [`LookupFade`], [`Tint`], [`Clut`], [`KeyToAlpha`] |
//! | [`blend`], [`blend_into`], [`draw`] | [`Paint`], [`Lerp`], [`Average`], [`Halve`], [`Shift16`], [`Packed`], [`Multiply`], [`Lookup`], [`Float`], [`CopyPixels`], [`Add`], [`Stipple`], [`Shadow`], [`Over`], [`OverPremul`], [`Mask`], [`Lookup8`], [`Convert`], [`Expand`], [`MergeAlpha`] |
//!
//! [`draw`] with a [`Paint`] puts any [`Source`] on any screen or layer. Every kernel honours the alpha of its formats.
//!
//! [`Keyable::keyed`] adds a colour key. [`Kernel::mirrored`], [`Kernel::rotate`] and [`Kernel::zoom`] move a source's
//! pixels, and [`Kernel::on`] picks a
//! [`Backend`]. See also [`PreparedSprite`], [`Transition`] and [`any_format`].
//!
//! # Features
//! - `nightly`: NEON on 32-bit ARM, and Helium. On those targets it needs a nightly compiler.
//! - `image`: `Surface::try_from(&buffer)` and `SurfaceMut::try_from(&mut buffer)` borrow an `RgbImage`
//!   as [`Bgr888`], an `RgbaImage` as [`Abgr8888`] or [`Xbgr8888`], and a `GrayImage` as [`A8`].
//! - `embedded-graphics`: `Canvas` makes a surface a `DrawTarget`, opaque or translucent.
#![no_std]
#![forbid(unsafe_code)]

pub mod any_format;
mod blit;
#[cfg(feature = "embedded-graphics")]
mod canvas;
mod source;
mod transition;

pub use blit::{blend, blend_into, draw, fade, fade_into};
pub use blit_alpha::{Mask, MaskedImage, Over, OverPremul, PackedCoverage};
pub use blit_convert::{Convert, Expand, KeyToAlpha, MergeAlpha, Palette, alpha_bitmap};
pub use blit_fade::{Dim, DimAlpha, Fill, Modulate, Scale, SetPixels, StepDown, StepUp};
pub use blit_float::Float;
pub use blit_halve::Halve;
pub use blit_lanes::{Backend, Blend, Fade, Kernel, Keyable, Keyed, On, Ramp, Transformed};
pub use blit_lerp::{Average, Lerp};
pub use blit_lookup::{Clut, Lookup, Lookup8, LookupFade, ShadeTable, Tint};
pub use blit_packed::Packed;
pub use blit_paint::{Add, IndexedImage, Mode, ModeChoice, Multiply, Paint};
pub use blit_pixels::{
    A8, Abgr8888, Abgr8888Premul, AnySurface, AnySurfaceMut, Argb1555, Argb4444, Argb8888, Argb8888Premul,
    Bgr555, Bgr565, Bgr565Be, Bgr888, Bgra8888, Blendable, ChannelMasks, Copyable, DirectColour, Error,
    Format, Index8, OpaqueOrPremultiplied, Paintable, PixelFormat, Premultiplied, Rect, Rgb555, Rgb565,
    Rgb565Be, Rgb888, Rgba8888, SixteenBit, Storage, StraightAlpha, Surface, SurfaceMut, WithAlpha, Xbgr8888,
    Xrgb8888,
};
pub use blit_shift16::{Shadow, Shift16};
pub use blit_sprite::{CopyPixels, PreparedSprite, Stipple};
#[cfg(feature = "embedded-graphics")]
pub use canvas::{Canvas, CanvasFormat};
pub use source::{SolidColour, Source};
pub use transition::{FadesOut, Transition};
