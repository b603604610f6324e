//! The streaming encoder.

use super::catalog::Charset;
use super::iso_2022_jp;
use super::mode::EncoderMode;
use crate::utf::{
    LoneSurrogate, cesu8, first_char, is_high_surrogate, is_low_surrogate, utf8, utf16, utf32,
};
use crate::{Buf, Error, Result};

/// Encodes text in chunks.
#[derive(Clone, Copy)]
pub struct Encoder {
    pub charset: Charset,
    /// Also encode the characters that the Encoding Standard only decodes.
    pub legacy: bool,
    /// Replaces an unmappable character; the Unicode forms write U+FFFD instead.
    /// `None` makes such a character an error.
    pub substitute: Option<u8>,
    /// The state between chunks.
    pub mode: EncoderMode,
}

/// An index into a text, in code units and in code points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub unit_index: usize,
    pub character_index: usize,
}

impl Encoder {
    /// Returns an encoder in its initial mode, which fails at an unmappable character.
    #[inline]
    pub fn new(charset: Charset) -> Self {
        Self { charset, legacy: false, substitute: None, mode: EncoderMode::default() }
    }

    /// Encodes the next chunk, and returns how many units it read. Unless the chunk is the `last`,
    /// its final unit may be left for the caller to pass again.
    ///
    /// After [`Error::Unmappable`], `out` contains the output before that character, and the encoder
    /// can continue after it.
    pub fn encode(&mut self, chunk: &[u16], last: bool, out: &mut Buf<u8>) -> Result<usize> {
        let mut src = chunk;
        let Self { charset, legacy, substitute, ref mut mode } = *self;
        if let [before @ .., unit] = src
            && !last
            && (is_high_surrogate(*unit)
                || matches!(charset, Charset::MultiByte(table) if table.looks_ahead_from(*unit, legacy)))
        {
            src = before;
        }
        let replace = substitute.is_some();
        let policy = if replace { LoneSurrogate::Replace } else { LoneSurrogate::Stop };
        let read = match charset {
            // As in browsers, the output encoding of `replacement` is UTF-8.
            Charset::Utf8 | Charset::Replacement => utf8::encode(src, replace, out),
            Charset::AutoEndian { .. } => {
                self.charset = charset.with_encoder_byte_order();
                return self.encode(chunk, last, out);
            }
            Charset::Cesu8 => cesu8::encode(src, out),
            Charset::Utf16 { big_endian } => utf16::encode(big_endian, src, policy, out),
            Charset::Utf32 { big_endian } => utf32::encode(big_endian, src, policy, out),
            Charset::Iconv07(form) => form.encode(src, out),
            Charset::Utf7(variant) => return variant.encode(&mut mode.utf7, src, last, out),
            Charset::Iso2022Jp => {
                iso_2022_jp::encode(&mut mode.iso_2022_jp, src, legacy, substitute, out)
            }
            Charset::SingleByte(table) => table.encode(src, substitute, out),
            Charset::MultiByte(table) => table.encode(src, legacy, substitute, out),
        }?;
        if let Some(&unit) = src.get(read) {
            let code_point = first_char(&src[read..]).map_or(unit.into(), u32::from);
            return Err(Error::Unmappable { offset: read as u64, code_point });
        }
        if last && matches!(charset, Charset::Iso2022Jp) {
            iso_2022_jp::return_to_ascii(&mut mode.iso_2022_jp, out)?;
        }
        Ok(read)
    }

    /// Calls `on_unmappable` for each unmappable character of `src`, and returns where it
    /// stopped reading, as [`Self::encode`] does.
    pub fn find_unmappable(
        mut self,
        src: &[u16],
        last: bool,
        scratch: &mut Buf<u8>,
        mut on_unmappable: impl FnMut(Position) -> Result<()>,
    ) -> Result<Position> {
        self.substitute = None;
        let mut position = Position::default();
        loop {
            scratch.clear();
            let rest = &src[position.unit_index..];
            let (mappable_len, unmappable) = match self.encode(rest, last, scratch) {
                Err(Error::Unmappable { offset, code_point }) => {
                    (offset as usize, Some(code_point))
                }
                result => (result?, None),
            };
            // Every low surrogate in the mappable text ends a pair.
            let mappable = &rest[..mappable_len];
            position.character_index +=
                mappable.iter().filter(|&&unit| !is_low_surrogate(unit)).count();
            position.unit_index += mappable_len;
            let Some(code_point) = unmappable else { return Ok(position) };
            on_unmappable(position)?;
            position.unit_index += if code_point > 0xFFFF { 2 } else { 1 };
            position.character_index += 1;
        }
    }
}
