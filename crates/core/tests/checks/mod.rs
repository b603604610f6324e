//! Properties that hold for any bytes, at every SIMD level. The seeded tests and the fuzzers in
//! fuzz/ both run them.

#![allow(dead_code, reason = "each test and fuzzer uses some of them")]

pub mod charset;
pub mod detection;
pub mod html;
pub mod percent;
pub mod repair;
pub mod text;

use bianma_core::simd::SimdLevel;
use std::fmt::Debug;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Runs `callback` at each level of this CPU, scalar first. The level is global, so tests hold a lock.
pub fn run_at_every_level(mut callback: impl FnMut(&str)) {
    static LEVELS: LazyLock<Mutex<Vec<SimdLevel>>> =
        LazyLock::new(|| Mutex::new(SimdLevel::supported()));
    for level in LEVELS.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        level.activate();
        callback(level.name());
    }
}

/// Returns the result of `callback`, which must be the same at every level.
pub fn assert_same_at_every_level<T: PartialEq + Debug>(
    input: impl Debug,
    mut callback: impl FnMut() -> T,
) -> T {
    let mut scalar = None;
    run_at_every_level(|level| {
        let result = callback();
        match &scalar {
            Some(scalar) => assert_eq!(&result, scalar, "{level} against scalar on {input:x?}"),
            None => scalar = Some(result),
        }
    });
    scalar.expect("every CPU has the scalar level")
}

/// Bytes as text: mostly their UTF-8, with each damaged sequence turned into some other unit,
/// lone surrogates among them.
pub fn create_text(bytes: &[u8]) -> Vec<u16> {
    let mut text = Vec::new();
    for chunk in bytes.utf8_chunks() {
        text.extend(chunk.valid().encode_utf16());
        text.extend(chunk.invalid().first().map(|&byte| match byte {
            0xFE => 0xD83D,
            0xFF => 0xDE00,
            _ => byte.into(),
        }));
    }
    text
}
