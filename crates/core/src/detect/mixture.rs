//! The cost of one segment under one decoding: the minimum over the components of a mixture.
//!
//! | Component             | Cost                                                                 |
//! |-----------------------|----------------------------------------------------------------------|
//! | prose, names, symbols | that of the model, in each language                                  |
//! | another language      | the same, in the best language, with that language's prior           |
//! | out-of-model text     | uniform over the characters of the encoding                          |
//! | non-text              | uniform over bytes, so that it favors no encoding                    |

use super::candidates::Candidate;
use super::decoder::SampleDecoder;
use super::model::{
    Cost, LANE_COUNT, Lanes, MALFORMED, NAT, Weight, get_ascii_cost, get_min, is_control,
    is_invalid, score_ascii_words, score_text,
};
use super::segment::Segment;

/// A byte of a character that the segment shares with its neighbor.
const SHARED_BYTE: Cost = 13;
/// An input that ends inside a character.
const TRUNCATED_CHARACTER: Cost = 9 * NAT;
/// A uniformly distributed byte: ln 256.
pub const RANDOM_BYTE: Cost = 22;
/// The evidence of an ISO-2022-JP shift to JIS X 0208, whose bytes every component scores as ASCII.
const JIS_SHIFT_CREDIT: Cost = 6 * NAT;
/// An invalid character in out-of-model text.
const INVALID_CHARACTER: Cost = 6 * NAT;
/// Out-of-model text still gets this fraction (as a divisor) of the model's excess cost, so that
/// unusual text ranks above nonsense. A declaration vouches for its text instead.
const MODEL_SHARE_DIVISOR: Cost = 4;

#[inline(always)]
pub fn combine_hash(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The characters of a segment under one decoding.
pub struct DecodedSegment {
    characters: [u32; Segment::MAX_LEN],
    len: usize,
    /// The cost that the characters do not show, such as that of the incomplete ones at the ends.
    surcharge: Cost,
    /// Whether it has a malformed sequence, or ends the input inside a character.
    pub is_malformed: bool,
    /// Equal for two decodings that give the same text.
    pub hash: u64,
}

impl DecodedSegment {
    pub const EMPTY: Self = Self {
        characters: [0; Segment::MAX_LEN],
        len: 0,
        surcharge: 0,
        is_malformed: false,
        hash: 0,
    };

    /// Replaces the characters with those of `segment`.
    pub fn decode(&mut self, segment: &Segment, decoder: SampleDecoder) {
        let bytes = segment.core();
        let skipped_len = bytes.len().min(match decoder {
            SampleDecoder::Utf8 => segment.count_continuation_bytes(),
            SampleDecoder::Wide { width, .. } => segment.offset.wrapping_neg() % usize::from(width),
            SampleDecoder::MultiByte(decoder) if segment.is_unaligned => {
                let shifted_cost = decoder.get_unigram_cost(&bytes[1..]) + SHARED_BYTE;
                usize::from(shifted_cost < decoder.get_unigram_cost(bytes))
            }
            _ => 0,
        });
        let (mut len, mut malformed_count, mut hash) = (0, 0, 0);
        let incomplete_len = decoder.decode(&bytes[skipped_len..], |character| {
            self.characters[len] = character;
            len += 1;
            malformed_count += Cost::from(character == MALFORMED);
            hash = combine_hash(hash, character.into());
        });
        self.len = len;
        let is_truncated = incomplete_len > 0 && segment.is_last;
        self.is_malformed = is_truncated || malformed_count > 0;
        self.surcharge = skipped_len as Cost * SHARED_BYTE
            + if is_truncated { TRUNCATED_CHARACTER } else { incomplete_len as Cost * SHARED_BYTE };
        // An error costs more where it spans four bytes, and where no truncation can explain it.
        self.surcharge += match decoder {
            SampleDecoder::Wide { width: 4, .. } => {
                20 * NAT * (malformed_count + self.count(|each| each > 0xFFFF && is_invalid(each)))
            }
            SampleDecoder::SingleByte(_) => 4 * NAT * malformed_count,
            SampleDecoder::SevenBit { has_escapes: true } => {
                let shifts =
                    bytes.array_windows().filter(|&each| matches!(each, b"\x1B$B" | b"\x1B$@"));
                -JIS_SHIFT_CREDIT * shifts.count() as Cost
            }
            _ => 0,
        };
        self.hash = combine_hash(hash, self.surcharge as u64);
    }

    fn count(&self, predicate: impl Fn(u32) -> bool) -> Cost {
        self.characters[..self.len].iter().filter(|&&character| predicate(character)).count()
            as Cost
    }

    pub fn is_mostly_invalid(&self) -> bool {
        self.count(is_invalid) * 4 >= self.len.max(8) as Cost
    }
}

/// The parts of the mixture that are the same for every decoding of one segment.
pub struct Mixture {
    ascii_word_costs: Lanes,
    ascii_cost: Cost,
    len: Cost,
    pub non_ascii_len: Cost,
    /// The cost in the non-text component, where ASCII is still ASCII.
    pub non_text_cost: Cost,
    /// The cost as part of a binary file, where the ASCII is random too.
    pub binary_cost: Cost,
}

impl Mixture {
    pub fn new(segment: &Segment) -> Self {
        let bytes = segment.core();
        let (ascii_cost, len) = (get_ascii_cost(bytes), bytes.len() as Cost);
        let non_ascii_len = bytes.iter().filter(|byte| !byte.is_ascii()).count() as Cost;
        let is_padding = |&&[first, second]: &&[u8; 2]| first == second && is_control(first);
        let padding_len = match segment.has_controls {
            true => bytes.array_windows().filter(is_padding).count() as Cost,
            false => 0,
        };
        Self {
            ascii_word_costs: score_ascii_words(segment.context()),
            ascii_cost,
            len,
            non_ascii_len,
            non_text_cost: Weight::NonTextComponent.get()
                + ascii_cost
                + RANDOM_BYTE * non_ascii_len,
            binary_cost: 4 * NAT + RANDOM_BYTE * (len - padding_len) + NAT * padding_len,
        }
    }

    /// Returns the cost of `text` as prose, names or symbols, in each language.
    pub fn get_model_costs(&self, text: &DecodedSegment) -> Lanes {
        let costs = score_text(&text.characters[..text.len]);
        std::array::from_fn(|lane| {
            costs[lane] + self.ascii_word_costs[lane] + text.surcharge as i16
        })
    }

    /// Returns the cost of `text` in the components that do not depend on the input's main
    /// language. `language_priors` has a minimum of zero.
    pub fn get_fallback_cost(
        &self,
        text: &DecodedSegment,
        candidate: &Candidate,
        model_costs: &Lanes,
        language_priors: &Lanes,
    ) -> Cost {
        let decoder = candidate.decoder;
        let costs: [_; LANE_COUNT] =
            std::array::from_fn(|lane| model_costs[lane] + language_priors[lane]);
        let model_cost = Cost::from(get_min(&costs));
        let other_language_cost = model_cost + Weight::OtherLanguageComponent.get();
        let non_text_cost = match decoder {
            SampleDecoder::Wide { .. } => self.non_text_cost.max(self.binary_cost),
            _ => self.non_text_cost,
        };
        let mut out_of_model_cost = self.get_uniform_cost(text, decoder);
        if out_of_model_cost < other_language_cost.min(non_text_cost) {
            let invalid_count = text.count(|character| character >= 0x80 && is_invalid(character));
            out_of_model_cost += INVALID_CHARACTER * invalid_count;
            if !candidate.is_declared() {
                out_of_model_cost += (model_cost - out_of_model_cost).max(0) / MODEL_SHARE_DIVISOR;
            }
        }

        other_language_cost.min(out_of_model_cost).min(non_text_cost)
    }

    /// Whether a segment is long, and costs more than out-of-model text at its best `model_cost`.
    pub fn is_noise(&self, model_cost: Cost) -> bool {
        const MIN_NON_ASCII_LEN: Cost = 12;
        self.non_ascii_len >= MIN_NON_ASCII_LEN
            && model_cost > Weight::OutOfModelComponent.get() + self.get_uniform_legacy_cost()
    }

    fn get_uniform_legacy_cost(&self) -> Cost {
        self.ascii_cost + Weight::OutOfModelByte.get() * self.non_ascii_len
    }

    /// Returns the cost of `text` if all characters of one length are equally likely.
    fn get_uniform_cost(&self, text: &DecodedSegment, decoder: SampleDecoder) -> Cost {
        let get_utf8_cost = |&character: &u32| match character {
            ..0x80 => 0,
            0x80..0x800 | MALFORMED => Weight::OutOfModelShortUtf8.get(),
            0x800..0x10000 => Weight::OutOfModelLongUtf8.get(),
            _ => 2 * Weight::OutOfModelShortUtf8.get() + 4 * NAT,
        };
        Weight::OutOfModelComponent.get()
            + match decoder {
                SampleDecoder::Utf8 => {
                    let characters = text.characters[..text.len].iter();
                    self.ascii_cost + text.surcharge + characters.map(get_utf8_cost).sum::<Cost>()
                }
                SampleDecoder::Wide { .. } => RANDOM_BYTE * self.len + text.surcharge,
                _ => self.get_uniform_legacy_cost() + text.surcharge,
            }
    }
}
