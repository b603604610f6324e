//! What is known about an input besides its bytes.

use super::encoding::Encoding;
use super::model::LanguageSet;

/// Who named an encoding. The detector derives the hint's weight from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HintSource {
    /// A transport label, such as the `charset` of `Content-Type`.
    Header,
    /// A declaration in the input: `<meta>`, the XML declaration, `@charset` or a coding comment.
    Document,
    /// The caller's default, which says nothing about this particular input.
    Default,
}

/// A statement that the input is in `encoding`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EncodingHint {
    pub encoding: Encoding,
    pub source: HintSource,
}

impl EncodingHint {
    /// Whether the hint is about this particular input.
    pub fn is_declaration(self) -> bool {
        self.source != HintSource::Default
    }
}

/// The languages that the text is expected to be in. An empty set has no effect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LanguageHints {
    /// From the caller's `language` option. Decides short input.
    pub strong: LanguageSet,
    /// From `Content-Language`, `<html lang>` or the locale, which are often a template's.
    pub weak: LanguageSet,
}

/// The priors and constraints of a detection.
#[derive(Clone, Copy, Default)]
pub struct DetectionHints<'a> {
    /// In order of precedence: of two hints that give the same text, the earlier names the result.
    pub encodings: &'a [EncodingHint],
    /// The encodings that may be chosen. If empty, any detectable or hinted encoding may.
    pub candidates: &'a [Encoding],
    /// The last label of the host, in lower case, or the empty string.
    pub top_level_domain: &'a str,
    pub languages: LanguageHints,
}

impl DetectionHints<'_> {
    /// Whether `candidates` permits `encoding`.
    pub fn allows(&self, encoding: Encoding) -> bool {
        self.candidates.is_empty() || self.candidates.iter().any(|each| each.reads_like(encoding))
    }
}
