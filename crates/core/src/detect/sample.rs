//! Selects the blocks to score: those with a discriminating byte, which encodings decode
//! differently. They are spread over the whole input, so no one part decides for the rest.

use super::byte_source::{ByteSource, MAX_READ_LEN};
use super::model::is_control;
use crate::simd::blocks::{
    BLOCK_SIZE, BYTES_PER_MASK, ByteSet, find_blocks_with, find_non_ascii_and_nul_blocks,
};
use std::ops::ControlFlow;

/// Controls are discriminating only in this many bytes at the start, where they indicate UTF-16,
/// UTF-32 or binary data.
pub const CONTROL_PREFIX_LEN: usize = 1024;
/// A sample has at most this many blocks, and at least half as many if the input does.
const MAX_BLOCK_COUNT: usize = 64;

pub const ESCAPE: u8 = 0x1B;
pub const DISCRIMINATING: ByteSet = ByteSet::NON_ASCII.with(ESCAPE);
pub const DISCRIMINATING_OR_CONTROL: ByteSet = {
    let (mut set, mut byte) = (DISCRIMINATING, 0);
    while byte < b' ' {
        if is_control(byte) {
            set = set.with(byte);
        }
        byte += 1;
    }
    set
};

/// Calls `visit` with each [`BYTES_PER_MASK`] bytes of the first `len` bytes of `source`, and the
/// index of their first block, until it breaks.
#[inline(always)]
pub fn scan_chunks<T>(
    source: &mut dyn ByteSource,
    len: usize,
    mut visit: impl FnMut(usize, &[u8]) -> ControlFlow<T>,
) -> Option<T> {
    for start in (0..len).step_by(MAX_READ_LEN) {
        let window = source.read(start..len.min(start + MAX_READ_LEN));
        for (offset, chunk) in (start..).step_by(BYTES_PER_MASK).zip(window.chunks(BYTES_PER_MASK))
        {
            if let ControlFlow::Break(result) = visit(offset / BLOCK_SIZE, chunk) {
                return Some(result);
            }
        }
    }
    None
}

/// Returns the masks of the discriminating blocks of `chunk`, and of those with a NUL.
#[inline(always)]
fn classify_blocks(first_block: usize, chunk: &[u8]) -> [u64; 2] {
    let [mut discriminating, with_nul] = find_non_ascii_and_nul_blocks(chunk);
    if first_block == 0 {
        let prefix = &chunk[..chunk.len().min(CONTROL_PREFIX_LEN)];
        if discriminating.trailing_ones() < prefix.len().div_ceil(BLOCK_SIZE) as u32 {
            discriminating |= find_blocks_with(&DISCRIMINATING_OR_CONTROL, prefix);
        }
    }
    [discriminating, with_nul]
}

/// Returns the index of the set bit of `mask` that has `rank` set bits below it.
fn select_bit(mask: u64, rank: usize) -> usize {
    (0..rank).fold(mask, |rest, _| rest & (rest - 1)).trailing_zeros() as usize
}

/// Returns the end offset of the `count`th block that has a discriminating byte (non-ASCII, ESC, or
/// a control in the first KiB), if `source` has that many. `count` is at least 1.
pub fn find_discriminating_block_end(
    source: &mut dyn ByteSource,
    mut count: usize,
) -> Option<usize> {
    let len = source.size();
    scan_chunks(source, len, |first_block, chunk| {
        let [mask, _] = classify_blocks(first_block, chunk);
        if mask.count_ones() as usize >= count {
            return ControlFlow::Break(
                (first_block + select_bit(mask, count - 1) + 1) * BLOCK_SIZE,
            );
        }
        count -= mask.count_ones() as usize;
        ControlFlow::Continue(())
    })
}

/// Returns the indices of the first `count` and the last `count` discriminating blocks, in order.
pub fn find_outermost_blocks(source: &mut dyn ByteSource, len: usize, count: usize) -> Vec<u32> {
    let mut blocks = Vec::new();
    scan_chunks::<()>(source, len, |first_block, chunk| {
        let [mut mask, _] = classify_blocks(first_block, chunk);
        while mask != 0 {
            blocks.push(first_block as u32 + mask.trailing_zeros());
            mask &= mask - 1;
        }
        if blocks.len() > 2 * count {
            blocks.drain(count..blocks.len() - count);
        }
        ControlFlow::Continue(())
    });
    blocks
}

/// Block indices at even steps. Any prefix of the iteration is spread over the input.
pub struct Sample {
    blocks: [u32; MAX_BLOCK_COUNT],
    len: usize,
    next_slot: usize,
    /// How many blocks of the whole input contain a NUL.
    pub nul_block_count: usize,
}

impl Sample {
    const EMPTY: Self =
        Self { blocks: [0; MAX_BLOCK_COUNT], len: 0, next_slot: 0, nul_block_count: 0 };

    /// Samples the discriminating blocks of the first `len` bytes of `source`.
    pub fn new(source: &mut dyn ByteSource, len: usize) -> Self {
        Self::collect(source, len, classify_blocks)
    }

    /// Samples the blocks that contain one of `bytes`. NULs are not counted.
    pub fn with_bytes(source: &mut dyn ByteSource, len: usize, bytes: &ByteSet) -> Self {
        Self::collect(source, len, |_, chunk| [find_blocks_with(bytes, chunk), 0])
    }

    #[inline(always)]
    fn collect(
        source: &mut dyn ByteSource,
        len: usize,
        classify: impl Fn(usize, &[u8]) -> [u64; 2],
    ) -> Self {
        let mut sample = Self::EMPTY;
        let (mut step, mut skip_count) = (1, 0);
        scan_chunks::<()>(source, len, |first_block, chunk| {
            let [mut mask, nul_mask] = classify(first_block, chunk);
            sample.nul_block_count += nul_mask.count_ones() as usize;
            while skip_count < mask.count_ones() as usize {
                if sample.len == MAX_BLOCK_COUNT {
                    sample.len /= 2;
                    (0..sample.len)
                        .for_each(|index| sample.blocks[index] = sample.blocks[2 * index]);
                    step *= 2;
                }
                let bit = select_bit(mask, skip_count);
                sample.blocks[sample.len] = (first_block + bit) as u32;
                sample.len += 1;
                mask &= !1 << bit;
                skip_count = step - 1;
            }
            skip_count -= mask.count_ones() as usize;
            ControlFlow::Continue(())
        });
        sample
    }

    /// Makes an empty sample yield the first block.
    pub fn add_first_block(&mut self) {
        self.len = 1;
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl Iterator for Sample {
    type Item = u32;

    /// Counts in bit-reversed order, so that each block halves a gap between the earlier ones.
    fn next(&mut self) -> Option<u32> {
        let slot_count = self.len.next_power_of_two();
        while self.next_slot < slot_count {
            let slot = ((self.next_slot as u8).reverse_bits() as usize * slot_count) >> 8;
            self.next_slot += 1;
            let index = slot * self.len / slot_count;
            if index != (slot + 1) * self.len / slot_count {
                return Some(self.blocks[index]);
            }
        }
        None
    }
}
