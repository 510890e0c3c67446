//! libyuv's plane and ARGB functions. They can all write a third buffer.

use std::ffi::c_int;

use anyhow::{Result, ensure};
use blit_catalogue::PixelFormat::{Argb8888, Argb8888Premul, Rgb555, Rgb565, Rgb888, Xrgb8888};
use blit_catalogue::{Bound, Call, Job, Route};

use crate::inputs::{self, Source};
use crate::library::Library;
use crate::{Offer, Peer};

type OneIn = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type TwoIn = unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type Shade = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int, u32) -> c_int;
type Interpolate =
    unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int, c_int) -> c_int;

#[derive(Clone, Copy)]
enum Function {
    Convert(OneIn),
    Combine(TwoIn),
    Shade(Shade),
    Interpolate(Interpolate),
}

struct Libyuv(Library);

pub(crate) fn load() -> Result<Box<dyn Peer>> {
    Ok(Box::new(Libyuv(Library::open(["libyuv.so.0", "libyuv.dylib", "libyuv.dll"])?)))
}

impl Libyuv {
    /// The function for a job, and its tolerance.
    fn function(&self, job: &Job) -> Option<(Function, u32)> {
        // SAFETY: each name goes with its signature in libyuv's headers.
        unsafe {
            let convert = |name: &str| self.0.function(name).map(Function::Convert);
            let combine = |name: &str| self.0.function(name).map(Function::Combine);
            let (function, tolerance) = match (job.kernel.name, job.source, job.format) {
                ("lerp" | "average" | "halve", _, Rgb888 | Xrgb8888) => {
                    (self.0.function("InterpolatePlane").map(Function::Interpolate), 2)
                }
                ("scale", _, Xrgb8888) => (self.0.function("ARGBShade").map(Function::Shade), 2),
                ("add", _, Xrgb8888) => (combine("ARGBAdd"), 0),
                ("over", Some(Argb8888), Xrgb8888) => (combine("ARGBBlend"), 2),
                ("over-premul", Some(Argb8888Premul), _) => (combine("ARGBBlend"), 1),
                ("copy", _, Xrgb8888) => (convert("ARGBCopy"), 0),
                ("convert", Some(Xrgb8888), Rgb565) => (convert("ARGBToRGB565"), 1),
                ("convert", Some(Xrgb8888), Rgb555) => (convert("ARGBToARGB1555"), 1),
                ("convert", Some(Xrgb8888), Rgb888) => (convert("ARGBToRGB24"), 0),
                ("convert", Some(Rgb565), Xrgb8888) => (convert("RGB565ToARGB"), 0),
                ("convert", Some(Rgb888), Xrgb8888) => (convert("RGB24ToARGB"), 0),
                ("convert", Some(Argb8888), Argb8888Premul) => (convert("ARGBAttenuate"), 1),
                _ => return None,
            };
            Some((function.ok()?, tolerance))
        }
    }
}

fn bind<'a>(call: Call<'a>, function: Function, kernel: &'static str) -> Result<Bound<'a>> {
    inputs::validate(&call)?;
    let (params, layout) = (call.params, call.out);
    let pixels = if kernel == "over" {
        Source::premultiplied(call.src, params.level())
    } else {
        Source::unchanged(call.src)
    };
    let (alpha, shade) = (inputs::source_alpha(kernel, params).into(), u32::from(params.level()) * 0x01_0101);
    let dst_layout = call.dst.map_or(layout, |dst| dst.layout);
    let [src_pitch, dst_pitch, pitch] =
        [call.src.layout, dst_layout, layout].map(|layout| layout.pitch as c_int);
    Ok(Box::new(move |out| {
        inputs::validate_bytes(out, layout)?;
        let out = out.as_mut_ptr();
        let dst = call.dst.map_or(out.cast_const(), |dst| dst.bytes.as_ptr());
        for &rect in call.regions {
            let src = pixels.bytes().as_ptr().wrapping_add(call.src.layout.offset(rect.x, rect.y));
            let (dst, out) = (
                dst.wrapping_add(dst_layout.offset(rect.x, rect.y)),
                out.wrapping_add(layout.offset(rect.x, rect.y)),
            );
            let [_, _, width, height] = inputs::to_c(rect);
            let row_bytes = width * layout.pixel_bytes as c_int;
            // SAFETY: the rectangle is inside validated frames, of the formats that chose the function.
            let status = unsafe {
                match function {
                    Function::Convert(run) => run(src, src_pitch, out, pitch, width, height),
                    Function::Combine(run) => run(src, src_pitch, dst, dst_pitch, out, pitch, width, height),
                    Function::Shade(run) => {
                        run(dst, dst_pitch, out, pitch, width, height, shade | 0xFF00_0000)
                    }
                    Function::Interpolate(run) => {
                        run(dst, dst_pitch, src, src_pitch, out, pitch, row_bytes, height, alpha)
                    }
                }
            };
            ensure!(status == 0, "libyuv refused the call");
        }
        Ok(())
    }))
}

impl Peer for Libyuv {
    /// It has no call for this, but on Linux the file's name ends with it.
    fn version(&self) -> String {
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
        maps.lines()
            .find_map(|line| line.split_once("/libyuv.so."))
            .map_or("unknown", |(_, version)| version)
            .into()
    }

    fn offer(&self, job: &Job) -> Option<Offer> {
        let is_plain = !(job.is_keyed || job.is_dithered || job.is_prepared());
        let ((function, tolerance), kernel) = (self.function(job).filter(|_| is_plain)?, job.kernel.name);
        let routes = vec![Route::new("", move |call| bind(call, function, kernel))];
        Some(Offer { routes, tolerance, in_place_only: false })
    }
}
