//! Turns the library's typed kernels into jobs.

use std::sync::Arc;

use anyhow::Result;
use blit_kernels::{
    Backend, Bgr888, Blend, Error, Fade, Format, Kernel as _, Keyable, PixelFormat, Rect, Rgb555, Rgb565,
    Rgb565Be, Rgb888, Surface, SurfaceMut, Xbgr8888, Xrgb8888, blend, blend_into, fade, fade_into,
};

use crate::{Bound, Call, Case, Frame, Job, Kernel, Layout, Params, Route};

fn surface<F: Format>(Frame { bytes, layout }: Frame<'_>) -> Result<Surface<'_, F>, Error> {
    let surface = Surface::with_pitch(bytes, layout.width, layout.height, layout.pitch)?;
    Ok(if layout.bottom_up { surface.flipped() } else { surface })
}

pub(crate) fn surface_mut<F: Format>(bytes: &mut [u8], layout: Layout) -> Result<SurfaceMut<'_, F>, Error> {
    let surface = SurfaceMut::with_pitch(bytes, layout.width, layout.height, layout.pitch)?;
    Ok(if layout.bottom_up { surface.flipped() } else { surface })
}

/// A frame's rectangles, as the sprites that a game would have made beforehand.
#[inline(never)]
pub(crate) fn pieces<'a, F: Format>(frame: Frame<'a>, regions: &[Rect]) -> Result<Vec<Surface<'a, F>>> {
    let whole = surface::<F>(frame)?;
    Ok(regions.iter().map(|&rect| whole.sub(rect)).collect::<Result<_, _>>()?)
}

/// One blit, given its number, its rectangle of the output, and that of the destination unless in place.
type Blit<'a, F> =
    Box<dyn Fn(usize, &mut SurfaceMut<'_, F>, Option<&Surface<'a, F>>) -> Result<(), Error> + 'a>;

/// Generic over the format alone, which keeps the catalogue's build short.
#[inline(never)]
fn bind_each<'a, F: Format>(call: Call<'a>, blit: Blit<'a, F>) -> Result<Bound<'a>> {
    let dst = call.dst.map(|dst| pieces::<F>(dst, call.regions)).transpose()?.unwrap_or_default();
    Ok(Box::new(move |out| {
        let mut out = surface_mut::<F>(out, call.out)?;
        let mut regions = call.regions.iter().enumerate();
        Ok(regions.try_for_each(|(index, &rect)| blit(index, &mut out.sub(rect)?, dst.get(index)))?)
    }))
}

pub(crate) fn bind_blend<'a, S: Format, D: Format>(
    call: Call<'a>,
    kernel: impl Blend<S, D> + 'a,
) -> Result<Bound<'a>> {
    let src = pieces::<S>(call.src, call.regions)?;
    bind_each::<D>(
        call,
        Box::new(move |index, out, dst| match dst {
            None => blend(out, &src[index], kernel),
            Some(dst) => blend_into(out, &src[index], dst, kernel),
        }),
    )
}

pub(crate) fn bind_fade<'a, F: Format>(call: Call<'a>, kernel: impl Fade<F> + 'a) -> Result<Bound<'a>> {
    bind_each::<F>(
        call,
        Box::new(move |_, out, dst| match dst {
            None => fade(out, kernel),
            Some(dst) => fade_into(out, dst, kernel),
        }),
    )
}

type BindOn = dyn for<'a> Fn(Call<'a>, Backend) -> Result<Bound<'a>> + Send + Sync;

impl Job {
    /// A job with a case for each backend that this CPU has.
    pub(crate) fn new(
        kernel: Kernel,
        source: Option<PixelFormat>,
        format: PixelFormat,
        bind: impl for<'a> Fn(Call<'a>, Backend) -> Result<Bound<'a>> + Send + Sync + 'static,
    ) -> Self {
        Self::on_each_backend(kernel, source, format, Arc::new(bind))
    }

    #[inline(never)]
    fn on_each_backend(
        kernel: Kernel,
        source: Option<PixelFormat>,
        format: PixelFormat,
        bind: Arc<BindOn>,
    ) -> Self {
        let backends = Backend::ALL.iter().copied().filter(|backend| backend.is_available());
        let case = |backend: Backend| {
            let bind = Arc::clone(&bind);
            Case::of_library(backend, Route::new("", move |call| bind(call, backend)))
        };
        Self {
            kernel,
            format,
            source,
            variant: String::new(),
            is_keyed: false,
            is_dithered: false,
            is_default: kernel.default_formats.contains(&format),
            own_size: None,
            cases: backends.map(case).collect(),
        }
    }

    pub(crate) fn blend<S: Format, D: Format, K: Blend<S, D> + 'static>(
        kernel: Kernel,
        make: fn(&Params) -> K,
    ) -> Self {
        Self::new(kernel, Some(S::ID), D::ID, move |call, backend| {
            bind_blend::<S, D>(call, make(call.params).on(backend))
        })
    }

    pub(crate) fn keyed_blend<F: Format, K: Keyable + Blend<F> + 'static>(
        kernel: Kernel,
        make: fn(&Params) -> K,
    ) -> Self {
        let job = Self::new(kernel, Some(F::ID), F::ID, move |call, backend| {
            bind_blend::<F, F>(call, make(call.params).keyed(call.params.key).on(backend))
        });
        job.keyed()
    }

    pub(crate) fn fade<F: Format, K: Fade<F> + 'static>(kernel: Kernel, make: fn(&Params) -> K) -> Self {
        Self::new(kernel, None, F::ID, move |call, backend| {
            bind_fade::<F>(call, make(call.params).on(backend))
        })
    }

    #[inline(never)]
    pub(crate) fn keyed(self) -> Self {
        let is_common = matches!(self.kernel.name, "copy" | "lerp")
            && matches!(self.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888);
        Self { is_keyed: true, ..self.variant("keyed", is_common) }
    }

    pub(crate) fn variant(self, variant: &str, is_default: bool) -> Self {
        Self { variant: variant.into(), is_default, ..self }
    }

    /// Keeps the backends that a kernel with no vector form has.
    pub(crate) fn per_pixel(mut self) -> Self {
        self.cases
            .retain(|case| [Backend::Scalar, Backend::Autovec].map(Backend::name).contains(&&*case.backend));
        self
    }
}

/// Something to do for each of several format types.
pub(crate) trait ForFormat<F> {
    fn jobs(&self) -> Vec<Job>;
}

/// The jobs for each format that the blends and fades take.
pub(crate) trait OnEveryFormat {
    fn on_every_format(&self) -> Vec<Job>;
}

impl<T> OnEveryFormat for T
where
    T: ForFormat<Rgb565> + ForFormat<Rgb555> + ForFormat<Rgb565Be> + ForFormat<Rgb888> + ForFormat<Xrgb8888>,
    T: ForFormat<Bgr888> + ForFormat<Xbgr8888>,
{
    fn on_every_format(&self) -> Vec<Job> {
        let each = [
            ForFormat::<Rgb565>::jobs(self),
            ForFormat::<Rgb555>::jobs(self),
            ForFormat::<Rgb565Be>::jobs(self),
            ForFormat::<Rgb888>::jobs(self),
            ForFormat::<Xrgb8888>::jobs(self),
            ForFormat::<Bgr888>::jobs(self),
            ForFormat::<Xbgr8888>::jobs(self),
        ];
        each.concat()
    }
}

/// A blend of two frames of one format, plain and keyed.
pub(crate) struct Blends<K>(pub Kernel, pub fn(&Params) -> K);

impl<F: Format, K: Keyable + Blend<F> + 'static> ForFormat<F> for Blends<K> {
    fn jobs(&self) -> Vec<Job> {
        vec![Job::blend::<F, F, K>(self.0, self.1), Job::keyed_blend::<F, K>(self.0, self.1)]
    }
}

/// A blend of two frames of one format that has no keyed variant.
pub(crate) struct UnkeyedBlends<K>(pub Kernel, pub fn(&Params) -> K);

impl<F: Format, K: Blend<F> + 'static> ForFormat<F> for UnkeyedBlends<K> {
    fn jobs(&self) -> Vec<Job> {
        vec![Job::blend::<F, F, K>(self.0, self.1)]
    }
}

/// A blend whose source has the format `S`.
pub(crate) struct BlendsFrom<S, K>(Kernel, fn(&Params) -> K, std::marker::PhantomData<S>);

pub(crate) fn blends_from<S, K>(kernel: Kernel, make: fn(&Params) -> K) -> BlendsFrom<S, K> {
    BlendsFrom(kernel, make, std::marker::PhantomData)
}

impl<S: Format, F: Format, K: Blend<S, F> + 'static> ForFormat<F> for BlendsFrom<S, K> {
    fn jobs(&self) -> Vec<Job> {
        vec![Job::blend::<S, F, K>(self.0, self.1)]
    }
}

pub(crate) struct Fades<K>(pub Kernel, pub fn(&Params) -> K);

impl<F: Format, K: Fade<F> + 'static> ForFormat<F> for Fades<K> {
    fn jobs(&self) -> Vec<Job> {
        vec![Job::fade::<F, K>(self.0, self.1)]
    }
}
