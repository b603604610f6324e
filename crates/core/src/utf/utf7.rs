//! UTF-7 (RFC 2152) and its IMAP variant (RFC 3501): ASCII, with runs of base64-coded UTF-16.

use super::{is_high_surrogate, is_low_surrogate};
use crate::convert::{Decoded, Step, TextSink, convert};
use crate::simd::{self, AsciiSet, Progress};
use crate::{Buf, Error, Result};

/// The alphabet and rules of a form of UTF-7.
pub struct Variant {
    /// Opens a run. Followed by `-`, it represents itself.
    shift: u8,
    alphabet: &'static [u8; 64],
    /// The value of each base64 digit, or `NOT_A_DIGIT`.
    values: [u8; 256],
    /// The characters that the encoder writes directly.
    direct: AsciiSet,
    /// The bytes that the decoder reads directly.
    literal: AsciiSet,
    /// Whether the shift character may be encoded inside a run.
    encodes_shift: bool,
    /// Whether empty and incorrectly padded runs are accepted, and a BOM is stripped from every run.
    has_lenient_runs: bool,
}

const NOT_A_DIGIT: u8 = 0xFF;

/// RFC 2152.
pub const STANDARD: Variant = Variant::new(
    b'+',
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    AsciiSet::range(b' ', b'}').toggled(b"+\\\t\n\r"),
);

/// RFC 3501.
pub const IMAP: Variant = Variant::new(
    b'&',
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,",
    AsciiSet::range(b' ', b'~').toggled(b"&"),
);

/// Where the decoder is relative to a base64 run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RunState {
    #[default]
    Closed,
    /// After the shift character, before any digit is decoded.
    Empty,
    HasDigits,
}

/// The decoder's mode between groups of digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecoderMode {
    pub run: RunState,
    /// Tracked only when errors are fatal.
    pub follows_high_surrogate: bool,
}

/// Eight digits are exactly three units, so no bits carry over between such groups.
const GROUP: usize = 8;

impl Variant {
    const fn new(shift: u8, alphabet: &'static [u8; 64], direct: AsciiSet) -> Self {
        let mut values = [NOT_A_DIGIT; 256];
        let mut value = 0;
        while value < 64 {
            values[alphabet[value] as usize] = value as u8;
            value += 1;
        }
        // IMAP's decoder accepts the standard digit too.
        values[b'/' as usize] = 63;
        let literal = AsciiSet::range(0, 0x7F).toggled(&[shift]);
        Self {
            shift,
            alphabet,
            values,
            direct,
            literal,
            encodes_shift: shift == b'+',
            has_lenient_runs: false,
        }
    }

    /// Returns this variant with another set of directly encoded characters.
    pub const fn with_direct_set(self, direct: AsciiSet) -> Self {
        Self { direct, ..self }
    }

    /// Returns this variant with a decoder that accepts any run, and strips a BOM from each.
    pub const fn with_lenient_runs(self) -> Self {
        Self { has_lenient_runs: true, ..self }
    }

    /// Whether this is IMAP's variant.
    pub fn is_imap(&self) -> bool {
        self.shift == b'&'
    }

    /// Whether `bytes` contain the shift character.
    pub fn has_shifts(&self, bytes: &[u8]) -> bool {
        memchr::memchr(self.shift, bytes).is_some()
    }

    /// Decodes `src`, and returns how many bytes it read. Fewer than eight digits are left unread.
    pub fn decode(&self, mode: &mut DecoderMode, src: &[u8], sink: &mut TextSink) -> Result<usize> {
        let mut read = 0;
        while let rest @ [first, ..] = &src[read..] {
            let add_offset = move |error: Error| error.offset_by(read as u64);
            if mode.run != RunState::Closed {
                let is_digit = |byte: &&u8| self.values[usize::from(**byte)] != NOT_A_DIGIT;
                let len = rest.iter().take(GROUP).take_while(is_digit).count();
                if len == GROUP {
                    self.decode_digits(mode, &rest[..GROUP], sink).map_err(add_offset)?;
                    read += GROUP;
                    continue;
                }
                let Some(&end) = rest.get(len) else { break };
                if end == b'-' && len == 0 && mode.run == RunState::Empty {
                    mode.run = RunState::Closed;
                    push(mode, self.shift.into(), sink).map_err(add_offset)?;
                } else {
                    self.end_run(mode, &rest[..len], sink).map_err(add_offset)?;
                }
                read += len + usize::from(end == b'-');
            } else if *first == self.shift {
                mode.run = RunState::Empty;
                read += 1;
            } else {
                expect_no_low_surrogate(mode, sink).map_err(add_offset)?;
                let kernel =
                    |src: &[u8], dst: &mut [u16]| simd::ascii::widen(&self.literal, src, dst);
                let next = |rest: &[u8]| match rest[0] {
                    byte if byte == self.shift => Decoded::Incomplete,
                    ascii @ ..0x80 => Decoded::Unit(ascii.into(), 1),
                    _ => Decoded::Malformed(1),
                };
                read += sink.decode(rest, kernel, next).map_err(add_offset)?;
            }
        }
        Ok(read)
    }

    /// Ends the input, of which `digits` were left unread.
    pub fn finish(&self, mode: &mut DecoderMode, digits: &[u8], sink: &mut TextSink) -> Result<()> {
        if mode.run != RunState::Closed {
            self.end_run(mode, digits, sink)?;
        }
        expect_no_low_surrogate(mode, sink)
    }

    fn end_run(&self, mode: &mut DecoderMode, digits: &[u8], sink: &mut TextSink) -> Result<()> {
        let is_empty = digits.is_empty() && mode.run == RunState::Empty;
        let is_padded = self.decode_digits(mode, digits, sink)?;
        mode.run = RunState::Closed;
        if (is_empty || !is_padded) && !self.has_lenient_runs { sink.replace(0) } else { Ok(()) }
    }

    /// Returns whether the bits left over are only the zeros that fill the last digit.
    fn decode_digits(
        &self,
        mode: &mut DecoderMode,
        digits: &[u8],
        sink: &mut TextSink,
    ) -> Result<bool> {
        let value = |digit: &u8| u64::from(self.values[usize::from(*digit)]);
        let bits = digits.iter().fold(0, |bits, digit| bits << 6 | value(digit));
        let mut count = 6 * digits.len();
        let is_start = mode.run == RunState::Empty;
        if self.has_lenient_runs && is_start && count >= 16 && bits >> (count - 16) == 0xFEFF {
            count -= 16;
        }
        while count >= 16 {
            count -= 16;
            push(mode, (bits >> count) as u16, sink)?;
        }
        mode.run = RunState::HasDigits;
        Ok(count < 6 && bits & ((1 << count) - 1) == 0)
    }

    /// Encodes `src`, and returns how many units it read. Unless `src` is the `last` chunk, a final
    /// shift character may be left unread.
    pub fn encode(
        &self,
        mode: &mut Option<OpenRun>,
        src: &[u16],
        last: bool,
        out: &mut Buf<u8>,
    ) -> Result<usize> {
        let run = std::cell::Cell::new(*mode);
        let kernel = |src: &[u16], dst: &mut [u8]| match run.get() {
            Some(_) => Progress::NONE,
            None => simd::ascii::narrow(&self.direct, src, dst),
        };
        let read = convert(src, out, 5, kernel, |rest, dst| {
            let unit = rest[0];
            let mut is_lone_shift = unit == self.shift.into();
            if is_lone_shift && self.encodes_shift {
                is_lone_shift = match (run.get(), rest.get(1)) {
                    (Some(_), _) => false,
                    (None, Some(&next)) => self.direct.contains(next),
                    (None, None) if last => true,
                    (None, None) => return Step::Stop,
                };
            }
            if is_lone_shift || self.direct.contains(unit) {
                let len = self.close(run.take(), dst);
                dst[len..len + 2].copy_from_slice(&[unit as u8, b'-']);
                return Step::Done(1, len + 1 + usize::from(is_lone_shift));
            }
            dst[0] = self.shift;
            let mut len = usize::from(run.get().is_none());
            let OpenRun { bits, count } = run.get().unwrap_or_default();
            let (bits, mut count) = (u32::from(bits) << 16 | u32::from(unit), count + 16);
            while count >= 6 {
                count -= 6;
                dst[len] = self.alphabet[(bits >> count & 63) as usize];
                len += 1;
            }
            run.set(Some(OpenRun { bits: bits as u8 & 15, count }));
            Step::Done(1, len)
        })?;
        if last {
            let len = self.close(run.take(), out.spare_capacity(2)?);
            out.advance(len);
        }
        *mode = run.get();
        Ok(read)
    }

    #[inline(always)]
    fn close(&self, run: Option<OpenRun>, dst: &mut [u8]) -> usize {
        let Some(OpenRun { bits, count }) = run else { return 0 };
        let len = usize::from(count > 0);
        dst[0] = self.alphabet[(usize::from(bits) << (6 - count)) & 63];
        dst[len] = b'-';
        len + 1
    }
}

/// An open run in the encoder: the low `count` (0, 2 or 4) of its `bits` are not written yet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct OpenRun {
    pub bits: u8,
    pub count: u8,
}

/// A lone surrogate passes through, unless errors are fatal.
#[inline(always)]
fn push(mode: &mut DecoderMode, unit: u16, sink: &mut TextSink) -> Result<()> {
    if sink.replacement.is_none() {
        if is_low_surrogate(unit) != mode.follows_high_surrogate {
            return sink.replace(0);
        }
        mode.follows_high_surrogate = is_high_surrogate(unit);
    }
    sink.out.push(unit)
}

fn expect_no_low_surrogate(mode: &DecoderMode, sink: &mut TextSink) -> Result<()> {
    if mode.follows_high_surrogate { sink.replace(0) } else { Ok(()) }
}
