//! A first pass with unigram costs, which scores all the single-byte charsets at once. It drops the
//! candidates that have no chance, which on most inputs is all but one.

use super::beam_search::BATCH_SIZE;
use super::candidates::{Candidate, get_detectable_candidates};
use super::decoder::{ASCII_BYTE_COST, SampleDecoder, get_character_table};
use super::mixture::RANDOM_BYTE;
use super::model::{
    Adjacency, Cost, MALFORMED, NAT, create_unigram_scorer, get_cost_with_adjacency, get_min,
};
use super::priors::LanguagePriors;
use super::segment::Segment;
use crate::simd::blocks::run_vectorized;
use std::sync::OnceLock;

/// A cost for each detectable candidate, in the order of their table.
type CandidateCosts = [i16; LANE_COUNT];
const LANE_COUNT: usize = 64;

/// A candidate is dropped when it costs this much more than the best.
pub const PREFILTER_MARGIN: Cost = 9 * NAT;
/// The same when the best is a declared single-byte charset, and the segments are the whole input.
/// A rival is then scored only if it could lower the confidence below 0.99.
const CONFIRMED_MARGIN: Cost = 5 * NAT + 1;
/// No rival of such a charset is scored on this many non-ASCII bytes, which cannot override it,
/// unless they may be UTF-8.
const MAX_UNSCORED_LEN: Cost = 3;
const UTF8_LANE: usize = 0;
/// The error that ignoring context may cause for a non-ASCII byte: among others, and next to ASCII.
const TOLERANCE_IN_RUN: i16 = 1;
const TOLERANCE_NEXT_TO_ASCII: i16 = 6;
const MAX_SEGMENT_COST: i16 = 40 * NAT as i16;
/// Text that the model describes costs less than this for each byte.
const MAX_TEXT_BYTE_COST: i16 = 17;
/// More than any segment costs.
const IMPOSSIBLE: i16 = 8000;

struct Tables {
    /// The cost of each non-ASCII byte, for each [`Adjacency`], in the single-byte charsets.
    byte_costs: [[[u8; LANE_COUNT]; 3]; 128],
    /// For each non-ASCII byte, the first lane that decodes it as this lane does.
    character_ids: [[u8; LANE_COUNT]; 128],
    /// Zero for the single-byte charsets, and [`IMPOSSIBLE`] for the others.
    initial_costs: CandidateCosts,
    /// Optimistic: with half the prior of the candidate's most likely language.
    priors: CandidateCosts,
}

fn get_tables() -> &'static Tables {
    static TABLES: OnceLock<Box<Tables>> = OnceLock::new();
    TABLES.get_or_init(|| {
        let [initial_costs, priors] = [[IMPOSSIBLE; LANE_COUNT]; 2];
        let mut tables = Box::new(Tables {
            byte_costs: [[[0; LANE_COUNT]; 3]; 128],
            character_ids: [std::array::from_fn(|lane| lane as u8); 128],
            initial_costs,
            priors,
        });
        let mut characters = [[0; LANE_COUNT]; 128];
        let language_priors = LanguagePriors::new(Default::default(), &[]);
        for (lane, candidate) in get_detectable_candidates().iter().enumerate() {
            tables.priors[lane] =
                candidate.prior as i16 + get_min(&language_priors.get_costs(candidate)) / 2;
            let SampleDecoder::SingleByte(id) = candidate.decoder else { continue };
            tables.initial_costs[lane] = 0;
            for (index, &character) in get_character_table(id)[0x80..].iter().enumerate() {
                let rows = &mut tables.byte_costs[index];
                characters[index][lane] = character;
                let first_lane = characters[index].iter().position(|&each| each == character);
                tables.character_ids[index][lane] = first_lane.unwrap_or(lane) as u8;
                for adjacency in
                    [Adjacency::NonAscii, Adjacency::AsciiLetter, Adjacency::OtherAscii]
                {
                    rows[adjacency as usize][lane] =
                        get_cost_with_adjacency(character.into(), adjacency) as u8;
                }
            }
        }
        tables
    })
}

/// The candidates that passed.
pub struct Shortlist {
    pub candidates: Vec<Candidate>,
    /// An estimate of how much more than the best candidate the dropped ones cost.
    pub lead: Cost,
    /// Whether every segment is plausible text in some candidate.
    pub is_plausible_text: bool,
}

/// Selects the candidates that may be the most likely for `segments`: among `named` and the
/// detectable ones, without those that `is_supported` rejects. A declared candidate always passes.
pub fn prefilter_candidates(
    named: Vec<Candidate>,
    priors: &LanguagePriors,
    segments: &[Segment],
    is_supported: Option<&dyn Fn(&Candidate) -> bool>,
) -> Shortlist {
    run_vectorized(
        #[inline(always)]
        || select_candidates(named, priors, segments, is_supported),
    )
}

#[inline(always)]
fn select_candidates(
    named: Vec<Candidate>,
    priors: &LanguagePriors,
    segments: &[Segment],
    is_supported: Option<&dyn Fn(&Candidate) -> bool>,
) -> Shortlist {
    let (mut candidates, detectable) = (named, get_detectable_candidates());
    let mut totals = get_tables().priors;
    let mut excluded = [0; LANE_COUNT];
    for candidate in &candidates {
        if let Some(lane) = candidate.table_index {
            totals[usize::from(lane)] = candidate.prior as i16;
        }
    }
    if priors.has_hints() {
        let lanes = totals.iter_mut().zip(detectable);
        lanes.for_each(|(total, each)| *total += priors.get_min_hint_cost(each) as i16);
    }
    if let Some(is_supported) = is_supported {
        for (lane, candidate) in (0..).zip(detectable) {
            let candidate =
                candidates.iter().find(|each| each.table_index == Some(lane)).unwrap_or(candidate);
            if !is_supported(candidate) {
                (totals[usize::from(lane)], excluded[usize::from(lane)]) = (IMPOSSIBLE, IMPOSSIBLE);
            }
        }
        candidates.retain(is_supported);
    }

    let (mut regrets, mut is_plausible_text, mut total_non_ascii_len) = ([0; LANE_COUNT], true, 0);
    for segment in segments {
        let UnigramScores { costs, non_ascii_len, tolerance } = score_segment(segment);
        let costs: CandidateCosts = std::array::from_fn(|lane| costs[lane] + excluded[lane]);
        total_non_ascii_len += non_ascii_len;
        let min = get_min(&costs);
        let is_noise = min > segment.core().len() as i16 * MAX_TEXT_BYTE_COST;
        is_plausible_text &= !is_noise && !segment.has_controls;
        if !is_noise || non_ascii_len < 12 {
            let lanes = regrets.iter_mut().zip(costs);
            lanes.for_each(|(regret, cost)| {
                *regret += (cost - min - tolerance).clamp(0, MAX_SEGMENT_COST)
            });
        }
    }
    totals.iter_mut().zip(regrets).for_each(|(total, regret)| *total += regret);

    let best = get_min(&totals);
    let best_lane = totals.iter().position(|&total| total == best).unwrap_or(0);
    // If even the best has regret, the input is mixed, and a few segments may mislead.
    let mut max_cost = best + PREFILTER_MARGIN as i16 + 2 * regrets[best_lane];
    let is_best_declared = candidates
        .iter()
        .any(|each| each.is_declared() && each.table_index == Some(best_lane as u8));
    let is_single_byte = matches!(detectable[best_lane].decoder, SampleDecoder::SingleByte(_));
    if is_best_declared
        && is_single_byte
        && is_plausible_text
        && segments.len() < BATCH_SIZE
        && regrets[best_lane] == 0
    {
        max_cost = best + CONFIRMED_MARGIN as i16;
        if total_non_ascii_len <= MAX_UNSCORED_LEN && totals[UTF8_LANE] > max_cost {
            max_cost = best;
        }
        exclude_same_text(&mut totals, best_lane, segments);
    }
    let passes = |lane: u8| totals[usize::from(lane)] <= max_cost;
    candidates.retain(|each| each.is_declared() || each.table_index.is_none_or(passes));
    for (lane, candidate) in (0..).zip(detectable).filter(|&(lane, _)| passes(lane)) {
        if candidates.iter().all(|each| each.table_index != Some(lane)) {
            candidates.push(*candidate);
        }
    }
    let best_dropped =
        get_min(&totals.map(|total| if total > max_cost { total } else { IMPOSSIBLE }));
    Shortlist { candidates, lead: (best_dropped - best).into(), is_plausible_text }
}

/// Sets `totals` to [`IMPOSSIBLE`] for the other single-byte charsets that decode `segments` as `lane` does.
#[inline(always)]
fn exclude_same_text(totals: &mut CandidateCosts, lane: usize, segments: &[Segment]) {
    let (tables, mut differences) = (get_tables(), [0; LANE_COUNT]);

    for &byte in segments.iter().flat_map(Segment::core).filter(|byte| !byte.is_ascii()) {
        let ids = &tables.character_ids[usize::from(byte & 0x7F)];
        differences.iter_mut().zip(ids).for_each(|(bits, id)| *bits |= id ^ ids[lane]);
    }

    for (index, total) in totals.iter_mut().enumerate() {
        let is_same =
            (differences[index] == 0) & (tables.initial_costs[index] == 0) & (index != lane);
        *total = if is_same { IMPOSSIBLE } else { *total };
    }
}

struct UnigramScores {
    costs: CandidateCosts,
    non_ascii_len: Cost,
    /// By how much ignoring context may have distorted `costs`.
    tolerance: i16,
}

#[inline(always)]
fn score_segment(segment: &Segment) -> UnigramScores {
    let (bytes, tables) = (segment.core(), get_tables());
    let mut costs = tables.initial_costs;
    let (mut ascii_cost, mut non_ascii_len, mut word_byte_count, mut tolerance) = (0, 0, 0, 0);
    let mut previous = b' ';
    for (index, &byte) in bytes.iter().enumerate() {
        if byte.is_ascii() {
            ascii_cost += if byte < b'\t' { 3 * ASCII_BYTE_COST } else { ASCII_BYTE_COST };
            word_byte_count += Cost::from(byte == b' ' || byte.is_ascii_lowercase());
        } else {
            let next = *bytes.get(index + 1).unwrap_or(&b' ');
            let (adjacency, byte_tolerance) =
                match previous.is_ascii_alphabetic() | next.is_ascii_alphabetic() {
                    true => (Adjacency::AsciiLetter, TOLERANCE_NEXT_TO_ASCII),
                    false if (previous | next).is_ascii() => {
                        (Adjacency::OtherAscii, TOLERANCE_NEXT_TO_ASCII)
                    }
                    false => (Adjacency::NonAscii, TOLERANCE_IN_RUN),
                };
            let row = &tables.byte_costs[usize::from(byte & 0x7F)][adjacency as usize];
            costs.iter_mut().zip(row).for_each(|(sum, &cost)| *sum += i16::from(cost));
            non_ascii_len += 1;
            tolerance += byte_tolerance;
        }
        previous = byte;
    }
    costs.iter_mut().for_each(|cost| *cost += ascii_cost as i16);

    // UTF-16 without a control byte is CJK, which looks like a mix of all byte values.
    let is_byte_mix = 3 * (non_ascii_len + word_byte_count) < 2 * bytes.len() as Cost;
    let max_text_cost = bytes.len() as i16 * MAX_TEXT_BYTE_COST;
    for (lane, candidate) in get_detectable_candidates().iter().enumerate() {
        let cost = match candidate.decoder {
            SampleDecoder::Utf8 => ascii_cost + get_utf8_cost(segment, non_ascii_len),
            SampleDecoder::MultiByte(decoder) => {
                let cost = decoder.get_unigram_cost(bytes);
                let is_aligned = !segment.is_unaligned
                    || cost < non_ascii_len * Cost::from(MAX_TEXT_BYTE_COST - 2);
                let get_shifted_cost = || decoder.get_unigram_cost(&bytes[1..]) + ASCII_BYTE_COST;
                ascii_cost + if is_aligned { cost } else { cost.min(get_shifted_cost()) }
            }
            SampleDecoder::SevenBit { .. } => ascii_cost + non_ascii_len * 12 * NAT,
            SampleDecoder::Wide { width, .. }
                if segment.has_controls
                    || width == 2 && (is_byte_mix || get_min(&costs) > max_text_cost * 7 / 8) =>
            {
                get_wide_cost(segment, candidate.decoder, width)
            }
            SampleDecoder::Wide { .. } => continue,
            SampleDecoder::SingleByte(_) => break,
        };
        costs[lane] = cost as i16;
    }
    if segment.has_controls {
        let binary_cost = (bytes.len() as Cost * RANDOM_BYTE) as i16;
        costs.iter_mut().for_each(|cost| *cost = binary_cost.min(*cost));
    }
    UnigramScores { costs, non_ascii_len, tolerance }
}

/// Returns the cost of the non-ASCII bytes of `segment` as UTF-8.
fn get_utf8_cost(segment: &Segment, non_ascii_len: Cost) -> Cost {
    const MAX_ERROR_COUNT: usize = 4;
    /// A few common letters must not eliminate the double-byte charsets before they are scored.
    const MIN_CHARACTER_COST: Cost = 6 * NAT;
    /// No well-formed character costs more, since the text may be outside the model.
    const MAX_CHARACTER_COST: Cost = 9 * NAT;
    if segment.count_utf8_errors(MAX_ERROR_COUNT) == MAX_ERROR_COUNT {
        return non_ascii_len * 9 * NAT;
    }
    let (mut cost, mut get_cost) = (0, create_unigram_scorer());
    let bytes = &segment.core()[segment.count_continuation_bytes()..];
    let incomplete_len = SampleDecoder::Utf8.decode(bytes, |character| {
        cost += match character {
            ..0x80 => 0,
            MALFORMED => 12 * NAT,
            _ => get_cost(character).clamp(MIN_CHARACTER_COST, MAX_CHARACTER_COST),
        };
    });
    cost + if segment.is_last && incomplete_len > 0 { 12 * NAT } else { 0 }
}

fn get_wide_cost(segment: &Segment, decoder: SampleDecoder, width: u8) -> Cost {
    let bytes = segment.core();
    let skipped_len = bytes.len().min(segment.offset.wrapping_neg() % usize::from(width));
    let (mut cost, mut get_cost) = (0, create_unigram_scorer());
    let incomplete_len =
        decoder.decode(&bytes[skipped_len..], |character| cost += get_cost(character));
    cost * Cost::from(width / 2) + (skipped_len + incomplete_len) as Cost * RANDOM_BYTE
}
