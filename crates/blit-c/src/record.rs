//! Records the calls of one frame as a trace.

use std::ffi::{CStr, c_char};
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use blit_kernels::{A8, Blend, CopyPixels, Format, Index8, Rect, SurfaceMut};
use blit_lanes::blit::Blit as Pass;
use blit_lanes::dispatch::Fastest;
use blit_lanes::rows::Rows;
use blit_lanes::staging::Picture;
use blit_measure::trace::{Blit, Image, Trace};

use crate::draw::draw;
use crate::note::{Note, SWAP_BYTES};
use crate::paint::{BLIT_MODE_OVER, CPaint, blit_hex};
use crate::status::*;
use crate::surface::*;

/// A destination is looked for among so many of the newest frames, which keeps recording linear.
const FRAMES_TO_SEARCH: usize = 64;

/// Where a frame lay in the program's memory.
struct Place {
    top: usize,
    pitch: isize,
    size: (u32, u32),
    format: CFormat,
}

struct Recording {
    /// Or why it could not go on.
    trace: Result<Trace>,
    frames: Vec<Place>,
}

static RECORDING: Mutex<Option<Recording>> = Mutex::new(None);

fn recording() -> MutexGuard<'static, Option<Recording>> {
    RECORDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts to record every call that draws, and forgets any earlier recording. `frame` is the screen, or the buffer
/// that its strips pass through. Other destinations, such as layers, are recorded too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_start_trace(frame: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let frame = CSurface::read(frame)?;
        *recording() = Some(Recording { trace: Trace::new(copy_of(frame)?), frames: vec![Place::of(frame)] });
        Ok(())
    })
}

/// Ends the recording, and writes it for `blitbench run --trace`, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_write_trace(path: *const c_char) -> Status {
    if path.is_null() {
        return BLIT_ERROR_NULL;
    }
    // SAFETY: the caller's promise.
    let path = unsafe { CStr::from_ptr(path) };
    let write = || -> Result<()> {
        let bytes = recording().take().context("blit_start_trace was not called")?.trace?.to_bytes()?;
        let path = std::path::absolute(path.to_str()?)?;
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file =
            tempfile::Builder::new().make_in(path.parent().context("it names no file")?, create)?;
        file.write_all(&bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().map_or_else(
        |error| {
            eprintln!("cannot write {}: {error:#}", path.to_string_lossy());
            BLIT_ERROR_TRACE
        },
        |()| BLIT_OK,
    )
}

impl Place {
    fn of(surface: &CSurface) -> Self {
        Self {
            top: surface.pixels.addr(),
            pitch: surface.pitch as isize,
            size: surface.size(),
            format: surface.format,
        }
    }

    /// Where `part` lies in it, if it is a rectangle of it.
    fn position_of(&self, part: &Self) -> Option<(u32, u32)> {
        let (distance, pixel_bytes) =
            (part.top.wrapping_sub(self.top) as isize, pixel_format(self.format)?.bytes() as isize);
        let (rows, byte) = (distance.checked_div_euclid(self.pitch)?, distance.rem_euclid(self.pitch));
        let (x, y) = (u32::try_from(byte / pixel_bytes).ok()?, u32::try_from(rows).ok()?);
        let is_alike = part.format == self.format && (part.pitch == self.pitch || part.size.1 == 1);
        let fits = x.checked_add(part.size.0)? <= self.size.0 && y.checked_add(part.size.1)? <= self.size.1;
        (is_alike && fits && byte % pixel_bytes == 0).then_some((x, y))
    }
}

/// # Safety
/// The crate's contract must hold for the surface.
unsafe fn copy_of(surface: &CSurface) -> Result<Image, Status> {
    let format = pixel_format(surface.format).ok_or(BLIT_ERROR_FORMAT)?;
    surface.check(format.bytes())?;
    let (mut rows, row_bytes) = (Vec::new(), surface.width as usize * format.bytes());
    for y in 0..if row_bytes == 0 { 0 } else { surface.height as usize } {
        let row = surface.pixels.wrapping_byte_add(y.wrapping_mul(surface.pitch));
        // SAFETY: the caller's promise, and the rows were checked.
        rows.extend_from_slice(unsafe { std::slice::from_raw_parts(row.cast::<u8>(), row_bytes) });
    }
    Ok(Image::of_rows(format, surface.size(), surface.pitch as i64, surface.pixels.addr(), rows))
}

/// # Safety
/// As for [`Note::around`].
pub(crate) unsafe fn around(note: Note<'_>, call: impl FnOnce() -> Result<(), Status>) -> Result<(), Status> {
    // Threads take turns, so that the trace has the order in which they drew.
    let mut turn = recording();
    let Some(recording) = &mut *turn else {
        drop(turn);
        return call();
    };
    // SAFETY: the caller's promise.
    unsafe {
        let dst = &landing_of(note)?;
        let place = Place::of(dst);
        let (frame, at) = recording.find(&place).unzip();
        let before = (frame.is_none() || note.kernel == SWAP_BYTES).then(|| copy_of(dst));
        call()?;
        if dst.width > 0 && dst.height > 0 {
            let before = before.transpose()?;
            let blit = blit_of(note, dst, at.unwrap_or_default(), before.clone())?;
            recording.add(blit, frame, before.map(|before| (before, place)));
        }
    }
    Ok(())
}

/// The size of a paint's source.
///
/// # Safety
/// As for [`Note::around`].
unsafe fn source_size(note: Note<'_>, paint: &CPaint) -> (u32, u32) {
    // SAFETY: the caller's promise.
    let (src, coverage) = unsafe { (note.src.as_ref(), paint.coverage.as_ref()) };
    src.map(CSurface::size).or(coverage.map(|coverage| (coverage.width, coverage.height))).unwrap_or_default()
}

/// The part of the destination that a call changes.
///
/// # Safety
/// As for [`Note::around`].
unsafe fn landing_of(note: Note<'_>) -> Result<CSurface, Status> {
    // SAFETY: the caller's promise.
    unsafe {
        let whole = CSurface::read(note.dst)?;
        let Some((paint, at)) = note.paint else { return Ok(*whole) };
        let size = paint.geometry().size_of(source_size(note, paint)).map_err(of_error)?;
        whole.part(Rect::clipped(at, size, whole.size()))
    }
}

impl Recording {
    fn find(&self, place: &Place) -> Option<(u32, (u32, u32))> {
        let newest = (self.frames.len().saturating_sub(FRAMES_TO_SEARCH)..self.frames.len()).rev();
        [0].into_iter()
            .chain(newest)
            .find_map(|frame| Some((frame as u32, self.frames[frame].position_of(place)?)))
    }

    /// Without a `frame`, the destination as it was becomes one.
    fn add(&mut self, blit: Blit, frame: Option<u32>, destination: Option<(Image, Place)>) {
        let Ok(trace) = &mut self.trace else { return };
        let frame = match destination.filter(|_| frame.is_none()) {
            Some((image, place)) => trace.add_frame(image).inspect(|_| self.frames.push(place)),
            None => Ok(frame.unwrap_or(0)),
        };
        if let Err(error) = frame.and_then(|frame| trace.push(blit.on_frame(frame))) {
            self.trace = Err(error);
        }
    }
}

/// # Safety
/// The note's call must have succeeded.
unsafe fn blit_of(
    note: Note<'_>,
    dst: &CSurface,
    at: (u32, u32),
    before: Option<Image>,
) -> Result<Blit, Status> {
    // SAFETY: the caller's promise.
    unsafe {
        let blit = match (note.src.as_ref(), note.bits, note.paint) {
            (.., Some((paint, corner))) => return of_paint(note, dst, at, paint, corner),
            (Some(src), ..) => Blit::draw(note.kernel, at, copy_of(src)?),
            (_, Some((bits, depth)), _) => {
                Blit::draw(note.kernel, at, unpacked(bits, dst.size())?).packed(depth)
            }
            _ => match before.filter(|_| note.kernel == SWAP_BYTES) {
                Some(before) => Blit::draw("convert", at, before.in_other_byte_order()),
                None => Blit::fade(note.kernel, at, dst.size()),
            },
        };
        let blit = note
            .alphas
            .as_ref()
            .map(|alphas| copy_of(alphas))
            .transpose()?
            .into_iter()
            .fold(blit, Blit::alphas);
        Ok(note.key.into_iter().fold(blit, Blit::keyed).colour(note.colour).amount(note.amount as f32))
    }
}

fn unpacked(bits: &Picture<'_>, (width, height): (u32, u32)) -> Result<Image, Status> {
    let mut bytes = vec![0_u8; width as usize * height as usize];
    let mut plane = SurfaceMut::<A8>::new(&mut bytes, width, height).map_err(of_error)?;
    Blend::<Index8>::run_from(CopyPixels, bits, Pass::new(&mut Rows::new(&mut plane), Fastest))
        .map_err(of_error)?;
    Ok(Image::of_rows(A8::ID, (width, height), width.into(), 0, bytes))
}

/// # Safety
/// As for [`blit_of`].
unsafe fn of_paint(
    note: Note<'_>,
    dst: &CSurface,
    at: (u32, u32),
    paint: &CPaint,
    corner: (i32, i32),
) -> Result<Blit, Status> {
    // SAFETY: the caller's promise.
    let (geometry, size) = unsafe { (paint.geometry(), source_size(note, paint)) };
    let (mut picture, corner) = (Picture::blank(size), (corner.0.min(0), corner.1.min(0)));
    picture.place(geometry, corner, dst.size()).map_err(of_error)?;
    let shown = |plane: *const CSurface| {
        // SAFETY: the caller's promise.
        let plane = unsafe { plane.as_ref() }.filter(|plane| plane.format != BLIT_FORMAT_SOLID);
        plane.map(|plane| plane.part(picture.source_rect())).transpose()
    };
    let keeps_size = geometry.is_plain() || geometry.is_only_mirrored();
    let (src, alphas) = (shown(note.src)?.filter(|_| keeps_size), shown(paint.alphas)?);
    let format_of = |surface: &CSurface| pixel_format(surface.format).unwrap_or(A8::ID);
    let (format, is_modulated) = (format_of(dst), paint.modulate != blit_hex(0xFF_FFFF));
    let is_plain_over = paint.mode == BLIT_MODE_OVER
        && geometry.is_plain()
        && paint.has_key == 0
        && paint.strength == 0
        && !is_modulated;
    let is_masked_565 = |source: blit_kernels::PixelFormat| {
        source.is_other_byte_order_of(format) || source == format && format.value_masks().green == 0x07E0
    };
    let colour = format.rgb(paint.colour.red, paint.colour.green, paint.colour.blue);
    // SAFETY: the caller's promise.
    let mut blit = unsafe {
        match (&src, &alphas) {
            (None, None) if is_plain_over && !note.src.is_null() => {
                Blit::fade("fill", at, dst.size()).colour(colour)
            }
            (Some(src), None) if is_plain_over && src.format == BLIT_FORMAT_A8 => {
                Blit::draw("mask", at, copy_of(src)?).colour(colour)
            }
            (Some(src), Some(alphas)) if is_plain_over && is_masked_565(format_of(src)) => {
                Blit::draw("lerp", at, copy_of(src)?).alphas(copy_of(alphas)?)
            }
            (Some(src), None) if format_of(src).bytes() > 1 => {
                let blit = Blit::draw(note.kernel, at, copy_of(src)?).mirrored_if(paint.mirror != 0);
                if paint.has_key == 0 { blit } else { blit.keyed(paint.key) }
            }
            _ => Blit::draw(note.kernel, at, as_argb(note.src.as_ref(), corner, dst.size(), paint)?),
        }
    };
    if is_modulated {
        blit = blit.modulate(paint.modulate.channels());
    }
    if paint.strength != 0 {
        blit = blit.recolour(paint.recolour.channels(), paint.strength);
    }
    Ok(blit.amount(paint.opacity))
}

/// The pixels that a source stands for, where a trace cannot hold it as it is.
///
/// # Safety
/// As for [`blit_of`].
unsafe fn as_argb(
    src: Option<&CSurface>,
    corner: (i32, i32),
    (width, height): (u32, u32),
    paint: &CPaint,
) -> Result<Image, Status> {
    let mut pixels = vec![0_u32; width as usize * height as usize];
    let pitch = 4 * width as usize;
    let layer =
        CSurface { pixels: pixels.as_mut_ptr().cast(), pitch, width, height, format: BLIT_FORMAT_ARGB8888 };
    let plain =
        CPaint { mode: BLIT_MODE_OVER, opacity: 255, strength: 0, modulate: blit_hex(0xFF_FFFF), ..*paint };
    // SAFETY: the caller's promise, and the layer has its pixels.
    unsafe { draw(&layer, src, corner, &plain).and_then(|()| copy_of(&layer)) }
}
