//! Shared state and option flags of the charset operations.

use super::common::flag;
use super::describe::{constants, shared_state};
use bianma_core::charset::TranscoderState;

shared_state! {
    /// The options of `decode`. Reading them from an argument would add 5% to a short call.
    options: u32,
    /// The state of a decoder, encoder or transcoder between chunks.
    state: TranscoderState,
    /// Whether the call stripped a BOM.
    stripped_bom: u32,
    /// Whether the call replaced malformed bytes.
    malformed: u32,
    /// Whether ending the input now could produce more output.
    needs_flush: u32,
    /// How many code units and code points of a text were read. The rest depend on the next chunk.
    units_read: u32,
    characters_read: u32,
}

constants! {
    /// Malformed bytes and unmappable characters are errors.
    FATAL = flag(0);
    /// The input ends with this chunk.
    LAST = flag(1);
    /// Continue from `state`, instead of the initial state.
    RESUME = flag(2);
    STRIP_BOM = flag(3);
    /// An argument replaces malformed bytes, instead of U+FFFD.
    CUSTOM_REPLACEMENT = flag(4);
    /// Also encode the characters that the Encoding Standard only decodes.
    LEGACY = flag(5);
    /// Start with a BOM if the charset is `utf-16` or `utf-32`.
    DEFAULT_BOM = flag(6);
    /// Start with a BOM if the charset has one.
    ADD_BOM = flag(7);
}
