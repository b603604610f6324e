use super::long_codes::{GB18030_ASTRAL_START, LongCode, LongCodes};
use super::{EncodeTables, MultiByte};
use crate::charset::tables::{boxed_table, table_step, whatwg_bytes};
use crate::convert::{Step, convert};
use crate::simd::table::{self, CodeTable};
use crate::utf::{first_char, is_high_surrogate};
use crate::{Buf, Result};

/// Characters that some WHATWG encoder accepts though its decoder never produces them: the yen sign,
/// the overline, the minus sign, and the private-use characters that GB18030-2022 reassigned.
const ENCODE_ONLY: [std::ops::RangeInclusive<u16>; 5] =
    [0xA5..=0xA5, 0x203E..=0x203E, 0x2212..=0x2212, 0xE78D..=0xE796, 0xE81E..=0xE864];

/// Big5's codes for a letter and an accent: `(letter, accent, code)`.
const ACCENTED: [(u16, u16, u16); 4] =
    [(0xCA, 0x304, 0x8862), (0xCA, 0x30C, 0x8864), (0xEA, 0x304, 0x88A3), (0xEA, 0x30C, 0x88A5)];

/// Big5's codes for those letters alone.
const UNACCENTED: [(u16, u16); 2] = [(0xCA, 0x8866), (0xEA, 0x88A7)];

impl MultiByte {
    /// `legacy` adds the characters that the Encoding Standard decodes but does not encode.
    pub(in crate::charset) fn encode(
        &self,
        src: &[u16],
        legacy: bool,
        substitute: Option<u8>,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let EncodeTables { short, long } = self.encode_tables(legacy);
        let kernel = |src: &[u16], dst: &mut [u8]| table::encode(short, substitute, src, dst);
        let encode_long = |rest: &[u16], dst: &mut [u8]| {
            let (codes, numbers) = long.as_ref()?;
            let character = first_char(rest)?;
            let number = match (codes, u32::from(character)) {
                (LongCodes::Gb18030, astral @ 0x10000..) => astral - 0x10000 + GB18030_ASTRAL_START,
                (LongCodes::Hkscs, ..0x10000) => return encode_letter(rest, dst),
                (LongCodes::Hkscs, point @ 0x20000..0x30000) | (_, point @ ..0x10000) => {
                    numbers[point as usize & 0xFFFF].checked_sub(1)?.into()
                }
                _ => return None,
            };
            Some(Step::Done(character.len_utf16(), codes.write(number, dst)))
        };
        convert(src, out, 4, kernel, |rest, dst| {
            table_step(short, substitute, rest, dst, encode_long)
        })
    }

    /// Whether the code of `unit` depends on the unit after it.
    pub(in crate::charset) fn looks_ahead_from(&self, unit: u16, legacy: bool) -> bool {
        self.is_legacy(legacy)
            && self.long_codes == Some(LongCodes::Hkscs)
            && UNACCENTED.iter().any(|&(letter, _)| letter == unit)
    }

    fn is_legacy(&self, is_requested: bool) -> bool {
        self.overrides.map_or(is_requested, |overrides| overrides.legacy)
    }

    pub(in crate::charset) fn short_codes(&self) -> &CodeTable {
        &self.encode_tables(false).short
    }

    fn encode_tables(&self, legacy: bool) -> &EncodeTables {
        self.encode_tables[usize::from(legacy)].get_or_init(|| {
            let legacy = self.is_legacy(legacy);
            let mut codes = self.build_short_codes(legacy);
            let long = self.long_codes.filter(|&codes| {
                legacy
                    || matches!(codes, LongCodes::Hkscs | LongCodes::Single)
                    || self.whatwg == encoding_rs::GB18030
            });
            let long = long.map(|kind| (kind, self.build_long_numbers(kind, legacy, &mut codes)));
            let mut tables = EncodeTables { short: CodeTable::new(codes, true), long };
            for &(unit, code) in self.overrides.map_or(&[][..], |overrides| overrides.recoded) {
                tables.recode(unit, code);
            }
            tables
        })
    }

    /// Big5's rows before A1 are Hong Kong's extension, and Shift_JIS's F0 to F9 are user-defined.
    fn only_decodes(&self, lead: u8) -> bool {
        match lead {
            0x81..0xA1 => self.whatwg == encoding_rs::BIG5,
            0xF0..=0xF9 => self.whatwg == encoding_rs::SHIFT_JIS,
            _ => false,
        }
    }

    fn build_short_codes(&self, legacy: bool) -> Box<[u16; 0x10000]> {
        let mut codes = boxed_table(CodeTable::UNMAPPED);
        for ascii in 0..0x80 {
            codes[usize::from(ascii)] = ascii;
        }
        let whatwg_code = |unit| match *whatwg_bytes(self.whatwg, unit, &mut [0; _]) {
            [byte] => Some(byte.into()),
            [lead, trail] => Some(u16::from_le_bytes([lead, trail])),
            _ => None,
        };
        for (code, unit) in self.non_ascii_codes() {
            let [first, _] = code.to_be_bytes();
            let encoded = if code > 0xFF { code.swap_bytes() } else { code };
            let slot = &mut codes[usize::from(unit)];
            match (*slot, self.code_page) {
                (CodeTable::UNMAPPED, Some(page)) if !page.decode_only.contains(&code) => {
                    *slot = encoded
                }
                (CodeTable::UNMAPPED, None) if legacy || !self.only_decodes(first) => {
                    *slot = encoded
                }
                (CodeTable::UNMAPPED, _) | (_, Some(_)) => {}
                // encoding_rs searches its tables, so it is called only to choose between two codes.
                (earlier, None) => *slot = whatwg_code(unit).unwrap_or(earlier),
            }
        }
        for unit in ENCODE_ONLY.into_iter().flatten().filter(|_| self.code_page.is_none()) {
            if let Some(code) = whatwg_code(unit) {
                codes[usize::from(unit)] = code;
            }
        }
        codes
    }

    /// Also marks in `short` the units that need a long code.
    fn build_long_numbers(
        &self,
        kind: LongCodes,
        legacy: bool,
        short: &mut [u16; 0x10000],
    ) -> Box<[u16; 0x10000]> {
        // Big5's rows before A1 are Hong Kong's extension, which the standard only decodes.
        let first = if kind == LongCodes::Hkscs && !legacy { (0xA1 - 0x81) << 8 } else { 0 };
        let mut numbers = boxed_table(0);
        for (number, units) in (0..).zip(self.long_units()).skip(first) {
            let index = match *units {
                [high, _] if is_high_surrogate(high) => first_char(units).map_or(0, |c| c as u16),
                [unit, 0] if kind != LongCodes::Hkscs => {
                    if short[usize::from(unit)] == CodeTable::UNMAPPED {
                        short[usize::from(unit)] = CodeTable::SPECIAL;
                    }
                    unit
                }
                _ => continue,
            };
            if numbers[usize::from(index)] == 0 {
                numbers[usize::from(index)] = number + 1;
            }
        }
        for (letter, _) in UNACCENTED {
            if self.looks_ahead_from(letter, legacy) {
                short[usize::from(letter)] = CodeTable::SPECIAL;
            }
        }
        numbers
    }
}

impl EncodeTables {
    /// Applies an entry of [`Overrides::recoded`](crate::charset::tables::Overrides::recoded).
    fn recode(&mut self, unit: u16, code: u32) {
        let bytes = &code.to_be_bytes()[code.leading_zeros() as usize / 8..];
        self.short.codes[usize::from(unit)] = match *bytes {
            [] => CodeTable::UNMAPPED,
            [byte] => byte.into(),
            [lead, trail] => u16::from_le_bytes([lead, trail]),
            _ => {
                if let Some((codes, numbers)) = &mut self.long
                    && let Some(LongCode::Complete { number, .. }) = codes.read(bytes)
                {
                    numbers[usize::from(unit)] = number as u16 + 1;
                }
                CodeTable::SPECIAL
            }
        };
    }
}

fn encode_letter(src: &[u16], dst: &mut [u8]) -> Option<Step> {
    let (code, read) =
        match ACCENTED.iter().find(|(letter, accent, _)| src.starts_with(&[*letter, *accent])) {
            Some(&(.., code)) => (code, 2),
            None => (UNACCENTED.iter().find(|(letter, _)| *letter == src[0])?.1, 1),
        };
    dst[..2].copy_from_slice(&code.to_be_bytes());
    Some(Step::Done(read, 2))
}
