//! A reading: the hypothesis that text was in one encoding and was decoded as another.

use super::byte_cursor::ByteCursor;
use super::damage::{Damage, DecodeError};
use super::screen::Screen;
use super::tables::CharsetTables;
use super::{legacy, utf8};
use crate::detect::{Cost, Encoding, NAT};

/// The most code units that one [`Group`] replaces.
pub const MAX_GROUP_LEN: usize = 12;
/// Most pairs of letters start a UTF-8 sequence in some single-byte charset, so only the likely ones
/// recognize a truncated character.
const MAX_REMAINDER_PRIOR: Cost = 3 * NAT;

#[derive(Clone, Copy)]
pub struct Reading {
    pub source: Encoding,
    /// `None` for UTF-8.
    pub source_tables: Option<&'static CharsetTables>,
    pub decoded_as: &'static CharsetTables,
    /// The prior cost of text being mojibake of this kind, relative to being good.
    pub prior: Cost,
}

/// The shortest range of text that is whole characters in both encodings of a reading.
#[derive(Clone, Copy)]
pub struct Group {
    /// The index of the first code unit after it.
    pub end: usize,
    pub damage_cost: Cost,
    /// How many code units at the end of its output are a truncated character, left as it is.
    pub remainder_len: usize,
}

impl Reading {
    pub fn is_utf8(&self) -> bool {
        self.source_tables.is_none()
    }

    /// Whether good text seldom decodes by accident: the reading is of UTF-8 from a single-byte
    /// charset, or changes only C1 controls.
    pub fn is_selective(&self) -> bool {
        self.decoded_as.is_single_byte
            && (self.is_utf8() || self.source.charset == self.decoded_as.charset)
    }

    /// Appends the repair of the group that starts at the non-ASCII `text[start]` to `out`.
    /// Appends nothing if there is none.
    #[inline(always)]
    pub fn decode_group(&self, text: &[u16], start: usize, out: &mut Vec<u16>) -> Option<Group> {
        let cursor = ByteCursor::new(self.decoded_as, text, start);
        if self.decoded_as.has_duplicates {
            return self.decode_likelier_group(text, cursor, out);
        }
        self.decode_group_at(text, cursor, out)
    }

    /// Decodes the group with each code of a character that has two, and keeps the likelier result.
    #[inline(never)]
    fn decode_likelier_group(
        &self,
        text: &[u16],
        mut cursor: ByteCursor,
        out: &mut Vec<u16>,
    ) -> Option<Group> {
        let (start, out_start) = (cursor.index, out.len());
        let group = self.decode_group_at(text, cursor, out);
        let units = &text[start..group.map_or(start + 1, |group| group.end)];
        if units.iter().all(|&unit| self.decoded_as.find_duplicate_code(unit).is_none()) {
            return group;
        }
        cursor.uses_duplicates = true;
        let second_start = out.len();
        let second_group = self.decode_group_at(text, cursor, out);
        let get_cost =
            |units: &[u16]| units.iter().map(|&unit| Screen::new(&[]).push(unit)).sum::<Cost>();
        if second_group.is_some()
            && (group.is_none()
                || get_cost(&out[second_start..]) < get_cost(&out[out_start..second_start]))
        {
            out.drain(out_start..second_start);
            return second_group;
        }
        out.truncate(second_start);
        group
    }

    #[inline(always)]
    fn decode_group_at(
        &self,
        text: &[u16],
        mut cursor: ByteCursor,
        out: &mut Vec<u16>,
    ) -> Option<Group> {
        let start = cursor.index;
        if let Some(source) = self.source_tables
            && start > 0
            && text[start - 1] == b'?'.into()
            && legacy::starts_with_orphan_trail(source, cursor)
        {
            return None;
        }
        let (out_start, mut damage_cost) = (out.len(), 0);
        loop {
            let character_start = cursor.index;
            let result = match self.source_tables {
                None => utf8::decode_character(&mut cursor, out),
                Some(source) => legacy::decode_character(source, &mut cursor, out),
            };
            match result {
                Ok(cost) if cursor.is_aligned() => {
                    let damage_cost = damage_cost + cost;
                    return Some(Group { end: cursor.index, damage_cost, remainder_len: 0 });
                }
                Ok(cost) if cursor.index - start < MAX_GROUP_LEN - 4 => damage_cost += cost,
                Err(DecodeError::Truncated) => {
                    // Inside a group, a character starts in the last code unit that was read.
                    let remainder_start = character_start - usize::from(out.len() > out_start);
                    if let Some(mut group) = self.keep_remainder(text, remainder_start, out) {
                        group.damage_cost += damage_cost;
                        return Some(group);
                    }
                    break;
                }
                Ok(_) | Err(DecodeError::Malformed) => break,
            }
        }
        out.truncate(out_start);
        None
    }

    /// Copies the truncated character at `text[start]` to `out`, unless it is too short to tell from
    /// good text.
    #[inline(never)]
    fn keep_remainder(&self, text: &[u16], start: usize, out: &mut Vec<u16>) -> Option<Group> {
        if !self.is_utf8() || self.decoded_as.is_single_byte && self.prior > MAX_REMAINDER_PRIOR {
            return None;
        }
        let len = text[start..].iter().take(3).take_while(|&&unit| unit >= 0x80).count();
        let end = start + len;
        let follows_non_ascii = start > 0 && text[start - 1] >= 0x80;
        let damage = match end == text.len() {
            true if len > 1 || follows_non_ascii => Damage::TruncatedText,
            false if len > 1 || !self.decoded_as.is_single_byte => Damage::TruncatedCharacter,
            _ => return None,
        };
        out.extend(&text[start..end]);
        Some(Group { end, damage_cost: damage.get_cost(), remainder_len: len })
    }
}
