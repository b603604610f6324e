//! Decodes the spans of a splitter.

use super::policy::Policy;
use super::splitter::ChunkPosition;
use super::state::{Counter, SplitterState};
use crate::Result;
use crate::charset::{CharsetId, Decoder, DecoderState, Family, TextSink};
use crate::html::{PageHints, SniffResult};

/// What decoding found out about a whole input.
#[derive(Debug, PartialEq)]
pub struct TextSummary {
    /// The legacy encoding, if the input is mixed. The ranking has no alternatives.
    pub result: SniffResult,
    /// Whether the input has both UTF-8 and legacy text.
    pub is_mixed: bool,
}

/// A chunked decoder of mixed text. It is plain data, for which any bits are valid.
#[derive(Clone, Default)]
#[repr(C)]
pub struct MixedDecoder {
    splitter: SplitterState,
    spans: SpanDecoder,
}

impl MixedDecoder {
    /// Starts a new input. With `legacy_charset`, no legacy encoding is detected, and only an
    /// incomplete line is ever withheld.
    pub fn reset(&mut self, legacy_charset: Option<CharsetId>) {
        self.splitter.reset();
        self.spans = SpanDecoder::default();
        if let Some(charset) = legacy_charset {
            self.splitter.fix_legacy_charset(charset);
        }
    }

    /// Decodes the unambiguous prefix of `chunk`, and returns its length. The next chunk must start
    /// with the rest, which is shorter than 1 MiB, and empty unless `position` is `Inner`. `hints`
    /// are the same for every chunk. The offset of an error counts from the start of the input.
    pub fn decode(
        &mut self,
        hints: &PageHints,
        chunk: &[u8],
        position: ChunkPosition,
        sink: &mut TextSink,
    ) -> Result<usize> {
        let Self { splitter, spans } = self;
        let len = splitter.split(hints, chunk, position, &mut |span, charset| {
            spans.decode(span, charset, sink)
        })?;
        if position != ChunkPosition::Inner {
            spans.flush(sink)?;
        }
        Ok(len)
    }

    /// Examines a whole input of ASCII bytes, and returns whether they decode to themselves. The
    /// decoder must be reset before it is used for that input again.
    pub fn examine_ascii(&mut self, hints: &PageHints, ascii: &[u8]) -> Result<bool> {
        let mut is_identity = true;
        self.splitter.split(hints, ascii, ChunkPosition::Last, &mut |_, charset| {
            is_identity &= charset == CharsetId::UTF8;
            Ok(())
        })?;
        Ok(is_identity)
    }

    /// Summarizes the input after its last chunk.
    pub fn summarize(&mut self, hints: &PageHints) -> TextSummary {
        let is_mixed = self.splitter.progress.is_mixed();
        TextSummary { result: Policy { state: &mut self.splitter, hints }.get_result(), is_mixed }
    }
}

/// Decodes consecutive spans. A span of UTF-8 never ends inside a character, but any other may.
#[derive(Clone, Default)]
#[repr(C)]
pub struct SpanDecoder {
    offset: Counter,
    /// The number of bytes so far that `state` has not been given.
    skipped_len: Counter,
    state: DecoderState,
    /// The number of the charset of `state`.
    charset: u32,
}

impl SpanDecoder {
    pub fn decode(&mut self, span: &[u8], charset: CharsetId, sink: &mut TextSink) -> Result<()> {
        let offset = self.offset.get();
        let decoder = Decoder { charset: charset.charset(), strip_bom: offset == 0 };
        let is_utf8 = charset == CharsetId::UTF8;
        // ISO-2022-JP keeps its shift state across UTF-8.
        let keeps_state = is_utf8 && self.get_charset().charset().family() == Family::Iso2022Jp;
        if charset != self.get_charset() && !keeps_state {
            self.flush(sink)?;
            self.charset = charset.number().into();
        }
        self.offset.add(span.len());
        if is_utf8 {
            self.skipped_len.add(span.len());
            let result = decoder.decode(&mut DecoderState::default(), span, true, sink);
            return result.map(drop).map_err(|error| error.offset_by(offset));
        }
        let result = decoder.decode(&mut self.state, span, false, sink);
        result.map(drop).map_err(|error| error.offset_by(self.skipped_len.get()))
    }

    /// Ends the current run of legacy text.
    pub fn flush(&mut self, sink: &mut TextSink) -> Result<()> {
        let decoder = Decoder { charset: self.get_charset().charset(), strip_bom: false };
        if self.get_charset() != CharsetId::UTF8 {
            let result = decoder.decode(&mut self.state, &[], true, sink);
            result.map_err(|error| error.offset_by(self.skipped_len.get()))?;
        }
        (self.state, self.skipped_len) = (DecoderState::default(), self.offset);
        Ok(())
    }

    fn get_charset(&self) -> CharsetId {
        CharsetId::from_number(self.charset as u8).unwrap_or(CharsetId::UTF8)
    }
}
