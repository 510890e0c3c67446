//! Seeded frames and shapes, biased to where kernels go wrong.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use twox_hash::XxHash3_64;

use crate::picture::tamed;
use crate::reference::{Field, Fields};
use crate::{Job, Layout, Params, Picture, PixelFormat, Rect};

/// The inputs of one checked blit.
pub struct Scene {
    pub src: Picture,
    pub dst: Picture,
    pub region: Rect,
    pub params: Params,
}

/// It takes only raw words from the generator, so accuracy digests outlive changes to `rand`'s samplers.
pub struct Random<'a> {
    job: &'a Job,
    generator: Xoshiro256PlusPlus,
    /// Whether to keep to what peers accept: tight, top-down frames of valid pixels, in widths that
    /// are multiples of 4. SDL 3.4 blends only blue in the rest of a row of `xrgb8888`.
    pub is_tame: bool,
    /// Whether to keep every row aligned for its pixels.
    pub is_aligned: bool,
}

impl<'a> Random<'a> {
    pub fn new(job: &'a Job, seed: u64, is_tame: bool) -> Self {
        let generator =
            Xoshiro256PlusPlus::seed_from_u64(XxHash3_64::oneshot_with_seed(seed, job.id().as_bytes()));
        Self { job, generator, is_tame, is_aligned: false }
    }

    #[inline(always)]
    pub fn below(&mut self, limit: u32) -> u32 {
        self.generator.next_u32() % limit
    }

    /// Half of all channels are at or next to an end of their range.
    #[inline(always)]
    fn pixel(&mut self, fields: &Fields) -> u32 {
        let bits = self.generator.next_u64();
        let channel = |index: usize, field: Field| {
            let choices =
                [0, field.max.min(1), field.max.saturating_sub(1), field.max, field.get(bits as u32)];
            choices[(bits >> (32 + 3 * index) & 7).min(4) as usize]
        };
        fields.compose(channel) | fields.top.put(channel(3, fields.top))
    }

    /// Runs of keyed, nearly keyed, clear and solid pixels reach the paths that sprites take.
    fn picture(&mut self, layout: Layout, fields: &Fields, key: u32) -> Picture {
        let (top, key) = (fields.top.put(fields.top.max), fields.compose(|_, field| field.get(key)));
        let (mut left, mut kind, uses_key) = (0, 0, self.job.uses_key());
        Picture::from_fn(layout, fields, |_, _| {
            if left == 0 {
                let longest = [1, 1, 8, 70][self.below(4) as usize];
                (left, kind) = (1 + self.below(longest), self.below(8));
            }
            left -= 1;
            let free = self.pixel(fields);
            let pixel = match kind {
                0 | 1 if uses_key => key | free & top,
                2 if uses_key => key ^ 1 << self.below(8 * fields.bytes as u32),
                0 | 1 => free & !top,
                3 | 4 => free | top,
                _ => free,
            };
            if self.is_tame { tamed(fields, pixel) } else { pixel }
        })
    }

    pub fn layout(&mut self, size: (u32, u32), pixel_bytes: usize, is_padded: bool) -> Layout {
        let tight = Layout::tight(size, pixel_bytes);
        if self.is_tame {
            return tight;
        }
        let padding = if is_padded { self.below(20) as usize } else { 0 };
        let pitch = tight.pitch + if self.is_aligned { padding * pixel_bytes } else { padding };
        Layout { pitch, bottom_up: is_padded && self.below(4) == 0, ..tight }
    }

    fn params(&mut self) -> Params {
        let (amount, levels) = (self.job.kernel.amount, self.job.kernel.checked_levels());
        let level = match self.below(8) {
            0 => amount.min,
            1 => amount.max,
            _ => levels[self.below(levels.len() as u32) as usize],
        };
        let mut params = self.job.params_at(level);
        if amount.is_fraction && self.below(2) == 0 {
            params.amount = self.below(1 << 24) as f32 / (1 << 24) as f32;
        }
        params
    }

    pub fn scene(&mut self, size: (u32, u32), is_padded: bool, mut params: Params) -> Scene {
        let job = self.job;
        let (source, format) = (Fields::of(job.source.unwrap_or(job.format)), Fields::of(job.format));
        (params.key, params.colour) = (self.pixel(&source), self.pixel(&format));
        if self.is_tame {
            params.colour = tamed(&format, params.colour);
        }
        // Only these variants take words for their effects, so the digests of the others stay as they are.
        if job.variant.is_modulated || job.variant.is_recoloured {
            let wide = Fields::of(PixelFormat::Argb8888);
            let ([modulate @ .., _], [recolour @ .., strength]) =
                (self.pixel(&wide).to_le_bytes(), self.pixel(&wide).to_le_bytes());
            (params.modulate, params.recolour, params.strength) = (modulate, recolour, strength);
        }
        let layouts = self.layouts(size, is_padded);
        self.scene_on(layouts, params)
    }

    /// Of the source and of the destination.
    pub fn layouts(&mut self, size: (u32, u32), is_padded: bool) -> [Layout; 2] {
        [self.job.source_bytes(), self.job.format.bytes()].map(|bytes| self.layout(size, bytes, is_padded))
    }

    /// It keeps the key and the colour of `params`.
    pub fn scene_on(&mut self, [src, dst]: [Layout; 2], params: Params) -> Scene {
        let job = self.job;
        let (source, format) = (Fields::of(job.source.unwrap_or(job.format)), Fields::of(job.format));
        let (src, dst) = (self.picture(src, &source, params.key), self.picture(dst, &format, params.key));
        Scene { src, region: dst.layout.whole(), dst, params }
    }

    /// A rectangle of this width that is the whole frame, with or without padding, or a part of it.
    pub fn small_scene(&mut self, width: u32) -> Scene {
        // Narrow rows are gathered in batches, so they need more of them. A microcontroller has room for fewer.
        let pixels = if cfg!(target_os = "none") { 40 } else { 300 };
        let height = match self.below(32) {
            0 => 0,
            _ if width < 64 => 1 + self.below(4 + pixels / (width + 1)),
            _ => 1 + self.below(5),
        };
        let (width, height) =
            if self.is_tame { (width.max(1).next_multiple_of(4), height.max(1)) } else { (width, height) };
        let (kind, params) = (self.below(4), self.params());
        let [left, top, right, bottom] = [0; 4].map(|_| if kind == 0 { self.below(6) } else { 0 });
        let right = if self.is_tame { (left + right).next_multiple_of(4) - left } else { right };
        let scene = self.scene((left + width + right, top + height + bottom), kind != 1, params);
        Scene { region: Rect::new(left, top, width, height), ..scene }
    }

    pub fn full_frame(&mut self) -> Scene {
        self.scene((640, 480), false, self.job.timed_params())
    }
}
