//! Makes a [`Paint`] the cases of a job.

use alloc::boxed::Box;
use alloc::vec::Vec;

use anyhow::Result;
use blit_adapter::{bind, blend, in_place_only, sprite, surface_mut, with_cases};
use blit_lanes::prelude::*;
use blit_lanes::rows::{Alphas, Rows};
use blit_measure::{Bound, Call, Job, Params, Variant, repack};
use blit_paint::needs::{ALPHAS, Draw};
use blit_paint::table::Table;
use blit_paint::{Input, Mode, Paint};
use blit_sprite::CopyPixels;

/// For a job that is timed on sprites, which would feel the choice of its formats at run time.
pub fn typed<S: Paintable, D: Blendable>(job: &Job) -> Option<Job> {
    let recipe = Recipe::of(job)
        .filter(|recipe| recipe.source == S::ID && job.has_sprites && recipe.lies_on_output())?;
    Some(blend::<S, D, _>(job, move |params| recipe.paint(params)))
}

/// For any paint that the table lists. The table must be for the job's format.
pub fn from_table(job: &Job, table: &'static Table) -> Option<Job> {
    let recipe = Recipe::of(job)?;
    let effects = if job.variant.is_masked { ALPHAS } else { 0 };
    if !table.listed.has(Draw { source: Some(recipe.source), mode: recipe.mode, effects }) {
        return None;
    }
    let input = Input::Pixels(recipe.source);
    if !recipe.lies_on_output() {
        return Some(placed(job, recipe, move |paint, picture, blit| {
            paint.draw(table, (input, picture), blit)
        }));
    }
    Some(with_cases(job, move |call, backend| {
        let paint = recipe.paint(call.params);
        bind(
            call,
            backend,
            (Some(recipe.source), recipe.format),
            Box::new(move |blit| {
                let mut picture = blit.source();
                picture.fit(paint.geometry(), blit.size())?;
                paint.draw(table, (input, &picture), blit)
            }),
        )
    }))
}

/// For a rotation or a zoom that is no paint's.
pub fn moved_copy<F: Copyable>(job: &Job) -> Option<Job> {
    let recipe =
        Recipe::of(job).filter(|recipe| recipe.source == F::ID && job.moves() && !job.variant.is_painted)?;
    Some(placed(job, recipe, |_, picture, blit| Blend::<F>::run_from(CopyPixels, picture, blit)))
}

/// All that a job's paint needs beside the parameters.
#[derive(Clone, Copy)]
struct Recipe {
    source: PixelFormat,
    format: PixelFormat,
    mode: Mode,
    has_opacity: bool,
    /// The angle and the zoom.
    moves: (u32, u32),
    variant: Variant,
}

impl Recipe {
    /// `None` for a job that is no paint's.
    fn of(job: &Job) -> Option<Self> {
        let (variant, format) = (job.variant, job.format);
        let mode = Mode::ALL.iter().copied().find(|mode| mode.name() == job.kernel.name);
        let has_named_kernel = [Mode::Over, Mode::Add, Mode::Multiply].map(Some).contains(&mode);
        let is_paint = variant.from.is_some() || variant.is_painted || !has_named_kernel;
        let mode = if job.moves() || variant.is_masked { Mode::Over } else { mode.filter(|_| is_paint)? };
        let source = if variant.is_masked { variant.from.unwrap_or(format) } else { job.source? };
        let (has_opacity, moves) = (job.kernel.amount.exists(), (job.degrees(), job.zoom()));
        Some(Self { source, format, mode, has_opacity, moves, variant })
    }

    /// Whether its source is one plane, which lies on the output pixel for pixel.
    fn lies_on_output(self) -> bool {
        self.moves == (0, 1) && !self.variant.is_masked
    }

    fn paint(self, params: &Params) -> Paint<Mode> {
        let mut paint =
            Paint::new().mode(self.mode).opacity(if self.has_opacity { params.level() } else { 255 });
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
    draw: impl Fn(&Paint<Mode>, &Picture<'_>, Blit<'_, Chosen>) -> Result<(), Error>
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
    draw: impl Fn(&Paint<Mode>, &Picture<'_>, Blit<'_, Chosen>) -> Result<(), Error> + 'a,
) -> Result<Bound<'a>> {
    let paint = recipe.paint(call.params).rotate(moves.0).zoom(moves.1);
    let mut sprites = Vec::new();
    for &rect in call.regions {
        let (colours, part) =
            if variant.is_masked { (call.planes[0], rect) } else { repack::moved_source(&call, moves, rect) };
        let alphas = variant.is_masked.then(|| sprite(A8::ID, call.planes[1], rect)?.typed()).transpose()?;
        sprites.push((rect, sprite(source, colours, part)?, alphas));
    }
    Ok(Box::new(move |out| {
        let mut out = surface_mut(format, out, call.out)?;
        for (rect, colours, alphas) in &sprites {
            let mut picture = Picture::new(colours);
            if let Some(alphas) = alphas {
                picture = picture.with_alphas(Alphas::new(alphas))?;
            }
            picture.place(paint.geometry(), (0, 0), (rect.width, rect.height))?;
            draw(&paint, &picture, Blit::new(&mut Rows::of_any(out.sub(*rect)?, None, None), backend))?;
        }
        Ok(())
    }))
}
