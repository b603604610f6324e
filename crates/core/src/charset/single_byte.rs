//! The single-byte charsets.

use super::Family;
use super::tables::{boxed_table, table_step, whatwg_units};
use crate::convert::{Decoded, TextSink, convert};
use crate::simd::table::{self, ByteTable, CodeTable};
use crate::utf::REPLACEMENT;
use crate::{Buf, Result};
use encoding_rs::Encoding;
use std::sync::OnceLock;

/// The definition of a single-byte charset.
pub enum Source {
    Whatwg(&'static Encoding),
    /// ASCII, then the characters of bytes 0x80 to 0xFF, with U+FFFD for an unassigned byte.
    UpperHalf(&'static str),
    /// The characters of all 256 bytes, for a charset that differs from ASCII.
    AllBytes(&'static str),
    /// The characters of all 256 bytes, and the code units that only the encoder maps.
    Ebcdic(&'static str, &'static [(u16, u8)]),
    /// iconv-lite 0.7's version of another charset: the bytes that it leaves unassigned, and the
    /// units that it encodes as another byte.
    Derived(&'static SingleByte, &'static [u8], &'static [(u16, u8)]),
}

/// A single-byte charset. Its tables are built on first use.
pub struct SingleByte {
    pub(super) name: &'static str,
    source: Source,
    decoding: OnceLock<Box<ByteTable>>,
    encoding: OnceLock<CodeTable>,
}

impl SingleByte {
    pub(super) const fn new(name: &'static str, source: Source) -> Self {
        Self { name, source, decoding: OnceLock::new(), encoding: OnceLock::new() }
    }

    pub(super) fn is_ascii_compatible(&self) -> bool {
        match self.source {
            Source::Whatwg(_) | Source::UpperHalf(_) => true,
            Source::AllBytes(_) | Source::Ebcdic(..) => false,
            Source::Derived(base, ..) => base.is_ascii_compatible(),
        }
    }

    pub(super) fn encodes_ascii_unchanged(&self) -> bool {
        self.is_ascii_compatible() && self.encoder_overrides().iter().all(|&(unit, _)| unit >= 0x80)
    }

    pub(super) fn family(&self) -> Family {
        if matches!(self.source, Source::Ebcdic(..)) { Family::Ebcdic } else { Family::SingleByte }
    }

    fn encoder_overrides(&self) -> &'static [(u16, u8)] {
        match self.source {
            Source::Ebcdic(_, overrides) | Source::Derived(.., overrides) => overrides,
            _ => &[],
        }
    }

    pub(super) fn decode(&self, src: &[u8], sink: &mut TextSink) -> Result<usize> {
        let table = self.byte_table();
        let mut replaced = (sink.replacement == Some(&[REPLACEMENT])).then_some(0);
        let kernel = |src: &[u8], dst: &mut [u16]| {
            table::decode_single_byte(table, replaced.as_mut(), src, dst)
        };
        let read = sink.decode(src, kernel, |rest| match table.units[usize::from(rest[0])] {
            REPLACEMENT => Decoded::Malformed(1),
            unit => Decoded::Unit(unit, 1),
        });
        sink.malformed += replaced.unwrap_or(0);
        read
    }

    pub(super) fn encode(
        &self,
        src: &[u16],
        substitute: Option<u8>,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let table = self.code_table();
        let kernel = |src: &[u16], dst: &mut [u8]| table::encode(table, substitute, src, dst);
        convert(src, out, 1, kernel, |rest, dst| {
            table_step(table, substitute, rest, dst, |_, _| None)
        })
    }

    fn byte_table(&self) -> &ByteTable {
        self.decoding.get_or_init(|| {
            let mut units: [u16; 256] = std::array::from_fn(|byte| byte as u16);
            match self.source {
                Source::Whatwg(encoding) => {
                    for unit in &mut units[0x80..] {
                        let [decoded, _] = whatwg_units(encoding, &[*unit as u8]);
                        *unit = if decoded == 0 { REPLACEMENT } else { decoded };
                    }
                }
                Source::UpperHalf(characters)
                | Source::AllBytes(characters)
                | Source::Ebcdic(characters, _) => {
                    for (unit, character) in units.iter_mut().rev().zip(characters.chars().rev()) {
                        *unit = character as u16;
                    }
                }
                Source::Derived(base, unassigned, _) => {
                    units = base.byte_table().units;
                    for &byte in unassigned {
                        units[usize::from(byte)] = REPLACEMENT;
                    }
                }
            }
            Box::new(ByteTable::new(units))
        })
    }

    fn code_table(&self) -> &CodeTable {
        self.encoding.get_or_init(|| {
            let ByteTable { units, .. } = self.byte_table();
            let mut codes = boxed_table(CodeTable::UNMAPPED);
            // Of two bytes for one character, the one equal to its code point is preferred, and
            // otherwise the later one.
            for (byte, &unit) in (0..).zip(units) {
                if unit != REPLACEMENT && codes[usize::from(unit)] != unit {
                    codes[usize::from(unit)] = byte;
                }
            }
            for &(unit, byte) in self.encoder_overrides() {
                codes[usize::from(unit)] = byte.into();
            }
            CodeTable::new(codes, self.encodes_ascii_unchanged()).with_main_script(units)
        })
    }
}
