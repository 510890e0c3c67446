//! Conversion between every pair of direct-colour formats, and from `index8`.

use alloc::vec::Vec;

use blit_kernels::{
    Abgr8888, Abgr8888Premul, Argb1555, Argb4444, Argb8888, Argb8888Premul, Bgr555, Bgr565, Bgr565Be, Bgr888,
    Convert, DirectColour, Expand, Index8, Keyable, PixelFormat as Id, Rgb555, Rgb565, Rgb565Be, Rgb888,
    Xbgr8888, Xrgb8888,
};
use blit_measure::reference::ideal;
use blit_measure::{Job, KernelFacts, Variant};

use crate::adapters::{Listing, MAIN_FORMATS, Runner, blending, described, palette_of, with_code};
use crate::facts::CONVERT;

/// The pairs that a run with no filter times, as source and destination.
const COMMON: &[(Id, Id)] = &[
    (Id::Xrgb8888, Id::Rgb565),
    (Id::Xrgb8888, Id::Rgb555),
    (Id::Xrgb8888, Id::Rgb565Be),
    (Id::Xrgb8888, Id::Rgb888),
    (Id::Rgb565Be, Id::Rgb565),
    (Id::Rgb565, Id::Xrgb8888),
    (Id::Rgb888, Id::Xrgb8888),
    (Id::Argb8888, Id::Argb8888Premul),
    (Id::Argb8888Premul, Id::Argb8888),
];

trait ForEachFormat {
    fn add<F: DirectColour>(jobs: &mut Vec<Job>);

    fn add_all(jobs: &mut Vec<Job>) {
        Self::add::<Rgb565>(jobs);
        Self::add::<Rgb555>(jobs);
        Self::add::<Rgb565Be>(jobs);
        Self::add::<Rgb888>(jobs);
        Self::add::<Xrgb8888>(jobs);
        Self::add::<Bgr888>(jobs);
        Self::add::<Xbgr8888>(jobs);
        Self::add::<Argb8888>(jobs);
        Self::add::<Abgr8888>(jobs);
        Self::add::<Argb8888Premul>(jobs);
        Self::add::<Abgr8888Premul>(jobs);
        Self::add::<Argb4444>(jobs);
        Self::add::<Argb1555>(jobs);
        Self::add::<Bgr565>(jobs);
        Self::add::<Bgr565Be>(jobs);
        Self::add::<Bgr555>(jobs);
    }
}

pub(crate) fn jobs<const CODE: bool>() -> Vec<Job> {
    let mut jobs = Vec::new();
    Destinations::<CODE>::add_all(&mut jobs);
    jobs
}

struct Destinations<const CODE: bool>;

impl<const CODE: bool> ForEachFormat for Destinations<CODE> {
    fn add<D: DirectColour>(jobs: &mut Vec<Job>) {
        Sources::<CODE, D>::add_all(jobs);
        let job = described(&CONVERT, Some(Id::Index8), D::ID);
        let plain =
            with_code::<CODE>(job.clone(), |p, _| Ok(blending::<Index8, D>(Expand::new(&palette_of(p)?))));
        let keyed = with_code::<CODE>(job, |p, _| {
            Ok(blending::<Index8, D>(Expand::new(&palette_of(p)?).keyed(p.key)))
        });
        jobs.push(plain.variant(Variant::PLAIN.from(Id::Index8)).common_on(&[Id::Xrgb8888]));
        jobs.push(keyed.variant(Variant::KEYED.from(Id::Index8)).common_on(MAIN_FORMATS));
    }
}

struct Sources<const CODE: bool, D>(core::marker::PhantomData<D>);

impl<const CODE: bool, D: DirectColour> ForEachFormat for Sources<CODE, D> {
    #[inline(always)]
    fn add<S: DirectColour>(jobs: &mut Vec<Job>) {
        add_pair(jobs, S::ID, D::ID, if const { CODE } { Some(blending::<S, D>) } else { None });
    }
}

#[inline(never)]
fn add_pair(jobs: &mut Vec<Job>, from: Id, to: Id, runner: Option<fn(Convert) -> Runner<'static>>) {
    let is_common = COMMON.contains(&(from, to));
    let facts = if is_common && !from.has_alpha() && from.bytes() != to.bytes() {
        CONVERT.ideal(ideal::convert)
    } else {
        CONVERT
    };
    let job = |facts: &KernelFacts, kernel: Convert| {
        let job = described(facts, Some(from), to);
        match runner {
            Some(runner) => with_code::<true>(job, move |_, _| Ok(runner(kernel))),
            None => job,
        }
    };
    let variant = Variant::PLAIN.from(from);
    let has_sprites = is_common && to == Id::Rgb565;
    jobs.push(Job { variant, is_default: is_common, has_sprites, ..job(&facts, Convert::new()) });
    if to.masks().green.count_ones() < from.masks().green.count_ones() {
        let dithered = job(&KernelFacts { is_positional: true, ..facts }, Convert::dithered());
        jobs.push(Job {
            variant: Variant { is_dithered: true, ..variant },
            is_default: is_common && to == Id::Rgb565,
            ..dithered
        });
    }
}
