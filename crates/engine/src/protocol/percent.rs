//! Percent-encoding and decoding.

use super::common::{Options, flag};
use super::describe::{constants, shared_state};
use bianma_core::percent::{EscapeTable, MAX_SCALAR_LEN, MAX_SHORT_LEN, MAX_UTF8_EXPANSION};
use bianma_core::simd::AsciiSet;
use bianma_core::simd::percent::{EscapeRules, TEXT_CAPACITY};

const SHORT_CAPACITY: usize = 512;

shared_state! {
    /// A charset and the flags below.
    options: u32,
    /// The characters that an encoder keeps, or whose escapes a decoder keeps.
    ascii_set: AsciiSet,
    /// An encoder's `PLUS` and `LOWERCASE` flags.
    table_flags: u32,
    /// The index of the table for the two fields above. JavaScript writes -1 when it changes them.
    table_index: u32,
    /// The input and output of a short call, which the hosts access directly.
    short_length: u32,
    short_text: [u16; SHORT_CAPACITY],
    short_ascii: [u8; SHORT_CAPACITY],
    short_output: [u8; MAX_UTF8_EXPANSION * SHORT_CAPACITY + TEXT_CAPACITY],
    short_decoded: [u16; MAX_SHORT_LEN],
    /// JavaScript does not access this.
    tables: TableCache,
}

constants! {
    /// The hosts need spare capacity to tell that they have not truncated a text.
    MAX_SHORT_LENGTH = SHORT_CAPACITY as u32 - 4;
    /// The maximum length of a text that JavaScript copies to `short_text`.
    MAX_COPIED_LENGTH = MAX_SCALAR_LEN as u32;
    /// The maximum length of a text that a short call decodes.
    MAX_SHORT_ESCAPED_LENGTH = MAX_SHORT_LEN as u32;

    /// Malformed bytes, an invalid escape, a lone surrogate or an unmappable character is an error.
    FATAL = flag(0);
    /// The input is bytes, not a string.
    BYTES = flag(1);
    /// `+` represents a space.
    PLUS = flag(2);
    /// Write lower-case hex digits.
    LOWERCASE = flag(3);
    /// Copy each valid `%XX` of the input.
    KEEP_ESCAPES = flag(4);
    /// Escape every byte of an escaped character.
    WHOLE_CHARACTERS = flag(5);
    /// The escapes of the characters in `ascii_set` are not decoded.
    KEEP_SET_ESCAPED = flag(6);
    /// `%uXXXX` is a UTF-16 code unit.
    UNIT_ESCAPES = flag(7);
}

const TABLE_COUNT: usize = 16;

/// The escape tables of the most recently added dialects. It holds no input.
#[repr(C)]
pub struct TableCache {
    added_count: u32,
    tables: [EscapeTable; TABLE_COUNT],
}

impl TableCache {
    /// Returns the table at `index`, which [`SharedState::select_table`] returned.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &EscapeTable {
        &self.tables[index % TABLE_COUNT]
    }
}

impl SharedState {
    /// Returns the index of the table for `ascii_set` and `table_flags`, building it if necessary.
    #[inline(always)]
    pub fn select_table(&mut self) -> usize {
        if self.table_index as usize >= TABLE_COUNT {
            self.find_or_insert_table();
        }
        self.table_index as usize
    }

    #[cold]
    #[inline(never)]
    fn find_or_insert_table(&mut self) {
        let (flags, TableCache { added_count, tables }) =
            (Options(self.table_flags), &mut self.tables);
        let rules = EscapeRules {
            keep: self.ascii_set,
            space_as_plus: flags.has(PLUS),
            lowercase: flags.has(LOWERCASE),
        };
        let mut added = tables.iter().take(*added_count as usize);
        self.table_index = added.position(|table| table.get_rules() == rules).unwrap_or_else(|| {
            let index = *added_count as usize % TABLE_COUNT;
            tables[index] = EscapeTable::new(rules);
            *added_count = added_count.wrapping_add(1);
            index
        }) as u32;
    }
}
