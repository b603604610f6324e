//! The labels that name the charsets.

use super::catalog::CharsetId;
use super::generated::ebcdic::EBCDIC_LABELS;
use super::generated::labels::LABELS;
use crate::simd::Unit;

/// Longer than any label's key.
const MAX_KEY_LEN: usize = 100;

/// The keys of labels that only [`declared_name`] accepts, without their optional `x-` prefix.
const DECLARED_LABELS: [(&str, &str); 21] = [
    ("big5hkscs", "big5hkscs2001 big5solaris ms950hkscs ms950hkscsxp"),
    ("cp720", "dos720"),
    ("cp858", "ibm00858"),
    ("cp862", "dos862"),
    ("cp949", "cp20949 cp51949 ms949"),
    ("eucjp", "cp20932 cp51932 euc eucjplinux eucjpms eucjpopen"),
    ("gbk", "cp20936 mswin936"),
    ("iso2022jp", "cp50220 cp50221 windows50220 windows50221 windowsiso2022jp"),
    ("maccenteuro", "macce maccentraleurope"),
    ("maciceland", "macicelandic"),
    ("macromania", "macromanian"),
    ("replacement", "csiso2022kr hzgb2312 iso2022cn iso2022cnext iso2022kr"),
    ("shiftjis", "cp943 cp943c ibm943 ibm943c mscp932 pck"),
    ("utf16be", "unicodebig unicodebigunmarked"),
    ("utf16le", "unicodelittle unicodelittleunmarked utf16lebom"),
    ("utf32be", "utf32bebom"),
    ("utf32le", "utf32lebom"),
    ("iso88592", "88592"),
    ("iso885915", "885915 iso885915fdis"),
    ("windows1252", "88591"),
    ("windows874", "ibm874 ms874"),
];

/// Normalizes `label` by iconv-lite's rules, which ignore case, punctuation and a trailing year.
/// Returns `None` if it contains a control or a non-ASCII character.
pub fn key<U: Unit>(label: &[U]) -> Option<String> {
    let byte = |&unit: &U| unit.into().min(0xFF) as u8;
    let end = label.iter().map(byte).rposition(|byte| !byte.is_ascii_whitespace());
    let mut significant = &label[..end.map_or(0, |last| last + 1)];
    if let Some((before, [colon, year @ ..])) = significant.split_last_chunk::<5>()
        && byte(colon) == b':'
        && year.iter().all(|digit| byte(digit).is_ascii_digit())
    {
        significant = before;
    }
    let bytes = significant.iter().map(byte);
    let is_printable =
        bytes.clone().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let letters = bytes.filter(u8::is_ascii_alphanumeric).take(MAX_KEY_LEN);
    is_printable.then(|| letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect())
}

fn search(table: &[(&'static str, &str)], key: &str) -> Option<&'static str> {
    let is_listed = |others: &str| others.split_ascii_whitespace().any(|label| label == key);
    let entry = table.iter().find(|(name, _)| *name == key);
    entry.or_else(|| table.iter().find(|(_, others)| is_listed(others))).map(|(name, _)| *name)
}

/// Each encoding's name, and the keys of its other labels, separated by spaces.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    LABELS.iter().chain(&EBCDIC_LABELS).copied()
}

/// The name of the encoding that `label` denotes in `decode`. Three are not charsets: `hex`,
/// `base64` and `binary`.
pub fn name<U: Unit>(label: &[U]) -> Option<&'static str> {
    let key = key(label)?;
    search(&LABELS, &key).or_else(|| search(&EBCDIC_LABELS, &key))
}

/// As [`name`], for a label from a page or a request: Java's and .NET's are accepted too, and so are
/// those of the Encoding Standard's "replacement". EBCDIC's are not, because markup and URLs are
/// ASCII-based.
pub fn declared_name<U: Unit>(label: &[U]) -> Option<&'static str> {
    let key = key(label)?;
    let bare = key.strip_prefix('x').unwrap_or(&key);
    search(&LABELS, &key)
        .or_else(|| search(&DECLARED_LABELS, bare))
        .or_else(|| search(&LABELS, bare))
}

/// The charset of [`declared_name`].
pub fn find_declared<U: Unit>(label: &[U]) -> Option<CharsetId> {
    CharsetId::named(declared_name(label)?)
}

/// The Encoding Standard's name for one of its own labels, other than those of "replacement".
pub fn standard_name(label: &[u16]) -> Option<&'static str> {
    let bytes: Vec<u8> = label.iter().map(|&unit| unit.min(0xFF) as u8).collect();
    encoding_rs::Encoding::for_label_no_replacement(&bytes).map(encoding_rs::Encoding::name)
}
