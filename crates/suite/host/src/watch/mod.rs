//! Code under test cannot end or stall a run in silence. A crash, an exit or a hang names its case.
//!
//! Signal handlers serve the harness too, which runs in a user's own process and so can have no supervisor. The
//! supervisor catches what no handler sees.

mod hang;
mod leaks;
mod os;
pub mod supervisor;

use std::cell::Cell;
use std::io::Write;
use std::sync::{Arc, Once};

use anyhow::anyhow;
use blit_judge::REPLAY;
use blit_measure::{Bound, Case, Job, Origin, Route};

use leaks::FloatSettings;
pub use leaks::{divert_standard_output, exit_at_once, standard_output};

/// What a case is being put through.
#[derive(Clone, Copy, Debug)]
pub enum Activity {
    Check { seed: u64, is_exhaustive: bool },
    Accuracy,
    Timing { size: (u32, u32) },
}

impl Activity {
    /// The command, or for a Rust function the call, that does it again.
    pub fn replay(self, job: &Job, case: &Case) -> String {
        let backend = case.plugin.as_ref().map_or(&case.backend, |plugin| &plugin.name);
        let filter = format!("^{}$", regex::escape(&job.id_on(backend)).replace("\\-", "-"));
        let (command, options, call) = match self {
            Self::Check { seed, is_exhaustive } => {
                let depth = if is_exhaustive { " --exhaustive" } else { "" };
                ("check", format!(" --seed {seed}{depth}"), format!("check({seed})"))
            }
            Self::Accuracy => ("accuracy", String::new(), "accuracy()".into()),
            Self::Timing { size: (width, height) } => {
                ("run", format!(" --size {width}x{height}"), "run(&settings)".into())
            }
        };
        let command = format!("blitbench {command} '{}'{options}", filter.replace('\'', "."));
        match (case.origin, &case.plugin) {
            (_, Some(plugin)) => format!("{command} {}", plugin.options),
            (Origin::Library, None) => command,
            (Origin::Peer, None) => format!("{command} --peers"),
            (Origin::Custom, None) => format!("suite.filter({filter:?})?.{call}"),
        }
    }

    pub fn crash_report(self, job: &Job, case: &Case) -> Arc<CrashReport> {
        let circumstances = match self {
            Self::Check { seed, .. } => &format!("in the check with seed {seed}"),
            Self::Accuracy => "while its accuracy was measured",
            Self::Timing { .. } => "while it was timed",
        };
        CrashReport::new(&job.case_id(case), circumstances, &self.replay(job, case), case.plugin.is_some())
    }

    /// The same job, with every call of its cases watched.
    pub fn watched(self, job: &Job) -> Job {
        let mut watched = job.clone();
        for case in &mut watched.cases {
            let report = self.crash_report(job, case);
            for route in &mut case.routes {
                let (bind, report) = (route.bind.clone(), Arc::clone(&report));
                *route = Route::new(route.name, move |call| {
                    let (mut bound, report) = (bind(call)?, Arc::clone(&report));
                    let watched: Bound<'_> = Box::new(move |out| {
                        let running = Running::new(&report);
                        bound(out)?;
                        let leak = running.float_settings.as_ref().and_then(FloatSettings::leak);
                        leak.map_or(Ok(()), |leak| Err(anyhow!("it left {leak}")))
                    });
                    Ok(watched)
                })
                .plain_if(route.is_plain);
            }
        }
        watched
    }
}

/// What is said before and after the cause. They are made beforehand, since a signal's handler cannot allocate.
pub struct CrashReport {
    before: String,
    after: String,
    is_plugin: bool,
}

impl CrashReport {
    pub fn new(id: &str, circumstances: &str, replay: &str, is_plugin: bool) -> Arc<Self> {
        Arc::new(Self {
            before: format!("\nFAILED {id}\n  "),
            after: format!(", {circumstances}{REPLAY}{replay}\nVerdict: FAILED. That ended the run.\n"),
            is_plugin,
        })
    }

    pub fn end_the_run(&self, cause: &str) -> ! {
        os::say_and_exit([&self.before, cause, &self.after], supervisor::status_after_report())
    }
}

// They have no destructors, so a handler may read them.
thread_local! {
    static RUNNING: Cell<Option<*const CrashReport>> = const { Cell::new(None) };
    /// For each input of the call, its first address and the one past its end.
    static INPUTS: Cell<[(usize, usize); 4]> = const { Cell::new([(0, 0); 4]) };
}

/// While one lives, its thread runs code under test. They must not overlap.
pub struct Running {
    _report: Arc<CrashReport>,
    _in_status_file: Option<supervisor::Entry>,
    /// From before a plug-in ran.
    float_settings: Option<FloatSettings>,
}

impl Running {
    pub fn new(report: &Arc<CrashReport>) -> Self {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| {
            // A handler could not find out for itself whether there is a status file.
            supervisor::status_after_report();
            os::install_handlers();
            hang::start_watchdog();
        });
        let in_status_file = report.is_plugin.then(|| supervisor::Entry::new(report)).flatten();
        RUNNING.set(Some(Arc::as_ptr(report)));
        hang::set_running(Some(Arc::clone(report)));
        Self {
            _report: Arc::clone(report),
            _in_status_file: in_status_file,
            float_settings: report.is_plugin.then(FloatSettings::save),
        }
    }
}

impl Running {
    /// For work that is slow by design and bound to end, such as stepping through a call.
    #[must_use]
    pub fn with_no_time_limit(self) -> Self {
        hang::set_running(None);
        self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.set(None);
        hang::set_running(None);
    }
}

/// Running out of memory is bad input, and no fault of the case that runs. It does not allocate.
pub fn out_of_memory(bytes: usize) -> ! {
    RUNNING.set(None);
    _ = writeln!(std::io::stderr(), "error: there is no memory for {bytes} more bytes");
    supervisor::exit_for_bad_input()
}

/// From now on, a fault in these bytes is a write to the source.
pub(crate) fn set_inputs(inputs: [&[u8]; 4]) {
    INPUTS.set(inputs.map(|bytes| (bytes.as_ptr().addr(), bytes.as_ptr_range().end.addr())));
}

/// It returns if this thread runs no code under test.
fn blame_running_case(cause: &str) {
    if let Some(report) = RUNNING.get() {
        // SAFETY: a `Running` on this thread keeps the report alive.
        unsafe { &*report }.end_the_run(cause);
    }
}
