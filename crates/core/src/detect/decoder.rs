//! Decodes a few bytes in any charset, without building the tables that bulk conversion needs.

use super::model::{Adjacency, Cost, MALFORMED, NAT, get_cost_with_adjacency};
use crate::Buf;
use crate::charset::{ByteOrder, CharsetId, Family, TextSink};
use crate::convert::Decoded;
use crate::utf::{REPLACEMENT, first_char, utf8, utf16, utf32};
use encoding_rs::{BIG5, DecoderResult, EUC_JP, EUC_KR, GB18030, SHIFT_JIS};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A stateless decoder for samples of an input.
#[derive(Clone, Copy)]
pub enum SampleDecoder {
    Utf8,
    /// UTF-16 and UTF-32, by the bytes in a unit.
    Wide {
        width: u8,
        big_endian: bool,
    },
    /// ISO-2022-JP and UTF-7. A sample does not show their state, so only their escape sequences
    /// are scored.
    SevenBit {
        has_escapes: bool,
    },
    SingleByte(CharsetId),
    MultiByte(MultiByteDecoder),
}

/// The approximate cost of an ASCII character.
pub const ASCII_BYTE_COST: Cost = 3 * NAT;

/// A character, or [`MALFORMED`], and its length in bytes.
type DecodedCharacter = (u32, usize);

impl SampleDecoder {
    pub fn new(id: CharsetId) -> Self {
        let charset = id.charset();
        let big_endian = charset.byte_order() == Some(ByteOrder::Big);
        match charset.family() {
            Family::Utf8 | Family::Cesu8 => Self::Utf8,
            Family::Utf16 => Self::Wide { width: 2, big_endian },
            Family::Utf32 => Self::Wide { width: 4, big_endian },
            Family::Iso2022Jp => Self::SevenBit { has_escapes: true },
            Family::Utf7 | Family::Utf7Imap | Family::Replacement => {
                Self::SevenBit { has_escapes: false }
            }
            Family::SingleByte | Family::Ebcdic => Self::SingleByte(id),
            Family::Gb => Self::MultiByte(MultiByteDecoder::Gb),
            Family::Big5 => Self::MultiByte(MultiByteDecoder::Big5),
            Family::ShiftJis => Self::MultiByte(MultiByteDecoder::ShiftJis),
            Family::EucJp => Self::MultiByte(MultiByteDecoder::EucJp),
            Family::EucKr => Self::MultiByte(MultiByteDecoder::EucKr),
        }
    }

    /// Calls `emit` with emit character of `bytes`. Returns the length of an incomplete last one.
    #[inline(always)]
    pub fn decode(self, bytes: &[u8], mut emit: impl FnMut(u32)) -> usize {
        match self {
            Self::Utf8 => decode_with(decode_next_utf8, bytes, emit),
            Self::Wide { width: 2, big_endian } => {
                decode_with(|rest| to_character(utf16::next(big_endian, rest)), bytes, emit)
            }
            Self::Wide { big_endian, .. } => {
                decode_with(|rest| to_character(utf32::next(big_endian, rest)), bytes, emit)
            }
            Self::SevenBit { has_escapes } => {
                decode_with(|rest| Some(decode_next_seven_bit(rest, has_escapes)), bytes, emit)
            }
            Self::SingleByte(id) => {
                let characters = get_character_table(id);
                bytes.iter().for_each(|&byte| emit(characters[usize::from(byte)].into()));
                0
            }
            Self::MultiByte(decoder) => decode_with(
                |rest| decoder.next(rest).map(|code| (code.character(), code.len())),
                bytes,
                emit,
            ),
        }
    }
}

#[inline(always)]
fn decode_with(
    next: impl Fn(&[u8]) -> Option<DecodedCharacter>,
    mut rest: &[u8],
    mut emit: impl FnMut(u32),
) -> usize {
    while !rest.is_empty()
        && let Some((character, len)) = next(rest)
    {
        emit(character);
        rest = &rest[len..];
    }
    rest.len()
}

/// Returns `None` for an incomplete character.
#[inline(always)]
fn to_character(decoded: Decoded) -> Option<DecodedCharacter> {
    match decoded {
        Decoded::Unit(unit, len) => Some((unit.into(), len)),
        Decoded::Pair(pair, len) => Some((first_char(&pair).map_or(MALFORMED, u32::from), len)),
        Decoded::Malformed(len) | Decoded::Nothing(len) => Some((MALFORMED, len)),
        Decoded::Incomplete => None,
    }
}

#[inline(always)]
pub fn decode_next_utf8(bytes: &[u8]) -> Option<DecodedCharacter> {
    to_character(utf8::next(bytes))
}

fn decode_next_seven_bit(bytes: &[u8], has_escapes: bool) -> DecodedCharacter {
    /// An escape sequence is as common in ISO-2022-JP as a space is in other text.
    const SHIFT: u32 = ' ' as u32;
    match *bytes {
        [0x1B, b'$', b'B' | b'@', ..] | [0x1B, b'(', b'I' | b'J', ..] if has_escapes => (SHIFT, 3),
        // Terminals write this one too.
        [0x1B, b'(', b'B', ..] => (0x1B, 1),
        [0x1B, _, _, ..] if has_escapes => (MALFORMED, 1),
        [ascii @ ..0x80, ..] => (ascii.into(), 1),
        _ => (MALFORMED, 1),
    }
}

/// Returns the character of each byte in a single-byte charset.
pub fn get_character_table(id: CharsetId) -> &'static [u16; 256] {
    static TABLES: [OnceLock<Box<[u16; 256]>>; 256] = [const { OnceLock::new() }; 256];
    TABLES[usize::from(id.number())].get_or_init(|| {
        let mut out = Buf::default();
        let mut sink = TextSink { out: &mut out, replacement: Some(&[REPLACEMENT]), malformed: 0 };
        // With no memory for this, every byte is malformed.
        let _ = id.charset().decode(
            &mut Default::default(),
            &std::array::from_fn::<u8, 256, _>(|index| index as u8),
            &mut sink,
        );
        let unit = |byte| out.get(byte).copied().filter(|&unit| unit != REPLACEMENT);
        Box::new(std::array::from_fn(|byte| unit(byte).unwrap_or(MALFORMED as u16)))
    })
}

/// A multi-byte charset. Each pair of bytes is decoded once, and cached.
#[derive(Clone, Copy)]
pub enum MultiByteDecoder {
    Gb,
    Big5,
    ShiftJis,
    EucJp,
    EucKr,
}

/// A character in its low 21 bits, then its length in three, then its unigram cost.
#[derive(Clone, Copy)]
struct Code(u32);

impl Code {
    fn new((character, len): DecodedCharacter) -> Self {
        Self(
            character
                | (len as u32) << 21
                | (get_cost_with_adjacency(character, Adjacency::NonAscii) as u32) << 24,
        )
    }

    fn character(self) -> u32 {
        self.0 & 0x1F_FFFF
    }

    fn len(self) -> usize {
        (self.0 >> 21 & 7) as usize
    }

    fn unigram_cost(self) -> Cost {
        (self.0 >> 24) as Cost
    }
}

impl MultiByteDecoder {
    /// The code that `bytes` start with, unless they end inside it. ASCII has no unigram cost.
    #[inline(always)]
    fn next(self, bytes: &[u8]) -> Option<Code> {
        static CACHE: [[AtomicU32; 1 << 15]; 5] =
            [const { [const { AtomicU32::new(0) }; 1 << 15] }; 5];
        match *bytes {
            [ascii @ ..0x80, ..] => Some(Code(u32::from(ascii) | 1 << 21)),
            [lead, trail, ..] => {
                let slot =
                    &CACHE[self as usize][usize::from(lead & 0x7F) << 8 | usize::from(trail)];
                match slot.load(Relaxed) {
                    0 => match self.decode_uncached(&bytes[..2]) {
                        Some(code) => Some(code).inspect(|code| slot.store(code.0, Relaxed)),
                        None => self.decode_uncached(bytes),
                    },
                    cached => Some(Code(cached)),
                }
            }
            _ => self.decode_uncached(bytes),
        }
    }

    /// The unigram cost of `bytes`, less [`ASCII_BYTE_COST`] for emit that is ASCII.
    #[inline(always)]
    pub fn get_unigram_cost(self, mut bytes: &[u8]) -> Cost {
        let mut cost = 0;
        while bytes.len() > 1
            && let Some(code) = self.next(bytes)
        {
            let has_ascii_trail = code.len() > 1 && bytes[1].is_ascii();
            cost += code.unigram_cost() - if has_ascii_trail { ASCII_BYTE_COST } else { 0 };
            bytes = &bytes[code.len()..];
        }
        cost + bytes.iter().filter(|byte| !byte.is_ascii()).count() as Cost * ASCII_BYTE_COST
    }

    #[cold]
    fn decode_uncached(self, bytes: &[u8]) -> Option<Code> {
        let whatwg = [GB18030, BIG5, SHIFT_JIS, EUC_JP, EUC_KR][self as usize];
        let mut decoder = whatwg.new_decoder_without_bom_handling();
        let mut units = [0; 4];
        let next = (1..).zip(bytes.chunks(1)).find_map(|(len, byte)| {
            match decoder.decode_to_utf16_without_replacement(byte, &mut units, false) {
                (DecoderResult::Malformed(len, _), ..) => Some((MALFORMED, len.into())),
                (.., written) => Some((first_char(&units[..written])?.into(), len)),
            }
        });
        next.map(Code::new)
    }
}
