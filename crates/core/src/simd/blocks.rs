//! Finds the 32-byte blocks of an input that contain certain bytes.

use super::lanes::{BLOCK, first_lanes, load_bytes, lookup_16, non_ascii};
use fearless_simd::prelude::*;

/// The size in bytes of the blocks in which detection samples an input.
pub const BLOCK_SIZE: usize = BLOCK / 2;
/// How many bytes one mask describes, with a bit for each block.
pub const BYTES_PER_MASK: usize = BLOCK_SIZE * u64::BITS as usize;

/// A set of bytes, laid out for shuffles: `b` is bit `b >> 4 & 7` of entry `b & 15` of its half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByteSet([[u8; 16]; 2]);

impl ByteSet {
    pub const EMPTY: Self = Self([[0; 16]; 2]);
    pub const NON_ASCII: Self = Self([[0; 16], [0xFF; 16]]);

    /// Returns the set with `byte` added.
    pub const fn with(mut self, byte: u8) -> Self {
        self.0[byte as usize >> 7][byte as usize & 15] |= 1 << (byte >> 4 & 7);
        self
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 7)][usize::from(byte & 15)] >> (byte >> 4 & 7) & 1 != 0
    }
}

/// Reduces a bit for each of 64 bytes to a bit for each of their two blocks.
#[inline(always)]
fn to_block_bits(byte_bits: u64) -> u64 {
    u64::from(byte_bits as u32 != 0) | u64::from(byte_bits >> BLOCK_SIZE != 0) << 1
}

fn find_blocks_scalar(src: &[u8], predicate: impl Fn(u8) -> bool) -> u64 {
    let blocks = src.chunks(BLOCK_SIZE).rev();
    blocks.fold(0, |mask, block| mask << 1 | u64::from(block.iter().any(|&byte| predicate(byte))))
}

/// Returns a bit for each block of the first [`BYTES_PER_MASK`] bytes of `src` that contains a
/// byte of `set`.
pub fn find_blocks_with(set: &ByteSet, src: &[u8]) -> u64 {
    const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    let src = &src[..src.len().min(BYTES_PER_MASK)];
    vectorize!(src.len(), simd => {
        let mut mask = 0;
        for (index, bytes) in src.chunks(BLOCK).enumerate() {
            let vector = load_bytes(simd, bytes);
            let [low, high] = [lookup_16(&set.0[0], vector & 15), lookup_16(&set.0[1], vector & 15)];
            let rows = vector.simd_lt(0x80).select(low, high) & lookup_16(&ROW_BITS, vector >> 4);
            let found = rows.simd_ne(0).to_bitmask() & first_lanes(bytes.len());
            mask |= to_block_bits(found) << (2 * index);
        }
        mask
    }, find_blocks_scalar(src, |byte| set.contains(byte)))
}

/// As [`find_blocks_with`], for two sets in one pass: non-ASCII bytes and ESC, and NUL.
pub fn find_non_ascii_and_nul_blocks(src: &[u8]) -> [u64; 2] {
    const ESCAPE: u8 = 0x1B;
    let src = &src[..src.len().min(BYTES_PER_MASK)];
    vectorize!(src.len(), simd => {
        let mut masks = [0; 2];
        for (index, bytes) in src.chunks(BLOCK).enumerate() {
            let (vector, valid) = (load_bytes(simd, bytes), first_lanes(bytes.len()));
            let found = (non_ascii(vector) | vector.simd_eq(ESCAPE).to_bitmask()) & valid;
            masks[0] |= to_block_bits(found) << (2 * index);
            let nuls = vector.simd_eq(0).to_bitmask() & valid;
            if nuls != 0 {
                std::hint::cold_path();
                masks[1] |= to_block_bits(nuls) << (2 * index);
            }
        }
        masks
    }, [
        find_blocks_scalar(src, |byte| !byte.is_ascii() || byte == ESCAPE),
        find_blocks_scalar(src, |byte| byte == 0),
    ])
}

/// Runs `body`, which must be inlined, compiled for the active instruction set. Its loops over
/// arrays of costs then use the widest vectors.
#[inline(always)]
pub fn run_vectorized<T>(body: impl FnOnce() -> T) -> T {
    vectorize!(BYTES_PER_MASK, simd => body(), body())
}
