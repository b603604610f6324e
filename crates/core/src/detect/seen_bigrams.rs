//! Measures how much of a segment only repeats earlier bytes.

use super::mixture::combine_hash;
use super::model::Cost;

/// A hashed set of the byte bigrams so far that are not plain ASCII.
pub struct SeenBigrams([u64; 64]);

impl SeenBigrams {
    pub const EMPTY: Self = Self([0; 64]);

    /// The denominator of the ratio that [`Self::insert_all`] returns.
    pub const ALL_UNSEEN: Cost = 8;

    /// Inserts the bigrams of `bytes`. Returns the share of them that was not in the set, rounded up.
    pub fn insert_all(&mut self, bytes: &[u8]) -> Cost {
        let (mut count, mut unseen_count) = (0, 0);
        let normalize = |&byte: &u8| match byte {
            b'0'..=b'9' => b'0',
            b'\t'..=b'\r' | b' '..=b'@' => b' ',
            _ => byte,
        };
        let mut previous = b' ';
        for byte in bytes.iter().map(normalize).chain(*b" ") {
            if [previous, byte].iter().any(|byte| !matches!(byte, b' '..0x80)) {
                let hash = combine_hash(0, u16::from_be_bytes([previous, byte]).into()) >> 52;
                let (word, bit) = (&mut self.0[hash as usize / 64], 1 << (hash % 64));
                count += 1;
                unseen_count += Cost::from(*word & bit == 0);
                *word |= bit;
            }
            previous = byte;
        }
        if count == 0 {
            Self::ALL_UNSEEN
        } else {
            (unseen_count * Self::ALL_UNSEEN + count - 1) / count
        }
    }
}
