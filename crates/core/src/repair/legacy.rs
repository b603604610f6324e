//! Decodes recovered bytes in a legacy charset, confining damage to its own character.

use super::byte_cursor::{ByteCursor, Recovered};
use super::damage::{Damage, DecodeError, DecodeResult, push_units, restore_character};
use super::tables::{CharsetTables, Lookup};
use crate::detect::Cost;
use crate::utf::REPLACEMENT;

/// How many characters after a loss marker are examined for misalignment.
const MAX_ALIGNMENT_LOOKAHEAD: usize = 32;

/// Appends the character at `cursor` to `out`. After an error, `cursor` and `out` are unspecified.
#[inline(always)]
pub fn decode_character(
    source: &CharsetTables,
    cursor: &mut ByteCursor,
    out: &mut Vec<u16>,
) -> DecodeResult {
    let lead = match cursor.read() {
        Recovered::Byte(byte) => byte,
        Recovered::Lost => return Ok(decode_lost_lead(source, cursor, out)),
        Recovered::Unmappable | Recovered::End => return Err(DecodeError::Malformed),
    };
    match source.decode_short(lead.into()) {
        Lookup::Character([unit, _]) => out.push(unit),
        Lookup::Malformed => return Err(DecodeError::Malformed),
        Lookup::Incomplete => {
            let trail = cursor.read();
            match trail {
                Recovered::Byte(trail @ 0x40..)
                    if let Lookup::Character(units) = decode_pair(source, lead, trail) =>
                {
                    push_units(units, out)
                }
                _ => return decode_general_character(source, lead, trail, cursor, out),
            }
        }
    }
    Ok(0)
}

#[inline(always)]
fn decode_pair(source: &CharsetTables, lead: u8, trail: u8) -> Lookup {
    source.decode_short(u16::from_be_bytes([lead, trail]))
}

fn get_units(lookup: Lookup) -> Option<[u16; 2]> {
    if let Lookup::Character(units) = lookup { Some(units) } else { None }
}

/// Handles a damaged `trail`, and characters of three and four bytes.
#[inline(never)]
fn decode_general_character(
    source: &CharsetTables,
    lead: u8,
    trail: Recovered,
    cursor: &mut ByteCursor,
    out: &mut Vec<u16>,
) -> DecodeResult {
    let damage = match trail {
        Recovered::Lost => Damage::Replaced,
        Recovered::Byte(b'?') => Damage::QuestionMark,
        Recovered::Byte(b' ')
            if cursor.may_have_lost_nbsp()
                && let Lookup::Character(units) = decode_pair(source, lead, 0xA0) =>
        {
            push_units(units, out);
            return Ok(Damage::Space.get_cost());
        }
        Recovered::Byte(trail) => {
            push_units(
                read_long_character(source, [lead, trail], cursor).ok_or(DecodeError::Malformed)?,
                out,
            );
            return Ok(0);
        }
        Recovered::End => return Err(DecodeError::Truncated),
        Recovered::Unmappable => return Err(DecodeError::Malformed),
    };
    let pairs = cursor.list_losable_bytes().map(|trail| decode_pair(source, lead, trail));
    push_units(restore_character(pairs.filter_map(get_units)), out);
    if !cursor.decoded_as.is_single_byte {
        skip_orphan_trail(source, cursor);
    }
    Ok(damage.get_cost())
}

fn read_long_character(
    source: &CharsetTables,
    [lead, trail]: [u8; 2],
    cursor: &mut ByteCursor,
) -> Option<[u16; 2]> {
    let (mut bytes, mut lookup) = ([lead, trail, 0, 0], decode_pair(source, lead, trail));
    for len in 3..=bytes.len() {
        let (Lookup::Incomplete, Recovered::Byte(byte)) = (lookup, cursor.peek()) else { break };
        bytes[len - 1] = byte;
        cursor.read();
        lookup = source.decode_character(&bytes[..len]);
    }
    get_units(lookup)
}

/// Decodes the character that starts with the U+FFFD before `cursor`.
#[cold]
fn decode_lost_lead(source: &CharsetTables, cursor: &mut ByteCursor, out: &mut Vec<u16>) -> Cost {
    let start = cursor.index;
    let mut units = [REPLACEMENT, 0];
    if !cursor.decoded_as.is_single_byte {
        skip_orphan_trail(source, cursor);
    } else if let Recovered::Byte(trail) = cursor.peek() {
        let is_lead = |&lead: &u8| source.decode_short(lead.into()) == Lookup::Incomplete;
        let leads = cursor.list_losable_bytes().filter(is_lead);
        let mut fits =
            leads.filter_map(|lead| get_units(decode_pair(source, lead, trail))).peekable();
        if fits.peek().is_some() {
            units = restore_character(fits);
            cursor.read();
        } else {
            skip_orphan_trail(source, cursor);
        }
    }
    push_units(units, out);
    if cursor.index == start { 0 } else { 3 * Damage::Replaced.get_cost() }
}

fn skip_orphan_trail(source: &CharsetTables, cursor: &mut ByteCursor) {
    if starts_with_orphan_trail(source, *cursor) {
        cursor.read();
    }
}

/// Whether the run at `cursor` is malformed as it is, but well-formed without its first byte.
pub fn starts_with_orphan_trail(source: &CharsetTables, cursor: ByteCursor) -> bool {
    let mut shifted = cursor;
    shifted.read();
    !source.is_single_byte && !is_well_formed(source, cursor) && is_well_formed(source, shifted)
}

/// Whether the bytes at `cursor` are whole characters, up to the next ASCII one or loss marker.
fn is_well_formed(source: &CharsetTables, mut cursor: ByteCursor) -> bool {
    for _ in 0..MAX_ALIGNMENT_LOOKAHEAD {
        let Recovered::Byte(lead @ 0x80..) = cursor.read() else { break };
        let lookup = match source.decode_short(lead.into()) {
            Lookup::Incomplete => match cursor.read() {
                Recovered::Byte(b'?') | Recovered::Lost => break,
                Recovered::Byte(trail) => decode_pair(source, lead, trail),
                Recovered::Unmappable | Recovered::End => Lookup::Malformed,
            },
            lookup => lookup,
        };
        if lookup == Lookup::Malformed {
            return false;
        }
    }
    true
}
