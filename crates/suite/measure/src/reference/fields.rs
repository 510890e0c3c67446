//! The reference's own description of each format.

use blit_pixels::PixelFormat;

/// A run of bits in a pixel's value. It may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    shift: u32,
    pub bits: u32,
    pub max: u32,
}

impl Field {
    const fn new((shift, bits): (u32, u32)) -> Self {
        Self { shift, bits, max: (1 << bits) - 1 }
    }

    #[inline(always)]
    pub fn get(self, pixel: u32) -> u32 {
        pixel >> self.shift & self.max
    }

    #[inline(always)]
    pub fn put(self, value: u32) -> u32 {
        assert!(value <= self.max, "a channel must fit its bits");
        value << self.shift
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fields {
    pub bytes: usize,
    is_big_endian: bool,
    /// Red, green and blue. An index counts as one red channel.
    pub colours: [Field; 3],
    /// Alpha, or the spare bits.
    pub top: Field,
    pub has_alpha: bool,
    pub is_premultiplied: bool,
    pub is_index: bool,
}

impl Fields {
    pub fn of(format: PixelFormat) -> Self {
        use PixelFormat::*;
        const NONE: (u32, u32) = (0, 0);
        let (bytes, [red, green, blue, top]) = match format {
            Rgb565 | Rgb565Be => (2, [(11, 5), (5, 6), (0, 5), NONE]),
            Bgr565 | Bgr565Be => (2, [(0, 5), (5, 6), (11, 5), NONE]),
            Rgb555 | Argb1555 => (2, [(10, 5), (5, 5), (0, 5), (15, 1)]),
            Bgr555 => (2, [(0, 5), (5, 5), (10, 5), (15, 1)]),
            Argb4444 => (2, [(8, 4), (4, 4), (0, 4), (12, 4)]),
            Rgb888 => (3, [(16, 8), (8, 8), (0, 8), NONE]),
            Bgr888 => (3, [(0, 8), (8, 8), (16, 8), NONE]),
            Xrgb8888 | Argb8888 | Argb8888Premul => (4, [(16, 8), (8, 8), (0, 8), (24, 8)]),
            Xbgr8888 | Abgr8888 | Abgr8888Premul => (4, [(0, 8), (8, 8), (16, 8), (24, 8)]),
            Rgba8888 => (4, [(24, 8), (16, 8), (8, 8), (0, 8)]),
            Bgra8888 => (4, [(8, 8), (16, 8), (24, 8), (0, 8)]),
            A8 => (1, [NONE, NONE, NONE, (0, 8)]),
            Index8 => (1, [(0, 8), NONE, NONE, NONE]),
            _ => unreachable!("the reference has no row for {format}"),
        };
        let is_premultiplied = matches!(format, Argb8888Premul | Abgr8888Premul);
        Self {
            bytes,
            is_big_endian: matches!(format, Rgb565Be | Bgr565Be),
            colours: [red, green, blue].map(Field::new),
            top: Field::new(top),
            has_alpha: is_premultiplied
                || matches!(format, Argb8888 | Abgr8888 | Rgba8888 | Bgra8888 | Argb4444 | Argb1555 | A8),
            is_premultiplied,
            is_index: format == Index8,
        }
    }

    /// The value of the pixel that starts `bytes`.
    #[inline(always)]
    pub fn read(&self, bytes: &[u8]) -> u32 {
        match *bytes.get(..self.bytes).unwrap_or_default() {
            [only] => only.into(),
            [high, low] if self.is_big_endian => u16::from_be_bytes([high, low]).into(),
            [low, high] => u16::from_le_bytes([low, high]).into(),
            [low, middle, high] => u32::from_le_bytes([low, middle, high, 0]),
            [low, second, third, high] => u32::from_le_bytes([low, second, third, high]),
            _ => 0,
        }
    }

    /// The values of the pixels that start `bytes`, for as many as `pixels` takes.
    pub fn read_run(&self, bytes: &[u8], pixels: &mut [u32]) {
        match self.bytes {
            1 => self.read_each::<1>(bytes, pixels),
            2 => self.read_each::<2>(bytes, pixels),
            3 => self.read_each::<3>(bytes, pixels),
            _ => self.read_each::<4>(bytes, pixels),
        }
    }

    fn read_each<const BYTES: usize>(&self, bytes: &[u8], pixels: &mut [u32]) {
        for (pixel, bytes) in pixels.iter_mut().zip(bytes.as_chunks::<BYTES>().0) {
            *pixel = Self { bytes: BYTES, ..*self }.read(bytes);
        }
    }

    /// Writes as many pixels as `bytes` takes.
    pub fn write_run(&self, pixels: &[u32], bytes: &mut [u8]) {
        match self.bytes {
            1 => self.write_each::<1>(pixels, bytes),
            2 => self.write_each::<2>(pixels, bytes),
            3 => self.write_each::<3>(pixels, bytes),
            _ => self.write_each::<4>(pixels, bytes),
        }
    }

    fn write_each<const BYTES: usize>(&self, pixels: &[u32], bytes: &mut [u8]) {
        for (&pixel, bytes) in pixels.iter().zip(bytes.as_chunks_mut::<BYTES>().0) {
            Self { bytes: BYTES, ..*self }.write(pixel, bytes);
        }
    }

    #[inline(always)]
    pub fn write(&self, pixel: u32, bytes: &mut [u8]) {
        let [low, second, third, high] = pixel.to_le_bytes();
        if self.bytes == 4 {
            bytes[..4].copy_from_slice(&[low, second, third, high]);
        } else if self.bytes == 2 {
            bytes[..2].copy_from_slice(&if self.is_big_endian { [second, low] } else { [low, second] });
        } else if self.bytes == 3 {
            bytes[..3].copy_from_slice(&[low, second, third]);
        } else {
            bytes[0] = low;
        }
    }

    /// The colour bits that `channel` gives for red, green and blue, numbered from 0.
    #[inline(always)]
    pub fn compose(&self, channel: impl Fn(usize, Field) -> u32) -> u32 {
        // With one call of `channel`, the compiler inlines it.
        let mut pixel = 0;
        for index in 0..3 {
            pixel |= self.colours[index].put(channel(index, self.colours[index]));
        }
        pixel
    }

    #[inline(always)]
    pub fn same_colour(&self, first: u32, second: u32) -> bool {
        self.compose(|_, field| field.get(first ^ second)) == 0
    }

    /// The largest difference between two pixels in any channel. Spare bits are no channel.
    pub fn distance(&self, first: u32, second: u32) -> u32 {
        let apart = |field: Field| field.get(first).abs_diff(field.get(second));
        let of_alpha = match self.top.max {
            _ if !self.has_alpha => 0,
            // One step is the whole range, so no tolerance covers it.
            1 => apart(self.top) * u32::MAX,
            _ => apart(self.top),
        };
        self.colours.into_iter().map(apart).fold(of_alpha, u32::max)
    }

    /// The name of each field in which two pixels differ, with the steps by which the second is above the first.
    pub fn differences(&self, first: u32, second: u32) -> impl Iterator<Item = (&'static str, i64)> {
        let names = [
            if self.is_index { "the index" } else { "red" },
            "green",
            "blue",
            if self.has_alpha { "alpha" } else { "the spare bits" },
        ];
        let steps = self
            .colours
            .into_iter()
            .chain([self.top])
            .map(move |field| i64::from(field.get(second)) - i64::from(field.get(first)));
        names.into_iter().zip(steps).filter(|&(_, steps)| steps != 0)
    }

    /// The most values that a colour channel takes.
    pub fn colour_values(&self) -> u32 {
        self.colours.iter().map(|field| field.max + 1).max().unwrap_or(1)
    }
}
