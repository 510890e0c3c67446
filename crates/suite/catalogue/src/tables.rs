//! The jobs whose kernels borrow a table. Each table is built once and kept.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Result;
use blit_kernels::{
    Backend, Clut, Index8, Kernel as _, Keyable, Lookup, Lookup8, LookupFade, Palette, PixelFormat,
    ShadeTable, SixteenBit, Tint,
};

use crate::adapters::{bind_blend, bind_fade};
use crate::{Job, Kernel, Params};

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

/// `scalar` is the classic form, with the 4 MiB table. `small-tables` is the same loop without it.
fn lookup_for<F: SixteenBit>(params: &Params, backend: Backend) -> Result<Lookup<'static, F>> {
    let kernel = Lookup::new(params.level());
    Ok(if backend == Backend::Scalar { kernel.with_table(shade_table()?) } else { kernel })
}

fn small_tables(mut job: Job) -> Job {
    job.cases.retain(|case| case.backend == Backend::Scalar.name());
    job.variant("small-tables", false)
}

pub(crate) fn lookup<F: SixteenBit>(kernel: Kernel) -> Vec<Job> {
    let plain = Job::new(kernel, Some(F::ID), F::ID, |call, backend| {
        bind_blend::<F, F>(call, lookup_for(call.params, backend)?.on(backend))
    });
    let keyed = Job::new(kernel, Some(F::ID), F::ID, |call, backend| {
        bind_blend::<F, F>(call, lookup_for(call.params, backend)?.keyed(call.params.key).on(backend))
    });
    vec![plain, keyed.keyed(), small_tables(Job::blend::<F, F, _>(kernel, |p| Lookup::new(p.level())))]
}

pub(crate) fn lookup_fade<F: SixteenBit>(kernel: Kernel) -> Vec<Job> {
    let plain = Job::new(kernel, None, F::ID, |call, backend| {
        let fade = LookupFade::new(call.params.level());
        let fade = if backend == Backend::Scalar { fade.with_table(shade_table()?) } else { fade };
        bind_fade::<F>(call, fade.on(backend))
    });
    vec![plain, small_tables(Job::fade::<F, _>(kernel, |p| LookupFade::new(p.level())))]
}

pub(crate) fn clut<F: SixteenBit>(kernel: Kernel) -> Job {
    let job = Job::new(kernel, None, F::ID, |call, backend| {
        bind_fade::<F>(call, Clut::new(&call.params.tables.clut)?.on(backend))
    });
    job.per_pixel()
}

/// `scalar` is the classic form, which reads a table.
pub(crate) fn tint<F: SixteenBit>(kernel: Kernel) -> Job {
    static TABLES: Cache<PixelFormat> = LazyLock::new(Mutex::default);
    Job::new(kernel, None, F::ID, |call, backend| {
        if backend != Backend::Scalar {
            return bind_fade::<F>(call, Tint.on(backend));
        }
        let table = cached(&TABLES, F::ID, || Ok(Tint::table::<F>(vec![0; Clut::ENTRIES].leak())?))?;
        bind_fade::<F>(call, table.on(backend))
    })
}

pub(crate) fn lookup8(kernel: Kernel) -> Vec<Job> {
    fn table(params: &Params) -> Result<Lookup8<'static>> {
        static TABLES: Cache<(Vec<u32>, u8)> = LazyLock::new(Mutex::default);
        let (colours, alpha) = (&params.tables.palette, params.level());
        cached(&TABLES, (colours.clone(), alpha), || {
            Ok(Lookup8::new(&Palette::new(colours)?, alpha, vec![0; Lookup8::ENTRIES].leak())?)
        })
    }
    let indices = PixelFormat::Index8;
    let plain = Job::new(kernel, Some(indices), indices, |call, backend| {
        bind_blend::<Index8, Index8>(call, table(call.params)?.on(backend))
    });
    let keyed = Job::new(kernel, Some(indices), indices, |call, backend| {
        bind_blend::<Index8, Index8>(call, table(call.params)?.keyed(call.params.key).on(backend))
    });
    vec![plain.per_pixel(), keyed.per_pixel().keyed()]
}
