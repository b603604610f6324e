//! A bounded sample of the non-ASCII text of an input of any length.

use super::lines::{is_separator, is_terminator};
use super::state::{Counter, InlineBytes};
use crate::simd::scan::ascii_len;
use crate::simd::text::HighByteSet;
use std::ops::Range;

const SPREAD_CAPACITY: usize = 16 << 10;
/// An excerpt ends at the first separator after the minimum length.
const MIN_EXCERPT_LEN: usize = 96;
const MAX_EXCERPT_LEN: usize = 512;
/// The bytes that are kept before a non-ASCII byte, and after the first occurrence of one.
const CONTEXT_LEN: usize = 24;
const FIRST_OCCURRENCES_CAPACITY: usize = 128 * (2 * CONTEXT_LEN + 4);

/// No excerpt crosses a line, so the sample does not depend on how lines are grouped into spans.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Sample {
    /// Excerpts at even distances, one on each line.
    spread: InlineBytes<SPREAD_CAPACITY>,
    /// The number of input bytes that are skipped after each excerpt. Zero until `spread` is full.
    gap: Counter,
    /// The input offset from which the next excerpt is searched.
    next_offset: Counter,
    /// The context of the first occurrence of each byte value. Similar single-byte encodings may
    /// differ in only one byte of the input.
    first_occurrences: InlineBytes<FIRST_OCCURRENCES_CAPACITY>,
    seen_bytes: HighByteSet,
}

impl Sample {
    pub fn clear(&mut self) {
        self.spread.clear();
        self.first_occurrences.clear();
        (self.gap, self.next_offset, self.seen_bytes) = Default::default();
    }

    /// Samples `span`, which is at `offset` in the input.
    pub fn add_span(&mut self, span: &[u8], offset: u64) {
        self.add_first_occurrences(span);
        while let Some(skipped_len) = usize::try_from(self.next_offset.get().saturating_sub(offset))
            .ok()
            .filter(|&len| len < span.len())
            && let Some(range) = find_excerpt(span, skipped_len)
        {
            let end_offset = offset + range.end as u64;
            if self.spread.get_spare_len() <= range.len() {
                self.halve(end_offset);
            }
            self.spread.extend(&span[range]);
            self.spread.extend(b"\n");
            self.next_offset.set(end_offset + self.gap.get());
        }
    }

    /// Returns the sample. `is_single_byte` is whether any byte of the input is a whole character.
    pub fn to_bytes(&self, is_single_byte: bool) -> Vec<u8> {
        let is_incomplete = is_single_byte && self.gap.get() > 0;
        let first_occurrences = if is_incomplete { self.first_occurrences.as_slice() } else { &[] };
        [self.spread.as_slice(), first_occurrences].concat()
    }

    fn add_first_occurrences(&mut self, span: &[u8]) {
        let mut position = 0;
        while let Some(index) = self.seen_bytes.find_non_member(&span[position..]) {
            let index = position + index;
            position = index + count_line_bytes(span[index..].iter(), CONTEXT_LEN);
            let start = index - count_line_bytes(span[..index].iter().rev(), CONTEXT_LEN);
            self.seen_bytes.extend(&span[index..position]);
            self.first_occurrences.extend(&span[start..position]);
            self.first_occurrences.extend(b"\n");
        }
    }

    /// Drops every second excerpt, and widens the gap to match the first `input_len` bytes.
    fn halve(&mut self, input_len: u64) {
        let excerpts = self.spread.as_slice().split_inclusive(|&byte| byte == b'\n');
        let kept: Vec<_> = excerpts.step_by(2).collect();
        self.gap.set((input_len / kept.len().max(1) as u64).max(self.gap.get()));
        let kept = kept.concat();
        self.spread.clear();
        self.spread.extend(&kept);
    }
}

fn count_line_bytes<'a>(bytes: impl Iterator<Item = &'a u8>, max_count: usize) -> usize {
    bytes.take(max_count).take_while(|&&byte| !is_terminator(byte)).count()
}

/// Returns the first excerpt with a non-ASCII byte that starts at `min_start` or later.
fn find_excerpt(span: &[u8], min_start: usize) -> Option<Range<usize>> {
    // A character is known to start only after a separator.
    let boundary = match min_start.checked_sub(1) {
        None => 0,
        Some(last) => min_start + span[last..].iter().position(|&byte| is_separator(byte))?,
    };
    let first = boundary + ascii_len(&span[boundary..]);
    if first == span.len() {
        return None;
    }
    let start = first - count_line_bytes(span[boundary..first].iter().rev(), CONTEXT_LEN);
    let line = &span[first..][..count_line_bytes(span[first..].iter(), MAX_EXCERPT_LEN)];
    let len = (MIN_EXCERPT_LEN..line.len()).find(|&len| is_separator(line[len - 1]));
    Some(start..first + len.unwrap_or(line.len()))
}
