//! CESU-8: UTF-8's one-, two- and three-byte forms, applied to each UTF-16 unit by itself.

use crate::convert::{Decoded, Step, TextSink, convert};
use crate::{Buf, Result, simd};

/// Decodes the complete characters of `src`, and returns their length in bytes.
pub fn decode(src: &[u8], sink: &mut TextSink) -> Result<usize> {
    // Without its four-byte form, which is malformed here, valid UTF-8 is CESU-8.
    sink.decode(src, simd::utf::decode_utf8::<false>, next)
}

#[inline(always)]
fn next(src: &[u8]) -> Decoded {
    let len = match src[0] {
        ascii @ ..0x80 => return Decoded::Unit(ascii.into(), 1),
        0xC0..=0xDF => 2,
        0xE0..=0xEF => 3,
        _ => return Decoded::Malformed(1),
    };
    let mut unit = u16::from(src[0] & 0x7F >> len);
    for index in 1..len {
        match src.get(index) {
            Some(byte @ 0x80..=0xBF) => unit = unit << 6 | u16::from(byte & 0x3F),
            Some(_) => return Decoded::Malformed(index),
            None => return Decoded::Incomplete,
        }
    }
    match (len, unit) {
        // Of the overlong forms only C0 80 is accepted: Java encodes NUL that way.
        (2, 1..0x80) | (3, ..0x800) => Decoded::Malformed(len),
        _ => Decoded::Unit(unit, len),
    }
}

/// Reads all of `src`: a lone surrogate has a code like any other unit.
pub fn encode(src: &[u16], out: &mut Buf<u8>) -> Result<usize> {
    convert(src, out, 3, simd::utf::encode_utf8::<false>, |rest, dst| {
        match char::from_u32(rest[0].into()) {
            Some(character) => Step::Done(1, character.encode_utf8(dst).len()),
            None => {
                let trail = |bits: u16| 0x80 | bits as u8 & 0x3F;
                dst[..3].copy_from_slice(&[0xED, trail(rest[0] >> 6), trail(rest[0])]);
                Step::Done(1, 3)
            }
        }
    })
}
