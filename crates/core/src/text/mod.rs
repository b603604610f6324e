//! Files, logs and process output, in which each line or smaller run is either UTF-8 or in one
//! legacy encoding.
//!
//! Every decision depends only on the input up to the end of a line, never on how that input is
//! chunked. A stream and a one-shot call therefore run the same code, and produce the same text.
//!
//! - `splitter` outputs the lines that are unambiguous and withholds the others.
//! - `evidence` and `policy` decide when the withheld lines can be released, and in which encoding.
//! - `segmenter` divides lines between UTF-8 and a known legacy encoding.
//! - `decoder` and `analyzer` consume the resulting spans.

mod analyzer;
mod decoder;
mod evidence;
mod lines;
mod policy;
mod sample;
mod segmenter;
mod splitter;
mod state;
mod utf8_ranges;

pub use analyzer::{TextAnalysis, TextAnalyzer, TextKind};
pub use decoder::{MixedDecoder, TextSummary};
pub use splitter::ChunkPosition;
