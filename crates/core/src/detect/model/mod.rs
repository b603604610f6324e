//! The probability of a text in each of some sixty languages.
//!
//! A cost is minus the logarithm of a probability, in quarters of a nat. Costs are integers, so
//! every engine and instruction set gives the same result.

mod ascii;
mod cjk;
mod classes;
#[rustfmt::skip]
mod generated;
mod languages;
mod punctuation;
mod symbols;
mod tables;
mod text;
mod unigram;
mod weights;

pub use ascii::{get_ascii_cost, get_ascii_language_costs, score_ascii_words};
pub use classes::{MALFORMED, is_control, is_invalid};
pub use languages::{LANE_COUNT, LANGUAGE_PRIORS, Lanes, LanguageCosts, LanguageSet, get_min};
pub use text::{TextScorer, score_text};
pub use unigram::{Adjacency, create_unigram_scorer, get_cost_with_adjacency, get_unigram_cost};
pub use weights::Weight;

/// Minus the logarithm of a probability, in units of 1/[`NAT`] nats.
pub type Cost = i32;

/// The cost of a probability of 1/e.
pub const NAT: Cost = 4;
