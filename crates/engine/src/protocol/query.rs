//! Keys and values of queries.

use super::describe::{constants, shared_state};

/// Both sides copy a prefix in chunks of this size, which may pass the end of its record.
pub const PREFIX_CHUNK_LEN: usize = 16;
const RECORD_PADDING_WORDS: usize = PREFIX_CHUNK_LEN / 4 + 1;

shared_state! {
    /// The number of words in use in `records`.
    records_length: u32,
    /// What `escapeFields` writes. A record is a header, an ASCII prefix that is copied unescaped, and
    /// a value, each padded to a whole word. The header is two units: the prefix's length in bytes
    /// with the flag `SKIPS_SEPARATOR`, then the value's length in units or one of `VALUE_*`.
    records: [[u16; 2]; MAX_RECORD_WORDS as usize + RECORD_PADDING_WORDS],

    part_count: u32,
    /// The start and end of each value to decode. The call replaces them with the range of its text
    /// in the result.
    parts: [[u16; 2]; MAX_PART_COUNT as usize],

    /// The numbers of the charsets that a query may be in, one in each byte.
    candidates: u32,
    candidate_count: u32,
    /// One more than the index of the selected candidate, or zero before the selection.
    selection: u32,
    /// Zero if the query has no `%` after the part, so that the part may suffice for the selection.
    has_later_escapes: u32,
}

constants! {
    MAX_CANDIDATES = u32::BITS / 8;
    MAX_PART_COUNT = 128;
    MAX_RECORD_WORDS = 512;
    /// The first byte of the prefix is omitted.
    SKIPS_SEPARATOR = 1 << 15;
    /// The value is one word, which is written in decimal.
    VALUE_INTEGER = 0x7FFE;
    /// The value is the call's next argument, and has no words.
    VALUE_ARGUMENT = 0x7FFF;
    /// The maximum length of an argument, which WebAssembly copies in one piece.
    MAX_ARGUMENT_LENGTH = 1 << 14;
}
