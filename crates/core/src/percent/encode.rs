use super::escapes::{find_window_end, parse_escape};
use super::table::{EscapeTable, MAX_SCALAR_LEN, MAX_UTF8_EXPANSION, SCALAR_CAPACITY};
use crate::charset::{Charset, Encoder, EncoderMode};
use crate::convert::{Step, convert};
use crate::simd::percent::{EscapeRules, escape_bytes, escape_text};
use crate::simd::scan::ascii_len;
use crate::simd::{AsciiSet, Unit};
use crate::utf::first_char_or_replacement;
use crate::{Buf, Error, Result};
use core::fmt::NumBuffer;

/// Escapes text or bytes. Each method appends to `out`, and may overwrite `scratch`.
#[derive(Clone, Copy)]
pub struct PercentEncoder<'a> {
    /// The output for each byte.
    pub table: &'a EscapeTable,
    /// The charset in which text is encoded before it is escaped.
    pub charset: Charset,
    /// Copy each valid `%XX` of the input.
    pub keep_escapes: bool,
    /// Escape every byte of an escaped character, even one that equals a kept character.
    pub whole_characters: bool,
    /// Make a lone surrogate or an unmappable character an error.
    pub fatal: bool,
}

/// The number of units that a legacy charset encodes at a time, which bounds the scratch buffer.
const LEGACY_CHUNK_LEN: usize = 8192;

/// Returns the table that keeps nothing.
fn get_escape_all_table(lowercase: bool) -> &'static EscapeTable {
    const fn create_table(lowercase: bool) -> EscapeTable {
        EscapeTable::new(EscapeRules { keep: AsciiSet::EMPTY, space_as_plus: false, lowercase })
    }
    static TABLES: [EscapeTable; 2] = [create_table(false), create_table(true)];
    &TABLES[usize::from(lowercase)]
}

impl<'a> PercentEncoder<'a> {
    /// Creates a lenient UTF-8 encoder.
    pub fn new(table: &'a EscapeTable) -> Self {
        let charset = Charset::Utf8;
        Self { table, charset, keep_escapes: false, whole_characters: false, fatal: false }
    }

    /// Returns the maximum number of bytes of output for one code unit.
    #[inline]
    pub fn get_max_expansion(&self) -> usize {
        match self.charset {
            Charset::Utf8 => MAX_UTF8_EXPANSION,
            Charset::Iso2022Jp => "%1B%28%42%26%2365533%3B".len(),
            _ => "%26%2365533%3B".len(),
        }
    }

    /// As [`Self::encode_text`], for one window of a text. `mode` is the charset's state, which is
    /// the default before the first window. Returns the number of units read: all of them if `is_last`.
    #[inline(always)]
    pub fn encode_window(
        &self,
        mode: &mut EncoderMode,
        text: &[u16],
        is_last: bool,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let text = if is_last { text } else { &text[..find_window_end(text)] };
        if !matches!(self.charset, Charset::Iso2022Jp) {
            return self.encode_text(text, scratch, out).map(|()| text.len());
        }
        // These two options shift back to ASCII after each run, so a window's end would add a shift.
        match self.keep_escapes || self.whole_characters {
            true if !is_last => Ok(0),
            true => self.encode_in_parts(text, scratch, out).map(|()| text.len()),
            false => self.continue_legacy(self.table, mode, text, is_last, scratch, out),
        }
    }

    /// Escapes `bytes` as they are, whatever the charset.
    pub fn encode_bytes(&self, bytes: &[u8], out: &mut Buf<u8>) -> Result<()> {
        self.encode_between_escapes(bytes, out, |part, out| escape(self.table, part, out))
    }

    /// Encodes `text` in the charset and escapes the bytes. Unless `fatal` is set, an unmappable
    /// character becomes an escaped `&#N;`, and a lone surrogate counts as U+FFFD.
    #[inline(always)]
    pub fn encode_text(
        &self,
        text: &[u16],
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<()> {
        if matches!(self.charset, Charset::Utf8) && !self.keep_escapes {
            return self.encode_utf8(text, out);
        }
        self.encode_in_parts(text, scratch, out)
    }

    fn encode_in_parts(
        &self,
        text: &[u16],
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<()> {
        self.encode_between_escapes(text, out, |part, out| match self.charset {
            Charset::Utf8 => self.encode_utf8(part, out),
            _ if self.charset.is_ascii_compatible() && ascii_len(part) == part.len() => {
                self.encode_utf8(part, out)
            }
            _ if self.whole_characters => self.encode_runs(part, scratch, out),
            _ => self.encode_legacy(self.table, part, scratch, out),
        })
    }

    /// Whether `encoded`, the output for a text of `text_len` units, is the same string.
    #[inline]
    pub fn is_unchanged(&self, text_len: usize, encoded: &[u8]) -> bool {
        matches!(self.charset, Charset::Utf8)
            && self.table.get_rules().is_unchanged(text_len, encoded)
    }

    /// Finds escapes in the input and not in its encoded bytes, where ISO-2022-JP's codes contain `%`.
    #[inline(always)]
    fn encode_between_escapes<U: Unit>(
        &self,
        src: &[U],
        out: &mut Buf<u8>,
        mut encode: impl FnMut(&[U], &mut Buf<u8>) -> Result<()>,
    ) -> Result<()> {
        let mut start = 0;
        loop {
            let mut indices = start..if self.keep_escapes { src.len() } else { 0 };
            let end =
                indices.find(|&index| parse_escape(&src[index..]).is_some()).unwrap_or(src.len());
            if end > start {
                encode(&src[start..end], out).map_err(|error| error.offset_by(start as u64))?;
            }
            let Some(escape) = src[end..].first_chunk::<3>() else { return Ok(()) };
            out.extend(&escape.map(|unit| unit.into() as u8))?;
            start = end + 3;
        }
    }

    #[inline(always)]
    fn encode_utf8(&self, text: &[u16], out: &mut Buf<u8>) -> Result<()> {
        if text.len() <= MAX_SCALAR_LEN
            && let Some(dst) = out.spare_capacity(SCALAR_CAPACITY)?.first_chunk_mut()
            && let Some(written) = self.table.escape_short(text, dst)
        {
            out.advance(written);
            return Ok(());
        }
        self.encode_long_utf8(text, out)
    }

    fn encode_long_utf8(&self, text: &[u16], out: &mut Buf<u8>) -> Result<()> {
        let rules = self.table.get_rules();
        let read = convert(
            text,
            out,
            MAX_UTF8_EXPANSION,
            |src, dst| escape_text(&rules, src, dst),
            #[inline(always)]
            |rest, dst| match rest[0] {
                ascii @ ..0x80 => Step::Done(1, self.table.write_byte(ascii as u8, dst)),
                _ => first_char_or_replacement(rest, !self.fatal).map_or(Step::Stop, |character| {
                    Step::Done(character.len_utf16(), self.table.write_non_ascii(character, dst))
                }),
            },
        )?;
        match text.get(read) {
            Some(&lone) => Err(Error::Unmappable { offset: read as u64, code_point: lone.into() }),
            None => Ok(()),
        }
    }

    /// As in Java, each run of characters to escape is encoded separately.
    fn encode_runs(&self, text: &[u16], scratch: &mut Buf<u8>, out: &mut Buf<u8>) -> Result<()> {
        let EscapeRules { keep, space_as_plus, lowercase } = self.table.get_rules();
        let is_kept = |unit: u16| keep.contains(unit) || space_as_plus && unit == u16::from(b' ');
        let mut start = 0;
        for run in text.chunk_by(|&a, &b| is_kept(a) == is_kept(b)) {
            let encoded = match is_kept(run[0]) {
                true => self.encode_utf8(run, out),
                false => self.encode_legacy(get_escape_all_table(lowercase), run, scratch, out),
            };
            encoded.map_err(|error| error.offset_by(start))?;
            start += run.len() as u64;
        }
        Ok(())
    }

    fn encode_legacy(
        &self,
        table: &EscapeTable,
        text: &[u16],
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<()> {
        self.continue_legacy(table, &mut EncoderMode::default(), text, true, scratch, out).map(drop)
    }

    fn continue_legacy(
        &self,
        table: &EscapeTable,
        mode: &mut EncoderMode,
        text: &[u16],
        is_last: bool,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let mut encoder =
            Encoder { charset: self.charset, legacy: false, substitute: None, mode: *mode };
        let mut start = 0;
        loop {
            let end = text.len().min(start + LEGACY_CHUNK_LEN);
            scratch.clear();
            let encoded = encoder.encode(&text[start..end], is_last && end == text.len(), scratch);
            escape(table, scratch, out)?;
            match encoded {
                Ok(read) if end == text.len() => {
                    *mode = encoder.mode;
                    return Ok(start + read);
                }
                Ok(read) => start += read,
                Err(Error::Unmappable { offset, code_point }) if !self.fatal => {
                    start += offset as usize + if code_point > 0xFFFF { 2 } else { 1 };
                    if (0xD800..0xE000).contains(&code_point) {
                        self.encode_replacement(table, &mut encoder, scratch, out)?;
                    } else {
                        // Only ISO-2022-JP cannot map controls, and the standard reports U+FFFD.
                        let is_shift = matches!(code_point, 0x0E | 0x0F | 0x1B);
                        self.write_reference(if is_shift { 0xFFFD } else { code_point }, out)?;
                    }
                }
                Err(error) => return Err(error.offset_by(start as u64)),
            }
        }
    }

    /// A lone surrogate counts as U+FFFD, which GB18030 can encode.
    fn encode_replacement(
        &self,
        table: &EscapeTable,
        encoder: &mut Encoder,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<()> {
        scratch.clear();
        match encoder.encode(&[0xFFFD], false, scratch) {
            Err(Error::Unmappable { .. }) => self.write_reference(0xFFFD, out),
            encoded => encoded.and_then(|_| escape(table, scratch, out)),
        }
    }

    /// Writes `&#N;`, with its punctuation escaped in every dialect, so that it cannot split a query.
    fn write_reference(&self, code_point: u32, out: &mut Buf<u8>) -> Result<()> {
        out.extend(b"%26%23")?;
        out.extend(code_point.format_into(&mut NumBuffer::new()).as_bytes())?;
        out.extend(if self.table.get_rules().lowercase { b"%3b" } else { b"%3B" })
    }
}

fn escape(table: &EscapeTable, bytes: &[u8], out: &mut Buf<u8>) -> Result<()> {
    let rules = table.get_rules();
    let kernel = |src: &[u8], dst: &mut [u8]| escape_bytes(&rules, src, dst);
    convert(bytes, out, 3, kernel, |rest, dst| Step::Done(1, table.write_byte(rest[0], dst)))?;
    Ok(())
}
