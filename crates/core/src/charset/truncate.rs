//! Finds how much of a text fits in a number of bytes.

use super::encoder::Encoder;
use crate::utf::{is_high_surrogate, is_low_surrogate};
use crate::{Buf, Result};

/// The maximum number of code units in one trial, which bounds the work that a failed one wastes.
const MAX_TRIAL_LEN: usize = 2048;

/// A search for the longest prefix of a text that ends between code points and whose encoded form,
/// with any bytes that return a stateful encoder to its initial mode, fits in a capacity.
pub struct PrefixSearch {
    encoder: Encoder,
    /// The bytes that remain after the output of `encoder` so far.
    capacity: usize,
    /// The code units that `encoder` has read.
    read: usize,
    prefix_len: usize,
    is_complete: bool,
}

impl PrefixSearch {
    /// Starts a search for a prefix that `encoder` converts to at most `capacity` bytes.
    pub fn new(encoder: Encoder, capacity: usize) -> Self {
        Self { encoder, capacity, read: 0, prefix_len: 0, is_complete: false }
    }

    /// The length in code units of the longest fitting prefix found so far.
    pub fn prefix_len(&self) -> usize {
        self.prefix_len
    }

    /// Continues the search in `chunk`, and returns how many code units it read. The next chunk
    /// must start with the rest.
    pub fn extend(&mut self, chunk: &[u16], last: bool, scratch: &mut Buf<u8>) -> Result<usize> {
        let text = match chunk {
            [before @ .., unit] if !last && is_high_surrogate(*unit) => before,
            _ => chunk,
        };
        let chunk_start = self.read;
        let mut trial_len = MAX_TRIAL_LEN;
        while !self.is_complete {
            let (start, end) = (self.read - chunk_start, self.prefix_len - chunk_start);
            if end >= text.len() {
                return Ok(start);
            }
            let min_end = round_to_code_point(text, end + 1, 1);
            let trial_end = round_to_code_point(text, text.len().min(end + trial_len), -1);
            let trial = &text[start..trial_end.max(min_end)];

            scratch.clear();
            let mut encoder = self.encoder;
            let read = encoder.encode(trial, false, scratch)?;
            let written = scratch.len();
            let mut flushed = encoder;
            flushed.encode(&trial[read..], true, scratch)?;

            if scratch.len() <= self.capacity {
                self.prefix_len = self.read + trial.len();
                self.read += read;
                self.capacity -= written;
                self.encoder = encoder;
            } else {
                self.is_complete = trial_end <= min_end;
                // Interpolating makes the next trial shorter, and usually exact.
                trial_len = (trial_end - end) * self.capacity / scratch.len();
            }
        }
        Ok(chunk.len())
    }
}

/// Moves `index` by `direction` if it is inside a surrogate pair of `text`.
fn round_to_code_point(text: &[u16], index: usize, direction: isize) -> usize {
    let splits_pair = text[..index].last().is_some_and(|&unit| is_high_surrogate(unit))
        && text.get(index).is_some_and(|&unit| is_low_surrogate(unit));
    if splits_pair { index.wrapping_add_signed(direction) } else { index }
}
