//! ISO-2022-JP, as in the Encoding Standard. Its two-byte codes are EUC-JP's without their top bits.

use super::multi_byte::EUC_JP;
use super::tables::whatwg_bytes;
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::simd::double_byte::pair_index;
use crate::simd::{self, AsciiSet, Progress};
use crate::utf::first_char;
use crate::{Buf, Result};
use CharacterSet::{Ascii, Jis0208, Katakana, Roman};
use std::cell::Cell;
use std::sync::LazyLock;

const ESC: u8 = 0x1B;
/// Text may not contain these, because they would change how the rest is decoded.
const SHIFTS: [u8; 3] = [0x0E, 0x0F, ESC];
const DIRECT: AsciiSet = AsciiSet::range(0, 0x7F).toggled(&SHIFTS);

/// The character set that the last escape sequence selected, in the order of `ESCAPES`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CharacterSet {
    #[default]
    Ascii,
    Roman,
    Katakana,
    Jis0208,
}

/// The decoder's mode between characters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecoderMode {
    pub set: CharacterSet,
    /// Two consecutive escape sequences are an error.
    pub follows_escape: bool,
}

const ESCAPES: [&[u8; 3]; 4] = [b"\x1B(B", b"\x1B(J", b"\x1B(I", b"\x1B$B"];
const HALFWIDTH_KATAKANA: std::ops::RangeInclusive<u16> = 0xFF61..=0xFF9F;

/// Whether `bytes` contain ESC, SO or SI.
pub fn has_shifts(bytes: &[u8]) -> bool {
    memchr::memchr3(SHIFTS[0], SHIFTS[1], SHIFTS[2], bytes).is_some()
}

/// Decodes the complete characters and escape sequences of `src`, and returns their length in bytes.
pub fn decode(saved_mode: &mut DecoderMode, src: &[u8], sink: &mut TextSink) -> Result<usize> {
    let units = EUC_JP.unit_table();
    let mode = Cell::new(*saved_mode);
    let kernel = |src: &[u8], dst: &mut [u16]| match mode.get().set {
        Ascii if !mode.get().follows_escape => simd::ascii::widen(&DIRECT, src, dst),
        _ => Progress::NONE,
    };
    let read = sink.decode(src, kernel, |rest| {
        let before = mode.get();
        let switch = |set| {
            mode.set(DecoderMode { set, follows_escape: true });
            if before.follows_escape { Decoded::Malformed(3) } else { Decoded::Nothing(3) }
        };
        let decoded = match (before.set, rest) {
            (_, [ESC] | [ESC, b'(' | b'$']) | (Jis0208, [0x21..=0x7E]) => {
                return Decoded::Incomplete;
            }
            (_, [ESC, b'(', b'B', ..]) => return switch(Ascii),
            (_, [ESC, b'(', b'J', ..]) => return switch(Roman),
            (_, [ESC, b'(', b'I', ..]) => return switch(Katakana),
            (_, [ESC, b'$', b'@' | b'B', ..]) => return switch(Jis0208),
            (Roman, [b'\\', ..]) => Decoded::Unit(0xA5, 1),
            (Roman, [b'~', ..]) => Decoded::Unit(0x203E, 1),
            (Ascii | Roman, &[byte, ..]) if DIRECT.contains(byte.into()) => {
                Decoded::Unit(byte.into(), 1)
            }
            (Katakana, &[byte @ 0x21..=0x5F, ..]) => Decoded::Unit(0xFF40 + u16::from(byte), 1),
            (Jis0208, &[lead @ 0x21..=0x7E, trail, ..]) if trail != ESC => {
                // The table has no trail outside A1 to FE, so the lookup validates this one.
                match units[pair_index([lead | 0x80, trail ^ 0x80])] {
                    0 => Decoded::Malformed(2),
                    unit => Decoded::Unit(unit, 2),
                }
            }
            _ => Decoded::Malformed(1),
        };
        mode.set(DecoderMode { follows_escape: false, ..before });
        decoded
    });
    *saved_mode = mode.get();
    read
}

/// Ends the input inside an escape sequence or a character, of which `unread` is the start.
pub fn finish(mode: &mut DecoderMode, unread: &[u8], sink: &mut TextSink) -> Result<()> {
    sink.replace(0)?;
    // What followed a lone ESC is text.
    if decode(mode, &unread[1..], sink)? < unread.len() - 1 {
        sink.replace(1)?;
    }
    Ok(())
}

/// Encodes `src`, and returns how many units it read. `legacy` keeps halfwidth katakana, which the
/// standard writes as fullwidth.
pub fn encode(
    saved_mode: &mut CharacterSet,
    src: &[u16],
    legacy: bool,
    substitute: Option<u8>,
    out: &mut Buf<u8>,
) -> Result<usize> {
    let codes = &EUC_JP.short_codes().codes;
    let mode = Cell::new(*saved_mode);
    let kernel = |src: &[u16], dst: &mut [u8]| match mode.get() {
        Ascii => simd::ascii::narrow(&DIRECT, src, dst),
        _ => Progress::NONE,
    };
    let ascii = |byte| {
        let stays_roman = mode.get() == Roman && byte != b'\\' && byte != b'~';
        (if stays_roman { Roman } else { Ascii }, [byte, 0])
    };
    let read = convert(src, out, 5, kernel, |rest, dst| {
        let mut read = 1;
        let (needed, code) = match rest[0] {
            unit if DIRECT.contains(unit) => ascii(unit as u8),
            0xA5 => (Roman, [b'\\', 0]),
            0x203E => (Roman, [b'~', 0]),
            unit @ 0xFF61..=0xFF9F if legacy => (Katakana, [(unit - 0xFF40) as u8, 0]),
            unit @ 0xFF61..=0xFF9F => (Jis0208, FULLWIDTH[usize::from(unit - 0xFF61)]),
            unit => match (codes[usize::from(unit)].to_le_bytes(), substitute) {
                ([lead @ 0xA1..=0xFE, trail], _) => (Jis0208, [lead & 0x7F, trail & 0x7F]),
                (_, None) => return Step::Stop,
                (_, Some(byte)) => {
                    read = first_char(rest).map_or(1, char::len_utf16);
                    ascii(byte)
                }
            },
        };
        dst[..3].copy_from_slice(ESCAPES[needed as usize]);
        let start = if mode.replace(needed) == needed { 0 } else { 3 };
        dst[start..start + 2].copy_from_slice(&code);
        Step::Done(read, start + 1 + usize::from(needed == Jis0208))
    })?;
    *saved_mode = mode.get();
    // The caller's replacement for an unmappable character has to decode as ASCII.
    if read < src.len() && *saved_mode != Roman {
        return_to_ascii(saved_mode, out)?;
    }
    Ok(read)
}

/// Writes the escape sequence for ASCII, unless that is the current mode.
pub fn return_to_ascii(mode: &mut CharacterSet, out: &mut Buf<u8>) -> Result<()> {
    if std::mem::replace(mode, Ascii) == Ascii { Ok(()) } else { out.extend(ESCAPES[0]) }
}

/// The two-byte code that replaces each halfwidth katakana.
static FULLWIDTH: LazyLock<Vec<[u8; 2]>> = LazyLock::new(|| {
    let code = |unit| {
        let mut buffer = [0; _];
        let escaped = whatwg_bytes(encoding_rs::ISO_2022_JP, unit, &mut buffer);
        [escaped[3], escaped[4]]
    };
    HALFWIDTH_KATAKANA.map(code).collect()
});
