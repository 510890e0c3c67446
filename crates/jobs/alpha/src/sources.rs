//! The jobs whose source is no plain surface. Making it is set-up, as it is for SDL's run-length sprites.

use alloc::boxed::Box;
use alloc::vec::Vec;

use anyhow::Result;
use blit_adapter::{in_place_only, sprite, surface_mut, with_cases};
use blit_alpha::Mask;
use blit_lanes::prelude::*;
use blit_lanes::rows::Rows;
use blit_lanes::staging::Bits;
use blit_measure::{Bound, Call, Job, Variant};
use blit_sprite::PreparedSprite;

pub fn prepared<F: Blendable>(job: &Job) -> Job {
    let variant = job.variant;
    in_place_only(with_cases(job, move |call, backend| bind_prepared::<F>(call, variant, backend)))
}

pub fn packed_coverage<F: Blendable>(job: &Job) -> Job {
    let coverage = (job.variant.packed_bits.unwrap_or(1), job.variant.has_opacity);
    in_place_only(with_cases(job, move |call, backend| bind_packed::<F>(call, coverage, backend)))
}

/// A sprite and its storage. A named backend gets the layout of a CPU whose default it is, and `as_runs` that of
/// the largest sprites.
fn prepare<F: Blendable>(
    piece: &AnySurface<'_>,
    key: Option<u32>,
    chosen: Chosen,
    as_runs: bool,
) -> Result<(PreparedSprite<'static, F>, Vec<u8>), Error> {
    let is_as_users_get_it = chosen.is_none() && !as_runs;
    let backend = chosen.filter(|_| !as_runs);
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

fn bind_prepared<F: Blendable>(call: Call<'_>, variant: Variant, chosen: Chosen) -> Result<Bound<'_>> {
    let key = variant.is_keyed.then_some(call.params.key);
    let mut sprites = Vec::new();
    for &rect in call.regions {
        let piece = sprite(if key.is_some() { F::ID } else { Argb8888::ID }, call.src, rect)?;
        let (sprite, storage) = prepare::<F>(&piece, key, chosen, call.is_as_if_huge())?;
        sprites.push((sprite.mirrored_if(variant.is_mirrored), storage));
    }
    Ok(Box::new(move |out| {
        let mut out = surface_mut(F::ID, out, call.out)?;
        let mut out = out.typed::<F>()?;
        for ((sprite, storage), rect) in sprites.iter().zip(call.regions) {
            sprite
                .with_storage(storage)
                .draw_on(Blit::new(&mut Rows::new(&mut out), chosen), (rect.x as i32, rect.y as i32))?;
        }
        Ok(())
    }))
}

fn bind_packed<F: Blendable>(
    call: Call<'_>,
    (depth, has_opacity): (u32, bool),
    chosen: Chosen,
) -> Result<Bound<'_>> {
    let bytes = call.planes[0].bytes;
    let kernel =
        Mask::new(call.params.colour).with_opacity(if has_opacity { call.params.level() } else { 255 });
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
            Blend::<A8, F>::run_from(kernel, &picture, Blit::new(&mut rows, chosen))?;
        }
        Ok(())
    }))
}
