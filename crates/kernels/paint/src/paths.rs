//! Every loop that draws a source as it lies, on the format `D`. The first row that takes a draw gets it.

use core::marker::PhantomData;

use blit_alpha::choices::{Order, SameOrder, SwappedOrder};
use blit_alpha::masked::Through;
use blit_alpha::{Mask, Over, OverPremul};
use blit_convert::Convert;
use blit_fade::modulate::Product;
use blit_fade::{Fill, Modulate};
use blit_lanes::prelude::*;
use blit_lanes::rows::Alphas;
use blit_lerp::Lerp;

use crate::effects::widened;
use crate::fused::{FromSource, Sum};
use crate::mode::Mode;
use crate::needs::*;
use crate::on_layer::Saturating;
use crate::on_screen;
use crate::palette::Colours;
use crate::request::Request;
use crate::row::{Path, for_each_format};

pub struct Paths<D, X>(PhantomData<(D, X)>);

const ADD: Modes = of_mode(Mode::Add);
const MULTIPLY: Modes = of_mode(Mode::Multiply);

/// An opaque source in the format of a screen.
pub(crate) const fn own(dst: PixelFormat) -> Sources {
    only_if(!dst.has_alpha(), of_format(dst))
}

/// Whether it is another opaque format, which converts to the destination's in one pass.
pub(crate) const fn converts(source: PixelFormat, dst: PixelFormat) -> bool {
    !source.has_alpha() && of_format(source) != own(dst) && Convert::takes_one_pass(source, dst)
}

impl<D: Blendable, X: Dispatch> Paths<D, X> {
    const IS_SCREEN: bool = !D::ID.has_alpha();
    const OWN: Sources = own(D::ID);
    const OWN_16_BITS: Sources = only_if(D::Packing::IS_WORD, Self::OWN);
    const OWN_565: Sources = only_if(D::Packing::GREEN_BITS == 6, Self::OWN);
    /// The 32-bit sources that have red where the destination has it.
    const STRAIGHT: Sources = of_format(wide_formats(D::ID)[1]);
    const PREMULTIPLIED: Sources = of_format(wide_formats(D::ID)[2]);
    const STRAIGHT_ON_32_BITS: Sources = only_if(D::Packing::BYTES == 4, Self::STRAIGHT);
    /// The premultiplied sources that `OverPremul` can draw here.
    const FOR_OVER_PREMUL: Sources = only_if(!D::ID.has_straight_alpha(), PREMULTIPLIED);

    /// The stages can bring every draw to one of the general rows. A plane of alphas cannot move, and a conversion has
    /// fewer pixels before a zoom, so those rows take no source that moves.
    #[rustfmt::skip]
    pub const ALL: &[&[Path]] = &[
        &[
            //            sources                                              modes       effects          loop
            Path::general(Self::STRAIGHT,                                       OVER,       MOVES | OPACITY, Self::over::<SameOrder>),
            Path::general(STRAIGHT & !Self::STRAIGHT,                           OVER,       MOVES | OPACITY, Self::over::<SwappedOrder>),
            Path::general(Self::FOR_OVER_PREMUL & Self::PREMULTIPLIED,          OVER,       MOVES,           Self::over_premul::<SameOrder>),
            Path::general(Self::FOR_OVER_PREMUL & !Self::PREMULTIPLIED,         OVER,       MOVES,           Self::over_premul::<SwappedOrder>),
            Path::general(only_if(Self::IS_SCREEN, Self::STRAIGHT),             !OVER,      MOVES,           Self::in_a_mode),
            Path::general(only_if(D::Packing::BYTES == 4, Self::PREMULTIPLIED), SATURATING, MOVES,           Self::saturate),
            //         sources                          modes     effects                required        loop
            Path::fast(Self::OWN,                       OVER,     MOVES | OPACITY,       0,              Self::lerp),
            Path::fast(Self::OWN,                       OVER,     MOVES | OPACITY,       KEY,            Self::keyed_lerp),
            Path::fast(Self::STRAIGHT_ON_32_BITS,       OVER,     MOVES,                 KEY,            Self::keyed_over),
            Path::fast(only_if(Self::IS_SCREEN, INDICES), OVER,   MOVES | KEY,           0,              Self::indexed),
            Path::fast(COVERAGE,                        OVER,     MOVES | OPACITY,       0,              Self::mask),
            Path::fast(SOLID,                           OVER,     MOVES | OPACITY,       0,              Self::fill),
            Path::fast(Self::OWN_565,                   OVER,     OPACITY,               ALPHAS,         Self::masked),
            Path::fast(other_byte_order(D::ID),         OVER,     OPACITY,               ALPHAS,         Self::masked_swapping),
            Path::fast(Self::OWN,                       ADD,      MOVES,                 0,              Self::add),
            Path::fast(Self::OWN,                       ADD,      MOVES,                 KEY,            Self::keyed_add),
            Path::fast(Self::OWN,                       MULTIPLY, MOVES,                 0,              Self::multiply),
            Path::fast(Self::OWN,                       MULTIPLY, MOVES,                 KEY,            Self::keyed_multiply),
            Path::fast(Self::OWN,                       !OVER,    MOVES | OPACITY | KEY, 0,              Self::opaque_in_a_mode),
            Path::fast(Self::OWN_16_BITS,               OVER,     MOVES,                 KEY | RECOLOUR, Self::recoloured),
            Path::fast(Self::OWN_16_BITS,               OVER,     MOVES,                 KEY | MODULATE, Self::modulated),
            Path::fast(only_if(Self::IS_SCREEN, SOLID), MULTIPLY, MOVES,                 0,              Self::modulate),
        ],
        &for_each_format!(conversion),
    ];

    const fn conversion<S: Format>() -> Path {
        Path::fast(only_if(converts(S::ID, D::ID), of_format(S::ID)), OVER, 0, 0, |_, blit, _| {
            Convert::new().run_between::<S, D>(Self::plain(blit))
        })
    }

    #[inline(always)]
    fn plain(blit: Blit<'_, Chosen>) -> Blit<'_, X, impl Key + use<D, X>> {
        blit.dispatched().keeping_spare_bits::<D>()
    }

    #[inline(always)]
    fn keyed<'a>(request: &Request<'_>, blit: Blit<'a, Chosen>) -> Blit<'a, X, impl Key + use<D, X>> {
        blit.dispatched().keyed(request.effects.key.unwrap_or_default()).keeping_spare_bits::<D>()
    }

    fn over<R: Order>(
        request: &Request<'_>,
        blit: Blit<'_, Chosen>,
        _: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        Over::new(request.effects.opacity).run_in::<D, R>(blit.dispatched::<X>())
    }

    fn over_premul<R: Order>(
        _: &Request<'_>,
        blit: Blit<'_, Chosen>,
        _: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        // On 16 bits the loop itself keeps a spare bit.
        if const { D::Packing::IS_WORD } {
            OverPremul::run_in::<D::Packing, R>(blit.dispatched::<X>())
        } else {
            OverPremul::run_in::<D::Packing, R>(Self::plain(blit))
        }
    }

    fn in_a_mode(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        on_screen::from_straight::<D::Packing>(request.mode, blit.dispatched::<X>())
    }

    fn saturate(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        if const { D::ID.has_straight_alpha() } {
            blit.dispatched::<X>().run(Saturating::<true>::new(request.mode, D::ID))
        } else {
            blit.dispatched::<X>().run(Saturating::<false>::new(request.mode, D::ID))
        }
    }

    fn lerp(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Blend::<D>::run(Lerp::new(request.effects.opacity), Self::plain(blit))
    }

    fn keyed_lerp(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Blend::<D>::run(Lerp::new(request.effects.opacity), Self::keyed(request, blit))
    }

    fn keyed_over(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        let (key, source) = (request.effects.key.unwrap_or_default(), request.format());
        // A stage may have widened the source.
        let key = if of_format(source) == Self::STRAIGHT { key } else { widened(key, source) };
        Over::run_keyed::<D>(blit.dispatched::<X>().keyed(key))
    }

    fn indexed(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Colours::of(request).draw::<D>(blit.dispatched::<X>())
    }

    fn mask(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        let kernel = Mask::new(D::ID.hex(request.colour)).with_opacity(request.effects.opacity);
        Blend::<A8, D>::run(kernel, blit.dispatched::<X>())
    }

    fn fill(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Fade::<D>::run(Fill::new(D::ID.hex(request.colour), request.effects.opacity), blit.dispatched::<X>())
    }

    fn masked(
        request: &Request<'_>,
        blit: Blit<'_, Chosen>,
        alphas: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        let opacity = request.effects.opacity;
        alphas
            .map_or(Ok(()), |alphas| Through { alphas, opacity }.run_between::<D, D>(blit.dispatched::<X>()))
    }

    fn masked_swapping(
        request: &Request<'_>,
        blit: Blit<'_, Chosen>,
        alphas: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        let opacity = request.effects.opacity;
        alphas.map_or(Ok(()), |alphas| Through { alphas, opacity }.run_swapping::<D>(blit.dispatched::<X>()))
    }

    fn add(_: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::plain(blit).mix::<D>(Sum)
    }

    fn keyed_add(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::keyed(request, blit).mix::<D>(Sum)
    }

    fn multiply(_: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::plain(blit).mix::<D>(Product)
    }

    fn keyed_multiply(
        request: &Request<'_>,
        blit: Blit<'_, Chosen>,
        _: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        Self::keyed(request, blit).mix::<D>(Product)
    }

    fn opaque_in_a_mode(
        request: &Request<'_>,
        blit: Blit<'_, Chosen>,
        _: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        let (mode, effects) = (request.mode, request.effects);
        on_screen::from_opaque::<D::Packing>(mode, effects.opacity, effects.key, blit.dispatched::<X>())
    }

    fn recoloured(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::keyed(request, blit)
            .mix_channels::<D>(FromSource::<_, true>(request.effects.recolouring(D::ID)))
    }

    fn modulated(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        let fade = Modulate::new(D::ID.hex(request.effects.modulate));
        Self::keyed(request, blit).mix_channels::<D>(FromSource::<_, false>(fade))
    }

    fn modulate(request: &Request<'_>, blit: Blit<'_, Chosen>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Fade::<D>::run(Modulate::new(D::ID.hex(request.colour)), blit.dispatched::<X>())
    }
}
