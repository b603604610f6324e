//! What a document declares about itself, by the rules of its syntax.

use super::content_type::Syntax;
use super::prescan::{self, Mode};
use crate::charset::CharsetId;
use crate::detect::{Encoding, LanguageSet};

/// The evidence that determined an encoding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EncodingSource {
    Bom,
    Header,
    Meta,
    Xml,
    Css,
    Detected,
    Default,
}

impl EncodingSource {
    /// Indexed by discriminant.
    pub(crate) const ALL: [Self; 7] =
        [Self::Bom, Self::Header, Self::Meta, Self::Xml, Self::Css, Self::Detected, Self::Default];
}

/// An encoding, and where it was named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Declaration {
    pub encoding: Encoding,
    pub source: EncodingSource,
}

/// The declarations in the head of a document.
#[derive(Clone, Copy, Default)]
pub struct DocumentDeclarations {
    pub primary: Option<Declaration>,
    /// The `<meta>` of an XHTML document that also has an XML declaration.
    pub outranked: Option<Declaration>,
    /// From `<html lang>`.
    pub languages: LanguageSet,
}

impl DocumentDeclarations {
    /// Reads `head` leniently. If `syntax` is unknown, the first bytes of `head` determine it.
    pub fn find(head: &[u8], syntax: Option<Syntax>) -> Self {
        let syntax = syntax.unwrap_or_else(|| sniff_syntax(head));
        let find_meta = || find_in_meta(head, Mode::Lenient);
        let find_xml = || find_in_xml(head, Mode::Lenient);
        let (primary, outranked) = match syntax {
            Syntax::Html => (find_meta().or_else(find_xml), None),
            Syntax::Xhtml => match find_xml() {
                None => (find_meta(), None),
                xml => (xml, find_meta()),
            },
            Syntax::Xml => (find_xml(), None),
            Syntax::Css => (find_in_css(head, Mode::Lenient), None),
            Syntax::Json | Syntax::Plain => return Self::default(),
        };
        let tags = prescan::find_html_lang(head).unwrap_or_default();
        Self { primary, outranked, languages: LanguageSet::from_tags(tags) }
    }
}

/// Returns the declaration that the standard of `syntax` finds in `head`.
pub fn find_standard_declaration(head: &[u8], syntax: Syntax) -> Option<Declaration> {
    let declare_utf16 = |charset| {
        Some(Declaration { encoding: Encoding::of(charset), source: EncodingSource::Xml })
    };
    match (syntax, head) {
        (Syntax::Json | Syntax::Plain, _) => None,
        (Syntax::Css, _) => find_in_css(head, Mode::Standard),
        (_, [b'<', 0, b'?', 0, b'x', 0, ..]) => declare_utf16(CharsetId::UTF16LE),
        (_, [0, b'<', 0, b'?', 0, b'x', ..]) => declare_utf16(CharsetId::UTF16BE),
        (Syntax::Xml | Syntax::Xhtml, _) => find_in_xml(head, Mode::Standard),
        (Syntax::Html, _) => {
            find_in_meta(head, Mode::Standard).or_else(|| find_in_xml(head, Mode::Standard))
        }
    }
}

fn sniff_syntax(head: &[u8]) -> Syntax {
    match &head[head.iter().take_while(|&&byte| byte <= b' ').count()..] {
        [b'<', b'?', b'x', b'm', b'l', ..] => Syntax::Xhtml,
        [b'<', ..] => Syntax::Html,
        [b'@', ..] => Syntax::Css,
        _ => Syntax::Plain,
    }
}

fn find_in_meta(head: &[u8], mode: Mode) -> Option<Declaration> {
    let encoding = prescan::find_meta_encoding(head, mode)?;
    Some(Declaration { encoding, source: EncodingSource::Meta })
}

fn find_in_xml(head: &[u8], mode: Mode) -> Option<Declaration> {
    let encoding = prescan::find_xml_encoding(head, mode)?;
    Some(Declaration { encoding, source: EncodingSource::Xml })
}

fn find_in_css(head: &[u8], mode: Mode) -> Option<Declaration> {
    let encoding = prescan::find_css_encoding(head, mode)?;
    Some(Declaration { encoding, source: EncodingSource::Css })
}
