//! Memory between two pages that cannot be touched, so that even a stray read faults.

use std::ops::Range;

use region::{Allocation, Protection};

use crate::watch;

/// Where a frame lies: this many bytes from the guard page before it, or from the one after.
#[derive(Clone, Copy, Debug)]
pub(super) enum Placement {
    AfterGuard(usize),
    BeforeGuard(usize),
}

pub(super) struct Guarded(Allocation);

impl Guarded {
    /// Room for a 640x480 frame of 32-bit pixels, in whole pages of any size.
    const BYTES: usize = 20 << 16;

    pub fn new() -> Self {
        let page = region::page::size();
        let pages = region::alloc(Self::BYTES + 2 * page, Protection::READ_WRITE).expect("out of memory");
        for guard in [0, page + Self::BYTES] {
            // SAFETY: the page is in this allocation, and nothing refers to it.
            unsafe { region::protect(pages.as_ptr::<u8>().add(guard), page, Protection::NONE) }
                .expect("the OS refused a guard page");
        }
        Self(pages)
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the bytes between the guards are mapped, zeroed by the OS, and borrowed with `self`.
        unsafe {
            std::slice::from_raw_parts_mut(self.0.as_mut_ptr::<u8>().add(region::page::size()), Self::BYTES)
        }
    }

    pub fn window(length: usize, placement: Placement) -> Range<usize> {
        let start = match placement {
            Placement::AfterGuard(gap) => gap,
            Placement::BeforeGuard(gap) => Self::BYTES - gap - length,
        };
        start..start + length
    }

    /// With `is_read_only`, any write to the copy is a fault that names the source.
    pub fn holding(&mut self, bytes: &[u8], placement: Placement, is_read_only: bool) -> &[u8] {
        let window = Self::window(bytes.len(), placement);
        let protect = |all: &[u8], protection: Protection| {
            // SAFETY: the pages are in this allocation, and nothing else refers to them.
            unsafe { region::protect(all.as_ptr(), all.len(), protection) }
                .expect("the OS refused a protection");
        };
        if is_read_only {
            protect(self.bytes(), Protection::READ_WRITE);
        }
        self.bytes()[window.clone()].copy_from_slice(bytes);
        if is_read_only {
            protect(self.bytes(), Protection::READ);
            watch::set_read_only_source(&self.bytes()[window.clone()]);
        }
        &self.bytes()[window]
    }
}
