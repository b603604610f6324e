//! The WebAssembly host. lib/engine/wasm.ts is its JavaScript side.

#![cfg(target_arch = "wasm32")]

mod exports;
mod host;
