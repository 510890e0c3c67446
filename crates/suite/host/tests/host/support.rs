//! Jobs for tests, here and in `blit-harness`.

use blit_measure::{Bound, Call, Case, Job, Origin, Route};

/// The job with this id, and its default case alone.
pub fn job(id: &str) -> Job {
    let mut job = blit_harness::jobs().into_iter().find(|job| job.id() == id).unwrap();
    job.cases = vec![job.default_case().unwrap().clone()];
    job
}

/// A job whose one case, `planted`, runs the real kernel and then `meddle`.
pub fn meddled(
    id: &str,
    meddle: impl Fn(&Call<'_>, &[u8], &mut [u8]) + Clone + Send + Sync + 'static,
) -> Job {
    let mut job = job(id);
    let real = job.cases[0].routes[0].clone();
    let route = Route::new("", move |call| {
        let (mut bound, meddle) = ((real.bind)(call)?, meddle.clone());
        let meddling: Bound<'_> = Box::new(move |out| {
            let before = out.to_vec();
            bound(out)?;
            meddle(&call, &before, out);
            Ok(())
        });
        Ok(meddling)
    });
    job.cases[0] = Case {
        backend: "planted".into(),
        origin: Origin::Custom,
        routes: vec![route],
        ..job.cases[0].clone()
    };
    job
}
