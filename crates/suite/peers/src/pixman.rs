//! pixman, through `pixman_image_composite32`.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use anyhow::{Context, Result, ensure};
use blit_measure::{Bound, Call, Frame, Job, Layout, Operation, PixelFormat, Purpose, Route};

use crate::inputs::{self, Source, Target, Task};
use crate::library::Library;
use crate::{Answer, NO_ADAPTER, NO_FORMAT, NO_OPERATION, Offer, Peer, moves};

const OP_SRC: c_int = 1;
const OP_OVER: c_int = 3;
const OP_ADD: c_int = 12;

fn op_of_mode(mode: Operation) -> Option<c_int> {
    Some(match mode {
        Operation::Add => OP_ADD,
        Operation::Multiply => 0x30,
        Operation::Screen => 0x31,
        Operation::Darken => 0x33,
        Operation::Lighten => 0x34,
        Operation::Difference => 0x39,
        _ => return None,
    })
}

type Handle = *mut c_void;
type Composite = unsafe extern "C" fn(c_int, Handle, Handle, Handle, i32, i32, i32, i32, i32, i32, i32, i32);
type Blt = unsafe extern "C" fn(
    *const u8,
    *mut u8,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
    c_int,
) -> c_int;

#[derive(Clone, Copy)]
struct Pixman {
    version: unsafe extern "C" fn() -> *const c_char,
    create_bits: unsafe extern "C" fn(u32, c_int, c_int, *mut u8, c_int) -> Handle,
    create_solid: unsafe extern "C" fn(*const [u16; 4]) -> Handle,
    set_component_alpha: unsafe extern "C" fn(Handle, c_int),
    set_transform: unsafe extern "C" fn(Handle, *const [[i32; 3]; 3]) -> c_int,
    composite: Composite,
    /// Its pitch is in words of 32 bits, as are those of `blt`.
    fill: unsafe extern "C" fn(*mut u8, c_int, c_int, c_int, c_int, c_int, c_int, u32) -> c_int,
    blt: Blt,
    unref: unsafe extern "C" fn(Handle) -> c_int,
}

pub(crate) fn load() -> Result<Box<dyn Peer>> {
    let library = Library::open(["libpixman-1.so.0", "libpixman-1.0.dylib", "pixman-1-0.dll"])?;
    // SAFETY: the fields' types are the signatures in `pixman.h`.
    unsafe {
        Ok(Box::new(Pixman {
            version: library.function("pixman_version_string")?,
            create_bits: library.function("pixman_image_create_bits")?,
            create_solid: library.function("pixman_image_create_solid_fill")?,
            set_component_alpha: library.function("pixman_image_set_component_alpha")?,
            set_transform: library.function("pixman_image_set_transform")?,
            composite: library.function("pixman_image_composite32")?,
            fill: library.function("pixman_fill")?,
            blt: library.function("pixman_blt")?,
            unref: library.function("pixman_image_unref")?,
        }))
    }
}

fn format_code(format: PixelFormat) -> Option<u32> {
    Some(match format {
        PixelFormat::Rgb565 => 0x1002_0565,
        PixelFormat::Rgb555 => 0x1002_0555,
        PixelFormat::Rgb888 => 0x1802_0888,
        PixelFormat::Xrgb8888 => 0x2002_0888,
        PixelFormat::Argb8888Premul => 0x2002_8888,
        PixelFormat::A8 => 0x0801_8000,
        _ => return None,
    })
}

/// How the source reaches pixman.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Direct,
    /// As a premultiplied sprite.
    Sprite,
    /// As a mask with a coverage for each channel, which has a vector path. Black through it multiplies, and white screens.
    ComponentAlpha,
}

struct Image(Handle, Pixman);

impl Image {
    /// As a mask, each of its channels then covers the same channel of the destination.
    fn per_channel(self) -> Self {
        // SAFETY: the image is live, and this only sets an attribute.
        unsafe { (self.1.set_component_alpha)(self.0, 1) };
        self
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: this is the only reference to a live image.
        unsafe { (self.1.unref)(self.0) };
    }
}

impl Pixman {
    fn owning(self, handle: Handle) -> Result<Image> {
        ensure!(!handle.is_null(), "pixman made no image");
        Ok(Image(handle, self))
    }

    fn wrap(self, start: *const u8, layout: Layout, format: PixelFormat) -> Result<Image> {
        let (code, [_, _, width, height]) =
            (format_code(format).context("no such format")?, inputs::to_c(layout.whole()));
        // SAFETY: pixman only stores the pointer here.
        self.owning(unsafe {
            (self.create_bits)(code, width, height, start.cast_mut(), layout.pitch as c_int)
        })
    }

    fn solid(self, [red, green, blue]: [f32; 3], alpha: u8) -> Result<Image> {
        let colour = [red, green, blue, 1.0].map(|share| (share * f32::from(alpha)).round() as u16 * 257);
        // SAFETY: `pixman_color_t` is four `u16`s, which pixman copies.
        self.owning(unsafe { (self.create_solid)(&colour) })
    }

    /// A copy or a solid fill, with no images and none of the search for a fast path.
    fn bind_bare(self, call: Call<'_>, task: Task) -> Result<Bound<'_>> {
        inputs::validate(&call)?;
        let is_copy = task.operation == Operation::Copy;
        ensure!(is_copy || call.params.level() == 255, "pixman_fill has no alpha");
        let [src_pitch, pitch] = [call.src.layout, call.out].map(|layout| layout.pitch as c_int / 4);
        let (src, bits) = (call.src.bytes.as_ptr(), 8 * call.out.pixel_bytes as c_int);
        Ok(Box::new(move |out| {
            inputs::validate_bytes(out, call.out)?;
            let out = out.as_mut_ptr();
            for [x, y, width, height] in call.regions.iter().copied().map(inputs::to_c) {
                // SAFETY: the rectangle is inside validated frames.
                let has_drawn = unsafe {
                    match is_copy {
                        true => (self.blt)(src, out, src_pitch, pitch, bits, bits, x, y, x, y, width, height),
                        false => (self.fill)(out, pitch, bits, x, y, width, height, call.params.colour),
                    }
                };
                ensure!(has_drawn != 0, "pixman refused the call");
            }
            Ok(())
        }))
    }

    fn bind(self, call: Call<'_>, task: Task, way: Way) -> Result<Bound<'_>> {
        inputs::validate(&call)?;
        // Its vector ADD needs an alpha channel on both sides.
        let adds_32_bits = (task.operation, task.to) == (Operation::Add, PixelFormat::Xrgb8888);
        let to = if adds_32_bits { PixelFormat::Argb8888Premul } else { task.to };
        let (as_sprite, screens) = (way != Way::Direct, task.operation == Operation::Screen);
        let from = if adds_32_bits || as_sprite { PixelFormat::Argb8888Premul } else { task.from };
        let (pixels, layout) = if way == Way::ComponentAlpha && !screens {
            let (light, layout) = Source::as_sprite(task, &call, true);
            (
                Source::mapped(Frame { bytes: light.bytes(), layout }, |pixel| {
                    pixel.map(|byte| pixel[3] - byte)
                }),
                layout,
            )
        } else if as_sprite {
            Source::as_sprite(task, &call, true)
        } else {
            (Source::unchanged(call.src), call.src.layout)
        };
        let frame = || self.wrap(pixels.bytes().as_ptr(), layout, from);
        let (colour, paint_alpha) = task.paint(call.params);
        let alpha = task.source_alpha(call.params);
        let paint = || self.solid(inputs::shares(to, colour), paint_alpha);
        let (op, source, mask) = match task.operation {
            _ if way == Way::ComponentAlpha => {
                (OP_OVER, self.solid([f32::from(screens); 3], 255)?, Some(frame()?.per_channel()))
            }
            mode if as_sprite => (op_of_mode(mode).unwrap_or(OP_OVER), frame()?, None),
            Operation::Dim | Operation::Scale | Operation::Fill => (OP_OVER, paint()?, None),
            Operation::Mask => (OP_OVER, paint()?, Some(frame()?)),
            Operation::Copy | Operation::Convert => (OP_SRC, frame()?, None),
            other => (
                op_of_mode(other).unwrap_or(OP_OVER),
                frame()?,
                (alpha < 255).then(|| self.solid([0.0; 3], alpha)).transpose()?,
            ),
        };
        let mut target = Target::new();
        Ok(Box::new(move |out| {
            let (_keeps_the_source_alive, source) = (&pixels, &source);
            let target = target.of(out, call.out, |start| self.wrap(start, call.out, to))?;
            let mask = mask.as_ref().map_or(null_mut(), |mask| mask.0);
            for [x, y, width, height] in call.regions.iter().copied().map(inputs::to_c) {
                // SAFETY: the images wrap validated frames that are still borrowed, and only `out` is written.
                unsafe { (self.composite)(op, source.0, mask, target.0, x, y, x, y, x, y, width, height) };
            }
            Ok(())
        }))
    }
}

impl Peer for Pixman {
    fn version(&self) -> String {
        // SAFETY: it returns a static C string.
        unsafe { CStr::from_ptr((self.version)()) }.to_string_lossy().into()
    }

    /// Its default filter takes the nearest pixel, and it has fast paths for quarter turns.
    fn offer_to_move(&self, job: &Job) -> Answer {
        const ONE: i32 = 1 << 16;
        let (pixman, format, degrees, step) = (*self, job.format, job.degrees(), ONE / job.zoom() as i32);
        let route = moves::route(job, "transform", move |from, to, _| {
            let wrap = |area: moves::Area| pixman.wrap(area.start, area.layout(format.bytes()), format);
            let (source, target, width, height) =
                (wrap(from)?, wrap(to)?, from.width * ONE, from.height * ONE);
            let [x, y] = match degrees {
                0 => [[step, 0, 0], [0, step, 0]],
                90 => [[0, ONE, 0], [-ONE, 0, height]],
                180 => [[-ONE, 0, width], [0, -ONE, height]],
                _ => [[0, -ONE, width], [ONE, 0, 0]],
            };
            // SAFETY: the images wrap validated frames, and pixman copies the matrix.
            unsafe {
                ensure!(
                    (pixman.set_transform)(source.0, &[x, y, [0, 0, ONE]]) != 0,
                    "pixman refused the transform"
                );
                (pixman.composite)(
                    OP_SRC,
                    source.0,
                    null_mut(),
                    target.0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    to.width,
                    to.height,
                );
            }
            Ok(())
        });
        moves::offer(job, vec![route])
    }

    fn offer(&self, job: &Job, task: Task) -> Answer {
        use Operation::*;
        let pixman = *self;
        let tolerance = match task.operation {
            Copy => 0,
            OverPremultiplied => 2 * u32::from(task.to.bytes() == 2),
            mode if task.is_mode_of_a_sprite() => op_of_mode(mode).map(|_| 2).ok_or(NO_OPERATION)?,
            Add | Convert => 1,
            Screen | Darken | Lighten | Difference => 2,
            Multiply | Modulate if !task.is_keyed => 2,
            Blend | Half | Dim | Scale | Fill | Mask | Over => 2,
            _ => return Err(NO_OPERATION),
        };
        format_code(task.to).ok_or(NO_FORMAT)?;
        if job.variant.is_prepared {
            return Err("it cannot code a sprite's runs");
        } else if task.is_modulated
            || task.has_other_source() && task.operation != Over
            || task.operation == Convert && !job.is_default
        {
            return Err(NO_ADAPTER);
        }
        // Only x86 is sure to have these two, and a trace leaves out a route that fails.
        let is_bare =
            task.purpose == Purpose::Trace && !task.is_keyed && matches!(task.operation, Copy | Fill);
        let is_lighting = matches!(task.operation, Multiply | Modulate | Screen);
        let is_direct = format_code(task.from).is_some() && !task.is_keyed && !is_lighting;
        let route = |name: &'static str, way: Way| {
            Route::new(name, move |call| pixman.bind(call, task, way)).plain_if(way == Way::Direct)
        };
        let routes = [
            is_direct.then(|| route("composite", Way::Direct)),
            (task.can_be_a_sprite() || task.is_mode_of_a_sprite())
                .then(|| route("premultiplied", Way::Sprite)),
            is_lighting.then(|| route("component alpha", Way::ComponentAlpha)),
            is_bare.then(|| {
                let name = if task.operation == Copy { "pixman_blt" } else { "pixman_fill" };
                Route::new(name, move |call| pixman.bind_bare(call, task))
            }),
        ];
        let routes: Vec<Route> = routes.into_iter().flatten().collect();
        Ok(Offer { routes, tolerance, in_place_only: job.reads_destination() })
    }
}
