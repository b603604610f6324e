//! Tells UTF-8 from legacy encodings, which seldom form it by chance.

use super::beam_search::{BeamSearch, Hypothesis};
use super::candidates::Candidate;
use super::encoding::Encoding;
use super::hints::LanguageHints;
use super::model::{Cost, NAT};
use super::priors::LanguagePriors;
use super::sample::Sample;
use super::segment::{LastWord, Segment};

/// The evidence of a two-byte character. One GBK character in six has that form.
const AMBIGUOUS_CHARACTER: Cost = 3 * NAT;
/// The evidence of a longer character, or of an accented letter in a Latin word.
const DISTINCTIVE_CHARACTER: Cost = 8 * NAT;

/// Returns a conservative log-likelihood ratio of UTF-8 to any legacy encoding, from the structure
/// of `bytes` alone. They must be well-formed UTF-8, except for a split character at either end.
pub fn get_structural_evidence(bytes: &[u8]) -> Cost {
    let is_letter = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_alphabetic);
    let get_evidence = |(index, &byte): (usize, &u8)| match byte {
        ..0xC0 => 0,
        0xE0.. => DISTINCTIVE_CHARACTER,
        _ if index >= 2 && bytes.get(index..index + 2) == Some(&bytes[index - 2..index]) => 0,
        ..0xC6 if is_letter(index.wrapping_sub(1)) || is_letter(index + 2) => DISTINCTIVE_CHARACTER,
        _ => AMBIGUOUS_CHARACTER,
    };
    bytes.iter().enumerate().map(get_evidence).sum()
}

/// Whether [`get_structural_evidence`] is at least `min_evidence`. Faster for CJK text.
#[inline]
pub fn has_structural_evidence(bytes: &[u8], min_evidence: Cost) -> bool {
    let long_count =
        bytes.iter().fold(0u8, |count, &byte| count.wrapping_add((byte >= 0xE0).into()));
    Cost::from(long_count) * DISTINCTIVE_CHARACTER >= min_evidence
        || get_structural_evidence(bytes) >= min_evidence
}

/// Whether `bytes`, as UTF-8, have at least two errors and hardly any non-ASCII character.
pub fn is_mostly_malformed(bytes: &[u8]) -> bool {
    let (mut error_count, mut short_count, mut long_count) = (0, 0, 0);
    for chunk in bytes.utf8_chunks() {
        error_count += usize::from(!chunk.invalid().is_empty());
        for byte in chunk.valid().bytes() {
            short_count += usize::from(matches!(byte, 0xC0..0xE0));
            long_count += usize::from(byte >= 0xE0);
        }
    }
    error_count >= 2 + 2 * short_count && long_count == 0
}

/// Compares the UTF-8 decoding of a run of bytes with its decoding in one legacy encoding.
pub struct Utf8Discriminator {
    hypotheses: [Hypothesis; 2],
}

impl Utf8Discriminator {
    /// `legacy` must be ASCII-compatible and stateless. It implies its languages for both decodings.
    pub fn new(legacy: Encoding, languages: LanguageHints) -> Self {
        let candidates = [Encoding::UTF_8, legacy]
            .map(|encoding| Candidate { prior: 0, ..Candidate::from_encoding(encoding) });
        let priors = LanguagePriors::new(languages, &candidates);
        Self { hypotheses: candidates.each_ref().map(|each| Hypothesis::new(each, &priors)) }
    }

    /// Returns the log-likelihood ratio of UTF-8 to the legacy encoding for `bytes`: positive if
    /// UTF-8 is more likely, zero for ASCII. `bytes` starts and ends on character boundaries. Time
    /// is at most linear in its length.
    pub fn compare(&self, mut bytes: &[u8]) -> Cost {
        const MAX_SEGMENT_COUNT: usize = 8;
        if bytes.is_ascii() {
            return 0;
        }
        let (len, mut search) = (bytes.len(), BeamSearch::new(self.hypotheses.to_vec()));
        for block_index in Sample::new(&mut bytes, len).take(MAX_SEGMENT_COUNT) {
            search.score_segment(&Segment::read(
                &mut bytes,
                len,
                block_index,
                LastWord::LeaveToNextBlock,
            ));
        }
        search.hypotheses[1].total_cost - search.hypotheses[0].total_cost
    }
}
