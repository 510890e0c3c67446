use core::marker::PhantomData;

use blit_lanes::prelude::*;

use crate::depth::{Deepen, Narrow, Reorder, Widen};
use crate::repack::{MoveAlpha, Premultiply, Repack, Unpremultiply};

/// Writes the source in the destination's format, for any two direct-colour formats.
///
/// Widening repeats the top bits and narrowing rounds. A missing alpha is 255. Alpha is multiplied
/// in or divided out when only one of the formats is premultiplied.
#[derive(Clone, Copy, Debug, Default)]
pub struct Convert {
    dither: bool,
}

impl Convert {
    /// Rounds to the nearest colour.
    pub const fn new() -> Self {
        Self { dither: false }
    }

    /// Applies a 4x4 ordered dither to the colour channels that lose depth.
    pub const fn dithered() -> Self {
        Self { dither: true }
    }

    /// Both formats must be [`DirectColour`] ones.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_between<S: Format, D: Format>(
        self,
        blit: Blit<'_, impl Dispatch, impl Key>,
    ) -> Result<(), Error> {
        #[inline(always)]
        fn in_two_passes<S: Format, D: Format, X: Dispatch>(
            blit: Blit<'_, X, impl Key>,
            dithers: bool,
        ) -> Result<(), Error> {
            let source = &blit.source();
            blit.in_tiles(source, Staging { pixel_bytes: 4, is_copy: false }, |mut tile| {
                tile.convert::<X>(Argb8888::ID, |blit| directly::<S, Argb8888>(blit, false))?;
                directly::<Argb8888, D>(tile.blit().0.dispatched::<X>(), dithers)
            })
        }

        let dithers = self.dithers::<S, D>();
        if const { S::ID as u8 == D::ID as u8 && (S::ID.has_alpha() || S::Packing::TOP == 0) } {
            blit.copy_source()
        } else if const { S::ID as u8 == D::ID as u8 && S::Packing::IS_WORD } {
            blit.take_source::<D>()
        } else if const { S::ID.is_other_byte_order_of(D::ID) } {
            blit.run(Reorder::<S::Packing, D::Packing>(PhantomData))
        } else if const { has_direct_route(S::ID, D::ID) } {
            directly::<S, D>(blit, dithers)
        } else {
            in_two_passes::<S, D, _>(blit, dithers)
        }
    }

    /// Whether it converts between two different formats with no tile between them.
    #[doc(hidden)]
    pub const fn takes_one_pass(from: PixelFormat, to: PixelFormat) -> bool {
        from.is_other_byte_order_of(to) || has_direct_route(from, to)
    }

    /// Green loses depth whenever a channel does. The dither leaves alone a red and blue that lose none.
    #[inline(always)]
    fn dithers<S: Format, D: Format>(self) -> bool {
        self.dither && S::Packing::GREEN_BITS > D::Packing::GREEN_BITS
    }
}

impl Kernel for Convert {}

impl<S: DirectColour, D: DirectColour> Blend<S, D> for Convert {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.run_between::<S, D>(blit)
    }
}

/// Whether one op does the whole conversion. Other pairs go through `argb8888`.
const fn has_direct_route(from: PixelFormat, to: PixelFormat) -> bool {
    const fn is_straight_layer(format: PixelFormat) -> bool {
        matches!(format, PixelFormat::Argb8888 | PixelFormat::Abgr8888)
    }
    if from.alpha_is_low() || to.alpha_is_low() {
        is_straight_layer(from) || is_straight_layer(to)
    } else if changes_premultiplication(from, to) {
        from.bytes() == 4 && to.bytes() == 4 && to.has_alpha()
    } else {
        let is_555_to_565 = from.value_masks().green == 0x03E0 && to.value_masks().green == 0x07E0;
        from.bytes() == 4 || to.bytes() == 4 || from.bytes() == 3 && to.bytes() == 3 || is_555_to_565
    }
}

const fn changes_premultiplication(from: PixelFormat, to: PixelFormat) -> bool {
    from.has_alpha() && from.is_premultiplied() != to.is_premultiplied()
}

#[inline(always)]
fn directly<S: Format, D: Format>(
    blit: Blit<'_, impl Dispatch, impl Key>,
    dithers: bool,
) -> Result<(), Error> {
    if const { S::RED_IS_LOW == D::RED_IS_LOW } {
        in_order::<S, D, false>(blit, dithers)
    } else {
        in_order::<S, D, true>(blit, dithers)
    }
}

#[inline(always)]
fn in_order<S: Format, D: Format, const SWAP: bool>(
    blit: Blit<'_, impl Dispatch, impl Key>,
    dithers: bool,
) -> Result<(), Error> {
    let opaque = !(S::ID.has_alpha() && D::ID.has_alpha());
    if const { S::ID.alpha_is_low() } {
        blit.run(MoveAlpha::<true, SWAP>)
    } else if const { D::ID.alpha_is_low() } {
        blit.run(MoveAlpha::<false, SWAP>)
    } else if const { changes_premultiplication(S::ID, D::ID) && D::ID.is_premultiplied() } {
        blit.run(Premultiply::<SWAP>)
    } else if const { changes_premultiplication(S::ID, D::ID) } {
        blit.run(Unpremultiply::<SWAP>)
    } else if const { S::Packing::IS_WORD && D::Packing::IS_WORD } {
        blit.run(Deepen::<D::Packing, SWAP>(PhantomData))
    } else if const { S::Packing::IS_WORD } {
        blit.run(Widen::<S::Packing, SWAP>::new(opaque))
    } else if const { !D::Packing::IS_WORD } {
        blit.run(Repack::<S::Packing, D::Packing, SWAP>::new(opaque))
    } else if !dithers {
        blit.run(Narrow::<D::Packing, SWAP, false>::new(S::ID, D::ID))
    } else {
        blit.run(Narrow::<D::Packing, SWAP, true>::new(S::ID, D::ID))
    }
}
