//! Kernels for the table-driven charsets: one decodes the single-byte charsets, and one encodes
//! those and the double-byte ones. Decoding shuffles through a 128-entry table. Encoding uses a flat
//! table of codes, and shuffles for the main script of a single-byte charset.

use super::Progress;
use super::lanes::*;
use super::pack::{find_high_bytes, store_codes};
use fearless_simd::{prelude::*, u8x64, u16x16};

/// The decoding table of a single-byte charset.
pub struct ByteTable {
    /// The unit of each byte: U+FFFD where there is none.
    pub units: [u16; 256],
    pub ascii_compatible: bool,
    /// The low and high bytes of each unit, for shuffles: `[ASCII, the rest]`.
    low: [[u8; 128]; 2],
    high: [[u8; 128]; 2],
}

impl ByteTable {
    /// Builds the table from the unit of each byte.
    pub fn new(units: [u16; 256]) -> Self {
        let plane = |shift: u32| {
            [0, 128].map(|first| std::array::from_fn(|index| (units[first + index] >> shift) as u8))
        };
        let ascii_compatible = units.iter().copied().take(128).eq(0..128);
        Self { units, ascii_compatible, low: plane(0), high: plane(8) }
    }
}

/// Writes U+FFFD for each unassigned byte and adds their count to `replaced`. Without `replaced`,
/// it stops at the first.
pub fn decode_single_byte(
    table: &ByteTable,
    mut replaced: Option<&mut usize>,
    src: &[u8],
    dst: &mut [u16],
) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let mut unassigned = decode_single_byte_block(simd, table, rest, block_dst);
        if let Some(replaced) = &mut replaced {
            **replaced +=
                (std::mem::take(&mut unassigned) & first_lanes(rest.len())).count_ones() as usize;
        }
        Progress::copied(lanes_before(unassigned, rest.len()))
    })
}

/// Returns the lanes of the unassigned bytes.
#[inline(always)]
fn decode_single_byte_block<S: Simd>(
    simd: S,
    table: &ByteTable,
    src: &[u8],
    dst: &mut [u16; BLOCK],
) -> u64 {
    let block = load_bytes(simd, src);
    let (mut low, mut high) = (block, u8x64::splat(simd, 0));
    if !table.ascii_compatible {
        (low, high) = (lookup_128(&table.low[0], block), lookup_128(&table.high[0], block));
    } else if non_ascii(block) == 0 {
        store_widened(block, dst);
        return 0;
    }
    let is_upper = block.simd_ge(0x80);
    low = is_upper.select(lookup_128(&table.low[1], block), low);
    high = is_upper.select(lookup_128(&table.high[1], block), high);
    store_units(low, high, dst);
    (low.simd_eq(0xFD) & high.simd_eq(0xFF)).to_bitmask()
}

/// The code of each unit: one byte, or two with the first in the low half.
pub struct CodeTable {
    pub codes: Box<[u16; 0x10000]>,
    ascii_compatible: bool,
    script: Option<Script>,
}

/// The 128 consecutive units that contain most of a single-byte charset's letters: few enough to look
/// up with shuffles.
struct Script {
    first: u16,
    /// Zero where there is no code.
    codes: [u8; 128],
}

impl Script {
    /// Encodes 64 units, and returns whether each has a code. The few that are neither ASCII nor in the script, such
    /// as quotation marks, are looked up in `all`.
    #[inline(always)]
    fn encode<S: Simd>(
        &self,
        simd: S,
        all: &[u16; 0x10000],
        src: &[u16],
        dst: &mut [u8; BLOCK],
    ) -> bool {
        let (low, high) = load_unit_bytes(simd, src);
        let [first_low, first_high] = self.first.to_le_bytes();
        let is_ascii = (high | low & 0x80).simd_eq(0);
        let codes = lookup_128(&self.codes, low);
        let is_found =
            high.simd_eq(first_high) & (low & 0x80).simd_eq(first_low) & codes.simd_ne(0);
        is_ascii.select(low, codes).store_array(dst);
        let mut others = !(is_ascii | is_found).to_bitmask();
        while others != 0 {
            let lane = others.trailing_zeros() as usize;
            let Ok(byte) = all[usize::from(src[lane])].try_into() else { return false };
            dst[lane] = byte;
            others &= others - 1;
        }
        true
    }
}

impl CodeTable {
    /// The unit is unmappable.
    pub const UNMAPPED: u16 = 0xFFFF;
    /// The code is longer, or depends on the next unit.
    pub const SPECIAL: u16 = 0xFEFF;

    /// `ascii_compatible` states that `codes` maps each ASCII unit to itself.
    pub fn new(mut codes: Box<[u16; 0x10000]>, ascii_compatible: bool) -> Self {
        // A surrogate pair is one character, whether it has a code or is replaced.
        codes[0xD800..0xDC00].fill(Self::SPECIAL);
        Self { codes, ascii_compatible, script: None }
    }

    /// Adds the shuffle table for a single-byte charset whose characters are `units`.
    pub fn with_main_script(self, units: &[u16]) -> Self {
        let starts = units.iter().map(|unit| unit & !0x7F).filter(|&start| start != 0);
        let count = |&start: &u16| starts.clone().filter(|&other| other == start).count();
        let script = starts.clone().max_by_key(count).map(|first| {
            let code = |index| u8::try_from(self.codes[usize::from(first) + index]).unwrap_or(0);
            Script { first, codes: std::array::from_fn(code) }
        });
        Self { script, ..self }
    }
}

/// The number of code units in one table lookup.
const GROUP: usize = 16;

/// Writes `substitute` for an unmappable unit. Without one, it stops there.
#[inline]
pub fn encode(table: &CodeTable, substitute: Option<u8>, src: &[u16], dst: &mut [u8]) -> Progress {
    if src.len() < 2 * GROUP && table.script.is_none() {
        return Progress::NONE;
    }
    let substitute = substitute.map_or(CodeTable::SPECIAL, u16::from);
    vectorize!(src.len(), simd => encode_blocks(simd, table, substitute, src, dst), Progress::NONE)
}

#[inline(always)]
fn encode_blocks<S: Simd>(
    simd: S,
    table: &CodeTable,
    substitute: u16,
    src: &[u16],
    dst: &mut [u8],
) -> Progress {
    let (mut read, mut written) = (0, 0);
    while let rest @ [_, ..] = &src[read..]
        && let Some(block_dst) = dst[written..].first_chunk_mut()
    {
        if table.ascii_compatible {
            let block = u16::load(simd, rest);
            block.store_array(block_dst);
            let high = non_ascii(block);
            let is_block_done = high == 0
                || matches!(&table.script, Some(script) if script.encode(simd, &table.codes, rest, block_dst));
            let len = lanes_before(if is_block_done { 0 } else { high }, rest.len());
            (read, written) = (read + len, written + len);
            if is_block_done {
                continue;
            }
            // A script that failed has not changed the ASCII before `len`.
        }
        let (run, is_stopped) =
            encode_run(simd, table, substitute, &src[read..], &mut dst[written..]);
        (read, written) = (read + run.read, written + run.written);
        if is_stopped {
            break;
        }
    }
    Progress { read, written }
}

/// Looks up groups of units until ASCII is likely to follow, and returns whether the kernel has to
/// stop instead.
#[inline(always)]
fn encode_run<S: Simd>(
    simd: S,
    table: &CodeTable,
    substitute: u16,
    src: &[u16],
    dst: &mut [u8],
) -> (Progress, bool) {
    let mut total = Progress::NONE;
    let mut groups = src[..src.len().min(dst.len() / 2)].as_chunks::<GROUP>().0.iter();
    let Some(units) = groups.next() else { return (total, true) };
    let mut codes: u16x16<S> = gather(simd, &table.codes, units);
    loop {
        let mut count = GROUP;
        if codes.simd_ge(CodeTable::SPECIAL).any_true() {
            let is_unmapped = codes.simd_eq(CodeTable::UNMAPPED);
            codes = is_unmapped.select(u16x16::splat(simd, substitute), codes);
            count = lanes_before(codes.simd_eq(CodeTable::SPECIAL).to_bitmask(), GROUP);
        }
        let high_bytes = find_high_bytes(codes);
        let group_dst = &mut dst[total.written..];
        let ends_in_single_bytes = high_bytes >> (2 * (GROUP - 4)) == 0;
        if count == GROUP
            && !(ends_in_single_bytes && table.ascii_compatible)
            && let Some(units) = groups.next()
        {
            // Loads that follow a store can wait for its address, which depends on `codes`.
            let next_codes = gather(simd, &table.codes, units);
            std::hint::black_box(());
            store_codes(std::mem::replace(&mut codes, next_codes), high_bytes, group_dst);
            total.read += GROUP;
            total.written += GROUP + high_bytes.count_ones() as usize;
            continue;
        }
        store_codes(codes, high_bytes, group_dst);
        total.read += count;
        total.written +=
            count + (u64::from(high_bytes) & first_lanes(2 * count)).count_ones() as usize;
        return (total, count < GROUP);
    }
}
