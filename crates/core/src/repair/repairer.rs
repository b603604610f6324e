//! One pass over a text, in blocks of a fixed length.

use super::fast_path::{apply_reading, copy_good_text};
use super::priors::{Priors, RepairOptions};
use super::search::{Position, Search};
use super::transcoding::{Transcoder, select_transcoding};
use super::window::CONTEXT_LEN;
use crate::detect::LanguageHints;
use crate::{Buf, Result};
use std::borrow::Cow;

/// A pass undoes one wrong decoding. A text that still changes after this many is not mojibake.
pub const MAX_PASS_COUNT: u32 = 16;
/// The most code units that a pass writes for each one that it reads: four bytes of a multi-byte
/// charset, as a single-byte one.
pub const MAX_EXPANSION: usize = 4;

const BLOCK_LEN: usize = 1 << 15;
/// How many code units after a block are visible to its last window.
const LOOKAHEAD_LEN: usize = 256;

/// Whether a pass has changed its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RepairStatus {
    Unchanged,
    Repaired,
}

#[derive(Clone)]
enum Mode {
    Start,
    /// With the index of the reading that is in effect.
    Local(Option<usize>),
    Transcoding(Transcoder),
}

/// The state of one pass. Repeat passes until one reports [`RepairStatus::Unchanged`] to undo nested
/// mojibake. The output does not depend on how the text is split into chunks.
#[derive(Clone)]
pub struct Repairer {
    priors: Cow<'static, Priors>,
    languages: LanguageHints,
    mode: Mode,
    status: RepairStatus,
    /// The end of the previous block's output, as context, and then the current block's.
    output: Vec<u16>,
}

impl Repairer {
    /// Starts a pass.
    pub fn new(options: &RepairOptions) -> Self {
        Self {
            priors: Priors::get(options),
            languages: options.get_language_hints(),
            mode: Mode::Start,
            status: RepairStatus::Unchanged,
            output: Vec::new(),
        }
    }

    /// The status of the text that has been read so far.
    pub fn get_status(&self) -> RepairStatus {
        self.status
    }

    /// Appends the repair of a prefix of `chunk` to `out`, and returns the prefix's length. That is
    /// all of `chunk` if it `is_last`; otherwise the next chunk must start with the rest.
    pub fn push(&mut self, chunk: &[u16], is_last: bool, out: &mut Buf<u16>) -> Result<usize> {
        let mut rest = chunk;
        while rest.len() > BLOCK_LEN + LOOKAHEAD_LEN || is_last && !rest.is_empty() {
            self.output.drain(..self.output.len().saturating_sub(CONTEXT_LEN));
            let context_len = self.output.len();
            let read = match rest.len() > BLOCK_LEN + LOOKAHEAD_LEN {
                true => self.repair_block(&rest[..BLOCK_LEN + LOOKAHEAD_LEN], BLOCK_LEN),
                false => self.repair_block(rest, rest.len()),
            };
            let repaired = &self.output[context_len..];
            if self.status == RepairStatus::Unchanged && *repaired != rest[..read] {
                self.status = RepairStatus::Repaired;
            }
            out.extend(repaired)?;
            rest = &rest[read..];
        }
        Ok(chunk.len() - rest.len())
    }

    /// Repairs `text` up to about the index `limit`, and returns how many code units it read.
    fn repair_block(&mut self, text: &[u16], limit: usize) -> usize {
        let Priors { readings, transcodings } = &*self.priors;
        let is_last = limit == text.len();
        let mut needs_search = matches!(self.mode, Mode::Start);
        if needs_search
            && let Some(selected) = select_transcoding(transcodings, self.languages, text, is_last)
        {
            self.mode = Mode::Transcoding(Transcoder::new(selected));
        }
        if let Mode::Transcoding(transcoder) = &mut self.mode
            && let Some((read, repaired)) = transcoder.transcode(&text[..limit], is_last)
        {
            self.output.extend(repaired.iter());
            return read;
        }

        let reading_index = if let Mode::Local(index) = self.mode { index } else { None };
        let (mut position, out) = (Position { index: 0, reading_index }, &mut self.output);
        let mut search = Search::default();
        while position.index < limit {
            if needs_search {
                position =
                    search.repair_window(readings, self.languages, text, position, limit, out);
            } else {
                position.index = match position.reading_index {
                    None => copy_good_text(text, position.index, limit, out),
                    Some(index) => {
                        apply_reading(&readings[index], text, position.index, limit, out)
                    }
                };
            }
            needs_search = !needs_search;
        }
        self.mode = Mode::Local(position.reading_index);
        position.index
    }
}
