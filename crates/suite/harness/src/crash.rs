//! A stray access ends the process. Its last words name the case that was running.

use std::cell::Cell;
use std::sync::{Arc, Once};

use blit_measure::{Bound, Job, Route};

/// The status of a failed check.
const EXIT_STATUS: i32 = 1;

thread_local! {
    /// What to say if this thread crashes. It has no destructor, so a handler may read it.
    static LAST_WORDS: Cell<Option<*const str>> = const { Cell::new(None) };
}

pub fn message(id: &str, circumstances: &str) -> Arc<str> {
    format!("\nFAILED {id}\n  it crashed {circumstances}\n").into()
}

/// While one lives, a crash of its thread prints its message. They must not overlap.
pub struct Running {
    _message: Arc<str>,
}

impl Running {
    pub fn new(message: &Arc<str>) -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(os::install_handler);
        LAST_WORDS.set(Some(Arc::as_ptr(message)));
        Self { _message: Arc::clone(message) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        LAST_WORDS.set(None);
    }
}

/// The same job, with every call of its cases named in case it crashes.
pub fn named(job: &Job, circumstances: &str) -> Job {
    let mut named = job.clone();
    for case in &mut named.cases {
        let message = message(&job.case_id(case), circumstances);
        for route in &mut case.routes {
            let (bind, message) = (route.bind.clone(), Arc::clone(&message));
            *route = Route::new(route.name, move |call| {
                let (mut bound, message) = (bind(call)?, Arc::clone(&message));
                let watched: Bound<'_> = Box::new(move |out| {
                    let _running = Running::new(&message);
                    bound(out)
                });
                Ok(watched)
            });
        }
    }
    named
}

#[cfg(any(unix, windows))]
fn last_words() -> Option<&'static str> {
    // SAFETY: a `Running` on this thread keeps the text alive, and the process ends before it is dropped.
    LAST_WORDS.get().map(|text| unsafe { &*text })
}

#[cfg(unix)]
mod os {
    use std::sync::OnceLock;
    use std::{mem, ptr};

    const SIGNALS: [libc::c_int; 5] =
        [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT];
    static EARLIER: OnceLock<[libc::sigaction; 5]> = OnceLock::new();

    extern "C" fn on_signal(signal: libc::c_int) {
        // SAFETY: a handler may make each of these calls, and their pointers are live.
        unsafe {
            if let Some(text) = super::last_words() {
                libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len());
                libc::_exit(super::EXIT_STATUS);
            }
            // It is someone else's fault. It happens again on return, for the earlier handler.
            match SIGNALS.iter().zip(EARLIER.get().into_iter().flatten()).find(|(known, _)| **known == signal)
            {
                Some((_, earlier)) => _ = libc::sigaction(signal, earlier, ptr::null_mut()),
                None => _ = libc::signal(signal, libc::SIG_DFL),
            }
        }
    }

    pub fn install_handler() {
        EARLIER.get_or_init(|| {
            // SAFETY: zeros are a valid `sigaction`, and the handler has the signature for these flags.
            SIGNALS.map(|signal| unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                action.sa_sigaction = on_signal as *const () as libc::sighandler_t;
                action.sa_flags = libc::SA_ONSTACK;
                let mut earlier = mem::zeroed();
                libc::sigaction(signal, &action, &mut earlier);
                earlier
            })
        });
    }
}

#[cfg(windows)]
mod os {
    use std::ffi::c_void;

    const CONTINUE_SEARCH: i32 = 0;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetUnhandledExceptionFilter(filter: extern "system" fn(*mut c_void) -> i32) -> *mut c_void;
    }

    extern "system" fn on_exception(_: *mut c_void) -> i32 {
        if let Some(text) = super::last_words() {
            eprint!("{text}");
            std::process::exit(super::EXIT_STATUS);
        }
        CONTINUE_SEARCH
    }

    pub fn install_handler() {
        // SAFETY: the filter has the signature that Windows calls it with.
        unsafe { SetUnhandledExceptionFilter(on_exception) };
    }
}

#[cfg(not(any(unix, windows)))]
mod os {
    pub fn install_handler() {}
}
