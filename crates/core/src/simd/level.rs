use fearless_simd::Level;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// An instruction set that this CPU has. Only [`Self::supported`] creates one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SimdLevel(u8);

const SCALAR: u8 = 0;
#[cfg(target_arch = "x86_64")]
const SSE4_2: u8 = 1;
#[cfg(target_arch = "x86_64")]
const AVX2: u8 = 2;
#[cfg(target_arch = "x86_64")]
const AVX512: u8 = 3;
#[cfg(target_arch = "aarch64")]
const NEON: u8 = 4;
#[cfg(target_feature = "simd128")]
const SIMD128: u8 = 5;
const NAMES: [&str; 6] = ["scalar", "sse4.2", "avx2", "avx512", "neon", "simd128"];

static ACTIVE: AtomicU8 = AtomicU8::new(SCALAR);

impl SimdLevel {
    /// The levels of this CPU, from `scalar` to the best. SSE2 is not one: it has no shuffles.
    pub fn supported() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            (SCALAR, true),
            #[cfg(target_arch = "x86_64")]
            (SSE4_2, best.as_sse4_2().is_some()),
            #[cfg(target_arch = "x86_64")]
            (AVX2, best.as_avx2().is_some()),
            #[cfg(target_arch = "x86_64")]
            (AVX512, best.as_avx512().is_some()),
            #[cfg(target_arch = "aarch64")]
            (NEON, best.as_neon().is_some()),
            #[cfg(target_feature = "simd128")]
            (SIMD128, best.as_wasm_simd128().is_some()),
        ];
        levels.into_iter().filter_map(|(level, present)| present.then_some(Self(level))).collect()
    }

    /// Makes every kernel in the process use this level. Until then they are scalar.
    pub fn activate(self) {
        ACTIVE.store(self.0, Relaxed);
    }

    /// The name that `BIANMA_SIMD` accepts.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

/// Returns the active level, if an input of `len` elements is worth its set-up. Only AVX-512 can load
/// part of a vector without copying it first, so it benefits shorter input.
#[inline(always)]
#[cfg_attr(
    target_arch = "wasm32",
    allow(unused_unsafe, reason = "its one level is known when compiling")
)]
pub(super) fn get_token(len: usize) -> Option<Level> {
    // SAFETY: `ACTIVE` only holds levels from `supported`, which asked the CPU for them.
    unsafe {
        match (ACTIVE.load(Relaxed), len) {
            #[cfg(target_arch = "x86_64")]
            (AVX512, 4..) => Some(Level::Avx512(fearless_simd::Avx512::assume_supported())),
            #[cfg(target_arch = "x86_64")]
            (AVX2, 12..) => Some(Level::Avx2(fearless_simd::Avx2::assume_supported())),
            #[cfg(target_arch = "x86_64")]
            (SSE4_2, 12..) => Some(Level::Sse4_2(fearless_simd::Sse4_2::assume_supported())),
            #[cfg(target_arch = "aarch64")]
            (NEON, 12..) => Some(Level::Neon(fearless_simd::Neon::assume_supported())),
            #[cfg(target_feature = "simd128")]
            (SIMD128, 12..) => {
                Some(Level::WasmSimd128(fearless_simd::WasmSimd128::assume_supported()))
            }
            _ => None,
        }
    }
}
