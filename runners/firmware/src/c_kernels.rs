//! Functions in C as more backends: LVGL's blender as it comes and with the library hooked into it, and a user's plug-in.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::{Result, ensure};
use blit_measure::c_kernel::{self, CBlit, CKernel, PREFIX};
use blit_measure::records::{C_LIBRARY, LVGL};
use blit_measure::{Case, Job, Origin};

/// A backend, its job as the end of a function's name, and the function. `scripts/firmware` finds them.
const KERNELS: &[(&str, &str, unsafe extern "C" fn(*const CBlit))] =
    include!(concat!(env!("OUT_DIR"), "/c_kernels.rs"));
/// The widest miss of LVGL's that is still the same job.
const MOST_STEPS_OFF: u32 = 6;

/// The version of LVGL and how it was built, if it takes part.
pub fn lvgl_build() -> Option<String> {
    KERNELS.iter().any(|kernel| kernel.0 == LVGL).then(|| env!("BLIT_C_COMPILER").into())
}

/// Refuses a function that would otherwise go uncounted in silence.
pub fn check_each_has_a_job(jobs: impl Iterator<Item = Job>) -> Result<()> {
    let known: Vec<String> = jobs.map(|job| c_kernel::function_name(&job)).collect();
    for (backend, name, _) in KERNELS {
        ensure!(
            known.contains(&format!("{PREFIX}{name}")),
            "{backend} has {PREFIX}{name}, which is none of the firmware's jobs. Its count files list those"
        );
    }
    Ok(())
}

fn case(job: &Job, backend: &str, function: CKernel) -> Case {
    let (origin, tolerance) = if backend.starts_with(LVGL) {
        (Origin::Peer, Some(MOST_STEPS_OFF))
    } else if backend == C_LIBRARY {
        (Origin::Library, None)
    } else {
        (Origin::Custom, env!("BLIT_WITHIN").parse().ok())
    };
    // SAFETY: LVGL keeps to the rectangle that it is given, and the user asked for a plug-in to be tested.
    Case { origin, tolerance, ..unsafe { c_kernel::case(job, backend, function) } }
}

/// Only a trace gets the C library, the hook and the earlier LVGL.
pub fn joined(mut job: Job, is_for_trace: bool) -> Job {
    for &(backend, name, function) in KERNELS {
        let is_wanted = is_for_trace || backend == LVGL || !backend.starts_with(LVGL) && backend != C_LIBRARY;
        if is_wanted && c_kernel::function_name(&job) == format!("{PREFIX}{name}") {
            job.cases.push(case(&job, backend, function));
        }
    }
    job
}
