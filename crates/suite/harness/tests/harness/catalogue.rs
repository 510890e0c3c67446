//! What holds for the catalogue as a whole.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::path::Path;

use blit_harness::{Accuracy, Suite};
use blit_kernels::{AnySurfaceMut, Convert, Dim, Lerp, Rgb565, Surface, SurfaceMut, Transition, any_format};
use blit_measure::verify::Verifier;
use blit_measure::{Backend, Call, Job, Picture, PixelFormat};

/// The vector form corrects an estimate, and has little margin.
#[test]
fn a_straight_layer_is_exact_for_every_distance_at_every_pair_of_alphas() {
    let suite = Suite::new().filter("^over/argb8888/(portable|avx2|avx512|neon)/layered$").unwrap();
    let job = suite.jobs().iter().find(|job| !job.cases.is_empty()).unwrap();
    let picture = |pixel: &dyn Fn([u8; 2]) -> [u8; 4]| Picture {
        bytes: (0..=u16::MAX).flat_map(|alphas| pixel(alphas.to_le_bytes())).collect(),
        ..Picture::blank((256, 256), 4)
    };
    let params = job.timed_params();
    for distance in 0..=255 {
        let src = picture(&|[alpha, _]| [distance, 0, 255 - distance, alpha]);
        let dst = picture(&|[_, alpha]| [0, distance, 255, alpha]);
        let regions = [dst.layout.whole()];
        let call = Call::in_place(src.frame(), dst.layout, &regions, &params);
        let verifier = Verifier::new(job, call, dst.frame());
        let mut out = dst.bytes.clone();
        for case in &job.cases {
            verifier.reset(&mut out);
            (case.routes[0].bind)(call).unwrap()(&mut out).unwrap();
            assert_eq!(verifier.judge(&mut out, None), Ok(()), "{}", job.case_id(case));
        }
    }
}

#[test]
fn only_tables_lack_a_backend() {
    let available = Backend::ALL.iter().filter(|backend| backend.is_available()).count();
    for job in Suite::new().jobs() {
        let reads_any_table = ["clut", "lookup8"].contains(&job.kernel.name);
        let expected = match job.variant.has_small_tables {
            true => 1,
            false if reads_any_table => 4,
            false => available + 1,
        };
        assert_eq!(job.cases.len(), expected, "{}", job.id());
    }
}

#[test]
fn every_released_job_keeps_its_id_and_all_but_dither_its_digest() {
    let baseline =
        Accuracy::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../results/accuracy.json")).unwrap();
    let released = include_str!("../stored/digests-1.txt").lines().map(|line| line.split_once(' ').unwrap());
    assert!(released.clone().count() > 400);
    for (id, digest) in released {
        // From 5 bits to 4, the two rules of dithering agree.
        let rules_agree = id.starts_with("convert/argb4444/") && id.ends_with("555-dither");
        let is_corrected = id.ends_with("-dither") && !rules_agree;
        assert_eq!(baseline.digest(id).unwrap() != digest, is_corrected, "{id}");
    }
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every request to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    std::hint::black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn nothing_allocates_while_blending() {
    assert_eq!(allocations_in(|| vec![1]), 1);
    for (job, case) in Suite::new().cases() {
        let (src, params) = (Picture::blank((100, 3), job.source_bytes()), job.timed_params());
        let Picture { mut bytes, layout } = Picture::blank((100, 3), job.format.bytes());
        let regions = [layout.whole()];
        let planes = blit_measure::repack::planes(job, src.frame());
        let call = Call::in_place(src.frame(), layout, &regions, &params).with_planes(&planes);
        let mut bound = (case.routes[0].bind)(call).unwrap();
        assert_eq!(allocations_in(|| bound(&mut bytes).unwrap()), 0, "{}", job.case_id(case));
    }
    let play = || {
        let (picture, mut screen) = (Surface::<Rgb565>::new(&[7_u16; 4], 2, 2).unwrap(), [0_u16; 4]);
        let mut transition = Transition::fade_from_black::<Lerp>(picture);
        while transition.draw_next(&mut SurfaceMut::new(&mut screen, 2, 2).unwrap()).unwrap() {}
    };
    assert_eq!(allocations_in(play), 0);
}

#[test]
fn no_kernel_and_no_format_is_forgotten() {
    let jobs = blit_harness::jobs();
    for facts in blit_catalogue::facts::ALL {
        assert!(jobs.iter().any(|job| job.kernel.name == facts.name), "{} has no job", facts.name);
    }
    for job in &jobs {
        assert!(
            blit_catalogue::facts::named(job.kernel.name).is_some(),
            "facts::ALL lacks {}",
            job.kernel.name
        );
    }
    let ids: Vec<String> = jobs.iter().map(Job::id).collect();
    let colours =
        PixelFormat::ALL.iter().filter(|format| ![PixelFormat::A8, PixelFormat::Index8].contains(format));
    for (from, to) in colours.clone().flat_map(|from| colours.clone().map(move |to| (from, to))) {
        let id = format!("convert/{}/from-{}", to.name(), from.name());
        assert!(ids.contains(&id), "there is no {id}");
    }
    for &format in colours {
        let mut pixel = [0_u8; 4];
        let mut screen = AnySurfaceMut::new(format, &mut pixel, 1, 1).unwrap();
        let source = Surface::<Rgb565>::new(&[0_u16], 1, 1).unwrap();
        assert_eq!(any_format::convert(&mut screen, &source, Convert::new()), Ok(()));
        let is_drawn_on =
            !["argb4444", "argb1555", "bgr555", "rgba8888", "bgra8888"].contains(&format.name());
        assert_eq!(any_format::fade(&mut screen, Dim::new(1)).is_ok(), is_drawn_on, "any_format on {format}");
        let has_blend = jobs.iter().any(|job| (job.kernel.name, job.format) == ("lerp", format));
        assert_eq!(has_blend, is_drawn_on, "the catalogue on {format}");
    }
}

#[test]
fn every_public_kernel_is_in_the_catalogue() {
    fn sources(folder: &Path) -> String {
        let read =
            |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
        std::fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }
    let kernels = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../kernels"));
    let mut jobs = blit_harness::jobs();
    jobs.retain(|job| !job.cases.is_empty());
    let has_job = |name: &str| jobs.iter().any(|job| job.kernel.name.replace('-', "") == name.to_lowercase());
    let names = kernels.split(" Kernel for ").skip(1).filter_map(|rest| rest.split([' ', '<']).next());
    let mut with_another_name: Vec<&str> = names.filter(|name| !has_job(name)).collect();
    with_another_name.sort_unstable();
    assert_eq!(with_another_name, ["CopyPixels", "Expand", "Paint"]);
    assert!(["copy", "convert", "screen"].into_iter().all(has_job));
}
