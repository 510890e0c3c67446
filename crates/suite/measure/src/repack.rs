//! Sources that are no frame of whole pixels, made from frames that are. It is set-up, and never timed.

use crate::prelude::*;
use crate::reference::Fields;
use crate::{Call, Frame, Job, Layout, Picture, PixelFormat, Rect};

/// What a job reads in place of `source`: colours and their alphas, packed coverage, or the picture that becomes
/// `source` when it is rotated. Most jobs read none of these.
pub fn planes(job: &Job, source: Frame<'_>) -> [Picture; 2] {
    match job.variant.packed_bits {
        Some(depth) => [Picture { bytes: packed(source, depth), ..Picture::default() }, Picture::default()],
        None if job.variant.is_masked => colours_and_alphas(source, job.variant.from.unwrap_or(job.format)),
        None if job.degrees() != 0 => [before_rotation(job, source), Picture::default()],
        None => Default::default(),
    }
}

fn before_rotation(job: &Job, Frame { bytes, layout }: Frame<'_>) -> Picture {
    let (fields, degrees) = (Fields::of(job.source.unwrap_or(job.format)), job.degrees());
    let (width, height) =
        if degrees == 180 { (layout.width, layout.height) } else { (layout.height, layout.width) };
    let padding = layout.pitch.saturating_sub(layout.width as usize * fields.bytes);
    // Rows that start at multiples of 4 still do.
    let unit = if layout.pitch.is_multiple_of(4) { 4 } else { 1 };
    let own = Layout {
        width,
        height,
        pitch: (width as usize * fields.bytes + padding).next_multiple_of(unit),
        ..layout
    };
    Picture::from_fn(own, &fields, |x, y| {
        let (x, y) = match degrees {
            90 => (height - 1 - y, x),
            180 => (width - 1 - x, height - 1 - y),
            _ => (y, width - 1 - x),
        };
        fields.read(&bytes[layout.offset(x, y)..])
    })
}

/// The frame that a rotation and a zoom read, and the part of it that gives `rect`. A zoom enlarges the pixels that
/// start at the rectangle's own corner, and its result is clipped to the rectangle.
pub fn moved_source<'a>(call: &Call<'a>, (degrees, zoom): (u32, u32), rect: Rect) -> (Frame<'a>, Rect) {
    if call.cut_off.is_some() {
        return (call.planes[0], call.planes[0].layout.whole());
    }
    let (x, y, width, height) = (rect.x, rect.y, rect.width.div_ceil(zoom), rect.height.div_ceil(zoom));
    let (right, below) = (call.out.width - x - width, call.out.height - y - height);
    match degrees {
        0 => (call.src, Rect::new(x, y, width, height)),
        90 => (call.planes[0], Rect::new(y, right, height, width)),
        180 => (call.planes[0], Rect::new(right, below, width, height)),
        _ => (call.planes[0], Rect::new(below, x, height, width)),
    }
}

/// An `argb8888` frame as the nearest colours of `format`, and a plane of alpha with another pitch.
fn colours_and_alphas(frame: Frame<'_>, format: PixelFormat) -> [Picture; 2] {
    let (source, fields) = (Fields::of(PixelFormat::Argb8888), Fields::of(format));
    let pixel = |x: u32, y: u32| source.read(&frame.bytes[frame.layout.offset(x, y)..]);
    // Padding and bottom-up rows carry over, so that a check's layouts reach the kernel.
    let Layout { width, height, pitch, bottom_up, .. } = frame.layout;
    let padding = pitch.saturating_sub(4 * width as usize);
    let layout = |pixel_bytes: usize, padding: usize, bottom_up: bool| Layout {
        pixel_bytes,
        pitch: width as usize * pixel_bytes + padding,
        bottom_up,
        ..frame.layout
    };
    // At odd heights the alphas have a layout of their own. Timed frames have even ones.
    let of_alphas = match height % 8 {
        3 => layout(1, if padding == 0 { 4 } else { 0 }, bottom_up),
        5 => layout(1, padding + 12, bottom_up),
        7 => layout(1, padding, !bottom_up && padding > 0),
        _ => layout(1, padding, bottom_up),
    };
    let colours = Picture::from_fn(layout(2, padding, bottom_up), &fields, |x, y| {
        fields.compose(|index, field| (source.colours[index].get(pixel(x, y)) * field.max + 127) / 255)
    });
    [colours, Picture::from_fn(of_alphas, &Fields::of(PixelFormat::A8), |x, y| pixel(x, y) >> 24)]
}

/// The top `depth` bits of each pixel of an `a8` frame, with no padding between rows.
pub(crate) fn packed(frame: Frame<'_>, depth: u32) -> Vec<u8> {
    let Layout { width, height, .. } = frame.layout;
    let mut bytes = vec![0; (width as usize * height as usize * depth as usize).div_ceil(8)];
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    for (bit, (x, y)) in (0..).step_by(depth as usize).zip(places) {
        bytes[bit / 8] |= (frame.bytes[frame.layout.offset(x, y)] & !(0xFF >> depth)) >> (bit % 8);
    }
    bytes
}

/// The size of the source that shows in a result of this size, as it lies.
pub fn size_before((degrees, zoom): (u32, u32), cut_off: (u32, u32), size: (u32, u32)) -> (u32, u32) {
    let (across, down) =
        (size.0.saturating_add(cut_off.0).div_ceil(zoom), size.1.saturating_add(cut_off.1).div_ceil(zoom));
    if degrees % 180 == 0 { (across, down) } else { (down, across) }
}
