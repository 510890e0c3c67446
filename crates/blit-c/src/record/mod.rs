//! Records the calls of one frame as a trace. Nothing here may end the program that it records.

mod blits;
mod frames;
mod recording;

use std::ffi::{CStr, c_char};
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use blit_measure::trace::{Missed, Trace};
use blit_output::Target;
use recording::Recording;

use crate::note::Note;
use crate::status::*;
use crate::surface::*;

/// The recording, or why it could not go on.
static RECORDING: Mutex<Option<Result<Recording>>> = Mutex::new(None);

fn recording() -> MutexGuard<'static, Option<Result<Recording>>> {
    RECORDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A recording that fails gives its memory back, and keeps only the cause.
fn go_on<T>(
    turn: &mut Option<Result<Recording>>,
    step: impl FnOnce(&mut Recording) -> Result<T>,
) -> Option<T> {
    let result = step(turn.as_mut()?.as_mut().ok()?);
    result.map_err(|error| *turn = Some(Err(error))).ok()
}

/// Starts to record every call that draws, and forgets any earlier recording. `frame` is the screen, or the buffer
/// that its strips pass through. Other destinations, such as layers, are recorded too.
///
/// A recording that passes a limit, or finds no memory, ends. The calls still draw, and `blit_write_trace` gives the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_start_trace(frame: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let (frame, mut turn) = (checked(frame)?, recording());
        *turn = None;
        *turn = Some(Recording::new(frame));
        Ok(())
    })
}

/// Names another whole destination, so that the calls on parts of it share one frame of the trace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_trace_frame(frame: *const CSurface) -> Status {
    // SAFETY: the caller's promise.
    status_of(|| unsafe {
        let frame = checked(frame)?;
        go_on(&mut recording(), |recording| recording.frame_for(frame));
        Ok(())
    })
}

/// Counts a draw that other code did, and says why. The trace keeps the counts, and `blit_write_trace` prints them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_trace_missed(reason: *const c_char, width: u32, height: u32) -> Status {
    if reason.is_null() {
        return BLIT_ERROR_NULL;
    }
    // SAFETY: the caller's promise.
    let reason = unsafe { CStr::from_ptr(reason) };
    go_on(&mut recording(), |recording| recording.add_missed(reason, (width, height)));
    BLIT_OK
}

/// Ends the recording, and writes it for `blitbench run --trace`, whole or not at all. It replaces no file but a trace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blit_write_trace(path: *const c_char) -> Status {
    if path.is_null() {
        return BLIT_ERROR_NULL;
    }
    // SAFETY: the caller's promise.
    let (path, recorded) = (unsafe { CStr::from_ptr(path) }, recording().take());
    let trace = recorded.context("blit_start_trace was not called").flatten().map(Recording::finish);
    // Standard error may be closed or full.
    let (name, mut errors) = (path.to_string_lossy(), std::io::stderr());
    for (reason, Missed { calls, pixels }) in trace.iter().flat_map(Trace::missed) {
        _ = writeln!(errors, "{name} does not time {calls} calls of {pixels} pixels: {reason}");
    }
    match trace.and_then(|trace| write(&trace, path)) {
        Ok(()) => BLIT_OK,
        Err(error) => {
            _ = writeln!(errors, "cannot write {name}: {error:#}");
            BLIT_ERROR_TRACE
        }
    }
}

fn write(trace: &Trace, path: &CStr) -> Result<()> {
    let (bytes, target) = (trace.to_bytes()?, Target::new(Path::new(path.to_str()?))?);
    let start = target.start()?;
    ensure!(start.is_empty() || Trace::has_signature(&start), "it is no trace, and would be lost");
    // To pass this limit would end the program with a signal.
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::Fsize).current {
        ensure!(
            bytes.len() as u64 <= limit,
            "its {} bytes pass this program's limit on the size of a file",
            bytes.len()
        );
    }
    target.replace(&mut &bytes[..])
}

/// # Safety
/// As for [`CSurface::read`].
unsafe fn checked<'a>(surface: *const CSurface) -> Result<&'a CSurface, Status> {
    // SAFETY: the caller's promise.
    let surface = unsafe { CSurface::read(surface)? };
    surface.check(surface.pixel_bytes()?).map(|()| surface)
}

/// # Safety
/// As for [`Note::around`].
pub(crate) unsafe fn around(note: Note<'_>, call: impl FnOnce() -> Result<(), Status>) -> Result<(), Status> {
    // Threads take turns, so that the trace has the order in which they drew.
    let mut turn = recording();
    // SAFETY: the caller's promise. A call that succeeds has checked its sources.
    unsafe {
        let shown = turn.as_ref().and_then(|_| blits::Shown::of(note, checked(note.dst).ok()?));
        let Some(shown) = shown else {
            drop(turn);
            return call();
        };
        let landing = go_on(&mut turn, |recording| recording.before(&shown));
        call()?;
        if let Some(landing) = landing {
            go_on(&mut turn, |recording| recording.after(&shown, landing));
        }
    }
    Ok(())
}
