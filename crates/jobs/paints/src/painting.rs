//! Makes a [`Paint`] the cases of a job.

use alloc::boxed::Box;
use alloc::vec::Vec;

use anyhow::Result;
use blit_adapter::{bind, blend, in_place_only, sprite, surface_mut, with_cases};
use blit_lanes::prelude::*;
use blit_lanes::rows::{Alphas, Rows};
use blit_lanes::staging::Bits;
use blit_measure::{Bound, Call, Job, Params, Variant, repack};
use blit_paint::needs::{ALPHAS, Draw};
use blit_paint::table::Table;
use blit_paint::{Input, Mode, Paint};

/// For a job that is timed on sprites, which would feel the choice of its formats at run time.
pub fn typed<S: Paintable, D: Blendable>(job: &Job) -> Option<Job> {
    let recipe = Recipe::of_paint(job)
        .filter(|recipe| recipe.source == Some(S::ID) && job.has_sprites && recipe.lies_on_output())?;
    Some(blend::<S, D, _>(job, move |params| recipe.paint(params)))
}

/// For any paint that the table lists. The table must be for the job's format.
pub fn from_table(job: &Job, table: &'static Table) -> Option<Job> {
    let recipe = Recipe::of_paint(job)?;
    let effects = if job.variant.is_masked { ALPHAS } else { 0 };
    if !table.listed.has(Draw { source: recipe.source, mode: recipe.mode, effects }) {
        return None;
    }
    if !recipe.lies_on_output() {
        return Some(placed(job, recipe, move |paint, source, blit| paint.draw(table, source, blit)));
    }
    Some(with_cases(job, move |call, backend| {
        let (paint, input) = (recipe.paint(call.params), recipe.input(call.params));
        bind(
            call,
            backend,
            (recipe.source, recipe.format),
            Box::new(move |blit| {
                let mut picture = blit.source();
                picture.fit(paint.geometry(), blit.size())?;
                paint.draw(table, (input, &picture), blit)
            }),
        )
    }))
}

/// For a copy of every bit, which may rotate or zoom.
pub fn copied(job: &Job) -> Job {
    placed(job, Recipe::of(job, Mode::Over), |_, (_, picture), blit| blit.copy_picture(picture))
}

/// All that a job's paint needs beside the parameters.
#[derive(Clone, Copy)]
struct Recipe {
    source: Option<PixelFormat>,
    format: PixelFormat,
    mode: Mode,
    has_opacity: bool,
    /// The angle and the zoom.
    moves: (u32, u32),
    variant: Variant,
}

impl Recipe {
    fn of(job: &Job, mode: Mode) -> Self {
        let (has_opacity, moves) = (job.kernel.amount.exists(), (job.degrees(), job.zoom()));
        Self {
            source: job.source_as_it_lies(),
            format: job.format,
            mode,
            has_opacity,
            moves,
            variant: job.variant,
        }
    }

    /// `None` for a job that is no paint's.
    fn of_paint(job: &Job) -> Option<Self> {
        let variant = job.variant;
        let mode = Mode::ALL.iter().copied().find(|mode| mode.name() == job.kernel.name);
        let has_named_kernel = [Mode::Over, Mode::Add, Mode::Multiply].map(Some).contains(&mode);
        let is_paint = variant.from.is_some() || variant.is_painted || variant.is_solid || !has_named_kernel;
        let is_over = ["rotate", "zoom"].contains(&job.kernel.name) || variant.is_masked;
        Some(Self::of(job, mode.filter(|_| is_paint).or(is_over.then_some(Mode::Over))?))
    }

    /// Whether its source is one plane of whole pixels, which lies on the output pixel for pixel.
    fn lies_on_output(self) -> bool {
        self.moves == (0, 1) && !self.variant.is_masked && self.variant.packed_bits.is_none()
    }

    fn input(self, params: &Params) -> Input<'_> {
        match self.source {
            None => Input::Solid(params.paint_colour),
            Some(Index8::ID) => Input::Indices(&params.palette),
            Some(format) => Input::Pixels(format),
        }
    }

    fn paint(self, params: &Params) -> Paint<Mode> {
        let opacity = if self.has_opacity { params.level() } else { 255 };
        let mut paint = Paint::new().mode(self.mode).opacity(opacity).colour(params.paint_colour);
        if self.variant.is_keyed {
            paint = paint.keyed(params.key);
        }
        if self.variant.is_modulated {
            paint = paint.modulate(params.modulate);
        }
        if self.variant.is_recoloured {
            paint = paint.recolour(params.recolour, params.strength);
        }
        paint.mirrored_if(self.variant.is_mirrored)
    }
}

/// The cases of a job whose source does not lie on its output. As `draw` does, they work in place.
fn placed(
    job: &Job,
    recipe: Recipe,
    draw: impl Fn(&Paint<Mode>, (Input<'_>, &Picture<'_>), Blit<'_, Chosen>) -> Result<(), Error>
    + Copy
    + Send
    + Sync
    + 'static,
) -> Job {
    in_place_only(with_cases(job, move |call, backend| bind_placed(call, backend, recipe, draw)))
}

fn bind_placed<'a>(
    call: Call<'a>,
    backend: Chosen,
    recipe @ Recipe { source, format, moves, variant, .. }: Recipe,
    draw: impl Fn(&Paint<Mode>, (Input<'_>, &Picture<'_>), Blit<'_, Chosen>) -> Result<(), Error> + 'a,
) -> Result<Bound<'a>> {
    let (paint, input) = (recipe.paint(call.params).rotate(moves.0).zoom(moves.1), recipe.input(call.params));
    let cut_off = call.cut_off.unwrap_or_default();
    // Only a trace has a paint of packed coverage, and then one rectangle.
    let size = repack::size_before(moves, cut_off, (call.out.width, call.out.height));
    let packed = |depth: u32| Bits::new(call.planes[0].bytes, depth, size, 0, (size.0 * depth) as usize);
    let bits = variant.packed_bits.map(packed).transpose()?;
    let mut sprites = Vec::new();
    for &rect in call.regions {
        let (colours, part) = match moves {
            (0, 1) if variant.is_masked => (call.planes[0], rect),
            _ => repack::moved_source(&call, moves, rect),
        };
        let colours =
            source.filter(|_| bits.is_none()).map(|source| sprite(source, colours, part)).transpose()?;
        let part = if call.cut_off.is_some() { call.planes[1].layout.whole() } else { rect };
        let alphas = variant.is_masked.then(|| sprite(A8::ID, call.planes[1], part)?.typed()).transpose()?;
        sprites.push((rect, colours, alphas));
    }
    let at = (-(cut_off.0 as i32), -(cut_off.1 as i32));
    Ok(Box::new(move |out| {
        let mut out = surface_mut(format, out, call.out)?;
        for (rect, colours, alphas) in &sprites {
            let mut picture = match (colours, &bits) {
                (Some(colours), _) => Picture::new(colours),
                (None, bits) => bits.as_ref().map_or(Picture::blank(size), Picture::packed),
            };
            if let Some(alphas) = alphas {
                picture = picture.with_alphas(Alphas::new(alphas))?;
            }
            picture.place(paint.geometry(), at, (rect.width, rect.height))?;
            draw(
                &paint,
                (input, &picture),
                Blit::new(&mut Rows::of_any(out.sub(*rect)?, None, None), backend),
            )?;
        }
        Ok(())
    }))
}
