//! Continues a long text in the reading that the search chose, or unchanged, for as long as the
//! result has no anomaly. This keeps the full model off nearly all of such a text.

use super::reading::Reading;
use super::screen::Screen;
use super::utf8::decode_intact_run;
use super::window::COMMIT_LEN;
use crate::simd::scan::ascii_len;
use crate::utf::{REPLACEMENT, is_low_surrogate};

/// The search resumes at least this many non-ASCII code units before an anomaly, because evidence
/// takes a few characters to accumulate. Twice this many must fit in a window.
const STEP_LEN: usize = COMMIT_LEN / 2 - 2;

/// Copies `text` from `start` to `out`, up to `limit` or shortly before the first anomaly. Returns
/// the index where it stopped.
pub fn copy_good_text(text: &[u16], start: usize, limit: usize, out: &mut Vec<u16>) -> usize {
    let mut end = match Screen::new(out).find_anomaly(&text[start..]) {
        None => text.len(),
        Some(offset) => {
            let mut non_ascii_indices =
                (start..start + offset).rev().filter(|&index| text[index] >= 0x80);
            non_ascii_indices.nth(STEP_LEN).unwrap_or(start)
        }
    }
    .min(limit);
    if end > start && text.get(end).is_some_and(|&unit| is_low_surrogate(unit)) {
        end += 1;
    }
    out.extend(&text[start..end]);
    end
}

/// Appends the repair of `text` from `start` to `out`, up to the first group at or after `limit`, or
/// to shortly before the first error or anomaly. Returns the index where it stopped.
pub fn apply_reading(
    reading: &Reading,
    text: &[u16],
    start: usize,
    limit: usize,
    out: &mut Vec<u16>,
) -> usize {
    if reading.is_utf8() && reading.decoded_as.is_single_byte {
        return apply_utf8_reading(reading, text, start, limit, out);
    }
    let mut screen = Screen::new(out);
    // The input index and output length before the previous step, and before the current one.
    let mut checkpoints = [(start, out.len()); 2];
    while checkpoints[1].0 < limit {
        let (index, out_start) = checkpoints[1];
        match decode_step(reading, text, index, limit, out) {
            Some(end) if screen.find_anomaly(&out[out_start..]).is_none() => {
                checkpoints = [checkpoints[1], (end, out.len())];
            }
            _ => {
                out.truncate(checkpoints[0].1);
                return checkpoints[0].0;
            }
        }
    }
    checkpoints[1].0
}

/// Decodes [`STEP_LEN`] non-ASCII code units, and returns the index after them.
fn decode_step(
    reading: &Reading,
    text: &[u16],
    mut index: usize,
    limit: usize,
    out: &mut Vec<u16>,
) -> Option<usize> {
    let mut decoded_len = 0;
    while index < limit && decoded_len < STEP_LEN {
        if text[index] < 0x80 {
            index = copy_ascii(&text[..limit], index, out);
        } else {
            let end = decode_unambiguous_group(reading, text, index, out)?;
            (decoded_len, index) = (decoded_len + end - index, end);
        }
    }
    Some(index)
}

/// As [`apply_reading`], for UTF-8 decoded as a single-byte charset. Adjacent sequences are no
/// accident, so only a character that stands alone is screened.
fn apply_utf8_reading(
    reading: &Reading,
    text: &[u16],
    mut index: usize,
    limit: usize,
    out: &mut Vec<u16>,
) -> usize {
    while index < limit {
        if text[index] < 0x80 {
            index = copy_ascii(&text[..limit], index, out);
            continue;
        }
        let (run_start, out_start) = (index, out.len());
        loop {
            index = decode_intact_run(reading.decoded_as, text, index, limit, out);
            if index >= limit || text[index] < 0x80 {
                break;
            }
            match decode_unambiguous_group(reading, text, index, out) {
                Some(end) => index = end,
                None if index - run_start > STEP_LEN => return index,
                None => {
                    out.truncate(out_start);
                    return run_start;
                }
            }
        }
        if let (before, &[unit]) = out.split_at(out_start)
            && matches!(unit, 0x180..0x1E00 | 0x3400..)
            && Screen::new(before).find_anomaly(&[unit, *text.get(index).unwrap_or(&0)]).is_some()
        {
            out.truncate(out_start);
            return run_start;
        }
    }
    index
}

/// Returns the end of the group, or `None` if it needs the full model. `out` then has no new units.
#[inline(always)]
fn decode_unambiguous_group(
    reading: &Reading,
    text: &[u16],
    start: usize,
    out: &mut Vec<u16>,
) -> Option<usize> {
    let out_start = out.len();
    let group = reading.decode_group(text, start, out)?;
    let is_ambiguous = match group.damage_cost {
        0 => out.last() == Some(&REPLACEMENT) && text[start] != REPLACEMENT,
        _ => text[group.end - 1] == b' '.into() || group.remainder_len > 0,
    };
    if is_ambiguous {
        out.truncate(out_start);
    }
    (!is_ambiguous).then_some(group.end)
}

/// Copies the ASCII run at `text[start]` to `out`, and returns its end.
#[inline(always)]
fn copy_ascii(text: &[u16], start: usize, out: &mut Vec<u16>) -> usize {
    if text.get(start + 1).is_none_or(|&unit| unit >= 0x80) {
        out.push(text[start]);
        return start + 1;
    }
    let end = start + ascii_len(&text[start..]);
    out.extend(&text[start..end]);
    end
}
