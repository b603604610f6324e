//! The part of an input around one sampled block.

use super::byte_source::ByteSource;
use super::decoder::decode_next_utf8;
use super::model::{MALFORMED, is_control};
use super::sample::{CONTROL_PREFIX_LEN, DISCRIMINATING, DISCRIMINATING_OR_CONTROL};
use crate::simd::blocks::BLOCK_SIZE;

/// A block, widened or narrowed so that it starts and ends between words where it can.
pub struct Segment {
    bytes: [u8; Self::MAX_LEN],
    /// The bounds in `bytes` of the segment, and of the part in which decodings can differ.
    context: [u8; 2],
    core: [u8; 2],
    pub block_index: u32,
    /// The offset of the core in the input.
    pub offset: usize,
    /// Whether the core may start inside a character.
    pub is_unaligned: bool,
    /// Whether the input ends with the core.
    pub is_last: bool,
    pub has_controls: bool,
    /// Whether it left the end of its block to the next segment.
    pub is_partial: bool,
}

/// What to do with a word that continues into the next discriminating block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastWord {
    LeaveToNextBlock,
    Include,
}

impl Segment {
    pub const MAX_LEN: usize = 3 * BLOCK_SIZE;
    /// How many ASCII bytes the core keeps on each side.
    const MARGIN: usize = 3;

    /// Reads the segment of the block at `block_index`, in the first `len` bytes of `source`.
    pub fn read(
        source: &mut dyn ByteSource,
        len: usize,
        block_index: u32,
        last_word: LastWord,
    ) -> Self {
        let block_offset = block_index as usize * BLOCK_SIZE;
        let window_offset = block_offset.saturating_sub(BLOCK_SIZE);
        let window = source.read(window_offset..len.min(block_offset + 2 * BLOCK_SIZE));
        let start = block_offset - window_offset;
        let end = window.len().min(start + BLOCK_SIZE);

        let is_discriminating = |index: usize| match window[index] {
            b' '..0x80 => false,
            byte if window_offset + index < CONTROL_PREFIX_LEN => {
                DISCRIMINATING_OR_CONTROL.contains(byte)
            }
            byte => DISCRIMINATING.contains(byte),
        };
        // Only a wide encoding has one of these inside a character.
        let is_separator =
            |index: &usize| matches!(window[*index], b'\t'..=b'\r' | b' '..=b'/' | b':'..=b'?');
        let find_word_start = |index: usize| {
            (index - BLOCK_SIZE * 3 / 4..index).rfind(is_separator).map(|last| last + 1)
        };
        let aligned_start =
            if (0..start).any(is_discriminating) { find_word_start(start) } else { Some(0) };
        let context_end = match ((end..window.len()).any(is_discriminating), last_word) {
            (true, LastWord::Include) => (end..window.len()).find(is_separator).unwrap_or(end),
            (true, LastWord::LeaveToNextBlock) => find_word_start(end).unwrap_or(end),
            (false, _) => window.len(),
        };
        let context = aligned_start.unwrap_or(start)..context_end;

        // The separator before a segment is the context of its first letter.
        let min_start = context.start - usize::from(aligned_start.is_some_and(|start| start > 0));
        let first = context.clone().find(|&index| is_discriminating(index));
        let last = context.clone().rfind(|&index| is_discriminating(index));
        let core = match first.zip(last) {
            Some((first, last)) => {
                first.saturating_sub(Self::MARGIN).max(min_start)
                    ..context.end.min(last + 1 + Self::MARGIN)
            }
            // An input without a discriminating byte is scored only under a wide encoding's label.
            None if block_index == 0 && context_end == window.len() => context.clone(),
            None => context.start..context.start,
        };
        let mut bytes = [0; Self::MAX_LEN];
        bytes[..window.len()].copy_from_slice(window);
        let mut segment = Self {
            bytes,
            context: [context.start as u8, context.end as u8],
            core: [core.start as u8, core.end as u8],
            block_index,
            offset: window_offset + core.start,
            is_unaligned: aligned_start.is_none() && core.start == start && !core.is_empty(),
            is_partial: context_end < end,
            is_last: window_offset + core.end == len,
            has_controls: window[core].iter().fold(false, |found, &byte| found | is_control(byte)),
        };
        segment.collapse_repeats();
        segment
    }

    /// Shortens each run of one non-ASCII byte pair to two pairs. A repeated character is no new
    /// evidence, and removing its bytes treats every decoding alike.
    fn collapse_repeats(&mut self) {
        let is_run = |&[a, b, c, d, e, f]: &[u8; 6]| {
            (a == c) & (c == e) & (b == d) & (d == f) & !(a | b).is_ascii()
        };
        if !self.core().array_windows().fold(false, |found, window| found | is_run(window)) {
            return;
        }
        while let Some(index) = self.core().array_windows().position(is_run) {
            let start = usize::from(self.core[0]) + index;
            self.bytes.copy_within(start + 2.., start);
            self.core[1] -= 2;
            self.context[1] -= 2;
        }
    }

    /// Returns how many bytes at the start of the core end a UTF-8 character that began before it.
    pub fn count_continuation_bytes(&self) -> usize {
        let max_count = if self.is_unaligned { 3 } else { 0 };
        self.core().iter().take(max_count).take_while(|&byte| byte & 0xC0 == 0x80).count()
    }

    /// Counts the malformed UTF-8 sequences of the core, up to `max_count`.
    pub fn count_utf8_errors(&self, max_count: usize) -> usize {
        let (mut count, mut rest) = (0, &self.core()[self.count_continuation_bytes()..]);
        while !rest.is_empty() && count < max_count {
            let Some((character, len)) = decode_next_utf8(rest) else {
                return count + usize::from(self.is_last);
            };
            count += usize::from(character == MALFORMED);
            rest = &rest[len..];
        }
        count
    }

    /// Whether it has more NULs in a row than text does, even in UTF-32.
    pub fn has_padding(&self) -> bool {
        self.has_controls && self.context().array_windows().any(|run| *run == [0; 7])
    }

    /// The core with the ASCII words around it.
    pub fn context(&self) -> &[u8] {
        &self.bytes[self.context[0].into()..self.context[1].into()]
    }

    pub fn core(&self) -> &[u8] {
        &self.bytes[self.core[0].into()..self.core[1].into()]
    }
}
