//! Moving pixels within one surface.

use crate::packing::Packing;
use crate::{Clip, Error, Format, Rect, SurfaceMut};

impl<F: Format> SurfaceMut<'_, F> {
    /// Moves every pixel right by `dx` and down by `dy`. The uncovered edge keeps its pixels.
    pub fn scroll(&mut self, dx: i32, dy: i32) {
        self.move_pixels(Clip::new(self.size(), (dx, dy), self.size()));
    }

    /// Copies a rectangle to another position, clipped. The two may overlap.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if `from` reaches outside the surface.
    pub fn copy_within(&mut self, from: Rect, to: (i32, i32)) -> Result<(), Error> {
        self.sub(from)?;
        let mut clip = Clip::new((from.width, from.height), to, self.size());
        clip.src.x += from.x;
        clip.src.y += from.y;
        self.move_pixels(clip);
        Ok(())
    }

    fn move_pixels(&mut self, clip: Clip) {
        let (grid, length) = (self.grid, clip.src.width as usize * F::Packing::BYTES);
        for (from, to) in clip.rows_in_safe_order() {
            let [from, to] = [from, to].map(|row| grid.start_of(row, F::Packing::BYTES));
            self.bytes.copy_within(from..from + length, to);
        }
    }
}

impl Clip {
    /// Each row of the source, with the row that it goes to in the same surface. They start at the leading edge, so that no
    /// row is overwritten before it is read.
    #[inline]
    pub fn rows_in_safe_order(self) -> impl Iterator<Item = (Rect, Rect)> {
        let Self { src, dst } = self;
        (0..if src.width == 0 { 0 } else { src.height }).map(move |step| {
            let row = if dst.y > src.y { src.height - 1 - step } else { step };
            (Rect { y: src.y + row, height: 1, ..src }, Rect { y: dst.y + row, height: 1, ..dst })
        })
    }
}
