//! The Unicode encoding forms. Each `encode` returns how many units it read, which is less
//! than all of them only if it stopped at a lone surrogate.

pub mod cesu8;
pub mod latin1;
pub mod utf16;
pub mod utf32;
pub mod utf7;
pub mod utf8;

use crate::convert::Decoded;

/// U+FFFD, the replacement character.
pub const REPLACEMENT: u16 = 0xFFFD;

/// What an encoder does with a lone surrogate.
#[derive(Clone, Copy)]
pub enum LoneSurrogate {
    Stop,
    /// Encodes U+FFFD instead.
    Replace,
    /// Encodes it like any other code point.
    Keep,
}

impl LoneSurrogate {
    /// The code point to encode for the start of `text`, which must not be empty.
    #[inline(always)]
    fn read_code_point(self, text: &[u16]) -> Option<u32> {
        first_char(text).map(u32::from).or(match self {
            Self::Stop => None,
            Self::Replace => Some(REPLACEMENT.into()),
            Self::Keep => Some(text[0].into()),
        })
    }
}

/// Whether `unit` is the first half of a surrogate pair.
pub fn is_high_surrogate(unit: u16) -> bool {
    unit & 0xFC00 == 0xD800
}

/// Whether `unit` is the second half of a surrogate pair.
pub fn is_low_surrogate(unit: u16) -> bool {
    unit & 0xFC00 == 0xDC00
}

/// The character that `text` starts with, unless that is a lone surrogate.
#[inline(always)]
pub fn first_char(text: &[u16]) -> Option<char> {
    match *text {
        [high, low, ..] if is_high_surrogate(high) && is_low_surrogate(low) => {
            char::from_u32(0x10000 + (u32::from(high & 0x3FF) << 10) + u32::from(low & 0x3FF))
        }
        _ => char::from_u32((*text.first()?).into()),
    }
}

/// As [`first_char`], but a lone surrogate is U+FFFD if `replace` is set.
#[inline(always)]
pub fn first_char_or_replacement(text: &[u16], replace: bool) -> Option<char> {
    first_char(text).or(replace.then_some(char::REPLACEMENT_CHARACTER))
}

/// The result for `len` bytes that encode `code_point`: malformed unless that is a scalar value.
#[inline(always)]
pub fn decoded(code_point: u32, len: usize) -> Decoded {
    match char::from_u32(code_point) {
        None => Decoded::Malformed(len),
        Some(..='\u{FFFF}') => Decoded::Unit(code_point as u16, len),
        Some(character) => {
            let mut pair = [0; 2];
            character.encode_utf16(&mut pair);
            Decoded::Pair(pair, len)
        }
    }
}
