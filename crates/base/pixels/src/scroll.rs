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

    fn move_pixels(&mut self, Clip { src, dst }: Clip) {
        for step in 0..src.height {
            // Start at the leading edge, so that no row is overwritten before it is read.
            let row = if dst.y > src.y { src.height - 1 - step } else { step };
            let bytes_of =
                |rect: Rect| self.grid.cut(Rect { y: rect.y + row, height: 1, ..rect }, F::Packing::BYTES);
            if let (Ok((_, from)), Ok((_, to))) = (bytes_of(src), bytes_of(dst)) {
                self.bytes.copy_within(from, to.start);
            }
        }
    }
}
