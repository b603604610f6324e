//! Selects the encoding of a page.

use super::content_type::Syntax;
use super::declarations::{Declaration, EncodingSource, find_standard_declaration};
use super::hints::{PageHints, ResolvedHints};
use super::prescan::get_windows_1252;
use crate::detect::{self, BLOCK_SIZE, ByteSource, DetectionResult, Encoding};

/// The length of the prefix that the HTML Standard searches for a declaration.
pub const STANDARD_HEAD_LEN: usize = 1024;
/// The length of the prefix that is searched without `strict`.
pub const HEAD_LEN: usize = 128 << 10;
const MAX_BOM_LEN: usize = 4;
/// This many discriminating blocks (about 4 KB of Chinese) confirm declarations that they agree with.
const CONFIRMING_BLOCK_COUNT: usize = 128;

/// The ranked encodings of an input, and the evidence for the best one.
#[derive(Debug, Clone, PartialEq)]
pub struct SniffResult {
    pub source: EncodingSource,
    pub ranking: DetectionResult,
}

impl SniffResult {
    pub(crate) fn certain(encoding: Encoding, source: EncodingSource) -> Self {
        Self { source, ranking: DetectionResult::certain(encoding, None) }
    }

    /// Ranks the decodings of the first `len` bytes of `page`.
    #[inline]
    pub(crate) fn rank(page: &mut dyn ByteSource, len: usize, hints: &ResolvedHints) -> Self {
        let ranking = detect::rank_encodings(page, len, &hints.as_detection_hints());
        Self { source: hints.get_source(ranking.best), ranking }
    }
}

/// Ranks the encodings of a complete page by its BOM, `hints`, its declarations and its bytes.
pub fn sniff_encoding(page: &mut dyn ByteSource, hints: &PageHints) -> SniffResult {
    if let Some(result) = sniff_bom(page, hints) {
        return result;
    }
    if hints.strict {
        return sniff_strictly(page, hints);
    }
    let confirmed =
        find_confirming_len(page).and_then(|len| confirm_declarations(page, len, hints));
    confirmed.unwrap_or_else(|| rank_whole_page(page, hints))
}

/// Like [`sniff_encoding`], but ignores the declarations in `page`.
pub fn detect_encoding(page: &mut dyn ByteSource, hints: &PageHints) -> SniffResult {
    let len = page.size();
    sniff_bom(page, hints).unwrap_or_else(|| SniffResult::rank(page, len, &hints.resolve(&[])))
}

pub(super) fn read_head(page: &mut dyn ByteSource, max_len: usize) -> &[u8] {
    page.read(0..page.size().min(max_len))
}

/// Whether more bytes could not change the result of [`sniff_bom`].
pub(super) fn is_bom_complete(page: &dyn ByteSource) -> bool {
    page.size() >= MAX_BOM_LEN
}

pub(super) fn sniff_bom(page: &mut dyn ByteSource, hints: &PageHints) -> Option<SniffResult> {
    let encoding = hints.match_bom(read_head(page, MAX_BOM_LEN))?;
    Some(SniffResult::certain(encoding, EncodingSource::Bom))
}

/// The standards' algorithm after the BOM: the header, the document's declaration, a default.
pub(super) fn sniff_strictly(page: &mut dyn ByteSource, hints: &PageHints) -> SniffResult {
    let syntax = hints.content_type.syntax.unwrap_or(Syntax::Html);
    let is_allowed = |declaration: &Declaration| hints.allows(declaration.encoding);
    let declaration = hints.get_header_declaration().filter(is_allowed).or_else(|| {
        find_standard_declaration(read_head(page, STANDARD_HEAD_LEN), syntax).filter(is_allowed)
    });
    if let Some(Declaration { encoding, source }) = declaration {
        return SniffResult::certain(encoding, source);
    }
    let syntax_default = syntax.defaults_to_utf8().then_some(Encoding::UTF_8);
    let defaults = [syntax_default, hints.default_encoding, Some(get_windows_1252())];
    let default = defaults.into_iter().flatten().find(|&encoding| hints.allows(encoding));
    SniffResult::certain(default.unwrap_or_else(|| hints.candidates[0]), EncodingSource::Default)
}

/// Returns the length of the prefix that can confirm declarations, if `page` is that long.
pub(super) fn find_confirming_len(page: &mut dyn ByteSource) -> Option<usize> {
    if page.size() <= CONFIRMING_BLOCK_COUNT * BLOCK_SIZE {
        return None;
    }
    let len = detect::find_discriminating_block_end(page, CONFIRMING_BLOCK_COUNT)? + BLOCK_SIZE;
    (len <= page.size()).then_some(len)
}

/// Returns the ranking of the first `len` bytes, if it agrees with the header and the document.
pub(super) fn confirm_declarations(
    page: &mut dyn ByteSource,
    len: usize,
    hints: &PageHints,
) -> Option<SniffResult> {
    let resolved = hints.resolve(read_head(page, len.min(HEAD_LEN)));
    let document = resolved.document_declaration;
    let declared = hints.get_header_declaration().or(document)?.encoding;
    if document.is_some_and(|document| !document.encoding.reads_like(declared)) {
        return None;
    }
    let result = SniffResult::rank(page, len, &resolved);
    result.ranking.best.encoding.reads_like(declared).then_some(result)
}

pub(super) fn rank_whole_page(page: &mut dyn ByteSource, hints: &PageHints) -> SniffResult {
    let (len, resolved) = (page.size(), hints.resolve(read_head(page, HEAD_LEN)));
    SniffResult::rank(page, len, &resolved)
}
