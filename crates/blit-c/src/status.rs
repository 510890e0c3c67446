use core::ffi::c_char;

use blit_kernels::Error;

/// `BLIT_OK`, or why a call was refused. A refused call leaves its destination untouched.
pub type Status = i32;

/// The call did its work.
pub const BLIT_OK: Status = 0;
/// A surface is null, or its pixels are and it is not empty. Or an `INDEX8` source has no palette.
pub const BLIT_ERROR_NULL: Status = 1;
/// A pitch is less than a row, or the start or pitch of packed coverage splits a pixel.
pub const BLIT_ERROR_PITCH: Status = 2;
/// A format is unknown, or is not one that the call takes. Or this build left out a format, mode or effect.
pub const BLIT_ERROR_FORMAT: Status = 3;
/// The surfaces differ in size, or one passes the end of memory.
pub const BLIT_ERROR_SIZE: Status = 4;
/// A source or its palette shares a byte with the destination.
pub const BLIT_ERROR_OVERLAP: Status = 5;
/// An amount is out of its range.
pub const BLIT_ERROR_AMOUNT: Status = 6;
/// A colour or a key has more bits than a pixel of its surface. `blit_rgb` makes one that fits.
pub const BLIT_ERROR_COLOUR: Status = 7;
/// A trace could not be written. The cause is on standard error.
pub const BLIT_ERROR_TRACE: Status = 8;
/// A paint did not start as `blit_default_paint()`.
pub const BLIT_ERROR_PAINT: Status = 9;
/// A rotation is not by 0, 90, 180 or 270 degrees.
pub const BLIT_ERROR_ANGLE: Status = 10;
/// A zoom is not from 1 to 16.
pub const BLIT_ERROR_ZOOM: Status = 11;
/// The storage of a prepared sprite is too small.
pub const BLIT_ERROR_STORAGE: Status = 12;
/// A sprite was not prepared by `blit_prepare`.
pub const BLIT_ERROR_SPRITE: Status = 13;

#[inline]
pub(crate) fn of_error(error: Error) -> Status {
    match error {
        Error::BadCoverage { depth: 0 | 3 | 5.., .. } => BLIT_ERROR_FORMAT,
        Error::BadCoverage { .. } => BLIT_ERROR_PITCH,
        Error::BadAngle(_) => BLIT_ERROR_ANGLE,
        // Of all amounts, only a zoom starts at 1.
        Error::OutOfRange { min: 1, .. } => BLIT_ERROR_ZOOM,
        Error::OutOfRange { .. } => BLIT_ERROR_AMOUNT,
        Error::NotAPixel { .. } => BLIT_ERROR_COLOUR,
        Error::FormatUnsupported(_) | Error::SourceUnsupported(_) => BLIT_ERROR_FORMAT,
        _ => BLIT_ERROR_SIZE,
    }
}

/// A status in words. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn blit_status_message(status: Status) -> *const c_char {
    let message = match status {
        BLIT_OK => c"no error",
        BLIT_ERROR_NULL => c"a surface, its pixels or its palette is null",
        BLIT_ERROR_PITCH => c"a pitch is less than a row, or splits a packed pixel",
        BLIT_ERROR_FORMAT => {
            c"a format is unknown or wrong for this call, or a format, mode or effect is not in this build"
        }
        BLIT_ERROR_SIZE => c"the surfaces differ in size, or one is too large",
        BLIT_ERROR_OVERLAP => c"the source or its palette overlaps the destination",
        BLIT_ERROR_AMOUNT => c"an amount is out of range",
        BLIT_ERROR_COLOUR => c"a colour or a key is no pixel of its format",
        BLIT_ERROR_TRACE => c"the trace could not be written",
        BLIT_ERROR_PAINT => c"the paint did not start as blit_default_paint()",
        BLIT_ERROR_ANGLE => c"a rotation must be by 0, 90, 180 or 270 degrees",
        BLIT_ERROR_ZOOM => c"a zoom must be from 1 to 16",
        BLIT_ERROR_STORAGE => c"the storage is too small for the sprite",
        BLIT_ERROR_SPRITE => c"the sprite was not prepared by blit_prepare()",
        _ => c"an unknown status",
    };
    message.as_ptr()
}

#[inline(always)]
pub(crate) fn status_of(call: impl FnOnce() -> Result<(), Status>) -> Status {
    call().err().unwrap_or(BLIT_OK)
}
