//! The modes of the stateful charsets, and their packed form in saved state.

use super::iso_2022_jp::{self, CharacterSet};
use crate::utf::utf7::{self, OpenRun, RunState};

/// Whether the `replacement` decoder has reported its one error.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ReplacementMode {
    #[default]
    Initial,
    Reported,
}

/// A decoder's mode between characters. The default is the initial mode, and each charset changes
/// only its own field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecoderMode {
    pub(super) iso_2022_jp: iso_2022_jp::DecoderMode,
    pub(super) utf7: utf7::DecoderMode,
    pub(super) replacement: ReplacementMode,
}

/// An encoder's mode between characters. The default is the initial mode, and each charset changes
/// only its own field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct EncoderMode {
    pub(super) iso_2022_jp: CharacterSet,
    pub(super) utf7: Option<OpenRun>,
}

#[inline(always)]
fn unpack_character_set(bits: u8) -> CharacterSet {
    match bits & 3 {
        0 => CharacterSet::Ascii,
        1 => CharacterSet::Roman,
        2 => CharacterSet::Katakana,
        _ => CharacterSet::Jis0208,
    }
}

impl DecoderMode {
    /// The packed form, which is zero for the initial mode.
    #[inline(always)]
    pub(super) fn pack(self) -> u8 {
        self.iso_2022_jp.set as u8
            | u8::from(self.iso_2022_jp.follows_escape) << 2
            | (self.utf7.run as u8) << 3
            | u8::from(self.utf7.follows_high_surrogate) << 5
            | (self.replacement as u8) << 6
    }

    /// The inverse of [`Self::pack`]. Any `bits` are valid.
    #[inline(always)]
    pub(super) fn unpack(bits: u8) -> Self {
        let is_set = |index: u8| bits >> index & 1 != 0;
        let run = match bits >> 3 & 3 {
            0 => RunState::Closed,
            1 => RunState::Empty,
            _ => RunState::HasDigits,
        };
        let set = unpack_character_set(bits);
        Self {
            iso_2022_jp: iso_2022_jp::DecoderMode { set, follows_escape: is_set(2) },
            utf7: utf7::DecoderMode { run, follows_high_surrogate: is_set(5) },
            replacement: if is_set(6) {
                ReplacementMode::Reported
            } else {
                ReplacementMode::Initial
            },
        }
    }
}

impl EncoderMode {
    /// The packed form, which is zero for the initial mode.
    #[inline(always)]
    pub fn pack(self) -> u32 {
        let OpenRun { bits, count } = self.utf7.unwrap_or_default();
        u32::from_le_bytes([self.iso_2022_jp as u8, self.utf7.is_some().into(), bits, count])
    }

    /// The inverse of [`Self::pack`]. Any `word` is valid.
    #[inline(always)]
    pub fn unpack(word: u32) -> Self {
        let [set, is_open, bits, count] = word.to_le_bytes();
        let utf7 = (is_open != 0).then_some(OpenRun { bits, count: count.min(4) });
        Self { iso_2022_jp: unpack_character_set(set), utf7 }
    }
}
