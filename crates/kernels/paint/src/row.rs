//! The two kinds of row that a [`Table`](crate::table::Table) has.

use blit_lanes::prelude::*;
use blit_lanes::rows::Alphas;

use crate::needs::*;
use crate::request::Request;

pub(crate) type Loop = fn(&Request<'_>, Blit<'_, Chosen>, Option<Alphas<'_>>) -> Result<(), Error>;
pub(crate) type Pass = fn(&Request<'_>, &mut Tile<'_, '_>) -> Result<(), Error>;

/// A loop that draws a source as it lies.
#[derive(Clone, Copy)]
pub struct Path {
    pub takes: Needs,
    /// The effects that it is only for.
    pub requires: EffectBits,
    /// Whether a table can do without it. It then gives the bits of the other rows, in fewer passes.
    pub is_short_cut: bool,
    pub(crate) run: Loop,
}

impl Path {
    pub(crate) const fn general(sources: Sources, modes: Modes, effects: EffectBits, run: Loop) -> Self {
        Self { is_short_cut: false, ..Self::fast(sources, modes, effects, 0, run) }
    }

    pub(crate) const fn fast(
        sources: Sources,
        modes: Modes,
        effects: EffectBits,
        requires: EffectBits,
        run: Loop,
    ) -> Self {
        Self {
            takes: Needs { sources, modes, effects: effects | requires },
            requires,
            is_short_cut: true,
            run,
        }
    }
}

/// A pass over a tile, which changes the source's format or meets one of a draw's needs.
#[derive(Clone, Copy)]
pub struct Stage {
    pub(crate) takes: Needs,
    /// The sources that the draw may have started with.
    pub(crate) origins: Sources,
    /// The effects that it is only for.
    pub(crate) requires: EffectBits,
    /// The effects that the draw no longer needs after it.
    pub(crate) meets: EffectBits,
    /// Whether it meets the mode. It then reads the destination, and so runs after the source has moved.
    pub(crate) meets_mode: bool,
    /// `None` if the format stays.
    pub(crate) gives: Option<PixelFormat>,
    /// As for a [`Path`].
    pub is_short_cut: bool,
    pub(crate) run: Pass,
}

impl Stage {
    pub(crate) const fn new(sources: Sources, modes: Modes, effects: EffectBits, run: Pass) -> Self {
        Self {
            takes: Needs { sources, modes, effects },
            origins: SOURCES,
            requires: 0,
            meets: 0,
            meets_mode: false,
            gives: None,
            is_short_cut: false,
            run,
        }
    }

    /// One that is only for this effect, and meets it.
    pub(crate) const fn of_effect(effect: EffectBits, sources: Sources, run: Pass) -> Self {
        Self { requires: effect, meets: effect, ..Self::new(sources, MODES, EFFECTS, run) }
    }

    pub(crate) const fn giving(self, format: PixelFormat) -> Self {
        Self { gives: Some(format), ..self }
    }

    pub(crate) const fn short_cut(self) -> Self {
        Self { is_short_cut: true, ..self }
    }
}

/// A row for each direct-colour format but those of a layer. A macro, because generics cannot range over types.
macro_rules! for_each_format {
    ($row:ident) => {
        [
            Self::$row::<Rgb565>(),
            Self::$row::<Rgb565Be>(),
            Self::$row::<Bgr565>(),
            Self::$row::<Bgr565Be>(),
            Self::$row::<Rgb555>(),
            Self::$row::<Bgr555>(),
            Self::$row::<Argb1555>(),
            Self::$row::<Argb4444>(),
            Self::$row::<Rgb888>(),
            Self::$row::<Bgr888>(),
            Self::$row::<Xrgb8888>(),
            Self::$row::<Xbgr8888>(),
            Self::$row::<Rgba8888>(),
            Self::$row::<Bgra8888>(),
        ]
    };
}
pub(crate) use for_each_format;
