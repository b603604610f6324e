//! Exports the engine's functions for short text. Each returns the output, `undefined` if it equals
//! the input, or 0 if the general operation is needed.

#![allow(unsafe_code)]

use crate::node_api::{CallbackInfo, Env, Value};
use bianma_engine::EngineResult;
use bianma_engine::operations::{self, ShortOutput};
use bianma_engine::protocol::{SharedState, percent};
use napi::sys;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

/// By JavaScript name. The callback data of each is its environment's shared state.
pub const CALLBACKS: [(&str, sys::napi_callback); 3] = [
    ("escapeCopiedText", Some(escape_copied_text)),
    ("escapeShortText", Some(escape_short_text)),
    ("unescapeShortText", Some(unescape_short_text)),
];

unsafe extern "C" fn escape_copied_text(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    // SAFETY: Node-API passed these to one of `CALLBACKS`.
    unsafe {
        run_callback(env, info, |env, shared, []| {
            into_raw(env.create_latin1_string(operations::escape_copied_text(shared)?))
        })
    }
}

/// The argument is a string of at most `MAX_SHORT_LENGTH` units.
unsafe extern "C" fn escape_short_text(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    // SAFETY: Node-API passed these to one of `CALLBACKS`.
    unsafe {
        run_callback(env, info, |env, shared, [text]| {
            let len = env.read_string_prefix(text, Some(&mut shared.short_text)).ok()?;
            match operations::escape_short_text(shared, len, false)? {
                ShortOutput::Unchanged => Some(null_mut()),
                ShortOutput::Escaped(ascii) => into_raw(env.create_latin1_string(ascii)),
            }
        })
    }
}

/// The argument is a string of at most `MAX_SHORT_ESCAPED_LENGTH` units.
unsafe extern "C" fn unescape_short_text(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    // SAFETY: Node-API passed these to one of `CALLBACKS`.
    unsafe {
        run_callback(env, info, |env, shared, [text]| {
            let len = env.read_string_prefix(text, Some(&mut shared.short_text)).ok()?;
            into_raw(env.create_string(operations::unescape_short_text(shared, len)?))
        })
    }
}

#[inline(always)]
fn into_raw(result: EngineResult<Value>) -> Option<sys::napi_value> {
    result.ok().map(Value::into_raw)
}

/// # Safety
///
/// `env` and `info` must be the parameters of one of [`CALLBACKS`], which is running.
#[inline(always)]
unsafe fn run_callback<const N: usize>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
    body: impl for<'a> FnOnce(
        Env<'a>,
        &mut percent::SharedState,
        [Value<'a>; N],
    ) -> Option<sys::napi_value>,
) -> sys::napi_value {
    // SAFETY: the caller guarantees it.
    let info = unsafe { CallbackInfo::new(&env, info) };
    let (env, arguments, data) = info.read_arguments();
    // SAFETY: `data` is null or the shared state, for which any bits are valid. No other call is running on
    // this thread, because the addon never calls JavaScript.
    let Some(shared) = (unsafe { data.cast::<SharedState>().as_mut() }) else { return null_mut() };
    let result = catch_unwind(AssertUnwindSafe(
        #[inline(always)]
        || body(env, &mut shared.percent, arguments),
    ));
    result
        .ok()
        .flatten()
        .unwrap_or_else(|| env.create_uint32(0).map_or(null_mut(), Value::into_raw))
}
