//! The names under which detection reports charsets.

use crate::charset::{ByteOrder, CharsetId, Family, labels};
use encoding_rs::Encoding as Whatwg;
use std::sync::OnceLock;

/// A charset, under the name that detection reports for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding {
    pub charset: CharsetId,
    /// Its index in [`NAMES`], or after them its charset's number.
    number: u8,
}

/// WHATWG's names, and their charsets. Those after the first are its subsets, which have no name
/// there.
const NAMES: [(&str, &[&str]); 42] = [
    ("utf-8", &["utf8"]),
    ("gbk", &["gbk", "cp936"]),
    ("gb18030", &["gb18030"]),
    ("windows-1252", &["windows1252", "cp28591", "cp20127"]),
    ("shift_jis", &["shiftjis"]),
    ("windows-1251", &["windows1251"]),
    ("big5", &["big5hkscs", "cp950"]),
    ("euc-kr", &["cp949"]),
    ("euc-jp", &["eucjp"]),
    ("utf-16le", &["utf16le", "utf16"]),
    ("utf-16be", &["utf16be"]),
    ("utf-32le", &["utf32le", "utf32"]),
    ("utf-32be", &["utf32be"]),
    ("iso-2022-jp", &["iso2022jp"]),
    ("windows-1250", &["windows1250"]),
    ("windows-1253", &["windows1253"]),
    ("windows-1254", &["windows1254", "cp28599"]),
    ("windows-1255", &["windows1255"]),
    ("windows-1256", &["windows1256"]),
    ("windows-1257", &["windows1257"]),
    ("windows-1258", &["windows1258"]),
    ("windows-874", &["windows874", "cp28601"]),
    ("iso-8859-2", &["iso88592"]),
    ("iso-8859-3", &["iso88593"]),
    ("iso-8859-4", &["iso88594"]),
    ("iso-8859-5", &["iso88595"]),
    ("iso-8859-6", &["iso88596"]),
    ("iso-8859-7", &["iso88597"]),
    ("iso-8859-8", &["iso88598"]),
    ("iso-8859-8-i", &["iso88598"]),
    ("iso-8859-10", &["iso885910"]),
    ("iso-8859-13", &["iso885913"]),
    ("iso-8859-14", &["iso885914"]),
    ("iso-8859-15", &["iso885915"]),
    ("iso-8859-16", &["iso885916"]),
    ("koi8-r", &["koi8r"]),
    ("koi8-u", &["koi8ru"]),
    ("ibm866", &["cp866"]),
    ("macintosh", &["macintosh"]),
    ("x-mac-cyrillic", &["xmaccyrillic"]),
    ("x-user-defined", &["xuserdefined"]),
    ("replacement", &["replacement"]),
];

impl Encoding {
    pub const UTF_8: Self = Self { charset: CharsetId::UTF8, number: 0 };

    /// The encoding that `charset` is reported as.
    pub fn of(charset: CharsetId) -> Self {
        let own = charset.name();
        match NAMES.iter().position(|(_, charsets)| charsets.contains(&own)) {
            Some(index) => Self::from_index(index),
            None => Self { charset, number: NAMES.len() as u8 + charset.number() },
        }
    }

    /// Each of `charsets` once. One that leaves the byte order open stands for both.
    pub fn all_of(charsets: &[CharsetId]) -> Vec<Self> {
        let mut encodings: Vec<Self> = Vec::new();
        for &charset in charsets {
            let big_endian = match (charset.charset().byte_order(), charset.charset().family()) {
                (Some(ByteOrder::Auto), Family::Utf32) => Some(CharsetId::UTF32BE),
                (Some(ByteOrder::Auto), _) => Some(CharsetId::UTF16BE),
                _ => None,
            };
            for encoding in [charset].into_iter().chain(big_endian).map(Self::of) {
                if !encodings.iter().any(|known| known.reads_like(encoding)) {
                    encodings.push(encoding);
                }
            }
        }
        encodings
    }

    /// The inverse of [`Self::number`].
    pub fn from_number(number: u8) -> Option<Self> {
        match number.checked_sub(NAMES.len() as u8) {
            None => Some(Self::from_index(number.into())),
            Some(charset) => CharsetId::from_number(charset).map(Self::of),
        }
    }

    /// Identifies the encoding across the engine's boundary.
    pub fn number(self) -> u8 {
        self.number
    }

    /// WHATWG's, in lower case, where there is one.
    pub fn name(self) -> &'static str {
        NAMES.get(usize::from(self.number)).map_or(self.charset.name(), |(name, _)| name)
    }

    /// By the name that detection reports.
    pub fn named(name: &str) -> Option<Self> {
        let listed = NAMES.iter().position(|(listed, _)| listed.eq_ignore_ascii_case(name));
        listed.map(Self::from_index).or_else(|| CharsetId::named(name).map(Self::of))
    }

    /// By a label of the Encoding Standard.
    pub fn for_standard_label(label: &[u8]) -> Option<Self> {
        Self::named(Whatwg::for_label(label)?.name())
    }

    /// By any label that a page or a server may give.
    pub fn for_label(label: &[u8]) -> Option<Self> {
        Self::for_standard_label(label).or_else(|| labels::find_declared(label).map(Self::of))
    }

    /// Whether the two decode alike. GBK and GB18030 differ only in what they encode.
    pub fn reads_like(self, other: Self) -> bool {
        let is_gb = |encoding: Self| matches!(encoding.number, 1 | 2);
        self.charset == other.charset || is_gb(self) && is_gb(other)
    }

    fn from_index(index: usize) -> Self {
        static CHARSETS: OnceLock<[CharsetId; NAMES.len()]> = OnceLock::new();
        let find = |(_, names): (_, &[&str])| {
            CharsetId::named(names[0]).expect("NAMES lists only known charsets")
        };
        Self { charset: CHARSETS.get_or_init(|| NAMES.map(find))[index], number: index as u8 }
    }
}

/// A set of encodings that needs no allocation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct EncodingSet([u64; 4]);

impl EncodingSet {
    /// The members, in order of [`Encoding::number`].
    pub fn iter(self) -> impl Iterator<Item = Encoding> {
        let contains =
            move |&number: &u8| self.0[usize::from(number / 64)] >> (number % 64) & 1 != 0;
        (0..=u8::MAX).filter(contains).filter_map(Encoding::from_number)
    }
}

impl FromIterator<Encoding> for EncodingSet {
    fn from_iter<I: IntoIterator<Item = Encoding>>(encodings: I) -> Self {
        let mut set = Self::default();
        for Encoding { number, .. } in encodings {
            set.0[usize::from(number / 64)] |= 1 << (number % 64);
        }
        set
    }
}
