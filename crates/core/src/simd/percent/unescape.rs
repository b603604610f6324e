use crate::simd::lanes::*;
use crate::simd::pack::{store_selected, store_selected_units};
use crate::simd::{AsciiSet, Progress};
use fearless_simd::{mask8x64, prelude::*, u8x64};
use std::hint::select_unpredictable;

/// How escapes are decoded.
#[derive(Debug, Clone, Copy)]
pub struct UnescapeRules {
    /// The characters whose escapes are not decoded.
    pub keep_escaped: AsciiSet,
    /// Decode `+` as a space.
    pub plus_as_space: bool,
    /// Stop at a `%` that starts no escape, instead of copying it.
    pub strict: bool,
}

/// Turns escapes into bytes. In text, it stops at the first unit that is not ASCII.
pub fn unescape<U: Unit>(rules: &UnescapeRules, src: &[U], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let dst: &mut [u8; BLOCK] = block_dst;
        let block = U::load(simd, rest);
        let stops = if U::IS_BYTE { 0 } else { non_ascii(block) };
        match Escapes::find(rules, block) {
            Err(decoded) => {
                decoded.store_array(dst);
                Progress::copied(lanes_before(stops, rest.len()))
            }
            Ok(escapes) => {
                let (read, starts) = escapes.select_before(stops, rest);
                Progress { read, written: store_selected(escapes.bytes, starts, dst) }
            }
        }
    })
}

/// Turns escapes of ASCII into units, copies all other text, and stops at any other escape.
pub fn unescape_ascii(rules: &UnescapeRules, src: &[u16], dst: &mut [u16]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let dst: &mut [u16; BLOCK] = block_dst;
        let (low, high) = load_unit_bytes(simd, rest);
        let is_narrow = high.simd_eq(0);
        match Escapes::find(rules, is_narrow.select(low, u8x64::splat(simd, 0xFF))) {
            Err(decoded) => {
                store_units(is_narrow.select(decoded, low), high, dst);
                Progress::copied(rest.len().min(BLOCK))
            }
            Ok(escapes) => {
                let (read, starts) =
                    escapes.select_before(escapes.lanes & non_ascii(escapes.bytes), rest);
                let low = is_narrow.select(escapes.bytes, low);
                Progress { read, written: store_selected_units(low, high, starts, dst) }
            }
        }
    })
}

struct Escapes<S: Simd> {
    /// The block, with each escape's value in place of its `%`.
    bytes: u8x64<S>,
    lanes: u64,
    /// Each `%` that starts no escape, if that is an error.
    rejected: u64,
}

impl<S: Simd> Escapes<S> {
    /// The error is the decoded block, if it has no `%`.
    #[inline(always)]
    fn find(rules: &UnescapeRules, mut block: u8x64<S>) -> Result<Self, u8x64<S>> {
        let simd = block.simd;
        if rules.plus_as_space {
            block = block.simd_eq(b'+').select(u8x64::splat(simd, b' '), block);
        }
        let percents = block.simd_eq(b'%').to_bitmask();
        if percents == 0 {
            return Err(block);
        }
        let is_letter = ((block | 0x20) - b'a').simd_lt(6);
        let digits = (is_letter | (block - b'0').simd_lt(10)).to_bitmask();
        let nibbles = is_letter.select(block + 9, block) & 15;
        let values = nibbles.shift_elements_left::<1>(0) << 4 | nibbles.shift_elements_left::<2>(0);
        let mut lanes = percents & digits >> 1 & digits >> 2;
        let rejected = if rules.strict { percents & !lanes } else { 0 };
        if rules.keep_escaped != AsciiSet::EMPTY {
            lanes &= !rules.keep_escaped.lanes(values).to_bitmask();
        }
        Ok(Self {
            bytes: mask8x64::from_bitmask(simd, lanes).select(values, block),
            lanes,
            rejected,
        })
    }

    /// How much of `src` to read, up to the first of `stops`, and which of those lanes to keep.
    #[inline(always)]
    fn select_before<U: Unit>(&self, stops: u64, src: &[U]) -> (usize, u64) {
        // The digits of a `%` in the last two lanes are in the next block. Scalar loads find it, so that
        // the next block does not have to wait for this one's vectors.
        let len = src.len().min(BLOCK);
        let is_percent = |back: usize| src[len.saturating_sub(back)].into() == u16::from(b'%');
        let cut = select_unpredictable(is_percent(1), 1, 2 * usize::from(is_percent(2)));
        let complete_len = len - cut;
        let read = lanes_before((stops | self.rejected) & first_lanes(complete_len), complete_len);
        (read, !(self.lanes << 1 | self.lanes << 2) & first_lanes(read))
    }
}
