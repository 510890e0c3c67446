//! What a draw needs: one source, one mode, and any effects.

use blit_lanes::prelude::*;

use crate::mode::Mode;

/// A bit for each format, and one for [`SOLID`].
pub type Sources = u32;
pub type Modes = u8;
pub type EffectBits = u8;

/// How many sources there are.
pub(crate) const SOURCE_COUNT: usize = PixelFormat::ALL.len() + 1;
/// One colour, as a source.
pub const SOLID: Sources = 1 << PixelFormat::ALL.len();
pub const SOURCES: Sources = (1 << SOURCE_COUNT) - 1;
pub(crate) const COVERAGE: Sources = of_format(A8::ID);
pub(crate) const INDICES: Sources = of_format(Index8::ID);
/// Every format that needs no palette.
pub const PAINTABLE: Sources = SOURCES & !(SOLID | INDICES);
pub(crate) const STRAIGHT: Sources = of_format(Argb8888::ID) | of_format(Abgr8888::ID);
pub(crate) const PREMULTIPLIED: Sources = of_format(Argb8888Premul::ID) | of_format(Abgr8888Premul::ID);

pub const MODES: Modes = Modes::MAX;
pub const OVER: Modes = of_mode(Mode::Over);
pub(crate) const SATURATING: Modes = of_mode(Mode::Add) | of_mode(Mode::Subtract);

pub const KEY: EffectBits = 1;
/// The source has a plane of alphas.
pub const ALPHAS: EffectBits = 2;
pub const OPACITY: EffectBits = 4;
pub const MODULATE: EffectBits = 8;
pub const RECOLOUR: EffectBits = 16;
/// The source is mirrored, rotated or zoomed.
pub const MOVES: EffectBits = 32;
pub const EFFECTS: EffectBits = 2 * MOVES - 1;

/// The needs of one draw.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// `None` for a solid colour.
    pub source: Option<PixelFormat>,
    pub mode: Mode,
    pub effects: EffectBits,
}

impl Draw {
    #[inline(always)]
    pub(crate) const fn source_index(self) -> usize {
        match self.source {
            Some(format) => format as usize,
            None => PixelFormat::ALL.len(),
        }
    }
}

/// Every draw that has one of these sources, one of these modes, and any of these effects.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub sources: Sources,
    pub modes: Modes,
    pub effects: EffectBits,
}

impl Needs {
    pub const ALL: Self = Self { sources: SOURCES, modes: MODES, effects: EFFECTS };

    /// With every effect but a plane of alphas.
    pub const fn of(sources: Sources, modes: Modes) -> Self {
        Self { sources, modes, effects: EFFECTS & !ALPHAS }
    }

    #[must_use]
    pub const fn with_alphas(self) -> Self {
        Self { effects: self.effects | ALPHAS, ..self }
    }

    #[inline(always)]
    pub const fn has(self, draw: Draw) -> bool {
        self.sources >> draw.source_index() & 1 == 1
            && self.modes & of_mode(draw.mode) != 0
            && draw.effects & !self.effects == 0
    }
}

#[inline(always)]
pub const fn of_format(format: PixelFormat) -> Sources {
    1 << format as u32
}

#[inline(always)]
pub const fn of_mode(mode: Mode) -> Modes {
    1 << mode as u32
}

pub(crate) const fn only_if(condition: bool, sources: Sources) -> Sources {
    if condition { sources } else { 0 }
}

/// The formats of 32 bits with red where `like` has it: opaque, straight and premultiplied.
#[inline(always)]
pub(crate) const fn wide_formats(like: PixelFormat) -> [PixelFormat; 3] {
    use PixelFormat::*;
    if like.red_is_low() {
        [Xbgr8888, Abgr8888, Abgr8888Premul]
    } else {
        [Xrgb8888, Argb8888, Argb8888Premul]
    }
}

/// The format that differs from this one only in its byte order, if there is one.
pub(crate) const fn other_byte_order(format: PixelFormat) -> Sources {
    let (mut found, mut index) = (0, 0);
    while index < PixelFormat::ALL.len() {
        found |= only_if(PixelFormat::ALL[index].is_other_byte_order_of(format), 1 << index);
        index += 1;
    }
    found
}
