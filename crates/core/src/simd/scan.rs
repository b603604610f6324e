//! Searches. Unlike the converting kernels, each returns a complete result at every level.

use super::lanes::{BLOCK, Unit, load_units, non_ascii};
use fearless_simd::prelude::*;

/// The index of the first element that `$lanes` marks in its block of `$width`, or the length.
macro_rules! position {
    ($src:expr, $width:expr, |$simd:ident, $rest:ident| $lanes:expr, $scalar:expr) => {
        vectorize!($src.len(), $simd => {
            let mut $rest = $src;
            loop {
                let found = $lanes;
                if found != 0 || $rest.len() <= $width {
                    break $src.len() - $rest.len() + $rest.len().min(found.trailing_zeros() as usize);
                }
                $rest = &$rest[$width..];
            }
        }, $src.iter().position($scalar).unwrap_or($src.len()))
    };
}

/// How many elements at the start of `src` are ASCII.
pub fn ascii_len<U: Unit>(src: &[U]) -> usize {
    position!(src, BLOCK, |simd, rest| non_ascii(U::load(simd, rest)), |&unit| unit.into() > 0x7F)
}

/// How many units at the start of `src` are neither a surrogate nor `other`.
pub fn len_before_surrogate_or(other: u16, src: &[u16]) -> usize {
    position!(
        src,
        32,
        |simd, rest| {
            let units = load_units(simd, rest);
            ((units & 0xF800).simd_eq(0xD800) | units.simd_eq(other)).to_bitmask()
        },
        |&unit| unit & 0xF800 == 0xD800 || unit == other
    )
}
