//! Combines the caller's options, the headers and a document's declarations into detection hints.

use super::content_type::ContentType;
use super::declarations::{Declaration, DocumentDeclarations, EncodingSource};
use crate::charset::CharsetId;
use crate::detect::{
    DetectionHints, Encoding, EncodingHint, HintSource, LanguageHints, LanguageSet, RankedEncoding,
};

/// What the caller knows about an input besides its bytes.
#[derive(Clone, Copy, Default)]
pub struct PageHints<'a> {
    pub content_type: ContentType,
    /// The last label of the host, or the empty string.
    pub top_level_domain: &'a str,
    /// The encoding to prefer for ambiguous input.
    pub default_encoding: Option<Encoding>,
    /// The encodings that may be chosen. If empty, any may.
    pub candidates: &'a [Encoding],
    pub languages: LanguageHints,
    /// Whether to follow the standards exactly, with no detection.
    pub strict: bool,
}

impl<'a> PageHints<'a> {
    pub(super) fn get_header_declaration(&self) -> Option<Declaration> {
        let encoding = self.content_type.get_encoding(self.strict)?;
        Some(Declaration { encoding, source: EncodingSource::Header })
    }

    /// Whether `candidates` permits `encoding`.
    pub(crate) fn allows(&self, encoding: Encoding) -> bool {
        DetectionHints { candidates: self.candidates, ..Default::default() }.allows(encoding)
    }

    /// Returns the encoding of the BOM at the start of `head`, if it has one that is allowed.
    pub(crate) fn match_bom(&self, head: &[u8]) -> Option<Encoding> {
        let charset = match head {
            [0xEF, 0xBB, 0xBF, ..] => CharsetId::UTF8,
            [0xFF, 0xFE, 0, 0, ..] if !self.strict => CharsetId::UTF32LE,
            [0, 0, 0xFE, 0xFF, ..] if !self.strict => CharsetId::UTF32BE,
            [0xFF, 0xFE, ..] => CharsetId::UTF16LE,
            [0xFE, 0xFF, ..] => CharsetId::UTF16BE,
            _ => return None,
        };
        Some(Encoding::of(charset)).filter(|&encoding| self.allows(encoding))
    }

    /// Adds the declarations in `head`, the start of the document.
    #[inline]
    pub(crate) fn resolve(&self, head: &[u8]) -> ResolvedHints<'a> {
        let document = DocumentDeclarations::find(head, self.content_type.syntax);
        let default = self
            .default_encoding
            .map(|encoding| Declaration { encoding, source: EncodingSource::Default });
        // The caller's language overrides what a server or a template says.
        let weak = match self.languages.strong.is_empty() {
            true => self.languages.weak.union(document.languages),
            false => LanguageSet::EMPTY,
        };
        let mut resolved = ResolvedHints {
            encodings: [EncodingHint { encoding: Encoding::UTF_8, source: HintSource::Default }; _],
            sources: [EncodingSource::Default; _],
            count: 0,
            candidates: self.candidates,
            top_level_domain: self.top_level_domain,
            languages: LanguageHints { weak, ..self.languages },
            document_declaration: document.primary,
        };
        resolved.push(self.get_header_declaration(), HintSource::Header);
        resolved.push(document.primary, HintSource::Document);
        resolved.push(document.outranked, HintSource::Default);
        resolved.push(default, HintSource::Default);
        resolved
    }
}

const MAX_HINT_COUNT: usize = 4;

/// [`PageHints`] together with the declarations of one document.
#[derive(Clone, Copy)]
pub struct ResolvedHints<'a> {
    /// In order of precedence. `sources` is parallel to it, and `count` entries of each are set.
    encodings: [EncodingHint; MAX_HINT_COUNT],
    sources: [EncodingSource; MAX_HINT_COUNT],
    count: usize,
    candidates: &'a [Encoding],
    top_level_domain: &'a str,
    pub languages: LanguageHints,
    /// The document's own declaration.
    pub document_declaration: Option<Declaration>,
}

impl ResolvedHints<'_> {
    fn push(&mut self, declaration: Option<Declaration>, hint_source: HintSource) {
        if let Some(Declaration { encoding, source }) = declaration {
            self.encodings[self.count] = EncodingHint { encoding, source: hint_source };
            self.sources[self.count] = source;
            self.count += 1;
        }
    }

    /// Returns these hints with only the named encodings for which `predicate` holds.
    pub fn filter(&self, predicate: impl Fn(Encoding) -> bool) -> Self {
        let mut filtered = Self { count: 0, ..*self };
        for (hint, source) in self.encodings[..self.count].iter().zip(self.sources) {
            let declaration = Declaration { encoding: hint.encoding, source };
            filtered.push(predicate(hint.encoding).then_some(declaration), hint.source);
        }
        filtered
    }

    pub fn as_detection_hints(&self) -> DetectionHints<'_> {
        DetectionHints {
            encodings: &self.encodings[..self.count],
            candidates: self.candidates,
            top_level_domain: self.top_level_domain,
            languages: self.languages,
        }
    }

    /// Returns the source of `ranked`, which a detection with these hints produced.
    pub fn get_source(&self, ranked: RankedEncoding) -> EncodingSource {
        ranked.hint_index.map_or(EncodingSource::Detected, |index| self.sources[index])
    }

    /// Returns the source of the first hint that names `encoding`.
    pub fn find_source(&self, encoding: Encoding) -> EncodingSource {
        let index = self.encodings[..self.count].iter().position(|hint| hint.encoding == encoding);
        index.map_or(EncodingSource::Detected, |index| self.sources[index])
    }

    /// Iterates over every encoding that is declared, the default or a candidate.
    pub fn iter_encodings(&self) -> impl Iterator<Item = Encoding> {
        let hinted = self.encodings[..self.count].iter().map(|hint| hint.encoding);
        hinted.chain(self.candidates.iter().copied())
    }
}
