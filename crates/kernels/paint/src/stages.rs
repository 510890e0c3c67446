//! Every pass over a tile that prepares a source for a path on the format `D`, in the order in which they run.

use core::marker::PhantomData;

use blit_convert::Convert;
use blit_convert::repack::{Premultiply, Repack, Unpremultiply};
use blit_fade::{DimAlpha, Fill, Modulate};
use blit_lanes::prelude::*;

use crate::effects::{AtDepth, ClearKey, Colour, ScaleAlpha, in_order_of, widened};
use crate::needs::*;
use crate::on_layer::Backdrop;
use crate::palette::Colours;
use crate::paths::{converts, own};
use crate::request::Request;
use crate::row::{Pass, Stage, for_each_format};

pub struct Stages<D, X>(PhantomData<(D, X)>);

const WIDE: Sources = STRAIGHT | PREMULTIPLIED;
/// The sources whose colours are straight, with 8 bits a channel.
const BYTE_CHANNELS: Sources = STRAIGHT
    | INDICES
    | of_format(Rgb888::ID)
    | of_format(Bgr888::ID)
    | of_format(Xrgb8888::ID)
    | of_format(Xbgr8888::ID)
    | of_format(Rgba8888::ID)
    | of_format(Bgra8888::ID);

impl<D: Blendable, X: Dispatch> Stages<D, X> {
    pub const ALL: &[&[Stage]] = &[
        &for_each_format!(widening_to_convert),
        &for_each_format!(conversion),
        &[
            Self::at_own_depth(MODULATE, |request, tile| {
                let kernel = Modulate::new(D::ID.hex(request.effects.modulate));
                tile.fade::<X>(|blit| Fade::<D>::run(kernel, blit))
            }),
            Self::at_own_depth(RECOLOUR, |request, tile| {
                let kernel = Fill::new(D::ID.hex(request.effects.recolour), request.effects.strength);
                tile.fade::<X>(|blit| Fade::<D>::run(kernel, blit))
            }),
        ],
        &for_each_format!(widening),
        Self::FOR_EFFECTS,
        Self::FOR_MODES,
    ];

    /// A source with no direct colours gets 32 bits and an alpha. Then every source has those, and gets its effects.
    #[rustfmt::skip]
    const FOR_EFFECTS: &[Stage] = &[
        Stage::new(SOLID, MODES, MOVES | OPACITY, Self::colour::<NoBytes>).giving(Argb8888::ID),
        Stage::new(COVERAGE, MODES, MOVES | OPACITY | ALPHAS, Self::colour::<OneByte>).giving(Argb8888::ID),
        Stage { meets: KEY, ..Stage::new(INDICES, MODES, EFFECTS, Self::look_up).giving(Argb8888::ID) },
        Stage { origins: !INDICES, ..Stage::of_effect(KEY, WIDE, Self::clear_key) },
        Stage::of_effect(ALPHAS, WIDE, Self::merge_alphas),
        Stage { origins: BYTE_CHANNELS, ..Stage::of_effect(MODULATE, STRAIGHT, Self::modulate) },
        Stage { origins: BYTE_CHANNELS, ..Stage::of_effect(RECOLOUR, STRAIGHT, Self::recolour) },
        Stage { origins: !BYTE_CHANNELS, meets: MODULATE | RECOLOUR, ..Stage::of_effect(MODULATE, WIDE, Self::at_depth) },
        Stage { origins: !BYTE_CHANNELS, ..Stage::of_effect(RECOLOUR, WIDE, Self::at_depth) },
    ];

    /// Only the opacity and the mode are left. To unpremultiply is more precise before the opacity than after.
    #[rustfmt::skip]
    const FOR_MODES: &[Stage] = {
        let [_, straight, premultiplied] = wide_formats(D::ID);
        let (own_straight, own_premultiplied) = (of_format(straight), of_format(premultiplied));
        let other_modes = !(OVER | SATURATING);
        let from_straight = if D::ID.has_straight_alpha() { !SATURATING } else { other_modes };
        let on_layer = only_if(D::ID.has_alpha(), own_straight);
        &[
            Stage::new(of_format(Argb8888Premul::ID), from_straight, MOVES | OPACITY, Self::unpremultiply).giving(Argb8888::ID),
            Stage::new(of_format(Abgr8888Premul::ID), from_straight, MOVES | OPACITY, Self::unpremultiply).giving(Abgr8888::ID),
            Stage::of_effect(OPACITY, PREMULTIPLIED, Self::fade_out::<Argb8888Premul>),
            Stage { requires: OPACITY, meets: OPACITY, ..Stage::new(STRAIGHT, !OVER, MOVES | OPACITY, Self::fade_out::<Argb8888>) },
            Stage::new(STRAIGHT & !own_straight, !OVER, MOVES, Self::swap_red_and_blue).giving(straight),
            Stage::new(PREMULTIPLIED & !own_premultiplied, SATURATING, MOVES, Self::swap_red_and_blue).giving(premultiplied),
            Stage::new(on_layer, SATURATING, MOVES, Self::premultiply).giving(premultiplied),
            Stage::new(only_if(D::Packing::BYTES < 4, own_premultiplied), SATURATING, MOVES, Self::make_opaque).giving(straight),
            Stage { meets_mode: true, ..Stage::new(on_layer, other_modes, MOVES, Self::backdrop) },
        ]
    };

    /// A source of the other byte order gets the destination's for any draw. Another is converted only to be copied.
    const fn conversion<S: Format>() -> Stage {
        let source = only_if(converts(S::ID, D::ID), of_format(S::ID));
        let stage = Stage::new(source, MODES, EFFECTS, |_, tile| {
            tile.convert::<X>(D::ID, |blit| Convert::new().run_between::<S, D>(blit))
        })
        .giving(D::ID);
        if S::ID.is_other_byte_order_of(D::ID) {
            stage
        } else {
            Stage { takes: Needs { sources: source, modes: OVER, effects: MOVES }, ..stage }.short_cut()
        }
    }

    /// An opaque source that no one pass converts is still converted, and not blended.
    const fn widening_to_convert<S: Format>() -> Stage {
        let opaque = wide_formats(S::ID)[0];
        let needs_two_passes = !S::ID.has_alpha() && !converts(S::ID, D::ID) && converts(opaque, D::ID);
        let source = only_if(needs_two_passes, of_format(S::ID) & !own(D::ID));
        Stage::new(source, OVER, MOVES, Self::widen::<S>).giving(opaque).short_cut()
    }

    const fn widening<S: Format>() -> Stage {
        let source = of_format(S::ID) & !other_byte_order(D::ID);
        Stage::new(source, MODES, EFFECTS, Self::widen::<S>).giving(wide_formats(S::ID)[1])
    }

    /// A key is compared with the colours as they were, so it needs the general rows.
    const fn at_own_depth(effect: EffectBits, run: Pass) -> Stage {
        Stage { requires: effect, meets: effect, ..Stage::new(own(D::ID), MODES, EFFECTS & !KEY, run) }
            .short_cut()
    }

    /// To 32 bits with an alpha. The order of the colours stays.
    fn widen<S: Format>(_: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| {
            if const { S::RED_IS_LOW } {
                Convert::new().run_between::<S, Abgr8888>(blit)
            } else {
                Convert::new().run_between::<S, Argb8888>(blit)
            }
        })
    }

    fn colour<S: Packing>(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error>
    where
        Colour<S>: VectorOp,
    {
        let op = Colour::<S>::new(in_order_of(false, request.colour));
        tile.convert::<X>(Argb8888::ID, |blit| blit.run(op))
    }

    fn look_up(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| Colours::of(request).look_up(blit))
    }

    fn clear_key(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        let key = widened(request.effects.key.unwrap_or_default(), request.format());
        tile.fade::<X>(|blit| blit.run(ClearKey(key)))
    }

    fn merge_alphas(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        let kept = if request.format().is_premultiplied() { 0 } else { FourBytes::COLOUR };
        tile.merge_alphas::<X>(ScaleAlpha { kept })
    }

    fn modulate(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        let kernel = Modulate::new(in_order_of(request.format().red_is_low(), request.effects.modulate));
        tile.fade::<X>(|blit| Fade::<Xrgb8888>::run(kernel, blit))
    }

    fn recolour(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        let colour = in_order_of(request.format().red_is_low(), request.effects.recolour);
        tile.fade::<X>(|blit| Fade::<Xrgb8888>::run(Fill::new(colour, request.effects.strength), blit))
    }

    /// The arithmetic is at the depth that the source had.
    fn at_depth(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.fade::<X>(|blit| blit.run(AtDepth::new(&request.effects, request.format())))
    }

    fn unpremultiply(_: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| blit.run(Unpremultiply::<false>))
    }

    fn fade_out<F: WithAlpha>(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.fade::<X>(|blit| Fade::<F>::run(DimAlpha::new(request.effects.opacity), blit))
    }

    fn swap_red_and_blue(_: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| blit.run(Repack::<FourBytes, FourBytes, true>::new(false)))
    }

    fn premultiply(_: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| blit.run(Premultiply::<false>))
    }

    /// Premultiplied colours are weighted already, so they are drawn as opaque ones.
    fn make_opaque(_: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        tile.convert::<X>(Argb8888::ID, |blit| blit.run(Repack::<FourBytes, FourBytes, false>::new(true)))
    }

    /// Drawing the source `over` the layer then completes the mode.
    fn backdrop(request: &Request<'_>, tile: &mut Tile<'_, '_>) -> Result<(), Error> {
        if const { D::ID.is_premultiplied() } {
            tile.merge_destination::<X>(Backdrop::<false>(request.mode))
        } else {
            tile.merge_destination::<X>(Backdrop::<true>(request.mode))
        }
    }
}
