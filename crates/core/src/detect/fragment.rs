//! Tells a wrong declaration from a right one on a page with a foreign fragment, such as a pasted
//! comment. The fragment may have most of the discriminating bytes, but it is contiguous.

use super::byte_source::{ByteSource, MAX_READ_LEN};
use super::decoder::SampleDecoder;
use super::mixture::{DecodedSegment, Mixture};
use super::model::{Cost, NAT, get_min};
use super::sample::find_outermost_blocks;
use super::segment::{LastWord, Segment};
use crate::simd::blocks::BLOCK_SIZE;
use memchr::memmem;
use std::ops::Range;

/// The evidence for the declaration that the rest of the page must have.
const MIN_SUPPORT: Cost = 5 * NAT;
/// A fragment that is not a comment needs more support if it is longer than this many bytes, or is
/// most of the page.
const MAX_FRAGMENT_LEN: usize = 8192;
/// That extra support, for each block of the fragment.
const SUPPORT_PER_BLOCK: usize = 3 * NAT as usize;
/// A fragment of fewer bytes counts as two blocks.
const SHORT_FRAGMENT_LEN: usize = 2048;
/// Whatever is outside one fragment is at the ends of the page.
const BLOCKS_AT_EACH_END: usize = 16;
const MAX_SEGMENT_SUPPORT: Cost = 24 * NAT;

/// Whether `rival` is more likely in only one range of the first `len` bytes of `source`, and
/// `declared` is clearly more likely elsewhere.
pub fn is_confined_to_fragment(
    source: &mut dyn ByteSource,
    len: usize,
    rival: SampleDecoder,
    declared: SampleDecoder,
) -> bool {
    let blocks = find_outermost_blocks(source, len, BLOCKS_AT_EACH_END);
    let mut text = DecodedSegment::EMPTY;
    let mut get_support = |&block_index: &u32| {
        let segment = Segment::read(source, len, block_index, LastWord::LeaveToNextBlock);
        let mixture = Mixture::new(&segment);
        let [rival_cost, declared_cost] = [rival, declared].map(|decoder| {
            text.decode(&segment, decoder);
            Cost::from(get_min(&mixture.get_model_costs(&text)))
        });
        if segment.has_controls || mixture.is_noise(declared_cost.min(rival_cost)) {
            return 0;
        }
        // Bytes that are malformed as declared are no support, however unlikely they are otherwise.
        let max_support = if text.is_malformed { 0 } else { MAX_SEGMENT_SUPPORT };
        (rival_cost - declared_cost).clamp(-MAX_SEGMENT_SUPPORT, max_support)
    };
    let (support_before, prefix_len) = find_max_prefix_sum(blocks.iter().map(&mut get_support));
    let rest = &blocks[prefix_len..];
    let (support_after, suffix_len) = find_max_prefix_sum(rest.iter().rev().map(&mut get_support));
    let fragment = &rest[..rest.len() - suffix_len];
    let [start, end] = [fragment.first(), fragment.last()]
        .map(|index| index.map_or(0, |&index| index as usize * BLOCK_SIZE));
    if fragment.len() < blocks.len() && is_one_comment(source, len, start..end) {
        return true;
    }
    let extra_support = match end - start {
        fragment_len if fragment_len < MAX_FRAGMENT_LEN.min(len / 2) => 0,
        ..SHORT_FRAGMENT_LEN => 2 * SUPPORT_PER_BLOCK,
        fragment_len => fragment_len / BLOCK_SIZE * SUPPORT_PER_BLOCK,
    };
    usize::try_from(support_before + support_after - MIN_SUPPORT)
        .is_ok_and(|excess| excess >= extra_support)
}

/// Whether a comment is open in the first block of `range`, and not closed until near its end.
fn is_one_comment(source: &mut dyn ByteSource, len: usize, range: Range<usize>) -> bool {
    let start = range.start.saturating_sub(MAX_FRAGMENT_LEN);
    let bytes = source.read(start..len.min(start + MAX_READ_LEN).min(range.end + BLOCK_SIZE));
    let head = &bytes[..bytes.len().min(range.start + BLOCK_SIZE - start)];
    memmem::rfind(head, b"<!--").is_some_and(|opening| {
        let closing = memmem::find(&bytes[opening..], b"-->");
        closing.is_none_or(|closing| start + opening + closing + 2 * BLOCK_SIZE >= range.end)
    })
}

/// Returns the greatest sum of a prefix of `supports`, and the length of that prefix.
fn find_max_prefix_sum(supports: impl Iterator<Item = Cost>) -> (Cost, usize) {
    let (mut sum, mut best) = (0, (0, 0));
    for (len, support) in (1..).zip(supports) {
        sum += support;
        best = if sum >= best.0 { (sum, len) } else { best };
        if sum <= best.0 - MAX_SEGMENT_SUPPORT {
            break;
        }
    }
    best
}
