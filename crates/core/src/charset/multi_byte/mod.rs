//! The Chinese, Japanese and Korean charsets. Their tables are derived from encoding_rs when
//! first used.

mod decode;
mod encode;
mod long_codes;

use super::Family;
use super::generated::code_pages;
use super::tables::{CodePage, Overrides};
use crate::simd::double_byte::{LeadBytes, UnitTable, Utf8Table};
use crate::simd::table::CodeTable;
use encoding_rs::Encoding;
use long_codes::LongCodes;
use std::sync::OnceLock;

struct EncodeTables {
    short: CodeTable,
    /// The long codes that this encoder writes, and one more than the number of each character's
    /// code, by the character's low 16 bits.
    long: Option<(LongCodes, Box<[u16; 0x10000]>)>,
}

/// A charset whose characters are ASCII, or start with a byte above it.
pub struct MultiByte {
    pub(super) family: Family,
    whatwg: &'static Encoding,
    code_page: Option<&'static CodePage>,
    overrides: Option<&'static Overrides>,
    leads: LeadBytes,
    long_codes: Option<LongCodes>,
    unit_table: OnceLock<Box<UnitTable>>,
    utf8_table: OnceLock<Box<Utf8Table>>,
    long_units: OnceLock<Vec<[u16; 2]>>,
    /// Without and with the characters that the Encoding Standard only decodes.
    encode_tables: [OnceLock<EncodeTables>; 2],
}

const DEFAULT_LEADS: LeadBytes = [(0x81, 0xFE); 2];

pub static GBK: MultiByte =
    MultiByte::new(Family::Gb, &encoding_rs::GBK_INIT, DEFAULT_LEADS, Some(LongCodes::Gb18030));
pub static GB18030: MultiByte =
    MultiByte::new(Family::Gb, &encoding_rs::GB18030_INIT, DEFAULT_LEADS, Some(LongCodes::Gb18030));
pub static BIG5: MultiByte =
    MultiByte::new(Family::Big5, &encoding_rs::BIG5_INIT, DEFAULT_LEADS, Some(LongCodes::Hkscs));
pub static EUC_KR: MultiByte =
    MultiByte::new(Family::EucKr, &encoding_rs::EUC_KR_INIT, DEFAULT_LEADS, None);
pub static EUC_JP: MultiByte = MultiByte::new(
    Family::EucJp,
    &encoding_rs::EUC_JP_INIT,
    [(0xA1, 0xFE), (0x8E, 0x8F)],
    Some(LongCodes::Jis0212),
);
pub static SHIFT_JIS: MultiByte = MultiByte::new(
    Family::ShiftJis,
    &encoding_rs::SHIFT_JIS_INIT,
    [(0x81, 0x9F), (0xE0, 0xFC)],
    None,
);
pub static CP936: MultiByte =
    MultiByte::new(Family::Gb, &encoding_rs::GBK_INIT, DEFAULT_LEADS, None)
        .with_code_page(&code_pages::CP936);
pub static CP950: MultiByte =
    MultiByte::new(Family::Big5, &encoding_rs::BIG5_INIT, [(0xA1, 0xC6), (0xC9, 0xF9)], None)
        .with_code_page(&code_pages::CP950);

impl MultiByte {
    const fn new(
        family: Family,
        whatwg: &'static Encoding,
        leads: LeadBytes,
        long_codes: Option<LongCodes>,
    ) -> Self {
        Self {
            family,
            whatwg,
            code_page: None,
            overrides: None,
            leads,
            long_codes,
            unit_table: OnceLock::new(),
            utf8_table: OnceLock::new(),
            long_units: OnceLock::new(),
            encode_tables: [OnceLock::new(), OnceLock::new()],
        }
    }

    const fn with_code_page(mut self, code_page: &'static CodePage) -> Self {
        self.code_page = Some(code_page);
        self
    }

    /// Returns iconv-lite 0.7's version of this charset.
    pub(super) const fn with_overrides(&self, overrides: &'static Overrides) -> Self {
        let long_codes =
            if overrides.has_one_long_code { Some(LongCodes::Single) } else { self.long_codes };
        let mut derived = Self::new(self.family, self.whatwg, self.leads, long_codes);
        (derived.code_page, derived.overrides) = (self.code_page, Some(overrides));
        derived
    }

    #[inline(always)]
    fn is_lead(&self, byte: u8) -> bool {
        self.leads.iter().any(|&(first, last)| byte.wrapping_sub(first) <= last - first)
    }
}
