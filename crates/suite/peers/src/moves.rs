//! What the peers' rotations and zooms share.

use std::ffi::c_int;

use anyhow::Result;
use blit_measure::{Job, Layout, PixelFormat, Rect, Route, repack};

use crate::{Answer, NO_ADAPTER, Offer, inputs};

/// A rectangle of a validated frame.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub start: *mut u8,
    pub pitch: c_int,
    pub width: c_int,
    pub height: c_int,
}

impl Area {
    pub fn layout(self, pixel_bytes: usize) -> Layout {
        Layout {
            pitch: self.pitch as usize,
            ..Layout::tight((self.width as u32, self.height as u32), pixel_bytes)
        }
    }
}

pub(crate) fn offer(job: &Job, routes: Vec<Route>) -> Answer {
    let is_plain =
        job.source == Some(job.format) && matches!(job.format, PixelFormat::Rgb565 | PixelFormat::Xrgb8888);
    is_plain.then_some(Offer { routes, tolerance: 0, in_place_only: true }).ok_or(NO_ADAPTER)
}

/// `draw` gets a source, an output that has exactly the size of its result, and as many bytes again to work in. Where a zoomed pixel is cut by the edge
/// of a rectangle, it is copied here, since scaling to that size would sample other pixels.
pub(crate) fn route(
    job: &Job,
    name: &'static str,
    draw: impl Fn(Area, Area, *mut u8) -> Result<()> + Copy + Send + Sync + 'static,
) -> Route {
    let (moves, bytes) = ((job.degrees(), job.zoom()), job.format.bytes());
    Route::new(name, move |call| {
        inputs::validate(&call)?;
        let mut scratch = vec![0_u32; call.out.length().div_ceil(4)];
        Ok(Box::new(move |out| {
            inputs::validate_bytes(out, call.out)?;
            for &rect in call.regions {
                let zoom = moves.1;
                let whole =
                    Rect { width: rect.width / zoom * zoom, height: rect.height / zoom * zoom, ..rect };
                let (src, part) = repack::moved_source(&call, moves, whole);
                let area = |start: *mut u8, layout: Layout, rect: Rect| {
                    let [_, _, width, height] = inputs::to_c(rect);
                    Area {
                        start: start.wrapping_add(layout.offset(rect.x, rect.y)),
                        pitch: layout.pitch as c_int,
                        width,
                        height,
                    }
                };
                if whole.width > 0 && whole.height > 0 {
                    draw(
                        area(src.bytes.as_ptr().cast_mut(), src.layout, part),
                        area(out.as_mut_ptr(), call.out, whole),
                        scratch.as_mut_ptr().cast(),
                    )?;
                }
                for y in 0..rect.height {
                    for x in if y < whole.height { whole.width } else { 0 }..rect.width {
                        let pixel =
                            &src.bytes[src.layout.offset(rect.x + x / zoom, rect.y + y / zoom)..][..bytes];
                        out[call.out.offset(rect.x + x, rect.y + y)..][..bytes].copy_from_slice(pixel);
                    }
                }
            }
            Ok(())
        }))
    })
}
