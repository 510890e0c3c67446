use core::fmt;

use crate::Error;

// A macro, because a row declares a variant.
macro_rules! pixel_formats {
    ($($format:ident: $name:literal, $bits:literal, [$red:literal, $green:literal, $blue:literal, $alpha:literal];)*) => {
        /// A pixel format chosen at run time. Each has a marker type of the same name.
        ///
        /// Names describe a little-endian word from its top bit down, as Linux DRM does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum PixelFormat {$(
            #[doc = concat!("See [`", stringify!($format), "`](crate::", stringify!($format), ").")]
            $format,
        )*}

        impl PixelFormat {
            /// Every format.
            pub const ALL: &'static [Self] = &[$(Self::$format),*];
            const NAMES: &'static [&'static str] = &[$($name),*];
            const BYTES: &'static [u8] = &[$($bits / 8),*];
            const MASKS: &'static [ChannelMasks] =
                &[$(ChannelMasks { bits: $bits, red: $red, green: $green, blue: $blue, alpha: $alpha }),*];
        }
    };
}

// The name, the bits, and the masks of red, green, blue and alpha. A new row goes last, since the order is public.
pixel_formats! {
    Rgb565: "rgb565", 16, [0xF800, 0x07E0, 0x1F, 0];
    Rgb555: "rgb555", 16, [0x7C00, 0x03E0, 0x1F, 0];
    Rgb888: "rgb888", 24, [0xFF_0000, 0xFF00, 0xFF, 0];
    Xrgb8888: "xrgb8888", 32, [0xFF_0000, 0xFF00, 0xFF, 0];
    Rgb565Be: "rgb565be", 16, [0x00F8, 0xE007, 0x1F00, 0];
    Bgr888: "bgr888", 24, [0xFF, 0xFF00, 0xFF_0000, 0];
    Xbgr8888: "xbgr8888", 32, [0xFF, 0xFF00, 0xFF_0000, 0];
    Argb8888: "argb8888", 32, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];
    Abgr8888: "abgr8888", 32, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000];
    Argb8888Premul: "argb8888-premul", 32, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];
    Abgr8888Premul: "abgr8888-premul", 32, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000];
    Argb4444: "argb4444", 16, [0x0F00, 0xF0, 0x0F, 0xF000];
    Argb1555: "argb1555", 16, [0x7C00, 0x03E0, 0x1F, 0x8000];
    A8: "a8", 8, [0, 0, 0, 0xFF];
    Index8: "index8", 8, [0, 0, 0, 0];
    Bgr565: "bgr565", 16, [0x1F, 0x07E0, 0xF800, 0];
    Bgr565Be: "bgr565be", 16, [0x1F00, 0xE007, 0x00F8, 0];
    Bgr555: "bgr555", 16, [0x1F, 0x03E0, 0x7C00, 0];
    Rgba8888: "rgba8888", 32, [0xFF00_0000, 0xFF_0000, 0xFF00, 0xFF];
    Bgra8888: "bgra8888", 32, [0xFF00, 0xFF_0000, 0xFF00_0000, 0xFF];
}

/// A display's bit depth and channel masks, as a window system reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChannelMasks {
    /// Bits per pixel.
    pub bits: u32,
    /// The bits that hold red.
    pub red: u32,
    /// The bits that hold green.
    pub green: u32,
    /// The bits that hold blue.
    pub blue: u32,
    /// The bits that hold alpha, or 0.
    pub alpha: u32,
}

impl PixelFormat {
    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The format with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// Bytes per pixel.
    #[inline]
    pub const fn bytes(self) -> usize {
        Self::BYTES[self as usize] as usize
    }

    /// The channel masks of a pixel read from memory as a little-endian word.
    #[inline]
    pub const fn masks(self) -> ChannelMasks {
        Self::MASKS[self as usize]
    }

    /// The channel masks of a pixel's value, in which the bytes of a big-endian format are in order.
    #[doc(hidden)]
    pub const fn value_masks(self) -> ChannelMasks {
        match self {
            Self::Rgb565Be => Self::Rgb565.masks(),
            Self::Bgr565Be => Self::Bgr565.masks(),
            _ => self.masks(),
        }
    }

    /// Whether the two are the byte orders of one 565 format.
    #[doc(hidden)]
    pub const fn is_other_byte_order_of(self, other: Self) -> bool {
        let (masks, others) = (self.value_masks(), other.value_masks());
        self as u8 != other as u8
            && masks.green == 0x07E0
            && others.green == 0x07E0
            && masks.red == others.red
    }

    /// The value of the opaque pixel nearest to an 8-bit colour. Spare bits are 0.
    ///
    /// ```
    /// # use blit_pixels::PixelFormat;
    /// const ORANGE: u32 = PixelFormat::Rgb565.rgb(255, 165, 0);
    /// assert_eq!(ORANGE, 0xFD20);
    /// ```
    pub const fn rgb(self, red: u8, green: u8, blue: u8) -> u32 {
        const fn placed(channel: u8, mask: u32) -> u32 {
            if mask == 0 {
                return 0;
            }
            let shift = mask.trailing_zeros();
            // At 16 bits a small core needs no division.
            (((channel as u32 * (mask >> shift) + 127) as u16 / 255) as u32) << shift
        }
        let masks = self.value_masks();
        placed(red, masks.red) | placed(green, masks.green) | placed(blue, masks.blue) | masks.alpha
    }

    /// [`rgb`](Self::rgb) for a colour that is written as `0xRRGGBB`.
    pub const fn hex(self, colour: u32) -> u32 {
        let [_, red, green, blue] = colour.to_be_bytes();
        self.rgb(red, green, blue)
    }

    /// The pixel value that has every bit set.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn largest_value(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }

    /// Whether red lies below blue in a pixel's value.
    #[doc(hidden)]
    #[inline]
    pub const fn red_is_low(self) -> bool {
        let masks = self.value_masks();
        masks.red < masks.blue
    }

    /// Whether alpha lies below the colours.
    #[doc(hidden)]
    #[inline]
    pub const fn alpha_is_low(self) -> bool {
        matches!(self, Self::Rgba8888 | Self::Bgra8888)
    }

    /// The format of a display. Alpha is taken as straight, and a depth of 15 as 16.
    ///
    /// # Errors
    /// [`Error::UnknownMasks`] if no format matches.
    pub fn from_masks(masks: ChannelMasks) -> Result<Self, Error> {
        let masks_of_15 = |format: &Self| ChannelMasks { bits: 15, ..format.masks() };
        if let Some(format) =
            [Self::Rgb555, Self::Bgr555].into_iter().find(|format| masks_of_15(format) == masks)
        {
            return Ok(format);
        }
        Self::ALL.iter().copied().find(|format| format.masks() == masks).ok_or(Error::UnknownMasks(masks))
    }

    /// Whether a pixel has an alpha channel.
    pub const fn has_alpha(self) -> bool {
        self.masks().alpha != 0
    }

    /// Whether a pixel has a colour and an alpha, and the colour is not multiplied by it.
    #[doc(hidden)]
    pub const fn has_straight_alpha(self) -> bool {
        self.has_alpha() && !self.is_premultiplied() && self.bytes() > 1
    }

    /// Whether the colour channels are already multiplied by alpha.
    pub const fn is_premultiplied(self) -> bool {
        matches!(self, Self::Argb8888Premul | Self::Abgr8888Premul)
    }
}

impl fmt::Display for PixelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
