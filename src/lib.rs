//! The Node-API host. lib/engine/native.ts is its JavaScript side.

#[cfg(target_os = "linux")]
mod allocator;
// `#[napi]` registers nothing in a test build, where the module would be dead code.
#[cfg(not(test))]
mod attributes;
mod exports;
mod host;
mod node_api;
mod short;

use bianma_core::simd::SimdLevel;
use napi::Env;
use napi::bindgen_prelude::Object;
use napi_derive::napi;

/// Selects the SIMD level, and fills the module's exports.
#[napi(module_exports)]
pub fn init(mut object: Object, env: Env) -> napi::Result<()> {
    let supported = SimdLevel::supported();
    let names = supported.iter().map(|level| level.name()).collect::<Vec<_>>();
    let level = match std::env::var("BIANMA_SIMD").ok().filter(|name| !name.is_empty()) {
        None => supported.last(),
        Some(name) => supported.iter().find(|level| level.name() == name),
    };
    let format_message = || format!("BIANMA_SIMD must be one of {} on this CPU", names.join(", "));
    let level = level.ok_or_else(|| napi::Error::from_reason(format_message()))?;
    level.activate();
    object.set("simdLevel", level.name())?;
    object.set("simdLevels", names)?;
    exports::export(&env, &object)
}
