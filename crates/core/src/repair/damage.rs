//! What happens to mojibake after the wrong decoder, and how likely each kind of damage is.

use crate::detect::{Cost, NAT};
use crate::utf::REPLACEMENT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    /// A byte became U+FFFD.
    Replaced,
    /// A byte became `?`.
    QuestionMark,
    /// Byte A0 became a space.
    Space,
    /// The text ends inside a UTF-8 sequence.
    TruncatedText,
    /// Elsewhere, the last bytes of a sequence are missing, with no marker.
    TruncatedCharacter,
}

impl Damage {
    pub fn get_cost(self) -> Cost {
        match self {
            Self::Replaced => NAT,
            Self::QuestionMark => 4 * NAT,
            Self::Space => NAT,
            Self::TruncatedText => 2 * NAT,
            Self::TruncatedCharacter => 6 * NAT,
        }
    }
}

/// Why the bytes at a cursor are not a character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DecodeError {
    /// They are the start of one, followed by ASCII or the end of the text.
    Truncated,
    Malformed,
}

/// The cost of the damage that a decoded character had. Zero if it was intact.
pub type DecodeResult = Result<Cost, DecodeError>;

/// Returns the only character in `fits`, or U+FFFD if it has none or several.
pub fn restore_character(mut fits: impl Iterator<Item = [u16; 2]>) -> [u16; 2] {
    match (fits.next(), fits.next()) {
        (Some(units), None) => units,
        _ => [REPLACEMENT, 0],
    }
}

/// Appends one code unit, or two if the second is not zero.
#[inline(always)]
pub fn push_units([first, second]: [u16; 2], out: &mut Vec<u16>) {
    out.push(first);
    if second != 0 {
        out.push(second);
    }
}
