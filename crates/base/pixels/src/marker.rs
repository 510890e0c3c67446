//! Formats as types, so that a kernel on a format that it lacks does not compile.

use core::fmt::Debug;

use crate::PixelFormat;
use crate::packing::{BitFields, FourBytes, OneByte, Packing, ThreeBytes};
use crate::sealed::Sealed;

/// A pixel format known at compile time. The trait is sealed.
///
/// A pixel's *value*, such as a colour or a key, is a `u32` with the format's word in its low bits.
pub trait Format: Sealed + Copy + Debug + Send + Sync + 'static {
    /// The same format as a run-time value.
    const ID: PixelFormat;
    #[doc(hidden)]
    type Packing: Packing;
    #[doc(hidden)]
    const RED_IS_LOW: bool = Self::ID.red_is_low();
}

/// A format whose pixels hold their own colour: all but [`A8`] and [`Index8`].
pub trait DirectColour: Format {
    /// The value of the opaque pixel nearest to an 8-bit colour. Spare bits are 0.
    /// [`PixelFormat::rgb`] does the same in a constant.
    #[inline]
    fn rgb(red: u8, green: u8, blue: u8) -> u32 {
        Self::ID.rgb(red, green, blue)
    }

    /// [`rgb`](Self::rgb) for a colour that is written as `0xRRGGBB`.
    #[inline]
    fn hex(colour: u32) -> u32 {
        Self::ID.hex(colour)
    }
}

/// A format that blends and fades work on. It is a *layer* if it has alpha, and a *screen* if not.
pub trait Blendable: DirectColour {}

/// A 16-bit format that the table kernels work on.
pub trait SixteenBit: Blendable {}

/// A 32-bit format with straight alpha.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no straight alpha",
    note = "`OverPremul` draws a premultiplied source, and `Paint` draws any"
)]
pub trait StraightAlpha: Blendable {}

/// A 32-bit format with alpha, straight or premultiplied: what a layer is drawn into.
pub trait WithAlpha: Blendable {}

/// A format that `OverPremul` draws on: any but those with straight alpha.
#[diagnostic::on_unimplemented(
    message = "`OverPremul` cannot draw on `{Self}`",
    note = "`Paint` draws any source on any destination"
)]
pub trait OpaqueOrPremultiplied: Blendable {}

/// A 32-bit format with premultiplied alpha.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not premultiplied",
    note = "`Paint` draws any source on any destination"
)]
pub trait Premultiplied: WithAlpha {}

/// A format that can be copied, with a key or without: a [`Blendable`] one, or [`Index8`].
pub trait Copyable: Format {}

impl<F: Blendable> Copyable for F {}
impl Copyable for Index8 {}

/// A format that `Paint` takes as a source: a [`DirectColour`] one, or [`A8`].
#[diagnostic::on_unimplemented(
    message = "`Paint` cannot draw `{Self}` as it is",
    note = "indices need their palette: draw an `IndexedImage`"
)]
pub trait Paintable: Format {}

impl<F: DirectColour> Paintable for F {}
impl Paintable for A8 {}

// A macro, because generics cannot declare types.
macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident: $packing:ty $(, $class:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {}
        impl Sealed for $name {}
        impl Format for $name {
            const ID: PixelFormat = PixelFormat::$name;
            type Packing = $packing;
        }
        $(impl $class for $name {})*
    )*};
}

formats! {
    /// 5 bits of red, 6 of green and 5 of blue.
    Rgb565: BitFields<2, 5, 6>, DirectColour, Blendable, SixteenBit, OpaqueOrPremultiplied;
    /// 5 bits a channel. Bit 15 is spare.
    Rgb555: BitFields<2, 5, 5>, DirectColour, Blendable, SixteenBit, OpaqueOrPremultiplied;
    /// [`Rgb565`] with its bytes swapped in memory, as SPI panels take it. Pixel values are not swapped.
    Rgb565Be: BitFields<2, 5, 6, true>, DirectColour, Blendable, SixteenBit, OpaqueOrPremultiplied;
    /// 5 bits of blue at the top, 6 of green and 5 of red.
    Bgr565: BitFields<2, 5, 6>, DirectColour, Blendable, SixteenBit, OpaqueOrPremultiplied;
    /// [`Bgr565`] with its bytes swapped in memory. Pixel values are not swapped.
    Bgr565Be: BitFields<2, 5, 6, true>, DirectColour, Blendable, SixteenBit, OpaqueOrPremultiplied;
    /// Bytes B, G, R.
    Rgb888: ThreeBytes, DirectColour, Blendable, OpaqueOrPremultiplied;
    /// Bytes R, G, B.
    Bgr888: ThreeBytes, DirectColour, Blendable, OpaqueOrPremultiplied;
    /// Bytes B, G, R and a spare one.
    Xrgb8888: FourBytes, DirectColour, Blendable, OpaqueOrPremultiplied;
    /// Bytes R, G, B and a spare one.
    Xbgr8888: FourBytes, DirectColour, Blendable, OpaqueOrPremultiplied;
    /// Bytes B, G, R, A, with straight alpha.
    Argb8888: FourBytes, DirectColour, Blendable, StraightAlpha, WithAlpha;
    /// Bytes R, G, B, A, with straight alpha.
    Abgr8888: FourBytes, DirectColour, Blendable, StraightAlpha, WithAlpha;
    /// Bytes B, G, R, A, with premultiplied alpha.
    Argb8888Premul: FourBytes, DirectColour, Blendable, WithAlpha, Premultiplied, OpaqueOrPremultiplied;
    /// Bytes R, G, B, A, with premultiplied alpha.
    Abgr8888Premul: FourBytes, DirectColour, Blendable, WithAlpha, Premultiplied, OpaqueOrPremultiplied;
    /// 4 bits a channel, with straight alpha. It can be drawn and converted, but not drawn on.
    Argb4444: BitFields<2, 4, 4>, DirectColour;
    /// 5 bits a colour and 1 of alpha. It can be drawn and converted, but not drawn on.
    Argb1555: BitFields<2, 5, 5>, DirectColour;
    /// 5 bits a channel with blue at the top, as the Game Boy Advance has it. Bit 15 is spare. It can be drawn and
    /// converted, but not drawn on.
    Bgr555: BitFields<2, 5, 5>, DirectColour;
    /// Bytes A, B, G, R, with straight alpha. It can be drawn and converted, but not drawn on.
    Rgba8888: FourBytes, DirectColour;
    /// Bytes A, R, G, B, with straight alpha. It can be drawn and converted, but not drawn on.
    Bgra8888: FourBytes, DirectColour;
    /// One byte of coverage or grey.
    A8: OneByte;
    /// One byte that indexes a palette.
    Index8: OneByte;
}
