//! BOMs, and the byte order of `utf-16` and `utf-32`.

use super::catalog::{Charset, CharsetId};
use super::iconv07;
use super::properties::{ByteOrder, Family};
use crate::utf::utf32;

/// The maximum of [`Charset::byte_order_prefix_len`], which is that of UTF-32.
pub(super) const MAX_PREFIX_LEN: usize = 32;

impl Charset {
    /// How many bytes a decoder buffers before it detects the byte order.
    pub(super) fn byte_order_prefix_len(self) -> usize {
        match self {
            Self::AutoEndian { is_utf32: true, .. } => MAX_PREFIX_LEN,
            Self::AutoEndian { is_iconv07: true, .. } => iconv07::UTF16_PREFIX_LEN,
            _ => 2,
        }
    }

    /// The charset of input that starts with `prefix`, or `None` if this one has a fixed byte order.
    pub(super) fn detect_byte_order(self, prefix: &[u8]) -> Option<CharsetId> {
        let Self::AutoEndian { is_utf32, is_iconv07, default } = self else { return None };
        let is_big_endian = match (is_utf32, is_iconv07) {
            (true, _) => utf32::detect_big_endian(prefix),
            (false, true) => iconv07::detect_big_endian(prefix),
            (false, false) => prefix.starts_with(b"\xFE\xFF").then_some(true),
        };
        let Some(is_big_endian) = is_big_endian else {
            return default.charset().detect_byte_order(prefix).or(Some(default));
        };
        let detected = match (is_utf32, is_big_endian) {
            (false, false) => CharsetId::UTF16LE,
            (false, true) => CharsetId::UTF16BE,
            (true, false) => CharsetId::UTF32LE,
            (true, true) => CharsetId::UTF32BE,
        };
        Some(if is_iconv07 { detected.to_iconv07() } else { detected })
    }

    /// The charset with the byte order that an encoder writes. As in iconv-lite, only UTF-32 uses its
    /// `default`.
    pub(super) fn with_encoder_byte_order(self) -> Self {
        match self {
            Self::AutoEndian { is_utf32: true, default, .. } => {
                default.charset().with_encoder_byte_order()
            }
            Self::AutoEndian { is_iconv07: true, .. } => CharsetId::UTF16LE.to_iconv07().charset(),
            Self::AutoEndian { .. } => Self::Utf16 { big_endian: false },
            _ => self,
        }
    }

    /// Whether encoded text starts with a BOM. Unless one `is_requested`, only `utf-16` and `utf-32`
    /// have one.
    pub fn writes_bom(self, is_requested: bool) -> bool {
        (is_requested || matches!(self, Self::AutoEndian { .. }))
            && !self.with_encoder_byte_order().family().is_legacy()
    }

    /// The bytes of the BOM. UTF-7's has none of its own.
    #[inline]
    pub(super) fn bom(self) -> Option<&'static [u8]> {
        Some(match (self.family(), self.byte_order()) {
            (Family::Utf8 | Family::Cesu8, _) => b"\xEF\xBB\xBF",
            (Family::Utf16, Some(ByteOrder::Little)) => b"\xFF\xFE",
            (Family::Utf16, Some(ByteOrder::Big)) => b"\xFE\xFF",
            (Family::Utf32, Some(ByteOrder::Little)) => b"\xFF\xFE\0\0",
            (Family::Utf32, Some(ByteOrder::Big)) => b"\0\0\xFE\xFF",
            _ => return None,
        })
    }
}
