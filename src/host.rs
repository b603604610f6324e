//! How results leave the addon. Creating a `Buffer` here costs many times as much as in JavaScript,
//! so short bytes go into a pool region that JavaScript has reserved. Longer ones, and strings above
//! `EXTERNAL_STRING_THRESHOLD`, stay pending until JavaScript has allocated a `Buffer` for them.

use crate::node_api::{Env, Value};
use bianma_core::{Buf, Error, narrow_to_latin1};
use bianma_engine::protocol::common::OutputLocation;
use bianma_engine::protocol::limits::{EXTERNAL_STRING_THRESHOLD, MAX_STRING_LENGTH};
use bianma_engine::{Buffers, EngineError, EngineResult, Host};
use std::ops::Range;

/// From this length, narrowing a string with vectors is faster than leaving that to V8.
const MIN_NARROWED_LEN: usize = 256;

/// The Node-API host, for one call.
pub struct Native<'env> {
    env: Env<'env>,
    pool_region: Range<usize>,
    /// Set if the operation returned only the length of its output, in bytes.
    pub output_location: Option<OutputLocation>,
}

fn is_external<T>(text: &[T]) -> bool {
    (EXTERNAL_STRING_THRESHOLD as usize..=MAX_STRING_LENGTH as usize).contains(&text.len())
}

impl<'env> Native<'env> {
    /// `pool_region` is the reserved range of the `ArrayBuffer` that `emit_bytes` receives.
    #[inline(always)]
    pub fn new(env: Env<'env>, pool_region: Range<usize>) -> Self {
        Self { env, pool_region, output_location: None }
    }

    #[inline(always)]
    fn emit_length(&mut self, location: OutputLocation, len: usize) -> EngineResult<Value<'env>> {
        self.output_location = Some(location);
        self.env.create_uint32(u32::try_from(len).map_err(|_| Error::TooLong)?)
    }
}

impl<'env> Host for Native<'env> {
    type Value = Value<'env>;

    #[inline(always)]
    fn read_number(&self, value: Self::Value) -> EngineResult<u32> {
        self.env.read_uint32(value)
    }

    #[inline(always)]
    fn read_text<'b>(&self, value: Self::Value, buf: &'b mut Buf<u16>) -> EngineResult<&'b [u16]> {
        self.env.read_string(value, buf)
    }

    #[inline(always)]
    fn read_bytes<'b>(&self, value: Self::Value, copy: &'b mut Buf<u8>) -> EngineResult<&'b [u8]> {
        self.env.read_bytes(value, copy)
    }

    #[inline(always)]
    fn emit_number(&mut self, number: u32) -> EngineResult<Self::Value> {
        self.env.create_uint32(number)
    }

    #[inline(always)]
    fn emit_text(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value> {
        let text = &buffers.text_out;
        if text.len() >= MIN_NARROWED_LEN {
            buffers.bytes_out.clear();
            if narrow_to_latin1(text, &mut buffers.bytes_out)? {
                return self.emit_ascii(buffers);
            }
        }
        if is_external(text) {
            return self.emit_length(OutputLocation::PendingUnits, 2 * text.len());
        }
        self.env.create_string(text)
    }

    #[inline(always)]
    fn emit_ascii(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value> {
        if is_external(&buffers.bytes_out) {
            return self.emit_length(OutputLocation::PendingBytes, buffers.bytes_out.len());
        }
        self.env.create_latin1_string(&buffers.bytes_out)
    }

    #[inline(always)]
    fn emit_short_ascii(&mut self, ascii: &[u8]) -> EngineResult<Self::Value> {
        self.env.create_latin1_string(ascii)
    }

    /// A long argument is returned as it is, and JavaScript creates the string from it.
    #[inline(always)]
    fn emit_ascii_argument(
        &mut self,
        argument: Self::Value,
        ascii: &[u8],
    ) -> EngineResult<Self::Value> {
        if is_external(ascii) { Ok(argument) } else { self.emit_short_ascii(ascii) }
    }

    #[inline(always)]
    fn emit_bytes(
        &mut self,
        buffers: &mut Buffers,
        pool: Self::Value,
    ) -> EngineResult<Self::Value> {
        let bytes = &buffers.bytes_out;
        let location = match self.env.copy_into_range(pool, self.pool_region.clone(), bytes) {
            true => OutputLocation::Pool,
            false => OutputLocation::PendingBytes,
        };
        self.emit_length(location, bytes.len())
    }
}

/// Copies the output buffer that `location` names to the start of the `Uint8Array` `target`.
pub fn copy_pending_output<'env>(
    env: Env<'env>,
    location: OutputLocation,
    buffers: &Buffers,
    target: Value<'env>,
) -> EngineResult<()> {
    match location {
        OutputLocation::PendingBytes => env.copy_into(target, &buffers.bytes_out),
        OutputLocation::PendingUnits => env.copy_into(target, &buffers.text_out),
        OutputLocation::Pool => Err(EngineError::Argument),
    }
}
