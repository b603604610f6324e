//! Places large buffers on Linux. The largest are freed after each call, and go on huge pages,
//! because faulting them in again 4 KB at a time would cost more than the conversion.

#![allow(unsafe_code)]

use bianma_engine::Buffers;
use libc::{MADV_HUGEPAGE, MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE};
use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

/// Linux aligns a mapping for huge pages only if its length is a multiple of this.
const HUGE_PAGE: usize = 2 << 20;

/// A mapped buffer and a large V8 string both start just past a page boundary. glibc copies between
/// them with `rep movsb`, which is several times slower on AMD's Zen 3 at such close page offsets.
/// So a buffer that glibc may map starts this far into its allocation.
const PAGE_OFFSET: usize = 2048;
const MIN_OFFSET_SIZE: usize = 64 << 10;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[derive(Clone, Copy)]
enum Placement {
    /// A block from `System`, with the requested layout.
    Direct,
    /// `PAGE_OFFSET` bytes into a block from `System`, with this layout.
    Offset(Layout),
    /// `PAGE_OFFSET` bytes into a mapping of this length. Advice for a part of one of malloc's
    /// mappings would split it, and then it could only grow by a copy.
    Mapped(usize),
}

fn get_placement(size: usize, align: usize) -> Placement {
    if size < MIN_OFFSET_SIZE || align > PAGE_OFFSET {
        Placement::Direct
    } else if size > Buffers::MAX_RETAINED_BYTES {
        Placement::Mapped((size + PAGE_OFFSET).next_multiple_of(HUGE_PAGE))
    } else {
        Layout::from_size_align(size + PAGE_OFFSET, align)
            .map_or(Placement::Direct, Placement::Offset)
    }
}

/// Returns the buffer within `block`, or null if allocating `block` failed.
fn add_offset(block: *mut u8) -> *mut u8 {
    if block.is_null() || block == MAP_FAILED.cast() {
        null_mut()
    } else {
        block.wrapping_add(PAGE_OFFSET)
    }
}

// SAFETY: an allocation's layout alone determines its placement, and `PAGE_OFFSET` preserves every
// alignment that it is used for.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the requirements of `System`, and the advice is for the new mapping.
        unsafe {
            match get_placement(layout.size(), layout.align()) {
                Placement::Direct => System.alloc(layout),
                Placement::Offset(padded) => add_offset(System.alloc(padded)),
                Placement::Mapped(len) => {
                    let (access, kind) = (PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
                    let mapping = libc::mmap(null_mut(), len, access, kind, -1, 0);
                    if mapping != MAP_FAILED {
                        libc::madvise(mapping, len, MADV_HUGEPAGE);
                    }
                    add_offset(mapping.cast())
                }
            }
        }
    }

    unsafe fn realloc(&self, start: *mut u8, old: Layout, size: usize) -> *mut u8 {
        let block = start.wrapping_sub(PAGE_OFFSET);
        // SAFETY: `start` came from `alloc` with `old`, and the caller guarantees that `size` makes a
        // valid layout.
        unsafe {
            match (get_placement(old.size(), old.align()), get_placement(size, old.align())) {
                (Placement::Direct, Placement::Direct) => System.realloc(start, old, size),
                (Placement::Offset(old_padded), Placement::Offset(padded)) => {
                    add_offset(System.realloc(block, old_padded, padded.size()))
                }
                (Placement::Mapped(old_len), Placement::Mapped(len)) => add_offset(
                    libc::mremap(block.cast(), old_len, len, libc::MREMAP_MAYMOVE).cast(),
                ),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, old.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(start, size.min(old.size()));
                        self.dealloc(start, old);
                    }
                    moved
                }
            }
        }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        let block = start.wrapping_sub(PAGE_OFFSET);
        // SAFETY: `start` came from `alloc` with `layout`.
        unsafe {
            match get_placement(layout.size(), layout.align()) {
                Placement::Direct => System.dealloc(start, layout),
                Placement::Offset(padded) => System.dealloc(block, padded),
                Placement::Mapped(len) => _ = libc::munmap(block.cast(), len),
            }
        }
    }
}

/// Asks for huge pages under a `Buffer` that is about to be filled.
///
/// # Safety
///
/// `start` must point to `len` allocated bytes.
pub unsafe fn advise_huge_pages(start: *mut u8, len: usize) {
    // From this size glibc always maps new memory. Below it, it reuses its heap, which is not
    // ours to advise.
    if len >= 32 << 20 {
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let advised_len = (len - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is inside the allocation, and this advice changes no contents.
        unsafe { libc::madvise(start.add(skipped).cast(), advised_len, MADV_HUGEPAGE) };
    }
}
