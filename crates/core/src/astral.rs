//! Characters above U+FFFF as `&#N;`, for stores that hold three bytes a character.
//!
//! To be lossless, `escape` also writes the `&` of anything that `unescape` would change as `&#38;`.
//! That is `&`, then any number of `#38;`, then `#N;` for a character above U+FFFF.

use crate::simd::scan::len_before_surrogate_or;
use crate::utf::{first_char, is_high_surrogate};
use crate::{Buf, Result};

const AMPERSAND: u16 = b'&' as u16;
const ESCAPE_TAIL: [u16; 4] = [b'#' as u16, b'3' as u16, b'8' as u16, b';' as u16];

/// The maximum number of output units for one input unit.
pub const MAX_EXPANSION: usize = 5;

/// Writes `&#N;` at the end of `dst`.
#[inline]
fn format_reference(mut code_point: u32, dst: &mut [u16; 10]) -> &[u16] {
    let mut start = dst.len() - 1;
    dst[start] = b';'.into();
    loop {
        start -= 1;
        dst[start] = (b'0' + (code_point % 10) as u8).into();
        code_point /= 10;
        if code_point == 0 {
            break;
        }
    }
    dst[start - 1] = b'#'.into();
    dst[start - 2] = b'&'.into();
    &dst[start - 2..]
}

/// Appends `text` to `out`, with each character above U+FFFF as a reference. `lossless` also escapes
/// existing references.
pub fn escape(text: &[u16], lossless: bool, out: &mut Buf<u16>) -> Result<()> {
    rewrite(text, if lossless { AMPERSAND } else { 0xD800 }, out, |rest, out| {
        match first_char(rest) {
            Some(astral @ '\u{10000}'..) => {
                out.extend(format_reference(astral.into(), &mut [0; _]))?;
                return Ok(2);
            }
            Some('&') if starts_reference(rest) => {
                out.push(AMPERSAND)?;
                out.extend(&ESCAPE_TAIL)?;
            }
            _ => out.push(rest[0])?,
        }
        Ok(1)
    })
}

/// Appends `text` to `out`, reversing the lossless [`escape`].
pub fn unescape(text: &[u16], out: &mut Buf<u16>) -> Result<()> {
    rewrite(text, AMPERSAND, out, |rest, out| {
        if rest[0] == AMPERSAND
            && let Some((character, len)) = parse_number(&rest[1..])
        {
            out.extend(character.encode_utf16(&mut [0; 2]))?;
            return Ok(1 + len);
        }
        out.push(rest[0])?;
        Ok(if starts_reference(rest) { 1 + ESCAPE_TAIL.len() } else { 1 })
    })
}

/// Returns the length of the prefix of a window that can be converted without the next window.
pub fn find_window_end(text: &[u16]) -> usize {
    let continues_reference = |unit: &u16| matches!(unit, 0x23 | 0x30..=0x39 | 0x3B);
    match text.iter().rposition(|unit| !continues_reference(unit)) {
        Some(last) if text[last] == AMPERSAND || is_high_surrogate(text[last]) => last,
        _ => text.len(),
    }
}

/// Copies `text`, calling `replace` at each surrogate and each `marker`. It returns the units read.
#[inline(always)]
fn rewrite(
    mut text: &[u16],
    marker: u16,
    out: &mut Buf<u16>,
    replace: impl Fn(&[u16], &mut Buf<u16>) -> Result<usize>,
) -> Result<()> {
    while let [first, ..] = *text {
        let read = if first == marker || first & 0xF800 == 0xD800 {
            replace(text, out)?
        } else {
            let literal_len = len_before_surrogate_or(marker, text);
            out.extend(&text[..literal_len])?;
            literal_len
        };
        text = &text[read..];
    }
    Ok(())
}

fn starts_reference(text: &[u16]) -> bool {
    let Some(mut rest) = text.strip_prefix(&[AMPERSAND]) else { return false };
    while let Some(after) = rest.strip_prefix(&ESCAPE_TAIL) {
        rest = after;
    }
    parse_number(rest).is_some()
}

/// The character above U+FFFF that a leading `#N;` names as `format_reference` would, and its length.
fn parse_number(text: &[u16]) -> Option<(char, usize)> {
    let [0x23, 0x31..=0x39, ..] = text else { return None };
    let digits =
        text[1..].iter().take(7).map_while(|&unit| char::from_u32(unit.into())?.to_digit(10));
    let (number, len) = digits.fold((0, 1), |(number, len), digit| (number * 10 + digit, len + 1));
    let character = char::from_u32(number).filter(|&character| character > '\u{FFFF}')?;
    (text.get(len) == Some(&u16::from(b';'))).then_some((character, len + 1))
}
