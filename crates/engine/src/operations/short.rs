//! Escapes and decodes short text in UTF-8. An operation's setup costs as much as this work,
//! so each host exports these functions itself, and they use only the shared state.

use super::percent::utf8_decoder;
use crate::protocol::percent::SharedState;
use bianma_core::percent::MAX_SCALAR_LEN;
use bianma_core::simd::percent::escape_padded;

/// The result of escaping a short text.
pub enum ShortOutput<'a> {
    /// The output equals the input.
    Unchanged,
    /// The output, which is ASCII and not empty.
    Escaped(&'a [u8]),
}

/// Escapes the `short_length` units of `short_text`, which are at most `MAX_COPIED_LENGTH`. Returns
/// `None` if the general operation is needed.
#[inline(always)]
pub fn escape_copied_text(shared: &mut SharedState) -> Option<&[u8]> {
    let table_index = shared.select_table();
    let text = shared.short_text.get(..shared.short_length as usize)?;
    let dst = shared.short_output.first_chunk_mut()?;
    let written = shared.tables.get(table_index).escape_short(text, dst)?;
    dst.get(..written)
}

/// Escapes `len` elements of `short_text` or, if `is_ascii`, of `short_ascii`. Returns `None` if the
/// general operation is needed.
#[inline(always)]
pub fn escape_short_text(
    shared: &mut SharedState,
    len: usize,
    is_ascii: bool,
) -> Option<ShortOutput<'_>> {
    let table_index = shared.select_table();
    let (table, dst) = (shared.tables.get(table_index), &mut shared.short_output);
    let written = match is_ascii {
        true => escape_padded(table.get_rules(), &shared.short_ascii, len, dst)?,
        false if len <= MAX_SCALAR_LEN => {
            table.escape_short(&shared.short_text[..len], dst.first_chunk_mut()?)?
        }
        false => escape_padded(table.get_rules(), &shared.short_text, len, dst)?,
    };
    let ascii = dst.get(..written)?;
    let is_unchanged = table.get_rules().is_unchanged(len, ascii);
    Some(if is_unchanged { ShortOutput::Unchanged } else { ShortOutput::Escaped(ascii) })
}

/// Decodes `len` units of `short_text`, which are at most `MAX_SHORT_ESCAPED_LENGTH`, into
/// `short_decoded`. Returns `None` if the general operation is needed.
#[inline(always)]
pub fn unescape_short_text(shared: &mut SharedState, len: usize) -> Option<&[u16]> {
    let (decoder, dst) = (utf8_decoder(shared), &mut shared.short_decoded);
    let text = shared.short_text[..dst.len()].get(..len)?;
    let written = decoder.decode_short(text, dst)?;
    dst.get(..written)
}
