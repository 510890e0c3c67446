use core::fmt;

use crate::Error;

/// A pixel format chosen at run time. Each has a marker type of the same name.
///
/// Names describe a little-endian word from its top bit down, as Linux DRM does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// See [`Rgb565`](crate::Rgb565).
    Rgb565,
    /// See [`Rgb555`](crate::Rgb555).
    Rgb555,
    /// See [`Rgb888`](crate::Rgb888).
    Rgb888,
    /// See [`Xrgb8888`](crate::Xrgb8888).
    Xrgb8888,
    /// See [`Rgb565Be`](crate::Rgb565Be).
    Rgb565Be,
    /// See [`Bgr888`](crate::Bgr888).
    Bgr888,
    /// See [`Xbgr8888`](crate::Xbgr8888).
    Xbgr8888,
    /// See [`Argb8888`](crate::Argb8888).
    Argb8888,
    /// See [`Abgr8888`](crate::Abgr8888).
    Abgr8888,
    /// See [`Argb8888Premul`](crate::Argb8888Premul).
    Argb8888Premul,
    /// See [`Abgr8888Premul`](crate::Abgr8888Premul).
    Abgr8888Premul,
    /// See [`Argb4444`](crate::Argb4444).
    Argb4444,
    /// See [`Argb1555`](crate::Argb1555).
    Argb1555,
    /// See [`A8`](crate::A8).
    A8,
    /// See [`Index8`](crate::Index8).
    Index8,
    /// See [`Bgr565`](crate::Bgr565).
    Bgr565,
    /// See [`Bgr565Be`](crate::Bgr565Be).
    Bgr565Be,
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
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Rgb565,
        Self::Rgb555,
        Self::Rgb888,
        Self::Xrgb8888,
        Self::Rgb565Be,
        Self::Bgr888,
        Self::Xbgr8888,
        Self::Argb8888,
        Self::Abgr8888,
        Self::Argb8888Premul,
        Self::Abgr8888Premul,
        Self::Argb4444,
        Self::Argb1555,
        Self::A8,
        Self::Index8,
        Self::Bgr565,
        Self::Bgr565Be,
    ];

    #[inline]
    const fn facts(self) -> (&'static str, ChannelMasks) {
        let (name, bits, [red, green, blue, alpha]) = match self {
            Self::Rgb565 => ("rgb565", 16, [0xF800, 0x07E0, 0x1F, 0]),
            Self::Rgb555 => ("rgb555", 16, [0x7C00, 0x03E0, 0x1F, 0]),
            Self::Rgb888 => ("rgb888", 24, [0xFF_0000, 0xFF00, 0xFF, 0]),
            Self::Xrgb8888 => ("xrgb8888", 32, [0xFF_0000, 0xFF00, 0xFF, 0]),
            Self::Rgb565Be => ("rgb565be", 16, [0x00F8, 0xE007, 0x1F00, 0]),
            Self::Bgr888 => ("bgr888", 24, [0xFF, 0xFF00, 0xFF_0000, 0]),
            Self::Xbgr8888 => ("xbgr8888", 32, [0xFF, 0xFF00, 0xFF_0000, 0]),
            Self::Argb8888 => ("argb8888", 32, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]),
            Self::Abgr8888 => ("abgr8888", 32, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]),
            Self::Argb8888Premul => ("argb8888-premul", 32, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]),
            Self::Abgr8888Premul => ("abgr8888-premul", 32, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]),
            Self::Argb4444 => ("argb4444", 16, [0x0F00, 0xF0, 0x0F, 0xF000]),
            Self::Argb1555 => ("argb1555", 16, [0x7C00, 0x03E0, 0x1F, 0x8000]),
            Self::A8 => ("a8", 8, [0, 0, 0, 0xFF]),
            Self::Index8 => ("index8", 8, [0, 0, 0, 0]),
            Self::Bgr565 => ("bgr565", 16, [0x1F, 0x07E0, 0xF800, 0]),
            Self::Bgr565Be => ("bgr565be", 16, [0x1F00, 0xE007, 0x00F8, 0]),
        };
        (name, ChannelMasks { bits, red, green, blue, alpha })
    }

    /// The lower-case name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// The format with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// Bytes per pixel.
    #[inline]
    pub const fn bytes(self) -> usize {
        // A table, so that a format known only at run time costs one load.
        const BYTES: [u8; PixelFormat::ALL.len()] = {
            let mut bytes = [0; PixelFormat::ALL.len()];
            let mut index = 0;
            while index < bytes.len() {
                bytes[PixelFormat::ALL[index] as usize] = (PixelFormat::ALL[index].masks().bits / 8) as u8;
                index += 1;
            }
            bytes
        };
        BYTES[self as usize] as usize
    }

    /// The channel masks of a pixel read from memory as a little-endian word.
    #[inline]
    pub const fn masks(self) -> ChannelMasks {
        self.facts().1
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
            ((channel as u32 * (mask >> shift) + 127) / 255) << shift
        }
        let masks = self.value_masks();
        placed(red, masks.red) | placed(green, masks.green) | placed(blue, masks.blue) | masks.alpha
    }

    /// The format of a display. Alpha is taken as straight, and a depth of 15 as 16.
    ///
    /// # Errors
    /// [`Error::UnknownMasks`] if no format matches.
    pub fn from_masks(masks: ChannelMasks) -> Result<Self, Error> {
        let fifteen_bit = ChannelMasks { bits: 15, ..Self::Rgb555.masks() };
        if masks == fifteen_bit {
            return Ok(Self::Rgb555);
        }
        Self::ALL.iter().copied().find(|format| format.masks() == masks).ok_or(Error::UnknownMasks(masks))
    }

    /// Whether a pixel has an alpha channel.
    pub const fn has_alpha(self) -> bool {
        self.masks().alpha != 0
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
