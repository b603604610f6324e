//! What a splitter remembers between chunks.
//!
//! JavaScript stores the state of a stream, so these types are plain data with no padding, and any
//! bits are valid. Enums and options are stored as numbers, behind accessors.

use crate::charset::CharsetId;
use crate::detect::Encoding;
use crate::html::EncodingSource;
use crate::simd::text::HighByteSet;

/// The length of the prefix that is searched for a declaration.
const HEAD_LEN: usize = 8192;
/// How much of the evidence of released lines is kept for later detections.
const HISTORY_LEN: usize = 256;

/// A `u64` with the alignment of a `u32`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Counter([u32; 2]);

impl Counter {
    pub fn get(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }

    pub fn set(&mut self, value: u64) {
        self.0 = [value as u32, (value >> 32) as u32];
    }

    pub fn add(&mut self, count: usize) {
        self.set(self.get() + count as u64);
    }
}

/// A `bool` for which any bits are valid.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Flag(u32);

impl Flag {
    pub fn is_set(self) -> bool {
        self.0 != 0
    }

    pub fn set_if(&mut self, condition: bool) {
        self.0 |= u32::from(condition);
    }
}

/// Up to `CAPACITY` bytes. Clearing it does not touch them.
#[derive(Clone)]
#[repr(C)]
pub struct InlineBytes<const CAPACITY: usize> {
    len: u32,
    bytes: [u8; CAPACITY],
}

impl<const CAPACITY: usize> Default for InlineBytes<CAPACITY> {
    fn default() -> Self {
        Self { len: 0, bytes: [0; _] }
    }
}

impl<const CAPACITY: usize> InlineBytes<CAPACITY> {
    pub fn as_slice(&self) -> &[u8] {
        &self.bytes[..CAPACITY.min(self.len as usize)]
    }

    pub fn get_spare_len(&self) -> usize {
        CAPACITY - self.as_slice().len()
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Appends as much of `bytes` as fits.
    pub fn extend(&mut self, bytes: &[u8]) {
        let (start, count) = (self.as_slice().len(), bytes.len().min(self.get_spare_len()));
        self.bytes[start..start + count].copy_from_slice(&bytes[..count]);
        self.len = (start + count) as u32;
    }
}

/// Whether the input consists of lines that can be examined as ASCII.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing has been output, and nothing suggests UTF-16 or UTF-32 yet.
    Start,
    /// Nothing has been output, and the input may be in an encoding that is not ASCII-compatible.
    MaybeExclusive,
    /// The input is ASCII-compatible.
    Lines,
    /// All of the input is in the selected encoding, which cannot be mixed with UTF-8.
    Exclusive,
}

/// The encoding, other than UTF-8, that was selected for the input.
#[derive(Clone, Copy)]
pub struct Selection {
    pub encoding: Encoding,
    /// What decodes it. This differs from `encoding.charset` only if the caller fixed a subset.
    pub charset: CharsetId,
    pub source: EncodingSource,
    pub confidence: u32,
}

/// The lines that have been examined but not output.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Withheld {
    pub len: u32,
    pub non_ascii_line_count: u32,
    /// The lines with legacy evidence, and the non-ASCII bytes in that evidence.
    pub evidence_line_count: u32,
    pub evidence_byte_count: u32,
    /// The value of `evidence_line_count` at which the next detection is due.
    pub next_detection: u32,
    /// The value of `Progress::utf8_line_count` at which the ambiguous lines count as UTF-8.
    pub required_utf8_line_count: u32,
}

/// The part of the state that is zero at the start of an input.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Progress {
    /// The number of bytes that have been output.
    pub offset: Counter,
    phase: u32,
    /// One more than the encoding's number or zero, the charset's number, and the source.
    selection: [u8; 4],
    selection_confidence: u32,
    /// The bytes whose decoding in the selected encoding needs no further detection.
    pub settled_bytes: HighByteSet,
    pub has_bom: Flag,
    /// Whether the examined lines show UTF-8. In a line that also has legacy text, the segmenter may
    /// still reject it, so only `has_utf8_output` makes an input mixed.
    pub has_utf8: Flag,
    pub has_utf8_output: Flag,
    pub utf8_line_count: u32,
    pub utf8_confidence: u32,
    pub detection_count: u32,
    pub withheld: Withheld,
}

impl Progress {
    pub fn get_phase(&self) -> Phase {
        const ALL: [Phase; 4] =
            [Phase::Start, Phase::MaybeExclusive, Phase::Lines, Phase::Exclusive];
        ALL[self.phase as usize % ALL.len()]
    }

    pub fn set_phase(&mut self, phase: Phase) {
        self.phase = phase as u32;
    }

    pub fn get_selection(&self) -> Option<Selection> {
        let [encoding, charset, source, _] = self.selection;
        Some(Selection {
            encoding: Encoding::from_number(encoding.checked_sub(1)?)?,
            charset: CharsetId::from_number(charset)?,
            source: *EncodingSource::ALL.get(usize::from(source))?,
            confidence: self.selection_confidence,
        })
    }

    /// Whether the output has both UTF-8 and legacy text.
    pub fn is_mixed(&self) -> bool {
        self.has_utf8_output.is_set() && self.get_selection().is_some()
    }

    pub fn set_selection(&mut self, selection: Selection) {
        let Selection { encoding, charset, source, confidence } = selection;
        self.selection = [encoding.number() + 1, charset.number(), source as u8, 0];
        self.selection_confidence = confidence;
    }
}

#[derive(Clone, Default)]
#[repr(C)]
pub struct SplitterState {
    pub progress: Progress,
    /// The start of the input. It may reach past the lines that have been examined.
    pub head: InlineBytes<HEAD_LEN>,
    pub history: InlineBytes<HISTORY_LEN>,
}

impl SplitterState {
    pub fn reset(&mut self) {
        self.progress = Progress::default();
        self.head.clear();
        self.history.clear();
    }
}
