//! An argument of any length. The addon reads it at once, and WebAssembly, whose memory never shrinks,
//! reads a long one in windows.

use crate::error::EngineResult;
use crate::host::Host;
use bianma_core::detect::{ByteSource, MAX_READ_LEN};
use bianma_core::simd::Unit;
use bianma_core::{Buf, Result};
use std::ops::Range;

/// An element of an argument: a byte of a `Uint8Array`, or a code unit of a string.
pub trait Element: Unit + Default {
    /// Reads the entire argument `value`, using `buf` if it has to be copied.
    fn read<'b, H: Host>(
        host: &H,
        value: H::Value,
        buf: &'b mut Buf<Self>,
    ) -> EngineResult<&'b [Self]>;
}

impl Element for u8 {
    #[inline(always)]
    fn read<'b, H: Host>(
        host: &H,
        value: H::Value,
        buf: &'b mut Buf<u8>,
    ) -> EngineResult<&'b [u8]> {
        host.read_bytes(value, buf)
    }
}

impl Element for u16 {
    #[inline(always)]
    fn read<'b, H: Host>(
        host: &H,
        value: H::Value,
        buf: &'b mut Buf<u16>,
    ) -> EngineResult<&'b [u16]> {
        host.read_text(value, buf)
    }
}

/// A contiguous range of an argument.
#[derive(Clone, Copy)]
pub struct Window<'a, U> {
    /// The elements of the range.
    pub items: &'a [U],
    /// The index of the first element in the argument.
    pub start: usize,
    /// Whether the range ends the argument.
    pub is_last: bool,
}

impl<U> Window<'_, U> {
    /// Converts an error's offset in `items` to one in the argument.
    #[inline(always)]
    pub fn offset_error<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.offset_by(self.start as u64))
    }
}

/// A string or `Uint8Array` argument.
pub struct Input<'b, H: Host, U> {
    form: Form<'b, H, U>,
    max_expansion: usize,
}

enum Form<'b, H: Host, U> {
    Slice(&'b [U]),
    Windows { value: H::Value, len: usize, window_len: usize, buf: &'b mut Buf<U> },
}

impl<'b, H: Host, U: Element> Input<'b, H, U> {
    /// `max_expansion` is the maximum number of output elements for one input element.
    #[inline(always)]
    pub fn read(
        host: &H,
        value: H::Value,
        max_expansion: usize,
        buf: &'b mut Buf<U>,
    ) -> EngineResult<Self> {
        if let Some(capacity) = H::WINDOW {
            let (len, window_len) = (host.read_len(value)?, capacity.div_ceil(max_expansion));
            if len > window_len {
                return Ok(Self {
                    form: Form::Windows { value, len, window_len, buf },
                    max_expansion,
                });
            }
        }
        Ok(Self { form: Form::Slice(U::read(host, value, buf)?), max_expansion })
    }

    /// Returns the entire argument, unless it is read in windows.
    #[inline(always)]
    pub fn as_slice(&self) -> Option<&'b [U]> {
        if let Form::Slice(items) = self.form { Some(items) } else { None }
    }

    /// Returns the number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self.form {
            Form::Slice(items) => items.len(),
            Form::Windows { len, .. } => len,
        }
    }

    /// Passes each window to `callback`, which returns the number of elements that it read. The next
    /// window starts there, and is longer if that number is zero. Returns the total.
    #[inline(always)]
    pub fn for_each_window(
        &mut self,
        host: &H,
        mut callback: impl FnMut(Window<U>) -> EngineResult<usize>,
    ) -> EngineResult<usize> {
        let (value, len, window_len, buf) = match &mut self.form {
            Form::Slice(items) => return callback(Window { items, start: 0, is_last: true }),
            Form::Windows { .. } if H::WINDOW.is_none() => unreachable!(),
            Form::Windows { value, len, window_len, buf } => (*value, *len, *window_len, buf),
        };
        let (mut start, mut next_len) = (0, window_len);
        loop {
            let end = start + next_len.min(len - start);
            let items = host.read_window(value, start..end, buf)?;
            let read = callback(Window { items, start, is_last: end == len })?;
            start += read;
            if end == len {
                return Ok(start);
            }
            next_len = if read == 0 { next_len.saturating_mul(2) } else { window_len };
        }
    }

    /// As [`Self::for_each_window`], for `callback` that writes a result. `out` holds the part that
    /// has not been emitted. If the result could exceed `limit`, a dry run on a copy of `state` comes
    /// first, so that the error does not need the result's memory.
    #[inline(always)]
    pub fn convert<S: Clone, O: Element>(
        &mut self,
        host: &H,
        limit: u64,
        state: &mut S,
        out: &mut Buf<O>,
        mut callback: impl FnMut(&mut S, Window<U>, &mut Buf<O>) -> Result<usize>,
    ) -> EngineResult<usize> {
        // A decoder may hold some bytes from the chunk before.
        if (self.len() as u64 + 64).saturating_mul(self.max_expansion as u64) > limit {
            self.dry_run(host, limit, &mut state.clone(), &mut callback)?;
        }
        self.for_each_window(
            host,
            #[inline(always)]
            |window| {
                let read = callback(state, window, out)?;
                if !window.is_last {
                    host.emit_partial(out)?;
                    out.clear();
                }
                Ok(read)
            },
        )
    }

    #[cold]
    fn dry_run<S, O: Element>(
        &mut self,
        host: &H,
        limit: u64,
        state: &mut S,
        callback: &mut impl FnMut(&mut S, Window<U>, &mut Buf<O>) -> Result<usize>,
    ) -> EngineResult<()> {
        Buf::dry_run(limit, |out| {
            self.for_each_window(host, |window| Ok(callback(state, window, out)?))
        })
    }
}

impl<H: Host> Input<'_, H, u8> {
    /// Calls `callback` with random access to the bytes.
    #[inline(always)]
    pub fn with_byte_source<R>(
        &mut self,
        host: &H,
        callback: impl FnOnce(&mut dyn ByteSource) -> R,
    ) -> EngineResult<R> {
        match &mut self.form {
            Form::Slice(bytes) => Ok(callback(bytes)),
            Form::Windows { value, len, buf, .. } => {
                // With the capacity reserved now, no read can fail later.
                buf.spare_capacity(MAX_READ_LEN)?;
                Ok(callback(&mut WindowedSource { host, value: *value, len: *len, buf }))
            }
        }
    }
}

struct WindowedSource<'a, H: Host> {
    host: &'a H,
    value: H::Value,
    len: usize,
    buf: &'a mut Buf<u8>,
}

impl<H: Host> ByteSource for WindowedSource<'_, H> {
    fn size(&self) -> usize {
        self.len
    }

    fn read(&mut self, range: Range<usize>) -> &[u8] {
        self.host.read_window(self.value, range, self.buf).expect("the capacity is reserved")
    }
}
