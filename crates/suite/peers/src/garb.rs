//! garb's conversions between pixel layouts.

use anyhow::{Result, anyhow};
use blit_measure::PixelFormat::{Argb8888, Argb8888Premul, Rgb565, Rgb888, Xrgb8888};
use blit_measure::{Bound, Call, Job, Operation, Route};
use garb::{SizeError, bytes};

use crate::inputs::{self, Task};
use crate::{Answer, NO_FORMAT, NO_OPERATION, Offer, Peer};

/// It takes the source, the output, the width, the height and the two pitches.
type Conversion = fn(&[u8], &mut [u8], usize, usize, usize, usize) -> Result<(), SizeError>;

struct Garb;

pub(crate) fn load() -> Result<Box<dyn Peer>> {
    Ok(Box::new(Garb))
}

fn bind(call: Call<'_>, convert: Conversion) -> Result<Bound<'_>> {
    inputs::validate(&call)?;
    let (src, layout) = (call.src, call.out);
    Ok(Box::new(move |out| {
        for rect in call.regions {
            let from = &src.bytes[src.layout.offset(rect.x, rect.y)..];
            let to = &mut out[layout.offset(rect.x, rect.y)..];
            let (width, height) = (rect.width as usize, rect.height as usize);
            // Whole rows join into one, as in its functions that take no pitch.
            let converted = if rect.width == layout.width {
                convert(from, to, width * height, 1, src.layout.pitch * height, layout.pitch * height)
            } else {
                convert(from, to, width, height, src.layout.pitch, layout.pitch)
            };
            converted.map_err(|error| anyhow!("garb: {error}"))?;
        }
        Ok(())
    }))
}

impl Peer for Garb {
    fn version(&self) -> String {
        // As in this crate's manifest.
        "0.2.8".into()
    }

    fn offer(&self, _: &Job, task: Task) -> Answer {
        // Its names give the bytes in memory, so its BGRA is our `xrgb8888`.
        let (convert, tolerance): (Conversion, u32) = match (task.operation, task.from, task.to) {
            (Operation::Convert, Xrgb8888, Rgb565) => (bytes::bgra_to_rgb565_strided, 1),
            (Operation::Convert, Rgb565, Xrgb8888) => (bytes::rgb565_to_bgra_strided, 1),
            (Operation::Convert, Xrgb8888, Rgb888) => (bytes::bgra_to_bgr_strided, 0),
            (Operation::Convert, Rgb888, Xrgb8888) => (bytes::bgr_to_bgra_strided, 0),
            (Operation::Convert, Argb8888, Argb8888Premul) => {
                (bytes::premultiply_alpha_bgra_u8_copy_strided, 1)
            }
            (Operation::Convert, ..) => return Err(NO_FORMAT),
            _ => return Err(NO_OPERATION),
        };
        Ok(Offer {
            routes: vec![Route::new("", move |call| bind(call, convert))],
            tolerance,
            in_place_only: false,
        })
    }
}
