//! Decodes the `%uXXXX` of JavaScript's `escape()` and of ASP.NET.

use super::decode::PercentDecoder;
use crate::charset::DecoderMode;
use crate::simd::Unit;
use crate::{Buf, Error, Result};

const ESCAPE_LEN: usize = "%uD83D".len();

impl PercentDecoder {
    /// As [`Self::decode_window`], and `%uXXXX` is a UTF-16 unit, whatever the charset.
    #[inline(never)]
    pub fn decode_window_with_units<U: Unit>(
        &self,
        mode: &mut DecoderMode,
        src: &[U],
        is_last: bool,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u16>,
    ) -> Result<usize> {
        // An escape that starts before `end` is complete, even if it is a surrogate pair.
        let end = if is_last { src.len() } else { src.len().saturating_sub(2 * ESCAPE_LEN) };
        let mut start = 0;
        loop {
            let found =
                (start..end).find_map(|index| Some((index, parse_unit_escape(&src[index..])?)));
            let before = &src[start..found.map_or(end.max(start), |(index, _)| index)];
            let read = self
                .decode_window(mode, before, is_last || found.is_some(), scratch, out)
                .map_err(|error| error.offset_by(start as u64))?;
            let Some((index, first)) = found else { return Ok(start + read) };
            *mode = DecoderMode::default();
            let units = [first].into_iter().chain(parse_unit_escape(&src[index + ESCAPE_LEN..]));
            let character = match char::decode_utf16(units).next() {
                Some(Ok(character)) => character,
                _ if self.reject_malformed => {
                    return Err(Error::Malformed { offset: index as u64 });
                }
                _ => char::REPLACEMENT_CHARACTER,
            };
            out.extend(character.encode_utf16(&mut [0; 2]))?;
            start = index + ESCAPE_LEN * character.len_utf16();
        }
    }
}

#[inline(always)]
fn parse_unit_escape<U: Unit>(src: &[U]) -> Option<u16> {
    let [0x25, 0x75, digits @ ..] = src.first_chunk::<ESCAPE_LEN>()?.map(Into::<u16>::into) else {
        return None;
    };
    digits.into_iter().try_fold(0, |unit, digit| {
        Some(unit << 4 | char::from_u32(digit.into())?.to_digit(16)? as u16)
    })
}
