//! Each kernel's result, to the bit.

use super::{Field, Fields, Input};
use crate::{Operation, Params, PixelFormat, Variant};

pub(super) const SHADE_PERCENT: [u32; 32] = [
    0, 3, 6, 9, 13, 17, 21, 24, 27, 31, 34, 37, 41, 44, 47, 49, 51, 53, 56, 59, 63, 66, 69, 73, 76, 79, 83,
    87, 91, 94, 97, 100,
];

impl Input<'_> {
    #[inline(always)]
    pub(super) fn level(&self) -> u32 {
        self.params.amount as u32
    }

    #[inline(always)]
    fn threshold(&self) -> u32 {
        [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]][self.y as usize % 4]
            [self.x as usize % 4]
    }

    /// A blend of `(s, d, max)`. A top byte is a fourth channel, and a single spare bit becomes 0.
    #[inline(always)]
    fn blend(&self, channel: impl Fn(u32, u32, u32) -> u32) -> u32 {
        let of = |field: Field| channel(field.get(self.s), field.get(self.d), field.max);
        let top = self.format.top;
        self.format.compose(|_, field| of(field)) | if top.bits == 8 { top.put(of(top)) } else { 0 }
    }

    /// A change to the destination's colours, given `(channel number, d, field)`. Spare bits stay.
    #[inline(always)]
    pub(super) fn recolour(&self, channel: impl Fn(usize, u32, Field) -> u32) -> u32 {
        let top = self.format.top;
        self.format.compose(|index, field| channel(index, field.get(self.d), field))
            | top.put(top.get(self.d))
    }

    #[inline(always)]
    pub(super) fn source_alpha(&self) -> u32 {
        self.source.top.get(self.s)
    }

    /// The source's alpha under the opacity.
    #[inline(always)]
    pub(super) fn faint_alpha(&self) -> u32 {
        (self.source_alpha() * self.level() + 127) / 255
    }

    #[inline(always)]
    pub(super) fn source_channel(&self, index: usize) -> u32 {
        self.source.colours[index].get(self.s)
    }
}

#[inline(always)]
pub(super) fn weighted(s: u32, d: u32, alpha: u32) -> u32 {
    (s * alpha + d * (255 - alpha) + 127) / 255
}

#[inline(always)]
pub(crate) fn scaled(channel: u32, alpha: u32) -> u32 {
    (channel * alpha + 127) / 255
}

#[inline(always)]
pub(super) fn unscaled(channel: u32, alpha: u32) -> u32 {
    (channel * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255)
}

#[inline(always)]
fn shifted_terms(x: u32, level: u32) -> u32 {
    let term = |bit: u32, divisor: u32| if (16 - level) & bit != 0 { x / divisor } else { 0 };
    term(8, 2) + term(4, 4) + term(2, 8) + term(1, 16)
}

#[inline(always)]
fn step_for(step: u32, field: Field) -> u32 {
    let five_bit = (31 * step).div_ceil(255);
    match field.bits {
        5 => five_bit,
        6 => 2 * five_bit + five_bit / 16,
        _ => step,
    }
}

#[inline(always)]
pub(super) fn narrowed(channel: u32, field: Field) -> u32 {
    (channel * field.max + 127) / 255
}

#[inline(always)]
pub(crate) fn widened(pixel: u32, field: Field) -> u32 {
    let channel = field.get(pixel);
    match field.bits {
        1 => channel * 255,
        4 => channel * 17,
        5 => channel * 8 + channel / 4,
        6 => channel * 4 + channel / 16,
        _ => channel,
    }
}

#[inline(always)]
pub fn lerp(i: &Input<'_>) -> u32 {
    i.blend(|s, d, _| weighted(s, d, i.level()))
}

#[inline(always)]
pub fn average(i: &Input<'_>) -> u32 {
    i.blend(|s, d, _| (s + d) / 2)
}

#[inline(always)]
pub fn halve(i: &Input<'_>) -> u32 {
    i.blend(|s, d, _| s / 2 + d / 2)
}

#[inline(always)]
pub fn shift16(i: &Input<'_>) -> u32 {
    let level = i.level();
    i.blend(|s, d, _| if level == 0 { d } else { s - shifted_terms(s, level) + shifted_terms(d, level) })
}

#[inline(always)]
pub fn lookup(i: &Input<'_>) -> u32 {
    let level = i.level() as usize;
    i.blend(|s, d, _| s * SHADE_PERCENT[level] / 100 + d * SHADE_PERCENT[31 - level] / 100)
}

#[inline(always)]
pub fn float(i: &Input<'_>) -> u32 {
    let p = i.params.amount;
    i.blend(|s, d, _| (s as f32 * p + d as f32 * (1.0 - p) + 0.5) as u32)
}

#[inline(always)]
pub fn packed(i: &Input<'_>) -> u32 {
    i.blend(|s, d, _| (s * i.level() + d * (32 - i.level())) / 32)
}

#[inline(always)]
pub fn multiply(i: &Input<'_>) -> u32 {
    i.blend(|s, d, max| (s * d + max / 2) / max)
}

#[inline(always)]
pub fn modulate(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| (field.get(i.params.colour) * d + field.max / 2) / field.max)
}

#[inline(always)]
pub fn dim(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, _| (d * i.level() + 127) / 255)
}

#[inline(always)]
pub fn scale(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, _| d * i.level() / 256)
}

#[inline(always)]
pub fn step_down(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| d.saturating_sub(step_for(i.level(), field)))
}

#[inline(always)]
pub fn step_up(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| (d + step_for(i.level(), field)).min(field.max))
}

#[inline(always)]
pub fn lookup_fade(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, _| d * SHADE_PERCENT[i.level() as usize] / 100)
}

#[inline(always)]
pub fn copy(i: &Input<'_>) -> u32 {
    i.blend(|s, _, _| s)
}

#[inline(always)]
pub fn every_bit(i: &Input<'_>) -> u32 {
    i.s
}

#[inline(always)]
pub fn set_pixels(i: &Input<'_>) -> u32 {
    i.params.colour
}

#[inline(always)]
pub fn swap_bytes(i: &Input<'_>) -> u32 {
    i.d % 256 * 256 + i.d / 256
}

#[inline(always)]
pub fn add(i: &Input<'_>) -> u32 {
    i.blend(|s, d, max| (s + d).min(max))
}

#[inline(always)]
pub fn stipple(i: &Input<'_>) -> u32 {
    i.blend(|s, d, _| if i.threshold() < i.level() { s } else { d })
}

#[inline(always)]
pub fn shadow(i: &Input<'_>) -> u32 {
    if i.source.same_colour(i.s, i.params.key) {
        return i.d;
    }
    i.recolour(|_, d, _| if i.level() == 0 { 0 } else { d - shifted_terms(d, i.level()) })
}

#[inline(always)]
pub fn fill(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| weighted(field.get(i.params.colour), d, i.level()))
}

#[inline(always)]
pub fn mask(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| weighted(field.get(i.params.colour), d, i.source_alpha()))
}

#[inline(always)]
pub fn faint_mask(i: &Input<'_>) -> u32 {
    i.recolour(|_, d, field| weighted(field.get(i.params.colour), d, i.faint_alpha()))
}

/// The source's top bits are the packed coverage.
#[inline(always)]
pub fn packed_mask<const DEPTH: u32>(i: &Input<'_>) -> u32 {
    let coverage = i.source_alpha() / 2_u32.pow(8 - DEPTH) * 255 / (2_u32.pow(DEPTH) - 1);
    i.recolour(|_, d, field| weighted(field.get(i.params.colour), d, coverage))
}

#[inline(always)]
pub fn over(i: &Input<'_>) -> u32 {
    i.recolour(|index, d, field| weighted(narrowed(i.source_channel(index), field), d, i.faint_alpha()))
}

#[inline(always)]
pub fn over_premul(i: &Input<'_>) -> u32 {
    add_uncovered(i, |index| i.source_channel(index), i.source_alpha())
}

/// A premultiplied colour of 8 bits a channel, on a destination that has no straight alpha.
#[inline(always)]
pub(super) fn add_uncovered(i: &Input<'_>, colour: impl Fn(usize) -> u32, alpha: u32) -> u32 {
    let added = |s: u32, d: u32, max: u32| (s + scaled(d, 255 - alpha)).min(max);
    let top = i.format.top;
    let new_top = if top.bits == 8 { added(alpha, top.get(i.d), 255) } else { top.get(i.d) };
    i.format.compose(|index, field| added(narrowed(colour(index), field), field.get(i.d), field.max))
        | top.put(new_top)
}

#[inline(always)]
pub fn merge_alpha(i: &Input<'_>) -> u32 {
    i.format.compose(|_, field| field.get(i.d)) | i.format.top.put(i.source_alpha())
}

#[inline(always)]
pub fn key_to_alpha(i: &Input<'_>) -> u32 {
    let alpha = if i.format.same_colour(i.d, i.params.key) { 0 } else { 255 };
    i.format.compose(|_, field| field.get(i.d)) | i.format.top.put(alpha)
}

#[inline(always)]
pub fn clut(i: &Input<'_>) -> u32 {
    i.params.clut[i.d as usize].into()
}

#[inline(always)]
pub fn tint(i: &Input<'_>) -> u32 {
    let [r, g, b] = i.format.colours.map(|field| field.get(i.d) >> (field.bits - 5));
    let y = r + g + b;
    let bright = (2 * (r * r + g * g + b * b) + y).checked_div(2 * y).unwrap_or(0);
    i.format.colours[2].put(1 + bright / 2)
}

#[inline(always)]
fn palette_colour(i: &Input<'_>, index: u32) -> [u32; 3] {
    let entry = i.params.palette.get(index as usize).copied().unwrap_or(0);
    [entry / 65536 % 256, entry / 256 % 256, entry % 256]
}

#[inline(always)]
pub fn lookup8(i: &Input<'_>) -> u32 {
    let (s, d) = (palette_colour(i, i.s), palette_colour(i, i.d));
    let wanted = [0, 1, 2].map(|channel| weighted(s[channel], d[channel], i.level()));
    let distance = |&index: &u32| -> u32 {
        palette_colour(i, index).into_iter().zip(wanted).map(|(has, wants)| has.abs_diff(wants).pow(2)).sum()
    };
    (0..i.params.palette.len() as u32).min_by_key(distance).unwrap_or(0)
}

#[inline(always)]
pub fn convert(i: &Input<'_>) -> u32 {
    let (from, to) = (i.source, i.format);
    let alpha = match from.is_index {
        true => i.params.palette.get(i.s as usize).map_or(255, |entry| entry >> 24),
        false if from.has_alpha => widened(i.s, from.top),
        false => 255,
    };
    let stored =
        if from.is_index { palette_colour(i, i.s) } else { from.colours.map(|field| widened(i.s, field)) };
    let colours = to.compose(|index, field| {
        let channel = match (from.is_premultiplied, to.is_premultiplied) {
            (false, true) => scaled(stored[index], alpha),
            (true, false) => unscaled(stored[index], alpha),
            _ => stored[index],
        };
        if i.variant.is_dithered && field.bits < from.colours[index].bits {
            let values = field.max + 1;
            (channel - channel / values + i.threshold() / (values / 16)) / (256 / values)
        } else {
            narrowed(channel, field)
        }
    });
    let top = match (to.has_alpha, to.top.bits) {
        (true, _) => narrowed(alpha, to.top),
        (false, 8) => 255,
        (false, _) => 0,
    };
    colours | to.top.put(top)
}

/// [`convert`] from straight `abgr8888`.
pub fn from_abgr(format: PixelFormat) -> impl Fn(u32) -> u32 {
    let (source, format, params) = (Fields::of(PixelFormat::Abgr8888), Fields::of(format), Params::new(0.0));
    let (operation, variant) = (Operation::Convert, &Variant::PLAIN);
    move |s| {
        convert(&Input {
            s,
            d: 0,
            x: 0,
            y: 0,
            source: &source,
            format: &format,
            params: &params,
            operation,
            variant,
        })
    }
}
