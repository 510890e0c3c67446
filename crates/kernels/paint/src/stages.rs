//! A draw that no one loop can do. Each stage is a pass over a tile, and meets one need.
//!
//! ```text
//! until a path accepts the needs that are left:
//!     add the first stage that applies
//! for each tile: run the stages, mirror, rotate and zoom, and run the path
//! ```

use core::marker::PhantomData;

use blit_convert::repack::{Premultiply, Repack, Unpremultiply};
use blit_convert::{Convert, Expand};
use blit_fade::{DimAlpha, Fill, Modulate};
use blit_lanes::prelude::*;

use crate::Mode;
use crate::effects::{self, Effects, OnFormat, WHITE, in_order_of, on_format, pixel_of};
use crate::indexed::{AnyPalette, copies_no_palette};
use crate::needs::*;
use crate::on_layer::Backdrop;
use crate::paths::{Converting, Loop, Paths};
use crate::request::Request;

/// It gets the whole request, and the format that the tile has by then.
type Stage<X> = fn(&Request<'_>, PixelFormat, &mut Tile<'_, '_, X>) -> Result<(), Error>;

/// The longest plan has each of these: a change of byte order, widening, the key, the alphas, the colours, the opacity,
/// a change of channel order, and premultiplying.
const MOST_STAGES: usize = 8;

const NOT_LINKED: Error = Error::SourceUnsupported("this build has no code for that source, mode or effect");

pub(crate) struct Stages<L, D, X>(PhantomData<(L, D, X)>);

impl<L: Links, D: Blendable, X: Dispatch> Stages<L, D, X> {
    const REACHED: Needs = reached::<L>(D::ID);
    const OWN: Needs = only_if(L::HAS_FAST_PATHS, Paths::<L, D, X>::OWN);
    const CONVERTIBLE: Needs = only_if(L::HAS_FAST_PATHS, Paths::<L, D, X>::CONVERTIBLE) & Self::REACHED;
    const OTHER_ORDER: Needs =
        (STRAIGHT | PREMULTIPLIED) & !of_format(wide_formats(D::ID)[1]) & !of_format(wide_formats(D::ID)[2]);
    const HAS_MODES: bool = L::NEEDS & MODES != OVER;
    const HAS_SPARE_BITS: bool = !D::ID.has_alpha() && D::Packing::TOP != 0;

    const fn links(needs: Needs) -> bool {
        Self::REACHED & needs != 0
    }

    #[inline(never)]
    pub fn draw(request: &Request<'_>, picture: &Picture<'_>, blit: Blit<'_, X>) -> Result<(), Error> {
        let mut stages: [Option<(Stage<X>, PixelFormat)>; MOST_STAGES] = [None; MOST_STAGES];
        let (mut rest, mut free, mut pixel_bytes) = (*request, stages.iter_mut(), 0);
        let mut backdrop = None;
        // With no path, the draw ends in a copy.
        let path: Option<Loop<X>> = loop {
            let (needs, format) = (rest.needs(), rest.source);
            if const { !Self::HAS_SPARE_BITS } && needs & !Self::OWN == OVER {
                break None;
            }
            // Alphas cannot move, and a conversion has fewer pixels before a zoom.
            let must_wait = picture.moves() && (rest.has_alphas || needs & !Self::CONVERTIBLE == OVER);
            if let Some(path) = Paths::<L, D, X>::find_shared(needs).filter(|_| !must_wait) {
                break Some(path);
            }
            match Self::next_stage(&mut rest, needs) {
                Some(stage) => *free.next().ok_or(NOT_LINKED)? = Some((stage, format)),
                None if D::ID.has_alpha() && rest.mode != Mode::Over => {
                    backdrop = Some(core::mem::take(&mut rest.mode));
                }
                None => return Err(NOT_LINKED),
            }
            pixel_bytes = rest.source.bytes().max(pixel_bytes);
        };
        blit.in_tiles(picture, Staging { pixel_bytes, is_copy: path.is_none() }, |mut tile| {
            for (stage, format) in stages.iter().map_while(|stage| *stage) {
                stage(request, format, &mut tile)?;
            }
            let Some(path) = path else {
                tile.copy();
                return Ok(());
            };
            tile.orient(|mut tile| {
                if const { D::ID.has_alpha() && Self::HAS_MODES }
                    && let Some(mode) = backdrop
                {
                    Self::backdrop(mode, &mut tile)?;
                }
                let (blit, alphas) = tile.blit();
                path(&rest, blit, alphas)
            })
        })
    }

    /// Takes what the stage does out of `rest`.
    #[inline(always)]
    fn next_stage(rest: &mut Request<'_>, needs: Needs) -> Option<Stage<X>> {
        let has = |wanted: Needs| needs & wanted != 0;
        let is_converted =
            needs & !Self::CONVERTIBLE == OVER || has(Self::CONVERTIBLE & const { other_byte_order(D::ID) });
        if const { Self::CONVERTIBLE != 0 } && is_converted {
            rest.source = D::ID;
            return Some(Self::convert);
        }
        if const { Self::links(Self::OWN) && Self::links(MODULATE | RECOLOUR) }
            && has(Self::OWN)
            && has(MODULATE | RECOLOUR)
            && !has(KEY)
        {
            (rest.effects.modulate, rest.effects.strength) = (WHITE, 0);
            return Some(Self::change_own_colours);
        }
        if const { !Self::links(STRAIGHT) } {
            return None;
        }
        if const { L::NEEDS & SOURCES & !(STRAIGHT | PREMULTIPLIED) != 0 } && !has(STRAIGHT | PREMULTIPLIED) {
            let [opaque, straight, _] = wide_formats(rest.source);
            let is_opaque = !rest.source.has_alpha() && rest.source.bytes() > 1 && !rest.is_solid;
            let converts =
                is_opaque && needs & !SOURCES == OVER && of_format(opaque) & Self::CONVERTIBLE != 0;
            // An index is keyed as it is looked up.
            rest.effects.key = rest.effects.key.filter(|_| rest.source != Index8::ID);
            (rest.source, rest.is_solid) = (if converts { opaque } else { straight }, false);
            return Some(Self::widen);
        }
        if const { Self::links(KEY) } && has(KEY) {
            rest.effects.key = None;
            return Some(effects::clear_key);
        }
        if const { Self::links(ALPHAS) } && has(ALPHAS) {
            rest.has_alphas = false;
            return Some(effects::merge_alphas);
        }
        if const { Self::links(MODULATE | RECOLOUR) } && has(MODULATE | RECOLOUR) {
            (rest.effects.modulate, rest.effects.strength) = (WHITE, 0);
            return Some(effects::change_colours::<L, X>);
        }
        Self::next_stage_for_the_mode(rest, needs)
    }

    /// The source has 32 bits and an alpha by now, and only its opacity and the mode are left.
    #[inline(always)]
    fn next_stage_for_the_mode(rest: &mut Request<'_>, needs: Needs) -> Option<Stage<X>> {
        let (is_premultiplied, [_, straight, premultiplied]) =
            (needs & PREMULTIPLIED != 0, wide_formats(rest.source));
        let saturates = matches!(rest.mode, Mode::Add | Mode::Subtract);
        let needs_straight = if rest.mode == Mode::Over { D::ID.has_straight_alpha() } else { !saturates };
        // It is more precise before the opacity than after.
        if const { L::NEEDS & PREMULTIPLIED != 0 && (Self::HAS_MODES || D::ID.has_straight_alpha()) }
            && is_premultiplied
            && needs_straight
        {
            rest.source = straight;
            return Some(|_, _, tile| tile.convert(4, |blit| blit.run(Unpremultiply::<false>)));
        }
        if const { Self::HAS_MODES || L::NEEDS & PREMULTIPLIED != 0 }
            && needs & OPACITY != 0
            && (is_premultiplied || rest.mode != Mode::Over)
        {
            rest.effects.opacity = 255;
            return Some(Self::fade_out);
        }
        if const { Self::HAS_MODES || !L::HAS_FAST_PATHS || L::IS_LEAN && Self::links(Self::OTHER_ORDER) }
            && rest.source.red_is_low() != D::RED_IS_LOW
        {
            rest.source = wide_formats(D::ID)[if is_premultiplied { 2 } else { 1 }];
            return Some(|_, _, tile| {
                tile.convert(4, |blit| blit.run(Repack::<FourBytes, FourBytes, true>::new(false)))
            });
        }
        if const { Self::HAS_MODES && D::ID.has_alpha() } && saturates && !is_premultiplied {
            rest.source = premultiplied;
            return Some(|_, _, tile| tile.convert(4, |blit| blit.run(Premultiply::<false>)));
        }
        // The colours are weighted already, so they are drawn as opaque ones.
        if const { Self::HAS_MODES && L::NEEDS & PREMULTIPLIED != 0 && D::Packing::BYTES < 4 }
            && is_premultiplied
        {
            rest.source = straight;
            return Some(|_, _, tile| {
                tile.convert(4, |blit| blit.run(Repack::<FourBytes, FourBytes, false>::new(true)))
            });
        }
        None
    }

    fn convert(_: &Request<'_>, format: PixelFormat, tile: &mut Tile<'_, '_, X>) -> Result<(), Error> {
        tile.convert(D::Packing::BYTES, |blit| {
            on_format(format, Converting::<L, D, X, ()>(blit, PhantomData))
        })
    }

    fn change_own_colours(
        request: &Request<'_>,
        _: PixelFormat,
        tile: &mut Tile<'_, '_, X>,
    ) -> Result<(), Error> {
        let Effects { modulate, recolour, strength, .. } = request.effects;
        if const { Self::links(MODULATE) } && modulate != WHITE {
            tile.fade(|blit| Fade::<D>::run(Modulate::new(pixel_of(modulate, D::ID)), blit))?;
        }
        if const { Self::links(RECOLOUR) } && strength != 0 {
            tile.fade(|blit| Fade::<D>::run(Fill::new(pixel_of(recolour, D::ID), strength), blit))?;
        }
        Ok(())
    }

    /// To 32 bits with an alpha. The order of the colours stays.
    fn widen(request: &Request<'_>, format: PixelFormat, tile: &mut Tile<'_, '_, X>) -> Result<(), Error> {
        let colour = in_order_of(Argb8888::ID, request.colour);
        tile.convert(4, |blit| {
            if const { L::NEEDS & SOLID != 0 } && request.is_solid {
                blit.run(effects::Colour::<NoBytes>::new(colour))
            } else if const { L::NEEDS & of_format(A8::ID) != 0 } && format == A8::ID {
                blit.run(effects::Colour::<OneByte>::new(colour))
            } else if const { L::NEEDS & of_format(Index8::ID) != 0 }
                && let Some(palette) = request.palette
            {
                match palette.try_into() {
                    Ok(whole) if !copies_no_palette(&blit) => Expand::<Argb8888>::run_with(whole, blit),
                    _ => blit.run_per_pixel(AnyPalette { entries: palette, key: request.effects.key }),
                }
            } else {
                on_format(format, Widening::<L, D, X>(blit, PhantomData))
            }
        })
    }

    fn fade_out(request: &Request<'_>, format: PixelFormat, tile: &mut Tile<'_, '_, X>) -> Result<(), Error> {
        let kernel = DimAlpha::new(request.effects.opacity);
        tile.fade(|blit| {
            if format.is_premultiplied() {
                Fade::<Argb8888Premul>::run(kernel, blit)
            } else {
                Fade::<Argb8888>::run(kernel, blit)
            }
        })
    }

    /// Drawing the source `over` the layer then completes the mode.
    fn backdrop(mode: Mode, tile: &mut Tile<'_, '_, X>) -> Result<(), Error> {
        if const { D::ID.is_premultiplied() } {
            tile.merge_destination(Backdrop::<false>(mode))
        } else {
            tile.merge_destination(Backdrop::<true>(mode))
        }
    }
}

struct Widening<'a, L, D, X>(Blit<'a, X>, PhantomData<(L, D)>);

impl<L: Links, D: Blendable, X: Dispatch> OnFormat for Widening<'_, L, D, X> {
    /// A source of the other byte order has the destination's by now.
    const FORMATS: Needs = {
        let other = only_if(L::HAS_FAST_PATHS, other_byte_order(D::ID));
        L::NEEDS & !other | only_if(L::NEEDS & other != 0, of_format(D::ID))
    };

    #[inline(always)]
    fn run<S: Format>(self) -> Result<(), Error> {
        if const { S::RED_IS_LOW } {
            Convert::new().run_between::<S, Abgr8888>(self.0)
        } else {
            Convert::new().run_between::<S, Argb8888>(self.0)
        }
    }
}
