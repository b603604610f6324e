//! Parses the labels in a document: the HTML Standard's "prescan a byte stream to determine its
//! encoding", and its counterparts for XML and CSS.

use crate::charset::Family;
use crate::detect::Encoding;
use crate::simd::words::rfind_ignore_case;
use encoding_rs::X_USER_DEFINED;
use memchr::{memchr, memchr_iter, memmem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Standard,
    /// Also skips scripts and other raw text, as a full parser would, allows space before a
    /// declaration, knows more labels, and ignores those that would turn the page into U+FFFD.
    Lenient,
}

/// Elements whose content is text, even if it looks like tags.
const RAW_TEXT_ELEMENTS: [&[u8]; 4] = [b"script", b"style", b"textarea", b"title"];
/// The length of the prefix that is searched for `<html>`. A stream buffers at least this much.
const MAX_ROOT_TAG_END: usize = 4096;
/// After this many unknown labels, only standard ones count: a search of all labels takes microseconds.
const MAX_LENIENT_LABEL_COUNT: usize = 64;

/// Returns the encoding of the first `<meta>` in `head` that has a known label.
pub fn find_meta_encoding(head: &[u8], mode: Mode) -> Option<Encoding> {
    // Most declarations are near the start. Parsing all the tags of the other pages would cost as
    // much as decoding them, so the scan stops at the last `<meta>` that precedes "charset".
    let mut scanner = Scanner { rest: head, mode, label_count: 0 };
    [1024, usize::MAX].into_iter().find_map(|max_len| {
        let searched = &scanner.rest[..scanner.rest.len().min(max_len)];
        let label_start = rfind_ignore_case(b"charset", searched)?;
        let tag_start = rfind_ignore_case(b"<meta", &searched[..label_start])?;
        scanner.find_meta(scanner.rest.len() - tag_start - 1)
    })
}

/// Returns the `lang` or `xml:lang` of the first start tag in `head`, if that is `<html>`.
pub fn find_html_lang(head: &[u8]) -> Option<&[u8]> {
    let rest = &head[..head.len().min(MAX_ROOT_TAG_END)];
    let mut scanner = Scanner { rest, mode: Mode::Lenient, label_count: 0 };
    loop {
        scanner.rest = scanner.rest.trim_ascii_start().strip_prefix(b"<")?;
        match scanner.rest {
            [b'!', b'-', b'-', ..] => scanner.skip_past(b"-->")?,
            [b'!' | b'?', ..] => scanner.skip_past(b">")?,
            _ => break,
        }
    }
    scanner.read_tag_name().filter(|name| name.eq_ignore_ascii_case(b"html"))?;
    loop {
        let (name, value) = scanner.read_attribute()??;
        if name.eq_ignore_ascii_case(b"lang") || name.eq_ignore_ascii_case(b"xml:lang") {
            return Some(value);
        }
    }
}

/// Returns the encoding of the `@charset` rule at the start of `head`.
pub fn find_css_encoding(head: &[u8], mode: Mode) -> Option<Encoding> {
    let label = match mode {
        Mode::Lenient => {
            unquote(head.trim_ascii_start().strip_prefix(b"@charset")?.trim_ascii_start())?
        }
        // CSS Syntax accepts only this exact form.
        Mode::Standard => {
            let rest = head.strip_prefix(b"@charset \"")?;
            let (label, end) = rest.split_at(memchr(b'"', rest)?);
            end.starts_with(b"\";").then_some(label)?
        }
    };
    mode.resolve_label(label)
}

/// The HTML Standard's default encoding.
pub fn get_windows_1252() -> Encoding {
    Encoding::for_standard_label(b"windows-1252").expect("the label is standard")
}

impl Mode {
    fn resolve_label(self, label: &[u8]) -> Option<Encoding> {
        let encoding = match self {
            Self::Standard => Encoding::for_standard_label(label)?,
            // `<meta charset=gbk/>` is common, and to the standard its label is `gbk/`.
            Self::Lenient => Encoding::for_label(label.strip_suffix(b"/").unwrap_or(label))?,
        };
        match encoding.charset.charset().family() {
            // A document whose declaration is readable as ASCII is in neither of these.
            Family::Utf16 | Family::Utf32 => Some(Encoding::UTF_8),
            Family::Replacement if self == Self::Lenient => None,
            _ => Some(encoding),
        }
    }

    fn resolve_meta_label(self, label: &[u8]) -> Option<Encoding> {
        match label.trim_ascii().eq_ignore_ascii_case(X_USER_DEFINED.name().as_bytes()) {
            true => Some(get_windows_1252()),
            false => self.resolve_label(label),
        }
    }
}

/// A tokenizer of tags. Its methods return `None` at the end of the input.
struct Scanner<'a> {
    rest: &'a [u8],
    mode: Mode,
    /// The number of labels so far, all of which were unknown.
    label_count: usize,
}

impl<'a> Scanner<'a> {
    /// Parses the tags that start before the last `tail_len` bytes, up to the first declaration.
    fn find_meta(&mut self, tail_len: usize) -> Option<Encoding> {
        let found = self.read_tags(tail_len);
        if found.is_none() {
            self.rest = &[];
        }
        found?
    }

    fn read_tags(&mut self, tail_len: usize) -> Option<Option<Encoding>> {
        while let Some(start) = memchr(b'<', &self.rest[..self.rest.len().saturating_sub(tail_len)])
        {
            self.rest = &self.rest[start + 1..];
            match self.rest {
                [b'!', b'-', b'-', ..] => self.skip_past(b"-->")?,
                [_, _, _, _, after, ..]
                    if has_prefix(self.rest, b"meta") && (is_space(*after) || *after == b'/') =>
                {
                    self.rest = &self.rest[4..];
                    if let Some(encoding) = self.read_meta()? {
                        return Some(Some(encoding));
                    }
                }
                [b'/', letter, ..] | [letter, ..] if letter.is_ascii_alphabetic() => {
                    self.skip_tag()?
                }
                _ if self.mode == Mode::Lenient && self.rest.starts_with(b"![CDATA[") => {
                    self.skip_past(b"]]>")?;
                }
                [b'!' | b'/' | b'?', ..] => self.skip_past(b">")?,
                _ => {}
            }
        }
        Some(None)
    }

    fn read_tag_name(&mut self) -> Option<&'a [u8]> {
        self.take_until(|byte| is_space(byte) || byte == b'>')
    }

    fn skip_tag(&mut self) -> Option<()> {
        let name = self.read_tag_name()?;
        let after_name = self.rest;
        while self.read_attribute()?.is_some() {}
        // XHTML closes an empty script in its start tag.
        let is_empty = after_name[..after_name.len() - self.rest.len()].ends_with(b"/");
        if self.mode == Mode::Lenient
            && !is_empty
            && RAW_TEXT_ELEMENTS.iter().any(|raw| name.eq_ignore_ascii_case(raw))
        {
            let rest = self.rest;
            let is_end_tag = |&index: &usize| {
                rest.get(index + 1) == Some(&b'/') && has_prefix(&rest[index + 2..], name)
            };
            self.rest = &rest[memchr_iter(b'<', rest).find(is_end_tag)?..];
        }
        Some(())
    }

    /// Reads a `<meta>`'s attributes, and returns the encoding if they declare one.
    fn read_meta(&mut self) -> Option<Option<Encoding>> {
        let (mut charset, mut content, mut http_equiv) = (None, None, None);
        while let Some((name, value)) = self.read_attribute()? {
            let slots = [
                ("charset", &mut charset),
                ("content", &mut content),
                ("http-equiv", &mut http_equiv),
            ];
            for (slot_name, slot) in slots {
                if name.eq_ignore_ascii_case(slot_name.as_bytes()) {
                    slot.get_or_insert(value);
                }
            }
        }
        let is_pragma = http_equiv.is_some_and(|value| value.eq_ignore_ascii_case(b"content-type"));
        let label = charset.or_else(|| find_label_in_content(content.filter(|_| is_pragma)?));
        let Some(label) = label else { return Some(None) };
        self.label_count += 1;
        let is_skipped = self.label_count > MAX_LENIENT_LABEL_COUNT
            && Encoding::for_standard_label(label).is_none();
        Some(if is_skipped { None } else { self.mode.resolve_meta_label(label) })
    }

    /// Returns the next name and value, or `Some(None)` at the end of the tag.
    fn read_attribute(&mut self) -> Option<Option<(&'a [u8], &'a [u8])>> {
        self.take_until(|byte| !is_space(byte) && byte != b'/')?;
        let start = self.rest;
        if start[0] == b'>' {
            return Some(None);
        }
        // The first byte belongs to the name even if it is `=`.
        self.rest = &start[1..];
        let name =
            &start[..=self.take_until(|byte| is_space(byte) || b"=/>".contains(&byte))?.len()];
        self.take_until(|byte| !is_space(byte))?;
        let Some(after_equals) = self.rest.strip_prefix(b"=") else {
            return Some(Some((name, &[])));
        };
        self.rest = after_equals.trim_ascii_start();
        let value = match *self.rest {
            [quote @ (b'"' | b'\''), ref quoted @ ..] => {
                let len = memchr(quote, quoted)?;
                self.rest = &quoted[len + 1..];
                &quoted[..len]
            }
            _ => self.take_until(|byte| is_space(byte) || byte == b'>')?,
        };
        Some(Some((name, value)))
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let (taken, rest) = self.rest.split_at(self.rest.iter().position(|&byte| is_end(byte))?);
        self.rest = rest;
        Some(taken)
    }

    /// Skips past `end`, which ends with `>`.
    fn skip_past(&mut self, end: &[u8]) -> Option<()> {
        let rest = self.rest;
        self.rest =
            &rest[memchr_iter(b'>', rest).find(|&index| rest[..=index].ends_with(end))? + 1..];
        Some(())
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// Ignores ASCII case.
fn has_prefix(bytes: &[u8], word: &[u8]) -> bool {
    bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// "Extracting a character encoding from a meta element".
fn find_label_in_content(content: &[u8]) -> Option<&[u8]> {
    let after_equals = |index: usize| {
        let is_charset = has_prefix(&content[index..], b"charset");
        is_charset.then(|| content[index + 7..].trim_ascii_start().strip_prefix(b"="))?
    };
    match (0..content.len()).find_map(after_equals)?.trim_ascii_start() {
        value @ [b'"' | b'\'', ..] => unquote(value),
        value => value.split(|&byte| is_space(byte) || byte == b';').next(),
    }
}

fn unquote(value: &[u8]) -> Option<&[u8]> {
    let [quote @ (b'"' | b'\''), rest @ ..] = value else { return None };
    Some(&rest[..memchr(*quote, rest)?])
}

/// The HTML Standard's "get an XML encoding".
pub fn find_xml_encoding(head: &[u8], mode: Mode) -> Option<Encoding> {
    fn skip_controls(bytes: &[u8]) -> &[u8] {
        &bytes[bytes.iter().take_while(|&&byte| byte <= b' ').count()..]
    }
    let head = if mode == Mode::Lenient { head.trim_ascii_start() } else { head };
    let inside = head.strip_prefix(b"<?xml")?;
    let inside = &inside[..memchr(b'>', inside)?];
    let after_name = &inside[memmem::find(inside, b"encoding")? + b"encoding".len()..];
    let label = unquote(skip_controls(skip_controls(after_name).strip_prefix(b"=")?))?;
    mode.resolve_label(label).filter(|_| label.iter().all(|&byte| byte > b' '))
}
