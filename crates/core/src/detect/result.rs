//! Turns costs into confidences, and selects the result.

use super::beam_search::{BeamSearch, Hypothesis};
use super::candidates::Candidate;
use super::encoding::{Encoding, EncodingSet};
use super::model::{Cost, Weight};

/// A confidence of 1.
pub const CERTAIN: u32 = 10_000;
/// The number of non-ASCII bytes on which half of the model's evidence would be its own error.
const MODEL_ERROR_LEN: Cost = 2;
/// A shorter sample counts as this many bytes, because its ASCII context is evidence too.
const MIN_EVIDENCE_LEN: Cost = 4;

/// One decoding of the input, with the probability that its text is right.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RankedEncoding {
    pub encoding: Encoding,
    /// In parts of [`CERTAIN`].
    pub confidence: u32,
    /// The index in `DetectionHints::encodings` of the first hint that gives this text.
    pub hint_index: Option<usize>,
}

/// The distinct decodings of an input.
#[derive(Debug, Clone, PartialEq)]
pub struct DetectionResult {
    /// The most likely one, or a declared one that is not much less likely.
    pub best: RankedEncoding,
    /// Every other text with a non-zero confidence, most likely first.
    pub alternatives: Vec<RankedEncoding>,
    /// Every encoding that was not pruned, including those that give the same text as another.
    pub plausible_encodings: EncodingSet,
    /// False for binary data.
    pub is_text: bool,
}

/// The hypotheses that give one text.
struct TextGroup {
    text_hash: u64,
    /// Relative to the best hypothesis.
    odds: f64,
    /// The lowest cost, less the override margin, of a declared hypothesis in the group.
    declared_cost: Cost,
    ranked: RankedEncoding,
}

impl RankedEncoding {
    /// Of encodings that give the same text, the first hinted one names it, or else UTF-8.
    fn get_naming_order(&self) -> (usize, bool) {
        (self.hint_index.unwrap_or(usize::MAX), self.encoding != Encoding::UTF_8)
    }

    pub(super) fn new(candidate: &Candidate, confidence: u32) -> Self {
        Self {
            encoding: candidate.encoding,
            confidence,
            hint_index: candidate.hint_index.map(usize::from),
        }
    }
}

impl DetectionResult {
    /// A result with confidence 1 and no alternative.
    pub fn certain(encoding: Encoding, hint_index: Option<usize>) -> Self {
        let best = RankedEncoding { encoding, confidence: CERTAIN, hint_index };
        Self {
            best,
            alternatives: Vec::new(),
            plausible_encodings: [encoding].into_iter().collect(),
            is_text: true,
        }
    }

    /// A result whose rivals, together, are estimated to cost `lead` more.
    pub(super) fn from_lead(encoding: Encoding, hint_index: Option<usize>, lead: Cost) -> Self {
        let mut result = Self::certain(encoding, hint_index);
        result.best.confidence = to_confidence(1.0 / (1.0 + to_odds(lead)));
        result
    }

    /// `unknown_cost` is that of all the encodings outside `search` together.
    pub(super) fn from_search(search: &BeamSearch, unknown_cost: Cost) -> Self {
        let hypotheses = &search.hypotheses;
        let mut by_cost: Vec<_> = hypotheses.iter().map(|each| (each.total_cost, each)).collect();
        by_cost.sort_unstable_by_key(|&(cost, each)| (cost, each.candidate.encoding.number()));
        let (best_cost, leader) = by_cost[0];
        let best_encoding = leader.candidate.encoding;
        let mut groups: Vec<TextGroup> = Vec::with_capacity(by_cost.len());
        for (cost, hypothesis) in by_cost {
            let (ranked, text_hash) =
                (RankedEncoding::new(&hypothesis.candidate, 0), hypothesis.text_hash);
            let group = match groups.iter().position(|group| group.text_hash == text_hash) {
                Some(index) => &mut groups[index],
                None => groups.push_mut(TextGroup {
                    text_hash,
                    odds: 0.0,
                    declared_cost: Cost::MAX,
                    ranked,
                }),
            };
            group.odds += to_odds(get_calibrated_lead(leader, hypothesis, search.evidence_len));
            if ranked.get_naming_order() < group.ranked.get_naming_order() {
                group.ranked = ranked;
            }
            if hypothesis.candidate.is_declared() {
                group.declared_cost =
                    group.declared_cost.min(cost - hypothesis.get_override_margin(best_encoding));
            }
        }
        groups.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        let total_odds =
            groups.iter().map(|group| group.odds).sum::<f64>() + to_odds(unknown_cost - best_cost);
        let chosen = groups.iter().position(|group| group.declared_cost <= best_cost).unwrap_or(0);
        groups[..=chosen].rotate_right(1);
        let mut ranking = groups.iter().map(|group| RankedEncoding {
            confidence: to_confidence(group.odds / total_odds),
            ..group.ranked
        });
        let best = ranking.next().expect("hypotheses is not empty");
        let plausible_encodings = hypotheses.iter().map(|each| each.candidate.encoding).collect();
        Self {
            best,
            alternatives: ranking.filter(|each| each.confidence > 0).collect(),
            plausible_encodings,
            is_text: search.is_text(),
        }
    }
}

/// Returns the cost of `rival` above that of `leader`, with the part that the priors do not explain
/// scaled down. The model's error on one word does not average out as it does over a long text.
fn get_calibrated_lead(leader: &Hypothesis, rival: &Hypothesis, evidence_len: Cost) -> Cost {
    let lead = rival.total_cost - leader.total_cost;
    let prior_lead = (rival.prior_cost - leader.prior_cost).clamp(0, lead);
    let len = evidence_len.max(MIN_EVIDENCE_LEN);
    lead - (lead - prior_lead) * MODEL_ERROR_LEN / (len + MODEL_ERROR_LEN)
}

/// Rounds down, so that confidences never add up to more than [`CERTAIN`].
fn to_confidence(probability: f64) -> u32 {
    (probability * f64::from(CERTAIN) + 0.01) as u32
}

/// Returns the calibrated probability ratio of two hypotheses whose costs differ by `cost_delta`.
/// It only multiplies and divides, because `exp` and `powi` differ between platforms.
fn to_odds(cost_delta: Cost) -> f64 {
    let exponent = cost_delta.unsigned_abs().min(255);
    let (mut odds, mut factor) = (1.0, f64::from(Weight::OddsPerCostUnit.get()) / 1000.0);
    for bit in 0..8 {
        odds *= if exponent >> bit & 1 == 1 { factor } else { 1.0 };
        factor *= factor;
    }
    if cost_delta < 0 { 1.0 / odds } else { odds }
}
