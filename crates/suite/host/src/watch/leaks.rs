//! What a plug-in can change or leave behind in the process that calls it.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

/// Room for any system's `fenv_t`.
type Environment = [u64; 16];

unsafe extern "C" {
    safe fn fegetround() -> c_int;
    safe fn fegetenv(environment: &mut Environment) -> c_int;
    fn fesetenv(environment: &Environment) -> c_int;
    fn fflush(stream: *mut c_void) -> c_int;
}

/// This thread's floating-point settings, which come back when it is dropped.
pub(super) struct FloatSettings {
    saved: Environment,
    rounding: c_int,
    state: CpuState,
}

/// The settings of x87 and of SSE, and which of the registers that x87 shares with MMX are in use.
#[derive(PartialEq)]
struct CpuState {
    controls: (u16, u32),
    registers_in_use: u8,
}

impl CpuState {
    #[cfg(target_arch = "x86_64")]
    fn now() -> Self {
        #[repr(align(16))]
        struct Area([u8; 512]);
        const SSE_EXCEPTION_FLAGS: u32 = 0x3F;
        let mut area = Area([0; 512]);
        // SAFETY: the area has the size and the alignment that the instruction needs.
        unsafe { std::arch::x86_64::_fxsave(area.0.as_mut_ptr()) };
        let bytes = area.0;
        let of_sse = u32::from_le_bytes([bytes[24], bytes[25], 0, 0]) & !SSE_EXCEPTION_FLAGS;
        Self { controls: (u16::from_le_bytes([bytes[0], bytes[1]]), of_sse), registers_in_use: bytes[4] }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn now() -> Self {
        Self { controls: (0, 0), registers_in_use: 0 }
    }
}

/// Whether x86's string instructions would run backwards, which breaks the next `memcpy`. It clears the flag.
#[inline(always)]
fn take_direction_flag() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        const DIRECTION: u64 = 1 << 10;
        let flags: u64;
        // SAFETY: it reads the flags, and gives this one the value that all code expects.
        unsafe { std::arch::asm!("pushfq", "pop {}", "cld", out(reg) flags) };
        flags & DIRECTION != 0
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl FloatSettings {
    pub fn save() -> Self {
        let mut saved = Environment::default();
        fegetenv(&mut saved);
        Self { saved, rounding: fegetround(), state: CpuState::now() }
    }

    /// What has changed since, if anything has.
    pub fn leak(&self) -> Option<&'static str> {
        let ran_backwards = take_direction_flag();
        let state = CpuState::now();
        let leaks = [
            (ran_backwards, "the direction flag set"),
            (fegetround() != self.rounding, "the rounding mode of floating point changed"),
            (state.controls != self.state.controls, "a setting of floating point changed"),
            (
                state.registers_in_use != self.state.registers_in_use,
                "MMX or x87 registers in use, with no emms",
            ),
        ];
        leaks.into_iter().find_map(|(has_leaked, leak)| has_leaked.then_some(leak))
    }
}

impl Drop for FloatSettings {
    fn drop(&mut self) {
        take_direction_flag();
        // SAFETY: these are the settings that the thread had.
        unsafe { fesetenv(&self.saved) };
        // SAFETY: it only frees registers that hold nothing across a call.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::asm!("emms", clobber_abi("C"));
        }
    }
}

static OWN_OUTPUT: OnceLock<File> = OnceLock::new();

/// From now on, whatever a plug-in prints goes to standard error. Only Unix has the means.
pub fn divert_standard_output() -> std::io::Result<()> {
    #[cfg(unix)]
    if OWN_OUTPUT.get().is_none() {
        let own = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned()?;
        OWN_OUTPUT.get_or_init(|| own.into());
        // SAFETY: both descriptors stay open.
        unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };
    }
    Ok(())
}

/// The standard output that the process started with.
pub fn standard_output() -> Box<dyn Write> {
    match OWN_OUTPUT.get() {
        Some(file) => Box::new(file),
        None => Box::new(std::io::stdout()),
    }
}

/// Ends the process without running a plug-in's destructors, which may hang or crash.
pub fn exit_at_once(status: u8) -> ! {
    // SAFETY: a null stream stands for all of them.
    unsafe { fflush(std::ptr::null_mut()) };
    super::os::say_and_exit([""; 3], status)
}
