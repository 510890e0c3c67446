use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{NonNull, null_mut};

use linked_list_allocator::Heap;

/// It leaves 16 KiB of a board's 96 for the stack. Under QEMU, it holds a trace's frames too.
const BYTES: usize = if cfg!(feature = "board") { 80 << 10 } else { 16 << 20 };

struct Allocator(UnsafeCell<Heap>);

// SAFETY: the firmware has one thread, and no interrupts.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Heap::empty()));

// SAFETY: the heap upholds the trait's contract, and no call overlaps another.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { &mut *self.0.get() }.allocate_first_fit(layout).map_or(null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above, and the caller's promise.
        unsafe { (*self.0.get()).deallocate(NonNull::new_unchecked(block), layout) };
    }
}

/// # Safety
/// Call it once, before anything is allocated.
pub unsafe fn start() {
    #[cfg(feature = "board")]
    static mut MEMORY: [u8; BYTES] = [0; BYTES];
    #[cfg(not(feature = "board"))]
    unsafe extern "C" {
        /// `cores.sh` gives it the address of each emulated board's largest memory.
        #[link_name = "emulated_heap"]
        static mut MEMORY: [u8; BYTES];
    }
    // SAFETY: the caller's promise, and nothing else names the memory.
    unsafe { (*ALLOCATOR.0.get()).init((&raw mut MEMORY).cast(), BYTES) };
}
