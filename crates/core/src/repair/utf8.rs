//! Decodes recovered bytes as UTF-8 or CESU-8, confining damage to its own character.

use super::byte_cursor::{ByteCursor, Recovered};
use super::damage::{Damage, DecodeError, DecodeResult, push_units, restore_character};
use super::tables::CharsetTables;
use crate::detect::Cost;
use crate::utf::{REPLACEMENT, is_high_surrogate, is_low_surrogate};

const MAX_SEQUENCE_LEN: usize = 4;

/// Appends the character at `cursor` to `out`. After an error, `cursor` and `out` are unspecified.
#[inline(always)]
pub fn decode_character(cursor: &mut ByteCursor, out: &mut Vec<u16>) -> DecodeResult {
    let start = *cursor;
    let code_point = match cursor.read() {
        Recovered::Byte(byte @ ..0x80) => Some(byte.into()),
        Recovered::Byte(lead @ 0xC2..=0xF4) => read_intact_sequence(lead, cursor),
        Recovered::Lost => return Ok(decode_lost_lead(cursor, out)),
        _ => return Err(DecodeError::Malformed),
    };
    match code_point {
        Some(unit @ (..0xD800 | 0xE000..0x10000)) => {
            out.push(unit as u16);
            Ok(0)
        }
        _ => {
            *cursor = start;
            decode_general_character(cursor, out)
        }
    }
}

/// Decodes the undamaged two- and three-byte sequences at `text[start]`, for a single-byte
/// `decoded_as`. Returns the index of anything else, or of the first sequence at or after `limit`.
#[inline(always)]
pub fn decode_intact_run(
    decoded_as: &CharsetTables,
    text: &[u16],
    start: usize,
    limit: usize,
    out: &mut Vec<u16>,
) -> usize {
    let get_bits = |unit: u16, tag: u32| decoded_as.encode_single_byte(unit) ^ tag;
    let mut index = start;
    while index < limit
        && let Some(&[first, second, third]) = text[index..].first_chunk()
    {
        let (lead, middle) = (get_bits(first, 0xC0), get_bits(second, 0x80));
        let (code_point, len) = match lead {
            _ if middle >= 0x40 => break,
            0x02..0x20 => (lead << 6 | middle, 2),
            0x20..0x30 => match ((lead & 0xF) << 12 | middle << 6, get_bits(third, 0x80)) {
                (high @ (0x800..0xD800 | 0xE000..0xFFC0), low @ ..0x40) => (high | low, 3),
                _ => break,
            },
            _ => break,
        };
        out.push(code_point as u16);
        index += len;
    }
    index
}

#[inline(always)]
fn read_intact_sequence(lead: u8, cursor: &mut ByteCursor) -> Option<u32> {
    let len = lead.leading_ones();
    let mut code_point = u32::from(lead & 0x7F >> len);
    for _ in 1..len {
        let Recovered::Byte(byte @ 0x80..0xC0) = cursor.read() else { return None };
        code_point = code_point << 6 | u32::from(byte & 0x3F);
    }
    is_shortest_form(code_point, len as usize).then_some(code_point)
}

#[inline(always)]
fn is_shortest_form(code_point: u32, len: usize) -> bool {
    matches!((len, code_point), (2, 0x80..) | (3, 0x800..) | (4, 0x10000..=0x10FFFF))
}

/// Decodes one whole sequence, which may be a surrogate, to code units.
fn decode_sequence(bytes: &[u8]) -> Option<[u16; 2]> {
    let (&lead, trail) = bytes.split_first()?;
    if lead.leading_ones() as usize != bytes.len() || trail.iter().any(|byte| byte >> 6 != 2) {
        return None;
    }
    let high_bits = u32::from(lead & 0x7F >> bytes.len());
    let code_point = trail.iter().fold(high_bits, |bits, byte| bits << 6 | u32::from(byte & 0x3F));
    let mut units = [code_point as u16, 0];
    if let Some(character) = char::from_u32(code_point) {
        character.encode_utf16(&mut units);
    }
    is_shortest_form(code_point, bytes.len()).then_some(units)
}

/// Handles damage, astral characters and CESU-8's surrogate pairs.
#[inline(never)]
fn decode_general_character(cursor: &mut ByteCursor, out: &mut Vec<u16>) -> DecodeResult {
    let (mut units, mut cost) = read_sequence(cursor)?;
    let is_surrogate_prefix = |cursor: &ByteCursor| cursor.peek() == Recovered::Byte(0xED);
    match units {
        [high, 0] if is_high_surrogate(high) && is_surrogate_prefix(cursor) => {
            let ([low, _], low_cost) = read_sequence(cursor)?;
            cost += low_cost;
            units = match low {
                REPLACEMENT => [REPLACEMENT, 0],
                _ if is_low_surrogate(low) => [high, low],
                _ => return Err(DecodeError::Malformed),
            };
        }
        [unit, 0] if is_high_surrogate(unit) || is_low_surrogate(unit) => {
            return Err(DecodeError::Malformed);
        }
        _ => {}
    }
    push_units(units, out);
    Ok(cost)
}

/// Reads the sequence whose lead byte is at `cursor`. Returns its units and the cost of its damage.
fn read_sequence(cursor: &mut ByteCursor) -> Result<([u16; 2], Cost), DecodeError> {
    let Recovered::Byte(lead) = cursor.read() else { return Err(DecodeError::Malformed) };
    let mut buffer = [lead; MAX_SEQUENCE_LEN];
    let bytes = &mut buffer[..lead.leading_ones() as usize];
    let (mut cost, mut lost_count, mut lost_index) = (0, 0, 0);
    for (index, slot) in bytes.iter_mut().enumerate().skip(1) {
        let damage = match cursor.read() {
            Recovered::Byte(byte @ 0x80..0xC0) => {
                *slot = byte;
                continue;
            }
            Recovered::Byte(b' ') if cursor.may_have_lost_nbsp() => {
                (*slot, cost) = (0xA0, cost + Damage::Space.get_cost());
                continue;
            }
            Recovered::Byte(b'?') => Damage::QuestionMark,
            Recovered::Lost => Damage::Replaced,
            Recovered::End => return Err(DecodeError::Truncated),
            _ if cursor.is_after_ascii() => return Err(DecodeError::Truncated),
            _ => return Err(DecodeError::Malformed),
        };
        cost += damage.get_cost();
        if !cursor.decoded_as.is_single_byte {
            // The marker may also stand for the lead byte of the next character.
            read_continuation_bytes(cursor, &mut [0; MAX_SEQUENCE_LEN]);
            return Ok(([REPLACEMENT, 0], cost));
        }
        (lost_count, lost_index) = (lost_count + 1, index);
    }
    let units = match lost_count {
        // `â€` before a space is seldom `†`, and usually `”` without its unassigned last byte.
        0 if cost > 0 && bytes == "†".as_bytes() => return Err(DecodeError::Truncated),
        0 => decode_sequence(bytes).ok_or(DecodeError::Malformed)?,
        1 => restore_byte(cursor, bytes, lost_index),
        _ => [REPLACEMENT, 0],
    };
    Ok((units, cost))
}

/// Decodes the continuation bytes after a U+FFFD, which are the rest of its character.
#[cold]
fn decode_lost_lead(cursor: &mut ByteCursor, out: &mut Vec<u16>) -> Cost {
    let mut bytes = [0; MAX_SEQUENCE_LEN];
    let trail_len = read_continuation_bytes(cursor, &mut bytes[1..]);
    push_units(restore_byte(cursor, &mut bytes[..=trail_len], 0), out);
    if trail_len == 0 { 0 } else { Damage::QuestionMark.get_cost() }
}

/// Reads continuation bytes into `bytes`, as many as fit, and returns their count.
fn read_continuation_bytes(cursor: &mut ByteCursor, bytes: &mut [u8]) -> usize {
    for (count, slot) in bytes.iter_mut().enumerate() {
        let Recovered::Byte(byte @ 0x80..0xC0) = cursor.peek() else { return count };
        *slot = byte;
        cursor.read();
    }
    bytes.len()
}

fn restore_byte(cursor: &ByteCursor, bytes: &mut [u8], lost_index: usize) -> [u16; 2] {
    restore_character(cursor.list_losable_bytes().filter_map(|byte| {
        bytes[lost_index] = byte;
        decode_sequence(bytes).filter(|&[unit, low]| low != 0 || unit & 0xF800 != 0xD800)
    }))
}
