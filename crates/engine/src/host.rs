use crate::buffers::Buffers;
use crate::error::{EngineError, EngineResult};
use bianma_core::Buf;
use bianma_core::simd::Unit;
use std::ops::Range;

/// Reads arguments and emits results, through Node-API or WebAssembly's imports.
pub trait Host {
    /// A JavaScript value, valid until the operation returns.
    type Value: Copy;

    /// Reads an integer argument.
    fn read_number(&self, value: Self::Value) -> EngineResult<u32>;

    /// Copies an entire string into `buf`.
    fn read_text<'b>(&self, value: Self::Value, buf: &'b mut Buf<u16>) -> EngineResult<&'b [u16]>;

    /// Returns an entire `Uint8Array`: in place if that is safe, and otherwise in `copy`.
    fn read_bytes<'b>(&self, value: Self::Value, copy: &'b mut Buf<u8>) -> EngineResult<&'b [u8]>;

    /// Emits an integer.
    fn emit_number(&mut self, number: u32) -> EngineResult<Self::Value>;

    /// Emits `text_out` as a string.
    fn emit_text(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value>;

    /// Emits `bytes_out`, which is ASCII, as a string.
    fn emit_ascii(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value>;

    /// Emits `ascii`, which is shorter than `EXTERNAL_STRING_THRESHOLD`, as a string.
    fn emit_short_ascii(&mut self, ascii: &[u8]) -> EngineResult<Self::Value>;

    /// Emits `ascii`, which is the entire contents of the `Uint8Array` argument, as a string.
    fn emit_ascii_argument(
        &mut self,
        _argument: Self::Value,
        ascii: &[u8],
    ) -> EngineResult<Self::Value> {
        self.emit_short_ascii(ascii)
    }

    /// Emits `bytes_out` as bytes. `pool` is the argument from JavaScript's `host.getPool()`.
    fn emit_bytes(&mut self, buffers: &mut Buffers, pool: Self::Value)
    -> EngineResult<Self::Value>;

    /// For a host with little memory, the maximum number of input or output elements to hold at a
    /// time. Such a host implements the three methods below.
    const WINDOW: Option<usize> = None;

    /// Returns the length of a string or `Uint8Array`.
    fn read_len(&self, _value: Self::Value) -> EngineResult<usize> {
        Err(EngineError::Argument)
    }

    /// Copies a range of a string or `Uint8Array` into `buf`.
    fn read_window<'b, U: Unit + Default>(
        &self,
        _value: Self::Value,
        _range: Range<usize>,
        _buf: &'b mut Buf<U>,
    ) -> EngineResult<&'b [U]> {
        Err(EngineError::Argument)
    }

    /// Emits a prefix of the result. What is emitted later is appended to it.
    fn emit_partial<U: Unit>(&self, _part: &[U]) -> EngineResult<()> {
        Err(EngineError::Argument)
    }
}
