//! The jobs that the firmware links. Their `default` case goes through the public API, and makes its surfaces in the call.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use blit_catalogue::adapters::{self, Listing};
use blit_catalogue::facts::*;
use blit_catalogue::sources;
use blit_kernels::*;
use blit_measure::{Amount, Bound, Call, Job, KernelFacts, Params, Route, Variant};

/// One rectangle, as an interface would pass it.
#[derive(Clone, Copy)]
struct Piece<'a> {
    src: &'a [u8],
    src_pitch: usize,
    start: usize,
    pitch: usize,
    width: u32,
    height: u32,
}

fn bind<'a>(call: Call<'a>, blit: impl Fn(&Piece<'_>, &mut [u8]) -> Result<(), Error> + 'a) -> Bound<'a> {
    let piece = |rect: &Rect| Piece {
        src: &call.src.bytes[call.src.layout.offset(rect.x, rect.y)..],
        src_pitch: call.src.layout.pitch,
        start: call.out.offset(rect.x, rect.y),
        pitch: call.out.pitch,
        width: rect.width,
        height: rect.height,
    };
    let pieces: Vec<Piece<'_>> = call.regions.iter().map(piece).collect();
    Box::new(move |out| Ok(pieces.iter().try_for_each(|piece| blit(piece, &mut out[piece.start..]))?))
}

fn without_slow_forms(mut job: Job) -> Job {
    // On 32 bits, `autovec` and `portable` are only slower forms of the per-pixel code.
    let has_vectors = cfg!(target_arch = "aarch64");
    job.cases.retain(|case| {
        has_vectors
            || !matches!(Backend::from_name(&case.backend), Some(Backend::Autovec | Backend::Portable))
    });
    job
}

fn with_default(job: Job, route: Route) -> Job {
    let mut job = without_slow_forms(job);
    if let Some(default) = job.cases.last_mut() {
        default.routes = vec![route];
        default.in_place_only = true;
    }
    job
}

fn blend_job<S: Format, D: Format, K: Blend<S, D> + 'static>(
    facts: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    let route = Route::new("", move |call| {
        let kernel = black_box(make(call.params));
        Ok(bind(call, move |piece, out| {
            let src = Surface::<S>::with_pitch(piece.src, piece.width, piece.height, piece.src_pitch)?;
            blend(
                &mut SurfaceMut::<D>::with_pitch(out, piece.width, piece.height, piece.pitch)?,
                &src,
                kernel,
            )
        }))
    });
    with_default(adapters::blend::<S, D, K>(facts, make), route)
}

fn fade_job<F: Format, K: Fade<F> + 'static>(
    facts: &KernelFacts,
    make: impl Fn(&Params) -> K + Copy + Send + Sync + 'static,
) -> Job {
    let route = Route::new("", move |call| {
        let kernel = black_box(make(call.params));
        Ok(bind(call, move |piece, out| {
            fade(&mut SurfaceMut::<F>::with_pitch(out, piece.width, piece.height, piece.pitch)?, kernel)
        }))
    });
    with_default(adapters::fade::<F, K>(facts, make), route)
}

/// What a display needs in either byte order.
fn on_panel<F: SixteenBit>() -> Vec<Job> {
    let fill = fade_job::<F, _>(&FILL, |p| Fill::new(p.colour, p.level()));
    let solid = Job { kernel: KernelFacts { amount: Amount::levels(255, 255), ..FILL }, ..fill.clone() };
    vec![
        blend_job::<F, F, _>(&LERP, |p| Lerp::new(p.level())),
        blend_job::<F, F, _>(&PACKED, |p| Packed::new(p.level())),
        fade_job::<F, _>(&DIM, |p| Dim::new(p.level())),
        fade_job::<F, _>(&SCALE, |p| Scale::new(p.amount as u16)),
        fill,
        solid,
        blend_job::<A8, F, _>(&MASK, |p| Mask::new(p.colour)),
        blend_job::<Argb8888, F, _>(&OVER, |p| Over::new(p.level())),
    ]
}

/// The modes from a sprite, a sprite that is mirrored, and a layer.
fn drawing<F: SixteenBit>() -> Vec<Job> {
    let in_mode = |(facts, mode): (KernelFacts, Mode)| {
        let job = blend_job::<Argb8888, F, _>(&facts, move |p| Paint::new().mode(mode).opacity(p.level()));
        job.variant(Variant::PLAIN.from(Argb8888::ID))
    };
    let modes = [
        (ADD, Mode::Add),
        (SUBTRACT, Mode::Subtract),
        (MULTIPLY, Mode::Multiply),
        (SCREEN, Mode::Screen),
        (DARKEN, Mode::Darken),
        (LIGHTEN, Mode::Lighten),
        (DIFFERENCE, Mode::Difference),
    ];
    let others = [
        blend_job::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key).mirrored())
            .variant(Variant { is_mirrored: true, ..Variant::KEYED }),
        blend_job::<Argb8888, Argb8888Premul, _>(&OVER, |p| Over::new(p.level())).variant(Variant::LAYERED),
    ];
    modes.into_iter().map(in_mode).chain(others).collect()
}

/// They are made a few at a time, since memory is short.
pub fn jobs() -> impl Iterator<Item = Job> {
    let groups: [fn() -> Vec<Job>; _] =
        [on_panel::<Rgb565>, on_rgb565, drawing::<Rgb565>, on_panel::<Rgb565Be>, with_own_sources];
    groups.into_iter().flat_map(|group| group())
}

fn on_rgb565() -> Vec<Job> {
    type F = Rgb565;
    vec![
        blend_job::<F, F, _>(&AVERAGE, |_| Average),
        blend_job::<F, F, _>(&HALVE, |_| Halve),
        blend_job::<F, F, _>(&SHIFT16, |p| Shift16::new(p.level())),
        blend_job::<F, F, _>(&LOOKUP, |p| Lookup::new(p.level())),
        blend_job::<F, F, _>(&FLOAT, |p| Float::new(p.amount)),
        fade_job::<F, _>(&STEP_DOWN, |p| StepDown::new(p.level())),
        blend_job::<F, F, _>(&COPY, |_| CopyPixels),
        blend_job::<F, F, _>(&COPY, |p| CopyPixels.keyed(p.key)).variant(Variant::KEYED),
        blend_job::<A8, F, _>(&FAINT_MASK, |p| Mask::new(p.colour).with_opacity(p.level()))
            .variant(Variant::OPACITY),
        blend_job::<Xrgb8888, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(Xrgb8888::ID)),
        blend_job::<F, F, _>(&CONVERT, |_| Convert::new()).variant(Variant::PLAIN.from(F::ID)),
        blend_job::<Argb8888Premul, F, _>(&OVER_PREMUL, |_| OverPremul),
    ]
}

fn with_own_sources() -> Vec<Job> {
    type F = Rgb565;
    let jobs = [
        sources::prepared_keyed::<F>(false),
        sources::prepared_with_alpha::<F>(false),
        sources::masked::<F, F>(),
        sources::masked::<F, Rgb565Be>(),
        sources::packed_coverage::<F>(1),
        sources::packed_coverage::<F>(2),
        sources::packed_coverage::<F>(4),
    ];
    jobs.map(without_slow_forms).into()
}
