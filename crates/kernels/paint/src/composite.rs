//! The second half of a draw: a 32-bit source with alpha meets the destination.

use blit_alpha::choices::{Order, SameOrder, SwappedOrder};
use blit_alpha::{Over, OverPremul};
use blit_convert::repack::{Premultiply, Repack, Unpremultiply};
use blit_fade::DimAlpha;
use blit_lanes::prelude::*;

use crate::on_layer::{Backdrop, Saturating};
use crate::{Mode, ModeChoice, on_screen};

/// Draws 32-bit pixels that have the order of colours of `S`, and are premultiplied if it is. It applies the
/// opacity only where [`takes_opacity`] says so.
#[inline]
pub(crate) fn composite<S: Format, D: Format, M: ModeChoice>(
    mode: M,
    opacity: u8,
    blit: Blit<'_, impl Dispatch>,
) -> Result<(), Error> {
    if const { S::RED_IS_LOW == D::RED_IS_LOW } {
        in_order::<S, D, M, SameOrder, false>(mode.mode(), opacity, blit)
    } else {
        in_order::<S, D, M, SwappedOrder, true>(mode.mode(), opacity, blit)
    }
}

#[inline(always)]
fn in_order<S: Format, D: Format, M: ModeChoice, R: Order, const SWAP: bool>(
    mode: Mode,
    opacity: u8,
    blit: Blit<'_, impl Dispatch>,
) -> Result<(), Error> {
    if const { !M::IS_ALWAYS_OVER } && mode != Mode::Over {
        if const { S::ID.is_premultiplied() } {
            mode_from_premultiplied::<D, SWAP>(mode, opacity, blit)
        } else {
            mode_from_straight::<D, SWAP>(mode, blit)
        }
    } else if const { !S::ID.is_premultiplied() } {
        Over::new(opacity).run_in::<D, R>(blit)
    } else if const { D::ID.has_straight_alpha() } {
        after(Unpremultiply::<SWAP>, blit, |blit| Over::new(opacity).run_in::<D, SameOrder>(blit))
    } else {
        OverPremul::run_in::<D::Packing, R>(blit)
    }
}

#[inline(never)]
fn mode_from_straight<D: Format, const SWAP: bool>(
    mode: Mode,
    blit: Blit<'_, impl Dispatch>,
) -> Result<(), Error> {
    if const { D::ID.has_alpha() } && saturates(mode) {
        after(Premultiply::<SWAP>, blit, |blit| saturate::<D>(mode, blit))
    } else if const { SWAP } {
        after(Repack::<FourBytes, FourBytes, true>::new(false), blit, |blit| blend::<D>(mode, blit))
    } else {
        blend::<D>(mode, blit)
    }
}

#[inline(never)]
fn mode_from_premultiplied<D: Format, const SWAP: bool>(
    mode: Mode,
    opacity: u8,
    blit: Blit<'_, impl Dispatch>,
) -> Result<(), Error> {
    if !saturates(mode) {
        blit.in_tiles(false, |mut tile| {
            tile.convert(|blit| blit.run(Unpremultiply::<SWAP>))?;
            if opacity != 255 {
                tile.fade(|blit| Fade::<Argb8888>::run(DimAlpha::new(opacity), blit))?;
            }
            blend::<D>(mode, tile.blit())
        })
    } else if const { D::Packing::BYTES < 4 } {
        // The colours are weighted already, so they are drawn as opaque ones.
        after(Repack::<FourBytes, FourBytes, SWAP>::new(true), blit, |blit| blend::<D>(mode, blit))
    } else if const { SWAP } {
        after(Repack::<FourBytes, FourBytes, true>::new(false), blit, |blit| saturate::<D>(mode, blit))
    } else {
        saturate::<D>(mode, blit)
    }
}

/// `over` has a loop with an opacity. A source that must be unpremultiplied is more precise if that comes first.
#[inline(always)]
pub(crate) fn takes_opacity(mode: Mode, source: PixelFormat, format: PixelFormat) -> bool {
    match mode {
        Mode::Over => !source.is_premultiplied() || format.has_straight_alpha(),
        _ => source.is_premultiplied() && !saturates(mode),
    }
}

#[inline(always)]
fn saturates(mode: Mode) -> bool {
    matches!(mode, Mode::Add | Mode::Subtract)
}

/// Converts the source with `op`, and draws the result.
#[inline(always)]
fn after<X: Dispatch>(
    op: impl VectorOp,
    blit: Blit<'_, X>,
    draw: impl Fn(Blit<'_, X>) -> Result<(), Error>,
) -> Result<(), Error> {
    blit.in_tiles(false, |mut tile| {
        tile.convert(|blit| blit.run(op))?;
        draw(tile.blit())
    })
}

/// From a straight source in the destination's order. On a layer, the mode must not saturate.
#[inline(never)]
fn blend<D: Format>(mode: Mode, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
    if const { D::ID.has_alpha() } {
        blit.in_tiles(false, |mut tile| {
            if const { D::ID.is_premultiplied() } {
                tile.merge_destination(Backdrop::<false>(mode))?;
            } else {
                tile.merge_destination(Backdrop::<true>(mode))?;
            }
            Over::run_in_own_order::<D>(tile.blit())
        })
    } else {
        on_screen::draw::<D::Packing>(mode, blit)
    }
}

/// From a premultiplied source in the order of a 32-bit destination.
#[inline(always)]
fn saturate<D: Format>(mode: Mode, blit: Blit<'_, impl Dispatch>) -> Result<(), Error> {
    if const { D::ID.has_straight_alpha() } {
        blit.run(Saturating::<true>::new(mode, D::ID))
    } else {
        blit.run(Saturating::<false>::new(mode, D::ID))
    }
}
