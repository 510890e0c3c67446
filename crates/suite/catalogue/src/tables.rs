//! The jobs whose kernels borrow a table. Each table is built once and kept.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Result;
use blit_kernels::{
    Backend, Clut, Index8, Keyable, Lookup, Lookup8, LookupFade, Palette, PixelFormat, Rgb565, ShadeTable,
    SixteenBit, SurfaceMut, Tint,
};
use blit_lanes::blit::Blit;
use blit_lanes::rows::Rows;
use blit_measure::{Job, Params, Variant};

use crate::adapters::{Choice, Listing, blending, described, fading, with_code};
use crate::facts::{CLUT, LOOKUP, LOOKUP_FADE, LOOKUP8, TINT};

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
fn reads_whole_pixels(choice: Choice) -> bool {
    choice == Some(Backend::Scalar)
}

/// Which of the three ways to the bits of `lookup` runs on rows of this width. Dispatch itself is asked.
fn lookup_algorithm(choice: Choice, width: u32) -> &'static str {
    if reads_whole_pixels(choice) {
        return "4 MiB table";
    }
    let mut pixels = vec![0_u16; width as usize];
    let multiplies = SurfaceMut::<Rgb565>::new(&mut pixels, width, 1)
        .and_then(|mut row| blit_lookup::lookup_multiplies(Blit::new(&mut Rows::new(&mut row), choice)));
    if multiplies == Ok(true) { "multiply" } else { "small tables" }
}

fn lookup_for<F: SixteenBit>(params: &Params, choice: Choice) -> Result<Lookup<'static, F>> {
    let kernel = Lookup::new(params.level());
    Ok(if reads_whole_pixels(choice) { kernel.with_table(shade_table()?) } else { kernel })
}

pub fn lookup<const CODE: bool, F: SixteenBit>() -> Job {
    let job = Job { algorithm: lookup_algorithm, ..described(&LOOKUP, Some(F::ID), F::ID) };
    with_code::<CODE>(job, |p, choice| Ok(blending::<F, F>(lookup_for(p, choice)?)))
}

pub fn keyed_lookup<const CODE: bool, F: SixteenBit>() -> Job {
    let job = lookup::<false, F>().variant(Variant::KEYED);
    with_code::<CODE>(job, |p, choice| Ok(blending::<F, F>(lookup_for(p, choice)?.keyed(p.key))))
}

pub fn lookup_fade<const CODE: bool, F: SixteenBit>() -> Job {
    let job = Job { algorithm: lookup_algorithm, ..described(&LOOKUP_FADE, None, F::ID) };
    with_code::<CODE>(job, |p, choice| {
        let kernel = LookupFade::new(p.level());
        Ok(fading::<F>(if reads_whole_pixels(choice) { kernel.with_table(shade_table()?) } else { kernel }))
    })
}

pub fn clut<const CODE: bool, F: SixteenBit>() -> Job {
    with_code::<CODE>(described(&CLUT, None, F::ID), |p, _| Ok(fading::<F>(Clut::new(&p.clut)?))).per_pixel()
}

fn tint_table<F: SixteenBit>() -> Result<Clut<'static>> {
    static TABLES: Cache<PixelFormat> = LazyLock::new(Mutex::default);
    cached(&TABLES, F::ID, || Ok(Tint::table::<F>(vec![0; Clut::ENTRIES].leak())?))
}

pub fn tint<const CODE: bool, F: SixteenBit>() -> Job {
    let algorithm = |choice, _| if reads_whole_pixels(choice) { "128 KiB table" } else { "" };
    with_code::<CODE>(Job { algorithm, ..described(&TINT, None, F::ID) }, |_, choice| {
        Ok(if reads_whole_pixels(choice) { fading::<F>(tint_table::<F>()?) } else { fading::<F>(Tint) })
    })
}

fn index_table(params: &Params) -> Result<Lookup8<'static>> {
    static TABLES: Cache<(Vec<u32>, u8)> = LazyLock::new(Mutex::default);
    let alpha = params.level();
    cached(&TABLES, (params.palette.to_vec(), alpha), || {
        Ok(Lookup8::new(&Palette::new(&params.palette)?, alpha, vec![0; Lookup8::ENTRIES].leak())?)
    })
}

/// The plain job and the keyed one.
#[inline]
pub fn lookup8<const CODE: bool>() -> [Job; 2] {
    let job = described(&LOOKUP8, Some(PixelFormat::Index8), PixelFormat::Index8);
    let keyed = job.clone().variant(Variant::KEYED);
    [
        with_code::<CODE>(job, |p, _| Ok(blending::<Index8, Index8>(index_table(p)?))).per_pixel(),
        with_code::<CODE>(keyed, |p, _| Ok(blending::<Index8, Index8>(index_table(p)?.keyed(p.key))))
            .per_pixel(),
    ]
}
