//! Reads arguments and emits results through imports. JavaScript holds the values themselves.

#![allow(unsafe_code)]

use bianma_core::Buf;
use bianma_core::simd::Unit;
use bianma_engine::protocol::common::OutputForm;
use bianma_engine::{Buffers, EngineError, EngineResult, Host};
use std::marker::PhantomData;
use std::ops::Range;

/// The index of an argument, or of the result, valid until the call returns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value<'call>(u32, PhantomData<&'call ()>);

impl Value<'_> {
    /// Returns the handle of the argument at `index`.
    pub fn from_index(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    /// Returns the index at which JavaScript holds the value.
    pub fn into_index(self) -> i32 {
        self.0 as i32
    }
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "readNumber"]
    safe fn read_number(value: Value) -> u32;
    /// Negative for anything but a string or a `Uint8Array`.
    #[link_name = "readLength"]
    safe fn read_length(value: Value) -> f64;
    /// Writes `count` units to `dst`, from the index `start`.
    #[link_name = "readUnits"]
    fn read_units(value: Value, start: usize, count: usize, dst: *mut u8);
    #[link_name = "readBytes"]
    fn read_bytes(value: Value, start: usize, count: usize, dst: *mut u8);
    #[link_name = "emitPartial"]
    fn emit_partial(src: *const u8, byte_len: usize);
    fn emit<'call>(form: u32, src: *const u8, byte_len: usize) -> Value<'call>;
    #[link_name = "emitNumber"]
    safe fn emit_number<'call>(number: u32) -> Value<'call>;
}

/// The WebAssembly host, for one call.
#[derive(Default)]
pub struct Wasm<'call>(PhantomData<&'call ()>);

fn emit_as<'call, U: Unit>(form: OutputForm, items: &[U]) -> EngineResult<Value<'call>> {
    // SAFETY: JavaScript only reads these bytes.
    Ok(unsafe { emit(form as u32, items.as_ptr().cast(), size_of_val(items)) })
}

impl<'call> Host for Wasm<'call> {
    type Value = Value<'call>;

    const WINDOW: Option<usize> = Some(1 << 20);

    fn read_number(&self, value: Self::Value) -> EngineResult<u32> {
        Ok(read_number(value))
    }

    fn read_len(&self, value: Self::Value) -> EngineResult<usize> {
        match read_length(value) {
            ..0.0 => Err(EngineError::Argument),
            len if len > usize::MAX as f64 => Err(bianma_core::Error::TooLong.into()),
            len => Ok(len as usize),
        }
    }

    fn read_window<'b, U: Unit + Default>(
        &self,
        value: Self::Value,
        range: Range<usize>,
        buf: &'b mut Buf<U>,
    ) -> EngineResult<&'b [U]> {
        buf.clear();
        let read = if U::IS_BYTE { read_bytes } else { read_units };
        let dst = buf.spare_capacity(range.len())?.as_mut_ptr();
        // SAFETY: `dst` holds that many elements, and any bits are valid ones.
        unsafe { read(value, range.start, range.len(), dst.cast()) };
        buf.advance(range.len());
        Ok(buf)
    }

    fn read_text<'b>(&self, value: Self::Value, buf: &'b mut Buf<u16>) -> EngineResult<&'b [u16]> {
        self.read_window(value, 0..self.read_len(value)?, buf)
    }

    fn read_bytes<'b>(&self, value: Self::Value, copy: &'b mut Buf<u8>) -> EngineResult<&'b [u8]> {
        self.read_window(value, 0..self.read_len(value)?, copy)
    }

    fn emit_partial<U: Unit>(&self, part: &[U]) -> EngineResult<()> {
        // SAFETY: JavaScript only reads these bytes.
        unsafe { emit_partial(part.as_ptr().cast(), size_of_val(part)) };
        Ok(())
    }

    fn emit_number(&mut self, number: u32) -> EngineResult<Self::Value> {
        Ok(emit_number(number))
    }

    fn emit_text(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value> {
        emit_as(OutputForm::Text, &buffers.text_out)
    }

    fn emit_ascii(&mut self, buffers: &mut Buffers) -> EngineResult<Self::Value> {
        emit_as(OutputForm::Ascii, &buffers.bytes_out)
    }

    fn emit_short_ascii(&mut self, ascii: &[u8]) -> EngineResult<Self::Value> {
        emit_as(OutputForm::Ascii, ascii)
    }

    fn emit_bytes(&mut self, buffers: &mut Buffers, _: Self::Value) -> EngineResult<Self::Value> {
        emit_as(OutputForm::Bytes, &buffers.bytes_out)
    }
}
