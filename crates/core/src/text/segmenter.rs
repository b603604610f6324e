//! Divides lines between UTF-8 and a known legacy encoding, by the likelihood of their text.

use super::lines::is_separator;
use super::utf8_ranges::{
    Utf8Range, get_truncated_len, is_conclusive_utf8, is_continuation, is_in_latin_word,
    iter_utf8_ranges,
};
use crate::Buf;
use crate::charset::{Charset, Family, TextSink};
use crate::detect::{Cost, Encoding, LanguageHints, NAT, Utf8Discriminator};
use crate::simd::scan::ascii_len;
use std::cell::OnceCell;
use std::ops::Range;

/// The prior cost of the first UTF-8 text in an input. Most inputs are not mixed.
const FIRST_UTF8_COST: Cost = 5 * NAT;
/// The prior cost of UTF-8 in a line that also has legacy text.
const PARTIAL_LINE_COST: Cost = 6 * NAT;
/// The prior cost of a change of encoding with no ASCII between the two.
const ADJACENCY_COST: Cost = 3 * NAT;
/// How many characters at each end of a range may be legacy text that is UTF-8 by accident.
const MAX_TRIMMED_COUNT: usize = 3;
/// The ASCII bytes on each side of a range that are scored with it.
const CONTEXT_LEN: usize = 3;
/// The distance up to which the legacy text after a range is checked for errors.
const MAX_ALIGNMENT_DISTANCE: usize = 512;

pub struct Segmenter {
    legacy: Encoding,
    languages: LanguageHints,
    /// Lazy, because most batches of most inputs have no range to score.
    discriminator: OnceCell<Utf8Discriminator>,
}

impl Segmenter {
    /// `legacy` is ASCII-compatible, or ISO-2022-JP.
    pub fn new(legacy: Encoding, languages: LanguageHints) -> Self {
        Self { legacy, languages, discriminator: OnceCell::new() }
    }

    /// Iterates over the ranges of `lines` that are UTF-8. `has_utf8` is whether the input has had
    /// any before.
    pub fn iter_utf8_spans(
        &self,
        lines: &[u8],
        mut has_utf8: bool,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut boundary = 0;
        iter_utf8_ranges(lines).filter_map(move |range| {
            let prior_cost = if has_utf8 { 0 } else { FIRST_UTF8_COST };
            let span = match range {
                // No non-ASCII byte is valid in that encoding.
                Utf8Range::Line(range) | Utf8Range::Partial(range)
                    if self.get_charset().family() == Family::Iso2022Jp =>
                {
                    range
                }
                Utf8Range::Line(range) => {
                    let line = &lines[range.clone()];
                    (is_conclusive_utf8(line) || self.compare(line) > prior_cost)
                        .then_some(range)?
                }
                Utf8Range::Partial(range) => {
                    let range = self.trim_accidental_runs(lines, range)?;
                    self.refine_range(lines, &mut boundary, range, prior_cost + PARTIAL_LINE_COST)?
                }
            };
            (boundary, has_utf8) = (span.end, true);
            Some(span)
        })
    }

    fn get_charset(&self) -> Charset {
        self.legacy.charset.charset()
    }

    fn compare(&self, bytes: &[u8]) -> Cost {
        let create = || Utf8Discriminator::new(self.legacy, self.languages);
        self.discriminator.get_or_init(create).compare(bytes)
    }

    /// Removes from the ends of `range` what a multi-byte encoding often forms by accident: a short
    /// run of two-byte sequences, outside a Latin word.
    fn trim_accidental_runs(&self, lines: &[u8], range: Range<usize>) -> Option<Range<usize>> {
        if self.get_charset().family() == Family::SingleByte {
            return Some(range);
        }
        let Range { mut start, mut end } = range;
        if end - start == 2 {
            return is_in_latin_word(lines, start).then_some(start..end);
        }
        // Beside longer sequences, the cost of the whole range would hide that of such a run.
        let is_long_lead = |&byte: &u8| byte >= 0xE0;
        if !lines[start..end].iter().any(is_long_lead) {
            return Some(start..end);
        }
        let is_accident = |start: usize, len: usize| {
            let run = &lines[start..start + len];
            len <= 2 * MAX_TRIMMED_COUNT
                && !run.iter().any(is_long_lead)
                && !is_in_latin_word(lines, start)
                && self.compare(run) < 0
        };
        if let Some(len) = lines[start..end].iter().position(u8::is_ascii)
            && is_accident(start, len)
        {
            start += len + ascii_len(&lines[start + len..]);
        }
        if let Some(len) = lines[start..end].iter().rev().position(u8::is_ascii)
            && is_accident(end - len, len)
        {
            end = lines[..end - len].iter().rposition(|byte| !byte.is_ascii())? + 1;
        }
        Some(start..end)
    }

    /// Returns the part of `range` that is most likely UTF-8, if its gain exceeds `prior_cost`.
    /// `boundary` is the start of a legacy character before `range`, and may be advanced.
    fn refine_range(
        &self,
        lines: &[u8],
        boundary: &mut usize,
        range: Range<usize>,
        prior_cost: Cost,
    ) -> Option<Range<usize>> {
        let is_inside_run = |index: usize| {
            let neighbors = index.checked_sub(1).and_then(|before| lines.get(before..=index));
            neighbors.is_some_and(|pair| !pair.iter().any(u8::is_ascii))
        };
        let get_gain = |start: usize, end: usize| {
            let before =
                lines[..start].iter().rev().take(CONTEXT_LEN).take_while(|byte| is_context(byte));
            let after = lines[end..].iter().take(CONTEXT_LEN).take_while(|byte| is_context(byte));
            let adjacency_count = Cost::from(is_inside_run(start)) + Cost::from(is_inside_run(end));
            self.compare(&lines[start - before.count()..end + after.count()])
                - adjacency_count * ADJACENCY_COST
        };
        // A run is divided only if it is malformed as a whole.
        let is_cut_allowed =
            |index: usize, edge: usize| !is_inside_run(index) || is_inside_run(edge);

        let starts =
            range.clone().filter(|&index| lines[index] >= 0xC0).take(MAX_TRIMMED_COUNT + 1);
        let (gain, start) = starts
            .filter(|&start| is_cut_allowed(start, range.start))
            .filter(|&start| !is_inside_run(start) || self.is_boundary(lines, boundary, start))
            .map(|start| (get_gain(start, range.end), start))
            .max()?;

        let truncated_len = get_truncated_len(&lines[range.end..]);
        if truncated_len > 0 && gain > prior_cost && is_conclusive_utf8(&lines[start..range.end]) {
            return Some(start..range.end + truncated_len);
        }
        let ends_sequence = |&end: &usize| {
            end == range.end || is_continuation(lines[end - 1]) && !is_continuation(lines[end])
        };
        let ends = (start + 1..=range.end).rev().filter(ends_sequence).take(MAX_TRIMMED_COUNT + 1);
        let (_, gain, end) = ends
            .filter(|&end| is_cut_allowed(end, range.end))
            .map(|end| {
                let is_aligned = !is_inside_run(end) || self.starts_well_formed(&lines[end..]);
                (is_aligned, if end == range.end { gain } else { get_gain(start, end) }, end)
            })
            .max()?;
        (gain > prior_cost).then_some(start..end)
    }

    /// Whether a legacy character starts at `index`. Advances `boundary`, the start of an earlier
    /// one, towards it, so that no text is decoded twice.
    fn is_boundary(&self, lines: &[u8], boundary: &mut usize, index: usize) -> bool {
        let run =
            lines[*boundary..index].rsplit(|&byte| is_separator(byte)).next().unwrap_or_default();
        *boundary = index - run.len() + self.count_decoded_bytes(run, Some(&[])).unwrap_or(0);
        *boundary == index
    }

    /// Whether `after` is well-formed legacy text up to its first separator.
    fn starts_well_formed(&self, after: &[u8]) -> bool {
        let head = &after[..after.len().min(MAX_ALIGNMENT_DISTANCE)];
        let run = head.split(|&byte| is_separator(byte)).next().unwrap_or_default();
        self.count_decoded_bytes(run, None)
            .is_some_and(|count| count == run.len() || run.len() == MAX_ALIGNMENT_DISTANCE)
    }

    /// Returns the length of the whole characters of `bytes`, or `None` for a fatal error.
    fn count_decoded_bytes(&self, bytes: &[u8], replacement: Option<&[u16]>) -> Option<usize> {
        let mut sink = TextSink { out: &mut Buf::default(), replacement, malformed: 0 };
        self.get_charset().decode(&mut Default::default(), bytes, &mut sink).ok()
    }
}

/// Context is printable ASCII, so it never reaches into another line.
fn is_context(byte: &u8) -> bool {
    (b' '..0x80).contains(byte)
}
