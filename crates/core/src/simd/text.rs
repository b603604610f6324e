//! Searches in text that mixes UTF-8 with a legacy encoding. Each gives the same result at every
//! level.
//!
//! A *sequence* is a UTF-8 lead byte (C2 to F4) with the right number of continuation bytes. It may
//! still be overlong or a surrogate, which the decoder finds.

use super::AsciiSet;
use super::lanes::{BLOCK, Unit, first_lanes, load_bytes, non_ascii};
use fearless_simd::{i8x64, prelude::*, u8x64};

/// A bit for each byte of a block.
#[derive(Clone, Copy)]
struct Utf8Masks {
    non_ascii: u64,
    continuations: u64,
    /// The lead bytes of sequences of at least two, three and four bytes.
    leads: [u64; 3],
}

impl Utf8Masks {
    #[inline(always)]
    fn from_vector<S: Simd>(block: u8x64<S>) -> Self {
        let leads = match_range(block, 0xC2, 0xF4);
        // Bits 5 and 4 of a lead byte give its length, and a shift moves each to the sign.
        let doubled = block + block;
        let quadrupled = doubled + doubled;
        let (high, long_leads) = (non_ascii(block), leads & non_ascii(quadrupled));
        Self {
            non_ascii: high,
            continuations: high & !non_ascii(doubled),
            leads: [leads, long_leads, long_leads & non_ascii(quadrupled + quadrupled)],
        }
    }

    fn from_scalars(src: &[u8]) -> Self {
        let mut masks = Self { non_ascii: 0, continuations: 0, leads: [0; 3] };
        for (lane, &byte) in src.iter().take(BLOCK).enumerate() {
            masks.non_ascii |= u64::from(byte >= 0x80) << lane;
            masks.continuations |= u64::from((0x80..0xC0).contains(&byte)) << lane;
            for (leads, first) in masks.leads.iter_mut().zip([0xC2, 0xE0, 0xF0]) {
                *leads |= u64::from((first..=0xF4).contains(&byte)) << lane;
            }
        }
        masks
    }
}

/// Matches the lanes from `first` to `last`, with one signed comparison.
#[inline(always)]
fn match_range<S: Simd>(block: u8x64<S>, first: u8, last: u8) -> u64 {
    let shifted: i8x64<S> = (block + 0x80u8.wrapping_sub(first)).bitcast();
    shifted.simd_lt(((last - first + 1) ^ 0x80) as i8).to_bitmask()
}

/// Returns the index of a non-ASCII byte that is in no sequence, or of the byte that ends a
/// truncated one. All earlier lines of `src` consist of ASCII and sequences.
pub fn find_malformed_utf8(src: &[u8]) -> Option<usize> {
    #[inline(always)]
    fn search(src: &[u8], load: impl Fn(&[u8]) -> Option<Utf8Masks>) -> Option<usize> {
        let mut carry = 0;
        for start in (0..src.len()).step_by(BLOCK) {
            let errors = match load(&src[start..]) {
                None => carry,
                Some(Utf8Masks { non_ascii, continuations, leads: [two, three, four] }) => {
                    let expected = carry | two << 1 | three << 2 | four << 3;
                    carry = two >> 63 | three >> 62 | four >> 61;
                    (expected ^ continuations) | non_ascii & !(continuations | two)
                }
            };
            if errors != 0 {
                return Some((start + errors.trailing_zeros() as usize).min(src.len() - 1));
            }
        }
        (carry != 0).then(|| src.len() - 1)
    }
    vectorize!(
        src.len(),
        simd => search(src, #[inline(always)] |rest| {
            let block = load_bytes(simd, rest);
            if non_ascii(block) == 0 { None } else { Some(Utf8Masks::from_vector(block)) }
        }),
        search(src, |rest| Some(Utf8Masks::from_scalars(rest)))
    )
}

/// The number of lanes of a block in which a candidate may start. The others are lookahead.
const CANDIDATE_STEP: usize = 48;

/// Returns the start or the end of the first sequences that are unlikely to be an accident of a
/// legacy encoding: a whole run of non-ASCII bytes, two adjacent sequences of three or four bytes, or
/// twelve adjacent bytes of any sequences.
pub fn find_utf8_candidate(src: &[u8]) -> Option<usize> {
    #[inline(always)]
    fn search(src: &[u8], load: impl Fn(&[u8]) -> Option<Utf8Masks>) -> Option<usize> {
        let mut start = 0;
        while start < src.len() {
            let Some(masks) = load(&src[start..]) else {
                start += BLOCK - 1;
                continue;
            };
            let continues_run = start > 0 && !src[start - 1].is_ascii();
            let candidates = match_candidates(masks, continues_run);
            if candidates != 0 {
                return Some(start + candidates.trailing_zeros() as usize);
            }
            start += CANDIDATE_STEP;
        }
        None
    }
    vectorize!(
        src.len(),
        simd => search(src, #[inline(always)] |rest| {
            let block = load_bytes(simd, rest);
            let has_continuation = block.bitcast::<i8x64<_>>().simd_lt(-0x40).any_true();
            if has_continuation { Some(Utf8Masks::from_vector(block)) } else { None }
        }),
        search(src, |rest| Some(Utf8Masks::from_scalars(rest)))
    )
}

#[inline(always)]
fn match_candidates(masks: Utf8Masks, continues_run: bool) -> u64 {
    let Utf8Masks { non_ascii, continuations, leads: [two, three, four] } = masks;
    let starts =
        two & continuations >> 1 & (!three | continuations >> 2) & (!four | continuations >> 3);
    let (long_starts, astral_starts) = (starts & three, starts & four);
    let covered = starts | starts << 1 | long_starts << 2 | astral_starts << 3;

    let run_starts = starts & !(non_ascii << 1 | u64::from(continues_run));
    // The carry of the addition stops at the first byte after the sequences.
    let whole_run_ends =
        covered.wrapping_add(run_starts & first_lanes(CANDIDATE_STEP)) & !non_ascii;
    let long_pairs = long_starts & (long_starts >> 3 | astral_starts & long_starts >> 4);
    let covered_2 = covered & covered >> 1;
    let covered_4 = covered_2 & covered_2 >> 2;
    let covered_12 = starts & covered_4 & covered_4 >> 4 & covered_4 >> 8;
    whole_run_ends | (long_pairs | covered_12) & first_lanes(CANDIDATE_STEP)
}

/// A set of non-ASCII bytes. The default is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct HighByteSet(AsciiSet);

impl HighByteSet {
    pub const ALL: Self = Self(AsciiSet::range(0, 0x7F));

    /// Whether `byte` is a member. An ASCII byte never is.
    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0.contains((byte ^ 0x80).into())
    }

    /// Adds `byte`, which is not ASCII.
    #[inline]
    pub fn insert(&mut self, byte: u8) {
        if !self.contains(byte) {
            self.0 = self.0.toggled(&[byte ^ 0x80]);
        }
    }

    /// Adds the non-ASCII bytes of `bytes`.
    pub fn extend(&mut self, mut bytes: &[u8]) {
        while let Some(index) = self.find_non_member(bytes) {
            self.insert(bytes[index]);
            bytes = &bytes[index + 1..];
        }
    }

    /// Returns the index of the first non-ASCII byte of `src` that is not a member.
    pub fn find_non_member(&self, src: &[u8]) -> Option<usize> {
        if *self == Self::ALL {
            return None;
        }
        vectorize!(src.len(), simd => {
            for start in (0..src.len()).step_by(BLOCK) {
                let block = load_bytes(simd, &src[start..]);
                let high = non_ascii(block);
                let found = if high == 0 { 0 } else { high & !self.0.lanes(block ^ 0x80).to_bitmask() };
                if found != 0 {
                    return Some(start + found.trailing_zeros() as usize);
                }
            }
            None
        }, src.iter().position(|&byte| !byte.is_ascii() && !self.contains(byte)))
    }
}

/// The C0 controls other than white space and ESC, which text seldom has.
const UNUSUAL_CONTROLS: AsciiSet = AsciiSet::range(0, 0x1F).toggled(b"\t\n\x0B\x0C\r\x1B");

/// Counts the NULs and the other C0 controls of `src`, except white space and ESC.
pub fn count_controls<U: Unit>(src: &[U]) -> usize {
    vectorize!(src.len(), simd => {
        let mut count = 0;
        for chunk in src.chunks(BLOCK) {
            let controls = UNUSUAL_CONTROLS.lanes(U::load(simd, chunk)).to_bitmask();
            count += (controls & first_lanes(chunk.len())).count_ones() as usize;
        }
        count
    }, src.iter().filter(|&&unit| UNUSUAL_CONTROLS.contains(unit.into())).count())
}
