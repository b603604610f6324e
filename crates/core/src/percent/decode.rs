use super::escapes::{find_window_end, parse_escape};
use crate::charset::{Charset, DecoderMode};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::simd::percent::{UnescapeRules, unescape, unescape_ascii};
use crate::simd::{AsciiSet, Progress, Unit};
use crate::utf::{REPLACEMENT, utf8};
use crate::{Buf, Error, Result};

/// The maximum length of a text that is decoded in one scalar pass.
pub const MAX_SHORT_LEN: usize = 36;

/// Decodes escapes. Each method appends to `out`, and may overwrite `scratch`.
#[derive(Clone, Copy)]
pub struct PercentDecoder {
    /// The charset of the escaped bytes.
    pub charset: Charset,
    /// The characters whose escapes are not decoded.
    pub keep_escaped: AsciiSet,
    /// Decode `+` as a space.
    pub plus_as_space: bool,
    /// Make a `%` that starts no escape an error.
    pub reject_invalid_escape: bool,
    /// Make malformed bytes an error.
    pub reject_malformed: bool,
}

impl PercentDecoder {
    /// Decodes to text. If `src` is text, its non-ASCII units are copied.
    #[inline]
    pub fn decode<U: Unit>(
        &self,
        src: &[U],
        scratch: &mut Buf<u8>,
        out: &mut Buf<u16>,
    ) -> Result<()> {
        self.decode_window(&mut DecoderMode::default(), src, true, scratch, out).map(drop)
    }

    /// As [`Self::decode`], for one window of the input. `mode` is the charset's state, which is
    /// the default before the first window. Returns the number of elements read: all if `is_last`.
    #[inline(always)]
    pub fn decode_window<U: Unit>(
        &self,
        mode: &mut DecoderMode,
        src: &[U],
        is_last: bool,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u16>,
    ) -> Result<usize> {
        if let Some(text) = U::as_text(src)
            && is_last
            && text.len() <= MAX_SHORT_LEN
            && matches!(self.charset, Charset::Utf8)
            && let Some(written) = self.decode_short(text, out.spare_capacity(MAX_SHORT_LEN)?)
        {
            out.advance(written);
            return Ok(src.len());
        }
        self.decode_by_runs(mode, src, is_last, scratch, out)
    }

    /// Decodes UTF-8 escapes in one pass, which for a short text is faster than the kernels' three.
    /// Returns the number of units written, or `None` for an error.
    /// `dst` is at least as long as `text`.
    #[inline(always)]
    pub fn decode_short(&self, mut text: &[u16], dst: &mut [u16]) -> Option<usize> {
        let plus = u16::from(if self.plus_as_space { b'+' } else { b'%' });
        let mut written = 0;
        while let [unit, rest @ ..] = text {
            if *unit != u16::from(b'%') {
                dst[written] = if *unit == plus { b' '.into() } else { *unit };
                (text, written) = (rest, written + 1);
                continue;
            }
            let (lead, len) = self.parse_byte(text)?;
            if lead < 0x80 {
                dst[written] = lead.into();
                (text, written) = (&text[len..], written + 1);
                continue;
            }
            let parse_trail = |index: usize| parse_escape(text.get(3 * index..)?);
            let third = if lead >= 0xE0 { parse_trail(2)? } else { 0 };
            let fourth = if lead >= 0xF0 { parse_trail(3)? } else { 0 };
            (text, written) = match utf8::next(&[lead, parse_trail(1)?, third, fourth]) {
                Decoded::Unit(unit, len) => {
                    dst[written] = unit;
                    (&text[3 * len..], written + 1)
                }
                Decoded::Pair(pair, len) => {
                    dst[written..][..2].copy_from_slice(&pair);
                    (&text[3 * len..], written + 2)
                }
                _ => return None,
            };
        }
        Some(written)
    }

    fn decode_by_runs<U: Unit>(
        &self,
        mode: &mut DecoderMode,
        src: &[U],
        is_last: bool,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u16>,
    ) -> Result<usize> {
        let src = if is_last { src } else { &src[..find_window_end(src)] };
        let replacement = (!self.reject_malformed).then_some(&[REPLACEMENT][..]);
        let mut sink = TextSink { out, replacement, malformed: 0 };
        let mut start = 0;
        while start < src.len() {
            if let Some(text) = U::as_text(&src[start..]) {
                start += self.copy_text(text, sink.out)?;
                if start == src.len() {
                    break;
                }
            }
            let rest = &src[start..];
            scratch.clear();
            let unescaped = self.unescape(rest, scratch);
            let is_interrupted = unescaped.map_or(true, |read| !is_last && read == rest.len());
            let decoded = self.charset.decode(mode, scratch, &mut sink).and_then(|decoded_len| {
                let unread = &scratch[decoded_len..];
                if is_interrupted {
                    return Ok(unread.len());
                }
                let finished = self.charset.finish(mode, unread, &mut sink);
                finished.map(|()| 0).map_err(|error| error.offset_by(decoded_len as u64))
            });
            let unread = decoded
                .map_err(|error| self.map_error_offset(error, rest).offset_by(start as u64))?;
            // Malformed bytes before an invalid escape are the first error, in any windows.
            let read = unescaped.map_err(|error| error.offset_by(start as u64))?;
            if is_interrupted {
                return Ok(
                    (0..unread).fold(src.len(), |end, _| self.find_last_byte_start(&src[..end]))
                );
            }
            start += read;
        }
        Ok(src.len())
    }

    fn find_last_byte_start<U: Unit>(&self, src: &[U]) -> usize {
        let is_escape = |&start: &usize| matches!(self.parse_byte(&src[start..]), Some((_, 3)));
        src.len().checked_sub(3).filter(is_escape).unwrap_or(src.len() - 1)
    }

    /// Decodes the longest prefix of `text` that needs no charset, and returns its length.
    #[inline(always)]
    fn copy_text(&self, text: &[u16], out: &mut Buf<u16>) -> Result<usize> {
        let is_ascii_compatible = self.charset.is_ascii_compatible();
        let next = |rest: &[u16]| match self.parse_byte(rest) {
            Some((ascii @ ..0x80, len)) if is_ascii_compatible => Some((ascii.into(), len)),
            _ => (rest[0] > 0x7F).then_some((rest[0], 1)),
        };
        if next(text).is_none() {
            return Ok(0);
        }
        let rules = self.get_rules();
        let kernel = |src: &[u16], dst: &mut [u16]| match is_ascii_compatible {
            true => unescape_ascii(&rules, src, dst),
            false => Progress::NONE,
        };
        convert(text, out, 1, kernel, |rest, dst| {
            let Some((unit, len)) = next(rest) else { return Step::Stop };
            dst[0] = unit;
            Step::Done(len, 1)
        })
    }

    #[inline(always)]
    fn get_rules(&self) -> UnescapeRules {
        let Self { keep_escaped, plus_as_space, reject_invalid_escape: strict, .. } = *self;
        UnescapeRules { keep_escaped, plus_as_space, strict }
    }

    /// Turns escapes into bytes, and literal text into its UTF-8.
    pub fn unescape_text(
        &self,
        text: &[u16],
        scratch: &mut Buf<u8>,
        out: &mut Buf<u8>,
    ) -> Result<()> {
        let ascii = self.unescape(text, out)?;
        scratch.clear();
        utf8::encode(&text[ascii..], true, scratch)?;
        self.unescape(scratch, out).map(drop)
    }

    /// Turns escapes into bytes, and returns the number of elements read: all of them for bytes,
    /// and the ASCII prefix for text.
    #[inline(always)]
    pub fn unescape<U: Unit>(&self, src: &[U], out: &mut Buf<u8>) -> Result<usize> {
        let rules = self.get_rules();
        let kernel = |src: &[U], dst: &mut [u8]| unescape(&rules, src, dst);
        let read = convert(src, out, 1, kernel, |rest, dst| match self.parse_byte(rest) {
            Some((byte, len)) => {
                dst[0] = byte;
                Step::Done(len, 1)
            }
            None => Step::Stop,
        })?;
        match src.get(read) {
            Some(&unit) if unit.into() < 0x80 => Err(Error::InvalidEscape { offset: read as u64 }),
            _ => Ok(read),
        }
    }

    /// Returns the first byte that `src` represents, and the number of elements that represent it.
    #[inline(always)]
    fn parse_byte<U: Unit>(&self, src: &[U]) -> Option<(u8, usize)> {
        match src[0].into() {
            0x25 => match parse_escape(src) {
                Some(byte) if !self.keep_escaped.contains(byte.into()) => Some((byte, 3)),
                None if self.reject_invalid_escape => None,
                _ => Some((b'%', 1)),
            },
            0x2B if self.plus_as_space => Some((b' ', 1)),
            0x80.. if !U::IS_BYTE => None,
            unit => Some((unit as u8, 1)),
        }
    }

    /// Turns an offset into the unescaped bytes into one into `src`.
    #[cold]
    fn map_error_offset<U: Unit>(&self, error: Error, src: &[U]) -> Error {
        let Error::Malformed { offset } = error else { return error };
        let step =
            |index: usize, _| index + self.parse_byte(&src[index..]).map_or(0, |(_, len)| len);
        Error::Malformed { offset: (0..offset).fold(0, step) as u64 }
    }
}
