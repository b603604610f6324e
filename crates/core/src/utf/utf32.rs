//! UTF-32, in either byte order.

use super::{LoneSurrogate, decoded};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::{Buf, Result, simd};
use std::cmp::Ordering;

/// The maximum number of bytes that [`detect_big_endian`] examines.
pub const MAX_SAMPLE_LEN: usize = 400;

/// Decodes the complete characters of `src`, and returns their length in bytes.
pub fn decode(big_endian: bool, src: &[u8], sink: &mut TextSink) -> Result<usize> {
    let kernel = |src: &[u8], dst: &mut [u16]| simd::utf::decode_utf32(big_endian, src, dst);
    sink.decode(src, kernel, |rest| next(big_endian, rest))
}

/// The unvalidated code point at the start of `src`, or `None` if that is shorter than four bytes.
#[inline(always)]
pub fn read_code_point(big_endian: bool, src: &[u8]) -> Option<u32> {
    let &bytes = src.first_chunk()?;
    Some(if big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
}

/// Decodes the character at the start of `src`.
#[inline(always)]
pub fn next(big_endian: bool, src: &[u8]) -> Decoded {
    read_code_point(big_endian, src).map_or(Decoded::Incomplete, |point| decoded(point, 4))
}

/// Encodes `src`, and returns how many units it read.
pub fn encode(
    big_endian: bool,
    src: &[u16],
    policy: LoneSurrogate,
    out: &mut Buf<u8>,
) -> Result<usize> {
    let kernel = |src: &[u16], dst: &mut [u8]| simd::utf::encode_utf32(big_endian, src, dst);
    convert(src, out, 4, kernel, |rest, dst| {
        let Some(point) = policy.read_code_point(rest) else { return Step::Stop };
        let bytes = if big_endian { point.to_be_bytes() } else { point.to_le_bytes() };
        dst[..4].copy_from_slice(&bytes);
        Step::Done(1 + usize::from(point > 0xFFFF), 4)
    })
}

/// Whether `src` is big-endian: by its BOM, or else by which byte order makes more of its first code
/// points valid and below U+10000. Returns `None` for a tie.
pub fn detect_big_endian(src: &[u8]) -> Option<bool> {
    let sample = &src[..src.len().min(MAX_SAMPLE_LEN)];
    let score_order = |big_endian| -> i32 {
        if read_code_point(big_endian, sample) == Some(0xFEFF) {
            return i32::MAX;
        }
        let points = sample.chunks(4).filter_map(|bytes| read_code_point(big_endian, bytes));
        points
            .map(|point| i32::from(matches!(point, 1..=0xFFFF)) - i32::from(point > 0x10FFFF))
            .sum()
    };
    match score_order(true).cmp(&score_order(false)) {
        Ordering::Equal => None,
        order => Some(order.is_gt()),
    }
}
