//! Recovers the bytes that a wrong decoder turned into text.

use super::tables::CharsetTables;
use crate::utf::{REPLACEMENT, is_high_surrogate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recovered {
    Byte(u8),
    /// U+FFFD, which stands for one byte, or for up to two in a multi-byte charset.
    Lost,
    /// A character that the decoder cannot have produced.
    Unmappable,
    End,
}

#[derive(Clone, Copy)]
pub struct ByteCursor<'a> {
    pub decoded_as: &'static CharsetTables,
    text: &'a [u16],
    /// The index of the first code unit that has not been encoded.
    pub index: usize,
    /// The unread bytes of the previous character, the next in the low byte. None is zero.
    pending: u32,
    /// Whether to use [`CharsetTables::find_duplicate_code`].
    pub uses_duplicates: bool,
}

impl<'a> ByteCursor<'a> {
    #[inline(always)]
    pub fn new(decoded_as: &'static CharsetTables, text: &'a [u16], index: usize) -> Self {
        Self { decoded_as, text, index, pending: 0, uses_duplicates: false }
    }

    /// Whether the cursor is between two characters of the text.
    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        self.pending == 0
    }

    /// Whether the last byte that was read is an ASCII character of the text, not a trail byte.
    pub fn is_after_ascii(&self) -> bool {
        self.text[self.index - 1] < 0x80
    }

    #[inline(always)]
    pub fn peek(mut self) -> Recovered {
        self.read()
    }

    #[inline(always)]
    pub fn read(&mut self) -> Recovered {
        if self.pending == 0 {
            let Some(&unit) = self.text.get(self.index) else { return Recovered::End };
            self.index += 1;
            if unit < 0x80 {
                return Recovered::Byte(unit as u8);
            }
            self.pending = self.decoded_as.encode_unit(unit);
            if self.uses_duplicates {
                self.pending = self.decoded_as.find_duplicate_code(unit).unwrap_or(self.pending);
            }
            if self.pending == 0 {
                if unit == REPLACEMENT {
                    return Recovered::Lost;
                }
                if !is_high_surrogate(unit) || self.decoded_as.is_single_byte {
                    return Recovered::Unmappable;
                }
                let pair = self.text.get(self.index - 1..=self.index).unwrap_or_default();
                self.pending = self.decoded_as.encode_character(pair);
                if self.pending == 0 {
                    return Recovered::Unmappable;
                }
                self.index += 1;
            }
        }
        let byte = self.pending as u8;
        self.pending >>= 8;
        Recovered::Byte(byte)
    }

    /// Whether a space in the text may be byte A0, because that decodes to a no-break space.
    pub fn may_have_lost_nbsp(&self) -> bool {
        self.decoded_as.is_single_byte && self.decoded_as.encode_unit(0xA0) == 0xA0
    }

    /// The bytes that a loss marker may stand for. Empty if they are not known.
    pub fn list_losable_bytes(&self) -> impl Iterator<Item = u8> + use<> {
        let tables = self.decoded_as;
        (0x80..=0xFF).filter(move |&byte| tables.is_single_byte && tables.is_unassigned(byte))
    }
}
