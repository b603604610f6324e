//! Finds the parts of lines that have the structure of UTF-8. No language model is involved.

use super::lines::is_terminator;
use crate::simd::scan::ascii_len;
use crate::simd::text::find_utf8_candidate;
use std::ops::Range;

/// The score at which UTF-8 is no accident: three distinct Chinese characters or accented letters,
/// or eight distinct Cyrillic letters.
const CONCLUSIVE_SCORE: usize = 8;
pub const MAX_SCORED_COUNT: u32 = 256;
const MAX_FRAGMENT_LEN: usize = 3;

#[inline]
pub fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// Returns the length of the sequence that `lead` starts, or `None` if it is no lead byte.
#[inline]
fn get_expected_len(lead: u8) -> Option<usize> {
    (0xC2..=0xF4).contains(&lead).then(|| lead.leading_ones() as usize)
}

/// Returns the length of the complete multi-byte sequence at the start of `bytes`.
#[inline]
fn get_sequence_len(bytes: &[u8]) -> Option<usize> {
    let len = get_expected_len(*bytes.first()?)?;
    bytes.get(1..len)?.iter().all(|&byte| is_continuation(byte)).then_some(len)
}

/// Whether the two-byte sequence at `index` is in Latin-1 or Latin Extended-A, and has two
/// lower-case ASCII letters directly before or after it.
pub fn is_in_latin_word(bytes: &[u8], index: usize) -> bool {
    let is_letter_pair = |start: usize| {
        let pair = bytes.get(start..).and_then(<[u8]>::first_chunk::<2>);
        pair.is_some_and(|pair| pair.iter().all(u8::is_ascii_lowercase))
    };
    (0xC3..=0xC5).contains(&bytes[index])
        && (is_letter_pair(index.wrapping_sub(2)) || is_letter_pair(index + 2))
}

/// Whether `bytes`, which are ASCII and sequences, are too varied to be legacy text by accident. A
/// repeated character counts once, and only the first [`MAX_SCORED_COUNT`] sequences count.
pub fn is_conclusive_utf8(bytes: &[u8]) -> bool {
    let (mut index, mut score, mut seen_hashes) = (0, 0, 0u64);
    for _ in 0..MAX_SCORED_COUNT {
        index += ascii_len(&bytes[index..]);
        let Some(len) = get_sequence_len(&bytes[index..]) else { break };
        let end = index + len;
        let hash_bit = 1 << (bytes[end - 1].wrapping_add(bytes[end - 2].wrapping_mul(11)) & 63);
        if seen_hashes & hash_bit == 0 {
            score += if is_in_latin_word(bytes, index) { 3 } else { 2 * len - 3 };
        }
        if score >= CONCLUSIVE_SCORE {
            return true;
        }
        (index, seen_hashes) = (end, seen_hashes | hash_bit);
    }
    false
}

/// Returns the length of the truncated sequence at the start of `bytes`, if ASCII or the end
/// follows it, and otherwise zero.
pub fn get_truncated_len(bytes: &[u8]) -> usize {
    let Some(expected_len) = bytes.first().copied().and_then(get_expected_len) else { return 0 };
    let len =
        1 + bytes[1..].iter().take(expected_len).take_while(|&&byte| is_continuation(byte)).count();
    if len < expected_len && bytes.get(len).is_none_or(u8::is_ascii) { len } else { 0 }
}

/// Removes from `gap`, which lies between UTF-8 ranges, the remains of a damaged character.
pub fn trim_fragments(mut gap: &[u8], follows_utf8: bool, precedes_utf8: bool) -> &[u8] {
    if follows_utf8
        && precedes_utf8
        && gap.len() <= MAX_FRAGMENT_LEN
        && !gap.iter().any(u8::is_ascii)
    {
        return &[];
    }
    if follows_utf8 {
        gap = &gap[get_truncated_len(gap)..];
    }
    let run = gap.rsplit(u8::is_ascii).next().unwrap_or_default();
    if precedes_utf8
        && run.len() <= MAX_FRAGMENT_LEN
        && run.iter().all(|&byte| is_continuation(byte))
    {
        gap = &gap[..gap.len() - run.len()];
    }
    gap
}

/// A maximal range of ASCII and sequences within one line.
pub enum Utf8Range {
    /// A whole line.
    Line(Range<usize>),
    /// A part of a line that is otherwise malformed. It starts and ends with a sequence.
    Partial(Range<usize>),
}

/// Iterates over the ranges of `lines` that contain a candidate of [`find_utf8_candidate`].
pub fn iter_utf8_ranges(lines: &[u8]) -> impl Iterator<Item = Utf8Range> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let candidate = position + find_utf8_candidate(&lines[position..])?;
        let (start, line_start) = extend_backward(lines, position, candidate);
        let (end, line_end) = extend_forward(lines, candidate);
        position = line_end.unwrap_or(end);
        Some(match line_start.zip(line_end) {
            Some((start, end)) => Utf8Range::Line(start..end),
            None => Utf8Range::Partial(start..end),
        })
    })
}

/// Returns the start of the first sequence, and the start of the line if the range reaches it.
fn extend_backward(lines: &[u8], min: usize, mut index: usize) -> (usize, Option<usize>) {
    let mut start = index;
    while index > 0 && !is_terminator(lines[index - 1]) {
        if index > min && lines[index - 1].is_ascii() {
            index -= 1;
            continue;
        }
        let ends_here = |&len: &usize| {
            index >= min + len && get_sequence_len(&lines[index - len..]) == Some(len)
        };
        let Some(len) = (2..=4).find(ends_here) else { return (start, None) };
        index -= len;
        start = index;
    }
    (start, Some(index))
}

/// Returns the end of the last sequence, and the end of the line if the range reaches it.
fn extend_forward(lines: &[u8], mut index: usize) -> (usize, Option<usize>) {
    let mut end = index;
    while let Some(&byte) = lines.get(index) {
        if is_terminator(byte) {
            return (end, Some(index + 1));
        }
        if byte.is_ascii() {
            index += 1;
            continue;
        }
        let Some(len) = get_sequence_len(&lines[index..]) else { return (end, None) };
        index += len;
        end = index;
    }
    (end, Some(index))
}
