//! Types and helpers that the table-driven charsets share.

use crate::convert::{MAX_STEP_OUTPUT, Step};
use crate::simd::table::CodeTable;
use crate::utf::first_char;
use encoding_rs::Encoding;
use std::ops::RangeInclusive;

/// How a Windows code page differs from the WHATWG encoding that extends it. Codes are two
/// bytes, the first in the high half.
pub struct CodePage {
    pub unassigned: &'static [RangeInclusive<u16>],
    /// Codes and their units.
    pub reassigned: &'static [(u16, u16)],
    /// Codes of characters that the encoder writes with another code.
    pub decode_only: &'static [u16],
}

/// How a multi-byte charset of iconv-lite 0.7 differs from 1.1's of that name. Such a charset
/// also resumes at the second byte of a malformed sequence.
pub struct Overrides {
    /// As in [`CodePage`].
    pub unassigned: &'static [RangeInclusive<u16>],
    pub reassigned: &'static [(u16, u16)],
    /// Whether it encodes the characters that the Encoding Standard only decodes.
    pub legacy: bool,
    /// Whether it has only one of GB18030's four-byte codes.
    pub has_one_long_code: bool,
    /// Units that it encodes differently, and their codes, with the last byte lowest. Zero is unmappable.
    pub recoded: &'static [(u16, u32)],
}

/// Allocates a table directly on the heap. `Box::new` would first build it on the stack.
pub fn boxed_table<T: Clone + std::fmt::Debug, const LEN: usize>(fill: T) -> Box<[T; LEN]> {
    vec![fill; LEN].try_into().expect("the lengths are equal")
}

/// The one or two units that encoding_rs decodes from `bytes`, padded with zeros; all zero if they are
/// malformed.
pub fn whatwg_units(encoding: &'static Encoding, bytes: &[u8]) -> [u16; 2] {
    let mut units = [0; 8];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    match decoder.decode_to_utf16_without_replacement(bytes, &mut units, true) {
        (encoding_rs::DecoderResult::InputEmpty, _, 1) => [units[0], 0],
        (encoding_rs::DecoderResult::InputEmpty, _, 2) => [units[0], units[1]],
        _ => [0; 2],
    }
}

/// The bytes that encoding_rs encodes for `unit`, in `dst`; empty if it is unmappable.
pub fn whatwg_bytes<'a>(encoding: &'static Encoding, unit: u16, dst: &'a mut [u8; 16]) -> &'a [u8] {
    match encoding.new_encoder().encode_from_utf16_without_replacement(&[unit], dst, true) {
        (encoding_rs::EncoderResult::InputEmpty, _, len) => &dst[..len],
        _ => &[],
    }
}

/// The scalar step of the table-driven encoders. `special` encodes the units that are marked
/// [`CodeTable::SPECIAL`].
#[inline(always)]
pub fn table_step(
    table: &CodeTable,
    substitute: Option<u8>,
    src: &[u16],
    dst: &mut [u8; MAX_STEP_OUTPUT],
    special: impl Fn(&[u16], &mut [u8]) -> Option<Step>,
) -> Step {
    match table.codes[usize::from(src[0])] {
        CodeTable::UNMAPPED => {}
        CodeTable::SPECIAL => {
            if let Some(step) = special(src, dst) {
                return step;
            }
        }
        code => {
            dst[..2].copy_from_slice(&code.to_le_bytes());
            return Step::Done(1, 1 + usize::from(code > 0xFF));
        }
    }
    let Some(byte) = substitute else { return Step::Stop };
    dst[0] = byte;
    Step::Done(first_char(src).map_or(1, char::len_utf16), 1)
}
