//! Judges an input of any length on all of its bytes, in constant memory.

use super::decoder::SpanDecoder;
use super::policy::{Policy, is_exclusive, rank_bytes};
use super::sample::Sample;
use super::splitter::ChunkPosition;
use super::state::{Counter, Flag, Phase, SplitterState};
use crate::charset::{CharsetId, Family, TextSink};
use crate::detect::{CERTAIN, Encoding};
use crate::html::{Declaration, PageHints, SniffResult};
use crate::simd::Unit;
use crate::simd::scan::ascii_len;
use crate::simd::text::count_controls;
use crate::{Buf, Result};

/// Text may have one control character, such as a final SUB, and one more for this many characters.
const CHARACTERS_PER_CONTROL: u64 = 32;
/// The bytes of UTF-16 or UTF-32 that are decoded at a time.
const DECODE_STEP: usize = 16 << 10;

/// The encodings that an input consists of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Ascii,
    /// Possibly with a BOM or damaged characters.
    Utf8,
    Legacy,
    /// Both UTF-8 and a legacy encoding.
    Mixed,
    /// UTF-16, UTF-32 or another encoding that is not ASCII-compatible.
    Wide,
}

/// The result of a [`TextAnalyzer`].
#[derive(Debug, PartialEq)]
pub struct TextAnalysis {
    pub kind: TextKind,
    /// The ranking of the legacy text, if there is any. `is_text` applies to the whole input.
    pub result: SniffResult,
    /// Whether all of the input is valid UTF-8, whatever the ranking.
    pub is_valid_utf8: bool,
    pub has_bom: bool,
    /// The input's own declaration.
    pub declaration: Option<Declaration>,
}

/// A chunked analyzer. It is plain data, for which any bits are valid.
#[derive(Clone, Default)]
#[repr(C)]
pub struct TextAnalyzer {
    splitter: SplitterState,
    facts: Facts,
    /// Of the legacy text or, until there is any, of the UTF-8 text.
    sample: Sample,
}

#[derive(Clone, Default)]
#[repr(C)]
struct Facts {
    offset: Counter,
    character_count: Counter,
    control_count: Counter,
    has_nul: Flag,
    has_legacy: Flag,
    has_invalid_utf8: Flag,
    wide_decoder: SpanDecoder,
}

impl Facts {
    fn count_characters<U: Unit>(&mut self, characters: &[U]) {
        let control_count = count_controls(characters);
        self.character_count.add(characters.len());
        self.control_count.add(control_count);
        if control_count > 0 && !self.has_nul.is_set() {
            self.has_nul.set_if(characters.iter().any(|&character| character.into() == 0));
        }
    }

    fn is_text(&self) -> bool {
        let max_control_count = 1 + self.character_count.get() / CHARACTERS_PER_CONTROL;
        !self.has_nul.is_set() && self.control_count.get() <= max_control_count
    }

    fn add_wide_span(&mut self, span: &[u8], charset: CharsetId) -> Result<()> {
        self.has_invalid_utf8.set_if(true);
        let mut out = Buf::default();
        for part in span.chunks(DECODE_STEP) {
            out.clear();
            let mut sink = TextSink { out: &mut out, replacement: Some(&[]), malformed: 0 };
            self.wide_decoder.decode(part, charset, &mut sink)?;
            self.count_characters(&out);
        }
        Ok(())
    }

    fn add_span(&mut self, span: &[u8], charset: CharsetId, sample: &mut Sample) {
        self.count_characters(span);
        if !self.has_invalid_utf8.is_set() {
            self.has_invalid_utf8
                .set_if(encoding_rs::Encoding::utf8_valid_up_to(span) < span.len());
        }
        let is_legacy = charset != CharsetId::UTF8;
        if is_legacy && !self.has_legacy.is_set() && ascii_len(span) < span.len() {
            self.has_legacy.set_if(true);
            sample.clear();
        }
        if is_legacy == self.has_legacy.is_set() {
            sample.add_span(span, self.offset.get());
        }
        self.offset.add(span.len());
    }
}

impl TextAnalyzer {
    /// Starts a new input.
    pub fn reset(&mut self) {
        self.splitter.reset();
        self.facts = Facts::default();
        self.sample.clear();
    }

    /// Analyzes a prefix of `chunk`, and returns its length. The next chunk must start with the
    /// rest, which is shorter than 1 MiB, and empty if `is_last`. `hints` are the same for every chunk.
    pub fn push(&mut self, hints: &PageHints, chunk: &[u8], is_last: bool) -> Result<usize> {
        let Self { splitter, facts, sample } = self;
        let position = if is_last { ChunkPosition::Last } else { ChunkPosition::Inner };
        splitter.split(hints, chunk, position, &mut |span, charset| {
            if is_exclusive(charset) {
                return facts.add_wide_span(span, charset);
            }
            facts.add_span(span, charset, sample);
            Ok(())
        })
    }

    /// Whether the input so far has a NUL character, so that it is not text whatever follows.
    pub fn is_binary(&self) -> bool {
        self.facts.has_nul.is_set()
    }

    /// Returns the analysis, after the last chunk.
    pub fn finish(&mut self, hints: &PageHints) -> TextAnalysis {
        let progress = self.splitter.progress;
        let policy = Policy { state: &mut self.splitter, hints };
        let mut result = policy.get_result();
        let (selected, is_certain) =
            (result.ranking.best.encoding, result.ranking.best.confidence == CERTAIN);
        let is_wide = progress.get_phase() == Phase::Exclusive;
        let sample =
            self.sample.to_bytes(selected.charset.charset().family() == Family::SingleByte);
        if is_wide && !progress.has_bom.is_set() {
            result = rank_bytes(policy.state.head.as_slice(), &policy.resolve_hints(0));
        } else if self.facts.has_legacy.is_set() {
            result = rank_bytes(&sample, &policy.resolve_legacy_hints(0));
        } else if selected == Encoding::UTF_8 && !is_certain {
            result = rank_bytes(&sample, &policy.resolve_hints(0));
        }
        let best = result.ranking.best.encoding;
        // Bytes that look like UTF-16 only in parts, or only at the start, are not text.
        result.ranking.is_text &= self.facts.is_text() && is_exclusive(best.charset) == is_wide;
        let kind = match (progress.get_selection(), progress.has_utf8.is_set()) {
            _ if is_wide => TextKind::Wide,
            (None, false) => TextKind::Ascii,
            _ if best == Encoding::UTF_8 => TextKind::Utf8,
            _ if progress.is_mixed() => TextKind::Mixed,
            _ => TextKind::Legacy,
        };
        TextAnalysis {
            kind,
            result,
            is_valid_utf8: !self.facts.has_invalid_utf8.is_set(),
            has_bom: progress.has_bom.is_set(),
            declaration: policy.resolve_hints(0).document_declaration,
        }
    }
}
