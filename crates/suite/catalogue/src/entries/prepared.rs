//! Prepared sprites. Finding the runs is set-up, as it is for SDL's run-length sprites.

use anyhow::Result;
use blit_kernels::{Argb8888, Backend, Blendable, Error, Format, PixelFormat, PreparedSprite, Surface};

use crate::adapters::{ForFormat, pieces, surface_mut};
use crate::{Bound, Call, Job, Kernel};

pub(super) struct Keyed(pub Kernel);
pub(super) struct WithAlpha(pub Kernel);

impl<F: Blendable> ForFormat<F> for Keyed {
    fn jobs(&self) -> Vec<Job> {
        let job = Job::new(self.0, Some(F::ID), F::ID, |call, backend| {
            let key = call.params.key;
            bind::<F, F>(
                call,
                backend,
                |sprite| PreparedSprite::bytes_for_keyed(sprite, key),
                |sprite, storage| PreparedSprite::from_keyed(sprite, key, storage),
            )
        });
        vec![in_place(job.keyed(), "keyed-prepared")]
    }
}

impl<F: Blendable> ForFormat<F> for WithAlpha {
    fn jobs(&self) -> Vec<Job> {
        let job = Job::new(self.0, Some(Argb8888::ID), F::ID, |call, backend| {
            bind::<Argb8888, F>(call, backend, PreparedSprite::<F>::bytes_for_alpha, |sprite, storage| {
                PreparedSprite::from_alpha(sprite, storage)
            })
        });
        vec![in_place(job, "prepared")]
    }
}

fn in_place(mut job: Job, variant: &str) -> Job {
    job.cases.iter_mut().for_each(|case| case.in_place_only = true);
    let is_default = matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888);
    job.variant(variant, is_default)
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

fn bind<'a, S: Format, F: Blendable>(
    call: Call<'a>,
    backend: Backend,
    bytes_for: impl Fn(&Surface<'a, S>) -> usize,
    prepare: impl for<'s> Fn(&Surface<'a, S>, &'s mut [u8]) -> Result<PreparedSprite<'s, F>, Error>,
) -> Result<Bound<'a>> {
    let pieces = pieces::<S>(call.src, call.regions)?;
    let storage = pieces.iter().map(|piece| vec![0; bytes_for(piece)]).collect();
    let stored = Stored::try_new(self_cell::MutBorrow::new(storage), |storage| -> Result<Draw<'_>> {
        let (mut sprites, layout) = (Vec::new(), call.out);
        for ((piece, bytes), rect) in pieces.iter().zip(storage.borrow_mut()).zip(call.regions) {
            sprites.push((prepare(piece, bytes)?, (rect.x as i32, rect.y as i32)));
        }
        Ok(Box::new(move |out| {
            let mut out = surface_mut::<F>(out, layout)?;
            Ok(sprites.iter().try_for_each(|(sprite, at)| sprite.draw_on(backend, &mut out, *at))?)
        }))
    })?;
    Ok(Box::new(move |out| stored.borrow_dependent()(out)))
}
