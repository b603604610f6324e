//! The streaming decoder.

use super::byte_order::MAX_PREFIX_LEN;
use super::catalog::{Charset, CharsetId};
use super::iconv07::UnicodeForm;
use super::iso_2022_jp;
use super::mode::{DecoderMode, ReplacementMode};
use crate::convert::TextSink;
use crate::utf::{cesu8, is_high_surrogate, utf8, utf16, utf32};
use crate::{Buf, Result};

/// The capacity for unread bytes. The prefix that indicates a byte order is the longest.
const MAX_PENDING: usize = MAX_PREFIX_LEN + 2;

/// The state of a decoder between chunks. It has no padding, any bits are valid, and zero is the
/// initial state, so that JavaScript can store it and no native object needs a finalizer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DecoderState {
    /// How many bytes came before `pending`, low half first.
    offset: [u32; 2],
    /// A high surrogate whose low surrogate may be in the next chunk, or zero.
    high_surrogate: u16,
    /// A packed [`DecoderMode`].
    mode: u8,
    /// Whether any text was produced, which decides whether UTF-7 strips a BOM.
    has_output: u8,
    /// One more than the number of the charset with the detected byte order, or zero.
    detected: u8,
    pending_len: u8,
    pending: [u8; MAX_PENDING],
}

const _: () = assert!(size_of::<DecoderState>() == 14 + MAX_PENDING);

impl Default for DecoderState {
    #[inline]
    fn default() -> Self {
        let pending = [0; _];
        Self {
            offset: [0; 2],
            high_surrogate: 0,
            mode: 0,
            has_output: 0,
            detected: 0,
            pending_len: 0,
            pending,
        }
    }
}

impl DecoderState {
    /// Whether the decoder is between characters and in its initial mode, so that ending the input
    /// now produces no output.
    pub fn is_at_boundary(&self) -> bool {
        (self.pending_len, self.high_surrogate, self.mode) == (0, 0, 0)
    }

    /// Advances past `len` bytes of complete characters that the caller has converted. The state
    /// must satisfy [`Self::is_at_boundary`].
    pub fn skip(&mut self, len: usize) {
        self.advance(len);
        self.has_output |= u8::from(len > 0);
    }

    /// The offset of the first byte that has not been decoded yet.
    #[inline]
    pub(super) fn offset(&self) -> u64 {
        u64::from(self.offset[0]) | u64::from(self.offset[1]) << 32
    }

    #[inline(always)]
    fn update_mode<R>(&mut self, update: impl FnOnce(&mut DecoderMode) -> R) -> R {
        let mut mode = DecoderMode::unpack(self.mode);
        let result = update(&mut mode);
        self.mode = mode.pack();
        result
    }

    #[inline]
    fn advance(&mut self, len: usize) {
        let offset = self.offset() + len as u64;
        self.offset = [offset as u32, (offset >> 32) as u32];
    }

    #[inline]
    fn set_pending(&mut self, unread: &[u8]) {
        for (slot, byte) in self.pending.iter_mut().zip(unread) {
            *slot = *byte;
        }
        self.pending_len = unread.len() as u8;
    }

    /// Concatenates the pending bytes and a prefix of `chunk`, so that the rest of it is not copied.
    fn join_pending<'a>(&self, chunk: &[u8], buffer: &'a mut [u8]) -> &'a [u8] {
        let pending = &self.pending[..self.pending_len.into()];
        let borrowed = &chunk[..chunk.len().min(buffer.len() - pending.len())];
        buffer[..pending.len()].copy_from_slice(pending);
        buffer[pending.len()..][..borrowed.len()].copy_from_slice(borrowed);
        &buffer[..pending.len() + borrowed.len()]
    }
}

/// Decodes a charset in chunks. Its state is a separate [`DecoderState`].
#[derive(Clone, Copy)]
pub struct Decoder {
    pub charset: Charset,
    /// Whether to strip a BOM from the start of the input.
    pub strip_bom: bool,
}

impl Decoder {
    /// Decodes the next chunk, and returns whether it stripped a BOM. The offset in an error
    /// counts from the start of the first chunk.
    #[inline]
    pub fn decode(
        &self,
        state: &mut DecoderState,
        chunk: &[u8],
        last: bool,
        sink: &mut TextSink,
    ) -> Result<bool> {
        if let Charset::AutoEndian { .. } = self.charset {
            return self.decode_auto_endian(state, chunk, last, sink);
        }
        if state.high_surrogate != 0 {
            sink.out.push(std::mem::take(&mut state.high_surrogate))?;
        }
        let mut stripped = false;
        let mut buffer;
        let mut src = chunk;
        let pending_len = usize::from(state.pending_len);
        if pending_len > 0 {
            buffer = [0; 2 * MAX_PENDING];
            let joined = state.join_pending(chunk, &mut buffer);
            let read = self.decode_complete_characters(state, joined, sink, &mut stripped)?;
            src = if read < pending_len { &joined[read..] } else { &src[read - pending_len..] };
        }
        let unread = &src[self.decode_complete_characters(state, src, sink, &mut stripped)?..];
        if last {
            let finished = state.update_mode(|mode| self.charset.finish(mode, unread, sink));
            finished.map_err(|error| error.offset_by(state.offset()))?;
            state.set_pending(&[]);
            return Ok(stripped);
        }
        state.set_pending(unread);
        // UTF-7 and CESU-8 encode each half of a surrogate pair separately.
        if let Some(&unit) = sink.out.last().filter(|&&unit| is_high_surrogate(unit)) {
            state.high_surrogate = unit;
            sink.out.remove(sink.out.len() - 1);
        }
        Ok(stripped)
    }

    /// Advances `state` past `chunk`, and discards its text. After a fatal error, doing so from the
    /// state before the chunk keeps the decoder synchronized with the next one.
    pub fn discard(&self, state: &mut DecoderState, chunk: &[u8]) -> Result<()> {
        Buf::dry_run(u64::MAX, |out| {
            self.decode(
                state,
                chunk,
                false,
                &mut TextSink { out, replacement: Some(&[]), malformed: 0 },
            )
        })
    }

    /// Buffers the start of the input until it indicates the byte order.
    #[inline(never)]
    fn decode_auto_endian(
        &self,
        state: &mut DecoderState,
        chunk: &[u8],
        last: bool,
        sink: &mut TextSink,
    ) -> Result<bool> {
        let saved = state.detected.checked_sub(1).and_then(CharsetId::from_number);
        let detected = saved.or_else(|| {
            let mut buffer = [0; utf32::MAX_SAMPLE_LEN];
            let prefix = state.join_pending(chunk, &mut buffer);
            if !last && prefix.len() < self.charset.byte_order_prefix_len() {
                state.set_pending(prefix);
                return None;
            }
            self.charset.detect_byte_order(prefix)
        });
        let Some(detected) = detected else { return Ok(false) };
        state.detected = detected.number() + 1;
        Self { charset: detected.charset(), ..*self }.decode(state, chunk, last, sink)
    }

    /// How many bytes to strip from the start of the input.
    #[inline(always)]
    fn bom_len(&self, start: &[u8]) -> usize {
        self.charset
            .bom()
            .filter(|bom| self.strip_bom && start.starts_with(bom))
            .map_or(0, <[u8]>::len)
    }

    #[inline(always)]
    fn decode_complete_characters(
        &self,
        state: &mut DecoderState,
        src: &[u8],
        sink: &mut TextSink,
        stripped: &mut bool,
    ) -> Result<usize> {
        let mut read = if state.offset() == 0 { self.bom_len(src) } else { 0 };
        *stripped |= read > 0;
        let start = sink.out.len();
        let decoded = state.update_mode(|mode| self.charset.decode(mode, &src[read..], sink));
        read += decoded.map_err(|error| error.offset_by(state.offset() + read as u64))?;
        state.advance(read);
        // UTF-7's BOM has no bytes of its own: it shares a digit with what follows.
        if let Charset::Utf7(_) = self.charset
            && let Some(&first) = sink.out.get(start)
            && std::mem::replace(&mut state.has_output, 1) == 0
            && self.strip_bom
            && first == 0xFEFF
        {
            sink.out.remove(start);
            *stripped = true;
        }
        Ok(read)
    }
}

impl Charset {
    /// Decodes input in a common charset, with no BOM, error or incomplete character, into an empty
    /// `out`. For any other input, it returns false and leaves `out` empty.
    #[inline(always)]
    pub fn decode_if_well_formed(self, src: &[u8], out: &mut Buf<u16>) -> bool {
        let mut sink = TextSink { out, replacement: None, malformed: 0 };
        let read = match self {
            Self::Utf8 => utf8::decode(src, &mut sink),
            Self::Utf16 { big_endian: false }
            | Self::Iconv07(UnicodeForm::Utf16 { big_endian: false }) => {
                utf16::decode(false, src, &mut sink)
            }
            Self::SingleByte(table) => table.decode(src, &mut sink),
            Self::MultiByte(table) => table.decode(src, &mut sink),
            _ => return false,
        };
        let is_well_formed = read == Ok(src.len()) && out.first() != Some(&0xFEFF);
        if !is_well_formed {
            out.clear();
        }
        is_well_formed
    }

    /// Decodes the complete characters of `src`, and returns their length in bytes.
    #[inline]
    pub(crate) fn decode(
        self,
        mode: &mut DecoderMode,
        src: &[u8],
        sink: &mut TextSink,
    ) -> Result<usize> {
        match self {
            Self::Utf8 => utf8::decode(src, sink),
            Self::Cesu8 => cesu8::decode(src, sink),
            Self::Utf16 { big_endian } => utf16::decode(big_endian, src, sink),
            Self::Utf32 { big_endian } => utf32::decode(big_endian, src, sink),
            Self::Iconv07(form) => form.decode(src, sink),
            Self::Utf7(variant) => variant.decode(&mut mode.utf7, src, sink),
            Self::Iso2022Jp => iso_2022_jp::decode(&mut mode.iso_2022_jp, src, sink),
            Self::AutoEndian { .. } => self.with_encoder_byte_order().decode(mode, src, sink),
            Self::Replacement
                if src.is_empty() || mode.replacement == ReplacementMode::Reported =>
            {
                Ok(src.len())
            }
            Self::Replacement => {
                mode.replacement = ReplacementMode::Reported;
                sink.replace(0).map(|()| src.len())
            }
            Self::SingleByte(table) => table.decode(src, sink),
            Self::MultiByte(table) => table.decode(src, sink),
        }
    }

    /// Ends the input, of which [`Self::decode`] left `unread`.
    #[inline]
    pub(crate) fn finish(
        self,
        mode: &mut DecoderMode,
        unread: &[u8],
        sink: &mut TextSink,
    ) -> Result<()> {
        match self {
            Self::Utf7(variant) => variant.finish(&mut mode.utf7, unread, sink),
            _ if unread.is_empty() => Ok(()),
            Self::Iso2022Jp => iso_2022_jp::finish(&mut mode.iso_2022_jp, unread, sink),
            Self::Iconv07(form) => form.finish(sink),
            Self::MultiByte(table) => table.finish(unread, sink),
            _ => sink.replace(0),
        }
    }
}
