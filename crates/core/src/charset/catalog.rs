//! The list of charsets, and their numbers.

use super::generated::ebcdic::EBCDIC;
use super::generated::iconv07::LEGACY_CHARSETS;
use super::generated::single_byte::SINGLE_BYTE;
use super::iconv07::{self, UnicodeForm};
use super::multi_byte::{self, MultiByte};
use super::single_byte::SingleByte;
use crate::utf::utf7;

/// A charset's algorithm and tables.
#[derive(Clone, Copy)]
// Exactly two words. A byte-sized tag is copied with overlapping moves, which stalls a short call.
#[repr(usize)]
pub enum Charset {
    Utf8,
    Cesu8,
    Utf16 {
        big_endian: bool,
    },
    Utf32 {
        big_endian: bool,
    },
    /// `utf-16` or `utf-32`. The byte order is detected from the input, or else is that of `default`.
    AutoEndian {
        is_utf32: bool,
        /// Whether it resolves to iconv-lite 0.7's forms, and uses 0.7's detection for UTF-16.
        is_iconv07: bool,
        default: CharsetId,
    },
    /// A Unicode form of iconv-lite 0.7.
    Iconv07(UnicodeForm),
    Utf7(&'static utf7::Variant),
    Iso2022Jp,
    /// The Encoding Standard's substitute for charsets that are unsafe to decode: any input is one
    /// error.
    Replacement,
    SingleByte(&'static SingleByte),
    MultiByte(&'static MultiByte),
}

const fn auto_endian(is_utf32: bool, is_iconv07: bool) -> Charset {
    let little = if is_utf32 { CharsetId::UTF32LE } else { CharsetId::UTF16LE };
    let default = if is_iconv07 { little.to_iconv07() } else { little };
    Charset::AutoEndian { is_utf32, is_iconv07, default }
}

/// By iconv-lite's names, starting with those that [`CharsetId`] has constants for.
static NAMED: &[(&str, Charset)] = &[
    ("utf8", Charset::Utf8),
    ("utf16le", Charset::Utf16 { big_endian: false }),
    ("utf16be", Charset::Utf16 { big_endian: true }),
    ("utf32le", Charset::Utf32 { big_endian: false }),
    ("utf32be", Charset::Utf32 { big_endian: true }),
    ("replacement", Charset::Replacement),
    ("cesu8", Charset::Cesu8),
    ("utf7", Charset::Utf7(&utf7::STANDARD)),
    ("utf7imap", Charset::Utf7(&utf7::IMAP)),
    ("iso2022jp", Charset::Iso2022Jp),
    ("gbk", Charset::MultiByte(&multi_byte::GBK)),
    ("gb18030", Charset::MultiByte(&multi_byte::GB18030)),
    ("cp936", Charset::MultiByte(&multi_byte::CP936)),
    ("big5hkscs", Charset::MultiByte(&multi_byte::BIG5)),
    ("cp950", Charset::MultiByte(&multi_byte::CP950)),
    ("shiftjis", Charset::MultiByte(&multi_byte::SHIFT_JIS)),
    ("eucjp", Charset::MultiByte(&multi_byte::EUC_JP)),
    ("cp949", Charset::MultiByte(&multi_byte::EUC_KR)),
    ("utf16", auto_endian(false, false)),
    ("utf32", auto_endian(true, false)),
];

/// The first four are in the order of their counterparts in [`NAMED`].
static ICONV07_UNICODE: &[(&str, Charset)] = &[
    ("utf16le@0.7", Charset::Iconv07(UnicodeForm::Utf16 { big_endian: false })),
    ("utf16be@0.7", Charset::Iconv07(UnicodeForm::Utf16 { big_endian: true })),
    ("utf32le@0.7", Charset::Iconv07(UnicodeForm::Utf32 { big_endian: false })),
    ("utf32be@0.7", Charset::Iconv07(UnicodeForm::Utf32 { big_endian: true })),
    ("cesu8@0.7", Charset::Iconv07(UnicodeForm::Cesu8)),
    ("utf7@0.7", Charset::Utf7(&iconv07::UTF7)),
    ("utf7imap@0.7", Charset::Utf7(&iconv07::UTF7_IMAP)),
    ("utf16@0.7", auto_endian(false, true)),
    ("utf32@0.7", auto_endian(true, true)),
];

/// A charset's number, which identifies it in JavaScript and in saved state. The order is: `NAMED`,
/// the single-byte charsets, EBCDIC, then iconv-lite 0.7's Unicode forms and legacy charsets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CharsetId(u8);

impl CharsetId {
    pub const UTF8: Self = Self(0);
    pub const UTF16LE: Self = Self(1);
    pub const UTF16BE: Self = Self(2);
    pub const UTF32LE: Self = Self(3);
    pub const UTF32BE: Self = Self(4);
    pub const REPLACEMENT: Self = Self(5);
    const FIRST_ICONV07: usize = NAMED.len() + SINGLE_BYTE.len() + EBCDIC.len();
    const COUNT: usize = Self::FIRST_ICONV07 + ICONV07_UNICODE.len() + LEGACY_CHARSETS.len();

    /// iconv-lite 0.7's counterpart of one byte order of UTF-16 or UTF-32.
    pub(super) const fn to_iconv07(self) -> Self {
        Self(Self::FIRST_ICONV07 as u8 + self.0 - Self::UTF16LE.0)
    }

    /// Every charset, in the order of its number.
    pub fn all() -> impl Iterator<Item = Self> {
        const { assert!(Self::COUNT <= u8::MAX as usize) };
        (0..Self::COUNT as u8).map(Self)
    }

    /// The charset with exactly this [`Self::name`]. [`super::labels`] resolves other labels.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|id| id.name() == name)
    }

    /// The inverse of [`Self::number`].
    #[inline]
    pub fn from_number(number: u8) -> Option<Self> {
        (usize::from(number) < Self::COUNT).then_some(Self(number))
    }

    /// The index in [`Self::all`].
    pub fn number(self) -> u8 {
        self.0
    }

    /// iconv-lite's name, followed by `@0.7` for a charset of that version.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// The charset's algorithm and tables.
    #[inline]
    pub fn charset(self) -> Charset {
        self.entry().1
    }

    #[inline(always)]
    fn entry(self) -> (&'static str, Charset) {
        let number = usize::from(self.0);
        NAMED.get(number).copied().unwrap_or_else(|| {
            let index = number - NAMED.len();
            if let Some(table) =
                SINGLE_BYTE.get(index).or_else(|| EBCDIC.get(index - SINGLE_BYTE.len()))
            {
                return (table.name, Charset::SingleByte(table));
            }
            let index = number - Self::FIRST_ICONV07;
            *ICONV07_UNICODE
                .get(index)
                .unwrap_or_else(|| &LEGACY_CHARSETS[index - ICONV07_UNICODE.len()])
        })
    }
}
