//! The hints and results of detection.

use super::common::flag;
use super::describe::{constants, shared_state};
use bianma_core::html::EncodingSource;

shared_state! {
    /// `LanguageSet`s, low word first.
    strong_languages: [u32; 2],
    weak_languages: [u32; 2],
    /// A result of `findDetectedEncoding`, or zero.
    default_encoding: u32,
    /// The top-level domain, in ASCII.
    domain_length: u32,
    domain: [u16; 64],
    /// Charset numbers: the `candidates`, or the list of `selectCharset`.
    charset_count: u32,
    charsets: [u16; 256],

    /// One of the `SOURCE_` constants.
    source: u32,
    is_text: u32,
    /// Best first: an encoding's number, and above it its confidence in parts of `CERTAIN`.
    ranking: [u32; 64],

    /// The fields of `html::BufferingPlan`.
    ascii_length: u32,
    discard_start: u32,
    discard_end: u32,
    next_sniff_length: u32,
    /// `html::PrefixFacts`. Zero at the start of a stream, and otherwise opaque.
    prefix_facts: u32,
}

constants! {
    /// Follow the standards exactly. The bits below the flags hold the parsed `Content-Type`.
    STRICT = flag(0);

    CONFIDENCE_SHIFT = 8;
    CERTAIN = bianma_core::detect::CERTAIN;

    SOURCE_BOM = EncodingSource::Bom as u32;
    SOURCE_HEADER = EncodingSource::Header as u32;
    SOURCE_META = EncodingSource::Meta as u32;
    SOURCE_XML = EncodingSource::Xml as u32;
    SOURCE_CSS = EncodingSource::Css as u32;
    SOURCE_DETECTED = EncodingSource::Detected as u32;
    SOURCE_DEFAULT = EncodingSource::Default as u32;
}
