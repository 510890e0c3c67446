/// A rectangle of pixels. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    #[inline]
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The part of a rectangle of `size`, with its top-left corner at `at`, that lies on a surface of
    /// the size `within`. It clips as `draw` does, and is empty if nothing lands.
    #[inline]
    pub fn clipped(at: (i32, i32), size: (u32, u32), within: (u32, u32)) -> Self {
        Clip::new(size, at, within).dst
    }
}

/// The part of a sprite that lands on a destination, in the coordinates of each.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    pub src: Rect,
    pub dst: Rect,
}

impl Clip {
    /// Clips a sprite whose top-left corner is at `at`. Both rectangles are empty if nothing lands.
    #[inline(always)]
    pub fn new(sprite: (u32, u32), at: (i32, i32), destination: (u32, u32)) -> Self {
        let (Some((src_x, dst_x, width)), Some((src_y, dst_y, height))) =
            (clip_axis(sprite.0, at.0, destination.0), clip_axis(sprite.1, at.1, destination.1))
        else {
            return Self::default();
        };
        Self { src: Rect::new(src_x, src_y, width, height), dst: Rect::new(dst_x, dst_y, width, height) }
    }
}

/// The start in the sprite, the start in the destination, and the length.
#[inline]
fn clip_axis(length: u32, at: i32, room: u32) -> Option<(u32, u32, u32)> {
    let (skipped, start) = (at.min(0).unsigned_abs(), at.max(0).unsigned_abs());
    let visible = length.checked_sub(skipped)?.min(room.checked_sub(start)?);
    (visible != 0).then_some((skipped, start, visible))
}
