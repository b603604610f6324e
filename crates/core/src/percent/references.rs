//! Decodes the `&#N;` that a browser sends for a character that is unmappable in a form's charset.

use crate::{Buf, Result};

const AMPERSAND: u16 = b'&' as u16;
const MAX_REFERENCE_LEN: usize = "&#1114111;".len();

/// Replaces each reference with its character. Returns the number of units read: all of them
/// if `is_last`.
pub fn decode_references(text: &[u16], is_last: bool, out: &mut Buf<u16>) -> Result<usize> {
    let end = if is_last { text.len() } else { text.len().saturating_sub(MAX_REFERENCE_LEN) };
    let (mut copied, mut index) = (0, 0);
    while index < end {
        if text[index] == AMPERSAND
            && let Some((character, len)) = parse_reference(&text[index..])
        {
            out.extend(&text[copied..index])?;
            out.extend(character.encode_utf16(&mut [0; 2]))?;
            index += len;
            copied = index;
        } else {
            index += 1;
        }
    }
    out.extend(&text[copied..index])?;
    Ok(index)
}

fn parse_reference(text: &[u16]) -> Option<(char, usize)> {
    let [_, 0x23, rest @ ..] = &text[..text.len().min(MAX_REFERENCE_LEN)] else { return None };
    let digits = &rest[..rest.iter().position(|&unit| unit == u16::from(b';'))?];
    let number = digits.iter().try_fold(0, |number, &unit| {
        Some(number * 10 + char::from_u32(unit.into())?.to_digit(10)?)
    })?;
    let character = char::from_u32(number).filter(|&character| character != '\0')?;
    Some((character, "&#;".len() + digits.len()))
}
