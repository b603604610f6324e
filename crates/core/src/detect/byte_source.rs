//! Random access to an input.

use std::ops::Range;

/// Bytes that are read a range at a time, so that WebAssembly never has to hold them all.
pub trait ByteSource {
    /// The length of the input in bytes.
    fn size(&self) -> usize;

    /// `range` is inside the input, and no longer than [`MAX_READ_LEN`].
    fn read(&mut self, range: Range<usize>) -> &[u8];
}

/// The maximum length of one [`ByteSource::read`].
pub const MAX_READ_LEN: usize = 256 << 10;

impl ByteSource for &[u8] {
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn read(&mut self, range: Range<usize>) -> &[u8] {
        &self[range]
    }
}
