//! Per-character lookup in a stateless, ASCII-compatible charset. The tables are derived from the
//! charset's own encoder and decoder one page at a time, so a short text pays for few entries.

use crate::Buf;
use crate::charset::{Charset, CharsetId, Decoder, DecoderState, Encoder, Family, TextSink};
use crate::utf::REPLACEMENT;
use std::sync::OnceLock;

/// A table indexed by a `u16`. Each page of 256 entries is computed on first use.
pub struct PagedTable<T>([OnceLock<Box<[T; 256]>>; 256]);

impl<T: Copy> PagedTable<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; 256])
    }

    /// Returns the entry at `index`. `compute_entry` must be the same function in every call.
    #[inline(always)]
    pub fn get(&self, index: u16, compute_entry: impl Fn(u16) -> T) -> T {
        let compute_page =
            || Box::new(std::array::from_fn(|low| compute_entry(index & 0xFF00 | low as u16)));
        self.0[usize::from(index >> 8)].get_or_init(compute_page)[usize::from(index & 0xFF)]
    }
}

/// The result of decoding a byte sequence as one character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// One code unit, or two. The second is zero if there is only one.
    Character([u16; 2]),
    Incomplete,
    Malformed,
}

pub struct CharsetTables {
    pub charset: CharsetId,
    pub is_single_byte: bool,
    /// Whether it is a Chinese, Japanese or Korean charset.
    pub is_cjk: bool,
    /// Whether [`Self::find_duplicate_code`] applies to it.
    pub has_duplicates: bool,
    /// The code unit of each non-ASCII byte of a single-byte charset, or U+FFFD.
    high_units: [u16; 128],
    /// The byte of each code unit below 256 in a single-byte charset, or zero.
    low_bytes: [u8; 256],
    codes: PagedTable<u32>,
    /// Indexed by one byte, or by two with the lead byte in the high half.
    characters: PagedTable<Lookup>,
}

impl CharsetTables {
    pub fn get(charset: CharsetId) -> &'static Self {
        static TABLES: [OnceLock<Box<CharsetTables>>; 256] = [const { OnceLock::new() }; 256];
        TABLES[usize::from(charset.number())].get_or_init(|| {
            let is_single_byte = matches!(charset.charset(), Charset::SingleByte(_));
            let mut high_units = [REPLACEMENT; 128];
            if is_single_byte {
                let bytes: [u8; 128] = std::array::from_fn(|index| 0x80 + index as u8);
                let units = decode(charset, &bytes, true, Some(&[REPLACEMENT])).unwrap_or_default();
                high_units.iter_mut().zip(units.iter()).for_each(|(slot, &unit)| *slot = unit);
            }
            let (codes, characters) = (PagedTable::new(), PagedTable::new());
            let is_cjk = matches!(charset.charset(), Charset::MultiByte(_));
            let has_duplicates = charset.charset().family() == Family::ShiftJis;
            let low_bytes = [0; 256];
            let mut tables = Box::new(Self {
                charset,
                is_single_byte,
                is_cjk,
                has_duplicates,
                high_units,
                low_bytes,
                codes,
                characters,
            });
            if is_single_byte {
                tables.low_bytes =
                    std::array::from_fn(|unit| tables.compute_code(unit as u16) as u8);
            }
            tables
        })
    }

    /// Returns the bytes that decode to the non-ASCII `unit`, the first in the low byte, or zero.
    #[inline(always)]
    pub fn encode_unit(&self, unit: u16) -> u32 {
        self.codes.get(unit, |unit| self.compute_code(unit))
    }

    /// As [`Self::encode_unit`], but faster for a single-byte charset. Returns zero for ASCII.
    #[inline(always)]
    pub fn encode_single_byte(&self, unit: u16) -> u32 {
        self.low_bytes
            .get(usize::from(unit))
            .map_or_else(|| self.encode_unit(unit), |&byte| byte.into())
    }

    fn compute_code(&self, unit: u16) -> u32 {
        if unit < 0x80 || unit == REPLACEMENT {
            return 0;
        }
        if !self.is_single_byte {
            return self.encode_character(&[unit]);
        }
        match (self.high_units.iter().position(|&each| each == unit), u8::try_from(unit)) {
            (Some(index), _) => 0x80 + index as u32,
            // Many decoders map an unassigned byte to the code point of its value.
            (None, Ok(byte @ 0x80..)) if self.is_unassigned(byte) => byte.into(),
            // These two stand for their ISO subsets too, which have the C1 controls.
            (None, Ok(byte @ 0x80..0xA0))
                if matches!(self.charset.name(), "windows1252" | "windows1254") =>
            {
                byte.into()
            }
            _ => 0,
        }
    }

    /// As [`Self::encode_unit`], for the `units` of any character of a multi-byte charset.
    pub fn encode_character(&self, units: &[u16]) -> u32 {
        let Some(bytes) = encode(self.charset, units) else { return 0 };
        // A best-fit mapping to ASCII, such as that of U+00A5 in Shift_JIS, is not reversible.
        if bytes.len() > 4 || bytes.is_ascii() {
            return 0;
        }
        bytes.iter().rev().fold(0, |code, &byte| code << 8 | u32::from(byte))
    }

    /// Returns the other code of a character that Shift_JIS has twice: among IBM's extensions,
    /// where the encoder puts it, and among NEC's copies of them.
    #[cold]
    pub fn find_duplicate_code(&self, unit: u16) -> Option<u32> {
        let is_duplicate = |&code: &u16| self.decode_short(code) == Lookup::Character([unit, 0]);
        if self.encode_unit(unit) & 0xFF < 0xFA {
            return None;
        }
        (0xED40..0xEEFD).find(is_duplicate).map(|code| code.swap_bytes().into())
    }

    /// Whether a decoder of this single-byte charset may replace the non-ASCII `byte`.
    pub fn is_unassigned(&self, byte: u8) -> bool {
        matches!(self.high_units[usize::from(byte & 0x7F)], REPLACEMENT | 0x80..0xA0)
    }

    /// Decodes a non-ASCII byte, or `lead << 8 | trail`.
    #[inline(always)]
    pub fn decode_short(&self, code: u16) -> Lookup {
        self.characters.get(code, |code| match code.to_be_bytes() {
            [0, byte] => self.decode_character(&[byte]),
            pair => self.decode_character(&pair),
        })
    }

    /// Decodes `bytes`, no proper prefix of which is a character.
    pub fn decode_character(&self, bytes: &[u8]) -> Lookup {
        match decode(self.charset, bytes, true, None).as_deref() {
            Some(&[unit]) => Lookup::Character([unit, 0]),
            Some(&[first, second]) => Lookup::Character([first, second]),
            None if decode(self.charset, bytes, false, None).is_some() => Lookup::Incomplete,
            _ => Lookup::Malformed,
        }
    }
}

/// Returns `None` if `charset` cannot encode all of `text`.
fn encode(charset: CharsetId, text: &[u16]) -> Option<Buf<u8>> {
    let mut bytes = Buf::default();
    create_encoder(charset).encode(text, true, &mut bytes).ok().map(|_| bytes)
}

/// A strict encoder that also has the characters that the Encoding Standard only decodes.
pub fn create_encoder(charset: CharsetId) -> Encoder {
    Encoder { legacy: true, ..Encoder::new(charset.charset()) }
}

/// Returns `None` if `bytes` is malformed and there is no `replacement`.
fn decode(
    charset: CharsetId,
    bytes: &[u8],
    is_last: bool,
    replacement: Option<&[u16]>,
) -> Option<Buf<u16>> {
    let mut text = Buf::default();
    let mut sink = TextSink { out: &mut text, replacement, malformed: 0 };
    let decoder = Decoder { charset: charset.charset(), strip_bom: false };
    decoder.decode(&mut DecoderState::default(), bytes, is_last, &mut sink).ok().map(|_| text)
}
