//! The state and results of mixed text. Its hints and ranking are in the `detect` area.

use super::common::flag;
use super::describe::{constants, shared_state};
use bianma_core::text::{MixedDecoder, TextAnalyzer, TextKind};

shared_state! {
    /// The length of the prefix of the chunk that was consumed. The next chunk starts with the rest.
    consumed_length: u32,
    /// The number of malformed sequences that `decodeText` replaced in this chunk.
    malformed_count: u32,
    /// Under `FIXED_LEGACY`, the number of the legacy charset.
    legacy_charset: u32,
    /// Whether `analyzeText` has found that the input is not text.
    is_binary: u32,

    /// The rest is set by the last chunk. `decodeText` sets only `is_mixed`.
    is_mixed: u32,
    /// One of the `KIND_` constants.
    kind: u32,
    is_valid_utf8: u32,
    has_bom: u32,
    /// One more than the number of the declared encoding, or zero.
    declared_encoding: u32,
    declaration_source: u32,

    /// What JavaScript saves after a chunk, and restores before the next.
    decoder: MixedDecoder,
    analyzer: TextAnalyzer,
}

constants! {
    /// The chunk starts the input. The flags of the `detect` area come before these.
    FIRST = flag(1);
    LAST = flag(2);
    /// Malformed bytes are an error.
    FATAL = flag(3);
    FIXED_LEGACY = flag(4);

    KIND_ASCII = TextKind::Ascii as u32;
    KIND_UTF8 = TextKind::Utf8 as u32;
    KIND_LEGACY = TextKind::Legacy as u32;
    KIND_MIXED = TextKind::Mixed as u32;
    KIND_WIDE = TextKind::Wide as u32;
}
