//! A frame or a source of a trace.

use anyhow::{Result, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash3_64;

use crate::geometry::ALIGNMENT;
use crate::prelude::*;
use crate::reference::Fields;
use crate::{Layout, Picture, PixelFormat, Rect};

/// An image as a file has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stored {
    #[serde(serialize_with = "write_name", deserialize_with = "read_name")]
    format: PixelFormat,
    size: (u32, u32),
    /// Negative for rows that run bottom-up.
    pitch: i64,
    /// How far past a multiple of 64 the top row starts.
    pub offset: u8,
    /// From the top, with no padding.
    rows: Vec<u8>,
}

fn write_name<S: Serializer>(format: &PixelFormat, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(format.name())
}

fn read_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PixelFormat, D::Error> {
    PixelFormat::from_name(&String::deserialize(deserializer)?).ok_or(D::Error::custom(""))
}

/// The digest of all that a whole image is but its offset, and that offset.
pub(super) type Identity = (u64, u8);

/// Pixels, with the pitch and the alignment that they had, since those choose a kernel's path. Its clones and its parts
/// share them.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) stored: Shared<Stored>,
    digest: u64,
    /// The part of the stored pixels that it is.
    pub(super) rect: Rect,
}

/// Of rows from the top, with no padding.
pub fn digest_of(rows: &[u8]) -> u64 {
    XxHash3_64::oneshot(rows)
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.cut_out().identity() == other.cut_out().identity()
    }
}

impl Eq for Image {}

impl Image {
    /// Aligned rows with no padding, from each pixel's value.
    pub fn from_fn(format: PixelFormat, size: (u32, u32), pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let picture = Picture::from_fn(Layout::tight(size, format.bytes()), &Fields::of(format), pixel);
        Self::of_rows(format, size, picture.layout.pitch as i64, 0, picture.bytes)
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
        let shape = [
            digest_of(format.name().as_bytes()),
            size.0.into(),
            size.1.into(),
            pitch as u64,
            digest_of(&rows),
        ];
        Self {
            digest: digest_of(shape.map(u64::to_le_bytes).as_flattened()),
            stored: Shared::new(Stored { format, size, pitch, offset: (address % ALIGNMENT) as u8, rows }),
            rect: Rect::new(0, 0, size.0, size.1),
        }
    }

    /// A file may give its fields any values.
    pub(super) fn checked(Stored { format, size, pitch, offset, rows }: Stored) -> Result<Self> {
        let row = u64::from(size.0) * format.bytes() as u64;
        ensure!(row.checked_mul(size.1.into()) == Some(rows.len() as u64), "an image has the wrong length");
        ensure!(usize::from(offset) < ALIGNMENT, "an image's offset is not below {ALIGNMENT}");
        ensure!(rows.is_empty() || pitch.unsigned_abs() >= row, "a pitch is less than a row");
        Ok(Self::of_rows(format, size, pitch, offset.into(), rows))
    }

    /// The part of it that lies in a rectangle, such as one sprite of a sheet.
    #[must_use]
    pub fn part(&self, (x, y): (u32, u32), size: (u32, u32)) -> Self {
        let Rect { x: left, y: top, width, height } = self.rect;
        let (x, y) = (x.min(width), y.min(height));
        Self {
            rect: Rect::new(left + x, top + y, size.0.min(width - x), size.1.min(height - y)),
            ..self.clone()
        }
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.rect.width, self.rect.height)
    }

    /// The format of its pixels.
    pub fn format(&self) -> PixelFormat {
        self.stored.format
    }

    /// The bytes of each row, from the top.
    #[doc(hidden)]
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..if self.rect.width == 0 { 0 } else { self.rect.height }).map(|y| self.row(y))
    }

    fn row(&self, y: u32) -> &[u8] {
        &self.stored.rows
            [Layout::tight(self.stored.size, self.format().bytes()).span(self.rect, self.rect.y + y)]
    }

    pub(super) fn pixel(&self, x: u32, y: u32) -> u32 {
        Fields::of(self.format()).read(&self.row(y)[x as usize * self.format().bytes()..])
    }

    pub(super) fn identity(&self) -> Identity {
        (self.digest, self.stored.offset)
    }

    /// The image that it is a part of.
    pub(super) fn whole(&self) -> Self {
        Self { rect: Rect::new(0, 0, self.stored.size.0, self.stored.size.1), ..self.clone() }
    }

    /// The same pixels, as a whole image.
    pub(super) fn cut_out(&self) -> Self {
        if self.size() == self.stored.size {
            return self.clone();
        }
        let Stored { format, pitch, offset, .. } = *self.stored;
        let moved = i64::from(self.rect.y).wrapping_mul(pitch) as usize;
        let address = moved.wrapping_add(usize::from(offset) + self.rect.x as usize * format.bytes());
        Self::of_rows(format, self.size(), pitch, address, self.rows().collect::<Vec<_>>().concat())
    }

    pub(super) fn stored_bytes(&self) -> u64 {
        self.stored.rows.len() as u64
    }

    /// The bytes that its rows take in memory, with their padding.
    pub(super) fn span(&self) -> u64 {
        self.stored.pitch.unsigned_abs().saturating_mul(self.rect.height.max(1).into())
    }

    pub(super) fn layout(&self) -> Layout {
        let pitch = self.stored.pitch;
        Layout {
            pitch: pitch.unsigned_abs() as usize,
            bottom_up: pitch < 0,
            ..Layout::tight(self.size(), self.format().bytes())
        }
    }

    /// The same pixels as peers take them: after `lead` blank columns, in aligned rows from the top.
    pub(super) fn aligned(&self, lead: u32) -> Self {
        let size = (lead + self.rect.width, self.rect.height);
        let new = Layout::tight(size, self.format().bytes());
        let mut rows = vec![0; new.length()];
        for (to, from) in rows.chunks_mut(new.pitch).zip(self.rows()) {
            to[new.pitch - from.len()..].copy_from_slice(from);
        }
        Self::of_rows(self.format(), size, new.pitch.next_multiple_of(4) as i64, 0, rows)
    }
}
