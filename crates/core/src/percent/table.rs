use crate::simd::AsciiSet;
use crate::simd::percent::EscapeRules;
use crate::utf::first_char;

/// The maximum output for one UTF-16 code unit in UTF-8: three bytes, each escaped.
pub const MAX_UTF8_EXPANSION: usize = 9;

/// Up to this number of units, the table is faster than the vector kernel.
pub const MAX_SCALAR_LEN: usize = 16;
/// The size of the output buffer of [`EscapeTable::escape_short`].
pub const SCALAR_CAPACITY: usize = u8::MAX as usize + 12;

/// The output for each byte under some [`EscapeRules`]. Any bit pattern is a valid value, so a table
/// may live in memory that is shared with JavaScript.
#[derive(Clone)]
#[repr(C)]
pub struct EscapeTable {
    /// Up to three bytes of output, then their count.
    entries: [u32; 256],
    keep: AsciiSet,
    space_as_plus: u16,
    lowercase: u16,
}

impl EscapeTable {
    /// Tabulates `rules`.
    pub const fn new(rules: EscapeRules) -> Self {
        let digits = rules.hex_digits();
        let mut entries = [0; 256];
        let mut byte = 0;
        while byte < entries.len() {
            entries[byte] = u32::from_le_bytes(if rules.keep.contains(byte as u16) {
                [byte as u8, 0, 0, 1]
            } else if rules.space_as_plus && byte == b' ' as usize {
                [b'+', 0, 0, 1]
            } else {
                [b'%', digits[byte >> 4], digits[byte & 15], 3]
            });
            byte += 1;
        }
        let EscapeRules { keep, space_as_plus, lowercase } = rules;
        Self { entries, keep, space_as_plus: space_as_plus as u16, lowercase: lowercase as u16 }
    }

    /// Returns the rules that the table was built from.
    #[inline(always)]
    pub fn get_rules(&self) -> EscapeRules {
        let (space_as_plus, lowercase) = (self.space_as_plus != 0, self.lowercase != 0);
        EscapeRules { keep: self.keep, space_as_plus, lowercase }
    }

    /// Writes the output for `byte` and returns its length. `dst` must hold four bytes.
    #[inline(always)]
    pub(super) fn write_byte(&self, byte: u8, dst: &mut [u8]) -> usize {
        let entry = self.entries[usize::from(byte)];
        dst[..4].copy_from_slice(&entry.to_le_bytes());
        (entry >> 24) as usize
    }

    /// Writes the escaped UTF-8 of the non-ASCII `character` and returns its length.
    #[inline(always)]
    pub(super) fn write_non_ascii(&self, character: char, dst: &mut [u8; 12]) -> usize {
        let code_point = u32::from(character);
        let trail = |shift: u32| 0x80 | (code_point >> shift) as u8 & 0x3F;
        let mut write = |bytes: &[u8]| {
            // Every load comes before the stores, so that none has to wait for their addresses.
            let entries: [u32; 4] = std::array::from_fn(|index| {
                bytes.get(index).map_or(0, |&byte| self.entries[usize::from(byte)])
            });
            for (index, entry) in entries[..bytes.len()].iter().enumerate() {
                // Each word overwrites the previous one's length byte.
                let len = (dst.len() - 3 * index).min(4);
                let entry = entry.to_le_bytes();
                dst[3 * index..][..len].copy_from_slice(&entry[..len]);
            }
            3 * bytes.len()
        };
        match code_point {
            ..0x800 => write(&[0xC0 | (code_point >> 6) as u8, trail(0)]),
            0x800..0x10000 => write(&[0xE0 | (code_point >> 12) as u8, trail(6), trail(0)]),
            _ => write(&[0xF0 | (code_point >> 18) as u8, trail(12), trail(6), trail(0)]),
        }
    }

    /// Escapes `text` as UTF-8, without the setup of the vector kernel, and returns the length of the
    /// output. Returns `None` if `text` has a lone surrogate or more than [`MAX_SCALAR_LEN`] units.
    #[inline(always)]
    pub fn escape_short(&self, text: &[u16], dst: &mut [u8; SCALAR_CAPACITY]) -> Option<usize> {
        if text.len() > MAX_SCALAR_LEN {
            return None;
        }
        // An index of one byte needs no bounds check.
        let (mut units, mut written) = (text.iter().copied(), 0u8);
        while let Some(unit) = units.next() {
            let dst: &mut [u8; 12] = dst[written.into()..].first_chunk_mut()?;
            written += if unit < 0x80 {
                self.write_byte(unit as u8, dst)
            } else if let Some(character) = char::from_u32(unit.into()) {
                self.write_non_ascii(character, dst)
            } else {
                std::hint::cold_path();
                self.write_non_ascii(first_char(&[unit, units.next()?])?, dst)
            } as u8;
        }
        Some(written.into())
    }
}
