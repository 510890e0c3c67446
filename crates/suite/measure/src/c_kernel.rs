//! A C function as a case. `include/blitbench.h` has the contract.

use anyhow::ensure;

use crate::prelude::*;
use crate::{Bound, Call, Case, Job, Layout, Origin, Rect, Route, Variant, repack};

pub const PREFIX: &str = "blitbench_";

#[derive(Clone, PartialEq)]
#[repr(C)]
pub struct CBlit {
    pub dst: *mut u8,
    src: *const u8,
    dst_pitch: isize,
    src_pitch: isize,
    width: u32,
    height: u32,
    amount: f32,
    key: u32,
    colour: u32,
    alphas: *const u8,
    alphas_pitch: isize,
    src_bit: usize,
    palette: *const u32,
    x: u32,
    y: u32,
    modulate: [u8; 3],
    recolour: [u8; 3],
    strength: u8,
}

pub type CKernel = unsafe extern "C" fn(*const CBlit);

pub fn function_name(job: &Job) -> String {
    format!("{PREFIX}{}", job.id().replace(['/', '-'], "_"))
}

/// # Safety
/// The function must keep to the rectangle that it is given, or the user must have asked for it to be tested.
pub unsafe fn case(job: &Job, backend: &str, function: CKernel) -> Case {
    let arguments = Arguments::of(job);
    let route = Route::new("", move |call| Ok(bind(call, arguments, function)));
    Case { in_place_only: true, needs_aligned_pixels: true, ..Case::new(backend, Origin::Custom, route) }
}

fn signed_pitch(layout: Layout) -> isize {
    if layout.bottom_up { -(layout.pitch as isize) } else { layout.pitch as isize }
}

/// What decides where a job's arguments point.
#[derive(Clone, Copy)]
pub struct Arguments {
    variant: Variant,
    moves: Option<(u32, u32)>,
}

impl Arguments {
    pub fn of(job: &Job) -> Self {
        Self { variant: job.variant, moves: job.moves().then(|| (job.degrees(), job.zoom())) }
    }

    /// For each rectangle, where it starts in the output, and its argument with no `dst` yet. They are made
    /// beforehand, as a caller would have them at hand.
    pub fn for_call(self, call: Call<'_>) -> Vec<(usize, CBlit)> {
        let Self { variant, moves } = self;
        let Call { planes: [repacked, alphas], out: layout, params, .. } = call;
        let src = if variant.is_masked { repacked } else { call.src };
        let has_source = src.layout.pixel_bytes > 0;
        let fitted = |value: u32, layout: Layout| value & u32::MAX >> (32 - 8 * layout.pixel_bytes);
        let prepare = |&Rect { x, y, width, height }: &Rect| {
            let mut blit = CBlit {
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
                alphas: core::ptr::null(),
                alphas_pitch: 0,
                src_bit: 0,
                palette: params.palette.as_ptr(),
                x,
                y,
                modulate: params.modulate,
                recolour: params.recolour,
                strength: params.strength,
            };
            if let Some(moves) = moves {
                let (src, part) = repack::moved_source(&call, moves, Rect { x, y, width, height });
                (blit.src, blit.src_pitch) =
                    (src.bytes[src.layout.offset(part.x, part.y)..].as_ptr(), signed_pitch(src.layout));
            }
            if variant.is_masked {
                blit.alphas = alphas.bytes[alphas.layout.offset(x, y)..].as_ptr();
                blit.alphas_pitch = signed_pitch(alphas.layout);
            }
            if let Some(depth) = variant.packed_bits.map(|depth| depth as usize) {
                let pitch = layout.width as usize * depth;
                (blit.src, blit.src_pitch) = (repacked.bytes.as_ptr(), pitch as isize);
                blit.src_bit = y as usize * pitch + x as usize * depth;
            }
            (layout.offset(x, y), blit)
        };
        call.regions.iter().filter(|rect| rect.width > 0 && rect.height > 0).map(prepare).collect()
    }
}

fn bind(call: Call<'_>, arguments: Arguments, function: CKernel) -> Bound<'_> {
    let mut blits = arguments.for_call(call);
    // SAFETY: the rectangle lies in both frames, and `case` has the promise for the function.
    let run = move |blit: &mut CBlit| unsafe { function(blit) };
    if call.is_timed {
        return Box::new(move |out| {
            for (start, blit) in &mut blits {
                blit.dst = out.as_mut_ptr().wrapping_add(*start);
                run(blit);
            }
            Ok(())
        });
    }
    Box::new(move |out| {
        for (start, blit) in &mut blits {
            blit.dst = out.as_mut_ptr().wrapping_add(*start);
            let before = blit.clone();
            run(blit);
            ensure!(*core::hint::black_box(blit) == before, "it wrote to its argument");
        }
        Ok(())
    })
}
