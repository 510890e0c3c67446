//! One blit with its types erased, so that kernels, peers and the floor all take the same thing.

use alloc::borrow::Cow;
use core::ops::Range;

use anyhow::Result;
use blit_lanes::rows::Probe;
use blit_pixels::Rect;

use crate::Picture;
use crate::prelude::*;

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

#[derive(Clone, Debug)]
pub struct Params {
    pub amount: f32,
    pub key: u32,
    pub colour: u32,
    /// Red, green and blue, for the variants that modulate and recolour.
    pub modulate: [u8; 3],
    pub recolour: [u8; 3],
    pub strength: u8,
    /// Red, green and blue, for a paint whose source is coverage or one colour.
    pub paint_colour: [u8; 3],
    /// How far `scroll` moves the pixels, right and down.
    pub distance: (i32, i32),
    /// As `argb8888`.
    pub palette: Cow<'static, [u32]>,
    /// Empty for every kernel but the one that reads it.
    pub clut: Cow<'static, [u16]>,
}

impl Params {
    /// With a fixed key and colour, and a palette that looks random.
    pub fn new(amount: f32) -> Self {
        static PALETTE: [u32; 256] = {
            let mut palette = [0; 256];
            let mut index = 0;
            while index < palette.len() {
                palette[index] = Params::scattered(index) >> 8 | 0xFF00_0000;
                index += 1;
            }
            palette
        };
        Self {
            amount,
            key: 0xFF_7C1F,
            colour: 0x3C_8DE9,
            modulate: [250, 180, 90],
            recolour: [255, 240, 200],
            strength: 102,
            paint_colour: [255; 3],
            distance: (0, 0),
            palette: Cow::Borrowed(&PALETTE),
            clut: Cow::Borrowed(&[]),
        }
    }

    /// An entry for a table that should look random.
    pub const fn scattered(index: usize) -> u32 {
        (index as u32 + 1).wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B)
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
    /// The source as [`repack::planes`](crate::repack::planes) gives it.
    pub planes: [Frame<'a>; 2],
    /// For a trace's blit that rotates or zooms, the columns and rows that are cut off the top left of its result. The
    /// planes then hold the source that shows, as it lies, and `src` has a source pixel for each pixel of the output.
    pub cut_off: Option<(u32, u32)>,
    /// `None` in place.
    pub dst: Option<Frame<'a>>,
    pub out: Layout,
    /// The rectangles to blend, one blit each. They do not overlap.
    pub regions: &'a [Rect],
    pub params: &'a Params,
    /// If it always streams, the call takes the paths of the largest blits: stores past the caches, and a prepared
    /// sprite's runs.
    pub probe: Option<&'a Probe>,
    /// Whether the call must do nothing but blend. Otherwise it may check the code that it calls.
    pub is_timed: bool,
}

impl<'a> Call<'a> {
    pub fn in_place(src: Frame<'a>, out: Layout, regions: &'a [Rect], params: &'a Params) -> Self {
        Self {
            src,
            planes: Default::default(),
            cut_off: None,
            dst: None,
            out,
            regions,
            params,
            probe: None,
            is_timed: false,
        }
    }

    pub fn is_as_if_huge(&self) -> bool {
        self.probe.is_some_and(|probe| probe.always_streams)
    }

    #[must_use]
    pub fn with_planes(self, planes: &'a [Picture; 2]) -> Self {
        Self { planes: planes.each_ref().map(Picture::frame), ..self }
    }

    /// Every buffer that the code may read and must not write.
    pub fn inputs(&self) -> [&'a [u8]; 4] {
        [self.src, self.planes[0], self.planes[1], self.dst.unwrap_or_default()].map(|frame| frame.bytes)
    }

    /// The same call on copies of its [`inputs`](Self::inputs).
    #[must_use]
    pub fn with_inputs(self, [src, first, second, dst]: [&'a [u8]; 4]) -> Self {
        let moved = |frame: Frame<'a>, bytes: &'a [u8]| Frame { bytes, ..frame };
        let planes = [moved(self.planes[0], first), moved(self.planes[1], second)];
        Self { src: moved(self.src, src), planes, dst: self.dst.map(|frame| moved(frame, dst)), ..self }
    }
}

/// A call with its set-up done. It takes the output's bytes.
pub type Bound<'a> = Box<dyn FnMut(&mut [u8]) -> Result<()> + 'a>;
