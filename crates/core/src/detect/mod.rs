//! Finds the encoding that gives the most likely text. docs/detection.md describes the method.
//!
//! `rank` runs the stages: `sample` picks the `segment`s to read, `prefilter` drops the
//! `candidates` that unigram costs rule out, `beam_search` scores the rest with the `mixture` over
//! the `model`, and `result` turns their costs into confidences.

mod beam_search;
mod byte_source;
mod candidates;
mod decoder;
mod domains;
mod encoding;
mod fragment;
mod hints;
mod input_profile;
mod mixture;
mod model;
mod prefilter;
mod priors;
mod rank;
mod result;
mod sample;
mod seen_bigrams;
mod segment;
mod utf8;

pub use crate::simd::blocks::BLOCK_SIZE;
pub use byte_source::{ByteSource, MAX_READ_LEN};
pub(crate) use decoder::get_character_table;
pub use encoding::{Encoding, EncodingSet};
pub use hints::{DetectionHints, EncodingHint, HintSource, LanguageHints};
pub use model::{Cost, LanguageCosts, LanguageSet, NAT, TextScorer};
pub(crate) use model::{get_ascii_language_costs, get_unigram_cost};
pub use priors::get_language_prior;
pub use rank::{rank_encodings, select_charset, select_charset_by_structure};
pub use result::{CERTAIN, DetectionResult, RankedEncoding};
pub use sample::find_discriminating_block_end;
pub use utf8::Utf8Discriminator;
#[cfg(feature = "fitting")]
pub use {decoder::SampleDecoder, model::Weight};
