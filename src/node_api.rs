//! Reads arguments and creates results with raw Node-API calls. napi-rs's own conversions copy strings
//! through UTF-8 and take references to buffers, which alone costs more than V8 takes for a short
//! string.

#![allow(unsafe_code)]

use bianma_core::simd::Unit;
use bianma_core::{Buf, Error};
use bianma_engine::protocol::limits::MAX_STRING_LENGTH;
use bianma_engine::{EngineError, EngineResult};
use napi::sys;
use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::{self, null_mut};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A JavaScript value, valid until the call returns.
#[derive(Clone, Copy)]
pub struct Value<'env>(sys::napi_value, PhantomData<&'env ()>);

impl Value<'_> {
    /// Returns the handle, for the callback to return.
    #[inline(always)]
    pub fn into_raw(self) -> sys::napi_value {
        self.0
    }
}

/// The environment of the call in progress.
#[derive(Clone, Copy)]
pub struct Env<'env>(sys::napi_env, PhantomData<&'env ()>);

/// The parameters of a callback.
pub struct CallbackInfo<'env>(Env<'env>, sys::napi_callback_info);

impl<'env> CallbackInfo<'env> {
    /// # Safety
    ///
    /// `env` must borrow a parameter of the running callback, and `info` must be the other.
    #[inline(always)]
    pub unsafe fn new(env: &'env sys::napi_env, info: sys::napi_callback_info) -> Self {
        Self(Env(*env, PhantomData), info)
    }

    /// Returns the environment, the first `N` arguments padded with `undefined`, and the callback data,
    /// which is null if the call failed. In a `Result`, the arguments would be copied with loads that
    /// have to wait for Node's stores.
    #[inline(always)]
    pub fn read_arguments<const N: usize>(self) -> (Env<'env>, [Value<'env>; N], *mut c_void) {
        let Self(env, info) = self;
        let (mut count, mut values, mut data) = (N, [null_mut(); N], null_mut());
        // SAFETY: `info` belongs to this call, and `values` holds `count` values.
        unsafe {
            sys::napi_get_cb_info(
                env.0,
                info,
                &mut count,
                values.as_mut_ptr(),
                null_mut(),
                &mut data,
            )
        };
        (env, values.map(|value| Value(value, PhantomData)), data)
    }
}

#[inline(always)]
fn check(status: sys::napi_status) -> EngineResult<()> {
    if status == sys::Status::napi_ok { Ok(()) } else { Err(EngineError::Argument) }
}

impl<'env> Env<'env> {
    /// Sets a pending `Error`, which is thrown when the callback returns.
    #[cold]
    pub fn throw_error(&self, code: &CStr, message: &CStr) {
        // SAFETY: the environment belongs to this call, and both strings are terminated.
        unsafe { sys::napi_throw_error(self.0, code.as_ptr(), message.as_ptr()) };
    }

    /// Reads a number, modulo 2^32.
    #[inline(always)]
    pub fn read_uint32(&self, value: Value<'env>) -> EngineResult<u32> {
        let mut number = 0;
        // SAFETY: the environment and `value` belong to this call.
        check(unsafe { sys::napi_get_value_uint32(self.0, value.0, &mut number) })?;
        Ok(number)
    }

    /// Copies as much of a string as fits in `dst` before a terminator, and returns the number of
    /// units copied. Without `dst`, returns the string's length.
    #[inline(always)]
    pub fn read_string_prefix(
        &self,
        value: Value<'env>,
        dst: Option<&mut [u16]>,
    ) -> EngineResult<usize> {
        let (start, capacity) = dst.map_or((null_mut(), 0), |dst| (dst.as_mut_ptr(), dst.len()));
        let mut len = 0;
        // SAFETY: the environment and `value` belong to this call, and `start` is null or points to
        // `capacity` units.
        check(unsafe {
            sys::napi_get_value_string_utf16(self.0, value.0, start, capacity, &mut len)
        })?;
        Ok(len)
    }

    /// Copies a string into `buf`, in one Node-API call unless `buf` has to grow.
    #[inline(always)]
    pub fn read_string<'b>(
        &self,
        value: Value<'env>,
        buf: &'b mut Buf<u16>,
    ) -> EngineResult<&'b [u16]> {
        buf.clear();
        let dst = buf.spare_capacity(256)?;
        let mut len = self.read_string_prefix(value, Some(dst))?;
        if len + 1 == dst.len() {
            let dst = buf.spare_capacity(self.read_string_prefix(value, None)? + 2)?;
            len = self.read_string_prefix(value, Some(dst))?;
        }
        buf.advance(len);
        Ok(buf)
    }

    /// Returns the start and length of a `Uint8Array`, and whether other threads can write to it.
    #[inline(always)]
    fn get_view(&self, value: Value<'env>) -> EngineResult<(*mut u8, usize, bool)> {
        let (mut len, mut data, mut buffer, mut is_private) = (0, null_mut(), null_mut(), false);
        // SAFETY: the environment and `value` belong to this call, and the outputs left null are optional.
        // The length counts elements, so for any typed array it is within the view.
        unsafe {
            let none = (null_mut(), null_mut());
            check(sys::napi_get_typedarray_info(
                self.0,
                value.0,
                none.0,
                &mut len,
                &mut data,
                &mut buffer,
                none.1,
            ))?;
            check(sys::napi_is_arraybuffer(self.0, buffer, &mut is_private))?;
        }
        // An empty or detached view may have no memory at all.
        Ok(if len == 0 || data.is_null() {
            (ptr::dangling_mut(), 0, false)
        } else {
            (data.cast(), len, !is_private)
        })
    }

    /// Returns the bytes of a `Uint8Array`, in place. Shared memory is read once, into `copy`.
    #[inline(always)]
    pub fn read_bytes<'b>(
        &self,
        value: Value<'env>,
        copy: &'b mut Buf<u8>,
    ) -> EngineResult<&'b [u8]> {
        let (data, len, is_shared) = self.get_view(value)?;
        if !is_shared {
            // SAFETY: only this thread can change or detach the view, and it runs no JavaScript
            // before the operation returns. `'b` ends by then, as it borrows a buffer of the call.
            return Ok(unsafe { std::slice::from_raw_parts(data, len) });
        }
        // SAFETY: shared memory never shrinks, and atomic loads may race with other threads' stores.
        let shared = unsafe { std::slice::from_raw_parts(data.cast::<AtomicU8>(), len) };
        copy.clear();
        for (slot, byte) in copy.spare_capacity(len)?.iter_mut().zip(shared) {
            *slot = byte.load(Relaxed);
        }
        copy.advance(len);
        Ok(copy)
    }

    /// Copies bytes or units to the start of a `Uint8Array`.
    #[inline(always)]
    pub fn copy_into<T: Unit>(&self, target: Value<'env>, src: &[T]) -> EngineResult<()> {
        let (data, len, false) = self.get_view(target)? else { return Err(EngineError::Argument) };
        if len < size_of_val(src) {
            return Err(EngineError::Argument);
        }
        // SAFETY: the view is long enough and is private to this thread, and `copy` allows overlap.
        unsafe {
            #[cfg(target_os = "linux")]
            crate::allocator::advise_huge_pages(data, len);
            ptr::copy(src.as_ptr().cast(), data, size_of_val(src));
        }
        Ok(())
    }

    /// Copies `src` to the start of `range` in an `ArrayBuffer`, and returns whether it fits there.
    #[inline(always)]
    pub fn copy_into_range(&self, memory: Value<'env>, range: Range<usize>, src: &[u8]) -> bool {
        let (mut data, mut len) = (null_mut(), 0);
        // SAFETY: the environment and `memory` belong to this call. Anything but an `ArrayBuffer` that is
        // still attached leaves `len` zero.
        unsafe { sys::napi_get_arraybuffer_info(self.0, memory.0, &mut data, &mut len) };
        let fits = range.start + src.len() < range.end.min(len);
        if fits {
            // SAFETY: the bytes are inside the `ArrayBuffer`, which is private to this thread.
            unsafe { ptr::copy(src.as_ptr(), data.cast::<u8>().add(range.start), src.len()) };
        }
        fits
    }

    /// Creates a number.
    #[inline(always)]
    pub fn create_uint32(&self, number: u32) -> EngineResult<Value<'env>> {
        let mut value = null_mut();
        // SAFETY: the environment belongs to this call.
        check(unsafe { sys::napi_create_uint32(self.0, number, &mut value) })?;
        Ok(Value(value, PhantomData))
    }

    /// Copies `text` into a string.
    #[inline(always)]
    pub fn create_string(&self, text: &[u16]) -> EngineResult<Value<'env>> {
        let mut value = null_mut();
        let len = check_string_len(text)?;
        // SAFETY: `text` has `len` units, which Node-API copies.
        check(unsafe { sys::napi_create_string_utf16(self.0, text.as_ptr(), len, &mut value) })?;
        Ok(Value(value, PhantomData))
    }

    /// Copies `text` into a one-byte string.
    #[inline(always)]
    pub fn create_latin1_string(&self, text: &[u8]) -> EngineResult<Value<'env>> {
        let mut value = null_mut();
        let len = check_string_len(text)?;
        // SAFETY: `text` has `len` bytes, which Node-API copies.
        check(unsafe {
            sys::napi_create_string_latin1(self.0, text.as_ptr().cast(), len, &mut value)
        })?;
        Ok(Value(value, PhantomData))
    }
}

#[inline(always)]
fn check_string_len<T>(text: &[T]) -> EngineResult<isize> {
    if text.len() > MAX_STRING_LENGTH as usize {
        Err(Error::TooLong.into())
    } else {
        Ok(text.len() as isize)
    }
}
