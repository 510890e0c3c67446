//! Any source on any destination, in any mode, with its effects.

use core::array;

use super::formulas::{add_uncovered, narrowed, scaled, unscaled, weighted, widened};
use super::layers::{into_layer, premultiplied, unpremultiplied};
use super::{Field, Fields, Input};
use crate::{Operation, Params, PixelFormat, Variant};

/// Red, green and blue, at 8 bits.
type Colour = [u32; 3];

/// For a job whose amount is the opacity.
pub fn at_opacity(i: &Input<'_>) -> u32 {
    draw(i, i.level())
}

/// For a job that has no amount.
pub fn in_full(i: &Input<'_>) -> u32 {
    draw(i, 255)
}

/// A source pixel with 8 bits for each of alpha, red, green and blue. It is premultiplied if its format is.
pub fn as_argb(s: u32, source: &Fields, params: &Params) -> u32 {
    let alpha = if source.has_alpha { widened(s, source.top) } else { 255 };
    let [red, green, blue] = match source.bytes {
        1 if source.is_index => return params.palette[s as usize],
        1 => params.paint_colour.map(u32::from),
        _ => source.colours.map(|field| widened(s, field)),
    };
    ((alpha * 256 + red) * 256 + green) * 256 + blue
}

#[inline(never)]
fn draw(i: &Input<'_>, opacity: u32) -> u32 {
    if i.variant.is_solid || i.source.bytes == 1 {
        // One colour is coverage that is full everywhere.
        let (s, source) =
            if i.variant.is_solid { (255, Fields::of(PixelFormat::A8)) } else { (i.s, *i.source) };
        let (s, source) = (as_argb(s, &source, i.params), &Fields::of(PixelFormat::Argb8888));
        return draw(
            &Input { s, source, variant: &Variant { is_solid: false, ..*i.variant }, ..*i },
            opacity,
        );
    }
    let own_alpha = if i.source.has_alpha { widened(i.s, i.source.top) } else { 255 };
    let (colour, alpha) = (with_effects(i, own_alpha), scaled(own_alpha, opacity));
    let faint = colour.map(|channel| scaled(channel, opacity));
    let is_straight_layer = i.format.has_alpha && !i.format.is_premultiplied;
    match (saturates(i), i.format.has_alpha) {
        _ if !i.source.is_premultiplied => from_straight(i, colour, alpha),
        (true, true) => saturate_layer(i, faint, alpha),
        (true, false) => from_straight(i, faint, 255),
        _ if i.operation == Operation::Over && !is_straight_layer => {
            let (drawn, top) = (add_uncovered(i, |index| faint[index], alpha), i.format.top);
            i.format.compose(|_, field| field.get(drawn))
                | top.put(top.get(if i.format.has_alpha { drawn } else { i.d }))
        }
        _ => from_straight(i, colour.map(|channel| unscaled(channel, own_alpha)), alpha),
    }
}

fn with_effects(i: &Input<'_>, own_alpha: u32) -> Colour {
    array::from_fn(|index| {
        let (stored, is_masked) = (i.source.colours[index], i.variant.is_masked);
        // A masked job's code reads colours of another depth.
        let field = match i.variant.from {
            None if is_masked => i.format.colours[index],
            Some(from) if is_masked && from.bytes() == 2 => Fields::of(from).colours[index],
            _ => stored,
        };
        let mut s = if is_masked { narrowed(stored.get(i.s), field) } else { stored.get(i.s) };
        if i.variant.is_modulated {
            s = (narrowed(i.params.modulate[index].into(), field) * s + field.max / 2) / field.max;
        }
        if i.variant.is_recoloured {
            let straight = narrowed(i.params.recolour[index].into(), field);
            let target = if i.source.is_premultiplied { scaled(straight, own_alpha) } else { straight };
            s = weighted(target, s, i.params.strength.into());
        }
        widened(field.put(s), field)
    })
}

fn saturates(i: &Input<'_>) -> bool {
    matches!(i.operation, Operation::Add | Operation::Subtract)
}

fn blend(i: &Input<'_>, s: u32, d: u32, max: u32) -> u32 {
    let product = || (s * d + max / 2) / max;
    match i.operation {
        Operation::Multiply => product(),
        Operation::Screen => s + d - product(),
        Operation::Darken => s.min(d),
        Operation::Lighten => s.max(d),
        Operation::Difference => s.abs_diff(d),
        _ => s,
    }
}

fn from_straight(i: &Input<'_>, colour: Colour, alpha: u32) -> u32 {
    if !i.format.has_alpha {
        return i.recolour(|index, d, field| {
            let s = narrowed(colour[index], field);
            match i.operation {
                Operation::Add => (d + scaled(s, alpha)).min(field.max),
                Operation::Subtract => d.saturating_sub(scaled(s, alpha)),
                _ => weighted(blend(i, s, d, field.max), d, alpha),
            }
        });
    }
    if saturates(i) {
        return saturate_layer(i, colour.map(|channel| scaled(channel, alpha)), alpha);
    }
    let old_alpha = i.format.top.get(i.d);
    let mixed = |index: usize, field: Field| {
        let (s, stored) = (colour[index], field.get(i.d));
        let d = stored.min(old_alpha);
        match i.operation {
            _ if !i.format.is_premultiplied => weighted(blend(i, s, stored, 255), s, old_alpha),
            Operation::Multiply => scaled(s, 255 - old_alpha + d),
            Operation::Screen => blend(i, s, d, 255),
            _ => s - scaled(s, old_alpha) + blend(i, scaled(s, old_alpha), d, 255),
        }
    };
    into_layer(i, mixed, alpha)
}

/// The colour is premultiplied.
fn saturate_layer(i: &Input<'_>, colour: Colour, alpha: u32) -> u32 {
    let (adds, top) = (i.operation == Operation::Add, i.format.top);
    if colour == [0; 3] && (alpha == 0 || !adds) {
        return i.d;
    }
    let old = if i.format.is_premultiplied { i.d } else { premultiplied(i, i.d) };
    let new = if adds {
        i.format.compose(|index, field| (field.get(old) + colour[index]).min(255))
            | top.put((top.get(old) + alpha).min(255))
    } else {
        i.format.compose(|index, field| field.get(old).saturating_sub(colour[index])) | top.put(top.get(old))
    };
    if i.format.is_premultiplied { new } else { unpremultiplied(i, new) }
}
