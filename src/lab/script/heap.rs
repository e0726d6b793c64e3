//! How much memory this thread has taken, so that a script can be held to a budget of it.
//!
//! Rhai limits the size of each value, but not how many there are.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    static TAKEN: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn add(bytes: isize) {
    TAKEN.set(TAKEN.get().wrapping_add(bytes));
}

// SAFETY: every call is passed to the system's allocator as it came. The count has no destructor
// and is initialised by a constant, so using it never allocates and works until the thread ends.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        add(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        add(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        add(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

/// The bytes that this thread has allocated, less those that it has freed.
#[inline]
pub(super) fn taken() -> isize {
    TAKEN.get()
}

/// Leaves what `work` allocates out of the count.
pub(super) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let before = TAKEN.get();
    let result = work();
    TAKEN.set(before);
    result
}
