//! Prepared sprites. Finding the runs is set-up, as it is for SDL's run-length sprites.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use anyhow::Result;
use blit_kernels::{AnySurface, Argb8888, Blendable, Error, Format, PreparedSprite};
use blit_measure::{Amount, Bound, Call, Job, KernelFacts, Route, Variant};

use crate::adapters::{
    Choice, HAS_CODE, Listing, MAIN_FORMATS, described, on_each_backend, pieces, surface_mut,
};
use crate::facts::{COPY, OVER};

pub(crate) fn keyed<F: Blendable>() -> Job {
    listed::<F>(described(&COPY, Some(F::ID), F::ID).variant(Variant::KEYED_PREPARED))
}

pub(crate) fn with_alpha<F: Blendable>() -> Job {
    let facts = KernelFacts { amount: Amount::only(255), ..OVER };
    listed::<F>(described(&facts, Some(Argb8888::ID), F::ID).variant(Variant::PREPARED))
}

fn listed<F: Blendable>(mut job: Job) -> Job {
    if HAS_CODE {
        job = with_cases(job, bind::<F>);
    }
    job.common_on(MAIN_FORMATS)
}

type Bind = for<'a> fn(Call<'a>, Option<u32>, Choice) -> Result<Bound<'a>>;

#[inline(never)]
fn with_cases(job: Job, bind: Bind) -> Job {
    let is_keyed = job.variant.is_keyed;
    let route =
        |choice: Choice| Route::new("", move |call| bind(call, is_keyed.then_some(call.params.key), choice));
    let mut job = on_each_backend(job, &route);
    job.cases.iter_mut().for_each(|case| case.in_place_only = true);
    job
}

type Draw<'a> = Box<dyn Fn(&mut [u8]) -> Result<()> + 'a>;
self_cell::self_cell!(
    /// The drawing of some sprites, together with the storage that they borrow.
    struct Stored {
        owner: self_cell::MutBorrow<Vec<Vec<u8>>>,
        #[covariant]
        dependent: Draw,
    }
);

fn storage_for<F: Blendable>(piece: &AnySurface<'_>, key: Option<u32>) -> Result<Vec<u8>, Error> {
    let bytes = match key {
        Some(key) => PreparedSprite::<F>::bytes_for_keyed(&piece.typed()?, key),
        None => PreparedSprite::<F>::bytes_for_alpha(&piece.typed::<Argb8888>()?),
    };
    Ok(vec![0; bytes])
}

fn prepare<'s, F: Blendable>(
    piece: &AnySurface<'_>,
    key: Option<u32>,
    storage: &'s mut [u8],
) -> Result<PreparedSprite<'s, F>, Error> {
    match key {
        Some(key) => PreparedSprite::from_keyed(&piece.typed()?, key, storage),
        None => PreparedSprite::from_alpha(&piece.typed::<Argb8888>()?, storage),
    }
}

fn bind<F: Blendable>(call: Call<'_>, key: Option<u32>, choice: Choice) -> Result<Bound<'_>> {
    let pieces = pieces(if key.is_some() { F::ID } else { Argb8888::ID }, call.src, call.regions)?;
    let mut storage = Vec::new();
    for piece in &pieces {
        storage.push(storage_for::<F>(piece, key)?);
    }
    let layout = call.out;
    let stored = Stored::try_new(self_cell::MutBorrow::new(storage), |storage| -> Result<Draw<'_>> {
        let mut sprites = Vec::new();
        for ((piece, bytes), rect) in pieces.iter().zip(storage.borrow_mut()).zip(call.regions) {
            sprites.push((prepare::<F>(piece, key, bytes)?, (rect.x as i32, rect.y as i32)));
        }
        Ok(Box::new(move |out| {
            let mut out = surface_mut(F::ID, out, layout)?;
            let mut out = out.typed::<F>()?;
            Ok(sprites.iter().try_for_each(|(sprite, at)| sprite.draw_with(choice, &mut out, *at))?)
        }))
    })?;
    Ok(Box::new(move |out| stored.borrow_dependent()(out)))
}
