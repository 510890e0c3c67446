use blit_lanes::prelude::*;

use crate::effects::{Effects, WHITE};
use crate::indexed::copies_no_palette;
use crate::needs::{self, Links, Typed};
use crate::paths::Paths;
use crate::request::{Input, Request};
use crate::stages::Stages;
use crate::{Mode, ModeChoice};

/// Draws any source on any screen or layer, with its alpha. `Paint::new()` draws it as it is.
///
/// The mirror, rotation, zoom, key, modulate, recolour, opacity and mode apply in that order, however they are given.
/// The spare bits of a screen stay. Colours are
/// `[red, green, blue]`. An [`A8`] source is the coverage of one [`colour`](Self::colour).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Paint<M = ()> {
    mode: M,
    effects: Effects,
    colour: [u8; 3],
    geometry: Geometry,
}

impl Paint {
    /// The mode `over`, with no effect.
    pub const fn new() -> Self {
        Self { mode: (), effects: Effects::NONE, colour: WHITE, geometry: Geometry::PLAIN }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: ModeChoice> Paint<M> {
    /// How the source meets the destination. To choose at run time, choose the argument: `Mode::Over` is the default.
    pub const fn mode(self, mode: Mode) -> Paint<Mode> {
        Paint { mode, effects: self.effects, colour: self.colour, geometry: self.geometry }
    }

    /// Scales the source's alpha: 0 draws nothing, and 255 draws it as it is.
    pub const fn opacity(mut self, opacity: u8) -> Self {
        self.effects.opacity = opacity;
        self
    }

    /// Makes the source clear where its colour is `key`: a pixel value of the source's format, or an index. A value
    /// with more bits than a pixel is an error when it is used, and so is any key for coverage.
    pub const fn keyed(mut self, key: u32) -> Self {
        self.effects.key = Some(key);
        self
    }

    /// Turns the source round from left to right, if `is_mirrored`. Turning it twice undoes that.
    pub const fn mirrored_if(mut self, is_mirrored: bool) -> Self {
        self.geometry = self.geometry.mirrored_if(is_mirrored);
        self
    }

    /// Rotates the source clockwise. An angle other than 0, 90, 180 or 270 degrees is an error when it is used.
    pub const fn rotate(mut self, degrees: u32) -> Self {
        self.geometry = self.geometry.rotate(degrees);
        self
    }

    /// Repeats each pixel across and down. A factor that is not from 1 to 16 is an error when it is used.
    pub const fn zoom(mut self, factor: u32) -> Self {
        self.geometry = self.geometry.zoom(factor);
        self
    }

    /// Multiplies the source by a colour, as a tint does. White changes nothing.
    pub const fn modulate(mut self, colour: [u8; 3]) -> Self {
        self.effects.modulate = colour;
        self
    }

    /// Moves the source's colours towards one colour, as a hit flash does. Strength 255 leaves only its shape.
    pub const fn recolour(mut self, colour: [u8; 3], strength: u8) -> Self {
        (self.effects.recolour, self.effects.strength) = (colour, strength);
        self
    }

    /// The colour of a source that is only coverage, such as text. It is white unless this is given.
    pub const fn colour(mut self, colour: [u8; 3]) -> Self {
        self.colour = colour;
        self
    }
}

impl<M: ModeChoice> Paint<M> {
    /// Whether it draws a source as it is.
    #[doc(hidden)]
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.mode.mode() == Mode::Over
            && self.effects.key.is_none()
            && self.effects.opacity == 255
            && !self.changes_colours()
    }

    #[doc(hidden)]
    #[inline]
    pub fn changes_colours(&self) -> bool {
        self.effects.changes_colours()
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_key(&self) -> bool {
        self.effects.key.is_some()
    }

    /// Draws a picture that is placed on the blit. The picture has the geometry.
    #[doc(hidden)]
    #[inline(always)]
    pub fn draw<L: Links, D: Blendable, X: Dispatch>(
        &self,
        input: Input<'_>,
        picture: &Picture<'_>,
        blit: Blit<'_, X>,
    ) -> Result<(), Error> {
        let for_solid;
        let (paint, input, picture) = match input {
            Input::Solid(colour) => {
                for_solid = picture.alphas_alone().unwrap_or(Picture::blank(blit.size()));
                // One colour through a plane of alphas is coverage.
                let input = if picture.has_alphas() { Input::Pixels(A8::ID) } else { input };
                (&self.colour(colour), input, &for_solid)
            }
            _ => (self, input, picture),
        };
        let mut request = paint.request(input, picture.has_alphas())?;
        if request.needs() & !L::NEEDS != 0 {
            return Err(Error::SourceUnsupported("this build has no code for that source, mode or effect"));
        }
        if const { L::NEEDS & needs::of_format(Index8::ID) != 0 }
            && let Input::Indices(entries) = input
        {
            request.palette = Some(entries);
            if !copies_no_palette(&blit) && (entries.len() != 256 || request.effects.key.is_some()) {
                return with_own_palette::<L, D, X>(request, entries, picture, blit);
            }
        }
        let find = if const { L::IS_LEAN } { Paths::<L, D, X>::find_shared } else { Paths::<L, D, X>::find };
        match find(request.needs()).filter(|_| picture.is_direct()) {
            Some(path) => blit.reading(picture, |blit, alphas| path(&request, blit, alphas)),
            None => Stages::<L, D, X>::draw(&request, picture, blit),
        }
    }

    #[inline(always)]
    fn request(&self, input: Input<'_>, has_alphas: bool) -> Result<Request<'static>, Error> {
        let (source, mut colour, is_solid) = match input {
            Input::Pixels(Index8::ID) => return Err(Error::FormatUnsupported(Index8::ID)),
            Input::Pixels(format) => (format, self.colour, false),
            Input::Indices(_) => (Index8::ID, self.colour, false),
            Input::Solid(colour) => (A8::ID, colour, true),
        };
        let mut effects = self.effects;
        match effects.key {
            Some(_) if is_solid => return Err(Error::SourceUnsupported("a solid colour takes no key")),
            Some(_) if source == A8::ID => return Err(Error::FormatUnsupported(A8::ID)),
            Some(key) => Error::check_pixel("the key", key, source)?,
            None => {}
        }
        // One colour needs its effects only once.
        if source == A8::ID && effects.changes_colours() {
            (colour, effects.modulate, effects.strength) = (effects.of_colour(colour), WHITE, 0);
        }
        Ok(Request { source, is_solid, has_alphas, mode: self.mode.mode(), effects, colour, palette: None })
    }
}

/// A function of its own, so that only a palette that is short or keyed takes the stack for a copy.
#[inline(never)]
fn with_own_palette<L: Links, D: Blendable, X: Dispatch>(
    request: Request<'_>,
    entries: &[u32],
    picture: &Picture<'_>,
    blit: Blit<'_, X>,
) -> Result<(), Error> {
    let mut palette = [FourBytes::TOP; 256];
    palette.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = *entry);
    if let Some(key) = request.effects.key {
        palette[usize::from(key as u8)] = 0;
    }
    let effects = Effects { key: None, ..request.effects };
    Stages::<L, D, X>::draw(&Request { palette: Some(&palette), effects, ..request }, picture, blit)
}

impl<M: ModeChoice> Kernel for Paint<M> {
    const MAY_MOVE: bool = true;

    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.geometry
    }
}

impl<S: Drawable, D: Blendable, M: ModeChoice> Blend<S, D> for Paint<M> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let request = &self.request(Input::Pixels(S::ID), false)?;
        match Paths::<Typed<S, M>, D, _>::find(request.needs()) {
            Some(path) => path(request, blit.unkeyed(), None),
            None => Stages::<Typed<S, M>, D, _>::draw(request, &blit.source(), blit.unkeyed()),
        }
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        Stages::<Typed<S, M>, D, _>::draw(
            &self.request(Input::Pixels(S::ID), false)?,
            picture,
            blit.unkeyed(),
        )
    }
}
