//! Kernels that copy characters between bytes and units unchanged. The stateful charsets use those
//! with a `set` between their shifts.

use super::lanes::{BLOCK, Unit, lanes_before, load_bytes, load_unit_bytes, store_widened};
use super::{AsciiSet, Progress};
use fearless_simd::{prelude::*, u8x64};

/// Copies the leading bytes that are in `set` to units.
pub fn widen(set: &AsciiSet, src: &[u8], dst: &mut [u16]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let block_dst: &mut [u16; BLOCK] = block_dst;
        let block = load_bytes(simd, rest);
        store_widened(block, block_dst);
        leading_members(set, block, rest.len())
    })
}

/// Copies the leading units that are in `set` to bytes.
pub fn narrow(set: &AsciiSet, src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let block = u16::load(simd, rest);
        block.store_array(block_dst);
        leading_members(set, block, rest.len())
    })
}

/// Copies the leading units below U+0100 to bytes.
pub fn narrow_latin1(src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let (low, high) = load_unit_bytes(simd, rest);
        low.store_array(block_dst);
        Progress::copied(lanes_before(!high.simd_eq(0).to_bitmask(), rest.len()))
    })
}

#[inline(always)]
fn leading_members<S: Simd>(set: &AsciiSet, block: u8x64<S>, len: usize) -> Progress {
    Progress::copied(lanes_before(!set.lanes(block).to_bitmask(), len))
}
