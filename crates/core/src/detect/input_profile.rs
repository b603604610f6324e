//! Facts about the whole input. A sample has only discriminating blocks, so it cannot show how much
//! of the input is plain ASCII.

use super::byte_source::ByteSource;
use super::candidates::Candidate;
use super::decoder::SampleDecoder;
use super::sample::{DISCRIMINATING_OR_CONTROL, ESCAPE, scan_chunks};
use crate::simd::blocks::{BLOCK_SIZE, BYTES_PER_MASK, ByteSet, find_blocks_with};
use std::ops::ControlFlow;

/// A share is taken of at most this many blocks, so that it is the same for a stream, which
/// discards plain ASCII after the first 128 KiB.
const MAX_COUNTED_BLOCKS: usize = 4096;

/// Whether an input of `len` bytes has too many blocks with a NUL to be text in an encoding whose
/// code units are bytes.
pub fn has_binary_nul_count(nul_block_count: usize, len: usize) -> bool {
    nul_block_count >= 3 && nul_block_count * 16 >= len / BLOCK_SIZE
}

pub struct InputProfile {
    block_count: usize,
    /// Blocks with only printable ASCII and white space.
    plain_block_count: usize,
    /// Whether 2 KiB in a row are such blocks.
    has_plain_run: bool,
    escape_block_count: usize,
}

impl InputProfile {
    /// Whether [`Self::supports`] can be false for `candidate`.
    pub fn is_needed_for(candidate: &Candidate) -> bool {
        matches!(candidate.decoder, SampleDecoder::Wide { .. } | SampleDecoder::SevenBit { .. })
    }

    /// Scans the first `len` bytes of `source`.
    pub fn new(source: &mut dyn ByteSource, len: usize) -> Self {
        let block_count = len.div_ceil(BLOCK_SIZE);
        let mut profile = Self {
            block_count,
            plain_block_count: block_count,
            has_plain_run: false,
            escape_block_count: 0,
        };
        scan_chunks::<()>(source, len, |_, chunk| {
            let mask = find_blocks_with(&DISCRIMINATING_OR_CONTROL, chunk);
            profile.plain_block_count -= mask.count_ones() as usize;
            profile.has_plain_run |= mask == 0 && chunk.len() == BYTES_PER_MASK;
            let escape_mask = find_blocks_with(&const { ByteSet::EMPTY.with(ESCAPE) }, chunk);
            profile.escape_block_count += escape_mask.count_ones() as usize;
            ControlFlow::Continue(())
        });
        profile
    }

    /// Whether the whole input can be in the encoding of `candidate`.
    pub fn supports(&self, candidate: &Candidate, has_declaration: bool) -> bool {
        match candidate.decoder {
            // Every ASCII character of UTF-16 and UTF-32 has a NUL, and most others a non-ASCII byte.
            SampleDecoder::Wide { .. } => {
                !self.has_plain_run && self.plain_block_count <= (self.block_count / 2).max(2)
            }
            // Escape sequences are well-formed in the declared encoding too, and change the meaning
            // of the ASCII after them. A few, such as those of one value, must not override it.
            SampleDecoder::SevenBit { .. } if has_declaration && !candidate.is_declared() => {
                self.escape_block_count >= (self.block_count.min(MAX_COUNTED_BLOCKS) / 8).max(8)
            }
            _ => true,
        }
    }
}
