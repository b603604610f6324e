//! Kernels between UTF-16 and the other Unicode forms. Each stops at anything ill-formed. UTF-8
//! is decoded by computing a code unit in every lane, and keeping the lanes where a character starts.

use super::Progress;
use super::lanes::*;
use super::pack::{PAIRS, QUADS, Slots, store_selected_units, store_triples};
use fearless_simd::{mask16x32, prelude::*, u8x64, u16x32, u32x16};

/// A byte that UTF-8 never uses, and so marks a lane to omit.
pub(super) const FILLER: u8 = 0xFF;

/// The capacity for 32 units as UTF-8, plus a block for the last store.
pub(super) const UTF8_CAPACITY: usize = 96 + BLOCK;

/// Without `ASTRAL`, it stops at a four-byte sequence.
pub fn decode_utf8<const ASTRAL: bool>(src: &[u8], dst: &mut [u16]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| decode_utf8_block::<_, ASTRAL>(
        simd, rest, block_dst
    ))
}

/// Without `ASTRAL`, each surrogate gets three bytes of its own, as in CESU-8.
pub fn encode_utf8<const ASTRAL: bool>(src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        store_if_ascii(simd, rest, block_dst).unwrap_or_else(
            #[inline(always)]
            || encode_utf8_block::<_, ASTRAL>(simd, rest, block_dst),
        )
    })
}

#[inline(always)]
fn store_if_ascii<S: Simd>(simd: S, src: &[u16], dst: &mut [u8]) -> Option<Progress> {
    let block = u16::load(simd, src);
    if non_ascii(block) != 0 {
        return None;
    }
    block.store_slice(&mut dst[..BLOCK]);
    Some(Progress::copied(src.len().min(BLOCK)))
}

/// Stores the UTF-8 of 32 units if each takes three bytes. They must not be surrogates.
#[inline(always)]
pub(super) fn store_if_three_byte<S: Simd>(units: u16x32<S>, dst: &mut [u8]) -> Option<usize> {
    if (units & 0xF800).simd_eq(0).any_true() {
        return None;
    }
    let front = units >> 12 | units << 2 & 0x3F00 | 0x80E0;
    let (first_half, second_half) = front.interleave(units & 0x3F | 0x80);
    store_triples(first_half.to_bytes(), dst);
    store_triples(second_half.to_bytes(), &mut dst[48..]);
    Some(96)
}

#[inline(always)]
fn decode_utf8_block<S: Simd, const ASTRAL: bool>(
    simd: S,
    src: &[u8],
    dst: &mut [u16; BLOCK],
) -> Progress {
    let first = load_bytes(simd, src);
    let high = non_ascii(first);
    if high == 0 {
        store_widened(first, dst);
        return Progress::copied(src.len().min(BLOCK));
    }
    let (is_lead, is_long) = (first.simd_ge(0xC0), first.simd_ge(0xE0));
    let (leads, long, astral) =
        (is_lead.to_bitmask(), is_long.to_bitmask(), first.simd_ge(0xF0).to_bitmask());
    // A character that runs past the block is left for the next one. Scalar loads find it, so that the
    // next block does not have to wait for this one's vectors.
    let read = match src.get(BLOCK - 3..BLOCK) {
        Some(&[third_last, second_last, last]) => {
            let cuts = [(3, third_last >= 0xF0), (2, second_last >= 0xE0), (1, last >= 0xC0)];
            BLOCK
                - cuts
                    .map(|(len, is_cut)| len * usize::from(is_cut))
                    .into_iter()
                    .fold(0, usize::max)
        }
        _ => src.len(),
    };
    let live = first_lanes(read);
    let trails = (leads & live) << 1 | (long & live) << 2 | (astral & live) << 3;

    // Every lane computes the unit that would start there.
    let second = first.shift_elements_left::<1>(0);
    let third = first.shift_elements_left::<2>(0);
    let low_bytes = is_lead
        .select(is_long.select(second, first) << 6 | is_long.select(third, second) & 0x3F, first);
    let high_bytes = is_lead.select(
        is_long.select(first << 4 | second >> 2 & 0x0F, first >> 2 & 0x07),
        u8x64::splat(simd, 0),
    );
    let top_bits = high_bytes & 0xF8;
    let invalid_long = (top_bits.simd_eq(0) | top_bits.simd_eq(0xD8)).to_bitmask() & long & !astral;
    let invalid_short = (first & 0xFE).simd_eq(0xC0).to_bitmask();
    let rejected = if ASTRAL { 0 } else { astral };
    if trails != high & !leads & live || (invalid_long | invalid_short | rejected) & live != 0 {
        return Progress::NONE;
    }

    let mut astral = astral & live;
    let starts = !trails & live | astral << 1;
    let written = store_selected_units(low_bytes, high_bytes, starts, dst);
    while astral != 0 {
        let lane = astral.trailing_zeros() as usize;
        let code_point = src[lane + 1..lane + 4]
            .iter()
            .fold(u32::from(src[lane] & 0x0F), |bits, byte| bits << 6 | u32::from(byte & 0x3F));
        let Some(character @ '\u{10000}'..) = char::from_u32(code_point) else {
            return Progress::NONE;
        };
        character.encode_utf16(&mut dst[(starts & first_lanes(lane)).count_ones() as usize..]);
        astral &= astral - 1;
    }
    Progress { read, written }
}

/// Encodes up to 32 units.
#[inline(always)]
pub(super) fn encode_utf8_block<S: Simd, const ASTRAL: bool>(
    simd: S,
    src: &[u16],
    dst: &mut [u8; UTF8_CAPACITY],
) -> Progress {
    let units = load_units(simd, src);
    let read = src.len().min(32);
    let (is_ascii, is_short) = (units.simd_lt(0x80), units.simd_lt(0x800));
    let no_byte = u16::from(FILLER) << 8;
    let last_byte = units & 0x3F | 0x80;
    // `front` holds each unit's first two bytes, and `back` its third.
    let short = is_ascii.select(units | no_byte, units >> 6 | 0xC0 | last_byte << 8);
    if is_short.all_true() {
        // Each zero that pads the block made one byte.
        return Progress {
            read,
            written: store_without_filler(&PAIRS, short.to_bytes(), dst) - (32 - read),
        };
    }
    let mut front = is_short.select(short, units >> 12 | units << 2 & 0x3F00 | 0x80E0);
    let mut back = is_short.select(u16x32::splat(simd, u16::MAX), last_byte | no_byte);

    let mut postponed = 0;
    if ASTRAL && (units & 0xF800).simd_eq(0xD800).any_true() {
        // Only a pair that the block's end splits can be left for later.
        let paired = well_formed_len(units);
        if paired < 31 || paired == 31 && units[31] >= 0xDC00 {
            return Progress::NONE;
        }
        postponed = 32 - paired;
        // The high surrogate makes three of the four bytes, and the low one the last.
        let (is_high, is_low) =
            ((units & 0xFC00).simd_eq(0xD800), (units & 0xFC00).simd_eq(0xDC00));
        let upper = units - 0xD7C0;
        let third = (upper & 3) << 4 | units.shift_elements_left::<1>(0) >> 6 & 0x0F | 0x80;
        front = is_high.select(upper >> 8 | upper << 6 & 0x3F00 | 0x80F0, front);
        front = is_low.select(last_byte | no_byte, front);
        back = is_high.select(third | no_byte, is_low.select(u16x32::splat(simd, u16::MAX), back));
    }
    let (first_half, second_half) = front.interleave(back);
    let mut written = store_without_filler(&QUADS, first_half.to_bytes(), dst);
    written += store_without_filler(&QUADS, second_half.to_bytes(), &mut dst[written..]);
    Progress { read: read - postponed, written: written - (32 - read) - 3 * postponed }
}

#[inline(always)]
pub(super) fn store_without_filler<S: Simd>(
    slots: &Slots,
    block: u8x64<S>,
    dst: &mut [u8],
) -> usize {
    slots.store(block, !block.simd_eq(FILLER).to_bitmask(), dst)
}

/// How many of the 32 units come before one that is not known to be paired.
#[inline(always)]
fn well_formed_len<S: Simd>(units: u16x32<S>) -> usize {
    lanes_before(unpaired_lanes(units), 32)
}

#[inline(always)]
fn unpaired_lanes<S: Simd>(units: u16x32<S>) -> u64 {
    if !(units & 0xF800).simd_eq(0xD800).any_true() {
        return 0;
    }
    let kinds = units & 0xFC00;
    let (highs, lows) = (kinds.simd_eq(0xD800).to_bitmask(), kinds.simd_eq(0xDC00).to_bitmask());
    highs & !(lows >> 1) | lows & !(highs << 1)
}

#[inline(always)]
fn swap_if<S: Simd, V: SimdInt<S>>(big_endian: bool, lanes: V) -> V {
    if big_endian { lanes.swap_bytes() } else { lanes }
}

/// Writes U+FFFD for each lone surrogate and adds their count to `replaced`. Without `replaced`, it
/// stops at the first.
pub fn decode_utf16(
    big_endian: bool,
    mut replaced: Option<&mut usize>,
    src: &[u8],
    dst: &mut [u16],
) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let len = (rest.len() / 2).min(32);
        let units: u16x32<_> = swap_if(big_endian, load_bytes(simd, &rest[..2 * len]).bitcast());
        units.store_array(block_dst);
        let mut unpaired = unpaired_lanes(units) & first_lanes(len);
        if unpaired != 0
            && let Some(replaced) = &mut replaced
        {
            // The last unit may pair with one in the next block.
            let lone = unpaired & first_lanes(len - 1);
            mask16x32::from_bitmask(simd, lone)
                .select(u16x32::splat(simd, 0xFFFD), units)
                .store_array(block_dst);
            **replaced += lone.count_ones() as usize;
            unpaired ^= lone;
        }
        let written = lanes_before(unpaired, len);
        Progress { read: written * 2, written }
    })
}

/// Converts up to the first lone surrogate.
pub fn encode_utf16(big_endian: bool, src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let units = load_units(simd, rest);
        swap_if(big_endian, units).to_bytes().store_array(block_dst);
        let read = well_formed_len(units).min(rest.len());
        Progress { read, written: read * 2 }
    })
}

/// Converts the leading characters below U+10000.
pub fn decode_utf32(big_endian: bool, src: &[u8], dst: &mut [u16]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let points: u32x16<_> = swap_if(big_endian, load_bytes(simd, rest).bitcast());
        points.narrow(points).store_array(block_dst);
        let stops = points.simd_gt(0xFFFF) | (points & 0xF800).simd_eq(0xD800);
        let written = lanes_before(stops.to_bitmask(), rest.len() / 4).min(16);
        Progress { read: written * 4, written }
    })
}

/// Converts the leading characters below U+10000.
pub fn encode_utf32(big_endian: bool, src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let block_dst: &mut [u8; 2 * BLOCK] = block_dst;
        let units = load_units(simd, rest);
        let (first, second) = units.widen();
        swap_if(big_endian, first).to_bytes().store_slice(&mut block_dst[..BLOCK]);
        swap_if(big_endian, second).to_bytes().store_slice(&mut block_dst[BLOCK..]);
        let stops = (units & 0xF800).simd_eq(0xD800).to_bitmask();
        let read = lanes_before(stops, rest.len().min(32));
        Progress { read, written: read * 4 }
    })
}
