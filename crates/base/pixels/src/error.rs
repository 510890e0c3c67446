use core::fmt;

use crate::{ChannelMasks, PixelFormat, Rect};

/// Why a call was refused. A refused call leaves its destination untouched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A buffer is shorter than what it must hold.
    BufferTooShort {
        /// The bytes that it needs.
        needed: usize,
        /// The bytes that it has.
        actual: usize,
    },
    /// Rows would overlap.
    PitchTooSmall {
        /// The given distance between rows, in bytes.
        pitch: usize,
        /// The bytes in one row.
        row_bytes: usize,
    },
    /// A size overflows the address space, or is more than a file format allows.
    TooLarge {
        /// The width and height asked for.
        size: (u32, u32),
    },
    /// Two surfaces must have one size and do not.
    SizeMismatch {
        /// The output's width and height.
        expected: (u32, u32),
        /// The input's width and height.
        actual: (u32, u32),
    },
    /// A rectangle reaches outside its surface.
    OutOfBounds {
        /// The rectangle.
        rect: Rect,
        /// The surface's width and height.
        size: (u32, u32),
    },
    /// An amount or a count is outside its range, or is NaN.
    OutOfRange {
        /// What the value is for.
        what: &'static str,
        /// The value given.
        value: f32,
        /// The least that is allowed.
        min: u32,
        /// The most that is allowed.
        max: u32,
    },
    /// This CPU cannot run the backend with this name.
    BackendUnavailable(&'static str),
    /// The kernel has no form for the backend with this name.
    BackendUnsupported(&'static str),
    /// No format has these channel masks.
    UnknownMasks(ChannelMasks),
    /// An alpha bitmap's header contradicts itself.
    BadAlphaBitmap {
        /// The header's width.
        width: i32,
        /// The header's height.
        height: i32,
        /// The header's length.
        length: i32,
    },
    /// A surface whose format is known at run time has another one than it must.
    FormatMismatch {
        /// The format that it must have.
        expected: PixelFormat,
        /// The format that it has.
        actual: PixelFormat,
    },
    /// The call does not work on a surface of this format.
    FormatUnsupported(PixelFormat),
    /// Packed coverage must have 1, 2 or 4 bits a pixel. Its start and its pitch must be multiples of that,
    /// and its pitch at least a row.
    BadCoverage {
        /// The bits of a pixel.
        depth: u32,
        /// The bits before the first pixel.
        start: usize,
        /// The bits from one row to the next.
        pitch: usize,
    },
    /// A colour or a key has more bits than a pixel of its surface, as `0xFF0000` has for `rgb565`.
    NotAPixel {
        /// What the value is for.
        what: &'static str,
        /// The value given.
        value: u32,
        /// The surface's format.
        format: PixelFormat,
    },
    /// A rotation is by this many degrees, and not by 0, 90, 180 or 270.
    BadAngle(u32),
    /// A zoomed source would be more than `u32::MAX` pixels wide or high.
    ZoomTooLarge {
        /// Its width and height before the zoom.
        size: (u32, u32),
        /// The factor.
        zoom: u32,
    },
    /// The source cannot take an effect or a kernel that it was given. The text says which.
    SourceUnsupported(&'static str),
}

impl Error {
    #[doc(hidden)]
    #[inline(always)]
    pub fn check_pixel(what: &'static str, value: u32, format: PixelFormat) -> Result<(), Self> {
        if value <= format.largest_value() { Ok(()) } else { Err(Self::NotAPixel { what, value, format }) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn check_at_most(what: &'static str, value: u32, max: u32) -> Result<(), Self> {
        if value <= max { Ok(()) } else { Err(Self::OutOfRange { what, value: value as f32, min: 0, max }) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn check_length(needed: usize, actual: usize) -> Result<(), Self> {
        if actual >= needed { Ok(()) } else { Err(Self::BufferTooShort { needed, actual }) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn check_same_size(expected: (u32, u32), actual: (u32, u32)) -> Result<(), Self> {
        if expected == actual { Ok(()) } else { Err(Self::SizeMismatch { expected, actual }) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn check_same_format(expected: PixelFormat, actual: PixelFormat) -> Result<(), Self> {
        if expected == actual { Ok(()) } else { Err(Self::FormatMismatch { expected, actual }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BufferTooShort { needed, actual } => write!(f, "expected {needed} bytes, found {actual}"),
            Self::PitchTooSmall { pitch, row_bytes } => {
                write!(f, "a pitch of {pitch} bytes is less than a row of {row_bytes}")
            }
            Self::TooLarge { size: (width, height) } => write!(f, "{width}x{height} pixels is too large"),
            Self::SizeMismatch { expected: (width, height), actual } => {
                write!(f, "expected a surface of {width}x{height}, found {}x{}", actual.0, actual.1)
            }
            Self::OutOfBounds { rect: Rect { x, y, width, height }, size } => {
                write!(f, "{width}x{height} at {x},{y} reaches outside a surface of {}x{}", size.0, size.1)
            }
            Self::OutOfRange { what, value, min, max } => {
                write!(f, "{what} must be from {min} to {max}, not {value}")
            }
            Self::BackendUnavailable(name) => write!(f, "this CPU cannot run the {name} backend"),
            Self::BackendUnsupported(name) => write!(f, "this kernel has no {name} backend"),
            Self::UnknownMasks(ChannelMasks { bits, red, green, blue, alpha }) => write!(
                f,
                "no {bits}-bit format has the masks red {red:#x}, green {green:#x}, blue {blue:#x}, alpha {alpha:#x}"
            ),
            Self::FormatMismatch { expected, actual } => {
                write!(f, "expected a surface of {expected}, found {actual}")
            }
            Self::FormatUnsupported(format) => write!(f, "this call does not work on {format}"),
            Self::BadCoverage { depth: depth @ (1 | 2 | 4), start, pitch } => write!(
                f,
                "a start of {start} bits and a pitch of {pitch} must be multiples of {depth}, and the pitch hold a row"
            ),
            Self::BadCoverage { depth, .. } => {
                write!(f, "coverage must have 1, 2 or 4 bits a pixel, not {depth}")
            }
            Self::NotAPixel { what, value, format: PixelFormat::Index8 } => {
                write!(f, "{what} {value:#X} is no index from 0 to 255")
            }
            Self::NotAPixel { what, value, format } => write!(
                f,
                "{what} {value:#X} is no {format} pixel: the format's `hex` or `rgb` makes one from an RGB colour"
            ),
            Self::BadAngle(degrees) => {
                write!(f, "a rotation must be by 0, 90, 180 or 270 degrees, not {degrees}")
            }
            Self::ZoomTooLarge { size: (width, height), zoom } => {
                write!(f, "{width}x{height} pixels are too large to zoom by {zoom}")
            }
            Self::SourceUnsupported(cause) => f.write_str(cause),
            Self::BadAlphaBitmap { width, height, length } => {
                write!(f, "not an alpha bitmap: the header says {width}x{height} pixels in {length} bytes")
            }
        }
    }
}

impl core::error::Error for Error {}
