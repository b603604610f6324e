//! Scores the candidates a segment at a time, and prunes those that fall behind.

use super::byte_source::ByteSource;
use super::candidates::Candidate;
use super::decoder::{SampleDecoder, get_character_table};
use super::encoding::Encoding;
use super::mixture::{DecodedSegment, Mixture, combine_hash};
use super::model::{Cost, LANE_COUNT, Lanes, NAT, get_min};
use super::priors::LanguagePriors;
use super::sample::Sample;
use super::seen_bigrams::SeenBigrams;
use super::segment::{LastWord, Segment};
use crate::simd::blocks::ByteSet;

/// How many segments are scored between two prunings.
pub const BATCH_SIZE: usize = 4;
const MAX_SEGMENT_COUNT: usize = 96;
/// A hypothesis is pruned when it costs this much more than the best.
const BEAM_WIDTH: Cost = 10 * NAT;
/// The maximum that one segment counts against a candidate: it may be a pasted fragment in another
/// encoding.
const FOREIGN_SEGMENT: Cost = 60 * NAT;
/// The same against a declared one, which therefore stands if it fits a third of the segments.
const FOREIGN_SEGMENT_IF_DECLARED: Cost = 28 * NAT;
/// The cost difference that is ignored in a segment that repeats earlier ones.
const REPETITION_ALLOWANCE: Cost = 3 * NAT;
/// The prior cost of an undeclared input with any malformed sequence.
const MALFORMED_INPUT: Cost = 4 * NAT;
/// The prior cost of an encoding that is not among the candidates.
const UNKNOWN_ENCODING: Cost = 8 * NAT;
/// What a binary segment counts in favor of that.
const BINARY_SEGMENT: Cost = 4 * NAT;

/// How much more likely another decoding must be to replace a declared one. This is a loss ratio,
/// not a probability: following a label is never worse than what a browser does.
const OVERRIDE_MARGIN: Cost = 12 * NAT;
/// The same if the declared decoding is malformed, or its label is a fallback.
const WEAK_OVERRIDE_MARGIN: Cost = 7 * NAT;

/// A candidate, with its costs so far.
#[derive(Clone)]
pub struct Hypothesis {
    pub candidate: Candidate,
    /// With a minimum of zero.
    language_priors: Lanes,
    /// The cost for each main language of the input, including its prior. Each segment's costs are
    /// relative to its best decoding.
    totals: Lanes,
    /// The sum over the segments of its cost above the best decoding, in any language.
    regret: Cost,
    /// The value of `total_cost` before any segment.
    pub prior_cost: Cost,
    /// The minimum of `totals`, with the priors that do not depend on the language.
    pub total_cost: Cost,
    /// Equal for two hypotheses that give the same text so far.
    pub text_hash: u64,
    is_malformed: bool,
    last: SegmentScore,
}

/// One segment under one hypothesis.
#[derive(Clone)]
struct SegmentScore {
    model_costs: Lanes,
    min_model_cost: Cost,
    fallback_cost: Cost,
    text_hash: u64,
    is_malformed: bool,
}

impl SegmentScore {
    fn get_min_cost(&self) -> Cost {
        self.min_model_cost.min(self.fallback_cost)
    }
}

impl Hypothesis {
    pub fn new(candidate: &Candidate, priors: &LanguagePriors) -> Self {
        let totals = priors.get_costs(candidate);
        let min = get_min(&totals);
        let prior_cost = candidate.prior + Cost::from(min);
        Self {
            candidate: *candidate,
            language_priors: totals.map(|cost| cost - min),
            totals,
            regret: 0,
            prior_cost,
            total_cost: prior_cost,
            text_hash: 0,
            is_malformed: false,
            last: SegmentScore {
                model_costs: [0; LANE_COUNT],
                min_model_cost: 0,
                fallback_cost: 0,
                text_hash: 0,
                is_malformed: false,
            },
        }
    }

    /// Adds the `last` score, relative to `baseline_cost`. `unseen_ratio` is that of its segment.
    fn add_last_score(&mut self, baseline_cost: Cost, unseen_ratio: Cost) {
        let delta = (self.last.fallback_cost - baseline_cost).max(0);
        let max_delta = match self.candidate.is_declared() {
            false => delta.min(FOREIGN_SEGMENT),
            true if self.last.is_malformed => delta.min(FOREIGN_SEGMENT_IF_DECLARED),
            // Unusual text is often one thing many times over.
            true => {
                (delta * unseen_ratio / SeenBigrams::ALL_UNSEEN).min(FOREIGN_SEGMENT_IF_DECLARED)
            }
        } as i16;
        let get_delta = |cost: i16| (cost - baseline_cost as i16).max(0).min(max_delta);
        for (total, &cost) in self.totals.iter_mut().zip(&self.last.model_costs) {
            *total += get_delta(cost);
        }
        self.regret += Cost::from(get_delta(self.last.min_model_cost as i16));
        let is_penalized = self.is_malformed && !self.candidate.is_declared();
        let malformed_cost = if is_penalized { MALFORMED_INPUT } else { 0 };
        self.total_cost = self.candidate.prior + malformed_cost + Cost::from(get_min(&self.totals));
    }

    /// Returns by how much it may cost more than the best hypothesis, whose encoding is `rival`,
    /// and still be chosen.
    pub fn get_override_margin(&self, rival: Encoding) -> Cost {
        if !self.candidate.is_declared() {
            return 0;
        }
        match (self.candidate.is_fallback_label(), self.is_malformed) {
            // Text in windows-1252 is hardly ever well-formed UTF-8 too.
            (true, _) if rival == Encoding::UTF_8 => 0,
            (false, false) => OVERRIDE_MARGIN,
            _ => WEAK_OVERRIDE_MARGIN,
        }
    }
}

pub struct BeamSearch {
    pub hypotheses: Vec<Hypothesis>,
    /// The total cost of an encoding that is not among the candidates.
    pub unknown_cost: Cost,
    /// The number of non-ASCII bytes in the segments so far.
    pub evidence_len: Cost,
    /// The block index and `is_partial` of each segment so far.
    scored_blocks: Vec<(u32, bool)>,
    seen_bigrams: SeenBigrams,
    binary_segment_count: usize,
}

impl BeamSearch {
    /// `hypotheses` is not empty.
    pub fn new(hypotheses: Vec<Hypothesis>) -> Self {
        Self {
            hypotheses,
            unknown_cost: UNKNOWN_ENCODING,
            evidence_len: 0,
            scored_blocks: Vec::with_capacity(4 * BATCH_SIZE),
            seen_bigrams: SeenBigrams::EMPTY,
            binary_segment_count: 0,
        }
    }

    /// Scores `first_batch`, then more of `sample` until one hypothesis is left or nothing new is.
    pub fn run(
        &mut self,
        source: &mut dyn ByteSource,
        len: usize,
        mut sample: Sample,
        first_batch: &[Segment],
    ) {
        first_batch.iter().for_each(|segment| self.score_segment(segment));
        self.prune_hypotheses();
        // A short first batch is the whole sample.
        if first_batch.len() < BATCH_SIZE {
            return;
        }
        let mut disputed_bytes = None;
        while self.hypotheses.len() > 1 && self.scored_blocks.len() < MAX_SEGMENT_COUNT {
            // Similar charsets may differ in one byte of the input, so the sample turns to those.
            if let Some(bytes) =
                self.find_disputed_bytes().filter(|&bytes| Some(bytes) != disputed_bytes)
            {
                sample = Sample::with_bytes(source, len, &bytes);
                disputed_bytes = Some(bytes);
            }
            let last_word = if disputed_bytes.is_some() {
                LastWord::Include
            } else {
                LastWord::LeaveToNextBlock
            };
            // A partial segment may have left a disputed byte to its neighbor.
            let is_new = |&index: &u32| {
                !self.scored_blocks.contains(&(index, false))
                    && (disputed_bytes.is_some() || !self.scored_blocks.contains(&(index, true)))
            };
            let batch: Vec<_> = sample.by_ref().filter(is_new).take(BATCH_SIZE).collect();
            if batch.is_empty() {
                break;
            }
            for block_index in batch {
                self.score_segment(&Segment::read(source, len, block_index, last_word));
            }
            self.prune_hypotheses();
        }
    }

    /// Returns the first hypothesis with the lowest cost.
    pub fn get_best(&self) -> &Hypothesis {
        self.hypotheses.iter().min_by_key(|each| each.total_cost).expect("hypotheses is not empty")
    }

    /// Whether the segments so far are text, as opposed to binary data.
    pub fn is_text(&self) -> bool {
        let fits = |each: &Hypothesis| each.total_cost <= self.unknown_cost + BINARY_SEGMENT;
        self.binary_segment_count == 0
            || self.binary_segment_count * 2 <= self.scored_blocks.len()
                && self.hypotheses.iter().any(fits)
    }

    fn prune_hypotheses(&mut self) {
        let best = self.get_best();
        let best_encoding = best.candidate.encoding;
        // If even the best has regret, the input is mixed, and a few segments may mislead.
        let max_cost = best.total_cost + BEAM_WIDTH + best.regret;
        self.hypotheses
            .retain(|each| each.total_cost <= max_cost + each.get_override_margin(best_encoding));
    }

    /// Returns the bytes that the hypotheses decode differently, if all are single-byte charsets.
    fn find_disputed_bytes(&self) -> Option<ByteSet> {
        let get_table = |hypothesis: &Hypothesis| match hypothesis.candidate.decoder {
            SampleDecoder::SingleByte(id) => Some(&get_character_table(id)[0x80..]),
            _ => None,
        };
        let first_table = get_table(&self.hypotheses[0])?;
        let mut differences = [0; 128];
        for hypothesis in &self.hypotheses[1..] {
            let pairs = first_table.iter().zip(get_table(hypothesis)?);
            differences.iter_mut().zip(pairs).for_each(|(bits, (a, b))| *bits |= a ^ b);
        }
        let bytes = (0x80..=0xFF).filter(|&byte| differences[usize::from(byte & 0x7F)] != 0);
        Some(bytes.fold(ByteSet::EMPTY, ByteSet::with))
    }

    /// Adds the costs of `segment` to every hypothesis.
    pub fn score_segment(&mut self, segment: &Segment) {
        self.scored_blocks.push((segment.block_index, segment.is_partial));
        if segment.core().is_empty() {
            return;
        }
        let mixture = Mixture::new(segment);
        if self.decode_segment(segment, &mixture) {
            self.binary_segment_count += 1;
            self.unknown_cost -= BINARY_SEGMENT;
            return;
        }
        // It may be a padded field, so it is still evidence for the encoding.
        self.binary_segment_count += usize::from(segment.has_padding());

        let best_cost =
            self.hypotheses.iter().map(|each| each.last.get_min_cost()).min().unwrap_or(0);
        let unseen_ratio = self.seen_bigrams.insert_all(segment.core());
        let is_repetition = unseen_ratio == 0;
        let baseline_cost = best_cost + if is_repetition { REPETITION_ALLOWANCE } else { 0 };
        for hypothesis in &mut self.hypotheses {
            hypothesis.add_last_score(baseline_cost, unseen_ratio);
        }
        if !is_repetition {
            self.evidence_len += mixture.non_ascii_len;
            self.unknown_cost += mixture.non_text_cost - best_cost;
        }
    }

    /// Sets the `last` score of every hypothesis. Returns whether `segment` is binary data.
    fn decode_segment(&mut self, segment: &Segment, mixture: &Mixture) -> bool {
        let mut text = DecodedSegment::EMPTY;
        let (mut best_cost, mut is_binary) = (Cost::MAX, false);
        for index in 0..self.hypotheses.len() {
            let (earlier, [hypothesis, ..]) = self.hypotheses.split_at_mut(index) else { break };
            text.decode(segment, hypothesis.candidate.decoder);
            let Hypothesis { candidate, language_priors, last, .. } = hypothesis;
            if let Some(same_text) = earlier.iter().find(|other| other.last.text_hash == text.hash)
            {
                last.model_costs = same_text.last.model_costs;
                last.min_model_cost = same_text.last.min_model_cost;
            } else {
                last.model_costs = mixture.get_model_costs(&text);
                last.min_model_cost = get_min(&last.model_costs).into();
            }
            last.fallback_cost =
                mixture.get_fallback_cost(&text, candidate, &last.model_costs, language_priors);
            (last.text_hash, last.is_malformed) = (text.hash, text.is_malformed);
            if segment.has_controls && last.min_model_cost < best_cost {
                best_cost = last.min_model_cost;
                is_binary = best_cost > mixture.binary_cost || text.is_mostly_invalid();
            }
            hypothesis.text_hash = combine_hash(hypothesis.text_hash, text.hash);
            hypothesis.is_malformed |= text.is_malformed;
        }
        is_binary
    }
}
