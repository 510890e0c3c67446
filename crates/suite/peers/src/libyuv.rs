//! libyuv's plane and ARGB functions. They can all write a third buffer.

use std::ffi::c_int;

use anyhow::{Context, Result, ensure};
use blit_measure::PixelFormat::{
    Argb8888, Argb8888Premul, Bgr888, Rgb555, Rgb565, Rgb565Be, Rgb888, Xbgr8888, Xrgb8888,
};
use blit_measure::{Bound, Call, Frame, Job, Layout, Operation, Purpose, Route};

use crate::inputs::{self, Source, Task};
use crate::library::Library;
use crate::{Answer, NO_ADAPTER, NO_FORMAT, Offer, Peer, libyuv_moves, moves};

type OneIn = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type Plane = unsafe extern "C" fn(*const u8, c_int, *mut u8, c_int, c_int, c_int);
type TwoIn = unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, *mut u8, c_int, c_int, c_int) -> c_int;
type Solid = unsafe extern "C" fn(*mut u8, c_int, c_int, c_int, c_int, c_int, u32) -> c_int;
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
    SwapBytes(Plane),
    /// `ARGBRect`.
    Solid(Solid),
    /// `ARGBSubtract` of an opaque source.
    Subtract(TwoIn),
    Shade(Shade),
    Interpolate(Interpolate),
}

impl Function {
    fn is_plain(self, task: Task) -> bool {
        match self {
            Self::Convert(_) | Self::Combine(_) | Self::CopyBytes(_) | Self::SwapBytes(_) => true,
            Self::Solid(_) | Self::Subtract(_) | Self::Shade(_) => true,
            Self::Interpolate(_) => !task.paints(),
            _ => false,
        }
    }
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
                (Over, _, Xrgb8888) if task.can_be_a_sprite() && (task.is_keyed || task.from != Argb8888) => {
                    vec![sprite(2)]
                }
                _ if task.is_keyed || task.has_other_source() => vec![],
                (Add | Subtract, Argb8888, Xrgb8888) => {
                    let name = if task.operation == Add { "ARGBAdd" } else { "ARGBSubtract" };
                    vec![(name, self.0.function(name).map(Function::CombineWithSprite), 1)]
                }
                (Multiply, Argb8888, Xrgb8888) => {
                    vec![("ARGBMultiply", self.0.function("ARGBMultiply").map(Function::MultiplyBySprite), 2)]
                }
                (Subtract, Xrgb8888, Xrgb8888) => {
                    vec![("ARGBSubtract", self.0.function("ARGBSubtract").map(Function::Subtract), 0)]
                }
                _ if task.is_mode_of_a_sprite() => vec![],
                (Dim | Scale, _, Xrgb8888) => vec![interpolate, shade, with_colour("ARGBMultiply", 2)],
                (StepDown, _, Xrgb8888) => vec![with_colour("ARGBSubtract", 0)],
                (StepUp, _, Xrgb8888) => vec![with_colour("ARGBAdd", 0)],
                (Fill, _, Xrgb8888) if task.purpose == Purpose::Trace => {
                    vec![interpolate, ("ARGBRect", self.0.function("ARGBRect").map(Function::Solid), 0)]
                }
                (MergeAlpha, _, Argb8888) => vec![convert("ARGBCopyYToAlpha", 0)],
                (Blend | Half | Dim | Scale | Fill, _, Rgb888 | Xrgb8888) => vec![interpolate],
                (Modulate, _, Xrgb8888) => vec![shade, with_colour("ARGBMultiply", 1)],
                (Add, _, Xrgb8888) => vec![combine("ARGBAdd", 0)],
                (Multiply, _, Xrgb8888) => vec![combine("ARGBMultiply", 1)],
                (Over, Argb8888, Xrgb8888) | (Mask, _, Xrgb8888) => vec![sprite(2), by_bytes()],
                // It makes every pixel opaque, so it cannot draw on a layer.
                (OverPremultiplied, Argb8888Premul, Xrgb8888) => {
                    vec![combine("ARGBBlend", 1)]
                }
                (Copy, ..) => vec![("CopyPlane", self.0.function("CopyPlane").map(Function::CopyBytes), 0)],
                (Convert, Rgb565Be, Rgb565) | (Convert, Rgb565, Rgb565Be) => {
                    vec![("SwapUVPlane", self.0.function("SwapUVPlane").map(Function::SwapBytes), 0)]
                }
                (Convert, Xrgb8888, Xbgr8888) | (Convert, Xbgr8888, Xrgb8888) => {
                    vec![convert("ARGBToABGR", 0)]
                }
                (Convert, Rgb888, Bgr888) | (Convert, Bgr888, Rgb888) => vec![convert("RAWToRGB24", 0)],
                (Convert, Xrgb8888, Bgr888) => vec![convert("ARGBToRAW", 0)],
                (Convert, Bgr888, Xrgb8888) => vec![convert("RAWToARGB", 0)],
                (Convert, Rgb555, Xrgb8888) => vec![convert("ARGB1555ToARGB", 0)],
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
    ensure!(!matches!(function, Function::Solid(_)) || paint_alpha == 255, "ARGBRect has no alpha");
    let grey = u32::from(params.level()) * 0x01_0101;
    let shade = match task.operation {
        Operation::StepDown | Operation::StepUp => grey,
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
                    Function::SwapBytes(run) => {
                        run(src, src_pitch, out, pitch, width, height);
                        0
                    }
                    Function::Solid(run) => run(out, pitch, 0, 0, width, height, shade),
                    Function::Combine(run) | Function::DrawSprite(run) | Function::MultiplyBySprite(run) => {
                        run(src, src_pitch, dst, dst_pitch, out, pitch, width, height)
                    }
                    Function::CombineWithColour(run)
                    | Function::CombineWithSprite(run)
                    | Function::Subtract(run) => {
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

    fn offer_to_move(&self, job: &Job) -> Answer {
        moves::offer(job, libyuv_moves::routes(&self.0, job))
    }

    fn offer(&self, job: &Job, task: Task) -> Answer {
        if job.variant.is_prepared {
            return Err("it cannot code a sprite's runs");
        } else if task.is_modulated {
            return Err(NO_ADAPTER);
        }
        let functions = self.functions(task).into_iter();
        let found: Vec<_> = functions
            .filter_map(|(name, function, tolerance)| Some((name, function.ok()?, tolerance)))
            .collect();
        let tolerance = found.iter().map(|found| found.2).max().ok_or(NO_FORMAT)?;
        let routes = found.into_iter().map(|(name, function, _)| {
            Route::new(name, move |call| bind(call, function, task)).plain_if(function.is_plain(task))
        });
        Ok(Offer {
            routes: routes.collect(),
            tolerance,
            in_place_only: task.operation == Operation::MergeAlpha,
        })
    }
}
