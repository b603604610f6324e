//! The Unicode forms of iconv-lite 0.7, which pass a lone surrogate through in both directions.
//! Its legacy charsets differ only by data, which is in generated/iconv07.rs.

use crate::convert::{Decoded, TextSink};
use crate::simd::{self, AsciiSet};
use crate::utf::{LoneSurrogate, cesu8, decoded, utf7, utf16, utf32};
use crate::{Buf, Result};
use std::cmp::Ordering;

/// Also encodes in base64 the characters that RFC 2152 makes optional.
pub(super) static UTF7: utf7::Variant = utf7::STANDARD
    .with_direct_set(AsciiSet::range(b' ', b'z').toggled(b"!\"#$%&*+;<=>@[\\]^_`\t\n\r"))
    .with_lenient_runs();

pub(super) static UTF7_IMAP: utf7::Variant = utf7::IMAP.with_lenient_runs();

/// How many bytes of UTF-16 are buffered for [`detect_big_endian`].
pub(super) const UTF16_PREFIX_LEN: usize = 16;

/// A Unicode form with 0.7's handling of errors.
#[derive(Clone, Copy)]
pub enum UnicodeForm {
    Utf16 { big_endian: bool },
    Utf32 { big_endian: bool },
    Cesu8,
}

impl UnicodeForm {
    pub(super) fn decode(self, src: &[u8], sink: &mut TextSink) -> Result<usize> {
        match self {
            Self::Utf16 { big_endian } => sink.decode(
                src,
                |src, dst| simd::utf::decode_utf16(big_endian, None, src, dst),
                |rest| {
                    let unit = utf16::read_unit(big_endian, rest);
                    unit.map_or(Decoded::Incomplete, |unit| Decoded::Unit(unit, 2))
                },
            ),
            Self::Utf32 { big_endian } => sink.decode(
                src,
                |src, dst| simd::utf::decode_utf32(big_endian, src, dst),
                |rest| match utf32::read_code_point(big_endian, rest) {
                    Some(unit @ ..0x10000) => Decoded::Unit(unit as u16, 4),
                    Some(code_point) => decoded(code_point, 4),
                    None => Decoded::Incomplete,
                },
            ),
            Self::Cesu8 => cesu8::decode(src, sink),
        }
    }

    /// Ends the input inside a character.
    pub(super) fn finish(self, sink: &mut TextSink) -> Result<()> {
        match self {
            Self::Utf16 { .. } => Ok(()),
            Self::Utf32 { .. } => sink.replace(0),
            // The digit is a bug in 0.7, reproduced because its results are the contract.
            Self::Cesu8 => sink.out.push(b'0'.into()).and_then(|()| sink.replace(0)),
        }
    }

    pub(super) fn encode(self, src: &[u16], out: &mut Buf<u8>) -> Result<usize> {
        match self {
            Self::Utf16 { big_endian } => utf16::encode(big_endian, src, LoneSurrogate::Keep, out),
            Self::Utf32 { big_endian } => utf32::encode(big_endian, src, LoneSurrogate::Keep, out),
            Self::Cesu8 => cesu8::encode(src, out),
        }
    }
}

/// Whether UTF-16 is big-endian: by its BOM, or else by which byte order makes more of its first 100
/// units Latin-1. Returns `None` for a tie.
pub(super) fn detect_big_endian(src: &[u8]) -> Option<bool> {
    let units = src.as_chunks().0;
    let score_unit = |unit: &[u8; 2]| i32::from(unit[0] == 0) - i32::from(unit[1] == 0);
    match units.first()? {
        [0xFE, 0xFF] => Some(true),
        [0xFF, 0xFE] => Some(false),
        _ => match units.iter().take(100).map(score_unit).sum::<i32>().cmp(&0) {
            Ordering::Equal => None,
            order => Some(order.is_gt()),
        },
    }
}
