use super::MultiByte;
use super::long_codes::{GB18030_ASTRAL_START, LongCode};
use crate::charset::tables::{boxed_table, whatwg_units};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::simd::double_byte::{
    self, UnitTable, Utf8Mapping, Utf8Table, pair_index, to_utf8_entry,
};
use crate::utf::{REPLACEMENT, decoded};
use crate::{Buf, Result};

const FIRST_TRAIL: usize = 0x40;

impl MultiByte {
    /// Decodes the complete characters of `src`, and returns their length in bytes.
    pub(in crate::charset) fn decode(&self, src: &[u8], sink: &mut TextSink) -> Result<usize> {
        let units = self.unit_table();
        let kernel =
            |src: &[u8], dst: &mut [u16]| double_byte::decode(&self.leads, units, src, dst);
        sink.decode(
            src,
            kernel,
            #[inline(always)]
            |rest| self.next(units, rest),
        )
    }

    /// As [`Self::decode`], to UTF-8. Malformed input becomes U+FFFD if `replace` is set, and
    /// otherwise stops the conversion.
    pub(in crate::charset) fn decode_to_utf8(
        &self,
        src: &[u8],
        replace: bool,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let units = self.unit_table();
        let mapping = Utf8Mapping { units, entries: self.utf8_table() };
        let kernel =
            |src: &[u8], dst: &mut [u8]| double_byte::decode(&self.leads, &mapping, src, dst);
        convert(src, out, 3, kernel, |rest, dst| {
            let (text, read): (&[u16], _) = match self.next(units, rest) {
                Decoded::Unit(unit, len) => (&[unit], len),
                Decoded::Pair([first, second], len) => (&[first, second], len),
                Decoded::Malformed(len) if replace => (&[REPLACEMENT], len),
                _ => return Step::Stop,
            };
            let mut written = 0;
            for character in char::decode_utf16(text.iter().copied()).flatten() {
                written += character.encode_utf8(&mut dst[written..]).len();
            }
            Step::Done(read, written)
        })
    }

    #[inline(always)]
    fn next(&self, units: &UnitTable, src: &[u8]) -> Decoded {
        match *src {
            [ascii @ ..0x80, ..] => Decoded::Unit(ascii.into(), 1),
            [lead, trail, ..] if let unit @ 1.. = units[pair_index([lead, trail])] => {
                Decoded::Unit(unit, 2)
            }
            [byte, ..] if !self.is_lead(byte) => match units[usize::from(byte)] {
                0 => Decoded::Malformed(1),
                unit => Decoded::Unit(unit, 1),
            },
            [_, _, ..] => match self.decode_long_code(src) {
                Decoded::Malformed(2 | 3) if self.skips_one_byte_per_error() => {
                    Decoded::Malformed(1)
                }
                decoded => decoded,
            },
            _ => Decoded::Incomplete,
        }
    }

    /// Ends the input inside a character, which starts with `unread`.
    pub(in crate::charset) fn finish(&self, mut unread: &[u8], sink: &mut TextSink) -> Result<()> {
        sink.replace(0)?;
        while self.skips_one_byte_per_error() && unread.len() > 1 {
            unread = &unread[1 + self.decode(&unread[1..], sink)?..];
            if !unread.is_empty() {
                sink.replace(0)?;
            }
        }
        Ok(())
    }

    /// iconv-lite 0.7 resumes at the second byte of a malformed sequence.
    #[inline(always)]
    fn skips_one_byte_per_error(&self) -> bool {
        self.overrides.is_some()
    }

    #[inline(always)]
    fn decode_long_code(&self, src: &[u8]) -> Decoded {
        // An ASCII trail is decoded again, so that an error cannot consume markup.
        let malformed_pair = Decoded::Malformed(if src[1] < 0x80 { 1 } else { 2 });
        match self.long_codes.and_then(|codes| codes.read(src)) {
            None => malformed_pair,
            Some(LongCode::Incomplete) => Decoded::Incomplete,
            Some(LongCode::Malformed(len)) => Decoded::Malformed(len),
            Some(LongCode::Complete { number: number @ GB18030_ASTRAL_START.., len }) => {
                decoded(number - GB18030_ASTRAL_START + 0x10000, len)
            }
            Some(LongCode::Complete { number, len }) => {
                match self.long_units().get(number as usize) {
                    None | Some([0, _]) if len == 2 => malformed_pair,
                    None | Some([0, _]) => Decoded::Malformed(len),
                    Some(&[unit, 0]) => Decoded::Unit(unit, len),
                    Some(&pair) => Decoded::Pair(pair, len),
                }
            }
        }
    }

    pub(in crate::charset) fn unit_table(&self) -> &UnitTable {
        self.unit_table.get_or_init(|| {
            let mut units: Box<UnitTable> = boxed_table(0);
            for byte in 0..=0xFF {
                if self.is_lead(byte) {
                    self.fill_row(byte, &mut units[pair_index([byte, 0])..][FIRST_TRAIL..0x100]);
                } else if byte < 0x80 {
                    units[usize::from(byte)] = byte.into();
                } else {
                    units[usize::from(byte)] = whatwg_units(self.whatwg, &[byte])[0];
                }
            }
            let changes = [
                self.code_page.map(|page| (page.unassigned, page.reassigned)),
                self.overrides.map(|overrides| (overrides.unassigned, overrides.reassigned)),
            ];
            for (unassigned, reassigned) in changes.into_iter().flatten() {
                let unassigned = unassigned.iter().cloned().flatten().map(|code| (code, 0));
                for (code, unit) in unassigned.chain(reassigned.iter().copied()) {
                    units[usize::from(code)] = unit;
                }
            }
            units
        })
    }

    /// Each code above ASCII that is one unit, in ascending order, with that unit.
    pub(super) fn non_ascii_codes(&self) -> impl Iterator<Item = (u16, u16)> {
        let units = self.unit_table();
        let codes = (0x80..0x100).chain(0x8100..0xFF00);
        codes.map(|code: u16| (code, units[usize::from(code)])).filter(|&(_, unit)| unit != 0)
    }

    fn utf8_table(&self) -> &Utf8Table {
        self.utf8_table.get_or_init(|| {
            let mut table: Box<Utf8Table> = boxed_table(0);
            for (code, unit) in (0..0x80).zip(0..).chain(self.non_ascii_codes()) {
                table[usize::from(code)] = char::from_u32(unit.into()).map_or(0, to_utf8_entry);
            }
            table
        })
    }

    /// Decodes all pairs of `lead` in one call, one per line: a decoder for each would slow start-up.
    fn fill_row(&self, lead: u8, row: &mut [u16]) {
        let lines: [_; 256 - FIRST_TRAIL] =
            std::array::from_fn(|index| [lead, (FIRST_TRAIL + index) as u8, b'\n']);
        let mut text = [0; 3 * 256];
        let mut decoder = self.whatwg.new_decoder_without_bom_handling();
        let (_, _, len, _) = decoder.decode_to_utf16(lines.as_flattened(), &mut text, true);
        for (slot, line) in row.iter_mut().zip(text[..len].split(|&unit| unit == b'\n'.into())) {
            *slot = match *line {
                [unit] if unit != REPLACEMENT => unit,
                _ => 0,
            };
        }
    }

    /// The units of each long code, by its number.
    pub(super) fn long_units(&self) -> &[[u16; 2]] {
        self.long_units.get_or_init(|| {
            let Some(codes) = self.long_codes else { return Vec::new() };
            let units = |number| {
                let mut bytes = [0; 4];
                let len = codes.write(number, &mut bytes);
                whatwg_units(self.whatwg, &bytes[..len])
            };
            (0..codes.count()).map(units).collect()
        })
    }
}
