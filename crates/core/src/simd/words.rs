//! Case-insensitive substring search.

use super::lanes::{BLOCK, load_bytes};
use fearless_simd::{mask8x64, prelude::*};

/// Returns the index of the last occurrence of `word` in `src`, ignoring ASCII case.
pub fn rfind_ignore_case<const LEN: usize>(word: &[u8; LEN], src: &[u8]) -> Option<usize> {
    let is_word = |bytes: &[u8]| bytes.eq_ignore_ascii_case(word);
    let mut end = src.len();
    vectorize!(src.len(), simd => {
        while let Some(start) = end.checked_sub(BLOCK + LEN - 1) {
            let first = match_letter(simd, &src[start..], word[0]);
            let middle = match_letter(simd, &src[start + LEN / 2..], word[LEN / 2]);
            let last = match_letter(simd, &src[start + LEN - 1..], word[LEN - 1]);
            let mut candidates = (first & middle & last).to_bitmask();
            while let Some(lane) = candidates.checked_ilog2() {
                if is_word(&src[start + lane as usize..][..LEN]) {
                    return Some(start + lane as usize);
                }
                candidates ^= 1 << lane;
            }
            end -= BLOCK;
        }
        None
    }, None)
    .or_else(|| src[..end].windows(LEN).rposition(is_word))
}

#[inline(always)]
fn match_letter<S: Simd>(simd: S, src: &[u8], letter: u8) -> mask8x64<S> {
    (load_bytes(simd, &src[..BLOCK]) | 0x20).simd_eq(letter | 0x20)
}
