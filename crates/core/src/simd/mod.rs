//! Vector kernels, each written once and compiled for every instruction set.
//!
//! A kernel converts whole blocks from the start of its input for as long as it recognizes them,
//! and reports its [`Progress`]. It may do nothing at all, so its caller always has a scalar step.
//! It may overwrite the output past what it reports, but never accesses memory outside its slices.

#![allow(unsafe_code)]

/// Evaluates `$body` with the token of the active level, or `$scalar` if there is none or the
/// `$len` elements of input are too few to benefit from vectors. With `move`, `$body` reads its
/// variables through one pointer less, which shows on the shortest input.
macro_rules! vectorize {
    ($len:expr, move $simd:ident => $body:expr, $scalar:expr) => {
        vectorize!(@dispatch $len, $simd, #[inline(always)] move || $body, $scalar)
    };
    ($len:expr, $simd:ident => $body:expr, $scalar:expr) => {
        vectorize!(@dispatch $len, $simd, #[inline(always)] || $body, $scalar)
    };
    (@dispatch $len:expr, $simd:ident, $closure:expr, $scalar:expr) => {
        match $crate::simd::level::get_token($len) {
            #[cfg(target_arch = "x86_64")]
            Some(fearless_simd::Level::Avx512($simd)) => fearless_simd::Simd::vectorize($simd, $closure),
            #[cfg(target_arch = "x86_64")]
            Some(fearless_simd::Level::Avx2($simd)) => fearless_simd::Simd::vectorize($simd, $closure),
            #[cfg(target_arch = "x86_64")]
            Some(fearless_simd::Level::Sse4_2($simd)) => fearless_simd::Simd::vectorize($simd, $closure),
            #[cfg(target_arch = "aarch64")]
            Some(fearless_simd::Level::Neon($simd)) => fearless_simd::Simd::vectorize($simd, $closure),
            #[cfg(target_feature = "simd128")]
            Some(fearless_simd::Level::WasmSimd128($simd)) => fearless_simd::Simd::vectorize($simd, $closure),
            _ => $scalar,
        }
    };
}

/// A kernel that runs `$block` on what is left of `$src` until that reads nothing.
macro_rules! for_each_block {
    ($src:expr, $dst:expr, |$simd:ident, $rest:ident, $block_dst:ident| $block:expr) => {
        vectorize!($src.len(), $simd => {
            let mut total = $crate::simd::Progress::NONE;
            while let $rest @ [_, ..] = &$src[total.read..]
                && let Some($block_dst) = $dst[total.written..].first_chunk_mut()
                && let block @ $crate::simd::Progress { read: 1.., .. } = $block
            {
                total.read += block.read;
                total.written += block.written;
            }
            total
        }, $crate::simd::Progress::NONE)
    };
}

pub mod ascii;
mod ascii_set;
pub mod blocks;
pub mod double_byte;
mod lanes;
mod level;
mod pack;
pub mod percent;
pub mod scan;
pub mod table;
pub mod text;
pub mod utf;
pub mod words;

pub use ascii_set::AsciiSet;
pub use lanes::Unit;
pub use level::SimdLevel;

/// The capacity that a kernel needs past its output in order to convert its last block.
pub const KERNEL_SLACK: usize = 2048;

/// How far a kernel got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The number of input elements.
    pub read: usize,
    /// The number of output elements.
    pub written: usize,
}

impl Progress {
    /// Nothing was converted.
    pub const NONE: Self = Self::copied(0);

    const fn copied(count: usize) -> Self {
        Self { read: count, written: count }
    }
}
