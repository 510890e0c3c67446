//! What a draw needs, as a set of bits: one source, one mode, and any effects.

use core::marker::PhantomData;

use blit_lanes::prelude::*;

use crate::{Mode, ModeChoice};

pub type Needs = u32;

/// One colour, as a source.
pub const SOLID: Needs = 1 << 18;
pub const SOURCES: Needs = (SOLID << 1) - 1;
pub const KEY: Needs = 1 << 19;
pub const ALPHAS: Needs = 1 << 20;
pub const OPACITY: Needs = 1 << 21;
pub const MODULATE: Needs = 1 << 22;
pub const RECOLOUR: Needs = 1 << 23;
pub const EFFECTS: Needs = KEY | OPACITY | MODULATE | RECOLOUR;
pub const MODES: Needs = 0xFF << 24;
pub const OVER: Needs = of_mode(Mode::Over);
const _: () = assert!(1 << PixelFormat::ALL.len() <= SOLID && Mode::ALL.len() <= 8, "each needs a bit");

#[inline(always)]
pub const fn of_format(format: PixelFormat) -> Needs {
    1 << format as u32
}

#[inline(always)]
pub const fn of_mode(mode: Mode) -> Needs {
    1 << 24 << mode as u32
}

#[inline(always)]
pub(crate) const fn only_if(condition: bool, needs: Needs) -> Needs {
    if condition { needs } else { 0 }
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

pub(crate) const STRAIGHT: Needs = of_format(Argb8888::ID) | of_format(Abgr8888::ID);
pub(crate) const PREMULTIPLIED: Needs = of_format(Argb8888Premul::ID) | of_format(Abgr8888Premul::ID);

/// The format that differs from this one only in its byte order, if there is one.
pub(crate) const fn other_byte_order(format: PixelFormat) -> Needs {
    let (mut found, mut index) = (0, 0);
    while index < PixelFormat::ALL.len() {
        found |= only_if(PixelFormat::ALL[index].is_other_byte_order_of(format), 1 << index);
        index += 1;
    }
    found
}

/// What a program can ask for. It links only the loops that those needs can reach.
pub trait Links {
    const NEEDS: Needs;
    /// A test turns it off, to hold each fast path to the general one.
    const HAS_FAST_PATHS: bool = true;
    /// Whether to leave out the rare fast paths. A program that links every source has no flash for them.
    const IS_LEAN: bool = false;
}

/// A source whose format is known at compile time, with `MORE` needs.
pub struct Typed<S, M, const MORE: Needs = 0>(PhantomData<(S, M)>);

impl<S: Format, M: ModeChoice, const MORE: Needs> Links for Typed<S, M, MORE> {
    const NEEDS: Needs = Among::<M, MORE>::NEEDS | of_format(S::ID);
}

/// Any of these sources.
pub struct Among<M, const SOURCES: Needs>(PhantomData<M>);

impl<M: ModeChoice, const SOURCES: Needs> Links for Among<M, SOURCES> {
    const NEEDS: Needs = SOURCES | EFFECTS | if M::IS_ALWAYS_OVER { OVER } else { MODES };
}

/// Every format that needs no palette.
pub const DRAWABLE: Needs = (SOLID - 1) & !of_format(Index8::ID);

/// The needs that the stages can turn these into, on this destination. It may have too many, and never too few.
pub(crate) const fn reached<L: Links>(dst: PixelFormat) -> Needs {
    let given = L::NEEDS;
    // These have fast paths, and need 32 bits only for alphas that move or that lie on coverage.
    let narrow = of_format(dst) | other_byte_order(dst) | of_format(A8::ID) | SOLID | ALPHAS | OPACITY | OVER;
    if L::IS_LEAN && other_byte_order(dst) != 0 && given & !narrow == 0 {
        return given | only_if(given & other_byte_order(dst) != 0, of_format(dst));
    }
    let (mut all, mut index) = (given | OVER, 0);
    while index < PixelFormat::ALL.len() {
        let format = PixelFormat::ALL[index];
        if given & of_format(format) != 0 {
            let [opaque, straight, _] = wide_formats(format);
            let is_opaque = !format.has_alpha() && format.bytes() > 1;
            all |= of_format(straight) | only_if(is_opaque, of_format(opaque) | of_format(dst));
        }
        index += 1;
    }
    let [_, straight, premultiplied] = wide_formats(dst);
    let may_premultiply = given & PREMULTIPLIED != 0 || dst.has_alpha() && given & MODES != OVER;
    all | of_format(straight)
        | only_if(given & SOLID != 0, of_format(Argb8888::ID))
        | only_if(may_premultiply, of_format(premultiplied))
}
