//! Where a replay keeps its images.

use alloc::collections::BTreeMap;
use core::ops::Range;

use anyhow::{Result, ensure};

use super::Image;
use crate::geometry::ALIGNMENT;
use crate::prelude::*;

/// Gives each whole image a place that keeps its pitch and its alignment. Those of one pitch and one height lie side by
/// side, as the cells of an atlas did.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelves {
    pub length: u64,
    /// For each pitch and height, what is free of the first row of the newest shelf.
    free: BTreeMap<(usize, u32), Range<u64>>,
}

impl Shelves {
    /// Returns where its first byte in memory goes.
    pub fn place(&mut self, image: &Image) -> u64 {
        let layout = image.layout();
        let top = if layout.length() == 0 { 0 } else { layout.offset(0, 0) as u64 };
        let aligned = |at: u64| at + u64::from(image.stored.offset).wrapping_sub(at + top) % ALIGNMENT as u64;
        let row = u64::from(layout.width) * layout.pixel_bytes as u64;
        let free = self.free.entry((layout.pitch, layout.height)).or_insert(0..0);
        if aligned(free.start) + row > free.end {
            let start = aligned(self.length);
            (*free, self.length) = (start..start + layout.pitch as u64, start + image.span());
        }
        let start = aligned(free.start);
        free.start = start + row;
        start
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u8; ALIGNMENT]);

/// Bytes that start a cache line.
#[derive(Clone, Default)]
pub(super) struct Memory(Vec<CacheLine>);

impl Memory {
    /// Writes an image whose first byte in memory is `start`. The memory grows to hold it.
    pub fn put(&mut self, image: &Image, start: u64) -> Result<usize> {
        let (layout, start) = (image.layout(), start as usize);
        let lines = (start + layout.length()).div_ceil(ALIGNMENT).max(self.0.len());
        ensure!(self.0.try_reserve(lines - self.0.len()).is_ok(), "there is no memory for the trace");
        self.0.resize(lines, CacheLine([0; ALIGNMENT]));
        for (y, row) in (0..).zip(image.rows()) {
            self.bytes_mut()[start..][layout.span(layout.whole(), y)].copy_from_slice(row);
        }
        Ok(start)
    }

    /// Puts a whole image after all the others, and returns where it starts.
    pub fn append(&mut self, image: &Image) -> Result<usize> {
        self.put(image, Shelves { length: self.bytes().len() as u64, ..Shelves::default() }.place(image))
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
