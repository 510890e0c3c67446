//! The jobs whose source is no plain surface. Making it is set-up, as it is for SDL's run-length sprites.

use alloc::boxed::Box;
use alloc::vec::Vec;

use anyhow::Result;
use blit_kernels::*;
use blit_lanes::blit::Blit;
use blit_lanes::rows::{Bits, Geometry, Picture, Rows};
use blit_measure::{Amount, Bound, Call, Job, KernelFacts, Route, Variant};

use crate::adapters::{Choice, Listing, MAIN_FORMATS, described, on_each_backend, pieces, surface_mut};
use crate::facts::{COPY, OVER, packed_mask};

pub fn prepared_keyed<const CODE: bool, F: Blendable>(is_mirrored: bool) -> Job {
    prepared::<CODE, F>(
        described(&COPY, Some(F::ID), F::ID),
        Variant { is_mirrored, ..Variant::KEYED_PREPARED },
    )
}

pub fn prepared_with_alpha<const CODE: bool, F: Blendable>(is_mirrored: bool) -> Job {
    let facts = KernelFacts { amount: Amount::only(255), ..OVER };
    prepared::<CODE, F>(
        described(&facts, Some(Argb8888::ID), F::ID),
        Variant { is_mirrored, ..Variant::PREPARED },
    )
}

fn prepared<const CODE: bool, F: Blendable>(job: Job, variant: Variant) -> Job {
    let job = listed(job.variant(variant), if const { CODE } { Some(bind_prepared::<F>) } else { None });
    job.common_on(if variant.is_mirrored { &[] } else { MAIN_FORMATS })
}

pub fn packed_coverage<const CODE: bool, F: Blendable>(depth: u32) -> Job {
    let variant = Variant { packed_bits: Some(depth), ..Variant::PLAIN };
    let job = described(&packed_mask(depth), Some(A8::ID), F::ID).variant(variant);
    let job = listed(job, if const { CODE } { Some(bind_packed::<F>) } else { None });
    job.common_on(if depth == 4 { &[PixelFormat::Rgb565] } else { &[] })
}

type Bind = for<'a> fn(Call<'a>, Variant, Choice) -> Result<Bound<'a>>;

#[inline(never)]
fn listed(job: Job, bind: Option<Bind>) -> Job {
    let Some(bind) = bind else { return job };
    let variant = job.variant;
    let mut job = on_each_backend(job, &|choice| Route::new("", move |call| bind(call, variant, choice)));
    job.cases.iter_mut().for_each(|case| case.in_place_only = true);
    job
}

/// A sprite and its storage. A named backend gets the layout of a CPU whose default it is, and `as_runs` that of
/// the largest sprites.
fn prepare<F: Blendable>(
    piece: &AnySurface<'_>,
    key: Option<u32>,
    choice: Choice,
    as_runs: bool,
) -> Result<(PreparedSprite<'static, F>, Vec<u8>), Error> {
    let is_as_users_get_it = choice.is_none() && !as_runs;
    let backend = choice.filter(|_| !as_runs);
    let mut storage = Vec::new();
    let lay_out = |storage: &mut [u8]| match (key, is_as_users_get_it) {
        (Some(_), false) => PreparedSprite::for_backend(&piece.typed::<F>()?, key, backend, storage),
        (None, false) => PreparedSprite::for_backend(&piece.typed::<Argb8888>()?, key, backend, storage),
        (Some(key), true) => Ok(PreparedSprite::from_keyed(&piece.typed()?, key, storage)?.with_storage(&[])),
        (None, true) => {
            Ok(PreparedSprite::from_alpha(&piece.typed::<Argb8888>()?, storage)?.with_storage(&[]))
        }
    };
    if let Err(Error::BufferTooShort { needed, .. }) = lay_out(&mut storage) {
        storage.resize(needed, 0);
    }
    Ok((lay_out(&mut storage)?, storage))
}

fn bind_prepared<F: Blendable>(call: Call<'_>, variant: Variant, choice: Choice) -> Result<Bound<'_>> {
    let key = variant.is_keyed.then_some(call.params.key);
    let mut sprites = Vec::new();
    for piece in pieces(if key.is_some() { F::ID } else { Argb8888::ID }, call.src, call.regions)? {
        let (sprite, storage) = prepare::<F>(&piece, key, choice, call.as_if_huge)?;
        sprites.push((sprite.mirrored_if(variant.is_mirrored), storage));
    }
    Ok(Box::new(move |out| {
        let mut out = surface_mut(F::ID, out, call.out)?;
        let mut out = out.typed::<F>()?;
        for ((sprite, storage), rect) in sprites.iter().zip(call.regions) {
            sprite.with_storage(storage).draw_with(choice, &mut out, (rect.x as i32, rect.y as i32))?;
        }
        Ok(())
    }))
}

fn bind_packed<F: Blendable>(call: Call<'_>, variant: Variant, choice: Choice) -> Result<Bound<'_>> {
    let depth = variant.packed_bits.unwrap_or(1);
    let bytes = call.planes[0].bytes;
    let size = (call.out.width, call.out.height);
    Ok(Box::new(move |out| {
        let bits = Bits::new(bytes, depth, size, 0, size.0 as usize * depth as usize)?;
        let mut out = surface_mut(F::ID, out, call.out)?;
        for &rect in call.regions {
            let mut picture = Picture::packed(&bits);
            picture.place(
                Geometry::PLAIN,
                (-(rect.x as i32), -(rect.y as i32)),
                (rect.width, rect.height),
            )?;
            let mut rows = Rows::of_any(out.sub(rect)?, None, None);
            Blend::<A8, F>::run_from(Mask::new(call.params.colour), &picture, Blit::new(&mut rows, choice))?;
        }
        Ok(())
    }))
}
