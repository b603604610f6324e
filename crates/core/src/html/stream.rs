//! Decides how much of a page that arrives in chunks has to stay buffered.

use super::hints::PageHints;
use super::sniff::{
    HEAD_LEN, STANDARD_HEAD_LEN, SniffResult, confirm_declarations, find_confirming_len,
    is_bom_complete, rank_whole_page, read_head, sniff_bom, sniff_strictly,
};
use crate::detect::{self, BLOCK_SIZE, ByteSource};
use std::ops::Range;

/// Once this many bytes are withheld, they determine the encoding of the whole page.
const MAX_WITHHELD_LEN: usize = 1_000_000;

/// The result of [`sniff_prefix`].
#[derive(Debug, PartialEq)]
pub enum PrefixResult {
    Determined(SniffResult),
    Undetermined(BufferingPlan),
}

/// What a stream does with its buffer while the encoding is undetermined.
#[derive(Debug, PartialEq)]
pub struct BufferingPlan {
    /// The length of the prefix that decodes as ASCII in any case, and may be output now.
    pub ascii_len: usize,
    /// A part of that prefix that cannot affect the result, and is to be removed from the buffer.
    pub discard_range: Range<usize>,
    /// The buffer length, after that removal, at which the next call is due.
    pub next_sniff_len: usize,
}

/// Results that later bytes cannot change. Each took a prescan of the head, so a stream keeps them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PrefixFacts {
    /// The start of the page failed to confirm its declarations.
    pub is_unconfirmed: bool,
    /// Whether every encoding that is named for the page is ASCII-compatible, once that is known.
    pub is_ascii_compatible: Option<bool>,
}

impl PrefixFacts {
    /// Packs the facts into an integer, for a caller that stores them. The default is zero.
    pub fn to_bits(self) -> u32 {
        let compatibility = self.is_ascii_compatible.map_or(0, |is_true| 2 | u32::from(is_true));
        u32::from(self.is_unconfirmed) << 2 | compatibility
    }

    /// The inverse of [`Self::to_bits`].
    pub fn from_bits(bits: u32) -> Self {
        let is_ascii_compatible = (bits & 2 != 0).then_some(bits & 1 != 0);
        Self { is_unconfirmed: bits & 4 != 0, is_ascii_compatible }
    }
}

/// Examines the start of a page, from which the `discard_range` of each earlier call was removed.
/// A page whose first discriminating byte is in its last [`MAX_WITHHELD_LEN`] bytes gets the result
/// of [`super::sniff_encoding`]. `facts` starts as the default, and is passed to every call.
pub fn sniff_prefix(
    prefix: &mut dyn ByteSource,
    hints: &PageHints,
    facts: &mut PrefixFacts,
) -> PrefixResult {
    if let Some(result) = find_final_result(prefix, hints, facts) {
        return PrefixResult::Determined(result);
    }
    let (len, ascii_len) = (prefix.size(), get_ascii_len(prefix, hints, facts));
    if len - ascii_len >= MAX_WITHHELD_LEN {
        return PrefixResult::Determined(rank_whole_page(prefix, hints));
    }
    // Whole blocks are discarded, and one is kept as the context of the first discriminating one.
    let discard_range = match ascii_len >= HEAD_LEN + 2 * BLOCK_SIZE {
        true => HEAD_LEN..(ascii_len / BLOCK_SIZE - 1) * BLOCK_SIZE,
        false => 0..0,
    };
    // Geometric steps keep the total work linear when chunks are tiny.
    let next_sniff_len =
        (len + len.clamp(4, HEAD_LEN)).min(ascii_len + MAX_WITHHELD_LEN) - discard_range.len();
    PrefixResult::Undetermined(BufferingPlan { ascii_len, discard_range, next_sniff_len })
}

/// Returns a result that no bytes after `prefix` could change, if there is one.
fn find_final_result(
    prefix: &mut dyn ByteSource,
    hints: &PageHints,
    facts: &mut PrefixFacts,
) -> Option<SniffResult> {
    if !is_bom_complete(prefix) {
        return None;
    }
    if let Some(result) = sniff_bom(prefix, hints) {
        return Some(result);
    }
    if hints.strict {
        return (prefix.size() >= STANDARD_HEAD_LEN).then(|| sniff_strictly(prefix, hints));
    }
    if facts.is_unconfirmed {
        return None;
    }
    let len = find_confirming_len(prefix)?;
    let confirmed = confirm_declarations(prefix, len, hints);
    facts.is_unconfirmed = confirmed.is_none();
    confirmed
}

fn get_ascii_len(prefix: &mut dyn ByteSource, hints: &PageHints, facts: &mut PrefixFacts) -> usize {
    // Until the head is complete, a declaration of an ASCII-incompatible encoding may follow.
    if prefix.size() < HEAD_LEN {
        return 0;
    }
    let is_ascii_compatible = *facts.is_ascii_compatible.get_or_insert_with(|| {
        let resolved = hints.resolve(read_head(prefix, HEAD_LEN));
        resolved.iter_encodings().all(|encoding| encoding.charset.charset().is_ascii_compatible())
    });
    let block_end = detect::find_discriminating_block_end(prefix, 1);
    match block_end.map_or(prefix.size(), |end| end - BLOCK_SIZE) {
        // A shorter run of ASCII bytes may be the start of UTF-16.
        len @ STANDARD_HEAD_LEN.. if is_ascii_compatible => len,
        _ => 0,
    }
}
