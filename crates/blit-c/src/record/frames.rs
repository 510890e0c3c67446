//! The program's memory, as the recorder sees it.

use anyhow::{Context, Result, ensure};
use blit_kernels::Rect;
use blit_measure::trace::Image;

use crate::surface::*;

/// Where a surface lay in the program's memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    top: usize,
    pitch: isize,
    size: (u32, u32),
    format: CFormat,
}

impl Place {
    pub fn of(surface: &CSurface) -> Self {
        Self {
            top: surface.pixels.addr(),
            pitch: surface.pitch as isize,
            size: surface.size(),
            format: surface.format,
        }
    }

    /// Where `part` lies in it, if it is a rectangle of it.
    pub fn position_of(&self, part: &Self) -> Option<(u32, u32)> {
        let (distance, pixel_bytes) =
            (part.top.wrapping_sub(self.top) as isize, pixel_format(self.format)?.bytes() as isize);
        let (rows, byte) = (distance.checked_div_euclid(self.pitch)?, distance.rem_euclid(self.pitch));
        let (x, y) = (u32::try_from(byte / pixel_bytes).ok()?, u32::try_from(rows).ok()?);
        let is_alike = part.format == self.format && (part.pitch == self.pitch || part.size.1 == 1);
        let fits = x.checked_add(part.size.0)? <= self.size.0 && y.checked_add(part.size.1)? <= self.size.1;
        (is_alike && fits && byte % pixel_bytes == 0).then_some((x, y))
    }
}

/// A destination, and the pixels that a replay has in it so far.
pub(super) struct Frame {
    pub place: Place,
    /// From the top, with no padding.
    pub rows: Vec<u8>,
}

impl Frame {
    /// Takes the pixels of `part`, which lies at `at` in it, and says whether any had changed.
    ///
    /// # Safety
    /// As for [`rows_of`].
    pub unsafe fn update(&mut self, part: &CSurface, (x, y): (u32, u32)) -> bool {
        let (pixel_bytes, mut has_changed) = (part.pixel_bytes().unwrap_or(0), false);
        // SAFETY: the caller's promise.
        for (y, row) in (y as usize..).zip(unsafe { rows_of(part) }) {
            let known =
                &mut self.rows[(y * self.place.size.0 as usize + x as usize) * pixel_bytes..][..row.len()];
            has_changed |= known != row;
            known.copy_from_slice(row);
        }
        has_changed
    }
}

/// An allocation that fails ends the program. So before each step, this sees that there is room for all that it takes.
pub(super) fn ensure_room(bytes: usize) -> Result<()> {
    const FOR_SMALL_THINGS: usize = 1 << 20;
    let mut room = Vec::<u8>::new();
    ensure!(
        room.try_reserve_exact(bytes.saturating_add(FOR_SMALL_THINGS)).is_ok(),
        "there is no memory for the trace"
    );
    std::hint::black_box(room);
    Ok(())
}

/// Room for pixels, and for one more copy of them.
pub(super) fn buffer_for((width, height): (u32, u32), pixel_bytes: usize) -> Result<Vec<u8>> {
    let length = (width as usize).saturating_mul(height as usize).saturating_mul(pixel_bytes);
    ensure_room(length.saturating_mul(2))?;
    Ok(Vec::with_capacity(length))
}

/// # Safety
/// The crate's contract must hold for the surface, which must have been checked.
pub(super) unsafe fn rows_of(surface: &CSurface) -> impl Iterator<Item = &[u8]> {
    let pixel_bytes = surface.pixel_bytes().unwrap_or(0);
    (0..if surface.width == 0 { 0 } else { surface.height }).map(move |y| {
        let row = surface.plane_at(Rect::new(0, y, 0, 0), pixel_bytes).top;
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(row, surface.width as usize * pixel_bytes) }
    })
}

/// # Safety
/// As for [`rows_of`].
pub(super) unsafe fn bytes_of(surface: &CSurface) -> Result<Vec<u8>> {
    let mut bytes = buffer_for(surface.size(), surface.pixel_bytes().unwrap_or(0))?;
    // SAFETY: the caller's promise.
    unsafe { rows_of(surface) }.for_each(|row| bytes.extend_from_slice(row));
    Ok(bytes)
}

/// # Safety
/// As for [`rows_of`].
pub(super) unsafe fn copy_of(surface: &CSurface) -> Result<Image> {
    let format = pixel_format(surface.format).context("a format is unknown")?;
    // One row may have any pitch.
    let row_bytes = i64::from(surface.width) * format.bytes() as i64;
    let pitch = if surface.height == 1 { row_bytes } else { surface.plane().stride as i64 };
    // SAFETY: the caller's promise.
    Ok(Image::of_rows(format, surface.size(), pitch, surface.pixels.addr(), unsafe { bytes_of(surface)? }))
}
