//! The part of a text that is scored at once.

use super::reading::MAX_GROUP_LEN;
use crate::simd::scan::ascii_len;

/// A window's repairs are applied up to this many non-ASCII code units.
pub const COMMIT_LEN: usize = 28;
/// It extends this many further, as evidence for the last of them.
const LOOKAHEAD_LEN: usize = MAX_GROUP_LEN;
/// How many code units are kept before the window, and at each end of a long ASCII run.
pub const CONTEXT_LEN: usize = 4;
/// How many code units on each side of the first non-ASCII one are evidence of the language.
const LANGUAGE_SAMPLE_RADIUS: usize = 48;

#[derive(Default)]
pub struct Window {
    /// The context, then the text without the middle of long ASCII runs, which no reading changes.
    pub units: Vec<u16>,
    /// The index in the text of each of `units`, and then of the window's end.
    pub text_indices: Vec<usize>,
    /// The indices in `units` of the non-ASCII code units after the context.
    pub non_ascii_indices: Vec<usize>,
    /// The index in `units` from which repairs are left to the next window.
    pub commit_end: usize,
    /// Nearby text, with 0x80 for each non-ASCII code unit.
    pub language_sample: Vec<u8>,
}

impl Window {
    /// Fills the window from `text[start..]`, which follows the repaired text in `context`. No repair
    /// that starts at or after the index `limit` is committed.
    pub fn load(&mut self, context: &[u16], text: &[u16], start: usize, limit: usize) {
        self.units.clear();
        self.text_indices.clear();
        self.units.extend(&context[context.len().saturating_sub(CONTEXT_LEN)..]);
        self.text_indices.resize(self.units.len(), start);
        self.non_ascii_indices.clear();

        let mut index = start;
        while index < text.len() && self.non_ascii_indices.len() < COMMIT_LEN + LOOKAHEAD_LEN {
            if text[index] >= 0x80 {
                self.non_ascii_indices.push(self.units.len());
                self.append(text, index..index + 1);
                index += 1;
            } else {
                let end = index + ascii_len(&text[index..]);
                let head_end = end.min(index + CONTEXT_LEN);
                self.append(text, index..head_end);
                self.append(text, head_end.max(end.saturating_sub(CONTEXT_LEN))..end);
                index = end;
            }
        }
        self.text_indices.push(index);
        let limit = self.text_indices.partition_point(|&text_index| text_index < limit);
        let end =
            if index == text.len() { self.units.len() } else { self.non_ascii_indices[COMMIT_LEN] };
        self.commit_end = limit.min(end);

        let center = start + ascii_len(&text[start..index]);
        let sample_end = text.len().min(center + LANGUAGE_SAMPLE_RADIUS);
        let sample = &text[center.saturating_sub(LANGUAGE_SAMPLE_RADIUS)..sample_end];
        self.language_sample.clear();
        self.language_sample.extend(sample.iter().map(|&unit| unit.min(0x80) as u8));
    }

    #[inline(always)]
    fn append(&mut self, text: &[u16], range: std::ops::Range<usize>) {
        for index in range {
            self.units.push(text[index]);
            self.text_indices.push(index);
        }
    }
}
