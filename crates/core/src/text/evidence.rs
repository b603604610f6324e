//! Classifies a line by its structure, and extracts its evidence for the legacy encoding.

use super::utf8_ranges::{Utf8Range, is_conclusive_utf8, iter_utf8_ranges, trim_fragments};
use crate::simd::scan::ascii_len;
use crate::simd::text::find_malformed_utf8;
use memchr::memchr_iter;

/// What the structure of a line shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Ascii,
    /// Conclusively UTF-8, possibly with a damaged character.
    Utf8,
    /// Well-formed UTF-8, but short enough to be that by accident.
    Ambiguous,
    /// Has `byte_count` non-ASCII bytes that are not UTF-8, or an ISO-2022-JP escape sequence.
    Legacy {
        byte_count: usize,
        has_utf8: bool,
    },
}

/// What is known about UTF-8 in an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Utf8Presence {
    /// It is not among the candidates.
    Excluded,
    Unknown,
    Confirmed,
}

/// Returns the index of the first escape sequence that selects a two-byte set of ISO-2022-JP.
pub fn find_iso_2022_escape(bytes: &[u8]) -> Option<usize> {
    memchr_iter(0x1B, bytes).find(|&index| bytes.get(index + 1) == Some(&b'$'))
}

pub fn classify_line(line: &[u8], presence: Utf8Presence) -> LineKind {
    if ascii_len(line) == line.len() {
        return match find_iso_2022_escape(line) {
            Some(index) => LineKind::Legacy { byte_count: line.len() - index, has_utf8: false },
            None => LineKind::Ascii,
        };
    }
    if presence != Utf8Presence::Excluded && find_malformed_utf8(line).is_none() {
        return if is_conclusive_utf8(line) { LineKind::Utf8 } else { LineKind::Ambiguous };
    }
    let mut byte_count = 0;
    let has_utf8 = for_each_legacy_part(line, presence, |part| {
        byte_count += part.iter().filter(|byte| !byte.is_ascii()).count();
    });
    if byte_count == 0 { LineKind::Utf8 } else { LineKind::Legacy { byte_count, has_utf8 } }
}

/// Appends the parts of `line` that cannot be UTF-8, with a space in place of each other part.
pub fn append_legacy_parts(line: &[u8], presence: Utf8Presence, evidence: &mut Vec<u8>) {
    for_each_legacy_part(line, presence, |part| {
        if evidence.last().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            evidence.push(b' ');
        }
        evidence.extend_from_slice(part);
    });
}

/// Returns whether `line` has a conclusive range of UTF-8.
fn for_each_legacy_part(
    line: &[u8],
    presence: Utf8Presence,
    mut callback: impl FnMut(&[u8]),
) -> bool {
    let (mut position, mut follows_utf8, mut has_utf8) = (0, false, false);
    if presence != Utf8Presence::Excluded {
        for Utf8Range::Line(range) | Utf8Range::Partial(range) in iter_utf8_ranges(line) {
            let is_conclusive = is_conclusive_utf8(&line[range.clone()]);
            has_utf8 |= is_conclusive;
            let is_utf8 = has_utf8 || presence == Utf8Presence::Confirmed;
            callback(trim_fragments(&line[position..range.start], follows_utf8, is_utf8));
            (position, follows_utf8) = (range.end, is_utf8);
        }
    }
    callback(trim_fragments(&line[position..], follows_utf8, false));
    has_utf8
}
