//! The kernel that decodes the double-byte charsets, to UTF-16 or directly to UTF-8.
//!
//! It alternates between copying ASCII and looking up the codes that follow. Markup has isolated
//! runs of pairs, whose bytes are already table indices. Where pairs and single bytes alternate, as
//! in Korean prose, a whole block is converted to indices, so that no branch depends on the mix.

use super::Progress;
use super::lanes::*;
use super::pack::store_selected_units;
use super::utf::store_if_three_byte;
use fearless_simd::{prelude::*, u8x64, u16x16, u16x32};

/// The number of codes: `lead << 8 | trail` for a pair, and the byte itself for a single byte.
pub const CODE_COUNT: usize = 0x10000;

/// The UTF-16 code unit of each code, or zero if the code is not exactly one unit.
pub type UnitTable = [u16; CODE_COUNT];

/// The UTF-8 of each code, as [`to_utf8_entry`] packs it, or zero if the code is not exactly one unit.
pub type Utf8Table = [u32; CODE_COUNT];

/// The bytes that start a character of two or more bytes, as two inclusive ranges.
pub type LeadBytes = [(u8, u8); 2];

/// The index of a two-byte code.
#[inline(always)]
pub fn pair_index(pair: [u8; 2]) -> usize {
    u16::from_be_bytes(pair).into()
}

/// Set in every entry of a [`Utf8Table`] that is not zero.
const IS_MAPPED: u32 = 1 << 24;
const LENGTH_SHIFT: u32 = 30;

/// Packs the UTF-8 of a character below U+10000 into the low three bytes, and its length above them.
pub fn to_utf8_entry(character: char) -> u32 {
    let mut bytes = [0; 4];
    let len = character.encode_utf8(&mut bytes).len() as u32;
    u32::from_le_bytes(bytes) | IS_MAPPED | len << LENGTH_SHIFT
}

const EVEN_LANES: u64 = 0x5555_5555_5555_5555;

/// The codes of one block, followed by at least 16 zeros.
type Codes = [u16; BLOCK + 16];

/// The output elements that one block may need: its ASCII, then 64 codes and a spare store.
const BLOCK_CAPACITY: usize = 5 * BLOCK;

/// A table from codes to an encoding form.
pub trait Mapping {
    /// The element of the output.
    type Output;

    /// Stores 64 bytes as if they were ASCII.
    fn store_ascii<S: Simd>(block: u8x64<S>, dst: &mut [Self::Output]);

    /// Converts the first `count` codes, and returns the length of the output, or `None` if one of
    /// them is not in the table.
    fn store_codes<S: Simd>(
        &self,
        simd: S,
        codes: &Codes,
        count: usize,
        dst: &mut [Self::Output],
    ) -> Option<usize>;

    /// Converts one code other than zero, and returns the length of the output.
    fn store_code(&self, code: usize, dst: &mut [Self::Output]) -> Option<usize>;
}

impl Mapping for UnitTable {
    type Output = u16;

    #[inline(always)]
    fn store_ascii<S: Simd>(block: u8x64<S>, dst: &mut [u16]) {
        store_widened(block, dst);
    }

    #[inline(always)]
    fn store_codes<S: Simd>(
        &self,
        simd: S,
        codes: &Codes,
        count: usize,
        dst: &mut [u16],
    ) -> Option<usize> {
        let dst = dst[..BLOCK].as_chunks_mut().0;
        for (codes, dst) in codes.as_chunks().0.iter().zip(dst).take(count.div_ceil(16)) {
            let units: u16x16<S> = gather(simd, self, codes);
            units.store_array(dst);
            if (units.simd_eq(0) & u16x16::load_array_ref(simd, codes).simd_ne(0)).any_true() {
                return None;
            }
        }
        Some(count)
    }

    #[inline(always)]
    fn store_code(&self, code: usize, dst: &mut [u16]) -> Option<usize> {
        *dst.first_mut()? = self[code];
        (self[code] != 0).then_some(1)
    }
}

/// The tables that convert to UTF-8.
pub struct Utf8Mapping<'a> {
    pub units: &'a UnitTable,
    pub entries: &'a Utf8Table,
}

impl Mapping for Utf8Mapping<'_> {
    type Output = u8;

    #[inline(always)]
    fn store_ascii<S: Simd>(block: u8x64<S>, dst: &mut [u8]) {
        block.store_slice(&mut dst[..BLOCK]);
    }

    #[inline(always)]
    fn store_codes<S: Simd>(
        &self,
        simd: S,
        codes: &Codes,
        count: usize,
        dst: &mut [u8],
    ) -> Option<usize> {
        // A block of pairs is usually all three-byte characters, which need no table of their own.
        if count == BLOCK / 2
            && let Some(len) = store_if_three_byte(gather(simd, self.units, codes), dst)
        {
            return Some(len);
        }
        let groups = &codes.as_chunks::<8>().0[..count.div_ceil(8)];
        let (mut written, mut common_bits) = (0, IS_MAPPED);
        for group in groups {
            // With speculative store bypass disabled, as on many VMs, a load waits for the address of
            // every earlier store. The barrier keeps all the loads of a group before its stores.
            let entries = group.map(|code| self.entries[usize::from(code)]);
            std::hint::black_box(());
            // Each length is at most 3, so the compiler needs no further bounds check.
            let dst = &mut dst[written..][..32];
            let mut len = 0;
            for entry in entries {
                dst[len..len + 4].copy_from_slice(&entry.to_le_bytes());
                len += (entry >> LENGTH_SHIFT) as usize;
                common_bits &= entry;
            }
            written += len;
        }
        // Each zero that pads the last group produced one byte.
        (common_bits != 0).then(|| written - (8 * groups.len() - count))
    }

    #[inline(always)]
    fn store_code(&self, code: usize, dst: &mut [u8]) -> Option<usize> {
        let entry = self.entries[code];
        *dst.first_chunk_mut()? = entry.to_le_bytes();
        (entry != 0).then_some((entry >> LENGTH_SHIFT) as usize)
    }
}

/// Converts characters of one or two bytes, and stops up to a block before any other sequence.
/// `table` must map each ASCII byte to itself, and no pair whose first byte is not in `leads`.
#[inline]
pub fn decode<M: Mapping>(
    leads: &LeadBytes,
    table: &M,
    src: &[u8],
    dst: &mut [M::Output],
) -> Progress {
    if src.len() <= BLOCK {
        return decode_leading_pairs(table, src, dst);
    }
    vectorize!(src.len(), simd => decode_blocks(simd, leads, table, src, dst), Progress::NONE)
}

/// Input shorter than a block is often a name or a title, which consists of pairs.
#[inline(always)]
fn decode_leading_pairs<M: Mapping>(table: &M, src: &[u8], dst: &mut [M::Output]) -> Progress {
    let mut total = Progress::NONE;
    for &pair in src.as_chunks().0 {
        if pair[0] >= 0x80
            && let Some(len) = table.store_code(pair_index(pair), &mut dst[total.written..])
        {
            total = Progress { read: total.read + 2, written: total.written + len };
        } else {
            break;
        }
    }
    total
}

#[inline(always)]
fn decode_blocks<S: Simd, M: Mapping>(
    simd: S,
    leads: &LeadBytes,
    table: &M,
    src: &[u8],
    dst: &mut [M::Output],
) -> Progress {
    let mut codes: Codes = [0; _];
    let (mut read, mut written) = (0, 0);
    while let rest @ [_, ..] = &src[read..]
        && let Some(dst) = dst[written..].first_chunk_mut::<BLOCK_CAPACITY>()
    {
        let mut block = load_bytes(simd, rest);
        let mut high = non_ascii(block);
        let mut ascii_len = 0;
        if high & 1 == 0 {
            M::store_ascii(block, dst);
            ascii_len = lanes_before(high, rest.len());
            (read, written) = (read + ascii_len, written + ascii_len);
            if high == 0 {
                continue;
            }
            block = load_bytes(simd, &src[read..]);
            high = non_ascii(block);
        }
        let (rest, dst) = (&src[read..], &mut dst[ascii_len..]);

        let run_len = lanes_before(!high & EVEN_LANES, BLOCK);
        let is_isolated = high.unbounded_shr(run_len as u32) == 0;
        if is_isolated && run_len <= rest.len() {
            block.bitcast::<u16x32<S>>().swap_bytes().store_slice(&mut codes[..32]);
            if let Some(len) = store_padded(simd, table, &mut codes, run_len / 2, dst) {
                (read, written) = (read + run_len, written + len);
                continue;
            }
        }
        let block_progress = store_mixed_codes(simd, leads, block, rest, &mut codes);
        match store_padded(simd, table, &mut codes, block_progress.written, dst) {
            Some(len @ 1..) => (read, written) = (read + block_progress.read, written + len),
            _ => break,
        }
    }
    Progress { read, written }
}

#[inline(always)]
fn store_padded<S: Simd, M: Mapping>(
    simd: S,
    table: &M,
    codes: &mut Codes,
    count: usize,
    dst: &mut [M::Output],
) -> Option<usize> {
    u16x16::splat(simd, 0).store_slice(&mut codes[count..count + 16]);
    table.store_codes(simd, codes, count, dst)
}

/// Stores the code of each complete character of `block`, which is the start of `src`.
#[inline(always)]
fn store_mixed_codes<S: Simd>(
    simd: S,
    lead_bytes: &LeadBytes,
    block: u8x64<S>,
    src: &[u8],
    codes: &mut Codes,
) -> Progress {
    let [(first, last), (other_first, other_last)] = *lead_bytes;
    let may_lead = (block - first).simd_le(last - first)
        | (block - other_first).simd_le(other_last - other_first);
    let leads = select_alternate_bits(may_lead.to_bitmask());
    let len = src.len().min(BLOCK);
    // A lead in the last lane is left for the next block.
    let read = len - (leads >> (len - 1) & 1) as usize;
    let low = may_lead.select(load_bytes(simd, &src[1..]), block);
    let high = may_lead.select(block, u8x64::splat(simd, 0));
    let dst = codes.first_chunk_mut().expect("the codes are longer than a block");
    let written = store_selected_units(low, high, !(leads << 1) & first_lanes(read), dst);
    Progress { read, written }
}

/// The first, third, fifth… bit of each run of ones. In a run of bytes that could all be leads,
/// these are the leads and the others are their trails.
#[inline(always)]
fn select_alternate_bits(runs: u64) -> u64 {
    let starts = runs & !(runs << 1);
    // Adding a run's first bit carries through the run and clears it.
    let odd_runs = runs & runs.wrapping_add(starts & EVEN_LANES);
    runs & (odd_runs ^ EVEN_LANES)
}
