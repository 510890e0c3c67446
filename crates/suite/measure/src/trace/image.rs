//! A frame or a source of a trace.

use anyhow::{Result, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geometry::ALIGNMENT;
use crate::prelude::*;
use crate::reference::Fields;
use crate::{Layout, Picture, PixelFormat, Rect};

/// Pixels, with the pitch and the alignment that they had, since those choose a kernel's path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Image {
    #[serde(serialize_with = "write_name", deserialize_with = "read_name")]
    pub(super) format: PixelFormat,
    size: (u32, u32),
    /// Negative for rows that run bottom-up.
    pitch: i64,
    /// How far past a multiple of 64 the top row starts.
    pub(super) offset: u8,
    /// From the top, with no padding.
    rows: Vec<u8>,
}

fn write_name<S: Serializer>(format: &PixelFormat, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(format.name())
}

fn read_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PixelFormat, D::Error> {
    PixelFormat::from_name(&String::deserialize(deserializer)?).ok_or(D::Error::custom(""))
}

impl Image {
    /// Aligned rows with no padding, from each pixel's value.
    pub fn from_fn(format: PixelFormat, size: (u32, u32), pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let picture = Picture::from_fn(Layout::tight(size, format.bytes()), &Fields::of(format), pixel);
        Self { format, size, pitch: picture.layout.pitch as i64, offset: 0, rows: picture.bytes }
    }

    /// A copy of pixels whose rows start `pitch` bytes apart. It keeps their alignment.
    ///
    /// # Errors
    /// Too few bytes, or a pitch that is less than a row.
    pub fn from_bytes(format: PixelFormat, size: (u32, u32), pitch: usize, bytes: &[u8]) -> Result<Self> {
        blit_pixels::AnySurface::with_pitch(format, bytes, size.0, size.1, pitch)?;
        let layout = Layout { pitch, ..Layout::tight(size, format.bytes()) };
        let rows = (0..size.1).flat_map(|y| &bytes[layout.span(layout.whole(), y)]).copied().collect();
        Ok(Self::of_rows(format, size, pitch as i64, bytes.as_ptr().addr(), rows))
    }

    #[doc(hidden)]
    pub fn of_rows(format: PixelFormat, size: (u32, u32), pitch: i64, address: usize, rows: Vec<u8>) -> Self {
        Self { format, size, pitch, offset: (address % ALIGNMENT) as u8, rows }
    }

    /// The source for which a `convert` to its own format exchanges the bytes of its 16-bit pixels.
    #[doc(hidden)]
    pub fn in_other_byte_order(self) -> Self {
        use PixelFormat::*;
        let format = match self.format {
            Rgb565 => Rgb565Be,
            Bgr565 => Bgr565Be,
            Bgr565Be => Bgr565,
            _ => Rgb565,
        };
        Self { format, ..self }
    }

    /// The part of it that lies in a rectangle, such as one sprite of a sheet.
    #[must_use]
    pub fn part(&self, (x, y): (u32, u32), size: (u32, u32)) -> Self {
        let (x, y) = (x.min(self.size.0), y.min(self.size.1));
        let rect = Rect::new(x, y, size.0.min(self.size.0 - x), size.1.min(self.size.1 - y));
        let tight = self.tight();
        let rows = (y..y + rect.height).flat_map(|y| &self.rows[tight.span(rect, y)]).copied().collect();
        let moved = i64::from(y) * self.pitch + (x as usize * tight.pixel_bytes) as i64;
        let address = usize::from(self.offset).wrapping_add(moved as usize);
        Self::of_rows(self.format, (rect.width, rect.height), self.pitch, address, rows)
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The format of its pixels.
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    fn tight(&self) -> Layout {
        Layout::tight(self.size, self.format.bytes())
    }

    /// The bytes from its first pixel in memory to its last. A file may give its fields any values.
    pub(super) fn checked_span(&self) -> Result<u64> {
        let (row, height) = (u64::from(self.size.0) * self.format.bytes() as u64, u64::from(self.size.1));
        ensure!(row.checked_mul(height) == Some(self.rows.len() as u64), "an image has the wrong length");
        ensure!(usize::from(self.offset) < ALIGNMENT, "an image's offset is not below {ALIGNMENT}");
        ensure!(self.rows.is_empty() || self.pitch.unsigned_abs() >= row, "a pitch is less than a row");
        Ok(self.pitch.unsigned_abs().saturating_mul(height.max(1)))
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { pitch: self.pitch.unsigned_abs() as usize, bottom_up: self.pitch < 0, ..self.tight() }
    }

    /// The same pixels as peers take them: after `lead` blank columns, in aligned rows from the top.
    pub(super) fn aligned(&self, lead: u32) -> Self {
        let (size, old) = ((lead + self.size.0, self.size.1), self.tight());
        let new = Layout::tight(size, old.pixel_bytes);
        let mut rows = vec![0; new.length()];
        for (to, from) in rows.chunks_mut(new.pitch).zip(self.rows.chunks(old.pitch)) {
            to[new.pitch - old.pitch..].copy_from_slice(from);
        }
        Self { format: self.format, size, pitch: new.pitch.next_multiple_of(4) as i64, offset: 0, rows }
    }

    /// Lays it out at the end of `memory`, and returns where it starts. Offsets count from an aligned address.
    pub(super) fn place(&self, memory: &mut Memory) -> Result<usize> {
        let layout = self.layout();
        let top = if self.rows.is_empty() { 0 } else { layout.offset(0, 0) };
        let start = memory.grow(usize::from(self.offset).wrapping_sub(top) % ALIGNMENT, layout.length())?;
        for (y, row) in (0..).zip(self.rows.chunks(self.tight().pitch.max(1))) {
            memory.bytes_mut()[start..][layout.span(layout.whole(), y)].copy_from_slice(row);
        }
        Ok(start)
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u8; ALIGNMENT]);

/// Bytes that start a cache line.
#[derive(Clone, Default)]
pub(super) struct Memory(Vec<CacheLine>);

impl Memory {
    fn grow(&mut self, offset: usize, length: usize) -> Result<usize> {
        let (lines, added) = (self.0.len(), (offset + length).div_ceil(ALIGNMENT));
        ensure!(self.0.try_reserve(added).is_ok(), "there is no memory for the trace");
        self.0.resize(lines + added, CacheLine([0; ALIGNMENT]));
        Ok(lines * ALIGNMENT + offset)
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: a cache line is only its bytes.
        unsafe { core::slice::from_raw_parts(self.0.as_ptr().cast(), size_of_val(&self.0[..])) }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above.
        unsafe { core::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), size_of_val(&self.0[..])) }
    }
}
