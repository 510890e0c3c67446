//! One blit with its types erased, so that kernels, peers and the floor all take the same thing.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use blit_kernels::Rect;

/// Where a frame's rows lie in its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub width: u32,
    pub height: u32,
    pub pixel_bytes: usize,
    pub pitch: usize,
    pub bottom_up: bool,
}

impl Layout {
    pub fn tight((width, height): (u32, u32), pixel_bytes: usize) -> Self {
        Self { width, height, pixel_bytes, pitch: width as usize * pixel_bytes, bottom_up: false }
    }

    pub fn whole(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The bytes that the frame needs. Its last row has no padding.
    pub fn length(self) -> usize {
        if self.width == 0 || self.height == 0 {
            return 0;
        }
        (self.height as usize - 1) * self.pitch + self.width as usize * self.pixel_bytes
    }

    pub fn offset(self, x: u32, y: u32) -> usize {
        let row = if self.bottom_up { self.height - 1 - y } else { y };
        row as usize * self.pitch + x as usize * self.pixel_bytes
    }

    /// The bytes of row `y` of the frame that lie in the columns of `rect`.
    pub fn span(self, rect: Rect, y: u32) -> Range<usize> {
        let (start, length) = (self.offset(rect.x, y), rect.width as usize * self.pixel_bytes);
        if length == 0 { 0..0 } else { start..start + length }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame<'a> {
    pub bytes: &'a [u8],
    pub layout: Layout,
}

/// The data of the kernels that read the caller's tables.
#[derive(Clone, Debug)]
pub struct Tables {
    pub palette: Vec<u32>,
    pub clut: Vec<u16>,
}

#[derive(Clone, Debug)]
pub struct Params {
    pub amount: f32,
    pub key: u32,
    pub colour: u32,
    pub tables: Arc<Tables>,
}

impl Params {
    /// With a fixed key and colour, and tables that look random.
    pub fn new(amount: f32) -> Self {
        static TABLES: LazyLock<Arc<Tables>> = LazyLock::new(|| {
            let scatter =
                |index: u32| (index + 1).wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B);
            Arc::new(Tables {
                palette: (0..256).map(|index| scatter(index) >> 8).collect(),
                clut: (0..1 << 16).map(|index| (scatter(index) >> 16) as u16).collect(),
            })
        });
        Self { amount, key: 0xFF_7C1F, colour: 0x3C_8DE9, tables: TABLES.clone() }
    }

    pub fn level(&self) -> u8 {
        self.amount as u8
    }
}

/// Everything about a blit but the bytes that it writes. All its frames have one size.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// It has no bytes for a kernel with one frame in.
    pub src: Frame<'a>,
    /// `None` in place.
    pub dst: Option<Frame<'a>>,
    pub out: Layout,
    /// The rectangles to blend, one blit each. They do not overlap.
    pub regions: &'a [Rect],
    pub params: &'a Params,
}

/// A call with its set-up done. It takes the output's bytes.
pub type Bound<'a> = Box<dyn FnMut(&mut [u8]) -> Result<()> + 'a>;
