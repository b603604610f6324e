use crate::{Error, Result};
use std::ops::Deref;

/// A reusable output buffer. Unlike a `Vec`, it keeps its spare capacity initialized, so kernels can
/// store whole vectors past the end in safe code, and running out of memory is an error.
#[derive(Default)]
pub struct Buf<T> {
    storage: Vec<T>,
    len: usize,
    /// Set during a dry run, which keeps only the length of what is written.
    counter: Option<DryRunCounter>,
}

struct DryRunCounter {
    discarded_len: u64,
    limit: u64,
}

impl<T: Copy + Default> Buf<T> {
    /// Runs `callback` into a small buffer to learn whether its output stays within `limit`, without
    /// allocating the memory that the output needs.
    pub fn dry_run<R, E: From<Error>>(
        limit: u64,
        callback: impl FnOnce(&mut Self) -> std::result::Result<R, E>,
    ) -> std::result::Result<(), E> {
        let mut buf =
            Self { counter: Some(DryRunCounter { discarded_len: 0, limit }), ..Self::default() };
        callback(&mut buf)?;
        Ok(buf.grow(0)?)
    }

    /// Returns at least `count` elements past the end. [`Self::advance`] keeps what was written there.
    #[inline(always)]
    pub fn spare_capacity(&mut self, count: usize) -> Result<&mut [T]> {
        if self.storage.len() - self.len < count {
            self.grow(count)?;
        }
        Ok(&mut self.storage[self.len..])
    }

    /// Appends the first `count` elements of the spare capacity.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }

    /// Appends `value`.
    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        self.spare_capacity(1)?[0] = value;
        self.advance(1);
        Ok(())
    }

    /// Appends `values`.
    #[inline(always)]
    pub fn extend(&mut self, values: &[T]) -> Result<()> {
        self.spare_capacity(values.len())?[..values.len()].copy_from_slice(values);
        self.advance(values.len());
        Ok(())
    }

    /// Appends the first `len` of `values`, without the call that a copy of a variable length needs.
    /// `values` must extend to a multiple of `N`.
    #[inline(always)]
    pub fn extend_in_chunks<const N: usize>(&mut self, values: &[T], len: usize) -> Result<()> {
        let dst = self.spare_capacity(len + N)?;
        let mut start = 0;
        loop {
            dst[start..][..N].copy_from_slice(&values[start..][..N]);
            start += N;
            if start >= len {
                self.advance(len);
                return Ok(());
            }
        }
    }

    /// Removes the element at `index`, in linear time.
    pub fn remove(&mut self, index: usize) {
        self.storage.copy_within(index + 1..self.len, index);
        self.len -= 1;
    }

    /// Empties the buffer, and keeps its storage.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Empties the buffer, and frees its storage if that is larger than `max_retained_bytes`.
    #[inline]
    pub fn recycle(&mut self, max_retained_bytes: usize) {
        self.len = 0;
        if self.storage.len() > max_retained_bytes / size_of::<T>() {
            self.storage = Vec::new();
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) -> Result<()> {
        if let Some(counter) = &mut self.counter {
            counter.discarded_len += std::mem::take(&mut self.len) as u64;
            if counter.discarded_len > counter.limit {
                return Err(Error::TooLong);
            }
        }
        let missing = (self.len + count).saturating_sub(self.storage.len());
        self.storage.try_reserve(missing).map_err(|_| Error::OutOfMemory)?;
        self.storage.resize(self.storage.len() + missing, T::default());
        Ok(())
    }
}

impl<T> Deref for Buf<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[..self.len]
    }
}
