//! Conversion between every pair of direct-colour formats, and from `index8`.

use blit_kernels::{
    Abgr8888, Abgr8888Premul, Argb1555, Argb4444, Argb8888, Argb8888Premul, Bgr888, Convert, DirectColour,
    Expand, Index8, Kernel as _, Palette, PixelFormat as Id, Rgb555, Rgb565, Rgb565Be, Rgb888, Xbgr8888,
    Xrgb8888,
};

use crate::adapters::bind_blend;
use crate::reference::{formulas as exact, ideal};
use crate::{Job, Kernel, Params};

/// The pairs that a run with no filter times, as source and destination.
const COMMON: &[(Id, Id)] = &[
    (Id::Xrgb8888, Id::Rgb565),
    (Id::Xrgb8888, Id::Rgb555),
    (Id::Xrgb8888, Id::Rgb565Be),
    (Id::Xrgb8888, Id::Rgb888),
    (Id::Rgb565, Id::Xrgb8888),
    (Id::Rgb888, Id::Xrgb8888),
    (Id::Index8, Id::Xrgb8888),
    (Id::Argb8888, Id::Argb8888Premul),
    (Id::Argb8888Premul, Id::Argb8888),
];

trait Visitor {
    fn jobs<F: DirectColour>(&self) -> Vec<Job>;

    fn for_every_format(&self) -> Vec<Job> {
        let each = [
            Self::jobs::<Rgb565>,
            Self::jobs::<Rgb555>,
            Self::jobs::<Rgb565Be>,
            Self::jobs::<Rgb888>,
            Self::jobs::<Xrgb8888>,
            Self::jobs::<Bgr888>,
            Self::jobs::<Xbgr8888>,
            Self::jobs::<Argb8888>,
            Self::jobs::<Abgr8888>,
            Self::jobs::<Argb8888Premul>,
            Self::jobs::<Abgr8888Premul>,
            Self::jobs::<Argb4444>,
            Self::jobs::<Argb1555>,
        ];
        each.map(|jobs| jobs(self)).concat()
    }
}

pub(super) fn jobs() -> Vec<Job> {
    let convert = Kernel::new("convert", exact::convert, "the source in the destination's format");
    Destinations(Kernel { ignores_destination: true, ..convert }).for_every_format()
}

struct Destinations(Kernel);

impl Visitor for Destinations {
    fn jobs<D: DirectColour>(&self) -> Vec<Job> {
        let expand = Job::new(self.0, Some(Id::Index8), D::ID, |call, backend| {
            let palette = Palette::new(&call.params.tables.palette)?;
            bind_blend::<Index8, D>(call, Expand::new(&palette).on(backend))
        });
        let mut jobs = Sources::<D>(self.0, std::marker::PhantomData).for_every_format();
        jobs.push(expand.per_pixel().variant("from-index8", COMMON.contains(&(Id::Index8, D::ID))));
        jobs
    }
}

struct Sources<D>(Kernel, std::marker::PhantomData<D>);

impl<D: DirectColour> Visitor for Sources<D> {
    fn jobs<S: DirectColour>(&self) -> Vec<Job> {
        plain_and_dithered(self.0, (S::ID, D::ID), Job::blend::<S, D, Convert>)
    }
}

type Make = fn(&Params) -> Convert;

#[inline(never)]
fn plain_and_dithered(kernel: Kernel, (from, to): (Id, Id), job: fn(Kernel, Make) -> Job) -> Vec<Job> {
    let is_common = COMMON.contains(&(from, to));
    let kernel = if is_common && !from.has_alpha() { kernel.ideal(ideal::convert) } else { kernel };
    let mut jobs = vec![job(kernel, |_| Convert::new()).variant(&format!("from-{from}"), is_common)];
    if to.masks().green.count_ones() < from.masks().green.count_ones() {
        let dithered = job(Kernel { is_positional: true, ..kernel }, |_| Convert::dithered());
        let dithered = dithered.variant(&format!("from-{from}-dither"), is_common && to == Id::Rgb565);
        jobs.push(Job { is_dithered: true, ..dithered });
    }
    jobs
}
