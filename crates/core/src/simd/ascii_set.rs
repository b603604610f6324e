use super::lanes::lookup_16;
use fearless_simd::{mask8x64, prelude::*, u8x64};

/// A set of ASCII characters, laid out for a shuffle: character `c` is bit `c >> 4` of byte
/// `c & 15`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct AsciiSet(pub [u8; 16]);

impl AsciiSet {
    /// The set with no members.
    pub const EMPTY: Self = Self([0; 16]);

    /// The characters from `first` to `last`.
    pub const fn range(first: u8, last: u8) -> Self {
        let mut set = Self::EMPTY;
        let mut character = first;
        while character <= last {
            set = set.toggled(&[character]);
            character += 1;
        }
        set
    }

    /// Inverts the membership of each of `characters`.
    pub const fn toggled(mut self, mut characters: &[u8]) -> Self {
        while let [character, rest @ ..] = characters {
            self.0[*character as usize & 15] ^= 1 << (*character >> 4);
            characters = rest;
        }
        self
    }

    /// Whether `unit` is a member. A non-ASCII unit never is.
    #[inline(always)]
    pub const fn contains(&self, unit: u16) -> bool {
        (unit < 0x80) & (self.0[unit as usize & 15] >> (unit >> 4 & 7) & 1 != 0)
    }

    #[inline(always)]
    pub(super) fn lanes<S: Simd>(&self, block: u8x64<S>) -> mask8x64<S> {
        const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        (lookup_16(&self.0, block & 15) & lookup_16(&ROW_BITS, block >> 4)).simd_ne(0)
    }
}
