//! Splits input into spans that are each in one charset, and withholds the lines that are ambiguous.

use super::evidence::{Utf8Presence, find_iso_2022_escape};
use super::lines::{find_line_start, get_batch_len, get_line_len};
use super::policy::{Action, CONCLUSIVE_LINE_COUNT, Policy, is_exclusive};
use super::segmenter::Segmenter;
use super::state::{Phase, Selection, SplitterState, Withheld};
use super::utf8_ranges::is_conclusive_utf8;
use crate::Result;
use crate::charset::CharsetId;
use crate::detect::{CERTAIN, Encoding};
use crate::html::{EncodingSource, PageHints};
use crate::simd::scan::ascii_len;
use crate::simd::text::{HighByteSet, find_malformed_utf8};

/// Up to this length, a separate validation of a one-shot input costs less than examining its
/// first lines.
const MAX_PREVALIDATED_LEN: usize = 256 << 10;
const UTF8_BOM_LEN: usize = 3;

/// Where a chunk is in its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChunkPosition {
    /// More input follows.
    Inner,
    Last,
    /// The chunk is the whole input. The text is the same as with `Last`, with fewer detections.
    Only,
}

/// Receives consecutive spans of the input. A span starts a line or changes the charset.
pub type SpanSink<'a> = &'a mut dyn FnMut(&[u8], CharsetId) -> Result<()>;

impl SplitterState {
    /// Makes `charset` the legacy encoding of an input that is known to be mixed.
    pub fn fix_legacy_charset(&mut self, charset: CharsetId) {
        let (encoding, source) = (Encoding::of(charset), EncodingSource::Default);
        let progress = &mut self.progress;
        progress.set_selection(Selection { encoding, charset, source, confidence: CERTAIN });
        progress.set_phase(if is_exclusive(charset) { Phase::Exclusive } else { Phase::Lines });
        progress.settled_bytes = HighByteSet::ALL;
        progress.has_utf8_output.set_if(true);
    }

    /// Outputs the unambiguous prefix of `chunk`, and returns its length. The next chunk must start
    /// with the rest, which is shorter than 1 MiB, and empty unless `position` is `Inner`.
    pub fn split(
        &mut self,
        hints: &PageHints,
        chunk: &[u8],
        position: ChunkPosition,
        sink: SpanSink,
    ) -> Result<usize> {
        let recorded_len =
            (self.head.as_slice().len() as u64).checked_sub(self.progress.offset.get());
        if let Some(unrecorded) = recorded_len.and_then(|len| chunk.get(len as usize..)) {
            self.head.extend(unrecorded);
        }
        let policy = Policy { state: self, hints };
        let mut splitter =
            Splitter { policy, rest: chunk, is_well_formed: false, segmenter: None, sink };
        splitter.run(position)?;
        Ok(chunk.len() - splitter.rest.len())
    }
}

struct Splitter<'a> {
    policy: Policy<'a>,
    /// The input that has not been output. It starts with the withheld lines.
    rest: &'a [u8],
    /// The result of [`Self::prevalidate`].
    is_well_formed: bool,
    segmenter: Option<(Encoding, Segmenter)>,
    sink: SpanSink<'a>,
}

impl<'a> Splitter<'a> {
    fn run(&mut self, position: ChunkPosition) -> Result<()> {
        let is_last = position != ChunkPosition::Inner;
        self.is_well_formed = position == ChunkPosition::Only && self.prevalidate();
        while self.policy.state.progress.get_phase() != Phase::Exclusive && !self.is_all_utf8() {
            let withheld = self.get_withheld();
            let unexamined = &self.rest[withheld.len()..];
            match get_batch_len(unexamined, is_last) {
                0 if is_last && !withheld.is_empty() => {
                    let action = self.policy.force_decision(withheld);
                    self.apply(action)?;
                }
                0 => return Ok(()),
                len => self.process_batch(&unexamined[..len])?,
            }
        }
        self.output_as_selected(self.rest.len())
    }

    fn get_withheld(&self) -> &'a [u8] {
        &self.rest[..self.rest.len().min(self.policy.state.progress.withheld.len as usize)]
    }

    /// `batch` directly follows the withheld lines. It may be left unfinished.
    fn process_batch(&mut self, mut batch: &[u8]) -> Result<()> {
        while !batch.is_empty() {
            if self.get_withheld().is_empty() {
                let len = self.get_unambiguous_len(batch);
                self.output_lines(len)?;
                batch = &batch[len..];
                if batch.is_empty() {
                    break;
                }
            }
            let line;
            (line, batch) = batch.split_at(get_line_len(batch));
            self.policy.state.progress.withheld.len += line.len() as u32;
            let action = self.policy.examine_line(self.get_withheld(), line);
            self.apply(action)?;
            if matches!(action, Action::Restart | Action::ReleaseAsSelected) || self.is_all_utf8() {
                break;
            }
        }
        Ok(())
    }

    /// Returns the length of the first lines of `batch` that the policy need not examine.
    fn get_unambiguous_len(&self, batch: &[u8]) -> usize {
        let progress = &self.policy.state.progress;
        let first_unsettled = if progress.get_phase() != Phase::Lines {
            Some(0)
        } else if progress.get_selection().is_some() {
            progress.settled_bytes.find_non_member(batch)
        } else {
            let len = match progress.utf8_line_count {
                ..CONCLUSIVE_LINE_COUNT => ascii_len(batch),
                _ => find_malformed_utf8(batch).unwrap_or(batch.len()),
            };
            find_iso_2022_escape(&batch[..len]).or((len < batch.len()).then_some(len))
        };
        first_unsettled.map_or(batch.len(), |index| find_line_start(batch, index))
    }

    /// Whether a one-shot input is well-formed, so that any confirmed UTF-8 makes all of it UTF-8.
    fn prevalidate(&mut self) -> bool {
        let input = self.rest;
        let is_well_formed = input.len() <= MAX_PREVALIDATED_LEN
            && self.policy.state.progress.get_selection().is_none()
            && self.policy.get_utf8_presence() != Utf8Presence::Excluded
            && find_malformed_utf8(input).is_none()
            && find_iso_2022_escape(input).is_none()
            && !self.policy.suggests_exclusive(input);
        if is_well_formed && is_conclusive_utf8(input) {
            self.policy.state.progress.has_bom.set_if(self.policy.hints.match_bom(input).is_some());
            self.policy.confirm_utf8(CONCLUSIVE_LINE_COUNT, CERTAIN);
        }
        is_well_formed
    }

    fn is_all_utf8(&self) -> bool {
        self.is_well_formed && self.policy.state.progress.has_utf8.is_set()
    }

    fn apply(&mut self, action: Action) -> Result<()> {
        if action == Action::Withhold {
            return Ok(());
        }
        let len = self.get_withheld().len();
        let progress = &mut self.policy.state.progress;
        progress.withheld = Withheld::default();
        if progress.get_phase() == Phase::Start {
            progress.set_phase(Phase::Lines);
        }
        match action {
            Action::Release => self.output_lines(len),
            Action::ReleaseAsSelected => self.output_as_selected(len),
            Action::Withhold | Action::Restart => Ok(()),
        }
    }

    /// Outputs the next `len` bytes in the selected encoding, or in UTF-8 if there is none.
    fn output_as_selected(&mut self, len: usize) -> Result<()> {
        let selection = self.policy.state.progress.get_selection();
        self.output_span(len, selection.map_or(CharsetId::UTF8, |selection| selection.charset))
    }

    /// Outputs the next `len` bytes, which are whole lines.
    fn output_lines(&mut self, mut len: usize) -> Result<()> {
        let progress = &self.policy.state.progress;
        let selection = progress.get_selection();
        let Some(Selection { encoding, charset, .. }) = selection
            .filter(|_| len > 0 && self.policy.get_utf8_presence() != Utf8Presence::Excluded)
        else {
            return self.output_as_selected(len);
        };
        if progress.offset.get() == 0
            && self.policy.hints.match_bom(&self.rest[..len]) == Some(Encoding::UTF_8)
        {
            self.output_span(UTF8_BOM_LEN, CharsetId::UTF8)?;
            len -= UTF8_BOM_LEN;
        }
        let cached = self.segmenter.take().filter(|(cached, _)| *cached == encoding);
        let create = || (encoding, Segmenter::new(encoding, self.policy.hints.languages));
        let (_, segmenter) = cached.unwrap_or_else(create);
        let mut output_len = 0;
        let progress = &self.policy.state.progress;
        let has_utf8 = progress.has_utf8_output.is_set() || progress.utf8_line_count > 0;
        for span in segmenter.iter_utf8_spans(&self.rest[..len], has_utf8) {
            self.policy.state.progress.has_utf8.set_if(true);
            self.output_span(span.start - output_len, charset)?;
            self.output_span(span.len(), CharsetId::UTF8)?;
            output_len = span.end;
        }
        self.segmenter = Some((encoding, segmenter));
        self.output_span(len - output_len, charset)
    }

    fn output_span(&mut self, len: usize, charset: CharsetId) -> Result<()> {
        let span;
        (span, self.rest) = self.rest.split_at(len);
        let progress = &mut self.policy.state.progress;
        progress.offset.add(len);
        progress.has_utf8_output.set_if(charset == CharsetId::UTF8 && progress.has_utf8.is_set());
        if span.is_empty() { Ok(()) } else { (self.sink)(span, charset) }
    }
}
