//! LVGL's blender as two more backends: as it comes, and with the library hooked into it.

use alloc::format;
use alloc::string::String;
use core::ffi::{CStr, c_char};

use blit_measure::c_kernel::{self, CBlit, CKernel};
use blit_measure::{Case, Job, Origin};

unsafe extern "C" {
    fn blitbench_peer_version() -> *const c_char;
}

// A macro, because only a declaration can name a C function.
macro_rules! functions {
    ($($plain:ident, $hooked:ident;)*) => {
        unsafe extern "C" {
            $(fn $plain(blit: *const CBlit); fn $hooked(blit: *const CBlit);)*
        }
        const FUNCTIONS: &[(&str, CKernel, CKernel)] = &[$((stringify!($plain), $plain, $hooked)),*];
    };
}

functions! {
    blitbench_lerp_rgb565, hooked_lerp_rgb565;
    blitbench_copy_rgb565, hooked_copy_rgb565;
    blitbench_over_rgb565, hooked_over_rgb565;
    blitbench_fill_rgb565, hooked_fill_rgb565;
    blitbench_mask_rgb565, hooked_mask_rgb565;
    blitbench_mask_rgb565_opacity, hooked_mask_rgb565_opacity;
    blitbench_lerp_rgb565be, hooked_lerp_rgb565be;
    blitbench_over_rgb565be, hooked_over_rgb565be;
    blitbench_fill_rgb565be, hooked_fill_rgb565be;
    blitbench_mask_rgb565be, hooked_mask_rgb565be;
}

pub fn version() -> String {
    // SAFETY: it returns a static C string.
    let version = unsafe { CStr::from_ptr(blitbench_peer_version()) };
    format!("LVGL {} from {} -O2", version.to_string_lossy(), env!("BLIT_C_COMPILER"))
}

pub fn joined(mut job: Job) -> Job {
    let name = c_kernel::function_name(&job);
    for &(_, plain, hooked) in FUNCTIONS.iter().filter(|function| function.0 == name) {
        for (backend, function) in [("lvgl", plain), ("lvgl-hooked", hooked)] {
            // SAFETY: both keep to the rectangle that they are given.
            job.cases.push(Case { origin: Origin::Peer, ..unsafe { c_kernel::case(backend, function) } });
        }
    }
    job
}
