//! The properties of each charset. JavaScript's copy, lib/generated/charsets.ts, is generated from
//! these.

use super::catalog::Charset;
use super::iconv07::UnicodeForm;
use super::iso_2022_jp;
use crate::simd::scan::ascii_len;

/// A group of charsets with the same byte structure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Utf8,
    Cesu8,
    Utf16,
    Utf32,
    Utf7,
    Utf7Imap,
    Iso2022Jp,
    Replacement,
    /// Every single-byte charset other than EBCDIC.
    SingleByte,
    Ebcdic,
    /// GBK, GB18030 and code page 936.
    Gb,
    Big5,
    ShiftJis,
    EucJp,
    EucKr,
}

impl Family {
    /// The name that JavaScript uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf8",
            Self::Cesu8 => "cesu8",
            Self::Utf16 => "utf16",
            Self::Utf32 => "utf32",
            Self::Utf7 => "utf7",
            Self::Utf7Imap => "utf7-imap",
            Self::Iso2022Jp => "iso-2022-jp",
            Self::Replacement => "replacement",
            Self::SingleByte => "single-byte",
            Self::Ebcdic => "ebcdic",
            Self::Gb => "gb",
            Self::Big5 => "big5",
            Self::ShiftJis => "shift-jis",
            Self::EucJp => "euc-jp",
            Self::EucKr => "euc-kr",
        }
    }

    /// Whether it is a Unicode encoding form, which has a BOM.
    pub fn is_unicode(self) -> bool {
        self.encodes_lone_surrogates() || matches!(self, Self::Utf8 | Self::Utf16 | Self::Utf32)
    }

    /// Whether it is a legacy charset, whose mappings are a table.
    pub fn is_legacy(self) -> bool {
        !self.is_unicode() && self != Self::Replacement
    }

    /// Whether it encodes each code unit by itself, so that no text is unmappable.
    pub fn encodes_lone_surrogates(self) -> bool {
        matches!(self, Self::Cesu8 | Self::Utf7 | Self::Utf7Imap)
    }
}

/// The byte order of UTF-16 or UTF-32.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
    /// Detected from the start of the input.
    Auto,
}

impl Charset {
    /// The family that this charset belongs to.
    #[inline]
    pub fn family(self) -> Family {
        match self {
            Self::Utf8 => Family::Utf8,
            Self::Cesu8 | Self::Iconv07(UnicodeForm::Cesu8) => Family::Cesu8,
            Self::Utf16 { .. }
            | Self::Iconv07(UnicodeForm::Utf16 { .. })
            | Self::AutoEndian { is_utf32: false, .. } => Family::Utf16,
            Self::Utf32 { .. }
            | Self::Iconv07(UnicodeForm::Utf32 { .. })
            | Self::AutoEndian { is_utf32: true, .. } => Family::Utf32,
            Self::Utf7(variant) if variant.is_imap() => Family::Utf7Imap,
            Self::Utf7(_) => Family::Utf7,
            Self::Iso2022Jp => Family::Iso2022Jp,
            Self::Replacement => Family::Replacement,
            Self::SingleByte(table) => table.family(),
            Self::MultiByte(table) => table.family,
        }
    }

    /// The byte order, or `None` if the charset is not UTF-16 or UTF-32.
    #[inline]
    pub fn byte_order(self) -> Option<ByteOrder> {
        match self {
            Self::Utf16 { big_endian }
            | Self::Utf32 { big_endian }
            | Self::Iconv07(
                UnicodeForm::Utf16 { big_endian } | UnicodeForm::Utf32 { big_endian },
            ) => Some(if big_endian { ByteOrder::Big } else { ByteOrder::Little }),
            Self::AutoEndian { .. } => Some(ByteOrder::Auto),
            _ => None,
        }
    }

    /// Whether each ASCII byte at a character boundary decodes to that ASCII character.
    #[inline]
    pub fn is_ascii_compatible(self) -> bool {
        match self {
            Self::Utf8 | Self::Cesu8 | Self::Iconv07(UnicodeForm::Cesu8) | Self::MultiByte(_) => {
                true
            }
            Self::SingleByte(table) => table.is_ascii_compatible(),
            _ => false,
        }
    }

    /// Whether `bytes` are ASCII and decode to the same code points.
    #[inline(always)]
    pub fn reads_as_ascii(self, bytes: &[u8]) -> bool {
        match self {
            _ if !bytes.first().is_none_or(u8::is_ascii) => false,
            Self::Iso2022Jp => ascii_len(bytes) == bytes.len() && !iso_2022_jp::has_shifts(bytes),
            Self::Utf7(variant) => ascii_len(bytes) == bytes.len() && !variant.has_shifts(bytes),
            _ => self.is_ascii_compatible() && ascii_len(bytes) == bytes.len(),
        }
    }

    /// Whether each ASCII character encodes to that ASCII byte.
    pub fn encodes_ascii_unchanged(self) -> bool {
        match self {
            Self::SingleByte(table) => table.encodes_ascii_unchanged(),
            _ => self.is_ascii_compatible(),
        }
    }

    /// The byte that an encoder writes by default for an unmappable character: the question mark.
    pub fn default_substitute(self) -> u8 {
        if self.family() == Family::Ebcdic { 0x6F } else { b'?' }
    }
}
