//! A C function as a case. `include/blitbench.h` has the contract.

use crate::prelude::*;
use crate::{Bound, Call, Case, Job, Layout, Origin, Rect, Route};

pub const PREFIX: &str = "blitbench_";

#[repr(C)]
pub struct CBlit {
    dst: *mut u8,
    src: *const u8,
    dst_pitch: isize,
    src_pitch: isize,
    width: u32,
    height: u32,
    amount: f32,
    key: u32,
    colour: u32,
}

pub type CKernel = unsafe extern "C" fn(*const CBlit);

pub fn function_name(job: &Job) -> String {
    format!("{PREFIX}{}", job.id().replace(['/', '-'], "_"))
}

/// # Safety
/// The function must keep to the rectangle that it is given, or the user must have asked for it to be tested.
pub unsafe fn case(backend: &str, function: CKernel) -> Case {
    let route = Route::new("", move |call| Ok(bind(call, function)));
    Case { in_place_only: true, needs_aligned_pixels: true, ..Case::new(backend, Origin::Custom, route) }
}

fn signed_pitch(layout: Layout) -> isize {
    if layout.bottom_up { -(layout.pitch as isize) } else { layout.pitch as isize }
}

/// The arguments are made beforehand, as a caller would have them at hand.
fn bind(call: Call<'_>, function: CKernel) -> Bound<'_> {
    let Call { src, out: layout, params, .. } = call;
    let has_source = src.layout.pixel_bytes > 0;
    let fitted = |value: u32, layout: Layout| value & u32::MAX >> (32 - 8 * layout.pixel_bytes);
    let prepare = |&Rect { x, y, width, height }: &Rect| {
        let blit = CBlit {
            dst: core::ptr::null_mut(),
            src: if has_source {
                src.bytes.as_ptr().wrapping_add(src.layout.offset(x, y))
            } else {
                core::ptr::null()
            },
            dst_pitch: signed_pitch(layout),
            src_pitch: if has_source { signed_pitch(src.layout) } else { 0 },
            width,
            height,
            amount: params.amount,
            key: fitted(params.key, if has_source { src.layout } else { layout }),
            colour: fitted(params.colour, layout),
        };
        (layout.offset(x, y), blit)
    };
    let mut blits: Vec<(usize, CBlit)> =
        call.regions.iter().filter(|rect| rect.width > 0 && rect.height > 0).map(prepare).collect();
    Box::new(move |out| {
        for (start, blit) in &mut blits {
            blit.dst = out.as_mut_ptr().wrapping_add(*start);
            // SAFETY: the rectangle lies in both frames, and `case` has the promise for the function.
            unsafe { function(blit) };
        }
        Ok(())
    })
}
