//! No handler runs after `_exit`, a kill or a missing symbol. So a process that loads a plug-in has a
//! supervisor, and notes on a shared file which case it is about to run.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};

use super::CrashReport;

const PATH_VARIABLE: &str = "BLITBENCH_STATUS_FILE";
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
/// The status of a supervised process that has refused its input, whatever case the status file names.
const HAS_REFUSED: u8 = 114;
/// The status of a supervised process that has named its case itself.
const HAS_REPORTED: u8 = 113;
/// Each text on the status file ends with it, and what follows is stale.
const END: char = '\0';
/// Where the cause goes in the report.
const CAUSE: char = '\u{1}';
/// It takes the place of a report's first character, which is a line end, once its case has returned.
const HAS_RETURNED: char = '\u{2}';

struct Supervised {
    file: Mutex<File>,
    supervisor: Option<u32>,
}

static SUPERVISED: LazyLock<Option<Supervised>> = LazyLock::new(|| {
    let file = File::options().write(true).open(std::env::var_os(PATH_VARIABLE)?).ok()?;
    Some(Supervised { file: Mutex::new(file), supervisor: parent() })
});

fn parent() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}

fn write(file: &mut File, text: &str) {
    // If this fails, the supervisor finds no status, and fails the run.
    _ = file.rewind().and_then(|()| file.write_all(format!("{text}{END}").as_bytes()));
}

pub fn is_supervised() -> Result<bool> {
    let is_offered = std::env::var_os(PATH_VARIABLE).is_some();
    ensure!(SUPERVISED.is_some() == is_offered, "cannot open the file that {PATH_VARIABLE} names");
    Ok(is_offered)
}

/// Tells the supervisor that the work came to its own end.
pub fn sign_off(status: u8) {
    SUPERVISED.iter().for_each(|own| write(&mut lock(&own.file), &status.to_string()));
}

pub(super) fn status_after_report() -> u8 {
    if SUPERVISED.is_some() { HAS_REPORTED } else { FAILED }
}

pub(super) fn exit_for_bad_input() -> ! {
    let is_supervised = LazyLock::get(&SUPERVISED).is_some_and(Option::is_some);
    super::os::say_and_exit([""; 3], if is_supervised { HAS_REFUSED } else { BAD_INPUT })
}

pub(super) fn exit_if_orphaned() {
    if SUPERVISED.as_ref().is_some_and(|own| own.supervisor != parent()) {
        super::os::say_and_exit([""; 3], FAILED);
    }
}

/// The status file names one case, so while this lives no other thread enters a plug-in.
pub(super) struct Entry(MutexGuard<'static, File>);

impl Entry {
    pub fn new(report: &CrashReport) -> Option<Self> {
        let mut file = lock(&SUPERVISED.as_ref()?.file);
        write(&mut file, &format!("{}{CAUSE}{}", report.before, report.after));
        Some(Self(file))
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        _ = self.0.rewind().and_then(|()| self.0.write_all(&[HAS_RETURNED as u8]));
    }
}

/// The supervisor's side.
pub struct StatusFile(SharedFile);

#[cfg(unix)]
type SharedFile = File;
#[cfg(not(unix))]
type SharedFile = tempfile::NamedTempFile;

/// The file has no name, so no interruption can leave it behind. A new process inherits its descriptor.
#[cfg(unix)]
fn shared_file() -> std::io::Result<(SharedFile, PathBuf)> {
    let file = tempfile::tempfile()?;
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(&file);
    // SAFETY: it only clears the flag that closes this open file in a new program.
    unsafe { libc::fcntl(descriptor, libc::F_SETFD, 0) };
    Ok((file, format!("/dev/fd/{descriptor}").into()))
}

#[cfg(not(unix))]
fn shared_file() -> std::io::Result<(SharedFile, PathBuf)> {
    tempfile::NamedTempFile::new().map(|file| (file.path().into(), file)).map(|(path, file)| (file, path))
}

impl StatusFile {
    /// A status file for the process that `command` will start.
    pub fn new(command: &mut Command) -> Result<Self> {
        let (file, path) =
            shared_file().with_context(|| format!("cannot write in {}", std::env::temp_dir().display()))?;
        command.env(PATH_VARIABLE, path);
        Ok(Self(file))
    }

    /// The status to pass on once the process has ended, and what it could not say itself.
    pub fn read(&mut self, ended: ExitStatus) -> (u8, String) {
        let mut bytes = Vec::new();
        _ = self.0.rewind().and_then(|()| self.0.read_to_end(&mut bytes));
        let text = String::from_utf8_lossy(&bytes);
        let text = text.split(END).next().unwrap_or_default();
        let cause = format!("it ended the process, with {ended}");
        let returned = text.strip_prefix(HAS_RETURNED);
        match (text.parse(), ended.code().and_then(|code| u8::try_from(code).ok())) {
            (Ok(status), _) => (status, String::new()),
            (_, Some(HAS_REPORTED)) => (FAILED, String::new()),
            (_, Some(HAS_REFUSED)) => (BAD_INPUT, String::new()),
            _ if !text.is_empty() && returned.is_none() => (FAILED, text.replace(CAUSE, &cause)),
            (_, None) if returned.is_some() => {
                let cause = format!(
                    "it was the last to run before the process ended with {ended}, so it may have damaged the heap"
                );
                (FAILED, text.replace(HAS_RETURNED, "\n").replace(CAUSE, &cause))
            }
            (_, Some(BAD_INPUT)) => (BAD_INPUT, String::new()),
            _ => (FAILED, format!("Verdict: FAILED. The process ended before its work did, with {ended}.\n")),
        }
    }
}

/// A thread that panicked has left nothing half done.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
