//! `fit_weights CASES_FILE WEIGHTS_FILE`, run by scripts/model/index.ts.
//!
//! Minimizes the detector's log loss on the cases by coordinate descent, starting from the current
//! weights, and rewrites their values in `WEIGHTS_FILE`.

use bianma_core::detect::{
    CERTAIN, Cost, DetectionHints, Encoding, EncodingHint, HintSource, LanguageHints, LanguageSet,
    SampleDecoder, Weight, rank_encodings,
};
use std::error::Error;

/// Added to each probability, so that a case that the prefilter loses has a finite loss.
const MIN_PROBABILITY: f64 = 1e-4;
/// A step must reduce the total loss by this many nats. A smaller gain is noise.
const MIN_GAIN: f64 = 2.0;

struct Case {
    bytes: Vec<u8>,
    expected_text: Vec<u32>,
    label: Option<EncodingHint>,
    languages: LanguageHints,
    candidates: Vec<Encoding>,
}

fn decode(bytes: &[u8], encoding: Encoding) -> Vec<u32> {
    let mut text = Vec::with_capacity(bytes.len());
    SampleDecoder::new(encoding.charset).decode(bytes, |character| text.push(character));
    text
}

fn parse_case(line: &str) -> Option<Case> {
    let [hex, encoding, label, strong, weak, candidates] = line.split('\t').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let parse_byte = |index| u8::from_str_radix(hex.get(index..index + 2)?, 16).ok();
    let bytes: Vec<_> = (0..hex.len()).step_by(2).map(parse_byte).collect::<Option<_>>()?;
    let [strong, weak] = [strong, weak].map(|tags| LanguageSet::from_tags(tags.as_bytes()));
    Some(Case {
        expected_text: decode(&bytes, Encoding::named(encoding)?),
        bytes,
        label: Encoding::named(label)
            .map(|encoding| EncodingHint { encoding, source: HintSource::Header }),
        languages: LanguageHints { strong, weak },
        candidates: candidates.split_whitespace().map(Encoding::named).collect::<Option<_>>()?,
    })
}

/// Returns minus the logarithm of the confidence in the expected text.
fn compute_loss(case: &Case) -> f64 {
    let hints = DetectionHints {
        encodings: case.label.as_slice(),
        candidates: &case.candidates,
        languages: case.languages,
        ..DetectionHints::default()
    };
    let result = rank_encodings(&mut &case.bytes[..], case.bytes.len(), &hints);
    let mut ranking = [result.best].into_iter().chain(result.alternatives);
    let expected = ranking.find(|each| decode(&case.bytes, each.encoding) == case.expected_text);
    let confidence = expected.map_or(0, |each| each.confidence);
    -((f64::from(confidence) / f64::from(CERTAIN) + MIN_PROBABILITY) / (1.0 + MIN_PROBABILITY)).ln()
}

/// Moves each weight in turn for as long as that reduces the loss. Returns whether any moved.
fn descend(cases: &[Case]) -> bool {
    // A few steps do not change the loss of a case that is decided by a wide margin.
    let undecided: Vec<_> =
        cases.iter().filter(|case| compute_loss(case) > 2.0 * MIN_PROBABILITY).collect();
    let compute_total_loss = || undecided.iter().copied().map(compute_loss).sum::<f64>();
    let (mut best_loss, mut has_moved) = (compute_total_loss(), false);
    for (weight, range) in Weight::ALL {
        let step_size: Cost = ((range.end() - range.start()) / 10).max(1);
        for step in [step_size, -step_size] {
            let initial_value = weight.get();
            while range.contains(&(weight.get() + step)) {
                weight.set(weight.get() + step);
                let loss = compute_total_loss();
                if loss > best_loss - MIN_GAIN {
                    weight.set(weight.get() - step);
                    break;
                }
                best_loss = loss;
            }
            if weight.get() != initial_value {
                has_moved = true;
                break;
            }
        }
    }
    println!("Mean log loss: {:.5}", best_loss / cases.len() as f64);
    has_moved
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, cases_file, weights_file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fit_weights CASES_FILE WEIGHTS_FILE".into());
    };
    let lines = std::fs::read_to_string(cases_file)?;
    let parse_line = |line| parse_case(line).ok_or_else(|| format!("Invalid case: {line}"));
    let cases = lines.lines().map(parse_line).collect::<Result<Vec<_>, _>>()?;
    let format_weights =
        || Weight::ALL.iter().map(|(weight, _)| format!(" {weight:?} = {} in", weight.get()));
    let initial_entries: Vec<_> = format_weights().collect();
    while descend(&cases) {}
    let mut source = std::fs::read_to_string(weights_file)?;
    for (initial, fitted) in initial_entries.iter().zip(format_weights()) {
        source = source.replace(initial, &fitted);
    }
    Ok(std::fs::write(weights_file, source)?)
}
