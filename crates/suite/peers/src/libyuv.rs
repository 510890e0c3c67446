//! libyuv's plane and ARGB functions. They can all write a third buffer.

use std::ffi::c_int;

use anyhow::{Context, Result, ensure};
use blit_measure::PixelFormat::{Argb8888, Argb8888Premul, Rgb555, Rgb565, Rgb888, Xrgb8888};
use blit_measure::{Bound, Call, Frame, Job, Layout, Operation, Route};

use crate::inputs::{self, Source, Task};
use crate::library::Library;
use crate::{Offer, Peer, moves};

type OneIn = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type Plane = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int);
type TwoIn = unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type Rotate = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int, c_int) -> c_int;
type Scale = unsafe extern "C" fn(*const u8, c_int, c_int, c_int, *mut u8, c_int, c_int, c_int, c_int);
type Shade = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int, u32) -> c_int;
type Interpolate =
    unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int, c_int) -> c_int;
type BlendPlane = unsafe extern "C" fn(
    *const u8,
    c_int,
    *const u8,
    c_int,
    *const u8,
    c_int,
    *mut u8,
    c_int,
    c_int,
    c_int,
) -> c_int;

#[derive(Clone, Copy)]
enum Function {
    Convert(OneIn),
    Combine(TwoIn),
    /// `ARGBBlend`, with the source made a premultiplied sprite.
    DrawSprite(TwoIn),
    /// The destination with a source that was premultiplied first.
    CombineWithSprite(TwoIn),
    /// `ARGBMultiply`, with a source that was drawn on white first.
    MultiplyBySprite(TwoIn),
    /// The destination with one row of a colour, which serves every row at a pitch of 0.
    CombineWithColour(TwoIn),
    /// `BlendPlane`, with each pixel's alpha repeated for its colour bytes.
    BlendBytes(BlendPlane),
    CopyBytes(Plane),
    Shade(Shade),
    Interpolate(Interpolate),
}

struct Libyuv(Library);

pub(crate) fn load() -> Result<Box<dyn Peer>> {
    Ok(Box::new(Libyuv(Library::open(["libyuv.so.0", "libyuv.dylib", "libyuv.dll"])?)))
}

impl Libyuv {
    /// Each function that does a task, with the name of its route and its tolerance.
    fn functions(&self, task: Task) -> Vec<(&'static str, Result<Function>, u32)> {
        use Operation::*;
        // SAFETY: each name goes with its signature in libyuv's headers.
        unsafe {
            let convert = |name: &'static str, tolerance: u32| {
                (name, self.0.function(name).map(Function::Convert), tolerance)
            };
            let combine = |name: &'static str, tolerance: u32| {
                (name, self.0.function(name).map(Function::Combine), tolerance)
            };
            let interpolate =
                ("InterpolatePlane", self.0.function("InterpolatePlane").map(Function::Interpolate), 2);
            let shade = ("ARGBShade", self.0.function("ARGBShade").map(Function::Shade), 2);
            let sprite = |tolerance: u32| {
                ("ARGBBlend", self.0.function("ARGBBlend").map(Function::DrawSprite), tolerance)
            };
            let with_colour = |name: &'static str, tolerance: u32| {
                (name, self.0.function(name).map(Function::CombineWithColour), tolerance)
            };
            let by_bytes = || ("BlendPlane", self.0.function("BlendPlane").map(Function::BlendBytes), 2);
            match (task.operation, task.from, task.to) {
                (Copy, _, Xrgb8888) if task.is_keyed => vec![sprite(0)],
                (Blend | Half, _, Xrgb8888) if task.is_keyed => vec![sprite(2), by_bytes()],
                _ if task.is_keyed => vec![],
                (Add | Subtract, Argb8888, Xrgb8888) => {
                    let name = if task.operation == Add { "ARGBAdd" } else { "ARGBSubtract" };
                    vec![(name, self.0.function(name).map(Function::CombineWithSprite), 1)]
                }
                (Multiply, Argb8888, Xrgb8888) => {
                    vec![("ARGBMultiply", self.0.function("ARGBMultiply").map(Function::MultiplyBySprite), 2)]
                }
                (Subtract, Xrgb8888, Xrgb8888) => {
                    vec![(
                        "ARGBSubtract",
                        self.0.function("ARGBSubtract").map(Function::CombineWithSprite),
                        0,
                    )]
                }
                _ if task.is_mode_of_a_sprite() => vec![],
                (Dim | Scale, _, Xrgb8888) => vec![interpolate, shade, with_colour("ARGBMultiply", 2)],
                (StepDown, _, Xrgb8888) => vec![with_colour("ARGBSubtract", 0)],
                (Blend | Half | Dim | Scale | Fill, _, Rgb888 | Xrgb8888) => vec![interpolate],
                (Modulate, _, Xrgb8888) => vec![shade, with_colour("ARGBMultiply", 1)],
                (Add, _, Xrgb8888) => vec![combine("ARGBAdd", 0)],
                (Multiply, _, Xrgb8888) => vec![combine("ARGBMultiply", 1)],
                (Over, Argb8888, Xrgb8888) | (Mask, _, Xrgb8888) => vec![sprite(2), by_bytes()],
                // It makes every pixel opaque, so it cannot draw on a layer.
                (OverPremultiplied, Argb8888Premul, Xrgb8888) => {
                    vec![combine("ARGBBlend", 1)]
                }
                (Copy, _, Rgb565 | Rgb888 | Xrgb8888) => {
                    vec![("CopyPlane", self.0.function("CopyPlane").map(Function::CopyBytes), 0)]
                }
                (Convert, Xrgb8888, Rgb565) => vec![convert("ARGBToRGB565", 1)],
                (Convert, Xrgb8888, Rgb555) => vec![convert("ARGBToARGB1555", 1)],
                (Convert, Xrgb8888, Rgb888) => vec![convert("ARGBToRGB24", 0)],
                (Convert, Rgb565, Xrgb8888) => vec![convert("RGB565ToARGB", 0)],
                (Convert, Rgb888, Xrgb8888) => vec![convert("RGB24ToARGB", 0)],
                (Convert, Argb8888, Argb8888Premul) => vec![convert("ARGBAttenuate", 1)],
                (Convert, Argb8888Premul, Argb8888) => vec![convert("ARGBUnattenuate", 2)],
                _ => vec![],
            }
        }
    }
}

fn bind(call: Call<'_>, function: Function, task: Task) -> Result<Bound<'_>> {
    inputs::validate(&call)?;
    let (params, layout) = (call.params, call.out);
    let (colour, paint_alpha) = task.paint(params);
    let grey = u32::from(params.level()) * 0x01_0101;
    let shade = match task.operation {
        Operation::StepDown => grey,
        Operation::Dim | Operation::Scale => grey | 0xFF00_0000,
        _ => colour | 0xFF00_0000,
    };
    let row_of = |colour: u32| {
        let row = Layout::tight((layout.width, 1), layout.pixel_bytes);
        (Source::solid(row, task.to, colour), Layout { pitch: 0, ..layout })
    };
    let alphas = matches!(function, Function::BlendBytes(_)).then(|| {
        let (sprite, layout) = Source::as_sprite(task, &call, false);
        (
            Source::mapped(Frame { bytes: sprite.bytes(), layout }, |[.., alpha]| [alpha, alpha, alpha, 0]),
            layout,
        )
    });
    let (pixels, src_layout) = match function {
        Function::DrawSprite(_) | Function::CombineWithSprite(_) => Source::as_sprite(task, &call, true),
        Function::MultiplyBySprite(_) => {
            let (sprite, layout) = Source::as_sprite(task, &call, true);
            let on_white = |pixel: [u8; 4]| pixel.map(|byte| byte + !pixel[3]);
            (Source::mapped(Frame { bytes: sprite.bytes(), layout }, on_white), layout)
        }
        Function::CombineWithColour(_) => row_of(shade),
        Function::Interpolate(_) | Function::BlendBytes(_) if task.paints() => row_of(colour),
        _ => (Source::unchanged(call.src), call.src.layout),
    };
    let alpha = match task.operation {
        Operation::Scale => 256 - params.amount as c_int,
        Operation::Dim | Operation::Fill => (c_int::from(paint_alpha) * 256 + 127) / 255,
        _ => task.source_alpha(params).into(),
    };
    // Its vector code holds the weight in a byte.
    let alpha = alpha.min(255);
    let dst_layout = call.dst.map_or(layout, |dst| dst.layout);
    let [src_pitch, dst_pitch, pitch] = [src_layout, dst_layout, layout].map(|layout| layout.pitch as c_int);
    Ok(Box::new(move |out| {
        inputs::validate_bytes(out, layout)?;
        let out = out.as_mut_ptr();
        let dst = call.dst.map_or(out.cast_const(), |dst| dst.bytes.as_ptr());
        for &rect in call.regions {
            let src = pixels.bytes().as_ptr().wrapping_add(src_layout.offset(rect.x, rect.y));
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
                    Function::CopyBytes(run) => {
                        run(src, src_pitch, out, pitch, row_bytes, height);
                        0
                    }
                    Function::Combine(run) | Function::DrawSprite(run) | Function::MultiplyBySprite(run) => {
                        run(src, src_pitch, dst, dst_pitch, out, pitch, width, height)
                    }
                    Function::CombineWithColour(run) | Function::CombineWithSprite(run) => {
                        run(dst, dst_pitch, src, src_pitch, out, pitch, width, height)
                    }
                    Function::BlendBytes(run) => {
                        let (alphas, layout) = alphas.as_ref().context("the alphas were not made")?;
                        let alphas = alphas.bytes().as_ptr().wrapping_add(layout.offset(rect.x, rect.y));
                        run(
                            src,
                            src_pitch,
                            dst,
                            dst_pitch,
                            alphas,
                            layout.pitch as c_int,
                            out,
                            pitch,
                            row_bytes,
                            height,
                        )
                    }
                    Function::Shade(run) => run(dst, dst_pitch, out, pitch, width, height, shade),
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

    fn offer_to_move(&self, job: &Job) -> Option<Offer> {
        // The functions for 16 bits count a pitch in pixels.
        let (names, unit) = if job.format.bytes() == 2 {
            (["RotatePlane_16", "ScalePlane_16"], 2)
        } else {
            (["ARGBRotate", "ARGBScale"], 1)
        };
        let degrees = job.degrees() as c_int;
        // SAFETY: each name goes with its signature in libyuv's headers, and the areas lie in validated frames.
        unsafe {
            if degrees != 0 {
                let rotate: Rotate = self.0.function(names[0]).ok()?;
                return moves::offer(job, names[0], move |from, to| {
                    let status = rotate(
                        from.start,
                        from.pitch / unit,
                        to.start,
                        to.pitch / unit,
                        from.width,
                        from.height,
                        degrees,
                    );
                    ensure!(status == 0, "libyuv refused the call");
                    Ok(())
                });
            }
            let scale: Scale = self.0.function(names[1]).ok()?;
            moves::offer(job, names[1], move |from, to| {
                scale(
                    from.start,
                    from.pitch / unit,
                    from.width,
                    from.height,
                    to.start,
                    to.pitch / unit,
                    to.width,
                    to.height,
                    0,
                );
                Ok(())
            })
        }
    }

    fn offer(&self, job: &Job) -> Option<Offer> {
        let task = Task::of(job);
        let functions = self.functions(task).into_iter().filter(|_| !job.variant.is_prepared);
        let found: Vec<_> = functions
            .filter_map(|(name, function, tolerance)| Some((name, function.ok()?, tolerance)))
            .collect();
        let tolerance = found.iter().map(|found| found.2).max()?;
        let routes = found
            .into_iter()
            .map(|(name, function, _)| Route::new(name, move |call| bind(call, function, task)));
        Some(Offer { routes: routes.collect(), tolerance, in_place_only: false })
    }
}
