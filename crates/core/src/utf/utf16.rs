//! UTF-16, in either byte order.

use super::{LoneSurrogate, REPLACEMENT, is_high_surrogate, is_low_surrogate};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::{Buf, Result, simd};

/// Decodes the complete characters of `src`, and returns their length in bytes.
#[inline(always)]
pub fn decode(big_endian: bool, src: &[u8], sink: &mut TextSink) -> Result<usize> {
    let mut replaced = (sink.replacement == Some(&[REPLACEMENT])).then_some(0);
    let kernel = |src: &[u8], dst: &mut [u16]| {
        simd::utf::decode_utf16(big_endian, replaced.as_mut(), src, dst)
    };
    let read = sink.decode(src, kernel, |rest| next(big_endian, rest));
    sink.malformed += replaced.unwrap_or(0);
    read
}

/// The code unit at the start of `src`, or `None` if that is shorter than two bytes.
#[inline(always)]
pub fn read_unit(big_endian: bool, src: &[u8]) -> Option<u16> {
    let &bytes = src.first_chunk()?;
    Some(if big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
}

/// Decodes the character at the start of `src`.
#[inline(always)]
pub fn next(big_endian: bool, src: &[u8]) -> Decoded {
    match read_unit(big_endian, src) {
        None => Decoded::Incomplete,
        Some(high) if is_high_surrogate(high) => match read_unit(big_endian, &src[2..]) {
            None => Decoded::Incomplete,
            Some(low) if is_low_surrogate(low) => Decoded::Pair([high, low], 4),
            Some(_) => Decoded::Malformed(2),
        },
        Some(low) if is_low_surrogate(low) => Decoded::Malformed(2),
        Some(unit) => Decoded::Unit(unit, 2),
    }
}

/// Encodes `src`, and returns how many units it read.
pub fn encode(
    big_endian: bool,
    src: &[u16],
    policy: LoneSurrogate,
    out: &mut Buf<u8>,
) -> Result<usize> {
    let kernel = |src: &[u16], dst: &mut [u8]| simd::utf::encode_utf16(big_endian, src, dst);
    convert(src, out, 2, kernel, |rest, dst| {
        let units: &[u16] = match policy.read_code_point(rest) {
            None => return Step::Stop,
            Some(0x10000..) => &rest[..2],
            Some(unit) => &[unit as u16],
        };
        for (unit, bytes) in units.iter().zip(dst.as_chunks_mut().0) {
            *bytes = if big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() };
        }
        Step::Done(units.len(), 2 * units.len())
    })
}
