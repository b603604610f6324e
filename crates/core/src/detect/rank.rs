//! The stages from bytes to a result. Each returns as soon as the result is clear.

use super::beam_search::{BATCH_SIZE, BeamSearch, Hypothesis};
use super::byte_source::ByteSource;
use super::candidates::{Candidate, get_named_candidates};
use super::decoder::SampleDecoder;
use super::domains::get_domain_languages;
use super::encoding::Encoding;
use super::fragment::is_confined_to_fragment;
use super::hints::{DetectionHints, LanguageHints};
use super::input_profile::{InputProfile, has_binary_nul_count};
use super::model::{Cost, NAT, is_control};
use super::prefilter::{PREFILTER_MARGIN, Shortlist, prefilter_candidates};
use super::priors::LanguagePriors;
use super::result::{CERTAIN, DetectionResult, RankedEncoding};
use super::sample::{ESCAPE, Sample};
use super::segment::{LastWord, Segment};
use super::utf8::{get_structural_evidence, has_structural_evidence, is_mostly_malformed};
use crate::charset::CharsetId;

/// Up to this many bytes are faster to validate than to sample.
const SHORT_INPUT_LEN: usize = 256;
/// The structural evidence at which well-formed UTF-8 is accepted without the model: if it is
/// hinted, if it is the first of a list, and otherwise.
const MIN_HINTED_UTF8_EVIDENCE: Cost = 8 * NAT;
const MIN_LISTED_UTF8_EVIDENCE: Cost = 16 * NAT;
const MIN_UTF8_EVIDENCE: Cost = 24 * NAT;
/// The confidence in a declaration when part of the input is in another encoding.
const CONFIDENCE_WITH_FRAGMENT: u32 = CERTAIN / 10 * 9;

/// Ranks the decodings of the first `len` bytes of `source`. A BOM is the caller's to handle.
pub fn rank_encodings(
    source: &mut dyn ByteSource,
    len: usize,
    hints: &DetectionHints,
) -> DetectionResult {
    let mut allowed_hints =
        hints.encodings.iter().enumerate().filter(|(_, hint)| hints.allows(hint.encoding));
    let first_hint = allowed_hints.clone().next().map(|(index, hint)| (hint.encoding, index));
    let hint_index = first_hint.map(|(_, index)| index);
    let is_utf8_unopposed = hints.allows(Encoding::UTF_8)
        && allowed_hints.all(|(_, hint)| hint.encoding == Encoding::UTF_8);
    let min_evidence =
        if first_hint.is_some() { MIN_HINTED_UTF8_EVIDENCE } else { MIN_UTF8_EVIDENCE };
    let accept_utf8 = |evidence: Option<Cost>| {
        let evidence = evidence.filter(|&evidence| evidence >= min_evidence)?;
        Some(DetectionResult::from_lead(Encoding::UTF_8, hint_index, evidence))
    };
    if is_utf8_unopposed
        && len <= SHORT_INPUT_LEN
        && let Some(result) = accept_utf8(get_whole_utf8_evidence(source.read(0..len)))
    {
        return result;
    }

    let mut sample = Sample::new(source, len);
    let has_binary_nuls = has_binary_nul_count(sample.nul_block_count, len);
    if sample.is_empty() {
        let fallback =
            if hints.allows(Encoding::UTF_8) { Encoding::UTF_8 } else { hints.candidates[0] };
        let encoding = first_hint.map_or(fallback, |(encoding, _)| encoding);
        if len == 0 || !is_wide(encoding) {
            return DetectionResult {
                is_text: !has_binary_nuls,
                ..DetectionResult::certain(encoding, hint_index)
            };
        }
        sample.add_first_block();
    }
    let segments = read_first_batch(source, len, &mut sample);
    let utf8_result =
        is_utf8_unopposed.then(|| accept_utf8(get_sampled_utf8_evidence(&segments))).flatten();
    let mut result =
        utf8_result.unwrap_or_else(|| score_candidates(source, len, hints, sample, &segments));
    result.is_text &= !has_binary_nuls || is_wide(result.best.encoding);
    result
}

/// Returns the index in `charsets` of the one that gives the most likely text. An earlier charset
/// has a higher prior than a later one.
pub fn select_charset(
    source: &mut dyn ByteSource,
    charsets: &[CharsetId],
    languages: LanguageHints,
) -> usize {
    let len = source.size();
    if len <= SHORT_INPUT_LEN
        && let Some(index) = select_charset_by_structure(source.read(0..len), charsets)
    {
        return index;
    }
    let mut sample = Sample::new(source, len);
    if sample.is_empty() || charsets.len() < 2 {
        return charsets.iter().position(|id| id.charset().is_ascii_compatible()).unwrap_or(0);
    }
    let segments = read_first_batch(source, len, &mut sample);
    if charsets[0] == CharsetId::UTF8
        && get_sampled_utf8_evidence(&segments) >= Some(MIN_UTF8_EVIDENCE)
    {
        return 0;
    }
    let entries = (0..u8::MAX).zip(charsets);
    let mut candidates: Vec<_> =
        entries.map(|(index, &id)| Candidate::from_list_entry(id, index)).collect();
    let priors = LanguagePriors::new(languages, &candidates);
    remove_unsupported(source, len, &mut candidates);
    let mut search = create_search(&candidates, &priors);
    search.run(source, len, sample, &segments);
    search.get_best().candidate.hint_index.map_or(0, usize::from)
}

/// Returns what [`select_charset`] would, if `bytes` are short and clearly are or are not UTF-8.
/// They may omit ASCII that is separated from them by punctuation.
#[inline]
pub fn select_charset_by_structure(bytes: &[u8], charsets: &[CharsetId]) -> Option<usize> {
    let [CharsetId::UTF8, other] = charsets else { return None };
    if bytes.len() > SHORT_INPUT_LEN || !other.charset().is_ascii_compatible() {
        return None;
    }
    match std::str::from_utf8(bytes) {
        Ok(_) => has_structural_evidence(bytes, MIN_LISTED_UTF8_EVIDENCE).then_some(0),
        Err(_) => is_mostly_malformed(bytes).then_some(1),
    }
}

/// Runs the prefilter and the beam search. `segments` are the first batch of `sample`.
fn score_candidates(
    source: &mut dyn ByteSource,
    len: usize,
    hints: &DetectionHints,
    sample: Sample,
    segments: &[Segment],
) -> DetectionResult {
    let named = get_named_candidates(hints);
    let weak = hints.languages.weak.union(get_domain_languages(hints.top_level_domain));
    let priors = LanguagePriors::new(LanguageHints { weak, ..hints.languages }, &named);
    let Shortlist { candidates, lead, is_plausible_text } = if hints.candidates.is_empty() {
        let mut shortlist = prefilter_candidates(named, &priors, segments, None);
        if let Some(is_supported) = check_whole_input(source, len, &shortlist.candidates) {
            let named = get_named_candidates(hints);
            shortlist = prefilter_candidates(named, &priors, segments, Some(&is_supported));
        }
        shortlist
    } else {
        let mut candidates = named;
        remove_unsupported(source, len, &mut candidates);
        let is_plausible_text = segments.iter().all(|segment| !segment.has_controls);
        Shortlist { candidates, lead: Cost::from(i16::MAX), is_plausible_text }
    };
    if let [only] = candidates[..]
        && is_plausible_text
    {
        return DetectionResult::from_lead(only.encoding, only.hint_index.map(usize::from), lead);
    }

    let mut search = create_search(&candidates, &priors);
    search.run(source, len, sample, segments);
    let mut unknown_cost = search.unknown_cost;
    // The prefilter's estimate stands for the rivals that were never scored.
    if candidates.len() == 1 || lead < PREFILTER_MARGIN {
        unknown_cost = unknown_cost.min(search.get_best().total_cost + lead);
    }
    let mut result = DetectionResult::from_search(&search, unknown_cost);

    let is_declared =
        result.best.hint_index.is_some_and(|index| hints.encodings[index].is_declaration());
    if !is_declared && segments.len() > 1 {
        let rival = SampleDecoder::new(result.best.encoding.charset);
        let mut declared = candidates.iter().filter(|each| each.is_declared());
        if let Some(upheld) =
            declared.find(|each| is_confined_to_fragment(source, len, rival, each.decoder))
        {
            result.alternatives = vec![RankedEncoding {
                confidence: CERTAIN - CONFIDENCE_WITH_FRAGMENT,
                ..result.best
            }];
            result.best = RankedEncoding::new(upheld, CONFIDENCE_WITH_FRAGMENT);
        }
    }
    result
}

fn create_search(candidates: &[Candidate], priors: &LanguagePriors) -> BeamSearch {
    BeamSearch::new(candidates.iter().map(|each| Hypothesis::new(each, priors)).collect())
}

/// If the whole input rules out one of `candidates`, returns a predicate for those it supports.
fn check_whole_input(
    source: &mut dyn ByteSource,
    len: usize,
    candidates: &[Candidate],
) -> Option<impl Fn(&Candidate) -> bool + use<>> {
    let profile = candidates
        .iter()
        .any(InputProfile::is_needed_for)
        .then(|| InputProfile::new(source, len))?;
    let has_declaration = candidates.iter().any(Candidate::is_declared);
    let is_supported = move |candidate: &Candidate| profile.supports(candidate, has_declaration);
    (!candidates.iter().all(&is_supported)).then_some(is_supported)
}

/// Removes the `candidates` that the whole input rules out, unless none would be left.
fn remove_unsupported(source: &mut dyn ByteSource, len: usize, candidates: &mut Vec<Candidate>) {
    if let Some(is_supported) = check_whole_input(source, len, candidates)
        && candidates.iter().any(&is_supported)
    {
        candidates.retain(is_supported);
    }
}

fn is_wide(encoding: Encoding) -> bool {
    matches!(SampleDecoder::new(encoding.charset), SampleDecoder::Wide { .. })
}

fn read_first_batch(source: &mut dyn ByteSource, len: usize, sample: &mut Sample) -> Vec<Segment> {
    let mut segments = Vec::with_capacity(BATCH_SIZE);
    let read_segment =
        |block_index| Segment::read(source, len, block_index, LastWord::LeaveToNextBlock);
    segments.extend(sample.take(BATCH_SIZE).map(read_segment));
    segments
}

/// Returns the structural evidence for UTF-8, if `bytes` are well-formed and have no control or ESC.
fn get_whole_utf8_evidence(bytes: &[u8]) -> Option<Cost> {
    std::str::from_utf8(bytes).ok()?;
    let has_control =
        bytes.iter().fold(false, |found, &byte| found | is_control(byte) | (byte == ESCAPE));
    // No rival decodes ASCII differently.
    (!has_control)
        .then(|| if bytes.is_ascii() { Cost::MAX } else { get_structural_evidence(bytes) })
}

/// Returns the structural evidence for UTF-8, if `segments` are well-formed and have no control.
fn get_sampled_utf8_evidence(segments: &[Segment]) -> Option<Cost> {
    let is_well_formed =
        segments.iter().all(|each| !each.has_controls && each.count_utf8_errors(1) == 0);
    is_well_formed.then(|| segments.iter().map(|each| get_structural_evidence(each.core())).sum())
}
