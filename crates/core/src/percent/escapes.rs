//! Parses a `%XX`.

use crate::simd::Unit;
use crate::utf::is_high_surrogate;

/// Returns the value of the escape at the start of `src`, if there is one.
#[inline(always)]
pub fn parse_escape<U: Unit>(src: &[U]) -> Option<u8> {
    static VALUES: [u8; 256] = {
        let mut values = [0xFF; 256];
        let mut value = 0;
        while value < 16 {
            values[b"0123456789abcdef"[value] as usize] = value as u8;
            values[b"0123456789ABCDEF"[value] as usize] = value as u8;
            value += 1;
        }
        values
    };
    let &[percent, high, low] = src.first_chunk()?;
    let [high, low] = [high, low].map(|digit| VALUES[usize::from(digit.into().min(0xFF))]);
    (percent.into() == u16::from(b'%') && high | low < 16).then_some(high << 4 | low)
}

/// Returns the length of `src`, without a trailing escape or surrogate pair that may be truncated.
pub fn find_window_end<U: Unit>(src: &[U]) -> usize {
    let is_truncated = |&index: &usize| match src[index].into() {
        0x25 => true,
        unit => is_high_surrogate(unit) && index + 1 == src.len(),
    };
    (src.len().saturating_sub(2)..src.len()).find(is_truncated).unwrap_or(src.len())
}
