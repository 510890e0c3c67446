//! The jobs whose kernels borrow a table. Each table is built once and kept.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Result;
use blit_adapter::{bind_blend, bind_fade, with_cases};
use blit_convert::Palette;
use blit_lanes::prelude::*;
use blit_lanes::rows::Rows;
use blit_lookup::{Clut, Lookup, Lookup8, LookupFade, ShadeTable, Tint};
use blit_measure::{Backend, Job, Params};

/// What was built for each `Key`, shared by all threads.
type Cache<Key> = LazyLock<Mutex<HashMap<Key, &'static (dyn std::any::Any + Send + Sync)>>>;

fn cached<Key: Eq + std::hash::Hash, T: Copy + Send + Sync + 'static>(
    cache: &Cache<Key>,
    key: Key,
    build: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let value = match cache.lock().unwrap_or_else(PoisonError::into_inner).entry(key) {
        Entry::Occupied(entry) => *entry.get(),
        Entry::Vacant(entry) => *entry.insert(Box::leak(Box::new(build()?))),
    };
    Ok(*value.downcast_ref().expect("a key determines its table's type"))
}

fn shade_table<F: SixteenBit>() -> Result<ShadeTable<'static, F>> {
    static TABLES: Cache<PixelFormat> = LazyLock::new(Mutex::default);
    cached(&TABLES, F::ID, || Ok(ShadeTable::new(vec![0; ShadeTable::<F>::ENTRIES].leak())?))
}

/// `scalar` is the classic form, which reads a table of whole pixels.
fn reads_whole_pixels(backend: Chosen) -> bool {
    backend == Some(Backend::Scalar)
}

/// Which of the three ways to the bits of `lookup` runs on rows of this width. Dispatch itself is asked.
fn lookup_algorithm(backend: Chosen, width: u32) -> &'static str {
    if reads_whole_pixels(backend) {
        return "4 MiB table";
    }
    let mut pixels = vec![0_u16; width as usize];
    let multiplies = SurfaceMut::<Rgb565>::new(&mut pixels, width, 1)
        .and_then(|mut row| blit_lookup::lookup_multiplies(Blit::new(&mut Rows::new(&mut row), backend)));
    if multiplies == Ok(true) { "multiply" } else { "small tables" }
}

fn lookup_for<F: SixteenBit>(params: &Params, backend: Chosen) -> Result<Lookup<'static, F>> {
    let kernel = Lookup::new(params.level());
    Ok(if reads_whole_pixels(backend) { kernel.with_table(shade_table()?) } else { kernel })
}

pub fn lookup<F: SixteenBit>(job: &Job) -> Job {
    let job =
        with_cases(job, |call, backend| bind_blend::<F, F>(call, backend, lookup_for(call.params, backend)?));
    Job { algorithm: lookup_algorithm, ..job }
}

pub fn keyed_lookup<F: SixteenBit>(job: &Job) -> Job {
    let job = with_cases(job, |call, backend| {
        bind_blend::<F, F>(call, backend, lookup_for(call.params, backend)?.keyed(call.params.key))
    });
    Job { algorithm: lookup_algorithm, ..job }
}

pub fn lookup_fade<F: SixteenBit>(job: &Job) -> Job {
    let job = with_cases(job, |call, backend| {
        let kernel = LookupFade::new(call.params.level());
        let kernel = if reads_whole_pixels(backend) { kernel.with_table(shade_table()?) } else { kernel };
        bind_fade::<F>(call, backend, kernel)
    });
    Job { algorithm: lookup_algorithm, ..job }
}

pub fn clut<F: SixteenBit>(job: &Job) -> Job {
    per_pixel(with_cases(job, |call, backend| bind_fade::<F>(call, backend, Clut::new(&call.params.clut)?)))
}

fn tint_table<F: SixteenBit>() -> Result<Clut<'static>> {
    static TABLES: Cache<PixelFormat> = LazyLock::new(Mutex::default);
    cached(&TABLES, F::ID, || Ok(Tint::table::<F>(vec![0; Clut::ENTRIES].leak())?))
}

pub fn tint<F: SixteenBit>(job: &Job) -> Job {
    let job = with_cases(job, |call, backend| match reads_whole_pixels(backend) {
        true => bind_fade::<F>(call, backend, tint_table::<F>()?),
        false => bind_fade::<F>(call, backend, Tint),
    });
    Job { algorithm: |backend, _| if reads_whole_pixels(backend) { "128 KiB table" } else { "" }, ..job }
}

pub fn index_table(params: &Params) -> Result<Lookup8<'static>> {
    static TABLES: Cache<(Vec<u32>, u8)> = LazyLock::new(Mutex::default);
    let alpha = params.level();
    cached(&TABLES, (params.palette.to_vec(), alpha), || {
        Ok(Lookup8::new(&Palette::new(&params.palette)?, alpha, vec![0; Lookup8::ENTRIES].leak())?)
    })
}

/// Keeps the backends that a kernel with no vector form has.
pub fn per_pixel(mut job: Job) -> Job {
    job.cases
        .retain(|case| Backend::from_name(&case.backend).is_none_or(|backend| backend.vector_bytes() == 0));
    job
}

/// The other backends are those of the plain job.
pub fn scalar_alone(mut job: Job) -> Job {
    job.cases.retain(|case| case.backend == Backend::Scalar.name());
    job
}
