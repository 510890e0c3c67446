//! The alpha bitmap file, `.abm`: three little-endian `i32`s, which are the width, the height and a
//! length, then straight [`Argb8888`] rows from the top.
//!
//! The format's first loader took the length as an array's upper bound. So `4*w*h - 1` is written,
//! and that or `4*w*h` is read.

use blit_lanes::prelude::{Argb8888, Error, Surface};

/// The bytes before the pixels.
pub const HEADER_BYTES: usize = 12;

/// The most pixels that a side may have.
pub const MAX_SIDE: u32 = 16_384;

/// The size of the file for a picture.
///
/// # Errors
/// [`Error::TooLarge`] for a side above [`MAX_SIDE`].
pub fn file_bytes(size: (u32, u32)) -> Result<usize, Error> {
    if size.0.max(size.1) > MAX_SIDE {
        return Err(Error::TooLarge { size });
    }
    Ok(HEADER_BYTES + 4 * size.0 as usize * size.1 as usize)
}

/// The width and height in a file's first [`HEADER_BYTES`], to know before the rest is loaded.
///
/// # Errors
/// [`Error::BufferTooShort`], [`Error::BadAlphaBitmap`] or [`Error::TooLarge`].
pub fn read_size(file: &[u8]) -> Result<(u32, u32), Error> {
    let &[width, height, length, ..] = file.as_chunks().0 else {
        return Err(Error::BufferTooShort { needed: HEADER_BYTES, actual: file.len() });
    };
    let [width, height, length] = [width, height, length].map(i32::from_le_bytes);
    let bad = Error::BadAlphaBitmap { width, height, length };
    let size = (u32::try_from(width).or(Err(bad))?, u32::try_from(height).or(Err(bad))?);
    let pixel_bytes = (file_bytes(size)? - HEADER_BYTES) as i32;
    if length == pixel_bytes || length == pixel_bytes - 1 { Ok(size) } else { Err(bad) }
}

/// The picture in a file, with no copy. Bytes after the pixels are ignored.
///
/// # Errors
/// Those of [`read_size`], and [`Error::BufferTooShort`] for a file that ends early.
pub fn read(file: &[u8]) -> Result<Surface<'_, Argb8888>, Error> {
    let size = read_size(file)?;
    Error::check_length(file_bytes(size)?, file.len())?;
    Surface::new(&file[HEADER_BYTES..], size.0, size.1)
}

/// Writes a picture's file to the start of `file`, and returns its length.
///
/// # Errors
/// [`Error::TooLarge`], or [`Error::BufferTooShort`] for fewer than [`file_bytes`].
pub fn write(picture: &Surface<'_, Argb8888>, file: &mut [u8]) -> Result<usize, Error> {
    let length = file_bytes(picture.size())?;
    Error::check_length(length, file.len())?;
    let header = [picture.width() as i32, picture.height() as i32, (length - HEADER_BYTES) as i32 - 1];
    file[..HEADER_BYTES].copy_from_slice(header.map(i32::to_le_bytes).as_flattened());
    let mut at = HEADER_BYTES;
    for row in picture.rows() {
        file[at..at + row.len()].copy_from_slice(row);
        at += row.len();
    }
    Ok(length)
}
