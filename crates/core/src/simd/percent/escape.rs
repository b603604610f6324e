use crate::simd::lanes::*;
use crate::simd::utf::{UTF8_CAPACITY, encode_utf8_block};
use crate::simd::{AsciiSet, Progress};
use fearless_simd::{i8x32, prelude::*, u8x16, u8x32, u8x64, u16x32, u64x8};

/// How bytes are escaped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct EscapeRules {
    /// The bytes that are copied. Every other byte is escaped.
    pub keep: AsciiSet,
    /// Write a space as `+`, unless it is kept.
    pub space_as_plus: bool,
    /// Write lower-case hex digits.
    pub lowercase: bool,
}

impl EscapeRules {
    /// Whether `escaped`, the output in UTF-8 for a text of `text_len` units, is the same string.
    #[inline(always)]
    pub fn is_unchanged(&self, text_len: usize, escaped: &[u8]) -> bool {
        escaped.len() == text_len && !(self.space_as_plus && escaped.contains(&b'+'))
    }

    pub(crate) const fn hex_digits(&self) -> &'static [u8; 16] {
        if self.lowercase { b"0123456789abcdef" } else { b"0123456789ABCDEF" }
    }
}

/// The capacity for 64 escaped bytes, plus a block for the last store.
const ESCAPE_CAPACITY: usize = 4 * BLOCK;
/// Units that are encoded as UTF-8 before any is escaped. Loading it immediately would stall.
const BATCH: usize = 128;
const BATCH_CAPACITY: usize = 9 * BATCH + ESCAPE_CAPACITY;
/// The capacity that a text kernel needs past its output in order to convert another block.
pub const TEXT_CAPACITY: usize = BATCH_CAPACITY + 3 * BATCH + UTF8_CAPACITY;

/// Escapes bytes.
pub fn escape_bytes(rules: &EscapeRules, src: &[u8], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        let dst: &mut [u8; ESCAPE_CAPACITY] = block_dst;
        escape_block::<_, 8>(rules, load_bytes(simd, rest), rest.len(), dst)
    })
}

/// Escapes text as UTF-8, without first encoding all of it. Stops at a lone surrogate.
#[inline(never)]
pub fn escape_text(rules: &EscapeRules, src: &[u16], dst: &mut [u8]) -> Progress {
    for_each_block!(src, dst, |simd, rest, block_dst| {
        escape_text_block(simd, rules, rest, block_dst)
    })
}

/// As [`escape_text`] or [`escape_bytes`], for the first `len` elements of `src`. The others are
/// padding of any value, so a block is loaded without a branch on `len`. Returns the length of the
/// output, or `None` if the kernel stops early.
#[inline(always)]
pub fn escape_padded<U: Unit>(
    rules: EscapeRules,
    src: &[U],
    len: usize,
    dst: &mut [u8],
) -> Option<usize> {
    let (block, block_dst) = (src.first_chunk()?, dst.first_chunk_mut()?);
    let written = match len {
        0..=32 => escape_padded_block::<U, 4>(rules, block, len, block_dst),
        33..=BLOCK => escape_padded_block::<U, 8>(rules, block, len, block_dst),
        _ => None,
    };
    written.or_else(
        #[inline(never)]
        move || {
            let src = src.get(..len)?;
            let Progress { read, written } = match U::as_text(src) {
                Some(text) => escape_text(&rules, text, dst),
                None => escape_bytes(&rules, U::as_bytes(src), dst),
            };
            (read == len).then_some(written)
        },
    )
}

/// Returns `None` unless the elements are all ASCII, or are all three bytes in UTF-8.
#[inline(always)]
fn escape_padded_block<U: Unit, const GROUPS: usize>(
    rules: EscapeRules,
    src: &[U; BLOCK],
    len: usize,
    dst: &mut [u8; TEXT_CAPACITY],
) -> Option<usize> {
    vectorize!(BLOCK, move simd => {
        let (src, len) = (&src[..8 * GROUPS], len.min(8 * GROUPS));
        let block = U::load(simd, src);
        if non_ascii(block) & first_lanes(len) == 0 {
            return Some(escape_block::<_, GROUPS>(&rules, block, len, dst).written);
        }
        let units = load_units(simd, U::as_text(src)?);
        let is_three_byte = !find_three_byte_lanes(units) & first_lanes(len) == 0;
        if is_three_byte { Some(escape_three_byte_units(&rules, units, len, dst).written) } else { None }
    }, None)
}

#[inline(always)]
fn escape_text_block<S: Simd>(
    simd: S,
    rules: &EscapeRules,
    src: &[u16],
    dst: &mut [u8; TEXT_CAPACITY],
) -> Progress {
    let narrowed = u16::load(simd, src);
    if non_ascii(narrowed) == 0 {
        return escape_block::<_, 8>(rules, narrowed, src.len(), dst);
    }
    let units = load_units(simd, src);
    if find_three_byte_lanes(units) == first_lanes(src.len().min(32)) {
        return escape_three_byte_units(rules, units, src.len().min(32), dst);
    }
    // The UTF-8 goes in the output's spare capacity, which is already initialized.
    let (dst, utf8) = dst.split_at_mut(BATCH_CAPACITY);
    let batch = &src[..src.len().min(BATCH)];
    let (mut read, mut len) = (0, 0);
    while let rest @ [_, ..] = &batch[read..]
        && let Some(dst) = utf8[len..].first_chunk_mut()
        && let block @ Progress { read: 1.., .. } = encode_utf8_block::<_, true>(simd, rest, dst)
    {
        read += block.read;
        len += block.written;
    }
    let (mut start, mut written) = (0, 0);
    while start < len {
        let block = u8x64::from_slice(simd, &utf8[start..start + BLOCK]);
        written += escape_block::<_, 8>(rules, block, len - start, &mut dst[written..]).written;
        start += BLOCK;
    }
    Progress { read, written }
}

/// For each mask of eight escaped lanes, the shuffle that expands them. Its source has each lane's
/// byte or first digit, then each lane's second digit. A negative index marks a `%`.
static EXPANSIONS: Expansions = {
    let (mut table, mut mask) = ([[0; 32]; 256], 0);
    while mask < 256 {
        let (mut lane, mut len) = (0, 0);
        while lane < 8 {
            if mask >> lane & 1 != 0 {
                (table[mask][len], table[mask][len + 1]) = (0x80, lane);
                table[mask][len + 2] = lane + 8;
                len += 3;
            } else {
                table[mask][len] = lane;
                len += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    Expansions(table)
};

#[repr(align(32))]
struct Expansions([[u8; 32]; 256]);

/// Escapes the first `len` lanes of `block`, up to `GROUPS` groups of eight.
#[inline(always)]
fn escape_block<S: Simd, const GROUPS: usize>(
    rules: &EscapeRules,
    block: u8x64<S>,
    len: usize,
    dst: &mut [u8],
) -> Progress {
    let simd = block.simd;
    let dst: &mut [u8; ESCAPE_CAPACITY] = dst.first_chunk_mut().expect("dst holds a block");
    let read = len.min(8 * GROUPS);
    let (mut kept, mut literals) = (rules.keep.lanes(block), block);
    if rules.space_as_plus {
        let spaces = block.simd_eq(b' ') & !kept;
        literals = spaces.select(u8x64::splat(simd, b'+'), block);
        kept |= spaces;
    }
    let escaped = !kept.to_bitmask() & first_lanes(read);
    if escaped == 0 {
        dst[..8 * GROUPS].copy_from_slice(&literals.as_slice()[..8 * GROUPS]);
        return Progress::copied(read);
    }
    let firsts: u64x8<S> =
        kept.select(literals, lookup_16(rules.hex_digits(), block >> 4)).bitcast();
    let sources =
        firsts.interleave(lookup_16(rules.hex_digits(), block & 15).bitcast::<u64x8<S>>());
    let sources = [sources.0.to_bytes(), sources.1.to_bytes()];
    let masks = escaped.to_le_bytes();
    let mut written = 0;
    for group in 0..GROUPS {
        let source = u8x16::load_array_ref(simd, &sources[group / 4].as_chunks().0[group % 4]);
        let indices = u8x32::load_array_ref(simd, &EXPANSIONS.0[usize::from(masks[group])]);
        let digits = u8x32::block_splat(source).swizzle_dyn_within_blocks(indices);
        let is_percent = indices.bitcast::<i8x32<S>>().simd_lt(0);
        is_percent.select(u8x32::splat(simd, b'%'), digits).store_slice(&mut dst[written..][..32]);
        written += 8 + 2 * masks[group].count_ones() as usize;
    }
    Progress { read, written: read + 2 * escaped.count_ones() as usize }
}

/// Returns the mask of the lanes that are three bytes in UTF-8.
#[inline(always)]
fn find_three_byte_lanes<S: Simd>(units: u16x32<S>) -> u64 {
    let top_bits = units & 0xF800;
    !(top_bits.simd_eq(0) | top_bits.simd_eq(0xD800)).to_bitmask() & first_lanes(32)
}

/// Escapes the first `len` of `units`, which are all three bytes in UTF-8, as in a run of Chinese.
/// Each becomes `%Ea%bc%de`, so every digit has a fixed offset.
#[inline(always)]
fn escape_three_byte_units<S: Simd>(
    rules: &EscapeRules,
    units: u16x32<S>,
    len: usize,
    dst: &mut [u8],
) -> Progress {
    /// For the output from `start`, the unit's lane in each of three sources, and which one to use.
    const fn create_layout(start: usize) -> ([u8; 32], [u8; 32]) {
        // The sources hold `a b`, `c d` and `e E`. 3 marks a `%`.
        const SOURCES: [u8; 9] = [3, 2, 0, 3, 0, 1, 3, 1, 2];
        const BYTES: [u8; 9] = [0, 1, 0, 0, 1, 0, 0, 1, 0];
        let (mut indices, mut sources, mut lane) = ([0; 32], [0; 32], 0);
        while lane < 32 {
            let (unit, position) = ((start + lane) / 9 % 8, (start + lane) % 9);
            (indices[lane], sources[lane]) = (2 * unit as u8 + BYTES[position], SOURCES[position]);
            lane += 1;
        }
        (indices, sources)
    }
    const LAYOUTS: [([u8; 32], [u8; 32]); 3] =
        [create_layout(0), create_layout(32), create_layout(64)];
    let simd = units.simd;
    let dst: &mut [u8; 3 * 72 + 96] = dst.first_chunk_mut().expect("dst holds a block");
    let digits = [
        units >> 12 | units >> 2 & 0x300 | 0x800,
        units >> 6 & 15 | units << 4 & 0x300 | 0x800,
        units & 15 | 0xE00,
    ]
    .map(
        #[inline(always)]
        |nibbles| *lookup_16(rules.hex_digits(), nibbles.to_bytes()),
    );
    // The compiler would replace constant shuffles with slower ones that cross lanes.
    let layouts = std::hint::black_box(&LAYOUTS);
    for group in 0..4 {
        for (index, (indices, sources)) in layouts.iter().enumerate() {
            let indices = u8x32::load_array_ref(simd, indices);
            let sources = u8x32::load_array_ref(simd, sources);
            let mut output = u8x32::splat(simd, b'%');
            for (source, digits) in (0..).zip(&digits) {
                let digits = u8x16::load_array_ref(simd, &digits.as_chunks().0[group]);
                let shuffled = u8x32::block_splat(digits).swizzle_dyn_within_blocks(indices);
                output = sources.simd_eq(source).select(shuffled, output);
            }
            output.store_slice(&mut dst[72 * group + 32 * index..][..32]);
        }
        if len <= 8 * (group + 1) {
            break;
        }
    }
    Progress { read: len, written: 9 * len }
}
