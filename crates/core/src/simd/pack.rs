//! Stores that drop some lanes of a block and close the gaps. Each returns how many it kept, and
//! may write a full block.
//!
//! AVX-512 has an instruction for this. Elsewhere eight bits of the mask pick a shuffle from a
//! table, and the stores overlap, so that nothing has to cross between 16-byte halves.

use super::lanes::{BLOCK, is_avx512, store_units};
use fearless_simd::{prelude::*, u8x16, u8x64, u16x8, u16x16, u64x2, u64x8};

type Shuffles = [[u8; 16]; 256];

/// The shuffle that packs the lanes that `mask` selects.
const fn packing(mut mask: usize) -> [u8; 16] {
    let (mut shuffle, mut len) = ([0; 16], 0);
    while mask != 0 {
        shuffle[len] = mask.trailing_zeros() as u8;
        (mask, len) = (mask & (mask - 1), len + 1);
    }
    shuffle
}

macro_rules! shuffles {
    (|$bits:ident| $shuffle:expr) => {{
        let (mut table, mut $bits) = ([[0; 16]; 256], 0);
        while $bits < 256 {
            table[$bits] = $shuffle;
            $bits += 1;
        }
        table
    }};
}

#[inline(always)]
fn shuffled<S: Simd>(lanes: u8x16<S>, table: &Shuffles, bits: u8) -> u8x16<S> {
    lanes.swizzle_dyn_within_blocks(u8x16::load_array_ref(lanes.simd, &table[usize::from(bits)]))
}

#[inline(always)]
fn compressed<S: Simd>(block: u8x64<S>, mask: u64) -> u8x64<S> {
    // In a register: compressing to memory is very slow on Zen 4.
    block.compress(SimdMask::from_bitmask(block.simd, mask))
}

/// Keeps the lanes that `mask` selects.
#[inline(always)]
pub fn store_selected<S: Simd>(block: u8x64<S>, mask: u64, dst: &mut [u8; BLOCK]) -> usize {
    static TABLE: Shuffles = shuffles!(|bits| packing(bits));
    if is_avx512(block.simd) {
        compressed(block, mask).store_array(dst);
        return mask.count_ones() as usize;
    }
    let mut written = 0;
    for (&lanes, bits) in block.bitcast::<u64x8<S>>().iter().zip(mask.to_le_bytes()) {
        let packed = shuffled(u64x2::load_array(block.simd, [lanes, 0]).to_bytes(), &TABLE, bits);
        dst[written..written + 8].copy_from_slice(&packed.as_slice()[..8]);
        written += bits.count_ones() as usize;
    }
    written
}

/// As [`store_selected`], for 64 units given as their low and high bytes.
#[inline(always)]
pub fn store_selected_units<S: Simd>(
    low: u8x64<S>,
    high: u8x64<S>,
    mask: u64,
    dst: &mut [u16; BLOCK],
) -> usize {
    // For eight low bytes, then their high bytes.
    static TABLE: Shuffles = shuffles!(|bits| {
        let (lanes, mut shuffle, mut index) = (packing(bits), [0; 16], 0);
        while index < 16 {
            shuffle[index] = lanes[index / 2] + 8 * (index % 2) as u8;
            index += 1;
        }
        shuffle
    });
    let simd = low.simd;
    if is_avx512(simd) {
        store_units(compressed(low, mask), compressed(high, mask), dst);
        return mask.count_ones() as usize;
    }
    let (low, high) = (low.bitcast::<u64x8<S>>(), high.bitcast::<u64x8<S>>());
    let mut written = 0;
    for (group, bits) in mask.to_le_bytes().into_iter().enumerate() {
        let lanes = u64x2::load_array(simd, [low[group], high[group]]).to_bytes();
        let units: u16x8<S> = shuffled(lanes, &TABLE, bits).bitcast();
        units.store_slice(&mut dst[written..written + 8]);
        written += bits.count_ones() as usize;
    }
    written
}

/// Keeps the first three of every four lanes, which is 48 bytes.
#[inline(always)]
pub fn store_triples<S: Simd>(block: u8x64<S>, dst: &mut [u8]) {
    let dst = &mut dst[..BLOCK];
    let shuffle = u8x16::load_array(block.simd, const { packing(0x7777) });
    let packed = block.swizzle_dyn_within_blocks(u8x64::block_splat(shuffle));
    for (index, lanes) in packed.as_chunks::<16>().0.iter().enumerate() {
        dst[12 * index..][..16].copy_from_slice(lanes);
    }
}

/// Returns two bits for each of 16 codes, of which the second is set if its high byte is not zero.
#[inline(always)]
pub fn find_high_bytes<S: Simd>(codes: u16x16<S>) -> u32 {
    !codes.to_bytes().simd_eq(0).to_bitmask() as u32 & 0xAAAA_AAAA
}

/// Stores the low byte of each code, and the high bytes that [`find_high_bytes`] found.
#[inline(always)]
pub fn store_codes<S: Simd>(codes: u16x16<S>, high_bytes: u32, dst: &mut [u8]) {
    let dst = &mut dst[..32];
    let [first_bits, _, second_bits, _] = (high_bytes >> 1 | high_bytes >> 8).to_le_bytes();
    let (first, second) = codes.to_bytes().split();
    let first_len = 8 + first_bits.count_ones() as usize;
    shuffled(first, &PAIRS.table, first_bits).store_slice(&mut dst[..16]);
    shuffled(second, &PAIRS.table, second_bits).store_slice(&mut dst[first_len..][..16]);
}

/// Codes of varying length, each padded to the same number of lanes. Only half of the lanes are
/// optional, so eight bits select the shuffle for sixteen.
pub struct Slots {
    /// Of sixteen lanes, those that are always kept, and those that may be.
    firsts: usize,
    optional: usize,
    /// How far the upper eight's optional bits move, to fall between those of the lower eight.
    fold: u32,
    table: Shuffles,
}

/// One or two bytes in two lanes.
pub static PAIRS: Slots = Slots::new(0x5555, 0xAAAA, 7);
/// One to three bytes in four lanes.
pub static QUADS: Slots = Slots::new(0x1111, 0x6666, 6);

impl Slots {
    const fn new(firsts: usize, optional: usize, fold: u32) -> Self {
        let table = shuffles!(|bits| packing(firsts | (bits | bits << fold) << 1 & optional));
        Self { firsts, optional, fold, table }
    }

    /// As [`store_selected`]. `mask` has the first lane of every slot, and no fourth lane.
    #[inline(always)]
    pub fn store<S: Simd>(&self, block: u8x64<S>, mask: u64, dst: &mut [u8]) -> usize {
        let dst = dst.first_chunk_mut().expect("dst has capacity for a block");
        if is_avx512(block.simd) {
            return store_selected(block, mask, dst);
        }
        let optional = (mask & (self.optional as u64 * 0x0001_0001_0001_0001)) >> 1;
        let folded = (optional | optional >> self.fold).to_le_bytes();
        let mut written = 0;
        for (lanes, &[bits, _]) in block.as_chunks().0.iter().zip(folded.as_chunks().0) {
            let packed = shuffled(u8x16::load_array_ref(block.simd, lanes), &self.table, bits);
            packed.store_slice(&mut dst[written..written + 16]);
            written += (self.firsts.count_ones() + bits.count_ones()) as usize;
        }
        written
    }
}
