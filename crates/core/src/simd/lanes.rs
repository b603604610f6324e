//! Loads, stores and lookups of 64-byte blocks. Every choice between instruction sets is in this
//! file or in pack.rs.

#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::_mm512_maskz_loadu_epi8;
use fearless_simd::{prelude::*, u8x16, u8x64, u16x32, u64x2};

/// The number of bytes in a block.
pub const BLOCK: usize = 64;

/// Whether the level is AVX-512. This is a constant in each compiled kernel.
#[inline(always)]
pub fn is_avx512<S: Simd>(_simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return matches!(_simd.level(), fearless_simd::Level::Avx512(_));
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// A mask of the first `count` lanes, or of all 64.
#[inline(always)]
pub fn first_lanes(count: usize) -> u64 {
    if count >= BLOCK { u64::MAX } else { (1 << count) - 1 }
}

/// How many of `len` lanes come before the first of `stops`. This is a branch on purpose: if it
/// were arithmetic, the next block's load would have to wait for it.
#[inline(always)]
pub fn lanes_before(stops: u64, len: usize) -> usize {
    if stops == 0 {
        return len.min(BLOCK);
    }
    // Keeps the compiler from turning the branch back into arithmetic.
    std::hint::black_box(());
    len.min(stops.trailing_zeros() as usize)
}

/// The first 64 bytes of `src`, padded with zeros.
#[inline(always)]
pub fn load_bytes<S: Simd>(simd: S, src: &[u8]) -> u8x64<S> {
    if let Some(block) = src.first_chunk() {
        return u8x64::load_array_ref(simd, block);
    }
    #[cfg(target_arch = "x86_64")]
    if is_avx512(simd) {
        // SAFETY: the token proves AVX-512, and the mask limits the load to `src`.
        return unsafe { _mm512_maskz_loadu_epi8(first_lanes(src.len()), src.as_ptr().cast()) }
            .simd_into(simd);
    }
    // A padded copy would stall the load that reads it back.
    let zeros = u8x16::splat(simd, 0);
    let Some(last_start) = src.len().checked_sub(16) else {
        return load_under_16(simd, src).combine(zeros).combine(zeros.combine(zeros));
    };
    let first = u8x16::from_slice(simd, &src[..16]);
    let second = load_16_at(simd, src, 16, last_start);
    let (third, fourth) =
        (load_16_at(simd, src, 32, last_start), load_16_at(simd, src, 48, last_start));
    first.combine(second).combine(third.combine(fourth))
}

/// Where sixteen bytes would pass the end, loads the last sixteen and shifts them down.
#[inline(always)]
fn load_16_at<S: Simd>(simd: S, src: &[u8], start: usize, last_start: usize) -> u8x16<S> {
    let from = start.min(last_start);
    let shifted = u8x16::from_fn(simd, |lane| lane as u8) + (start - from) as u8;
    u8x16::from_slice(simd, &src[from..from + 16]).swizzle_dyn_precise(shifted)
}

/// Two loads that overlap, each at least half as long as `src`.
#[inline(always)]
fn load_under_16<S: Simd>(simd: S, src: &[u8]) -> u8x16<S> {
    #[inline(always)]
    fn ends<const LEN: usize>(src: &[u8]) -> Option<u128> {
        let number = |bytes: &[u8; LEN]| {
            let mut padded = [0; 16];
            padded[..LEN].copy_from_slice(bytes);
            u128::from_le_bytes(padded)
        };
        Some(number(src.first_chunk()?) | number(src.last_chunk()?) << (8 * (src.len() - LEN)))
    }
    let bytes = ends::<8>(src).or_else(|| ends::<4>(src)).or_else(|| ends::<2>(src));
    let bytes = bytes.or_else(|| ends::<1>(src)).unwrap_or(0);
    u64x2::load_array(simd, [bytes as u64, (bytes >> 64) as u64]).to_bytes()
}

/// The first 32 units of `src`, padded with zeros.
#[inline(always)]
pub fn load_units<S: Simd>(simd: S, src: &[u16]) -> u16x32<S> {
    load_bytes(simd, Unit::as_bytes(src)).bitcast()
}

#[inline(always)]
fn load_64_units<S: Simd>(simd: S, src: &[u16]) -> (u16x32<S>, u16x32<S>) {
    let second = match src.get(32..) {
        Some(rest @ [_, ..]) => load_units(simd, rest),
        _ => u16x32::splat(simd, 0),
    };
    (load_units(simd, src), second)
}

/// An element of input in which only ASCII is significant: a byte, or a UTF-16 code unit.
pub trait Unit: Copy + Into<u16> {
    /// Whether the element is a byte.
    const IS_BYTE: bool;

    /// Returns `src` if its elements are code units.
    fn as_text(src: &[Self]) -> Option<&[u16]>;

    /// Returns the memory of `src`.
    #[inline(always)]
    fn as_bytes(src: &[Self]) -> &[u8] {
        // SAFETY: both implementors are integers, so these are the same bytes, all initialized.
        unsafe { std::slice::from_raw_parts(src.as_ptr().cast(), size_of_val(src)) }
    }

    /// The first 64 elements as bytes, padded with zeros. A unit that is not ASCII becomes
    /// some byte that is not.
    fn load<S: Simd>(simd: S, src: &[Self]) -> u8x64<S>;
}

impl Unit for u8 {
    const IS_BYTE: bool = true;

    fn as_text(_: &[u8]) -> Option<&[u16]> {
        None
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, src: &[u8]) -> u8x64<S> {
        load_bytes(simd, src)
    }
}

impl Unit for u16 {
    const IS_BYTE: bool = false;

    fn as_text(src: &[u16]) -> Option<&[u16]> {
        Some(src)
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, src: &[u16]) -> u8x64<S> {
        let (first, second) = load_64_units(simd, src);
        first.saturating_narrow(second)
    }
}

/// The lanes at or above 0x80.
#[inline(always)]
pub fn non_ascii<S: Simd>(block: u8x64<S>) -> u64 {
    block.bitcast::<fearless_simd::i8x64<S>>().simd_lt(0).to_bitmask()
}

/// Stores each byte of `block` as a code unit.
#[inline(always)]
pub fn store_widened<S: Simd>(block: u8x64<S>, dst: &mut [u16]) {
    let (low, high) = block.widen();
    low.store_slice(&mut dst[..32]);
    high.store_slice(&mut dst[32..BLOCK]);
}

/// Stores 64 units from their low and high bytes.
#[inline(always)]
pub fn store_units<S: Simd>(low: u8x64<S>, high: u8x64<S>, dst: &mut [u16]) {
    let (first, second) = low.interleave(high);
    first.bitcast::<u16x32<S>>().store_slice(&mut dst[..32]);
    second.bitcast::<u16x32<S>>().store_slice(&mut dst[32..BLOCK]);
}

/// The low bytes and the high bytes of the first 64 units of `src`, padded with zeros.
#[inline(always)]
pub fn load_unit_bytes<S: Simd>(simd: S, src: &[u16]) -> (u8x64<S>, u8x64<S>) {
    let (first, second) = load_64_units(simd, src);
    (first.narrow(second), (first >> 8).narrow(second >> 8))
}

/// Looks up each lane, which must be below 16.
#[inline(always)]
pub fn lookup_16<S: Simd>(table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(indices.simd, table))
        .swizzle_dyn_within_blocks(indices)
}

/// Looks up the low seven bits of each lane.
#[inline(always)]
pub fn lookup_128<S: Simd>(table: &[u8; 128], indices: u8x64<S>) -> u8x64<S> {
    let simd = indices.simd;
    if is_avx512(simd) {
        let first = u8x64::from_slice(simd, &table[..64]);
        return first.concat_swizzle_dyn(u8x64::from_slice(simd, &table[64..]), indices & 0x7F);
    }
    if cfg!(target_feature = "simd128") {
        // Here an index past the table yields zero. One vector at a time fits in the registers.
        let mut found = *(indices & 0x7F);
        for lanes in found.as_chunks_mut().0 {
            let mut indices = u8x16::load_array_ref(simd, lanes);
            let mut sum = u8x16::splat(simd, 0);
            for entries in table.as_chunks().0 {
                sum |= u8x16::load_array_ref(simd, entries).swizzle_dyn_precise(indices);
                indices -= 16;
            }
            sum.store_array(lanes);
        }
        return u8x64::load_array(simd, found);
    }
    let (column, row) = (indices & 0x0F, indices & 0x70);
    let mut found = u8x64::splat(simd, 0);
    for (number, entries) in (0u8..).zip(table.as_chunks().0) {
        found = row.simd_eq(number << 4).select(lookup_16(entries, column), found);
    }
    found
}

/// Looks up each index, modulo the table's length, with a scalar load for each.
#[inline(always)]
pub fn gather<S: Simd, V: SimdBase<S, Element = u16>, const LEN: usize>(
    simd: S,
    table: &[u16; LEN],
    indices: &[u16],
) -> V {
    V::from_fn(
        simd,
        #[inline(always)]
        |lane| table[usize::from(indices[lane]) % LEN],
    )
}
