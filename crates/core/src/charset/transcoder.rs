//! The streaming transcoder.

use super::catalog::Charset;
use super::decoder::{Decoder, DecoderState};
use super::encoder::Encoder;
use crate::convert::TextSink;
use crate::utf::REPLACEMENT;
use crate::{Buf, Error, Result};

/// Bytes decoded at a time: few enough that their text is encoded from the first-level cache.
const WINDOW: usize = 8192;

/// The state of a transcoder between chunks. Any bits are valid, and zero is the initial state.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TranscoderState {
    pub decoder: DecoderState,
    /// A unit to encode before the next chunk, or zero: a BOM, or what the encoder left unread.
    pub next_unit: u32,
    /// A packed [`super::EncoderMode`].
    pub encoder_mode: u32,
}

/// Converts one input from the charset of `decoder` to that of `encoder`, in chunks.
#[derive(Clone)]
pub struct Transcoder<'a> {
    pub decoder: Decoder,
    pub decoder_state: DecoderState,
    /// As in [`TextSink`].
    pub replacement: Option<&'a [u16]>,
    pub encoder: Encoder,
    /// As in [`TranscoderState`].
    pub next_unit: u16,
}

impl Transcoder<'_> {
    /// The state to save until the next chunk.
    pub fn state(&self) -> TranscoderState {
        TranscoderState {
            decoder: self.decoder_state,
            next_unit: self.next_unit.into(),
            encoder_mode: self.encoder.mode.pack(),
        }
    }

    /// Converts the next chunk, and returns whether it stripped a BOM. The offset in an error
    /// counts bytes from the start of the first chunk.
    pub fn transcode(
        &mut self,
        mut src: &[u8],
        last: bool,
        text: &mut Buf<u16>,
        out: &mut Buf<u8>,
    ) -> Result<bool> {
        let mut stripped = false;
        // A long replacement would multiply the window's text.
        let window_len = WINDOW.div_ceil(self.replacement.map_or(1, <[u16]>::len).max(1));
        let direct_table = match (self.decoder.charset, self.encoder.charset, self.replacement) {
            (Charset::MultiByte(table), Charset::Utf8, None | Some([REPLACEMENT])) => Some(table),
            _ => None,
        };
        // The direct conversion leaves only a BOM, an error, or a character split between chunks.
        let window_len = if direct_table.is_some() { 1 } else { window_len };
        loop {
            if let Some(table) = direct_table
                && self.next_unit == 0
                && self.decoder_state.is_at_boundary()
            {
                let read = table.decode_to_utf8(src, self.replacement.is_some(), out)?;
                self.decoder_state.skip(read);
                src = &src[read..];
                if src.is_empty() {
                    return Ok(stripped);
                }
            }
            let (window, rest) = src.split_at(src.len().min(window_len));
            let is_last = last && rest.is_empty();
            let before = self.decoder_state;
            text.clear();
            if self.next_unit != 0 {
                text.push(self.next_unit)?;
            }
            let carried = text.len();
            let mut sink = TextSink { out: text, replacement: self.replacement, malformed: 0 };
            stripped |= self.decoder.decode(&mut self.decoder_state, window, is_last, &mut sink)?;
            let read = match self.encoder.encode(text, is_last, out) {
                Err(Error::Unmappable { offset, code_point }) => {
                    let index = (offset as usize).saturating_sub(carried);
                    let offset = self.byte_offset(before, window, index, text)?;
                    return Err(Error::Unmappable { offset, code_point });
                }
                result => result?,
            };
            self.next_unit = text.get(read).copied().unwrap_or(0);
            if rest.is_empty() {
                return Ok(stripped);
            }
            src = rest;
        }
    }

    /// The offset of the bytes that produced unit `index` of the text, found by decoding `window`
    /// again byte by byte.
    #[cold]
    fn byte_offset(
        &self,
        mut state: DecoderState,
        window: &[u8],
        index: usize,
        text: &mut Buf<u16>,
    ) -> Result<u64> {
        text.clear();
        let mut sink = TextSink { out: text, replacement: self.replacement, malformed: 0 };
        for byte in window.chunks(1) {
            let offset = state.offset();
            self.decoder.decode(&mut state, byte, false, &mut sink)?;
            if sink.out.len() > index {
                return Ok(offset);
            }
        }
        Ok(state.offset())
    }
}
