use blit_lanes::Backend;
use blit_lanes::prelude::*;

use crate::effects::{Effects, WHITE, hex};
use crate::mode::{Mode, ModeChoice};
use crate::needs::{Needs, of_format};
use crate::plan::NOT_LISTED;
use crate::request::{Input, Request, needs_of};
use crate::table::Table;

/// Draws any source on any screen or layer, with its alpha. `Paint::new()` draws it as it is.
///
/// The mirror, rotation, zoom, key, modulate, recolour, opacity and mode apply in that order, however they are given.
/// The spare bits of a screen stay. Colours are
/// `[red, green, blue]`. An [`A8`] source is the coverage of one [`colour`](Self::colour).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Paint<M = (), X = Fastest> {
    mode: M,
    backend: X,
    effects: Effects,
    colour: u32,
    geometry: Geometry,
}

impl Paint {
    /// The mode `over`, with no effect.
    pub const fn new() -> Self {
        Self { mode: (), backend: Fastest, effects: Effects::NONE, colour: WHITE, geometry: Geometry::PLAIN }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: ModeChoice, X: Dispatch> Paint<M, X> {
    /// How the source meets the destination. To choose at run time, choose the argument: `Mode::Over` is the default.
    pub const fn mode(self, mode: Mode) -> Paint<Mode, X> {
        Paint {
            mode,
            backend: self.backend,
            effects: self.effects,
            colour: self.colour,
            geometry: self.geometry,
        }
    }

    /// Runs on one backend in place of the fastest, as [`Kernel::on`] does.
    pub const fn on(self, backend: Backend) -> Paint<M, Option<Backend>> {
        let Self { mode, effects, colour, geometry, .. } = self;
        Paint { mode, backend: Some(backend), effects, colour, geometry }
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

    /// Turns the source round from left to right. Turning it twice undoes that.
    pub const fn mirrored(self) -> Self {
        self.mirrored_if(true)
    }

    /// [`mirrored`](Self::mirrored), as a choice at run time.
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
        self.effects.modulate = hex(colour);
        self
    }

    /// Moves the source's colours towards one colour, as a hit flash does. Strength 255 leaves only its shape.
    pub const fn recolour(mut self, colour: [u8; 3], strength: u8) -> Self {
        (self.effects.recolour, self.effects.strength) = (hex(colour), strength);
        self
    }

    /// The colour of a source that is only coverage, such as text. It is white unless this is given.
    pub const fn colour(mut self, colour: [u8; 3]) -> Self {
        self.colour = hex(colour);
        self
    }
}

impl<M: ModeChoice, X: Dispatch> Paint<M, X> {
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

    #[doc(hidden)]
    #[inline(always)]
    pub fn dispatch(&self) -> X {
        self.backend
    }

    /// Draws a picture that is placed on the blit. The picture has the geometry, and the blit has the backend. The table
    /// must be for the blit's format and dispatch.
    #[doc(hidden)]
    #[inline(always)]
    pub fn draw(
        &self,
        table: &Table,
        (input, picture): (Input<'_>, &Picture<'_>),
        blit: Blit<'_, impl Dispatch>,
    ) -> Result<(), Error> {
        let (request, for_solid) = (&mut self.request(input)?, &mut None);
        let picture = match input {
            Input::Solid(_) => {
                // One colour through a plane of alphas is coverage.
                request.source = picture.has_alphas().then_some(A8::ID);
                for_solid.insert(picture.alphas_alone().unwrap_or(Picture::blank(blit.size())))
            }
            _ => picture,
        };
        let draw = request.draw(needs_of(picture));
        if !table.listed.has(draw) {
            return Err(NOT_LISTED);
        }
        let place = if picture.is_direct() { table.path_for(draw) } else { None };
        match place.and_then(|place| table.path_at(place)) {
            Some(path) => blit.reading(picture, |blit, alphas| path(request, blit.dispatched(), alphas)),
            None => table.draw_in_stages(request, picture, blit.dispatched()),
        }
    }

    /// Draws the blit's own source, which lies on its output.
    #[doc(hidden)]
    #[inline(always)]
    pub fn draw_rows(&self, table: &Table, input: Input<'_>, blit: Blit<'_, Chosen>) -> Result<(), Error> {
        let request = &self.request(input)?;
        let draw = request.draw(0);
        match table.path_for(draw).and_then(|place| table.path_at(place)) {
            _ if !table.listed.has(draw) => Err(NOT_LISTED),
            Some(path) => path(request, blit, None),
            None => table.draw_in_stages(request, &blit.source(), blit),
        }
    }

    #[inline(always)]
    fn request<'a>(&self, input: Input<'a>) -> Result<Request<'a>, Error> {
        let (source, mut colour, palette) = match input {
            Input::Pixels(Index8::ID) => return Err(Error::FormatUnsupported(Index8::ID)),
            Input::Pixels(format) => (Some(format), self.colour, &[][..]),
            Input::Indices(entries) => (Some(Index8::ID), self.colour, entries),
            Input::Solid(colour) => (None, hex(colour), &[][..]),
        };
        let mut effects = self.effects;
        match (effects.key, source) {
            (None, _) => {}
            (Some(_), None) => return Err(Error::SourceUnsupported("a solid colour takes no key")),
            (Some(_), Some(A8::ID)) => return Err(Error::FormatUnsupported(A8::ID)),
            (Some(key), Some(format)) => Error::check_pixel("the key", key, format)?,
        }
        // One colour needs its effects only once.
        if matches!(source, None | Some(A8::ID)) && effects.changes_colours() {
            (colour, effects.modulate, effects.strength) = (effects.of_colour(colour), WHITE, 0);
        }
        Ok(Request { source, mode: self.mode.mode(), effects, colour, palette })
    }

    /// Calls `draw` with the table for a source of format `S`, and with the blit on the paint's backend.
    #[inline(always)]
    fn with_table<S: Format, D: Blendable, Y: Dispatch>(
        &self,
        blit: Blit<'_, Y, impl Key>,
        draw: impl FnOnce(&Table, Blit<'_, Chosen>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let table = if const { X::MAY_BE_CHOSEN } {
            const { &Table::listing::<D, X>(Needs::of(of_format(S::ID), M::MODES)) }
        } else {
            const { &Table::listing::<D, Y>(Needs::of(of_format(S::ID), M::MODES)) }
        };
        draw(table, blit.unkeyed().on(self.backend.chosen()))
    }
}

impl<M: ModeChoice, X: Dispatch> Kernel for Paint<M, X> {
    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.geometry
    }
}

impl<S: Paintable, D: Blendable, M: ModeChoice, X: Dispatch> Blend<S, D> for Paint<M, X> {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        self.with_table::<S, D, _>(
            blit,
            #[inline(always)]
            |table, blit| self.draw_rows(table, Input::Pixels(S::ID), blit),
        )
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        let request = &self.request(Input::Pixels(S::ID))?;
        self.with_table::<S, D, _>(blit, |table, blit| table.draw_in_stages(request, picture, blit))
    }
}
