//! Memory between two pages that cannot be touched, so that even a stray read faults.

use std::ops::Range;

use region::{Allocation, Protection};

use crate::watch::out_of_memory;

/// Where a frame lies: this many bytes from the guard page before it, or from the one after.
#[derive(Clone, Copy, Debug)]
pub(super) enum Placement {
    AfterGuard(usize),
    BeforeGuard(usize),
}

pub(super) struct Guarded {
    pages: Allocation,
    /// Of the bytes between the guards.
    length: usize,
    is_read_only: bool,
}

impl Guarded {
    pub fn new(least_bytes: usize) -> Self {
        let page = region::page::size();
        let length = least_bytes.max(1).next_multiple_of(page);
        let pages =
            region::alloc(length + 2 * page, Protection::NONE).unwrap_or_else(|_| out_of_memory(length));
        let mut guarded = Self { pages, length, is_read_only: true };
        guarded.set_read_only(false);
        guarded
    }

    fn start(&mut self) -> *mut u8 {
        self.pages.as_mut_ptr::<u8>().wrapping_add(region::page::size())
    }

    fn set_read_only(&mut self, is_read_only: bool) {
        if std::mem::replace(&mut self.is_read_only, is_read_only) != is_read_only {
            let protection = if is_read_only { Protection::READ } else { Protection::READ_WRITE };
            // SAFETY: the pages are in this allocation, and nothing refers to them while `self` is borrowed.
            let protected = unsafe { region::protect(self.start(), self.length, protection) };
            protected.unwrap_or_else(|_| out_of_memory(self.length));
        }
    }

    /// All the bytes between the guards, and where a frame of `length` bytes lies in them.
    pub fn room(&mut self, length: usize, placement: Placement) -> (&mut [u8], Range<usize>) {
        let (Placement::AfterGuard(gap) | Placement::BeforeGuard(gap)) = placement;
        if gap + length > self.length {
            *self = Self::new(gap + length);
        }
        self.set_read_only(false);
        let start = if let Placement::AfterGuard(_) = placement { gap } else { self.length - gap - length };
        // SAFETY: the bytes are mapped, writable, zeroed by the OS, and borrowed with `self`.
        (unsafe { std::slice::from_raw_parts_mut(self.start(), self.length) }, start..start + length)
    }

    /// A copy of `bytes`. With `is_read_only`, any write to it is a fault.
    pub fn holding(&mut self, bytes: &[u8], placement: Placement, is_read_only: bool) -> &[u8] {
        if bytes.is_empty() {
            return &[];
        }
        let (room, window) = self.room(bytes.len(), placement);
        room[window.clone()].copy_from_slice(bytes);
        self.set_read_only(is_read_only);
        // SAFETY: the window is mapped, readable, and borrowed with `self`.
        unsafe { std::slice::from_raw_parts(self.start().add(window.start), window.len()) }
    }
}
