//! The one way to stage a source that no loop can read where it lies.
//!
//! ```text
//! for each tile that fits a buffer on the stack:
//!     unpack it, if it is packed coverage
//!     run the caller's passes, each from one buffer to the other or in place
//!     mirror and rotate it, and then zoom it
//!     draw it with an ordinary loop
//! ```
//!
//! Zooming comes last, so that the passes have the fewest pixels. If the draw is a plain copy, the last step that moves
//! pixels writes the output itself.

use core::cell::{Cell, UnsafeCell};
use core::mem::MaybeUninit;

use blit_pixels::{Error, Rect};

use super::bits::MARGIN;
use super::enlarge::Zoom;
use super::geometry::Geometry;
use super::moves::{Move, mirror};
use super::picture::Picture;
use crate::arch::BUILD_HAS_VECTORS;
use crate::backends::Backend;
use crate::op::plane::Alphas;
use crate::op::plane::Plane;
use crate::rows::copy::copy_plane;
use crate::rows::layout::{CacheAligned, Rows};

/// A microcontroller has little stack to spare.
const BUFFER_BYTES: usize = if BUILD_HAS_VECTORS {
    8192
} else if cfg!(feature = "small-tiles") {
    256
} else {
    512
};
/// A tile that is rotated has at least so many rows, in which a transposition has whole blocks.
const ROTATED_ROWS: usize = if BUILD_HAS_VECTORS { 16 } else { 8 };

/// What the tiles of a blit must have room for.
#[derive(Clone, Copy)]
pub struct Staging {
    /// The widest pixel that a pass writes, or 0 if there is no pass.
    pub pixel_bytes: usize,
    /// Whether each tile ends in a [copy](crate::blit::Tile::copy).
    pub is_copy: bool,
}

/// Unpacking may write a margin on each side of its rows.
#[repr(C)]
struct Buffer {
    bytes: UnsafeCell<MaybeUninit<[u8; BUFFER_BYTES + 2 * MARGIN]>>,
    /// So many bytes are initialised. A kernel may read its output before it writes that.
    initialised: Cell<usize>,
}

impl Buffer {
    #[inline(always)]
    fn plane(&self, (width, height): (usize, usize), pixel_bytes: usize) -> Plane {
        assert!(width * pixel_bytes * height <= BUFFER_BYTES, "a tile must fit its buffer");
        Plane { top: self.bytes.get().cast(), stride: (width * pixel_bytes) as isize }
    }
}

/// One tile of a blit.
///
/// Invariant: `src` and any `alphas` are readable for `size`. The geometry makes the size of `rows` of that, after
/// `skipped` columns and rows. Nothing reads the first buffer, and `src` is writable if `is_staged`.
pub(crate) struct TileRows<'a> {
    rows: Rows<'a>,
    size: (usize, usize),
    alphas: Option<Plane>,
    buffers: [&'a Buffer; 2],
    is_staged: bool,
    geometry: &'a Geometry,
    skipped: (usize, usize),
}

type Visit<'v> = &'v dyn Fn(&mut TileRows<'_>) -> Result<(), Error>;
type Pass<'p> = &'p dyn Fn(&Rows<'_>) -> Result<(), Error>;

/// A core with no divide instruction skips the usual division, by 1.
#[inline(always)]
fn divided(value: usize, divisor: usize) -> usize {
    if divisor <= 1 { value } else { value / divisor }
}

impl Picture<'_> {
    /// The size of a tile before it is zoomed, for a blit that has so many such pixels.
    #[inline(always)]
    fn tile_size(&self, staging: Staging, (width, height): (usize, usize)) -> (usize, usize) {
        let (geometry, zoom) = (&self.geometry, self.geometry.zoom as usize);
        let turns = geometry.transposes() || geometry.reverses_columns();
        if staging.is_copy && staging.pixel_bytes == 0 && self.bits.is_none() && !(turns && zoom > 1) {
            return (width, height);
        }
        let pixel_bytes = staging.pixel_bytes.max(self.pixel_bytes).max(1).next_power_of_two();
        let pixels =
            divided(BUFFER_BYTES >> pixel_bytes.trailing_zeros(), if staging.is_copy { 1 } else { zoom });
        if geometry.transposes() {
            let width = width.min((pixels / ROTATED_ROWS).max(1)).min(BUFFER_BYTES / (2 * MARGIN));
            let margin = if self.bits.is_some() { MARGIN } else { 0 };
            let height = divided(pixels, width).min(divided(BUFFER_BYTES, width) - margin);
            return (width, if height > ROTATED_ROWS { height - height % 8 } else { height });
        }
        let width = width.min(pixels).min(BUFFER_BYTES - self.bits.map_or(0, |_| MARGIN));
        let stride = self.bits.map_or(width, |(bits, _)| bits.stride_for((width, 1), BUFFER_BYTES));
        (
            width,
            if height <= pixels && stride * height <= pixels {
                height
            } else {
                divided(pixels, stride).max(1)
            },
        )
    }
}

impl Rows<'_> {
    /// Calls `visit` on each tile of a picture that is placed on these rows. The backend must be available.
    #[inline(never)]
    pub(crate) fn in_tiles(
        &self,
        picture: &Picture<'_>,
        staging: Staging,
        backend: Option<Backend>,
        visit: Visit<'_>,
    ) -> Result<(), Error> {
        self.assert_shows(picture);
        let mut room = [const { MaybeUninit::<CacheAligned<Buffer>>::uninit() }; 2];
        // Only the count is set, since a compiler may clear a whole buffer that is written as one value.
        let buffers = room.each_mut().map(|buffer| {
            // SAFETY: the count is the only field that must be initialised.
            unsafe {
                (&raw mut (*buffer.as_mut_ptr()).0.initialised).write(Cell::new(0));
                &buffer.assume_init_ref().0
            }
        });
        let (geometry, zoom) = (&picture.geometry, picture.geometry.zoom as usize);
        let shown = (picture.shown.x as usize, picture.shown.y as usize);
        // An empty blit still makes one call, which reports a bad amount or backend.
        let unzoomed = if self.height == 0 { Rect::default() } else { picture.unzoomed() };
        let first = (unzoomed.x as usize, unzoomed.y as usize);
        let end = (first.0 + unzoomed.width as usize, first.1 + unzoomed.height as usize);
        let (tile_width, tile_height) = picture.tile_size(staging, (end.0 - first.0, end.1 - first.1));
        let (mut x, mut y) = first;
        loop {
            let (width, height) = (tile_width.min(end.0 - x), tile_height.min(end.1 - y));
            let rect = Rect::new(x as u32, y as u32, width as u32, height as u32);
            let source = geometry.source_of(rect, picture.size);
            let (left, top) = ((x * zoom).max(shown.0), (y * zoom).max(shown.1));
            let right = ((x + width) * zoom).clamp(left, shown.0 + self.width);
            let bottom = ((y + height) * zoom).clamp(top, shown.1 + self.height);
            let (src, alphas) = picture.planes_at(source);
            let rows = self.tile((left - shown.0, top - shown.1), (right - left, bottom - top), src);
            let mut tile = TileRows {
                rows: Rows { src_bytes: picture.pixel_bytes, ..rows },
                size: (source.width as usize, source.height as usize),
                alphas,
                buffers,
                is_staged: false,
                geometry,
                skipped: if width == 0 { (0, 0) } else { (left - x * zoom, top - y * zoom) },
            };
            if let Some((bits, unpack)) = picture.bits {
                // SAFETY: nothing else refers to the buffer yet.
                let stage = unsafe { &mut *buffers[0].bytes.get().cast::<[_; BUFFER_BYTES + 2 * MARGIN]>() };
                tile.staged(unpack(bits, source, stage, backend), 1);
            }
            visit(&mut tile)?;
            (x, y) = if x + width == end.0 { (first.0, y + height) } else { (x + width, y) };
            if y == end.1 {
                return Ok(());
            }
        }
    }
}

impl<'a> TileRows<'a> {
    /// The first buffer has become the source.
    #[inline(always)]
    fn staged(&mut self, src: Plane, src_bytes: usize) {
        (self.rows.src, self.rows.src_bytes, self.is_staged) = (src, src_bytes, true);
        self.buffers.reverse();
    }

    #[inline(never)]
    fn initialised_plane(&self, pixel_bytes: usize) -> Plane {
        let (buffer, length) = (self.buffers[0], self.size.0 * pixel_bytes * self.size.1);
        let (plane, done) = (buffer.plane(self.size, pixel_bytes), buffer.initialised.get());
        if done < length {
            // SAFETY: the plane has that length, and nothing reads this buffer.
            unsafe { plane.top.add(done).write_bytes(0, length - done) };
            buffer.initialised.set(length);
        }
        plane
    }

    /// Each plane must have the tile's size. `out` must be writable, and be `dst` or overlap neither.
    #[inline(always)]
    fn run(
        &self,
        (src, src_bytes): (Plane, usize),
        [dst, out]: [Plane; 2],
        dst_bytes: usize,
        pass: Pass<'_>,
    ) -> Result<(), Error> {
        let (width, height) = self.size;
        pass(&Rows { src, src_bytes, dst, out, dst_bytes, width, height, probe: None, ..self.rows })
    }

    /// Runs a pass that reads the source, and writes a new one with pixels of this size.
    #[inline(never)]
    pub fn convert(&mut self, pixel_bytes: usize, pass: Pass<'_>) -> Result<(), Error> {
        assert!(!core::ptr::eq(self.buffers[0], self.buffers[1]), "a conversion needs both buffers");
        let (old, out) = ((self.rows.src, self.rows.src_bytes), self.initialised_plane(pixel_bytes));
        self.staged(out, pixel_bytes);
        self.run(old, [out; 2], pixel_bytes, pass)
    }

    /// Runs a pass that has the source as its destination. Its own source must have the tile's size.
    #[inline(never)]
    fn change(&mut self, src: (Plane, usize), pass: Pass<'_>) -> Result<(), Error> {
        let Rows { src: old, src_bytes: pixel_bytes, .. } = self.rows;
        if !self.is_staged {
            self.staged(self.initialised_plane(pixel_bytes), pixel_bytes);
        }
        self.run(src, [old, self.rows.src], pixel_bytes, pass)
    }

    /// Runs a fade on the source.
    #[inline(always)]
    pub fn fade(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        self.change((Plane::ABSENT, 0), pass)
    }

    /// Blends the picture's alphas into the source. The tile then has none.
    #[inline(always)]
    pub fn merge_alphas(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        self.alphas.take().map_or(Ok(()), |alphas| self.change((alphas, 1), pass))
    }

    /// Blends the destination into the source, which must be [oriented](Self::orient).
    #[inline(always)]
    pub fn merge_destination(&mut self, pass: Pass<'_>) -> Result<(), Error> {
        let Rows { dst, dst_bytes, .. } = *self.rows().0;
        self.change((dst, dst_bytes), pass)
    }

    /// The source must be [oriented](Self::orient).
    #[inline(always)]
    pub fn rows(&self) -> (&Rows<'a>, Option<Alphas<'a>>) {
        assert!(self.geometry.is_plain(), "a tile is drawn when it is oriented");
        // SAFETY: with a plain geometry, the alphas have the size of the rows.
        (&self.rows, self.alphas.map(|plane| unsafe { Alphas::of_plane(plane, self.rows.planes().0) }))
    }

    /// Mirrors and rotates the source, into `out` if that is given. Returns whether it wrote anything.
    #[inline(never)]
    fn turn(&mut self, out: Option<Plane>, backend: Option<Backend>) -> bool {
        let (geometry, pixel_bytes) = (self.geometry, self.rows.src_bytes);
        if geometry.reverses_rows() {
            self.rows.src = self.rows.src.flipped(self.size.1);
        }
        let transpose = geometry.transpose.filter(|_| geometry.transposes());
        if transpose.is_none() && !geometry.reverses_columns() {
            return false;
        }
        let (width, height) = if transpose.is_some() { (self.size.1, self.size.0) } else { self.size };
        let to = out.unwrap_or_else(|| self.buffers[0].plane((width, height), pixel_bytes));
        let work = Move { from: self.rows.src, to, pixel_bytes, width, height };
        // SAFETY: by the invariant, and `to` has the size of the result.
        unsafe {
            match transpose {
                Some(run) if geometry.reverses_columns() => {
                    run(&Move { to: to.flipped(height), ..work }, backend)
                }
                Some(run) => run(&work, backend),
                None => mirror(&work, backend),
            }
        }
        self.size = (width, height);
        self.staged(to, pixel_bytes);
        true
    }

    /// Mirrors, rotates and zooms the source, and calls `draw` on the parts of the result. A zoomed row stands for all
    /// its copies, by a stride of 0. The backend must be available.
    #[inline(always)]
    pub fn orient(&mut self, backend: Option<Backend>, draw: Visit<'_>) -> Result<(), Error> {
        if self.geometry.is_plain() { draw(self) } else { self.orient_moved(backend, draw) }
    }

    #[inline(never)]
    fn orient_moved(&mut self, backend: Option<Backend>, draw: Visit<'_>) -> Result<(), Error> {
        let (geometry, &Rows { width, height, src_bytes: pixel_bytes, .. }) = (self.geometry, &self.rows);
        self.turn(None, backend);
        (self.geometry, self.alphas) = (&Geometry::PLAIN, None);
        let Some(enlarge) = geometry.enlarge.filter(|_| geometry.zoom > 1 && height > 0) else {
            return draw(self);
        };
        let (zoom, wide) = (geometry.zoom as usize, self.buffers[0].plane((width, self.size.1), pixel_bytes));
        let work = Move { from: self.rows.src, to: wide, pixel_bytes, width, height: self.size.1 };
        // SAFETY: by the invariant, and the buffer has the size of the result.
        unsafe { enlarge(&work, &Zoom { across: zoom, down: 1, skipped: (self.skipped.0, 0) }, backend) };
        let (most_rows, free) = (divided(BUFFER_BYTES, width * pixel_bytes), self.buffers[1]);
        let (mut y, mut row, mut copies) = (0, 0, zoom - self.skipped.1);
        while y < height {
            let size = (width, copies.min(most_rows).min(height - y));
            let rows = self.rows.tile((0, y), size, Plane::of_row(wide.at(0, row)));
            // The zoomed rows stay in their buffer, so a part has only the other.
            draw(&mut TileRows {
                rows,
                size,
                buffers: [free; 2],
                is_staged: false,
                skipped: (0, 0),
                ..*self
            })?;
            y += size.1;
            (row, copies) = if copies == size.1 { (row + 1, zoom) } else { (row, copies - size.1) };
        }
        Ok(())
    }

    /// Mirrors, rotates and zooms the source into the output. The backend must be available.
    #[inline(never)]
    pub fn copy(&mut self, backend: Option<Backend>) {
        let (geometry, &Rows { out: to, dst_bytes: pixel_bytes, width, height, .. }) =
            (self.geometry, &self.rows);
        assert!(self.rows.src_bytes == pixel_bytes, "a copy needs pixels of one size");
        let enlarge = geometry.enlarge.filter(|_| geometry.zoom > 1);
        let is_written = self.turn(enlarge.is_none().then_some(to), backend);
        let (from, zoom) = (self.rows.src, geometry.zoom as usize);
        // SAFETY: by the invariant, and the output overlaps no source.
        unsafe {
            match enlarge {
                Some(run) => {
                    let zoom = Zoom { across: zoom, down: zoom, skipped: self.skipped };
                    run(&Move { from, to, pixel_bytes, width, height }, &zoom, backend);
                }
                None if is_written => {}
                None => copy_plane(from, to, pixel_bytes, (width, height)),
            }
        }
        (self.geometry, self.size, self.alphas) = (&Geometry::PLAIN, (0, 0), None);
        (self.rows.width, self.rows.height) = (0, 0);
    }
}
