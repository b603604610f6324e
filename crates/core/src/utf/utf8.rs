//! UTF-8.

use super::{decoded, first_char_or_replacement};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::{Buf, Result, simd};

/// Decodes the complete characters of `src`, and returns their length in bytes.
#[inline(always)]
pub fn decode(src: &[u8], sink: &mut TextSink) -> Result<usize> {
    sink.decode(src, simd::utf::decode_utf8::<true>, next)
}

/// Decodes the character at the start of `src`, which must not be empty. As in the Encoding
/// Standard, an error covers the longest prefix of a valid sequence.
#[inline(always)]
pub fn next(src: &[u8]) -> Decoded {
    let (len, mut allowed) = match src[0] {
        ascii @ ..0x80 => return Decoded::Unit(ascii.into(), 1),
        0xC2..=0xDF => (2, 0x80..=0xBF),
        0xE0 => (3, 0xA0..=0xBF),
        0xED => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, 0x80..=0xBF),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, 0x80..=0xBF),
        0xF4 => (4, 0x80..=0x8F),
        _ => return Decoded::Malformed(1),
    };
    let mut code_point = u32::from(src[0] & 0x7F >> len);
    for index in 1..len {
        let Some(byte) = src.get(index) else { return Decoded::Incomplete };
        if !allowed.contains(byte) {
            return Decoded::Malformed(index);
        }
        code_point = code_point << 6 | u32::from(byte & 0x3F);
        allowed = 0x80..=0xBF;
    }
    decoded(code_point, len)
}

/// Encodes `src`. A lone surrogate becomes U+FFFD if `replace` is set, and otherwise stops it.
pub fn encode(src: &[u16], replace: bool, out: &mut Buf<u8>) -> Result<usize> {
    convert(
        src,
        out,
        3,
        simd::utf::encode_utf8::<true>,
        |rest, dst| match first_char_or_replacement(rest, replace) {
            Some(character) => Step::Done(character.len_utf16(), character.encode_utf8(dst).len()),
            None => Step::Stop,
        },
    )
}
