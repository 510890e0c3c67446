//! A plug-in that is asked for its routes to each job. `include/blitbench.h` has the contract.

use std::collections::HashSet;
use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::{LazyLock, Mutex, PoisonError};

use blit_measure::c_kernel::{Arguments, CBlit};
use blit_measure::{Bound, Call, Job, PixelFormat, Route};

const MOST_ROUTES: usize = 8;

pub type FindRoutes = unsafe extern "C" fn(*const CJob, *mut [CRoute; MOST_ROUTES]) -> *const c_char;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct CJob {
    kernel: &'static c_char,
    format: &'static c_char,
    source: &'static c_char,
    variant: &'static c_char,
    degrees: u32,
    zoom: u32,
    coverage_bits: u32,
    has_amount: u32,
}

type SetUp = unsafe extern "C" fn(*const CJob, *const CBlit) -> *mut c_void;
type Draw = unsafe extern "C" fn(*const CBlit, *mut c_void);
type CleanUp = unsafe extern "C" fn(*mut c_void);

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CRoute {
    name: *const c_char,
    is_plain: u32,
    set_up: Option<SetUp>,
    draw: Option<Draw>,
    clean_up: Option<CleanUp>,
}

/// A C string that lasts as long as the process.
fn interned(text: &str) -> &'static c_char {
    static TEXTS: LazyLock<Mutex<HashSet<CString>>> = LazyLock::new(Mutex::default);
    let (mut texts, text) =
        (TEXTS.lock().unwrap_or_else(PoisonError::into_inner), CString::new(text).unwrap_or_default());
    let start = texts.get(&text).unwrap_or(&text).as_ptr();
    texts.insert(text);
    // SAFETY: the set owns the bytes, which do not move, and it is never dropped.
    unsafe { &*start }
}

/// # Safety
/// The pointer must be null, or point to text that lasts as long as the process.
unsafe fn static_text(text: *const c_char) -> Option<&'static str> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str().unwrap_or("text that is not UTF-8"))
}

impl CJob {
    fn of(job: &Job) -> Self {
        Self {
            kernel: interned(job.kernel.name),
            format: interned(job.format.name()),
            source: interned(job.source_as_it_lies().map_or("", PixelFormat::name)),
            variant: interned(&job.variant.to_string()),
            degrees: job.degrees(),
            zoom: job.zoom(),
            coverage_bits: job.variant.packed_bits.unwrap_or(0),
            has_amount: job.kernel.amount.exists().into(),
        }
    }
}

/// One rectangle, and what the plug-in has set up for it.
struct Piece {
    start: usize,
    blit: CBlit,
    state: Option<State>,
}

struct State(*mut c_void, Option<CleanUp>);

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the route's own set-up made the state.
        self.1.inspect(|clean_up| unsafe { clean_up(self.0) });
    }
}

/// The set-up needs the output, so the first call does it. That call warms up, and never counts.
fn bind(
    call: Call<'_>,
    (job, arguments): (CJob, Arguments),
    (set_up, draw, clean_up): (Option<SetUp>, Draw, Option<CleanUp>),
) -> Bound<'_> {
    let piece = |(start, blit)| Piece { start, blit, state: None };
    let mut pieces: Vec<Piece> = arguments.for_call(call).into_iter().map(piece).collect();
    Box::new(move |out| {
        for Piece { start, blit, state } in &mut pieces {
            let dst = out.as_mut_ptr().wrapping_add(*start);
            if std::mem::replace(&mut blit.dst, dst) != dst {
                *state = None;
                // SAFETY: the rectangle lies in both frames, and the user asked for the plug-in to be run.
                *state = set_up.map(|set_up| State(unsafe { set_up(&job, blit) }, clean_up));
            }
            // SAFETY: as above.
            unsafe { draw(blit, state.as_ref().map_or(std::ptr::null_mut(), |state| state.0)) };
        }
        Ok(())
    })
}

/// # Safety
/// The function must keep to the header's contract, or the user must have asked for it to be tested.
pub unsafe fn routes_for(job: &Job, find: FindRoutes) -> Result<Vec<Route>, &'static str> {
    let (job, mut found) = ((CJob::of(job), Arguments::of(job)), [CRoute::default(); MOST_ROUTES]);
    // SAFETY: the caller's promise, and a plug-in is never unloaded.
    unsafe {
        static_text(find(&job.0, &mut found)).map_or(Ok(()), Err)?;
        let route = |route: &CRoute| {
            let (name, functions) =
                (static_text(route.name).unwrap_or_default(), (route.set_up, route.draw?, route.clean_up));
            Some(Route::new(name, move |call| Ok(bind(call, job, functions))).plain_if(route.is_plain != 0))
        };
        Ok(found.iter().map_while(route).collect())
    }
}
