//! The one table of loops that draw a source as it lies. The first row that accepts all of a draw's needs takes it.

use core::marker::PhantomData;

use blit_alpha::choices::{Order, SameOrder, SwappedOrder};
use blit_alpha::masked::Through;
use blit_alpha::{Mask, Over, OverPremul};
use blit_convert::Convert;
use blit_fade::{Fill, Modulate};
use blit_lanes::prelude::*;
use blit_lanes::rows::Alphas;
use blit_lerp::Lerp;

use crate::effects::{OnFormat, on_format, pixel_of};
use crate::fused::FromSource;
use crate::needs::*;
use crate::on_layer::Saturating;
use crate::request::Request;
use crate::{Add, Mode, Multiply, on_screen};

pub(crate) type Loop<X> = fn(&Request<'_>, Blit<'_, X>, Option<Alphas<'_>>) -> Result<(), Error>;

pub struct Path<X> {
    /// The sources, the modes and the effects that it takes.
    pub accepts: Needs,
    /// The effects that it is only for.
    pub requires: Needs,
    /// `None` if this program cannot reach it.
    run: Option<Loop<X>>,
}

pub struct Paths<L, D, X>(PhantomData<(L, D, X)>);

const ADD: Needs = of_mode(Mode::Add);
const SUBTRACT: Needs = of_mode(Mode::Subtract);
const MULTIPLY: Needs = of_mode(Mode::Multiply);
const COVERAGE: Needs = of_format(A8::ID);

impl<L: Links, D: Blendable, X: Dispatch> Paths<L, D, X> {
    const IS_SCREEN: bool = !D::ID.has_alpha();
    /// An opaque source in the destination's format.
    pub(crate) const OWN: Needs = only_if(Self::IS_SCREEN, of_format(D::ID));
    const OWN_16_BITS: Needs = only_if(D::Packing::IS_WORD, Self::OWN);
    const OWN_565: Needs = only_if(D::Packing::GREEN_BITS == 6, Self::OWN);
    /// The 32-bit sources that have red where the destination has it.
    const STRAIGHT: Needs = of_format(wide_formats(D::ID)[1]);
    const PREMULTIPLIED: Needs = of_format(wide_formats(D::ID)[2]);
    /// The premultiplied sources that `OverPremul` can draw here.
    const FOR_OVER_PREMUL: Needs = only_if(!D::ID.has_straight_alpha(), PREMULTIPLIED);
    const RARE_KEY: Needs = only_if(!L::IS_LEAN, KEY);
    /// The other opaque sources that convert to the destination's format in one pass.
    pub(crate) const CONVERTIBLE: Needs = {
        let (mut found, mut index) = (0, 0);
        while index < PixelFormat::ALL.len() {
            let format = PixelFormat::ALL[index];
            let is_opaque = !format.has_alpha() && format.bytes() > 1;
            found |= only_if(is_opaque && Convert::takes_one_pass(format, D::ID), of_format(format));
            index += 1;
        }
        found & !Self::OWN
    };

    /// Each gives the bits of the general path, in fewer passes.
    #[rustfmt::skip]
    pub const FAST: [Path<X>; 14] = [
        //         sources                                       modes          effects          required        loop
        Self::fast(Self::OWN,                                    OVER,          KEY | OPACITY,   0,              Self::lerp),
        Self::fast(COVERAGE,                                     OVER,          OPACITY,         0,              Self::mask),
        Self::fast(SOLID,                                        OVER,          OPACITY,         0,              Self::fill),
        Self::fast(Self::OWN_565,                                OVER,          OPACITY,         ALPHAS,         Self::masked),
        Self::rare(other_byte_order(D::ID),                      OVER,          OPACITY,         ALPHAS,         Self::masked_swapping),
        Self::fast(Self::OWN,                                    ADD,           Self::RARE_KEY,  0,              Self::add),
        Self::fast(Self::OWN,                                    MULTIPLY,      Self::RARE_KEY,  0,              Self::multiply),
        Self::rare(Self::OWN,                                    MODES & !OVER, KEY | OPACITY,   0,              Self::opaque_in_a_mode),
        Self::fast(Self::OWN_16_BITS,                            OVER,          0,               KEY | RECOLOUR, Self::recoloured),
        Self::fast(Self::OWN_16_BITS,                            OVER,          0,               KEY | MODULATE, Self::modulated),
        Self::fast(only_if(Self::IS_SCREEN, SOLID),              MULTIPLY,      0,               0,              Self::modulate),
        Self::fast(Self::CONVERTIBLE,                            OVER,          0,               0,              Self::convert),
        Self::rare(STRAIGHT & !Self::STRAIGHT,                   OVER,          OPACITY,         0,              Self::over::<SwappedOrder>),
        Self::rare(Self::FOR_OVER_PREMUL & !Self::PREMULTIPLIED, OVER,          0,               0,              Self::over_premul::<SwappedOrder>),
    ];

    /// The stages can bring every draw to one of these.
    #[rustfmt::skip]
    const GENERAL: [Path<X>; 4] = [
        Self::path(Self::STRAIGHT,                                       OVER,           OPACITY, 0, Self::over::<SameOrder>),
        Self::path(Self::FOR_OVER_PREMUL & Self::PREMULTIPLIED,          OVER,           0,       0, Self::over_premul::<SameOrder>),
        Self::path(only_if(Self::IS_SCREEN, Self::STRAIGHT),             MODES & !OVER,  0,       0, Self::in_a_mode),
        Self::path(only_if(D::Packing::BYTES == 4, Self::PREMULTIPLIED), ADD | SUBTRACT, 0,       0, Self::saturate),
    ];

    const fn path(sources: Needs, modes: Needs, effects: Needs, requires: Needs, run: Loop<X>) -> Path<X> {
        let reached = reached::<L>(D::ID);
        let is_reached = reached & sources != 0 && reached & modes != 0 && reached & requires == requires;
        Path {
            accepts: sources | modes | effects | requires,
            requires,
            run: if is_reached { Some(run) } else { None },
        }
    }

    const fn fast(sources: Needs, modes: Needs, effects: Needs, requires: Needs, run: Loop<X>) -> Path<X> {
        Self::path(only_if(L::HAS_FAST_PATHS, sources), modes, effects, requires, run)
    }

    const fn rare(sources: Needs, modes: Needs, effects: Needs, requires: Needs, run: Loop<X>) -> Path<X> {
        Self::fast(only_if(!L::IS_LEAN, sources), modes, effects, requires, run)
    }

    #[inline(never)]
    pub(crate) fn find_shared(needs: Needs) -> Option<Loop<X>> {
        Self::find(needs)
    }

    /// With constant needs, the search folds away.
    #[inline(always)]
    pub(crate) fn find(needs: Needs) -> Option<Loop<X>> {
        let among = |paths: &[Path<X>]| {
            let takes = |path: &&Path<X>| needs & !path.accepts == 0 && path.requires & !needs == 0;
            paths.iter().filter(takes).find_map(|path| path.run)
        };
        among(const { &Self::GENERAL }).or_else(|| among(const { &Self::FAST }))
    }

    /// Runs a named kernel between two surfaces of one format, under the key if there is one.
    #[inline(always)]
    fn keyable(kernel: impl Blend<D>, request: &Request<'_>, blit: Blit<'_, X>) -> Result<(), Error> {
        if const { L::NEEDS & KEY != 0 }
            && let Some(key) = request.effects.key
        {
            return kernel.run(blit.keyed(key).keeping_spare_bits::<D>());
        }
        kernel.run(blit.keeping_spare_bits::<D>())
    }

    fn lerp(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::keyable(Lerp::new(request.effects.opacity), request, blit)
    }

    fn add(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        if const { L::IS_LEAN } {
            Blend::<D>::run(Add, blit.keeping_spare_bits::<D>())
        } else {
            Self::keyable(Add, request, blit)
        }
    }

    fn multiply(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        if const { L::IS_LEAN } {
            Blend::<D>::run(Multiply, blit.keeping_spare_bits::<D>())
        } else {
            Self::keyable(Multiply, request, blit)
        }
    }

    fn mask(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Blend::<A8, D>::run(
            Mask::new(pixel_of(request.colour, D::ID)).with_opacity(request.effects.opacity),
            blit,
        )
    }

    fn fill(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Fade::<D>::run(Fill::new(pixel_of(request.colour, D::ID), request.effects.opacity), blit)
    }

    fn modulate(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Fade::<D>::run(Modulate::new(pixel_of(request.colour, D::ID)), blit)
    }

    fn masked(request: &Request<'_>, blit: Blit<'_, X>, alphas: Option<Alphas<'_>>) -> Result<(), Error> {
        let opacity = request.effects.opacity;
        alphas.map_or(Ok(()), |alphas| Through { alphas, opacity }.run_between::<D, D>(blit))
    }

    fn masked_swapping(
        request: &Request<'_>,
        blit: Blit<'_, X>,
        alphas: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        let opacity = request.effects.opacity;
        alphas.map_or(Ok(()), |alphas| Through { alphas, opacity }.run_swapping::<D>(blit))
    }

    fn recoloured(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::keyed_fade(FromSource::<_, true>(request.effects.recolouring(D::ID)), request, blit)
    }

    fn modulated(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Self::keyed_fade(
            FromSource::<_, false>(Modulate::new(pixel_of(request.effects.modulate, D::ID))),
            request,
            blit,
        )
    }

    #[inline(always)]
    fn keyed_fade(fade: impl Mix, request: &Request<'_>, blit: Blit<'_, X>) -> Result<(), Error> {
        let key = request.effects.key.unwrap_or_default();
        blit.keyed(key).keeping_spare_bits::<D>().mix_channels::<D>(fade)
    }

    fn convert(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        on_format(request.source, Converting::<L, D, X, _>(blit.keeping_spare_bits::<D>(), PhantomData))
    }

    fn over<R: Order>(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        Over::new(request.effects.opacity).run_in::<D, R>(blit)
    }

    fn over_premul<R: Order>(_: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        // On 16 bits the loop itself keeps a spare bit.
        if const { D::Packing::IS_WORD } {
            OverPremul::run_in::<D::Packing, R>(blit)
        } else {
            OverPremul::run_in::<D::Packing, R>(blit.keeping_spare_bits::<D>())
        }
    }

    fn in_a_mode(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        on_screen::from_straight::<D::Packing>(request.mode, blit)
    }

    fn opaque_in_a_mode(
        request: &Request<'_>,
        blit: Blit<'_, X>,
        _: Option<Alphas<'_>>,
    ) -> Result<(), Error> {
        on_screen::from_opaque::<D::Packing>(request.mode, request.effects.opacity, request.effects.key, blit)
    }

    fn saturate(request: &Request<'_>, blit: Blit<'_, X>, _: Option<Alphas<'_>>) -> Result<(), Error> {
        if const { D::ID.has_straight_alpha() } {
            blit.run(Saturating::<true>::new(request.mode, D::ID))
        } else {
            blit.run(Saturating::<false>::new(request.mode, D::ID))
        }
    }
}

/// Converts a [convertible](Paths::CONVERTIBLE) source to `D`.
pub(crate) struct Converting<'a, L, D, X, K>(pub Blit<'a, X, K>, pub PhantomData<(L, D)>);

impl<L: Links, D: Blendable, X: Dispatch, K: Key> OnFormat for Converting<'_, L, D, X, K> {
    const FORMATS: Needs = Paths::<L, D, X>::CONVERTIBLE & reached::<L>(D::ID);

    #[inline(always)]
    fn run<S: Format>(self) -> Result<(), Error> {
        Convert::new().run_between::<S, D>(self.0)
    }
}
