/// The codes of a charset that are longer than two bytes, or decode to more than one unit. They
/// are numbered, so that one table decodes them and one encodes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LongCodes {
    /// Four bytes each. The number is the Encoding Standard's pointer.
    Gb18030,
    /// EUC-JP's three-byte codes.
    Jis0212,
    /// Big5's two-byte codes for a character of plane 2, or for a letter and an accent.
    Hkscs,
    /// The one four-byte code in iconv-lite 0.7's GBK.
    Single,
}

const SINGLE_CODE: [u8; 4] = [0x81, 0x35, 0xF4, 0x37];

/// The GB18030 pointer of U+10000. From there on, pointers and code points increase together.
pub const GB18030_ASTRAL_START: u32 = 189_000;

/// The result of reading a long code.
pub enum LongCode {
    Complete {
        number: u32,
        len: usize,
    },
    Incomplete,
    /// An error of this many bytes.
    Malformed(usize),
}

impl LongCodes {
    /// How many numbers the tables cover.
    pub fn count(self) -> u32 {
        match self {
            Self::Gb18030 => 39_420,
            Self::Jis0212 => 94 * 94,
            Self::Hkscs => 126 << 8,
            Self::Single => 1,
        }
    }

    /// Writes the code with this number, and returns its length.
    #[inline(always)]
    pub fn write(self, number: u32, dst: &mut [u8]) -> usize {
        let (bytes, len) = match self {
            Self::Gb18030 => {
                let digits = [number / 12_600, number / 1260 % 10, number / 10 % 126, number % 10];
                ([0x81 + digits[0], 0x30 + digits[1], 0x81 + digits[2], 0x30 + digits[3]], 4)
            }
            Self::Jis0212 => ([0x8F, 0xA1 + number / 94, 0xA1 + number % 94, 0], 3),
            Self::Hkscs => ([0x81 + (number >> 8), number & 0xFF, 0, 0], 2),
            Self::Single => (SINGLE_CODE.map(u32::from), 4),
        };
        dst[..4].copy_from_slice(&bytes.map(|byte| byte as u8));
        len
    }

    /// Reads from a lead byte and at least one more. `None` if no long code has that prefix.
    #[inline(always)]
    pub fn read(self, src: &[u8]) -> Option<LongCode> {
        let digit = |index: usize, first: u8| u32::from(src[index] - first);
        Some(match (self, src) {
            (Self::Gb18030, [_, b'0'..=b'9', rest @ ..]) => match rest {
                [] | [0x81..=0xFE] => LongCode::Incomplete,
                [0x81..=0xFE, b'0'..=b'9', ..] => {
                    let row = (digit(0, 0x81) * 10 + digit(1, b'0')) * 126 + digit(2, 0x81);
                    LongCode::Complete { number: row * 10 + digit(3, b'0'), len: 4 }
                }
                _ => LongCode::Malformed(1),
            },
            (Self::Jis0212, [0x8F, 0xA1..=0xFE, rest @ ..]) => match rest {
                [] => LongCode::Incomplete,
                [0xA1..=0xFE, ..] => {
                    LongCode::Complete { number: digit(1, 0xA1) * 94 + digit(2, 0xA1), len: 3 }
                }
                [..0x80, ..] => LongCode::Malformed(2),
                _ => LongCode::Malformed(3),
            },
            (Self::Hkscs, _) => {
                LongCode::Complete { number: digit(0, 0x81) << 8 | digit(1, 0), len: 2 }
            }
            (Self::Single, _) if src.starts_with(&SINGLE_CODE) => {
                LongCode::Complete { number: 0, len: 4 }
            }
            (Self::Single, _) if SINGLE_CODE.starts_with(src) => LongCode::Incomplete,
            _ => return None,
        })
    }
}
