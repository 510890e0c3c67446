//! SDL 2 and SDL 3, through their software surface blits. The two differ in names and little else.

use std::ffi::{CStr, c_char, c_int, c_void};

use anyhow::{Context, Result, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Bound, Call, Job, Layout, Operation, PixelFormat, Purpose, Rect, Route};

use crate::inputs::{self, Source, Target, Task};
use crate::library::Library;
use crate::{Answer, NO_ADAPTER, NO_FORMAT, NO_OPERATION, Offer, Peer, moves};

const MODE_NONE: u32 = 0;
const MODE_BLEND: u32 = 1;
const MODE_ADD: u32 = 2;
const MODE_MODULATE: u32 = 4;
const MODE_MULTIPLY: u32 = 8;
const MODE_BLEND_PREMULTIPLIED: u32 = 0x10;

type Handle = *mut c_void;

/// How each version makes a surface from pixels, a size, a pitch and a format.
#[derive(Clone, Copy)]
enum Create {
    Two(unsafe extern "C" fn(*mut u8, c_int, c_int, c_int, c_int, u32) -> Handle),
    Three(unsafe extern "C" fn(c_int, c_int, u32, *mut u8, c_int) -> Handle),
}

/// `Flag` is the type of a truth value and of a status: `c_int` in SDL 2 and `bool` in SDL 3.
#[derive(Clone, Copy)]
struct Sdl<Flag> {
    version: [u32; 3],
    success: Flag,
    create: Create,
    destroy: unsafe extern "C" fn(Handle),
    error: unsafe extern "C" fn() -> *const c_char,
    set_mode: unsafe extern "C" fn(Handle, u32) -> Flag,
    set_alpha: unsafe extern "C" fn(Handle, u8) -> Flag,
    set_colour: unsafe extern "C" fn(Handle, u8, u8, u8) -> Flag,
    new_palette: unsafe extern "C" fn(c_int) -> Handle,
    free_palette: unsafe extern "C" fn(Handle),
    set_palette_colours: unsafe extern "C" fn(Handle, *const [u8; 4], c_int, c_int) -> Flag,
    set_palette: unsafe extern "C" fn(Handle, Handle) -> Flag,
    set_key: unsafe extern "C" fn(Handle, Flag, u32) -> Flag,
    set_rle: unsafe extern "C" fn(Handle, Flag) -> Flag,
    fill: unsafe extern "C" fn(Handle, *const [c_int; 4], u32) -> Flag,
    blit: unsafe extern "C" fn(Handle, *const [c_int; 4], Handle, *mut [c_int; 4]) -> Flag,
    /// The last argument is SDL 3's filter, of which 0 is the nearest pixel. SDL 2 does not read it.
    blit_scaled: unsafe extern "C" fn(Handle, *const c_void, Handle, *mut c_void, c_int) -> Flag,
}

trait CFlag: Copy + PartialEq + From<bool> + Send + Sync + 'static {}
impl CFlag for bool {}
impl CFlag for c_int {}

pub(crate) fn load_version_2() -> Result<Box<dyn Peer>> {
    let library = Library::open(["libSDL2-2.0.so.0", "libSDL2-2.0.0.dylib", "SDL2.dll"])?;
    let mut version = [0_u8; 3];
    // SAFETY: the signatures are those of SDL 2's headers, where `SDL_version` is three bytes.
    unsafe {
        library.function::<unsafe extern "C" fn(*mut [u8; 3])>("SDL_GetVersion")?(&mut version);
        let create = Create::Two(library.function("SDL_CreateRGBSurfaceWithFormatFrom")?);
        let names = [
            "SDL_FreeSurface",
            "SDL_SetColorKey",
            "SDL_UpperBlit",
            "SDL_FillRect",
            "SDL_UpperBlitScaled",
            "SDL_AllocPalette",
            "SDL_FreePalette",
        ];
        Sdl::<c_int>::load(&library, version.map(u32::from), 0, create, names)
    }
}

pub(crate) fn load_version_3() -> Result<Box<dyn Peer>> {
    let library = Library::open(["libSDL3.so.0", "libSDL3.0.dylib", "SDL3.dll"])?;
    // SAFETY: the signatures are those of SDL 3's headers.
    unsafe {
        let number = library.function::<unsafe extern "C" fn() -> c_int>("SDL_GetVersion")?().unsigned_abs();
        let create = Create::Three(library.function("SDL_CreateSurfaceFrom")?);
        let names = [
            "SDL_DestroySurface",
            "SDL_SetSurfaceColorKey",
            "SDL_BlitSurface",
            "SDL_FillSurfaceRect",
            "SDL_BlitSurfaceScaled",
            "SDL_CreatePalette",
            "SDL_DestroyPalette",
        ];
        Sdl::load(&library, [number / 1_000_000, number / 1000 % 1000, number % 1000], true, create, names)
    }
}

fn format_code(format: PixelFormat) -> Option<u32> {
    Some(match format {
        PixelFormat::Index8 => 0x1300_0801,
        PixelFormat::Rgb565 => 0x1515_1002,
        PixelFormat::Rgb555 => 0x1513_0F02,
        PixelFormat::Rgb888 => 0x1740_1803,
        PixelFormat::Xrgb8888 => 0x1616_1804,
        PixelFormat::Xbgr8888 => 0x1656_1804,
        PixelFormat::Rgba8888 => 0x1646_2004,
        PixelFormat::Bgra8888 => 0x1686_2004,
        PixelFormat::Abgr8888 => 0x1676_2004,
        PixelFormat::Argb8888 | PixelFormat::Argb8888Premul => 0x1636_2004,
        _ => return None,
    })
}

/// A surface or a palette, with the function that releases it.
struct Surface(Handle, unsafe extern "C" fn(Handle));

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: this is the only reference to a live surface, and SDL does not free borrowed pixels.
        unsafe { (self.1)(self.0) };
    }
}

/// One way to have SDL do a task.
#[derive(Clone, Copy)]
struct Way {
    mode: u32,
    /// Whether the source is made an `argb8888` sprite first.
    as_sprite: bool,
    uses_rle: bool,
}

impl<Flag: CFlag> Sdl<Flag> {
    /// # Safety
    /// `Flag` and the names must be those of the library's version.
    unsafe fn load(
        library: &Library,
        version: [u32; 3],
        success: Flag,
        create: Create,
        names: [&str; 7],
    ) -> Result<Box<dyn Peer>> {
        // SAFETY: the caller's promise, and the other names and signatures are the same in both versions.
        unsafe {
            Ok(Box::new(Self {
                version,
                success,
                create,
                destroy: library.function(names[0])?,
                error: library.function("SDL_GetError")?,
                set_mode: library.function("SDL_SetSurfaceBlendMode")?,
                set_alpha: library.function("SDL_SetSurfaceAlphaMod")?,
                set_colour: library.function("SDL_SetSurfaceColorMod")?,
                new_palette: library.function(names[5])?,
                free_palette: library.function(names[6])?,
                set_palette_colours: library.function("SDL_SetPaletteColors")?,
                set_palette: library.function("SDL_SetSurfacePalette")?,
                set_key: library.function(names[1])?,
                set_rle: library.function("SDL_SetSurfaceRLE")?,
                blit: library.function(names[2])?,
                fill: library.function(names[3])?,
                blit_scaled: library.function(names[4])?,
            }))
        }
    }

    fn check(&self, succeeded: bool) -> Result<()> {
        // SAFETY: SDL returns this thread's message, which lasts until its next call.
        ensure!(succeeded, "SDL: {}", unsafe { CStr::from_ptr((self.error)()) }.to_string_lossy());
        Ok(())
    }

    fn wrap(&self, start: *const u8, layout: Layout, rect: Rect, format: PixelFormat) -> Result<Surface> {
        let (code, [_, _, width, height]) =
            (format_code(format).context("no such format")?, inputs::to_c(rect));
        let (corner, pitch) =
            (start.cast_mut().wrapping_add(layout.offset(rect.x, rect.y)), layout.pitch as c_int);
        // SAFETY: SDL only stores the pointer here.
        let handle = unsafe {
            match self.create {
                Create::Two(create) => {
                    create(corner, width, height, 8 * format.bytes() as c_int, pitch, code)
                }
                Create::Three(create) => create(width, height, code, corner, pitch),
            }
        };
        self.check(!handle.is_null())?;
        Ok(Surface(handle, self.destroy))
    }

    fn give_palette(&self, sprite: &Surface, colours: &[u32]) -> Result<()> {
        let in_memory = |colour: &u32| colour.rotate_left(8).to_be_bytes();
        let colours: Vec<[u8; 4]> = colours.iter().map(in_memory).collect();
        // SAFETY: SDL copies the colours, and the surface takes a reference of its own to the palette.
        unsafe {
            let palette = Surface((self.new_palette)(colours.len() as c_int), self.free_palette);
            self.check(
                (self.set_palette_colours)(palette.0, colours.as_ptr(), 0, colours.len() as c_int)
                    == self.success,
            )?;
            self.check((self.set_palette)(sprite.0, palette.0) == self.success)
        }
    }

    fn bind_solid_fill(self, call: Call<'_>, format: PixelFormat) -> Bound<'_> {
        let mut target = Target::new();
        Box::new(move |out| {
            let target =
                target.of(out, call.out, |start| self.wrap(start, call.out, call.out.whole(), format))?;
            call.regions.iter().try_for_each(|&rect| {
                // SAFETY: the surface wraps a validated frame that is still borrowed.
                self.check(
                    unsafe { (self.fill)(target.0, &inputs::to_c(rect), call.params.colour) } == self.success,
                )
            })
        })
    }

    /// Each rectangle is a sprite of its own, as it would be in a game.
    fn bind(self, call: Call<'_>, task: Task, way: Way) -> Result<Bound<'_>> {
        inputs::validate(&call)?;
        if task.operation == Operation::SetPixels
            || task.operation == Operation::Fill && call.params.level() == 255
        {
            return Ok(self.bind_solid_fill(call, task.to));
        }
        let Way { mode, as_sprite, uses_rle } = way;
        let from = if as_sprite { PixelFormat::Argb8888 } else { task.from };
        let to = task.to;
        let is_keyed = task.is_keyed && !as_sprite;
        let ((pixels, layout), alpha) = if mode == MODE_MULTIPLY {
            // This mode takes its colours premultiplied.
            (Source::as_sprite(task, &call, true), 255)
        } else if as_sprite {
            (Source::as_sprite(task, &call, false), 255)
        } else if task.paints() {
            let (colour, alpha) = task.paint(call.params);
            ((Source::solid(call.out, to, colour), call.out), alpha)
        } else {
            ((Source::unchanged(call.src), call.src.layout), task.source_alpha(call.params))
        };
        let is_indexed = from == PixelFormat::Index8;
        // A program would not blend an opaque picture, for which SDL has only its slow general loop.
        let has_alphas =
            from.has_alpha() || is_indexed && call.params.palette.iter().any(|colour| colour >> 24 < 255);
        let is_opaque = task.operation == Operation::Over && alpha == 255 && !has_alphas;
        let mode = if is_opaque { MODE_NONE } else { mode };
        let key = if is_indexed {
            call.params.key
        } else {
            Fields::of(from).compose(|_, field| field.get(call.params.key))
        };
        let [red, green, blue] = if task.is_modulated { call.params.modulate } else { [255; 3] };
        let mut sprites = Vec::new();
        for &rect in call.regions {
            let sprite = self.wrap(pixels.bytes().as_ptr(), layout, rect, from)?;
            if is_indexed {
                self.give_palette(&sprite, &call.params.palette)?;
            }
            // SAFETY: the surface is live, and these only set its attributes.
            let statuses = unsafe {
                [
                    (self.set_mode)(sprite.0, mode),
                    (self.set_alpha)(sprite.0, alpha),
                    (self.set_colour)(sprite.0, red, green, blue),
                    (self.set_key)(sprite.0, is_keyed.into(), key),
                    (self.set_rle)(sprite.0, uses_rle.into()),
                ]
            };
            self.check(statuses == [self.success; 5])?;
            sprites.push((sprite, inputs::to_c(rect)));
        }
        let mut target = Target::new();
        Ok(Box::new(move |out| {
            let target =
                target.of(out, call.out, |start| self.wrap(start, call.out, call.out.whole(), to))?;
            let _keeps_the_source_alive = &pixels;
            sprites.iter().try_for_each(|(sprite, rect)| {
                // SAFETY: the surfaces wrap validated frames that are still borrowed, and only `out` is written.
                let status = unsafe { (self.blit)(sprite.0, std::ptr::null(), target.0, &mut { *rect }) };
                self.check(status == self.success)
            })
        }))
    }
}

impl<Flag: CFlag> Peer for Sdl<Flag> {
    fn version(&self) -> String {
        let number = self.version.map(|part| part.to_string()).join(".");
        // sdl2-compat numbers its releases from x.50, which SDL 2 itself never reached.
        let is_compat = matches!(self.version, [2, (28..), (50..)]);
        if is_compat { format!("{number}, which is sdl2-compat on top of SDL 3") } else { number }
    }

    fn offer_to_move(&self, job: &Job) -> Answer {
        if job.degrees() != 0 {
            return Err("it cannot rotate into a surface that exists");
        }
        let (sdl, format) = (*self, job.format);
        let route = moves::route(job, "scaled", move |from, to, _| {
            let wrap = |area: moves::Area| {
                let layout = area.layout(format.bytes());
                sdl.wrap(area.start, layout, layout.whole(), format)
            };
            let (source, target) = (wrap(from)?, wrap(to)?);
            // SAFETY: the surfaces wrap validated frames, and only the target is written.
            sdl.check(
                unsafe { (sdl.blit_scaled)(source.0, std::ptr::null(), target.0, std::ptr::null_mut(), 0) }
                    == sdl.success,
            )
        });
        moves::offer(job, vec![route])
    }

    fn offer(&self, job: &Job, task: Task) -> Answer {
        use Operation::*;
        // It blends on a destination with alpha as it is.
        let (task, sdl) = (Task { to: job.format, ..task }, *self);
        // On 16 bits it keeps five bits of alpha, and it widens such a source roughly.
        let blend_tolerance = if task.to.bytes() == 2 || task.from.bytes() == 2 { 4 } else { 3 };
        let (mode, tolerance) = match task.operation {
            SetPixels => (MODE_NONE, 0),
            Copy if task.to != PixelFormat::Index8 => (MODE_NONE, 0),
            Convert if job.is_default && !task.from.has_alpha() => (MODE_NONE, 1),
            Copy | Convert => return Err(NO_ADAPTER),
            Over if task.from.is_premultiplied() => return Err(NO_ADAPTER),
            _ if task.has_other_source() && task.operation != Over => {
                return Err(NO_ADAPTER);
            }
            Add if task.is_mode_of_a_sprite() => (MODE_ADD, 2),
            Multiply if task.is_mode_of_a_sprite() => (MODE_MULTIPLY, 3),
            Add if !task.is_keyed => (MODE_ADD, 1),
            Multiply | Modulate if !task.is_keyed => (MODE_MODULATE, 2),
            Half if !task.is_keyed => (MODE_BLEND, blend_tolerance),
            Blend | Dim | Scale | Fill | Over | Mask => (MODE_BLEND, blend_tolerance),
            OverPremultiplied if self.version[0] >= 3 => (MODE_BLEND_PREMULTIPLIED, 2),
            _ => return Err(NO_OPERATION),
        };
        format_code(task.to).ok_or(NO_FORMAT)?;
        let is_direct = format_code(task.from).is_some();
        // Its run-length coded blend makes a destination with alpha opaque.
        let keeps_alpha = !task.to.has_alpha() || mode == MODE_NONE || task.purpose == Purpose::Trace;
        let has_clear_pixels = keeps_alpha && (task.is_keyed || matches!(task.operation, Over | Mask));
        let may_be_sprite = task.can_be_a_sprite();
        let ways = [
            (is_direct, "blit", Way { mode, as_sprite: false, uses_rle: false }),
            (
                is_direct && has_clear_pixels,
                "run-length coded",
                Way { mode, as_sprite: false, uses_rle: true },
            ),
            (may_be_sprite, "as ARGB", Way { mode: MODE_BLEND, as_sprite: true, uses_rle: false }),
            (
                may_be_sprite && has_clear_pixels,
                "as ARGB, run-length coded",
                Way { mode: MODE_BLEND, as_sprite: true, uses_rle: true },
            ),
        ];
        let route = |(_, name, way): (bool, &'static str, Way)| {
            // Its multiply takes premultiplied colours.
            let is_plain = !(way.as_sprite || way.uses_rle || way.mode == MODE_MULTIPLY);
            Route::new(name, move |call| sdl.bind(call, task, way)).plain_if(is_plain)
        };
        let routes: Vec<Route> = ways.into_iter().filter(|way| way.0).map(route).collect();
        Ok(Offer { routes, tolerance, in_place_only: job.reads_destination() })
    }
}
