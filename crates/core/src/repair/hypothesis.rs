//! One reading of a window, scored in full: the spans that it changes and the gain of each.

use super::context::{get_ascii_word_cost, get_lone_sequence_cost};
use super::priors::get_commonest_reading;
use super::reading::Reading;
use super::scorer::{Repertoire, Scorer};
use super::window::Window;
use crate::detect::{Cost, LanguageCosts, NAT};
use crate::utf::REPLACEMENT;
use std::ops::Range;

/// How many unchanged code units after a span still count towards its gain. The model charges the
/// end of a word to the characters that follow it.
const TRAILING_CONTEXT_LEN: usize = 2;
/// The cost of a span touching a non-ASCII character that its reading cannot decode. Any text is
/// likely to contain some characters of a legacy encoding by accident, but few of UTF-8.
const UTF8_CONTACT_COST: Cost = 2 * NAT;
const LEGACY_CONTACT_COST: Cost = 6 * NAT;
/// A repair that is mojibake itself is scored as what the next pass makes of it, at this extra cost.
const NESTING_COST: Cost = 3 * NAT;
/// The cost of a span of good text inside a reading. Only UTF-8 mojibake is often mixed with it.
const UTF8_GOOD_SPAN_COST: Cost = 4 * NAT;
const LEGACY_GOOD_SPAN_COST: Cost = 7 * NAT;
/// A span with this gain is not good text in any context.
const CERTAIN_GAIN: Cost = 14 * NAT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpanKind {
    Repair,
    /// It is likelier as it is, even between other spans of its reading.
    Good,
    /// Mojibake from which nothing can be recovered: that of U+FFFD, or a truncated character.
    Unrecoverable,
}

/// The replacement of one group.
pub struct Edit {
    /// In the window's units.
    pub range: Range<usize>,
    /// In [`Hypothesis::output`].
    pub output: Range<usize>,
    /// As [`super::reading::Group::remainder_len`].
    remainder_len: usize,
}

/// A maximal sequence of adjacent edits. It is applied as a whole or not at all.
pub struct Span {
    /// In the window's units.
    pub range: Range<usize>,
    /// In [`Hypothesis::edits`].
    pub edits: Range<usize>,
    /// The cost of the span as it is, less that of its repair.
    pub gain: Cost,
    /// The number of code units between the previous span and this one that cannot be decoded.
    pub undecoded_count: usize,
    /// Whether there is a line feed between them.
    pub follows_line_feed: bool,
    pub kind: SpanKind,
}

#[derive(Default)]
pub struct Hypothesis {
    pub spans: Vec<Span>,
    pub edits: Vec<Edit>,
    pub output: Vec<u16>,
    /// The number of code units after the last span that cannot be decoded.
    pub trailing_undecoded_count: usize,
    /// Whether any code unit of the window cannot be decoded.
    pub is_mixed: bool,
}

/// Writes the cost of each prefix of the unchanged `window` to `costs`.
pub fn score_unchanged(window: &Window, language_prior: LanguageCosts, costs: &mut Vec<Cost>) {
    let mut scorer = Scorer::new(Repertoire::Unicode, language_prior);
    costs.clear();
    for index in 0..window.units.len() {
        costs.push(scorer.get_cost());
        scorer.push_at(&window.units, index);
    }
    costs.push(scorer.get_final_cost());
}

impl Hypothesis {
    /// `unchanged_costs` is from [`score_unchanged`].
    pub fn new(
        window: &Window,
        reading: &Reading,
        language_prior: LanguageCosts,
        unchanged_costs: &[Cost],
    ) -> Self {
        let mut hypothesis = Self::default();
        hypothesis.find_spans(window, reading);
        hypothesis.score_spans(&window.units, reading, language_prior, unchanged_costs);
        hypothesis
    }

    /// The repaired text of `span`.
    pub fn get_output(&self, span: &Span) -> &[u16] {
        let (first, last) = (&self.edits[span.edits.start], &self.edits[span.edits.end - 1]);
        &self.output[first.output.start..last.output.end]
    }

    /// Sets the gain of each span to minus the cost of its damage and its contacts.
    fn find_spans(&mut self, window: &Window, reading: &Reading) {
        let units = &window.units[..];

        let contact_cost =
            if reading.is_selective() { UTF8_CONTACT_COST } else { LEGACY_CONTACT_COST };
        self.edits.reserve(window.non_ascii_indices.len());
        self.output.reserve(units.len());
        let (mut end, mut undecoded_count, mut undecoded_end) = (0, 0, usize::MAX);
        for &index in &window.non_ascii_indices {
            if index < end {
                continue;
            }
            let output_start = self.output.len();
            let adjacent_span = self.spans.last_mut().filter(|span| span.range.end == index);
            let Some(group) = reading.decode_group(units, index, &mut self.output) else {
                if let Some(span) = adjacent_span {
                    span.gain -= contact_cost;
                }
                (undecoded_count, undecoded_end) = (undecoded_count + 1, index + 1);
                continue;
            };
            end = group.end;
            let output = output_start..self.output.len();
            if group.remainder_len == 0 && self.output[output.clone()] == units[index..end] {
                self.output.truncate(output_start);
                continue;
            }
            let is_unrecoverable = group.remainder_len == output.len()
                || group.damage_cost == 0
                    && self.output[output.clone()].iter().all(|&unit| unit == REPLACEMENT);
            let kind = if is_unrecoverable { SpanKind::Unrecoverable } else { SpanKind::Repair };
            self.edits.push(Edit { range: index..end, output, remainder_len: group.remainder_len });
            if let Some(span) = adjacent_span {
                (span.range.end, span.edits.end) = (end, self.edits.len());
                span.gain -= group.damage_cost;
                if kind == SpanKind::Repair {
                    span.kind = kind;
                }
            } else {
                let gap_start = self.spans.last().map_or(0, |span| span.range.end);
                self.spans.push(Span {
                    follows_line_feed: units[gap_start..index].contains(&b'\n'.into()),
                    range: index..end,
                    edits: self.edits.len() - 1..self.edits.len(),
                    gain: -group.damage_cost
                        - if undecoded_end == index { contact_cost } else { 0 },
                    undecoded_count: std::mem::take(&mut undecoded_count),
                    kind,
                });
            }
        }
        self.trailing_undecoded_count = undecoded_count;
        self.is_mixed = undecoded_end != usize::MAX;
    }

    fn score_spans(
        &mut self,
        units: &[u16],
        reading: &Reading,
        language_prior: LanguageCosts,
        unchanged_costs: &[Cost],
    ) {
        let repertoire = if reading.is_utf8() { Repertoire::Unicode } else { Repertoire::Legacy };
        let mut scorer = Scorer::new(repertoire, language_prior);
        let good_span_cost =
            if reading.is_utf8() { UTF8_GOOD_SPAN_COST } else { LEGACY_GOOD_SPAN_COST };
        let may_be_collapsed = !units.windows(2).any(|pair| pair == [SPACE; 2]);
        let mut index = 0;
        for span_index in 0..self.spans.len() {
            let Range { start, end } = self.spans[span_index].range;
            (index..start).for_each(|index| scorer.push_at(units, index));
            let next_start =
                self.spans.get(span_index + 1).map_or(units.len(), |next| next.range.start);
            index = next_start.min(end + TRAILING_CONTEXT_LEN);
            let unchanged_cost =
                scorer.get_cost() + unchanged_costs[index] - unchanged_costs[start];
            let score_rest = |scorer: &mut Scorer, start: usize| {
                (start..index).for_each(|index| scorer.push_at(units, index));
                if index == units.len() { scorer.get_final_cost() } else { scorer.get_cost() }
            };

            let mut good_scorer = scorer.to_unicode();
            let mut cost =
                self.score_span(span_index, units, reading, may_be_collapsed, &mut scorer);
            cost += score_rest(&mut scorer, end);
            let output = self.get_output(&self.spans[span_index]);
            // Almost any two characters are a damaged character of some legacy encoding.
            if !reading.is_utf8() && output.iter().all(|&unit| unit == REPLACEMENT) {
                cost = cost.max(unchanged_cost + NAT);
            }
            let span = &mut self.spans[span_index];
            span.gain += unchanged_cost - cost;
            // `unchanged_costs` has the span after mojibake, so score it again after the repair.
            if span.gain < CERTAIN_GAIN {
                let good_gain =
                    unchanged_cost - score_rest(&mut good_scorer, start) - good_span_cost;
                if good_gain > span.gain {
                    (span.gain, span.kind) = (good_gain.min(-NAT), SpanKind::Good);
                    if reading.is_utf8() {
                        scorer = good_scorer;
                    }
                }
            }
        }
    }

    /// Pushes the output of a span to `scorer`. Returns the costs that `scorer` does not count.
    fn score_span(
        &mut self,
        span_index: usize,
        units: &[u16],
        reading: &Reading,
        may_be_collapsed: bool,
        scorer: &mut Scorer,
    ) -> Cost {
        let span = &self.spans[span_index];
        let (output, Range { start, end }) = (self.get_output(span), span.range.clone());
        let mut cost = get_ascii_word_cost(output[0], units[..start].iter().rev())
            + get_ascii_word_cost(output[output.len() - 1], units[end..].iter());
        let remainder_len = self.edits[span.edits.end - 1].remainder_len;
        if reading.is_utf8() && reading.is_selective() && output.len() == remainder_len + 1 {
            cost += get_lone_sequence_cost(
                &units[start..end - remainder_len],
                output[0],
                units.get(end),
            );
        }
        let nested = decode_nested(output).filter(|_| reading.is_utf8()).map(|inner| {
            let mut scorer = scorer.clone();
            scorer.extend(&inner);
            (scorer, cost + NESTING_COST)
        });
        for edit_index in span.edits.clone() {
            let Edit { output, remainder_len, .. } = &self.edits[edit_index];
            let output = &self.output[output.start..output.end - remainder_len];
            for (index, &unit) in output.iter().enumerate() {
                if let 0x80..0xA0 = unit {
                    scorer.push(decode_windows_1252(unit as u8));
                    cost += NESTING_COST;
                } else {
                    scorer.push_at(output, index);
                }
            }
            if *remainder_len > 0 {
                scorer.push(char::REPLACEMENT_CHARACTER);
            } else if may_be_collapsed && self.ends_with_real_space(edit_index, units, scorer) {
                self.append_space(edit_index);
                scorer.push(' ');
            }
        }
        if let Some((nested_scorer, nested_cost)) = nested
            && nested_scorer.get_cost() + nested_cost < scorer.get_cost() + cost
        {
            (*scorer, cost) = (nested_scorer, nested_cost);
        }
        cost
    }

    /// Whether the edit ends in a space that is both byte A0 of a letter and the space after that
    /// letter, as `à` does once white space is collapsed. `scorer` has just read the edit.
    fn ends_with_real_space(&self, edit_index: usize, units: &[u16], scorer: &Scorer) -> bool {
        let Edit { range, output, .. } = &self.edits[edit_index];
        let last = char::from_u32(self.output[output.end - 1].into());
        if units[range.end - 1] != SPACE || !last.is_some_and(char::is_lowercase) {
            return false;
        }
        let rest = match self.edits.get(edit_index + 1) {
            Some(next) if next.range.start == range.end => &self.output[next.output.clone()],
            _ => {
                let rest = &units[range.end..];
                &rest[..rest.iter().take(4).take_while(|&&unit| unit < 0x80).count()]
            }
        };
        let get_cost = |separator: &[u16]| {
            let mut scorer = scorer.clone();
            scorer.extend(separator);
            scorer.extend(rest);
            scorer.get_cost()
        };
        let starts_word =
            |&unit: &u16| unit > SPACE && !".,:;!?)<".encode_utf16().any(|each| each == unit);
        rest.first().is_some_and(starts_word) && get_cost(&[SPACE]) <= get_cost(&[]) + 2 * NAT
    }

    fn append_space(&mut self, edit_index: usize) {
        self.output.insert(self.edits[edit_index].output.end, SPACE);
        self.edits[edit_index].output.end += 1;
        for Edit { output, .. } in &mut self.edits[edit_index + 1..] {
            *output = output.start + 1..output.end + 1;
        }
    }
}

const SPACE: u16 = b' ' as u16;

/// Returns what later passes make of `text`, if all of it is UTF-8 decoded as windows-1252.
fn decode_nested(text: &[u16]) -> Option<Vec<u16>> {
    let [0xC2..=0xF4, _, ..] = text else { return None };
    let (mut decoded, mut index) = (Vec::new(), 0);
    while index < text.len() {
        let group = get_commonest_reading().decode_group(text, index, &mut decoded);
        index = group.filter(|group| group.damage_cost == 0 && group.end > index + 1)?.end;
    }
    decode_nested(&decoded).or(Some(decoded))
}

fn decode_windows_1252(byte: u8) -> char {
    let bytes = [byte];
    let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes);
    text.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)
}
