//! Line boundaries. A line includes its terminator, so CRLF is a line and an empty one.

use memchr::{memchr2, memrchr2};

/// A longer line is cut, and each part counts as a line. This bounds what a stream buffers.
pub const MAX_LINE_LEN: usize = 32 << 10;

/// CR counts because progress output and classic Mac OS files have no LF.
#[inline]
pub fn is_terminator(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether `byte` is a whole character in every ASCII-compatible charset.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    byte < b'0'
}

/// Returns the length of the first line of `lines`.
pub fn get_line_len(lines: &[u8]) -> usize {
    memchr2(b'\n', b'\r', lines).map_or(lines.len(), |index| index + 1)
}

/// Returns the start of the line that contains `lines[index]`.
pub fn find_line_start(lines: &[u8], index: usize) -> usize {
    memrchr2(b'\n', b'\r', &lines[..index]).map_or(0, |index| index + 1)
}

/// Returns the length of the next batch of complete lines, at most [`MAX_LINE_LEN`]. It is zero if
/// `input`, which starts a line, has no complete one.
pub fn get_batch_len(input: &[u8], is_last: bool) -> usize {
    if input.len() <= MAX_LINE_LEN {
        return if is_last { input.len() } else { find_line_start(input, input.len()) };
    }
    match find_line_start(input, MAX_LINE_LEN) {
        0 => find_cut(input),
        len => len,
    }
}

/// Cuts an overlong line after a separator or, failing that, not inside a UTF-8 sequence.
fn find_cut(line: &[u8]) -> usize {
    let after_separator =
        (MAX_LINE_LEN / 2..=MAX_LINE_LEN).rfind(|&cut| is_separator(line[cut - 1]));
    after_separator
        .or_else(|| (MAX_LINE_LEN - 3..=MAX_LINE_LEN).rfind(|&cut| line[cut] & 0xC0 != 0x80))
        .unwrap_or(MAX_LINE_LEN)
}

/// Iterates over the lines of `bytes`, which starts and ends between lines.
pub fn iter_lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let terminator = memchr2(b'\n', b'\r', &bytes[..bytes.len().min(MAX_LINE_LEN)]);
        let len = terminator.map_or_else(|| get_batch_len(bytes, true), |index| index + 1);
        bytes.split_off(..len).filter(|line| !line.is_empty())
    })
}
